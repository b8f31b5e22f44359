"""A user's own tests, and the folders that `generate` writes."""

import json
import sys

import pytest
from checks import check, folder_of, python
from judge.slips import PROGRAMS
from support import shared_files

from fire_escape.judge.fire.generate.folders import OwnTests, write_tests
from fire_escape.judge.fire.outputs import flaw_in, right_output
from fire_escape.problems.table import PROBLEMS


def right(format):
    return [sys.executable, "-S", PROGRAMS / "two_pass.py", format]


def test_own_tests_pass_however_they_were_saved(tmp_path):
    folder_of(
        tmp_path,
        a_in="\ufeff3 3 \r\n#.#\r\n#J#\r\n###",
        a_ans="2\r\n".encode("utf-16"),
        b_in="1 1\nJ\n",
        b_out="\ufeff1\u00a0",
        b_ans="1\n\n",
    )
    done = check("boj4179", right("boj4179"), "--tests", tmp_path)
    assert done.returncode == 0
    assert done.stdout.startswith("PASS: 2 cases in 2 runs")
    assert "(boj4179 allows Python 5 s)" in done.stdout
    assert "(boj4179 allows Python 544 MB)" in done.stdout


def test_own_routes_are_replayed(tmp_path):
    folder_of(tmp_path, a_in="3 3\n#.#\n#A#\n#.#\n", a_out="YES\n1\nD\n")
    assert check("cses1194", python("print('YES 3 DUU')"), "--tests", tmp_path).returncode == 0


def test_a_wrong_answer_file_is_pointed_out(tmp_path):
    folder_of(tmp_path, a_in="1 1\nJ\n", a_out="0\n")
    report = json.loads(check("boj4179", right("boj4179"), "--tests", tmp_path, "--json").stdout)
    assert (report["verdict"], report["expected"], report["diagnosis"]) == (
        "wrong-answer",
        "0\n",
        [],
    )
    assert "a.out may be wrong" in report["message"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "there is no NAME.in"),
        ({"a_in": "1 1\nJ\n", "a_out": "1", "a_ans": "2"}, "differ"),
        ({"a_in": "1 1\nJ\n", "a_out": "Output\n1"}, "expected one answer for each case"),
        ({"a_in": "1 2\nJ\n", "a_out": "1"}, "a.in, line 2"),
    ],
)
def test_a_bad_folder_is_refused(files, message, tmp_path):
    done = check("boj4179", ["true"], "--tests", folder_of(tmp_path, **files))
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize(
    "path",
    [p for name, row in PROBLEMS.items() if row.limits for p in shared_files(f"judge-data/{name}")],
)
def test_public_tests_load_and_agree_with_the_solver(path):
    format = PROBLEMS[path.name]
    for _, cases, expected, _ in OwnTests(path).load(format):
        assert flaw_in(format, cases, expected, right_output(format, cases)) is None


def test_an_interrupted_set_leaves_no_files(tmp_path):
    def inputs():
        yield ("@",)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_tests(tmp_path, PROBLEMS["boj4179"], ["a", "b"], inputs())
    assert list(tmp_path.iterdir()) == []
