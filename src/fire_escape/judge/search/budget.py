"""How much a search may do."""

from collections.abc import Callable

BACKSTOP_SECONDS = 60  # for a program so slow that its runs would take minutes


class Budget:
    """Counts runs, so that a busy machine comes to the same result as an idle one."""

    def __init__(
        self, runs: int, clock: Callable[[], float], seconds: float = BACKSTOP_SECONDS
    ) -> None:
        self.left, self._clock, self._end = runs, clock, clock() + seconds

    def spend(self, runs: int) -> None:
        self.left -= runs

    @property
    def seconds_left(self) -> float:
        return self._end - self._clock()

    @property
    def is_overdue(self) -> bool:
        return self.seconds_left < 0

    @property
    def is_spent(self) -> bool:
        return self.left <= 0 or self.is_overdue
