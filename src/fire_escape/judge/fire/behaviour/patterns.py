"""What the failures on small buildings have in common, where no known mistake explains them."""

from collections.abc import Iterator, Sequence

from fire_escape.judge.evidence import Trial
from fire_escape.judge.fire.behaviour.conditions import NO_WAY_OUT, Condition
from fire_escape.judge.fire.behaviour.survey import Clue, Survey
from fire_escape.judge.fire.behaviour.variants import RIGHT, SmallBuilding
from fire_escape.judge.fire.kinds import NO_ANSWER, FailureKind, manner_of
from fire_escape.judge.fire.signs import SWAPS_THE_SIZES
from fire_escape.judge.search.separation import Split, best_split
from fire_escape.language import gettext

FEWEST_FAILURES = 5
SAMPLE = 6  # buildings on each side of a condition, to test it
ROUNDS = 3
LEAST_GAIN = 8  # in nats: more than the best of all the conditions gains by chance
MOSTLY, SELDOM = 0.75, 0.15


def conditions(
    survey: Survey, candidates: Sequence[Condition], wanted: Sequence[Condition]
) -> Iterator[Clue]:
    """For the witness's manner of failure, and for any in which the program gives no answer.

    The best of the `candidates` is tested and told only if it is `wanted`.
    """
    for manner in dict.fromkeys(
        manner_of(survey.trials[building]) for building in survey.unexplained()
    ):
        is_the_witness = any(
            survey.trials[building].cases == survey.witness.cases
            for building in _failures(survey, manner)
        )
        if not (is_the_witness or manner in NO_ANSWER):
            continue
        # Of a wrong number, "no way out" only says again what went wrong.
        useful = [each for each in candidates if each is not NO_WAY_OUT or manner in NO_ANSWER]
        split = _tested_split(survey, manner, useful, wanted)
        if split and _is_telling(split):
            text = gettext(
                "The program fails like this on {hits} of {inside} small buildings where "
                "{condition}, and on {strays} of the {outside} others."
            )
            fields = vars(split) | {"condition": split.condition.in_words(survey.problem)}
            failures = filter(split.condition.holds, _failures(survey, manner))
            signs = [split.condition] * (split.hits >= MOSTLY * split.inside)
            yield survey.clue(text.format(**fields), failures, *signs)


def _failures(survey: Survey, manner: FailureKind | None) -> list[SmallBuilding]:
    return [
        building
        for building in survey.unexplained()
        if manner_of(survey.trials[building]) == manner
    ]


def _tested_split(
    survey: Survey,
    manner: FailureKind | None,
    candidates: Sequence[Condition],
    wanted: Sequence[Condition],
) -> Split[Condition] | None:
    """The best split, after runs on both sides of it. Other manners of failure do not count."""

    def counts(building: SmallBuilding) -> bool:
        return manner not in ("gives-up", "bad-route") or building.outcome(RIGHT) is not None

    def best() -> Split[Condition] | None:
        passed = [
            building
            for building, trial in survey.trials.items()
            if trial.passed and counts(building)
        ]
        return best_split(candidates, Condition.holds, _failures(survey, manner), passed)

    def run_on_both_sides(condition: Condition) -> None:
        def inside(building: SmallBuilding) -> bool:
            return counts(building) and condition.holds(building)

        # The runs that suggested it may all be kin, so it has to foretell fresh ones.
        survey.sample(inside, sum(map(inside, survey.trials)) + SAMPLE)
        survey.sample(lambda building: counts(building) and not condition.holds(building), SAMPLE)
        survey.try_turns(
            _failures(survey, manner), lambda building: not condition.holds(building), SAMPLE
        )

    failures = _failures(survey, manner)
    if len(failures) < FEWEST_FAILURES and manner != "hang" and not survey.cause:
        survey.try_neighbours(failures[0], SAMPLE)
    tested: list[Condition] = []
    while (split := best()) and split.condition not in tested:
        if len(tested) == ROUNDS or split.condition not in wanted or 2 * split.hits < split.inside:
            return None
        tested.append(split.condition)
        run_on_both_sides(split.condition)
    return split


def _is_telling(split: Split[Condition]) -> bool:
    is_mostly = split.hits >= (1 if split.condition.is_broad else MOSTLY) * split.inside
    is_only = not split.strays and not split.condition.is_broad and 2 * split.hits >= split.inside
    is_seldom_else = split.strays <= SELDOM * split.outside
    is_sure = split.hits >= FEWEST_FAILURES and split.gain >= LEAST_GAIN
    return is_sure and is_seldom_else and (is_mostly or is_only)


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
    split = Split(None, len(failures), len(oblongs), 0, len(squares))
    if fails_only_oblongs() and split.gain >= LEAST_GAIN / 2 and not _same_error(survey, failures):
        text = gettext(
            "The program fails on {hits} of {inside} small buildings that are not square, and on "
            "none of {outside} that are."
        )
        yield survey.clue(text.format(**vars(split)), survey.unexplained(), SWAPS_THE_SIZES)


def same_output(survey: Survey) -> Iterator[Clue]:
    failures, trials = survey.unexplained(), survey.trials.values()
    if len(failures) < FEWEST_FAILURES or survey.cause:
        return
    if all(trial.answers for trial in trials) and len({t.run.stdout for t in trials}) == 1:
        text = gettext(
            "It printed the same for all {count} small buildings tried, whatever was in them. See "
            "whether it reads the rows, finds the start, and ever reaches its test for a way out."
        )
        yield survey.clue(text.format(count=len(trials)), failures)


def _same_error(survey: Survey, failures: Sequence[SmallBuilding]) -> bool:
    """Whether the answer is always off by the same amount."""

    def error(building: SmallBuilding, trial: Trial) -> int | None:
        (claimed,), right = trial.answers or [None], building.outcome(RIGHT)
        is_a_number = isinstance(right, int) and manner_of(trial) != "bad-route"
        return claimed - int(right or 0) if is_a_number and claimed is not None else None

    errors = {error(building, survey.trials[building]) for building in failures}
    return len(errors) == 1 and None not in errors
