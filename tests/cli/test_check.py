"""`check` as a user meets it."""

import json
import re

import pytest
from checks import check, folder_of, python
from judge.slips import Slip
from terminal import on_terminal, read_until

from fire_escape.judge import pipeline
from fire_escape.judge.fire.behaviour import survey


@pytest.fixture
def brief_survey(monkeypatch):
    """These programs fail in the same way on any building, and each hang costs time."""
    monkeypatch.setattr(survey, "RUNS", 1)


@pytest.mark.usefixtures("brief_survey")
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


@pytest.mark.usefixtures("brief_survey")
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


@pytest.mark.slow
def test_a_large_witness_goes_to_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "explain", lambda *_, **__: ())
    folder_of(tmp_path, a_in=f"1 100\nJ{'.' * 99}\n", a_out="1")
    slip = Slip("", "two_pass.py", {"return time + 1,": "return time + 1 + (w > 90),"})
    done = check("boj4179", slip.build(tmp_path, "boj4179"), "--tests", ".", cwd=tmp_path)
    saved = tmp_path / re.search(r"saved to (boj4179-\w+\.in)\n", done.stdout)[1]
    assert saved.read_text() == f"1 91\nJ{'.' * 90}\n"
    (too_long,) = (line for line in done.stdout.splitlines() if len(line) > 80)
    assert too_long.startswith(f"cat {saved.name} | ")


def test_progress_shows_on_a_terminal():
    arguments = ["--format", "boj4179", "--time-limit", 100, "--", "sleep", 120]
    with on_terminal("check", *arguments) as (_, terminal):
        assert b"corner cases" in read_until(terminal, b"corner cases")
