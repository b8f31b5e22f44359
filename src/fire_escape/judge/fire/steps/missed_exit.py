"""The search got to an exit in time, and yet the program did not leave by it."""

from math import inf
from typing import NamedTuple

from fire_escape.formats.writer import GOAL_SYMBOLS
from fire_escape.judge.fire.relatives import rotations
from fire_escape.judge.fire.steps.answer import reads_behind, tests_behind, variables_behind
from fire_escape.judge.fire.steps.lessons import last_cell_inside, tests_before_answer
from fire_escape.judge.fire.steps.missing_step import Move, leaves, telling_part, why_not
from fire_escape.judge.fire.steps.race import Way, neighbours
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.unset_answer import kept_from_the_answer
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import element, lines_behind, provenances, said, spelt
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import (
    controller,
    deciders,
    guards_of,
    is_an_order,
    is_jump,
    is_loop_condition,
    loops_around,
    reads_in,
)
from fire_escape.judge.trace.sites import Site, symbols_in
from fire_escape.language import gettext, ngettext
from fire_escape.model.cells import Cell
from fire_escape.problems.table import ROUTE


def why_not_left(watch: Watch, search: Search, way: Way) -> WrongStep | None:
    if len(way) == 1 and (found := _side_missed(watch, search)):
        return found
    if found := found_and_lost(watch, search, len(way) - 1):
        return found
    door = _door_at(watch, search, way[-1])
    if accepted := next(filter(watch.lessons.finds_an_exit, door.asked), None):
        return overwritten(watch, search, accepted) or _not_passed_on(watch, search, door, accepted)
    # A test that is about no cell only asks whether a way out was found.
    if not door.asked or any(map(search.cell_at_hand, door.asked)):
        found = _not_accepted(search, door) or _not_asked(watch, search, door, way)
    return found or (_refused(search, door.suspects[0]) if door.suspects else None)


class _Door(NamedTuple):
    """An exit that the search has reached, and the tests that have dealt with it."""

    asked: list[Event]  # the tests for exits on its turn
    about: list[Cell]  # of which such a test would ask: the exit, or the cells beyond it
    keepers: list[Event]  # the tests of any kind that keep it from the answer
    suspects: list[Event]  # the same, unless the program has an answer from another exit


def _door_at(watch: Watch, search: Search, cell: Cell) -> _Door:
    asked = [test for test in _exit_tests(watch, search) if last_cell_inside(search, test) == cell]
    about = _outside(watch, search, cell) if watch.lessons.asks_beyond else [cell]
    keepers = kept_from_the_answer(watch, search, cell)
    return _Door(asked, about, keepers, keepers if watch.claimed is None else [])


def _exit_tests(watch: Watch, search: Search) -> list[Event]:
    """Whichever way they have come out."""
    sites = {site for site, _ in watch.lessons.exit_tests}
    return [e for e in search.events if e.site in sites and not search.is_the_others(e, "person")]


def _outside(watch: Watch, search: Search, cell: Cell) -> list[Cell]:
    beyond = [each for each in neighbours(cell) if each not in search.race.symbols]
    return [] if watch.problem.goal else beyond


def _not_passed_on(watch: Watch, search: Search, door: _Door, accepted: Event) -> WrongStep | None:
    """The test for exits has accepted it. A later test has not, or the answer is lost."""
    suspect = next(iter(door.suspects), None)
    if suspect and not (suspect in door.asked and watch.lessons.finds_an_exit(suspect)):
        return _refused(search, suspect)
    return _ignored(watch, search, accepted)


def _not_accepted(search: Search, door: _Door) -> WrongStep | None:
    """A test for exits was asked about it. One that compares times is the likelier fault."""
    if not (tests := [test for test in door.asked if search.cell_tested_by(test) in door.about]):
        return None
    races = [t for t in door.suspects if any(is_an_order(part.site.node) for part in deciders(t))]
    # Of one test's tries, that which got through most of its parts says most.
    nearest = max((t for t in tests if t.site is tests[0].site), key=lambda t: len(t.inputs))
    step = _refused(search, *races[:1], nearest, *door.keepers[:1], *tests)
    lines = sorted({test.line for test in tests})
    if races or len(lines) == 1 or telling_part(search, nearest)[1]:
        return step
    # Of tests that only ask where the cell lies, any may be the one for this side.
    return step._replace(account=_none_accepts(lines), part=None)


def _none_accepts(lines: list[int]) -> str:
    account = gettext("That is an exit, but none of the tests on lines {lines} accepts it.")
    return said(account, lines=", ".join(map(str, lines)))


def _not_asked(watch: Watch, search: Search, door: _Door, way: Way) -> WrongStep | None:
    cell, sites = way[-1], {site for site, _ in watch.lessons.exit_tests}
    end = watch.way_out[0].time if watch.way_out else inf  # a search may rightly stop at an exit
    step_out = Move("person", cell, None, len(way))
    if _outside(watch, search, cell) and (found := why_not(search, step_out, end)):
        return found
    if not sites:
        return None
    guards = _kept_from(search, sites, [*door.about, cell])
    if tests := [*door.suspects[:1], *guards[:1]] or door.keepers[:1]:
        return _refused(search, *tests)
    is_each_known = all(map(search.cell_at_hand, _exit_tests(watch, search)))
    return never_tested(search, sites, way) if is_each_known else None


def found_and_lost(watch: Watch, search: Search, least: int) -> WrongStep | None:
    """A nearest exit has set a variable that the answer hangs on, so none was missed."""
    names, nearest = variables_behind(watch.carriers, search.events), search.race.exits_at(least)
    for write in search.events[search.span.start :]:
        is_a_time = write.site.kind == "write" and type(write.value) is int
        if is_a_time and write.site.subject in names and write.site.node.is_under("assign"):
            test = controller(write, search.events)
            if test and (test.site, test.value) not in watch.lessons.usual:
                is_exit = last_cell_inside(search, test) in nearest
                if is_exit and (lost := overwritten(watch, search, test)):
                    return lost
                if is_exit and watch.claimed is None and write.value == watch.right:
                    return _ignored(watch, search, test)
    return None


def from_the_wrong_side(watch: Watch, search: Search, way: Way, finish: Event) -> WrongStep | None:
    """The count is right for the way taken, but the den was passed over from a nearer side."""
    take, walks = search.take_behind(finish), search.race.walks
    if not (watch.problem.goal and take and watch.is_too_late and way[1:]):
        return None
    if take.cell not in neighbours(way[-1]) or watch.claimed != walks.get(take.cell, -1) + 1:
        return None
    den = GOAL_SYMBOLS[watch.problem.goal]
    tests = (e for e in search.events[: finish.time] if e.site.kind == "test")
    asked = (e for e in tests if den in symbols_in(e.site.node))
    own = [e for e in asked if (turn := search.take_behind(e)) and turn.cell == way[-2]]
    own.sort(key=lambda test: any(read.rows for read in reads_in(test)))  # one may not even look
    if not own or any(test.value for test in own):
        return None
    account = gettext(
        "Your search gets to {here}, beside {exit}, but no test finds {exit} from there. Line "
        "{line} finds it only from {far}, which is a longer way."
    )
    return WrongStep(
        gettext("A test turns down a way out."),
        said(account, here=way[-2], line=finish.line, far=take.cell),
        [test.line for test in own],
        own[0],
        way[-1],
    )


def never_tested(search: Search, exit_tests: set[Site], way: Way) -> WrongStep:
    """Of a test for each side, it is not known which one is meant for this exit."""
    sites = sorted(exit_tests, key=lambda site: site.line)
    lines = list(dict.fromkeys(site.line for site in sites))
    takes = [take.event.line for take in search.takes("person")[:1]]
    loops = [loop for site in sites for loop in loops_around(site.node)[:1]]
    jumps = (e for e in search.events if e.site.kind == "jump" and leaves(e, {*loops}))
    early = [j.line for j in jumps if (take := search.take_behind(j)) and take.cell == way[-1]]
    scans = [loop.line for loop in loops if _is_apart(search, loop)]
    seeds = search.seed_lines("person")[-1:] * (len(way) == 1)
    branches = (site.node.inside("if") for site in sites)
    around = (each.inside("if", "for", "while") for each in branches if each and not sites[1:])
    outer = [each.line for each in around if each and each.kind == "if"]
    account = ngettext(
        "That is an exit. Line {lines} tests for exits, but it never runs for this cell.",
        "That is an exit. Lines {lines} test for exits, but none of them runs for this cell.",
        len(lines),
    )
    return WrongStep(
        gettext("An exit is never tested."),
        said(account, lines=", ".join(map(str, lines))),
        [*outer, *scans, *lines] if scans else [*early[:1], *lines, *seeds, *outer, *takes],
        next((mark.event for mark in search.marks("person", way[-1])), None),
    )


def _is_apart(search: Search, loop: Node) -> bool:
    """Whether a loop goes along the edge by itself, and is no part of the search."""
    sites = (
        site for role in search.roles_of("person", "step") for site in (*role.calls, role.site)
    )
    return loop.kind == "for" and not any(loop.holds(site.node) for site in sites)


def _side_missed(watch: Watch, search: Search) -> WrongStep | None:
    """By tests apart from the search, by which the program leaves in each rotation that passes."""
    firsts = set()
    for diagram in rotations(search.race.diagram)[1:]:
        if watch.run((diagram,)).passed:
            tests = tests_before_answer(watch.traced((diagram,)), watch.lessons)
            firsts |= {(e.site, e.value) for e in sorted(tests, key=lambda e: e.time)[:1]}
    asked = [each for each in search.events if any(each.site is site for site, _ in firsts)]
    if not asked or any((e.site, e.value) in firsts or search.take_behind(e) for e in asked):
        return None
    if asked[1:]:
        return _no_test_for_the_side(search) if all(map(search.start_named_by, asked)) else None
    # An index that is worked out names a cell, which `queue[0][1]` does not.
    reads = (read for read in reads_in(asked[0]) if read.rows[1:] and read.inputs != read.rows)
    if len(firsts) > 1 or not {*map(search.cell_read_by, reads)} <= {search.race.start}:
        return None
    detail = gettext(
        "If the building is rotated, that test finds the way out. It misses this side."
    )
    return _refused(search, asked[0])._replace(detail=detail)


def _no_test_for_the_side(search: Search) -> WrongStep:
    branches = (e for e in search.events if e.site.kind == "test" and not search.take_behind(e))
    tests = [test for test in branches if search.start_named_by(test)]
    lines = sorted({test.line for test in tests})
    return WrongStep(gettext("A test turns down a way out."), _none_accepts(lines), lines, tests[0])


def _kept_from(search: Search, exit_tests: set[Site], cells: list[Cell]) -> list[Event]:
    """The tests about an exit that have kept it from the test for exits."""
    needed = {
        node: outcome for site in exit_tests for node, outcome in guards_of(site.node).items()
    }
    tests = (e for e in search.events if e.site.kind == "test" and e.site.node in needed)
    back = search.steps_back_to_the_start()
    own = (test for test in tests if not (test in back or search.is_the_others(test, "person")))
    branches = (test for test in own if not is_loop_condition(test.site.node))
    about = {test: search.cell_at_hand(test) for test in branches}
    # One that has also let the cell by is about something else, such as a direction.
    passed = {(t.site, about[t]) for t in about if t.value == needed[t.site.node]}
    return [t for cell in cells for t in about if about[t] == cell and (t.site, cell) not in passed]


def _refused(search: Search, test: Event, *others: Event) -> WrongStep:
    part, read = telling_part(search, test)
    shown = part if read or len(deciders(test)) == 1 else test
    return WrongStep(
        gettext("A test turns down a way out."),
        said(gettext("That is an exit, but line {line} does not accept it:"), line=shown.line),
        [
            part.line,
            test.line,
            *(each.line for each in others),
            *(branch.line for branch in _earlier_branches(test.site.node)),
            read and read.origin and read.origin.line,
            *lines_behind(part),
        ],
        test,
        part=shown,
        detail=provenances(part, read),
    )


def _earlier_branches(condition: Node) -> list[Node]:
    """Of an `else if`. Any of them may be the one that is meant for this exit."""
    guards = (guard for guard, needed in guards_of(condition).items() if not needed)
    return [each for each in guards if (whole := each.inside("if")) and whole.holds(condition)]


def overwritten(watch: Watch, search: Search, found_at: Event) -> WrongStep | None:
    """A variable that the answer hangs on was set as the exit was found, and then set again."""
    reads = reads_behind(watch.carriers, search.events)
    names = {read.site.node.text for read in reads if not read.rows}
    later = search.events[found_at.time :]
    writes = [e for e in later if e.site.kind == "write" and e.site.node.text in names]
    # A walk back along the route takes up cells too, but steps into none.
    searched = {mark.event for mark in (*search.takes("person"), *search.marks("person"))}
    for first in [each for each in writes if _may_be_right(watch, each, writes)][:3]:
        name = first.site.node.text
        same = (e for e in writes if e.time > first.time and e.site.node.text == name)
        last = next((each for each in same if each.value != first.value), None)
        is_plain = last and last.site.node.is_under("assign")
        between = search.events[first.time : last.time] if last else []
        goes_on = any(each in searched or each.site is found_at.site for each in between)
        is_at_an_exit = found_at.site in {t.site for t in tests_behind([first], search.events)}
        if last and is_plain and goes_on and is_at_an_exit:
            account = gettext(
                "Line {first} then sets {name} to {value}. But the search goes on, and line {line} "
                "overwrites that with {other}."
            )
            values = {"value": spelt(first.value), "other": spelt(last.value)}
            guard = controller(last, search.events)
            beside = first.site.node.statement.siblings if first.site.node.statement else []
            jumps = [node.line for node in filter(is_jump, beside)]  # none has ended the search
            return WrongStep(
                gettext("The right answer is overwritten."),
                said(account, first=first.line, line=last.line, name=element(last), **values),
                [last.line, first.line, *jumps, guard and guard.line, found_at.line],
                last,
            )
    return None


def _may_be_right(watch: Watch, write: Event, writes: list[Event]) -> bool:
    """A search in depth may store a longer time first. That shows if the variable is printed."""
    final = next(each for each in reversed(writes) if each.site.node.text == write.site.node.text)
    reads = list(reads_in(watch.carriers[-1]))
    is_summed = not any(read.rows for read in reads) and any(e.origin is final for e in reads)
    if not (final in watch.carriers or is_summed) or not (watch.claims_a_way and watch.right):
        return True
    are_times = type(write.value) is type(final.value) is int and watch.problem.question != ROUTE
    return not are_times or write.value - final.value == watch.right - (watch.claimed or 0)


def _ignored(watch: Watch, search: Search, found_at: Event) -> WrongStep | None:
    if not (carriers := watch.carriers) or watch.claims_a_way:
        return None
    tests = tests_behind(carriers, search.events)[:1]
    parts = [part for test in tests for part in deciders(test)][-1:]
    askers = [test.line for test in _tests_of_what_it_set(search, found_at)[-1:]]
    account = gettext("Line {test} finds a way out, but line {line} prints another answer.")
    return WrongStep(
        gettext("The way out is found, and then lost."),
        said(account, test=found_at.line, line=carriers[0].line),
        [*askers, found_at.line, *(each.line for each in (*parts, *reversed(carriers)))],
        carriers[-1],
    )


def _tests_of_what_it_set(search: Search, found_at: Event) -> list[Event]:
    """The later tests that read a value which was stored on finding the way out."""
    later = search.events[found_at.time :]
    writes = (each for each in later if each.site.kind == "write")
    stored = {write for write in writes if controller(write, search.events) is found_at}
    tests = (each for each in later if each.site.kind == "test")
    return [test for test in tests if any(read.origin in stored for read in reads_in(test))]
