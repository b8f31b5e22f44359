"""A search that begins at one fire is made to begin at all of them."""

from collections.abc import Iterator
from typing import NamedTuple

from fire_escape.judge.languages.editing import CellList
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, edit, replace
from fire_escape.judge.repair.families.scans import (
    FIRES,
    last_fires,
    making_beside,
    row_and_column,
    scan_around,
)
from fire_escape.judge.repair.outline import PUSHES, Outline, calls, prints, pushes_of, set_by
from fire_escape.judge.trace.sites import parameters_of

CELLS, CELL = "origins", "origin"


class _Opening(NamedTuple):
    """The statements before a search, parted by whether each fire needs them or all share them."""

    shared: dict[Node, str]  # with their texts, which lack any first cell of the queue
    own: dict[Node, str]


def all_at_once(outline: Outline) -> Iterator[Edit]:
    for search in (loop for loop in outline.all("while") if pushes_of(loop)):
        function = search.inside("function")
        names = (name for name, each in outline.functions.items() if each is function)
        if function and search in function.statements:
            sites = calls(outline.root, {*names})
            for call in sites if outline.editing.cell_list else ():
                yield from _called_once(outline, search, call, sites)
        else:
            yield from _after_the_scan(outline, search)


def _opening_of(outline: Outline, search: Node, about_a_fire: set[str]) -> _Opening:
    writer, push = outline.writer, pushes_of(search)[0]
    assert push.receiver
    assert push.method
    opening, names = _Opening({}, {}), {*about_a_fire}
    for statement in search.siblings[: search.siblings.index(search)]:
        if statement.variables.isdisjoint(names) and not calls(statement, PUSHES):
            opening.shared[statement] = writer.copy(statement)
        elif push.receiver.text in set_by(statement) and (cell := _first_cell(statement)):
            opening.shared[statement] = writer.copy(statement, [replace(cell, "")])
            adding = f"{push.receiver.text}.{push.method.text}({cell.text})"
            opening.own[statement] = adding + outline.editing.end
        else:
            opening.own[statement] = writer.copy(statement)
            names |= set_by(statement)
    return opening


def _first_cell(making: Node) -> Node | None:
    """As in `queue = deque([cell])`."""
    lists = (each for each in making.all("list") if each.role != "arguments")
    return next((each.parts[0] for each in lists if len(each.parts) == 1), None)


def _after_the_scan(outline: Outline, search: Node) -> Iterator[Edit]:
    """The search stands in the loops that find the fires."""
    writer, loops = outline.writer, scan_around(search)
    opening = _opening_of(outline, search, {*row_and_column(loops)})
    if len(loops) == 2 and opening.own and not prints(loops[1]):
        own = opening.own
        changes = [
            writer.instead(s, own[s]) if s in own else writer.drop(s) for s in opening.shared
        ]
        scan = writer.copy(loops[1], [*changes, writer.drop(search)])
        texts = *opening.shared.values(), scan, writer.copy(search)
        yield edit(1.4, writer.instead(loops[1], *texts))


def _called_once(outline: Outline, search: Node, call: Node, sites: list[Node]) -> Iterator[Edit]:
    """The search's function is called for each fire, or for the last one. It gets a list."""
    writer, cell_list, statement = outline.writer, outline.editing.cell_list, call.statement
    if not (cell_list and statement and statement.kind in ("simple", "declaration")):
        return
    for last in last_fires(outline):
        fire = [each for each in call.arguments if each.variables & last.variables]
        variable = outline.visible(min(last.variables), call)
        if (
            variable
            and not last.scan.holds(call)
            and (many := _Many.of(outline, search, call, fire))
        ):
            making = making_beside(outline, variable.site, last.scan, many.making)
            adding = writer.after(last.saves[-1], many.adding(call))
            passing = replace(call, many.called(call, FIRES))
            yield edit(1.3, *making, *adding, passing, *many.changes(call, sites))

    loops, changing = [each for each in scan_around(call) if not prints(each)], set[str]()
    for loop in loops:  # the innermost one that changes all of the cell
        changing |= set_by(loop) | {*row_and_column([loop])}
        fire = [each for each in call.arguments if each.variables & changing]
        if many := _Many.of(outline, search, call, fire):
            earlier = statement.siblings[: statement.siblings.index(statement)]
            wipes = [each for each in earlier if _wipes_a_grid(outline, each)]
            changes = [writer.instead(statement, many.adding(call)), *map(writer.drop, wipes)]
            once = writer.copy(statement, [replace(call, many.called(call, FIRES))])
            texts = many.making, writer.copy(loop, changes), *map(writer.copy, wipes), once
            yield edit(1.4, writer.instead(loop, *texts), *many.changes(call, sites))
            return


def _wipes_a_grid(outline: Outline, statement: Node) -> bool:
    is_whole = not statement.variables.isdisjoint(outline.grids) and not outline.grid_entries(
        statement
    )
    return statement.kind == "simple" and is_whole


class _Many(NamedTuple):
    """A function whose parameters for one cell give way to a list of cells."""

    outline: Outline
    words: CellList
    search: Node
    parameters: list[Node]  # whole, with their types
    names: dict[int, str]  # of those for the cell, by their places

    @staticmethod
    def of(outline: Outline, search: Node, call: Node, cell: list[Node]) -> "_Many | None":
        """None unless these arguments of the call are a row and a column, or one record."""
        function, words = search.inside("function"), outline.editing.cell_list
        names = parameters_of(function) if function else []
        if not words or len(names) != len(call.arguments):
            return None
        own = {at: names[at].text for at, each in enumerate(call.arguments) if each in cell}
        keys = {
            k.text
            for entry in outline.grid_entries(search.parent or search)
            for k in entry.subscripts
        }
        is_a_record = len(own) == 1 and keys.isdisjoint(own.values())
        if len(own) != 2 and not is_a_record:
            return None
        whole = [
            next(p for p in (n, *n.ancestors()) if p.parent and p.parent.role == "parameters")
            for n in names
        ]
        return _Many(outline, words, search, whole, own)

    @property
    def _type(self) -> str:
        declared = self.parameters[min(self.names)].part("type")
        return declared.text if declared and len(self.names) == 1 else self.words.pair_type

    @property
    def making(self) -> str:
        return self.words.making.format(type=self._type, cells=FIRES)

    def adding(self, call: Node) -> str:
        return self.words.adding.format(cells=FIRES, cell=self._cell_in(call))

    def called(self, call: Node, cells: str) -> str:
        arguments = self._with_a_list(call.arguments, cells)
        return f"{call.text[: call.arguments[0].start - call.start]}{arguments})"

    def changes(self, call: Node, sites: list[Node]) -> Iterator[Splice]:
        """To the function, and to its other calls, which pass a list of one."""
        writer, heading = self.outline.writer, self.parameters[0].parent
        assert heading
        cells = self.words.parameter.format(type=self._type, cells=CELLS)
        yield replace(heading, f"({self._with_a_list(self.parameters, cells)})")

        opening = _opening_of(self.outline, self.search, {*self.names.values()})
        name = CELL if len(self.names) == 2 else self.names[min(self.names)]
        header = self.words.each.format(type=self._type, cell=name, cells=CELLS)
        loop = writer.nested(header, [*self._unpackings(), *opening.own.values()])
        for statement in opening.own:
            is_last = statement is [*opening.own][-1]
            texts = [text for text in (opening.shared.get(statement), is_last and loop) if text]
            yield writer.instead(statement, *texts) if texts else writer.drop(statement)

        for other in (
            s for s in sites if s is not call and len(s.arguments) == len(call.arguments)
        ):
            alone = self.words.alone.format(cell=self._cell_in(other))
            yield replace(other, self.called(other, alone))

    def _unpackings(self) -> list[str]:
        editing = self.outline.editing
        names = [*self.names.values()] if len(self.names) == 2 else []
        return [f"{editing.integer}{n} = {CELL}[{at}]{editing.end}" for at, n in enumerate(names)]

    def _cell_in(self, call: Node) -> str:
        texts = [call.arguments[at].text for at in self.names]
        return self.words.pair.format(row=texts[0], column=texts[1]) if texts[1:] else texts[0]

    def _with_a_list(self, nodes: list[Node], cells: str) -> str:
        first, *others = self.names
        texts = (cells if at == first else n.text for at, n in enumerate(nodes) if at not in others)
        return ", ".join(texts)
