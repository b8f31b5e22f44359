"""Failures that need a large building: which measure matters, and where the program breaks."""

import re
import signal
from collections.abc import Callable, Iterator
from itertools import islice
from math import isqrt
from typing import NamedTuple

from fire_escape.engine import solve
from fire_escape.formats.writer import Diagram
from fire_escape.judge.evidence import Trial
from fire_escape.judge.fire.behaviour.survey import Clue, Survey
from fire_escape.judge.fire.diagrams import building_of
from fire_escape.judge.fire.generate.goals import fitted
from fire_escape.judge.fire.generate.strains import (
    PLAIN_ESCAPE,
    drawn,
    in_far_corner,
    transposed,
    without_fire,
)
from fire_escape.judge.fire.kinds import price_of
from fire_escape.judge.fire.outputs import right_answer
from fire_escape.judge.fire.signs import RUNS_OUT_OF_ROOM
from fire_escape.judge.search.budget import Budget
from fire_escape.judge.search.ladder import Ladder
from fire_escape.judge.trials import Judge
from fire_escape.language import N_, gettext

SMALLEST, THIN = 8, 5
STEP = 3
RUNS = 400

_OUT_OF_ROOM = re.compile(
    r"IndexError|RecursionError|Overflow|OutOfBounds|out.of.(range|bounds)|RangeError|"
    r"overflow|stack smashing|Cannot (read|set) propert|Segmentation fault"
)
_WINDING = N_(
    "The program is right on a winding route of {passes:,} moves, and wrong on one of {fails:,}."
)
_OPEN = N_(
    "The program is right on an open building of {passes} x {passes}, and wrong on one of {fails} "
    "x {fails}. It passes as large a building that is mostly wall."
)
_ABLAZE = N_(
    "With {fire} in nine cells out of ten, the program is right at {passes} x {passes}, and wrong "
    "at {fails} x {fails}."
)


class _Measure(NamedTuple):
    """Plain buildings that grow in one respect."""

    text: str
    building: Callable[[int], Diagram]
    is_thin: bool = False
    is_a_route: bool = False


# An earlier one is the plainer reason.
_MEASURES = (
    _Measure(
        N_("The program is right with {passes:,} rows, and wrong with {fails:,}."),
        lambda n: in_far_corner(transposed(PLAIN_ESCAPE), (n, THIN)),
        is_thin=True,
    ),
    _Measure(
        N_("The program is right with {passes:,} columns, and wrong with {fails:,}."),
        lambda n: in_far_corner(PLAIN_ESCAPE, (THIN, n)),
        is_thin=True,
    ),
    _Measure(
        N_("The program is right at {passes} x {passes}, and wrong at {fails} x {fails}."),
        lambda n: in_far_corner(PLAIN_ESCAPE, (n, n)),
    ),
    _Measure(_WINDING, lambda n: drawn("serpent", (n, n), 1), is_a_route=True),
    _Measure(_WINDING, lambda n: without_fire(drawn("serpent", (n, n), 1)), is_a_route=True),
    _Measure(_OPEN, lambda n: drawn("hall", (n, n), 1)),
    _Measure(_ABLAZE, lambda n: drawn("blaze", (n, n), 1)),
)


def clues(survey: Survey) -> Iterator[Clue]:
    """For a program that is right on all the small buildings."""
    judge, trials = survey.judge, survey.trials.values()
    if survey.witness.hit_a_limit or len(survey.witness.cases) > 1 or survey.explained:
        return
    if all(trial.passed for trial in trials):
        budget = Budget(RUNS, judge.clock)
        yield from islice(filter(None, (_clue(judge, each, budget) for each in _MEASURES)), 1)


def _clue(judge: Judge, measure: _Measure, budget: Budget) -> Clue | None:
    most = judge.limits.side if measure.is_thin else isqrt(judge.limits.cells)
    ladder, trials = Ladder(SMALLEST, most), dict[int, Trial]()

    def run(diagram: Diagram) -> Trial:
        budget.spend(price_of(trial := judge.kept_trial((fitted(judge.problem, diagram),))))
        return trial

    size: int | None = most
    while size and not budget.is_spent:
        trials[size] = run(measure.building(size))
        if trials[size].hit_a_limit:
            return None
        ladder.note(size, works=trials[size].passed)
        size = ladder.next_size(STEP)
    if not (ladder.works and ladder.fails):
        return None
    passes, fails, witness = ladder.works, ladder.fails, trials[ladder.fails]
    ran_out = _ran_out(witness)
    if measure.is_a_route:
        if not run(drawn("hall", (min(fails * 3 // 2, most),) * 2, 1)).passed:
            return None  # so the cells matter, and not the route
        longer = run(measure.building(min(fails + 4, most)))
        is_capped = longer.expected != witness.expected and longer.answers == witness.answers
        ran_out |= bool(witness.answers) and is_capped
        passes, fails = _moves(trials[passes]), _moves(witness)
    text = gettext(measure.text).format(passes=passes, fails=fails, **judge.problem.words.fields())
    return Clue(text, witness, (RUNS_OUT_OF_ROOM,) * ran_out)


def _moves(trial: Trial) -> int:
    return max(len(solve(building_of(trial.cases[0])).route or ()) - 1, 0)


def _ran_out(trial: Trial) -> bool:
    """Whether a failure looks like a lack of room: a bad index, giving up, or a wrapped number."""
    if trial.verdict == "runtime-error":
        is_a_fault = trial.run.status < 0 and -trial.run.status != signal.SIGABRT
        return is_a_fault or bool(_OUT_OF_ROOM.search(trial.run.stderr))
    if not trial.answers:
        return False
    claimed, right = trial.answers[0], right_answer(trial.cases[0])
    if claimed is None or right is None:
        return claimed != right
    is_a_cap = re.fullmatch(r"[1-9]0+[01]|9{2,}[89]|25[56]|3276[78]|6553[56]", str(claimed))
    return claimed < right and ((right - claimed) % 256 == 0 or bool(is_a_cap))
