"""`check` and `generate` as a user meets them."""

import json
import re
import sys

import pytest
from checks import check
from judge.slips import PROGRAMS, Slip
from support import read_bytes, run, shared_files
from terminal import on_terminal, read_until

from fire_escape.judge.fire.generate.folders import OwnTests, write_tests
from fire_escape.judge.fire.outputs import flaw_in, right_output
from fire_escape.problems.table import PROBLEMS


def right(format):
    return [sys.executable, "-S", PROGRAMS / "two_pass.py", format]


def python(source):
    return [sys.executable, "-S", "-c", source]


def folder_of(path, **files):
    for name, content in files.items():
        data = content.encode() if isinstance(content, str) else content
        (path / name.replace("_", ".")).write_bytes(data)
    return path


def test_a_crash_shows_its_standard_error_and_escapes_stay_text():
    source = (
        "import os; os.write(1, b'\\x1b[2J\\xff[red]'); os.write(2, b'\\x1b]0;x\\a'); os._exit(3)"
    )
    done = check("boj4179", python(source))
    assert done.stdout.startswith("RUNTIME ERROR: the program ended with exit status 3\n")
    assert "Your output      \\x1b[2J\\xff[red]\n" in done.stdout
    assert "Standard error\n\\x1b]0;x\\x07\n" in done.stdout
    assert "Likely mistake" not in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("source", "options", "verdict", "message"),
    [
        ("while 1: pass", ["--time-limit", 0.2], "time-limit", "stopped after 0.2 s"),
        ("b'x' * (60 << 20)", ["--memory-limit", 40], "memory-limit", "more than 40 MB"),
        ("while 1: print('1' * 9999)", [], "wrong-answer", "printed more than 4 MB"),
        ("import os; os.abort()", [], "runtime-error", "signal 6"),
    ],
)
def test_verdicts(source, options, verdict, message):
    report = json.loads(check("boj4179", python(source), "--json", *options).stdout)
    assert (report["verdict"], report["input"]) == (verdict, "3 4\n####\n#FJ.\n####\n")
    assert [each["id"] for each in report["diagnosis"]] == ["endless-loop"] * ("while" in source)
    assert message in report["message"]


def test_a_failure_that_does_not_come_again_is_not_diagnosed(tmp_path):
    once = "import os\nif not os.path.exists('ran'): os.mkdir('ran'); 1 / 0\nmain(solve)"
    command = Slip("", "two_pass.py", {"main(solve)": once}).build(tmp_path, "boj4179")
    report = json.loads(check("boj4179", command, "--json", cwd=tmp_path).stdout)
    assert "passed this input when it was run again" in report["message"]
    assert report["diagnosis"] == report["observations"] == []


def test_a_large_witness_goes_to_a_file(tmp_path):
    folder_of(tmp_path, a_in=f"1 100\nJ{'.' * 99}\n", a_out="1")
    slip = Slip("", "two_pass.py", {"return time + 1,": "return time + 1 + (w > 90),"})
    done = check("boj4179", slip.build(tmp_path, "boj4179"), "--tests", ".", cwd=tmp_path)
    saved = tmp_path / re.search(r"saved to (boj4179-\w+\.in)\n", done.stdout)[1]
    assert saved.read_text() == f"1 91\nJ{'.' * 90}\n"
    (too_long,) = (line for line in done.stdout.splitlines() if len(line) > 80)
    assert too_long.startswith(f"cat {saved.name} | ")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ([], "or the program to check after --"),
        (["no-such-program"], "cannot run 'no-such-program': there is no such command"),
        (["python3 main.py"], "leave out the quotes"),
        (["main.py"], "main.py is a source file, so leave out the --"),
        (["main.rb"], "put its interpreter before it"),
        (["built"], "write ./built"),
        (["./built"], "cannot run './built': Exec format error"),
    ],
)
def test_a_command_that_cannot_run(command, message, tmp_path):
    (folder_of(tmp_path, main_py="", main_rb="", built="text") / "built").chmod(0o755)
    done = check("boj4179", command, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_progress_shows_on_a_terminal():
    arguments = ["--format", "boj4179", "--time-limit", 100, "--", "sleep", 120]
    with on_terminal("check", *arguments) as (_, terminal):
        assert b"corner cases" in read_until(terminal, b"corner cases")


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


def test_a_whole_set_is_written_and_passes(tmp_path):
    folder = tmp_path / "new" / "set"
    done = run("generate", "--format", "lightoj1175", "--out", folder)
    inputs = sorted(folder.glob("*.in"))
    assert (done.returncode, done.stdout) == (0, "")
    assert f"wrote {len(inputs)} tests" in done.stderr
    assert {path.name.split("-")[1] for path in inputs} == {"corner", "random", "medium", "full"}
    assert check("lightoj1175", right("lightoj1175"), "--tests", folder).returncode == 0


def test_a_family_is_split_into_legal_inputs(tmp_path):
    options = ["--family", "hall", "--size", "5x7", "--cases", 120, "--seed", 0]
    run("generate", "--format", "lightoj1175", *options, "--out", tmp_path)
    parts = [read_bytes(path.read_bytes()) for path in sorted(tmp_path.glob("*.in"))]
    assert list(map(len, parts)) == [50, 50, 20]
    whole = run("generate", "--format", "plain", *options).stdout
    assert [building for part in parts for building in part] == read_bytes(whole.encode())


def test_nothing_is_overwritten(tmp_path):
    (mine := tmp_path / "race-10x10-seed1-02.out").write_text("mine")
    done = run("generate", "--format", "boj4179", "--cases", 3, "--out", tmp_path)
    assert done.returncode == 2
    assert f"{mine} exists" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_an_interrupted_set_leaves_no_files(tmp_path):
    def inputs():
        yield ("@",)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_tests(tmp_path, PROBLEMS["boj4179"], ["a", "b"], inputs())
    assert list(tmp_path.iterdir()) == []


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
    done = run("generate", "--format", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == []
