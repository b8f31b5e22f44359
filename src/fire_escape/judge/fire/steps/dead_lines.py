"""A search that never gets going has no steps to follow. But a line of it never runs."""

import re
from collections import Counter
from collections.abc import Sequence

from fire_escape.judge.fire.steps.lessons import easy_buildings
from fire_escape.judge.fire.steps.roles import stores
from fire_escape.judge.fire.steps.stray_input import is_no_cell, misread
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import lines_behind, quoted, said
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import (
    deciders,
    guards_of,
    is_loop_condition,
    loops_around,
    reads_in,
)
from fire_escape.judge.trace.sites import Site, is_literal, name_of
from fire_escape.language import gettext


def never_runs(watch: Watch) -> WrongStep | None:
    if not (watch.tracer and watch.trace and watch.trial.answers):
        return None
    diagrams = [diagram for group in easy_buildings(watch.problem) for diagram in group]
    traces = [watch.trace, *(watch.traced((diagram,)) for diagram in diagrams)]
    events = [event for trace in traces for event in trace.events]
    ran = {event.site for event in events}
    outcomes = {(e.site.node, e.value) for e in events if e.site.kind == "test"}
    dead = [site for site in watch.tracer.sites if _stores_a_cell(site) and site not in ran]
    closed = {
        guard: site
        for site in reversed(dead)
        for guard, needed in guards_of(site.node).items()
        if (guard, needed) not in outcomes
    }
    tests = [e for e in watch.trace.events if e.site.kind == "test" and e.site.node in closed]
    if not tests:
        return None
    site = closed[tests[0].site.node]
    part = _furthest_part([test for test in tests if test.site is tests[0].site])
    if part.site.node.all("text") and (stray := next(filter(is_no_cell, reads_in(part)), None)):
        return misread(part, stray)
    symbols = set(watch.input_of(tuple(diagrams)).decode())
    if not (_seeks_in_vain(part, symbols) or _asks_about_a_queue(part, tests[0])):
        return None  # any other test is most often sound, and only given wrong values
    account = gettext(
        "Line {dead} never runs, here or in {count} other buildings. Line {line} keeps it from "
        "running every time:"
    )
    return WrongStep(
        gettext("A part of the search never runs."),
        said(account, dead=site.line, count=len(diagrams), line=part.line),
        [part.line, *list(lines_behind(part))[:1], site.line],
        tests[0],
        part=part,
    )


def with_a_search_never_called(watch: Watch, step: WrongStep) -> WrongStep:
    """A function that stores something in nested loops, and whose name stands nowhere else."""
    assert watch.tracer
    assert watch.trace
    mentions = Counter(node.text for node in watch.tracer.tree.walk() if "identifier" in node.type)
    ran = {event.site.node.inside("function") for event in watch.trace.events}
    for site in filter(_stores_a_cell, watch.tracer.sites):
        function = site.node.inside("function")
        if function and function not in ran and mentions[name_of(function)] == 1:
            detail = gettext("Line {line} defines `{name}`, but nothing calls it.")
            detail = said(detail, line=function.line, name=quoted(name_of(function)))
            return step._replace(lines=[function.line, *step.lines], detail=detail)
    return step


def with_an_idle_statement(watch: Watch, step: WrongStep) -> WrongStep:
    """One that has run before the wrong step, and cannot have done what it was written for."""
    for event in watch.trace.events[: step.event.time] if watch.trace and step.event else ():
        if detail := _why_idle(event):
            detail = f"{step.detail} {said(detail, line=event.line)}".strip()
            return step._replace(lines=[*step.lines[:1], event.line, *step.lines], detail=detail)
    return step


def _why_idle(event: Event) -> str | None:
    """As `seen[r][c] == True` and `if (seen[r][c]);` are."""
    node = event.site.node
    if event.site.kind == "read" and event.rows[1:] and _is_a_lone_equation(node.parent):
        return gettext("Line {line} only compares with `==`, and stores nothing.")
    if event.site.kind == "test" and _guards_nothing(node):
        return gettext("The `if` on line {line} ends with its `;`, and so decides nothing.")
    return None


def _is_a_lone_equation(node: Node | None) -> bool:
    return node is not None and node.sign == "==" and node.is_under("simple")


def _guards_nothing(condition: Node) -> bool:
    branch = condition.inside("if")
    if not branch or branch.condition is not condition:
        return False
    return bool(re.fullmatch(r"[\s)]*;", branch.text[condition.end - branch.start :]))


def _seeks_in_vain(part: Event, symbols: set[str]) -> bool:
    """Whether it compares a letter with something that no building holds."""
    sides = part.site.node.parts if part.site.node.kind == "compare" else []
    sought = [part.value_of(side) for side in sides if is_literal(side)]
    has_a_letter = any(isinstance(part.value_of(side), str) for side in sides)
    return has_a_letter and any(each not in symbols for each in sought)


def _asks_about_a_queue(part: Event, test: Event) -> bool:
    """One that is always empty, or one with entries that does not get its loop going."""
    lists = [read.value for read in reads_in(part) if isinstance(read.value, list)]
    return [] in lists or (len(lists) == 1 and is_loop_condition(test.site.node))


def _stores_a_cell(site: Site) -> bool:
    return stores(site) and len(loops_around(site.node)) > 1


def _furthest_part(tests: Sequence[Event]) -> Event:
    """The parts before it have let some cells through."""
    parts = (part for test in tests for part in deciders(test) or [test])
    return max(parts, key=lambda part: part.site.node.start)
