"""The events by which a search handles a cell, and whose each is where one line serves both."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fire_escape.judge.fire.steps.race import Actor, Race
from fire_escape.judge.fire.steps.roles import Role, Roles, values_in
from fire_escape.judge.trace.events import Event
from fire_escape.model.cells import Cell


class Mark(NamedTuple):
    role: Role
    actor: Actor | None
    cell: Cell
    event: Event

    @property
    def tick(self) -> int | None:
        """By the program's own clock, if this line has one."""
        if not self.role.clock:
            return None
        position, lead = self.role.clock
        values = values_in(self.event)[position:]
        return values[0] - lead if values and type(values[0]) is int else None


def marks_in(events: Sequence[Event], roles: Roles, race: Race) -> list[Mark]:
    marks = [
        Mark(role, role.actor, cell, event)
        for event in events
        for role in roles.get((event.site, event.calls), ())
        if (cell := role.cell(values_in(event), race))
    ]
    return list(_with_owners_of_takes(list(_with_owners_of_steps(marks)), race))


def _with_owners_of_steps(marks: list[Mark]) -> Iterator[Mark]:
    """A line that serves both acts as its neighbour does."""
    for index, mark in enumerate(marks):
        near = (each for step in (1, -1, 2, -2) for each in marks[index + step : index + step + 1])
        actors = (each.role.actor for each in near if each.cell == mark.cell)
        is_known = mark.actor or mark.role.act == "take"
        yield mark if is_known else mark._replace(actor=next(filter(None, actors), None))


def _with_owners_of_takes(marks: list[Mark], race: Race) -> Iterator[Mark]:
    """A cell leaves a shared queue for those who put it in, in their order."""
    waiting: dict[Cell, list[Actor | None]] = defaultdict(list)
    waiting |= {cell: [race.first_at(cell)[0]] for cell in (race.start, *race.fires)}
    owners: dict[Cell, Actor | None] = {}
    fetches: list[Mark] = []  # of one entry, which several lines may each fetch a field of
    for mark in marks:
        actors = waiting[mark.cell]
        if mark.role.act != "take":
            is_put = mark.role.act == "step" and not mark.role.writes_a_grid
            if is_put and actors[-1:] != [mark.actor]:
                actors.append(mark.actor)
            yield mark
            continue
        if not fetches or any(e.cell != mark.cell or e.role is mark.role for e in fetches):
            fetches = []
            if actors:
                owners[mark.cell] = actors.pop(0)
        fetches.append(mark)
        yield mark._replace(actor=mark.actor or owners.get(mark.cell))
