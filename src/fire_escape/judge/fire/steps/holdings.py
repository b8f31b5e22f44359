"""What a program's grids, queues and variables hold after each step of a traced run.

Probes see few of the ways in which these change. So a read that tells something new counts too,
and its value is dated back to the step that must have put it there.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from fire_escape.judge.evidence import Change
from fire_escape.judge.fire.steps.marks import Mark
from fire_escape.judge.fire.steps.roles import CellCoding, values_in
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.wording import spelt
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event, atoms_of
from fire_escape.judge.trace.sites import is_literal, name_of, names_bound_by
from fire_escape.language import gettext
from fire_escape.model.cells import Cell

LONGEST_TEXT, MOST_ATOMS = 60, 64  # that a probe reports whole
_ADDS, _REMOVES = "push|add|append|offer|emplace|enq|unshift", "pop|poll|shift|remove|deq"
_IN_FRONT = "left|front|First|unshift"

Keys = tuple[Any, ...]


def shown(value: Any) -> str:
    return spelt(value).format()


class Holdings:
    """`step_of` has the step of each event. `changes` and `looks` are by step."""

    def __init__(self, search: Search, step_of: Sequence[int]) -> None:
        self.changes: dict[int, list[Change]] = defaultdict(list)
        self.looks: dict[int, list[tuple[str, Cell]]] = defaultdict(list)
        self.offsets: dict[str, int] = {}  # of each grid, by its title
        self._search, self._step_of = search, step_of
        self._known: dict[str, dict[Keys, tuple[Any, int]]] = defaultdict(dict)  # and since when
        self._renewed: dict[tuple[str, Keys], int] = {}  # when a whole, or a row, last changed
        self._fronts: dict[str, int] = {}  # of queues that are arrays with a moving head
        fed = (mark for mark in search.handled.values() if mark.role.act != "take")
        self._owners = {_entry_of(mark.event): mark.actor for mark in fed}
        events = search.events[: len(step_of)]
        self._names = dict(_names_of(events))
        self._grids = self._grids_in(events)
        self._queues = self._queues_in(events)
        own = {name_of(each.site.node) for each in events if each.site.kind == "entry"} - {""}
        self._home_made = {self._names[e] for e in events if _method_of(e) in own} & self._queues
        for event in events:
            if any(call.subject in self._home_made for call in event.calls):
                continue  # of such a class we show what it stands for, and not its fields
            if event in self._names and event.site.place:
                self._note(event, self._names[event])
            elif event in self._names and self._is_a_list(self._names[event]):
                self._call(event, self._names[event])

    def _grids_in(self, events: Sequence[Event]) -> dict[str, tuple[CellCoding, Event]]:
        """One that no search writes to is taken to lie as the others do."""
        writes = (m for m in self._search.handled.values() if m.event.site.kind == "write")
        marks = [m for m in writes if m.event in self._names and _is_indexed_by_cell(m)]
        grids = {self._names[m.event]: (m.role.spelling, m.event) for m in marks}
        square = (m.role.spelling for m in marks if len(m.event.keys) == 2)
        usual = next(square, CellCoding(0, 1, 0))
        tables = _written_out(events[0].site.node)
        for event in events:
            keys = event.site.place.keys if event.site.place else ()
            if (
                len(keys) == 2
                and not any(map(is_literal, keys))
                and event.site.subject not in tables
            ):
                grids.setdefault(self._names[event], (usual, event))
        return grids

    def _queues_in(self, events: Sequence[Event]) -> set[str]:
        marks = (mark for mark in self._search.handled.values() if mark.role.act != "take")
        fed = [m.event for m in marks if m.event.site.node.receiver or len(m.event.keys) == 1]
        added, removed = (
            {self._names[each] for each in events if re.match(methods, _method_of(each))}
            for methods in (_ADDS, _REMOVES)
        )
        names = {self._names[each] for each in fed if each in self._names} | (added & removed)
        return names - set(self._grids)

    def _note(self, event: Event, name: str) -> None:
        keys, step = tuple(atoms_of(event.keys)), self._step_of[event.time]
        if name in self._grids and None not in keys:
            self._in_grid(event, name, keys)
        elif name in self._queues and len(keys) == 1 and type(keys[0]) is int:
            self._in_array(event, name, keys[0])
        elif name in self._home_made:
            self._hold(name, [] if event.site.kind == "write" else self._entries(name), step)
        elif not keys and (event.site.kind == "write" or self._is_news(event, name)):
            if event.site.kind == "write":
                self._fronts[name], self._renewed[name, ()] = 0, step
            elif name in self._queues:
                step = max(self._renewed.get((name, ()), 0), self._origin_of(event))
            step = max(step, self._known[name].get((), (0, 0))[1])
            self._hold(name, event.value, step, is_forced=event.site.kind == "write")

    def _is_news(self, read: Event, name: str) -> bool:
        """A field that no line sets, such as `q.length`, would be out of date at once."""
        is_followed = read.site.node.kind != "member" or name in self._queues or self._known[name]
        return read.value is not None and bool(is_followed)

    def _origin_of(self, event: Event) -> int:
        return self._step_of[event.origin.time] if event.origin else 0

    def _hold(self, name: str, value: Any, step: int, *, is_forced: bool = False) -> None:
        if not is_forced and self._known[name].get((), (None, 0))[0] == value:
            return
        self._known[name][()] = value, step
        if name in self._queues:
            entries = value[self._fronts.get(name, 0) :] if isinstance(value, list) else []
            owned = tuple((shown(e), self._owners.get(tuple(atoms_of(e)))) for e in entries)
            if _size_of(value) >= MOST_ATOMS and not self._fronts.get(name):
                owned = (*owned[:-2], ("…", None))  # the report of it may have been cut short
            self.changes[step].append(Change("queue", name, owned))
        else:
            is_opaque = value != [] and all(each is None for each in atoms_of(value))
            self.changes[step].append(Change("variable", name, not is_opaque and shown(value)))

    def _is_a_list(self, name: str) -> bool:
        return name in self._queues or isinstance(self._known[name].get((), [None])[0], list)

    def _entries(self, name: str) -> list[Any]:
        value, _ = self._known[name].get((), ([], 0))
        return list(value) if isinstance(value, list) else []

    def _call(self, call: Event, name: str) -> None:
        """A guess, which the next report of that queue corrects."""
        entries, method, step = self._entries(name), _method_of(call), self._step_of[call.time]
        if re.match(_ADDS, method) and (values := list(values_in(call))):
            place = 0 if re.search(_IN_FRONT, method) else len(entries)
            entries.insert(place, values if values[1:] else values[0])
        elif re.match(_REMOVES, method) and entries:
            entries.remove(call.value if call.value in entries else entries[0])
        self._renewed[name, ()] = step
        self._hold(name, entries[:MOST_ATOMS], step)

    def _in_array(self, event: Event, name: str, index: int) -> None:
        entries, mark = self._entries(name), self._search.handled.get(event)
        if event.site.kind == "write" and 0 <= index <= len(entries):
            entries[index:] = [event.value]
            self._fronts[name] = min(self._fronts.get(name, 0), index)
        elif mark and not is_literal(event.site.node.parts[-1]):
            self._fronts[name] = index + 1
        self._hold(name, entries, self._step_of[event.time], is_forced=True)

    def _in_grid(self, event: Event, name: str, keys: Keys) -> None:
        step, known, usual = self._step_of[event.time], self._known[name], self._grids[name][1]
        depth, is_write = len(list(atoms_of(usual.keys))), event.site.kind == "write"
        found = dict(_elements(keys, event.value, depth - len(keys)))
        if depth != len(usual.keys) and not keys:  # a dictionary reports its keys
            found = {}
        if event.site.place and event.site.place.field:
            found = {(*each, event.site.place.field): value for each, value in found.items()}
        if is_write and len(keys) < depth:
            self._forget(name, [each for each in known if each[: len(keys)] == keys], step)
            self._renewed[name, keys] = step
        for each, value in found.items():
            if is_write:
                self._set(name, each, value, step, event)
            elif each not in known or known[each][0] != value:
                self._reveal(name, each, value, event)
        if not is_write and len(keys) == depth:
            self.looks[step] += filter(None, (self._place(name, each) for each in found))

    def _reveal(self, name: str, keys: Keys, value: Any, read: Event) -> None:
        known, origin = self._known[name], read.origin
        renewals = (self._renewed.get((name, keys[:count]), 0) for count in range(len(keys) + 1))
        step = max(self._origin_of(read), *renewals)
        if keys in known:
            step = step if step > known[keys][1] else self._step_of[read.time]
            if not (origin and origin.keys):  # such as a fill, which has changed other cells too
                self._forget(name, [k for k, (_, since) in known.items() if since < step], step)
        self._set(name, keys, value, step, origin if step == self._origin_of(read) else None)

    def _forget(self, name: str, cells: list[Keys], step: int) -> None:
        for keys in cells:
            self._set(name, keys, None, step, None)
            del self._known[name][keys]
            self._renewed[name, keys] = step

    def _set(self, name: str, keys: Keys, value: Any, step: int, writer: Event | None) -> None:
        self._known[name][keys] = value, step
        if place := self._place(name, keys):
            mark = writer and self._search.handled.get(writer)
            text = value is not None and shown(value)
            change = Change("grid", place[0], text, place[1], mark and mark.actor, bool(writer))
            self.changes[step].append(change)

    def _place(self, name: str, keys: Keys) -> tuple[str, Cell] | None:
        """The title of a grid, such as `seen[row][column][1]`, and a cell in or by the building."""
        spelling, race = self._grids[name][0], self._search.race
        cell = spelling.cell(keys, race)
        if not cell or not all(-1 <= each <= max(race.shape) for each in cell):
            return None
        axes = {spelling.row: gettext("row"), spelling.column: gettext("column")}
        axes = axes if len(axes) > 1 else {spelling.row: gettext("cell")}
        title = name + "".join(
            key if isinstance(key, str) else f"[{axes.get(at, key)}]" for at, key in enumerate(keys)
        )
        self.offsets[title] = spelling.offset
        return title, cell


def _names_of(events: Sequence[Event]) -> Iterator[tuple[Event, str]]:
    """What each event acts on. A parameter that stands for a grid or a queue takes its name."""
    aliases: dict[tuple[object, str], str] = {}

    def resolved(event: Event) -> str:
        scopes = (each for each in event.site.node.ancestors() if each.kind == "function")
        names = (aliases.get((scope, event.site.subject)) for scope in scopes)
        return next(filter(None, names), event.site.subject)

    for event in events:
        if event.site.kind == "write" and not event.keys:
            given, own = event.origin, (event.site.node.inside("function"), event.site.subject)
            is_passed = given and given.site.kind == "read" and not given.keys
            if given and is_passed and not isinstance(given.value, int | float | str):
                aliases[own] = resolved(given)
                continue
            aliases.pop(own, None)
        if event.site.place or event.site.node.receiver:
            yield event, resolved(event)


def _written_out(anywhere: Node) -> set[str]:
    """The names of the tables whose numbers stand in the source, such as that of the directions."""
    *_, root = anywhere.ancestors()
    values = ((node, node.part("right", "value")) for node in root.all("assign", "declarator"))
    tables = (node for node, v in values if v and not v.variables and len(v.all("number")) > 3)
    return {name.text for node in tables for name in names_bound_by(node.parts[0])}


def _entry_of(event: Event) -> tuple[Any, ...]:
    return values_in(event)[len(event.keys) :]


def _is_indexed_by_cell(mark: Mark) -> bool:
    return max(mark.role.spelling[:2]) < len(list(atoms_of(mark.event.keys)))


def _size_of(value: Any) -> int:
    return 1 + sum(map(_size_of, value)) if isinstance(value, list) else 1


def _method_of(event: Event) -> str:
    node = event.site.node
    return node.method.text if event.site.kind == "call" and node.receiver and node.method else ""


def _elements(keys: Keys, value: Any, depth: int) -> Iterator[tuple[Keys, Any]]:
    if depth == 0 and value is not None:
        yield keys, value
    elif depth > 0 and isinstance(value, list | str) and len(value) != LONGEST_TEXT:
        for index, item in enumerate(value):
            yield from _elements((*keys, index), item, depth - 1)
