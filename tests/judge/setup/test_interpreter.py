"""Python that is too slow, but that PyPy would carry."""

import pytest
from submitted import checked, ids, needs, solution, taking

from fire_escape.judge import limits
from fire_escape.judge.fire.generate.goals import fitted
from fire_escape.judge.fire.generate.strains import empty_field
from fire_escape.judge.languages.python import PYPY, PYTHON
from fire_escape.judge.settings import Settings
from fire_escape.judge.setup import interpreter
from fire_escape.judge.setup.interpreter import faster_judge
from fire_escape.problems.table import PROBLEMS


@pytest.fixture(autouse=True)
def steady_machine(monkeypatch):
    monkeypatch.setattr(limits, "slowness", lambda: 1)


@pytest.mark.parametrize(
    ("format", "seconds", "power", "is_carried"),
    [
        ("boj3055", 9, 1, True),
        ("boj3055", 40, 1, False),
        ("boj3055", 15, 1.5, False),
        ("boj3055", 6, 1.5, False),
        ("leetcode2258", 9, 1, False),
    ],
)
def test_without_pypy_only_a_linear_cost_is_carried(format, seconds, power, is_carried):
    problem = PROBLEMS[format]
    cases = (fitted(problem, empty_field((50, 50))),)
    full = len(Settings().judge(problem, taking(lambda _: 0)).trial(cases).input)
    program = taking(lambda data: seconds * (len(data) / full) ** power * (len(data) > 40))
    judge = Settings().judge(problem, program, PYTHON)
    faster = faster_judge(judge, judge.trial(cases), Settings(), None)
    assert bool(faster) == is_carried
    assert not faster or "Choose PyPy3" in faster[1].finding.text


@needs("pypy3")
@pytest.mark.slow
def test_pypy_is_tried_and_named(tmp_path, monkeypatch):
    wait = "import sys, time\ntime.sleep(0 if 'PyPy' in sys.version else 60)\n"
    monkeypatch.setattr(interpreter, "_seconds_if_linear", lambda *_: 9)
    report = checked(wait + solution("boj4179"), "boj4179", "1 1\nJ\n", tmp_path)
    assert (report.verdict, ids(report), report.language) == ("pass", ["interpreter"], PYPY)
