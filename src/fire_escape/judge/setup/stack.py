"""Recursion that runs out of stack."""

import signal
import sys
from dataclasses import dataclass

from fire_escape.judge.evidence import Finding, Trial
from fire_escape.judge.fire.diagrams import area
from fire_escape.judge.languages.building import Build
from fire_escape.judge.languages.record import Crashes
from fire_escape.judge.languages.sources import LANGUAGES
from fire_escape.judge.languages.tracebacks import tells_of_overflow
from fire_escape.judge.run.crashes import STACK_OVERFLOW
from fire_escape.judge.run.runs import MEGABYTE, Allowance, Environment, Program, Run
from fire_escape.judge.setup.inquiry import Inquiry, SetupMistake
from fire_escape.language import N_, gettext

FULL_STACK = 224 * MEGABYTE  # of the 256 that a native program gets

_SMALL_STACK = N_(
    "That is only a few megabytes, so a judge may well accept it. Use a queue or a loop, and keep "
    "large arrays outside functions. An executable gets a judge's stack if you check its source."
)


@dataclass(frozen=True)
class Deepened:
    """A program with room for any recursion that ends, where its language can be asked for that."""

    program: Program

    def __call__(self, data: bytes, allowance: Allowance, env: Environment | None = None) -> Run:
        deeper = {name: value for each in LANGUAGES for name, value in each.crashes.deeper.items()}
        return self.program(data, allowance, deeper | dict(env or {}))


def stack_overflow(inquiry: Inquiry) -> SetupMistake | None:
    judge, failure = inquiry.judge, inquiry.failure
    if isinstance(judge.program, Build) and (past := _past_judges_stack(judge.program, inquiry)):
        return past
    if not _has_overflowed(failure, inquiry):
        return None
    if _is_for_a_small_stack(inquiry):
        text = gettext("The program overflows the stack that Windows gives it.")
        return SetupMistake(Finding("stack-overflow", gettext(_SMALL_STACK)), text, failure)
    if failure.is_small:
        alone = judge.each_kept_trial((case,) for case in sorted(failure.cases, key=area))
        witness = next((trial for trial in alone if _has_overflowed(trial, inquiry)), failure)
        alone.close()
        if len(witness.cases) == 1:
            return _endless(witness)
    beyond = inquiry.with_program(Deepened(judge.program))
    helps = not _has_overflowed(beyond.trial(failure.cases), inquiry)
    text = gettext("The recursion goes deeper than the stack allows.")
    crashes = judge.language.crashes if judge.language else Crashes()
    finding = Finding("stack-overflow", gettext(crashes.overflow_advice))
    return SetupMistake(finding, text, failure, beyond if helps else None)


def _past_judges_stack(build: Build, inquiry: Inquiry) -> SetupMistake | None:
    """A crash that goes away with more stack than this judge gives."""
    failure, rules = inquiry.failure, inquiry.judge.problem.rules
    if not build.stack_bytes or failure.verdict != "runtime-error":
        return None
    roomy = inquiry.candidate.builds.enter_context(build.rebuilt(build.source))
    beyond = inquiry.with_program(roomy)
    if beyond.trial(failure.cases).verdict == "runtime-error":
        return None
    text = gettext("The program needs more than the {megabytes} MB of stack that {site} gives.")
    advice = gettext("Use a queue or a loop, and keep large arrays outside functions.")
    text = text.format(megabytes=rules.stack_megabytes, site=rules.site)
    return SetupMistake(Finding("stack-overflow", advice), text, failure, beyond)


def _is_for_a_small_stack(inquiry: Inquiry) -> bool:
    """On Windows the stack's size is part of the executable, which we may not have built."""
    judge, failure = inquiry.judge, inquiry.failure
    has_crashed = failure.run.exception == STACK_OVERFLOW
    if not isinstance(judge.program, Build):
        return has_crashed
    crashes = judge.program.source.language.crashes
    is_fixed = crashes.stack_is_the_tools and sys.platform == "win32" and not failure.is_small
    return is_fixed and (has_crashed or not crashes.deeper)


def _endless(witness: Trial) -> SetupMistake:
    text = gettext("The recursion overflows the stack on a building of only {cells} cells.")
    advice = gettext(
        "It must be coming back to the same cells, so a larger stack would not help. Mark each "
        "cell before the call that enters it, and make sure that every call can end."
    )
    cells = area(witness.cases[0])
    return SetupMistake(Finding("stack-overflow", advice), text.format(cells=cells), witness)


def _has_overflowed(trial: Trial, inquiry: Inquiry) -> bool:
    run = trial.run
    if trial.passed or run.stopped:
        return False
    if run.exception:
        return run.exception == STACK_OVERFLOW
    if run.status != -signal.SIGSEGV:
        return tells_of_overflow(run.stderr)
    # Native code gives no reason for its crash, but the memory that it has touched does.
    usual = [each.run.peak_bytes for each in inquiry.easy if not each.run.status]
    return trial.is_small and run.peak_bytes - min(usual, default=0) > FULL_STACK
