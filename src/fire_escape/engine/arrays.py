"""The parts of the timed model that need NumPy, which the judges' formats do without."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from fire_escape.errors import BuildingError
from fire_escape.model.masks import FloatArray, Mask, first_cell

SLOWEST, FASTEST = 1e-200, 1e200  # so that no sum of steps can overflow
HUGE_PAGE = 2 << 20


def new_floats(count: int) -> FloatArray:
    """Uninitialised. Many fill whole huge pages of memory, since small ones are slow to come by."""
    if 8 * count < HUGE_PAGE:
        return np.empty(count)
    block = np.empty(count + 2 * HUGE_PAGE // 8)
    first = -block.ctypes.data % HUGE_PAGE // 8
    return block[first : first + count]


def checked_arrival(values: ArrayLike, walls: Mask) -> FloatArray:
    """A copy of the caller's arrival times, with NaN on the walls and nowhere else."""
    arrival = _copied("arrival", values, walls, kinds="iuf", masked=np.inf)
    if (unknown := np.isnan(arrival) & ~walls).any():
        cell = first_cell(unknown)
        raise BuildingError(f"arrival is NaN on the floor at {cell}; write inf for never")
    # In a result, -inf means sealed off, so a cell that has always burned must stay finite.
    np.maximum(arrival, np.finfo(np.float64).min, out=arrival)
    arrival[walls] = np.nan
    return arrival


def checked_terrain(values: ArrayLike, walls: Mask) -> FloatArray:
    """A copy of the caller's speeds, with 1 on the walls."""
    terrain = _copied("terrain", values, walls, kinds="biuf", masked=np.nan)
    np.copyto(terrain, 1, where=walls)
    if (wrong := ~((terrain >= SLOWEST) & (terrain <= FASTEST) | (terrain == 0))).any():
        cell = first_cell(wrong)
        raise BuildingError(
            f"terrain is {terrain[cell]:g} on the floor at {cell}; "
            f"it must be 0, or a speed between {SLOWEST:g} and {FASTEST:g}"
        )
    return terrain


def _copied(name: str, values: ArrayLike, walls: Mask, kinds: str, masked: float) -> FloatArray:
    try:
        given = np.asarray(values)
    except ValueError as error:
        raise BuildingError(f"{name} must be a rectangular array") from error
    if given.dtype.kind not in kinds:
        raise BuildingError(f"{name} must hold numbers, not {given.dtype}")
    if given.shape != walls.shape:
        raise BuildingError(f"{name} has the shape {given.shape}, but walls has {walls.shape}")
    copy = np.array(given, np.float64, order="C")
    if isinstance(values, np.ma.MaskedArray):
        copy[np.ma.getmaskarray(values)] = masked
    return copy


def tight_cells(walls: Mask, radius: float) -> Mask:
    """The cells whose centre is nearer than `radius`, in cells, to some point of a wall.

    >>> tight_cells(np.eye(3, 5, 4, dtype=bool), 1.55).astype(int)
    array([[0, 0, 1, 1, 1],
           [0, 0, 0, 1, 1],
           [0, 0, 0, 0, 1]])
    """
    rows, columns = walls.shape
    radius = min(radius * (1 - 1e-9), rows + columns)  # an exact fit is a fit
    # First the rows up or down to the nearest wall, where `rows` stands for none.
    row = np.arange(rows, dtype=np.int32)[:, None]
    above = row - np.maximum.accumulate(np.where(walls, row, -rows))
    below = np.minimum.accumulate(np.where(walls, row, 2 * rows)[::-1])[::-1] - row
    gap = np.minimum(np.minimum(above, below), rows)
    # A wall that many rows away crowds a stretch of this row, `reach` columns to either side.
    spare = radius**2 - np.maximum(np.arange(rows) - 0.5, 0) ** 2
    reaches = np.where(spare > 0, np.ceil(np.sqrt(np.abs(spare)) + 0.5) - 1, -1)
    reach = np.append(reaches, -1).astype(np.int32)[gap]
    column = np.arange(columns, dtype=np.int32)
    from_left = np.maximum.accumulate(column + reach, axis=1) >= column
    from_right = np.minimum.accumulate((column - reach)[:, ::-1], axis=1)[:, ::-1] <= column
    tight: Mask = from_left | from_right
    return tight
