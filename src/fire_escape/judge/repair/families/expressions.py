"""Slips within an expression: a sign, a number, a symbol, a pair in the wrong order."""

import re
from collections.abc import Iterator
from itertools import pairwise, permutations, product

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, edit, replace, swap
from fire_escape.judge.repair.outline import PUSHES, Outline, calls, entries_in, is_a_size, prints
from fire_escape.judge.trace.flow import is_an_order

_OTHER_SIGNS: dict[str, dict[str, float]] = {
    "<": {"<=": 1, ">": 2.5, ">=": 3},
    "<=": {"<": 1, ">=": 2.5, ">": 3},
    ">": {">=": 1, "<": 2.5, "<=": 3, "!=": 3},
    ">=": {">": 1, "<=": 2.5, "==": 2.5, "<": 3},
    "==": {"!=": 2.5, "<=": 3, ">=": 3},
    "!=": {"==": 2.5, ">": 3},
    "===": {"!==": 2.5, "<=": 3, ">=": 3},
    "!==": {"===": 2.5, ">": 3},
    "&&": {"||": 2.2},
    "||": {"&&": 2.2},
    "and": {"or": 2.2},
    "or": {"and": 2.2},
    "+": {"-": 2.8},
    "-": {"+": 2.8},
}
_PAIRS = ("true", "false"), ("True", "False"), ("min", "max"), ("=", "+="), ("++", "--")
_OPPOSITES = {one: other for pair in _PAIRS for one, other in permutations(pair)}


def signs(outline: Outline) -> Iterator[Edit]:
    for node in outline.all("compare", "logic", "sum"):
        is_counting = node.is_under("for")
        for index, sign in enumerate(node.signs):
            sides = tuple(part.shape for part in node.parts[index : index + 2])
            for other, cost in _OTHER_SIGNS.get(sign.text, {}).items():
                if (is_counting and cost > 1) or (other[0] in "<>" and node.all("text", "truth")):
                    continue
                splice = Splice(sign.start, sign.end, other, node)
                yield edit(cost + is_counting / 2, splice, pattern=(sign.text, other, sides))
    for node in outline.all("compare", "assign"):
        is_a_statement = node.is_under("simple") and node.sign == "=="
        is_a_test = node.is_under("logic", "brackets") and node.sign == "=" and not node.all("call")
        if node.parent and (is_a_statement or is_a_test):
            splice = replace(node.signs[0], "=" if is_a_statement else "==")
            yield edit(0.5, splice._replace(node=node.parent), pattern=node.sign)


def opposites(outline: Outline) -> Iterator[Edit]:
    """The wrong one of a pair of words or signs."""
    for node in outline.all("truth", "call", "assign", "update"):
        word = node if node.kind == "truth" else node.method or next(iter(node.signs), None)
        is_a_sum = node.kind != "assign" or node.parts[-1].text == "1"
        if word and is_a_sum and (other := _OPPOSITES.get(word.text)):
            splice = replace(word, other)._replace(node=node)
            yield edit(2.3, splice, pattern=(word.text, node.statement and node.statement.shape))
    for node in outline.all("assign"):  # as in `ny = y = dy[i]`, where both signs share a key
        if node.is_under("assign", "declarator") and node.variables & outline.tables:
            yield edit(0.8, replace(node.signs[0], "+")._replace(node=node.parent or node))


def directions(outline: Outline) -> Iterator[Edit]:
    """A wrong entry in a table of steps."""
    for target, value in outline.settings:
        numbers = value.all("number") if target.text in outline.tables else []
        for number, other in product(numbers, ("-1", "0", "1")):
            yield edit(2, replace(number, other))


def off_by_one(outline: Outline) -> Iterator[Edit]:
    for node in outline.nodes:
        cost = _cost_of_a_step(outline, node) if node.statement else None
        if cost and node.parent and outline.is_numeric(node):
            name = node.text if node.kind in ("name", "number") else ""
            for step in (1, -1):
                pattern = step, node.parent.shape, node.role, name
                if not (node.is_under("update", "sum") and (node.text, step) == ("1", -1)):  # + 0
                    yield edit(cost + (step < 0) / 10, plus(node, step), pattern=pattern)
    for node in outline.all("update"):  # as in `return ++time`
        if node.is_under("jump", "list") and len(node.parts) == 1:
            yield edit(1.3, replace(node, node.parts[0].text))


def plus(node: Node, step: int) -> Splice:
    """Add to an expression, as a person would write it."""
    if re.fullmatch(r"-?\d+", node.text):
        return replace(node, str(int(node.text) + step))
    start = node.end
    if node.kind == "sum" and node.sign in "+-" and (last := node.parts[1].text).isdecimal():
        start, step = node.parts[0].end, step + int(node.sign + last)
    return Splice(start, node.end, f" {'+-'[step < 0]} {abs(step)}" if step else "", node)


def _cost_of_a_step(outline: Outline, node: Node) -> float | None:
    """None where one more or less makes no sense."""
    parent, statement = node.parent or node, node.statement or node
    if node.kind == "number":
        if parent.parent in calls(statement, {"tie", "sync_with_stdio", "exit", "memset"}):
            return None
        if is_a_size(node) and node.text not in {*"01234"}:  # one more only puts the failure off
            return None
        is_counting = node.inside("for", "block") is not node.inside("block")
        is_a_term = parent.kind == "sum" and parent.sign in "+-"  # the sum itself is stepped
        return None if len(node.text) > 2 else 1.6 + is_counting + is_a_term / 2
    if parent.kind == "compare":
        is_bound = len(parent.parts) == 2 and any(part.kind == "number" for part in parent.parts)
        are_numbers = is_an_order(parent) or all(map(outline.is_numeric, parent.parts))
        is_fit = are_numbers and not is_bound
        return (
            (1.5 if node is parent.parts[-1] else 2.1) + parent.is_under("for") if is_fit else None
        )
    if parent.kind in ("jump", "choice"):
        return 1.4
    if prints(statement) and (parent.kind == "list" or parent.sign in ("<<", "+")):
        return 1.5
    if node.role in ("right", "value") and parent.kind in ("assign", "declarator"):
        return 2
    if parent.parent in calls(statement, {"min", "max"}):
        return 1.6
    return 2.3 if parent.kind == "list" and calls(statement, PUSHES | {"range"}) else None


def symbols(outline: Outline) -> Iterator[Edit]:
    """The wrong character for a kind of cell."""
    known, writer = outline.problem.syntax.symbols.all.decode(), outline.writer
    floor, wall = known[0], known[1]
    quoted = [n for n in outline.all("text") if len(n.text) == 3 and not n.text[1].isspace()]
    for node in quoted:
        quote, symbol, parent = node.text[0], node.text[1], node.parent or node
        for other in known:
            cost = 2.7 if symbol in known or symbol in "UDLR" else 1.2  # a move is no strange cell
            yield edit(cost, replace(node, quote + other + quote), pattern=(symbol, other))
        if parent.sign in (writer.equal, writer.unequal) and symbol in (wall, floor):
            sign = writer.unequal if parent.sign == writer.equal else writer.equal
            change = replace(parent.signs[0], sign)._replace(node=parent)
            other = wall if symbol == floor else floor
            changes = [change, replace(node, quote + other + quote)]
            if parent.parent and parent.is_under("not"):  # rather than a double negative
                changes = [replace(parent.parent, writer.copy(parent, changes[1:]))]
            yield edit(1.9, *changes, pattern=symbol)


def swaps(outline: Outline) -> Iterator[Edit]:
    """Rows for columns."""
    for node in outline.nodes:
        sizes = [part.parts[0] for part in node.parts if part.type == "dimensions_expr"]
        is_read = node.sign == ">>" and node.parts and node.parts[0].sign == ">>"
        read = [node.parts[0].parts[-1], node.parts[-1]] if is_read else []
        for first, second in pairwise(node.parts if node.kind == "list" else sizes or read):
            if first.kind == second.kind != "text":
                cost = 2.7 if node.kind == "list" and node.role != "left" else 1.7
                yield edit(cost, *swap(first, second), pattern=(first.text, second.text))
    for entry in entries_in(outline.root):
        if len(entry.subscripts) > 1:
            yield edit(2.2, *swap(*entry.subscripts[:2]), pattern=entry.grid)
    for (first, one), (second, other) in pairwise(outline.settings):
        is_close = outline.text.count("\n", first.start, second.start) <= 1
        if is_close and one is not other and one.text == other.text and one.all("call"):
            yield edit(1.8, *swap(first, second))  # two numbers that are read in turn
