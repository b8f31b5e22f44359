"""A sound test may read a variable that should have changed. Which test has kept it as it was?"""

from collections.abc import Sequence

from fire_escape.judge.fire.steps.roles import stores
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import guards_of, is_loop_condition, reads_in
from fire_escape.judge.trace.sites import Site


def lines_that_keep(part: Event, sites: Sequence[Site], events: Sequence[Event]) -> list[int]:
    """The tests that guard the lines which would change what `part` reads, and which never run."""
    names = {read.site.subject for read in reads_in(part) if not read.rows}
    writes = (each for each in events if each.site.kind == "write" and each.site.subject in names)
    if len({(each.site.subject, str(each.value)) for each in writes}) > len(names):
        return []  # it does change
    ran = {event.site for event in events}
    outcomes = {(each.site.node, each.value) for each in events if each.site.kind == "test"}
    lines: list[int] = []
    for site in sites:
        if site.subject in names and site not in ran and (site.kind == "write" or stores(site)):
            closed = [
                guard.line
                for guard, needed in guards_of(site.node).items()
                if (guard, not needed) in outcomes and (guard, needed) not in outcomes
                if not is_loop_condition(guard)
            ]
            lines += closed[:1]
    return lines[:2]
