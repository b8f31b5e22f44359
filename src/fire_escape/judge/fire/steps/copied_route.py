"""A search that keeps the whole route with each cell, and so copies it at every step."""

from collections import defaultdict

from fire_escape.judge.fire.generate.strains import drawn
from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import quoted, said
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.sites import Site
from fire_escape.language import gettext
from fire_escape.problems.table import ROUTE

LONG_ROUTE = 20_000  # steps, below which all the copies take no time
VERY_LONG_ROUTE = 100_000  # at which a single walk back may copy gigabytes
CORRIDOR, FEWEST_LENGTHS = (9, 9), 15  # in a corridor nothing else keeps growing


def copied_route(watch: Watch) -> WrongStep | None:
    if not (watch.tracer and watch.trial.hit_a_limit and watch.problem.question == ROUTE):
        return None
    steps = (watch.right or 0) - 1  # a route ends on the edge
    if steps < LONG_ROUTE:
        return None
    lengths: dict[Site, set[int]] = defaultdict(set)
    for event in watch.traced((drawn("serpent", CORRIDOR, 0),)).events:
        if event.site.kind in ("read", "call") and isinstance(event.value, str | list):
            lengths[event.site].add(len(event.value))
    growing = [site for site, seen in lengths.items() if len(seen) >= FEWEST_LENGTHS]
    copies = [site for site in growing if _is_copied(site.node, watch.plain.source.language.id)]
    advice = gettext("Store only the last move for each cell, and walk back from the exit once.")
    if not copies and steps >= VERY_LONG_ROUTE:
        copies = [site for site in growing if _grows_at_its_front(site.node)]
        advice = gettext("Add each move to the end of a list, and reverse that list once.")
    if not copies:
        return None
    copies.sort(key=lambda site: not site.node.is_under("sum"))  # where it grows is plainest
    account = gettext(
        "Line {line} copies {name}, which grows with each step. In this building the route has "
        "{steps:,} steps."
    )
    return WrongStep(
        gettext("The whole route is copied for each cell."),
        said(account, line=copies[0].line, name=quoted(copies[0].node.text), steps=steps),
        [site.line for site in copies],
        detail=advice,
        sign=HAS_ANOTHER_MISTAKE,
    )


def _is_copied(read: Node, language: str) -> bool:
    """Into another place. A route that only grows where it is, as in a walk back, is cheap."""
    store = read.inside("assign", "declarator")
    target = store.parts[0].text if store else ""
    is_by_value = language == "cpp" and read.parent is store and "&" not in target
    is_by_value &= read.kind != "call"  # every search takes its entry out of the queue
    return target != read.text and (read.is_under("sum") or is_by_value)


def _grows_at_its_front(read: Node) -> bool:
    """As in `route = move + route`."""
    total = read.parent
    store = total.parent if total and total.kind == "sum" and total.parts[-1] is read else None
    return store is not None and store.kind == "assign" and store.parts[0].text == read.text
