"""A slow run: the line that repeats, and on what."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from functools import partial

import numpy as np

from fire_escape.engine import solve
from fire_escape.formats.writer import GOAL_SYMBOLS, Diagram
from fire_escape.judge.evidence import Sign
from fire_escape.judge.fire.diagrams import building_of
from fire_escape.judge.fire.signs import (
    ENTERS_CELLS_AGAIN,
    GOES_OVER_THE_GRID_AGAIN,
    SEARCHES_FROM_EACH_FIRE,
    SHIFTS_ITS_QUEUE,
)
from fire_escape.judge.fire.steps.lessons import easy_buildings
from fire_escape.judge.fire.steps.marks import Mark
from fire_escape.judge.fire.steps.queue_order import taken_out_of_turn, with_the_order
from fire_escape.judge.fire.steps.repeats import (
    MANY_REPEATS,
    SOUND_REPEATS,
    entered_again,
    most_marked,
    search_in,
    starts_of,
)
from fire_escape.judge.fire.steps.roles import stores, values_in
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import quoted, said
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import loops_around
from fire_escape.judge.trace.sites import Site
from fire_escape.language import gettext
from fire_escape.model.escape import race_of
from fire_escape.problems.table import WAIT, Problem

MANY_FIRES = 20_000  # below which moving them all takes no time
SIDES, GROWTH = (3, 6), 1.7  # the repeats behind a slow run grow with the side, or faster


def wasted_work(watch: Watch) -> WrongStep | None:
    """What takes too long in a large building already repeats itself in a small one."""
    if not (watch.tracer and watch.trial.hit_a_limit):
        return None
    for pair in zip(*(_strained(watch.problem, side) for side in SIDES), strict=True):
        traces = [watch.traced((diagram,), is_long=True) for diagram in pair]
        less, more = map(partial(search_in, watch), pair, traces)
        fewer, marks, reads = most_marked(less), most_marked(more), _most_read(more)
        if len(fewer) > MANY_REPEATS:
            return _queued_again(less, fewer)
        if len(marks) > min(MANY_REPEATS, max(SOUND_REPEATS, GROWTH * len(fewer))):
            return _queued_again(more, marks)
        if len(reads) > max(2 * SOUND_REPEATS, GROWTH * len(_most_read(less))):
            if marks[1:] and taken_out_of_turn(more, marks[1].event):  # a stack mends its times
                return _queued_again(more, marks)
            return _scanned_again(more, reads, GOES_OVER_THE_GRID_AGAIN)._replace(cases=pair[1:])
        if traces[1].is_cut_short and len(fewer) > SOUND_REPEATS:  # before it shows any growth
            if less.race.first_at(fewer[0].cell)[0] == fewer[0].actor:
                return _queued_again(less, fewer)
            if len(reads := _most_read(less)) > 2 * SOUND_REPEATS:
                return _scanned_again(less, reads, None)._replace(cases=pair[:1])
    return None


def _queued_again(search: Search, marks: list[Mark]) -> WrongStep:
    repeats = [mark.event for mark in marks]
    sign = _sign_of_repeats(search, marks)
    if seeds := _new_beginnings(search, repeats):
        step = _searched_anew(search, seeds, repeats)._replace(cell=marks[0].cell)
        sign = sign if sign == SEARCHES_FROM_EACH_FIRE else step.sign
    else:
        step = with_the_order(search, entered_again(search, marks, None), repeats[1])
    return step._replace(cases=(search.race.diagram,), sign=sign)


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


def _most_read(search: Search) -> list[Event]:
    groups: dict[Site, dict[str, list[Event]]] = defaultdict(lambda: defaultdict(list))
    for event in search.events[: search.span.stop]:
        if event.site.kind == "read" and len(event.rows) == 2:
            groups[event.site][str(event.keys)].append(event)
    grids = (each for each in groups.values() if len(each) > 8)  # not a table of the four ways
    return max((reads for each in grids for reads in each.values()), key=len, default=[])


def _sign_of_repeats(search: Search, marks: list[Mark]) -> Sign | None:
    """By how the fire's starts are taken up between two marks of one cell."""
    starts = starts_of(search, "fire")
    between = any(marks[0].event.time < each.event.time < marks[-1].event.time for each in starts)
    if marks[0].actor == "person" or (starts and not between):
        return ENTERS_CELLS_AGAIN
    is_each_once = len({(each.event.site, each.cell) for each in starts}) == len(starts)
    return SEARCHES_FROM_EACH_FIRE if between and is_each_once else None


def _new_beginnings(search: Search, repeats: list[Event]) -> list[Event]:
    """The puts by which a function starts its search anew, if they account for the repeats."""
    loop, function = (repeats[0].site.node.inside(kind) for kind in ("while", "function"))
    if not (loop and function):
        return []
    calls = [e for e in search.events if e.site.kind == "call" and e.calls and stores(e.site)]
    queues = {each.site.subject for each in calls if loop.holds(each.site.node)}
    puts = (e for e in calls if e.site.subject in queues and function.holds(e.site.node))
    times = range(repeats[0].time, repeats[-1].time)
    seeds = [put for put in puts if put.time in times and not loops_around(put.site.node)]
    rounds = Counter(bisect([seed.time for seed in seeds], each.time) for each in repeats)
    return seeds if len(rounds) > 2 and max(rounds.values()) <= SOUND_REPEATS else []


def _searched_anew(search: Search, seeds: list[Event], repeats: list[Event]) -> WrongStep:
    account = gettext(
        "Line {call} starts one search after another, so line {line} runs at least {count:,} times "
        "for the same cell."
    )
    at_once = gettext("A single search can begin from many cells, if they are all queued first.")
    starts = {mark.cell if (mark := search.handled.get(e)) else values_in(e) for e in seeds}
    call = seeds[0].calls[-1]
    return WrongStep(
        gettext("The same floor is searched again and again."),
        said(account, call=call.line, line=repeats[1].line, count=len(repeats)),
        [
            call.line,
            *(loop.line for loop in loops_around(call.node)[:1]),
            seeds[0].line,
            repeats[1].line,
        ],
        repeats[1],
        detail=at_once if len(starts) > 1 else "",
        sign=SEARCHES_FROM_EACH_FIRE if starts <= search.race.fires else None,
    )


def _scanned_again(search: Search, reads: list[Event], sign: Sign | None) -> WrongStep:
    if seeds := _new_beginnings(search, reads):
        return _searched_anew(search, seeds, reads)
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
        sign=sign,
    )
