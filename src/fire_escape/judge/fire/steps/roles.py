"""Learns which lines of a program move the person and the fire, and how they spell a cell.

In the buildings that teach this, the two are far apart. So the cells that a line handles tell whose
they are, whatever anything is called.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Literal, NamedTuple, final

from fire_escape.judge.fire.steps.race import ACTORS, Actor, Race, neighbours
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event, atoms_of
from fire_escape.judge.trace.flow import loops_around
from fire_escape.judge.trace.sites import Site, is_literal
from fire_escape.model.cells import Cell

Act = Literal["seed", "step", "take"]
"""A search is seeded with its first cells, steps into new ones, and takes them up in turn."""
Context = tuple[Site, tuple[Site, ...]]
"""A site and the calls around it, since one function may serve both searches."""

FIRST_CELLS = 8  # of a line in each building. Later ones may be spoilt by the program's mistake.
FIELDS = 5  # of a queue's entry, among which the row and the column are sought
# The share of a line's cells that must be one actor's. Nothing but a search writes to a grid in so
# odd a pattern, whereas one number is often some cell's index by chance.
SURE_OF_A_GRID, SURE_OF_A_PAIR, SURE_OF_AN_INDEX = 0.75, 0.85, 0.95


class CellCoding(NamedTuple):
    """Which of an event's values are the row and the column. If the same one, it is an index."""

    row: int
    column: int
    offset: int  # 1 where the grid is padded, or counted from 1
    shares_border: bool = False  # as an index may, with one cell between two rows

    def cell(self, values: Sequence[Any], race: Race) -> Cell | None:
        if max(self.row, self.column) >= len(values):
            return None
        row, column = values[self.row], values[self.column]
        if type(row) is not int or type(column) is not int:
            return None
        if self.row == self.column:
            stride = race.shape[1] + 2 * self.offset - self.shares_border
            row, column = divmod(row + self.shares_border, stride)
        return row - self.offset, column - self.offset


@final
@dataclass(frozen=True, eq=False)
class Role:
    site: Site
    calls: tuple[Site, ...]
    actor: Actor | None  # None where a line serves both
    act: Act
    spelling: CellCoding
    coordinates: tuple[Node, ...]  # the expressions that hold the row and the column
    flag: tuple[int, Hashable] | None  # the position and the value of what tells the actor
    clock: tuple[int, int] | None  # the position of the tick, and what the program adds to it

    @property
    def writes_a_grid(self) -> bool:
        """Any other seed or step puts a cell in a queue or a set, or hands it to a function."""
        keys = self.site.place.keys if self.site.place else ()
        return self.site.kind == "write" and any(key.holds(self.coordinates[0]) for key in keys)

    def cell(self, values: Sequence[Any], race: Race) -> Cell | None:
        fits = not self.flag or list(values[self.flag[0] :][:1]) == [self.flag[1]]
        return self.spelling.cell(values, race) if fits else None


Roles = Mapping[Context, Sequence[Role]]


class _Sighting(NamedTuple):
    race: Race
    event: Event
    values: tuple[Any, ...]


_Owners = Callable[[Race, Sequence[Cell | None]], list[Actor | None]]
"""Tells whose each of a line's cells is."""


def _nodes_and_values(event: Event) -> list[tuple[Node, Any]]:
    site = event.site
    nodes = [site.node] if site.kind in ("read", "call") and not stores(site) else site.operands
    if site.kind == "call" and nodes[1:] and _is_a_queue(event.value_of(nodes[0])):
        nodes = nodes[1:]  # as in `heappush(queue, entry)`
    return [(node, atom) for node in nodes for atom in atoms_of(event.value_of(node))]


def _is_a_queue(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(entry, list) for entry in value)


def values_in(event: Event) -> tuple[Any, ...]:
    """All that an event stores or fetches."""
    return tuple(value for _, value in _nodes_and_values(event))


def learn_roles(runs: Sequence[tuple[Race, Sequence[Event]]]) -> Roles:
    """Writes to grids come first. They tell where a search really goes, even through a wall."""
    seen = _sightings(runs)
    roles: dict[Context, list[Role]] = {}
    entered: dict[tuple[Race, Cell | None], Actor | None] = {}

    def by_marks(race: Race, cells: Sequence[Cell | None]) -> list[Actor | None]:
        return [race.first_at(cell)[0] or entered.get((race, cell)) for cell in cells]

    for context, sightings in seen.items():
        if len(sightings[0].event.rows) > 1 and context[0].kind == "write":
            roles[context] = _roles_in(sightings, _by_rules) or _roles_in(sightings, _by_growth)
            for role in roles[context]:
                entered |= {(race, role.cell(v, race)): role.actor for race, _, v in sightings}
    for context, sightings in seen.items():
        if context not in roles:
            roles[context] = _roles_in(sightings, by_marks)
    puts = [r for each in roles.values() for r in each if r.act == "step" and not r.writes_a_grid]
    kept = ((context, found) for context, found in roles.items() if found)
    return {context: found for context, found in kept if not _lists_neighbours(found[0], puts)}


def _lists_neighbours(role: Role, puts: Sequence[Role]) -> bool:
    """A loop whose own cells are queued goes over the next cells, and takes up none."""
    names = [node.text for node in role.coordinates]
    inside = (
        put for put in puts if role.site.kind == "item" and role.site.node.holds(put.site.node)
    )
    return any([node.text for node in put.coordinates] == names for put in inside)


def _sightings(runs: Sequence[tuple[Race, Sequence[Event]]]) -> dict[Context, list[_Sighting]]:
    seen: dict[Context, dict[Hashable, _Sighting]] = defaultdict(dict)
    sites = {event.site for _, events in runs for event in events}
    wanted = {site for site in sites if stores(site) or _may_fetch(site)}
    for race, events in runs:
        counts: Counter[Context] = Counter()
        for event in (each for each in events if each.site in wanted):
            context = event.site, event.calls
            if counts[context] < 4 * FIRST_CELLS and (stores(event.site) or _fetches(event)):
                counts[context] += 1
                values = values_in(event)
                seen[context].setdefault((race, values), _Sighting(race, event, values))
    return {context: [*each.values()] for context, each in seen.items()}


def stores(site: Site) -> bool:
    if site.kind == "call":
        return site.node.is_under("simple") and bool(site.operands)
    return site.kind == "write" and bool(site.place and site.place.keys)


def _may_fetch(site: Site) -> bool:
    if site.kind == "read":
        rows = [each for each in site.inputs if each.kind == "row"]
        return len(rows) == 1 and not is_literal(site.node.parts[-1])
    return site.kind in ("item", "entry") or (site.kind == "call" and not site.operands[1:])


def _fetches(event: Event) -> bool:
    """One entry, and not a whole queue."""
    is_handed = event.site.kind in ("item", "entry")
    values = [each.value for each in event.inputs] if is_handed else [event.value]
    is_whole = any(map(_is_a_queue, values))
    is_a_row = any(
        read.site.kind == "read" and read.value == event.value and read.rows
        for read in event.inputs
    )
    return bool(values) and not is_whole and not is_a_row


def _by_rules(race: Race, cells: Sequence[Cell | None]) -> list[Actor | None]:
    return [race.first_at(cell)[0] for cell in cells]


def _by_growth(race: Race, cells: Sequence[Cell | None]) -> list[Actor | None]:
    """For a search that ignores walls: each cell lies beside a start, or beside an earlier one."""
    owners = {cell: race.first_at(cell)[0] for cell in (race.start, *race.fires)}
    for cell in filter(None, cells):
        near = (owners.get(each) for each in (cell, *neighbours(cell)) if cell in race.symbols)
        owners[cell] = next(filter(None, near), None)
    return [cell and owners[cell] for cell in cells]


def _roles_in(sightings: list[_Sighting], owners: _Owners) -> list[Role]:
    """One role, or one for each value of a flag that tells the person from the fire."""
    whole = _role(sightings, owners, None)
    if whole and whole.actor:
        return [whole]
    for position in range(min(FIELDS, *(len(each.values) for each in sightings))):
        groups = defaultdict(list)
        for each in sightings:
            groups[each.values[position]].append(each)
        if len(groups) == 2:
            roles = [_role(group, owners, (position, flag)) for flag, group in groups.items()]
            if {role and role.actor for role in roles} == {*ACTORS}:
                return list(filter(None, roles))
    return [whole] if whole else []


def _role(
    sightings: list[_Sighting], owners: _Owners, flag: tuple[int, Hashable] | None
) -> Role | None:
    event, fits = sightings[0].event, []
    if event.site.kind == "read" and len({len(each.values) for each in sightings}) > 2:
        return None  # a list of neighbours, and no entry of a queue
    for spelling, sure in _spellings(event):
        cells = _first_cells(sightings, spelling)
        counts = Counter(owner for race, its in cells.items() for owner in owners(race, its))
        most, other = sorted(ACTORS, key=lambda actor: -counts[actor])
        has_both = all({race.start, *race.fires} <= {*its} for race, its in cells.items())
        is_mixed = has_both or counts[other] > counts.total() / 6
        enough = max(counts.total(), 6 if sure == SURE_OF_AN_INDEX else 3)
        share = (counts[most] + counts[other] * is_mixed) / enough
        rows = {cell[0] for its in cells.values() for cell in its if cell}
        if share >= sure and (sure < SURE_OF_AN_INDEX or len(rows) > 2):
            fits.append((share, spelling, None if is_mixed else most, cells))
    if not fits:
        return None
    _, spelling, actor, cells = max(fits, key=lambda fit: fit[0])
    is_start = all(race.first_at(cell)[1] == 0 for race, its in cells.items() for cell in its)
    act: Act = "take" if not stores(event.site) else "seed" if is_start else "step"
    nodes = max(([node for node, _ in _nodes_and_values(e)] for _, e, _ in sightings), key=len)
    coordinates = tuple(dict.fromkeys([nodes[spelling.row], nodes[spelling.column]]))
    if act == "step" and is_a_scan(event.site, coordinates):
        return None
    clock = _clock(sightings, spelling) if act == "step" else None
    return Role(event.site, event.calls, actor, act, spelling, coordinates, flag, clock)


def is_a_scan(site: Site, coordinates: Sequence[Node]) -> bool:
    """Whether the row and the column are the counters of two loops."""
    loops = (loop for loop in loops_around(site.node) if loop.kind == "for")
    heads = (loop.part("left", "initializer", "init") for loop in loops)
    counters = {
        names[0].text
        for head in heads
        if head and head.kind != "list" and (names := head.all("name"))
    }
    return len(coordinates) == 2 and all(node.text in counters for node in coordinates)


def _spellings(event: Event) -> Iterator[tuple[CellCoding, float]]:
    keys, count = len(list(atoms_of(event.keys))), min(FIELDS, len(values_in(event)))
    is_write = event.site.kind == "write"
    is_grid = is_write and keys > 1
    positions = range(min(keys, count)) if is_grid else range(keys * is_write, count)
    for offset in (0, 1):
        for row, column in permutations(positions, 2):
            yield CellCoding(row, column, offset), SURE_OF_A_GRID if is_grid else SURE_OF_A_PAIR
    for border in ((0, False), (1, False), (1, True)) if not is_grid else ():
        for index in range(min(count, 2)):
            yield CellCoding(index, index, *border), SURE_OF_AN_INDEX


def _first_cells(sightings: list[_Sighting], spelling: CellCoding) -> dict[Race, list[Cell | None]]:
    cells: dict[Race, dict[Cell | None, None]] = defaultdict(dict)
    for race, _, values in sightings:
        cells[race][spelling.cell(values, race)] = None
    return {race: list(its)[:FIRST_CELLS] for race, its in cells.items()}


def _clock(sightings: list[_Sighting], spelling: CellCoding) -> tuple[int, int] | None:
    """The value that keeps in step with the true tick of the nearest cells."""
    leads: dict[tuple[int, int], list[int]] = defaultdict(list)
    count = 0
    for race, _, values in sightings:
        _, tick = race.first_at(spelling.cell(values, race))
        if tick is None or tick > 4:
            continue
        count += 1
        for position, value in enumerate(values[:FIELDS]):
            if type(value) is int and position not in spelling[:2]:
                leads[position, value - tick].append(tick)
    steady = [key for key, ticks in leads.items() if len(set(ticks)) > 2 and len(ticks) > count / 2]
    return max(steady, key=lambda key: len(leads[key]), default=None)
