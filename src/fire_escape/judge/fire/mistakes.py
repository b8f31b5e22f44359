"""The known mistakes: each one's id, its advice, how it is recognised, and how it is repaired."""

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations, product
from typing import Any, NamedTuple

from fire_escape.judge.evidence import Finding
from fire_escape.judge.fire import signs
from fire_escape.judge.fire.behaviour import factors
from fire_escape.judge.fire.behaviour.matching import Imitation
from fire_escape.language import N_, gettext
from fire_escape.problems.answers import UNBOUNDED_WAIT
from fire_escape.problems.table import ROUTE, WAIT, Problem


class Mistake(NamedTuple):
    id: str
    advice: str | Callable[[Problem], str]  # with the judge's words and limits as fields
    signs: Sequence[object]  # any one of them names it
    repairs: Sequence[str] = ()  # the families of edits that tend to mend it, which are tried first

    def finding(self, problem: Problem) -> Finding:
        advice = self.advice if isinstance(self.advice, str) else self.advice(problem)
        fields = problem.words.fields() | vars(problem.limits)
        return Finding(self.id, gettext(advice).format(**fields))


def _imitating(
    applies: Callable[[Problem], bool] = bool, **choices: tuple[object, ...]
) -> Imitation:
    """The solver with any combination of these switches."""
    ways = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    return Imitation(ways, applies)


def _ends_at_the_edge(problem: Problem) -> bool:
    return not problem.goal


def _asks_for_a_wait(problem: Problem) -> bool:
    return problem.question == WAIT


def _starts_at_once(problem: Problem) -> bool:
    return problem.question != WAIT


_EITHER = (False, True)
_ORDERS = tuple(map("".join, permutations("UDLR")))
_AT_THE_START: dict[str, Any] = {"tests_start": _EITHER, "start_stops_fire": _EITHER}
_FOR_EVER = (UNBOUNDED_WAIT, None, "cells", "cells + 1", "cells - 1")

_STEP_LEFT_OUT = N_(
    "The answers are 1 too small, as if the step off the edge were not counted. The answer is the "
    "distance to the edge cell plus 1. If you do add it, check the time that the start is given."
)
_STEP_ADDED = N_(
    "The step off the edge is counted. This judge wants the moves up to the edge cell, and "
    "their number, with no step outside."
)
_WIDTH_FIRST = N_(
    "Width and height are mixed up. This judge gives the width first. Check the order in which "
    "you read them, and which of the two each loop and bounds test uses."
)
_ROWS_FIRST = N_(
    "Width and height are mixed up. This judge gives the number of rows first. Check the order in "
    "which you read them, and which of the two each loop and bounds test uses."
)
_ENDLESS = N_(
    "Each round of a loop must bring its end nearer, even one that is cut short by `continue`. A "
    "search has to enter each cell only once, and to stop when no new cell is left."
)
_ENDLESS_WITH_A_ROUTE = N_(
    "Each round of a loop must bring its end nearer. A search has to enter each cell only once, "
    "and to stop when no new cell is left. A walk back along the route ends only if it begins at "
    "a cell that {person} has reached, and each cell leads on to the start."
)

MISTAKES = (
    Mistake(
        "one-fire",
        N_(
            "The answers are as if only some of the {fire_noun} cells spread. There may be many. "
            "Check that each of them is kept, with a position of its own, and that all of them "
            "start together."
        ),
        [_imitating(kept_fire=(0, -1), keeps_one_a_row=_EITHER, fires_stop_fire=_EITHER)],
        ["every-fire"],
    ),
    Mistake(
        "shared-marks",
        N_(
            "A cell gets its time from the {fire_noun} that is searched first or last, and not "
            "from the nearest. That happens if each has a search of its own, and they all write to "
            "one grid. Put them all in the queue, then search once."
        ),
        [_imitating(fire_by_fire=(1, -1), fires_stop_fire=_EITHER, start_stops_fire=_EITHER)],
        ["all-at-once", "move"],
    ),
    Mistake(
        "never-burns",
        N_(
            "A cell that {fire} never reaches is treated as if {fire} were there on tick 0. Find "
            'the value that stands for "never", and each test that reads it. It has to count as '
            "later than any tick."
        ),
        [_imitating(unburnt=(0,), fireless=(None, "safe"), **_AT_THE_START)],
        ["never-reached"],
    ),
    Mistake(
        "no-fire",
        N_(
            "The program relies on {fire}, but there may be none, or it may stop spreading. Look "
            "for a position or a time of {fire} that is then never set, or for a loop that ends "
            "before {person} has finished."
        ),
        [
            signs.RELIES_ON_A_FIRE,
            _imitating(fireless=("trapped", "broken", "corner burns")),
            _imitating(_starts_at_once, ticks_after_fire=(1, 2), start_stops_fire=_EITHER),
        ],
        ["drop-operand", "never-reached", "every-fire"],
    ),
    Mistake(
        "edge-start",
        N_(
            "A start on the edge is not handled like any other edge cell: from there, {person} can "
            "leave at once. Check that your test for the edge sees the start too, and what the "
            "answer is then."
        ),
        [_imitating(_ends_at_the_edge, edge_start=("missed", "trapped", "broken", 0))],
        ["test-the-start", "symbol"],
    ),
    Mistake(
        "tie",
        N_(
            "The program lets {person} enter a cell on the same tick as {fire}, which the rules "
            "forbid. If you compare times, compare those at which both enter that cell, and refuse "
            "equal ones. If both move in turns, move {fire} first."
        ),
        [_imitating(margin=(-1, 0), exit_margin=(-1, 0))],
        ["sign", "off-by-one", "person-last", "move"],
    ),
    Mistake(
        "erased-person",
        N_(
            "{Person} is given up when {fire} is about to reach the cell, though there is still "
            "time to leave it. If you move {fire} first, do not drop a queued position that it has "
            "just covered. Start both clocks at the same number."
        ),
        [_imitating(_starts_at_once, margin=(1,), exit_margin=(0, 1), **_AT_THE_START)],
        ["grid-test", "symbol"],
    ),
    Mistake(
        "exit-step",
        lambda problem: _STEP_ADDED if problem.question == ROUTE else _STEP_LEFT_OUT,
        [
            _imitating(_ends_at_the_edge, shift=(-1,), edge_start=(None, 1)),
            _imitating(route_fault=("count", "last move")),
        ],
        ["off-by-one"],
    ),
    Mistake(
        "pops-as-time",
        N_(
            "The clock or {fire} moves on with each cell of the search. But one tick is a whole "
            "layer of cells: store the time with each cell, or move the clock and {fire} on only "
            "once for each layer."
        ),
        [
            _imitating(
                _starts_at_once,
                pace=("true", "wave", "cell", "one queue"),
                prints_pops=_EITHER,
                trail_stops_fire=_EITHER,
                moves=_ORDERS,
            )
        ],
        ["one-tick"],
    ),
    Mistake(
        "one-route",
        N_(
            "The program gives up when its first route is cut off by {fire}. A way to another exit "
            "may still be safe: pass over each cell that is taken, and go on with the search."
        ),
        [_imitating(_ends_at_the_edge, one_route=(True,), moves=_ORDERS)],
        ["jump"],
    ),
    Mistake(
        "swapped-size",
        lambda problem: _WIDTH_FIRST if problem.syntax.width_first else _ROWS_FIRST,
        [signs.SWAPS_THE_SIZES],
        ["swap", "name"],
    ),
    Mistake(
        "stale-state",
        N_(
            "One case affects the next. Look for a queue, a grid or a variable that is not reset "
            "after an early exit, or that a case fails to set; for too little or too much input "
            "being read; and for a look at a cell beyond this case's size."
        ),
        [signs.DEPENDS_ON_EARLIER_CASES],
        ["reset"],
    ),
    Mistake(
        "too-small",
        N_(
            "A number, a type or an array is too small for the largest buildings. They have up to "
            '{side} rows or columns, and {cells:,} cells. "Infinity" and the type of a time must '
            "go past the number of cells. An array needs room for any border, and a queue for all "
            "that is ever put in it."
        ),
        [signs.RUNS_OUT_OF_ROOM],
        ["larger-number"],
    ),
    Mistake(
        "reversed-route",
        N_(
            "The moves are printed from the exit back to the start. Reverse them after following "
            "the parents."
        ),
        [_imitating(route_fault=("reversed",))],
    ),
    Mistake(
        "flooded-den",
        N_(
            "{Fire} enters {exit}, or spreads through it. For {fire} that cell is a wall: spread "
            "only onto empty cells."
        ),
        [_imitating(flooded_goal=("lost", "still open"))],
        ["symbol", "grid-test"],
    ),
    Mistake(
        "goal-tie",
        N_(
            "A tie at the safehouse is taken for a loss. There, and nowhere else, arriving "
            "together with the fire is safe: allow the person's time <= the fire's in that one "
            "cell."
        ),
        [_imitating(_asks_for_a_wait, exit_margin=(1,))],
        ["sign", "off-by-one"],
    ),
    Mistake(
        "special-answers",
        N_(
            "The two special answers are mixed up. Return -1 only if even leaving at once fails, "
            "and 1000000000 if every wait is safe."
        ),
        [_imitating(_asks_for_a_wait, no_way=(None, 0, UNBOUNDED_WAIT), for_ever=_FOR_EVER)],
    ),
    Mistake(
        "waits-for-input",
        N_(
            "The judge sends this input and nothing after it, not even a closing 0 0. Read just as "
            "many cases and rows as it holds, or leave the loop when a read fails."
        ),
        [signs.WANTS_MORE_INPUT],
    ),
    Mistake(
        "endless-loop",
        lambda problem: _ENDLESS_WITH_A_ROUTE if problem.question == ROUTE else _ENDLESS,
        [signs.HANGS_WHEN_TINY],
        ["mark", "grid-test"],
    ),
    Mistake(
        "revisits",
        N_(
            "Cells are searched again and again. A breadth-first search needs each only once: it "
            "takes them from a queue, and marks each for good as it enters that queue."
        ),
        [signs.ENTERS_CELLS_AGAIN, factors.CHASE, factors.ROUTES, factors.ROUTES_WITH_NO_DOOR],
        ["mark", "late-mark", "taken-once", "grid-test"],
    ),
    Mistake(
        "rescans",
        N_(
            "Every tick goes over many cells that have not changed, such as the whole grid, its "
            "edge, or all that {fire} has taken so far. Work only on the cells that the last tick "
            "has queued, and never scan or copy the grid inside the loop."
        ),
        [signs.GOES_OVER_THE_GRID_AGAIN, factors.TICKS],
        ["symbol", "grid-test"],
    ),
    Mistake(
        "search-per-fire",
        N_(
            "Each {fire_noun} cell gets a search of its own, so the same floor is covered again "
            "and again. Put them all in the queue first, then search once."
        ),
        [signs.SEARCHES_FROM_EACH_FIRE, factors.FIRES],
        ["all-at-once", "move"],
    ),
    Mistake(
        "slow-queue",
        N_(
            "Each step takes longer the more cells are waiting, as when the first item is removed "
            "from an array: pop(0), erase(begin()), remove(0) or shift(). Use a real queue (deque, "
            "std::queue, ArrayDeque), or keep an index to the front."
        ),
        [signs.SHIFTS_ITS_QUEUE, factors.QUEUE],
        ["slow-slip"],
    ),
)


def repairs_for(diagnosis: Iterable[Finding]) -> set[str]:
    ids = {finding.id for finding in diagnosis}
    return {family for mistake in MISTAKES if mistake.id in ids for family in mistake.repairs}
