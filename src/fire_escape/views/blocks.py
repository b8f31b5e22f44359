"""The one downsampler: between a grid's cells and the blocks that are searched or drawn."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fire_escape.model.cells import Cell
from fire_escape.model.masks import Mask

Item = TypeVar("Item", bound=np.generic)


class Box(NamedTuple):
    """A rectangle of cells, with its last row and column included."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom + 1), slice(self.left, self.right + 1)

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top + 1, self.right - self.left + 1

    def lies_in(self, shape: tuple[int, ...]) -> bool:
        return self.top >= 0 and self.left >= 0 and self.bottom < shape[0] and self.right < shape[1]

    def widened(self, reach: int) -> Box:
        """By so many cells on each side, but not past row or column 0."""
        top, left = max(self.top - reach, 0), max(self.left - reach, 0)
        return Box(top, left, self.bottom + reach, self.right + reach)

    def __str__(self) -> str:
        corner = f"{self.top},{self.left}"
        return corner if self[:2] == self[2:] else f"{corner}:{self.bottom},{self.right}"


def spelled(cell: Cell) -> str:
    """A cell as a flag takes it."""
    return f"{cell[0]},{cell[1]}"


@dataclass(frozen=True)
class Blocks:
    """Squares of `side` cells over a grid of `shape`. The last row and column may be cut short."""

    shape: tuple[int, ...]
    side: int
    counts: tuple[int, int] | None = None

    @classmethod
    def fitted(cls, shape: tuple[int, ...], counts: tuple[int, int]) -> Blocks:
        """So many rows and columns of blocks, as even as can be; `side` is then the longest."""
        return cls(shape, max(-(-shape[axis] // counts[axis]) for axis in (0, 1)), counts)

    def reduce(self, how: np.ufunc, cells: NDArray[Item]) -> NDArray[Item]:
        """One value a block, such as its maximum."""
        return self.along(1, how, self.along(0, how, cells))

    def along(self, axis: int, how: np.ufunc, cells: NDArray[Item]) -> NDArray[Item]:
        """Like `reduce`, for the rows alone or the columns alone."""
        firsts = self._firsts(axis)
        if len(firsts) == self.shape[axis]:
            return cells
        if self.counts or self.side > len(firsts):
            return how.reduceat(cells, firsts, axis=axis)
        # For small blocks, a pass for each place in them is several times as quick.
        lines = cells.swapaxes(0, axis)
        reduced = lines[:: self.side].copy("K")
        for place in range(1, self.side):
            part = lines[place :: self.side]
            how(reduced[: len(part)], part, out=reduced[: len(part)])
        return reduced.swapaxes(0, axis)

    def gather(self, how: np.ufunc, squares: NDArray[Item], side: int) -> NDArray[Item]:
        """One value a block, from all that touch it of other squares, which are no larger.

        >>> Blocks((1, 9), 3).gather(np.minimum, np.array([[5, 1, 8, 7, 9]]), 2)
        array([[1, 1, 7]])
        """
        for axis in (0, 1):
            firsts = self._firsts(axis)
            lasts = (firsts + self._sides(axis) - 1) // side
            gathered = squares.take(lasts, axis)
            for place in range(int((lasts - firsts // side).max())):
                how(
                    gathered,
                    squares.take(np.minimum(firsts // side + place, lasts), axis),
                    out=gathered,
                )
            squares = gathered
        return squares

    def locate(self, cells: NDArray[np.intp]) -> NDArray[np.intp]:
        """The blocks that hold these cells, each a row and a column."""
        return cells * self.counts // self.shape if self.counts else cells // self.side

    def expand(self, blocks: NDArray[Item]) -> NDArray[Item]:
        """Each block's value in all of its cells."""
        return blocks.repeat(self._sides(0), axis=0).repeat(self._sides(1), axis=1)

    def cells_in(self, blocks: Mask) -> int:
        """How many of the file's cells the chosen blocks hold."""
        widths = blocks[:, :-1].sum(axis=1) * self.side + blocks[:, -1] * self._sides(1)[-1]
        return int(widths @ self._sides(0))

    def sizes(self) -> NDArray[np.intp]:
        """How many cells each block holds."""
        return np.outer(self._sides(0), self._sides(1))

    def centre(self, block: Cell) -> Cell:
        row, column = int(block[0]) * self.side, int(block[1]) * self.side
        half, (rows, columns) = self.side // 2, self.shape
        return min(row + half, rows - 1), min(column + half, columns - 1)

    def nearest(self, blocks: Mask, box: Box) -> Cell | None:
        """Of all cells in the chosen blocks, the one nearest to `box`."""
        if not blocks.any():
            return None
        rows, row_gaps = self._nearest_along(0, box.top, box.bottom)
        columns, column_gaps = self._nearest_along(1, box.left, box.right)
        best = [np.where(line, column_gaps, np.inf).min() for line in blocks]
        row = int(np.argmin(row_gaps + best))
        return int(rows[row]), int(columns[np.where(blocks[row], column_gaps, np.inf).argmin()])

    def _nearest_along(
        self, axis: int, low: int, high: int
    ) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """Each block's place that is nearest to a range, and the square of the gap."""
        firsts = self._firsts(axis)
        places = np.clip(low, firsts, firsts + self._sides(axis) - 1)
        return places, (places - places.clip(low, high)).astype(float) ** 2

    def _firsts(self, axis: int) -> NDArray[np.intp]:
        if self.counts:
            return -(-np.arange(self.counts[axis]) * self.shape[axis] // self.counts[axis])
        return np.arange(0, self.shape[axis], self.side)

    def _sides(self, axis: int) -> NDArray[np.intp]:
        return np.diff(self._firsts(axis), append=self.shape[axis])


def stretched(how: np.ufunc, cells: NDArray[Item], over: Box, window: Box) -> NDArray[Item]:
    """Lay `cells` over a box, and give each cell of a window in it `how` of all that touch it.

    >>> stretched(np.minimum, np.array([[5, 3, 8]]), Box(0, 0, 0, 3), Box(0, 0, 0, 3))
    array([[5, 3, 3, 8]])
    """
    for axis in (0, 1):
        count, span = cells.shape[axis], over[axis + 2] - over[axis] + 1
        places = np.arange(window[axis], window[axis + 2] + 1) - over[axis]
        firsts, lasts = places * count // span, ((places + 1) * count - 1) // span
        cells = cells.take(np.arange(lasts[-1] + 1), axis)
        cells = how(how.reduceat(cells, firsts, axis), cells.take(lasts, axis))
    return cells
