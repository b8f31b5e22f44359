"""A program that is too slow by a constant factor, which a faster interpreter would make up."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from math import inf, isqrt
from operator import itemgetter

from fire_escape.errors import FireEscapeError
from fire_escape.judge.evidence import Finding, SetupFinding, Trial
from fire_escape.judge.fire.diagrams import Shape, area
from fire_escape.judge.fire.generate import strains
from fire_escape.judge.fire.generate.goals import fitted
from fire_escape.judge.languages.building import Build, CompileError
from fire_escape.judge.settings import Settings
from fire_escape.judge.trials import Judge
from fire_escape.language import gettext

SPEED_UP = 6  # about the most that benchmarks/limits.py finds for PyPy
# At twice the side, caches make a cell up to this much dearer. A cost of side x area doubles.
LEEWAY = 1.7
SPREAD = 4  # another kind of building at full size was seen to cost twice as much a cell

_STRAINS: tuple[Callable[[Shape], str], ...] = (
    partial(strains.drawn, "serpent", seed=1),
    partial(strains.drawn, "blaze", seed=1),
    strains.row_of_fires,
    strains.empty_field,
)


def faster_judge(
    judge: Judge, failure: Trial, settings: Settings, builds: ExitStack
) -> tuple[Judge, SetupFinding] | None:
    """With the faster interpreter if it can be used here, and otherwise with the time it saves."""
    problem, program, language = judge.problem, judge.program, judge.language
    if failure.verdict != "time-limit" or settings.seconds or not language:
        return None
    if not (faster := language.faster) or faster.title in problem.rules.lacks:
        return None
    limit = failure.allowance.seconds
    most = round(SPEED_UP * limit, 1)
    if (linear := _seconds_if_linear(judge, failure, most)) <= limit:
        return None
    other = replace(settings, seconds=most).judge(problem, program, language)
    text = gettext(
        "The program takes more than {seconds:g} s, but its time grows only with the number of "
        "cells. {faster} could not be tried here, so it was given {most:g} s instead."
    )
    if isinstance(program, Build):
        with suppress(CompileError, FireEscapeError):  # too old, or not installed
            rebuilt = program.rebuilt(replace(program.source, language=faster), problem)
            other = settings.judge(problem, builds.enter_context(rebuilt), faster)
            text = gettext(
                "The program takes more than {seconds:g} s, so it was checked with {faster}."
            )
    again = other.trial(failure.cases)
    if again.hit_a_limit or again.run.seconds > linear:
        return None
    advice = gettext("Choose {dialect} as the language when you submit it.")
    finding = Finding("interpreter", advice.format(dialect=faster.title))
    text = text.format(seconds=limit, faster=faster.title, most=most)
    return other, SetupFinding(finding, text, "pass")


def _seconds_if_linear(judge: Judge, failure: Trial, most: float) -> float:
    """The most that the input can take at the cost of smaller ones, or 0 if it grows faster."""
    least = judge.kept_trial((fitted(judge.problem, strains.PLAIN_ESCAPE),)).run.seconds
    cases = failure.cases
    if failure.is_small:
        return LEEWAY * least * len(cases)
    side = isqrt(judge.limits.cells) // 4

    def cost(draw: Callable[[Shape], str], side: int, patience: float) -> float:
        cases = (fitted(judge.problem, draw((side, side))),)
        run = judge.glance(cases, least + patience).run
        return inf if run.stopped else max(run.seconds - least, 0)

    small, dearest = max(
        ((cost(draw, side, most / 16), draw) for draw in _STRAINS), key=itemgetter(0)
    )
    if small == inf or (large := cost(dearest, 2 * side, LEEWAY * 4 * small)) == inf:
        return 0
    return LEEWAY * least * len(cases) + SPREAD * (large * sum(map(area, cases)) / (2 * side) ** 2)
