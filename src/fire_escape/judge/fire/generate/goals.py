"""Carries buildings over to the problems that mark a goal, where the edge is no way out."""

from zlib import crc32

import numpy as np
from numpy.random import Generator

from fire_escape.engine import fire_arrival, solve
from fire_escape.errors import BuildingError
from fire_escape.formats.writer import GOAL_SYMBOLS, Diagram
from fire_escape.judge.fire.diagrams import (
    FIRE,
    FLOOR,
    START,
    WALL,
    Cells,
    Shape,
    building_of,
    cells_of,
    diagram_of,
    exits_of,
    goal_of,
    start_of,
    steps_from,
)
from fire_escape.judge.fire.generate.wings import Wings
from fire_escape.language import gettext
from fire_escape.model.cells import Cell
from fire_escape.problems.table import WAIT, Problem

MOST_AIMED_FIRES = 5


def fitted(problem: Problem, diagram: Diagram) -> Diagram:
    r"""The building in the same shape, with a goal if the problem has one.

    >>> from fire_escape.problems.table import PROBLEMS
    >>> print(fitted(PROBLEMS["boj3055"], "#####\n#*@..\n#####"))
    #####
    #*@.D
    #####
    """
    if not problem.goal:
        return diagram
    cells = cells_of(diagram)
    if cells.size < 2:
        message = gettext("a building of {format} needs room for a start and a goal")
        raise BuildingError(message.format(format=problem.name))
    symbol = ord(GOAL_SYMBOLS[problem.goal])
    if not problem.syntax.array:
        cells[_way_out(diagram)] = symbol
        return diagram_of(cells)
    return diagram_of(_corner_to_corner(diagram, symbol))


def fitted_with_a_chance(problem: Problem, diagram: Diagram) -> Diagram:
    """Like `fitted`, but about every other building where the fire wins is changed so that it
    does not. On open floor it would win nearly every time."""
    diagram = fitted(problem, diagram)
    goal = goal_of(diagram)
    if not goal or crc32(diagram.encode()) % 2 or solve(building_of(diagram)).route:
        return diagram
    cells = cells_of(diagram)
    if problem.syntax.array:  # the goal cannot move, so the fires that can reach it go out
        cells[(cells == FIRE) & np.isfinite(steps_from(diagram, goal))] = FLOOR
        return diagram_of(cells)
    steps = steps_from(diagram, start_of(diagram))
    safe = np.where(steps < fire_arrival(building_of(diagram)), steps, 0)
    safe[goal] = 0
    if safe.any():
        cells[goal], cells.flat[safe.argmax()] = FLOOR, cells[goal]
    return diagram_of(cells)


def laid_out(problem: Problem, wings: Wings, shape: Shape) -> Diagram:
    """A building in two wings, which needs no digging where the way is from corner to corner."""
    grid = wings.bare(shape) if problem.syntax.array else wings.walled(shape)
    if problem.goal:
        grid[-1, -1 if problem.syntax.array else -2] = ord(GOAL_SYMBOLS[problem.goal])
    return diagram_of(grid)


def close_race_to_goal(problem: Problem, shape: Shape, rng: Generator) -> Diagram:
    """Random walls, with fires that reach the way to the goal within a few ticks of the person."""
    assert problem.goal
    for _ in range(1 if rng.random() < 0.15 else 5):  # most buildings should have a way through
        grid = np.full(shape, FLOOR, np.uint8)
        grid[rng.random(shape) < (0, 0.1, 0.2, 0.3, 0.4)[rng.integers(5)]] = WALL
        if problem.question == WAIT and rng.random() < 0.8:
            grid = _way_with_side_passages(shape, rng)
        ends = (0, grid.size - 1) if problem.syntax.array else rng.choice(grid.size, 2, False)
        grid.flat[list(ends)] = START, ord(GOAL_SYMBOLS[problem.goal])
        if route := solve(building_of(diagram_of(grid))).route:
            break
    _aim_fires(grid, route or (), (0, 1, 1, 1, 1, 2, 2, 2, 3, 5)[rng.integers(10)], rng)
    return diagram_of(grid)


def _way_with_side_passages(shape: Shape, rng: Generator) -> Cells:
    """There is time to wait only if every fire has a longer way to the goal than the person."""
    grid = np.full((shape[0] + 2, shape[1] + 2), WALL, np.uint8)
    downs = np.arange(sum(shape) - 2) < shape[0] - 1
    downs = downs[np.argsort(np.arange(downs.size) + rng.normal(0, rng.integers(3), downs.size))]
    if rng.random() < 0.5:
        downs = downs[::-1]
    way = [
        (1, 1),
        *zip((1 + downs.cumsum()).tolist(), (1 + (~downs).cumsum()).tolist(), strict=True),
    ]
    grid[tuple(np.transpose(way))] = FLOOR
    # Passages grow from the way, depth first, and touch nothing but the cell that they come from.
    stack = [way[at] for at in rng.permutation(len(way))] + way[-1:] * int(rng.integers(2))
    while stack:
        r, c = stack[-1]
        ahead = [
            (y, x)
            for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
            if 0 < y <= shape[0] and 0 < x <= shape[1] and grid[y, x] == WALL
            if [grid[y - 1, x], grid[y + 1, x], grid[y, x - 1], grid[y, x + 1]].count(FLOOR) == 1
        ]
        if ahead:
            stack.append(ahead[rng.integers(len(ahead))])
            grid[stack[-1]] = FLOOR
        else:
            stack.pop()
    grid[rng.random(grid.shape) < (0, 0, 0.05)[rng.integers(3)]] = FLOOR
    return grid[1:-1, 1:-1].copy()


def _aim_fires(grid: Cells, route: tuple[Cell, ...], count: int, rng: Generator) -> None:
    for _ in range(count):
        places = floor = grid == FLOOR
        if route and rng.random() < 0.93:
            tick = max(len(route) - 1 - int(rng.integers(2)), 1)
            lead = (-1, 0, 0, 1, 1, 2, 3, 5)[rng.integers(8)]
            steps = np.where(floor, steps_from(diagram_of(grid), route[tick]), np.nan)
            miss = np.nan_to_num(np.abs(steps - tick - lead), nan=np.inf, posinf=grid.size)
            places = floor & (miss == miss.min())
        if (choices := np.flatnonzero(places)).size:
            grid.flat[choices[rng.integers(choices.size)]] = FIRE


def _way_out(diagram: Diagram) -> Cell:
    """The nearest cell on the edge but the start; failing that, the farthest cell."""
    start = start_of(diagram)
    steps = np.nan_to_num(steps_from(diagram, start), nan=-1, posinf=0)
    steps[start] = -2
    doors = np.where(exits_of(diagram) & (steps > 0), steps, np.inf)
    # Where the whole edge is open, the nearest would leave little to search.
    few_doors = 0 < np.isfinite(doors).sum() <= MOST_AIMED_FIRES
    return divmod(int(doors.argmin() if few_doors else steps.argmax()), len(steps[0]))


def _corner_to_corner(diagram: Diagram, goal: int) -> Cells:
    """The start dug in at the top left and the goal at the bottom right, with a few fires moved."""
    grid = cells_of(diagram)
    for axis, at in enumerate(start_of(diagram)):
        if 2 * at > grid.shape[axis]:
            grid = np.flip(grid, axis).copy()
    grid[grid == START] = FLOOR
    fires = int((grid == FIRE).sum())
    if moved := fires <= MOST_AIMED_FIRES:
        grid[grid == FIRE] = FLOOR
    for view in (grid, grid[::-1, ::-1]):
        for step in range(2 * min(grid.shape) - 1):
            cell = step // 2, (step + 1) // 2
            if view[cell] != WALL:
                break
            view[cell] = FLOOR
    grid[0, 0], grid[-1, -1] = START, goal
    if moved:
        route = solve(building_of(diagram_of(grid))).route
        _aim_fires(grid, route or (), fires, np.random.default_rng(crc32(diagram.encode())))
    return grid
