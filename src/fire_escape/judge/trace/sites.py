"""The places in a source that get a probe, and the shapes of expression that they look for."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from fire_escape.judge.languages.syntax import Node

SiteKind = Literal[
    "read",  # of a variable, a field or an element
    "write",
    "row",  # what is about to be indexed: its identity and its length
    "value",  # of any other expression
    "part",  # of a condition
    "test",  # a whole condition
    "call",
    "print",
    "entry",  # into a function, with its arguments
    "item",  # of a loop over a collection
    "jump",
]

_NAMES = ("identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern")
_WRAPPERS = ("value", "arguments")  # the roles under which a constructor holds its list
_BUNDLES = ("object_creation_expression", "array_creation_expression", "new_expression")
_BUNDLES_OF_C = ("compound_literal_expression", "initializer_pair")


class Storage(NamedTuple):
    """`grid[r][c].seen` has the root `grid`, the rows `grid` and `grid[r]`, and a field."""

    root: str
    rows: tuple[Node, ...]
    keys: tuple[Node, ...]
    field: str

    @property
    def variable(self) -> str:
        return re.split(r"\W", self.root)[0]


@dataclass(eq=False)
class Site:
    number: int
    kind: SiteKind
    node: Node
    inputs: "list[Site]"  # the nearest probes inside it
    operands: tuple[Node, ...] = ()  # what it stores or passes on, with bundles opened
    change: int = 0  # that `i++` makes after it has given its value

    @property
    def line(self) -> int:
        return self.node.line

    @cached_property
    def place(self) -> Storage | None:
        return place_of(self.node) if self.kind in ("read", "write") else None

    @cached_property
    def subject(self) -> str:
        """The grid, queue or function that it acts on."""
        if self.place:
            return self.place.root
        acted_on = self.node.receiver or self.node.method if self.node.kind == "call" else None
        return (acted_on or self.node).text


def place_of(node: Node) -> Storage | None:
    rows: list[Node] = []
    keys: list[Node] = []
    field = ""
    while node.kind == "member" and any(each.kind == "index" for each in _spine(node)):
        node, field = node.parts[0], f".{node.parts[-1].text}{field}"
    while node.kind == "index":
        row, *inside = (part for part in node.parts if part.type != "optional_chain")
        rows.insert(0, row)
        keys[:0] = inside[0].parts if inside[0].type == "subscript_argument_list" else inside
        node = row.bare
    is_named = node.kind == "member" or node.type in _NAMES
    return Storage(node.text, tuple(rows), tuple(keys), field) if is_named or rows else None


def _spine(node: Node) -> Iterator[Node]:
    while node.kind == "member":
        yield (node := node.parts[0])


def opened(node: Node) -> list[Node]:
    """The values of a bundle such as `{r, c}` or `new Point(r, c)`; anything else is one value."""
    node = node.bare
    if node.kind == "list" or node.type == "object":
        inside = node.parts
    elif node.type in ("pair", "keyword_argument", *_BUNDLES, *_BUNDLES_OF_C):
        inside = [part for part in node.parts if part.role in _WRAPPERS]
    elif node.kind == "call" and len(node.arguments) > 1:
        inside = node.arguments
    else:
        return [node]
    return [value for part in inside for value in opened(part)]


def names_bound_by(node: Node) -> list[Node]:
    """The places that a parameter, a declarator or the left side of an assignment sets."""
    if node.type in _NAMES or node.kind in ("index", "member"):
        return [node]
    if node.kind == "call":  # as in tie(r, c) = ...
        return node.arguments
    if node.type == "pair_pattern":
        return names_bound_by(node.parts[-1])
    inside = [own] if (own := node.part("declarator", "name", "left")) else node.parts
    parts = (part for part in inside if part.role not in ("type", "size") and part.type != "type")
    return [name for part in parts if part.type != "modifiers" for name in names_bound_by(part)]


def is_literal(node: Node) -> bool:
    return node.kind in ("number", "text", "truth") or node.type in ("null", "none", "null_literal")


def literal_value(node: Node) -> object:
    return _spelt_as(node.text.title() if node.kind == "truth" else node.text)


@lru_cache(maxsize=1024)
def _spelt_as(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return None


def symbols_in(node: Node) -> set[str]:
    """What it has in quotes, such as the `D` of `grid[r][c] == 'D'`."""
    return {text.text[1:-1] for text in node.all("text")}


def name_of(function: Node) -> str:
    """Its own name, or that of the variable which holds it."""
    holder = function.parent if function.is_under("declarator", "assign") else function
    named = holder and holder.part("name", "declarator", "left")
    return names[0].text if named and (names := named.all("name")) else ""


def is_in_main(node: Node) -> bool:
    function = node.inside("function")
    return bool(function and re.match(r"[\w\s]*\bmain\b", function.text))


def parameters_of(function: Node) -> list[Node]:
    body = function.part("body")
    heading = (node for part in function.parts if part is not body for node in part.walk())
    found = next((node for node in heading if node.role in ("parameters", "parameter")), None)
    return [name for name in names_bound_by(found) if name.text != "self"] if found else []


def stores_a_literal(target: Node) -> bool:
    return target.parent is not None and is_literal(target.parent.parts[-1])


def calls_of_itself(node: Node) -> list[Node]:
    """Of the function that holds it."""
    function = node.inside("function")
    calls = function.all("call") if function else []
    return [c for c in calls if function and c.method and c.method.text == name_of(function)]
