"""The solver with switches, beside the real one."""

from itertools import islice

import pytest
from support import every_picture

from fire_escape.judge.fire.behaviour.matching import Imitation
from fire_escape.judge.fire.behaviour.survey import SHAPES
from fire_escape.judge.fire.behaviour.variants import RIGHT, SmallBuilding, Variant
from fire_escape.judge.fire.generate.corners import corners
from fire_escape.judge.fire.generate.suite import close_races
from fire_escape.judge.fire.mistakes import MISTAKES
from fire_escape.judge.fire.outputs import right_answer
from fire_escape.problems.table import PROBLEMS

ONE_OF_EACH_RULE = [PROBLEMS[name] for name in ("boj4179", "boj3055", "leetcode2258")]


@pytest.mark.parametrize("problem", ONE_OF_EACH_RULE, ids=repr)
def test_it_is_right_with_no_switch_set(problem):
    every = () if problem.goal else every_picture(2, 3)
    for diagram in (*every, *corners(problem), *islice(close_races(problem, SHAPES, 1), 200)):
        assert SmallBuilding(problem, diagram).outcome(RIGHT) == right_answer(diagram)


@pytest.mark.parametrize("problem", ONE_OF_EACH_RULE, ids=repr)
def test_the_corner_cases_catch_every_imitation_that_a_random_building_does(problem):
    designed = [SmallBuilding(problem, diagram) for diagram in corners(problem)]
    drawn = [SmallBuilding(problem, d) for d in islice(close_races(problem, SHAPES, 1), 40)]
    signs = (sign for mistake in MISTAKES for sign in mistake.signs)
    imitations = [each for each in signs if isinstance(each, Imitation) and each.applies(problem)]
    for variant in (Variant(**way) for imitation in imitations for way in imitation.ways):
        wrong = (
            plan for plan in (*designed, *drawn) if plan.outcome(variant) != plan.outcome(RIGHT)
        )
        assert next(wrong, designed[0]) in designed, variant
