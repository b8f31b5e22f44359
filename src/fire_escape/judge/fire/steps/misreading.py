"""A program that takes the number of rows for the number of columns."""

import re

from fire_escape.formats.writer import shape_of
from fire_escape.judge.fire.outputs import flaw_in, right_output
from fire_escape.judge.fire.signs import SWAPS_THE_SIZES
from fire_escape.judge.fire.steps.lessons import easy_buildings
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import said
from fire_escape.judge.trace.flow import reads_in
from fire_escape.language import gettext

_SIZES = re.compile(rb"^(\d+) (\d+)$", re.MULTILINE)


def swapped_sizes(watch: Watch) -> WrongStep | None:
    rows, columns = shape_of(watch.trial.cases[0])
    has_sizes = watch.problem.syntax.header and rows != columns
    if not has_sizes or watch.trial.run.stopped or not watch.trace:
        return None
    if not (_answers_if_swapped(watch) or _searches_only_if_swapped(watch)):
        return None
    events = watch.trace.events
    uses = [
        (test, read.origin)
        for test in events
        if test.site.kind in ("test", "item")
        for read in reads_in(test)
        if type(read.value) is int and read.value in (rows, columns)
    ]
    stores = [e for e in events if e.site.kind == "write" and e.value in (rows, columns)]
    if not stores:
        return None
    account = gettext(
        "The number of rows is {rows}, and of columns {columns}. Your search works only if the "
        "input gives these two the other way round. Line {line} stores them."
    )
    return WrongStep(
        gettext("Rows and columns are mixed up."),
        said(account, rows=rows, columns=columns, line=stores[0].line),
        [stores[0].line, *(test.line for test, origin in uses if origin in stores[:2])],
        stores[0],
        sign=SWAPS_THE_SIZES,
    )


def _swapped(data: bytes) -> bytes:
    return _SIZES.sub(rb"\2 \1", data)


def _answers_if_swapped(watch: Watch) -> bool:
    """Rightly, both on the failing input and where the person has a long way to go."""
    problem, trial = watch.problem, watch.trial
    *_, with_fire = easy_buildings(problem)
    for cases in (trial.cases, *((diagram,) for diagram in with_fire)):
        run = watch.plain(_swapped(watch.input_of(cases)), trial.allowance._replace(seconds=1))
        if run.status or flaw_in(problem, cases, right_output(problem, cases), run.stdout):
            return False
    return True


def _searches_only_if_swapped(watch: Watch) -> bool:
    """For a program that has other mistakes too."""
    if watch.lessons.knows_steps("person"):
        return False
    swapped = watch.lessons_from(_swapped)
    return swapped.knows_steps("person") and swapped.knows_steps("fire")
