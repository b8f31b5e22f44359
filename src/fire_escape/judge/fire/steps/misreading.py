"""A program that takes the numbers before a grid for other ones."""

import re
from collections.abc import Callable
from functools import partial

from fire_escape.formats.writer import shape_of
from fire_escape.judge.evidence import Cases
from fire_escape.judge.fire.outputs import flaw_in, right_output
from fire_escape.judge.fire.signs import SWAPS_THE_SIZES
from fire_escape.judge.fire.steps.lessons import easy_buildings
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import said
from fire_escape.judge.trace.flow import is_loop_condition, reads_in
from fire_escape.language import gettext

_SIZES = re.compile(rb"^(\d+) (\d+)$", re.MULTILINE)

Reword = Callable[[bytes], bytes]
"""Lays an input out as the program may expect it."""


def swapped_sizes(watch: Watch) -> WrongStep | None:
    rows, columns = shape_of(watch.trial.cases[0])
    has_sizes = watch.problem.syntax.header and rows != columns
    if not has_sizes or watch.trial.run.stopped or not watch.trace:
        return None
    if _answers_if(_swapped, watch):
        detail = gettext("If the input gives these two the other way round, the answer is right.")
    elif _starts_only_if_swapped(watch):
        detail = gettext(
            "In some buildings, your program starts {person} and {fire} in the right cells only "
            "if the input gives these two the other way round."
        )
    else:
        return None
    events = watch.trace.events
    uses = [
        (test, read.origin)
        for test in events
        if test.site.kind in ("test", "item")
        for read in reads_in(test)
        if type(read.value) is int and read.value in (rows, columns)
    ]
    uses.sort(key=lambda use: not is_loop_condition(use[0].site.node))
    # A call such as `scanf` stores them too, and a counter may reach the same number.
    origins = (origin for _, origin in uses if origin and not origin.site.node.is_under("update"))
    stores = sorted(set(origins), key=lambda origin: origin.time)
    stores = stores or [e for e in events if e.site.kind == "write" and e.value in (rows, columns)]
    if not stores:
        return None
    account = gettext(
        "The number of rows is {rows}, and of columns {columns}. Line {line} stores them."
    )
    return WrongStep(
        gettext("Rows and columns are mixed up."),
        said(account, rows=rows, columns=columns, line=stores[0].line),
        [stores[0].line, *(test.line for test, origin in uses if origin in stores[:2])],
        stores[0],
        detail=said(detail),
        sign=SWAPS_THE_SIZES,
    )


def miscounted_cases(watch: Watch) -> WrongStep | None:
    """Some judges give the number of buildings first, and others do not."""
    syntax, trial = watch.problem.syntax, watch.trial
    if not (watch.tracer and syntax.header and trial.is_small) or trial.cases[1:]:
        return None
    if not _answers_if(_without_the_count if syntax.counted else _with_a_count, watch):
        return None
    events = watch.traced(trial.cases).events
    numbers = [int(word) for word in trial.input.split() if word.isdigit()]
    stores = (e for e in events if e.site.kind == "write" and e.value in numbers and not e.rows)
    if not (store := next(stores, None)):
        return None
    account = gettext(
        "The input begins with the number of buildings, which your program does not expect. "
        "Without that line, its answer is right."
    )
    if not syntax.counted:
        account = gettext(
            "The input is one building, with no count of buildings before it. With such a line, "
            "your program's answer is right."
        )
    summary = gettext("The input is not read as it is laid out.")
    return WrongStep(summary, account, [store.line], store)


def _without_the_count(data: bytes) -> bytes:
    return data.partition(b"\n")[2]


def _with_a_count(data: bytes) -> bytes:
    return b"1\n" + data


def _swapped(data: bytes) -> bytes:
    return _SIZES.sub(rb"\2 \1", data)


def _answers_if(reword: Reword, watch: Watch) -> bool:
    """Rightly. A part of a building often has the whole one's answer, so some must need it too."""
    apart, together = ([(each,) for each in group] for group in easy_buildings(watch.problem))
    passes = partial(_passes_if, reword, watch)
    failed = (cases for cases in apart + together if not watch.run(cases).passed)
    failures = dict.fromkeys(each.trial.cases for each in (watch.first or watch, watch))
    return all(map(passes, [*failures, *together])) and any(map(passes, failed))


def _passes_if(reword: Reword, watch: Watch, cases: Cases) -> bool:
    run = watch.plain(reword(watch.input_of(cases)), watch.trial.allowance._replace(seconds=1))
    right = right_output(watch.problem, cases)
    return not (run.status or flaw_in(watch.problem, cases, right, run.stdout))


def _starts_only_if_swapped(watch: Watch) -> bool:
    """For a program that has other mistakes too."""
    return not watch.lessons.finds_each_start and watch.lessons_from(_swapped).finds_each_start
