"""What the probes of one run have reported, with each value linked to those that it came from.

A probe writes `site` or `site,value` between the bytes 1E and 1F to standard output, where the
value is JSON, cut short after 64 atoms. Each site falls silent after `OFTEN` reports.
"""

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, final

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.sites import Site, is_literal, literal_value

OFTEN = 4000  # as in each language's probes
MOST_EVENTS = 40_000
REPORT = re.compile(rb"\x1e([^\x1e\x1f]*)\x1f")


@final
@dataclass(eq=False, slots=True)
class Event:
    site: Site
    value: Any
    time: int  # its index among the run's events
    calls: tuple[Site, ...]  # that it lies within, the outermost first, without recursion
    inputs: "list[Event]" = field(default_factory=list)
    origin: "Event | None" = None  # what last set the place that it reads, or what a call returned

    @property
    def line(self) -> int:
        return self.site.line

    def input_at(self, node: Node) -> "Event | None":
        """The event of an expression inside this one."""
        node = node.bare
        for each in self.inputs:
            if each.site.node is node and each.site.kind != "row":
                return each
        within = (each for each in self.inputs if each.site.node.holds(node))
        return next(filter(None, (each.input_at(node) for each in within)), None)

    def value_of(self, node: Node) -> Any:
        if is_literal(node.bare):
            return literal_value(node.bare)
        event = self if node is self.site.node else self.input_at(node)
        return event and event.value

    @property
    def keys(self) -> tuple[Any, ...]:
        return tuple(map(self.value_of, self.site.place.keys)) if self.site.place else ()

    @property
    def rows(self) -> list["Event"]:
        return [each for each in self.inputs if each.site.kind == "row"]


def atoms_of(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple):
        for item in value:
            yield from atoms_of(item)
    else:
        yield value


def events_in(
    output: bytes, sites: Sequence[Site], of_a_site: int, in_all: int
) -> tuple[list[Event], set[Site]]:
    """The first events, and the sites that fell silent, of each of which `of_a_site` are kept.

    Raises `ValueError` if the program's own output imitates a probe.
    """
    reports = REPORT.findall(output)
    keys = [report[: report.find(b",") + 1] or report for report in reports]
    left = {key: of_a_site for key, count in Counter(keys).items() if count >= OFTEN}
    taken: list[bytes] = []
    for key, report in zip(keys, reports, strict=True):
        if key in left:
            left[key] -= 1
        if left.get(key, 0) >= 0:
            taken.append(report)
        if len(taken) == in_all:
            break
    linker = _Linker()
    for number, *value in json.loads(b"[[%s]]" % b"],[".join(taken) if taken else b"[]"):
        if number not in range(len(sites)):
            raise ValueError(number)
        linker.add(sites[number], value)
    linker.finish_return()  # of a LeetCode solution, whose caller has no probes
    return linker.events, {sites[int(key.rstrip(b","))] for key in left}


class _OpenCall(NamedTuple):
    site: Site
    calls: tuple[Site, ...]  # around it
    hidden: dict[Hashable, Event]  # the caller's variables, whose names it uses too
    returning: Event | None  # the caller's return, whose value it helps to work out


class _Linker:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.latest: dict[Site, Event] = {}
        self.stored: dict[Hashable, Event] = {}  # the last write to each variable and element
        self.touched: dict[str, Event] = {}  # the last statement that may have changed it whole
        self.open_calls: list[_OpenCall] = []
        self.calls: tuple[Site, ...] = ()
        self.entered: set[Site] = set()  # the calls of the program's own functions
        self.returned: Event | None = None

    def add(self, site: Site, reported: list[Any]) -> None:
        if site.kind in ("call", "print") and not reported:
            self.open_calls.append(_OpenCall(site, self.calls, {}, self.returned))
            self.returned = None
            return
        value = reported[0] if reported else None
        event = Event(site, value + site.change if type(value) is int else value, 0, self.calls)
        event.time, event.inputs = len(self.events), self._inputs_of(site)
        if site.kind == "read":
            event.origin = self._setter_of(event)
        elif site.kind == "write":
            self._store(event)
        elif site.kind == "entry" and self.open_calls:
            self._enter(event)
        elif site.kind in ("call", "print"):
            self._leave(event)
        elif site.node.type == "return_statement":
            self.returned = event
        self.latest[site] = event
        self.events.append(event)

    def _inputs_of(self, site: Site, since: int | None = None) -> list[Event]:
        if since is None:
            since = self.latest[site].time if site in self.latest else -1
        found = (self.latest.get(each) for each in site.inputs)
        return [each for each in found if each and each.time > since]

    def _enter(self, entry: Event) -> None:
        """Give each parameter its argument as its origin."""
        call = self.open_calls[-1].site
        self.entered.add(call)
        if call not in self.calls and call.node.inside("function") is not entry.site.node:
            self.calls = entry.calls = (*self.calls, call)
        arguments = Event(call, None, 0, (), self._inputs_of(call))
        for parameter, argument in zip(entry.inputs, call.node.arguments, strict=False):
            parameter.origin = arguments.input_at(argument)

    def _leave(self, event: Event) -> None:
        while any(each.site is event.site for each in self.open_calls):
            call, self.calls, hidden, returning = self.open_calls.pop()
            if call is event.site:
                self.stored |= hidden
                event.calls, event.origin = self.calls, self.finish_return()
                self.returned = returning
                break
        is_a_statement = event.site.node.is_under("simple")
        if is_a_statement and not event.origin and event.site not in self.entered:
            self._touch(event)

    def finish_return(self) -> Event | None:
        """A return reports before its value is worked out. `return True` stands for its test."""
        returned, self.returned = self.returned, None
        if returned:
            returned.inputs = self._inputs_of(returned.site, returned.time)
            before = self.events[returned.time - 1]
            node = returned.site.node
            is_plain = node.parts[:1] == node.all("truth")  # true, false or nothing
            if is_plain and before.site.kind == "test":
                returned.origin = before
        return returned

    def _touch(self, call: Event) -> None:
        """Such as `q.push(cell)`, `fill(row, -1)` or `scanf("%s", row)`."""
        node = call.site.node
        if receiver := node.receiver:
            while receiver.kind == "call" and receiver.receiver:  # `out.append(n).append("\n")`
                receiver = receiver.receiver
            self.touched[receiver.text] = call
        if call.site.kind == "call" and len(node.arguments) > 1:
            first, *others = node.arguments
            for target in others if first.kind == "text" else [first]:
                self.touched |= dict.fromkeys(list(_names_in(target))[:1], call)

    def _store(self, write: Event) -> None:
        slots = _slots_of(write)
        write.origin = self.stored.get(slots[0]) if write.site.node.is_under("update") else None
        is_local = not write.site.node.is_under("assign", "update", "list") and not write.rows
        for slot in slots:
            if is_local and self.open_calls and slot in self.stored:
                self.open_calls[-1].hidden.setdefault(slot, self.stored[slot])
            self.stored[slot] = write

    def _setter_of(self, read: Event) -> Event | None:
        """The write of this very value, or else whatever last made or changed the whole."""
        place = read.site.place
        assert place
        slots = _slots_of(read)
        written = [self.stored.get(slot) for slot in slots]
        whole = self.stored.get(place.root) or self.stored.get(place.variable)
        is_made_anew = whole and place.keys and not is_handed_over(whole)
        for write in written:
            is_outdated = write and whole and is_made_anew and write.time < whole.time
            if write and write.value == read.value and not is_outdated:
                return write
        while whole and place.keys and whole.origin and whole.origin.origin:  # a parameter
            whole = whole.origin.origin
        # A field is set with its whole element too, and an element with its whole row.
        own = [slot for slot in slots if isinstance(slot, tuple)]
        holders = [(name, keys if field else keys[:-1], "") for name, keys, field in own]
        holder = next(filter(None, map(self.stored.get, holders)), None)  # by its row, if known
        others = filter(None, [whole, self.touched.get(place.root), holder])
        return max(others, key=lambda each: each.time, default=None)


def is_handed_over(write: Event) -> bool:
    """Whether it only gives a name to what a caller, a function or another variable had."""
    givers = (each for each in write.inputs if each.site.node.role in ("right", "value"))
    return bool(write.origin) or any(each.origin for each in givers)


def _names_in(node: Node) -> Iterator[str]:
    return (each.text for each in node.walk() if each.is_variable)


def _slots_of(event: Event) -> list[Hashable]:
    """An element is known by its row, whatever name leads there, and failing that by its name."""
    place = event.site.place
    if not place or not place.keys:
        return [event.site.node.text]
    keys = tuple(atoms_of(event.keys))
    identity, size = event.rows[-1].value if event.rows else (None, None)
    last = keys[-1:] if len(place.rows) == len(keys) else keys
    if size and event.site.node.type == "subscript" and last[0] in range(-size, 0):
        last = (size + last[0], *last[1:])  # Python counts these from the end
    by_name = place.root, keys, place.field
    return [by_name] if identity is None else [(identity, last, place.field), by_name]
