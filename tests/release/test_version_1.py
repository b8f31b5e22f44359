"""Every name, flag and JSON key of release 0.1.0, and the files that it saved, which are in `v1`.

Nothing here may be loosened: programs and files of users depend on it.
"""

import io
import json
import pickle
import pickletools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, run

import fire_escape as fe
from fire_escape.views import picture

SAVED = Path(__file__).with_name("v1")
PROGRAMS = ROOT / "tests" / "judge" / "programs"
SAMPLE = "1\n4 3\n####\n#*@.\n####\n"
ALONG_THE_TOP = tuple((0, column) for column in range(7))


def opened(name):
    return pickle.loads((SAVED / f"{name}.pickle").read_bytes())


def and_saved_again(value):
    return value, pickle.loads(pickle.dumps(value))


def output_of(*arguments, status=0, **options):
    done = run(*arguments, **options)
    assert done.returncode == status, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("name", "text", "time", "deadline"),
    [
        ("building", "#####\n#*.@.\n#.###", 2, 2),
        ("masks", "#..E\n.#@.\n*.#.", 2, np.inf),
        ("judge-text", "####\n#*@.\n####", 2, 1),
        ("den", "E.*\n...\n.@.", 3, 1),
        ("safehouse", "@#..*\n.#.##\n.#...\n..##.\n....E", 8, 1),
    ],
)
def test_a_pickled_building_opens_with_its_rule(name, text, time, deadline):
    for building in and_saved_again(opened(name)):
        escape = fe.solve(building)
        assert type(building) is fe.Building
        assert (str(building), escape.time, escape.latest_departure) == (text, time, deadline)


def test_a_pickled_building_equals_a_fresh_one():
    assert {opened("den")} == set(fe.read(io.StringIO("3 3\nD.*\n...\n.S.\n")))


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("escape", (2, ((1, 3), (1, 4)), None, 2, (1, 4))),
        ("cut-off", (None, None, "cut-off", -2, (1, 4))),
        ("timed-escape", (pytest.approx(3.9), ALONG_THE_TOP, None, pytest.approx(7.2), (0, 2))),
        ("given-arrival", (6, ALONG_THE_TOP, None, 3, (0, 6))),
        ("den-escape", (3, ((2, 1), (1, 1), (1, 0), (0, 0)), None, 1, (1, 0))),
    ],
)
def test_a_pickled_escape_opens_whole(name, fields):
    for e in and_saved_again(opened(name)):
        assert type(e) is fe.Escape
        assert (e.time, len(e.route or ()), e.reason, e.latest_departure) == (
            fields[0],
            len(fields[1] or ()),
            *fields[2:4],
        )
        assert (e.route and e.route[-1], e.limiting_cell) == (
            fields[1] and fields[1][-1],
            fields[4],
        )
        assert picture(e).startswith(b"\x89PNG")


def test_other_pickles_open():
    settings = {"cell_size": 0.5, "walk_speed": 1.25, "fire_speed": 0.125, "clearance": 0.2}
    assert and_saved_again(opened("motion")) == (fe.Motion(neighbours=8, **settings),) * 2
    assert [len(escape.route) for escape in opened("protocol-0")] == [2, 7]
    for error in and_saved_again(opened("error")):
        assert (error.cause, error.file, error.line, error.case) == ("a cause", "in.txt", 2, 1)


def test_a_file_of_flags_gives_the_same_study():
    study = json.loads(output_of("map", "plan.txt", "@study.args", "--json", cwd=SAVED))
    saved = json.loads((SAVED / "study.json").read_text())
    assert {key: study[key] for key in saved} == saved


@pytest.mark.parametrize(("folder", "format"), [("set", "boj5427"), ("routes", "cses1194")])
def test_a_test_set_is_run(folder, format):
    command = [sys.executable, PROGRAMS / "two_pass.py", format]
    report = output_of(
        "check", "--format", format, "--tests", SAVED / folder, "--json", "--", *command
    )
    assert json.loads(report)["verdict"] == "pass"


def test_the_librarys_names(tmp_path):
    assert issubclass(fe.FormatError, fe.FireEscapeError)
    assert issubclass(fe.BuildingError, fe.FireEscapeError)
    assert issubclass(fe.FireEscapeError, ValueError)
    assert isinstance(fe.__version__, str)
    masks = {"walls": [[0, 0, 0, 1]], "fires": [[1, 0, 0, 0]], "exits": [[0, 0, 1, 0]]}
    building = fe.Building(**masks, start=(0, 1))
    assert building == fe.Building.from_text(text="*@E#")
    assert (building.shape, building.start) == ((1, 4), (0, 1))
    assert {name: getattr(building, name).tolist() for name in masks} == masks

    motion = fe.Motion(cell_size=2, walk_speed=2, fire_speed=0.5, neighbours=8, clearance=0)
    arrival = fe.fire_arrival(building=building, motion=motion)
    np.testing.assert_equal(arrival, [[0, 4, 8, np.nan]])
    latest = fe.latest_departure(building=building, motion=motion, arrival=arrival)
    np.testing.assert_equal(latest, [[0, 4, 8, np.nan]])
    escape = fe.solve(building=building, motion=motion, arrival=arrival, delay=1, method="auto")
    assert isinstance(escape, fe.Escape)
    assert (escape.time, escape.route, escape.reason) == (2, ((0, 1), (0, 2)), None)
    assert (escape.latest_departure, escape.limiting_cell) == (4, (0, 1))

    (path := tmp_path / "in").write_text(SAMPLE)
    (sample,) = fe.read(source=path, format="boj5427")
    for method in ("fire-first", "person-first", "two-pass"):
        assert fe.solve(sample, method=method).time == 2
    assert b"my title" in picture(subject=escape, format="html", title="my title")
    assert picture(sample, "gif").startswith(b"GIF")
    assert sample._repr_png_()[:4] == escape._repr_png_()[:4] == b"\x89PNG"


@pytest.mark.parametrize(
    ("format", "text", "output"),
    [
        ("boj5427", SAMPLE, "2\n"),
        ("boj4179", "1 2\nJF\n", "1\n"),
        ("uva11624", "1\n1 2\nJF\n", "1\n"),
        ("lightoj1175", "1\n1 2\nJF\n", "Case 1: 1\n"),
        ("cses1194", "3 3\n#.#\n#A#\n###\n", "YES\n1\nU\n"),
        ("plain", "@.E\n", "2\n"),
        ("boj3055", "1 3\nS.D\n", "2\n"),
        ("leetcode2258", "[[0,0],[0,0]]\n", "1000000000\n"),
    ],
)
def test_the_formats(format, text, output):
    assert output_of("solve", "--format", format, stdin=text) == output


def test_the_flags_and_keys_of_solve():
    flags = ["-", "--method", "two-pass", "--route", "--json", "--jobs", 2]
    assert json.loads(output_of("solve", *flags, stdin=SAMPLE)) == {
        "file": "<stdin>",
        "case": 1,
        "escaped": True,
        "time": 2,
        "reason": None,
        "route": [[1, 2], [1, 3]],
    }
    assert json.loads(output_of("solve", "--json", stdin="[[0,0],[0,0]]"))["wait"] == 10**9
    assert output_of("--version").startswith("fire-escape ")


def test_the_flags_and_keys_of_check():
    flags = ["--format", "boj5427", "--time-limit", 30, "--memory-limit", 500, "--seed", 3]
    command = ["--json", "--", sys.executable, PROGRAMS / "tie.py"]
    report = json.loads(output_of("check", *flags, *command, status=1))
    assert (report["verdict"], report["seed"], report["stderr"]) == ("wrong-answer", 3, "")
    assert output_of("solve", stdin=report["input"]) == report["expected"] != report["actual"]
    assert [(found["id"], type(found["text"])) for found in report["diagnosis"]] == [("tie", str)]
    assert "IMPOSSIBLE" in report["message"]
    assert min(report["cases"], report["seconds"], report["megabytes"]) > 0


def test_the_flags_of_generate(tmp_path):
    flags = ["--format", "boj5427", "--cases", 3, "--size", "5x6", "--seed", 4]
    output_of("generate", *flags, "--family", "race", "--out", tmp_path)
    contents = [{p.name: p.read_bytes() for p in f.iterdir()} for f in (tmp_path, SAVED / "set")]
    assert contents[0] == contents[1]


def test_the_flags_of_show(tmp_path):
    names = ["a.gif", "a.html", "a.png"]
    flags = ["-", "--format", "boj5427", "--case", 1, "--still", *(f"--out={n}" for n in names)]
    output_of("show", *flags, stdin=SAMPLE, cwd=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == names


@pytest.mark.slow
def test_the_other_flags_of_map(tmp_path):
    clinic = [ROOT / "examples" / "clinic.png", f"@{ROOT / 'examples' / 'clinic.args'}"]
    flags = ["--threshold", 128, "--coarsen", 2, "--preview", "seen.png", "--out", "map.png"]
    output_of("map", *clinic, *flags, cwd=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["map.png", "seen.png"]

    (tmp_path / "plan.txt").write_text("..E\n...\n")
    (tmp_path / "times.csv").write_text("-1,-1,-1\n1,1,1\n")
    flags = ["--arrival", "times.csv", "--arrival-unit", "min", "--never", -1, "--origin", "bottom"]
    output_of("map", "plan.txt", *flags, "--out", "a.npy", "--out", "a.csv", cwd=tmp_path)
    for latest in np.load(tmp_path / "a.npy"), np.loadtxt(tmp_path / "a.csv", delimiter=","):
        assert latest.tolist() == [[58, 59, 60], [57, 58, 59]]


@pytest.mark.parametrize("name", ["den", "motion", "escape", "timed-escape"])
def test_a_new_pickle_names_one_function(name):
    names = {op[1] for op in pickletools.genops(pickle.dumps(opened(name), 2)) if op[0].code == "c"}
    assert {name for name in names if "fire_escape" in name} == {"fire_escape.pickles load"}


def test_an_old_pickle_opens_before_the_package_is_imported():
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).time)"
    with (SAVED / "given-arrival.pickle").open("rb") as file:
        assert float(subprocess.check_output([sys.executable, "-c", script], stdin=file)) == 6
