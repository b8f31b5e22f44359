"""When the fire gets to each block of a layout."""

from dataclasses import replace
from math import ceil, sqrt

import numpy as np

from fire_escape.engine import fire_arrival
from fire_escape.model.building import Building, exit_marks_of, from_grid
from fire_escape.model.cells import PLAIN_EXIT
from fire_escape.model.masks import FloatArray, Mask, pack
from fire_escape.model.motion import Motion
from fire_escape.plans.layout import Layout
from fire_escape.plans.shapes import grown
from fire_escape.views.blocks import Blocks

MOST_PIXELS = 1_000_000  # on which a fire is spread without a look for a coarser grid
MOST_LOST = 0.05  # of the blocks along the walls


def spread_fire(layout: Layout, motion: Motion) -> FloatArray:
    """`motion` has a block's size as its cell size."""
    if not layout.plan.is_drawn:
        return fire_arrival(_with_the_exits_rules(layout), motion)
    if not layout.lit.any():
        return np.full(layout.walls.shape, np.inf)
    squares, burnable = _coarsest(layout.burnable, layout.blocks.side)
    pixel = motion.cell_size / layout.blocks.side
    building = Building(~burnable, fires=squares.reduce(np.maximum, layout.lit))
    arrival = fire_arrival(building, replace(motion, cell_size=pixel * squares.side))
    arrival = layout.blocks.gather(np.fmin, arrival, squares.side)
    if squares.side > 1:  # the fire may have been lit in a corner of its square
        head_start = (squares.side - 1) / sqrt(2) * pixel / motion.fire_speed
        arrival = np.maximum(arrival - head_start, 0)
    return arrival


def _coarsest(burnable: Mask, block: int) -> tuple[Blocks, Mask]:
    """Squares of up to a block, and those that can burn.

    One pixel is enough for that, so no door closes. The squares must be small enough that hardly
    any wall is lost.
    """
    side = block if burnable.size > MOST_PIXELS else 1
    while side > 1:
        squares = Blocks(burnable.shape, side)
        burns = squares.reduce(np.maximum, burnable)
        along_walls = burns & ~squares.reduce(np.minimum, burnable)
        if (along_walls & ~grown(~burns, 1)).sum() <= MOST_LOST * along_walls.sum():
            return squares, burns
        side = ceil(side / 2)
    return Blocks(burnable.shape, 1), burnable


def _with_the_exits_rules(layout: Layout) -> Building:
    """An exit of the plan's file keeps its rule, whatever is marked beside it."""
    marks = layout.exits.astype(np.uint8)
    drawn = layout.plan.building
    if drawn and (drawn_marks := exit_marks_of(drawn)):
        rules = np.frombuffer(drawn_marks, np.uint8).reshape(drawn.shape)
        marks *= np.maximum(layout.blocks.reduce(np.maximum, rules), PLAIN_EXIT)
    return from_grid(pack(~layout.floor, layout.fires), None, marks.tobytes())
