"""Finds the condition that best tells the inputs that fail from those that pass."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import log
from typing import Generic, TypeVar

SLACK = 0.9  # of the best gain, within which an earlier, plainer condition wins

Claim = TypeVar("Claim")
Input = TypeVar("Input")


@dataclass(frozen=True)
class Split(Generic[Claim]):
    """`hits` of the inputs `inside` a condition failed, and `strays` of those `outside` it."""

    condition: Claim
    hits: int
    inside: int
    strays: int
    outside: int

    @property
    def gain(self) -> float:
        """In nats: how much better two rates of failure foretell the runs than one does."""
        if self.hits * self.outside <= self.strays * self.inside:
            return 0
        together = _surprise(self.hits + self.strays, self.inside + self.outside)
        return together - _surprise(self.hits, self.inside) - _surprise(self.strays, self.outside)


def best_split(
    conditions: Iterable[Claim],
    holds: Callable[[Claim, Input], bool],
    failed: Sequence[Input],
    passed: Sequence[Input],
) -> Split[Claim] | None:
    """None if no condition makes failure likelier.

    >>> best_split([2, 3], lambda divisor, n: n % divisor == 0, [3, 6, 9], [2, 4, 5])
    Split(condition=3, hits=3, inside=3, strays=0, outside=3)
    """
    splits = []
    for condition in conditions:
        hits, misses = (sum(holds(condition, each) for each in side) for side in (failed, passed))
        outside = len(failed) + len(passed) - hits - misses
        splits.append(Split(condition, hits, hits + misses, len(failed) - hits, outside))
    most = max((split.gain for split in splits), default=0)
    return next((split for split in splits if split.gain >= SLACK * most > 0), None)


def _surprise(failures: int, runs: int) -> float:
    return sum(count * log(runs / count) for count in (failures, runs - failures) if count)
