"""The loops in which a program looks for the person and the fires, and a list to keep the fires."""

from collections.abc import Iterator
from typing import NamedTuple

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Splice, prefix
from fire_escape.judge.repair.outline import Outline, calls

FIRES, FIRE = "allFires", "eachFire"


class LastFire(NamedTuple):
    """Variables that each fire of a scan overwrites."""

    scan: Node
    counters: list[str]
    saves: list[Node]  # the statements that set them
    variables: set[str]


def scan_around(node: Node) -> list[Node]:
    """The loops over the columns and the rows."""
    return [loop for loop in node.ancestors() if loop.kind in ("for", "while")][:2]


def row_and_column(loops: list[Node]) -> list[str]:
    """The counters of a scan."""
    return [name.text for loop in loops[::-1] for name in loop.all("name")[:1]]


def last_fires(outline: Outline) -> Iterator[LastFire]:
    fire = chr(outline.problem.syntax.symbols.fire)
    for symbol in (each for each in outline.all("text") if each.text[1:-1] == fire):
        finding = symbol.parent if symbol.is_under("block") else symbol.inside("if")  # or a `case`
        loops = scan_around(symbol)
        counters = row_and_column(loops)
        if not (finding and len(counters) == 2):
            continue
        body = finding.parts if finding is symbol.parent else finding.statements
        saves = [each for each in body if _saved_by(each, counters)]
        others = (each for each in body if each not in saves)
        if saves and not any(calls(each, set(outline.functions)) for each in others):
            variables = {name for each in saves for name in _saved_by(each, counters)}
            yield LastFire(loops[1], counters, saves, variables)


def _saved_by(statement: Node, counters: list[str]) -> set[str]:
    """The variables, but for grids, that it sets from the counters of a scan."""
    assignments = statement.all("assign") if statement.kind == "simple" else []
    targets = (each.parts[0] for each in assignments if each.parts[-1].variables & {*counters})
    return {name for target in targets if not target.all("index") for name in target.variables}


def making_beside(outline: Outline, variable: Node, scan: Node, making: str) -> list[Splice]:
    """A list that is known wherever a variable is, and is empty when each scan begins."""
    writer, editing = outline.writer, outline.editing
    if not editing.has_braces or not (declaration := variable.inside("declaration")):
        return writer.before(scan, making)
    static = "static " * ("static" in declaration.text.split())
    declared = prefix(declaration, f"{static}{making}\n{writer.indent(declaration)}")
    emptying = writer.before(scan, editing.emptying.format(queue=FIRES) + editing.end)
    return [declared, *emptying] if outline.problem.syntax.counted else [declared]
