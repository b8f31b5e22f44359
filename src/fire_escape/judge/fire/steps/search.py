"""A traced run, read as two searches: the cells that each marks, takes up and turns down."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from fire_escape.judge.fire.steps.marks import Mark, marks_in
from fire_escape.judge.fire.steps.race import ACTORS, Actor, Race
from fire_escape.judge.fire.steps.roles import CellCoding, Role, Roles
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event, atoms_of
from fire_escape.judge.trace.flow import enclosing_test, guards_of, is_loop_condition, reads_in
from fire_escape.judge.trace.memory import Memory
from fire_escape.judge.trace.sites import stores_a_literal
from fire_escape.model.cells import Cell


class Gate(NamedTuple):
    """A test on the way to a step."""

    role: Role
    test: Event
    is_open: bool
    cell: Cell | None  # that the step would enter; None before that is worked out


@dataclass(frozen=True, eq=False)
class Search:
    race: Race
    events: Sequence[Event]
    roles: Roles
    span: range  # the times that count, where a run holds several searches

    def roles_of(self, actor: Actor | None, *acts: str) -> list[Role]:
        roles = (role for each in self.roles.values() for role in each)
        return [role for role in roles if role.actor == actor and role.act in acts]

    @cached_property
    def handled(self) -> dict[Event, Mark]:
        marks = marks_in(self.events[: self.span.stop], self.roles, self.race)
        return {mark.event: mark for mark in marks}

    def marks(self, actor: Actor, cell: Cell | None = None) -> list[Mark]:
        """Those within the span, and before it those of a fire that spreads only once."""
        own = [m for m in self.handled.values() if m.actor == actor and m.role.act != "take"]
        before = {m.role for m in own} - {m.role for m in own if m.event.time in self.span}
        own = [
            m for m in own if m.event.time in self.span or (actor == "fire" and m.role in before)
        ]
        return [mark for mark in own if cell in (None, mark.cell)]

    def entered(self, actor: Actor) -> list[Mark]:
        """Its marks, but for those on a cell that a test has kept out of the queue."""
        marks = self.marks(actor)
        taken = (take for take in self.takes(actor) if take.actor == actor)
        queued = {mark.cell for mark in (*marks, *taken) if not mark.role.writes_a_grid}
        gates = (g for g in self.gates(actor) if not g.is_open and not g.role.writes_a_grid)
        refused = {gate.cell for gate in gates} - queued
        return [mark for mark in marks if mark.role.act == "seed" or mark.cell not in refused]

    def takes(self, actor: Actor) -> list[Mark]:
        """Those in the loop or the function that goes on to step, whoever's cell they take.

        A loop that only moves entries from one list to another does not count.
        """
        steps = self._steps_onwards(actor)
        return [mark for mark in self._takes if any(_leads_to(mark.role, step) for step in steps)]

    def _steps_onwards(self, actor: Actor) -> list[Role]:
        steps = self.roles_of(actor, "step")
        return [role for role in steps if not self.marks_on_taking(role)] or steps

    def has_a_true_start(self) -> bool:
        """Unless the person's search takes up or enters another cell before the start."""
        if not (takes := self.takes("person")):
            return True
        if takes[0].role.actor == "person" and takes[0].cell != self.race.start:
            return False
        entered = (mark.event.time for mark in self.marks("person") if mark.role.act == "step")
        first = next(entered, len(self.events))
        had_a_turn = takes[0].event.time < first and any(m.actor != "fire" for m in takes)
        marks = self._takes if had_a_turn else self.handled.values()
        early = (mark for mark in marks if mark.actor != "fire" and mark.event.time <= first)
        return any(mark.cell == self.race.start for mark in early)

    def in_hand(self, mark: Mark) -> Cell | None:
        """The cell that the search had last taken up as it made this mark."""
        take = self.take_behind(mark.event)
        return take.cell if take and {take.actor, mark.actor} != {*ACTORS} else None

    def take_behind(self, event: Event) -> Mark | None:
        """The last take before an event, if that lies in its loop or function."""
        take = next(self._takes_before(event), None)
        return take if take and _leads_to(take.role, event) else None

    def is_the_others(self, event: Event, actor: Actor | None) -> bool:
        """Whether it lies in a loop that serves both, while the other's entry is in hand."""
        if not (take := self.take_behind(event)) or {take.actor, actor} != {*ACTORS}:
            return False
        is_own_too = any(role.site is take.role.site for role in self.roles_of(actor, "take"))
        return is_own_too or bool(take.role.flag) or not take.role.actor

    def marks_on_taking(self, role: Role) -> bool:
        """Whether a line marks the cell in hand, and not a neighbour."""
        marks = list(islice((mark for mark in self.handled.values() if mark.role is role), 5))
        return bool(marks) and all(self.in_hand(mark) == mark.cell for mark in marks)

    def take_roles(self, actor: Actor) -> list[Role]:
        """The lines at which this search takes up its cells, even if they never run."""
        takes = [*self.roles_of(actor, "take"), *self.roles_of(None, "take")]
        steps = self._steps_onwards(actor)
        return [take for take in takes if any(_leads_to(take, step) for step in steps)]

    def can_follow(self, actor: Actor) -> bool:
        return bool(self.take_roles(actor))

    def gates(self, actor: Actor) -> list[Gate]:
        return [gate for gate in self._gates if gate.role.actor == actor]

    def steps_back_to_the_start(self) -> set[Event]:
        """The tests of such steps, which may rightly turn them down."""
        gates = (gate for gate in self.gates("person") if gate.cell == self.race.start)
        return {gate.test for gate in gates if not self.marks_on_taking(gate.role)}

    def tests_on(self, actor: Actor, cell: Cell, before: int) -> list[int]:
        """The lines that have tested a step into a cell, the latest first."""
        gates = (gate for gate in reversed(self.gates(actor)) if gate.test.time < before)
        tests = (gate.test for gate in gates if gate.cell == cell)
        return list(dict.fromkeys(t.line for t in tests if not is_loop_condition(t.site.node)))

    def looks_for_a_mark(self, actor: Actor, cell: Cell, before: int) -> Iterator[Event]:
        """Where a step into a cell has read a grid that this search marks, the latest first."""
        marked = {role.site.subject for role in self.roles_of(actor, "step")}
        gates = (g for g in reversed(self.gates(actor)) if g.cell == cell and g.test.time < before)
        reads = (read for gate in gates for read in reads_in(gate.test))
        looks = (read for read in reads if read.rows[1:] and read.site.subject in marked)
        return (read for read in looks if self.cell_read_by(read) == cell)  # not the one in hand

    def seed_lines(self, actor: Actor, subject: str = "") -> list[int]:
        """Those that seed this grid or queue come first."""
        roles = sorted(self.roles_of(actor, "seed"), key=lambda role: role.site.subject != subject)
        return [role.site.line for role in roles]

    def mark_behind(self, read: Event) -> Mark | None:
        return self.handled.get(read.origin) if read.origin and read.rows else None

    def cell_read_by(self, read: Event) -> Cell | None:
        """If it is from a grid. One that no search writes to may lie as the others do."""
        if (mark := self.mark_behind(read)) and mark.event.keys == read.keys:
            return mark.cell
        keys = list(atoms_of(read.keys))
        grids = [role for each in self.roles.values() for role in each if role.site.kind == "write"]
        own = (role for role in grids if role.site.subject == read.site.subject)
        if role := next(own, None):
            return role.spelling.cell(keys, self.race)
        usual = grids[0].spelling if grids and keys[1:] else CellCoding(0, 1, 0)
        fitting = self._codings_by_walls.get(read.site.subject) or [usual]
        return (usual if usual in fitting else fitting[0]).cell(keys, self.race)

    def knows_the_grid(self, event: Event) -> bool:
        """Whether its lines agree on how it lies or, where none has a role, its walls tell."""
        roles = (role for each in self.roles.values() for role in each if role.writes_a_grid)
        own = {role.spelling for role in roles if role.site.subject == event.site.subject}
        return len(own) == 1 if own else bool(self._codings_by_walls.get(event.site.subject))

    @cached_property
    def _codings_by_walls(self) -> dict[str, list[CellCoding]]:
        """For each grid of letters, those by which its walls lie where the building's do."""
        codings = [CellCoding(row, 1 - row, offset) for offset in (0, 1) for row in (0, 1)]
        fitting: dict[str, list[CellCoding]] = {}
        letters = (e for e in self.events if len(e.rows) == 2 and e.value in ("#", "X", "."))
        own = {e for e in self.events if e.site.kind == "write" and stores_a_literal(e.site.node)}
        for read in (e for e in letters if own.isdisjoint((e, e.origin))):
            fitting[read.site.subject] = [
                coding
                for coding in fitting.get(read.site.subject, codings)
                if (cell := coding.cell(read.keys, self.race))
                if self.race.is_floor(cell) == (read.value == ".")
            ]
        return fitting

    def is_from_the_fires_grid(self, read: Event) -> bool:
        """By the grid's name or, since a function may know it by another, by its identity."""
        return bool(read.rows) and not self._fires_grids.isdisjoint(names_of_grid(read))

    @cached_property
    def _fires_grids(self) -> set[object]:
        roles = (role for actor in ("fire", None) for role in self.roles_of(actor, "seed", "step"))
        shared = {role.site for role in self.roles_of("person", "seed", "step")}
        names = {role.site.subject for role in roles if role.site not in shared}
        marks = (mark.event for mark in self.marks("fire") if mark.event.rows)
        return {*names, *(names_of_grid(event)[1] for event in marks)} - {None}

    def cell_named_by(self, test: Event) -> Cell | None:
        """The cell that a test reads, or whose coordinates it has. It may lie outside."""
        read = list(filter(None, map(self.cell_read_by, reads_in(test))))
        steps = (role for role in self._steps if role.calls == test.calls)
        spoken_of = [role for role in steps if _speaks_of(test.site.node, role)]
        spoken_of.sort(key=lambda role: not _has_a_sum(role))  # `r + down` holds `r` too
        is_seen = test.site.kind == "test" and test.time < self.span.stop
        named = list(filter(None, (self._cell_at(test, role) for role in spoken_of if is_seen)))
        # A test of a step may read the cell in hand too, for its time.
        only = [] if _are_several_ways(spoken_of) else named
        return next(chain((cell for cell in named if cell in read), read, only), None)

    def cell_tested_by(self, test: Event) -> Cell | None:
        """A test after the search may still be about the person's cell that was taken up last."""
        last = (take.cell for take in self._takes_before(test) if take.actor != "fire")
        return self.cell_at_hand(test) or next(last, None)

    def cell_at_hand(self, test: Event) -> Cell | None:
        """The one that a test names, or that its own loop has taken up, or else the start."""
        own = (take.cell for take in self._takes_before(test) if _leads_to(take.role, test))
        named = self.cell_named_by(self.test_that_names(test))
        return named or next(own, None) or self.start_named_by(test)

    def test_that_names(self, test: Event) -> Event:
        """The `if` around it, where it only asks something else, such as whose entry this is."""
        outer = None if self.cell_named_by(test) else enclosing_test(test, self.events)
        return outer if outer and self.cell_named_by(outer) else test

    def start_named_by(self, test: Event) -> Cell | None:
        """If a test speaks of the variables from which the person sets off."""
        seeds = (r for r in self.roles_of("person", "seed") if _speaks_of(test.site.node, r))
        start = self.race.start
        return start if any(self._cell_at(test, role) == start for role in seeds) else None

    def _takes_before(self, event: Event) -> Iterator[Mark]:
        """The latest first."""
        count = bisect_left(self._takes, event.time, key=lambda take: take.event.time)
        return (self._takes[at] for at in reversed(range(count)))

    @cached_property
    def _takes(self) -> list[Mark]:
        return [mark for mark in self.handled.values() if mark.role.act == "take"]

    @cached_property
    def _steps(self) -> list[Role]:
        return [*self.roles_of("person", "step"), *self.roles_of("fire", "step")]

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self.events)

    def _cell_at(self, test: Event, role: Role) -> Cell | None:
        """The cell that a step in the test's function would enter just then."""
        values = [a for node in role.coordinates for a in self._memory.atoms_of(node, test.time)]
        last = int(role.spelling.row != role.spelling.column)
        if len(role.coordinates) == 1 and role.spelling.row > role.spelling.column:
            values[:2] = values[1::-1]
        return role.spelling._replace(row=0, column=last).cell(values, self.race)

    @cached_property
    def _gates(self) -> list[Gate]:
        guarded: dict[tuple[Node, object], list[tuple[Role, bool, bool]]] = {}
        for role in self._steps:
            for calls, condition, needed in _guards_through_calls(role):
                knows = calls == role.calls and _knows_the_cell(condition, role)
                guarded.setdefault((condition, calls), []).append((role, needed, knows))
        return [
            Gate(
                role, test, bool(test.value) == opens, self._cell_at(test, role) if knows else None
            )
            for test in self.events[: self.span.stop]
            if test.site.kind == "test"
            for role, opens, knows in guarded.get((test.site.node, test.calls), ())
            if not self.is_the_others(test, role.actor)
        ]


def _speaks_of(condition: Node, role: Role) -> bool:
    """`r + 1 < n` speaks of the step to (r + 1, c), and `c == 0` does not."""
    texts = {"".join(node.text.split()) for node in condition.walk()}
    found = {node: "".join(node.text.split()) in texts for node in role.coordinates}
    return any(found.values()) and all(found[node] for node in found if node.kind == "sum")


def _has_a_sum(role: Role) -> bool:
    return any(node.kind == "sum" for node in role.coordinates)


def _are_several_ways(steps: Sequence[Role]) -> bool:
    """`r + 1 == h or c + 1 == w` speaks of two steps, and is about neither."""
    ways = {tuple(node.kind == "sum" for node in role.coordinates) for role in steps}
    return ways >= {(True, False), (False, True)}


def names_of_grid(event: Event) -> tuple[str, object]:
    return event.site.subject, event.rows[0].value[0]


def _guards_through_calls(role: Role) -> Iterator[tuple[object, Node, bool]]:
    for depth, site in enumerate((*role.calls, role.site)):
        for condition, needed in guards_of(site.node).items():
            yield role.calls[:depth], condition, needed


def _knows_the_cell(condition: Node, role: Role) -> bool:
    """Whether nothing between a test and a step sets the variables of the step's cell."""
    scope = role.site.node.inside("function") or [*role.site.node.ancestors()][-1]
    for node in scope.all("assign", "update", "declarator", "for"):
        if condition.start < node.start < role.site.node.start or (
            node.kind == "for" and node.condition is condition
        ):
            target = node.part("left", "declarator", "name", "argument", "update", "increment")
            is_element = target is not None and target.kind == "index"
            if target and not is_element and _names(target) & _variables(role):
                return False
    return True


def _names(node: Node) -> set[str]:
    return {each.text for each in node.walk() if "identifier" in each.type}


def _variables(role: Role) -> frozenset[str]:
    return frozenset().union(*(node.variables or {node.text} for node in role.coordinates))


def _leads_to(take: Role, step: Role | Event) -> bool:
    node, depth = take.site.node, len(take.calls)
    scope = node if take.site.kind in ("item", "entry") else node.inside("for", "while", "function")
    site = (*step.calls, step.site)[depth : depth + 1]
    is_within = scope is not None and any(scope.holds(each.node) for each in site)
    if take.site.kind == "entry" and any(each.node.inside("while") for each in site):
        return False  # the function is given the start, and its loop takes the other cells
    return is_within and step.calls[:depth] == take.calls
