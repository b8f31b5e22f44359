"""Failures that come only in buildings that are not square."""

from collections.abc import Iterator, Sequence

from fire_escape.judge.evidence import Trial
from fire_escape.judge.fire.behaviour.survey import Clue, Survey
from fire_escape.judge.fire.behaviour.variants import RIGHT, SmallBuilding
from fire_escape.judge.fire.kinds import manner_of
from fire_escape.judge.fire.signs import SWAPS_THE_SIZES
from fire_escape.language import gettext

SAMPLE = 6  # buildings of each shape, at the least


def swapped_sides(survey: Survey) -> Iterator[Clue]:
    def roomy(building: SmallBuilding) -> bool:
        return min(building.rows, building.columns) > 2

    def square(building: SmallBuilding) -> bool:
        return building.rows == building.columns

    def fails_only_oblongs() -> bool:
        failures = survey.unexplained()
        return sum(map(roomy, failures)) > 1 and not any(map(square, failures))

    # The trace shows a wrong size as a bad index or in a test. Beside other causes it is chance.
    if (cause := survey.cause) and not (cause.quote or cause.trial.run.status):
        return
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
