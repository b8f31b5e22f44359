"""Whole checks of wrong and right programs."""

import os
import re
import shlex
import sys
from itertools import cycle

import pytest
from checks import python, run_check
from inline import inline_program
from judge.slips import (
    DOUBLE,
    LARGE,
    PAST_THE_EDGE,
    RIGHT,
    SMALL,
    UNKNOWN,
    Slip,
)
from submitted import source_of
from support import ROOT, read_bytes

import fire_escape as fe
from fire_escape.judge.checking import first_failure
from fire_escape.judge.evidence import Cause, Quote, Report
from fire_escape.judge.fire import mistakes
from fire_escape.judge.fire.behaviour import leftovers
from fire_escape.judge.fire.behaviour.matching import Imitation
from fire_escape.judge.fire.behaviour.survey import Survey
from fire_escape.judge.fire.explain import explain
from fire_escape.judge.fire.kinds import kind_of
from fire_escape.judge.fire.mistakes import MISTAKES, Mistake
from fire_escape.judge.fire.shrinking import witness_of
from fire_escape.judge.repair.families import FAMILIES
from fire_escape.judge.report.keys import json_fields
from fire_escape.judge.run.program import launched
from fire_escape.judge.settings import Settings
from fire_escape.judge.trials import Judge
from fire_escape.problems.answers import answer
from fire_escape.problems.table import JUDGES, PROBLEMS

QUICK = {"last fire", "marks kept", "the den floods", "tie and last fire", "fire ignored"}


def trials(slips, each):
    """Some of each slip's formats, taken in turn and with ever new seeds; quick ones as well."""
    for index, (name, slip) in enumerate(slips.items()):
        if name in QUICK:
            yield pytest.param(slip, slip.formats[0], 1, id=name)
        formats = list(zip(range(index + each), cycle(slip.formats)))[index:]
        for seed, format in formats[: len(slip.formats)]:
            label = f"{name}, {format}, seed {seed}"
            yield pytest.param(slip, format, seed, id=label, marks=pytest.mark.slow)


A_TEST = Quote(1, 0, "r < w", "3 < 3 is false")


def diagnosed(slip, format, seed, folder, has_cause=False, quote=A_TEST):
    """Only a hang needs a process to end it."""
    if slip.program.endswith(".py") and "endless-loop" not in slip.ids:
        program = inline_program(slip.sources(), slip.program, format)
    else:
        program = launched(list(map(str, slip.build(folder, format))))
    judge = Judge(PROBLEMS[format], program, 1 if "endless" in slip.ids else 5, None)
    if not (failure := first_failure(judge, seed, lambda *_: None)):
        return Report(seed)
    witness, _ = witness_of(judge, failure)
    cause = Cause("", "", quote, "", (1,), witness) if has_cause else None
    found = explain(judge, witness, seed, lambda *_: None, cause)
    return Report(seed, witness=witness, observations=found)


def check(slip, format, seed, folder, has_cause=False):
    """The report's fields, and the ids of the mistakes."""
    report = json_fields(diagnosed(slip, format, seed, folder, has_cause))
    return report, {finding["id"] for finding in report["diagnosis"]}


def assert_is_witness(report, format):
    """The input is legal, and its expected output is the solver's. Gives the largest case."""
    problem, buildings = PROBLEMS[format], read_bytes(report["input"].encode(), format)
    assert len(buildings) <= problem.limits.cases
    assert all(problem.limits.allows(building.shape) for building in buildings)
    answers = [answer(problem, case, fe.solve(b)) for case, b in enumerate(buildings, 1)]
    assert "\n".join(answers) + "\n" == report["expected"]
    assert report["verdict"] != "wrong-answer" or report["actual"] != report["expected"]
    return max(building.walls.size for building in buildings)


@pytest.mark.parametrize(("slip", "format", "seed"), list(trials(SMALL, each=1)))
def test_a_small_bug_is_caught_shrunk_and_named(slip, format, seed, tmp_path):
    report, ids = check(slip, format, seed, tmp_path, has_cause=seed % 2)
    assert ids == set(slip.ids.split())
    assert assert_is_witness(report, format) <= 25


def test_sides_are_not_said_to_be_swapped_beside_a_cause_that_quotes_no_test(tmp_path):
    slip = Slip("", "two_pass.py", {"r == h - 1 or c == w - 1": "r == w - 1 or c == h - 1"})
    reports = (diagnosed(slip, "boj4179", 1, tmp_path, True, quote) for quote in (A_TEST, None))
    assert [[each.id for each in report.diagnosis] for report in reports] == [["swapped-size"], []]


def test_a_look_alike_that_misses_a_run_is_not_named_beside_a_cause(tmp_path):
    slip = Slip("", "two_pass.py", {"1 < burns[y][x]": "1 < burns[y][x] + (h != 4)"})
    reports = (diagnosed(slip, "boj4179", 1, tmp_path, has_cause) for has_cause in (False, True))
    assert [[each.id for each in report.diagnosis] for report in reports] == [["tie"], []]


@pytest.mark.slow
def test_reading_what_a_larger_case_left_past_the_edge_is_caught(tmp_path):
    report, ids = check(PAST_THE_EDGE, "boj5427", 1, tmp_path)
    assert ids == {"stale-state"}
    assert_is_witness(report, "boj5427")


@pytest.mark.parametrize(("slip", "format", "seed"), list(trials(LARGE, each=1)))
def test_a_lack_of_room_is_named(slip, format, seed, tmp_path):
    report, ids = check(slip, format, seed, tmp_path)
    assert ids == {"too-small"}
    assert assert_is_witness(report, format) > 16


@pytest.mark.parametrize(("slip", "format", "seed"), list(trials(DOUBLE, each=1)))
def test_two_bugs_are_never_taken_for_a_third(slip, format, seed, tmp_path):
    report, ids = check(slip, format, seed, tmp_path)
    assert report["verdict"] != "pass"
    assert ids <= set(slip.ids.split())


@pytest.mark.parametrize(
    ("slip", "format", "seed"),
    [
        *trials(UNKNOWN, each=1),
        pytest.param(UNKNOWN["fire ignored"], "cses1194", 2, id="by route", marks=pytest.mark.slow),
    ],
)
def test_an_unknown_bug_is_caught_and_not_named(slip, format, seed, tmp_path):
    report, ids = check(slip, format, seed, tmp_path)
    assert report["verdict"] != "pass"
    assert not ids
    assert_is_witness(report, format)


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("one_queue.py", "lightoj1175"),
        ("to_a_goal.py", "boj3055"),
        *(
            pytest.param(name, format, marks=pytest.mark.slow)
            for name, format in [
                ("fire_first.py", "boj4179"),
                ("person_first.py", "lightoj1175"),
                ("two_pass.py", "lightoj1175"),
                ("at_the_exit.py", "lightoj1175"),
                ("to_a_goal.py", "swea7793"),
                ("to_a_goal.py", "jungol1082"),
                ("to_a_goal.py", "leetcode2258"),
                ("arrays.cpp", "boj5427"),
                ("arrays.cpp", "cses1194"),
                ("Main.java", "uva11624"),
            ]
        ),
    ],
)
def test_a_right_program_passes(name, format, tmp_path):
    report, ids = check(RIGHT[name], format, 1, tmp_path)
    assert (report["verdict"], report["input"], ids) == ("pass", None, set())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("arrays of 150", "right with 150 rows, and wrong with 151."),
        ("infinity is 1000", "right on a winding route of "),
    ],
)
def test_an_observation_says_at_what_size_the_failures_begin(name, words, tmp_path):
    report, _ = check(LARGE[name], "boj4179", 1, tmp_path)
    assert words in report["observations"][0]["text"]


@pytest.mark.slow
def test_a_building_full_of_fire_is_not_called_open(tmp_path):
    few_fires = {"deque(fires)": "deque(fires)\n    ([0] * 20000)[len(fires)] = 0"}
    report, _ = check(Slip("too-small", "two_pass.py", few_fires), "boj4179", 1, tmp_path)
    assert "With the fire in nine cells out of ten" in report["observations"][0]["text"]


@pytest.mark.parametrize("name", ["always crashes", "no output", "ties on even ticks"])
def test_nothing_is_said_where_the_failures_share_nothing_telling(name, tmp_path):
    report, _ = check(UNKNOWN[name], "boj4179", 1, tmp_path)
    assert (report["verdict"] == "pass", report["observations"]) == (False, [])


def test_cases_that_pass_only_by_chance_are_not_said_to_be_right_alone():
    judge = Judge(
        PROBLEMS["boj5427"], launched([sys.executable, "-Sc", "print('IMPOSSIBLE')"]), 5, None
    )
    assert explain(judge, judge.trial(("#.#\n#@#\n###",)), 1, lambda *_: None) == ()


def test_a_second_failure_is_told_only_if_it_has_another_cause(tmp_path):
    two = diagnosed(DOUBLE["last fire and no fire"], "boj4179", 1, tmp_path).observations
    assert [(each.is_another, kind_of(each.witness)) for each in two] == [
        (False, "crash"),
        (True, "too-bold"),
    ]
    one = diagnosed(SMALL["a tick for each pop"], "boj4179", 1, tmp_path).observations
    assert [each.is_another for each in one] == [False]


def test_a_new_mistake_is_one_record(monkeypatch, tmp_path):
    made_up = Mistake("ghost", "{Person} adds three.", (Imitation([{"shift": 3}]),))
    monkeypatch.setattr(mistakes, "MISTAKES", (*MISTAKES, made_up))
    report, _ = check(
        Slip("", "two_pass.py", {"return time + 1,": "return time + 4,"}), "boj4179", 1, tmp_path
    )
    assert report["diagnosis"] == [{"id": "ghost", "text": "The person adds three."}]


def test_every_repair_of_a_mistake_is_a_family_of_edits():
    repairs = mistakes.repairs_for(each.finding(PROBLEMS["boj5427"]) for each in MISTAKES)
    assert {"sign", "reset"} <= repairs <= {family.name for family in FAMILIES}


def test_every_mistake_has_advice_for_every_judge_and_a_line_in_the_manual():
    pages = (ROOT / "docs" / name for name in ("explanations.md", "slow-programs.md"))
    manual = "".join(page.read_text() for page in pages)
    for mistake in MISTAKES:
        assert f"| `{mistake.id}` |" in manual
        assert not any("{" in mistake.finding(PROBLEMS[name]).text for name in JUDGES)


def test_the_manuals_report_is_real(monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    manual = (ROOT / "docs" / "explanations.md").read_text()
    done = run_check(*shlex.split(re.search("fire-escape check (.*)", manual)[1]), cwd=ROOT)
    assert (done.returncode, done.stderr) == (1, "")
    assert f"```text\n{done.stdout}```" in manual


@pytest.mark.parametrize(("name", "ids"), [("main.py", {"stale-state"}), ("main.cpp", set())])
def test_in_cpp_a_bad_access_after_another_case_may_be_luck_and_no_leftover(name, ids):
    crashes_after_a_fire = python(
        "import sys; text = sys.stdin.read(); assert text[0] == '1' or '*' not in text; "
        "print('1\\n' * int(text[0]))"
    )
    language = source_of("", name).language
    judge = Settings().judge(PROBLEMS["boj5427"], launched(crashes_after_a_fire), language)
    witness = judge.kept_trial(("@*", "@."))
    assert all(judge.kept_trial((each,)).passed for each in ("@", "@."))
    survey = Survey(judge, witness, 1, Cause("", "", None, "", (1,), witness))
    [clue] = leftovers.clues(survey)
    assert {m.id for m in MISTAKES if {*m.signs} & {*clue.signs}} == ids
