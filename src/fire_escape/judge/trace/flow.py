"""How control and values flow through a run: what guards a line, and what decided a test."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event


def guards_of(node: Node) -> dict[Node, bool]:
    """The conditions in its function on which it depends, each with the outcome that it needs."""
    return dict(_guards(node))


def _guards(node: Node) -> Iterator[tuple[Node, bool]]:
    for parent in node.ancestors():
        if parent.kind == "function":
            return
        condition = parent.condition if parent.kind in ("if", "while", "for") else None
        if condition and not node.holds(condition) and not condition.holds(node):
            yield condition, node.role != "alternative"
        earlier = [part for part in parent.parts if part.end <= node.start]
        for other in reversed(earlier):
            if other.type == "elif_clause" and other.condition:
                yield other.condition, False
            elif parent.kind == "block" and other.kind == "if":
                yield from _ways_past(other)
        node = parent


def _ways_past(statement: Node) -> Iterator[tuple[Node, bool]]:
    """For each jump in an `if`, the nearest condition, with the outcome that avoids the jump."""
    for jump in statement.walk():
        if jump.sign in ("break", "continue") and any(map(statement.holds, loops_around(jump))):
            continue  # it stays within the `if`
        if is_jump(jump) and (branch := jump.inside("if", "for", "while")) and branch.kind == "if":
            is_else = any(p.role == "alternative" and p.holds(jump) for p in branch.parts)
            if branch.condition:
                yield branch.condition, is_else


def is_jump(node: Node) -> bool:
    is_exit = node.kind == "call" and node.method is not None and node.method.text == "exit"
    return node.kind == "jump" or is_exit


def is_an_order(node: Node) -> bool:
    """Whether it asks which of two values is the smaller."""
    return node.kind == "compare" and node.sign[0] in "<>"


def compares_times(part: Event) -> bool:
    """Whether it asks if what a grid holds is smaller or larger than another variable."""
    reads = list(reads_in(part)) if is_an_order(part.site.node) else []
    return len(reads) > 1 and any(read.rows[1:] for read in reads)


def loops_around(node: Node) -> list[Node]:
    """The innermost first."""
    return [each for each in node.ancestors() if each.kind in ("for", "while")]


def deciders(test: Event) -> list[Event]:
    """The parts that settled a test, followed into the flags and functions that it asks."""
    parts = {each.site.node: each for each in test.inputs}
    found: list[Event] = []
    for part in _deciding(test.site.node, bool(test.value), parts):
        inner = _test_behind(part)
        found += (inner and deciders(inner)) or [part]
    return found


def _deciding(node: Node, outcome: bool, parts: dict[Node, Event]) -> list[Event]:
    node = node.bare
    if node.kind == "not":
        return _deciding(node.parts[0], not outcome, parts)
    if node.kind != "logic":
        return [parts[node]] if node in parts else []
    sides = [side for side in node.parts if any(map(side.holds, parts))]
    needs_all = outcome == (node.sign in ("&&", "and"))
    chosen = sides if needs_all else sides[-1:]
    return [part for side in chosen for part in _deciding(side, outcome, parts)]


def _test_behind(part: Event) -> Event | None:
    is_flag = part.site.node.kind == "name" or part.site.node.kind == "call"
    origin = part.inputs[0].origin if is_flag and part.inputs else None
    if not origin:
        return None
    tests = (each for each in origin.inputs if each.site.kind == "test")
    before = origin.origin if origin.site.kind == "jump" else None
    is_its_guard = before and before.site.node in guards_of(origin.site.node)
    return next(tests, before if is_its_guard else None)


def controller(event: Event, events: Sequence[Event]) -> Event | None:
    """The last test of an `if` that let this event happen."""
    guards = _if_guards(event.site.node)
    for time in range(event.time - 1, -1, -1) if guards else ():
        if events[time].site.kind == "test" and events[time].site.node in guards:
            return events[time]
    return None


def outer_controller(event: Event, events: Sequence[Event]) -> Event | None:
    """Its controller or, if its function has none, that of the nearest call around it."""
    sites = (event.site, *reversed(event.calls))
    return next(filter(None, (controller(replace(event, site=e), events) for e in sites)), None)


def whole_test(test: Event, events: Sequence[Event]) -> Event:
    """The test of which it is a part, if it lies in a function that this one asks."""
    calls = (site.node for site in test.calls[-1:] if not test.site.node.inside("for", "while"))
    later = (each for each in events[test.time :] if each.site.kind == "test")
    askers = (e for call in calls for e in later if e.site.node.holds(call))
    return next(askers, test)


def enclosing_test(event: Event, events: Sequence[Event]) -> Event | None:
    """Its controller, unless that lies before it and has only not jumped."""
    test = controller(event, events)
    branch = test and test.site.node.inside("if")
    return test if branch and branch.holds(event.site.node) else None


@lru_cache(maxsize=1024)
def _if_guards(node: Node) -> frozenset[Node]:
    """Python's test for being the main module decides nothing."""
    tests = (each for each in guards_of(node) if "__name__" not in each.variables)
    return frozenset(each for each in tests if not is_loop_condition(each))


def is_loop_condition(condition: Node) -> bool:
    owner = condition.inside("if", "while", "for", "choice")
    return owner is not None and owner.kind in ("while", "for") and owner.condition is condition


def reads_in(event: Event) -> Iterator[Event]:
    """The variables and elements that one expression reads, but not those in its indices."""
    for each in event.inputs:
        if each.site.kind == "read":
            yield each
        elif each.site.kind == "call" and each.origin:
            yield from reads_in(each.origin)
        elif each.site.kind != "row":
            yield from reads_in(each)


def sources_of(event: Event, depth: int) -> Iterator[Event]:
    """The writes and calls that its value came from, the nearest first."""
    layer, seen = [event], {event}
    for _ in range(depth):
        reads = (read for each in layer for read in (each, *reads_in(each)))
        origins = dict.fromkeys(read.origin for read in reads if read.origin)
        layer = [origin for origin in origins if origin not in seen]
        seen.update(layer)
        yield from layer


def origins_of_indices(element: Event) -> list[Event]:
    """The writes of the variables by which it is indexed."""
    keys = element.site.place.keys if element.site.place else ()
    return [read.origin for read in all_reads(element) if read.origin and read.site.node in keys]


def sums_among(writes: Iterable[Event]) -> list[Node]:
    """Their statements that add or subtract, as one that works out a neighbour does."""
    statements = filter(None, (write.site.node.statement for write in writes))
    return [each for each in statements if each.kind not in ("for", "function") and each.all("sum")]


def all_reads(event: Event) -> Iterator[Event]:
    """With those in its indices."""
    for each in event.inputs:
        yield from [each] * (each.site.kind == "read")
        yield from all_reads(each)
