"""A grid that holds another piece of the input where a cell should be."""

from fire_escape.formats.writer import shape_of
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import said
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import deciders, reads_in
from fire_escape.language import gettext

LINE_ENDS = 10, 13


def line_end_in_the_grid(watch: Watch) -> WrongStep | None:
    """A sound program may keep one beside a row, but never amid the cells."""
    if watch.trial.cases[1:]:
        return None
    amid = range(1, min(shape_of(watch.trial.cases[0])))
    tests = (e for e in watch.trace.events if e.site.kind == "test") if watch.trace else ()
    for part in (part for test in tests for part in deciders(test) if part.site.node.all("text")):
        for read in filter(is_no_cell, reads_in(part)):
            if read.value in LINE_ENDS and all(key in amid for key in read.keys):
                return misread(part, read)
    return None


def is_no_cell(read: Event) -> bool:
    """A digit, a line end or a whole row, which the program has not put in its grid itself."""
    is_a_row = isinstance(read.value, str) and len(read.value) > 1
    is_stray = is_a_row or read.value in (*LINE_ENDS, *"0123456789")
    is_own = read.origin and read.origin.site.node.is_under("assign") and read.origin.rows
    return bool(read.rows[1:]) and is_stray and not is_own


def misread(part: Event, read: Event) -> WrongStep:
    account = gettext("Line {line} looks at a cell, and finds another piece of the input there:")
    return WrongStep(
        gettext("The input is not read as it is laid out."),
        said(account, line=part.line),
        [part.line, read.origin and read.origin.line],
        part,
        part=part,
        detail=gettext("Compare all that the program reads up to there with the input above."),
    )
