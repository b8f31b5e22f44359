"""A search that begins at one fire is made to begin at all of them."""

from collections.abc import Iterable, Iterator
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
    for search in filter(pushes_of, outline.all("while")):
        yield from _within_a_scan(outline, search)
        for call in _calls_of(outline, search):
            yield from _for_the_last_fire(outline, search, call)
            yield from _for_each_fire(outline, search, call)


def _calls_of(outline: Outline, search: Node) -> list[Node]:
    """Of the function whose own statement it is."""
    names = {name for name, each in outline.functions.items() if search in each.statements}
    return calls(outline.root, names)


def _loops_over_fires(node: Node) -> list[Node]:
    return [loop for loop in scan_around(node) if not prints(loop)]  # that over the cases prints


def _opening_of(outline: Outline, search: Node, about_a_fire: set[str]) -> _Opening:
    writer, opening, names = outline.writer, _Opening({}, {}), {*about_a_fire}
    callees = {p.receiver.text: p.text.partition("(")[0] for p in pushes_of(search) if p.receiver}
    for statement in search.siblings[: search.siblings.index(search)]:
        queues = sorted(set_by(statement) & callees.keys())
        if statement.variables.isdisjoint(names) and not calls(statement, PUSHES):
            opening.shared[statement] = writer.copy(statement)
        elif queues and (cell := _first_cell(statement)):
            opening.shared[statement] = writer.copy(statement, [replace(cell, "")])
            opening.own[statement] = f"{callees[queues[0]]}({cell.text}){outline.editing.end}"
        else:
            opening.own[statement] = writer.copy(statement)
            names |= set_by(statement)
    return opening


def _first_cell(making: Node) -> Node | None:
    """As in `queue = deque([cell])`."""
    lists = (each for each in making.all("list") if each.role != "arguments")
    return next((each.parts[0] for each in lists if len(each.parts) == 1), None)


def _within_a_scan(outline: Outline, search: Node) -> Iterator[Edit]:
    """The search stands in the loops that find the fires, or in one over a list of them."""
    writer, loops = outline.writer, _loops_over_fires(search)
    opening = _opening_of(outline, search, {*row_and_column(loops)})
    if loops and (own := opening.own):
        changes = [writer.drop(each) for each in opening.shared if each not in own]
        changes += (writer.instead(each, own[each]) for each in opening.shared if each in own)
        scan = writer.copy(loops[-1], [*changes, writer.drop(search)])
        texts = [*opening.shared.values(), scan, writer.copy(search)]
        if _declared_by(opening.shared) & _declared_by(loops[-1].siblings):
            texts = [writer.nested("", texts).lstrip()]  # the person's queue may have the same name
        yield edit(1.4, writer.instead(loops[-1], *texts))


def _declared_by(statements: Iterable[Node]) -> set[str]:
    parts = (part for each in statements if each.kind == "declaration" for part in each.parts)
    return {name.text for part in parts if part.role != "type" for name in part.all("name")[:1]}


def _for_the_last_fire(outline: Outline, search: Node, call: Node) -> Iterator[Edit]:
    """The search's function is called with variables that each fire has overwritten."""
    for last in last_fires(outline):
        cell = [each for each in call.arguments if each.variables & last.variables]
        variable = outline.visible(min(last.variables), call)
        taker = _list_taker(outline, search, call, cell)
        if variable and taker and not last.scan.holds(call):
            making = making_beside(outline, variable.site, last.scan, taker.making)
            adding = outline.writer.after(last.saves[-1], taker.adding(call))
            passing = replace(call, taker.called(call, FIRES))
            yield edit(1.3, *making, *adding, passing, *taker.changes(call))


def _for_each_fire(outline: Outline, search: Node, call: Node) -> Iterator[Edit]:
    """The search's function is called in one loop over the fires, or in two over the cells."""
    writer, statement = outline.writer, call.statement
    loops = _loops_over_fires(call)
    if not (loops and statement and statement.kind in ("simple", "declaration")):
        return
    loop = max(loops, key=lambda each: len(_changing(call, each)))
    if taker := _list_taker(outline, search, call, _changing(call, loop)):
        earlier = statement.siblings[: statement.siblings.index(statement)]
        wipes = [each for each in earlier if _wipes_a_grid(outline, each)]
        changes = [writer.instead(statement, taker.adding(call)), *map(writer.drop, wipes)]
        others = list(taker.changes(call))
        changes += (each for each in others if loop.holds(each.node))  # such as the person's call
        once = writer.copy(statement, [replace(call, taker.called(call, FIRES))])
        texts = taker.making, writer.copy(loop, changes), *map(writer.copy, wipes), once
        outside = (each for each in others if not loop.holds(each.node))
        yield edit(1.4, writer.instead(loop, *texts), *outside)


def _changing(call: Node, loop: Node) -> list[Node]:
    """The arguments that are not the same in each round."""
    names = set_by(loop) | {*row_and_column(loop.all("for", "while"))}
    return [each for each in call.arguments if each.variables & names]


def _wipes_a_grid(outline: Outline, statement: Node) -> bool:
    is_about_a_grid = statement.kind == "simple" and statement.variables & outline.grids.keys()
    return bool(is_about_a_grid) and not outline.grid_entries(statement)


def _list_taker(
    outline: Outline, search: Node, call: Node, cell: list[Node]
) -> "_ListTaker | None":
    """None unless these arguments of the call are a row and a column, or one record."""
    function, words = search.inside("function"), outline.editing.cell_list
    names = parameters_of(function) if function else []
    if not (words and len(cell) in (1, 2) and len(names) == len(call.arguments)):
        return None
    own = {at: names[at].text for at, each in enumerate(call.arguments) if each in cell}
    return _ListTaker(outline, words, search, [*map(_with_its_type, names)], own)


def _with_its_type(parameter: Node) -> Node:
    while parameter.parent and parameter.parent.role != "parameters":
        parameter = parameter.parent
    return parameter


class _ListTaker(NamedTuple):
    """A function whose parameters for one cell give way to a list of cells."""

    outline: Outline
    words: CellList
    search: Node
    parameters: list[Node]
    names: dict[int, str]  # of those for the cell, by their places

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

    def changes(self, call: Node) -> Iterator[Splice]:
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

        for other in _calls_of(self.outline, self.search):
            if other is call or len(other.arguments) != len(call.arguments):
                continue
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
