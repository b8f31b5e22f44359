"""What a run's variables hold at some moment, as far as its probes have told."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable, Sequence
from operator import add, attrgetter, floordiv, mod, mul, sub
from typing import Any

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event, atoms_of
from fire_escape.judge.trace.sites import is_literal, literal_value, place_of

_OPERATORS = {"+": add, "-": sub, "*": mul, "/": floordiv, "//": floordiv, "%": mod}


class Memory:
    """It can work out an expression that the program has not reached, such as `r + down[k]`."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._by_root: dict[str, list[Event]] = defaultdict(list)
        for event in events:
            if place := event.site.place:
                self._by_root[place.root].append(event)
        self._histories: dict[str, dict[Hashable, list[Event]]] = {}

    def atoms_of(self, node: Node, time: int) -> list[Any]:
        return list(atoms_of(self._value_of(node, time)))

    def _value_of(self, node: Node, time: int) -> Any:
        node = node.bare
        if is_literal(node):
            return literal_value(node)
        if node.kind == "sum":
            left, right = (self._value_of(part, time) for part in node.parts)
            is_defined = type(left) is type(right) is int and (right or node.sign in "+-*")
            return _OPERATORS[node.sign](left, right) if is_defined else None
        if not (place := place_of(node)):
            return None
        keys = tuple(atom for key in place.keys for atom in self.atoms_of(key, time))
        whole = self._told(place.root, (), "", time)
        own = self._told(place.root, keys, place.field, time)
        if whole and len(keys) == 1 and isinstance(whole.value, list):
            is_outdated = own and whole.time < own.time <= time
            if keys[0] in range(len(whole.value)) and not is_outdated:
                return whole.value[keys[0]]
        return own and own.value

    def _told(self, root: str, keys: tuple[Any, ...], field: str, time: int) -> Event | None:
        history = self._histories_of(root).get((keys, field), [])
        if known := bisect(history, time, key=attrgetter("time")):
            return history[known - 1]
        # A table of directions never changes, so a later read tells what it holds now.
        return next((e for e in history if e.site.kind == "read" and e.rows), None)

    def _histories_of(self, root: str) -> dict[Hashable, list[Event]]:
        if root not in self._histories:
            histories = self._histories[root] = defaultdict(list)
            for event in self._by_root[root]:
                assert event.site.place
                histories[tuple(atoms_of(event.keys)), event.site.place.field].append(event)
        return self._histories[root]
