"""A search that sets off from the start's column and row, taken for a row and a column."""

from collections.abc import Sequence
from itertools import chain

from fire_escape.judge.fire.diagrams import start_of
from fire_escape.judge.fire.generate.goals import fitted
from fire_escape.judge.fire.steps.race import neighbours
from fire_escape.judge.fire.steps.roles import is_a_scan, stores, values_in
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import element, said
from fire_escape.judge.trace.events import Event
from fire_escape.language import gettext

# Nothing burns, so only the person's search looks at the grid. Both cells lie inside.
ROOM = "######\n#...@#\n#....#\n#....#\n#....#\n###.##"


def swapped_start(watch: Watch) -> WrongStep | None:
    """Such a search teaches no roles, so this goes by the grid that holds the start's symbol."""
    trial = watch.trial
    if not (watch.tracer and trial.is_small) or watch.asks_for_a_wait:
        return None
    if all(row == column for row, column in map(start_of, trial.cases)):
        return None
    diagram, symbol = fitted(watch.problem, ROOM), chr(watch.problem.syntax.symbols.start)
    events = watch.traced((diagram,)).events
    found = next((e for e in events if len(e.rows) == 2 and e.value == symbol), None)
    # Anywhere else, the input has been misread. A grid may be padded, or kept by columns.
    places = [sorted(each + offset for each in start_of(diagram)) for offset in (0, 1)]
    if not (found and sorted(found.keys, key=str) in places):
        return None
    if not (look := _first_look(found, events)) or look.time < found.time:
        return None  # the search itself has come upon the symbol
    swapped = found.keys[1], found.keys[0]
    if look.keys not in (swapped, *neighbours(swapped)) or watch.run((diagram,)).passed:
        return None
    between = events[found.time + 1 : look.time]
    stored = (each for each in between if stores(each.site))
    keeper = next(chain((each for each in between if _keeps(each, found)), stored), found)
    puts = [each.line for each in between if stores(each.site) and _keeps(each, found)]
    calls = [call.line for call in look.calls[-1:] if keeper.site.node.text in call.node.variables]
    account = gettext("The start is {start}. But the search first looks at {look}, on line {line}.")
    return WrongStep(
        gettext("The row and the column of the start are swapped."),
        said(account, line=look.line, start=element(found), look=element(look)),
        [keeper.line, *calls, *puts[:1], look.line],
        keeper,
        cases=(diagram,),
    )


def _first_look(found: Event, events: Sequence[Event]) -> Event | None:
    """At the same grid, and not by loops that go over all of it."""
    reads = (e for e in events if e.site.kind == "read" and len(e.rows) == 2)
    own = (e for e in reads if e.site.subject == found.site.subject and e.keys != found.keys)
    return next((e for e in own if e.site.place and not is_a_scan(e.site, e.site.place.keys)), None)


def _keeps(event: Event, found: Event) -> bool:
    """In a queue, or in variables. A mark in a grid keeps no place."""
    if stores(event.site):
        return not event.rows[1:] and all(key in values_in(event) for key in found.keys)
    is_assigned = event.site.kind == "write" and event.site.node.is_under(
        "assign", "declarator", "list"
    )
    return is_assigned and event.value in (*found.keys, [*found.keys])
