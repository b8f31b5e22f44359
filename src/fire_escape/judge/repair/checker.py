"""Ordinary builds and runs of an edited program, on which every claim about it rests."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from itertools import count

from fire_escape.judge.checking import first_failure
from fire_escape.judge.evidence import Cases, OnProgress, Trial
from fire_escape.judge.languages.building import built
from fire_escape.judge.languages.record import CompileError, Source
from fire_escape.judge.languages.tracebacks import crash_line
from fire_escape.judge.repair.budget import BACKSTOP_SECONDS, RUNS, RUNS_FOR_A_BUILD
from fire_escape.judge.repair.examples import designed_examples
from fire_escape.judge.search.budget import Budget
from fire_escape.judge.settings import Settings
from fire_escape.judge.setup.interpreter import faster_judge
from fire_escape.judge.trace.tracer import TO_TRACE
from fire_escape.judge.trials import Judge
from fire_escape.language import gettext
from fire_escape.problems.table import Problem

FRESH = 1000  # added to the user's seed for the whole checks
RUNS_FOR_A_WHOLE_CHECK = 3000  # one that fails ends early, and one that passes ends the search

# As the sanitizers word it for an array and for memory, and the library for its containers.
_BAD_INDEX = re.compile(
    r"out of bounds|buffer-(over|under)flow|Assertion '.*(size|empty)\(\)' fail"
)


class Checker:
    def __init__(self, source: Source, problem: Problem, settings: Settings) -> None:
        self.source, self.problem, self.settings = source, problem, settings
        self.budget = Budget(RUNS, settings.clock, BACKSTOP_SECONDS)
        self._seeds = count(settings.seed + FRESH, 10)
        self.overreach_in = cache(self._overreach_in)

    def _judge(self, text: str, builds: ExitStack) -> Judge:
        self.budget.spend(RUNS_FOR_A_BUILD)
        program = builds.enter_context(built(self.source.with_text(text), self.problem))
        return self.settings.judge(self.problem, program, self.source.language)

    def compile_errors(self, text: str) -> str | None:
        try:
            self.failure_on(text, [])
        except CompileError as error:
            return str(error)
        return None

    def failure_on(self, text: str, inputs: Sequence[Cases]) -> Trial | None:
        """Raises `CompileError` where the text has one, as `whole_check` does."""
        return self._failure(text, lambda judge: _failure_on(judge, inputs))

    def whole_check(self, text: str, known: Sequence[Cases], tell: OnProgress) -> Trial | None:
        """The first failure: on the inputs that are known to be hard, or else on a fresh seed."""
        self.budget.spend(RUNS_FOR_A_WHOLE_CHECK)
        seed, doing = next(self._seeds), gettext("testing a fix: {stage}")

        def check(judge: Judge) -> Trial | None:
            return _failure_on(judge, known) or first_failure(
                judge, seed, lambda stage, share: tell(doing.format(stage=stage), share)
            )

        return self._failure(text, check)

    def _overreach_in(self, text: str) -> str:
        """The first line at which the sanitizers find a bad index, if there is one."""
        if not self.source.language.crashes.needs_sanitizers:
            return ""
        edited, examples = self.source.with_text(text), designed_examples(self.problem)
        with suppress(CompileError), built(edited, self.problem, kind="sanitize") as program:
            for stderr in (program(each.input, TO_TRACE).stderr for each in examples):
                if _BAD_INDEX.search(stderr) and (line := crash_line(stderr)):
                    return text.split("\n")[line - 1].strip()
        return ""

    def _failure(self, text: str, test: Callable[[Judge], Trial | None]) -> Trial | None:
        """As in any check, a faster interpreter may be chosen."""
        with ExitStack() as builds:
            failure = test(judge := self._judge(text, builds))
            faster = failure and faster_judge(judge, failure, self.settings, builds)
            return test(faster[0]) if faster else failure


def _failure_on(judge: Judge, inputs: Sequence[Cases]) -> Trial | None:
    return next((trial for trial in map(judge.trial, inputs) if not trial.passed), None)
