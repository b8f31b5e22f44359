"""Large buildings that each strain one thing: the sides, the route's length or the queue."""

from collections.abc import Iterator

import numpy as np

from fire_escape.engine.tick_race import distances
from fire_escape.formats.writer import Diagram
from fire_escape.judge.fire.diagrams import (
    FIRE,
    FLOOR,
    START,
    WALL,
    Shape,
    building_of,
    cells_of,
    diagram_of,
    start_of,
)
from fire_escape.judge.fire.generate.families import diagrams, serpent

PLAIN_ESCAPE = "####\n#*@.\n####"


def drawn(family: str, shape: Shape, seed: int) -> Diagram:
    return next(diagrams(family, shape, 1, seed))


def without_fire(diagram: Diagram) -> Diagram:
    return diagram.replace("*", ".")


def transposed(diagram: Diagram) -> Diagram:
    return diagram_of(cells_of(diagram).T)


def in_far_corner(diagram: Diagram, shape: Shape, filling: int = WALL) -> Diagram:
    """A small building at the bottom right of a grid that is full of one symbol."""
    grid, cells = np.full(shape, filling, np.uint8), cells_of(diagram)
    grid[-cells.shape[0] :, -cells.shape[1] :] = cells
    return diagram_of(grid)


def amid_fires(shape: Shape) -> Iterator[Diagram]:
    """A way out, and then a way that a fire cuts. Each is read last, and then first, of all."""
    for small in (PLAIN_ESCAPE, "#####\n#@.*#\n##.##"):
        diagram = in_far_corner(small, shape, FIRE)
        yield from (diagram, diagram[::-1])


def short_cuts_outside() -> Iterator[Diagram]:
    """In each side in turn, a walled-off fire that would take the door if it could go outside."""
    cells = cells_of("#######\n#@....#\n#####.#\n###*#.#")
    return (diagram_of(np.rot90(cells, quarters)) for quarters in range(4))


def left_behind(symbol: int, shape: Shape) -> Diagram:
    """A grid full of one symbol, which a start in its corner leaves at once and so untouched."""
    grid = np.full(shape, symbol, np.uint8)
    grid[0, 0] = START
    return diagram_of(grid)


def round_the_row_end(length: int, goal: str) -> Iterator[Diagram]:
    """The goal is far from the start, but next to it in an array with no spare column."""
    floor = "." * (length - 1)
    for rows in (f"{floor}@\n{goal}{floor}", f"{floor}{goal}\n@{floor}"):
        yield from (rows, transposed(rows))


def corridor(length: int) -> Diagram:
    """Three rows, with the fire at the person's heels and the door at the far end."""
    return "\n".join(["#" * length, "#*@".ljust(length, "."), "#" * length])


def empty_field(shape: Shape) -> Diagram:
    """No walls and no fire, with the start in the middle."""
    grid = np.full(shape, FLOOR, np.uint8)
    grid[shape[0] // 2, shape[1] // 2] = START
    return diagram_of(grid)


def row_of_fires(shape: Shape) -> Diagram:
    """No walls, and the whole top row burning: each fire is the nearest to a column of cells."""
    grid = np.full(shape, FLOOR, np.uint8)
    grid[0], grid[shape[0] * 2 // 3, shape[1] // 2] = FIRE, START
    return diagram_of(grid)


def late_tie(shape: Shape, seed: int) -> Diagram:
    """One long corridor, with a door halfway that the fire reaches together with the person."""
    grid = serpent(shape, np.random.default_rng(seed))
    grid[1, 1], grid[-1] = FLOOR, WALL
    door = (shape[0] // 2 - 4) | 1, 0
    grid[door] = FLOOR
    diagram = diagram_of(grid)
    steps = distances(building_of(diagram), door)
    grid.flat[np.flatnonzero(steps == steps[start_of(diagram)])[-1]] = FIRE
    return diagram_of(grid)


def long_wait(shape: Shape, goal: str) -> Diagram:
    """A short way from corner to corner, which a fire joins after a long winding way."""
    grid = np.full(shape, FLOOR, np.uint8)
    grid[:-1, 1] = grid[-2, 1:] = WALL
    for turn, row in enumerate(range(1, shape[0] - 3, 2)):
        grid[row, 2:] = WALL
        grid[row, 2 if turn % 2 else -1] = FLOOR
    grid[0, 0], grid[0, 2], grid[-2, -1], grid[-1, -1] = START, FIRE, FLOOR, ord(goal)
    return diagram_of(grid)
