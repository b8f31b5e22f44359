"""After the search, a look along the edge takes a cell that the person has never entered."""

from fire_escape.judge.fire.steps.answer import tests_behind
from fire_escape.judge.fire.steps.lessons import tests_before_answer
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.too_soon import no_way_out
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import provenances, said
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import deciders, enclosing_test, reads_in
from fire_escape.language import gettext
from fire_escape.model.cells import Cell


def unentered_exit(watch: Watch) -> WrongStep | None:
    """Such a test misleads the lessons too, so it need not be known as the test for exits."""
    search, trace = watch.search, watch.trace
    if not (search and trace) or watch.claimed is None or watch.problem.goal:
        return None
    behind = tests_behind(watch.carriers, search.events) + tests_before_answer(trace, watch.lessons)
    around = filter(None, (enclosing_test(test, search.events) for test in behind))
    for test in (*behind, *around):
        if (
            test.value
            and not search.take_behind(test)
            and (found := _look_at_no_mark(search, test))
        ):
            read, cell = found
            step = no_way_out(search, test, cell)
            assert step.part
            detail = said(gettext("But the search for {person} never enters {cell}."), cell=cell)
            return step._replace(
                lines=[read.line, read.origin and read.origin.line],
                detail=f"{detail} {provenances(step.part, read)}".strip(),
            )
    return None


def _look_at_no_mark(search: Search, test: Event) -> tuple[Event, Cell] | None:
    """It is settled by a first value, or by the fire's mark, in a grid that the person marks."""
    own = {role.site.subject for role in search.roles_of("person", "step") if role.writes_a_grid}
    begin = min((take.event.time for take in search.takes("person")), default=0)
    for read in (each for part in deciders(test) for each in reads_in(part)):
        if read.origin and read.origin.time > begin and not search.mark_behind(read):
            continue  # a line whose role is not known may have marked it
        is_a_number = read.site.subject in own and isinstance(read.value, int)
        cell = search.cell_read_by(read) if is_a_number else None
        if cell and cell != search.race.start and not search.marks("person", cell):
            return read, cell
    return None
