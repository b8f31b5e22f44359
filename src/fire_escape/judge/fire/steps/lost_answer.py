"""The search was right: where was its answer lost or miscounted?"""

from collections.abc import Sequence
from itertools import islice

from fire_escape.judge.fire.outputs import route_flaw, route_in
from fire_escape.judge.fire.steps.answer import carries, tests_behind
from fire_escape.judge.fire.steps.layers import with_a_moving_bound
from fire_escape.judge.fire.steps.lessons import last_cell_inside, tests_before_answer
from fire_escape.judge.fire.steps.missed_exit import (
    found_and_lost,
    from_the_wrong_side,
    never_tested,
    overwritten,
    why_not_left,
)
from fire_escape.judge.fire.steps.race import Way, routes_from
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.too_late import false_alarm
from fire_escape.judge.fire.steps.turns import drivers
from fire_escape.judge.fire.steps.walk_back import walk_back
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import first_holder, lines_behind, provenance, said
from fire_escape.judge.fire.steps.wrong_marks import mistimed, wrong_tick
from fire_escape.judge.fire.steps.wrong_moves import wrong_letter
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import controller, reads_in, sources_of
from fire_escape.language import gettext
from fire_escape.model.cells import MOVES
from fire_escape.problems.table import ROUTE


def lost_answer(watch: Watch) -> WrongStep | None:
    if not (search := watch.search) or not watch.carriers:
        return None
    if watch.asks_for_a_wait:
        return None if search.span.start else _wrong_wait(watch, search)
    race, reached, way_out = search.race, watch.reached, watch.way_out
    way = race.way_out(reached)
    if watch.problem.question == ROUTE and way_out:  # any safe route will do
        if way_out[1] not in race.exits:
            return None
        way = routes_from([race.start], race.is_safe, reached).get(way_out[1])
    if not way:
        return _number_for_no_way(watch, search) if watch.right is None else None
    is_unstarted = search.roles_of("person", "seed") and not search.marks("person")
    if is_unstarted or not reached.issuperset(way):
        return None
    marks = search.marks("person", way[-1])
    ends_right = way_out and race.walks.get(way_out[1]) == len(way) - 1
    is_missed = watch.is_too_late and not ends_right
    found = why_not_left(watch, search, way) if is_missed else None
    if found and (again := _start_timed_again(search, found)):
        return again
    found = found and (false_alarm(search, found) or found)
    if way_out and not found and (missed := from_the_wrong_side(watch, search, way, way_out[0])):
        return missed
    if not found and watch.claimed is not None and (ends_right or not way_out):
        if late := wrong_tick(search, "person", way):
            return late
        finish = way_out[0] if way_out else _exit_behind_no_length(watch, search, way)
        found = finish and _miscounted(watch, search, way, finish)
    fact = gettext("{Person} can be at {cell} on tick {tick}, and your search does get there.")
    if len(way) == 1:
        fact = gettext("{Person} starts on the edge, at {cell}.")
    elif not marks and way_out and way_out[1] == way[-1]:
        fact = gettext(
            "{Person} can be at {cell} on tick {tick}, and line {line} takes that cell for the "
            "way out."
        )
    fact = said(fact, cell=way[-1], tick=len(way) - 1, line=way_out and way_out[0].line)
    return found and found._replace(account=f"{fact} {found.account}", cell=found.cell or way[-1])


def _start_timed_again(search: Search, refusal: WrongStep) -> WrongStep | None:
    """To come back to the start does no harm, unless a test for exits then reads its time."""
    marks = filter(None, map(search.mark_behind, reads_in(refusal.part) if refusal.part else ()))
    own = (mark for mark in marks if mark.actor == "person" and mark.cell == search.race.start)
    return next((mistimed(search, mark, 0) for mark in own if mark.tick), None)


def _exit_behind_no_length(watch: Watch, search: Search, way: Way) -> Event | None:
    """The test that has found this way out, where a negative or a huge number is printed."""
    tests = filter(watch.lessons.finds_an_exit, tests_behind(watch.carriers, search.events))
    own = (test for test in tests if last_cell_inside(search, test) == way[-1])
    return None if watch.claims_a_way else next(own, None)


def _miscounted(watch: Watch, search: Search, way: Way, finish: Event) -> WrongStep | None:
    carriers = watch.carriers
    is_route = watch.problem.question == ROUTE
    exits = [test for test in search.events if watch.lessons.finds_an_exit(test)]
    nearest = search.race.exits_at(len(way) - 1)
    best = next((t for t in exits if is_route or last_cell_inside(search, t) in nearest), None)
    if best and (lost := overwritten(watch, search, best)):
        return lost
    if not is_route and (lost := found_and_lost(watch, search, len(way) - 1)):
        return lost
    if is_route and (misspelt := wrong_letter(watch, search, way[-1])):
        return misspelt
    if is_route and (traced := _traced_back(watch, search, best or finish)):
        return traced
    if not (cell := search.cell_at_hand(finish)):
        return None  # unless we know by which test it left, the number may belong to any cell
    if len(way) == 1 and cell not in search.race.symbols and not watch.lessons.asks_beyond:
        is_known = watch.lessons.finds_an_exit(finish)  # and asked only about the neighbours
        return never_tested(search, {finish.site}, way) if is_known else None
    due = len(way) if is_route else watch.right  # a route need not be a shortest one
    if watch.claimed == due and not (is_route and _has_wrong_moves(watch)):
        return None
    if not (is_route or carries(carriers[0], str(watch.claimed))):
        return None
    if not (makers := [each for each in carriers if each.time >= finish.time]):
        return None
    maker = makers[-1]
    behind = (*carriers, *sources_of(maker, 1))
    counters = [each.line for each in behind if each.site.node.is_under("update")]
    steps = [m for m in search.marks("person") if m.role.act == "step" and m.cell in way]
    steps.sort(
        key=lambda mark: (mark.event not in behind, mark.tick is None, mark.role.writes_a_grid)
    )
    counts = [mark.event.line for mark in steps[:1]]
    seeds = search.seed_lines("person", steps[0].event.site.subject if steps else "")
    # If the steps are counted well, the count may have begun with the wrong number.
    is_counted = not steps or any(mark.tick is not None for mark in steps)
    origins: list[int | None] = (
        [*seeds[:1], *counts] if is_counted else [*counts, *lines_behind(maker, 2)]
    )
    if is_route:
        account = gettext("But the route or the count that comes from line {line} is not that way.")
        chooser = controller(maker, search.events) if watch.claimed == due else None
        callers = [call.line for call in maker.calls[-1:] if not chooser]
        origins = [chooser and chooser.line, *callers, *lines_behind(maker, 2), *origins]
    else:
        account = gettext(
            "So the answer is {right}. The {claimed} that is printed comes from line {line}."
        )
    numbers = [first_holder(read) for read in reads_in(maker) if type(read.value) is int]
    used = numbers[0] if len(numbers) == 1 and not is_route else None
    made = next(lines_behind(used), None) if used else None
    calls = (*maker.inputs, *(used.origin.inputs if used and used.origin else ()))
    returns = [each.origin.line for each in calls if each.site.kind == "call" and each.origin]
    step = WrongStep(
        gettext("The way out is found, but the answer does not match it."),
        said(account, right=watch.right, claimed=watch.claimed, line=maker.line),
        [
            maker.line,
            *counters[:1],
            *returns[:1],
            *_lines_of_the_counter(watch, search, behind),
            made,
            *origins[:2],
            finish.line,
            *origins,
            *seeds,
        ],
        maker,
        detail=provenance(used) if used and made else "",
    )
    return with_a_moving_bound(search, step) if counters else step


def _lines_of_the_counter(watch: Watch, search: Search, behind: Sequence[Event]) -> list[int]:
    """Where it begins if it is one off, and otherwise the loop over the cells of one tick."""
    count = next((each for each in behind if each.site.node.is_under("update")), None)
    if not count or watch.problem.question == ROUTE:
        return []
    if abs((watch.claimed or 0) - (watch.right or 0)) > 1:
        return drivers(search, search.roles_of("person", "step")[0])[:1]
    while count.origin and count.site.node.is_under("update"):
        count = count.origin
    return [count.line]


def _has_wrong_moves(watch: Watch) -> bool:
    """They would lead to no exit even if nothing burnt."""
    _, moves = route_in(watch.trial.run.stdout) or (0, b"")
    return bool(moves and route_flaw(watch.trial.cases[0], moves, with_fire=False))


def _names_a_move(node: Node) -> bool:
    statement = node.statement or node
    return statement.kind == "simple" and any(t.text[1:-1] in MOVES for t in statement.all("text"))


def _traced_back(watch: Watch, search: Search, found_at: Event) -> WrongStep | None:
    """For wrong moves that a loop puts together after the way out has been found."""
    claim = route_in(watch.trial.run.stdout)
    if not claim or not route_flaw(search.race.diagram, claim[1]):
        return None
    if not (walk := walk_back(search, found_at, has_moves=bool(claim[1]))):
        return None
    loop, event = walk
    if again := _walked_again(watch, search, loop, claim[1]):
        return again
    account = gettext(
        "But the moves that it prints after the loop on line {line} do not lead there."
    )
    # The loop may collect only cells, which later lines turn into letters.
    letters = (
        each.line
        for each in search.events[event.time :]
        if each.site.node.start > loop.end and _names_a_move(each.site.node)
    )
    return WrongStep(
        gettext("The way out is found, but the answer does not match it."),
        said(account, line=loop.line),
        [*islice(letters, 1), loop.line, found_at.line, event.line],
        event,
    )


def _walked_again(watch: Watch, search: Search, loop: Node, moves: bytes) -> WrongStep | None:
    """The moves begin with a right route, and those to another exit follow it."""
    if all(route_flaw(search.race.diagram, moves[:end]) for end in range(1, len(moves))):
        return None
    exits = [test for test in search.events if watch.lessons.finds_an_exit(test)]
    walks = [walk for test in exits if (walk := walk_back(search, test)) and walk[0] is loop]
    if len({event for _, event in walks}) < 2:
        return None
    account = gettext(
        "But line {test} finds more than one way out, and the loop on line {line} puts moves "
        "together for each of them."
    )
    return WrongStep(
        gettext("The way out is found, but the answer does not match it."),
        said(account, test=exits[0].line, line=loop.line),
        [exits[0].line, loop.line],
        walks[-1][1],
    )


def _wrong_wait(watch: Watch, search: Search) -> WrongStep | None:
    """For a program that works the wait out from two tables of times."""
    [goal] = search.race.exits
    is_timed = any(mark.tick is not None for mark in search.marks("fire", goal))
    if goal in search.race.burns and not is_timed:
        return None
    if is_timed and (late := wrong_tick(search, "fire", search.race.fires_way(goal))):
        return late
    maker = watch.carriers[-1]
    marks = filter(None, map(search.handled.get, sources_of(maker, 3)))
    used = [mark for mark in marks if mark.actor == "fire" and mark.cell in search.race.burns]
    for mark in used:
        if mark.tick not in (None, tick := search.race.burns[mark.cell]):
            return mistimed(search, mark, tick)
    if is_timed and not used:
        return None
    tests = [test.line for test in tests_behind([maker], search.events)]
    account = gettext(
        "The time at which {fire} gets to {cell} is right. The answer comes from line {line}."
    )
    if goal not in search.race.burns:
        account = gettext("{Fire} never reaches {cell}. The answer comes from line {line}.")
    return WrongStep(
        gettext("The wait is worked out wrongly."),
        said(account, cell=goal, line=maker.line),
        [maker.line, *tests[:1], *lines_behind(maker), *tests],
        maker,
    )


def _number_for_no_way(watch: Watch, search: Search) -> WrongStep | None:
    carriers, gates = watch.carriers, search.gates("person")
    if not (gates and watch.trace) or watch.problem.question == ROUTE:
        return None
    if watch.claimed and watch.claims_a_way:
        ends = tests_before_answer(watch.trace, watch.lessons)
        if any(each.time >= gates[0].test.time for each in ends):
            return None
    account = gettext("Line {line} prints the {claimed} from line {origin}.")
    tests = [test.line for test in tests_behind(carriers[:1], search.events)]
    origin = carriers[-1].line
    if not carriers[1:] and (source := next(lines_behind(carriers[0]), None)):
        account = gettext(
            "Line {line} prints {claimed}, worked out from the value of line {origin}."
        )
        origin = source
    if origin == carriers[0].line:
        account = gettext("Line {line} works out the {claimed}, and prints it.")
    return WrongStep(
        gettext("A number is printed where there is no way out."),
        said(account, line=carriers[0].line, claimed=watch.claimed, origin=origin),
        [carriers[-1].line, origin, *tests[:1], carriers[0].line],
        carriers[0],
    )
