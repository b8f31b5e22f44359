"""A number that stands for "never", and that a long route outgrows."""

import re
from collections import Counter
from collections.abc import Iterator

from fire_escape.judge.fire.signs import RUNS_OUT_OF_ROOM
from fire_escape.judge.fire.steps.lessons import easy_buildings
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import said
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import is_an_order, is_loop_condition, reads_in
from fire_escape.language import gettext
from fire_escape.problems.table import ROUTE, WAIT

LARGEST_TICK = 100  # in an easy building. A larger number beside a tick means "never".


def never_too_small(watch: Watch) -> WrongStep | None:
    """The failing building is too large to watch, but an easy one shows what "never" is."""
    trial = watch.trial
    is_stuck = trial.hit_a_limit  # as when a late cell passes for one that is not yet visited
    if not (watch.tracer and (trial.answers or is_stuck)) or trial.is_small or trial.cases[1:]:
        return None
    if watch.problem.question == WAIT or (ticks := watch.right) is None:
        return None
    claimed = None if is_stuck else watch.claimed
    is_route = watch.problem.question == ROUTE  # which ends on the edge
    nevers = _nevers(watch, easy_buildings(watch.problem)[0][-1])
    found = [e for e in nevers if e[0] <= ticks and (claimed is None or abs(claimed - e[0]) <= 1)]
    if is_stuck:  # so it never gets past its search
        found = [each for each in found if each[1].site.node.inside("while")]
    if not found:
        return None
    # Other large numbers may stand for a wall or the den, but most cells hold this one.
    held = Counter(value for value, _, read in found if read and read.rows)
    values = {value for value, _, _ in found}
    never = min(values) if is_stuck else max(values, key=lambda value: (held[value], value))
    # The fire's search comes first, and most often it is the person's that is stopped.
    uses = [(part, read) for value, part, read in reversed(found) if value == never]
    numbers = (n for n in watch.tracer.tree.walk() if n.kind == "number" or n.type == "preproc_arg")
    spelt = [node.line for node in numbers if re.match(rf"{never}\b", node.text)]
    origins = [read.origin.line for _, read in uses if read and read.origin]
    made = [line for line in origins if line in spelt] or spelt
    account = gettext(
        "Line {line} compares times with {never}, as if none could be so large. But the way out of "
        "this building takes {ticks:,} ticks."
    )
    return WrongStep(
        gettext("A number that should be larger than any time is too small."),
        said(account, line=uses[0][0].line, never=never, ticks=ticks - is_route),
        [*made[:1], *(part.line for part, _ in uses[:1]), *origins, *(p.line for p, _ in uses)],
        sign=RUNS_OUT_OF_ROOM,
    )


def _nevers(watch: Watch, diagram: str) -> Iterator[tuple[int, Event, Event | None]]:
    assert watch.tracer
    places = (site.place for site in watch.tracer.sites if site.place and site.place.keys[1:])
    coordinates = {key.text for place in places for key in place.keys if key.kind == "name"}
    marking = {site for site, _ in watch.lessons.roles}  # their numbers are times, however large
    for part in watch.traced((diagram,)).events:
        node = part.site.node
        is_order = part.site.kind == "part" and is_an_order(node)
        is_least = node.method is not None and node.method.text.endswith("min")
        if not (is_order or is_least) or is_loop_condition(node):  # which may fill an array
            continue
        if any(side.text in coordinates for side in node.parts):  # the size of an array
            continue
        for side in node.arguments or node.parts:
            value, event = part.value_of(side), part.input_at(side)
            reads = (event, *reads_in(event)) if event else ()
            is_a_time = any(read.origin and read.origin.site in marking for read in reads)
            if type(value) is int and value > LARGEST_TICK and not is_a_time:
                yield value, part, event
