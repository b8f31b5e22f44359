"""The report on a set-up mistake, which needs no picture of the race."""

from collections.abc import Iterator

from rich.text import Text

from fire_escape.judge.evidence import Report, SetupFinding
from fire_escape.judge.report.lines import Line, wrapped
from fire_escape.language import gettext
from fire_escape.problems.table import Problem


def setup_report(mistake: SetupFinding) -> Iterator[Line]:
    yield Text.assemble((gettext("SET-UP MISTAKE"), "bold red"), f": {mistake.finding.id}")
    yield from wrapped(mistake.text)
    yield from wrapped(mistake.finding.text)


def choice_report(choice: SetupFinding) -> Iterator[Line]:
    yield Text.assemble((gettext("BEFORE YOU SUBMIT"), "bold yellow"), f": {choice.finding.id}")
    yield from wrapped(f"{choice.text} {choice.finding.text}")
    yield ""


def what_follows(report: Report, tried: Problem) -> str:
    """`tried` is the problem of the trials after the set-up mistakes."""
    if tried is not report.problem:
        return gettext("Checked as {format} instead:").format(format=tried.name)
    if report.witness:
        return gettext("With that mended, the program would still fail:")
    if report.first_failure:
        return gettext("With that mended, it would pass the small buildings:")
    return gettext("With that mended, the program would pass:")
