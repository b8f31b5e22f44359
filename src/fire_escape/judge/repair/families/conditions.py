"""A test too many or too few. What is added comes from the program's own tests and grids."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, edit, prefix, renamed, replace, suffix
from fire_escape.judge.repair.outline import (
    Outline,
    atoms_of,
    entries_in,
    joined_by,
    prints,
    pushes_of,
)
from fire_escape.judge.trace.flow import is_an_order, loops_around

MOST_BORROWED = 5
MOST_PLACES = 2
FOR_A_BOUND = 4  # a wrong one wants correcting, though the program may pass by luck without it


def without(node: Node, operand: Node) -> Splice:
    left, right = node.parts
    start, end = (left.start, right.start) if operand is left else (left.end, right.end)
    return Splice(start, end, "", node)


def operands(outline: Outline) -> Iterator[tuple[Node, Node]]:
    for node in outline.all("logic"):
        yield from ((node, p) for p in node.parts if p.kind != "logic" or p.sign != node.sign)


def _bounds(outline: Outline) -> set[Node]:
    """The comparisons that keep a subscript within its grid."""
    keys = {key.text for entry in outline.grid_entries(outline.root) for key in entry.subscripts}
    return {
        test
        for test in outline.all("compare")
        if test.sign[:1] in ("<", ">") and not outline.grid_entries(test)
        if any(side.text in keys and side.variables for side in test.parts)
    }


def dropped(outline: Outline) -> Iterator[Edit]:
    bounds = _bounds(outline)
    for node, operand in operands(outline):
        cost = FOR_A_BOUND if operand in bounds else 2
        yield edit(cost, without(node, operand), pattern=operand.text)
    for node in outline.all("sum"):
        if node.parts[1].kind == "name" and node.statement:
            yield edit(3, without(node, node.parts[1]), pattern=(node.sign, node.parts[1].text))
    for node in outline.all("compare"):
        choices = node.parts[-1].parts if node.sign == "in" else []
        for kept in choices if len(choices) == 2 and all(c.kind == "text" for c in choices) else ():
            yield edit(
                1.8, replace(node, f"{node.parts[0].text} == {kept.text}"), pattern=kept.text
            )
    for text in outline.all("text"):  # a label or a leftover beside the answer
        output = text.parent or text
        is_joined = output.sign in ("<<", "+") or output.role == "arguments"
        if is_joined and len(output.parts) == 2 and prints(text.statement or text):
            yield edit(1.8, without(output, text), pattern=text.text)


def maybe_needless(outline: Outline, original: Outline) -> Iterator[Splice]:
    """Drops an operand beside one that an edit has added, if it is new too or asks the same."""
    new, old = (
        Counter(atom.text for test in each.conditions for atom in atoms_of(test))
        for each in (outline, original)
    )
    untouched, bounds = {each.text for each in original.all("logic")}, _bounds(outline)
    for node, operand in operands(outline):
        if (whole := whole_chain(node)).text in untouched:
            continue
        chain = joined_by(node.sign, whole)
        if operand in bounds and [each.text for each in chain].count(operand.text) == 1:
            continue  # the program may pass without it by luck
        added = [each for each in chain if new[each.bare.text] > old[each.bare.text]]
        others = (each for each in added if each is not operand)
        # A test that is new as a whole may need each of its parts, whatever the examples show.
        is_an_addition = operand in added and len(added) < len(chain)
        if any(is_an_addition or _subjects(each) == _subjects(operand) for each in others):
            yield without(node, operand)


def whole_chain(node: Node) -> Node:
    """From `a and b` to `a and b and c`."""
    while node.parent and node.is_under("logic") and node.parent.sign == node.sign:
        node = node.parent
    return node


def _subjects(test: Node) -> set[str]:
    return {entry.node.text for entry in entries_in(test)} or {test.text}


def negated(outline: Outline) -> Iterator[Edit]:
    """A "not" too many or too few. A comparison gets another sign instead."""
    for atom in (atom for test in outline.conditions for atom in atoms_of(test)):
        if atom.kind in ("not", "call", "name", "index", "member") or atom.sign in ("in", "not in"):
            yield edit(2.2, replace(atom, outline.writer.negated(atom)), pattern=atom.text)


def bracketed(outline: Outline) -> Iterator[Edit]:
    """An `and` beside an `or`, without brackets."""
    for node, operand in operands(outline):
        if operand.kind == "logic" and operand is node.parts[0]:  # a && b || c
            opening = prefix(operand.parts[1], "(")._replace(node=node)
            yield edit(1.8, opening, suffix(node, ")"), pattern="right")
        elif operand.kind == "logic":  # a || b && c
            closing = suffix(operand.parts[0], ")")._replace(node=node)
            yield edit(1.8, prefix(node, "("), closing, pattern="left")


def never_reached(outline: Outline) -> Iterator[Edit]:
    """A comparison of times, where some value of a grid stands for no time at all."""
    for node in outline.all("compare"):
        for entry in outline.grid_entries(node) if node.sign[:1] in ("<", ">") else ():
            is_limit = node.parts[node.sign[0] == "<"].holds(entry.node)
            sides = [part.text for part in node.parts]
            values = (value for value in outline.contents[entry.grid] if value not in sides)
            for value, both in product(values, (False, True)):
                test = outline.writer.tests_for(entry.node.text, value)[both]
                splices = outline.writer.joined(node, test, both=both, first=True)
                cost = 1.2 + (is_limit == both) / 10
                yield edit(cost, *splices, pattern=(entry.grid, value, both))


def values_to_come(outline: Outline) -> Iterator[Edit]:
    """A test of an entry that is set only afterwards asks about its new value instead."""
    assignments = [node for node in outline.all("assign") if node.sign == "="]
    for test in filter(is_an_order, outline.all("compare")):
        loop = test.inside("for", "while", "function")
        later = (
            each for each in assignments if loop and loop.holds(each) and each.start > test.end
        )
        values = {each.parts[0].text: each.parts[-1] for each in later}
        for entry in outline.grid_entries(test):
            value = values.get(entry.node.text)
            if value and value.variables and outline.knows(value.variables, test):
                yield edit(1.5, replace(entry.node, value.text))


def borrowed(outline: Outline) -> Iterator[Edit]:
    """A test from elsewhere beside those that are here."""
    writer = outline.writer
    atoms = [a for test in outline.conditions if not test.is_under("for") for a in atoms_of(test)]
    for statement in outline.all("if", "while"):
        if not (test := statement.condition):
            continue
        for rank, other in enumerate(_fitting(outline, atoms, test, statement)[:MOST_BORROWED]):
            is_a_guard = bool(outline.grid_entries(test)) and not outline.grid_entries(other)
            for text in (other.text, writer.negated(other)):
                stricter = writer.joined(test, text, both=not _skips(statement), first=is_a_guard)
                yield edit(2.6 + rank / 10, *stricter)


def _fitting(outline: Outline, atoms: list[Node], test: Node, around: Node) -> list[Node]:
    """Those that could stand here, the ones with most in common first."""
    own = {atom.text for atom in atoms_of(test)}
    fitting = {
        atom.text: atom
        for atom in atoms
        if atom.text not in own and atom.variables & around.variables
        if outline.knows(atom.variables, test)
    }
    known = test.variables
    return sorted(
        fitting.values(), key=lambda a: len(a.variables - known) - len(a.variables & known)
    )


def _skips(statement: Node) -> bool:
    body = statement.statements
    leaves = len(body) == 1 and re.fullmatch(
        r"(?i)(continue|return( false| 0)?)\s*;?", body[0].text
    )
    return statement.kind == "if" and bool(leaves)


def about_grids(outline: Outline) -> Iterator[Edit]:
    """One more test of what any grid holds, at the places that an `if` is about."""
    writer = outline.writer
    for statement in outline.all("if"):
        if not (test := statement.condition) or not statement.inside("for", "while", "function"):
            continue
        around = outline.grid_entries(statement.parent or statement)
        entries = outline.grid_entries(statement) or [
            entry for entry in around if entry.node.variables & test.variables
        ]
        places = list(dict.fromkeys((entry.place, len(entry.subscripts)) for entry in entries))
        skips = _skips(statement)
        for rank, (place, depth) in enumerate(places[:MOST_PLACES]):
            for grid, value in outline.grid_values(depth, statement):
                tests = writer.tests_for(grid + place, value)
                # A number is most often the first value of the grid, which lets a cell through.
                likely = skips if value[-1].isdigit() else not skips
                for text, cost in ((tests[likely], 2), (tests[not likely], 2.6)):
                    splices = writer.joined(test, text, both=not skips)
                    pattern = re.sub(r"\[.*\]", "", text), test.shape
                    yield edit(cost + rank, *splices, pattern=pattern)


def along_shortest_ways(outline: Outline) -> Iterator[Edit]:
    """Let a walk step only to a neighbour whose time is one more, or one less."""
    writer = outline.writer
    for statement in outline.all("if"):
        is_breadth_first = any(map(pushes_of, loops_around(statement)))
        if not (test := statement.condition) or is_breadth_first:
            continue
        steps, skips = outline.steps_at(test), _skips(statement)
        for entry in outline.grid_entries(test):
            back = renamed(entry.node, steps)
            if len(back) > 1 and outline.is_numeric(entry.node):
                for step in ("+ 1", "- 1"):
                    value = f"{writer.copy(entry.node, back)} {step}"
                    added = writer.tests_for(entry.node.text, value)[skips]
                    yield edit(2.4, *writer.joined(test, added, both=not skips))


def other_values(outline: Outline) -> Iterator[Edit]:
    """A test of an entry that compares it with the wrong number, or with nothing."""
    writer = outline.writer
    signs = writer.equal, writer.unequal
    for atom in (atom for test in outline.conditions for atom in atoms_of(test)):
        for entry in entries_in(atom)[:1]:
            for value in outline.contents.get(entry.grid, ()):
                holds, fails = writer.tests_for(entry.node.text, value)
                if atom is entry.node:
                    yield from (edit(1.8, replace(atom, test)) for test in (holds, fails))
                elif atom.sign in signs and value[-1].isdigit() and value not in atom.text:
                    same, opposite = (holds, fails) if atom.sign == writer.equal else (fails, holds)
                    yield edit(1.7, replace(atom, same))
                    yield edit(2.3, replace(atom, opposite))
