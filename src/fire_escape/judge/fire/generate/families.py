"""Seeded families of buildings, for `generate`, `check` and the benchmarks.

Users keep seeds, so a family must go on drawing the same random numbers in the same order.
"""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fire_escape.engine.tick_race import distances
from fire_escape.errors import BuildingError
from fire_escape.formats.writer import Diagram
from fire_escape.judge.fire.diagrams import (
    FIRE,
    FLOOR,
    START,
    WALL,
    Cells,
    Shape,
    building_of,
    diagram_of,
)
from fire_escape.judge.fire.generate.wings import SHORTEST_SIDE, TWO_WINGS, Wings
from fire_escape.language import gettext
from fire_escape.model.cells import MAX_CELLS


def close_race(shape: Shape, rng: Generator) -> Cells:
    """Random walls and doors, with fires that reach a door within a tick or two of the person."""
    grid = np.full(shape, FLOOR, np.uint8)
    grid[rng.random(shape) < (0, 0.1, 0.2, 0.3, 0.4)[rng.integers(5)]] = WALL
    edge = _walled(shape) == WALL
    doors = (1, 0.5, 0.25, 3 / edge.sum())[rng.integers(4)]
    grid[edge & (rng.random(shape) > doors)] = WALL
    margin = int(min(shape) > 2 and rng.random() < 0.93)
    start = (
        int(rng.integers(margin, shape[0] - margin)),
        int(rng.integers(margin, shape[1] - margin)),
    )
    grid[start] = START
    building = building_of(diagram_of(grid))
    walk = distances(building, start)
    exits = np.argwhere(edge & np.isfinite(walk))
    exits = exits[np.argsort(walk[tuple(exits.T)], kind="stable")]
    for _ in range((0, 1, 1, 1, 2, 2, 2, 3, 3, 5)[rng.integers(10)]):
        places = floor = grid == FLOOR
        if len(exits) and rng.random() < 0.8:
            row, column = exits[int(len(exits) * rng.random() ** 2)].tolist()
            lead = (-1, 0, 0, 1, 1, 2)[rng.integers(6)]
            places = floor & (distances(building, (row, column)) == walk[row, column] + lead)
        elif (sealed := floor & np.isinf(walk)).any():
            places = sealed
        if (choices := np.flatnonzero(places if places.any() else floor)).size:
            grid.flat[choices[rng.integers(choices.size)]] = FIRE
    return grid


def open_field(shape: Shape, rng: Generator) -> Cells:
    """No walls; the whole edge is a way out."""
    grid = np.full(shape, FLOOR, np.uint8)
    grid[tuple(rng.integers(0, side, 3) for side in shape)] = FIRE
    grid[tuple(rng.integers(side // 3, max(2 * side // 3, 1)) for side in shape)] = START
    return grid


def hall(shape: Shape, rng: Generator) -> Cells:
    """One empty room with one door."""
    return _chase(_walled(shape), rng)


def rubble(shape: Shape, rng: Generator) -> Cells:
    """Three cells in ten are walls."""
    grid = _walled(shape)
    grid[rng.random(shape) < 0.3] = WALL
    return _chase(grid, rng)


def rooms(shape: Shape, rng: Generator) -> Cells:
    """Rooms of 19 x 19 cells; four partitions in five have a door."""
    grid = _walled(shape)
    grid[::20, :] = grid[:, ::20] = WALL
    for view in (grid, grid.T):
        rows, columns = view.shape
        lines, spans = np.meshgrid(np.arange(20, rows - 1, 20), np.arange(0, columns - 20, 20))
        door = rng.random(lines.shape) < 0.8
        view[lines[door], (spans + rng.integers(1, 19, spans.shape))[door]] = FLOOR
    return _chase(grid, rng)


def maze(shape: Shape, rng: Generator) -> Cells:
    """A depth-first maze: long corridors, and a front of a few cells."""
    rows, columns = shape
    cells = bytearray([WALL]) * (rows * columns)
    pick = random.Random(int(rng.integers(2**32))).choice
    stack = [(1, 1)]
    cells[columns + 1] = FLOOR
    while stack:
        r, c = stack[-1]
        ahead = [
            (y, x)
            for y, x in ((r - 2, c), (r + 2, c), (r, c - 2), (r, c + 2))
            if 0 < y < rows - 1 and 0 < x < columns - 1 and cells[y * columns + x] == WALL
        ]
        if not ahead:
            stack.pop()
            continue
        y, x = pick(ahead)
        cells[y * columns + x] = cells[(y + r) // 2 * columns + (x + c) // 2] = FLOOR
        stack.append((y, x))
    return _chase(np.frombuffer(cells, np.uint8).reshape(shape), rng)


def serpent(shape: Shape, rng: Generator) -> Cells:
    """One corridor through half of all cells, with the fire right behind."""
    rows, columns = shape
    grid = _walled(shape)
    for turn, row in enumerate(range(2, rows - 2, 2)):
        grid[row, 1:-1] = WALL
        grid[row, -2 if turn % 2 == 0 else 1] = FLOOR
    grid[1, 1], grid[1, rng.integers(2, max(columns // 2, 3))] = FIRE, START
    grid[-1, columns // 2] = FLOOR
    return grid


def inferno(shape: Shape, rng: Generator) -> Cells:
    """One cell in a hundred is burning."""
    grid = np.full(shape, FLOOR, np.uint8)
    grid[rng.random(shape) < 0.01] = FIRE
    grid[shape[0] // 2, shape[1] // 2] = START
    return grid


def blaze(shape: Shape, rng: Generator) -> Cells:
    """Nine cells in ten are burning, beside a corridor where the last fire decides the race."""
    grid = np.full(shape, FLOOR, np.uint8)
    grid[rng.random(shape) < 0.9] = FIRE
    grid[-3:] = WALL
    grid[-2, 1:] = FLOOR
    grid[-2, 1] = START
    if rng.random() < 0.5:
        grid[-2, -2] = FIRE
    return grid


def _walled(shape: Shape) -> Cells:
    grid = np.full(shape, WALL, np.uint8)
    grid[1:-1, 1:-1] = FLOOR
    return grid


def _chase(grid: Cells, rng: Generator) -> Cells:
    """The start near one corner, the fire a little behind, and one door in the far corner."""
    side = min(grid.shape)
    k = min(max(side // 50, 4), (side - 1) // 2)
    grid[1 : 2 * k, 1 : 2 * k] = grid[-2 * k : -1, -2 * k : -1] = FLOOR
    grid[tuple(rng.integers(k, 2 * k, 2))] = START
    grid[tuple(rng.integers(1, k, 2))] = FIRE
    grid[-1, -2 - rng.integers(k)] = FLOOR
    return grid


class Family(NamedTuple):
    draw: Callable[[Shape, Generator], Cells]
    shortest_side: int
    is_turned: bool = True


def _laid_out(wings: Wings) -> Family:
    return Family(lambda shape, _: wings.walled(shape), SHORTEST_SIDE, is_turned=False)


FAMILIES = {
    "race": Family(close_race, 1),
    "open": Family(open_field, 1),
    "hall": Family(hall, 5),
    "rubble": Family(rubble, 5),
    "rooms": Family(rooms, 5),
    "maze": Family(maze, 5),
    "serpent": Family(serpent, 5),
    "inferno": Family(inferno, 1),
    "blaze": Family(blaze, 4),
    **{name: _laid_out(wings) for name, wings in TWO_WINGS.items()},
}


def diagrams(family: str, size: int | Shape, count: int, seed: int) -> Iterator[Diagram]:
    """Buildings of one family, most of them turned at random. No judge's limits apply.

    >>> print(*diagrams("serpent", (5, 8), 1, seed=1))
    ###.####
    #......#
    #.######
    #....@*#
    ########
    """
    if family not in FAMILIES:
        message = gettext("unknown family {family!r}; choose from {names}")
        raise BuildingError(message.format(family=family, names=", ".join(FAMILIES)))
    draw, shortest_side, is_turned = FAMILIES[family]
    rows, columns = shape = (size, size) if isinstance(size, int) else size
    if min(shape) < shortest_side:
        message = gettext("the family {family} needs sides of at least {side}")
        raise BuildingError(message.format(family=family, side=shortest_side))
    if rows * columns > MAX_CELLS:
        message = gettext("{rows} x {columns} is past the limit of {limit:,} cells")
        raise BuildingError(message.format(rows=rows, columns=columns, limit=MAX_CELLS))
    rng = np.random.default_rng(seed)

    def turned(grid: Cells) -> Diagram:
        quarters = int(rng.integers(4))
        if quarters % 2 and rows != columns:
            return diagram_of(np.flip(grid, quarters // 2))
        return diagram_of(np.rot90(grid, quarters))

    finish = turned if is_turned else diagram_of
    return (finish(draw(shape, rng)) for _ in range(count))
