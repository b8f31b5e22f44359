"""A test for exits that sees only the neighbours of a cell, and so never the start."""

import re
from collections.abc import Iterator
from itertools import permutations, product

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, edit, renamed, replace
from fire_escape.judge.repair.families.expressions import plus
from fire_escape.judge.repair.families.scans import row_and_column
from fire_escape.judge.repair.outline import (
    PUSHES,
    Outline,
    calls,
    counters_of,
    joined_by,
    prints,
    set_by,
)
from fire_escape.judge.trace.flow import loops_around


def start_tested(outline: Outline) -> Iterator[Edit]:
    """Move or copy it to before the loop over the directions, and ask it about the cell in hand."""
    writer = outline.writer
    for node in outline.all("if") if not outline.problem.goal else ():  # a goal is never the start
        test, body = node.condition, node.part("consequence")
        is_final = any(s.sign in ("return", "break") or prints(s) for s in node.statements)
        if not (test and body and (is_final or test.text.count("==") >= 4)):
            continue
        if not (loop := _loop_over_directions(outline, node)):
            continue
        names = _without_the_step(outline, loop)
        if not renamed(test, names):
            continue
        changes = [*renamed(body, names), Splice(body.end, node.end, "", node)]
        times = [each for each in body.walk() if _is_a_result(outline, each)][:1]
        sides = _tests_of_the_side(outline, node, loop)
        for own, step in product(_without_grids(outline, test), (-1, 0, 1) if times else (0,)):
            about_the_origin = replace(test, writer.copy(own, renamed(own, names)))
            stepped = [plus(time, step) for time in times if step]
            copy = writer.copy(node, [about_the_origin, *changes, *stepped]).removeprefix("el")
            for side in sides:
                copy = writer.nested(writer.header(side), [copy])
            added = writer.before(loop, copy)
            yield edit(1.6 + abs(step) / 20, *added)
            if node.is_under("block") and not calls(body, PUSHES):
                yield edit(1.5 + abs(step) / 20, *added, _without_its_branch(outline, node))


def _without_its_branch(outline: Outline, node: Node) -> Splice:
    """What it does with a neighbour that is no exit, it does with each."""
    writer, other = outline.writer, node.part("alternative")
    if not other:
        return writer.drop(node)
    rest = other.parts[-1] if other.type == "else_clause" else other
    texts = [*map(writer.copy, rest.statements if rest.kind == "block" else [rest])]
    return writer.instead(node, *(re.sub(r"^el(?=if\b)", "", each) for each in texts))


def _tests_of_the_side(outline: Outline, node: Node, loop: Node) -> list[str]:
    """Where one loop moves both the person and the fire, those that tell which of them it is."""
    of_a_step = set_by(loop) | {*row_and_column(loop.all("for"))}
    tests = []
    for branch in (each for each in node.ancestors() if each.kind == "if" and loop.holds(each)):
        test, body = branch.condition, branch.part("consequence")
        if test and body and test.variables.isdisjoint(of_a_step):
            tests.append(test.text if body.holds(node) else outline.writer.negated(test))
    return tests


def _loop_over_directions(outline: Outline, node: Node) -> Node | None:
    """Where one loop gives the step down and another the step across, the outer one."""
    match [loop for loop in loops_around(node) if loop.kind == "for"]:
        case [inner, outer, *_] if (
            outer.statements == [inner] and not inner.variables & outline.tables
        ):
            return outer
        case [inner, *_]:
            return inner
    return None


def _without_the_step(outline: Outline, loop: Node) -> dict[str, str]:
    """What stands before the loop for each sum and variable that is worked out inside it."""
    counters = {name for each in loop.all("for") for name in counters_of(each)}
    names = {
        total.text: origin.text
        for total in loop.all("sum")
        for origin, offset in permutations(total.parts, 2)
        if total.sign == "+" and offset.variables & counters
    }
    for target, value in outline.settings:
        is_before = outline.knows([target.text], loop) and target.text not in outline.steps
        if loop.holds(target) and value.kind == "sum" and not is_before:
            names[target.text] = names.get(value.text, value.text)
        if loop.holds(target) and value.kind != "sum":  # a pair or a record, made from another
            origins = {names.get(each.text, "").rpartition(".")[0] for each in value.all("sum")}
            if records := origins - {""}:
                names[target.text] = min(records)
    return names


def _without_grids(outline: Outline, test: Node) -> list[Node]:
    """The test, and its first part that looks at no grid, whose marks may differ for the start."""
    joined = joined_by(outline.editing.both, test)
    return [test, *[part.bare for part in joined if not outline.grid_entries(part)][:1]]


def _is_a_result(outline: Outline, node: Node) -> bool:
    is_printed = node.parent is not None and node.parent.sign == "<<"
    is_given = node.is_under("jump", "list") or node.role == "right" or is_printed
    is_known = not node.variables.isdisjoint(outline.variables)
    return is_given and is_known and not node.is_under("sum") and outline.is_numeric(node)
