"""The fire and the person take turns. One of them has had a turn too many."""

from itertools import takewhile

from fire_escape.judge.fire.steps.roles import Role
from fire_escape.judge.fire.steps.search import Mark, Search
from fire_escape.judge.fire.steps.watch import WrongStep
from fire_escape.judge.fire.steps.wording import said
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import loops_around
from fire_escape.language import N_, gettext
from fire_escape.model.cells import Cell

_ONE_TICK = N_("On each tick, all of {fire} moves one step, and so does {person}.")


def drivers(search: Search, role: Role, other: Role | None = None) -> list[int]:
    """The loops and calls that give a step its turns but not the other one, the innermost first."""
    own = (take for take in search.takes(role.actor or "fire") if take.actor in (role.actor, None))
    takes = {take.event.site.node for take in own}
    nodes = _around(role)
    first = next((at for at, node in enumerate(nodes) if any(map(node.holds, takes))), 0)
    return [node.line for node in nodes[first:] if not other or node not in _around(other)]


def _around(role: Role) -> list[Node]:
    sites = (role.site, *reversed(role.calls))
    return [node for site in sites for node in (site.node, *loops_around(site.node))][1:]


def fire_ahead(search: Search, read: Event, feared: Mark, tick: int) -> WrongStep:
    """`read` has found a mark of the fire that is not yet due on the tick of the person's step."""
    if found := _taken_for_the_fire(search, feared):
        return found
    burns, marks = search.race.burns, search.marks("fire")
    early = next(mark for mark in marks if burns.get(mark.cell, 0) > tick)
    own = drivers(search, early.role, search.roles_of("person", "step")[0])
    shared = [line for line in drivers(search, early.role) if line not in own]
    began = next((mark.event.time for mark in marks if burns.get(mark.cell) == tick), 0)
    takes = (take for take in search.takes("person") if take.actor == "person")
    if any(began < take.event.time < early.event.time for take in takes):
        lines = [*own[-1:], *shared[:1], *own]  # the fire is called on too often
    else:
        lines = [*own[:1], *own[-1:], feared.event.line, *shared]
    account = gettext(
        "{Person} has yet to take the step of tick {tick}, into {cell}. But line {line} has "
        "already spread {fire} there, which is not due until tick {due}. So line {test} turns the "
        "step down."
    )
    fields = {"cell": feared.cell, "line": feared.event.line, "due": burns[feared.cell]}
    return WrongStep(
        said(gettext("{Fire} runs ahead of {person}.")),
        said(account, tick=tick, test=read.line, **fields),
        lines,
        early.event,
        feared.cell,
        detail=said(gettext(_ONE_TICK)),
    )


def _taken_for_the_fire(search: Search, feared: Mark) -> WrongStep | None:
    """Both wait in one queue, and only a grid tells whose an entry is."""
    takes = [take for take in search.takes("fire") if not take.role.actor]
    earlier = [take for take in takes if take.event.time < feared.event.time]
    if not earlier or search.race.first_at(here := earlier[-1].cell)[0] != "person":
        return None
    take = earlier[-1].event
    reads = (e for e in search.events[take.time : feared.event.time] if e.site.kind == "read")
    marks = (search.mark_behind(read) for read in reads)
    mark = next((m for m in marks if m and (m.actor, m.cell) == ("fire", here)), None)
    is_first_turn = sum(each.cell == here and each.event.site is take.site for each in earlier) == 1
    if not (mark and is_first_turn):
        return None
    account = gettext(
        "{Person} is still waiting in the queue at {cell} when line {line} marks that cell for "
        "{fire}. So the entry that line {take} takes up spreads {fire} to {there} instead."
    )
    return WrongStep(
        said(gettext("{Person} is taken for {fire}.")),
        said(account, cell=here, line=mark.event.line, take=take.line, there=feared.cell),
        [mark.event.line, *search.tests_on("fire", here, mark.event.time)[:1], take.line],
        mark.event,
        here,
    )


def fire_behind(search: Search, cell: Cell, tick: int, step: Event, tests: list[int]) -> WrongStep:
    """The fire has yet to reach `cell` when `step` moves the person on `tick`, past `tests`."""
    due = search.race.burns[cell]
    fire, person = (search.roles_of(actor, "step")[-1] for actor in ("fire", "person"))
    own, others = drivers(search, fire, person), drivers(search, person, fire)
    takes = [take for take in search.takes("fire") if take.event.time < step.time]
    has_begun = any(
        take.actor == "fire" and search.race.burns.get(take.cell) == due - 1 for take in takes
    ) or any(
        search.race.burns.get(mark.cell) == due and mark.event.time < step.time
        for mark in search.marks("fire")
    )
    ahead = {take.cell for take in takewhile(lambda take: take.cell != search.race.start, takes)}
    if (queue := _shared_queue(search)) and not search.race.fires <= ahead:
        detail = gettext("Both wait in one queue, where {person} stands ahead of {fire}.")
        seeds = [*search.seed_lines("person", queue)[:1], *search.seed_lines("fire", queue)[:1]]
        lines = [*seeds, *tests]
        if _is_queued_last(search, queue):
            detail = gettext("{Fire} is queued first, but the queue hands out {person} before it.")
            lines = [*(take.event.line for take in takes[:1]), *_lines_that_make(queue, step)]
    elif has_begun or due < tick or _fire_goes_first(search):
        detail = gettext(_ONE_TICK)
        lines = [*own[:1], *own[-1:], *(take.event.line for take in takes[:1]), *others[:1]]
    else:
        detail = gettext("Here {person} moves first, and nothing takes that step back.")
        lines = [*others[-1:], *own[-1:], *tests]
    account = gettext(
        "When line {line} takes that step, {fire} has not yet spread to {cell}, which is due on "
        "tick {due}."
    )
    return WrongStep(
        said(gettext("{Fire} lags behind {person}.")),
        said(account, line=step.line, cell=cell, due=due),
        [*lines, step.line],
        step,
        detail=said(detail),
    )


def _is_queued_last(search: Search, queue: str) -> bool:
    """Whether the person's start is put in the queue after the fire's, and at the same end."""
    seeds = [m for m in search.handled.values() if m.role.act == "seed"]
    puts = [mark for mark in seeds if mark.event.site.subject == queue]
    methods = {method.text for mark in puts if (method := mark.event.site.node.method)}
    is_last = bool(puts) and puts[-1].cell == search.race.start
    return is_last and len(methods) == 1 and search.race.fires <= {mark.cell for mark in puts}


def _lines_that_make(name: str, event: Event) -> list[int]:
    *_, root = event.site.node.ancestors()
    made = root.all("declaration", "assign")
    return [node.line for node in made if name in node.variables][:1]


def _fire_goes_first(search: Search) -> bool:
    fires, persons = (
        [gate.test.time for gate in search.gates(actor) if gate.cell]
        for actor in ("fire", "person")
    )
    return bool(fires and persons) and fires[0] < persons[0]


def _shared_queue(search: Search) -> str | None:
    """A line that takes up the cells of both tells of one."""
    both = set(search.takes("fire")) & set(search.takes("person"))
    roles = (take.role for take in search.takes("fire") if take in both)
    return next((role.site.subject for role in roles if role.flag or not role.actor), None)
