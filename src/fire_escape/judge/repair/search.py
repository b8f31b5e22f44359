"""Chains edits, the most promising version first, until one passes a whole check."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from heapq import heappop, heappush
from itertools import count
from math import log
from typing import NamedTuple

from fire_escape.judge.evidence import Cases, Cause, OnProgress, Trial
from fire_escape.judge.fire.kinds import NO_ANSWER, kind_of
from fire_escape.judge.fire.signs import DEPENDS_ON_EARLIER_CASES
from fire_escape.judge.languages.editing import Aim
from fire_escape.judge.languages.record import CompileError
from fire_escape.judge.languages.tracebacks import crash_line
from fire_escape.judge.repair.budget import RUNS, RUNS_FOR_A_BUILD
from fire_escape.judge.repair.checker import Checker
from fire_escape.judge.repair.differences import undoings
from fire_escape.judge.repair.disabling import removals, spare_tests
from fire_escape.judge.repair.edits import Edit, Splice, Version, edit
from fire_escape.judge.repair.examples import (
    LARGEST_CELLS,
    Example,
    designed_examples,
    drawn_examples,
    example_of,
    examples_near,
    laborious_examples,
    parts_of,
    turned_examples,
)
from fire_escape.judge.repair.experience import FOR_HARM, FOR_HELP, Experience
from fire_escape.judge.repair.families import DETOURS, INDIVISIBLE, PLAIN, distance, edits_for
from fire_escape.judge.repair.families.conditions import maybe_needless
from fire_escape.judge.repair.outline import Outline
from fire_escape.judge.repair.screen import Screen
from fire_escape.judge.repair.sieve import sift, varied
from fire_escape.language import gettext

EXAMPLES, SPARE_EXAMPLES = 140, 300  # the spare ones are for versions that pass the others
PORTIONS = (500, 900, 1200)  # in which the edits of a version are tried
LONGEST_CHAIN = 6
# What makes a version wait, beside the logarithm of its wrongness.
FOR_A_PORTION, FOR_COST, FOR_BEING_OUTDONE, FOR_NO_FAILURE = 0.4, 0.15, 1.5, -10
FOR_A_LOSS = 2  # wrongness for each example that an earlier version of its chain passes
FAR_BEHIND = 2  # the best version; one that has to wait longer is given up
CLEAR_GAIN = 0.4  # of the wrongness; with less, the tracer is asked which versions get further
FINALISTS = 2
MOST_LARGE_TRIALS = 6
LESS_WORK = 0.5  # the share of its fuel that a slow program has to get down to

FindCause = Callable[[str, Cases], Cause | None]
"""Finds the first wrong step of an edited text on an input."""


class Guide(NamedTuple):
    """What the explanation can tell the search."""

    trace: FindCause
    preferred: Collection[str] = ()  # the families of edits that mend the diagnosed mistakes


class _Step(NamedTuple):
    priority: float  # the lowest goes first
    turn: int
    version: Version
    portion: int


class FixSearch:
    def __init__(
        self, start: Version, screen: Screen, checker: Checker, guide: Guide, tell: OnProgress
    ) -> None:
        self.start, self.screen, self.checker, self.tell = start, screen, checker, tell
        self.problem, self.budget, seed = checker.problem, checker.budget, checker.settings.seed
        self._designed = designed_examples(self.problem)
        self.examples = self._designed + drawn_examples(self.problem, seed + 20, EXAMPLES)
        self.spare = drawn_examples(self.problem, seed + 30, SPARE_EXAMPLES)
        self.tried: list[Version] = []
        self.rejected: dict[Version, Trial] = {}  # by an ordinary run
        self._causes: dict[Version, Cause | None] = {}
        self._guide, self._experience = guide, Experience()
        self._outline = cache(lambda text: Outline(text, checker.source.language, self.problem))
        self._settled = start.text  # its changes are not undone: the screen cannot judge them
        self._known: list[Cases] = []  # with which a whole check begins
        self._demands: dict[tuple[Edit, ...], Example] = {}  # for less work, after slow chains
        self._queue: list[_Step] = []
        self._turns = count()

    def complete(self, failures: Sequence[Trial], cause: Cause | None) -> Version | None:
        """A version that passes a whole check. The arguments are about the start."""
        self._known = [each.cases for each in failures]
        self.examples += [e for f in failures for e in parts_of(f)[:1] if e.cells < LARGEST_CELLS]
        self.spare += examples_near(failures[0]) + turned_examples(self.problem)
        self.rejected[self.start], self._causes[self.start] = failures[0], cause
        self._wait(self.start, 0)
        while self._queue and not self.budget.is_overdue:
            priority, _, version, portion = heappop(self._queue)
            hopeful = (each for each in self.tried if each not in self.rejected)
            best = min(map(self.priority, hopeful), default=priority)
            if priority > 0 and (self.budget.is_spent or priority > best + FAR_BEHIND):
                break
            is_screened = version in self.tried
            if version not in self.rejected and not (is_screened and self._failures(version)):
                version = self._fewest(version) if is_screened else version
                if self._has_a_slow_twin(version) or self.keeps_the_leftover(version):
                    continue
                try:
                    failure = self.checker.whole_check(version.text, self._known, self.tell)
                except CompileError:
                    continue
                if not failure and self._passes_by_luck(version):
                    continue
                if not failure:
                    return self._plainly(version)
                self._known = [*dict.fromkeys([failure.cases, *self._known])]
                self.rejected[version] = failure
            if len(version.edits) < LONGEST_CHAIN and not self.budget.is_spent:
                self._extend(version, portion, priority)
        return None

    def is_backed(self, first: Edit) -> bool:
        """Whether more speaks for an edit of the start than the examples that it mends."""
        cause = self._causes[self.start]
        is_at_the_cause = cause and distance(first.lines_in(self.start.text), cause.lines) == 0
        return (
            bool(is_at_the_cause) or first.family in PLAIN or first.family in self._guide.preferred
        )

    def keeps_the_leftover(self, version: Version) -> bool:
        """Tests cannot tell: an old value may do harm in one pair of buildings in 100,000."""
        cause = self._causes[self.start]
        if not cause or cause.sign != DEPENDS_ON_EARLIER_CASES:
            return False
        self.budget.spend(RUNS_FOR_A_BUILD)
        still = self._guide.trace(version.text, cause.trial.cases)
        return bool(still and (still.sign, still.subject) == (cause.sign, cause.subject))

    def _passes_by_luck(self, version: Version) -> bool:
        """It has begun to index outside a string or a vector, which the screen does not notice."""
        overreach_in = self.checker.overreach_in
        return bool(overreach_in(version.text)) and not overreach_in(self.start.text)

    def _has_a_slow_twin(self, version: Version) -> bool:
        """Whether another chain runs just as it does, and was too slow. It could pass by luck."""
        slow = (other for other, failure in self.rejected.items() if _is_slow(failure))
        outcome = self.screen.outcome
        return any(
            all(outcome(other, each) == outcome(version, each) for each in self.examples)
            for other in slow
            if not other.leads_to(version)
        )

    def _wait(self, version: Version, priority: float, portion: int = 0) -> None:
        heappush(self._queue, _Step(priority, next(self._turns), version, portion))

    def _failures(self, version: Version) -> list[Example]:
        failures = self.screen.failures(version, self._examples_for(version))
        return sorted(failures, key=lambda each: each.cells)

    def _examples_for(self, version: Version) -> list[Example]:
        chains = (version.edits[:length] for length in range(len(version.edits) + 1))
        return self.examples + [self._demands[each] for each in chains if each in self._demands]

    def priority(self, version: Version) -> float:
        failures = self._failures(version)
        earlier = [{*self._failures(each)} for each in self.tried if each.leads_to(version)]
        lost = [each for each in failures if any(each not in failed for failed in earlier)]
        wrongness = self.screen.wrongness(version, failures) + FOR_A_LOSS * len(lost)
        return log(2 + wrongness) + FOR_COST * version.cost

    def _offer(self, version: Version) -> None:
        if all(version.text != other.text for other in self.tried):
            failures = self._failures(version) or self._learn(version, self.spare)
            self.screen.run(self.tried, self.examples)
            rivals = [other for other in self.tried if failures and self._outdoes(other, version)]
            if rivals[1:] or any(len(other.edits) < len(version.edits) for other in rivals):
                return
            bonus = FOR_BEING_OUTDONE if rivals else 0 if failures else FOR_NO_FAILURE
            self.tried.append(version)
            self._wait(version, self.priority(version) + bonus)

    def _outdoes(self, other: Version, version: Version) -> bool:
        """Whether a version of another chain is as good on nearly every example."""
        theirs, own = self._failures(other), self._failures(version)
        is_as_good = self.screen.wrongness(other, theirs) <= self.screen.wrongness(version, own)
        is_alike = len({*theirs} - {*own}) <= len(own) // 10
        return is_as_good and is_alike and not other.leads_to(version)

    def _learn(self, version: Version, more: Sequence[Example]) -> list[Example]:
        """Keep the smallest of these on which it fails."""
        failed = sorted(self.screen.failures(version, more), key=lambda each: each.cells)
        self.examples += failed[:1] + [each for each in failed[1:6] if each.cells <= LARGEST_CELLS]
        return failed

    def _extend(self, base: Version, portion: int, priority: float) -> None:
        self.tell(gettext("looking for a fix"), 1 - self.budget.left / RUNS)
        failure = self.rejected.get(base)
        # A trace costs as much as a portion, so it waits until the likeliest edits have failed.
        cause = self._cause(base) if portion else self._causes.get(base)
        crashed_at = failure and crash_line(failure.run.stderr)
        lines = cause.lines if cause else [crashed_at] if crashed_at else []
        edits = self._experience.take(base, self._edits(base, "logic", lines), PORTIONS[portion])
        versions = self.screen.load(base, self._outline(base.text), edits)
        if failure and not portion:
            if cure := self._look_into(base, failure, lines):
                self._settled = cure.text
                return self._wait(cure, FOR_NO_FAILURE)
            priority = self.priority(base)
        if not (versions and self._failures(base)):
            return None

        examples = self._examples_for(base)
        best, helpful, harmful = sift(self.screen, base, versions, examples)
        self._experience.note(base, harmful, FOR_HARM)
        self._experience.note(base, helpful, FOR_HELP)
        enough = (1 - CLEAR_GAIN) * self.screen.wrongness(base, examples)
        is_stuck = all(self.screen.wrongness(each, examples) > enough for each in best)
        for version in best:
            self._offer(version)
        is_newly_traced = portion == (0 if base is self.start else 1)
        if is_stuck and cause and is_newly_traced:
            for version in self._further(base, cause, versions):
                self.tried.append(version)
                self._wait(version, priority)
        if len(edits) == PORTIONS[portion] and portion + 1 < len(PORTIONS):
            delay = FOR_A_PORTION if is_stuck else 2 * FOR_A_PORTION
            self._wait(base, max(priority, self.priority(base)) + delay, portion + 1)
        return None

    def _edits(self, base: Version, aim: Aim, lines: Sequence[int]) -> list[Edit]:
        edits = edits_for(self._outline(base.text), aim, lines, self._guide.preferred)
        has_a_lead = self._causes[self.start] or self._guide.preferred
        return [each for each in edits if has_a_lead or each.family not in DETOURS]

    def _look_into(self, base: Version, failure: Trial, lines: Sequence[int]) -> Version | None:
        """Make a failure of an ordinary run show on the screen, or cure it by ordinary runs."""
        if base is self.start:
            self.screen.gauge(base, [e for e in self.examples if 20 <= e.cells <= 40][:6])
            if kind_of(failure) != "hang":  # it only works hard
                kinds = self.screen.failures(base, self.examples)
                self.examples = [each for each in self.examples if kinds.get(each) != "hang"]
        if base not in self.tried:
            self.tried.append(base)
        is_slow = _is_slow(failure)
        if kind_of(failure) == "crash" and self._crashes_when_small(base):
            return None  # more room could only move what its bad index hits
        more = laborious_examples(self.problem) if is_slow else parts_of(failure)
        if (self._failures(base) or self._learn(base, more)) and (is_slow or failure.is_small):
            return None
        edits = self._edits(base, "speed" if is_slow else "room", lines)
        if base is self.start and not (is_slow or self._causes[base]):
            # Unless room is known to be short, a larger number may only put the failure off.
            edits = [each for each in edits if each.family in self._guide.preferred]
        for version in map(base.after, edits[:MOST_LARGE_TRIALS]):
            with suppress(CompileError):
                if not self.checker.failure_on(version.text, [failure.cases]):
                    return version
        if is_slow:  # it is to fail an example by running out of fuel
            burnt = {each: self.screen.outcome(base, each).burnt for each in more}
            worst = max(more, key=lambda each: burnt[each] / each.cells)
            self._demands[base.edits] = replace(worst, fuel=int(LESS_WORK * burnt[worst]))
        return None

    def _crashes_when_small(self, version: Version) -> bool:
        return "crash" in self.screen.failures(version, self._designed).values()

    def _cause(self, version: Version, cases: Cases = ()) -> Cause | None:
        """On its smallest failure, unless another input is given."""
        if version not in self._causes and (failures := self._failures(version)):
            self.budget.spend(RUNS_FOR_A_BUILD)
            self._causes[version] = self._guide.trace(version.text, cases or failures[0].cases)
        return self._causes.get(version)

    def _further(self, base: Version, cause: Cause, versions: list[Version]) -> list[Version]:
        """A version that still fails the cause's input, but goes wrong on a later tick."""
        example, failures = example_of(self.problem, cause.trial.cases), self._failures(base)
        if example.cells > LARGEST_CELLS:
            return []
        near = [v for v in versions if {*cause.lines} & {*v.edits[-1].lines_in(base.text)}]
        self.screen.run([base, *near], [example])
        before = self.screen.outcome(base, example)
        after = {each: self.screen.outcome(each, example) for each in near}
        further = [v for v, o in after.items() if o != before and o.kind not in (None, *NO_ANSWER)]
        further = [each for each in further if each not in self.tried]
        passing = varied({each: each.is_escape for each in self.examples if each not in failures})
        unlike = {after[v]: v for v in reversed(self.screen.passing_all(further, passing[:8]))}
        likeliest = sorted(unlike.values(), key=lambda each: each.cost)[: 2 * FINALISTS]
        for version in self.screen.passing_all(likeliest, passing)[:FINALISTS]:
            if (later := self._cause(version, example.cases)) and later.tick > cause.tick:
                return [version]
        return []

    def _plainly(self, fix: Version) -> Version:
        """Without the code that it has changed, if it passes a whole check that way too."""
        original, outline = self._outline(self.start.text), self._outline(fix.text)
        tests, others = list(spare_tests(original, outline)), list(removals(original, outline))
        alarms, traps = [each.alarm for each in tests], [each.trap for each in tests]
        passing = self._passing(fix, [*alarms, *traps, *others])
        idle = [t.removal for t in tests if t.trap in passing and t.alarm not in passing]
        if not (splices := [*idle, *(each for each in others if each in passing)]):
            return fix
        plainer = fix.after(edit(0, splices[0]))
        with suppress(CompileError):
            failure = self.checker.whole_check(plainer.text, self._known, self.tell)
            if not (failure or self._passes_by_luck(plainer)):
                return self._plainly(plainer)
        return fix

    def _fewest(self, version: Version, earlier: tuple[str, ...] = ()) -> Version:
        """Without the changes that no example needs, and the tests that the others make idle."""
        outline = self._outline(version.text)
        changes = list(undoings(self._settled, outline.root))
        splices = changes if changes[1:] else []
        splices += maybe_needless(outline, self._outline(self.start.text))
        earlier = (*earlier, version.text)  # or else two splices may undo each other for ever
        passing = self._passing(version, splices).values()
        whole = [each for each in version.edits if each.family in INDIVISIBLE]
        sound = (each for each in passing if all(e.is_part_of(each.text) for e in whole))
        shorter = next((each for each in sound if each.text not in earlier), None)
        return self._fewest(shorter, earlier) if shorter else version

    def _passing(self, base: Version, splices: Sequence[Splice]) -> dict[Splice, Version]:
        """Those of the splices with which it passes all the examples, and what each makes."""
        if not splices:
            return {}
        edits = [edit(0, splice) for splice in splices]
        versions = self.screen.load(base, self._outline(base.text), edits)
        versions = [v for v in versions if self._outline(self._settled).keeps_assignments(v.text)]
        for examples in (self.examples[:20], self._examples_for(base), self.spare):
            versions = self.screen.passing_all(versions, examples)
        # A judge may mind the empty lines of a debugging print, which the examples do not.
        return {v.edits[-1].splices[0]: v for v in versions if self._lines(v) <= self._lines(base)}

    def _lines(self, version: Version) -> int:
        self.screen.run([version], self.examples)
        return sum(self.screen.outcome(version, e).output.count(b"\n") for e in self.examples)


def _is_slow(failure: Trial) -> bool:
    return kind_of(failure) == "hang" and not failure.is_small
