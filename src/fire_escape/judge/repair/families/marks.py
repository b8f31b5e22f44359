"""A search that marks its cells too late, or not at all."""

from collections.abc import Container, Iterator

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, edit, renamed
from fire_escape.judge.repair.outline import POPS, PUSHES, Outline, calls, entry_of, pushes_of
from fire_escape.judge.trace.flow import loops_around


def added(outline: Outline) -> Iterator[Edit]:
    """Mark a cell as it enters the queue."""
    writer, person = outline.writer, chr(outline.problem.syntax.symbols.start)
    for push in calls(outline.root, PUSHES):
        if not (statement := push.statement) or statement.kind != "simple":
            continue
        search = _search_fed_by(outline, push) or statement
        beside = _entries_set_beside(statement)
        for place, depth in _places(outline, push, statement):
            values = list(outline.grid_values(depth, statement))
            # Where 0 stands for "not yet", a start is often left without a time.
            values += [(grid, "1") for grid, value in values if value == "0"]
            for grid, value in (each for each in values if each[0] + place not in beside):
                late = _marks_in(search, grid, value)
                # Any other symbol would change the building, and not merely mark it.
                is_its_own = any(not _marks_for_another(each, push) for each in late)
                is_a_mark = is_its_own or value[0] not in "'\"" or value[1:-1] == person
                if is_a_mark:
                    mark = writer.before(statement, f"{grid}{place} = {value}{outline.editing.end}")
                    yield edit(1.5 if late else 2.4, *mark, pattern=(grid, value))


def _entries_set_beside(statement: Node) -> set[str]:
    """A second value for one of these would undo the program's own mark."""
    simple = (each for each in statement.siblings if each.kind == "simple")
    return {node.parts[0].text for each in simple for node in each.all("assign")}


def _marks_for_another(mark: Node, push: Node) -> bool:
    """Whether it stands beside a push into another queue, as the fire's mark does."""
    beside = (each for s in mark.siblings if s.kind == "simple" for each in calls(s, PUSHES))
    queues = {each.receiver.text for each in beside if each.receiver}
    return bool(queues and push.receiver and push.receiver.text not in queues)


def _search_fed_by(outline: Outline, push: Node) -> Node | None:
    """The loop round it that takes cells up, or else the one that empties its queue."""
    if around := next((loop for loop in loops_around(push) if calls(loop, POPS)), None):
        return around
    queue = push.receiver and push.receiver.text
    pops = (pop for pop in calls(outline.root, POPS) if pop.receiver and pop.receiver.text == queue)
    return next((pop.inside("for", "while") for pop in pops), None)


def brought_forward(outline: Outline) -> Iterator[Edit]:
    """What a line stores about the cell that has left the queue is stored as a cell enters it."""
    writer = outline.writer
    for loop in outline.all("while"):
        pushes = pushes_of(loop)
        for mark in _stores_after_a_take(loop):
            copies: list[Splice] = []
            for push in (each for each in pushes if each.start > mark.end):
                if push.statement and (changes := _for_the_cell_of(outline, push, mark)):
                    copies += writer.before(push.statement, writer.copy(mark, changes))
            if copies:
                yield edit(1.4, *copies)


def _stores_after_a_take(loop: Node) -> Iterator[Node]:
    """Into a grid or a set, beside the statement that takes a cell."""
    take = next((pop.statement for pop in calls(loop, POPS)), None)
    for each in take.siblings if take else ():
        if each.kind == "simple" and take and each.start > take.start:
            is_to_a_grid = any(entry_of(node.parts[0]) for node in each.all("assign"))
            if is_to_a_grid or calls(each, {"add", "insert"}):
                yield each


def _for_the_cell_of(outline: Outline, push: Node, mark: Node) -> list[Splice]:
    """Puts each value that is pushed for the one from which it is a step, as `r + 1` for `r`."""
    steps, values = outline.steps_at(push), _values_in(push)
    sums = {each.parts[0].text: each.text for each in values if each.kind == "sum"}
    names = {steps[each.text]: each.text for each in values if each.text in steps}
    return [
        each._replace(text=f"({each.text})") if _is_an_operand(each.node, sums) else each
        for each in renamed(mark, sums | names)
    ]


def _is_an_operand(node: Node, sums: Container[str]) -> bool:
    return node.text in sums and bool(node.parent and node.parent.sign in ("-", "*"))


def taken_once(outline: Outline) -> Iterator[Edit]:
    """Where a cell is marked as it leaves the queue, pass over one that has left it before."""
    writer = outline.writer
    for loop in outline.all("while", "for"):
        body = [each for each in loop.statements if each.kind in ("simple", "declaration")]
        for statement in body if any(calls(each, POPS) for each in body) else ():
            late = [each for each in body if each.start > statement.start and calls(each, POPS)]
            assigned = (entry_of(each.parts[0]) for each in statement.all("assign"))
            for entry in filter(None, assigned):
                for value in outline.contents.get(entry.grid, ()):
                    for at, test in enumerate(writer.tests_for(entry.node.text, value)):
                        texts = *map(writer.copy, late), writer.when(test, "continue")
                        skip = *writer.before(statement, *texts), *map(writer.drop, late)
                        yield edit(1.6, *skip, pattern=(value, at))


def _places(outline: Outline, push: Node, statement: Node) -> list[tuple[str, int]]:
    """The subscripts with which the program speaks of the cell that is pushed, and their number."""
    values = _values_in(push)
    for later in statement.siblings[statement.siblings.index(statement) + 1 :][:1]:
        if later.kind == "simple" and not values[1:]:  # the row is pushed, and then the column
            values += (value for each in calls(later, PUSHES) for value in _values_in(each))
    pushed = [each.text for each in values if each.variables]
    known = push.variables.union(*(each.variables for each in values))
    near = [
        entry
        for region in push.ancestors()
        for entry in outline.grid_entries(region)
        if all(each.variables and each.variables <= known for each in entry.subscripts[:2])
    ]
    places = [(entry.place, len(entry.subscripts)) for entry in near]
    exact = [place for place, e in zip(places, near, strict=True) if e.subscripts[0].text in pushed]
    return exact[:1] or places[:1] + ([(f"[{pushed[0]}][{pushed[1]}]", 2)] if pushed[1:] else [])


def _values_in(node: Node) -> list[Node]:
    """Those that a call is given, out of whatever pair or record holds them."""
    inner = node if node.kind == "list" else next((p for p in node.parts if p.kind == "list"), None)
    return [value for part in inner.parts for value in _values_in(part)] if inner else [node]


def _marks_in(region: Node, grid: str, value: str) -> list[Node]:
    return [
        node.parent
        for node in region.all("assign")
        if node.parent and node.is_under("simple") and node.parts[-1].text == value
        if (entry := entry_of(node.parts[0])) and entry.grid == grid
    ]
