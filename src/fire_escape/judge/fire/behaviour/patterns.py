"""What the failures on small buildings have in common, where no imitation explains them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from fire_escape.judge.evidence import Trial
from fire_escape.judge.fire.behaviour.survey import Clue, Survey
from fire_escape.judge.fire.behaviour.variants import RIGHT, SmallBuilding
from fire_escape.judge.fire.kinds import NO_ANSWER, FailureKind, manner_of
from fire_escape.judge.fire.signs import SWAPS_THE_SIZES
from fire_escape.language import gettext

SAMPLE = 6  # buildings on each side of a condition, to test it
MOSTLY, SELDOM = 0.75, 0.15


class Condition(NamedTuple):
    """The sign that a program fails where this holds, and seldom elsewhere."""

    text: str  # with the `hits` of the buildings `inside`, and the `strays` of those `outside`
    holds: Callable[[SmallBuilding], bool]


def conditions(survey: Survey, candidates: Sequence[Condition]) -> Iterator[Clue]:
    """For the witness's manner of failure, and for any in which the program gives no answer."""
    manners = dict.fromkeys([manner_of(survey.witness), *NO_ANSWER])
    for manner, condition in product(manners, candidates):
        if clue := _tested(survey, condition, manner):
            yield clue


def _tested(survey: Survey, condition: Condition, manner: FailureKind | None) -> Clue | None:
    """Other manners of failure do not count."""

    def is_on(side: bool, building: SmallBuilding) -> bool:
        can_fail = manner not in ("gives-up", "bad-route") or building.outcome(RIGHT) is not None
        return can_fail and condition.holds(building) == side

    def failures_on(side: bool) -> tuple[list[SmallBuilding], int]:
        """With the number of runs that they are out of."""
        alike = (each for each in survey.unexplained() if manner_of(survey.trials[each]) == manner)
        failed = [each for each in alike if condition.holds(each) == side]
        passed = [each for each, t in survey.trials.items() if t.passed and is_on(side, each)]
        return failed, len(failed) + len(passed)

    (hits, inside), (strays, outside) = failures_on(True), failures_on(False)
    if not hits or 2 * len(hits) < inside or 2 * len(strays) > outside:
        return None
    # The runs that suggested it may all be kin, so it has to foretell fresh ones.
    survey.sample(lambda each: is_on(True, each), inside + SAMPLE)
    survey.sample(lambda each: is_on(False, each), 2 * SAMPLE)
    (hits, inside), (strays, outside) = failures_on(True), failures_on(False)
    is_enough = min(len(hits), outside) >= SAMPLE
    if not is_enough or len(hits) < MOSTLY * inside or len(strays) > SELDOM * outside:
        return None
    counts = {"hits": len(hits), "inside": inside, "strays": len(strays), "outside": outside}
    text = gettext(condition.text).format(**counts, **survey.problem.words.fields())
    return survey.clue(text, hits, condition)


def swapped_sides(survey: Survey) -> Iterator[Clue]:
    def roomy(building: SmallBuilding) -> bool:
        return min(building.rows, building.columns) > 2

    def square(building: SmallBuilding) -> bool:
        return building.rows == building.columns

    def fails_only_oblongs() -> bool:
        failures = survey.unexplained()
        return sum(map(roomy, failures)) > 1 and not any(map(square, failures))

    if not fails_only_oblongs():
        return
    squares = survey.sample(lambda building: roomy(building) and square(building), 3 * SAMPLE)
    oblongs = survey.sample(lambda building: roomy(building) and not square(building), 3 * SAMPLE)
    failures = [building for building in survey.unexplained() if building in oblongs]
    is_clear = len(failures) >= max(len(oblongs) / 4, 4) and len(squares) >= SAMPLE
    if is_clear and fails_only_oblongs() and not _same_error(survey, failures):
        text = gettext(
            "The program fails on {hits} of {inside} small buildings that are not square, and on "
            "none of {outside} that are."
        )
        text = text.format(hits=len(failures), inside=len(oblongs), outside=len(squares))
        yield survey.clue(text, survey.unexplained(), SWAPS_THE_SIZES)


def _same_error(survey: Survey, failures: Sequence[SmallBuilding]) -> bool:
    """Whether the answer is always off by the same amount."""

    def error(building: SmallBuilding, trial: Trial) -> int | None:
        (claimed,), right = trial.answers or [None], building.outcome(RIGHT)
        is_a_number = isinstance(right, int) and manner_of(trial) != "bad-route"
        return claimed - int(right or 0) if is_a_number and claimed is not None else None

    errors = {error(building, survey.trials[building]) for building in failures}
    return len(errors) == 1 and None not in errors
