"""A number that stands for "never", and that a long route outgrows."""

import re
from collections.abc import Iterator

from fire_escape.judge.fire.signs import RUNS_OUT_OF_ROOM
from fire_escape.judge.fire.steps.lessons import easy_buildings
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import said
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import is_an_order, is_loop_condition
from fire_escape.language import gettext
from fire_escape.problems.table import WAIT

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
    nevers = _nevers(watch, easy_buildings(watch.problem)[0][-1])
    found = [e for e in nevers if e[0] <= ticks and (claimed is None or abs(claimed - e[0]) <= 1)]
    if not found:
        return None
    never, part, origin = max(found, key=lambda each: each[0])
    numbers = (n for n in watch.tracer.tree.walk() if n.kind == "number" or n.type == "preproc_arg")
    spelt = next((node for node in numbers if re.match(rf"{never}\b", node.text)), None)
    account = gettext(
        'In a small building, line {line} compares a time with {never}, which stands for "never". '
        "But this building's way out takes {ticks:,} ticks."
    )
    return WrongStep(
        gettext('The number for "never" is too small.'),
        said(account, line=part.line, never=never, ticks=ticks),
        [spelt and spelt.line, origin and origin.line, part.line],
        sign=RUNS_OUT_OF_ROOM,
    )


def _nevers(watch: Watch, diagram: str) -> Iterator[tuple[int, Event, Event | None]]:
    roles = (role for each in watch.lessons.roles.values() for role in each)
    coordinates = {node.text for role in roles for node in role.coordinates}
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
            if type(value) is int and value > LARGEST_TICK:
                yield value, part, event and event.origin
