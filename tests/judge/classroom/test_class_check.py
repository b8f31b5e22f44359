"""`check` on source files, one at a time and by the folder."""

import csv
import json
from functools import partial

import pytest
from checks import run_check
from submitted import solution

from fire_escape.cli import main
from fire_escape.judge.classroom import class_check
from fire_escape.judge.evidence import Report

CASES = "A counterexample:\n2 2\nJ.\n.F\n\nAnd another:\n3 3\n###\n#JF\n###\n"


@pytest.fixture
def room(tmp_path):
    (folder := tmp_path / "class" / ".git").mkdir(parents=True)
    files = {
        "2 김.py": solution("boj4179"),
        "10.py": solution("boj4179", trapped="impossible"),
        "=1+1.py": "if",
        "binary.py": "\0",
        "notes.md": "",
        ".git/hook.py": "",
        ".git/index.html": "mine",
    }
    for name, text in files.items():
        (folder.parent / name).write_text(text, encoding="utf-8")
    (tmp_path / "cases.txt").write_text(CASES)
    return folder.parent


def test_a_class_gets_a_table_and_a_safe_csv(room):
    before = sorted(room.rglob("*"))
    flags = ["--format", "boj4179", "--tests", "../cases.txt", "--csv", "../marks.csv"]
    done = run_check(".", *flags, cwd=room)
    assert done.returncode == 1
    assert [line.split()[:4] for line in done.stdout.splitlines()[:5]] == [
        ["file", "format", "verdict", "mistake"],
        ["2", "김.py", "boj4179", "pass"],
        ["10.py", "boj4179", "wrong-answer", "spelling"],
        ["=1+1.py", "boj4179", "compile-error", "-"],
        ["binary.py", "boj4179", "not-checked", "-"],
    ]
    assert "Passed: 1 of 4\n\nMistakes\n1  compile-error\n1  spelling\n" in done.stdout
    with (room.parent / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [[row[key] for key in ("file", "student", "passed")] for row in csv.DictReader(file)]
    assert rows == [
        ["2 김.py", "2 김", "2"],
        ["10.py", "10", "1"],
        ["'=1+1.py", "'=1+1", "0"],
        ["binary.py", "binary", ""],
    ]
    assert sorted(room.rglob("*")) == before


def test_json_has_a_line_for_each_program(room):
    done = run_check("2 김.py", "--json", "=1+1.py", "--tests", "../cases.txt", cwd=room)
    keys = ("file", "language", "format", "verdict", "cases")
    assert sorted([json.loads(line)[key] for key in keys] for line in done.stdout.splitlines()) == [
        ["2 김.py", "python", "boj4179", "pass", 2],
        ["=1+1.py", "python", None, "compile-error", 0],
    ]


@pytest.fixture
def checked(monkeypatch):
    """The sources that reach the pipeline. It fails on `crash`, and is interrupted on `stop`."""
    sources = []

    def reports(source, settings, tell):
        sources.append(source)
        if source.text == "crash":
            raise KeyError("bug")
        errors = f"{source.path}: error: <b>{source.text}"
        yield Report(1, source=source, compile_errors=errors, is_explained=True)
        if source.text == "stop":
            raise KeyboardInterrupt

    monkeypatch.setattr(class_check, "reports", reports)
    monkeypatch.setattr(class_check, "side_by_side", partial(class_check.side_by_side, width=1))
    return sources


def check_files(files, folder):
    for name, text in files.items():
        (folder / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "class" / name).write_text(text)
    out = folder / "class" / "pages"
    flags = ["--json", "--out", str(out), "--csv", str(out / "marks.csv")]
    status = main(["check", str(folder / "class"), *flags])
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    return status, rows, {page.name: page.read_text("utf-8") for page in out.glob("*.html")}


def test_an_interruption_or_a_crash_loses_no_row(checked, tmp_path, capsys):
    files = {"a.py": "crash", "b.py": "done", "c.py": "stop", "d.py": "never"}
    status, rows, pages = check_files(files, tmp_path)
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    verdicts = ["not-checked", "compile-error", "compile-error", "not-checked"]
    assert [row["verdict"] for row in rows] == [row["verdict"] for row in printed] == verdicts
    assert ("KeyError" in rows[0]["message"], "ended before" in rows[3]["message"]) == (True, True)
    assert (status, len(pages), "Passed: 0 of 4" in pages["index.html"]) == (130, 5, True)


def test_copies_are_checked_once_and_name_no_classmate(checked, tmp_path):
    files = {"kimberly/kimberly.py": "same", "leopold/5427.\u2005불.py": "same"}
    for runs in (1, 2):  # the second must not take the pages for a student
        _, rows, pages = check_files(files, tmp_path)
        assert (len(checked), [row["student"] for row in rows]) == (runs, ["kimberly", "leopold"])
    assert rows[1]["file"].endswith("5427.\u2005불.py")
    assert "leopold" not in pages["kimberly_kimberly.py.html"]
    assert "kimberly" not in pages["leopold_5427._불.py.html"]
    assert all("&lt;b&gt;same" in page and "<b>same" not in page for page in pages.values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["typo.py"], "typo.py: No such file"),
        (["notes.md"], "is in none of the known languages (Python, C, C++, Java"),
        (["10.py", "--csv", "10.py"], "is an input"),
        ([".", "--csv", "10.py"], "is an input"),
        ([".", "--out", "class.html"], "give --out a folder"),
        ([".", "--out", ".git"], "is not the index of a class"),
        (["10.py", "--csv", "nowhere/marks.csv"], "nowhere: No such file"),
    ],
)
def test_bad_usage(arguments, message, room, monkeypatch, capsys):
    monkeypatch.chdir(room)
    assert main(["check", *arguments]) == 2
    assert message in capsys.readouterr().err
