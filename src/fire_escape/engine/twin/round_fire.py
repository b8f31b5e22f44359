"""A fire that takes the straight way where there is one, and bends at the corners of walls.

The search runs on the cells' corners, since shortest ways bend only there. Each corner knows the
last leg of its way: the straight line from a fire's centre, or from the last bend. A step within 45
degrees of that leg stretches it, and any other step begins a new one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import hypot, inf, nan, sqrt
from operator import itemgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fire_escape.model.cells import Cell, Field, Grid

# A corner keeps one leg, so a slightly better one can slip by between two corners. The haste makes
# up for that, except near a fire.
HASTE, MOST_SLIP, NEAR = 0.985, 0.3, 14.01
LEAST_GAIN = 0.7  # of a step that stretches a leg
ROUNDING = 1e-6
CHUNK = 64
NW, NE, SW, SE = CORNERS = (0, 0), (0, 1), (1, 0), (1, 1)
# Each step from a corner, and the cells round the corner of which it needs one.
STEPS = {
    **{(-1, 0): {NW, NE}, (1, 0): {SW, SE}, (0, -1): {NW, SW}, (0, 1): {NE, SE}},
    **{(-1, -1): {NW}, (1, 1): {SE}, (-1, 1): {NE}, (1, -1): {SW}},
}

Way = tuple[float, int, int]
"""The distance before the last leg, in cells, and that leg's rows and columns in half cells."""
NO_WAY = inf, 0, 0


def spread_round_fire(grid: Grid, step: float, out: Field) -> None:
    """Fill `out` with the time at which the fire reaches each cell."""
    cells = {
        (row, column): grid.cells[row * grid.stride + column]
        for row, column in product(range(grid.rows), range(grid.columns))
    }
    fires = [cell for cell, byte in cells.items() if byte == grid.fire]
    ways = _ways_to_corners({cell for cell, byte in cells.items() if byte != grid.wall}, fires)
    burning = set(fires)
    for at, (cell, byte) in enumerate(cells.items()):
        if byte in (grid.wall, grid.fire):
            out[at] = nan if byte == grid.wall else 0.0
        else:
            legs = _to_centre(cell, ways)
            distance = min(_distance(*way) for way in legs)
            if distance < NEAR and len({way[1:] for way in legs}) > 1:
                distance = _to_a_hidden_fire(cell, distance, burning)
            out[at] = distance * HASTE * step


def _ways_to_corners(floor: set[Cell], fires: list[Cell]) -> dict[Cell, Way]:
    """A corner is named after the cell to its lower right."""
    ways: dict[Cell, Way] = {}
    buckets: defaultdict[int, list[Cell]] = defaultdict(list)
    pending: set[Cell] = set()

    def offer(corner: Cell, way: Way) -> None:
        if _distance(*way) + ROUNDING < _distance(*ways.get(corner, NO_WAY)) and not is_pinched(
            corner
        ):
            ways[corner] = way
            pending.add(corner)
            buckets[int(_distance(*way) * (1 / LEAST_GAIN))].append(corner)

    def floors(corner: Cell) -> set[Cell]:
        return {(y, x) for y, x in CORNERS if (corner[0] + y - 1, corner[1] + x - 1) in floor}

    def is_pinched(corner: Cell) -> bool:
        return floors(corner) in ({NW, SE}, {NE, SW})

    def offers(corner: Cell) -> Iterator[tuple[bool, Cell, Way]]:
        """Each says if it waits, as all do but the two that are nearest to the leg."""
        (before, y, x), sides = ways[corner], floors(corner)
        down, right = -1 if y < 0 else 1, -1 if x < 0 else 1
        nearest = (down, 0) if abs(y) >= abs(x) else (0, right), (down, right)
        for dy, dx in (step for step, needs in STEPS.items() if sides & needs):
            end = corner[0] + dy, corner[1] + dx
            if y * dy + x * dx >= abs(y * dx - x * dy):
                yield (dy, dx) not in nearest, end, (before, y + 2 * dy, x + 2 * dx)
            elif len(sides) < 4 or not (dy and dx):
                yield True, end, (_distance(before, y, x), 2 * dy, 2 * dx)

    for (row, column), (down, right) in product(fires, CORNERS):
        offer((row + down, column + right), (0, 2 * down - 1, 2 * right - 1))
    while buckets:
        batch = [corner for corner in dict.fromkeys(buckets.pop(min(buckets))) if corner in pending]
        pending.difference_update(batch)
        # Of equal ways the first stays, so the order is that of the native search.
        for first in range(0, len(batch), CHUNK):
            made = [each for corner in batch[first : first + CHUNK] for each in offers(corner)]
            for _, end, way in sorted(made, key=itemgetter(0)):
                offer(end, way)
    return ways


def _to_centre(cell: Cell, ways: dict[Cell, Way]) -> list[Way]:
    """The ways to a cell's four corners, drawn to its centre instead."""
    drawn = []
    for down, right in CORNERS:
        before, y, x = ways.get((cell[0] + down, cell[1] + right), NO_WAY)
        drawn.append((before, y + 1 - 2 * down, x + 1 - 2 * right))
    return drawn


def _to_a_hidden_fire(cell: Cell, distance: float, fires: set[Cell]) -> float:
    """A fire among others can be the nearest to a centre, and to none of its corners."""
    gaps = product(range(-int(distance), int(distance) + 1), repeat=2)
    straight = (hypot(y, x) for y, x in gaps if (cell[0] + y, cell[1] + x) in fires)
    return min([distance, *(length for length in straight if length > distance - MOST_SLIP)])


def _distance(before: float, down: int, right: int) -> float:
    return before + sqrt(down * down + right * right) / 2
