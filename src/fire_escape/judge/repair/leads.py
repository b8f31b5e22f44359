"""How the first wrong step of each version steers the search, where the examples do not."""

from collections import defaultdict
from collections.abc import Callable, Collection
from itertools import chain
from math import ceil, log
from typing import NamedTuple

from fire_escape.judge.evidence import Cases, Cause
from fire_escape.judge.fire.kinds import NO_ANSWER
from fire_escape.judge.fire.signs import DEPENDS_ON_EARLIER_CASES
from fire_escape.judge.repair.budget import RUNS_FOR_A_BUILD
from fire_escape.judge.repair.edits import Edit, Version
from fire_escape.judge.repair.examples import LARGEST_CELLS, Example, example_of
from fire_escape.judge.repair.families import DETOURS, PLAIN, TELLTALE, distance
from fire_escape.judge.repair.sieve import varied
from fire_escape.judge.repair.standings import Standings

FOR_A_WRONG_TURN, FOR_A_SIDE_ISSUE = 1.5, 0.6
FINALISTS = 2
VENTURES, DEAREST_VENTURE = 3, 1.55
CONTENDERS = 3  # of each family, from which one at most becomes a venture
FOR_NO_CURE, FOR_NO_PURPOSE, FOR_WRONGNESS = 0.5, 0.5, 0.5  # added to a venture's cost
TELLING = 8  # failures of which a venture has to change one
SAMPLED = 4  # one example in so many ranks the ventures

FindCause = Callable[[str, Cases], Cause | None]
"""Finds the first wrong step of an edited text on an input."""


class Guide(NamedTuple):
    """What the explanation can tell the search."""

    trace: FindCause
    cause: Cause | None = None  # of the version with which it starts
    preferred: Collection[str] = ()  # the families of edits that mend the diagnosed mistakes


class Leads:
    def __init__(self, start: Version, standings: Standings, guide: Guide) -> None:
        self.start, self.standings, self.guide = start, standings, guide
        self.screen = standings.screen
        self._causes = {start: guide.cause}

    def cause(self, version: Version, cases: Cases = ()) -> Cause | None:
        """On its smallest failure, unless another input is given."""
        if version not in self._causes and (failures := self.standings.failures(version)):
            self._causes[version] = self._trace(version, cases or failures[0].cases)
        return self._causes.get(version)

    def _trace(self, version: Version, cases: Cases) -> Cause | None:
        self.screen.budget.spend(RUNS_FOR_A_BUILD)
        return self.guide.trace(version.text, cases)

    def is_backed(self, first: Edit) -> bool:
        """Whether more speaks for an edit of the start than the examples that it mends."""
        cause = self.guide.cause
        is_at_the_cause = cause and distance(first.lines_in(self.start.text), cause.lines) == 0
        return bool(is_at_the_cause) or first.family in (*PLAIN, *self.guide.preferred)

    def keeps_the_leftover(self, version: Version) -> bool:
        """Tests cannot tell: an old value may do harm in one pair of buildings in 100,000."""
        cause = self.guide.cause
        if not cause or cause.sign != DEPENDS_ON_EARLIER_CASES:
            return False
        still = self._trace(version, cause.trial.cases)
        return bool(still and (still.sign, still.subject) == (cause.sign, cause.subject))

    def doubt(self, base: Version, version: Version) -> float:
        """How much longer a version should wait, going by its first wrong step.

        If that now lies at its last edit, the edit has passed more examples by crippling sound
        code. If it has not moved, an edit that mends it should go first.
        """
        last, before, after = version.edits[-1], self.cause(base), self.cause(version)
        if not after or last.family in (*PLAIN, *self.guide.preferred):
            return 0
        if before and distance(last.lines_in(base.text), before.lines[:1]) <= 1:
            return 0
        if distance(version.edited_lines, after.lines[:1]) <= 1:
            return FOR_A_WRONG_TURN
        is_the_same = before and (before.step, before.quote) == (after.step, after.quote)
        is_minor = not (last.purpose or self.standings.gains_clearly(base, version))
        return FOR_A_SIDE_ISSUE if is_the_same and is_minor else 0

    def further(self, base: Version, cause: Cause, versions: list[Version]) -> list[Version]:
        """A version that still fails the cause's input, but goes wrong on a later tick."""
        screen, failures = self.screen, self.standings.failures(base)
        example = example_of(screen.problem, cause.trial.cases)
        if example.cells > LARGEST_CELLS:
            return []
        near = [v for v in versions if {*cause.lines} & {*v.edits[-1].lines_in(base.text)}]
        screen.run([base, *near], [example])
        before = screen.outcome(base, example)
        after = {each: screen.outcome(each, example) for each in near}
        further = [v for v, o in after.items() if o != before and o.kind not in (None, *NO_ANSWER)]
        passing = varied({e: e.is_escape for e in self.standings.examples if e not in failures})
        unlike = {after[v]: v for v in reversed(screen.passing_all(further, passing[:8]))}
        likeliest = sorted(unlike.values(), key=lambda each: each.cost)[: 2 * FINALISTS]
        for version in screen.passing_all(likeliest, passing)[:FINALISTS]:
            if (later := self.cause(version, example.cases)) and later.tick > cause.tick:
                return [version]
        return []

    def ventures(self, base: Version, versions: list[Version]) -> list[Version]:
        """Likely edits that change a failure of the base, whatever else they break.

        A right edit often does harm until a second mistake is mended too.
        """
        screen, failures = self.screen, self.standings.failures(base)
        # Any edit that cripples a search makes it quicker.
        telling = [each for each in failures[:: ceil(len(failures) / TELLING)] if not each.fuel]
        likely = [each for each in versions if self._is_likely(base, each.edits[-1])]
        screen.run(likely, telling)

        def changes(version: Version, example: Example) -> bool:
            before, after = screen.outcome(base, example), screen.outcome(version, example)
            is_new = (after.kind, after.output) != (before.kind, before.output)
            return is_new and after.kind not in NO_ANSWER

        by_family: dict[str, list[Version]] = defaultdict(list)
        for version in likely:
            family = version.edits[-1].family
            if family in TELLTALE or any(changes(version, each) for each in telling):
                by_family[family].append(version)
        families = [own[:CONTENDERS] for own in by_family.values()]
        sample = self.standings.examples[::SAMPLED]
        screen.run(chain(*families), sample)

        def risk(version: Version) -> float:
            return (
                version.edits[-1].cost
                + FOR_NO_CURE * (len(screen.failures(version, telling)) == len(telling))
                + FOR_NO_PURPOSE * (not version.edits[-1].purpose)
                + FOR_WRONGNESS * log(2 + screen.wrongness(version, sample))
            )

        return sorted((min(own, key=risk) for own in families), key=risk)[:VENTURES]

    def _is_likely(self, base: Version, edit: Edit) -> bool:
        """A cheap edit that puts a known idea into the program, or lies at the wrong step."""
        if edit.cost > DEAREST_VENTURE or edit.family in DETOURS:
            return False
        cause = self.cause(base)
        is_at_it = cause and distance(edit.lines_in(base.text), cause.lines[:1]) == 0
        return bool(edit.purpose or is_at_it)
