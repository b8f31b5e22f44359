"""The timed model: marked exits, separate speeds, a start delay and a deadline for every cell."""

from __future__ import annotations

from fire_escape.engine.kernels import kernels
from fire_escape.errors import BuildingError
from fire_escape.model.building import exit_marks_of, grid_of, marked_places
from fire_escape.model.cells import FIREPROOF_EXIT, TIE_SAFE_EXIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from fire_escape.model.building import Building
    from fire_escape.model.cells import Cell, Field, Walk
    from fire_escape.model.escape_map import EscapeMap
    from fire_escape.model.masks import FloatArray
    from fire_escape.model.motion import Motion

NEVER = float("inf")
NUMPY_WORTHY_CELLS = 500_000  # its memory is quicker to come by, but importing it takes a while


def _new_field(building: Building) -> Field:
    rows, columns = building.shape
    if rows * columns >= NUMPY_WORTHY_CELLS:
        from fire_escape.engine.arrays import new_floats

        return new_floats(rows * columns)
    return memoryview(bytearray(8 * rows * columns)).cast("d")


def as_array(field: Field, building: Building) -> FloatArray:
    import numpy as np

    return np.asarray(field).reshape(building.shape)


def check_motion(motion: object) -> None:
    if motion is not None:
        from fire_escape.model.motion import Motion

        if not isinstance(motion, Motion):
            raise BuildingError(f"motion must be a Motion, not {type(motion).__name__}")


def spread_fire(building: Building, motion: Motion | None) -> Field:
    """When each cell becomes impassable, with each exit's own rule."""
    step = motion.cell_size / motion.fire_speed if motion else 1.0
    grid, marks = grid_of(building), exit_marks_of(building)
    if fireproof := list(marked_places(marks, FIREPROOF_EXIT)):
        cells = bytearray(grid.cells)
        for at in fireproof:
            cells[at // grid.columns * grid.stride + at % grid.columns] = grid.wall
        grid = grid._replace(cells=cells)
    arrival = _new_field(building)
    if motion and motion.round_fire:
        kernels.spread_round_fire(grid, step, arrival)
    else:
        kernels.spread_fire(grid, motion is not None and motion.neighbours == 8, step, arrival)
    for at in fireproof:
        arrival[at] = NEVER
    for at in marked_places(marks, TIE_SAFE_EXIT):
        arrival[at] += step
    return arrival


class Setting:
    """A building, the way that a person walks in it, and the time at which each cell burns."""

    def __init__(
        self,
        building: Building,
        motion: Motion | None = None,
        arrival: ArrayLike | None = None,
        terrain: ArrayLike | None = None,
    ) -> None:
        check_motion(motion)
        self.building, self.motion, self.has_raster = building, motion, arrival is not None
        if arrival is None:
            self.arrival = spread_fire(building, motion)
        else:
            from fire_escape.engine.arrays import checked_arrival

            self.arrival = checked_arrival(arrival, building.walls).ravel()
        self.terrain = tight = speeds = None
        if terrain is not None:
            from fire_escape.engine.arrays import checked_terrain

            self.terrain = checked_terrain(terrain, building.walls)
            tight = self.terrain == 0
            speeds = None if (tight | (self.terrain == 1)).all() else self.terrain.ravel()
        if motion and motion.clearance > motion.cell_size / 2:
            from fire_escape.engine.arrays import tight_cells

            near = tight_cells(building.walls, motion.clearance / motion.cell_size)
            tight = near if tight is None else near | tight
        self.tight = None if tight is None else tight.tobytes()
        self.walk: Walk = (
            grid_of(building),
            exit_marks_of(building),
            self.tight,
            speeds,
            motion is not None and motion.neighbours == 8,
            motion.cell_size / motion.walk_speed if motion else 1.0,
        )

    def latest(self, delay: float = 0, start: Cell | None = None) -> tuple[Field, Cell | None]:
        """The latest departures, exact where they tie with `delay`, and `start`'s limiting cell."""
        latest = _new_field(self.building)
        return latest, kernels.latest_times(self.walk, self.arrival, start, delay, latest)

    def ways(self, delay: float = 0) -> EscapeMap:
        """The escape map, whose latest departures are exact where they tie with `delay`."""
        import numpy as np

        from fire_escape.engine.arrays import new_floats
        from fire_escape.model.escape_map import EscapeMap

        shape = self.building.shape
        latest, walk_time, *pairs = new_floats(4 * shape[0] * shape[1]).reshape(4, *shape)
        next_cell, exit_cell = (pair.view(np.int32).reshape(*shape, 2) for pair in pairs)
        times = latest.ravel(), walk_time.ravel()
        kernels.map_ways(self.walk, self.arrival, delay, *times, next_cell, exit_cell)
        return EscapeMap(self, latest, next_cell, exit_cell, walk_time)

    def fire_times(self) -> FloatArray:
        return as_array(self.arrival, self.building).copy()

    def inputs(self) -> dict[str, object]:
        """The arguments beside the building that make this setting again."""
        given = as_array(self.arrival, self.building) if self.has_raster else None
        inputs: dict[str, object] = {"motion": self.motion, "arrival": given}
        return inputs if self.terrain is None else inputs | {"terrain": self.terrain}


class TimedRace:
    """A `Race` in the timed model."""

    def __init__(self, setting: Setting, start: Cell, delay: float) -> None:
        self.setting, self.building = setting, setting.building
        self.start, self.delay = start, delay
        self._start_index = start[0] * self.building.shape[1] + start[1]
        if setting.terrain is not None and setting.terrain[start] == 0:
            raise BuildingError(f"the start {start} is on terrain of 0, where nobody can stand")
        if setting.tight and setting.tight[self._start_index]:
            raise BuildingError(f"the start {start} is nearer to a wall than the clearance allows")

    def timed_inputs(self) -> dict[str, object]:
        return self.setting.inputs() | {"delay": self.delay}

    def time(self) -> float | None:
        found = kernels.walk_out(
            self.setting.walk, self.setting.arrival, self.start, self.delay, False
        )
        return found[0] if found else None

    def route(self) -> tuple[Cell, ...]:
        return self.time_and_route()[1]

    def time_and_route(self) -> tuple[float | None, tuple[Cell, ...]]:
        found = kernels.walk_out(
            self.setting.walk, self.setting.arrival, self.start, self.delay, True
        )
        return (found[0], tuple(found[1])) if found else (None, ())

    def is_walled_in(self) -> bool:
        return kernels.walk_out(self.setting.walk, None, self.start, 0, False) is None

    def deadline(self) -> tuple[float, Cell | None]:
        latest, limiting_cell = self.setting.latest(self.delay, self.start)
        return float(latest[self._start_index]), limiting_cell

    def fire_times(self) -> FloatArray:
        return self.setting.fire_times()

    def walk_times(self) -> FloatArray:
        return self._times_ahead_of(None)

    def safe_times(self) -> FloatArray:
        return self._times_ahead_of(self.setting.arrival)

    def _times_ahead_of(self, arrival: Field | None) -> FloatArray:
        field = _new_field(self.building)
        kernels.walk_times(self.setting.walk, arrival, self.start, self.delay, field)
        times = as_array(field, self.building)
        if self.setting.tight:  # floor that is out of reach, where NaN would mean a wall
            times[(times != times) & ~self.building.walls] = NEVER
        return times
