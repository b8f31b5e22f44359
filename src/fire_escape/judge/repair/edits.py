"""Edits to a program's text, and the versions of the program that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from fire_escape.judge.languages.syntax import Node


class Splice(NamedTuple):
    """New text for a stretch of the old, which is `node`, a piece of it or a point beside it."""

    start: int
    end: int
    text: str
    node: Node
    adds_statements: bool = False

    @property
    def order(self) -> tuple[int, int, int]:
        """Texts that are added at one point nest as their nodes do."""
        width = self.node.end - self.node.start + self.adds_statements
        if self.start < self.end:
            return self.start, 2, 0
        return (self.start, 0, width) if self.start >= self.node.end else (self.start, 1, -width)


@dataclass(frozen=True, eq=False)
class Edit:
    """One idea for a repair. The less likely it is, the more it costs.

    Edits with the same `pattern` are one change at several sites, and are also tried together.
    """

    splices: tuple[Splice, ...]
    cost: float
    pattern: object = None
    family: str = ""
    purpose: str = ""
    discount: float = 0  # that its cost has had for lying at the first wrong step

    @property
    def overlaps_itself(self) -> bool:
        ordered = sorted(self.splices, key=lambda splice: splice.order)
        return any(first.end > second.start for first, second in pairwise(ordered))

    def is_part_of(self, text: str) -> bool:
        """Unless a later edit has changed what it wrote."""
        lines = (line.strip() for splice in self.splices for line in splice.text.split("\n"))
        return all(line in text for line in lines)

    def lines_in(self, text: str) -> list[int]:
        return [text.count("\n", 0, splice.start) + 1 for splice in self.splices]


@dataclass(frozen=True, eq=False)
class Version:
    """A program after a chain of edits, each made to the text that the last one left."""

    text: str
    edits: tuple[Edit, ...] = ()

    @property
    def cost(self) -> float:
        return sum(each.cost for each in self.edits)

    @property
    def edited_lines(self) -> list[int]:
        """In its own text, those of its last edit that are not part of a new block."""
        lines, shift = [], 0
        for splice in sorted(self.edits[-1].splices, key=lambda splice: splice.order):
            if "\n" not in splice.text:
                lines.append(self.text.count("\n", 0, splice.start + shift) + 1)
            shift += len(splice.text) - (splice.end - splice.start)
        return lines

    def after(self, edit: Edit) -> "Version":
        return Version(spliced(self.text, edit.splices), (*self.edits, edit))

    def leads_to(self, other: "Version") -> bool:
        return self.edits == other.edits[:-1][: len(self.edits)]


def edit(cost: float, *splices: Splice, pattern: object = None) -> Edit:
    return Edit(splices, cost, pattern)


def together(edits: Sequence[Edit], cost: float) -> Edit:
    splices = tuple(splice for each in edits for splice in each.splices)
    return Edit(splices, cost, family=edits[0].family, purpose=edits[0].purpose)


def replace(node: Node, text: str) -> Splice:
    return Splice(node.start, node.end, text, node)


def prefix(node: Node, text: str) -> Splice:
    return Splice(node.start, node.start, text, node)


def suffix(node: Node, text: str) -> Splice:
    return Splice(node.end, node.end, text, node)


def swap(first: Node, second: Node) -> tuple[Splice, Splice]:
    return replace(first, second.text), replace(second, first.text)


def splice_in(root: Node, start: int, end: int, text: str) -> Splice:
    """For a stretch that was not found by way of the tree."""
    holders = (node for node in root.walk() if node.start <= start and end <= node.end)
    return Splice(start, end, text, min(holders, key=lambda node: len(node.text)))


def spliced(text: str, splices: Iterable[Splice], offset: int = 0) -> str:
    """`text`, which begins at `offset` in the program, with the splices made."""
    pieces, at = list[str](), 0
    for splice in sorted(splices, key=lambda splice: splice.order):
        pieces += text[at : splice.start - offset], splice.text
        at = splice.end - offset
    return "".join(pieces) + text[at:]


def renamed(node: Node, names: dict[str, str]) -> list[Splice]:
    """Splices that put other text for some of the variables or members in a node."""
    found: list[Splice] = []
    for each in node.walk():
        is_named = each.text in names and (each.is_variable or each.kind != "name")
        if is_named and not (found and found[-1].node.holds(each)):
            found.append(replace(each, names[each.text]))
    return found
