"""A step marks one cell, and puts another in the queue."""

from collections.abc import Iterator
from itertools import islice, takewhile

from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE
from fire_escape.judge.fire.steps.marks import Mark
from fire_escape.judge.fire.steps.repeats import search_in
from fire_escape.judge.fire.steps.roles import Role, stores, values_in
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import quoted, said
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import origins_of_indices, sums_among
from fire_escape.language import gettext
from fire_escape.model.cells import Cell

ONE_STEP = 40  # events between the mark and the entry, at most


def wrong_entry(watch: Watch) -> WrongStep | None:
    """Such steps teach no roles. So an entry is read as the last start in its queue is."""
    if not watch.trace or watch.trial.cases[1:]:
        return None
    search = search_in(watch, watch.trial.cases[0], watch.trace)
    seeds: dict[str, Mark] = {}
    for put in (e for e in search.events if e.site.kind == "call" and stores(e.site)):
        if (own := search.handled.get(put)) and own.role.act == "seed":
            seeds[put.site.subject] = own
        start = seeds.get(put.site.subject)
        if not (start and len(values_in(put)) == len(values_in(start.event)) > 1):
            continue
        seed = start.role
        queued = seed.spelling.cell(values_in(put), search.race)
        marks = {mark: search.cell_read_by(mark) for mark in _marks_beside(search, put)}
        if queued and queued not in marks.values():
            for mark, marked in marks.items():
                if marked and _is_of_a_neighbour(mark) and search.knows_the_grid(mark):
                    return _told(mark, marked, put, seed, queued)
    return None


def _marks_beside(search: Search, put: Event) -> Iterator[Event]:
    """The writes to grids by the other statements of its block, in the same round."""
    statement = put.site.node.statement
    before = search.events[max(0, put.time - ONE_STEP) : put.time]
    after = search.events[put.time : put.time + ONE_STEP]
    for other in statement.siblings if statement else ():
        near = after if other.start > put.site.node.start else reversed(before)
        own = takewhile(lambda e: e is put or e.site is not put.site, near)
        writes = (e for e in own if e.site.kind == "write" and len(e.rows) == 2)
        yield from islice((e for e in writes if e.site.node.statement is other), 1)


def _is_of_a_neighbour(mark: Event) -> bool:
    """Its place is worked out by a sum. The cell in hand may rightly be marked beside any entry."""
    keys = mark.site.place.keys if mark.site.place else ()
    is_one_way = [key.kind for key in keys].count("sum") == 1  # two would rather be for a border
    return is_one_way or bool(sums_among(origins_of_indices(mark)))


def _told(mark: Event, marked: Cell, put: Event, seed: Role, queued: Cell) -> WrongStep:
    summary = gettext("The search marks one cell, and queues another.")
    account = gettext("Line {line} marks {cell}. But the entry of line {put} stands for {other}.")
    lines = [put.line, mark.line]
    if queued == marked[::-1]:  # then either order may be the one that is meant
        summary = gettext("The row and the column are queued in two different orders.")
        account = gettext(
            "Line {seed} puts a start into `{name}` one way round, and line {put} puts {cell} in "
            "the other way round. Both are taken out alike, so one stands for the wrong cell."
        )
        lines.insert(1, seed.site.line)
    fields = {"line": mark.line, "put": put.line, "seed": seed.site.line}
    account = said(account, **fields, cell=marked, other=queued, name=quoted(put.site.subject))
    return WrongStep(summary, account, lines, put, marked, sign=HAS_ANOTHER_MISTAKE)
