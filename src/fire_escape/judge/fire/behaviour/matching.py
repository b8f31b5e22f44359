"""Finds the variants of the solver that answer as the program does, one mistake at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from fire_escape.judge.evidence import Trial
from fire_escape.judge.fire.behaviour.survey import Clue, Survey
from fire_escape.judge.fire.behaviour.variants import BROKEN, RIGHT, SmallBuilding, Variant
from fire_escape.judge.fire.kinds import manner_of
from fire_escape.judge.fire.outputs import route_flaw, route_in
from fire_escape.language import gettext
from fire_escape.problems.table import ROUTE, Problem

TELLING = 7  # wrong answers that a mistake must foretell
TELLING_APART = 3  # runs that must speak for it against each explanation that is like it
GAINS_FOR_A_MISS = 2  # another mistake may now and then hide this one
SCREENED = 6  # failures, of which a candidate must foretell one
ROUNDS = 8


@dataclass(frozen=True, eq=False)
class Imitation:
    """The sign that a program answers as the solver does with one of these sets of switches."""

    ways: Sequence[Mapping[str, Any]]
    applies: Callable[[Problem], object] = lambda problem: True


class _Match(NamedTuple):
    imitation: Imitation
    variant: Variant  # with the mistakes that were found before this one
    explained: frozenset[SmallBuilding]
    misses: int

    @property
    def merit(self) -> int:
        return len(self.explained) - self.misses


def clues(survey: Survey, imitations: Sequence[Imitation]) -> Iterator[Clue]:
    base, tested = RIGHT, set()
    left = [imitation for imitation in imitations if imitation.applies(survey.problem)]
    for _ in range(ROUNDS):
        candidates = list(_candidates(survey, base, left))
        unfit = {each for each, trial in survey.trials.items() if not _fits(base, each, trial)}
        if not (matches := [m for each in candidates if (m := _match(survey, base, unfit, *each))]):
            return
        best = max(matches, key=lambda match: match.merit)
        rivals = [variant for imitation, variant in candidates if imitation is not best.imitation]
        closest = sorted(rivals, key=lambda rival: -_fitting(survey, rival, best.explained))[:1]
        if best.variant not in tested:
            tested.add(best.variant)
            _where_they_differ(survey, best.variant, base, TELLING + 1)
            continue
        left.remove(best.imitation)
        if _is_proven(survey, best, closest) and _is_most_of_its_kind(survey, best, matches):
            text = gettext(
                "The mistake below would go wrong on {count} of the small buildings that were "
                "tried. On {hits} of them, the program goes wrong in just that way."
            )
            hits = len(best.explained)
            text = text.format(hits=hits, count=hits + best.misses)
            yield survey.clue(text, best.explained, best.imitation)
            base = best.variant


def _candidates(
    survey: Survey, base: Variant, imitations: Sequence[Imitation]
) -> Iterator[tuple[Imitation, Variant]]:
    failures = survey.unexplained()
    some = failures[:: len(failures) // SCREENED + 1]
    for imitation in imitations:
        variants = (base._replace(**way) for way in imitation.ways)
        yield from ((imitation, each) for each in variants if _fitting(survey, each, some))


def _match(
    survey: Survey, base: Variant, unfit: Set[SmallBuilding], imitation: Imitation, variant: Variant
) -> _Match | None:
    """What the variant explains of the runs that `base` does not, unless it is too often wrong."""
    explained, losses, misses = set(unfit), 0, 0
    for building in (*unfit, *(each for each in survey.trials if each not in unfit)):
        trial = survey.trials[building]
        differs = building.forecast(variant) != building.forecast(base)
        if differs and _fits(variant, building, trial):
            continue
        explained.discard(building)
        if differs and trial.answers is not None:  # a crash hides what the answer would have been
            misses += 1
            losses += building not in unfit
        if losses > 1 or len(explained) <= GAINS_FOR_A_MISS * (misses + 3 * losses):
            return None
    return _Match(imitation, variant, frozenset(explained), misses) if explained else None


def _is_proven(survey: Survey, match: _Match, rivals: Sequence[Variant]) -> bool:
    """Where a rival or a cruder mistake would answer otherwise, the runs must side with it."""
    if len(match.explained) < TELLING:
        return False
    if survey.cause and match.misses:
        return False  # a mere look-alike would draw the eye from the true cause
    variant = match.variant
    alike = (
        each
        for each in rivals
        if 2 * _fitting(survey, each, match.explained) > len(match.explained)
    )
    for other in (*alike, *_cruder(variant)):
        buildings = _where_they_differ(survey, variant, other, TELLING_APART)
        if 3 * _fitting(survey, variant, buildings) <= 2 * len(buildings) > 0:
            return False
    # Both a program that always crashes and one that never gets out fit too much.
    escapes = survey.sample(
        lambda building: building.outcome(variant) not in (None, BROKEN, 0, 1), 4
    )
    return _fitting(survey, variant, escapes) >= TELLING_APART


def _is_most_of_its_kind(survey: Survey, match: _Match, matches: Sequence[_Match]) -> bool:
    """Otherwise it only mimics a part of some wider mistake."""
    manners = {manner_of(survey.trials[building]) for building in match.explained}
    alike = {
        building
        for building in survey.unexplained()
        if manner_of(survey.trials[building]) in manners
    }
    others = (m.explained for m in matches if m.merit > 1 and m.imitation is not match.imitation)
    return 2 * len(alike.difference(match.explained, *others)) <= len(match.explained)


def _cruder(variant: Variant) -> Iterator[Variant]:
    """Solvers that are a little or much more or less afraid of the fire."""
    for change in (-1, 1, -1000):
        margins = variant.margin + change, variant.exit_margin + change
        yield variant._replace(margin=margins[0], exit_margin=margins[1], pace=None)
    if variant.margin > 0 or variant.pace:  # on short routes, a hasty fire looks the same
        yield variant._replace(margin=0, exit_margin=0, pace=None, fire_speed=2)


def _where_they_differ(
    survey: Survey, first: Variant, second: Variant, count: int
) -> list[SmallBuilding]:
    """Only a run shows whether a route tells them apart: it may read the same backwards."""

    def differ(building: SmallBuilding) -> bool:
        if trial := survey.trials.get(building):
            return _fits(first, building, trial) != _fits(second, building, trial)
        return building.forecast(first) != building.forecast(second)

    for _ in range(ROUNDS):
        buildings = survey.sample(differ, count)
    return buildings


def _fitting(survey: Survey, variant: Variant, buildings: Iterable[SmallBuilding]) -> int:
    return sum(_fits(variant, building, survey.trials[building]) for building in buildings)


def _fits(variant: Variant, building: SmallBuilding, trial: Trial) -> bool:
    """Whether a program like this variant could have run like this."""
    outcome = building.outcome(variant)
    if trial.answers is None:
        return outcome == BROKEN and trial.verdict != "wrong-answer"
    claim = route_in(trial.run.stdout) if trial.problem.question == ROUTE else None
    if claim is None:
        return outcome == trial.answers[0]
    if not isinstance(outcome, int):
        return False
    count, moves = claim
    if variant.route_fault == "reversed":
        moves = moves[::-1]
    elif variant.route_fault:
        count, moves = count - 1, moves[:-1] if variant.route_fault == "last move" else moves
    right_count = outcome - 1 if variant.prints_pops else len(moves)
    return count == right_count and _reaches_edge(building.diagram, moves)


@lru_cache(maxsize=1024)
def _reaches_edge(diagram: str, moves: bytes) -> bool:
    return route_flaw(diagram, moves, with_fire=False) is None
