"""The round fire, against the true shortest ways among square walls."""

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

import fire_escape as fe
from fire_escape.engine import timed_race, twin

pytestmark = pytest.mark.kernel
ROUND = fe.Motion(round_fire=True)


def shortest_ways(walls, fires):
    """Dijkstra's search on all lines of sight between the cells' centres and the walls' corners."""
    solid = np.pad(walls, 1, constant_values=True)
    nw, ne, sw, se = solid[:-1, :-1], solid[:-1, 1:], solid[1:, :-1], solid[1:, 1:]
    bends = np.argwhere(nw.astype(int) + ne + sw + se == 1)
    origins = np.concatenate([np.argwhere(fires) + 0.5, bends])
    points = np.concatenate([origins, np.argwhere(~walls) + 0.5])
    # A line may touch a wall, but not enter one or pass between two that touch.
    boxes = [
        (np.argwhere(walls), (1, 1)),
        (np.argwhere(solid[:-1] & solid[1:]) - [0.1, 1], (0.2, 1)),
        (np.argwhere(solid[:, :-1] & solid[:, 1:]) - [1, 0.1], (1, 0.2)),
        (np.argwhere((nw == se) & (ne == sw) & (nw != ne)) - 1e-3, (2e-3, 2e-3)),
    ]
    lows = np.concatenate([low + 1e-6 for low, _ in boxes])
    highs = np.concatenate([low + size - 1e-6 for low, size in boxes])
    lengths = np.zeros((len(points), len(points)))
    for at, origin in enumerate(origins):
        lines = (points - origin + 1e-12)[:, None]
        low, high = (lows - origin) / lines, (highs - origin) / lines
        enters, leaves = np.minimum(low, high).max(2), np.maximum(low, high).min(2)
        is_hidden = (enters.clip(0) < leaves.clip(None, 1)).any(1)
        lengths[at] = np.where(is_hidden, 0, np.hypot(*lines[:, 0].T) + 1e-7)
    ways = np.full(walls.shape, np.nan)
    ways[~walls] = dijkstra(lengths, indices=range(fires.sum()), min_only=True)[len(origins) :]
    return np.where(fires, 0, ways)


def random_masks(seed, most=16):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, most, 2, endpoint=True)
    walls = rng.random(shape) < rng.choice([0.03, 0.1, 0.2, 0.35])
    fires = np.zeros_like(walls)
    fires.flat[rng.integers(walls.size, size=rng.choice([1, 1, 2, 6]))] = True
    return walls & ~fires, fires


@pytest.mark.parametrize("count", [1, 2, 30, 300])
def test_on_open_floor_it_is_at_most_2_percent_early(count):
    fires = np.zeros((50, 80), bool)
    fires.flat[np.random.default_rng(count).integers(fires.size, size=count)] = True
    motion = fe.Motion(cell_size=0.1, fire_speed=0.4, round_fire=True)
    arrival = fe.fire_arrival(fe.Building(np.zeros_like(fires), fires=fires), motion)
    gaps = np.indices(fires.shape)[..., None] - np.argwhere(fires).T[:, None, None]
    straight = np.hypot(*gaps).min(axis=2) / 4
    assert (arrival <= straight).all()
    assert (arrival >= 0.98 * straight).all()


def test_round_corners_it_is_never_late():
    for seed in [*range(29), 1477, 1672, 2370]:  # those three have a fire that no corner knows
        walls, fires = random_masks(seed)
        arrival = fe.fire_arrival(fe.Building(walls, fires=fires), ROUND)
        true = shortest_ways(walls, fires)
        np.testing.assert_array_equal(np.isnan(arrival), walls)
        assert (arrival <= true)[~walls].all(), seed
        assert (arrival >= 0.9 * true - 0.5)[~walls].all(), seed


def test_the_twins_agree():
    rubble = np.random.default_rng(0).random((2, 24, 24))
    many_fires = rubble[0] < 0.1, (rubble[0] >= 0.1) & (rubble[1] < 0.05)
    long_way = np.random.default_rng(1).random((5, 220)) < 0.05, np.eye(5, 220, -4, dtype=bool)
    for walls, fires in [*map(random_masks, range(12)), many_fires, long_way]:
        grid = fe.Building(walls, fires=fires)._grid
        times, wet = np.empty((2, walls.size)), np.ones((2, *walls.shape), bool)
        for at, kernels in enumerate([timed_race.kernels, twin]):
            kernels.spread_round_fire(grid, 0.5, times[at])
            kernels.flood(~walls, walls.shape, fires | walls, wet[at])
        np.testing.assert_allclose(*times, rtol=1e-9)
        assert wet[0].tobytes() == wet[1].tobytes() == np.isfinite(times[0]).tobytes()


def test_it_is_asked_for_with_a_boolean():
    assert fe.Motion(round_fire=np.True_) == ROUND != fe.Motion()
    with pytest.raises(fe.BuildingError, match="round_fire must be True or False, not 'no'"):
        fe.Motion(round_fire="no")
