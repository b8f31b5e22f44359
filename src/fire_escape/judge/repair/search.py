"""Chains edits, the most promising version first, until one passes a whole check."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from heapq import heappop, heappush
from itertools import count
from math import log
from typing import NamedTuple

from fire_escape.judge.evidence import Cases, OnProgress, Trial
from fire_escape.judge.fire.kinds import NO_ANSWER, kind_of
from fire_escape.judge.languages.editing import Aim
from fire_escape.judge.languages.record import CompileError
from fire_escape.judge.languages.tracebacks import crash_line
from fire_escape.judge.repair.budget import RUNS, RUNS_FOR_PROGRESS
from fire_escape.judge.repair.checker import Checker
from fire_escape.judge.repair.edits import Edit, Version
from fire_escape.judge.repair.examples import (
    LARGEST_CELLS,
    examples_near,
    laborious_examples,
    parts_of,
    turned_examples,
)
from fire_escape.judge.repair.experience import FOR_HARM, FOR_HELP, Experience
from fire_escape.judge.repair.families import DETOURS, TELLTALE, distance, edits_for
from fire_escape.judge.repair.leads import Guide, Leads
from fire_escape.judge.repair.outline import Outline
from fire_escape.judge.repair.screen import Screen
from fire_escape.judge.repair.sieve import sift
from fire_escape.judge.repair.standings import Standings
from fire_escape.judge.repair.trimming import Trimmer
from fire_escape.language import gettext

PORTIONS = (500, 900, 1200)  # in which the edits of a version are tried
LONGEST_CHAIN = 6
# What makes a version wait, beside the logarithm of its wrongness.
FOR_A_PORTION, FOR_COST = 0.4, 0.15
FOR_A_VENTURE, FOR_A_BACKED_VENTURE = 1.0, 0.2  # the latter if its mistake is known to be there
FOR_BEING_OUTDONE, FOR_NO_FAILURE = 1.5, -10
FOR_A_LOSS = 1  # wrongness for each example that an earlier version of its chain passes
FAR_BEHIND = 2  # the best version; one that has to wait longer is given up
MOST_LARGE_TRIALS = 6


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
        self.problem, self.budget = checker.problem, checker.budget
        self.standings = Standings(screen, checker.settings.seed)
        self.leads = Leads(start, self.standings, guide)
        self.tried: list[Version] = []
        self.rejected: dict[Version, Trial] = {}  # by an ordinary run
        self._guide, self._experience = guide, Experience()
        self._outline = cache(lambda text: Outline(text, checker.source.language, self.problem))
        self._trimmer = Trimmer(start, self.standings, self._outline)
        self._known: list[Cases] = []  # with which a whole check begins
        self._ventures: set[Version] = set()
        self._doubts: dict[Version, float] = {}  # that the tracer has raised
        self._queue: list[_Step] = []
        self._turns = count()

    def complete(self, failures: Sequence[Trial]) -> Version | None:
        """A version that passes a whole check. The failures are those of the start."""
        parts = (part for failure in failures for part in parts_of(failure)[:1])
        self.standings.examples += (each for each in parts if each.cells < LARGEST_CELLS)
        self.standings.spare += examples_near(failures[0]) + turned_examples(self.problem)
        self._known, self.rejected[self.start] = [each.cases for each in failures], failures[0]
        self._wait(self.start, 0)
        while self._queue and not self.budget.is_overdue:
            priority, _, version, portion = heappop(self._queue)
            hopeful = (each for each in self.tried if each not in self.rejected)
            best = min(map(self.priority, hopeful), default=priority)
            if priority > 0 and (self.budget.is_spent or priority > best + FAR_BEHIND):
                break
            is_screened = version in self.tried
            if version not in self.rejected and not (is_screened and self._fails(version)):
                version = self._trimmer.fewest(version) if is_screened else version
                if self._has_a_slow_twin(version) or self.leads.keeps_the_leftover(version):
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
            elif priority < 0:  # it fails an example that was learnt while it waited
                self._wait(version, self.priority(version) + FOR_BEING_OUTDONE)
                continue
            if len(version.edits) < LONGEST_CHAIN and not self.budget.is_spent:
                self._go_on_from(version, portion, priority)
        return None

    def priority(self, version: Version) -> float:
        failures, earlier = self.standings.failures(version), self._chain_to(version)
        failed_before = [{*self.standings.failures(each)} for each in earlier]
        lost = [each for each in failures if any(each not in failed for failed in failed_before)]
        wrongness = self.standings.wrongness(version) + FOR_A_LOSS * len(lost)
        doubt = sum(self._doubts.get(each, 0) for each in (*earlier, version))
        return log(2 + wrongness) + FOR_COST * version.cost + doubt

    def _chain_to(self, version: Version) -> list[Version]:
        """The versions that it was made from, the start first."""
        return [each for each in self.tried if each is not version and each.leads_to(version)]

    def _fails(self, version: Version) -> bool:
        return bool(self.standings.failures(version))

    def _passes_by_luck(self, version: Version) -> bool:
        """It has begun to index outside a string or a vector, which the screen does not notice."""
        overreach_in = self.checker.overreach_in
        if not (line := overreach_in(version.text)) or overreach_in(self.start.text):
            return False
        # A start that gives no answer at all may only have stopped before that line.
        runs = (self.screen.outcome(self.start, each) for each in self.standings.designed)
        return line not in self.start.text or any(run.kind not in NO_ANSWER for run in runs)

    def _has_a_slow_twin(self, version: Version) -> bool:
        """Whether another chain runs just as it does, and was too slow. It could pass by luck."""
        slow = (other for other, failure in self.rejected.items() if _is_slow(failure))
        outcome = self.screen.outcome
        return any(
            all(outcome(other, each) == outcome(version, each) for each in self.standings.examples)
            for other in slow
            if not other.leads_to(version)
        )

    def _plainly(self, fix: Version) -> Version:
        """Without the code that it has changed, if it passes a whole check that way too."""
        if plainer := self._trimmer.plainer(fix):
            with suppress(CompileError):
                failure = self.checker.whole_check(plainer.text, self._known, self.tell)
                if not (failure or self._passes_by_luck(plainer)):
                    return self._plainly(plainer)
        return fix

    def _wait(self, version: Version, priority: float, portion: int = 0) -> None:
        heappush(self._queue, _Step(priority, next(self._turns), version, portion))

    def _offer(self, version: Version) -> None:
        if any(version.text == other.text for other in self.tried):
            return
        standings = self.standings
        failures = standings.failures(version) or standings.learn(version, standings.spare)
        self.screen.run(self.tried, standings.examples)
        rivals = [other for other in self.tried if failures and standings.outdoes(other, version)]
        if rivals[1:] or any(len(other.edits) < len(version.edits) for other in rivals):
            return
        if failures and self._only_undoes_a_venture(version):
            return
        bonus = FOR_BEING_OUTDONE if rivals else 0 if failures else FOR_NO_FAILURE
        self._admit(version, self.priority(version) + bonus)

    def _only_undoes_a_venture(self, version: Version) -> bool:
        wrongness, (*earlier, base) = self.standings.wrongness, self._chain_to(version)
        return base in self._ventures and wrongness(version) >= min(map(wrongness, earlier))

    def _admit(self, version: Version, priority: float) -> None:
        # Never to search is a sure way not to crash, and to be right wherever there is no way out.
        if not self.standings.is_idle(version) or self.standings.is_idle(self.start):
            self.tried.append(version)
            self._wait(version, priority)

    def _venture(self, base: Version, version: Version, priority: float) -> None:
        if self.standings.wrongness(version) < self.standings.wrongness(base):
            return self._offer(version)  # the sieve has missed it
        self._ventures.add(version)
        is_backed = version.edits[-1].family in (*self._guide.preferred, *TELLTALE)
        return self._admit(
            version, priority + (FOR_A_BACKED_VENTURE if is_backed else FOR_A_VENTURE)
        )

    def _go_on_from(self, version: Version, portion: int, priority: float) -> None:
        if version not in (*self.rejected, *self._doubts):
            self._doubts[version] = self.leads.doubt(self._chain_to(version)[-1], version)
            return self._wait(version, priority + self._doubts[version])
        return self._extend(version, portion, priority)

    def _extend(self, base: Version, portion: int, priority: float) -> None:
        self.tell(gettext("looking for a fix"), max(0, 1 - self.budget.left / RUNS))
        failure = self.rejected.get(base)
        cause = self.leads.cause(base) if base is self.start or base in self.tried else None
        crashed_at = failure and crash_line(failure.run.stderr)
        lines = cause.lines if cause else [crashed_at] if crashed_at else []
        edits = self._experience.take(base, self._edits(base, "logic", lines), PORTIONS[portion])
        versions = self.screen.load(base, self._outline(base.text), edits)
        if failure and not portion:
            if cure := self._look_into(base, failure, lines):
                self._trimmer.settled = cure.text
                return self._wait(cure, FOR_NO_FAILURE)
            priority = self.priority(base)
        if not (versions and self._fails(base)):
            return None

        examples = self.standings.examples_for(base)
        best, helpful, harmful = sift(self.screen, base, versions, examples)
        self._experience.note(base, harmful, FOR_HARM)
        self._experience.note(base, helpful, FOR_HELP)
        is_stuck = not any(self.standings.gains_clearly(base, each) for each in best)
        leader = min(self.tried, key=self.standings.wrongness)
        if any(self.standings.gains_clearly(leader, each) for each in best):
            self.budget.spend(-RUNS_FOR_PROGRESS)
        for version in best:
            self._offer(version)
        if is_stuck and cause and not portion:
            for version in self.leads.further(base, cause, self._untried(versions)):
                self._admit(version, priority)
        if not portion and base not in self._ventures and all(map(self._fails, best)):
            for version in self.leads.ventures(base, self._untried(versions)):
                self._venture(base, version, priority)
        is_cut_short = len(edits) == PORTIONS[portion] and portion + 1 < len(PORTIONS)
        if is_cut_short:
            delay = FOR_A_PORTION if is_stuck else 2 * FOR_A_PORTION
            self._wait(base, max(priority, self.priority(base)) + delay, portion + 1)
        return None

    def _untried(self, versions: list[Version]) -> list[Version]:
        texts = {each.text for each in self.tried}
        return [each for each in versions if each.text not in texts]

    def _edits(self, base: Version, aim: Aim, lines: Sequence[int]) -> list[Edit]:
        edits = edits_for(self._outline(base.text), aim, lines, self._guide.preferred)
        has_a_lead = self._guide.cause or self._guide.preferred
        return [each for each in edits if has_a_lead or each.family not in DETOURS]

    def _look_into(self, base: Version, failure: Trial, lines: Sequence[int]) -> Version | None:
        """Make a failure of an ordinary run show on the screen, or cure it by ordinary runs."""
        standings, is_slow = self.standings, _is_slow(failure)
        if base is self.start:
            self.screen.gauge(base, [e for e in standings.examples if 20 <= e.cells <= 40][:6])
            if kind_of(failure) != "hang":  # it only works hard
                kinds = self.screen.failures(base, standings.examples)
                standings.examples = [e for e in standings.examples if kinds.get(e) != "hang"]
        if base not in self.tried:
            self.tried.append(base)
        if kind_of(failure) == "crash" and self._crashes_when_small(base):
            return None  # more room could only move what its bad index hits
        more = laborious_examples(self.problem) if is_slow else parts_of(failure)
        failed = standings.failures(base) or standings.learn(base, more)
        if failed and (is_slow or (failure.is_small and failed[1:])):
            return None
        edits = self._edits(base, "speed" if is_slow else "room", lines)
        if failed and failure.is_small:  # it may hold more fires than an array does
            edits = [each for each in edits if distance(each.lines_in(base.text), lines) == 0]
        if base is self.start and not (is_slow or self._guide.cause):
            # Unless room is known to be short, a larger number may only put the failure off.
            edits = [each for each in edits if each.family in self._guide.preferred]
        for version in map(base.after, edits[:MOST_LARGE_TRIALS]):
            with suppress(CompileError):
                if not self.checker.failure_on(version.text, [failure.cases]):
                    return version
        if is_slow:
            standings.demand_less_work(base, more)
        return None

    def _crashes_when_small(self, version: Version) -> bool:
        return "crash" in self.screen.failures(version, self.standings.designed).values()


def _is_slow(failure: Trial) -> bool:
    return kind_of(failure) == "hang" and not failure.is_small
