"""What the user has asked of a check."""

from dataclasses import dataclass
from time import monotonic

from fire_escape.judge.fire.generate.folders import OwnTests
from fire_escape.judge.languages.sources import Language
from fire_escape.judge.run.runs import Program
from fire_escape.judge.run.threads import CORES
from fire_escape.judge.trials import Clock, Judge
from fire_escape.problems.table import Problem


@dataclass(frozen=True)
class Settings:
    """None leaves the choice to `check`."""

    problem: Problem | None = None
    tests: OwnTests | None = None
    seconds: float | None = None
    megabytes: float | None = None
    seed: int = 1
    clock: Clock = monotonic
    width: int = CORES  # runs at a time
    fix: bool = False  # whether to search for one
    record: bool = False  # whether to record a run for a page
    unconfined: bool = False  # whether sources get the user's own rights

    def judge(self, problem: Problem, program: Program, language: Language | None = None) -> Judge:
        judge = Judge(problem, program, self.seconds, self.megabytes, self.clock, language)
        judge.width = self.width
        return judge
