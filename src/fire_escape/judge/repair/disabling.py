"""An edit may pass only because it puts code out of action. That is said by removing the code."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.differences import undoings
from fire_escape.judge.repair.edits import Splice, replace, spliced
from fire_escape.judge.repair.families.conditions import operands, without
from fire_escape.judge.repair.families.names import repeats
from fire_escape.judge.repair.outline import POPS, PUSHES, Outline, calls, prints, set_by


class SpareTest(NamedTuple):
    alarm: Splice  # crashes the program whenever the test is reached
    trap: Splice  # and this one whenever it is needed
    removal: Splice


def removals(original: Outline, outline: Outline) -> Iterator[Splice]:
    """Of what has been changed: its branch, its term of a sum, its statement, and its loops."""
    for branch in outline.all("if"):
        is_changed = _is_narrowed(original, outline, branch) or _skips_other_cells(original, branch)
        other = branch.part("alternative")
        if is_changed and not other:
            yield outline.writer.drop(branch)
        elif is_changed and other and (chained := re.match(r"(else\s+|el)?(?=if\b)", other.text)):
            yield replace(
                branch, other.text[chained.end() :] + branch.text[other.end - branch.start :]
            )
    yield from _without_its_flag(original, outline)
    for change in undoings(original.text, outline.root):
        if not change.node.statement or "\n" in outline.text[change.start : change.end]:
            continue  # lines were added or moved
        if repeats(change.node, spliced(change.node.text, [change], change.node.start)):
            continue  # a typing slip, whose line was meant to work
        for node in (change.node, *change.node.ancestors()):
            if node.kind == "function" or _is_needed(node):
                break
            if node.is_variable and node.parent and node.is_under("sum"):
                others = (part for part in node.parent.parts if part is not node)
                yield from (replace(node.parent, other.text) for other in others)
            elif _is_safe_to_drop(outline, node):
                yield outline.writer.drop(node)


def _without_its_flag(original: Outline, outline: Outline) -> Iterator[Splice]:
    """A changed test may only set a flag. Then what that flag guards is done in any case."""
    branches = {each: each.condition for each in outline.all("if") if each.condition}
    is_new = _novelty(original, outline)
    changed = (each for each, test in branches.items() if is_new(test))
    flags = {name for each in changed if not each.statements[1:] for name in set_by(each)}
    for branch, test in branches.items():
        if test.variables and test.variables <= flags and not branch.part("alternative"):
            yield outline.writer.instead(branch, *map(outline.writer.copy, branch.statements))


def spare_tests(original: Outline, outline: Outline) -> Iterator[SpareTest]:
    """A changed test may now always come out one way. Wider tests come first."""
    editing, writer = outline.editing, outline.writer

    def spare(test: Node, removal: Splice, *, always: bool) -> SpareTest:
        word = editing.either if always else editing.both
        trap = replace(test, f"(({test.text}) {word} {editing.crash})")
        return SpareTest(replace(test, f"({editing.crash})"), trap, removal)

    is_new = _novelty(original, outline)

    for branch in outline.all("if"):
        test = branch.condition
        if test and is_new(test) and branch.is_under("block"):
            body = writer.instead(branch, *map(writer.copy, branch.statements))
            yield spare(test, body, always=True)
            if not branch.part("alternative"):
                yield spare(test, writer.drop(branch), always=False)
    for loop in outline.all("for", "while"):
        if (test := loop.condition) and is_new(test) and loop.is_under("block"):
            yield spare(test, writer.drop(loop), always=False)
    for node, operand in operands(outline):
        if is_new(operand):
            yield spare(operand, without(node, operand), always=node.sign == editing.both)


def _novelty(original: Outline, outline: Outline) -> Callable[[Node], bool]:
    """A function that tells whether an edit has written an expression."""
    old, new = (Counter(node.text for node in each.nodes) for each in (original, outline))
    return lambda node: new[node.text] > old[node.text]


def _is_narrowed(original: Outline, outline: Outline, branch: Node) -> bool:
    """Whether an edit has added to its test, so that it is taken less often."""
    if not (test := branch.condition) or test.text in original.text:
        return False
    tests = {each.bare.text for each in test.parts} if test.sign == outline.editing.both else set()
    return any(each.text in tests for each in original.conditions)


def _skips_other_cells(original: Outline, branch: Node) -> bool:
    """Whether an edit has changed the value for which it goes on to the next cell."""
    test, body = branch.condition, [each.type for each in branch.statements]
    is_changed = test is not None and test.sign.startswith("==") and test.text not in original.text
    return is_changed and body == ["continue_statement"]


def _is_safe_to_drop(outline: Outline, node: Node) -> bool:
    """In C, a program may pass by luck without a test of the bounds or a variable's first value."""
    if not (node.kind in ("simple", "for") and node.is_under("block")):
        return False
    stores = {entry.grid for entry in outline.grid_entries(node)}
    if _sets_a_flag_in_vain(outline, node):
        stores |= set_by(node)
    return bool(stores) and stores.isdisjoint(outline.unset_at_first)


def _sets_a_flag_in_vain(outline: Outline, node: Node) -> bool:
    """To a number for which none of the tests of that variable asks."""
    if not (found := re.fullmatch(r"(\w+) ?= ?(-?\d+);?", node.text)):
        return False
    tests = [each for each in outline.all("compare") if each.parts[0].text == found[1]]
    asked = {each.parts[-1].text for each in tests if each.sign == outline.writer.equal}
    return bool(asked) and found[2] not in asked


def _is_needed(node: Node) -> bool:
    """The search and its answers are what the author meant, even where they can be spared."""
    answers = (jump for jump in node.all("jump") if jump.type == "return_statement")
    return node.is_statement and bool(prints(node) or calls(node, PUSHES | POPS) or any(answers))
