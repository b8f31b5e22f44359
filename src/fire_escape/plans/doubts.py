"""Signs that a plan was not understood as its user meant it. Most would be a false all-clear."""

from collections.abc import Iterator

import numpy as np

from fire_escape.extras import has_extra
from fire_escape.model.masks import Mask
from fire_escape.phrases import plural
from fire_escape.plans.body import BODY
from fire_escape.plans.layout import Layout
from fire_escape.plans.obstacles import thickest_hairline
from fire_escape.plans.shapes import edge_of, flooded, room_for
from fire_escape.plans.study import SIZEABLE_AREA, Study
from fire_escape.plans.summary import square_metres
from fire_escape.views.blocks import spelled
from fire_escape.views.map_terms import SEALED_OFF
from fire_escape.views.regions import largest_first, middles, regions

MOST_NAMED = 5
WIDEST_CAVITY = 0.6  # in metres, of a wall that is drawn as an outline


def doubts(study: Study) -> Iterator[str]:
    if study.layout.outside.any():
        yield from [*_inside_out(study)] or _idle_exits(study)
    yield from _shut_in_fires(study)
    yield from _sealed_floor(study)


def _inside_out(study: Study) -> Iterator[str]:
    layout = study.layout
    is_margin_floor = edge_of(study.latest > -np.inf).any()
    if layout.plan.is_drawn and is_margin_floor and not edge_of(layout.outside).any():
        yield "the outside lies within the building, and the margin is floor; move --outside there"


def _idle_exits(study: Study) -> Iterator[str]:
    """Behind an exit there must be a room, and not the outside again or a hollow wall."""
    layout = study.layout
    narrow = ~room_for(layout.walls, WIDEST_CAVITY / study.motion.cell_size)
    served = flooded(layout.floor, ~(narrow | layout.exits))
    busy = {*layout.exit_numbers[served & layout.exits].tolist()}
    if idle := [spelled(exit.cell) for exit in study.exits if exit.number not in busy]:
        yield (
            f"no room is left behind the exit at {' or '.join(idle[:MOST_NAMED])}; if it lies "
            "against a wall, --open a door there, and otherwise look with --preview for a gap "
            "that lets the outside in, and close it with --exit or --block"
        )


def _shut_in_fires(study: Study) -> Iterator[str]:
    """A fire that is lit on a table's outline, or in a letter, would threaten nobody."""
    layout, named = study.layout, 0
    spreads = np.zeros(layout.burnable.shape, bool)
    least = min(SIZEABLE_AREA, study.area(layout.floor) / 10)
    for mark in layout.fire_marks:
        if named == MOST_NAMED or spreads[mark.index(layout.fire_blocks.side)].any():
            continue
        burnt = flooded(layout.burnable, layout.under([mark]))
        reach = layout.in_blocks(burnt) & layout.floor
        if (area := study.area(reach)) >= least and (reach & (study.latest > -np.inf)).any():
            spreads |= burnt
            continue
        named += 1
        outline = "a small outline" if area < SIZEABLE_AREA else "an outline"
        yield (
            f"the fire {mark} is shut inside {outline} of {square_metres(area)}, and threatens "
            "nothing beyond it; move it, or open the outline with --open or --thinnest-wall"
        )


def _sealed_floor(study: Study) -> Iterator[str]:
    """What only doubtful obstacles cut off is told apart, since it has other remedies."""
    layout, sealed = study.layout, study.states[SEALED_OFF]
    if study.area(sealed) < SIZEABLE_AREA:
        return
    fenced = sealed & _reach_past_doubts(study)
    if (area := study.area(fenced)) >= SIZEABLE_AREA:
        share = f"{square_metres(area)}, {area / study.area(layout.floor):.0%} of the floor"
        rooms = _rooms(study, fenced, "room")
        yield _fence_warning(
            layout, study.cell_size, f"{share}, including {rooms}" if rooms else share
        )
        sealed = sealed & ~fenced
    if study.area(sealed) < SIZEABLE_AREA:
        return
    if not has_extra("scipy"):
        yield f"{square_metres(study.area(sealed))} are sealed off; {_way_to_unseal(layout)}"
    elif rooms := _rooms(study, sealed, "sealed room"):
        yield f"{rooms}; {_way_to_unseal(layout)}"


def _reach_past_doubts(study: Study) -> Mask:
    """The blocks that would have a way out, if only what stops the fire stopped the person."""
    layout = study.layout
    if np.array_equal(layout.walls, layout.fire_walls):
        return np.zeros_like(layout.walls)
    width = BODY if layout.has_body else 2 * study.motion.clearance
    room = room_for(layout.fire_walls, width / study.motion.cell_size) & ~layout.outside
    if layout.speeds is not None:
        room &= layout.speeds > 0
    has_way_out = study.latest > -np.inf
    return flooded(room | has_way_out, has_way_out)


def _fence_warning(layout: Layout, cell_size: float, floor: str) -> str:
    if layout.plan.kind == "ROS map":
        return (
            f"unknown space or thin lines cut off {floor}; "
            "where you know of a way through, --open it"
        )
    # It is rounded up to whole pixels, so a little less than one more will do.
    thinnest = (thickest_hairline(cell_size, layout.plan.walls.shape) + 0.7) * cell_size
    drop = f", or drop them, and thin walls and windows too, with --thinnest-wall {thinnest:.2g}"
    return (
        f"thin or grey lines, purple in figures, cut off {floor}; where they are only door arcs, "
        f"dashes or furniture, --open a way through{'' if layout.marks.thinnest_wall else drop}"
    )


def _way_to_unseal(layout: Layout) -> str:
    door = "--open or --thinnest-wall" if layout.plan.is_drawn else "--open"
    remedy = f"open a door with {door}, or leave a margin out with --outside"
    if layout.has_body:
        return f"nobody passes a gap of under {BODY:g} m, so {remedy}"
    return f"lower --clearance, {remedy}" if layout.tight.any() else remedy


def _rooms(study: Study, blocks: Mask, noun: str) -> str:
    """Names the largest. SciPy is needed to tell rooms from the gaps in furniture."""
    rooms = regions(blocks)
    numbers = largest_first(rooms, SIZEABLE_AREA / study.motion.cell_size**2)
    if not (numbers and has_extra("scipy")):
        return ""
    places, centre = middles(rooms), study.layout.blocks.centre
    named = [
        f"{square_metres(study.area(rooms == number))} at {spelled(centre(places[number]))}"
        for number in numbers[:MOST_NAMED]
    ]
    more = f", and {len(numbers) - len(named):,} smaller" if len(numbers) > len(named) else ""
    return f"{plural(len(numbers), noun)} ({', '.join(named)}{more})"
