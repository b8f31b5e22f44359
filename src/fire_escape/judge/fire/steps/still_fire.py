"""No line is known to move the fire. Is that because none does?"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from fire_escape.formats.writer import Diagram
from fire_escape.judge.fire.generate.goals import fitted
from fire_escape.judge.fire.generate.strains import transposed
from fire_escape.judge.fire.steps.dead_lines import with_a_search_never_called
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import said
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import controller, is_loop_condition, reads_in
from fire_escape.language import gettext
from fire_escape.model.cells import Cell

# A fire that moves at all is first at the door, even if it does so where no probe reports.
# It does not lie beside it, since some programs only keep away from where it starts.
CUT_OFF = "#######*\n#######.\n#@......\n#######.\n#######*"


def fire_stands_still(watch: Watch, search: Search, cell: Cell, step: Event) -> WrongStep | None:
    """`step` takes the person into a `cell` that burns."""
    corridors = (fitted(watch.problem, each) for each in (CUT_OFF, transposed(CUT_OFF)))
    for diagram in (search.race.diagram, *corridors):
        if _work_on(watch, diagram) != _work_on(watch, diagram.replace("*", "#")):
            return None
    account = gettext(
        "With a wall in the place of {fire}, each loop of your program goes round just as often, "
        "and the answer is the same."
    )
    tests = search.tests_on("person", cell, step.time + 1)
    noted = next(chain(search.seed_lines("fire"), _lines_on_finding_it(watch, search)), None)
    still = WrongStep(
        said(gettext("Nothing moves {fire}.")),
        said(account),
        [noted, *tests[:2], step.line],
        step,
    )
    return with_a_search_never_called(watch, still)


def _lines_on_finding_it(watch: Watch, search: Search) -> Iterator[int]:
    """Those that run because a cell holds the fire's symbol."""
    symbol = chr(watch.problem.syntax.symbols.fire)
    for write in (each for each in search.events if each.site.kind == "write"):
        test = controller(write, search.events)
        if test and symbol in (read.value for read in reads_in(test)):
            yield write.line


def _work_on(watch: Watch, diagram: Diagram) -> object:
    """The turns of each loop, the calls of each function, and the output."""
    trace = watch.traced((diagram,))
    turns = Counter(
        event.site
        for event in trace.events
        if event.site.kind in ("item", "entry") or is_loop_condition(event.site.node)
    )
    return turns, trace.run.stdout
