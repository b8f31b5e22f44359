"""The native kernels in plain Python: the oracle in tests, and the engine without a compiler."""

from fire_escape.engine.twin.flooding import flood
from fire_escape.engine.twin.round_fire import spread_round_fire
from fire_escape.engine.twin.text import (
    count_moves_in_batch,
    count_moves_in_file,
    drop_returns,
    find_start,
    measure_batch,
)
from fire_escape.engine.twin.ticks import count_moves, distances, find_moves
from fire_escape.engine.twin.timed import latest_times, map_ways, spread_fire, walk_out, walk_times

__all__ = [
    "count_moves",
    "count_moves_in_batch",
    "count_moves_in_file",
    "distances",
    "drop_returns",
    "find_moves",
    "find_start",
    "flood",
    "latest_times",
    "map_ways",
    "measure_batch",
    "spread_fire",
    "spread_round_fire",
    "walk_out",
    "walk_times",
]
