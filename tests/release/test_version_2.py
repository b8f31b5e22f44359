"""What release 0.2.0 added to `check`, and the files that it saved, which are in `v2`.

Nothing here may be loosened: files of users depend on it.
"""

import io
import json
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from support import ROOT

import fire_escape as fe
from fire_escape.cli import main
from fire_escape.judge.fire.mistakes import MISTAKES

SAVED = Path(__file__).with_name("v2")
KEYS = """file language format verdict input expected actual message stderr diagnosis observations
fix seed cases seconds megabytes"""
IDS = """one-fire shared-marks never-burns no-fire edge-start tie erased-person exit-step
pops-as-time one-route swapped-size stale-state too-small endless-loop reversed-route flooded-den
goal-tie special-answers revisits rescans search-per-fire slow-queue"""


def opened(name):
    """The value, and the same after it has been saved again."""
    value = pickle.loads((SAVED / f"{name}.pickle").read_bytes())
    return value, pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(
    ("name", "fresh"),
    [
        ("building", fe.Building.from_text("@.....E\n##.####\n##*####")),
        ("closed", fe.Building([[0, 1]], start=(0, 0), open_edge=False)),
        ("den", next(fe.read(io.StringIO("3 3\nD.*\n...\n.S.\n")))),
        ("plan", fe.read_plan(SAVED / "plan.txt")),
        (
            "motion",
            fe.Motion(
                cell_size=0.5, walk_speed=1.25, fire_speed=0.125, neighbours=8, clearance=0.2
            ),
        ),
    ],
)
def test_a_pickled_value_equals_a_fresh_one(name, fresh):
    assert opened(name) == (fresh, fresh)


def test_a_pickled_escape_opens_whole():
    for escape in opened("escape"):
        assert (escape.time, escape.route, escape.latest_departure) == (2, ((1, 3), (1, 4)), 2)
    for escape in opened("timed-escape"):
        assert (escape.time, escape.latest_departure) == pytest.approx((4.3, 7.2))
        assert (len(escape.route), escape.limiting_cell) == (7, (0, 2))


def test_a_pickled_escape_map_keeps_the_fire_of_the_grids_steps():
    for ways in opened("escape-map"):
        assert ways.latest_departure[2, 5] == pytest.approx(4 * (3 + 2 * np.sqrt(2)))
    for ways in opened("given-arrival"):
        assert ways.latest_departure[0].tolist() == [2, 3, 4, 5, 6.5, 8, 9]


def test_a_pickled_error_opens():
    for error in opened("error"):
        assert (error.cause, error.file, error.line, error.case) == ("a cause", "in.txt", 2, 1)


def test_a_round_fire_is_saved():
    assert pickle.loads(pickle.dumps(fe.Motion(round_fire=True))).round_fire


def test_a_file_of_flags_gives_the_same_study(monkeypatch, capsys):
    monkeypatch.chdir(SAVED)
    assert main(["map", "plan.txt", "@study.args", "--json"]) == 0
    study, saved = json.loads(capsys.readouterr().out), json.loads(Path("study.json").read_text())
    assert {key: study[key] for key in saved} == saved


def test_a_test_set_is_run(capsys):
    command = [sys.executable, str(ROOT / "tests/judge/programs/two_pass.py"), "boj5427"]
    main(["check", "--format", "boj5427", "--tests", str(SAVED / "set"), "--json", "--", *command])
    report = json.loads(capsys.readouterr().out)
    assert (report["verdict"], report["cases"]) == ("pass", 3)


def test_the_flags_keys_and_columns_of_check(tmp_path, capsys):
    (source := tmp_path / "a.py").write_text("print(1)")
    flags = ["--format", "boj4179", "--no-fix", "--lang", "en", "--json"]
    assert main(["check", str(source), *flags, "--csv", str(tmp_path / "marks.csv")]) == 1
    report = json.loads(capsys.readouterr().out)
    assert set(KEYS.split()) <= report.keys()
    assert (report["file"], report["language"], report["fix"]) == (str(source), "python", None)
    assert [list(each) for each in report["observations"]] == [["text", "input"]]
    heading = (tmp_path / "marks.csv").read_text("utf-8-sig").replace('"', "")
    assert heading.startswith("file,format,verdict,mistake,seconds,megabytes,message")


def test_the_ids_of_mistakes():
    """tests/judge has a program for each of them, and for each set-up mistake."""
    assert set(IDS.split()) <= {mistake.id for mistake in MISTAKES}
