"""A hang: the loop that does not end."""

from collections import Counter

from fire_escape.judge.fire.diagrams import area
from fire_escape.judge.fire.kinds import ENDLESS_CELLS
from fire_escape.judge.fire.steps.needless_walk import walk_with_no_way
from fire_escape.judge.fire.steps.repeats import (
    entered_for_ever,
    search_in,
)
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.unchanged import lines_that_keep
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import lines_behind, said
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.flow import (
    deciders,
    is_jump,
    loops_around,
)
from fire_escape.judge.trace.tracer import Trace
from fire_escape.language import gettext


def endless_loop(watch: Watch) -> WrongStep | None:
    if not (watch.trial.run.stopped and watch.trace and watch.trace.run.stopped):
        return None
    loop = _spinning_loop(watch.trace)
    search = search_in(watch, watch.trial.cases[-1], watch.trace)
    if (found := entered_for_ever(watch, search, loop)) or not loop:
        return found
    for_ever = gettext("The loop on line {line} then looks for the route for ever.")
    if needless := walk_with_no_way(watch, loop, search, said(for_ever, line=loop.line)):
        return needless
    is_tiny = max(map(area, watch.trial.cases)) <= ENDLESS_CELLS  # or else a search may be slow
    is_endless = is_tiny or _is_no_search(loop, search)
    return _never_ends(watch, loop) if is_endless else None


def _is_no_search(loop: Node, search: Search) -> bool:
    """As a walk back along the route: the search lies elsewhere, and no loop lies inside."""
    steps = (mark.event for mark in search.handled.values() if mark.role.act == "step")
    nodes = {site.node for event in steps for site in (event.site, *event.calls)}
    inner = {*loop.all("for", "while")} - {loop}
    return bool(nodes) and not inner and not any(map(loop.holds, nodes))


def _spinning_loop(trace: Trace) -> Node | None:
    """Of the loops round the last event, the outermost whose own lines have run very often."""
    busy = {loop for site in trace.silenced for loop in loops_around(site.node)[:1]}
    sites = [site for last in trace.events[-1:] for site in (last.site, *reversed(last.calls))]
    rounds = Counter(loop for each in trace.events for loop in loops_around(each.site.node)[:1])
    loops = (loop for site in sites for loop in loops_around(site.node) if loop.kind == "while")
    return [None, *(loop for loop in loops if loop in busy or rounds[loop] > 200)][-1]


def _never_ends(watch: Watch, loop: Node) -> WrongStep | None:
    assert watch.tracer
    assert watch.trace
    events = watch.trace.events
    tests = [e for e in events if e.site.kind == "test" and e.site.node is loop.condition][-1:]
    if loop.condition and loop.condition.all("update"):  # it only counts far
        return None
    parts = [part for test in tests for part in deciders(test)]
    ways_out = (node for node in loop.walk() if is_jump(node) and node.sign != "continue")
    exits = [test.line for jump in ways_out if (test := jump.inside("if"))]
    keepers = (n for part in parts for n in lines_that_keep(part, watch.tracer.sites, events))
    account = gettext("The loop on line {line} was still going round when it was stopped.")
    return WrongStep(
        gettext("A loop never ends."),
        said(account, line=loop.line),
        [loop.line, *keepers, *(line for part in parts for line in lines_behind(part)), *exits],
        tests[0] if tests else events[-1],
        part=tests[0] if parts[1:] else parts[0] if parts else None,
    )
