"""The program gives up, or is late: follow a true shortest route to the step that it never took."""

from itertools import islice, pairwise, takewhile
from math import inf

from fire_escape.formats.writer import GOAL_SYMBOLS
from fire_escape.judge.fire.steps.lessons import last_cell_inside
from fire_escape.judge.fire.steps.missing_step import Move, why_not
from fire_escape.judge.fire.steps.race import neighbours
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.turns import fire_ahead, take_turns, taken_for_the_fire
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import said
from fire_escape.judge.fire.steps.wrong_marks import (
    fire_from_nowhere,
    flaw_behind,
    with_the_clocks,
    wrong_tick,
)
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import compares_times, controller, is_an_order, reads_in
from fire_escape.judge.trace.sites import calls_of_itself, symbols_in
from fire_escape.language import gettext
from fire_escape.model.cells import FIREPROOF_EXIT
from fire_escape.problems.table import PROBLEMS

_FIRE_SYMBOLS = [chr(problem.syntax.symbols.fire) for problem in PROBLEMS.values()]


def step_not_taken(watch: Watch) -> WrongStep | None:
    if not (search := watch.search):
        return None
    if watch.asks_for_a_wait:  # the route of one search for all waits cannot be told
        is_due = watch.is_too_late and (watch.claimed is None or search.span.start > 0)
    else:
        is_due = watch.is_too_late or bool(watch.lessons.exit_tests and not watch.way_out)
    if not is_due or not (way := search.race.way_out(watch.reached)):
        return None
    for steps, (here, there) in enumerate(pairwise(way), 1):
        if there not in watch.reached:
            move = Move("person", here, there, search.race.wait + steps)
            if settled := _settled_for_less(watch, search, move, len(way) - 1):
                return settled
            if mistaken := taken_for_the_fire(search, here):
                return mistaken
            is_out = (
                watch.claimed
                and watch.claims_a_way
                and not (watch.way_out or watch.asks_for_a_wait)
            )
            if is_out and there in search.race.exits:
                return None  # it got out by some test that is not known, and perhaps just here
            if not (step := why_not(search, move)):
                return None
            if stopped := _stopped_at_a_lost_exit(watch, search, move, step):
                return stopped
            if watch.problem.goal and there in search.race.exits and _only_recognises(search, step):
                return None
            late = None if watch.asks_for_a_wait else wrong_tick(search, "person", way[:steps])
            earlier = (
                false_alarm(search, step, move.tick) or late or _gone_round(search, move, step)
            )
            return earlier or with_the_clocks(search, step)
    return None if watch.asks_for_a_wait else wrong_tick(search, "person", way)


def _settled_for_less(watch: Watch, search: Search, move: Move, least: int) -> WrongStep | None:
    """A search in depth ends at the first exit that it finds, with a nearer one still untried."""
    gates = search.gates("person")
    if not (watch.way_out and watch.is_too_late) or any(g.cell == move.there for g in gates):
        return None
    finish, end = watch.way_out
    is_farther = end in search.race.exits and search.race.walks.get(end, 0) > least
    if not (is_farther and (calls := calls_of_itself(finish.site.node))):
        return None
    account = gettext(
        "Line {line} takes {end} for the way out. By then the search has not tried the step from "
        "{here} to {there}, which leads out sooner."
    )
    return WrongStep(
        gettext("The search settles for an exit that is not the nearest."),
        move.say(account, line=finish.line, end=end),
        [finish.line, *(call.line for call in calls)],
        finish,
        end,
    )


def _gone_round(search: Search, move: Move, refusal: WrongStep) -> WrongStep | None:
    """A search in depth marks a cell from behind. A sound test of times then finds it too late."""
    marks = search.marks("person")
    own = [mark for mark in marks if mark.cell == move.here]
    if not (own and refusal.part and compares_times(refusal.part)):
        return None
    first, calls = own[0], calls_of_itself(own[0].event.site.node)
    if not calls or any(mark.role is first.role for mark in own[1:]):
        return None  # a search that comes back to the cell has its second chance
    before = [m.cell for m in marks[: marks.index(first)] if m.cell in neighbours(move.here)]
    if not before or search.race.walks.get(before[-1], 0) < move.tick:
        return None
    account = gettext(
        "{Person} can be at {here} on tick {due}. But the search gets there by way of {other}, and "
        "line {line} marks it for good. So line {test} finds it too late for the step to {there}."
    )
    fields = {"line": first.event.line, "test": refusal.part.line, "other": before[-1]}
    return WrongStep(
        gettext("The search comes to a cell by a longer way than it needs."),
        move.say(account, due=move.tick - 1, **fields),
        [first.event.line, *(call.line for call in calls[:1]), refusal.part.line],
        first.event,
        move.here,
        detail=gettext("Recursion goes deep first. A queue gets to each cell by a shortest way."),
    )


def _stopped_at_a_lost_exit(
    watch: Watch, search: Search, move: Move, step: WrongStep
) -> WrongStep | None:
    """The test for exits is sound. But the fire is asked about only later, and on one route."""
    race, test = search.race, step.event
    end = last_cell_inside(search, test) if test and watch.lessons.finds_an_exit(test) else None
    if not (test and end in race.exits and end in race.walks) or race.is_safe(end, race.walks[end]):
        return None
    account = gettext(
        "Line {line} takes {end} for the way out, though {fire} is there in time. By then the "
        "search has not tried the step from {here} to {there}, which leads out safely."
    )
    later = (each for each in search.events[test.time :] if each.site.kind == "jump")
    return WrongStep(
        gettext("The search stops at an exit that is not safe."),
        move.say(account, line=test.line, end=end),
        [test.line, *(jump.line for jump in islice(later, 1))],
        test,
        end,
    )


def _only_recognises(search: Search, step: WrongStep) -> bool:
    """Whether a test for the den stopped the step: for its symbol, or a number put in its place."""
    if not (part := step.part):
        return False
    if step.event and _next_branch_takes_the_den(search, step.event):
        return True
    values = [part.value_of(side) for side in part.site.node.parts]
    tests = (controller(read.origin, search.events) for read in reads_in(part) if read.origin)
    symbols = [read.value for test in tests if test and test.value for read in reads_in(test)]
    is_equal = len(values) == 2 and values[0] == values[1]
    return is_equal and GOAL_SYMBOLS[FIREPROOF_EXIT] in (values[0], *symbols)


def _next_branch_takes_the_den(search: Search, refusal: Event) -> bool:
    branch = refusal.site.node.inside("if")
    later = takewhile(lambda e: branch and branch.holds(e.site.node), search.events[refusal.time :])
    passed = (each for each in later if each.site.kind == "test" and each.value)
    den = GOAL_SYMBOLS[FIREPROOF_EXIT]
    return any(den in symbols_in(test.site.node) for test in passed)


def false_alarm(search: Search, step: WrongStep, tick: int | None = None) -> WrongStep | None:
    """If a test was right to fear what it read, the fault lies with what was written there.

    `tick` is that of a refused step. At an exit there is none: the fire may rightly have moved on.
    """
    for read in reads_in(step.part) if step.part else ():
        mark, cell = search.mark_behind(read), search.cell_read_by(read)
        if mark and mark.actor == "fire":
            # A fire that is late scares nobody.
            is_late = (mark.tick or 0) > search.race.burns.get(mark.cell, inf)
            if not is_late and (flaw := flaw_behind(search, mark)):
                return flaw
            # A fire that takes turns may note its ticks, and yet be asked only whether it is there.
            has_clock = any(role.clock for role in search.roles_of("fire", "step"))
            is_a_table = has_clock and not take_turns(search)
            is_timed = is_a_table or (step.part and is_an_order(step.part.site.node))
            if tick and not is_timed and search.race.burns[mark.cell] > tick:
                return fire_ahead(search, read, mark, tick)
        elif read.value in _FIRE_SYMBOLS and read.origin and read.origin.rows:
            is_the_persons = mark and mark.actor  # whose search may use that symbol as its mark
            if not is_the_persons and (stray := fire_from_nowhere(search, read.origin)):
                return stray
        elif (
            cell
            and not mark
            and not isinstance(read.value, str)
            and search.is_from_the_fires_grid(read)
            and cell not in search.race.burns
        ):
            never = said(gettext("{Fire} never reaches {cell}."), cell=cell)
            return step._replace(detail=f"{never} {step.detail}", lines=step.lines[:3])
    return None
