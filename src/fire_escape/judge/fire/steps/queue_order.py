"""A queue that does not hand out its cells in the order of their ticks, such as a stack."""

from collections.abc import Iterator
from math import inf

from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE
from fire_escape.judge.fire.steps.marks import Mark
from fire_escape.judge.fire.steps.race import ACTORS, Actor
from fire_escape.judge.fire.steps.roles import Role
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import said
from fire_escape.judge.trace.events import Event
from fire_escape.language import gettext


def settles_out_of_turn(watch: Watch) -> WrongStep | None:
    """The search ends at the first exit that it finds, and a stack has led it to a far one."""
    if not ((search := watch.search) and watch.way_out and watch.is_too_late):
        return None
    (finish, end), way = watch.way_out, search.race.way_out()
    is_farther = way and end in search.race.exits and search.race.walks.get(end, 0) >= len(way)
    if not is_farther or any(take.event.time > finish.time for take in search.takes("person")):
        return None
    account = gettext("Line {line} takes {end} for the way out, and ends the search.")
    step = WrongStep(
        gettext("The search settles for an exit that is not the nearest."),
        said(account, line=finish.line, end=end),
        [finish.line],
        finish,
        end,
    )
    explained = with_the_order(search, step, finish)
    return None if explained is step else explained


def with_the_order(search: Search, step: WrongStep, untimely: Event) -> WrongStep:
    """Only behind a wrong time is the order a fault. A search may come back and mend its times."""
    if not (found := taken_out_of_turn(search, untimely)):
        return step
    put, take, sooner = found
    detail = gettext(
        "Line {line} takes up {cell} while {other}, of an earlier tick, is still waiting. "
        "It gets the entry that went in last, and not the one that went in first."
    )
    return step._replace(
        lines=[take.event.line, put.event.line, *step.lines],
        detail=said(detail, line=take.event.line, cell=take.cell, other=sooner.cell),
        sign=HAS_ANOTHER_MISTAKE,
    )


def taken_out_of_turn(search: Search, before: Event) -> tuple[Mark, Mark, Mark] | None:
    """The put and the take of the first such entry, and one of an earlier tick that waits."""
    last = search.take_behind(before)
    for put, take, older in _newest_taken(search, last) if last else ():
        sooner = min(older, key=lambda each: _tick_of(search, each))
        if _tick_of(search, sooner) < _tick_of(search, put) < inf:
            return put, take, sooner
    return None


def _tick_of(search: Search, put: Mark) -> float:
    return search.race.ticks_of(put.actor).get(put.cell, inf) if put.actor else inf


def _newest_taken(search: Search, last: Mark) -> Iterator[tuple[Mark, Mark, list[Mark]]]:
    """Up to the `last` take of a queue: each entry that leaves ahead of all the older ones."""
    waiting: list[Mark] = []
    marks = (mark for mark in search.handled.values() if mark.event.time <= last.event.time)
    users, queue = _users_of_the_queue(search, last.role), last.role.site.subject
    for mark in (m for m in marks if m.actor in users and m.role.site.subject == queue):
        if mark.role.act != "take":
            waiting.append(mark)
        elif put := next((each for each in waiting if each.cell == mark.cell), None):
            is_newest = put is waiting[-1]
            waiting.remove(put)
            if is_newest and waiting:
                yield put, mark, [*waiting]


def _users_of_the_queue(search: Search, take: Role) -> set[Actor | None]:
    """One who takes up cells elsewhere has another queue, even if it has the same name."""
    others = (role for actor in ACTORS for role in search.roles_of(actor, "take"))
    apart = {role.actor for role in others if (role.site, role.calls) != (take.site, take.calls)}
    return {take.actor, *(actor for actor in ACTORS if actor not in apart)}
