"""The walk back along a route is sound, but a test has found a way out where there is none."""

from collections.abc import Sequence

from fire_escape.judge.fire.steps.missing_step import telling_part
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import lines_behind, provenances, said
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import enclosing_test, outer_controller, reads_in
from fire_escape.judge.trace.sites import stores_a_literal
from fire_escape.language import gettext
from fire_escape.problems.table import ROUTE


def walk_with_no_way(watch: Watch, loop: Node, search: Search, end: str) -> WrongStep | None:
    """`end` says what then becomes of the `loop`."""
    if watch.problem.question != ROUTE:
        return None
    events = search.events
    inside = [e for e in events if any(loop.holds(site.node) for site in (e.site, *e.calls))]
    if not inside or any(map(_is_part_of_a_search, inside)):
        return None
    if not (test := outer_controller(inside[0], events)):
        return None
    test = _behind_the_flag(test, events)
    summary = gettext("The program finds a way out where there is none.")
    if watch.right is not None:
        if not _takes_a_cell_out_of_reach(search, test, inside):
            return None
        summary = gettext("The program takes the wrong cell for the way out.")
    part, read = telling_part(search, test)
    account = gettext("Line {line} lets it go on to the route:")
    return WrongStep(
        summary,
        said(account, line=part.line),
        [part.line, test.line, loop.line, *lines_behind(part)],
        test,
        part=part,
        detail=f"{provenances(part, read)} {end}".lstrip(),
    )


def _takes_a_cell_out_of_reach(search: Search, test: Event, walk: Sequence[Event]) -> bool:
    """The walk begins at the test's own cell, to which no way leads even if nothing burns."""
    first = next((e for e in walk if e.site.kind == "read" and e.rows[1:]), None)
    cell = first and search.cell_read_by(first)
    is_the_tests = cell in map(search.cell_read_by, reads_in(test))
    return is_the_tests and cell in search.race.symbols and cell not in search.race.walks


def _behind_the_flag(test: Event, events: Sequence[Event]) -> Event:
    """A flag only tells what an earlier test has found."""
    match [read.origin for read in reads_in(test)]:
        case [Event() as setting] if stores_a_literal(setting.site.node):
            return enclosing_test(setting, events) or test
    return test


def _is_part_of_a_search(event: Event) -> bool:
    """It marks a grid, or takes a cell out of a queue."""
    method = event.site.node.method
    is_a_take = method is not None and method.text.startswith(("pop", "poll", "shift", "remove"))
    return is_a_take or (event.site.kind == "write" and bool(event.rows))
