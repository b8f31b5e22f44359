"""Writes a probe round every expression of a source whose value tells something.

A probe is a call that reports a value and hands it on: `v` for any value, `t` for a truth, `b` for
a row that is about to be indexed, `u` for one whose type cannot be named, and `n` for a
moment with no value.
"""

import re
from collections.abc import Collection, Sequence

from fire_escape.judge.languages.record import Probes
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.sites import (
    Site,
    SiteKind,
    is_literal,
    name_of,
    names_bound_by,
    opened,
    parameters_of,
    place_of,
)

# A probe inside these would not compile, or would report a million steps that tell nothing.
_SEALED = re.compile(
    "ERROR|lambda$|.*comprehension|generator_expression|sizeof|pointer_expression|qualified|"
    "template|type|preproc_(function_)?def|constructor_declaration|delete_statement|dimensions"
)
_NOT_ONE_VALUE = re.compile(r".*(splat|spread|initializer|_list$|pair|argument|slice|reference)")
_IS_A_STATEMENT = ("assignment", "augmented_assignment")  # in Python, so it cannot be wrapped


def with_probes(root: Node, probes: Probes, spared: Collection[int] = ()) -> tuple[str, list[Site]]:
    """The source with its probes, and their sites by number. `spared` lines get none."""
    writer = _Writer(root, probes, spared)
    writer.statement(root)
    pieces, done = [], 0
    for position, _, _, text in sorted(writer.insertions):
        pieces += [root.text[done:position], text]
        done = position
    return "".join([*pieces, root.text[done:]]), writer.sites


class _Writer:
    """Each method on an expression returns the outermost sites that it has made."""

    def __init__(self, root: Node, probes: Probes, spared: Collection[int]) -> None:
        self.root, self.probes, self.spared = root, probes, spared
        self.sites: list[Site] = []
        self.insertions: list[tuple[int, bool, int, str]] = []
        self.functions = {name_of(function) for function in root.all("function")}
        self.macros = set(re.findall(r"#\s*define\s+(\w+)\(", root.text))
        self.variables = {name.text for node in root.walk() for name in _bound_in(node)}
        self.variables |= {"self", "this"}
        sized = (node for node in root.walk() if node.type == "array_declarator")
        fixed = set(re.findall(r"(?m)^(?:#\s*define|const(?:expr)? int)\s+(\w+)", root.text))
        # No template of C++ takes an array whose size is a variable.
        self.untyped = {
            names_bound_by(node)[0].text
            for node in sized
            if node.inside("function")
            and any(size.variables - fixed for size in node.parts[1:])
            and names_bound_by(node)
        }

    def statement(self, node: Node) -> None:
        runs = self.root.type == "module" or node.inside("function")
        if _SEALED.match(node.type):
            return
        if node.kind == "function":
            self._function(node)
        elif runs and node.kind == "simple" and node.parts and node.role != "condition":
            self._simple(node)
        elif runs and node.kind == "declaration":
            self._declaration(node)
        elif runs and node.kind == "jump":
            self._jump(node)
        else:
            heading = self._heading(node) if runs else []
            for part in node.parts:
                if part.role not in ("condition", "update", "increment", "right", "value"):
                    self.statement(part)
            if heading and (body := node.part("body")):
                self._begin(body, heading)

    def _heading(self, node: Node) -> list[str]:
        """Probe what stands before the body, and return the probes to begin the body with."""
        if node.kind == "for" and node.type == "if_statement":  # a macro
            return []
        if condition := node.condition:
            self._condition(condition) if node.kind else self._value(condition)
        if node.kind != "for":
            return []
        if step := node.part("update", "increment"):
            self._expression(step, is_used=False)
        if not (collection := node.part("right", "value")):
            return []
        return self._group("item", node, _bound_in(node), self._expression(collection))

    def _function(self, node: Node) -> None:
        if (body := node.part("body")) and body.kind == "block" and "constexpr" not in _head(node):
            self.statement(body)
            self._begin(body, self._group("entry", node, parameters_of(node), []))

    def _group(
        self, kind: SiteKind, node: Node, names: list[Node], inputs: list[Site]
    ) -> list[str]:
        writes = [self._site("write", name, inputs) for name in names]
        whole = self._site(kind, node, writes, names)
        return [*(self._probe("v", each, each.node.text) for each in writes), self._ended(whole)]

    def _simple(self, node: Node) -> None:
        expression = node.parts[0]
        streamed = _chain(expression, "<<")
        if targets := _chain(expression, ">>")[1:]:
            self._stores(node, targets, [], [])
        elif expression.kind == "call" or streamed[1:]:
            operands = streamed[1:] or expression.arguments
            inputs = self._callee(expression)
            for each in operands:  # a name such as endl may be no value
                is_unsure = streamed[1:] and each.kind == "name"
                inputs += self._expression(each) if is_unsure else self._value(each)
            head = streamed[0] if streamed[1:] else expression.method or expression
            kind: SiteKind = "print" if re.fullmatch(self.probes.printing, head.text) else "call"
            site = self._site(kind, expression, inputs, operands)
            self._around(node, [self._probe("n", site)], [self._ended(site)])
        elif expression.type in _IS_A_STATEMENT or len(_bound_in(expression)) > 1:
            targets, value = [], expression
            while value.kind in ("assign", "update") and (right := value.part("right")):
                targets, value = targets + names_bound_by(value.parts[0]), right
            if targets:
                self._stores(node, targets, self._stored(value), [value])
        else:
            self._expression(expression, is_used=False)

    def _stores(
        self, statement: Node, targets: list[Node], inputs: list[Site], values: Sequence[Node]
    ) -> None:
        """Read each target again once the statement has set it."""
        after = []
        paired = values[0].parts if values and values[0].kind == "list" else []
        for index, target in enumerate(filter(place_of, targets)):
            own = [paired[index]] if 1 < len(targets) == len(paired) else values
            its = [site for site in inputs if any(value.holds(site.node) for value in own)]
            site = self._site("write", target, its + self._indices(target), _held(target, own))
            is_pure = not target.all("call", "update", "assign") and "*" not in target.text[:1]
            after.append(self._probe("v", site, target.text) if is_pure else self._probe("n", site))
        self._around(statement, [], after)

    def _declaration(self, node: Node) -> None:
        if re.match(r"(const\s+)?(static|constexpr)\b", node.text):
            return
        after = []
        for declarator in _declarators(node):
            value = declarator.part("value")
            inputs = self._stored(value) if value else []
            for name in names_bound_by(declarator):
                site = self._site("write", name, inputs, _held(name, [value] if value else []))
                has_value = value and name.text not in self.untyped
                after.append(
                    self._probe("v", site, name.text) if has_value else self._probe("n", site)
                )
        if node.is_under("block") and after and node.line not in self.spared:
            self._insert(node, "", "; " * (node.text[-1] != ";") + "; ".join(after) + ";")

    def _jump(self, node: Node) -> None:
        function = node.inside("function")
        is_void = function is not None and "void" in _head(function).split()
        values = node.parts if node.type == "return_statement" and not is_void else []
        # Inside a probe, a variable of C++ would be copied, and a grid would lose its identity.
        named = [e for e in values if e.kind == "name" and e.text in self.variables - self.untyped]
        reads = [self._site("read", name, []) for name in named]
        site = self._site("jump", node, reads or self._all(values), values)
        before = (self._probe("v", read, read.node.text) for read in reads)
        self._around(node, [self._probe("n", site), *before], [])

    def _expression(self, node: Node, is_used: bool = True) -> list[Site]:
        if _SEALED.match(node.type) or is_literal(node):
            return []
        if node.kind == "function":
            self._function(node)
            return []
        if node.kind in ("logic", "not", "compare"):
            return self._condition(node)
        if node.kind in ("assign", "update"):
            return self._assignment(node)
        if node.kind == "call":
            return self._call(node, is_used)
        if place := place_of(node):
            if place.variable in self.variables or place.keys or node.all("call", "index"):
                return [self._wrapped("v", "read", node, self._indices(node))]
            return []
        condition = node.condition or node.parts[1] if node.kind == "choice" else None
        sites = self._condition(condition) if condition else []
        for part in node.parts:
            is_label = part.role in ("name", "key", "type", "constructor")
            if not is_label and not (condition and part.holds(condition)):
                sites += self._expression(part, is_used and node.type != "comma_expression")
        return sites

    def _value(self, node: Node) -> list[Site]:
        """Like `_expression`, but its own value, or each value of a bundle, is surely reported."""
        if node.kind == "brackets" and node.parts:
            return self._value(node.bare)
        if node.kind != "call" and (inside := opened(node)) != [node]:
            return self._all(inside)
        sites = self._expression(node)
        is_reported = any(site.node is node for site in sites)
        is_unfit = _SEALED.match(node.type) or _NOT_ONE_VALUE.match(node.type) or is_literal(node)
        if is_reported or is_unfit or node.kind in ("function", "call"):
            return sites
        return [self._wrapped("v", "value", node, sites)]

    def _all(self, nodes: Sequence[Node], is_wanted: bool = True) -> list[Site]:
        visit = self._value if is_wanted else self._expression
        return [site for node in nodes for site in visit(node)]

    def _stored(self, value: Node) -> list[Site]:
        """A plain value needs no probe, since the place that it goes to has one."""
        is_bundle = opened(value)[1:] and value.type != "argument_list"
        return self._value(value) if is_bundle else self._expression(value)

    def _indices(self, node: Node) -> list[Site]:
        place = place_of(node)
        assert place
        base = place.rows[0] if place.rows else node
        while base.kind == "member":
            base = base.parts[0]
        sites = [] if base.kind == "name" or not base.parts else self._expression(base)
        for row in place.rows:
            sites.append(self._wrapped("b", "row", row, []))
        return sites + self._all(place.keys)

    def _assignment(self, node: Node) -> list[Site]:
        target, value = node.parts[0].bare, node.part("right")
        inputs = self._stored(value) if value else []
        if not place_of(target):
            return inputs
        inputs += self._indices(target)
        site = self._site("write", target, inputs, _held(target, [value] if value else []))
        site.change = {"++": 1, "--": -1}.get(node.text[-2:], 0) if not value else 0
        self._wrap(node, "v", site)
        return [site]

    def _call(self, node: Node, is_used: bool) -> list[Site]:
        name = node.method.text if node.method else ""
        inputs = self._all(node.arguments, name not in self.macros) + self._callee(node)
        if not is_used or name in self.macros:
            return inputs
        is_print = re.fullmatch(self.probes.printing, name)
        site = self._site("print" if is_print else "call", node, inputs, node.arguments)
        self._wrap(node, "v", site, announced=name in self.functions)
        return [site]

    def _callee(self, node: Node) -> list[Site]:
        acted_on = node.receiver or node.part("function") if node.kind == "call" else None
        is_idle = not acted_on or acted_on.text in (*self.functions, "self", "this")
        return self._expression(acted_on) if acted_on and not is_idle else []

    def _condition(self, node: Node) -> list[Site]:
        if is_literal(node) or node.kind == "declaration":
            return []
        return [self._wrapped("t", "test", node, self._parts(node))]

    def _parts(self, node: Node) -> list[Site]:
        node = node.bare
        if node.kind in ("logic", "not"):
            return [site for part in node.parts for site in self._parts(part)]
        if is_literal(node):
            return []
        inputs = self._all(node.parts) if node.kind == "compare" else self._expression(node)
        return [self._wrapped("t", "part", node, inputs)]

    def _site(
        self, kind: SiteKind, node: Node, inputs: list[Site], values: Sequence[Node] = ()
    ) -> Site:
        operands = tuple(each for value in values for each in opened(value))
        self.sites.append(Site(len(self.sites), kind, node, inputs, operands))
        return self.sites[-1]

    def _wrapped(self, probe: str, kind: SiteKind, node: Node, inputs: list[Site]) -> Site:
        self._wrap(node, probe, site := self._site(kind, node, inputs))
        return site

    def _wrap(self, node: Node, probe: str, site: Site, announced: bool = False) -> None:
        number = self._probe("n", site) if announced else site.number
        label = f"{node.text}: " * (node.type == "shorthand_property_identifier")
        is_whole = probe == "b" or site.node.kind == "name"
        if is_whole and site.node.text.partition("[")[0] in self.untyped:
            probe = "u"
        if site.line not in self.spared:
            self._insert(node, f" {label}{self.probes.prefix}{probe}({number}, ", ")")

    def _probe(self, probe: str, site: Site, *value: str) -> str:
        return f"{self.probes.prefix}{probe}({', '.join([str(site.number), *value])})"

    def _ended(self, site: Site) -> str:
        return self._probe("v", site, "0")

    def _around(self, statement: Node, before: list[str], after: list[str]) -> None:
        opening = "".join(f"{probe}; " for probe in before)
        closing = "".join(f"; {probe}" for probe in after)
        if self.probes.has_braces:
            is_ended = statement.text.endswith(";")
            opening, closing = "{" + opening, f"{closing};"[is_ended:] + "}"
        if statement.line not in self.spared:
            self._insert(statement, opening, closing)

    def _begin(self, body: Node, probes: list[str]) -> None:
        if body.line in self.spared:
            return
        if self.probes.has_braces:
            self._insert(body, "{" + "; ".join(probes) + "; ", "}")
        elif body.statements:
            first = body.statements[0]
            indent = self.root.text[: first.start].rpartition("\n")[2]
            self._insert(
                first, "; ".join(probes) + (f"\n{indent}" if indent.isspace() else "; "), ""
            )

    def _insert(self, node: Node, opening: str, closing: str) -> None:
        """What is inserted later goes outside."""
        if not self.root.text[: node.start][-1:].isalnum():  # as in `if(x)return-y`
            opening = opening.lstrip(" ")
        order = len(self.insertions)
        self.insertions += [(node.start, True, -order, opening), (node.end, False, order, closing)]


def _head(function: Node) -> str:
    return function.text.partition("(")[0]


def _held(target: Node, values: Sequence[Node]) -> list[Node]:
    """The keys of an element, and then what is stored in it."""
    place = place_of(target)
    is_bundle = len(values) == 1 and values[0].kind != "call" and opened(values[0])[1:]
    return [*(place.keys if place else ()), *(values if is_bundle else [target])]


def _declarators(declaration: Node) -> list[Node]:
    return [part for part in declaration.parts if "declarator" in (part.role, part.kind)]


def _bound_in(node: Node) -> list[Node]:
    if node.kind == "function":
        return parameters_of(node)
    if node.kind == "declaration":
        return [name for each in _declarators(node) for name in names_bound_by(each)]
    binds = node.kind in ("assign", "declarator", "for")
    own = node.part("left", "declarator", "name") if binds else None
    return names_bound_by(own) if own else []


def _chain(node: Node, sign: str) -> list[Node]:
    """The operands of `a << b << c`."""
    is_link = node.type == "binary_expression" and node.sign == sign
    return [*_chain(node.parts[0], sign), node.parts[1]] if is_link else [node]
