"""The generators and the writer."""

from hashlib import sha256
from itertools import product

import pytest
from support import read_bytes, run

import fire_escape as fe
from fire_escape.formats.writer import write_cases
from fire_escape.judge.fire.diagrams import building_of, drawing_of
from fire_escape.judge.fire.generate.families import FAMILIES, diagrams
from fire_escape.judge.fire.generate.sets import whole_set
from fire_escape.judge.fire.generate.suite import family_of, stages
from fire_escape.judge.fire.generate.wings import TWO_WINGS
from fire_escape.judge.fire.outputs import right_answer
from fire_escape.problems.table import PROBLEMS

GOAL_FORMATS = [name for name, problem in PROBLEMS.items() if problem.goal]
DIGESTS = {
    "open": "0bf1536f3e31a7d6",
    "hall": "321afbe2403957d6",
    "rubble": "05e3f4e0350872fa",
    "rooms": "0d74afb6a7320371",
    "maze": "1e084db374a69feb",
    "serpent": "cfd3a24ed25dcfe0",
    "inferno": "2aa71b92d07e8135",
}


@pytest.mark.parametrize("family", DIGESTS)
def test_a_seed_keeps_its_meaning(family):
    text = b"".join(write_cases(PROBLEMS["boj5427"], diagrams(family, 120, 5, seed=1), 5))
    assert sha256(text).hexdigest()[:16] == DIGESTS[family]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_fills_any_shape_or_refuses_it(family):
    for shape in product([1, 2, 3, 4, 5, 6, 7, 9, 22, 41], repeat=2):
        if min(shape) < FAMILIES[family].shortest_side:
            with pytest.raises(fe.BuildingError, match="needs sides of at least"):
                diagrams(family, shape, 1, seed=0)
            continue
        for diagram in diagrams(family, shape, 4, seed=sum(shape)):
            building = fe.Building.from_text(diagram)
            assert building.shape == shape
            assert building.start is not None


@pytest.mark.parametrize(
    "name", ["boj5427", "boj4179", "uva11624", "lightoj1175", "cses1194", "plain"]
)
def test_what_is_written_reads_back(name):
    format = PROBLEMS[name]
    drawn = list(
        diagrams("race", (4, 7), 3 if format.syntax.counted or not format.syntax.header else 1, 5)
    )
    text = b"".join(write_cases(format, drawn, len(drawn)))
    assert [str(building) for building in read_bytes(text, name)] == drawn


def test_the_command_writes_a_family():
    done = run("generate", "--format", "boj5427", "--family", "maze", "--size", 120, "--cases", 5)
    assert sha256(done.stdout.encode()).hexdigest()[:16] == DIGESTS["maze"]


@pytest.mark.parametrize("name", GOAL_FORMATS)
@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_with_a_goal_reads_back(name, family):
    format, least = PROBLEMS[name], max(FAMILIES[family].shortest_side, 2)
    for shape in (least, least), (least, 13), (12, least + 1):
        for diagram in family_of(format, family, shape, 2, seed=2):
            (building,) = read_bytes(b"".join(write_cases(format, [diagram], 1)), name)
            assert (building.shape, drawing_of(building)) == (shape, diagram)


@pytest.mark.parametrize("name", ["boj3055", "leetcode2258"])
@pytest.mark.parametrize("family", sorted(FAMILIES.keys() - {*TWO_WINGS, "blaze"}))
def test_the_goal_can_be_reached_in_some_buildings_of_each_family(name, family):
    buildings = family_of(PROBLEMS[name], family, (41, 41), 24, seed=1)
    assert sum(right_answer(diagram) is not None for diagram in buildings) >= 2


@pytest.mark.parametrize("name", ["boj4179", "boj3055", "leetcode2258"])
@pytest.mark.parametrize("shape", [(7, 7), (8, 21), (22, 9), (40, 40)])
def test_the_families_in_two_wings_differ_as_they_say(name, shape):
    drawn = {family: next(family_of(PROBLEMS[name], family, shape, 1, 1)) for family in TWO_WINGS}
    ticks = {family: fe.solve(building_of(diagram)).time for family, diagram in drawn.items()}
    assert ticks.pop("trap") is None
    assert ticks.pop("winding") >= (350 if shape == (40, 40) else ticks["comb"])
    assert len(set(ticks.values())) == 1
    assert drawn["front"].count("*") >= shape[1] - 4
    assert drawn["plaza"].count("*") == drawn["comb"].count("*") == 1


def test_a_whole_set_keeps_its_inputs_and_their_names():
    """The digest is that of the set which release 0.1.0 writes."""
    format, digest = PROBLEMS["lightoj1175"], sha256()
    *kept, added = zip(*whole_set(format, 1), strict=True)
    for _, cases in kept:
        digest.update(b"".join(write_cases(format, cases, len(cases))))
    assert digest.hexdigest()[:16] == "82aee44d5e5bee08"
    assert added[1][0].startswith("*" * 200 + "\n" + "." * 200)
    assert added[1] in list(stages(format, 1))[-1].inputs
