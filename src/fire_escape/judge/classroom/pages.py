"""The pages of a class: one for each row, and an index for the teacher."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from fire_escape.errors import FireEscapeError
from fire_escape.files import write_whole
from fire_escape.judge.classroom.students import Submission
from fire_escape.judge.report.page import report_page
from fire_escape.judge.report.table import FIGURES, Row, headings, mistakes_of, passed_in_words
from fire_escape.language import gettext
from fire_escape.views.templates import filled

INDEX = "index.html"
MARK = '<meta name="generator" content="fire-escape">'
LONGEST_NAME = 200  # bytes, of the 255 that file systems allow


def holds_pages(folder: Path) -> bool:
    """Whether an earlier check has written to it. Any other index is not ours to replace."""
    if (index := folder / INDEX).exists() and MARK.encode() not in index.read_bytes():
        message = gettext("{path} is not the index of a class; choose another folder")
        raise FireEscapeError(message.format(path=index))
    return index.exists()


class Pages:
    def __init__(self, folder: Path, submissions: Sequence[Submission]) -> None:
        self._own = [each.own_path for each in submissions]
        self._folder, self._names = folder, _page_names(self._own)
        self._links: dict[int, str] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def write(self, rows: Sequence[Row], finished: Iterable[int]) -> None:
        for place in finished:
            write_whole(self._folder / self._names[place], _page(rows[place], self._own[place]))
            self._links[place] = self._names[place]
        advice = {each.id: each.text for row in rows for each in row.report.diagnosis}
        index = filled(
            "class",
            ["class"],
            ["class"],
            passed=passed_in_words(rows),
            headings={heading: gettext(heading) for heading in headings(rows)},
            figures=FIGURES,
            rows=[row.cells() | {"id": row.report.verdict} for row in rows],
            links=self._links,
            mistakes=[(name, advice.get(name), places) for name, places in mistakes_of(rows)],
        )
        write_whole(self._folder / INDEX, index)


def _page(row: Row, own_path: Sequence[str]) -> bytes:
    name = "/".join(own_path) if row.label == row.file else f"{row.student}: {row.label}"
    try:
        return report_page(row.report, name)
    except Exception as error:  # it costs no other student a page
        reason = gettext("fire-escape itself failed: {error}").format(error=repr(error))
        return report_page(replace(row.report, why_unchecked=reason), name)


def _page_names(paths: Iterable[Sequence[str]]) -> list[str]:
    """Each from its student's own path, and unlike the others even where case does not count.

    >>> _page_names([("kim", "a b?.py"), ("Kim_a b?.py",), ("index", "")])
    ['kim_a b_.py.html', 'Kim_a b_.py-2.html', 'index-2.html']
    """
    names = {INDEX: INDEX}
    for path in paths:
        stem = re.sub(r"[^\w .()-]", "_", "_".join(filter(None, path)))
        stem = stem.encode()[:LONGEST_NAME].decode(errors="ignore")
        choices = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
        name = next(each for each in choices if each.casefold() not in names)
        names[name.casefold()] = name
    return list(names.values())[1:]
