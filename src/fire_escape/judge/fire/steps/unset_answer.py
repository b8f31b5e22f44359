"""The test that keeps an exit from the answer, found by working backwards from the answer."""

from collections.abc import Iterator, Sequence

from fire_escape.judge.fire.steps.answer import reads_behind
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import Watch
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import (
    deciders,
    guards_of,
    is_an_order,
    is_loop_condition,
    reads_in,
)
from fire_escape.judge.trace.sites import Site, symbols_in
from fire_escape.model.cells import Cell


def kept_from_the_answer(watch: Watch, search: Search, door: Cell) -> list[Event]:
    """A program may have several tests for exits, some of them unknown."""
    assert watch.tracer
    reads = reads_behind(watch.carriers, search.events)
    returned = (each for read in reads if read.origin for each in reads_in(read.origin))
    names = {read.site.subject for read in (*reads, *(each for each in returned if not each.rows))}
    wanted = [site for site in watch.tracer.sites if _answers(site) or _sets(site, names)]
    ran = {event.site for event in search.events}
    fires = {role.site for role in search.roles_of("fire", "seed", "step")}
    fires |= {site for site in wanted if _is_for_a_fire(watch, site)}
    wanted = [site for site in wanted if site not in ran and site not in fires]
    return list(_blocked(search, wanted, door, knows_exits=bool(watch.lessons.exit_tests)))


def _is_for_a_fire(watch: Watch, site: Site) -> bool:
    """Whether it runs only on finding the fire's symbol."""
    symbol = chr(watch.problem.syntax.symbols.fire)
    tests = (test for test, needed in guards_of(site.node).items() if needed)
    equations = (test for test in tests if test.bare.sign.startswith("=="))
    return any(symbol in symbols_in(test) for test in equations)


def _answers(site: Site) -> bool:
    return site.kind == "print" or (site.node.type == "return_statement" and bool(site.operands))


def _sets(site: Site, names: set[str]) -> bool:
    return site.kind == "write" and site.subject in names


def _is_settled_by(search: Search, test: Event, cell: Cell) -> bool:
    """By what a grid holds there. A test of the bounds may rightly be about another cell."""
    reads = (read for part in deciders(test) for read in reads_in(part))
    return cell in map(search.cell_read_by, reads)


def _asks_for_the_edge(search: Search, test: Event, cell: Cell) -> bool:
    """For equal coordinates. A test for those beyond the edge rightly fails on an exit."""
    parts = deciders(test)
    asks_for_equals = not any(is_an_order(part.site.node) for part in parts)
    reads = [read for part in parts for read in reads_in(part)]
    are_numbers = bool(reads) and all(type(e.value) is int and not e.rows[1:] for e in reads)
    has_sides = len(test.site.node.all("compare")) > 1
    return asks_for_equals and are_numbers and has_sides and search.cell_at_hand(test) == cell


def _blocked(
    search: Search, wanted: Sequence[Site], cell: Cell, knows_exits: bool
) -> Iterator[Event]:
    """The tests that turn a cell away from one of these sites, whenever they are asked."""
    others = {gate.test for gate in search.gates("fire")}
    # A step on from the cell may rightly be turned down, and so may one back into the start.
    elsewhere = search.race.symbols.keys() - ({cell} - {search.race.start})
    others |= {gate.test for gate in search.gates("person") if gate.cell in elsewhere}
    tests = (each for each in search.events if each.site.kind == "test" and each not in others)
    about = [
        test
        for test in tests
        if _is_settled_by(search, test, cell)
        or (not knows_exits and _asks_for_the_edge(search, test, cell))
    ]
    for site in wanted:
        for guard, needed in guards_of(site.node).items():
            own = [test for test in about if test.site.node is guard]
            if own and not is_loop_condition(guard) and all(t.value != needed for t in own):
                yield own[0]
