"""Many edits in one text, each behind a switch, so that one build serves them all.

A *unit* is the smallest expression or statement around an edit that can be chosen at run time,
and a *variant* is another text for it. Each variant stands on its own lines, so that the compiler's
errors tell which ones to leave out. The switch counts in hexadecimal, which the screen does not
take for the size of an array.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fire_escape.judge.languages.editing import SWITCH
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, spliced
from fire_escape.judge.repair.outline import Outline, subscript_of

_FIXED_AT_COMPILE_TIME = ("template_argument_list", "switch_label", "enumerator", "annotation")


class Unit(NamedTuple):
    """With no width, it is a point at which statements are added."""

    start: int
    end: int
    is_statement: bool

    def holds(self, other: "Unit") -> bool:
        if other.start == other.end and self.start < self.end:
            return self.start < other.start < self.end
        return self.start <= other.start and other.end <= self.end


class SwitchedEdit(NamedTuple):
    unit: Unit
    text: str


class Switched(NamedTuple):
    text: str
    settings: dict[SwitchedEdit, str]  # the place in the switch, and the value, that turn each on
    owners: dict[int, list[SwitchedEdit]]  # by line


def variants_of(edit: Edit, outline: Outline) -> list[SwitchedEdit]:
    """None if the edit changes a declaration, and so needs a build of its own."""
    owned = [(unit, splice) for splice in edit.splices if (unit := _unit(splice, outline))]
    units = sorted({unit for unit, _ in owned}) if len(owned) == len(edit.splices) else []
    variants = []
    for unit in units:
        if not any(other != unit and other.holds(unit) for other in units):
            within = [splice for owner, splice in owned if unit.holds(owner)]
            old = outline.text[unit.start : unit.end]
            variants.append(SwitchedEdit(unit, spliced(old, within, unit.start)))
    return variants


def _unit(splice: Splice, outline: Outline) -> Unit | None:
    if splice.adds_statements:
        return Unit(splice.start, splice.start, True)
    chain = [splice.node, *splice.node.ancestors()]
    for node in [] if any(_is_fixed(each, outline) for each in chain) else chain:
        if _is_choosable(node):
            return Unit(node.start, node.end, False)
        if node.kind == "function" or (node.kind == "declaration" and not node.is_under("for")):
            return None
        if node.is_statement:
            return None if node.type.startswith("preproc") else Unit(node.start, node.end, True)
    return None


def _is_fixed(node: Node, outline: Outline) -> bool:
    if node.kind == "declaration" and not node.inside("function"):
        is_constant = {"const", "constexpr", "final"} & {*node.text.partition("=")[0].split()}
        return outline.editing.has_constant_globals or bool(is_constant and not node.all("list"))
    is_label = node.role == "value" and node.is_under("block")
    return node.type in _FIXED_AT_COMPILE_TIME or node.role == "size" or is_label


def _is_choosable(node: Node) -> bool:
    """Whether it is only a value, which `a ? b : c` can stand for."""
    parent = node.parent
    if not parent or node.is_under("simple") or node.kind in ("list", "text", "brackets"):
        return False
    if node.kind in ("compare", "logic", "not", "sum", "number", "truth"):
        return node.kind != "number" or not node.is_under("assign", "jump")
    above = next((each for each in node.ancestors() if each.kind != "brackets"), parent)
    if above.condition is node or above.kind in ("logic", "not"):
        return node.kind != "declaration"
    if node.role == "value" and parent.kind == "declarator":
        return True
    if index := node.inside("index"):
        return subscript_of(index) is node
    is_entry = parent.kind == "list" and parent.role == "value"  # as in `vector<int> times(n)`
    return node.is_variable and (is_entry or parent.type == "dimensions_expr")


def switched(text: str, variants: Iterable[SwitchedEdit]) -> Switched:
    by_unit: dict[Unit, list[SwitchedEdit]] = defaultdict(list)
    for variant in dict.fromkeys(variants):
        by_unit[variant.unit].append(variant)
    insertions: list[_Insertion] = []
    settings: dict[SwitchedEdit, str] = {}
    for place, (unit, own) in enumerate(by_unit.items()):
        settings |= {variant: f"{place} {value}" for value, variant in enumerate(own, 1)}
        insertions += _insertions(unit, f"{SWITCH}[{place:#x}]", own)
    owners: dict[int, list[SwitchedEdit]] = {}
    pieces, at, line = [], 0, 1
    for (start, _, _), texts in sorted(insertions, key=lambda each: each.order):
        for piece, own in [(text[at:start], []), *texts]:
            pieces.append(piece)
            lines = range(line + 1, (line := line + piece.count("\n")) + 1)
            owners |= dict.fromkeys(lines, own) if own else {}
        at = start
    return Switched("".join(pieces) + text[at:], settings, owners)


class _Insertion(NamedTuple):
    order: tuple[int, int, int]  # its position, and two keys that nest what stands there
    texts: list[tuple[str, list[SwitchedEdit]]]


def _insertions(unit: Unit, on: str, own: list[SwitchedEdit]) -> Iterator[_Insertion]:
    width, numbered = unit.end - unit.start, list(enumerate(own, 1))
    if not width:
        added = [(f"\nif ({on} == {k:#x}) {{ {v.text}\n}}", [v]) for k, v in numbered]
        yield _Insertion((unit.start, 0, 1 << 30), [*added, ("\n", [])])
        return
    if unit.is_statement:
        opening, closing = f"\n{{ if ({on} == 0) {{ ", "\n}"
        others = [(f"\nelse if ({on} == {k:#x}) {{ {v.text}\n}}", [v]) for k, v in numbered[:-1]]
        others += [(f"\nelse {{ {own[-1].text}\n}} }}", own[-1:])]
    else:
        opening, closing = f"\n({on} == 0 ? (", ")"
        others = [(f"\n: {on} == {k:#x} ? ({v.text})", [v]) for k, v in numbered[:-1]]
        others += [(f"\n: ({own[-1].text}))", own[-1:])]
    yield _Insertion((unit.start, 1, -width - unit.is_statement), [(opening, own), ("\n", [])])
    yield _Insertion((unit.end, 0, width + unit.is_statement), [(closing, []), *others, ("\n", [])])
