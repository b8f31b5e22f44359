"""From a first failure to a small one."""

import io
import signal
from itertools import islice

import pytest
from checks import steady_clock

import fire_escape as fe
from fire_escape.judge.fire.behaviour.variants import SmallBuilding, Variant
from fire_escape.judge.fire.diagrams import area, drawing_of
from fire_escape.judge.fire.generate.corners import corners
from fire_escape.judge.fire.generate.families import diagrams
from fire_escape.judge.fire.outputs import right_answer, right_output
from fire_escape.judge.fire.shrinking import shrunk, witness_of
from fire_escape.judge.run.runs import Run
from fire_escape.judge.trials import Judge
from fire_escape.problems.table import PROBLEMS


def predict(variant, diagram):
    return SmallBuilding(PROBLEMS["boj4179"], diagram).outcome(variant)


def judge_of(name, answer):
    """A judge of a function that stands in for a program."""

    def program(data, allowance):
        try:
            answers = [answer(str(building)) for building in fe.read(io.BytesIO(data), name)]
        except IndexError:
            return Run(b"", "IndexError", 1, None, 0, 0)
        return Run(" ".join(str(a or "IMPOSSIBLE") for a in answers).encode(), "", 0, None, 0, 0)

    return Judge(PROBLEMS[name], program, None, None, steady_clock())


@pytest.mark.parametrize("name", ["boj5427", "boj4179"])
@pytest.mark.parametrize(
    "variant",
    [Variant(margin=-1, exit_margin=-1), Variant(fire_by_fire=1), Variant(one_route=True)],
    ids=["tie", "shared marks", "one route"],
)
def test_a_large_witness_of_a_small_bug_becomes_small(name, variant):
    judge = judge_of(name, lambda diagram: predict(variant, diagram))
    drawn = (
        p for p in diagrams("race", (17, 14), 999, 1) if predict(variant, p) != right_answer(p)
    )
    for diagram in islice(drawn, 3):
        witness = shrunk(judge, judge.trial((diagram,)))
        assert witness.verdict == "wrong-answer"
        assert area(*witness.cases) <= 30


def test_shrinking_keeps_the_manner_of_failure():
    judge = judge_of("boj5427", lambda diagram: [7][diagram.count("*") > 2])
    witness = shrunk(judge, judge.trial(("@.", "*.#*\n.@..\n**..", "@")))
    assert witness.verdict == "runtime-error"
    assert witness.cases == ("*.#*\n.@..\n**..",)


def test_a_crash_that_shrinking_leaves_to_luck_is_reported_as_first_found():
    format, tried = PROBLEMS["boj4179"], set()

    def program(data, allowance):
        diagram = str(fe.Building.from_text(data.decode()))
        just_overflows = area(diagram) > 1000 and diagram not in tried
        tried.add(diagram)
        if area(diagram) > 2000 or just_overflows:
            return Run(b"", "", -signal.SIGSEGV, None, 0, 0)
        return Run(right_output(format, (diagram,)), "", 0, None, 0, 0)

    judge = Judge(format, program, None, None, steady_clock())
    failure = judge.trial(tuple(diagrams("hall", 50, 1, seed=1)))
    assert witness_of(judge, failure) == (failure, None)


def test_the_case_that_hangs_is_found_with_one_hang():
    problem, hangs = PROBLEMS["boj5427"], []

    def program(data, allowance):
        cases = tuple(map(drawing_of, fe.read(io.BytesIO(data), "boj5427")))
        if "@.*" in cases:
            hangs.append(cases)
            return Run(b"", "", -9, "time", allowance.seconds, 0)
        return Run(right_output(problem, cases), "", 0, None, 0, 0)

    judge = Judge(problem, program, 1, None, steady_clock())
    witness, _ = witness_of(judge, judge.trial((*corners(problem)[:30], "@.*", "@")))
    assert (witness.cases, len(hangs)) == (("@.*",), 2)


def test_while_a_wrong_answer_is_shrunk_no_large_run_gets_the_whole_time_limit():
    given = []

    def program(data, allowance):
        given.append((len(data), allowance.seconds))
        return Run(b"0", "", 0, None, 0.25, 0)

    judge = Judge(PROBLEMS["boj4179"], program, 5, None, steady_clock())
    shrunk(judge, judge.trial(("@" + "." * 999,)))
    assert {seconds for size, seconds in given[1:] if size > 500} == {1}
