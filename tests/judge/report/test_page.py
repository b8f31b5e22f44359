"""The page of a report, as far as it can be read without a browser."""

import re
import zlib
from base64 import b64decode
from dataclasses import replace
from pathlib import Path

import pytest
from checks import run_check
from submitted import LEARNERS, source_of

from fire_escape.judge.evidence import Fix, LineEdit, Report, Tally
from fire_escape.judge.languages.building import built
from fire_escape.judge.report.page import report_page
from fire_escape.judge.settings import Settings
from fire_escape.language import spoken
from fire_escape.problems.table import PROBLEMS


def test_a_large_input_is_inside_the_page_and_no_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    problem, source = PROBLEMS["boj4179"], source_of("print(0)")
    with built(source, problem) as program:
        trial = Settings().judge(problem, program).kept_trial(("@" + "." * 500,))
    source = replace(source, path=Path("private", "main.py"))
    report = Report(1, problem, source, source.language, witness=trial, sought_fix=True)
    fix = Fix([LineEdit(1, "print(0)", "print(0 < 1)")])
    report = replace(report, tally=Tally().including("all", trial), fix=fix)
    with spoken(lambda: "ko"):
        page = report_page(report, "main.py").decode()
    assert zlib.decompress(b64decode(re.search('data-contents="(.*?)"', page)[1])) == trial.input
    assert ("private" in page, list(tmp_path.iterdir())) == (False, [])
    assert all(text in page for text in ('<html lang="ko">', "틀렸습니다", "+ print(0 &lt; 1)"))


def test_a_file_that_was_not_checked_has_a_page():
    page = report_page(Report(1, why_unchecked="it is <empty>"), "a.txt").decode()
    assert all(text in page for text in ("<h1>No verdict</h1>", "it is &lt;empty&gt;"))


@pytest.mark.slow
def test_the_legend_has_the_judges_word_for_the_fire(tmp_path):
    page = tmp_path / "report.html"
    run_check(LEARNERS / "p11.py", "--format", "boj3055", "--no-fix", "--out", page)
    assert "the water&#39;s bottom right" in page.read_text(encoding="utf-8")
