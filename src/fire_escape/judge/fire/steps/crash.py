"""The line of a crash, with the index and the size where a bad index caused it."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import islice
from textwrap import shorten
from typing import NamedTuple

from fire_escape.formats.writer import shape_of
from fire_escape.judge.fire.outputs import flaw_in
from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE
from fire_escape.judge.fire.steps.needless_walk import walk_with_no_way
from fire_escape.judge.fire.steps.repeats import entered_for_ever, search_in
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import lines_behind, provenance, quoted, said, spelt
from fire_escape.judge.languages.record import CompileError
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.languages.tracebacks import crash_line, exception_in
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import (
    guards_of,
    is_an_order,
    is_loop_condition,
    loops_around,
    reads_in,
)
from fire_escape.judge.trace.sites import Site, is_in_main, is_literal, literal_value, place_of
from fire_escape.language import N_, gettext
from fire_escape.problems.table import ROUTE

_INDEX_AND_SIZE = re.compile(r"(?i)index (-?\d+) out of bounds for (?:length |type '.*?\[)(\d+)")
_COMPLAINT = re.compile(r"runtime error: (.*)|Assertion '(.*)' failed|AddressSanitizer: ([\w-]+)")
_OWN_END = re.compile(r"(?:(?:\w+[.:]+)?_?(?:exit|quit)|return)[ (]*(-?\d{1,3})[ );]*")
_SUMMARIES = {
    **dict.fromkeys(
        ("size()", "buffer-overflow", "out of bounds"), N_("An index is out of bounds.")
    ),
    "empty()": N_("The program takes from a queue or a list that is empty."),
    "": N_("The program does something that its language forbids, with any result."),
}
LONGEST_ERROR = 200
ONE_STATEMENT = 60  # events, at most


class _Overreach(NamedTuple):
    row: Event
    key: Node
    position: int
    name: str  # of the row, with the values of its own indices


def crash(watch: Watch) -> WrongStep | None:
    run = watch.trial.run
    if not run.status or run.stopped or not (line := crash_line(run.stderr)):
        return None
    if needless := _in_a_needless_walk(watch, line):
        return needless
    events = watch.trace.events if watch.trace else []
    last = [*_overreaches(events[-ONE_STATEMENT:], line)][-1:]
    step = _bad_index(watch, line, run.stderr, last, events) or _exception(watch, line, events)
    if step and not flaw_in(watch.problem, watch.trial.cases, watch.trial.expected, run.stdout):
        too_late = gettext("By then the right answer has been printed, but the crash still counts.")
        return step._replace(detail=f"{step.detail} {too_late}".strip())
    return step


def own_status(watch: Watch) -> WrongStep | None:
    """Nothing has crashed, but the program ends itself with a status other than 0."""
    run = watch.trial.run
    if not (watch.tracer and run.status) or run.stopped or run.stderr:
        return None
    lines = [
        node.line
        for node in watch.tracer.tree.all("call", "jump")
        if (found := _OWN_END.fullmatch(node.text)) and int(found[1]) % 256 == run.status % 256
        if node.kind == "call" or is_in_main(node)
    ]
    account = gettext(
        "A judge counts that as a crash, even after a right answer. End with 0, whether or not "
        "there is a way out."
    )
    summary = said(gettext("The program ends itself with the status {status}."), status=run.status)
    return WrongStep(summary, account, lines) if lines else None


def bad_memory_access(watch: Watch) -> WrongStep | None:
    """In C and C++ a bad index may crash anywhere, or only give a wrong answer."""
    plain, trial, limits = watch.plain, watch.trial, watch.trial.allowance
    if not plain.source.language.crashes.needs_sanitizers:
        return None
    if trial.run.stopped and (not watch.trace or watch.trace.run.stopped):
        return None  # it is endless or slow however it is built
    if trial.run.status == 1 and trial.run.stdout.split() == trial.expected.split():
        return None  # it has only returned 1 from main
    beyond = (e for e in _overreaches(watch.trace.events) if e.position > 0) if watch.trace else ()
    if watch.trace and not (trial.run.status or trial.run.stopped or any(beyond)):
        return None  # the answer does not change with the layout of memory
    roomy = limits._replace(seconds=limits.seconds + 10, memory=4 * limits.memory)
    try:
        with plain.rebuilt(plain.source, kind="sanitize") as program:
            stderr = program(trial.input, roomy).stderr
    except CompileError:
        return None
    if not (line := crash_line(stderr)) or not (complaint := _COMPLAINT.search(stderr)):
        return None
    if not (trial.is_small or trial.run.status) and "index -" in stderr:
        return None  # many right programs look just before an array, and ignore what they see
    if needless := _in_a_needless_walk(watch, line):
        return needless
    # Probes move what lies beyond an array, so this trace counts even if it ends otherwise.
    events = watch.traced(trial.cases).events if watch.tracer and trial.is_small else []
    # A string may be read at its very end.
    found = sorted(_overreaches(events, line), key=lambda each: each.position == each.row.value[1])
    account = gettext(
        "Built with the compiler's checks, the program stops at line {line}: {complaint}."
    )
    summary = next(text for sign, text in _SUMMARIES.items() if sign in complaint[0])
    step = WrongStep(
        gettext(summary),
        said(account, line=line, complaint=quoted("".join(complaint.groups("")))),
        [line, *_sizing_lines(watch, _arrays_on(watch, line))],
    )
    if summary == _SUMMARIES["out of bounds"]:
        step = _with_a_late_test(watch, line, None, step)
    elif complaint[1]:
        return step  # after such a fault the copy with probes may do anything, and shows nothing
    return _bad_index(watch, line, stderr, found, events) or step


def _in_a_needless_walk(watch: Watch, line: int) -> WrongStep | None:
    loops = (loop for site in _sites_on(watch, line) for loop in loops_around(site.node)[:1])
    loop = next((each for each in loops if each.kind == "while"), None)
    if not (loop and watch.trace) or watch.problem.question != ROUTE:
        return None
    end = gettext("Line {line} then crashes, as it looks for the route.")
    search = search_in(watch, watch.trial.cases[0], watch.trace)
    return walk_with_no_way(watch, loop, search, said(end, line=line))


def _overreaches(events: Sequence[Event], line: int | None = None) -> Iterator[_Overreach]:
    for at, row in enumerate(events):
        indexed = row.site.node.inside("index") if row.site.kind == "row" else None
        if not indexed or line not in (None, row.line) or row.value[1] is None:
            continue
        place = place_of(indexed)
        assert place
        *outer, key = place.keys
        index = _value_among(events[at : at + ONE_STATEMENT], key)
        if type(index) is int and index not in range(row.value[1]):
            before = events[max(0, at - ONE_STATEMENT) : at][::-1]
            keys = "".join(f"[{spelt(_value_among(before, each))}]" for each in outer)
            yield _Overreach(row, key, index, quoted(place.root) + keys)


def _value_among(events: Sequence[Event], node: Node) -> object:
    found = (e.value for e in events if e.site.node is node.bare and e.site.kind != "row")
    return literal_value(node) if is_literal(node) else next(found, None)


def _bad_index(
    watch: Watch, line: int, stderr: str, found: Sequence[_Overreach], events: Sequence[Event]
) -> WrongStep | None:
    if runaway := _runaway_search(watch):
        return runaway
    summary = gettext("An index is out of bounds.")
    account = gettext("Line {line} uses the index {index} in {name}, whose size is {size}.")
    for row, key, index, name in found[:1]:
        tests = [node for node in guards_of(row.site.node) if not is_loop_condition(node)]
        guards = _guards_of_an_index(row.site.node, key.variables)
        made = _sizing_lines(watch, {name.partition("[")[0]})
        reads = (e for e in events[row.time :][:ONE_STATEMENT] if key.holds(e.site.node))
        origins = [number for read in reads for number in lines_behind(read, 2)]
        account = said(account, line=line, index=index, name=name, size=row.value[1])
        asked = _helpers_asked(events[: row.time], key, [row.site.node.statement, *tests])
        lines = [line, *(asked[-1:] or guards[:1]), *made[:1], *origins, *made]
        step = WrongStep(summary, account, lines, row)
        return _with_a_late_test(watch, line, index, step)
    if not (told := _INDEX_AND_SIZE.search(stderr)):
        return None
    names = _arrays_on(watch, line)
    name = quoted(*names) if len(names) == 1 else gettext("an array")
    account = said(account, line=line, index=told[1], name=name, size=told[2])
    keys = (key for site in _sites_on(watch, line) if site.place for key in site.place.keys)
    guards = [number for key in keys for number in _guards_of_an_index(key, key.variables)]
    step = WrongStep(summary, account, [line, *guards[:1], *_sizing_lines(watch, names)])
    return _with_a_late_test(watch, line, int(told[1]), step)


def _guards_of_an_index(node: Node, names: Set[str]) -> list[int]:
    """The other lines that test these variables on the way to it. Those that compare one lead."""
    own = [each for each in node.ancestors() if each.kind == "logic"][-1:]
    tests = [test for test in (*own, *guards_of(node)) if not is_loop_condition(test)]
    compared = (
        side
        for test in tests
        for comparison in test.all("compare")
        for side in comparison.parts
        if not side.all("index")
    )
    users = (each for each in (*compared, *tests) if each.variables & names)
    return [each.line for each in users if each.line < node.line]


def _runaway_search(watch: Watch) -> WrongStep | None:
    """One that never ends fills an array of any size. Loops that clear an array have no `if`."""
    cases = watch.trial.cases
    silenced = watch.traced(cases).silenced if watch.tracer and watch.trial.is_small else ()
    if not any(site.kind == "test" and not is_loop_condition(site.node) for site in silenced):
        return None
    return entered_for_ever(watch, search_in(watch, cases[-1], watch.traced(cases, is_long=True)))


def _helpers_asked(events: Sequence[Event], key: Node, places: Sequence[Node | None]) -> list[int]:
    """The lines on which a function that these call has compared the index with its bounds."""
    calls = (e for e in events[-ONE_STATEMENT:] if e.site.kind == "call" and e.origin)
    own = (e for e in calls if any(place and place.holds(e.site.node) for place in places))
    asked = (call.origin for call in own if call.site.node.variables & key.variables)
    functions = (each.site.node.inside("function") for each in asked if each)
    orders = (filter(is_an_order, each.all("compare")) for each in functions if each)
    return [first.line for each in orders if (first := next(each, None))]


def _with_a_late_test(watch: Watch, line: int, index: int | None, step: WrongStep) -> WrongStep:
    """Where the loop does test the bounds of a cell, but only after this line has read it."""
    if all(index in range(side) for case in watch.trial.cases for side in shape_of(case)):
        return step  # then the array is smaller than the building
    for site in _sites_on(watch, line):
        loop = site.node.inside("for", "while", "function")
        if loop and site.kind == "read" and site.place and site.place.keys[1:]:
            keys = {key.text for key in site.place.keys}
            orders = filter(is_an_order, loop.all("compare"))
            tests = [node for node in orders if any(side.text in keys for side in node.parts)]
            if tests and tests[0].start > site.node.start:
                detail = gettext("Line {line} tests the bounds, but only after that.")
                return step._replace(
                    lines=[line, tests[0].line],
                    detail=said(detail, line=tests[0].line),
                    sign=HAS_ANOTHER_MISTAKE,
                )
    return step._replace(sign=HAS_ANOTHER_MISTAKE) if index and index < 0 else step


def _sites_on(watch: Watch, line: int) -> list[Site]:
    return [site for site in watch.tracer.sites if site.line == line] if watch.tracer else []


def _arrays_on(watch: Watch, line: int) -> set[str]:
    return {site.subject for site in _sites_on(watch, line) if site.place and site.place.keys}


def _sizing_lines(watch: Watch, arrays: set[str]) -> list[int]:
    """Where these arrays are made, and then where the names in their sizes are first met."""
    nodes = list(watch.tracer.tree.walk()) if watch.tracer else []
    sized = (n for n in nodes if n.type == "array_declarator" or n.kind in ("assign", "declarator"))
    made = [node for node in sized if node.parts[1:] and node.parts[0].text in arrays]
    sizes = {name for node in made for name in node.variables} - arrays
    named = (node for node in nodes if node.text in sizes and not _is_a_macros_parameter(node))
    first = {node.text: node.line for node in reversed([*named])}
    return [*(node.line for node in made[:1]), *first.values(), *(node.line for node in made)]


def _is_a_macros_parameter(node: Node) -> bool:
    return node.parent is not None and node.parent.type == "preproc_params"


def _exception(watch: Watch, line: int, events: Sequence[Event]) -> WrongStep | None:
    stderr = watch.trial.run.stderr
    if not (name := exception_in(stderr)):
        return None
    error = re.findall(rf"\b{name}\b(?![.(]).*", stderr)[-1]
    error = error.partition(" Did you mean")[0].rstrip(". ")  # which is only a guess
    error = shorten(error, LONGEST_ERROR, placeholder=" [...]")
    last = [each for each in events[-ONE_STATEMENT:] if each.line == line]
    empty = [each for each in last if each.site.kind == "read" and each.value in (None, [])][-1:]
    lines = [line, *(number for each in empty or last[-1:] for number in lines_behind(each, 2))]
    if empty and empty[0].value == []:  # then its loop has gone round too often
        lines[1:1] = _lines_of_the_count(empty[0], events)
    detail = provenance(empty[0]) if empty and empty[0].origin and empty[0].rows else ""
    for site in _writes_passed_over(watch, line, events, last)[:1]:
        detail = gettext("Line {line} would give {name} a value, but on this input it never runs.")
        detail = said(detail, line=site.line, name=quoted(site.node.text))
        lines.insert(1, site.line)
    account = said(gettext("Line {line} fails with {error}."), line=line, error=quoted(error))
    event = last[-1] if last else None
    return WrongStep(gettext("The program crashes."), account, lines, event, detail=detail)


def _lines_of_the_count(event: Event, events: Sequence[Event]) -> list[int]:
    """Of a loop round it that counts: where its number of rounds comes from, and its heading."""
    loop = event.site.node.inside("for", "while")
    if not loop or (
        loop.kind == "while" and event.site.subject in (loop.condition or loop).variables
    ):
        return []
    headings = (e for e in reversed(events) if e.line == loop.line and e.site.kind == "read")
    origins = (read.origin.line for read in headings if read.origin)
    return [*islice((line for line in origins if line != loop.line), 1), loop.line]


def _writes_passed_over(
    watch: Watch, line: int, events: Sequence[Event], last: Sequence[Event]
) -> list[Site]:
    """The assignments to a variable that the line reads, and that has never had a value."""
    reads = (site for site in _sites_on(watch, line) if site.kind == "read")
    unset = {site.place.variable for site in reads if site.place}
    unset -= {e.site.node.text for e in events if e.site.place and e.value not in (None, [])}
    unset -= {e.site.node.text for e in events if e.site.kind == "row" and e.value[1]}
    unset -= {read.site.subject for each in last for read in reads_in(each) if read.rows}
    unset -= {e.site.node.text for e in events if any(each.origin for each in e.inputs)}
    ran = {event.site for event in events}
    writes = (s for s in (watch.tracer.sites if watch.tracer and events else ()) if s not in ran)
    return [s for s in writes if s.kind == "write" and s.node.text in unset and s.line != line]
