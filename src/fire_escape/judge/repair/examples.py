"""The small inputs on which versions of a program are compared."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from fire_escape.formats.writer import Diagram, shape_of, write_cases
from fire_escape.judge.evidence import Cases, Trial
from fire_escape.judge.fire.behaviour.variants import RIGHT, SmallBuilding, Variant
from fire_escape.judge.fire.diagrams import area, is_on_edge, start_of
from fire_escape.judge.fire.generate import strains
from fire_escape.judge.fire.generate.corners import corners
from fire_escape.judge.fire.generate.goals import fitted
from fire_escape.judge.fire.generate.suite import TINY_SHAPES, batches, close_races, mixed_shapes
from fire_escape.judge.fire.outputs import right_answer, right_output
from fire_escape.judge.fire.relatives import relatives, turned_corners
from fire_escape.problems.table import Problem

LARGEST_CELLS, LARGEST_PART = 100, 3000
REDUCED_SIDE = 70  # to which the sides of arrays are lowered, so that they clear quickly
CASES_IN_A_ROW, SHARE_IN_ROWS = 4, 8
ESCAPE_TICKS = 2  # an answer below this may be right by chance
CRIPPLED = Variant(fire_reach=1)


@dataclass(frozen=True, eq=False)
class Example:
    cases: Cases
    input: bytes
    expected: bytes
    cells: int
    is_escape: bool  # one whose answer no program gives by chance
    sort: object  # examples of one sort tend to show the same mistakes
    fuel: int = 0  # the turns of loops that a run may take, where that is the test


def example_of(problem: Problem, cases: Cases) -> Example:
    first = cases[0]
    is_at_an_exit = not problem.goal and is_on_edge(first, start_of(first))
    return Example(
        cases,
        b"".join(write_cases(problem, cases, len(cases))),
        right_output(problem, cases),
        sum(map(area, cases)),
        any(ESCAPE_TICKS <= (right_answer(diagram) or 0) < 10**9 for diagram in cases),
        "cases" if len(cases) > 1 else "exit" if is_at_an_exit else min(first.count("*"), 2),
    )


def drawn_examples(problem: Problem, seed: int, count: int) -> list[Example]:
    return _examples(problem, list(islice(_races(problem, seed), count)))


def far_fire_examples(problem: Problem, seed: int, count: int) -> list[Example]:
    """Few races are lost to a fire from afar, so without these a crippled fire looks sound."""
    buildings = (SmallBuilding(problem, each) for each in _races(problem, seed))
    telling = (b.diagram for b in buildings if b.forecast(CRIPPLED) != b.forecast(RIGHT))
    return [replace(example_of(problem, (d,)), sort="far fire") for d in islice(telling, count)]


def _races(problem: Problem, seed: int) -> Iterator[Diagram]:
    tiny = close_races(problem, TINY_SHAPES, seed)
    mixed = close_races(problem, mixed_shapes(seed), seed)
    races = chain.from_iterable(zip(tiny, mixed, mixed, mixed, strict=False))
    return (each for each in races if area(each) <= LARGEST_CELLS)


def designed_examples(problem: Problem) -> list[Example]:
    return _examples(problem, corners(problem))


def turned_examples(problem: Problem) -> list[Example]:
    """The designed ones in every other position, since an edit may mend only some sides."""
    others = turned_corners(problem) - {*corners(problem)}
    return [example_of(problem, (each,)) for each in sorted(others)]


def examples_near(failure: Trial) -> list[Example]:
    """An edit may merely move the mistake to another side or cell."""
    problem, diagram = failure.problem, failure.cases[-1]
    near = sorted(relatives(problem, diagram)) if area(diagram) <= LARGEST_CELLS else []
    return [example_of(problem, (each,)) for each in near]


def _examples(problem: Problem, diagrams: Sequence[Diagram]) -> list[Example]:
    inputs: Iterable[Cases] = [(diagram,) for diagram in diagrams]
    if problem.syntax.counted:
        rows = islice(batches(diagrams, CASES_IN_A_ROW), len(diagrams) // SHARE_IN_ROWS)
        inputs = chain(inputs, rows)
    return [example_of(problem, cases) for cases in dict.fromkeys(inputs)]


def parts_of(failure: Trial) -> list[Example]:
    """Its cases alone, in pairs and all together, as far as they are small enough."""
    cases = failure.cases
    parts = dict.fromkeys([*((each,) for each in cases), *pairwise(cases), cases])
    return [
        example_of(failure.problem, part)
        for part in parts
        if sum(map(area, part)) <= LARGEST_PART
        if all(max(shape_of(each)) < REDUCED_SIDE for each in part)
    ]


def laborious_examples(problem: Problem) -> list[Example]:
    """Buildings on which a wasteful search does far more work than a sound one."""
    room = ["#" * 12, "#@" + "." * 9 + "#", *["#" + "." * 10 + "#"] * 9, "#" * 10 + ".#"]
    apart = [*["#" + "." * 18 + "#"] * 16, "#" * 20, "#@" + "." * 18, "#" * 20]
    one_fire, many_fires = "#*" + "#" * 18, "#" + "*" * 18 + "#"
    diagrams = [*map("\n".join, (room, [one_fire, *apart], [many_fires, *apart]))]
    diagrams.append(strains.drawn("serpent", (21, 21), 0))
    return [example_of(problem, (fitted(problem, diagram),)) for diagram in diagrams]
