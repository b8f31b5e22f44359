"""From a witness to what the program's behaviour says about it, and the names of its mistakes."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from fire_escape.judge.evidence import Cause, Observation, OnProgress, Trial
from fire_escape.judge.fire import mistakes
from fire_escape.judge.fire.behaviour import growth, hangs, leftovers, matching, oblongs, sizes
from fire_escape.judge.fire.behaviour.survey import Clue, Survey
from fire_escape.judge.trials import Judge
from fire_escape.language import N_, gettext


class ClueFinder(NamedTuple):
    name: str
    title: str  # for the progress bar
    find: Callable[[Survey], Iterable[Clue]]
    is_last_word: bool = False  # its clue leaves nothing more to look for


def _imitations(survey: Survey) -> Iterator[Clue]:
    signs = (sign for mistake in mistakes.MISTAKES for sign in mistake.signs)
    return matching.clues(survey, [s for s in signs if isinstance(s, matching.Imitation)])


def _named_cause(survey: Survey) -> Iterator[Clue]:
    if (cause := survey.cause) and cause.sign:
        yield Clue(cause.step, survey.witness, (cause.sign,))


def _first_look(survey: Survey) -> Iterable[Clue]:
    survey.look_around()
    return ()


_SMALL, _KNOWN = N_("trying small buildings"), N_("looking for known mistakes")
_COMMON = N_("looking for what the failures have in common")

FINDERS = (
    ClueFinder("waiting", _SMALL, hangs.waiting, is_last_word=True),
    ClueFinder("cause", _KNOWN, _named_cause, is_last_word=True),
    ClueFinder("first-look", _SMALL, _first_look),
    ClueFinder("imitations", _KNOWN, _imitations),
    ClueFinder("sides-swapped", _COMMON, oblongs.swapped_sides),
    ClueFinder("endless", _COMMON, hangs.endless),
    ClueFinder("leftovers", N_("trying cases together"), leftovers.clues),
    ClueFinder("sizes", N_("looking for the size at which it fails"), sizes.clues),
    ClueFinder("growth", N_("measuring how the cost grows"), growth.clues),
)
"""In the order in which they run. Each passes over the failures that an earlier one explains."""


def explain(
    judge: Judge, witness: Trial, seed: int, tell: OnProgress, cause: Cause | None = None
) -> tuple[Observation, ...]:
    """Those about the witness come first. A mistake is named once."""
    survey = Survey(judge, witness, seed, cause)
    found: list[Observation] = []
    named: set[str] = set()
    for clue in _clues(survey, tell):
        shown = [m for m in mistakes.MISTAKES if any(sign in clue.signs for sign in m.signs)]
        findings = tuple(each.finding(judge.problem) for each in shown if each.id not in named)
        named.update(each.id for each in shown)
        if findings or not shown:
            found.append(
                Observation(clue.text, clue.witness, findings, clue.recipe, clue.is_another)
            )
    return tuple(sorted(found, key=lambda each: each.is_another))


def _clues(survey: Survey, tell: OnProgress) -> Iterator[Clue]:
    for finder in FINDERS:
        tell(gettext(finder.title), None)
        for clue in finder.find(survey):
            survey.explained |= clue.explains
            yield clue
            if finder.is_last_word:
                return
