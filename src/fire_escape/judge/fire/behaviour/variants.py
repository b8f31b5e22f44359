"""A solver with switches, each of which makes it go wrong as some learners' programs do."""

from __future__ import annotations

from bisect import bisect
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from math import ceil, inf
from typing import Final, Literal, NamedTuple

from fire_escape.formats.writer import Diagram, shape_of
from fire_escape.judge.fire.diagrams import is_on_edge
from fire_escape.model.cells import FIREPROOF_EXIT, MOVES, Cell
from fire_escape.problems.answers import UNBOUNDED_WAIT
from fire_escape.problems.table import ROUTE, WAIT, Problem

BROKEN: Final = "broken"
VariantAnswer = int | Literal["broken"] | None
"""A time; no way out; or no answer at all, through a crash, a hang or a garbled output."""


class Variant(NamedTuple):
    """The defaults give the right answer. Moves are letters: U is up."""

    moves: str = "UDLR"  # in the order in which they are tried

    fire_speed: int = 1
    fire_reach: float = inf  # the steps after which it stops
    kept_fire: int | None = None  # the index of the only fire that spreads
    keeps_one_a_row: bool = False
    fire_by_fire: Literal[0, 1, -1] = 0  # a search for each fire, forwards or backwards
    fires_stop_fire: bool = False
    start_stops_fire: bool = False
    unburnt: float = inf  # the time noted for a cell that never burns
    fireless: Literal["safe", "trapped", "broken", "corner burns"] | None = None
    ticks_after_fire: float = inf  # how long the search goes on once the fire has stopped

    margin: int = 0  # the person may be in a cell while time + margin < its fire time
    exit_margin: int = 0
    tests_start: bool = False
    edge_start: Literal["missed", "trapped", "broken"] | int | None = None
    shift: int = 0  # added to the answer
    one_route: bool = False  # only the first exit that a search without fire finds is tried

    flooded_goal: Literal["lost", "still open"] | None = None  # the fire goes through a den
    no_way: int | None = None  # what is printed for it
    for_ever: int | Literal["cells", "cells + 1", "cells - 1"] | None = UNBOUNDED_WAIT

    # How far the fire goes for each pop of the person's queue, and whether the pops are printed.
    pace: Literal["true", "wave", "cell", "one queue"] | None = None
    prints_pops: bool = False
    trail_stops_fire: bool = False

    route_fault: Literal["reversed", "count", "last move"] | None = None  # in what is printed


RIGHT = Variant()


class SmallBuilding:
    r"""A small building as sets of cells, which remembers what each variant makes of it.

    >>> from fire_escape.problems.table import PROBLEMS
    >>> tie = SmallBuilding(PROBLEMS["boj4179"], "*.#\n#@#\n###")
    >>> tie.outcome(RIGHT), tie.outcome(Variant(margin=-1, exit_margin=-1))
    (None, 2)
    """

    def __init__(self, problem: Problem, diagram: Diagram) -> None:
        self.problem, self.diagram = problem, diagram
        self.rows, self.columns = shape_of(diagram)
        self.step_out = 0 if problem.goal else 1
        self._outcomes: dict[Variant, VariantAnswer] = {}

    def outcome(self, variant: Variant) -> VariantAnswer:
        if variant not in self._outcomes:
            self._outcomes[variant] = _solve(self, variant)
        return self._outcomes[variant]

    def forecast(self, variant: Variant) -> object:
        """As much of the outcome as an output shows: a route need not be a shortest one."""
        outcome = self.outcome(variant)
        if self.problem.question != ROUTE or not isinstance(outcome, int):
            return outcome
        if variant.route_fault == "reversed" and outcome < 3:  # one move reads the same backwards
            return self.forecast(variant._replace(route_fault=None))
        miscounts = variant.prints_pops and outcome != self.outcome(RIGHT)
        return variant.route_fault, miscounts and outcome

    def showing(self, symbols: str) -> list[Cell]:
        places = (at for at, symbol in enumerate(self.diagram) if symbol in symbols)
        return [divmod(at, self.columns + 1) for at in places]

    @cached_property
    def open(self) -> set[Cell]:
        return set(self.showing(".*@DH"))

    @cached_property
    def fires(self) -> list[Cell]:
        return self.showing("*")

    @cached_property
    def start(self) -> Cell:
        return self.showing("@")[0]

    @cached_property
    def exits(self) -> set[Cell]:
        edge = {cell for cell in self.open if is_on_edge(self.diagram, cell)}
        return set(self.showing("DH")) or edge

    @cached_property
    def dens(self) -> set[Cell]:
        return self.exits if self.problem.goal == FIREPROOF_EXIT else set()


def around(cell: Cell, floor: set[Cell], moves: str = "UDLR") -> Iterator[Cell]:
    for letter in moves:
        down, right = MOVES[letter]
        if (beside := (cell[0] + down, cell[1] + right)) in floor:
            yield beside


def _solve(building: SmallBuilding, variant: Variant) -> VariantAnswer:
    if not building.fires and variant.fireless in ("trapped", "broken"):
        return BROKEN if variant.fireless == "broken" else None
    if building.start in building.exits and variant.edge_start not in (None, "missed"):
        if isinstance(variant.edge_start, int):
            return variant.edge_start
        return BROKEN if variant.edge_start == "broken" else None
    if variant.pace:
        return _count_pops(building, variant)
    burns = fire_times(building, variant)
    if building.problem.question == WAIT:
        return _longest_wait(building, variant, burns)
    time = _race(building, variant, burns)
    if time is None or time > max(burns.values(), default=-1) + variant.ticks_after_fire:
        return None
    return time + variant.shift


def _spreading_fires(building: SmallBuilding, variant: Variant) -> list[Cell]:
    fires = building.fires or ([(0, 0)] if variant.fireless == "corner burns" else [])
    if variant.kept_fire is not None and fires:
        rows = groupby(fires, key=lambda fire: variant.keeps_one_a_row and fire[0])
        fires = [list(row)[variant.kept_fire] for _, row in rows]
    return fires


def fire_times(building: SmallBuilding, variant: Variant) -> dict[Cell, int]:
    fires = _spreading_fires(building, variant)
    fuel = building.open - (set() if variant.flooded_goal else building.dens)
    if variant.start_stops_fire:
        fuel.discard(building.start)
    if variant.fires_stop_fire:
        fuel.difference_update(building.fires)
    burns: dict[Cell, int] = {}
    one_by_one = [[fire] for fire in fires[:: variant.fire_by_fire or 1]]
    for sources in one_by_one if variant.fire_by_fire else [fires]:
        burns.update(dict.fromkeys(sources, 0))
        queue = deque(sources)
        while queue:
            cell = queue.popleft()
            for beside in around(cell, fuel):
                if beside not in burns:
                    burns[beside] = burns[cell] + 1
                    queue.append(beside)
    reached = {cell: steps for cell, steps in burns.items() if steps <= variant.fire_reach}
    return {cell: ceil(steps / variant.fire_speed) for cell, steps in reached.items()}


def _longest_wait(building: SmallBuilding, variant: Variant, burns: dict[Cell, int]) -> int | None:
    cells = building.rows * building.columns
    waits = range(cells + 1)
    wait = bisect(waits, False, key=lambda wait: _race(building, variant, burns, wait) is None) - 1
    if wait < 0:
        return variant.no_way
    if wait < cells:
        return wait
    if isinstance(variant.for_ever, str):
        return cells + {"cells": 0, "cells + 1": 1, "cells - 1": -1}[variant.for_ever]
    return variant.for_ever


def _race(
    building: SmallBuilding, variant: Variant, burns: dict[Cell, int], wait: int = 0
) -> int | None:
    unburnt = inf if variant.fireless == "safe" and not building.fires else variant.unburnt
    exits, spared = building.exits, set() if variant.flooded_goal == "lost" else building.dens

    def is_safe(cell: Cell, time: int) -> bool:
        margin = variant.margin
        if cell in exits:
            margin = variant.exit_margin - (building.problem.question == WAIT)
        return cell in spared or wait + time + margin < burns.get(cell, unburnt)

    if variant.tests_start and not is_safe(building.start, 0):
        return None
    unseen = building.open - {building.start, *building.fires}
    # A fire that meets a route anywhere follows it to its exit, so there it can be tested alone.
    tests_late = variant.one_route
    queue = deque([(building.start, 0)])
    while queue:
        cell, time = queue.popleft()
        if cell in exits and (time or variant.edge_start != "missed"):
            is_in_time = not (tests_late and time) or is_safe(cell, time)
            return time + building.step_out if is_in_time else None
        for beside in around(cell, unseen, variant.moves):
            if tests_late or is_safe(beside, time + 1):
                unseen.remove(beside)
                queue.append((beside, time + 1))
    return None


def _count_pops(building: SmallBuilding, variant: Variant) -> int | None:
    fires = deque((fire, 0) for fire in _spreading_fires(building, variant))
    fuel = building.open - building.dens - {fire for fire, _ in fires}
    unseen = building.open - {building.start, *building.fires}
    if variant.trail_stops_fire:
        fuel.discard(building.start)
    queue, pops = deque([(building.start, 0)]), 0
    while queue:
        cell, depth = queue.popleft()
        if variant.pace in ("wave", "cell"):
            due = len(fires) if variant.pace == "wave" else min(len(fires), 1)
        else:
            due = sum(age <= depth for _, age in fires)
        for _ in range(due):
            fire, age = fires.popleft()
            for beside in around(fire, fuel, variant.moves):
                fuel.remove(beside)
                unseen.discard(beside)
                fires.append((beside, age + 1))
        pops += 1 + due * (variant.pace == "one queue")
        if cell in building.exits:
            return (pops - 1 if variant.prints_pops else depth) + building.step_out
        for beside in around(cell, unseen, variant.moves):
            unseen.remove(beside)
            if variant.trail_stops_fire:
                fuel.discard(beside)
            queue.append((beside, depth + 1))
    return None
