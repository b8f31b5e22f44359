"""The person has stepped into the fire. Why did the program's fire not stop that?"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from fire_escape.formats.writer import GOAL_SYMBOLS
from fire_escape.judge.fire.steps.marks import Mark
from fire_escape.judge.fire.steps.missing_step import Move, leaves, why_not
from fire_escape.judge.fire.steps.queue_order import with_the_order
from fire_escape.judge.fire.steps.race import Way
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.turns import fire_behind, take_turns
from fire_escape.judge.fire.steps.watch import WrongStep
from fire_escape.judge.fire.steps.wording import (
    element,
    lines_behind,
    provenance,
    provenances,
    quoted,
    said,
    spelt,
)
from fire_escape.judge.fire.steps.wrong_marks import with_the_clocks, wrong_tick
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import (
    controller,
    deciders,
    guards_of,
    is_an_order,
    loops_around,
    reads_in,
    sources_of,
    whole_test,
)
from fire_escape.judge.trace.sites import symbols_in
from fire_escape.language import gettext
from fire_escape.model.cells import FIREPROOF_EXIT, Cell


class _Look(NamedTuple):
    """A part of a condition by which the person asks about the fire."""

    part: Event
    read: Event
    cell: Cell


def why_unhindered(
    search: Search, rest: Way, tick: int, step: Event, finish: Event | None
) -> WrongStep | None:
    """`rest` is the route from its first illegal cell, which `step` enters on `tick`."""
    cell, finish = rest[0], finish and whole_test(finish, search.events)
    burning = tuple(each for each in rest if each in search.race.burns)  # unlike a den
    looks = list(_looks(search, burning, finish))
    # Comparing the two times only at the exit is sound, so that test is then the one that counts.
    final = [look for look in looks if finish and look.part in finish.inputs]
    looks = [look for look in final if not _asks_if_reached(search, look)] or looks
    if found := _overlooked(search, looks):
        return found

    tests = [*(look.part.line for look in looks), *search.tests_on("person", cell, step.time + 1)]
    tables = {
        r.site.subject for r in search.roles_of("fire", "step") if r.clock and r.writes_a_grid
    }
    has_table = bool(tables)
    # A person who moves first may be sound, if the cell is tested again after the fire's turn.
    asked = (look for look in looks if has_table or look.cell == cell)
    due = max([step.time, *(look.part.time for look in asked)])
    marked = {mark.cell for mark in search.marks("fire") if mark.event.time < due}
    seen = [look.cell for look in looks] or [cell]
    way = search.race.fires_way(cell if cell in seen else seen[0], marked)
    taken = {take.cell for take in _fires_takes(search)}
    # Beside starts that are in, one that the search only meets later has been missed too.
    begun = marked if marked & search.race.fires and search.seed_lines("fire") else marked | taken
    if way[0] not in begun or _is_left_out(search, way[0]):
        if search.seed_lines("fire"):
            return _never_started(search, way[0])
        if taken:
            return None
    for ticks, (here, there) in enumerate(pairwise(way), 1):
        if there not in marked:
            found = _held_back(search, Move("fire", here, there, ticks), due, has_table)
            if found and not _is_stopped_by_the_person(search, found):
                return found
            if not (found or _may_yet_come(search, here, there)):
                return None
            if found and search.race.first_at(there)[0] == "person":
                return None  # the fire is rightly kept out of a cell that the person has had first
            has_run = any(gate.test.time < (finish or step).time for gate in search.gates("fire"))
            if has_run and not take_turns(search):
                return None  # its search is over, so it does not merely lag
            lines = [*tests, finish.line] if finish else tests
            is_rechecked = due > step.time and not found
            lag = fire_behind(search, there, tick, step, lines, is_tested_again=is_rechecked)
            return with_the_order(search, lag, finish or step)
    if late := wrong_tick(search, "fire", way):
        if missed := _direct_step_missed(search, way, late):
            return missed
        races = [look.part.line for look in looks if is_an_order(look.part.site.node)]
        return late._replace(lines=[*late.lines[:2], *races, *tests])
    if not looks:
        return _unseen(search, cell, step, tests, finish)
    # The test that is meant for the fire compares times, or else reads them.
    first = [e for e in looks if e.cell == looks[0].cell]
    meant = max(first, key=lambda e: (is_an_order(e.part.site.node), e.read.site.subject in tables))
    return _other_value(search, meant)


def _asks_if_reached(search: Search, look: _Look) -> bool:
    """It reads the person's own mark, in a grid that serves both searches in turn."""
    mark = search.mark_behind(look.read)
    return bool(mark and mark.actor == "person")


def _direct_step_missed(search: Search, way: Way, late: WrongStep) -> WrongStep | None:
    """The time is wrong because the fire has come to that cell by a detour."""
    assert late.cell
    assert late.event
    ticks = way.index(late.cell)
    mark = search.handled[late.event]
    if not ticks or search.in_hand(mark) in (None, *way[: ticks + 1]):
        return None
    return why_not(search, Move("fire", way[ticks - 1], late.cell, ticks), late.event.time)


def _fires_takes(search: Search) -> list[Mark]:
    """Without the person's, where both share a queue."""
    return [take for take in search.takes("fire") if take.actor != "person"]


def _held_back(search: Search, move: Move, due: int, has_table: bool) -> WrongStep | None:
    """A step that never comes is wrong even after it was `due`, as it may undo the person's."""
    if found := why_not(search, move, due):
        return found
    if not (later := search.marks("fire", move.there)):
        return why_not(search, move, inf if has_table else search.span.stop)
    if search.in_hand(later[0]) in (None, move.here, move.there):
        return None
    return why_not(search, move, later[0].event.time)


def _may_yet_come(search: Search, here: Cell, there: Cell) -> bool:
    """Whether the fire makes this step later, or is still waiting for its turn at the end."""
    taken = {take.cell for take in _fires_takes(search)}
    burns = search.race.burns
    is_passed_over = any(burns.get(cell, 0) > burns[here] for cell in taken)
    return bool(search.marks("fire", there)) if here in taken else not is_passed_over


def _looks(search: Search, cells: Way, finish: Event | None) -> Iterator[_Look]:
    """Those that let the person into these cells, or on from them."""
    for test in _tests_passed(search, finish):
        parts = dict.fromkeys([*test.inputs, *deciders(test)])
        for part in (each for each in parts if not _asks_for_the_den(search, each, finish)):
            for read in filter(search.is_from_the_fires_grid, reads_in(part)):
                cell = search.cell_read_by(read)
                if cell and cell in cells and not _looks_back(search, test, cell):
                    yield _Look(part, read, cell)


def _asks_for_the_den(search: Search, part: Event, finish: Event | None) -> bool:
    """It reads the fire's mark too, but is not there to keep the person from the fire."""
    den, node = GOAL_SYMBOLS[FIREPROOF_EXIT], part.site.node
    if den not in search.race.diagram:
        return False
    has_found_it = finish is not None and any(e.site is part.site for e in deciders(finish))
    is_for_its_number = has_found_it and node.sign.startswith("==") and not node.all("text")
    return is_for_its_number or symbols_in(node) == {den}


def _looks_back(search: Search, test: Event, cell: Cell) -> bool:
    """From another cell, at one that the person has entered on an earlier turn."""
    take, marks = search.take_behind(test), search.marks("person", cell)
    return bool(take and marks and take.cell != cell and marks[-1].event.time < take.event.time)


def _tests_passed(search: Search, finish: Event | None) -> list[Event]:
    """Up to the way out, those that could have stopped the person, and did not."""
    gates = [gate for gate in search.gates("person") if gate.test.time in search.span]
    tests = {gate.test for gate in gates} - {gate.test for gate in gates if not gate.is_open}
    if finish:
        needed = guards_of(finish.site.node)
        earlier = (e for e in search.events[: finish.time] if e.site.kind == "test")
        guards = {test.site: test for test in earlier if test.site.node in needed}
        tests = {finish, *guards.values(), *(test for test in tests if test.time < finish.time)}
    return sorted(tests, key=lambda test: test.time)


def _overlooked(search: Search, looks: list[_Look]) -> WrongStep | None:
    """The fire's mark was right and in place, and a test that read it let the person pass."""
    # A test for walls may read the fire's symbol too, but one of times is meant for the fire.
    for look in sorted(looks, key=lambda look: not is_an_order(look.part.site.node)):
        mark = search.mark_behind(look.read)
        if mark and mark.actor == "fire" and mark.tick in (None, search.race.burns.get(mark.cell)):
            *_, last = (
                e for e in looks if e.read.origin is mark.event and e.part.line == look.part.line
            )
            others = [e.line for e in sources_of(last.part, 1) if e is not mark.event]
            others.insert(mark.tick is not None, mark.event.line)
            return with_the_clocks(search, _let_through(search, last, others))
    return None


def _let_through(search: Search, look: _Look, lines: Sequence[int | None]) -> WrongStep:
    return WrongStep(
        said(gettext("A test lets {person} into a cell that {fire} has reached.")),
        said(gettext("Line {line} lets the step pass:"), line=look.part.line),
        [look.part.line, *lines],
        look.part,
        look.cell,
        look.part,
        provenances(look.part, look.read),
    )


def _is_stopped_by_the_person(search: Search, step: WrongStep) -> bool:
    """That only shows who came first."""
    marks = map(search.mark_behind, reads_in(step.part)) if step.part else iter(())
    return any(mark and mark.actor == "person" and mark.role.act == "step" for mark in marks)


def _other_value(search: Search, look: _Look) -> WrongStep:
    """The fire came in time, but the test did not read its mark."""
    read, mark = look.read, search.mark_behind(look.read)
    cell, origin = look.cell, read.origin
    own = [m for m in search.marks("fire", cell) if m.event.site.subject == read.site.subject]
    if own and mark and mark.actor and mark.event.time > own[0].event.time:
        account = gettext(
            "Line {first} does mark {cell} for {fire}. But later, line {line} sets {name} to "
            "{value}."
        )
        fields = {"name": element(read), "value": spelt(read.value), "line": mark.event.line}
        tests = search.tests_on(mark.actor, cell, mark.event.time)
        return WrongStep(
            said(gettext("A mark of {fire} is overwritten.")),
            said(account, first=own[0].event.line, cell=cell, **fields),
            [mark.event.line, *tests[:1], look.part.line],
            mark.event,
        )
    came, is_start = search.marks("fire", cell), cell in search.race.fires
    if own or (is_start and isinstance(read.value, str)):
        return _let_through(
            search, look, [*(m.event.line for m in came[:1]), origin and origin.line]
        )
    roles = search.roles_of("fire", "seed" if is_start else "step")
    idle = [r.site.line for r in roles if r.writes_a_grid and all(m.role is not r for m in came)]
    account = gettext("Line {line} reads the grid `{name}`, and lets the step pass.")
    return WrongStep(
        said(gettext("The search for {person} does not see {fire}.")),
        said(account, name=quoted(read.site.subject), line=look.part.line),
        [*idle[:1], *(m.event.line for m in came[:1]), look.part.line, origin and origin.line],
        look.part,
        cell,
        detail=provenance(read),
    )


def _unseen(
    search: Search, cell: Cell, step: Event, tests: list[int], finish: Event | None
) -> WrongStep | None:
    own = {gate.test for gate in search.gates("fire")}
    others = (each for each in search.events if each.site.kind == "test" and each not in own)
    seen = map(search.mark_behind, (read for test in others for read in reads_in(test)))
    looked_at = {mark.cell for mark in seen if mark and mark.actor == "fire"}
    if not (marks := search.marks("fire", cell)) or looked_at & {cell, *search.race.exits}:
        return None  # it is sound to look only at the exits
    earlier = (
        m
        for m in (*search.marks("fire"), *_fires_takes(search))
        if m.event.time <= marks[0].event.time
    )
    if search.race.fires.isdisjoint(each.cell for each in earlier):
        return None  # a search that begins elsewhere is not the fire's
    account = gettext(
        "Line {first} does store that cell for {fire}, but no test on the way to line {line} sees "
        "that."
    )
    return WrongStep(
        said(gettext("The search for {person} does not see {fire}.")),
        said(account, first=marks[0].event.line, line=step.line),
        [*tests[:1], marks[0].event.line, finish and finish.line, step.line],
        step,
    )


def _seeds(search: Search) -> list[Mark]:
    """Those in its queue, if it has any: a start that is only noted elsewhere does not spread."""
    seeds = [mark for mark in search.marks("fire") if mark.role.act == "seed"]
    listed = [mark for mark in seeds if not mark.role.writes_a_grid]
    queues = {role.site.subject for role in search.roles_of("fire", "step")}
    return [mark for mark in listed if mark.role.site.subject in queues] or listed or seeds


def _is_left_out(search: Search, start: Cell) -> bool:
    """The others are queued, and the fire gets here only by a step from one of them."""
    seeds, marks = _seeds(search), search.marks("fire", start)
    takes = (take.event.time for take in _fires_takes(search) if take.cell == start)
    steps = (mark.event.time for mark in marks if mark.role.act == "step")
    is_taken_first = min(takes, default=inf) < min(steps, default=inf)
    return bool(seeds) and all(seed.cell != start for seed in seeds) and not is_taken_first


def _never_started(search: Search, cell: Cell) -> WrongStep:
    seeds = _seeds(search)
    line = seeds[0].event.line if seeds else search.seed_lines("fire")[0]
    found: list[int | None] = []
    if seeds:
        # A start may be kept in variables, or the scan for starts may stop at the first.
        kept = (e for e in sources_of(seeds[0].event, 3) if controller(e, search.events))
        test = controller(seeds[0].event, search.events)
        scan = set(loops_around(seeds[0].event.site.node)[:2])
        stops = (e for e in search.events if e.site.kind == "jump" and leaves(e, scan))
        stop = next(stops, None) if test else None
        found = [*([stop.line] if stop else []), *(each.line for each in kept), test and test.line]
    cells = ", ".join(map(str, dict.fromkeys(seed.cell for seed in seeds)))
    account = gettext(
        "{Fire} comes from its start at {cell}, but line {line} never runs for that cell."
    )
    return WrongStep(
        said(gettext("The search for {fire} misses one of its starts.")),
        said(account, cell=cell, line=line),
        [*found[:1], line, *found, *(n for seed in seeds[:1] for n in lines_behind(seed.event))],
        seeds[0].event if seeds else None,
        cell,
        detail=said(gettext("It starts only from {cells}."), cells=cells) if seeds else "",
    )
