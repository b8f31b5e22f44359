"""A few dozen small buildings, each put to the program alone, and how each went."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from fire_escape.formats.writer import Diagram, shape_of
from fire_escape.judge.evidence import Cause, Trial
from fire_escape.judge.fire.behaviour.variants import SmallBuilding
from fire_escape.judge.fire.diagrams import area
from fire_escape.judge.fire.generate.corners import corners
from fire_escape.judge.fire.generate.suite import batches, close_races
from fire_escape.judge.fire.kinds import price_of
from fire_escape.judge.fire.relatives import relatives, turned_corners
from fire_escape.judge.search.budget import Budget
from fire_escape.judge.trials import Judge

SHAPES = ((4, 4), (3, 5), (5, 5), (5, 4), (4, 6), (5, 5), (6, 6), (7, 5), (5, 7), (7, 7), (6, 4))
RANDOM_BUILDINGS = 150
LONGEST_SIDE = 20  # in a longer strip, the length is likelier to matter than what is in it
RUNS, RUNS_WITH_A_CAUSE = 96, 48  # of which a third go to the first look
RUNS_AT_ONCE = 4
MOST_REUSED = 100  # of the runs that earlier stages have made


class Clue(NamedTuple):
    """What a finder has seen. Its `signs` are those by which the table of mistakes names one."""

    text: str
    witness: Trial
    signs: tuple[object, ...] = ()
    explains: frozenset[SmallBuilding] = frozenset()
    recipe: str | None = None  # a command that writes the input of which the text speaks
    is_another: bool = False  # than the failure of the survey's witness


class Survey:
    """Beside a `cause`, the trace has explained the witness, so only a name is wanted."""

    def __init__(self, judge: Judge, witness: Trial, seed: int, cause: Cause | None) -> None:
        self.judge, self.problem, self.witness = judge, judge.problem, witness
        self.seed, self.cause = seed, cause
        self.budget = Budget(RUNS_WITH_A_CAUSE if cause else RUNS, judge.clock)
        self.trials: dict[SmallBuilding, Trial] = {}
        self.explained: set[SmallBuilding] = set()
        self._buildings: dict[Diagram, SmallBuilding] = {}
        for trial in (*list(judge.small_trials.values())[-MOST_REUSED:], witness):
            if len(trial.cases) == 1 and max(shape_of(trial.cases[0])) <= LONGEST_SIDE:
                self.trials[self._building(trial.cases[0])] = trial

    def look_around(self) -> None:
        """One corner case of each kind, with random buildings between them."""
        designed = map(self._building, corners(self.problem))
        mixed = chain.from_iterable(zip(designed, self._pool, strict=False))
        reserved = self.budget.left * 2 // 3
        while self.budget.left > reserved and self._run(islice(self._untried(mixed), RUNS_AT_ONCE)):
            if not any(trial.answers for trial in self.trials.values()):
                return

    def sample(self, wanted: Callable[[SmallBuilding], object], count: int) -> list[SmallBuilding]:
        """The buildings tried that are `wanted`, after running more until there are `count`."""
        missing = count - sum(bool(wanted(building)) for building in self.trials)
        if missing > 0:
            candidates = self._untried(chain(self._pool, self._near_failures()))
            self._run(islice(filter(wanted, candidates), missing))
        return list(filter(wanted, self.trials))

    def unexplained(self) -> list[SmallBuilding]:
        """The failures that no clue accounts for yet: the witness first, then the plainest."""
        failed = (p for p, t in self.trials.items() if not t.passed and p not in self.explained)
        return sorted(failed, key=self._plainness)

    def clue(self, text: str, failures: Iterable[SmallBuilding], *signs: object) -> Clue:
        explains = frozenset(failures)
        shown = self.trials[min(explains, key=self._plainness)]
        return Clue(text, shown, signs, explains, is_another=shown.cases != self.witness.cases)

    def _plainness(self, building: SmallBuilding) -> tuple[object, ...]:
        return (building.diagram,) != self.witness.cases, area(building.diagram), building.diagram

    @cached_property
    def _pool(self) -> list[SmallBuilding]:
        problem = self.problem
        drawn = islice(close_races(problem, SHAPES, self.seed + 2), RANDOM_BUILDINGS)
        return self._shuffled(turned_corners(problem).union(drawn))

    def _near_failures(self) -> Iterator[SmallBuilding]:
        for building in self.unexplained()[:RUNS_AT_ONCE]:
            yield from self._shuffled(relatives(self.problem, building.diagram))

    def _shuffled(self, diagrams: set[Diagram]) -> list[SmallBuilding]:
        return [*map(self._building, Random(self.seed).sample(sorted(diagrams), len(diagrams)))]

    def _building(self, diagram: Diagram) -> SmallBuilding:
        return self._buildings.setdefault(diagram, SmallBuilding(self.problem, diagram))

    def _untried(self, buildings: Iterable[SmallBuilding]) -> Iterator[SmallBuilding]:
        return (building for building in buildings if building not in self.trials)

    def _run(self, buildings: Iterable[SmallBuilding]) -> bool:
        """Whether anything was run."""
        before = len(self.trials)
        for batch in batches((building.diagram for building in buildings), RUNS_AT_ONCE):
            if self.budget.is_spent:
                break
            for trial in self.judge.kept_trials((diagram,) for diagram in batch):
                self.trials[self._building(trial.cases[0])] = trial
                self.budget.spend(price_of(trial))
        return len(self.trials) > before
