"""Floods, thin lines and room to stand, on masks."""

from itertools import product
from math import ceil
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from fire_escape.engine.arrays import tight_cells
from fire_escape.engine.kernels import kernels
from fire_escape.model.masks import Mask
from fire_escape.plans.bits import from_column, packed, unpacked
from fire_escape.views.blocks import Blocks, Item
from fire_escape.views.regions import largest_first, regions


def flooded(cells: Mask, seeds: Mask) -> Mask:
    """The cells that are joined to a seed among them."""
    wet = np.empty(cells.shape, bool)
    kernels.flood(np.ascontiguousarray(cells), cells.shape, np.ascontiguousarray(seeds), wet)
    return wet


def whole_cells(length: float, shape: tuple[int, ...]) -> int:
    """A length rounded up, and no more than would span the grid."""
    return max(ceil(min(length * (1 - 1e-9), max(shape) + 1)), 1)


def closed(
    values: NDArray[Item], side: int, beyond: Literal["constant", "edge"] = "constant"
) -> NDArray[Item]:
    """With the dips filled that a square of that side does not fit into.

    >>> closed(np.array([[1, 0, 1, 0, 0, 1]]), 2, "edge")
    array([[1, 1, 1, 0, 0, 1]])
    """
    return _over_squares(np.pad(values, side - 1, beyond), side, np.maximum, np.minimum)


def opened(values: NDArray[Item], side: int) -> NDArray[Item]:
    """Without the peaks that a square of that side does not fit into, except at the edge."""
    return _over_squares(np.pad(values, side - 1, "edge"), side, np.minimum, np.maximum)


def grown(cells: Mask, reach: int) -> Mask:
    """With all that lies within so many rows and columns of them."""
    return _over_squares(np.pad(cells, reach), 2 * reach + 1, np.maximum)


def _over_squares(values: NDArray[Item], side: int, *hows: np.ufunc) -> NDArray[Item]:
    """The greatest or least value for each place of the square, for each of `hows` in turn."""
    shifts = [min(2**power, side - 2**power) for power in range((side - 1).bit_length())]
    if values.dtype != bool:
        for how, shift in product(hows, shifts):
            values = how(values[shift:], values[:-shift])
            values = how(values[:, shift:], values[:, :-shift])
        return values
    words = packed(values.view(bool))
    for how, shift in product(hows, shifts):
        join = np.bitwise_or if how is np.maximum else np.bitwise_and
        words = join(words[shift:], words[:-shift])
        words = join(words, from_column(words, shift))
    return unpacked(words, values.shape[1] - len(hows) * (side - 1)).view(values.dtype)


def room_for(walls: Mask, width: float) -> Mask:
    """The cells in which a disc of that width, in cells, touches no wall.

    >>> room_for(np.array([[1, 0, 0, 0, 1, 0, 0, 0, 0, 1]], bool), 4).astype(int)
    array([[0, 0, 0, 0, 0, 0, 0, 1, 0, 0]])
    """
    return ~_under_disc(walls, width)


def _under_disc(cells: Mask, width: float, *, mirrored: bool = False) -> Mask:
    """Where a disc lies on any of the cells.

    One that spans an even number of cells stands on a cell's top left corner, and not its centre,
    so that it passes every straight gap that is as wide as itself. A `mirrored` one stands on the
    opposite corner, and so gives what the discs of those cells cover.
    """
    side = whole_cells(width, cells.shape)
    gaps = np.maximum(np.abs(np.arange(side) - (side - 1) / 2) - 0.5, 0)
    covers = np.hypot(gaps[:, None], gaps) <= width / 2 * (1 - 1e-9)
    ahead = (side - mirrored) // 2
    words, (rows, columns) = packed(np.pad(cells, (ahead, side - 1 - ahead))), cells.shape
    found, wide, done = np.zeros_like(words[:rows]), np.zeros_like(words), np.zeros(side, bool)
    for row in np.argsort(-gaps):  # from the narrowest of the disc's rows to the widest
        for column in np.flatnonzero(covers[row] & ~done):
            wide |= from_column(words, int(column))
        done |= covers[row]
        found |= wide[row : row + rows]
    return unpacked(found, columns)


def outside_of(free: Mask, room: Mask, seeds: Mask, width: float) -> Mask:
    """What the seeds reach, without the rooms that lie behind a gap narrower than `width`."""
    reached, room = flooded(free, seeds), room & free
    seeds = seeds | edge_of(reached)  # a line of lettering may cut the margin into parts
    if not (seeds & room).any():
        seeds = grown(seeds, whole_cells(width, free.shape)) & reached
    around = flooded(room & reached, seeds)
    within = _under_disc(room & ~around, width, mirrored=True)
    return around | flooded(reached & ~within, around | seeds)


def edge_of(cells: Mask) -> Mask:
    edge = cells.copy()
    edge[1:-1, 1:-1] = False
    return edge


def thick_walls(walls: Mask, thinnest: float) -> Mask:
    """The walls that are at least so many cells thick."""
    from scipy import ndimage

    side = whole_cells(thinnest, walls.shape)
    kept: Mask = ndimage.grey_opening(walls, size=side, mode="constant")
    if side > 2:  # a square keeps the corners, but only a disc fits into a slanting wall
        radius = side // 2 - 0.4
        rounded = kept | tight_cells(~tight_cells(~walls, radius), radius)
        # The disc also fits into the bends of a thin line, and would leave crumbs in a doorway.
        pieces = regions(rounded, across_corners=True)
        kept |= np.isin(pieces, [*np.unique(pieces[kept]), *largest_first(pieces, 4 * side**2)])
    return kept


def tight_blocks(solid: Mask, room: Mask, blocks: Blocks, radius: float) -> Mask:
    """The blocks that a body of that radius cannot use. It is in the file's cells, like `room`.

    A block with one wall cell counts as `solid`, so the distance to it says too little. Beside one,
    a block has room if the body can pass along it on the file's own grid.
    """
    if blocks.side == 1:
        return ~(room | solid)
    tight = tight_cells(solid, radius / blocks.side) & ~solid
    reach = ceil(min(radius / blocks.side, max(room.shape)))
    across, down = (
        blocks.along(1 - axis, np.minimum, blocks.along(axis, np.maximum, room)) for axis in (0, 1)
    )
    fits_across = across | ~_above_or_below(solid, reach)
    fits_down = down | ~_above_or_below(solid.T, reach).T
    return tight & ~(fits_across & fits_down & (across | down))


def _above_or_below(cells: Mask, reach: int) -> Mask:
    """Where one of the cells is in the same column, within so many rows."""
    counts, row = np.pad(cells.cumsum(axis=0), ((1, 0), (0, 0))), np.arange(len(cells))
    near: Mask = counts[np.minimum(row + reach + 1, len(cells))] > counts[(row - reach).clip(0)]
    return near
