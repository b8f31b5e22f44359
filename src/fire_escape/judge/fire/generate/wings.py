"""Buildings in two wings, so that one thing can change while all else stays the same.

The person crosses the upper wing, from the top left corner to the bottom right one. The fire has
the lower wing to itself, so neither search cuts the other short. Nothing here is random.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from fire_escape.judge.fire.diagrams import FIRE, FLOOR, START, WALL, Cells, Shape

Furnish = Callable[[Cells], None]
"""Draws on a wing, which is all wall at first."""

SHORTEST_SIDE = 7


class Wings(NamedTuple):
    upper: Furnish
    lower: Furnish
    upper_share: float = 0.5
    has_way_out: bool = True

    def bare(self, shape: Shape) -> Cells:
        """With no outer wall: the way ends in the last cell."""
        grid = np.full(shape, WALL, np.uint8)
        last = int(shape[0] * self.upper_share - 0.5) // 2 * 2
        self.upper(grid[: last + 1, :-2])
        self.lower(grid[last + 2 :, :-2])
        grid[last, -2], grid[last:, -1] = FLOOR if self.has_way_out else WALL, FLOOR
        grid[0, 0], grid[last + 2, 0] = START, FIRE
        return grid

    def walled(self, shape: Shape) -> Cells:
        """With an outer wall, and one door in it."""
        grid = np.full(shape, WALL, np.uint8)
        grid[1:-1, 1:-1] = self.bare((shape[0] - 2, shape[1] - 2))
        grid[-1, -2] = FLOOR
        return grid


def _floor(wing: Cells) -> None:
    wing[:] = FLOOR


def _corridors(wing: Cells, winding_share: float = 0) -> None:
    """Every other row, joined at the left like a comb, but for a share that is joined in turns."""
    wing[::2] = FLOOR
    joints = range(1, len(wing), 2)
    straight = round(len(joints) * (1 - winding_share))
    for turn, row in enumerate(joints, -straight):
        wing[row, -1 if turn >= 0 and turn % 2 == 0 else 0] = FLOOR


def _row_of_fires(wing: Cells) -> None:
    wing[:] = FLOOR
    wing[0] = FIRE


def _walled_row_of_fires(wing: Cells) -> None:
    _row_of_fires(wing)
    wing[1:2], wing[2:3, 0] = WALL, FIRE


def _walled_fires(wing: Cells) -> None:
    wing[::2, ::2] = wing[1::2, 1::2] = FIRE


def _winding(share: float) -> Wings:
    wing = partial(_corridors, winding_share=share)
    return Wings(wing, wing)


COMB = Wings(_corridors, _corridors)
PLAZA = Wings(_floor, _floor)
TRAP, SHUT_COMB = PLAZA._replace(has_way_out=False), COMB._replace(has_way_out=False)
WINDING, QUARTER_WINDING = _winding(1), _winding(0.25)
FRONT = Wings(_corridors, _row_of_fires)
WALLED_FRONT = Wings(_corridors, _walled_row_of_fires)
LONE_FIRE = Wings(_corridors, _floor)
EMBERS = Wings(_corridors, _walled_fires, upper_share=0)

TWO_WINGS = {
    "comb": COMB,
    "plaza": PLAZA,
    "trap": TRAP,
    "winding": WINDING,
    "front": FRONT,
    "embers": EMBERS,
}
"""Those that `generate` offers as families."""
