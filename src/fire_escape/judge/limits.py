"""The time and memory that a judge gives a language, and how a run here is held to them."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from math import inf
from time import thread_time
from typing import NamedTuple

from fire_escape.judge.languages.sources import LANGUAGES, Language
from fire_escape.judge.run.runs import Run
from fire_escape.problems.table import Problem

ASSUMED_SECONDS, ASSUMED_MEGABYTES = 1, 1024  # where a judge states none
UNCOUNTED_MEGABYTES = 32  # of a runtime's own files, which are resident here and free on a judge

NEAR = 1.5  # times the limit, up to which a miss may be noise
MOST_RUNS = 3
LEAST_PATIENCE = 3  # seconds for a second run, since a virus scanner may hold up a new program
BUSY = 0.9  # the share of its time on the processor with which a stopped run was not held up

# What `_yardstick` takes on the machine of benchmarks/limits.py, where accepted solutions pass.
YARDSTICK_SECONDS = 0.07
MOST_SLOWNESS = 5


class Allowed(NamedTuple):
    seconds: float
    megabytes: float


def allowed(problem: Problem, language: Language | None) -> Allowed:
    """A language that is not known gets the most that any gets.

    >>> from fire_escape.judge.languages.python import PYTHON
    >>> from fire_escape.problems.table import PROBLEMS
    >>> allowed(PROBLEMS["boj5427"], PYTHON), allowed(PROBLEMS["cses1194"], PYTHON)
    (Allowed(seconds=5, megabytes=544), Allowed(seconds=1, megabytes=512))
    """
    assert problem.limits
    if not language:
        return max(allowed(problem, each) for each in LANGUAGES)
    seconds, megabytes = problem.limits.seconds or ASSUMED_SECONDS, problem.limits.megabytes
    if problem.rules.extra != "none":
        seconds = seconds * language.time[0] + language.time[1]
        megabytes = megabytes and megabytes * language.memory[0] + language.memory[1]
    return Allowed(seconds, megabytes or ASSUMED_MEGABYTES)


class TimeLimit:
    """A judge's seconds. They stretch on a machine that proves slow, and never shrink."""

    def __init__(self, judges_seconds: float) -> None:
        self._judges_seconds = self.seconds = judges_seconds

    def enforced(self, run_for: Callable[[float], Run], is_small: bool) -> tuple[Run, float]:
        """A run, marked as stopped if it was too slow, and the limit that it was held to."""
        for attempt in range(MOST_RUNS):
            patience = min(self._patience(is_small), inf if attempt else NEAR * self.seconds)
            run = run_for(patience)
            if run.stopped == "time" or run.seconds > self.seconds:
                self.seconds = max(self.seconds, round(self._judges_seconds * slowness(), 1))
            if run.stopped == "time":
                is_busy = run.seconds >= BUSY * NEAR * self.seconds
                if is_busy or run.seconds * NEAR >= self._patience(is_small):
                    break
            elif run.stopped or run.status or run.seconds <= self.seconds:
                return run, self.seconds
            elif run.seconds > NEAR * self.seconds and not is_small:
                break
        return replace(run, stopped="time"), min(self.seconds, patience)

    def _patience(self, is_small: bool) -> float:
        """A small input that takes so long is a hang, and no near miss."""
        return max(LEAST_PATIENCE, self.seconds * (1 if is_small else NEAR))


def slowness() -> float:
    """Of this machine just now. The worst of a few samples allows for its noise as well."""
    return min(max(_yardstick() for _ in range(3)) / YARDSTICK_SECONDS, MOST_SLOWNESS)


def _yardstick(side: int = 400) -> float:
    """The processor time of a breadth-first search."""
    began = thread_time()
    seen, queue = bytearray(side * side), deque([0])
    while queue:
        cell = queue.popleft()
        for near in (cell + 1, cell - 1, cell + side, cell - side):
            if 0 <= near < len(seen) and not seen[near]:
                seen[near] = True
                queue.append(near)
    return thread_time() - began
