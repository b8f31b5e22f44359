"""The work that the search for a fix may do, counted in runs on tiny inputs."""

from fire_escape.judge.trials import Clock

RUNS = 32_000
RUNS_FOR_A_BUILD = 1500  # which take about as long
FUEL_FOR_A_RUN = 10_000  # turns of loops that count as one more
BACKSTOP_SECONDS = 180  # only a very slow machine or program gets this far


class Budget:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._deadline = clock, clock() + BACKSTOP_SECONDS
        self.spent = 0

    @property
    def is_overdue(self) -> bool:
        return self._clock() > self._deadline

    @property
    def is_used_up(self) -> bool:
        return self.spent >= RUNS or self.is_overdue
