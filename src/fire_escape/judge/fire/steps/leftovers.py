"""Right alone but wrong after another case: the value that was left over."""

from collections.abc import Container, Sequence

from fire_escape.judge.fire.signs import DEPENDS_ON_EARLIER_CASES
from fire_escape.judge.fire.steps.race import Race
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import element, said, spelt
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import loops_around
from fire_escape.language import gettext


def left_over(watch: Watch) -> WrongStep | None:
    """Compares the last case's part of the run with a run on that case alone."""
    *earlier, last = watch.trial.cases
    if not (earlier and watch.trace) or watch.trial.run.stopped or not watch.run((last,)).passed:
        return None
    both, alone = watch.trace.events, watch.traced((last,)).events
    begin = _parting(both, watch.traced(tuple(earlier)).events)
    first = next((e.time for e in alone if both[begin:] and e.site is both[begin].site), len(alone))
    after, fresh = ([e for e in run if not _clears_up(e)] for run in (both[begin:], alone[first:]))
    alike = after[: _parting(after, fresh)]
    changed = {
        event: twin
        for event, twin in zip(alike, fresh, strict=False)
        if event.value != twin.value and event.site.kind != "row"
    }
    # The count of cases and the output so far differ too, but neither sends the search elsewhere.
    prints = [each.time for each in after if each.site.kind == "print"]
    last_look = max((each.time for each in after if each.rows), default=0)
    tests = [each.time for each in changed if each.site.kind == "test"]
    end = min([*tests, *(time for time in prints if time > last_look)], default=len(both))
    start = max((time for time in prints if time < end), default=0)  # past a label, as "Case 2:"
    for event in reversed([each for each in changed if start < each.time <= end]):
        if read := _old_read(event, changed, begin):
            return _left_there(watch, read, changed[read], begin)
    return None


def _clears_up(event: Event) -> bool:
    """A loop such as `while (!q.empty()) q.pop();` is meant to find what is left over."""
    loop = event.site.node.inside("while")
    if not (loop and loop.statements):
        return False
    is_one_call = loop.statements[0].kind == "simple" and not loop.statements[1:]
    return is_one_call and not any(call.arguments for call in loop.all("call"))


def _parting(one: Sequence[Event], other: Sequence[Event]) -> int:
    """How long two runs go the same way."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((time for time, (a, b) in pairs if a.site is not b.site), min(len(one), len(other)))


def _old_read(event: Event, changed: Container[Event], begin: int) -> Event | None:
    """Follow the values that differ back to one that the earlier case wrote."""
    waiting, seen = [event], {event}
    while waiting:
        event = waiting.pop()
        if event in changed and _is_old(event, changed, begin):
            return event
        sources = (each for each in (*event.inputs, event.origin) if each and each not in seen)
        found = [each for each in sources if each in changed or each.site.kind == "call"]
        waiting += [each for each in found if each.time >= begin and each.site.kind != "row"]
        seen.update(found)
    return None


def _is_old(read: Event, changed: Container[Event], begin: int) -> bool:
    """A call such as `scanf` may have filled another row of the grid since."""
    if read.site.kind != "read" or not read.origin:
        return False
    is_same_cell = bool(read.rows) and not any(each in changed for each in read.inputs)
    return read.origin.time < begin or (is_same_cell and read.origin.site.kind == "call")


def _left_there(watch: Watch, read: Event, fresh: Event, begin: int) -> WrongStep:
    assert read.origin
    assert watch.tracer
    assert watch.trace
    account = gettext(
        "In the second building, line {line} finds {value} in {name}, which was last changed in "
        "the first, by line {origin}. Given the second building alone, it finds {fresh} there, "
        "and the answer is right."
    )
    if read.origin.time >= begin:
        account = gettext(
            "In the second building, line {line} finds {value} in {name}, which is left from the "
            "first. Given the second building alone, it finds {fresh} there, and the answer is "
            "right."
        )
    fields = {"value": spelt(read.value), "name": element(read), "fresh": spelt(fresh.value)}
    named = (node.line for node in watch.tracer.tree.all("name") if node.text == read.site.subject)
    made = fresh.origin.line if fresh.origin else next(named, None)
    # A jump may have left a queue unfinished, or passed over the lines that clear up.
    jumps = [each for each in watch.trace.events[read.origin.time : begin] if _skips_lines(each)]
    lines = [made, *(jump.line for jump in jumps[-1:]), read.origin.line, read.line]
    race = Race(watch.trial.cases[-1])
    search = Search(race, [], watch.lessons.roles, range(0))
    is_outside = read.rows[1:] and search.cell_read_by(read) not in (None, *race.symbols)
    return WrongStep(
        gettext("A value is left over from the building before."),
        said(account, line=read.line, origin=read.origin.line, **fields),
        [read.line, *lines] if is_outside or read.origin.time >= begin else lines,
        read,
        detail=gettext("That cell lies outside the second building.") if is_outside else "",
        sign=DEPENDS_ON_EARLIER_CASES,
    )


def _skips_lines(event: Event) -> bool:
    """Out of a search, or on to the next building."""
    if event.site.kind != "jump":
        return False
    loops = loops_around(event.site.node)
    if event.site.node.type == "continue_statement":
        return len(loops) == 1 and not event.calls
    return any(loop.kind == "while" for loop in loops)
