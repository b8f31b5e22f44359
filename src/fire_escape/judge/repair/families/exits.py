"""A test for exits that sees only the neighbours of a cell, and so never the start."""

from collections.abc import Iterator
from itertools import permutations, product

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, edit, renamed, replace
from fire_escape.judge.repair.families.expressions import plus
from fire_escape.judge.repair.outline import Outline, counters_of, joined_by, prints
from fire_escape.judge.trace.flow import loops_around


def start_tested(outline: Outline) -> Iterator[Edit]:
    """Copy it to before the loop over the directions, and ask it about the cell in hand."""
    writer = outline.writer
    for node in outline.all("if"):
        test, body = node.condition, node.part("consequence")
        is_final = any(s.sign in ("return", "break") or prints(s) for s in node.statements)
        if not (test and body and (is_final or test.text.count("==") >= 4)):
            continue
        if not (loop := _loop_over_directions(node)):
            continue
        names = _without_the_step(outline, loop)
        if not renamed(test, names):
            continue
        changes = [*renamed(body, names), Splice(body.end, node.end, "", node)]
        times = [each for each in body.walk() if _is_a_result(outline, each)][:1]
        for own, step in product(_without_grids(outline, test), (-1, 0, 1) if times else (0,)):
            about_the_origin = replace(test, writer.copy(own, renamed(own, names)))
            stepped = [plus(time, step) for time in times if step]
            copy = writer.copy(node, [about_the_origin, *changes, *stepped]).removeprefix("el")
            yield edit(1.6 + abs(step) / 20, *writer.before(loop, copy))


def _loop_over_directions(node: Node) -> Node | None:
    """Where one loop gives the step down and another the step across, the outer one."""
    match [loop for loop in loops_around(node) if loop.kind == "for"]:
        case [inner, outer, *_] if outer.statements == [inner]:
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
