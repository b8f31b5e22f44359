"""A mark that breaks the rules: in a wall, out of reach of one step, or with the wrong time."""

from collections.abc import Iterable

from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE, RELIES_ON_A_FIRE
from fire_escape.judge.fire.steps.layers import with_a_moving_bound
from fire_escape.judge.fire.steps.marks import Mark
from fire_escape.judge.fire.steps.queue_order import with_the_order
from fire_escape.judge.fire.steps.race import Actor, Way, neighbours, routes_from
from fire_escape.judge.fire.steps.roles import Role, stores
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import WrongStep
from fire_escape.judge.fire.steps.wording import element, lines_behind, provenance, said, spelt, who
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import (
    deciders,
    is_an_order,
    origins_of_indices,
    reads_in,
    sources_of,
)
from fire_escape.judge.trace.sites import symbols_in
from fire_escape.language import gettext
from fire_escape.model.cells import Cell


def flaw_behind(search: Search, mark: Mark) -> WrongStep | None:
    """The first thing wrong on the way by which the program's fire came to a mark."""
    race = search.race
    if not race.fires:
        return _from_no_fire(search, mark)
    marks = {m.cell: m for m in reversed(search.marks("fire")) if m.event.time <= mark.event.time}
    ways = routes_from(sorted(race.fires), lambda cell, _: cell in marks)
    own_way = ways.get(mark.cell, (mark.cell,))
    is_short_cut = len(own_way) - 1 < race.burns.get(mark.cell, len(own_way))
    closed = [marks[cell] for cell in own_way if cell not in race.burns and is_short_cut]
    if closed:
        return trespass(search, closed[0])
    if mark.tick in (None, race.burns[mark.cell]):
        return None
    way = race.fires_way(mark.cell)
    return wrong_tick(search, "fire", way) or mistimed(search, mark, len(way) - 1)


def fire_from_nowhere(search: Search, feared: Event) -> WrongStep | None:
    """For a write of the fire's symbol, by a line whose cells are too odd to have a role."""
    burning = set(search.race.fires)
    writes = (e for e in search.events[: feared.time + 1] if e.site.kind == "write" and e.rows[1:])
    for write in (each for each in writes if each.value == feared.value):
        if (cell := search.cell_read_by(write)) is None or cell not in search.race.symbols:
            continue
        if write.site is feared.site and burning.isdisjoint((cell, *neighbours(cell))):
            return _stray(search, write, cell)
        burning.add(cell)
    return None


def _stray(search: Search, write: Event, cell: Cell) -> WrongStep:
    origins = origins_of_indices(write)
    puts = [each.line for origin in origins for each in sources_of(origin, 4) if stores(each.site)]
    account = gettext("Line {line} puts {fire} at {cell}, though it is in no cell beside that.")
    return WrongStep(
        said(gettext("{Fire} spreads from nowhere.")),
        said(account, line=write.line, cell=cell),
        [*(puts or search.seed_lines("fire"))[:1], *(e.line for e in origins[:1]), write.line],
        write,
        cell,
        sign=HAS_ANOTHER_MISTAKE,
    )


def _from_no_fire(search: Search, feared: Mark) -> WrongStep:
    first = search.marks("fire")[0]
    account = gettext("This building has no {fire_noun}, but line {line} puts {fire} at {cell}.")
    return WrongStep(
        said(gettext("{Fire} spreads from nowhere.")),
        said(account, line=first.event.line, cell=first.cell),
        [first.event.line, *lines_behind(first.event), feared.event.line],
        first.event,
        first.cell,
        sign=RELIES_ON_A_FIRE,
    )


def trespass(search: Search, mark: Mark) -> WrongStep:
    actor = mark.actor or "fire"
    if mark.actor == "fire" and not search.race.fires:
        return _from_no_fire(search, mark)
    if mark.cell not in search.race.symbols:
        account = gettext("Line {line} moves {actor} to {cell}, which is outside the grid.")
    elif not search.race.is_floor(mark.cell):
        account = gettext("Line {line} moves {actor} into {cell}, which is a wall.")
    else:
        account = gettext("Line {line} moves {actor} into {cell}, where it can never get.")
    gates = (gate for gate in search.gates(actor) if gate.cell == mark.cell)
    tests = [gate.test for gate in gates if gate.test.time < mark.event.time]
    is_inside = mark.cell in search.race.symbols
    if is_inside:  # or else the bounds are to blame, which are tested first
        tests.sort(key=lambda test: (not _walls_in(test), -test.time))
    # The part that is meant for this cell may stand on a later line, or in a function.
    parts = (part for test in tests for part in (*deciders(test), *test.inputs))
    meant = [part.line for part in filter(_walls_in if is_inside else _tests_bounds, parts)]
    lines = [*[*dict.fromkeys((*meant[:1], *(t.line for t in tests)))][:2], mark.event.line]
    detail = gettext("No test on the way to that line keeps it out.")
    if search.race.symbols.get(mark.cell) == "#" and (read := _no_wall_found(tests)):
        detail = gettext("Line {line} does test for a wall, but finds {value} in {name}.")
        detail = said(detail, line=read.line, value=spelt(read.value), name=element(read))
        writes = (e for e in search.events if e.site.kind == "write" and e.rows)
        filled = next((e for e in writes if e.site.subject == read.site.subject), None)
        lines = [each.line for each in (read, read.origin, filled) if each]
    if early := _read_too_early(search, tests):
        read, write = early
        detail = gettext("Line {line} reads {name} before line {later} has stored the input there.")
        detail = said(detail, line=read.line, name=element(read), later=write.line)
        lines = [*(call.line for call in read.calls[-1:]), write.line, read.line]
    return WrongStep(
        said(gettext("The search for {actor} enters a cell that is closed to it."), **who(actor)),
        said(account, line=mark.event.line, cell=mark.cell, **who(actor)),
        lines,
        mark.event,
        mark.cell,
        detail=detail,
    )


def _read_too_early(search: Search, tests: list[Event]) -> tuple[Event, Event] | None:
    """A read of a cell that is still unset, and the write that gives it its letter afterwards."""
    for read in (each for test in tests for each in reads_in(test) if not each.value):
        later = (e for e in search.events[read.time :] if e.site.kind == "write" and e.rows[1:])
        same = (e for e in later if (e.site.subject, e.keys) == (read.site.subject, read.keys))
        write = next(same, None)
        if write and write.value in ("#", "X", "D"):
            return read, write
    return None


def _no_wall_found(tests: list[Event]) -> Event | None:
    """A read that is compared with a wall's symbol, where the program's grid has lost the wall."""
    for part in (part for test in tests for part in test.inputs):
        if symbols := _walls_in(part):
            reads = (read for read in reads_in(part) if read.rows)
            return next((read for read in reads if read.value not in list(symbols)), None)
    return None


def _tests_bounds(part: Event) -> bool:
    return is_an_order(part.site.node) and not any(read.rows[1:] for read in reads_in(part))


def _walls_in(test: Event) -> set[str]:
    return symbols_in(test.site.node) & {"#", "X"}


def wrong_tick(search: Search, actor: Actor, route: Way) -> WrongStep | None:
    """The first cell of a shortest route that is never given its own tick."""
    for tick, cell in enumerate(route):
        timed = [mark for mark in search.marks(actor, cell) if mark.tick is not None]
        if actor == "person" and not tick:
            continue  # many searches come back to their start, which does no harm
        if timed and all(mark.tick != tick for mark in timed):
            return mistimed(search, timed[0], tick)
    return None


def mistimed(search: Search, mark: Mark, tick: int) -> WrongStep:
    assert mark.role.clock
    assert mark.tick is not None
    actor, event, lead = mark.actor or "fire", mark.event, mark.role.clock[1]
    if not (tick or search.marks_on_taking(mark.role)):
        return _start_entered(search, mark, mark.tick + lead)
    if mark.role.writes_a_grid:
        account = gettext(
            "{Actor} is at {cell} on tick {tick}, so by your own count {name} should be {right}. "
            "But line {line} sets it to {given}."
        )
    else:
        account = gettext(
            "{Actor} is at {cell} on tick {tick}, which by your own count is {right}. But line "
            "{line} gives that cell the time {given}."
        )
    tests = search.tests_on(actor, mark.cell, event.time)[:1]
    counters = [e.line for e in sources_of(event, 1) if e.site.node.is_under("update")]
    takes = [take.event.line for take in search.takes(actor)][:1]
    lines = [event.line, *counters, *tests, *takes]
    values = {"right": tick + lead, "given": mark.tick + lead, "name": element(event)}
    step = WrongStep(
        said(gettext("The search for {actor} gives a cell the wrong time."), **who(actor)),
        said(account, cell=mark.cell, line=event.line, tick=tick, **values, **who(actor)),
        lines,
        event,
        mark.cell,
    )
    return with_the_order(search, with_a_moving_bound(search, step) if counters else step, event)


def _start_entered(search: Search, mark: Mark, given: int) -> WrongStep:
    """What a start should hold is for the author to say: its 0 may stand for "never" too."""
    actor, event = mark.actor or "fire", mark.event
    account = gettext(
        "{Actor} starts at {cell}. But the search takes that for a cell which it has yet to "
        "reach, and line {line} gives it the time {given}."
    )
    seeds = search.seed_lines(actor, event.site.subject)
    look = next(search.looks_for_a_mark(actor, mark.cell, event.time), None)
    lines, detail = [*seeds[:1], look and look.line, event.line], ""
    own = [each.event for each in search.marks(actor, mark.cell) if each.role.act == "seed"]
    if own and own[0].time > event.time:
        detail = gettext("Line {line} puts that start in only after the search has begun.")
        detail = said(detail, line=own[0].line)
        lines = [*(call.line for call in event.calls[-1:]), own[0].line, *lines[::-1]]
    elif own and look and look.origin and look.origin.keys and look.origin.time > own[-1].time:
        lines, detail = [look.origin.line, *lines], provenance(look)
    return WrongStep(
        said(gettext("The search for {actor} gives a cell the wrong time."), **who(actor)),
        said(account, cell=mark.cell, line=event.line, given=given, **who(actor)),
        lines,
        event,
        mark.cell,
        detail=detail,
    )


def with_the_clocks(search: Search, step: WrongStep) -> WrongStep:
    """Where a test compares two times that are counted from different numbers, say so."""
    origins = (read.origin for read in reads_in(step.part)) if step.part else ()
    marks = (search.handled.get(origin) for origin in origins if origin)
    fires = _clocks_of(mark.role for mark in marks if mark and mark.actor == "fire")
    persons = _clocks_of(search.roles_of("person", "step"))
    if not (fires and persons) or search.race.wait:
        return step
    fire, person = next(iter(fires)), next(iter(persons))
    if fire in persons or min(fire, person) < -1:  # below that, a number has overflowed
        return step
    detail = gettext("Your program counts from {first} for {fire}, but from {second} for {person}.")
    first, *_ = step.lines
    return step._replace(
        detail=f"{step.detail} {said(detail, first=fire, second=person)}",
        lines=[
            first,
            *search.seed_lines("fire", fires[fire])[:1],
            *search.seed_lines("person", persons[person])[:1],
            *step.lines,
        ],
        sign=HAS_ANOTHER_MISTAKE,
    )


def _clocks_of(roles: Iterable[Role]) -> dict[int, str]:
    """The numbers from which they count, each with the grid or queue that holds the times."""
    return {role.clock[1]: role.site.subject for role in roles if role.clock}
