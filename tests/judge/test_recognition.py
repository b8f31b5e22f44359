"""The format that a program is for."""

import pytest
from submitted import checked, solution, source_of

from fire_escape.errors import FireEscapeError
from fire_escape.judge.languages.building import built
from fire_escape.judge.recognition import best_of, likeliest_first, weigh
from fire_escape.judge.run.runs import Run
from fire_escape.judge.settings import Settings

slow = pytest.mark.slow
ONE = "2 2\nJ.\n.F\n\n3 3\n###\n#JF\n###\n"
RIGHT = solution("boj4179")


def formats_of(text):
    with built(source_of(text)) as program:
        judges = (Settings().judge(problem, program) for problem in likeliest_first(""))
        return [fit.problem.name for fit in best_of(weigh(judges, ""))]


LOOK_ALIKES = ("boj5427", "boj4179", "uva11624", "lightoj1175", "boj3055", "jungol1082", "swea7793")


@slow
@pytest.mark.parametrize("format", LOOK_ALIKES)
@pytest.mark.parametrize("answer", ["time", "time + 1"])
def test_behaviour_tells_the_format(format, answer):
    assert formats_of(solution(format).replace("answer = time", f"answer = {answer}")) == [format]


def test_a_size_that_is_echoed_is_not_taken_for_an_answer():
    def program(data, allowance, env=None):
        return Run(data.split()[:2][-1] + b"\n99\nKAKTUS\n", "", 0, None, 0, 0)

    judges = (Settings().judge(problem, program) for problem in likeliest_first(""))
    assert {fit.numbers for fit in weigh(judges, "")} == {0}


def test_a_misleading_name_does_not_decide(tmp_path):
    result = checked(RIGHT, None, ONE, tmp_path, "boj5427.py")
    assert (result.problem.name, result.verdict) == ("boj4179", "pass")


@slow
def test_an_unclear_format_is_asked_for(tmp_path):
    with pytest.raises(FireEscapeError, match=r"--format: .*boj4179"):
        checked("input(); 1 / 0", None, ONE, tmp_path)
