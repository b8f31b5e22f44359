"""A made-up judge and a made-up language, each from one record."""

import sys
from pathlib import Path

import pytest
from submitted import checked, ids, solution

from fire_escape.judge.languages import sources
from fire_escape.judge.languages.record import Language, Start
from fire_escape.judge.pipeline import repaired
from fire_escape.judge.report import text_report
from fire_escape.judge.settings import Settings
from fire_escape.problems.syntax import Symbols, Syntax
from fire_escape.problems.table import PROBLEMS, Limits, Problem, Rules


def test_a_new_judge_is_one_record(tmp_path, monkeypatch):
    rules = Rules("Attic", refused_modules=("math",))
    syntax = Syntax(Symbols("P", "~"))
    attic = Problem("attic", syntax, Limits(9, 1, 2, 64), trapped="SOAKED", rules=rules)
    monkeypatch.setitem(PROBLEMS, "attic", attic)
    text = f"# attic: 'P', '~'\nimport math\n{solution('attic')}"
    report = checked(text, None, "3 3\n###\n#P~\n###\n", tmp_path)
    assert (report.problem, ids(report), report.witness) == (attic, ["refused-import"], None)
    assert "Baekjoon's rule for Python gives 8" in " ".join(map(str, text_report(report)))


@pytest.mark.slow
def test_a_new_language_is_one_record(tmp_path, monkeypatch):
    def build(job):
        return Start([sys.executable, "-S", job.write("forwards.py", job.source.text[::-1])])

    reads = sources.language_of(Path("a.py")).reads
    backwards = Language("nohtyp", "Nohtyp", (".yp",), build, reads=reads)
    monkeypatch.setattr(sources, "LANGUAGES", [*sources.LANGUAGES, backwards])
    wrong = solution("boj4179").replace("answer = time", "answer = time - 1")
    report = checked(wrong[::-1], "boj4179", "1 1\nJ\n", tmp_path, "a.yp")
    assert (report.language, report.verdict) == (backwards, "wrong-answer")
    assert "exit-step" in ids(report)
    assert not repaired(report, Settings(), lambda *_: None).fix
