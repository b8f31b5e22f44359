"""Every search against every other, and each route against the referee."""

from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from support import assert_safe_route, every_picture, pictures, random_picture, route_of

import fire_escape as fe
from fire_escape.engine import METHODS, twin
from fire_escape.engine.tick_race import distances
from fire_escape.judge.fire.generate.families import FAMILIES
from fire_escape.judge.fire.generate.families import diagrams as family_diagrams
from fire_escape.model.building import grid_of
from fire_escape.model.escape import race_of

native = pytest.importorskip("fire_escape._native", reason="the native engine was not built")
pytestmark = pytest.mark.kernel

# The shortest side for tiles; how long a search goes on, in per cent of the usual; the shortest
# side for the glances; and the share of wrong guesses that makes a maze.
NEVER = 2**30
TUNINGS = {
    "default": None,
    "cells alone": (NEVER, 100, NEVER, 101),
    "glances, then cells": (NEVER, 0, 1, 101),
    "the maze's queue alone": (NEVER, 1000, NEVER, 0),
    "tiles alone": (1, 10**8, NEVER, 33),
    "handing over often": (1, 3, NEVER, 0),
    "handing over at every chance": (1, 0, NEVER, 33),
}


def assert_all_agree(picture, methods=METHODS):
    building = fe.Building.from_text(picture)
    grid, start = grid_of(building), building.start
    route = twin.find_moves(grid, start)
    moves = None if route is None else len(route)
    for name, tuning in TUNINGS.items():
        assert native.count_moves(grid, start, tuning) == moves, f"{name}:\n{picture}"
        assert native.find_moves(grid, start, tuning) == route, f"{name}:\n{picture}"
    for method in methods:
        time = fe.solve(building, method=method).time
        assert time == (None if moves is None else moves + 1), f"{method}:\n{picture}"
    if route is not None:
        assert_safe_route(picture, route_of(start, route))
    return route is not None


@pytest.mark.parametrize(
    ("height", "width"),
    [*[*product([1, 2, 3], repeat=2)][:-1], pytest.param(3, 3, marks=pytest.mark.slow)],
)
def test_every_small_grid(height, width):
    lost = sum(not assert_all_agree(picture) for picture in every_picture(height, width))
    # Only the centre of 3 x 3 can be lost. Of the 3^8 rings round it, these have no open side
    # between two corners that do not burn.
    rings = product(".#*", repeat=8) if height == width == 3 else ()
    shut = (
        all(ring[at] != "." or "*" in (ring[at - 1], ring[at + 1]) for at in (0, 2, 4, 6))
        for ring in rings
    )
    assert lost == sum(shut)


@settings(max_examples=400)
@given(pictures)
def test_random_grids(picture):
    assert_all_agree(picture)


@pytest.mark.parametrize(
    ("height", "width", "count"), [(12, 14, 2000), (40, 30, 500), (200, 190, 24), (5, 900, 40)]
)
def test_races_are_both_won_and_lost(height, width, count):
    wins = sum(assert_all_agree(random_picture(n, height, width), ["auto"]) for n in range(count))
    assert count / 10 < wins < count


def crossing_corridors(seed, side):
    rng = np.random.default_rng(seed)
    grid = np.full((side, side), "#")
    for _ in range(rng.integers(2, 14)):
        at, first, last = rng.integers(1, side - 1), *sorted(rng.integers(0, side + 1, 2))
        first, last = (1, side - rng.integers(2)) if rng.random() < 0.5 else (first, last)
        (grid if rng.random() < 0.5 else grid.T)[at : at + rng.integers(1, 5), first:last] = "."
    grid[side // 2, 1:-1] = "."
    symbols = rng.choice(["*", "#"], rng.integers(4)).tolist()
    floor = rng.choice(np.flatnonzero(grid == "."), len(symbols) + 1, replace=False)
    grid.flat[floor] = ["@", *symbols]
    return "\n".join(map("".join, grid))


@pytest.mark.parametrize(("side", "count"), [(20, 600), (60, 300), (300, 24)])
def test_leaps_along_corridors_that_cross(side, count):
    wins = sum(assert_all_agree(crossing_corridors(n, side), []) for n in range(count))
    assert count / 10 < wins < count


@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_at_a_size_where_the_searches_take_turns(family):
    for picture in family_diagrams(family, (760, 730), 2, seed=3):
        building = fe.Building.from_text(picture)
        walk, fire = distances(building, building.start), fe.fire_arrival(building)
        safe = np.where(walk < fire, walk, np.inf)
        escape = fe.solve(building)
        assert (escape.time or np.inf) == 1 + min(safe[[0, -1]].min(), safe[:, [0, -1]].min())
        route = escape.route or ()
        assert [safe[cell] for cell in route] == list(range(escape.time or 0))
        assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(route))


@pytest.mark.parametrize("shape", [(24, 70_000), (70_000, 24), (23, 70_000), (2100, 3100)])
def test_long_sides_and_a_board_on_huge_pages(shape):
    walls = np.pad(np.zeros(np.subtract(shape, 2), bool), 1, constant_values=True)
    walls[-1, -2] = False
    fires = np.zeros(shape, bool)
    fires[1, 1] = True
    escape = fe.solve(fe.Building(walls=walls, fires=fires, start=(2, 2)))
    assert escape.time == len(escape.route) == sum(shape) - 6


@given(pictures)
def test_distances_match_their_twin(picture):
    building = fe.Building.from_text(picture)
    for origin in (None, building.start):
        fast, plain = np.empty(building.shape), np.empty(building.shape)
        native.distances(grid_of(building), origin, fast)
        twin.distances(grid_of(building), origin, plain)
        np.testing.assert_array_equal(fast, plain)


@given(pictures)
def test_the_answer_follows_from_the_two_distance_fields(picture):
    escape = fe.solve(fe.Building.from_text(picture))

    def nearest_exit(times):
        return np.nanmin(np.concatenate([times[0], times[-1], times[:, 0], times[:, -1], [np.inf]]))

    assert nearest_exit(race_of(escape).safe_times()) + 1 == (escape.time or np.inf)
    assert (escape.reason == "walled-in") == (nearest_exit(race_of(escape).walk_times()) == np.inf)


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("width", [1, 2, 15, 16, 17, 31, 32, 33, 65])
def test_a_stray_byte_anywhere_is_noticed(width, end):
    clean = b"@".ljust(width, b".") + end + (b"#*." * width)[:width] + end
    for at, byte in product(range(len(clean)), b"@.x\r\n\0\xff"):
        grid = clean[:at] + bytes([byte]) + clean[at + 1 :], 2, width, width + len(end), *b"#*"
        harmless = byte == clean[at] or (byte == ord(".") and clean[at] in b"#*")
        assert native.find_start(grid, *b".@") == ((0, 0) if harmless else None)
        assert twin.find_start(grid, *b".@") == ((0, 0) if harmless else None)


def test_a_stray_byte_is_noticed_in_every_row_of_a_large_grid():
    clean = (b"." * 999 + b"\n") * 40 + b"@".rjust(999, b".") + b"\n"
    assert native.find_start((clean, 41, 999, 1000, *b"#*"), *b".@") == (40, 998)
    for at, byte in product(range(7, len(clean), 1000), b"@x\n"):
        cells = clean[:at] + bytes([byte]) + clean[at + 1 :]
        assert native.find_start((cells, 41, 999, 1000, *b"#*"), *b".@") is None


@pytest.mark.parametrize(
    ("shape", "start", "cause"),
    [
        ((3, 3, 3), (0, 0), "too short"),
        ((2, 2, 9), (0, 0), "too short"),
        ((2, 3, 2), (0, 0), "out of range"),
        ((0, 3, 3), (0, 0), "out of range"),
        ((2**20, 2**20, 2**20), (0, 0), "out of range"),
        ((2, 3, 3), (2, 0), "off the grid"),
        ((2, 3, 3), (0, -1), "off the grid"),
        ((2, 3, 3), (1, 2), "not on the floor"),
    ],
)
def test_the_kernel_checks_its_bounds(shape, start, cause):
    with pytest.raises(ValueError, match=cause):
        native.count_moves((b".....#", *shape, *b"#*"), start)


def test_the_kernel_refuses_a_short_output():
    with pytest.raises(ValueError, match="too short"):
        native.distances((b"....", 2, 2, 2, *b"#*"), None, np.empty(3))
