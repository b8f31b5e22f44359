"""Why a search never took a step that the rules allow. It serves the person and the fire."""

from collections import Counter
from collections.abc import Iterator, Set
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from fire_escape.judge.fire.signs import RELIES_ON_A_FIRE
from fire_escape.judge.fire.steps.race import Actor, neighbours
from fire_escape.judge.fire.steps.roles import stores, values_in
from fire_escape.judge.fire.steps.search import Gate, Search
from fire_escape.judge.fire.steps.watch import WrongStep
from fire_escape.judge.fire.steps.wording import is_counter, lines_behind, provenances, said, who
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import (
    all_reads,
    compares_times,
    controller,
    deciders,
    is_jump,
    is_loop_condition,
    loops_around,
    reads_in,
    sums_among,
)
from fire_escape.judge.trace.sites import is_literal, names_bound_by
from fire_escape.language import gettext
from fire_escape.model.cells import MOVES, Cell

NEAR_TAKE = 40  # events. Some programs first mark a cell just after they have taken it.


class Move(NamedTuple):
    actor: Actor
    here: Cell
    there: Cell | None  # None for the step out of the building
    tick: int

    def say(self, message: str, **fields: object) -> str:
        return said(message, **{**self._asdict(), **who(self.actor), **fields})


def why_not(search: Search, move: Move, before: float = inf) -> WrongStep | None:
    """None if the step was still to come at the time `before`, or if the events do not tell."""
    marks = search.marks(move.actor, move.here)
    since = marks[0].event.time if marks else search.span.start * (move.actor == "person")
    gates = [gate for gate in search.gates(move.actor) if since < gate.test.time < before]
    turn = _turn_of(search, move.actor, move.here, since)
    own = [gate for gate in gates if turn and gate.test.time in turn]
    on_taking = set(filter(search.marks_on_taking, {gate.role for gate in own}))
    tried = [g for g in own if g.cell and not (g.cell == move.here and g.role in on_taking)]

    step = _turned_down(search, move, gates, own, since)
    if not step and turn and not tried:
        step = _dropped(search, move, own, is_in_hand=True)
    if not step and turn and turn.start < before:
        step = _never_tried(search, move, tried, turn)
    if not step and not tried and search.can_follow(move.actor):
        step = _never_queued(search, move)
    if not step and not turn:
        step = _dropped(search, move, gates, is_in_hand=False)
    if not step and not turn and search.can_follow(move.actor) and before == inf:
        step = _ended(search, move)
    if step and move.there:
        could = move.say(gettext("On tick {tick} {actor} could move from {here} to {there}."))
        return step._replace(account=f"{could} {step.account}")
    return step


def _turn_of(search: Search, actor: Actor, cell: Cell, since: int) -> range | None:
    """The times at which the search works on a cell, until it takes another or returns."""
    takes = [mark for mark in search.takes(actor) if mark.event.time > since - NEAR_TAKE]
    own = (mark for mark in takes if mark.cell == cell and mark.actor in (actor, None))
    if not (take := next(own, None)):
        return None
    others = (mark for mark in takes if (mark.cell, mark.actor) != (cell, take.actor))
    later = (mark.event.time for mark in others if mark.event.time > take.event.time)
    steps = search.roles_of(actor, "step")
    is_recursive = any(
        take.role.calls[-1:] and role.site.subject == take.role.calls[-1].subject
        for role in steps
        if role.calls == take.role.calls
    )
    stop = search.span.stop if is_recursive else next(later, search.span.stop)
    calls = take.role.calls
    outside = (e for e in search.events[take.event.time : stop] if e.calls[: len(calls)] != calls)
    return range(take.event.time, next((each.time for each in outside), stop))


def _turned_down(
    search: Search, move: Move, gates: list[Gate], own: list[Gate], since: int
) -> WrongStep | None:
    if not (there := move.there):
        return None
    # Some programs test a cell only when they take it up, and some take none.
    if search.can_follow(move.actor):
        its = _turn_of(search, move.actor, there, since)
        later = [gate for gate in gates if gate.test.time in (its or ())]
    else:
        later = [g for g in gates if g.test.time in search.span and search.cell_named_by(g.test)]
    other_ways = {gate.test: gate for gate in own if _leads_elsewhere(gate, move)}
    for candidates in (own[::-1], later):
        closed = [g.test for g in candidates if not g.is_open and g.cell == move.there]
        if tests := [test for test in closed if test not in other_ways]:
            summary = gettext("The search for {actor} turns down a step.")
            account = gettext("But line {line} turned that step down:")
            test = max(tests, key=lambda each: _is_meant_for(search, each, there))
            step = _stopped(search, move, summary, account, test, move.there)
            others = [each.line for each in reversed(tests)]
            return step._replace(lines=[*step.lines[:3], *others, *step.lines])
        if closed:
            return _stops_at_one_way(move, other_ways[closed[0]])
    return None


def _leads_elsewhere(gate: Gate, move: Move) -> bool:
    """Whether its test has let the search into another neighbour."""
    return gate.is_open and gate.cell in {*neighbours(move.here)} - {move.there}


def _stops_at_one_way(move: Move, gate: Gate) -> WrongStep:
    """Each direction has its own copy of the code, and a jump or an `else` skips the later ones."""
    branch = gate.test.site.node.inside("if")
    jumps = (node.line for node in (branch.walk() if branch else ()) if is_jump(node))
    account = gettext(
        "But once line {line} has allowed the step to {other}, that way is not tried."
    )
    return WrongStep(
        move.say(gettext("The search for {actor} leaves out a step.")),
        move.say(account, line=gate.test.line, other=gate.cell),
        [gate.test.line, next(jumps, None)],
        gate.test,
        move.there,
    )


def _is_meant_for(search: Search, test: Event, cell: Cell) -> tuple[bool, bool]:
    """How surely. Of several branches, those for other kinds of cell fail rightly."""
    parts, symbol = deciders(test), search.race.symbols.get(cell)
    wanted = (p.site.node for p in parts if not p.value and p.site.node.sign.startswith("=="))
    is_for_another = any(text.text[1:-1] != symbol for node in wanted for text in node.all("text"))
    return any(map(compares_times, parts)), not is_for_another


def _dropped(search: Search, move: Move, gates: list[Gate], is_in_hand: bool) -> WrongStep | None:
    # A test on the person's turn may guard the call of the fire's too, and is about no fire.
    persons = {gate.test for gate in search.gates("person") if move.actor == "fire"}
    takes = search.take_roles(move.actor)
    for gate in (each for each in gates if is_in_hand or each.test not in persons):
        if (
            gate.is_open
            or gate.cell not in (None, move.here)
            or is_loop_condition(gate.test.site.node)
        ):
            continue
        if any(gate.test.site.node.holds(take.site.node) for take in takes):
            continue  # it only looks at the front of the queue, and leaves the cell there
        is_read = _reads(search, gate, move.here)
        if is_read and _ever_passes(search, gate, move):
            continue  # a scan of the grid finds the cell in a later round
        is_its_own = not gate.role.flag and not search.roles_of(None, "take")
        is_unmarked = gate.cell and all(
            m.role is not gate.role for m in search.marks(move.actor, move.here)
        )
        if is_in_hand and not _guards_every_way(gate, gates):
            continue
        if is_in_hand or (is_its_own and (is_read or (is_unmarked and not move.there))):
            summary = gettext("The search for {actor} drops a cell too soon.")
            account = gettext("But line {line} gives up on {here} when its turn comes:")
            step = _stopped(search, move, summary, account, gate.test, move.here)
            entries = [mark.event.line for mark in search.marks(move.actor, move.here)]
            return step._replace(lines=[*step.lines, *entries[-1:]])
    return None


def _reads(search: Search, gate: Gate, cell: Cell) -> bool:
    return gate.cell is None and cell in map(search.cell_read_by, reads_in(gate.test))


def _ever_passes(search: Search, gate: Gate, move: Move) -> bool:
    same = (each for each in search.gates(move.actor) if each.test.site is gate.test.site)
    return any(each.is_open and _reads(search, each, move.here) for each in same)


def _guards_every_way(gate: Gate, gates: list[Gate]) -> bool:
    """One test may end only its own direction's copy of the code, or leave the cell for later."""
    if any(
        each.is_open and each.test.site is gate.test.site
        for each in gates
        if each.role is gate.role
    ):
        return False
    puts = {each.role for each in gates if not each.role.writes_a_grid}
    return puts <= {each.role for each in gates if each.test is gate.test}


def _never_tried(search: Search, move: Move, tried: list[Gate], turn: range) -> WrongStep | None:
    cells = list(dict.fromkeys(gate.cell for gate in tried))
    distances = [dist(cell, move.here) for cell in cells if cell]
    read = {search.cell_read_by(each) for gate in tried for each in reads_in(gate.test)}
    is_misread = 1 not in distances or max(distances) > 2 or move.there in read
    if not move.there or move.there in cells or is_misread:
        return None
    last, summary = tried[-1], gettext("The search for {actor} leaves out a step.")
    loop = set(loops_around(last.test.site.node)[:1])
    for jump in search.events[last.test.time : turn.stop]:
        if jump.site.kind != "test" and leaves(jump, loop):
            account = gettext("But line {line} leaves the loop before that way is tried.")
            test = controller(jump, search.events)
            lines = [jump.line, test and test.line]
            account = move.say(account, line=jump.line)
            return WrongStep(move.say(summary), account, lines, jump, move.there)
    if (
        len({gate.role.site.node.statement for gate in tried if gate.role.writes_a_grid}) > 1
        and len(cells) < 3
    ):
        return None  # of four copies, one may be unknown to us
    account = gettext("But from {here} the program tries only {cells}.")
    heading = loop_lines(last.test)[:1]
    if len(cells) == 1:
        first = [last.test.line]  # it may stand after the loop over the ways
    else:
        rounds = Counter(gate.test.site for gate in tried if gate.role is last.role)
        first = heading if 1 < max(rounds.values()) < len(MOVES) else []
    return WrongStep(
        move.say(summary),
        move.say(account, cells=", ".join(map(str, cells))),
        [*first, *lines_of_directions(last.test), *heading, last.test.line],
        last.test,
        move.there,
    )


def _never_queued(search: Search, move: Move) -> WrongStep | None:
    """The cell is marked, but it is not put where the search takes its cells from."""
    marks = [mark for mark in search.marks(move.actor, move.here) if mark.role.act == "step"]
    puts = [m for m in search.handled.values() if m.role.act != "take" and not m.role.writes_a_grid]
    seen = (*puts, *search.takes(move.actor))  # what is taken up must have been put in
    is_queued = any(mark.cell == move.here and mark.actor in (move.actor, None) for mark in seen)
    known = {search.race.start, *search.race.fires, *(mark.cell for mark in puts)}
    if not marks or is_queued or any(take.cell not in known for take in search.takes(move.actor)):
        return None
    calls = (e for e in search.events if e.site.kind == "call" and e not in search.handled)
    pairs = {pair for e in calls if stores(e.site) for pair in pairwise(values_in(e))}
    if pairs & {move.here, move.here[::-1]}:
        return None  # a line whose role is not known may have queued it
    account = gettext("But {here}, which line {line} marks, is never put in the queue.")
    tests = search.tests_on(move.actor, move.here, marks[0].event.time)
    idle = [r.site.line for r in search.roles_of(move.actor, "step") if not r.writes_a_grid]
    return WrongStep(
        move.say(gettext("The search for {actor} does not go on from a cell.")),
        move.say(account, line=marks[0].event.line),
        [marks[0].event.line, *idle[:1], marks[-1].event.line, *tests[:1]],
        marks[0].event,
        move.here,
    )


def _ended(search: Search, move: Move) -> WrongStep | None:
    """After the last cell is taken up, the last test that leaves a loop round the steps."""
    marks, takes = search.marks(move.actor, move.here), search.takes(move.actor)
    if all(mark.role.writes_a_grid and (mark.role.act == "step" or not takes) for mark in marks):
        return None  # it is not known to be in the queue
    seeds = [site for r in search.roles_of(move.actor, "seed") for site in (*r.calls, r.site)]
    loops = {
        loop
        for role in search.roles_of(move.actor, "step")
        for site in (*role.calls, role.site)
        for loop in loops_around(site.node)
        if not any(loop.holds(seed.node) for seed in seeds)  # as does the loop over the cases
        if not takes or any(loop.holds(s.node) for t in takes for s in (*t.role.calls, t.role.site))
    }
    begin = max(
        each.event.time for each in (marks[0], *takes) if each.event.time < search.span.stop
    )
    # One function may serve both searches, and then only this one's call of it counts.
    calls = {
        r.calls[:n] for r in search.roles_of(move.actor, "step") for n in range(len(r.calls) + 1)
    }
    later = [each for each in search.events[begin : search.span.stop] if each.calls in calls]
    # A jump after which the search has gone on before only ends a tick.
    passed = {each.site for each in search.events[search.span.start : begin]}
    ends = [
        e for e in later if leaves(e, loops) and (e.site.kind == "test" or e.site not in passed)
    ]
    # An inner loop may rightly run out, but what follows a jump is only its effect.
    ends = [event for event in ends if event.site.kind != "test"][:1] or ends[-1:]
    if not ends:
        return None
    summary = gettext("The search for {actor} ends too soon.")
    if not (test := ends[0] if ends[0].site.kind == "test" else _test_of(search, ends[0])):
        account = gettext(
            "But {here} is still waiting for its turn when line {line} ends the search."
        )
        lines = [ends[0].line, *loop_lines(ends[0])[:1]]
        account = move.say(account, line=ends[0].line)
        return WrongStep(move.say(summary), account, lines, ends[0], move.here)
    queues = {take.role.site.subject for take in takes}
    empty = {read.site.subject for read in all_reads(test) if read.value == []}
    if empty & queues:
        return None  # nothing is waiting
    account = gettext("But {here} is still waiting for its turn when line {line} ends the search:")
    step = _stopped(search, move, summary, account, test, move.here)
    if move.actor == "person" and empty & {r.site.subject for r in search.take_roles("fire")}:
        step = step._replace(sign=RELIES_ON_A_FIRE)
    return step._replace(lines=[step.lines[0], ends[0].line, *step.lines])


def _test_of(search: Search, jump: Event) -> Event | None:
    """None if it lies in no `if` of its loop. A test before it has only not jumped sooner."""
    branch = jump.site.node.inside("if", "for", "while")
    return controller(jump, search.events) if branch and branch.kind == "if" else None


def leaves(event: Event, loops: Set[Node]) -> bool:
    """Whether it is a jump out of one of these, or the test that ends one."""
    node = event.site.node
    around = loops_around(node)
    if event.site.kind == "test":
        return is_loop_condition(node) and not event.value and around[0] in loops
    left = around[:1] if node.type == "break_statement" else around
    return is_jump(node) and node.type != "continue_statement" and not loops.isdisjoint(left)


def _stopped(
    search: Search, move: Move, summary: str, account: str, test: Event, cell: Cell
) -> WrongStep:
    part, read = telling_part(search, test)
    return WrongStep(
        move.say(summary),
        move.say(account, line=part.line),
        [part.line, *lines_that_set(search, read), test.line, *lines_behind(part)],
        test,
        cell,
        part,
        provenances(part, read),
    )


def telling_part(search: Search, test: Event) -> tuple[Event, Event | None]:
    """The part that settled a test, and the value in it whose history is worth telling."""
    parts = deciders(test) or [test]
    reads = [(part, read) for part in reversed(parts) for read in reads_in(part)]
    worth = [
        (part, read)
        for part, read in reads
        if read.rows[1:] or is_counter(read) or search.cell_read_by(read)
        if not (read.rows and all(map(is_literal, read.site.place.keys if read.site.place else ())))
    ]
    return max(
        worth,
        key=lambda each: (search.is_from_the_fires_grid(each[1]), len(each[1].rows)),
        default=(parts[-1], None),
    )


def lines_that_set(search: Search, read: Event | None) -> list[int]:
    """The write behind a value and, in a grid, the test that let it happen."""
    if not (read and (origin := read.origin)):
        return []
    test = controller(origin, search.events) if origin.rows else None
    return [origin.line, test.line] if test else [origin.line]


def lines_of_directions(event: Event) -> Iterator[int]:
    """Where a neighbour is worked out, and where the table for that stands."""
    sums = sums_among(read.origin for read in all_reads(event) if read.origin and not read.rows)
    loops = (loop.part("right", "value") for loop in loops_around(event.site.node)[:1])
    indexed = (index.parts[0] for each in sums for index in each.all("index"))
    tables = {node.text for node in (*loops, *indexed) if node}
    *_, root = event.site.node.ancestors()
    made = (node for node in root.all("assign", "declarator") if names_bound_by(node))
    yield from (each.line for each in sums[:1])
    # The cell in hand may be indexed too, but it is no list that is written out.
    yield from (
        n.line for n in made if names_bound_by(n)[0].text in tables and len(n.all("number")) > 3
    )
    yield from (each.line for each in sums[1:])


def loop_lines(event: Event) -> list[int]:
    return [loop.line for loop in loops_around(event.site.node)]
