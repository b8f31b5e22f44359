"""The fire and the person take turns. One of them has had a turn too many."""

from itertools import takewhile

from fire_escape.judge.fire.steps.layers import with_a_moving_bound
from fire_escape.judge.fire.steps.marks import Mark
from fire_escape.judge.fire.steps.race import Actor
from fire_escape.judge.fire.steps.roles import Role, stores
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import WrongStep
from fire_escape.judge.fire.steps.wording import said
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import is_loop_condition, loops_around
from fire_escape.language import N_, gettext
from fire_escape.model.cells import Cell

_ONE_TICK = N_("By the rules, all of {fire} moves one step on each tick, and so does {person}.")


def drivers(search: Search, role: Role, other: Role | None = None) -> list[int]:
    """The loops and calls that give a step its turns but not the other one, the innermost first."""
    own = search.take_roles(role.actor or "fire")
    takes = {site.node for take in own for site in (take.site, *take.calls[-1:])}
    nodes = _around(role)
    first = next((at for at, node in enumerate(nodes) if any(map(node.holds, takes))), 0)
    return [node.line for node in nodes[first:] if not other or node not in _around(other)]


def _around(role: Role) -> list[Node]:
    sites = (role.site, *reversed(role.calls))
    return [node for site in sites for node in (site.node, *loops_around(site.node))][1:]


def fire_ahead(search: Search, read: Event, feared: Mark, tick: int) -> WrongStep:
    """`read` has found a mark of the fire that is not yet due on the tick of the person's step."""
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
    step = WrongStep(
        said(gettext("{Fire} runs ahead of {person}.")),
        said(account, tick=tick, test=read.line, **fields),
        lines,
        early.event,
        feared.cell,
        detail=said(gettext(_ONE_TICK)),
    )
    return with_a_moving_bound(search, step)


def taken_for_the_fire(search: Search, here: Cell) -> WrongStep | None:
    """Both wait in one queue, and only a grid tells whose an entry is."""
    fires = search.marks("fire")
    strays = (mark for mark in fires if search.is_the_others(mark.event, "fire"))
    turns = ((stray, search.take_behind(stray.event)) for stray in strays)
    if not (own := [(stray, take) for stray, take in turns if take and take.cell == here]):
        return None
    (stray, take), (last, _) = own[0], own[-1]
    marks = map(search.mark_behind, search.events[take.event.time : last.event.time])
    if not (mark := next((m for m in marks if m in fires and m.cell == here), None)):
        return None
    account = gettext(
        "{Person} is still waiting in the queue at {cell} when line {line} marks that cell for "
        "{fire}. So the entry that line {take} takes up spreads {fire} to {there} instead."
    )
    return WrongStep(
        said(gettext("{Person} is taken for {fire}.")),
        said(account, cell=here, line=mark.event.line, take=take.event.line, there=stray.cell),
        [mark.event.line, *search.tests_on("fire", here, mark.event.time)[:1], take.event.line],
        mark.event,
        here,
    )


def fire_behind(
    search: Search, cell: Cell, tick: int, step: Event, tests: list[int], *, is_tested_again: bool
) -> WrongStep:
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
    if (queue := _shared_queue(search)) and not (is_tested_again or search.race.fires <= ahead):
        detail = gettext("Both wait in one queue, which hands out {person} before {fire}.")
        puts = (e for e in search.events if stores(e.site) and e.site.subject == queue)
        begin = min(take.event.time for take in search.takes("person"))
        seeds = [put.line for put in puts if put.time < begin] or search.seed_lines("person", queue)
        lines = [*seeds, *(take.event.line for take in takes[:1]), *tests]
    elif is_tested_again or has_begun or due < tick or _fire_goes_first(search):
        detail = gettext(_ONE_TICK)
        lines = [*own[:1], *own[-1:], *(take.event.line for take in takes[:1]), *others[:1]]
        if _takes_two_turns(search, step):
            lines = [*others[:1], *lines]
    else:
        detail = gettext("Here {person} moves first, and that step still counts.")
        lines = [*others[-1:], *own[-1:], *tests]
    account = gettext(
        "When line {line} takes that step, {fire} has not yet spread to {cell}, which is due on "
        "tick {due}."
    )
    lag = WrongStep(
        said(gettext("{Fire} lags behind {person}.")),
        said(account, line=step.line, cell=cell, due=due),
        [*lines, step.line],
        step,
        detail=said(detail),
    )
    return lag if queue else with_a_moving_bound(search, lag)


def _takes_two_turns(search: Search, step: Event) -> bool:
    """Whether the person takes up cells of two ticks on end, with no turn of the fire between."""
    fires = _loops_of(search, "fire", "step") - _loops_of(search, "person", "step")
    loops = {loop for _, loop in fires}
    turns = (
        e for e in search.events[: step.time] if any(loop.holds(e.site.node) for loop in loops)
    )
    last = max((each.time for each in turns), default=0)
    takes = (take for take in search.takes("person") if last < take.event.time < step.time)
    return len({search.race.walks.get(take.cell) for take in takes}) > 1


def take_turns(search: Search) -> bool:
    """Whether one loop moves both. That over the cases, which seeds the person, does not count."""
    fires, persons = (_loops_of(search, actor, "step") for actor in ("fire", "person"))
    return bool(fires & persons - _loops_of(search, "person", "seed"))


def _loops_of(search: Search, actor: Actor, act: str) -> set[tuple[object, Node]]:
    """Each with the calls around it, since one function may serve both searches."""
    return {
        (role.calls[:depth], loop)
        for role in search.roles_of(actor, act)
        for depth, site in enumerate((*role.calls, role.site))
        for loop in loops_around(site.node)
    }


def _fire_goes_first(search: Search) -> bool:
    """Its loop counts even if that makes no round."""
    fires, persons = (
        {g.test for g in search.gates(actor) if g.cell or is_loop_condition(g.test.site.node)}
        for actor in ("fire", "person")
    )
    return min(fires ^ persons, key=lambda test: test.time, default=None) in fires


def _shared_queue(search: Search) -> str | None:
    """A line that takes up the cells of both tells of one."""
    both = set(search.takes("fire")) & set(search.takes("person"))
    roles = (take.role for take in search.takes("fire") if take in both)
    return next((role.site.subject for role in roles if role.flag or not role.actor), None)
