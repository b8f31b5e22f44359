"""The kinds of failure on one building."""

from collections.abc import Sequence
from typing import Literal

from fire_escape.formats.writer import Diagram
from fire_escape.judge.evidence import Cases, Flaw, Trial
from fire_escape.judge.fire.outputs import Answer, right_answer
from fire_escape.problems.table import ROUTE, WAIT, Problem

FailureKind = Literal["crash", "hang", "malformed", "gives-up", "too-late", "too-bold", "bad-route"]
"""`too-late` is an answer worse than the best, and `too-bold` one better than is possible."""

NO_ANSWER: tuple[FailureKind, ...] = ("crash", "hang", "malformed")
ENDLESS_CELLS = 36  # in a larger building, a search that revisits cells can look endless
PRICE_OF_A_HANG = 8
CELLS_A_RUN = 50_000  # which take about as long as a start-up


def price_of(trial: Trial) -> int:
    """What a trial takes from a budget, in ordinary runs."""
    return (PRICE_OF_A_HANG if trial.run.stopped else 1) + len(trial.input) // CELLS_A_RUN


def kind_of(trial: Trial) -> FailureKind | None:
    """How a trial went wrong, by its first wrong case; None for a pass."""
    if trial.passed:
        return None
    if trial.run.stopped in ("time", "memory", "output"):
        return "hang"
    if trial.verdict == "runtime-error":
        return "crash"
    if not trial.flaw:
        return "malformed"
    return kind_of_flaw(trial.problem, trial.cases, trial.answers, trial.flaw)


def kind_of_flaw(
    problem: Problem, cases: Cases, answers: Sequence[Answer] | None, flaw: Flaw
) -> FailureKind:
    if answers is None:
        return "malformed"
    claimed, diagram = answers[flaw.case], cases[flaw.case]
    if problem.question == ROUTE and None not in (claimed, right_answer(diagram)):
        return "bad-route"
    return kind_of_answer(problem, diagram, claimed) or "malformed"


def manner_of(trial: Trial) -> FailureKind | None:
    """The kind, with those joined that one mistake tends to give together."""
    kind = kind_of(trial)
    return "gives-up" if kind == "too-late" else kind


def kind_of_answer(problem: Problem, diagram: Diagram, claimed: Answer) -> FailureKind | None:
    right = right_answer(diagram)
    if claimed == right:
        return None
    if claimed is None:
        return "gives-up"
    if right is None or (claimed > right) == (problem.question == WAIT):
        return "too-bold"
    return "too-late"
