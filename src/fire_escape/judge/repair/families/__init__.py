"""Every edit that is worth trying on a program, the likeliest first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from fire_escape.judge.languages.editing import Aim
from fire_escape.judge.repair.edits import Edit, spliced, together
from fire_escape.judge.repair.families import (
    conditions,
    exits,
    expressions,
    marks,
    names,
    one_search,
    origins,
    searches,
    sides,
    statements,
    texts,
)
from fire_escape.judge.repair.outline import Outline
from fire_escape.language import N_

MOST_SITES = 16
FOR_MANY_SITES, FOR_ANOTHER_SITE = 0.2, 0.05
FOR_A_SUSPECT, FOR_A_NEIGHBOUR, NEIGHBOURS = 1.0, 0.5, 4  # the last in lines
IF_PREFERRED = 0.7
FOR_A_RELATIVE, MOST_RELATIVES = 0.005, 100


class EditFamily(NamedTuple):
    name: str
    propose: Callable[[Outline], Iterable[Edit]]
    cures: Aim = "logic"
    purpose: str = ""  # for the report, where the changed lines do not make it plain


_AT_ONCE = N_("Every {fire_noun} cell is queued first, and then one search spreads them all.")

FAMILIES = (
    EditFamily("sign", expressions.signs),
    EditFamily("opposite", expressions.opposites),
    EditFamily("direction", expressions.directions),
    EditFamily("off-by-one", expressions.off_by_one),
    EditFamily("symbol", expressions.symbols),
    EditFamily("swap", expressions.swaps),
    EditFamily("name", names.similar),
    EditFamily("field", names.fields),
    EditFamily("exchanged-names", names.exchanged),
    EditFamily("global", names.shared),
    EditFamily("drop-operand", conditions.dropped),
    EditFamily("negation", conditions.negated),
    EditFamily("brackets", conditions.bracketed),
    EditFamily("borrow-test", conditions.borrowed),
    EditFamily(
        "four-sides",
        sides.whole_tests,
        purpose=N_("The test covers all four sides of the building."),
    ),
    EditFamily(
        "bounds-first",
        sides.bounds_first,
        purpose=N_("A cell outside the grid is passed over before it is read."),
    ),
    EditFamily(
        "value-to-come",
        conditions.values_to_come,
        purpose=N_("The test asks for the time that the cell is about to get."),
    ),
    EditFamily("grid-test", conditions.about_grids),
    EditFamily(
        "shortest-ways",
        conditions.along_shortest_ways,
        purpose=N_("The walk keeps to a shortest way."),
    ),
    EditFamily("other-value", conditions.other_values),
    EditFamily(
        "never-reached",
        conditions.never_reached,
        purpose=N_('A value such as the one for "never" is no longer compared as a time.'),
    ),
    EditFamily("drop", statements.dropped),
    EditFamily(
        "second-solution",
        statements.second_solutions,
        purpose=N_("The program ends with its answer, since the input can be read only once."),
    ),
    EditFamily("move", statements.moved),
    EditFamily("move", searches.turns_exchanged),
    EditFamily(
        "old-value",
        statements.old_values,
        purpose=N_("Both halves of a step use the cell from before it."),
    ),
    EditFamily(
        "one-branch", statements.one_branch, purpose=N_("Each round takes only one of these steps.")
    ),
    EditFamily("jump", statements.jumps),
    EditFamily("no-result", statements.missing_results),
    EditFamily("no-result", statements.unset_answers),
    EditFamily("mark", marks.added, purpose=N_("The search now marks a cell that it has reached.")),
    EditFamily(
        "late-mark", marks.brought_forward, purpose=N_("A cell is marked as it enters the queue.")
    ),
    EditFamily(
        "taken-once",
        marks.taken_once,
        purpose=N_("A cell is now tested as it leaves the queue, and may be passed over."),
    ),
    EditFamily("missing-pop", searches.removed_when_taken),
    EditFamily("other-end", searches.other_end),
    EditFamily(
        "reset",
        searches.resets,
        purpose=N_("What one building leaves behind is cleared before the next."),
    ),
    EditFamily(
        "one-tick",
        searches.one_tick,
        purpose=N_("A tick takes just the cells that were waiting when it began."),
    ),
    EditFamily(
        "one-tick",
        searches.over_a_copy,
        purpose=N_("The loop goes over a copy, so that what it adds waits for the next tick."),
    ),
    EditFamily(
        "spent-cells",
        searches.spent_cells_dropped,
        "speed",
        N_("A cell leaves the list once it has had its turn."),
    ),
    EditFamily(
        "test-the-start", exits.start_tested, purpose=N_("The test for exits sees the start too.")
    ),
    EditFamily(
        "person-last",
        origins.person_last,
        purpose=N_("{Person} is queued last, so that {fire} moves first on each tick."),
    ),
    EditFamily("every-fire", origins.every_fire, purpose=N_("Every {fire_noun} cell is kept.")),
    EditFamily(
        "every-fire",
        origins.every_fire_of_a_row,
        purpose=N_("Every {fire_noun} cell of a row is found."),
    ),
    EditFamily("all-at-once", one_search.all_at_once, purpose=_AT_ONCE),
    EditFamily("all-at-once", one_search.all_at_once, "speed", _AT_ONCE),
    EditFamily("word", texts.words),
    EditFamily("line-end", texts.line_ends),
    EditFamily("exit-status", texts.exit_statuses),
    EditFamily("debugging", statements.debugging),
    EditFamily("slip", partial(texts.slips, "logic")),
    EditFamily("slow-slip", partial(texts.slips, "speed"), "speed"),
    EditFamily("deeper-calls", statements.deeper_calls, "room"),
    EditFamily("larger-number", texts.starts_of_minimums),
    EditFamily("larger-number", texts.starts_of_minimums, "room"),
    EditFamily("larger-number", texts.larger_numbers, "room"),
    EditFamily("larger-number", texts.sums_for_never, "room"),
    EditFamily(
        "larger-number", texts.wider_types, "room", N_("A time can be too large for a `short`.")
    ),
)
# These are mistakes wherever they lie.
PLAIN = ("word", "line-end", "exit-status", "debugging", "slip", "no-result", "second-solution")
# These can steer a program round a mistake that stays, so something has to point to them.
DETOURS = ("grid-test", "borrow-test", "move")
# These are proposed only for a program that has the shape of their mistake.
TELLTALE = ("person-last", "every-fire", "all-at-once")
INDIVISIBLE = ("one-branch", "late-mark")  # a part of such an edit may pass, but only by luck


def edits_for(
    outline: Outline, aim: Aim, suspects: Sequence[int] = (), preferred: Container[str] = ()
) -> list[Edit]:
    """Edits at and around the `suspects`, which are lines, and `preferred` families come sooner."""
    singles: list[Edit] = []
    for name, propose, _, purpose in (each for each in FAMILIES if each.cures == aim):
        share = IF_PREFERRED if name in preferred else 1
        edits = propose(outline)
        singles += (replace(e, family=name, purpose=purpose, cost=share * e.cost) for e in edits)
    weighed = (_weighed(outline, each, suspects) for each in (*singles, *_at_all_sites(singles)))
    distinct: dict[str, Edit] = {}
    for each in sorted(weighed, key=lambda each: each.cost):
        if not each.overlaps_itself:
            distinct.setdefault(spliced(outline.text, each.splices), each)
    distinct.pop(outline.text, None)
    sound = (each for text, each in distinct.items() if outline.keeps_assignments(text))
    return sorted(_spread(sound), key=lambda each: each.cost)


def _spread(edits: Iterable[Edit]) -> Iterator[Edit]:
    """Each edit makes the later ones of its family dearer, so that no family crowds out others."""
    earlier: Counter[str] = Counter()
    for each in edits:
        yield replace(
            each, cost=each.cost + FOR_A_RELATIVE * min(earlier[each.family], MOST_RELATIVES)
        )
        earlier[each.family] += 1


def _at_all_sites(singles: Iterable[Edit]) -> Iterator[Edit]:
    """The same change wherever the code was copied: in one statement, loop or function, or all."""
    groups: dict[object, list[Edit]] = defaultdict(list)
    for each in singles:
        if each.pattern is not None:
            node = each.splices[0].node
            loops = [above for above in node.ancestors() if above.kind in ("for", "while")]
            for region in dict.fromkeys([node.statement, *loops, node.inside("function"), None]):
                groups[each.family, each.pattern, region].append(each)
    for sites in groups.values():
        if 1 < len(sites) <= MOST_SITES:
            cheapest = min(site.cost for site in sites)
            yield together(sites, cheapest + FOR_MANY_SITES + FOR_ANOTHER_SITE * len(sites))


def _weighed(outline: Outline, edit: Edit, suspects: Sequence[int]) -> Edit:
    if (apart := distance(edit.lines_in(outline.text), suspects)) > NEIGHBOURS:
        return edit
    is_at_it = not apart and edit.family not in DETOURS
    discount = min(FOR_A_SUSPECT if is_at_it else FOR_A_NEIGHBOUR, edit.cost / 2)
    return replace(edit, cost=edit.cost - discount, discount=discount)


def distance(lines: Sequence[int], others: Sequence[int]) -> float:
    return min((abs(line - other) for line in lines for other in others), default=inf)
