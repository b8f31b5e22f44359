"""The syntax tree of a program, in the same terms for every language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import final

import tree_sitter

_TYPES_OF_KINDS = {
    "compare": "comparison_operator",
    "logic": "boolean_operator",
    "not": "not_operator",
    "index": "subscript subscript_expression array_access",
    "call": "call call_expression method_invocation",
    "member": "attribute field_expression field_access member_expression",
    "assign": "assignment assignment_expression",
    "update": "augmented_assignment augmented_assignment_expression update_expression",
    "name": "identifier field_identifier property_identifier",
    "number": "integer float number_literal decimal_integer_literal hex_integer_literal number "
    "decimal_floating_point_literal",
    "text": "string string_literal char_literal character_literal template_string",
    "truth": "true false",
    "brackets": "parenthesized_expression condition_clause",
    "list": "argument_list arguments tuple list array initializer_list array_initializer "
    "expression_list pattern_list tuple_pattern list_pattern array_pattern "
    "structured_binding_declarator",
    "choice": "conditional_expression ternary_expression",
    "if": "if_statement elif_clause",
    "while": "while_statement do_statement",
    "for": "for_statement for_range_loop enhanced_for_statement for_in_statement",
    "block": "module block compound_statement statement_block constructor_body case_statement "
    "switch_block_statement_group switch_case",
    "function": "function_definition method_declaration constructor_declaration arrow_function "
    "function_declaration function_expression method_definition lambda_expression",
    "declaration": "declaration local_variable_declaration field_declaration lexical_declaration "
    "variable_declaration",
    "declarator": "init_declarator variable_declarator",
    "simple": "expression_statement",
    "jump": "return_statement break_statement continue_statement",
}
_KINDS = {type: kind for kind, types in _TYPES_OF_KINDS.items() for type in types.split()}
_OPERATORS_OF_KINDS = {
    "compare": "< <= > >= == != === !==",
    "logic": "&& || and or",
    "sum": "+ - * / // %",
}
_BINARY = {sign: kind for kind, signs in _OPERATORS_OF_KINDS.items() for sign in signs.split()}
_MACRO = re.compile(r"#\s*define\s+(\w+)\([^)]*\)\s*(\w+)")  # with the first word of its body
_STATEMENT_MACRO = re.compile(  # its body, without a comment, ends as a statement does
    r"(?m)#\s*define\s+(\w+)(\(?)(?:.*\\\r?\n)*(?:(?!//).)*[;}]\s*(?://.*)?$"
)
_ARGUMENTS = r"\((?:[^()]|\([^()]*\))*\)"


@final
@dataclass(eq=False, repr=False)
class Node:
    """`type` is the grammar's own word, and `kind` the one that all languages share."""

    type: str
    start: int
    end: int
    text: str
    role: str | None  # the name of its field in the parent
    parent: "Node | None"
    kind: str = ""
    parts: list["Node"] = field(default_factory=list)
    signs: list["Node"] = field(default_factory=list)  # its keywords and punctuation

    def part(self, *roles: str) -> "Node | None":
        return next((part for part in self.parts if part.role in roles), None)

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.parts)

    def all(self, *kinds: str) -> list["Node"]:
        return [node for node in self.walk() if node.kind in kinds]

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def inside(self, *kinds: str) -> "Node | None":
        return next((node for node in self.ancestors() if node.kind in kinds), None)

    def holds(self, other: "Node") -> bool:
        return self.start <= other.start and other.end <= self.end

    def is_under(self, *kinds: str) -> bool:
        return self.parent is not None and self.parent.kind in kinds

    @cached_property
    def line(self) -> int:
        """Counted from 1."""
        *_, root = self, *self.ancestors()
        return root.text.count("\n", 0, self.start) + 1

    @property
    def bare(self) -> "Node":
        """Without the brackets around it."""
        return self.parts[-1].bare if self.kind == "brackets" and self.parts else self

    @property
    def sign(self) -> str:
        return self.signs[0].text if self.signs else ""

    @property
    def is_variable(self) -> bool:
        """A name that stands alone, not after a dot or as a keyword."""
        is_label = self.role == "name" and self.parent and self.parent.type in _LABELLED
        return self.type == "identifier" and not is_label and self.role not in _AFTER_A_DOT

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset(node.text for node in self.walk() if node.is_variable)

    @cached_property
    def shape(self) -> str:
        """Its text without names or subscripts, which copies of one piece of code share."""
        if self.kind in ("name", "index", "member"):
            return self.kind
        pieces = sorted(self.parts + self.signs, key=lambda piece: piece.start)
        return " ".join(piece.shape for piece in pieces) or self.text

    @property
    def is_statement(self) -> bool:
        if self.is_under("block"):
            return self.role != "value" and self.type != "switch_label"
        if self.kind == "block" or self.type in ("else_clause", "elif_clause") or not self.parent:
            return False
        return (
            self.role in ("body", "consequence", "alternative")
            and self.is_under("if", "while", "for")
        ) or self.parent.type == "else_clause"

    @property
    def statements(self) -> list["Node"]:
        """Those of a block, or of the body of a loop, a function or an `if`."""
        if self.kind == "block":
            return [part for part in self.parts if part.is_statement]
        body = self.part("body", "consequence")
        return [] if not body else body.statements if body.kind == "block" else [body]

    @property
    def siblings(self) -> list["Node"]:
        """The statements of its block, itself among them."""
        return self.parent.statements if self.parent and self.is_under("block") else [self]

    @property
    def statement(self) -> "Node | None":
        return next((node for node in (self, *self.ancestors()) if node.is_statement), None)

    @property
    def condition(self) -> "Node | None":
        found = self.part("condition")
        if found and found.kind == "simple":  # as some grammars have it in a `for`
            found = found.parts[0]
        return found.bare if found and found.type != "empty_statement" else None

    @property
    def arguments(self) -> list["Node"]:
        found = self.part("arguments")
        return found.parts if found and found.kind == "list" else []

    @property
    def method(self) -> "Node | None":
        """The last name before the brackets of a call."""
        callee = self.part("function", "name") if self.kind == "call" else None
        is_qualified = callee and (callee.kind == "member" or callee.type == "qualified_identifier")
        return callee.parts[-1] if callee and is_qualified else callee

    @property
    def receiver(self) -> "Node | None":
        callee = self.part("function")
        return callee.parts[0] if callee and callee.kind == "member" else self.part("object")


_AFTER_A_DOT = ("attribute", "field")
_LABELLED = ("keyword_argument", "method_invocation")


def parse(text: str, grammar: str) -> Node:
    language = tree_sitter.Language(import_module(f"tree_sitter_{grammar}").language())
    cursor = tree_sitter.Parser(language).parse(_plain(text, grammar)).walk()
    root = node = Node(
        "module" if grammar in ("python", "javascript") else "", 0, len(text), text, None, None
    )
    entering = True
    while True:
        if not (entering and node.type not in _LEAVES and cursor.goto_first_child()):
            node.kind = _kind(node)
            if not node.parent:
                return root
            node = node.parent
            if not (entering := cursor.goto_next_sibling()):
                cursor.goto_parent()
                continue
        found = cursor.node
        assert found
        start, end = found.start_byte, found.end_byte
        child = Node(found.type, start, end, text[start:end], cursor.field_name, node)
        # An operator keeps its two sides, even where a macro leaves a stray word between them.
        is_stray = found.type == "ERROR" and node.type.startswith(("binary_", "assignment_"))
        if not ("comment" in found.type or found.type == "line_continuation" or is_stray):
            (node.parts if found.is_named else node.signs).append(child)
        node = child


_LEAVES = _TYPES_OF_KINDS["text"].split()


def _plain(text: str, grammar: str) -> bytes:
    """One byte for each character, and what hides in macros made plain to the grammar."""
    for macro, bracket in _STATEMENT_MACRO.findall(text):  # without a `;` it runs into the next
        use = rf"{macro}\s*{_ARGUMENTS}" if bracket else rf"{macro}\b"
        bare = rf"(?m)((?:^|[;{{}})]|\belse\b)[ \t]*)({use})(?!\s*;)"
        text = re.sub(bare, lambda found: found[1] + _empty_statement(len(found[2])), text)
    loops = {"for"}
    for macro, word in _MACRO.findall(text):
        if word in loops:
            loops.add(macro)
            # A name of one letter takes the blank before it, to make room for "if".
            name = rf"\b{macro}" if macro[1:] else rf"(?<!define)[ \t]{macro}"
            text = re.sub(rf"{name}(?=\s*\()", "if".ljust(len(macro)), text)
    if grammar == "python":  # which reads `[*input()]` as a call of `*input`
        text = re.sub(r"([\[({,] *)\*(?=\w+[(.[])", r"\1 ", text)
    if grammar == "cpp":  # which reads `r < 0 || r >= n` as a template
        text = re.sub(r"(?<!<)<(?=[^;<>{]*(\|\||&&)\s*[\w(!])", ">", text)
    return re.sub(r"[^\x00-\x7f]", "_", text).encode()


def _empty_statement(length: int) -> str:
    return "{".ljust(length - 1) + "}" if length > 1 else ";"


def _kind(node: Node) -> str:
    if node.type in ("binary_expression", "binary_operator"):
        return _BINARY.get(node.sign, "")
    if node.type in ("unary_expression", "unary_operator"):
        is_negative = node.sign == "-" and node.parts[0].kind == "number"
        if is_negative:
            node.parts = []
        return "number" if is_negative else "not" if node.sign == "!" else ""
    if node.type == "assignment_expression" and node.sign != "=":
        return "update"
    if node.type == "if_statement" and not re.match(r"if\b", node.text):
        return "for"
    return _KINDS.get(node.type, "")
