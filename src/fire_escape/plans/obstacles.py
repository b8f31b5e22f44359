"""What stops the person on a picture, and what stops the fire. Doubt counts against the person."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fire_escape.model.masks import Mask
from fire_escape.plans.body import BODY
from fire_escape.plans.marks import Marks, PlanMark
from fire_escape.plans.plan_file import PlanFile
from fire_escape.plans.shapes import (
    closed,
    edge_of,
    flooded,
    grown,
    opened,
    thick_walls,
    whole_cells,
)
from fire_escape.views.regions import regions

USUAL_CELL = 0.05  # in metres, like the next five; it stands in for a scale that is not given
WIDEST_LINE = 0.8  # a wider grey is a room's tint
THICKEST_HAIRLINE = 0.07
THINNEST_PARTITION = 0.12  # so that two coarse pixels can be a hairline too
THICKEST_HOLLOW_WALL = 0.8
SHORTEST_CAVITY = 0.8  # that --thinnest-wall takes for a wall's, and not a letter's
CLEARLY_DARKER = 84  # per cent of the grey on both sides
MUCH_THICKER = 2.5
LEAST_SHARE_OF_WALLS = 0.25  # of the length of all that is drawn
MOST_DROPPED = 0.6  # of the walls' cells; past it, they were hardly all lettering and furniture


@dataclass(frozen=True)
class Obstacles:
    """On the grid of the plan's file. Whatever stops the fire also stops the person."""

    to_person: Mask
    to_fire: Mask


def obstacles_of(plan: PlanFile, marks: Marks, warn: Callable[[str], object]) -> Obstacles:
    """Before the edits."""
    cell_size, thinnest_wall = marks.cell_size, marks.thinnest_wall
    walls = plan.walls
    if not plan.is_drawn:
        walls = _without_thin_lines(walls, walls, thinnest_wall, warn) if thinnest_wall else walls
        return Obstacles(walls.copy(), walls.copy())
    size = cell_size or USUAL_CELL
    body = whole_cells(BODY / size, walls.shape)
    faint = _grey_lines(plan.greys, walls, size)
    _open_door_symbols(faint, walls, marks.exits, size)
    if thinnest_wall:
        # Grey that is one pixel wide is only the soft edge of a line.
        lines = walls | opened(faint, 2) | _long(_cavities(walls | faint, body), size)
        walls = _without_thin_lines(lines, walls, thinnest_wall, warn)
    else:
        walls = walls | faint
    ink = walls & (plan.walls if plan.doubtful is None else plan.walls & ~plan.doubtful)
    solid = _without_hairlines(ink, body, size)
    if not cell_size:
        return Obstacles(walls, solid)
    filled = walls | _cavities(walls, body)
    if np.array_equal(solid, walls):
        return Obstacles(filled, filled.copy())
    return Obstacles(filled, solid | (_cavities(solid, body) & filled))


def _grey_lines(greys: NDArray[np.uint8] | None, walls: Mask, size: float) -> Mask:
    """The pixels of no wall that are clearly darker than the paper on both sides of them."""
    if (
        greys is None
        or np.count_nonzero(greys == greys.max()) + np.count_nonzero(walls) == walls.size
    ):
        return np.zeros(walls.shape, bool)
    # Light joints or letters must not cut a tint into strips.
    tints = opened(greys, whole_cells(THINNEST_PARTITION / size, greys.shape))
    paper = closed(tints, whole_cells(WIDEST_LINE / size, greys.shape) + 1, beyond="edge")
    lines: Mask = np.multiply(greys, 100, dtype=np.uint16) < np.multiply(
        paper, CLEARLY_DARKER, dtype=np.uint16
    )
    return lines & ~walls


def _open_door_symbols(faint: Mask, walls: Mask, exits: Sequence[PlanMark], size: float) -> None:
    """A small grey outline round an exit is the drawing of its door, and is rubbed out."""
    for mark in exits:
        if mark.box.lies_in(walls.shape):
            near = mark.box.widened(whole_cells(WIDEST_LINE / size, walls.shape)).slices
            marked = np.zeros(walls.shape, bool)
            marked[mark.index()] = True
            free = ~(walls[near] | faint[near])
            shut_in = flooded(free & ~flooded(free, edge_of(free)), marked[near])
            faint[near] &= ~grown(shut_in, 2)


def _cavities(walls: Mask, body: int) -> Mask:
    """The enclosed spaces that are nowhere as wide as a body, unless there are no others."""
    free, wide = ~walls, ~closed(walls, body)
    return free ^ flooded(free, wide) if wide.any() else wide


def _long(cavities: Mask, size: float) -> Mask:
    from scipy import ndimage

    labels = regions(cavities)
    spans = [max(cut.stop - cut.start for cut in box) for box in ndimage.find_objects(labels)]
    long: Mask = (np.array([0, *spans]) * size >= SHORTEST_CAVITY)[labels]
    return long


def _without_hairlines(ink: Mask, body: int, size: float) -> Mask:
    bands = closed(ink, body)  # in which the two lines of a hollow wall are one
    if not (hairline := _hairline(bands, size)):
        return ink
    # A wider band is tiles, stairs or furniture, where each line stands for itself.
    crowded = opened(bands, whole_cells(THICKEST_HOLLOW_WALL / size, ink.shape))
    return ink & opened(ink | (bands & ~crowded), hairline + 1)


def _hairline(bands: Mask, size: float) -> int:
    """The greatest thickness, in cells, that is much less than that of the plan's walls."""
    least = LEAST_SHARE_OF_WALLS * _outline(bands)

    def is_too_thick(cells: int) -> bool:
        return _outline(opened(bands, whole_cells(MUCH_THICKER * cells, bands.shape))) < least

    most = thickest_hairline(size, bands.shape)
    return bisect_left(range(1, most + 1), True, key=is_too_thick)


def thickest_hairline(size: float, shape: tuple[int, ...]) -> int:
    """In cells, however thick the walls are."""
    return max(
        whole_cells(THICKEST_HAIRLINE / size, shape) - 1, 1 + (2 * size < THINNEST_PARTITION)
    )


def _outline(cells: Mask) -> int:
    across, down = cells[:, 1:] != cells[:, :-1], cells[1:] != cells[:-1]
    return int(np.count_nonzero(across) + np.count_nonzero(down))


def _without_thin_lines(
    lines: Mask, drawn: Mask, thinnest: float, warn: Callable[[str], object]
) -> Mask:
    walls = thick_walls(lines, thinnest)
    if (share := (drawn & ~walls).sum() / max(drawn.sum(), 1)) > MOST_DROPPED:
        warn(f"--thinnest-wall drops {share:.0%} of all that is drawn; check with --preview")
    return walls
