"""A quick and nearly exact way to try thousands of edited programs on small inputs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from fire_escape.judge.fire.kinds import NO_ANSWER, FailureKind, kind_of_flaw
from fire_escape.judge.fire.outputs import answers_in, flaw_in, holds_the_answers
from fire_escape.judge.repair.budget import FUEL_FOR_A_RUN
from fire_escape.judge.repair.edits import Edit, Version
from fire_escape.judge.repair.examples import REDUCED_SIDE, Example
from fire_escape.judge.repair.outline import Outline
from fire_escape.judge.repair.screen.hosting import BuildHost, HostSlot, compiled_places
from fire_escape.judge.repair.screen.protocol import (
    CRASHED,
    ENDED,
    MOST_REQUESTS,
    HostRequest,
    Reply,
    replies_to,
)
from fire_escape.judge.run.threads import side_by_side
from fire_escape.judge.search.budget import Budget
from fire_escape.problems.table import WAIT, Problem

FUEL, FUEL_FOR_A_CELL, AMPLE_FUEL = 400, 60, 400_000
FEWEST_REQUESTS = 400  # that are worth the start of a second host
WRONGNESS: dict[FailureKind, float] = {
    **dict.fromkeys(("too-late", "too-bold", "bad-route"), 0.625),  # there is a way out, as it says
    "gives-up": 1,
    **dict.fromkeys(NO_ANSWER, 1.25),
}
# A right answer beside other text. Or else a stray print would hide what an edit does.
FOR_STRAY_LINES, FOR_STRAY_WORDS = 0.625, 0.4


class ScreenedRun(NamedTuple):
    kind: FailureKind | None  # None for a pass
    burnt: int = 0
    output: bytes = b""


class Screen:
    def __init__(
        self, problem: Problem, build: BuildHost, budget: Budget, width: int, original: str
    ) -> None:
        self.problem, self.budget, self.width, self.original = problem, budget, width, original
        self._build = cache(lambda text: build(self._reduced(text)))
        self._places: dict[Version, HostSlot] = {}
        self._outcomes: dict[Version, dict[Example, ScreenedRun]] = defaultdict(dict)
        self._kind, self._weight = cache(self._kind_of), cache(self._weight_of)
        self._usual: list[tuple[int, int]] = []  # the fuel burnt on so many cells

    def load(self, base: Version, outline: Outline, edits: Iterable[Edit]) -> list[Version]:
        """Get ready to run `base`, and what each edit makes of it, if that compiles."""
        versions = [base.after(each) for each in edits]
        if outline.editing.words_in_a_build:
            self._places |= compiled_places(self._build, outline, base, versions)
        else:
            host = self._build(self.original)
            for each in (base, *versions):
                self._places[each] = HostSlot(host, self._reduced(each.text).encode().hex())
        return [each for each in versions if each in self._places]

    def _reduced(self, text: str) -> str:
        """With the numbers near the largest side lowered, so that arrays clear quickly."""
        assert self.problem.limits
        side = self.problem.limits.side

        def lowered(number: re.Match[str]) -> str:
            excess = int(number[0]) - side
            is_a_size = side > REDUCED_SIDE and -2 < excess < 24
            return str(REDUCED_SIDE + excess) if is_a_size else number[0]

        return re.sub(r"(?<![\w.'])[1-9]\d{2,3}(?![\w.'])", lowered, text)

    def gauge(self, version: Version, examples: Sequence[Example]) -> None:
        """Learn how much fuel this program needs where it does not hang."""
        outcomes = self.with_ample_fuel(version, examples).items()
        rates = [(o.burnt, e.cells) for e, o in outcomes if o.kind not in ("crash", "hang")]
        rates.sort(key=lambda rate: rate[0] / rate[1])
        # If it never ends, it may yet turn out to clear whole arrays.
        self._usual = rates[: len(rates) * 2 // 3 + 1] or [(REDUCED_SIDE**2, REDUCED_SIDE**2)]

    def with_ample_fuel(
        self, version: Version, examples: Sequence[Example]
    ) -> dict[Example, ScreenedRun]:
        """These runs are not kept, since later ones get less."""
        self.run([version], examples, AMPLE_FUEL)
        return self._outcomes.pop(version, {})

    def _fuel(self, example: Example) -> int:
        searches = 8 if self.problem.question == WAIT else 1
        cases, cells = len(example.cases), example.cells
        usual = max(burnt * max(cases, cells / size) for burnt, size in self._usual)
        return example.fuel or searches * (FUEL + FUEL_FOR_A_CELL * cells) + int(3 * usual)

    def run(self, versions: Iterable[Version], examples: Sequence[Example], fuel: int = 0) -> None:
        """Many runs at once are far quicker than one by one."""
        by_host: dict[int, list[tuple[Version, Example]]] = defaultdict(list)
        for version in filter(self._places.__contains__, versions):
            new = (each for each in examples if each not in self._outcomes[version])
            by_host[id(self._places[version].host)] += ((version, each) for each in new)
        fuels = {each: fuel or self._fuel(each) for each in examples}

        def work(share: list[tuple[Version, Example]]) -> list[Reply]:
            requests = [HostRequest(self._places[v].words, e.input, fuels[e]) for v, e in share]
            return replies_to(requests, self._places[share[0][0]].host, self.budget)

        shares = []
        for runs in by_host.values():
            size = min(max(-(-len(runs) // self.width), FEWEST_REQUESTS), MOST_REQUESTS)
            shares += [runs[at : at + size] for at in range(0, len(runs), size)]
        for share, replies in zip(shares, [*side_by_side(work, shares, self.width)], strict=True):
            self.budget.spend(len(share) + sum(each.burnt for each in replies) // FUEL_FOR_A_RUN)
            for (version, example), (status, burnt, output) in zip(share, replies, strict=True):
                stop: FailureKind = "crash" if status == CRASHED else "hang"
                kind = self._kind(example, output) if status == ENDED else stop
                self._outcomes[version][example] = ScreenedRun(kind, burnt, output)

    def _kind_of(self, example: Example, output: bytes) -> FailureKind | None:
        problem, cases = self.problem, example.cases
        flaw = flaw_in(problem, cases, example.expected, output)
        return flaw and kind_of_flaw(problem, cases, answers_in(problem, output, len(cases)), flaw)

    def outcome(self, version: Version, example: Example) -> ScreenedRun:
        """A run that could not be made counts as a crash."""
        return self._outcomes[version].get(example, ScreenedRun("crash"))

    def failures(self, version: Version, examples: Sequence[Example]) -> dict[Example, FailureKind]:
        if any(each not in self._outcomes[version] for each in examples):
            self.run([version], examples)
        return {each: kind for each in examples if (kind := self.outcome(version, each).kind)}

    def wrongness(self, version: Version, examples: Sequence[Example]) -> float:
        """Its failures, weighed so that mending one of two mistakes in a run shows."""
        failures = self.failures(version, examples).items()
        return sum(self._weight(e, kind, self.outcome(version, e).output) for e, kind in failures)

    def _weight_of(self, example: Example, kind: FailureKind, output: bytes) -> float:
        if example.fuel or (kind == "too-bold" and not example.is_escape):
            return 1
        if kind == "malformed" and holds_the_answers(example.expected, output):
            has_more_lines = output.strip().count(b"\n") > example.expected.strip().count(b"\n")
            return FOR_STRAY_LINES if has_more_lines else FOR_STRAY_WORDS
        return WRONGNESS[kind]

    def passing_all(self, versions: list[Version], examples: list[Example]) -> list[Version]:
        self.run(versions, examples)
        return [each for each in versions if not self.failures(each, examples)]
