"""The inputs that a check tries."""

import io
from itertools import permutations

import pytest

import fire_escape as fe
from fire_escape.formats.writer import shape_of, write_cases
from fire_escape.judge.fire.behaviour.variants import SmallBuilding, Variant
from fire_escape.judge.fire.diagrams import area, drawing_of
from fire_escape.judge.fire.generate.corners import corners
from fire_escape.judge.fire.generate.families import diagrams
from fire_escape.judge.fire.generate.strains import amid_fires, late_tie
from fire_escape.judge.fire.generate.suite import stages
from fire_escape.judge.fire.outputs import right_answer
from fire_escape.judge.fire.steps.race import Race, neighbours
from fire_escape.problems.table import JUDGES, PROBLEMS


def predict(variant, diagram):
    return SmallBuilding(PROBLEMS["boj4179"], diagram).outcome(variant)


@pytest.mark.parametrize("name", JUDGES)
def test_the_inputs_are_legal_and_reach_the_limits(name):
    limits = PROBLEMS[name].limits
    inputs = [cases for stage in stages(PROBLEMS[name], 1) for cases in stage.inputs]
    drawn = [diagram for cases in inputs for diagram in cases]
    assert max(map(len, inputs)) == limits.cases
    for cases in inputs:
        text = b"".join(write_cases(PROBLEMS[name], cases, len(cases)))
        assert tuple(map(drawing_of, fe.read(io.BytesIO(text), name))) == cases
    shapes = set(map(shape_of, drawn))
    assert all(map(limits.allows, shapes))
    assert {(limits.shortest_side, limits.side), (limits.side, limits.shortest_side)} <= shapes
    assert max(map(area, drawn)) > 0.99 * limits.cells
    answers = {right_answer(diagram) or 0 for diagram in drawn} - {10**9}
    assert max(answers) > 0.4 * limits.cells
    assert max(diagram.count("*") for diagram in drawn) > 0.8 * limits.cells


def test_random_races_are_often_decided_by_one_tick():
    lenient, strict = Variant(margin=-1, exit_margin=-1), Variant(margin=1, exit_margin=1)
    drawn = list(diagrams("race", (7, 9), 200, seed=1))
    assert sum(predict(lenient, p) != predict(strict, p) for p in drawn) > 60


@pytest.mark.parametrize("seed", range(4))
def test_the_late_tie_is_a_tie(seed):
    diagram = late_tie((30, 21), seed)
    assert right_answer(diagram) is None
    assert predict(Variant(margin=-1, exit_margin=-1), diagram) > 100


def gets_out_depth_first(race, order, marks_on_entry):
    seen, stack = {race.start} if marks_on_entry else set(), [(race.start, 0)]
    while stack:
        cell, tick = stack.pop()
        if cell in race.exits:
            return True
        if marks_on_entry or cell not in seen:
            near = (neighbours(cell)[way] for way in order)
            new = [each for each in near if each not in seen and race.is_safe(each, tick + 1)]
            seen.update(new if marks_on_entry else [cell])
            stack += [(each, tick + 1) for each in new]
    return False


@pytest.mark.parametrize("marks_on_entry", [True, False])
def test_where_any_route_will_do_a_corner_case_catches_each_depth_first_search(marks_on_entry):
    races = [race for race in map(Race, corners(PROBLEMS["cses1194"])) if race.way_out()]
    for order in permutations(range(4)):
        assert not all(gets_out_depth_first(race, order, marks_on_entry) for race in races)


@pytest.mark.parametrize("name", ["boj4179", "boj5427", "cses1194"])
def test_on_each_side_alone_a_start_on_the_edge_burns_on_the_first_tick(name):
    drawn = (diagram for cases in next(stages(PROBLEMS[name], 1)).inputs for diagram in cases)
    races = (Race(diagram) for diagram in drawn if shape_of(diagram) == (3, 3))
    starts = {race.start for race in races if race.burns.get(race.start) == 1}
    assert starts >= {(0, 1), (1, 0), (1, 2), (2, 1)}


@pytest.mark.parametrize("name", ["boj3055", "swea7793", "jungol1082"])
def test_a_far_den_lies_next_to_the_start_in_an_array_with_no_spare_column(name):
    side = PROBLEMS[name].limits.side
    drawn = (d for stage in stages(PROBLEMS[name], 1) for cases in stage.inputs for d in cases)
    flat = [d.replace("\n", "") for d in drawn if shape_of(d)[1] == side and right_answer(d) != 1]
    assert any("@D" in cells for cells in flat)
    assert any("D@" in cells for cells in flat)


def test_amid_many_fires_one_of_the_first_or_the_last_decides():
    buildings = list(amid_fires((9, 9)))
    assert [right_answer(each) for each in buildings] == [2, 2, None, None]
    assert all(each.count("*") > 60 for each in buildings)
    assert [
        right_answer(each.replace("*#", ".#").replace("#*", "#.")) for each in buildings[2:]
    ] == [3, 3]
