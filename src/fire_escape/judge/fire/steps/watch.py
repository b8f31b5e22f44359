"""One failing run under watch: what the finders of causes start from, and what they give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fire_escape.formats.writer import Diagram, write_cases
from fire_escape.judge.evidence import Cases, Sign, Trial
from fire_escape.judge.fire.diagrams import area
from fire_escape.judge.fire.outputs import Answer, right_answer
from fire_escape.judge.fire.steps.answer import (
    carriers_of_answer,
    guards_of_the_answer,
    tests_behind,
)
from fire_escape.judge.fire.steps.lessons import Lessons, learn, tests_before_answer
from fire_escape.judge.fire.steps.race import Race
from fire_escape.judge.fire.steps.rounds import deciding_round, without_idle_searches
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.languages.building import Build
from fire_escape.judge.run.threads import side_by_side
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import reads_in
from fire_escape.judge.trace.tracer import TO_TRACE, Trace, Tracer
from fire_escape.model.cells import Cell
from fire_escape.problems.table import ROUTE, WAIT, Problem

TO_SEE_A_HANG = 0.5  # seconds, in which the sites of a loop report all that is kept


class WrongStep(NamedTuple):
    """Its texts are whole sentences, whose fields for the judge's words are still to be filled."""

    summary: str  # names no line and no cell
    account: str
    lines: Sequence[int | None]  # the likeliest first; repeats and gaps do no harm
    event: Event | None = None
    cell: Cell | None = None
    part: Event | None = None  # of a condition, to quote with its values
    detail: str = ""
    cases: Cases = ()  # if it was seen on another input than the failing one
    sign: Sign | None = None  # if it is a known mistake for certain


@dataclass(frozen=True)
class Watch:
    plain: Build
    tracer: Tracer | None
    trial: Trial
    run: Callable[[Cases], Trial]  # the plain program, as it is judged
    width: int
    first: "Watch | None" = None  # an earlier run of the same program, whose lessons hold here too

    @property
    def problem(self) -> Problem:
        return self.trial.problem

    def traced(self, cases: Cases, *, is_long: bool = False) -> Trace:
        assert self.tracer
        return self.tracer.trace(self.input_of(cases), self.patience, is_long=is_long)

    @cached_property
    def patience(self) -> float:
        """The seconds for a watched run. A wrong program may well hang on another building."""
        if self.trial.run.stopped:
            return TO_SEE_A_HANG
        if not (self.tracer and self.trial.is_small):
            return TO_TRACE.seconds
        usual = self.tracer.trace(self.input_of(self.trial.cases)).run.seconds
        return min(TO_SEE_A_HANG + 3 * usual, TO_TRACE.seconds)

    def input_of(self, cases: Cases) -> bytes:
        return b"".join(write_cases(self.problem, cases, len(cases)))

    @cached_property
    def trace(self) -> Trace | None:
        """Of the failing run, if the probes have not changed what it does."""
        if not (self.tracer and self.trial.is_small):
            return None
        if self.trial.run.stopped:
            return self.traced(self.trial.cases, is_long=True)
        trace, plain = self.traced(self.trial.cases), self.trial.run
        if trace.run.stdout != plain.stdout:  # the trial's may have had a set-up mistake mended
            plain = self.plain(self.trial.input, self.trial.allowance)
        is_same = trace.run.stdout == plain.stdout and bool(trace.run.status) == bool(plain.status)
        return trace if is_same and trace.events and not trace.run.stopped else None

    @cached_property
    def lessons(self) -> Lessons:
        return self.first.lessons if self.first else self.lessons_from(bytes)

    def lessons_from(self, reword: Callable[[bytes], bytes]) -> Lessons:
        """With each easy input changed in this way."""
        tracer, patience = self.tracer, self.patience
        assert tracer

        def traces(diagrams: Sequence[Diagram]) -> list[Trace]:
            inputs = (reword(self.input_of((each,))) for each in diagrams)
            return list(side_by_side(lambda data: tracer.trace(data, patience), inputs, self.width))

        return learn(self.problem, tracer.sites, traces)

    @property
    def claimed(self) -> Answer:
        assert self.trial.answers
        return self.trial.answers[0]

    @property
    def claims_a_way(self) -> bool:
        """A negative or a huge number is the length of no way."""
        return self.claimed in range(4 * area(self.trial.cases[0]))

    @cached_property
    def right(self) -> Answer:
        return right_answer(self.trial.cases[0])

    @property
    def asks_for_a_wait(self) -> bool:
        return self.problem.question == WAIT

    @property
    def is_too_late(self) -> bool:
        """Whether the program's answer is worse than the best."""
        claimed, right = self.claimed, self.right
        if claimed is None or right is None:
            return right is not None
        return self.problem.question != ROUTE and (claimed < right) == self.asks_for_a_wait

    @cached_property
    def carriers(self) -> list[Event]:
        return carriers_of_answer(self.trace) if self.trace else []

    @cached_property
    def reached(self) -> set[Cell]:
        """By the person's search. An exit is often known by its test alone, and never marked."""
        search = self.search
        assert search
        tests = (
            e for e in search.events if e.time in search.span and self.lessons.finds_an_exit(e)
        )
        found = [
            *self.lessons.ways_out(search, () if self.asks_for_a_wait else tests),
            *filter(None, [self.way_out]),
        ]
        marked = (mark.cell for mark in search.entered("person"))
        return {search.race.start, *marked, *(cell for _, cell in found)}

    @cached_property
    def whole_search(self) -> Search | None:
        """For a wrong answer to one case, however little is known of the program's lines."""
        if not (self.tracer and self.trace and self.trial.answers and len(self.trial.cases) == 1):
            return None
        events = self.trace.events
        exit_tests = {site for site, _ in self.lessons.exit_tests}
        asked = [*self.carriers, *tests_behind(self.carriers, events)]
        setters = guards_of_the_answer(self.carriers, events, self.tracer.sites)
        asked += (each for each in events if each.site in exit_tests or each.site.node in setters)
        grids = {read.site.subject for each in asked for read in reads_in(each) if read.rows}
        roles = without_idle_searches(self.lessons.roles, grids)
        whole = Search(Race(self.trial.cases[0]), events, roles, range(len(events)))
        is_cut = any(site in self.trace.silenced for site, _ in whole.roles)
        return None if is_cut or self.trace.is_cut_short else whole

    @cached_property
    def search(self) -> Search | None:
        """If the person's steps are known. Of a search for each wait, the one that went wrong."""
        if not ((whole := self.whole_search) and self.lessons.knows_steps("person")):
            return None
        if not whole.has_a_true_start():
            return None  # then no true route tells anything about its steps
        return deciding_round(whole, self.claimed, self.right) if self.asks_for_a_wait else whole

    @cached_property
    def way_out(self) -> tuple[Event, Cell] | None:
        """The test by which the program came to its answer, and the cell that it left from."""
        if not (self.trace and self.search and self.claims_a_way) or self.asks_for_a_wait:
            return None
        found = self.lessons.ways_out(self.search, tests_before_answer(self.trace, self.lessons))
        known = [each for each in found if self.lessons.finds_an_exit(each[0])]
        race, marked = self.search.race, {mark.cell for mark in self.search.marks("person")}
        walls = {cell for cell in marked if not race.is_floor(cell)}
        exits = [each for each in found if each[1] in race.exits | walls]
        gates = self.search.gates("person")
        # Any other test that turns a step down has to end the search, or lead to the answer.
        final = {*tests_behind(self.carriers, self.trace.events), *(g.test for g in gates[-1:])}
        closed = {gate.test for gate in gates if gate.cell and not gate.is_open} & final
        others = [e for e in found if e[0] in closed or self._leaves_at_once(e[0])]
        return next(iter(known or exits or others), None)

    def _leaves_at_once(self, test: Event) -> bool:
        """Whether it is about the start, and the answer is that of a start on the edge."""
        assert self.search
        if self.problem.goal or self.claimed != 1 or not self.search.start_named_by(test):
            return False
        goes_on = any(gate.test.time > test.time for gate in self.search.gates("person"))
        return not goes_on or test in tests_behind(self.carriers, self.search.events)
