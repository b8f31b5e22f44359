"""`generate` as a user meets it."""

import sys

import pytest
from checks import check, run_here
from judge.slips import PROGRAMS
from support import read_bytes


def test_a_whole_set_is_written_and_passes(tmp_path):
    folder = tmp_path / "new" / "set"
    done = run_here("generate", "--format", "lightoj1175", "--out", folder)
    inputs = sorted(folder.glob("*.in"))
    assert (done.returncode, done.stdout) == (0, "")
    assert f"wrote {len(inputs)} tests" in done.stderr
    assert {path.name.split("-")[1] for path in inputs} == {"corner", "random", "medium", "full"}
    solution = [sys.executable, "-S", PROGRAMS / "two_pass.py", "lightoj1175"]
    assert check("lightoj1175", solution, "--tests", folder).returncode == 0


def test_a_family_is_split_into_legal_inputs(tmp_path):
    options = ["--family", "hall", "--size", "5x7", "--cases", 120, "--seed", 0]
    run_here("generate", "--format", "lightoj1175", *options, "--out", tmp_path)
    parts = [read_bytes(path.read_bytes()) for path in sorted(tmp_path.glob("*.in"))]
    assert list(map(len, parts)) == [50, 50, 20]
    whole = run_here("generate", "--format", "plain", *options).stdout
    assert [building for part in parts for building in part] == read_bytes(whole.encode())


def test_nothing_is_overwritten(tmp_path):
    (mine := tmp_path / "race-10x10-seed1-02.out").write_text("mine")
    done = run_here("generate", "--format", "boj4179", "--cases", 3, "--out", tmp_path)
    assert done.returncode == 2
    assert f"{mine} exists" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("boj5427 --size 1001", "allows sides of up to 1000"),
        ("boj5427 --cases 101", "at most 100 cases"),
        ("boj4179 --cases 2", "holds one case"),
        ("boj4179 --cases 99999999999 --out x", "more than 10,000 tests"),
        ("plain --size 99999", "past the limit"),
        ("plain --family maze --size 4", "needs sides of at least 5"),
        ("plain --family cave", "choose from race"),
        ("plain --size 3x", "ROWSxCOLUMNS"),
        ("plain --out x", "name a --family"),
    ],
)
def test_generate_refuses(arguments, message, tmp_path):
    done = run_here("generate", "--format", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == []
