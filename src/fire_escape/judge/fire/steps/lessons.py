"""What a program's runs on a few easy buildings teach about its lines."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from fire_escape.formats.writer import GOAL_SYMBOLS, Diagram
from fire_escape.judge.fire.outputs import answers_in
from fire_escape.judge.fire.steps.answer import carriers_of_answer, tests_behind
from fire_escape.judge.fire.steps.race import Actor, Race, neighbours
from fire_escape.judge.fire.steps.roles import Roles, learn_roles
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.unseen_steps import with_unseen_steps
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import (
    controller,
    deciders,
    guards_of,
    is_loop_condition,
    reads_in,
)
from fire_escape.judge.trace.sites import Site, calls_of_itself
from fire_escape.judge.trace.tracer import Trace
from fire_escape.model.cells import Cell
from fire_escape.problems.table import WAIT, Problem

# No building looks the same with rows and columns swapped. E is the goal, where there is one.
# In the first of each pair of sets, walls keep the fire from the person. In the second it follows
# at a distance, for programs that fear a cell which never burns.
_FROM_ANY_START = (
    (
        "######## #*.#.@.# #.##.#.# #..##..# #E#*.### ########",
        "#..*.. #.###. E.#.#. ###.## #...## #.@..# ##.#.# ######",
        "######## ##..#*.# E.#.##.# #...@#.# ######.#",
        "###### #.*..# #.#### ##.@.# #.##.# ####E#",
        "####### #..#..E #*#..## #.#.#.# #.#@..# #..#### #*..### #######",
    ),
    (
        "######## #*..#..# #.#.#.## #.#..@.# #...##.# E#######",
        "######## ##..#.*# E.#.##.# #...@..# ########",
        "###### #.*..# #.#### #..@.# #.##.# ####E#",
        "####### #..#..E #*#..## #.#.#.# #.#@..# #...### #######",
    ),
)
_CORNER_TO_CORNER = (
    (
        "@..#.*. #.###.. #....## *##...E",
        "@... ##.. #..# *### ..*. .#.E",
        "@#.*. .#.#. ..#.. #..#. ##..# ###.E",
    ),
    ("@.....* #.##### #....## ###...E", "@...* .#### ..### #..## ##..# ###.E"),
)


def easy_buildings(problem: Problem) -> list[list[Diagram]]:
    goal = GOAL_SYMBOLS[problem.goal] if problem.goal else "."
    sets = _CORNER_TO_CORNER if problem.question == WAIT else _FROM_ANY_START
    return [[each.replace(" ", "\n").replace("E", goal) for each in rows] for rows in sets]


@dataclass(frozen=True)
class Lessons:
    roles: Roles
    usual: frozenset[tuple[Site, bool]]  # the outcomes of tests where the person is trapped
    exit_tests: frozenset[tuple[Site, bool]] = frozenset()  # those that have found a way out
    # Some programs ask whether a cell is on the edge, and others whether the next is beyond it.
    asks_beyond: bool = False
    finds_each_start: bool = False  # of the person and the fire, in every easy building

    def knows_steps(self, actor: Actor) -> bool:
        roles = (role for each in self.roles.values() for role in each)
        return any(role.act == "step" and role.actor == actor for role in roles)

    def finds_an_exit(self, event: Event) -> bool:
        return event.site.kind == "test" and (event.site, event.value) in self.exit_tests

    def ways_out(self, search: Search, tests: Iterable[Event]) -> list[tuple[Event, Cell]]:
        """Those of the tests by which the person gets out, each with the last cell inside."""
        found = []
        for test in sorted(tests, key=lambda each: each.time):
            is_unusual = (test.site, test.value) not in self.usual
            if is_unusual and (cell := last_cell_inside(search, test)):
                found.append((test, cell))
        return found


def last_cell_inside(search: Search, test: Event) -> Cell | None:
    cell = search.cell_tested_by(test)
    near = [cell, *neighbours(cell)] if cell else []
    return next((each for each in near if each in search.race.symbols), None)


def learn(
    problem: Problem, sites: Sequence[Site], traces: Callable[[Sequence[Diagram]], list[Trace]]
) -> Lessons:
    """A run that fails teaches too, since some programs pass none."""
    lessons = Lessons({}, frozenset())
    for diagrams in easy_buildings(problem):
        lessons = _learn_more(
            lessons, problem, list(zip(map(Race, diagrams), traces(diagrams), strict=True))
        )
        if lessons.knows_steps("person") and (lessons.exit_tests or problem.question == WAIT):
            break
    return replace(lessons, roles=with_unseen_steps(lessons.roles, sites))


def _learn_more(known: Lessons, problem: Problem, runs: list[tuple[Race, Trace]]) -> Lessons:
    roles = {**learn_roles([(race, trace.events) for race, trace in runs]), **known.roles}
    searches = [Search(race, trace.events, roles, range(len(trace.events))) for race, trace in runs]
    usual = set(known.usual)
    for search, (race, trace) in zip(searches, runs, strict=True):
        marked = {mark.cell for mark in search.marks("person")}
        if not race.way_out() and marked <= race.walks.keys():
            tests = Counter((e.site, e.value) for e in trace.events if e.site.kind == "test")
            # If it gets out all the same, that is by some test which it meets only once.
            gets_out = any(
                each in range(1, 100) for each in answers_in(problem, trace.run.stdout, 1) or ()
            )
            usual |= {outcome for outcome, count in tests.items() if count > gets_out}
    lessons = Lessons(roles, frozenset(usual))

    exits: dict[Event, bool] = {}
    for search, (race, trace) in zip(searches, runs, strict=True):
        if race.way_out() and answers_in(problem, trace.run.stdout, 1) != [None]:
            found = lessons.ways_out(search, tests_before_answer(trace, lessons))
            steps = (mark.event.time for mark in search.marks("person") if mark.role.act == "step")
            begin = next(steps, 0)  # a test before that only looks the building over
            for test in [t for t, cell in found if cell in race.exits and t.time > begin][:1]:
                exits[test] = _asks_beyond(search, test)
    outcomes = frozenset((test.site, test.value) for test in exits)
    finds_starts = known.finds_each_start or all(map(_has_each_start, searches))
    return Lessons(roles, lessons.usual, outcomes, any(exits.values()), finds_starts)


def _asks_beyond(search: Search, test: Event) -> bool:
    """Whether a test for exits is about a step out, and not about a cell just stepped into."""
    guards = guards_of(test.site.node)
    gates = (g for g in search.gates("person") if g.test.time < test.time and g.cell)
    for role, _, is_open, cell in [g for g in gates if g.test.site.node in guards][-1:]:
        if is_open and cell in search.race.exits and not search.marks_on_taking(role):
            return False
    asked = filter(None, (test, controller(test, search.events)))
    return any(search.cell_at_hand(each) not in (None, *search.race.symbols) for each in asked)


def _has_each_start(search: Search) -> bool:
    cells = {mark.cell for mark in search.handled.values() if mark.actor}
    return {search.race.start, *search.race.fires} <= cells


def tests_before_answer(trace: Trace, lessons: Lessons) -> list[Event]:
    """Those on which the answer or the last early jump depends, or else the last unusual one."""
    behind = tests_behind(carriers_of_answer(trace), trace.events)
    tests = (each for each in trace.events if each.site.kind == "test")
    unusual = [each for each in tests if (each.site, each.value) not in lessons.usual]
    last = [each for each in unusual if not is_loop_condition(each.site.node)][-1:]
    last = [each for each in last if _has_an_effect(each, trace.events)]
    jumps = filter(_may_end_a_search, reversed(trace.events))
    early = (jump for jump in jumps if not _ends_a_function(jump.site.node))
    behind += filter(None, (controller(jump, trace.events) for jump in islice(early, 1)))
    behind += filter(None, (controller(each, trace.events) for each in _flags_that_end(trace)))
    return [each for each in dict.fromkeys(behind) if each in unusual] or last


def _has_an_effect(test: Event, events: Sequence[Event]) -> bool:
    """One that only passes over a step is not behind the answer of a search that has run dry."""
    branch = test.site.node.inside("if")
    after = takewhile(lambda e: branch and branch.holds(e.site.node), events[test.time + 1 :])
    return any(e.site.kind in ("write", "call", "print") or _may_end_a_search(e) for e in after)


def _may_end_a_search(event: Event) -> bool:
    """A function with neither a loop nor a call of itself only answers a question about a cell."""
    node = event.site.node
    if event.site.kind != "jump" or node.sign == "continue":
        return False
    function = node.inside("function")
    return not function or bool(function.all("for", "while") or calls_of_itself(node))


def _flags_that_end(trace: Trace) -> list[Event]:
    """The writes by which a loop such as `while not found` has stopped."""
    tests = (each for each in trace.events if each.site.kind == "test" and not each.value)
    ends = (test for test in tests if is_loop_condition(test.site.node))
    reads = (read for test in ends for part in deciders(test) for read in reads_in(part))
    return [read.origin for read in reads if read.origin and type(read.value) is bool]


def _ends_a_function(jump: Node) -> bool:
    """As `return 0` does in C, whatever the search has found."""
    return jump.inside("if", "for", "while", "function") is jump.inside("function")
