"""Of several searches for the person, the one that counts.

A LeetCode solution often searches once for each wait that it tries, and others search first for
the cells that are safe.
"""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace

from fire_escape.judge.fire.outputs import Answer
from fire_escape.judge.fire.steps.roles import Role, Roles
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.sites import Site


def without_idle_searches(roles: Roles, asked: Container[str]) -> Roles:
    """If the answer reads the `asked` grids, a loop that moves the person in others is left out."""
    persons = [role for each in roles.values() for role in each if role.actor == "person"]
    writes = [role for role in persons if role.act == "step" and role.writes_a_grid]
    used = {_loop_of(role) for role in writes if role.site.subject in asked}
    idle = {_loop_of(role) for role in writes} - used if used and None not in used else set()
    left_out = {role for role in persons if _loop_of(role) in idle - {None}}
    return {key: [r for r in each if r not in left_out] for key, each in roles.items()}


def _loop_of(role: Role) -> tuple[object, Node] | None:
    loop = role.site.node.inside("while")
    return loop and (role.calls, loop)


def deciding_round(whole: Search, claimed: Answer, right: Answer) -> Search:
    """The search that allowed too long a wait, or refused a safe one; else the whole run."""
    waits = _waits_tried(whole)
    if not waits:
        return whole
    claimed, right = (-1 if answer is None else answer for answer in (claimed, right))
    wanted = min(claimed, max(each.value for each in waits)) if claimed > right else claimed + 1
    ends = [*(each.time for each in waits[1:]), len(whole.events)]
    for wait, end in zip(waits, ends, strict=True):
        if wait.value == wanted:
            return replace(whole, race=replace(whole.race, wait=wanted), span=range(wait.time, end))
    return whole


def first_round(whole: Search) -> Search:
    waits = _waits_tried(whole)
    return replace(whole, span=range(waits[1].time)) if waits else whole


def _waits_tried(whole: Search) -> list[Event]:
    """The writes of the variable after each of which the person sets off anew."""
    writes: dict[Site, list[Event]] = defaultdict(list)
    for event in whole.events:
        if event.site.kind == "write" and not event.rows and type(event.value) is int:
            writes[event.site].append(event)
    marks = [(mark.event.time, whole.race.walks.get(mark.cell)) for mark in whole.marks("person")]

    def starts_searches(events: list[Event]) -> bool:
        if not marks or marks[0][0] < events[0].time:
            return False
        firsts = {next((mark for mark in marks if mark[0] > e.time), marks[0]) for e in events}
        is_varied = len({each.value for each in events}) > max(1, len(events) * 2 // 3)
        is_anew = all(steps == marks[0][1] for _, steps in firsts)
        return is_varied and is_anew and len(firsts) > len(events) // 2

    found = (events for events in writes.values() if len(events) < 64 and starts_searches(events))
    return max(found, key=len, default=[])
