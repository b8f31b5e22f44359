"""A test of the grid's four sides that leaves one out, has one wrong, or comes too late."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, edit, replace
from fire_escape.judge.repair.families.conditions import whole_chain
from fire_escape.judge.repair.outline import Outline, atoms_of, calls, counters_of, joined_by
from fire_escape.judge.trace.flow import is_an_order


class _Axis(NamedTuple):
    position: str
    size: str
    first: int  # 1 where the program counts its rows from 1

    @property
    def ends(self) -> list[str]:
        return [str(self.first), self.size if self.first else f"{self.size} - 1"]

    @property
    def beyond(self) -> list[str]:
        above = ">" if self.first else ">="
        return [f"{self.position} < {self.first}", f"{self.position} {above} {self.size}"]

    @property
    def within(self) -> list[str]:
        below = "<=" if self.first else "<"
        return [f"{self.position} >= {self.first}", f"{self.position} {below} {self.size}"]


def whole_tests(outline: Outline) -> Iterator[Edit]:
    """Write a test for the edge, or one of the bounds, out in full, and before all else."""
    limits = _limits(outline)
    for chain in (node for node in outline.all("logic") if whole_chain(node) is node):
        operands, sizes = joined_by(chain.sign, chain), _sizes(outline, limits, chain)
        own = [each for each in operands if _is_about_position(outline, each)]
        compares = [node for each in own for node in each.all("compare")]
        for axes in _axes(_positions(compares, sizes), sizes):
            if any(map(is_an_order, compares)):
                is_and = chain.sign == outline.editing.both
                tests = [test for axis in axes for test in (axis.within if is_and else axis.beyond)]
            else:
                sign = outline.writer.equal
                sign = outline.writer.unequal if chain.sign == outline.editing.both else sign
                tests = [f"{axis.position} {sign} {end}" for axis in axes for end in axis.ends]
            tests += (each.text for each in operands if each not in own)
            yield edit(2.2, replace(chain, f" {chain.sign} ".join(tests)))


def bounds_first(outline: Outline) -> Iterator[Edit]:
    """Pass over a neighbour that lies outside, before a grid is read there."""
    writer, limits, guarded = outline.writer, _limits(outline), set()
    for entry in outline.grid_entries(outline.root):
        positions, statement = [each.text for each in entry.subscripts], entry.node.statement
        is_a_step = len(positions) == 2 and {*positions} <= outline.steps.keys()
        if is_a_step and statement and statement.inside("for") and statement.is_under("block"):
            if statement.parent not in guarded:
                for axes in _axes(positions, _sizes(outline, limits, statement)):
                    test = f" {outline.editing.either} ".join(t for a in axes for t in a.beyond)
                    yield edit(2.6, *writer.before(statement, writer.when(test, "continue")))
            guarded.add(statement.parent)


def _is_about_position(outline: Outline, test: Node) -> bool:
    has_a_compare = any(atom.kind == "compare" for atom in atoms_of(test))
    return has_a_compare and not (outline.grid_entries(test) or test.all("text", "call", "not"))


def _positions(compares: Sequence[Node], sizes: Sequence[str]) -> list[str]:
    sides = (side for compare in compares for side in compare.parts)
    return [*dict.fromkeys(s.text for s in sides if s.variables and s.variables.isdisjoint(sizes))]


def _axes(positions: Sequence[str], sizes: Sequence[str]) -> Iterator[list[_Axis]]:
    """Either way round, and counted from 0 or from 1."""
    if len(positions) == len(sizes) == 2:
        for order, first in product(permutations(sizes), (0, 1)):
            yield [_Axis(*pair, first) for pair in zip(positions, order, strict=True)]


def _sizes(outline: Outline, limits: Sequence[str], at: Node) -> list[str]:
    return [name for name in limits if outline.knows([name], at)][:2]


def _limits(outline: Outline) -> list[str]:
    """The variables that limit a subscript, the commonest first."""
    keys = {key.text for entry in outline.grid_entries(outline.root) for key in entry.subscripts}
    limits = [
        side
        for test in outline.all("compare")
        if any(side.text in keys and side.variables for side in test.parts)
        for side in test.parts
    ]
    loops = (loop for loop in outline.all("for") if counters_of(loop) & keys)
    heads = (head for loop in loops if (head := loop.part("right")))
    limits += (call.arguments[-1] for head in heads for call in calls(head, {"range"}))
    plain = (each for each in limits if not each.all("index", "member", "call"))
    counts = Counter(name for each in plain for name in sorted(each.variables - keys))
    return [name for name, _ in counts.most_common()]
