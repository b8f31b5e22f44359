"""The program under test, and what every stage needs to run it."""

from contextlib import ExitStack
from dataclasses import dataclass

from fire_escape.judge.evidence import OnProgress
from fire_escape.judge.languages.sources import Language
from fire_escape.judge.run.runs import Program
from fire_escape.judge.settings import Settings
from fire_escape.judge.trials import Judge
from fire_escape.problems.table import Problem


@dataclass(frozen=True)
class Candidate:
    program: Program
    text: str  # its name, and its source as far as that is known
    language: Language | None
    settings: Settings
    builds: ExitStack  # keeps any other build of it until the check ends
    tell: OnProgress

    def judge_for(self, problem: Problem, program: Program) -> Judge:
        return self.settings.judge(problem, program, self.language)
