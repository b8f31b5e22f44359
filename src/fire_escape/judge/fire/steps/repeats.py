"""A search that enters one cell over and over, and why its marks do not stop that."""

from collections import defaultdict

from fire_escape.formats.writer import Diagram
from fire_escape.judge.fire.steps.marks import Mark
from fire_escape.judge.fire.steps.race import Actor, Race
from fire_escape.judge.fire.steps.rounds import first_round
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.turns import drivers
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import element, provenance, said, who
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import reads_in
from fire_escape.judge.trace.sites import Site, calls_of_itself
from fire_escape.judge.trace.tracer import Trace
from fire_escape.language import gettext
from fire_escape.model.cells import Cell
from fire_escape.problems.table import WAIT

SOUND_REPEATS = 5  # a sound search meets a cell from each side, and once more
MANY_REPEATS = 3 * SOUND_REPEATS


def entered_for_ever(watch: Watch, search: Search, loop: Node | None = None) -> WrongStep | None:
    for most in (most_marked(search), _most_called(search)):
        if len(watch.trial.cases) == 1 and len(most) > MANY_REPEATS:
            return entered_again(search, most, loop)
    return None


def _most_called(search: Search) -> list[Mark]:
    """A recursion that marks nothing is seen only by the cells that it is given."""
    groups: dict[Cell, list[Mark]] = defaultdict(list)
    for mark in search.handled.values():
        if mark.event.site.kind == "entry" and calls_of_itself(mark.event.site.node.parts[-1]):
            groups[mark.cell].append(mark)
    return max(groups.values(), key=len, default=[])


def search_in(watch: Watch, diagram: Diagram, trace: Trace) -> Search:
    whole = Search(Race(diagram), trace.events, watch.lessons.roles, range(len(trace.events)))
    return first_round(whole) if watch.problem.question == WAIT else whole


def most_marked(search: Search) -> list[Mark]:
    groups: dict[tuple[Site, Cell], list[Mark]] = defaultdict(list)
    for mark in search.handled.values():
        if mark.role.act == "step":
            groups[mark.event.site, mark.cell].append(mark)
    # A cell is taken up as often as it was queued, so the queueing comes first.
    queued = [marks for marks in groups.values() if not search.marks_on_taking(marks[0].role)]
    puts = [
        marks for marks in queued if len(marks) > SOUND_REPEATS and not marks[0].role.writes_a_grid
    ]
    return max(puts or queued or groups.values(), key=len, default=[])


def entered_again(search: Search, marks: list[Mark], loop: Node | None) -> WrongStep:
    again, actor = marks[1], marks[1].actor or "person"
    gates = [gate for gate in search.gates(actor) if gate.cell == again.cell and gate.is_open]
    tests = [g.test for g in gates[::-1] if g.role is again.role and g.test.time < again.event.time]
    reads = [read for test in tests for read in reads_in(test) if read.rows[1:]]
    looks = [e for e in search.looks_for_a_mark(actor, again.cell, again.event.time) if e in reads]
    # A line that marks a cell only as it leaves the queue marks it too late.
    writes = [role for role in search.roles_of(actor, "step") if role.writes_a_grid]
    on_taking = list(filter(search.marks_on_taking, writes))
    in_time = {role.site.subject for role in writes if role not in on_taking}
    own = {mark.event for mark in search.marks(actor, again.cell) if mark.role in on_taking}
    in_vain = next((e for gate in gates for e in reads_in(gate.test) if e.origin in own), None)
    late = [role.site.line for role in on_taking if not in_vain]
    starts = starts_of(search, actor)
    is_restarted = any(marks[0].event.time < each.event.time < again.event.time for each in starts)
    takes = [take.event.line for take in search.takes(actor)]
    callers = [site.line for site in reversed(again.event.calls)]
    outer = (drivers(search, again.role)[1:] if takes else callers) if is_restarted else []
    account = gettext("Line {line} runs at least {count:,} times for the same cell, {cell}.")
    fields = who(actor) | {"line": again.event.line, "count": len(marks), "cell": again.cell}
    lets_in = gettext("The test on line {test} lets it in again.")
    detail = [said(lets_in, test=read.line) for read in looks[:1]]
    changed = [e for e in looks[:1] if e.origin and e.origin.time > marks[0].event.time]
    if undone := _undoing(search, marks[0], again):
        late = [undone.line]
        detail.append(said(gettext("Line {line} takes its mark away."), line=undone.line))
    elif changed:
        detail.append(provenance(changed[0]))
    elif late and again.role.site.kind == "call" and on_taking[0].site.subject not in in_time:
        too_late = gettext(
            "Line {line} marks a cell only when it is taken out again, not as line {put} puts it "
            "in."
        )
        detail.append(said(too_late, line=late[0], put=again.event.line))
    elif in_vain and in_vain.origin and not looks:
        late, looks = [in_vain.origin.line], [in_vain]
        detail = [said(lets_in, test=in_vain.line), provenance(in_vain)]
    elif not looks and (unasked := _unasked_mark(search, again)):
        never = gettext("Line {line} does mark the cell, but no test asks about {name} first.")
        detail.append(said(never, line=unasked.line, name=element(unasked)))
        reads = reads[::-1]
        late = [unasked.line]
    return WrongStep(
        said(gettext("The search for {actor} enters one cell over and over."), **fields),
        said(account, **fields),
        [
            again.event.line,
            *late[:1],
            *outer[:1] * (not loop),
            *(each.line for each in (looks or reads or tests)[:1]),
            *(each.origin and each.origin.line for each in changed),
            loop and loop.line,
            *takes[-1:],
            *outer,
            *(call.line for call in calls_of_itself(again.event.site.node.parts[-1])),
        ],
        again.event,
        again.cell,
        detail=" ".join(detail),
    )


def _unasked_mark(search: Search, again: Mark) -> Event | None:
    """The cell's first mark in a grid, if this turn reads no such mark before it enters again."""
    actor, take = again.actor or "person", search.take_behind(again.event)
    marks = [mark.event for mark in search.marks(actor, again.cell) if mark.role.writes_a_grid]
    steps = [each for each in marks if search.handled[each].role.act == "step"]
    if not (take and steps) or marks[0].time > take.event.time:
        return None
    turn = search.events[take.event.time : again.event.time]
    is_asked = any(read.site.kind == "read" and read.origin in marks for read in turn)
    return None if is_asked else steps[0]


def starts_of(search: Search, actor: Actor) -> list[Mark]:
    """Where its first cells are taken up or, if no such line is known, put in."""
    marks = search.takes(actor) or [m for m in search.marks(actor) if m.role.act == "seed"]
    return [mark for mark in marks if search.race.ticks_of(actor).get(mark.cell) == 0]


def _undoing(search: Search, first: Mark, again: Mark) -> Event | None:
    """What, between the two, takes the cell out of a set, or gives it back what it held before."""
    marks = [mark.event for mark in search.marks(first.actor or "person", first.cell)]
    marks = [each for each in marks if each.time < again.event.time]
    if removal := next(filter(_is_a_removal, marks), None):
        return removal
    if not (mark := next((each for each in marks if each.rows), None)):
        return None
    same = [
        each
        for each in search.events[: again.event.time]
        if each.site.kind in ("read", "write") and each.site.subject == mark.site.subject
        if each.keys == mark.keys
    ]
    before = [each.value for each in same if each.time < mark.time][-1:]
    restored = (e for e in same if e.time > mark.time and before == [e.value] != [mark.value])
    writes = (each if each.site.kind == "write" else each.origin for each in restored)
    return next((each for each in writes if each and each.time > mark.time), None)


def _is_a_removal(event: Event) -> bool:
    method = event.site.node.method
    return method is not None and method.text in ("erase", "remove", "discard", "delete")
