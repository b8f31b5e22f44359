"""The examples of one search, which grow as it goes, and how each version does on them."""

from collections.abc import Sequence
from dataclasses import replace

from fire_escape.formats.writer import shape_of
from fire_escape.judge.repair.edits import Edit, Version
from fire_escape.judge.repair.examples import (
    LARGEST_CELLS,
    Example,
    designed_examples,
    drawn_examples,
    far_fire_examples,
)
from fire_escape.judge.repair.screen import Screen

EXAMPLES, FAR_FIRE_EXAMPLES = 140, 36
SPARE_EXAMPLES = 300  # for versions that pass the others
CLEAR_GAIN = 0.4  # of the wrongness
LESS_WORK = 0.5  # the share of its fuel that a slow program has to get down to


class Standings:
    def __init__(self, screen: Screen, seed: int) -> None:
        self.screen, problem = screen, screen.problem
        self.designed = designed_examples(problem)
        self.examples = self.designed + drawn_examples(problem, seed + 20, EXAMPLES)
        self.examples += far_fire_examples(problem, seed + 25, FAR_FIRE_EXAMPLES)
        self.spare = drawn_examples(problem, seed + 30, SPARE_EXAMPLES)
        self._demands: dict[tuple[Edit, ...], Example] = {}  # for less work, after slow chains

    def examples_for(self, version: Version) -> list[Example]:
        chains = (version.edits[:length] for length in range(len(version.edits) + 1))
        return self.examples + [self._demands[each] for each in chains if each in self._demands]

    def failures(self, version: Version) -> list[Example]:
        """The smallest first."""
        failures = self.screen.failures(version, self.examples_for(version))
        return sorted(failures, key=lambda each: each.cells)

    def wrongness(self, version: Version) -> float:
        return self.screen.wrongness(version, self.examples_for(version))

    def gains_clearly(self, base: Version, version: Version) -> bool:
        return self.wrongness(version) < (1 - CLEAR_GAIN) * self.wrongness(base)

    def is_idle(self, version: Version) -> bool:
        """Whether it runs alike in all buildings of one shape, and so searches none of them."""
        self.screen.run([version], self.examples)
        shapes = {each: tuple(map(shape_of, each.cases)) for each in self.examples}
        runs = {(shape, self.screen.outcome(version, e)[1:]) for e, shape in shapes.items()}
        return len(runs) == len({*shapes.values()})

    def learn(self, version: Version, more: Sequence[Example]) -> list[Example]:
        """Keep the smallest of these on which it fails."""
        failed = sorted(self.screen.failures(version, more), key=lambda each: each.cells)
        self.examples += failed[:1] + [each for each in failed[1:6] if each.cells <= LARGEST_CELLS]
        return failed

    def demand_less_work(self, version: Version, laborious: Sequence[Example]) -> None:
        """It is to fail an example by running out of fuel, and so are the versions made from it."""
        burnt = {each: self.screen.outcome(version, each).burnt for each in laborious}
        worst = max(laborious, key=lambda each: burnt[each] / each.cells)
        self._demands[version.edits] = replace(worst, fuel=int(LESS_WORK * burnt[worst]))

    def outdoes(self, other: Version, version: Version) -> bool:
        """Whether a version of another chain is as good on nearly every example."""
        theirs, own = self.failures(other), self.failures(version)
        is_as_good = self.wrongness(other) <= self.wrongness(version)
        is_alike = len({*theirs} - {*own}) <= len(own) // 10
        return is_as_good and is_alike and not other.leads_to(version)
