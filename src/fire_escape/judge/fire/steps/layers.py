"""A loop that is meant for one tick's cells, and whose bound moves as it runs."""

from collections.abc import Iterator
from itertools import pairwise

from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import WrongStep
from fire_escape.judge.fire.steps.wording import quoted, said
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.flow import is_an_order, loops_around
from fire_escape.language import gettext


def with_a_moving_bound(search: Search, step: WrongStep) -> WrongStep:
    """For a wrong step that comes of a tick with too few cells, or too many."""
    for loop, bound in _counted_loops(search):
        tests = (
            e for e in search.events if e.site.kind == "test" and e.site.node is loop.condition
        )
        for before, after in pairwise(tests):
            first, second = before.value_of(bound), after.value_of(bound)
            if before.value and first != second:
                detail = gettext(
                    "The loop on line {line} has no fixed end: `{bound}` is {first}, and a round "
                    "later {second}. So it does not take just the cells of one tick."
                )
                fields = {"bound": quoted(bound.text), "first": first, "second": second}
                return step._replace(
                    lines=[loop.line, *step.lines],
                    detail=said(detail, line=loop.line, **fields),
                    sign=HAS_ANOTHER_MISTAKE,
                )
    return step


def _counted_loops(search: Search) -> Iterator[tuple[Node, Node]]:
    """Those that take up cells while a counter is below a queue's size, each with that bound."""
    takes = (*search.takes("fire"), *search.takes("person"))
    for role in dict.fromkeys(take.role for take in takes):
        sites = (role.site, *reversed(role.calls))
        for loop in [loop for site in sites for loop in loops_around(site.node)][:1]:
            test = loop.condition.bare if loop.kind == "for" and loop.condition else None
            if test and is_an_order(test) and role.site.subject in test.parts[-1].variables:
                yield loop, test.parts[-1]
