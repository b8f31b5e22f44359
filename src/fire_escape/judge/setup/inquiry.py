"""What the search for a set-up mistake starts from, and what it ends with."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fire_escape.judge.candidate import Candidate
from fire_escape.judge.evidence import Finding, SetupFinding, Trial
from fire_escape.judge.recognition import easy_trials
from fire_escape.judge.run.runs import Program
from fire_escape.judge.trials import Judge


@dataclass(frozen=True)
class Inquiry:
    candidate: Candidate
    judge: Judge
    failure: Trial

    @cached_property
    def easy(self) -> list[Trial]:
        return easy_trials(self.judge)

    @cached_property
    def ended(self) -> list[Trial]:
        """The trials in which the program ran to its end, the easy ones first."""
        trials = (*self.easy, self.failure)
        return [trial for trial in trials if not trial.run.stopped and not trial.run.status]

    def with_program(self, program: Program) -> Judge:
        return self.candidate.judge_for(self.judge.problem, program)


class SetupMistake(NamedTuple):
    """`beyond` judges the program as if the mistake were mended, where that can be done."""

    finding: Finding
    text: str
    witness: Trial
    beyond: Judge | None = None

    @property
    def record(self) -> SetupFinding:
        return SetupFinding(self.finding, self.text, self.witness.verdict, self.witness)
