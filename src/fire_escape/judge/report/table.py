"""The report on a class: one row for each program, on the terminal or for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.table import Table
from rich.text import Text

from fire_escape.judge.evidence import Report
from fire_escape.judge.report.failure import what_went_wrong
from fire_escape.judge.report.lines import Line, columns, lines_of, section, wrapped
from fire_escape.judge.run.confinement import in_words
from fire_escape.judge.run.runs import MEGABYTE
from fire_escape.language import N_, gettext
from fire_escape.phrases import printable_name

CSV_COLUMNS = "file format verdict mistake seconds megabytes message student passed tests"
FIGURES = (N_("tests"), N_("time"), N_("memory"))
HEADINGS = (N_("student"), N_("file"), N_("format"), N_("verdict"), N_("mistake"), *FIGURES)
# A translation keeps each value, and adds the judge's word for it.
_VERDICTS = (
    N_("pass"),
    N_("wrong-answer"),
    N_("runtime-error"),
    N_("time-limit"),
    N_("memory-limit"),
    N_("compile-error"),
    N_("not-checked"),
)


class Row(NamedTuple):
    report: Report
    file: str = ""
    student: str = ""
    label: str = ""  # the file without what an export adds to its path

    def fields(self) -> dict[str, str]:
        """By the columns of the CSV file."""
        report, tally, score = self.report, self.report.tally, self.report.score
        return {
            "file": printable_name(self.file),
            "format": report.problem.name if report.problem else "",
            "verdict": report.verdict,
            "mistake": " ".join(_ids(report)),
            "seconds": f"{tally.seconds:.2f}" if tally.runs else "",
            "megabytes": f"{tally.peak_bytes / MEGABYTE:.0f}" if tally.runs else "",
            "message": printable_name(_message(report)),
            "student": printable_name(self.student),
            "passed": str(score.passed) if score else "",
            "tests": str(score.total) if score else "",
        }

    def cells(self) -> dict[str, str]:
        """For people, by the headings."""
        fields = self.fields()
        return fields | {
            "file": printable_name(self.label),
            "verdict": gettext(self.report.verdict),
            "tests": fields["tests"] and "{passed}/{tests}".format_map(fields),
            "time": fields["seconds"] and "{seconds} s".format_map(fields),
            "memory": fields["megabytes"] and "{megabytes} MB".format_map(fields),
        }


def headings(rows: Sequence[Row]) -> list[str]:
    has_scores = any(row.report.score for row in rows)
    return [heading for heading in HEADINGS if heading != "tests" or has_scores]


def passed_in_words(rows: Sequence[Row]) -> str:
    passed = sum(row.report.verdict == "pass" for row in rows)
    return gettext("Passed: {passed} of {count}").format(passed=passed, count=len(rows))


def mistakes_of(rows: Sequence[Row]) -> list[tuple[str, list[int]]]:
    """Each with its rows' places, the commonest first. Every failing row is under one at least."""
    found: dict[str, list[int]] = {}
    for place, (report, *_) in enumerate(rows):
        if report.verdict not in ("pass", "not-checked"):
            unnamed = report.cause.step if report.cause else gettext(report.verdict)
            for name in _ids(report) or [unnamed]:
                found.setdefault(name, []).append(place)
    return sorted(found.items(), key=lambda item: (-len(item[1]), item[0]))


def class_report(rows: Sequence[Row], width: int) -> Iterator[Line]:
    is_export = any(row.label != row.file for row in rows)  # or else the path names the student
    shown = [heading for heading in headings(rows) if heading != "student" or is_export]
    table = Table(box=None, pad_edge=False)
    for heading in shown:
        if heading in FIGURES:
            table.add_column(gettext(heading), justify="right", no_wrap=True)
        else:
            table.add_column(gettext(heading), overflow="fold")
    for row in rows:
        cells = {heading: Text(cell or "-") for heading, cell in row.cells().items()}
        cells["verdict"].stylize("green" if row.report.verdict == "pass" else "red")
        table.add_row(*(cells[heading] for heading in shown))
    yield from lines_of(table, width)
    yield ""
    yield passed_in_words(rows)
    if mistakes := mistakes_of(rows):
        counts = ([Text(str(len(places))), Text(name)] for name, places in mistakes)
        yield from section(gettext("Mistakes"), columns(counts, starts_with_numbers=True))
    unchecked: dict[str, list[str]] = {}
    for row in rows:
        if why := row.report.why_unchecked:
            unchecked.setdefault(why, []).append(f"  {printable_name(row.file)}")
    if unchecked:
        lines = (line for why, files in unchecked.items() for line in (*wrapped(why), *files))
        yield from section(gettext("Not checked"), lines)
    tried = [(row.file, text) for row in rows for text in in_words(row.report.refused[:1])]
    if tried:
        lines = (f"{printable_name(file)}: {text}" for file, text in tried)
        yield from section(gettext("Stopped by the confinement"), lines)


def class_csv(rows: Sequence[Row]) -> bytes:
    """With a byte-order mark, without which Excel garbles Hangul."""
    text = io.StringIO()
    writer = csv.DictWriter(text, CSV_COLUMNS.split(), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({key: _inert(cell) for key, cell in row.fields().items()} for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits cells at semicolons.

    >>> [_inert(cell) for cell in ("=1+1.py", " @A1", "a;-b", "kim.py")]
    ["'=1+1.py", "' @A1", "a;'-b", 'kim.py']
    """
    return re.sub(r'(?:^|(?<=;))(?=[\s"]*[-=+@\uff1d\uff0b\uff0d\uff20])', "'", cell)


def _ids(report: Report) -> list[str]:
    choices = [each.finding for each in report.choices]  # which are no mistakes
    return list(dict.fromkeys(found.id for found in report.diagnosis if found not in choices))


def _message(report: Report) -> str:
    return " ".join(filter(None, [*in_words(report.refused[:1]), _summary(report)]))


def _summary(report: Report) -> str:
    if report.compile_errors is not None:
        lines = report.compile_errors.splitlines()
        return next((line for line in lines if "error" in line.lower()), "".join(lines[:1]))
    told = (*report.setup, report.cause, *report.observations, *report.choices)
    texts = [each.text for each in told if each]
    if report.witness and not texts:
        texts.append(f"{what_went_wrong(report.witness)}.")
    return report.why_unchecked or " ".join(filter(None, [*texts, report.doubt]))
