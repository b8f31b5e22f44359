"""The inputs that `check` tries and `generate --out` writes, from the smallest to the largest."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, cycle, islice
from math import ceil, isqrt
from typing import NamedTuple

import numpy as np

from fire_escape.errors import BuildingError
from fire_escape.formats.writer import GOAL_SYMBOLS, Diagram
from fire_escape.judge.evidence import Cases
from fire_escape.judge.fire.diagrams import FIRE, FLOOR, WALL, Shape, area, diagram_of
from fire_escape.judge.fire.generate import strains
from fire_escape.judge.fire.generate.corners import corners, doorways
from fire_escape.judge.fire.generate.families import close_race, diagrams
from fire_escape.judge.fire.generate.goals import (
    close_race_to_goal,
    fitted,
    fitted_with_a_chance,
    laid_out,
)
from fire_escape.judge.fire.generate.strains import PLAIN_ESCAPE, drawn
from fire_escape.judge.fire.generate.wings import TRAP, TWO_WINGS
from fire_escape.language import gettext
from fire_escape.problems.table import WAIT, Limits, Problem

TINY_SHAPES = ((3, 3), (3, 4), (4, 4), (4, 3), (3, 5), (4, 4), (5, 3))
BATCHED_RACES = 2000
SINGLE_RACES = 500
LARGE_SIDE = 500  # below it, the time limit hardly depends on the size


class Stage(NamedTuple):
    """Inputs of one kind. Those past the first `essential` may be skipped to save time."""

    name: str
    title: str
    inputs: Iterable[Cases]  # to be gone through once, since some are made only when asked for
    size: int
    essential: int


def stages(problem: Problem, seed: int) -> Iterator[Stage]:
    """The stages as `check` runs them."""
    assert problem.limits
    for stage in written_stages(problem, seed):
        if stage.name == "full":
            inputs = [
                *_before_full_size(problem, seed),
                *sorted(stage.inputs, key=partial(_urgency, problem)),
                *_every_case_full(problem, seed),
            ]
        elif stage.name == "medium":
            inputs = [*_beyond_the_edge(problem), *stage.inputs]
        elif stage.name == "corner":
            inputs = [*stage.inputs, *batches(doorways(problem), problem.limits.cases)]
        else:
            yield stage
            continue
        yield stage._replace(inputs=inputs, size=len(inputs), essential=len(inputs))


def written_stages(problem: Problem, seed: int) -> Iterator[Stage]:
    """The stages of a test set. Users keep seeds, so a new input goes at the end of its stage."""
    assert problem.limits
    most, counted = problem.limits.cases, problem.syntax.counted
    plain_escape, *others = corners(problem)
    designed = [(plain_escape,), *batches(others, most)]
    if counted:
        designed += batches(others[::-1], most)  # another order shows other leftovers
    yield Stage("corner", gettext("corner cases"), designed, len(designed), len(designed))

    tiny = close_races(problem, TINY_SHAPES, seed)
    small = close_races(problem, mixed_shapes(seed), seed)
    count = BATCHED_RACES if counted else SINGLE_RACES
    random = batches(islice(chain(islice(tiny, count // 20), small), count), most)
    title = gettext("random close races")
    yield Stage("random", title, random, ceil(count / most), 5 if counted else 60)

    medium = list(batches(_medium(problem, seed), most))
    yield Stage("medium", gettext("medium buildings"), medium, len(medium), len(medium))

    full = _full_size(problem, seed)
    yield Stage("full", gettext("full-size buildings"), full, len(full), len(full))


def batches(buildings: Iterable[Diagram], most: int) -> Iterator[Cases]:
    rest = iter(buildings)
    while batch := tuple(islice(rest, most)):
        yield batch


def close_races(problem: Problem, shapes: Iterable[Shape], seed: int) -> Iterator[Diagram]:
    """Close races without end, going round those of the shapes that the problem allows."""
    rng = np.random.default_rng(seed)
    for shape in cycle(shapes):
        if not problem.goal:
            yield diagram_of(close_race(shape, rng))
            continue
        if problem.question == WAIT and rng.random() < 0.8:  # a wait needs room for a side passage
            shape = shape[0] + 2, shape[1] + 2
        if problem.limits and problem.limits.allows(shape) and shape != (1, 1):
            yield close_race_to_goal(problem, shape, rng)


def family_of(
    problem: Problem, name: str, shape: Shape, count: int, seed: int
) -> Iterator[Diagram]:
    """Buildings of one family, as the problem has them."""
    if problem.limits and not problem.limits.allows(shape):
        raise BuildingError(_limits_in_words(problem.name, problem.limits))
    if name == "race" and problem.goal and shape != (1, 1):
        rng = np.random.default_rng(seed)
        return (close_race_to_goal(problem, shape, rng) for _ in range(count))
    buildings = diagrams(name, shape, count, seed)
    if name in TWO_WINGS:
        return (laid_out(problem, TWO_WINGS[name], shape) for _ in buildings)
    return (fitted_with_a_chance(problem, diagram) for diagram in buildings)


def _limits_in_words(format: str, limits: Limits) -> str:
    if limits.cells < limits.side**2:
        text = gettext(
            "{format} allows sides of {shortest_side} to {side}, and {cells:,} cells; plain has no "
            "such limit"
        )
    elif limits.shortest_side > 1:
        text = gettext(
            "{format} allows sides of {shortest_side} to {side}; plain has no such limit"
        )
    else:
        text = gettext("{format} allows sides of up to {side}; plain has no such limit")
    return text.format(format=format, **vars(limits))


def mixed_shapes(seed: int) -> Iterator[Shape]:
    """Mostly small shapes, and now and then a thin one."""
    rng = np.random.default_rng([seed, 1])
    for shortest, longest in cycle(
        [(4, 5), (3, 7), (5, 8), (4, 6), (6, 12), (1, 6), (5, 9), (9, 20)]
    ):
        rows, columns = rng.integers(shortest, longest + 1, 2).tolist()
        yield rows, columns


def _medium(problem: Problem, seed: int) -> Iterator[Diagram]:
    assert problem.limits
    wide = (45, 64) if problem.limits.side > 64 else (21, 30)
    yield from family_of(problem, "race", (24, 31), 3, seed)
    yield from family_of(problem, "race", (47, 33), 3, seed)
    buildings = [
        *(drawn(family, wide, seed) for family in ("hall", "maze", "rooms", "serpent")),
        strains.without_fire(drawn("serpent", (wide[1], wide[0]), seed)),
        strains.late_tie((50, 50), seed),
    ]
    yield from (fitted(problem, diagram) for diagram in buildings)


def _beyond_the_edge(problem: Problem) -> list[Cases]:
    """Each case follows a larger one, whose cells a program that reads out of bounds still sees."""
    assert problem.limits
    if not problem.syntax.counted:
        return []
    designs = [*(fitted(problem, d) for d in strains.short_cuts_outside()), *corners(problem)[:8]]
    pasts = [fitted(problem, strains.left_behind(s, (9, 9))) for s in (FLOOR, FIRE, WALL)]
    pairs = [diagram for past in pasts for design in designs for diagram in (past, design)]
    return list(batches(pairs, problem.limits.cases))


def _urgency(problem: Problem, cases: Cases) -> int:
    """Thin buildings first, then those with many fires, whose cost shows only at full size."""
    assert problem.limits
    if max(map(area, cases)) <= 3 * problem.limits.side:
        return 0
    return 1 if cases[0].count("*") >= problem.limits.side else 2


def _before_full_size(problem: Problem, seed: int) -> list[Cases]:
    """The hardest kinds at a fraction of the size, where a slow program's time runs out sooner."""
    assert problem.limits
    side = isqrt(problem.limits.cells)
    if side < LARGE_SIDE:
        # A way from corner to corner would have to cross the fires.
        crowded = () if problem.syntax.array else strains.amid_fires((side, side))
        return [(laid_out(problem, TRAP, (side, side)),), *((fitted(problem, d),) for d in crowded)]
    third, half = (side // 3,) * 2, (side // 2,) * 2
    buildings = (
        drawn("trap", half, seed),
        strains.row_of_fires(third),
        drawn("serpent", half, seed),
        drawn("blaze", half, seed),
    )
    return [(fitted(problem, diagram),) for diagram in buildings]


def _every_case_full(problem: Problem, seed: int) -> list[Cases]:
    assert problem.limits
    if not problem.rules.fills_every_case:
        return []
    shape = (problem.limits.side,) * 2
    return [tuple(family_of(problem, "rubble", shape, problem.limits.cases, seed))]


def _full_size(problem: Problem, seed: int) -> list[Cases]:
    limits = problem.limits
    assert limits
    side, most, short = (
        limits.side,
        limits.cases,
        min(limits.side * 3 // 5, limits.cells // limits.side),
    )
    square, wide, tall = (isqrt(limits.cells),) * 2, (short, side), (side, short)
    thin = [drawn("open", (limits.shortest_side, side), seed), strains.corridor(side)]
    inputs = list(batches([*thin, *map(strains.transposed, thin)], most))
    inputs += [
        (diagram,)
        for diagram in (
            strains.in_far_corner(PLAIN_ESCAPE, square),
            drawn("serpent", square, seed),
            strains.without_fire(drawn("serpent", square, seed + 1)),
            strains.late_tie(tall, seed),
            drawn("rubble", wide, seed),
            drawn("inferno", tall, seed),
            drawn("blaze", square, seed),
            strains.empty_field(square),
            drawn("hall", square, seed),
        )
    ]
    if most > 1:
        inputs.append(tuple(diagrams("rubble", max(side // 10, 20), most, seed)))
        inputs.append(
            (drawn("maze", (side // 3, side), seed), PLAIN_ESCAPE, drawn("rooms", tall, seed))
        )
    inputs = [tuple(fitted(problem, diagram) for diagram in cases) for cases in inputs]
    if problem.question == WAIT and problem.goal:
        inputs += [
            (strains.long_wait(shape, GOAL_SYMBOLS[problem.goal]),) for shape in (square, tall)
        ]
    inputs.append((fitted(problem, strains.row_of_fires(square)),))
    if problem.goal and not problem.syntax.array:
        inputs += batches(strains.round_the_row_end(side, GOAL_SYMBOLS[problem.goal]), most)
    return inputs
