"""Turns one traced run into steps, a statement each, for a page to play."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from fire_escape.judge.evidence import Cases, Cause, Note, Recording, Step, Trial
from fire_escape.judge.fire.steps.holdings import Holdings, shown
from fire_escape.judge.fire.steps.lessons import easy_buildings
from fire_escape.judge.fire.steps.race import ACTORS, Actor, Race
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import Watch
from fire_escape.judge.fire.steps.wording import element, finished, reading
from fire_escape.judge.languages.building import Build
from fire_escape.judge.trace.events import MOST_EVENTS, Event
from fire_escape.judge.trace.sites import Site
from fire_escape.judge.trace.tracer import Tracer
from fire_escape.model.cells import Cell
from fire_escape.problems.table import Problem

MOST_STEPS = 5000  # unless the wrong one comes later
MOST_NOTES = 8  # of a step
_FIELD = re.compile("%l*[dics]")  # of printf

Moment = tuple[Actor | None, int]


def sample_of(problem: Problem) -> Cases:
    """A small building in which the person gets out with the fire behind them."""
    return (min((d for d in easy_buildings(problem)[-1] if Race(d).way_out()), key=len),)


def record(
    plain: Build,
    tracer: Tracer | None,
    trial: Trial,
    cause: Cause | None,
    run: Callable[[Cases], Trial],
    width: int,
) -> Recording:
    """It has no steps where the run cannot be traced."""
    watch = Watch(plain, tracer, trial, run, width)
    if not (tracer and trial.is_small):
        return Recording(trial)
    is_slow = cause and trial.passed
    trace = watch.traced(trial.cases, is_long=True) if is_slow else watch.trace
    if not (trace and (events := trace.events)):
        return Recording(trial)
    search = Search(Race(trial.cases[-1]), events, watch.lessons.roles, range(len(events)))
    wait = watch.search.race.wait if not trial.passed and watch.search else 0

    lines = _lines_of(tracer.sites)
    step_of = list(_numbered(events, lines))
    wrong = _wrong_step(cause, events, step_of) if cause else None
    step_of = [step for step in step_of if step < max(MOST_STEPS, (wrong or 0) + 100)]
    held, steps = Holdings(search, step_of), list[Step]()
    moments = _moments(search, len(trial.cases))
    for number, group in groupby(events[: len(step_of)], lambda each: step_of[each.time]):
        own = list(group)
        notes = [note for each in own for note in _notes(each, trial.problem)][-MOST_NOTES:]
        marked = [mark.cell for mark in map(search.handled.get, own) if mark]
        actor, tick = moments[own[-1].time]
        changes, looks = tuple(held.changes[number]), tuple(held.looks[number])
        cell = next(iter([*marked[::-1], *(cell for _, cell in looks[::-1])]), None)
        steps.append(Step(lines[own[0].site], actor, tick, cell, tuple(notes), changes, looks))
    has_gaps = bool(trace.silenced or trace.run.stopped) or len(step_of) < len(events)
    has_gaps |= len(events) >= MOST_EVENTS
    return Recording(trial, tuple(steps), tuple(held.offsets.items()), wrong, wait, has_gaps)


def _lines_of(sites: Sequence[Site]) -> dict[Site, int]:
    """The line on which the whole expression begins."""
    lines: dict[Site, int] = {}
    for site in reversed(sites):
        lines |= dict.fromkeys(site.inputs, lines.setdefault(site, site.line))
    return lines


def _numbered(events: Sequence[Event], lines: dict[Site, int]) -> Iterator[int]:
    """A step ends with its line, or where a loop on one line comes round."""
    step, line, seen = -1, 0, set[Site]()
    for event in events:
        if lines[event.site] != line or event.site in seen:
            step, line, seen = step + 1, lines[event.site], set()
        seen.add(event.site)
        yield step


def _wrong_step(cause: Cause, events: Sequence[Event], step_of: Sequence[int]) -> int | None:
    if 0 < cause.progress < len(events):
        return step_of[cause.progress]
    return next((step_of[e.time] for e in reversed(events) if e.line == cause.lines[0]), None)


def _moments(search: Search, cases: int) -> list[Moment]:
    """For each event, whose move is being worked out, and on which tick that truly happens."""
    prints = [each.time for each in search.events if each.site.kind == "print"]
    last_case = prints[cases - 2] if 1 < cases <= len(prints) + 1 else 0
    owners: dict[Cell, Actor | None] = {}
    moments: list[Moment] = [(None, 0)]
    ticks: dict[Actor | None, int] = {}
    person, fire = ({gate.test for gate in search.gates(actor)} for actor in ACTORS)
    for event in search.events:
        ticks[moments[-1][0]] = moments[-1][1]
        is_resumed = event in person and event not in fire and "person" in ticks
        moments.append(("person", ticks["person"]) if is_resumed else moments[-1])
        if (mark := search.handled.get(event)) and event.time >= last_case:
            is_taken = mark.role.act == "take"
            actor = owners[mark.cell] = mark.actor or owners.get(mark.cell)
            tick = search.race.ticks_of(actor).get(mark.cell) if actor else None
            if mark.role.act == "seed":
                moments[-1], ticks = (None, 0), {}
            elif tick is not None and (is_taken or not search.can_follow(actor or "fire")):
                moments[-1] = actor, tick + is_taken
    return list(_at_the_persons_pace(moments[1:]))


def _at_the_persons_pace(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Between two moves of the person, a fire that runs ahead must not take the true race along."""
    runs = [(moment, len(list(same))) for moment, same in groupby(moments)]
    before = 0
    for at, ((actor, tick), count) in enumerate(runs):
        if actor != "fire":
            before = tick
        elif before:
            after = next((tick for (whose, tick), _ in runs[at:] if whose != "fire"), 0)
            tick = min(tick, after) if after >= before else tick
        yield from [(actor, tick)] * count


def _notes(event: Event, problem: Problem) -> Iterator[Note]:
    site, node = event.site, event.site.node
    values = [event.value_of(each) for each in site.operands]
    given = ", ".join("…" if value is None else shown(value) for value in values)
    if site.kind == "part":
        code = " ".join(node.text.split())
        yield Note("true" if event.value else "false", code, finished(reading(event), problem))
    elif site.kind == "write" and event.value is not None:
        yield Note("write", finished(element(event), problem), shown(event.value))
    elif site.kind == "print":
        form, *rest = values or [""]
        if isinstance(form, str) and rest and len(_FIELD.findall(form)) == len(rest):
            given = shown(_FIELD.sub(lambda _: str(rest.pop(0)), form))
        yield Note("print", "", given)
    elif site.kind == "jump":
        yield Note("call", node.sign, given)
    elif site.kind == "call" and node.is_under("simple") and node.receiver and node.method:
        yield Note("call", f"{node.receiver.text}.{node.method.text}", f"({given})")
