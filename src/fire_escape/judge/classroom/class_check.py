"""The check of a whole class, with a program on each core."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Lock

from fire_escape.errors import FireEscapeError
from fire_escape.judge.classroom.students import Submission
from fire_escape.judge.evidence import OnProgress, Report, Score
from fire_escape.judge.languages.sources import Source, language_of
from fire_escape.judge.pipeline import reports
from fire_escape.judge.report.table import Row
from fire_escape.judge.run.threads import CORES, side_by_side
from fire_escape.judge.settings import Settings
from fire_escape.language import gettext
from fire_escape.phrases import reason_for


class ClassCheck:
    """`rows` is whole at every moment: a row that is still to come says so."""

    def __init__(self, submissions: Sequence[Submission], settings: Settings) -> None:
        self.rows = [_first_row(each, settings) for each in submissions]
        self._sources = [
            (source := each.file.source) and replace(source, is_trusted=settings.unconfined)
            for each in submissions
        ]
        self._unfinished, self._lock = set(range(len(submissions))), Lock()
        copies: dict[tuple[str, bytes], dict[int, Source]] = {}
        for place, source in enumerate(self._sources):
            if source:
                copies.setdefault((source.path.suffix, source.data), {})[place] = source
        self._copies = list(copies.values())
        self._settings = replace(settings, width=max(1, CORES // max(1, len(copies))))

    def run(self, keep: Callable[[list[int]], object], tell: OnProgress) -> None:
        """`keep` gets the place of each row once: when it is finished, or when the run is ended."""
        running: list[str] = []

        def finish(places: list[int]) -> None:
            with self._lock:
                self._unfinished -= set(places)
                keep(places)

        def check(copies: dict[int, Source]) -> None:
            running.append(student := self.rows[min(copies)].student)
            count, text = len(self.rows), gettext("{done} of {count} checked; now {names}")
            done = count - len(self._unfinished)
            tell(text.format(done=done, count=count, names=", ".join(running[:3])), done / count)
            self._check(copies)
            running.remove(student)
            finish(list(copies))

        try:
            finish([place for place, source in enumerate(self._sources) if not source])
            with closing(side_by_side(check, self._copies, ahead=len(self.rows))) as checks:
                list(checks)
        finally:
            finish(sorted(self._unfinished))

    def _check(self, copies: dict[int, Source]) -> None:
        def record(report: Report) -> None:
            for place, own in copies.items():
                self.rows[place] = self.rows[place]._replace(report=replace(report, source=own))

        settings, report = self._settings, None
        first = self.rows[min(copies)].report
        try:
            with closing(reports(_shared(copies), settings, lambda *_: None)) as growing:
                for report in growing:
                    record(report)
            if report and not report.score and settings.tests and settings.problem:
                record(replace(report, score=Score(0, len(settings.tests.load(settings.problem)))))
        except Exception as error:  # it costs no other student a row, and this one no verdict
            reason = reason_for(error)
            if not isinstance(error, FireEscapeError | OSError):
                reason = gettext("fire-escape itself failed: {error}").format(error=repr(error))
            if report:
                record(replace(report, doubt=reason))
            else:
                record(replace(first, why_unchecked=reason))


def _first_row(submission: Submission, settings: Settings) -> Row:
    file, student, label, _ = submission
    why_unchecked = file.why_unchecked or gettext("the check ended before this program was judged")
    language = language_of(file.path)
    source = file.source or (Source(file.path, language, b"") if language else None)
    report = Report(settings.seed, settings.problem, source, language, why_unchecked=why_unchecked)
    return Row(report, str(file.path), student, label)


def _shared(copies: dict[int, Source]) -> Source:
    """Under a path with only what all the copies' paths share, since messages may quote it."""
    first, *others = copies.values()
    if not others:
        return first
    *folders, name = (
        part if all(part in each.path.parts for each in others) else "" for part in first.path.parts
    )
    return replace(first, path=Path(*folders, str(min(copies)), name or f"main{first.path.suffix}"))
