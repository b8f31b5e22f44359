"""One input put to the program, and the verdict on what came back."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from time import monotonic

from fire_escape.formats.writer import shape_of, write_cases
from fire_escape.judge.evidence import SMALL_CELLS, Cases, Trial, Verdict
from fire_escape.judge.fire.diagrams import area
from fire_escape.judge.fire.outputs import answers_in, flaw_in, right_output
from fire_escape.judge.languages.sources import Language
from fire_escape.judge.limits import UNCOUNTED_MEGABYTES, TimeLimit, allowed
from fire_escape.judge.run.runs import MEGABYTE, Allowance, Program
from fire_escape.judge.run.threads import CORES, side_by_side
from fire_escape.problems.table import Problem

Clock = Callable[[], float]
"""Tells the seconds by which every search for an explanation budgets its work."""

SPARE_OUTPUT = 4 * MEGABYTE

_STOPPED: dict[str | None, Verdict] = {
    "time": "time-limit",
    "memory": "memory-limit",
    "output": "wrong-answer",
    "processes": "runtime-error",
}


class Judge:
    """Puts inputs to one program. Limits that are None are those of the problem's judge."""

    def __init__(
        self,
        problem: Problem,
        program: Program,
        seconds: float | None,
        megabytes: float | None,
        clock: Clock = monotonic,
        language: Language | None = None,
    ) -> None:
        assert problem.limits
        self.problem, self.limits, self.clock = problem, problem.limits, clock
        self.program, self._seconds = program, seconds
        self.language, most = language, allowed(problem, language)
        self._default, self._limit = TimeLimit(most.seconds), seconds or most.seconds
        self.width = CORES  # runs at a time
        self.shares_folder = False  # so that runs at the same time may spoil each other's files
        self._memory = int((megabytes or most.megabytes + UNCOUNTED_MEGABYTES) * MEGABYTE)
        self._slowest_small, self._has_hung = 0.0, False
        self.small_trials: dict[Cases, Trial] = {}

    def trial(self, cases: Cases, expected: bytes | None = None, seconds: float = 0) -> Trial:
        """Run the program. Without `expected`, the solver says what is right."""
        trial = self._judged(cases, expected, seconds)
        return self._remembered(trial) if expected is None else trial

    def kept_trial(self, cases: Cases) -> Trial:
        """Like `trial`, but a small input runs only once, and repeated hangs are cut short."""
        return self._remembered(self._kept(cases))

    def glance(self, cases: Cases, seconds: float) -> Trial:
        """A trial that is forgotten, with a short time unless the user has set one."""
        return self._judged(cases, seconds=self._seconds or seconds)

    def kept_trials(self, inputs: Iterable[Cases], like: Trial | None = None) -> list[Trial]:
        """Side by side. A large input is stopped once it takes far longer than `like` did."""
        wanted = list(inputs)
        distinct = list(dict.fromkeys(wanted))
        trials = self._each(lambda cases: self._kept(cases, like), distinct)
        by_input = dict(zip(distinct, trials, strict=True))
        return [by_input[cases] for cases in wanted]

    def each_kept_trial(self, inputs: Iterable[Cases]) -> Generator[Trial, None, None]:
        """Like `kept_trials`, for a caller who may stop early. It takes a few inputs in advance."""
        return self._each(self._kept, inputs)

    def each_trial(self, inputs: Iterable[Cases]) -> Generator[Trial, None, None]:
        return self._each(self._judged, inputs)

    def _each(
        self, judged: Callable[[Cases], Trial], inputs: Iterable[Cases]
    ) -> Generator[Trial, None, None]:
        # Only what the caller takes is remembered, so no report depends on which run ends first.
        with closing(side_by_side(judged, inputs, self.width)) as trials:
            yield from map(self._remembered, trials)

    def _remembered(self, trial: Trial) -> Trial:
        if trial.is_small:
            self.small_trials[trial.cases] = trial
        return trial

    def _judged(self, cases: Cases, expected: bytes | None = None, seconds: float = 0) -> Trial:
        data = b"".join(write_cases(self.problem, cases, len(cases)))
        right = right_output(self.problem, cases) if expected is None else expected
        output = SPARE_OUTPUT + 2 * len(right)
        allowance = Allowance(seconds or self._seconds or 0, self._memory, output)
        if allowance.seconds:
            run = self.program(data, allowance)
        else:
            run, limit = self._default.enforced(
                lambda patience: self.program(data, allowance._replace(seconds=patience)),
                is_small=max(map(area, cases)) <= SMALL_CELLS,
            )
            allowance = allowance._replace(seconds=limit)
        flaw = answers = None
        if run.stopped or run.status:
            verdict = _STOPPED.get(run.stopped, "runtime-error")
        else:
            flaw = flaw_in(self.problem, cases, right, run.stdout)
            answers = answers_in(self.problem, run.stdout, len(cases))
            verdict = "wrong-answer" if flaw else "pass"
        trial = Trial(self.problem, cases, data, right, allowance, run, verdict, flaw, answers)
        if trial.is_small and not run.stopped:
            self._slowest_small = max(self._slowest_small, run.seconds)
        if run.stopped == "time":
            self._has_hung = True
        return trial

    def _kept(self, cases: Cases, like: Trial | None = None) -> Trial:
        if max(map(area, cases)) > SMALL_CELLS:
            return self._judged(cases, seconds=self._ample(like.run.seconds) if like else 0)
        if cases in self.small_trials:
            return self.small_trials[cases]
        seconds = self._ample(self._slowest_small or 0.25) if self._has_hung else 0
        return self._judged(cases, seconds=seconds)

    def _ample(self, usual: float) -> float:
        """The seconds after which a run that should take `usual` is stopped; 0 for the limit."""
        seconds = 0.25 + 3 * usual
        return seconds if seconds < self._limit else 0

    def is_legal(self, cases: Cases) -> bool:
        fits = all(self.limits.allows(shape_of(diagram)) for diagram in cases)
        return fits and len(cases) <= self.limits.cases
