"""The count of a class's mistakes."""

from types import SimpleNamespace

from fire_escape.judge.evidence import Finding, Report, SetupFinding
from fire_escape.judge.report.table import Row, mistakes_of


def test_every_failing_program_is_counted_under_something():
    wrong = SimpleNamespace(verdict="wrong-answer")
    spelling = SetupFinding(Finding("spelling", ""), "", "wrong-answer")
    choice = SetupFinding(Finding("interpreter", ""), "", "pass")
    reports = [
        Report(1, choices=(choice,)),
        Report(1, why_unchecked="unread"),
        Report(1, setup=(spelling,)),
        Report(1, witness=wrong),
        Report(1, witness=wrong, choices=(choice,)),
        Report(1, witness=wrong, cause=SimpleNamespace(step="A fire is never queued.")),
    ]
    assert mistakes_of([Row(report) for report in reports]) == [
        ("wrong-answer", [3, 4]),
        ("A fire is never queued.", [5]),
        ("spelling", [2]),
    ]
