"""All that is joined to some cells, found a stretch of a row at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fire_escape.model.masks import Mask

WALL, DRY, WET = range(3)  # the first two are False and True


def flood(floor: Mask, shape: tuple[int, ...], seeds: Mask, out: Mask) -> None:
    """Fill `out` with the floor that is joined to a seed."""
    lines = [bytearray(row.tobytes()) + bytes([WALL]) for row in floor]
    firsts = seeds & floor
    firsts[:, 1:] &= ~firsts[:, :-1]  # one seed of a run is enough
    waiting = [*zip(*(places.tolist() for places in firsts.nonzero()), strict=True)]
    while waiting:
        row, column = waiting.pop()
        if (line := lines[row])[column] != DRY:
            continue
        left, right = line.rfind(WALL, 0, column) + 1, line.find(WALL, column)
        line[left:right] = bytes([WET]) * (right - left)
        for beside in (row - 1, row + 1):
            at = left
            while 0 <= beside < shape[0] and (at := lines[beside].find(DRY, at, right)) >= 0:
                waiting.append((beside, at))
                at = lines[beside].find(WALL, at)
    is_wet = bytes(byte == WET for byte in range(256))
    for row, line in enumerate(lines):
        out[row] = memoryview(line[:-1].translate(is_wet))
