"""A program that solves another judge's problem."""

from fire_escape.judge.evidence import Finding
from fire_escape.judge.recognition import (
    FOR_A_NUMBER,
    best_of,
    fit_in,
    likeliest_first,
    same_input,
    weigh,
)
from fire_escape.judge.setup.inquiry import Inquiry, SetupMistake
from fire_escape.language import gettext

CLEAR_LEAD = FOR_A_NUMBER + 1  # in points, since one number may be right by chance


def other_format(inquiry: Inquiry) -> SetupMistake | None:
    problem, program, candidate = inquiry.judge.problem, inquiry.judge.program, inquiry.candidate
    own = fit_in(inquiry.easy, candidate.text)
    if own.is_certain or not any(trial.run.read_input for trial in inquiry.easy):
        return None
    others = [other for other in likeliest_first(candidate.text) if other is not problem]
    if own.numbers > 1:  # so only the wording can be another's
        others = [other for other in others if same_input(other, problem)]
    fits = weigh((candidate.judge_for(other, program) for other in others), candidate.text)
    answered = (fit for fit in fits if fit.shapes and (fit.is_certain or fit.numbers > 1))
    best = best_of(
        fit for fit in answered if fit.is_certain or fit.points >= own.points + CLEAR_LEAD
    )
    if len(best) != 1:
        return None
    names = {"given": problem.name, "found": best[0].problem.name}
    text = gettext("The program's input and output fit {found} better than {given}.")
    advice = gettext(
        "Check it with --format {found}, or change its input and output to those of {given}."
    )
    return SetupMistake(
        Finding("other-format", advice.format(**names)),
        text.format(**names),
        next(trial for trial in inquiry.easy if not trial.passed),
        candidate.judge_for(best[0].problem, program),
    )
