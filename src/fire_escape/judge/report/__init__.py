"""What `check` prints."""

from collections.abc import Iterator

from rich.text import Text

from fire_escape.judge.evidence import Report
from fire_escape.judge.report.cause import cause_lines
from fire_escape.judge.report.compile_errors import compile_report
from fire_escape.judge.report.confinement import confinement_report
from fire_escape.judge.report.exhibits import Save, exhibit, saved
from fire_escape.judge.report.failure import failure_report
from fire_escape.judge.report.fix import fix_report
from fire_escape.judge.report.lines import Line, wrapped
from fire_escape.judge.report.setup import choice_report, setup_report, what_follows
from fire_escape.judge.report.success import success_report
from fire_escape.language import gettext


def text_report(report: Report, *, name_format: bool = False, save: Save = saved) -> Iterator[Line]:
    """The lines known so far. Those of a later report on the same program begin with these.

    A witness too large to show is handed to `save`.
    """
    if name_format and report.problem and report.compile_errors is None:
        found = gettext("Format: {name} (found by trying; --format chooses another)")
        yield Text(found.format(name=report.problem.name), "dim")
    yield from confinement_report(report)
    for number, mistake in enumerate(report.setup):
        yield from [""] * bool(number)
        yield from setup_report(mistake)
    if not (report.tally.runs or report.is_explained):
        return
    if report.failure and not report.witness:
        yield from exhibit(report.failure, save)
        if report.cause and report.source:
            yield from cause_lines(report.cause, report.source, report.failure)
    yield from [""] * bool(report.setup and report.choices)
    for choice in report.choices:
        yield from choice_report(choice)
    if report.compile_errors is not None:
        yield from compile_report(report.compile_errors)
    elif tried := report.tally.slowest:
        if report.setup:
            yield from ("", Text(what_follows(report, tried.problem), "bold"), "")
        if report.witness:
            yield from failure_report(report, report.witness, save)
        elif report.doubt:
            yield from wrapped(report.doubt)
        else:
            yield from success_report(tried.problem, report)
    if report.score and report.score.passed < report.score.total > 1:
        text = gettext("Your tests: {passed} of {total} passed")
        yield text.format(**report.score._asdict())
    if report.sought_fix:
        yield from fix_report(report)
