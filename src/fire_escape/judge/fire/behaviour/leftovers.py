"""Failures that need several cases in one input."""

from collections.abc import Iterator

from fire_escape.formats.writer import Diagram
from fire_escape.judge.evidence import Trial
from fire_escape.judge.fire.behaviour.survey import Clue, Survey
from fire_escape.judge.fire.kinds import kind_of
from fire_escape.judge.fire.outputs import right_answer
from fire_escape.judge.fire.shrinking import shrunk
from fire_escape.judge.fire.signs import DEPENDS_ON_EARLIER_CASES
from fire_escape.judge.trials import Judge
from fire_escape.language import gettext

OTHER_PASTS = 4


def clues(survey: Survey) -> Iterator[Clue]:
    """The witness, or else the small buildings that pass alone, put together."""
    judge, failure = survey.judge, survey.witness

    def passes_alone(diagram: Diagram) -> bool:
        return judge.kept_trial((diagram,)).passed

    passes = [building.diagram for building, trial in survey.trials.items() if trial.passed]
    if not judge.problem.syntax.counted or len(passes) < 2 or failure.hit_a_limit:
        return
    if not (1 < len(failure.cases) <= len(passes) and all(map(passes_alone, failure.cases))):
        if all((right_answer(diagram) or 0) < 2 for diagram in passes):
            return  # a program that never searches gets these right by chance
        if (failure := judge.kept_trial(tuple(passes[: judge.limits.cases]))).passed:
            return
        failure = shrunk(judge, failure, passes_alone)
    if len(failure.cases) > 1:
        text = gettext("The program gets each of these cases right alone, but not in one input.")
        is_stale = _depends_on_past(judge, failure, passes[:OTHER_PASTS])
        is_stale = is_stale and not _may_be_luck(survey, failure)
        yield Clue(
            text,
            failure,
            (DEPENDS_ON_EARLIER_CASES,) * is_stale,
            is_another=failure is not survey.witness,
        )


def _may_be_luck(survey: Survey, failure: Trial) -> bool:
    """In C and C++, whether a bad access crashes depends on what the memory holds by then."""
    language, cause = survey.judge.language, survey.cause
    is_explained = cause is not None and cause.trial is failure and kind_of(failure) == "crash"
    return is_explained and language is not None and language.crashes.needs_sanitizers


def _depends_on_past(judge: Judge, failure: Trial, pasts: list[Diagram]) -> bool:
    """Whether the outcome of a case changes with the cases that come before it."""
    at = failure.flaw.case if failure.flaw else len(failure.cases) - 1
    if not at or kind_of(failure) == "malformed":
        return False
    others = judge.kept_trials((*[past] * at, failure.cases[at]) for past in pasts)
    return len({t.answers[at] if t.answers else t.verdict for t in (failure, *others)}) > 1
