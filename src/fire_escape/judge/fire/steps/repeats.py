"""A hang or a slow run: the line that repeats, and on what."""

import re
from collections import Counter, defaultdict
from functools import partial

import numpy as np

from fire_escape.engine import solve
from fire_escape.formats.writer import GOAL_SYMBOLS, Diagram
from fire_escape.judge.evidence import Sign
from fire_escape.judge.fire.diagrams import area, building_of
from fire_escape.judge.fire.kinds import ENDLESS_CELLS
from fire_escape.judge.fire.signs import (
    ENTERS_CELLS_AGAIN,
    GOES_OVER_THE_GRID_AGAIN,
    SEARCHES_FROM_EACH_FIRE,
    SHIFTS_ITS_QUEUE,
)
from fire_escape.judge.fire.steps.lessons import easy_buildings
from fire_escape.judge.fire.steps.marks import Mark
from fire_escape.judge.fire.steps.race import Actor, Race
from fire_escape.judge.fire.steps.rounds import first_round
from fire_escape.judge.fire.steps.search import Search, names_of_grid
from fire_escape.judge.fire.steps.turns import drivers
from fire_escape.judge.fire.steps.unchanged import lines_that_keep
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import lines_behind, provenance, quoted, said, who
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import deciders, is_jump, loops_around, reads_in
from fire_escape.judge.trace.sites import Site, calls_of_itself, is_literal
from fire_escape.judge.trace.tracer import Trace
from fire_escape.language import gettext
from fire_escape.model.cells import Cell
from fire_escape.model.escape import race_of
from fire_escape.problems.table import WAIT, Problem

SOUND_REPEATS = 5  # a sound search meets a cell from each side, and once more
MANY_REPEATS = 3 * SOUND_REPEATS
MANY_FIRES = 20_000  # below which moving them all takes no time
SIDES, GROWTH = (3, 6), 1.7  # the repeats behind a slow run grow with the side, or faster


def endless_loop(watch: Watch) -> WrongStep | None:
    if not (watch.trial.run.stopped and watch.trace and watch.trace.run.stopped):
        return None
    loop = _spinning_loop(watch.trace)
    search = search_in(watch, watch.trial.cases[-1], watch.trace)
    if (found := entered_for_ever(watch, search, loop)) or not loop:
        return found
    is_tiny = max(map(area, watch.trial.cases)) <= ENDLESS_CELLS  # or else a search may be slow
    is_endless = is_tiny or _is_no_search(loop, search)
    return _never_ends(watch, loop) if is_endless else None


def entered_for_ever(watch: Watch, search: Search, loop: Node | None = None) -> WrongStep | None:
    for most in (_most_marked(search), _most_called(search)):
        if len(watch.trial.cases) == 1 and len(most) > MANY_REPEATS:
            return _entered_again(search, most, loop)
    return None


def _most_called(search: Search) -> list[Mark]:
    """A recursion that marks nothing is seen only by the cells that it is given."""
    groups: dict[Cell, list[Mark]] = defaultdict(list)
    for mark in search.handled.values():
        if mark.event.site.kind == "entry" and calls_of_itself(mark.event.site.node.parts[-1]):
            groups[mark.cell].append(mark)
    return max(groups.values(), key=len, default=[])


def _is_no_search(loop: Node, search: Search) -> bool:
    """As a walk back along the route: the search lies elsewhere, and no loop lies inside."""
    steps = (mark.event for mark in search.handled.values() if mark.role.act == "step")
    nodes = {site.node for event in steps for site in (event.site, *event.calls)}
    inner = {*loop.all("for", "while")} - {loop}
    return bool(nodes) and not inner and not any(map(loop.holds, nodes))


def wasted_work(watch: Watch) -> WrongStep | None:
    """What takes too long in a large building already repeats itself in a small one."""
    if not (watch.tracer and watch.trial.hit_a_limit):
        return None
    for pair in zip(*(_strained(watch.problem, side) for side in SIDES), strict=True):
        traces = [watch.traced((diagram,), is_long=True) for diagram in pair]
        less, more = map(partial(search_in, watch), pair, traces)
        fewer, marks, reads = _most_marked(less), _most_marked(more), _most_read(more)
        if len(fewer) > MANY_REPEATS:
            return _queued_again(less, fewer)
        if len(marks) > min(MANY_REPEATS, max(SOUND_REPEATS, GROWTH * len(fewer))):
            return _queued_again(more, marks)
        if len(reads) > max(2 * SOUND_REPEATS, GROWTH * len(_most_read(less))):
            return _scanned_again(more, reads)._replace(
                cases=pair[1:], sign=GOES_OVER_THE_GRID_AGAIN
            )
        if traces[1].is_cut_short and len(fewer) > SOUND_REPEATS:  # before it shows any growth
            if less.race.first_at(fewer[0].cell)[0] == fewer[0].actor:
                return _queued_again(less, fewer)
            if len(reads := _most_read(less)) > 2 * SOUND_REPEATS:
                return _scanned_again(less, reads)._replace(cases=pair[:1])
    return None


def _queued_again(search: Search, marks: list[Mark]) -> WrongStep:
    step = _entered_again(search, marks, None)
    return step._replace(cases=(search.race.diagram,), sign=_sign_of_repeats(search, marks))


def slow_take(watch: Watch) -> WrongStep | None:
    """A line that runs once for each fire, and each time moves all the others."""
    trial, probes = watch.trial, watch.plain.source.language.probes
    if not (watch.tracer and probes) or trial.verdict != "time-limit":
        return None
    if (fires := _widest_front(max(trial.cases, key=lambda case: case.count("*")))) < MANY_FIRES:
        return None
    events = watch.traced((easy_buildings(watch.problem)[0][0],)).events
    roles = (role for each in watch.lessons.roles.values() for role in each)
    queues = {(role.site.subject, role.calls) for role in roles if role.actor != "person"}
    for event in events:
        site = event.site
        if (site.subject, event.calls) in queues and re.search(probes.slow_take, site.node.text):
            account = gettext(
                "Line {line} takes the first entry out of {name}, which moves all the others up. "
                "In this building it holds up to {count:,} entries."
            )
            made = (
                e.line for e in events if e.site.kind == "write" and e.site.subject == site.subject
            )
            return WrongStep(
                gettext("A list serves as a queue."),
                said(account, line=site.line, name=quoted(site.subject), count=fires),
                [site.line, next(made, None)],
                sign=SHIFTS_ITS_QUEUE,
            )
    return None


def _widest_front(diagram: Diagram) -> int:
    """The most cells that ignite on one tick."""
    ticks = race_of(solve(building_of(diagram))).fire_times()
    return int(np.bincount(ticks[np.isfinite(ticks)].astype(int), minlength=1).max())


def search_in(watch: Watch, diagram: Diagram, trace: Trace) -> Search:
    whole = Search(Race(diagram), trace.events, watch.lessons.roles, range(len(trace.events)))
    return first_round(whole) if watch.problem.question == WAIT else whole


def _strained(problem: Problem, side: int) -> list[Diagram]:
    """The person above a wall and the fire below it: open floors, a corridor, a row of fires."""
    floor, wall = "." * side, "#" * side
    corridor = ([f"{wall[1:]}.", floor, f".{wall[1:]}", floor] * side)[:side]
    open_floor = [floor] * (side // 2 + 1)
    plans = [
        [f"@{floor[1:]}", *open_floor, wall, f"*{floor[1:]}", *open_floor],
        [f"@{floor[1:]}", *corridor, wall, f"*{floor[1:]}", *open_floor[2:]],
        [f"@{floor[1:]}", *corridor[:2], wall, "*" * side, floor, floor],
    ]
    if problem.question != WAIT:
        plans = [[f"#{row}#" for row in (wall, *rows, wall)] for rows in plans]
        plans[1][side + 1] = f"#{floor}."  # some programs give up at once where there is no door
    if not problem.goal:  # and some search from each door
        yard = [f"...{floor}"] * (side - 2)
        plans.append([f"###{floor}", f"#@#{floor}", f"###{floor}", *yard, f"*..{floor}"])
    corner = GOAL_SYMBOLS[problem.goal] if problem.goal else "#"
    return ["\n".join(rows)[:-1] + corner for rows in plans]


def _most_marked(search: Search) -> list[Mark]:
    groups: dict[tuple[Site, Cell], list[Mark]] = defaultdict(list)
    for mark in search.handled.values():
        if mark.role.act == "step":
            groups[mark.event.site, mark.cell].append(mark)
    # A cell is taken up as often as it was queued, so the queueing comes first.
    queued = [marks for marks in groups.values() if not search.marks_on_taking(marks[0].role)]
    puts = [
        marks for marks in queued if len(marks) > SOUND_REPEATS and not marks[0].role.writes_a_grid
    ]
    return max(puts or queued or groups.values(), key=len, default=[])


def _most_read(search: Search) -> list[Event]:
    groups: dict[Site, dict[str, list[Event]]] = defaultdict(lambda: defaultdict(list))
    for event in search.events[: search.span.stop]:
        if event.site.kind == "read" and len(event.rows) == 2:
            groups[event.site][str(event.keys)].append(event)
    grids = (each for each in groups.values() if len(each) > 8)  # not a table of the four ways
    return max((reads for each in grids for reads in each.values()), key=len, default=[])


def _entered_again(search: Search, marks: list[Mark], loop: Node | None) -> WrongStep:
    again, actor = marks[1], marks[1].actor or "person"
    gates = [gate for gate in search.gates(actor) if gate.cell == again.cell and gate.is_open]
    tests = [g.test for g in gates[::-1] if g.role is again.role and g.test.time < again.event.time]
    reads = [read for test in tests for read in reads_in(test) if read.rows[1:]]
    looks = [e for e in search.looks_for_a_mark(actor, again.cell, again.event.time) if e in reads]
    # A line that marks a cell only as it leaves the queue marks it too late.
    writes = [role for role in search.roles_of(actor, "step") if role.writes_a_grid]
    on_taking = list(filter(search.marks_on_taking, writes))
    in_time = {role.site.subject for role in writes if role not in on_taking}
    given = [mark.event.value for mark in search.marks(actor) if mark.role in on_taking]
    is_marked = any(read.value in given for read in looks[:1])  # and let in all the same
    late = [role.site.line for role in on_taking if not is_marked]
    starts = _starts(search, actor)
    is_restarted = any(marks[0].event.time < each.event.time < again.event.time for each in starts)
    takes = [take.event.line for take in search.takes(actor)]
    callers = [site.line for site in reversed(again.event.calls)]
    outer = (drivers(search, again.role)[1:] if takes else callers) if is_restarted else []
    account = gettext("Line {line} runs at least {count:,} times for the same cell, {cell}.")
    fields = who(actor) | {"line": again.event.line, "count": len(marks), "cell": again.cell}
    lets_in = gettext("The test on line {test} lets it in again.")
    detail = [said(lets_in, test=read.line) for read in looks[:1]]
    changed = [e for e in looks[:1] if e.origin and e.origin.time > marks[0].event.time]
    if undone := _undoing(search, marks[0], again):
        late = [undone.line]
        detail.append(said(gettext("Line {line} takes its mark away."), line=undone.line))
    elif changed:
        detail.append(provenance(changed[0]))
    elif late and again.role.site.kind == "call" and on_taking[0].site.subject not in in_time:
        too_late = gettext(
            "Line {line} marks a cell only when it is taken out again, not as line {put} puts it "
            "in."
        )
        detail.append(said(too_late, line=late[0], put=again.event.line))
    elif unread := _unread_mark(search, again):
        late, reads = [unread.line], reads[::-1]  # the first test on the way should read it
        never = gettext("Line {line} does mark the cell, but nothing reads {name} in this run.")
        detail.append(said(never, line=unread.line, name=quoted(unread.site.subject)))
    return WrongStep(
        said(gettext("The search for {actor} enters one cell over and over."), **fields),
        said(account, **fields),
        [
            again.event.line,
            *late[:1],
            *outer[:1] * (not loop),
            *(each.line for each in (looks or reads or tests)[:1]),
            *(each.origin and each.origin.line for each in changed),
            loop and loop.line,
            *takes[-1:],
            *outer,
            *(call.line for call in calls_of_itself(again.event.site.node.parts[-1])),
        ],
        again.event,
        again.cell,
        detail=" ".join(detail),
    )


def _unread_mark(search: Search, again: Mark) -> Event | None:
    """A flag for the same cell, in a grid of which the program reads nothing."""
    events = (mark.event for mark in search.marks(again.actor or "person", again.cell))
    flags = (e for e in events if e.rows[1:] and _stores_a_literal(e.site.node))
    reads = [event for event in search.events if event.site.kind == "read" and event.rows]
    read = {name for event in reads for name in names_of_grid(event)}
    return next((e for e in flags if read.isdisjoint(names_of_grid(e))), None)


def _stores_a_literal(target: Node) -> bool:
    return target.parent is not None and is_literal(target.parent.parts[-1])


def _starts(search: Search, actor: Actor) -> list[Mark]:
    """Where its first cells are taken up or, if no such line is known, put in."""
    marks = search.takes(actor) or [m for m in search.marks(actor) if m.role.act == "seed"]
    return [mark for mark in marks if search.race.ticks_of(actor).get(mark.cell) == 0]


def _undoing(search: Search, first: Mark, again: Mark) -> Event | None:
    """What, between the two, takes the cell out of a set, or gives it back what it held before."""
    marks = [mark.event for mark in search.marks(first.actor or "person", first.cell)]
    marks = [each for each in marks if each.time < again.event.time]
    if removal := next(filter(_is_a_removal, marks), None):
        return removal
    if not (mark := next((each for each in marks if each.rows), None)):
        return None
    same = [
        each
        for each in search.events[: again.event.time]
        if each.site.kind in ("read", "write") and each.site.subject == mark.site.subject
        if each.keys == mark.keys
    ]
    before = [each.value for each in same if each.time < mark.time][-1:]
    restored = (e for e in same if e.time > mark.time and before == [e.value] != [mark.value])
    writes = (each if each.site.kind == "write" else each.origin for each in restored)
    return next((each for each in writes if each and each.time > mark.time), None)


def _is_a_removal(event: Event) -> bool:
    method = event.site.node.method
    return method is not None and method.text in ("erase", "remove", "discard", "delete")


def _sign_of_repeats(search: Search, marks: list[Mark]) -> Sign | None:
    """By how the fire's starts are taken up between two marks of one cell."""
    starts = _starts(search, "fire")
    between = any(marks[0].event.time < each.event.time < marks[-1].event.time for each in starts)
    if marks[0].actor == "person" or (starts and not between):
        return ENTERS_CELLS_AGAIN
    is_each_once = len({(each.event.site, each.cell) for each in starts}) == len(starts)
    return SEARCHES_FROM_EACH_FIRE if between and is_each_once else None


def _scanned_again(search: Search, reads: list[Event]) -> WrongStep:
    read = reads[1]
    sites = (read.site, *reversed(read.calls))
    loops = [loop.line for site in sites for loop in loops_around(site.node)]
    account = gettext("Line {line} reads the same cell at least {count:,} times.")
    return WrongStep(
        gettext("The grid is gone through again and again."),
        said(account, line=read.line, count=len(reads)),
        [read.line, *loops[-2:]],
        read,
        search.cell_read_by(read),
        detail=gettext(
            "The count grows with the building, where a sound search needs at most five."
        ),
    )


def _spinning_loop(trace: Trace) -> Node | None:
    """Of the loops round the last event, the outermost whose own lines have run very often."""
    busy = {loop for site in trace.silenced for loop in loops_around(site.node)[:1]}
    sites = [site for last in trace.events[-1:] for site in (last.site, *reversed(last.calls))]
    rounds = Counter(loop for each in trace.events for loop in loops_around(each.site.node)[:1])
    loops = (loop for site in sites for loop in loops_around(site.node) if loop.kind == "while")
    return [None, *(loop for loop in loops if loop in busy or rounds[loop] > 200)][-1]


def _never_ends(watch: Watch, loop: Node) -> WrongStep | None:
    assert watch.tracer
    assert watch.trace
    events = watch.trace.events
    tests = [e for e in events if e.site.kind == "test" and e.site.node is loop.condition][-1:]
    if loop.condition and loop.condition.all("update"):  # it only counts far
        return None
    parts = [part for test in tests for part in deciders(test)]
    ways_out = (node for node in loop.walk() if is_jump(node) and node.sign != "continue")
    exits = [test.line for jump in ways_out if (test := jump.inside("if"))]
    keepers = (n for part in parts for n in lines_that_keep(part, watch.tracer.sites, events))
    account = gettext("The loop on line {line} was still going round when it was stopped.")
    return WrongStep(
        gettext("A loop never ends."),
        said(account, line=loop.line),
        [loop.line, *keepers, *(line for part in parts for line in lines_behind(part)), *exits],
        tests[0] if tests else events[-1],
        part=tests[0] if parts[1:] else parts[0] if parts else None,
    )
