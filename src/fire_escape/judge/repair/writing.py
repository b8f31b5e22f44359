"""Writes new code in the words of the program's language, indented like the code around it."""

import re
from collections.abc import Iterable, Sequence

from fire_escape.judge.languages.editing import Editing
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Splice, prefix, replace, spliced, suffix

_OPPOSITES = {"<": ">=", "<=": ">", "==": "!=", "===": "!==", "in": "not in"}
_OPPOSITES |= {opposite: sign for sign, opposite in _OPPOSITES.items()}


class Writer:
    def __init__(self, root: Node, editing: Editing) -> None:
        self.text, self.editing = root.text, editing
        is_strict = any(each.sign == "===" for each in root.all("compare"))
        self.equal, self.unequal = ("===", "!==") if is_strict else ("==", "!=")
        first_indent = re.search(r"[:{]\s*\n([ \t]+)\w", root.text)
        self._step = first_indent[1] if first_indent else "    "
        self._rest_of_line = re.compile(rf"(?m)[ \t;]*({editing.comment}.*)?$")

    def negated(self, node: Node) -> str:
        if node.kind == "not":
            return node.parts[0].text
        if node.kind == "compare" and len(node.signs) == 1 and node.sign in _OPPOSITES:
            return self.copy(node, [replace(node.signs[0], _OPPOSITES[node.sign])])
        is_compound = node.kind in ("compare", "logic", "sum")
        return self.editing.negation + (f"({node.text})" if is_compound else node.text)

    def tests_for(self, subject: str, value: str) -> tuple[str, str]:
        """That it has this value, and that it has not."""
        if value.lower() == "true":
            return subject, self.editing.negation + subject
        return f"{subject} {self.equal} {value}", f"{subject} {self.unequal} {value}"

    def joined(self, node: Node, test: str, *, both: bool, first: bool = False) -> list[Splice]:
        """Make `node` one of two tests, with only the brackets that are needed."""
        word = self.editing.both if both else self.editing.either
        opening, closing = (f"{test} {word} ", "") if first else ("", f" {word} {test}")
        if both and node.kind == "logic" and node.sign != word:
            opening, closing = f"{opening}(", f"){closing}"
        if node.parent and node.is_under("logic") and node.parent.sign != word:
            opening, closing = f"({opening}", f"{closing})"
        return [each for each in (prefix(node, opening), suffix(node, closing)) if each.text]

    def when(self, test: str, statement: str) -> str:
        return f"{self.header(test)} {statement}{self.editing.end}"

    def header(self, test: str) -> str:
        return f"if ({test})" if self.editing.has_braces else f"if {test}:"

    def nested(self, header: str, statements: Iterable[str]) -> str:
        body = "\n".join(["", *statements]).replace("\n", "\n" + self._step)
        return f"{header} {{{body}\n}}" if self.editing.has_braces else header + body

    def instead(self, statement: Node, *texts: str) -> Splice:
        text = "\n".join(texts).replace("\n", "\n" + self.indent(statement))
        is_alone = statement.is_statement and not statement.is_under("block")
        return replace(statement, f"{{ {text} }}" if is_alone else text)

    def indent(self, node: Node) -> str:
        lead = self._lead(node)
        return lead[: len(lead) - len(lead.lstrip())]

    def copy(self, node: Node, splices: Sequence[Splice] = ()) -> str:
        """Its text, as if it stood at the margin."""
        return spliced(node.text, splices, node.start).replace("\n" + self.indent(node), "\n")

    def before(self, statement: Node, *texts: str) -> list[Splice]:
        text = self._lines(statement, [*texts, ""])
        if not statement.is_under("block"):
            return [prefix(statement, "{ " + text.rstrip() + " "), suffix(statement, " }")]
        return [Splice(statement.start, statement.start, text, statement, True)]

    def after(self, statement: Node, *texts: str) -> list[Splice]:
        text = self._lines(statement, ["", *texts])
        if not statement.is_under("block"):
            return [prefix(statement, "{ "), suffix(statement, f" {text.lstrip()} }}")]
        rest = self._rest_of_line.match(self.text, statement.end)
        at = rest.end() if rest and text[0] == "\n" else statement.end
        return [Splice(at, at, text, statement, True)]

    def drop(self, statement: Node) -> Splice:
        if self.editing.has_braces:
            return replace(statement, "" if statement.is_under("block") else "{}")
        is_followed = not self._rest_of_line.match(self.text, statement.end)
        is_needed = len(statement.siblings) == 1 or self._lead(statement).strip() or is_followed
        return replace(statement, "pass" if is_needed else "")

    def _lead(self, node: Node) -> str:
        return self.text[self.text.rfind("\n", 0, node.start) + 1 : node.start]

    def _lines(self, beside: Node, texts: Sequence[str]) -> str:
        gap = "\n" if not self._lead(beside).strip() else " " if self.editing.has_braces else "; "
        return gap.join(texts).replace("\n", "\n" + self.indent(beside))
