"""What the user adds to a plan, all in the cells of its file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fire_escape.model.masks import Mask
from fire_escape.views.blocks import Box


@dataclass(frozen=True)
class PlanMark:
    """A rectangle from a flag, or the painted cells within one."""

    box: Box
    painted: Mask | None = None
    is_rectangle: bool = False  # as it was given, though only the painted cells count

    def index(self, side: int = 1) -> tuple[Any, ...]:
        """Picks the blocks under it from an array."""
        if self.painted is None:
            return Box(*(place // side for place in self.box)).slices
        rows, columns = np.nonzero(self.painted)
        return (rows + self.box.top) // side, (columns + self.box.left) // side

    def __str__(self) -> str:
        return (
            str(self.box) if self.painted is None or self.is_rectangle else f"painted at {self.box}"
        )


@dataclass(frozen=True)
class Marks:
    edits: Sequence[tuple[PlanMark, bool]] = ()  # in order, each with whether it becomes wall
    exits: Sequence[PlanMark] = ()
    fires: Sequence[PlanMark] = ()
    outside: Sequence[PlanMark] = ()
    slow: Sequence[tuple[Box, float]] = ()
    start: Box | None = None
    coarsen: int = 1
    cell_size: float | None = None  # in metres
    clearance: float | None = None  # in cells, like the next
    thinnest_wall: float = 0
