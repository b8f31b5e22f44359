"""A grid whose rows are all one list, as `[[0] * w] * h` makes it."""

from collections.abc import Sequence

from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import element, said
from fire_escape.judge.trace.events import Event
from fire_escape.language import gettext


def shared_rows(watch: Watch) -> WrongStep | None:
    """A cell is read, and holds what was stored for the cell of another row."""
    if not watch.trace or watch.trial.cases[1:]:
        return None
    # A row without a size, such as NumPy's, may be made anew for each look at the same address.
    entries = [e for e in watch.trace.events if len(e.rows) == 2 and e.rows[1].value[1]]
    for read in (each for each in entries if each.site.kind == "read"):
        if (write := read.origin) and _is_of_another_row(write, read):
            own = (each for each in entries if each.site.subject == read.site.subject)
            if len({each.rows[1].value[0] for each in own}) == 1:
                return _told(read, write, watch.trace.events)
    return None


def _is_of_another_row(write: Event, read: Event) -> bool:
    """Python's row -1 is rightly the last one too."""
    if (
        write.site.kind != "write"
        or len(write.rows) != 2
        or write.site.subject != read.site.subject
    ):
        return False
    rows = write.keys[0], read.keys[0]
    return rows[0] != rows[1] and all(type(row) is int and row >= 0 for row in rows)


def _told(read: Event, write: Event, events: Sequence[Event]) -> WrongStep:
    account = gettext("Line {line} sets {stored}. But line {other} finds that value in {found}.")
    names = {"stored": element(write), "found": element(read)}
    stores = (e for e in reversed(events[: write.time]) if e.site.kind == "write" and not e.rows)
    making = next((each for each in stores if each.site.subject == read.site.subject), None)
    return WrongStep(
        gettext("The rows of a grid are all one list."),
        said(account, line=write.line, other=read.line, **names),
        [making and making.line, write.line, read.line],
        read,
        detail=gettext("Make a new list for each row."),
        sign=HAS_ANOTHER_MISTAKE,
    )
