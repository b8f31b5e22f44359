"""Finds the format that a program is for, from what it does with tiny inputs of each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fire_escape.judge.evidence import Cases, Trial
from fire_escape.judge.fire.generate.easy import easy_inputs
from fire_escape.judge.fire.outputs import answers_in, right_answer
from fire_escape.judge.run.threads import side_by_side
from fire_escape.judge.trials import Judge
from fire_escape.problems.table import PROBLEMS, ROUTE, WAIT, Problem

SECONDS = 1.0  # a program often hangs on the input of another format
FIRST_FEW = 2  # easy inputs, which tell whether the others are worth running

_READS_A_COUNT = re.compile(
    r"while *\( *(--)?(t|tc|tests?|test_?cases?|cases?) *(--|>)|<=? *(t|tc|test_?cases?) *;"
    r"|range\((1, *)?(t|tc|int\(input\(\)\)|test_?cases?)( *\+ *1)?\)",
    re.IGNORECASE,
)


# Points for a format. On real programs, any weight from 2 to 4 for a number does as well.
FOR_A_NUMBER, FOR_A_SYMBOL, FOR_A_HINT = 3, 3, 2


class Fit(NamedTuple):
    """How well a program fits one format."""

    problem: Problem
    is_certain: bool
    numbers: int  # that are right, or one off
    shapes: int  # outputs with one answer for each case, in the format's words
    text_points: int

    @property
    def points(self) -> int:
        return FOR_A_NUMBER * self.numbers + self.shapes + self.text_points


def likeliest_first(text: str) -> list[Problem]:
    """`text` is a program's name and source."""
    judges = (problem for problem in PROBLEMS.values() if problem.limits)
    return sorted(judges, key=lambda each: -_text_points(each, text))


def by_text_alone(text: str) -> Problem | None:
    first, second, *_ = likeliest_first(text)
    return (
        first
        if _text_points(first, text) > _text_points(second, text) and _symbols(first, text)
        else None
    )


def weigh(judges: Iterable[Judge], text: str) -> Iterator[Fit]:
    """For each judge's format that can still be the best."""
    most_symbols = max(_symbols(problem, text) for problem in likeliest_first(text))
    readable: Problem | None = None
    for judge in judges:
        if readable and not same_input(readable, judge.problem):
            continue
        trials = easy_trials(judge, stop=FIRST_FEW)
        is_likely = _symbols(judge.problem, text) + 1 >= most_symbols
        ends = not all(trial.run.stopped for trial in trials)
        if (is_likely and ends) or any(map(_has_right_number, trials)):
            trials += easy_trials(judge, start=FIRST_FEW)
        yield (fit := fit_in(trials, text))
        if fit.is_certain:
            return
        if fit.numbers > 2 and fit.shapes > 2:
            readable = judge.problem


def same_input(first: Problem, second: Problem) -> bool:
    one, other = first.syntax, second.syntax
    return (one.symbols, one.counted) == (other.symbols, other.counted)


def best_of(fits: Iterable[Fit]) -> list[Fit]:
    """One, unless the format stays unclear."""
    ranks = {fit: (fit.is_certain, fit.points) for fit in fits}
    return [fit for fit, rank in ranks.items() if rank == max(ranks.values())]


def easy_trials(judge: Judge, start: int = 0, stop: int | None = None) -> list[Trial]:
    def tried(cases: Cases) -> Trial:
        return judge.glance(cases, SECONDS)

    return list(side_by_side(tried, easy_inputs(judge.problem)[start:stop], judge.width))


def fit_in(trials: Sequence[Trial], text: str) -> Fit:
    problem = trials[0].problem
    singles = [trial for trial in trials if len(trial.cases) == 1]
    return Fit(
        problem,
        all(trial.passed for trial in trials),
        sum(map(_has_right_number, singles)),
        sum(answers_in(problem, trial.run.stdout, 1) is not None for trial in singles),
        _text_points(problem, text),
    )


def _has_right_number(trial: Trial) -> bool:
    """Only the last counts, since debugging output often echoes the building's size."""
    right = right_answer(trial.cases[0])
    numbers = re.findall(rb"(?<![\d#-])\d{1,10}(?![\d:])", trial.run.stdout[-200:])
    if right is None or not numbers:
        return False
    right -= trial.problem.question == ROUTE
    return abs(int(numbers[-1]) - right) <= (trial.problem.question != WAIT)


def _symbols(problem: Problem, text: str) -> int:
    """How many of the start's and the fire's or den's symbols the text quotes."""
    symbols = problem.syntax.symbols
    own = () if problem.syntax.array else (symbols.start, symbols.exit or symbols.fire)
    return sum(bool(re.search(rf"""['"]{re.escape(chr(each))}['"]""", text)) for each in own)


def _text_points(problem: Problem, text: str) -> int:
    words = set(re.findall("[A-Z][A-Za-z]{2,}|impossible", f"{problem.escaped} {problem.trapped}"))
    said = all(word in text for word in words)
    counts = bool(_READS_A_COUNT.search(text)) == problem.syntax.counted
    named = bool(re.search(problem.known_as, text, re.IGNORECASE))
    return (
        FOR_A_SYMBOL * _symbols(problem, text) + FOR_A_HINT * (named + counts) + len(words) * said
    )
