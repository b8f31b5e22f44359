"""The fire's arrival and the whole escape map, against two distance fields of general libraries.

The two fields, from the fire and from the exits, are what the shortcut of fire time less walking
time needs. They do not give the exact answer, and nothing is charged for combining them.
"""

import resource
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import tcod.path
from numpy.typing import NDArray
from skimage.graph import MCP_Geometric

import fire_escape as fe
from benchmarks.measure import medians, print_header, print_row, verdict

Mask = NDArray[np.bool_]
Speeds = NDArray[np.float64]
Layout = Callable[[int], Mask]

SIDE, LARGE_SIDE, LEVEL_SIDE, TURNS = 1000, 3163, 80, 100
LEAST_LEAD, LEAST_LEAD_ON_TERRAIN, MOST_GROWTH, MOST_FOR_A_ROUND_FIRE = 8, 4, 15, 1.5
ROUNDS = 9  # a virtual machine sometimes takes long to provide fresh memory
MOTION = fe.Motion(cell_size=0.1, walk_speed=1.2, fire_speed=0.3, neighbours=8)


def hall(side: int) -> Mask:
    return np.zeros((side, side), bool)


def rooms(side: int) -> Mask:
    """Rooms of 5 m, with a door of 1 m in each wall."""
    row, column = np.indices((side, side)) % 50
    return ((row == 49) & (column // 10 != 2)) | ((column == 49) & (row // 10 != 2))


def rubble(side: int) -> Mask:
    return np.random.default_rng(0).random((side, side)) < 0.2


LAYOUTS = hall, rooms, rubble


def masks(layout: Layout, side: int) -> tuple[Mask, Mask, Mask]:
    """The walls, one fire, and an exit in each of two corners."""
    fires, exits = hall(side), hall(side)
    fires[side // 3 : side // 3 + 3, side // 2 : side // 2 + 3] = True
    exits[0, 5:25] = exits[-1, -25:-5] = True
    return layout(side) & ~(fires | exits), fires, exits


def ours(
    walls: Mask, fires: Mask, exits: Mask, terrain: Speeds | None = None, motion: fe.Motion = MOTION
) -> None:
    """Given no arrival times, `escape_map` spreads the fire itself."""
    fe.escape_map(fe.Building(walls, fires=fires, exits=exits), motion, terrain=terrain)


def scikit_image(walls: Mask, fires: Mask, exits: Mask, terrain: Speeds | None = None) -> None:
    search = MCP_Geometric(np.where(walls, np.inf, 1.0), fully_connected=True)
    search.find_costs(np.argwhere(fires))
    if terrain is not None:
        search = MCP_Geometric(np.where(walls, np.inf, 1 / terrain), fully_connected=True)
    search.find_costs(np.argwhere(exits))


def python_tcod(walls: Mask, fires: Mask, exits: Mask) -> None:
    for sources in (fires, exits):
        field = tcod.path.maxarray(walls.shape, np.int32)
        field[sources] = 0
        tcod.path.dijkstra2d(field, (~walls).view(np.int8), 100, 141, out=field)


def user_time() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_utime


def race(
    layout: Layout,
    entrants: dict[str, Callable[[], object]],
    runs: int = 1,
    clock: Callable[[], float] = time.process_time,
) -> float:
    """Print a row, and return the second entrant's time over the first one's."""
    first, second = medians(entrants, rounds=ROUNDS, clock=clock).values()
    times = (f"{seconds / runs * 1000:,.{2 if runs > 1 else 0}f} ms" for seconds in (first, second))
    print_row(layout.__name__, *times, f"{second / first:.1f}x")
    return second / first


def lead(layout: Layout, terrain: Speeds | None = None) -> float:
    plan = *masks(layout, SIDE), terrain
    return race(layout, {"ours": lambda: ours(*plan), "theirs": lambda: scikit_image(*plan)})


def lead_on_a_level(layout: Layout) -> float:
    level = masks(layout, LEVEL_SIDE)

    def turns(entrant: Callable[[Mask, Mask, Mask], None]) -> None:
        for _ in range(TURNS):
            entrant(*level)

    return race(layout, {"ours": lambda: turns(ours), "theirs": lambda: turns(python_tcod)}, TURNS)


def cost_of_a_round_fire(layout: Layout) -> float:
    plan, motion = masks(layout, SIDE), replace(MOTION, round_fire=True)
    return race(layout, {"plain": lambda: ours(*plan), "round": lambda: ours(*plan, motion=motion)})


def growth(layout: Layout) -> float:
    """Without the system's time, which for the same large map differs a hundredfold by the run."""
    small, large = masks(layout, SIDE), masks(layout, LARGE_SIDE)
    entrants = {"small": lambda: ours(*small), "large": lambda: ours(*large)}
    return race(layout, entrants, clock=user_time)


def main() -> bool:
    small, large, level = (f"{side} x {side}" for side in (SIDE, LARGE_SIDE, LEVEL_SIDE))
    print_header(small, "`escape_map`", "Two `MCP_Geometric` fields", "Lead")
    held = [verdict(f"A lead of {LEAST_LEAD}x", min(map(lead, LAYOUTS)) >= LEAST_LEAD)]

    terrain = np.random.default_rng(1).uniform(0.25, 2, (SIDE, SIDE))
    print_header("With terrain", "`escape_map`", "Two `MCP_Geometric` fields", "Lead")
    least = min(lead(layout, terrain) for layout in LAYOUTS)
    held.append(verdict(f"A lead of {LEAST_LEAD_ON_TERRAIN}x", least >= LEAST_LEAD_ON_TERRAIN))

    print_header(level, "`escape_map`", "Two `dijkstra2d` fields", "Lead")
    held.append(verdict("No slower", min(map(lead_on_a_level, LAYOUTS)) >= 1))

    print_header(small, "`escape_map`", "With a round fire", "Cost")
    claim = f"A round fire takes at most {MOST_FOR_A_ROUND_FIRE} times as long"
    held.append(verdict(claim, max(map(cost_of_a_round_fire, LAYOUTS)) <= MOST_FOR_A_ROUND_FIRE))

    print_header("Plan", small, large, "Growth")
    claim = f"Ten times the cells take at most {MOST_GROWTH} times the user time"
    held.append(verdict(claim, max(map(growth, LAYOUTS)) <= MOST_GROWTH))
    return all(held)
