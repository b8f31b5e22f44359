"""Steps that no right program takes: a jump, or one onwards from a wall or from outside."""

from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE
from fire_escape.judge.fire.steps.marks import Mark
from fire_escape.judge.fire.steps.missing_step import lines_of_directions, loop_lines
from fire_escape.judge.fire.steps.race import Actor, neighbours
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import said, who
from fire_escape.judge.fire.steps.wrong_marks import trespass
from fire_escape.judge.trace.sites import calls_of_itself
from fire_escape.language import gettext
from fire_escape.model.cells import Cell


def impossible_step(watch: Watch) -> WrongStep | None:
    """The first one. After it, sound tests read wrong values, and would be blamed for them."""
    if not (search := watch.search):
        return None
    for mark in search.handled.values():
        here, actor = search.in_hand(mark), mark.actor
        if not (here and actor and mark.role.act == "step") or here == mark.cell:
            continue
        if calls_of_itself(mark.event.site.node):
            continue  # a recursive search returns to an earlier cell without taking it up
        entries = search.marks(actor, here)
        if not entries and search.race.first_at(here) != (actor, 0):
            return None  # a cell that was never put in has been misread
        if actor == "person" and here not in search.race.symbols and not watch.problem.goal:
            return None  # that is a way out which has been missed
        if not search.race.is_floor(here):
            return trespass(search, entries[0])
        if mark.cell in search.race.symbols and mark.cell not in neighbours(here):
            return _jump(mark, actor, here)
    return None


def _jump(mark: Mark, actor: Actor, here: Cell) -> WrongStep:
    account = gettext("Line {line} moves {actor} from {here} to {cell} in one step.")
    return WrongStep(
        said(gettext("The search for {actor} jumps."), **who(actor)),
        said(account, line=mark.event.line, here=here, cell=mark.cell, **who(actor)),
        [*lines_of_directions(mark.event), mark.event.line, *loop_lines(mark.event)[:1]],
        mark.event,
        mark.cell,
        sign=HAS_ANOTHER_MISTAKE,
    )
