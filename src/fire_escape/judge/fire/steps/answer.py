"""Follows a printed answer back to the line that made it."""

from collections.abc import Iterator, Sequence
from typing import Any

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event, atoms_of
from fire_escape.judge.trace.flow import controller, deciders, guards_of, outer_controller, reads_in
from fire_escape.judge.trace.sites import Site, is_in_main
from fire_escape.judge.trace.tracer import Trace


def carriers_of_answer(trace: Trace) -> list[Event]:
    return carriers_of(b"".join(trace.run.stdout.split()[-1:]).decode(errors="replace"), trace)


def carriers_of(word: str, trace: Trace) -> list[Event]:
    """The statements that passed on a word of the output, from the print back to its maker."""
    prints = [each for each in trace.events if each.site.kind == "print"]
    # A LeetCode solution returns its answer.
    returns = [e for e in trace.events if e.site.node.type == "return_statement" and not e.calls]
    returns = [each for each in returns if not is_in_main(each.site.node)]
    carrying = ([each for each in kind if carries(each, word)] for kind in (prints, returns))
    chain = next(filter(None, carrying), prints or returns)[-1:]
    while chain and (earlier := _earlier_carrier(chain[-1], word)):
        chain.append(earlier)
    return chain


def _earlier_carrier(statement: Event, word: str) -> Event | None:
    holders = [each for each in _within(statement) if _holds(each.value, word)]
    if statement.site.kind == "call":  # the row or the column of an entry may be the same number
        wanted = [*statement.site.operands[-1:], *filter(None, [statement.site.node.receiver])]
        holders = [each for node in wanted for each in holders if node.holds(each.site.node)]
    elif place := statement.site.place:  # and so may an index
        holders = [e for e in holders if not any(key.holds(e.site.node) for key in place.keys)]
    origins = [statement.origin] if statement.site.kind == "write" else []
    for origin in filter(None, [*(each.origin for each in holders), *origins]):
        origin = origin.origin or origin if origin.site.kind == "read" else origin
        if origin.time < statement.time and carries(origin, word):
            return origin
    return None


def _within(event: Event) -> Iterator[Event]:
    for each in event.inputs:
        if each.site.kind not in ("row", "test"):
            yield each
            if not each.rows and not (each.site.kind == "call" and each.origin):
                yield from _within(each)


def carries(statement: Event, word: str) -> bool:
    if statement.site.kind == "write":
        return _holds(statement.value, word)
    values = [statement.value_of(node) for node in statement.site.operands]
    is_quoted = any(word in each.text for each in statement.site.node.all("text"))
    return is_quoted or _holds([values, [each.value for each in _within(statement)]], word)


def _holds(value: Any, word: str) -> bool:
    return any(word in str(atom).split() for atom in atoms_of(value))


def reads_behind(statements: Sequence[Event], events: Sequence[Event]) -> list[Event]:
    """What these read, and what the tests behind them read."""
    deciding = (*statements, *tests_behind(statements, events))
    return [read for each in deciding for read in reads_in(each)]


def variables_behind(statements: Sequence[Event], events: Sequence[Event]) -> set[str]:
    return {read.site.subject for read in reads_behind(statements, events) if not read.rows}


def guards_of_the_answer(
    carriers: Sequence[Event], events: Sequence[Event], sites: Sequence[Site]
) -> set[Node]:
    """The conditions on which its variables are set, whether or not they have been."""
    names = variables_behind(carriers, events)
    writes = (site for site in sites if site.kind == "write" and site.subject in names)
    return {guard for site in writes for guard in guards_of(site.node)}


def tests_behind(statements: Sequence[Event], events: Sequence[Event]) -> list[Event]:
    """The tests that let these happen, and those that set the flags which they ask."""
    found: dict[Event, None] = {}
    for _ in range(3):
        calls = (e for each in statements for e in each.inputs if e.site.kind == "call")
        statements = [*statements, *(call.origin for call in calls if call.origin)]
        inner = [test for each in statements for test in _tests_within(each)]
        tests = [*inner, *filter(None, (_test_before(each, events) for each in statements))]
        found |= dict.fromkeys(tests)
        parts = (part for test in tests for part in (*test.inputs, *deciders(test)))
        asked = (
            each for part in parts for each in (*reads_in(part), *part.inputs) if not each.rows
        )
        statements = list(dict.fromkeys(each.origin for each in asked if each.origin))
    return list(found)


def _test_before(statement: Event, events: Sequence[Event]) -> Event | None:
    """A function that prints the answer is called only once that is known."""
    return (outer_controller if statement.site.kind == "print" else controller)(statement, events)


def _tests_within(event: Event) -> Iterator[Event]:
    for each in event.inputs:
        yield from [each] if each.site.kind == "test" else _tests_within(each)
