"""From a first failure to a small one that is easy to follow."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, islice

import numpy as np

from fire_escape.formats.writer import Diagram, shape_of
from fire_escape.judge.evidence import SMALL_CELLS, Cases, Trial
from fire_escape.judge.fire.diagrams import (
    FIRE,
    FLOOR,
    WALL,
    area,
    cells_of,
    diagram_of,
    goal_of,
    start_of,
)
from fire_escape.judge.fire.kinds import ENDLESS_CELLS, kind_of, price_of
from fire_escape.judge.search.budget import Budget
from fire_escape.judge.search.shrink import halvings, shrink
from fire_escape.judge.trials import Judge
from fire_escape.language import gettext

PLAIN_CELLS = 16  # easy to follow; with still fewer, a program often fails for another reason
RUNS = 300  # most failures are first seen in a tiny building, and need only a few
MEDIUM_CELLS = 4000  # larger cases that run out of time together seldom do so alone
WIDE_CUTS = 3  # halves, quarters and eighths
REPEATS_OF_A_CRASH = 5  # which depends on how memory is laid out in that run

Simplify = Callable[[Diagram], Iterator[Diagram]]


def witness_of(judge: Judge, failure: Trial) -> tuple[Trial, str | None]:
    """A small input that fails in the same way and, if it does so only at times, a warning."""
    witness = shrunk(judge, failure)
    was_cut_short = witness.hit_a_limit and witness.allowance.seconds < failure.allowance.seconds
    if was_cut_short and area(witness.cases[0]) > ENDLESS_CELLS:
        again = judge.trial(witness.cases)
        return again if again.hit_a_limit else failure, None
    if _fails_again(judge, witness):
        return witness, None
    if not witness.is_small and _fails_again(judge, failure):
        return failure, None  # where an array only just overflows, a crash is down to luck
    return witness, gettext(
        "The program passed this input when it was run again. Look for a variable that is "
        "never set, or an index out of bounds."
    )


def shrunk(judge: Judge, failure: Trial, keeps: Callable[[Diagram], object] = bool) -> Trial:
    """Each building stays legal, and `keeps`."""
    budget = Budget(RUNS, judge.clock)

    def is_fit(cases: Cases) -> bool:
        has_starts = all("@" in diagram for diagram in cases)  # a cut may move the goal onto one
        return has_starts and judge.is_legal(cases) and all(map(keeps, cases))

    def failures_among(inputs: list[Cases]) -> list[Trial]:
        fitting = list(filter(is_fit, inputs))
        known = {cases for cases in fitting if cases in judge.small_trials}
        trials = judge.kept_trials(fitting, None if failure.hit_a_limit else failure)
        budget.spend(sum(price_of(trial) for trial in trials if trial.cases not in known))
        return [trial for trial in trials if _signature(trial) == _signature(failure)]

    if not failure.hit_a_limit:
        ways = (_cuts, _fewer_fires, _double_cuts, _fewer_walls)
        passes = [partial(_simplified, simplify) for simplify in ways]
        return shrink(failure, [_fewer_cases, *passes], failures_among, budget)
    return shrink(failure, [_single_cases], failures_among, budget)


def _fails_again(judge: Judge, failure: Trial) -> bool:
    runs = REPEATS_OF_A_CRASH if failure.run.status < 0 else 1
    return bool(failure.run.stopped) or not any(
        judge.trial(failure.cases).passed for _ in range(runs)
    )


def _signature(trial: Trial) -> object:
    return kind_of(trial), trial.failure_signature


def _single_cases(failure: Trial) -> Iterator[Cases]:
    """In order, so that only the last run has to be stopped."""
    if len(failure.cases) > 1:
        yield from ((diagram,) for diagram in failure.cases if area(diagram) <= MEDIUM_CELLS)


def _fewer_cases(failure: Trial) -> Iterator[Cases]:
    cases = failure.cases
    if failure.flaw and len(cases) > 1:
        at = failure.flaw.case
        yield (cases[at],)
        if at and len(cases) > 2:
            yield cases[at - 1 : at + 1]
        if at + 1 < len(cases):
            yield cases[: at + 1]
    for width in halvings(len(cases) // 2):
        for at in reversed(range(0, len(cases), width)):
            yield cases[:at] + cases[at + width :]


def _simplified(simplify: Simplify, failure: Trial) -> Iterator[Cases]:
    cases = failure.cases
    larger = [index for index, diagram in enumerate(cases) if area(diagram) > PLAIN_CELLS]
    if len(larger) > 1 and len(set(map(shape_of, cases))) == 1 and simplify is _cuts:
        # What one case leaves for the next has to stay in the same place.
        yield from zip(*map(simplify, cases), strict=False)
    for index in sorted(larger, key=lambda index: -len(cases[index])):
        for diagram in simplify(cases[index]):
            yield (*cases[:index], diagram, *cases[index + 1 :])


def _cuts(diagram: Diagram) -> Iterator[Diagram]:
    """The diagram less a band of rows or columns, the widest bands first."""
    shape = shape_of(diagram)
    # A building that is still large after the wide cuts is no easier to read for a line less.
    finest = max(shape).bit_length() if area(diagram) <= MEDIUM_CELLS else WIDE_CUTS + 1
    for share in range(1, finest):
        for axis, side in enumerate(shape):
            if width := next(halvings(side >> share), 0):
                for at in reversed(range(0, side, width)):
                    band = range(at, min(at + width, side))
                    yield _without(diagram, [(axis, line) for line in band])


def _double_cuts(diagram: Diagram) -> Iterator[Diagram]:
    """Less two lines at once, to shorten both the person's way and the fire's."""
    if area(diagram) <= 100:
        shape = shape_of(diagram)
        lines = [(axis, at) for axis, side in enumerate(shape) if side > 2 for at in range(side)]
        yield from (_without(diagram, pair) for pair in combinations(lines, 2))


def _without(diagram: Diagram, lines: Iterable[tuple[int, int]]) -> Diagram:
    """Less some lines, each an axis and an index. A start or goal on one moves to the next."""
    cells = cells_of(diagram)
    kept = [np.ones(side, bool) for side in cells.shape]
    for axis, at in lines:
        kept[axis][at] = False
    rest = cells[kept[0]][:, kept[1]]
    for cell in filter(None, (start_of(diagram), goal_of(diagram))):
        along = zip(kept, cell, rest.shape, strict=True)
        rest[tuple(min(int(mask[:at].sum()), side - 1) for mask, at, side in along)] = cells[cell]
    return diagram_of(rest)


def _fewer_fires(diagram: Diagram) -> Iterator[Diagram]:
    yield from _replaced(diagram, FIRE, FLOOR)
    if area(diagram) <= SMALL_CELLS:
        yield from _replaced(diagram, FIRE, WALL)


def _fewer_walls(diagram: Diagram) -> Iterator[Diagram]:
    # A large building is no easier to read for having a few walls less.
    return islice(_replaced(diagram, WALL, FLOOR), None if area(diagram) <= SMALL_CELLS else 7)


def _replaced(diagram: Diagram, old: int, new: int) -> Iterator[Diagram]:
    cells = cells_of(diagram)
    places = np.flatnonzero(cells == old)
    for width in halvings(max(2 * len(places) - 1, 0)):
        for at in range(0, len(places), width):
            changed = cells.copy()
            changed.flat[places[at : at + width]] = new
            yield diagram_of(changed)
