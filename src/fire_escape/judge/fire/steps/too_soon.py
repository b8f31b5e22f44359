"""The program gets out too soon: follow its own route to the first illegal step."""

from collections.abc import Set

from fire_escape.judge.fire.diagrams import start_of
from fire_escape.judge.fire.outputs import route_in
from fire_escape.judge.fire.steps.dead_lines import never_runs
from fire_escape.judge.fire.steps.missing_fire import why_unhindered
from fire_escape.judge.fire.steps.queue_order import with_the_order
from fire_escape.judge.fire.steps.race import Race, neighbours, routes_from
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.still_fire import fire_stands_still
from fire_escape.judge.fire.steps.walk_back import walk_back
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import lines_behind, said
from fire_escape.judge.fire.steps.wrong_marks import trespass
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import deciders, guards_of, reads_in
from fire_escape.language import gettext
from fire_escape.model.cells import MOVES, Cell


def illegal_step(watch: Watch) -> WrongStep | None:
    if not (search := watch.search) or watch.claimed is None:
        return None
    if watch.is_too_late:
        return None  # an illegal step can only make the answer better
    race, finish = search.race, None
    if watch.asks_for_a_wait and search.span.start:
        [end] = race.exits
    elif watch.way_out:
        finish, end = watch.way_out
        end = _den_beside(watch, race, end) or end
    else:
        return None
    if finish and end not in race.exits and (race.is_floor(end) or not search.marks("person", end)):
        asked = search.cell_at_hand(finish)
        wrong = asked if watch.problem.goal else asked and end  # Python counts -1 from the end
        if wrong and race.symbols.get(wrong) == "#":
            return _through_a_wall(search, finish, wrong)
        if wrong and watch.problem.goal and wrong not in race.symbols:
            outside = gettext("But {cell} lies outside the grid, and no test has kept it out.")
            return no_way_out(search, finish, wrong)._replace(detail=said(outside, cell=wrong))
        return wrong and no_way_out(search, finish, wrong)
    is_for_the_outside = (
        finish and watch.lessons.asks_beyond and watch.lessons.finds_an_exit(finish)
    )
    # A test that reads the cell knows well that it is inside.
    is_read = finish and end in map(search.cell_read_by, reads_in(finish))
    named = finish and search.cell_named_by(search.test_that_names(finish))
    if finish and is_for_the_outside and not is_read and named == end:
        inside = said(gettext("But {cell} is still inside the building."), cell=end)
        return no_way_out(search, finish, end)._replace(detail=inside)

    reached = {*watch.reached, end}
    if end in routes_from([race.start], lambda c, steps: c in reached and race.is_safe(c, steps)):
        return _longer_way(search, _printed_route(watch), reached, finish) if finish else None
    if not (route := routes_from([race.start], lambda cell, _: cell in reached).get(end)):
        return _never_reached(search, finish, end) if finish else None
    steps = next(steps for steps, cell in enumerate(route) if not race.is_safe(cell, steps))
    cell, marks = route[steps], search.marks("person", route[steps])
    if not race.is_floor(cell):
        return trespass(search, marks[0]) if marks else None

    if finish and not marks and (ignored := _refusal_ignored(search, finish, cell)):
        return _after_the_step(search, cell, steps, ignored)

    gates = [gate.test for gate in search.gates("person") if gate.cell == cell]
    step = marks[0].event if marks else finish or (gates[-1] if gates else None)
    tick = race.wait + steps
    if not step:
        return None
    if search.roles_of("fire", "step"):
        found = why_unhindered(search, route[steps:], tick, step, finish)
    else:
        found = never_runs(watch) or fire_stands_still(watch, search, cell, step)
        found = found and with_the_order(search, found, finish or step)
    if not found:
        return None
    # The test that is quoted may be of a later step, which is as illegal.
    if found.cell in route and not race.is_safe(found.cell, later := route.index(found.cell)):
        steps = later
    return _after_the_step(search, route[steps], race.wait + steps, found)


def _den_beside(watch: Watch, race: Race, end: Cell) -> Cell | None:
    """A program may stop beside the den, and count the last step without taking it."""
    counts_it = watch.problem.goal and end in race.walks and watch.claimed == race.walks[end] + 1
    return next((cell for cell in neighbours(end) if counts_it and cell in race.exits), None)


def _never_reached(search: Search, finish: Event, end: Cell) -> WrongStep | None:
    """A look along the edge, after the search, takes an exit that the person cannot get to."""
    is_cut_off = end not in routes_from([search.race.start], search.race.is_safe)
    if not is_cut_off or search.take_behind(finish) or search.marks("person", end):
        return None
    detail = gettext("But {person} cannot get to {cell}, and your search does not get there.")
    return no_way_out(search, finish, end)._replace(detail=said(detail, cell=end))


def _refusal_ignored(search: Search, finish: Event, end: Cell) -> WrongStep | None:
    """The test for exits lies outside the test that has just turned the step down."""
    guards, turn = {finish.site.node, *guards_of(finish.site.node)}, search.take_behind(finish)
    closed = (g.test for g in search.gates("person") if g.cell == end and not g.is_open)
    # One that is in no turn goes along the edge after the search.
    own = (t for t in closed if t.time < finish.time and turn in (None, search.take_behind(t)))
    if not (test := next((each for each in own if each.site.node not in guards), None)):
        return None
    account = gettext(
        "Line {test} turns that step down, but line {line} takes the cell for the way out all the "
        "same."
    )
    return WrongStep(
        gettext("The program leaves by a cell that it has turned down."),
        said(account, test=test.line, line=finish.line),
        [finish.line, test.line],
        finish,
    )


def _after_the_step(search: Search, cell: Cell, tick: int, found: WrongStep) -> WrongStep:
    fact = gettext(
        "On tick {tick} your program moves {person} into {cell}. By the rules that is too late: "
        "{fire} gets there on tick {due}."
    )
    fact = said(fact, tick=tick, cell=cell, due=search.race.burns[cell])
    return found._replace(account=f"{fact} {found.account}", cell=found.cell or cell)


def _printed_route(watch: Watch) -> list[Cell]:
    _, moves = route_in(watch.trial.run.stdout) or (0, b"")
    route = [start_of(watch.trial.cases[0])]
    for down, right in (MOVES[letter] for letter in moves.decode()):
        route.append((route[-1][0] + down, route[-1][1] + right))
    return route


def _longer_way(
    search: Search, route: list[Cell], reached: Set[Cell], finish: Event
) -> WrongStep | None:
    """A search in depth may keep to cells that are safe only for one who goes straight there."""
    race = search.race
    is_the_searchs_own = len(set(route)) == len(route) and set(route) <= reached
    tick, cell = next(((t, c) for t, c in enumerate(route) if not race.is_safe(c, t)), (0, None))
    if not (cell and is_the_searchs_own and route[-1] in race.exits and race.is_floor(cell)):
        return None
    tests = (each for each in search.events[: finish.time] if each.site.kind == "test")
    looks = [(t, read) for t in tests for read in reads_in(t) if search.cell_read_by(read) == cell]
    if not looks or not race.is_safe(cell, race.walks[cell]):
        return None
    last, _ = looks[-1]
    lines = sorted({read.line for test, read in looks if test.site is last.site}, reverse=True)
    walk = walk_back(search, finish)
    step = WrongStep(
        gettext("The route takes a longer way than is safe."),
        said(gettext("A shortest way would be there in time, on tick {n}."), n=race.walks[cell]),
        [walk and walk[0].line, *lines, finish.line],
        last,
    )
    return _after_the_step(search, cell, tick, step)


def _through_a_wall(search: Search, finish: Event, wall: Cell) -> WrongStep:
    """The test for exits may be sound, if walls are meant to be kept from it."""
    step = no_way_out(search, finish, wall)
    tests = search.tests_on("person", wall, finish.time)
    return step._replace(
        lines=[step.lines[0], *tests, *step.lines],
        detail=said(gettext("But {cell} is a wall, and no test has kept it out."), cell=wall),
    )


def no_way_out(search: Search, finish: Event, end: Cell) -> WrongStep:
    finish = search.test_that_names(finish)
    parts = deciders(finish)
    part = parts[0] if len(parts) == 1 else finish
    return WrongStep(
        gettext("The program takes the wrong cell for the way out."),
        said(gettext("Line {line} takes {cell} for the way out:"), line=part.line, cell=end),
        [part.line, *(each.line for each in (finish, *parts)), *lines_behind(part)],
        finish,
        end,
        part,
        said(gettext("But {cell} is no exit."), cell=end),
    )
