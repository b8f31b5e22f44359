"""The timed model applied to a layout."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fire_escape.engine import escape_map
from fire_escape.engine.timed_race import Setting, TimedRace, as_array
from fire_escape.model.building import Building
from fire_escape.model.cells import Cell
from fire_escape.model.escape_map import EscapeMap
from fire_escape.model.masks import FloatArray, Mask, first_cell
from fire_escape.model.motion import Motion
from fire_escape.plans.layout import Layout
from fire_escape.plans.routes import TIE, Route, timed_route
from fire_escape.plans.spreading import spread_fire
from fire_escape.views.map_terms import catchments, states_of
from fire_escape.views.regions import Labels, middles

SIZEABLE_AREA = 2.0  # in m²; less is a gap in furniture or lettering


@dataclass(frozen=True)
class Outcome:
    """How the person at the start fares."""

    state: str
    latest_departure: float
    limiting_cell: Cell | None
    time: float | None
    fastest: Route | None  # of those that are safe after the delay
    latest: Route | None  # the one that leaves most time, if the fastest does not


@dataclass(frozen=True)
class Spot:
    cell: Cell
    latest_departure: float
    fire_arrival: float


@dataclass(frozen=True)
class LongestWalk:
    cell: Cell
    time: float
    distance: float


@dataclass(frozen=True)
class Farthest:
    cell: Cell
    distance: float


@dataclass(frozen=True)
class Exit:
    number: int
    cell: Cell
    area: float  # that it serves


class Study:
    """Its arrays have one value a block, and `motion` has a block's size as its cell size.

    The cells that it names are those of the plan's file.
    """

    def __init__(
        self, layout: Layout, motion: Motion, delay: float, raster: FloatArray | None = None
    ) -> None:
        self.layout, self.motion, self.delay = layout, motion, delay
        self.cell_size = motion.cell_size / layout.blocks.side
        self.has_raster = raster is not None
        if raster is None:
            self.arrival = spread_fire(layout, motion)
        else:
            self.arrival = layout.blocks.reduce(np.minimum, raster)
        self.arrival[~layout.floor] = -np.inf  # so that no diagonal step leans on the outside
        # The layout has worked the clearance out, on the file's own grid.
        setting = Setting(
            Building(layout.walls, exits=layout.exits, open_edge=layout.has_open_edge),
            replace(motion, clearance=0),
            self.arrival,
            layout.stands if layout.speeds is None else layout.speeds * layout.stands,
        )
        self.arrival[~layout.floor] = np.nan
        self.ways = setting.ways(delay)
        self.latest = self.ways.latest_departure
        self.states = states_of(self.ways, delay)
        self.outcome = layout.start and self._outcome(setting, layout.start)

    @property
    def has_fire(self) -> bool:
        return bool((self.arrival < np.inf).any())

    def area(self, blocks: Mask) -> float:
        return self._square_metres(self.layout.blocks.cells_in(blocks))

    @cached_property
    def worst_spot(self) -> Spot | None:
        """The cell with the earliest deadline."""
        return self._spot_with_most(np.where(np.isfinite(self.latest), -self.latest, -np.inf))

    @cached_property
    def trap(self) -> Spot | None:
        """The cell that is cut off longest before the fire gets there."""
        with np.errstate(invalid="ignore", over="ignore"):
            lead = self.arrival - self.latest
            counts = np.isfinite(lead) & (lead > 2e-9 * np.abs(self.arrival))
        return self._spot_with_most(np.where(counts, lead, -np.inf))

    @cached_property
    def distances(self) -> EscapeMap:
        """The shortest ways out, whatever the fire and the ground. Its times are metres."""
        layout = self.layout
        building = Building(layout.walls, exits=layout.exits, open_edge=layout.has_open_edge)
        motion = Motion(cell_size=self.motion.cell_size, neighbours=self.motion.neighbours)
        return escape_map(building, motion, terrain=layout.stands)

    @cached_property
    def farthest(self) -> Farthest | None:
        lengths = self.distances.walk_time
        block = first_cell(np.where(lengths < np.inf, lengths, -1))
        if not lengths[block] < np.inf:
            return None
        return Farthest(self.layout.blocks.centre(block), float(lengths[block]))

    @cached_property
    def longest_walk(self) -> LongestWalk | None:
        times = self.ways.walk_time
        block = first_cell(np.where(times < np.inf, times, -1))
        if not (route := self.ways.route(block)):
            return None
        length = np.hypot(*np.diff(route, axis=0).T).sum() + self.layout.has_open_edge
        metres = float(length * self.motion.cell_size)
        return LongestWalk(self.layout.blocks.centre(block), float(times[block]), metres)

    @cached_property
    def catchments(self) -> Labels:
        return catchments(self.ways, self.layout.exit_numbers)

    @cached_property
    def exits(self) -> list[Exit]:
        blocks, numbers = self.layout.blocks, self.layout.exit_numbers
        cells = np.bincount(self.catchments.ravel(), blocks.sizes().ravel(), numbers.max() + 1)
        return [
            Exit(number, blocks.centre(block), self._square_metres(cells[number]))
            for number, block in middles(numbers).items()
        ]

    def _square_metres(self, cells: float) -> float:
        return float(f"{cells * self.cell_size * self.cell_size:.12g}")

    def _spot_with_most(self, values: FloatArray) -> Spot | None:
        if values[block := first_cell(values)] == -np.inf:
            return None
        cell = self.layout.blocks.centre(block)
        return Spot(cell, float(self.latest[block]), float(self.arrival[block]))

    def _outcome(self, setting: Setting, start: Cell) -> Outcome:
        layout = self.layout
        block = start[0] // layout.blocks.side, start[1] // layout.blocks.side
        state = next(state for state, blocks in self.states.items() if blocks[block])
        latest = float(self.latest[block])
        if not (steps := self.ways.route(block)):
            return Outcome(state, latest, None, None, None, None)

        def timed(blocks: tuple[Cell, ...]) -> Route:
            step, arrival = setting.walk[-1], as_array(setting.arrival, setting.building)
            route = timed_route(blocks, arrival, step, layout.speeds, layout.has_open_edge)
            limiting = route.limiting_cell and layout.blocks.centre(route.limiting_cell)
            cells = start, *map(layout.blocks.centre, blocks[1:])
            return replace(route, cells=cells, limiting_cell=limiting)

        safest = replace(timed(steps), latest_departure=latest)
        time, blocks = TimedRace(setting, block, self.delay).time_and_route()
        if time is None:
            return Outcome(state, latest, safest.limiting_cell, None, None, None)
        fastest = timed(blocks)
        if fastest.latest_departure >= latest * (1 - TIE):
            fastest = replace(fastest, latest_departure=latest)
            return Outcome(state, latest, fastest.limiting_cell, time, fastest, None)
        if latest < np.inf:  # the steps go on gaining time where it is no longer needed
            last_moment = latest - 10 * TIE * (latest + safest.walk_time)
            quickest = TimedRace(setting, block, last_moment).route() or steps
            safest = replace(timed(quickest), latest_departure=latest)
        if safest.walk_time <= fastest.walk_time * (1 + TIE):
            return Outcome(state, latest, safest.limiting_cell, time, safest, None)
        return Outcome(state, latest, safest.limiting_cell, time, fastest, safest)
