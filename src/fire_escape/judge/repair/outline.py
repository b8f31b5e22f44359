"""What the edits need to know about a program: its variables, grids, queues and tests."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from fire_escape.judge.languages.record import Language
from fire_escape.judge.languages.syntax import Node, parse
from fire_escape.judge.repair.writing import Writer
from fire_escape.problems.table import Problem

PUSHES = {"append", "appendleft", "push", "push_back", "emplace", "emplace_back", "add", "offer"}
PUSHES |= {"addLast", "offerLast", "enqueue", "put", "pb"}
POPS = {"pop", "popleft", "pop_front", "pop_back", "poll", "pollFirst", "remove", "removeFirst"}
POPS |= {"shift", "dequeue", "front", "peek", "top", "heappop"}
_OUTPUT = re.compile(r"\b(print\w*|puts|cout|console\.log|write)\b")
_INPUT = re.compile(
    r"\b(input|cin|scanf|stdin|read\w*|next[A-Z]\w*(?=\()|next(?=\()|gets|getline)\b"
)
_DECLARING = (
    "parameter_declaration",
    "formal_parameter",
    "for_range_loop",
    "enhanced_for_statement",
)
_CLASSES = ("field_declaration_list", "class_body")
_HUGE = re.compile(r"\w+[._](MAX|MAX_VALUE|inf|maxsize)|float\(.inf.\)|Infinity|inf")


class Variable(NamedTuple):
    name: str
    type: str  # empty where the language declares none
    scope: Node
    site: Node  # the name, where it is declared or first set

    @property
    def known_from(self) -> int:
        declarator = self.site.parent if self.site.is_under("declarator") else None
        return (declarator or self.site).end


class Entry(NamedTuple):
    """An entry of an array, with all its subscripts."""

    node: Node
    grid: str
    subscripts: tuple[Node, ...]

    @property
    def place(self) -> str:
        return self.node.text[len(self.grid) :]


def entry_of(node: Node) -> Entry | None:
    is_a_row = node.parent and node.is_under("index") and node is node.parent.parts[0]
    if node.kind != "index" or is_a_row:
        return None
    base, subscripts = node, list[Node]()
    while base.kind == "index":
        subscripts.insert(0, subscript_of(base))
        base = base.parts[0]
    return Entry(node, base.text, tuple(subscripts))


def subscript_of(node: Node) -> Node:
    last = node.parts[-1]
    return last.parts[0] if last.type == "subscript_argument_list" and last.parts else last


def entries_in(node: Node) -> list[Entry]:
    return [entry for each in node.walk() if (entry := entry_of(each))]


def atoms_of(condition: Node) -> list[Node]:
    """The tests that `and` and `or` join."""
    bare = condition.bare
    return [a for part in bare.parts for a in atoms_of(part)] if bare.kind == "logic" else [bare]


def joined_by(sign: str, test: Node) -> list[Node]:
    """The operands of a chain such as `a and b and c`. One in brackets stays whole."""
    is_link = test.kind == "logic" and test.sign == sign
    return [each for part in test.parts for each in joined_by(sign, part)] if is_link else [test]


def calls(node: Node, methods: set[str]) -> list[Node]:
    return [call for call in node.all("call") if call.method and call.method.text in methods]


def pushes_of(loop: Node) -> list[Node]:
    """The calls by which a `while` adds to a queue that it takes from."""
    queues = {
        pop.receiver.text for pop in calls(loop, POPS) if pop.receiver and loop.kind == "while"
    }
    return [push for push in calls(loop, PUSHES) if push.receiver and push.receiver.text in queues]


def prints(node: Node) -> bool:
    code = node.all("name", "member") if _OUTPUT.search(node.text) else []  # not in a comment
    return any(_OUTPUT.search(each.text) for each in code)


def reads(node: Node) -> bool:
    return bool(_INPUT.search(node.text))


def targets_of(node: Node) -> list[Node]:
    """The variables that an assignment or a declarator sets as a whole."""
    target = node.parts[0]
    while target.type in ("array_declarator", "pointer_declarator", "reference_declarator"):
        target = target.parts[0]
    return [n for n in (target.parts if target.kind == "list" else [target]) if n.is_variable]


def is_a_size(node: Node) -> bool:
    above = [each for each in node.ancestors() if not node.statement or node.statement.holds(each)]
    if any(each.type in ("array_declarator", "dimensions_expr") for each in above):
        return True
    is_repeated = node.parent and node.parent.sign == "*" and node.parent.parts[0].kind == "list"
    sizing = any(each.method and each.method.text in ("range", "Array") for each in above)
    return bool(is_repeated or (sizing and node.inside("assign", "declarator")))


def counters_of(loop: Node) -> set[str]:
    """The variables in its heading."""
    heading = (
        part for part in loop.parts if part.role not in ("body", "consequence")
    )  # of a macro
    return {name for part in heading for name in part.variables}


def set_by(node: Node) -> set[str]:
    return {name.text for each in node.all("assign", "declarator") for name in targets_of(each)}


class Outline:
    def __init__(self, text: str, language: Language, problem: Problem) -> None:
        assert language.grammar
        assert language.editing
        self.text, self.editing, self.problem = text, language.editing, problem
        self.root = parse(text, language.grammar)
        self.writer = Writer(self.root, language.editing)
        self.nodes = list(self.root.walk())
        self.statements = [node for node in self.nodes if node.is_statement]
        self.variables: dict[str, list[Variable]] = defaultdict(list)
        for variable in self._declared():
            self.variables[variable.name].append(variable)

    def all(self, *kinds: str) -> list[Node]:
        return [node for node in self.nodes if node.kind in kinds]

    def visible(self, name: str, at: Node) -> Variable | None:
        """The innermost variable of that name which has been declared by then."""
        found = [
            each
            for each in self.variables.get(name, ())
            if each.scope.holds(at) and (each.known_from <= at.start or self._is_outer(each, at))
        ]
        return max(found, key=lambda each: each.scope.start, default=None)

    def _is_outer(self, variable: Variable, at: Node) -> bool:
        function = at.inside("function")
        is_known = not self.editing.declares_first or variable.scope.type in _CLASSES
        return is_known and bool(function and not function.holds(variable.site))

    def knows(self, names: Iterable[str], at: Node) -> bool:
        return all(self.visible(name, at) for name in names if name in self.variables)

    def _declared(self) -> Iterator[Variable]:
        for node in self.nodes:
            holders: list[Node] = []
            if node.kind == "declaration" or node.type in _DECLARING:
                holders = [part for part in node.parts if part.role in ("declarator", "name")]
                holders = holders or [part for part in node.parts if part.kind == "declarator"]
            elif node.kind == "for" and node.type == "if_statement":  # a macro, as in `rep(i, n)`
                holders = node.parts[0].all("name")[:1]
            elif self.editing.is_typed:
                continue
            elif node.type in ("parameters", "formal_parameters"):
                holders = node.parts
            elif node.kind in ("assign", "for") or node.type == "for_in_clause":
                holders = [p for p in node.parts if p.role == "left" and p.kind in ("name", "list")]
            type = node.part("type")
            for site in (site for holder in holders for site in _declared_names(holder)):
                yield Variable(site.text, type.text if type else "", self._scope(node), site)

    def _scope(self, node: Node) -> Node:
        if node.type == "for_in_clause" and node.parent:
            return node.parent
        if not self.editing.has_braces or node.kind == "assign" or node.text.startswith("var "):
            return node.inside("function") or self.root
        scopes = (node, *node.ancestors())
        is_scope = (
            s for s in scopes if s.kind in ("block", "for", "function") or s.type in _CLASSES
        )
        return next(is_scope, self.root)

    @cached_property
    def unset_at_first(self) -> set[str]:
        """The variables of functions that are declared without a value."""
        sites = (each.site for group in self.variables.values() for each in group)
        local = (site for site in sites if site.inside("function"))
        return {site.text for site in local if _whole_declarator(site).is_under("declaration")}

    def keeps_assignments(self, edited: str) -> bool:
        """In C and C++, a variable that has lost one may hold the right value by chance."""
        if not self.unset_at_first:
            return True
        assignment, needed = self._assignments_to_unset
        return len(assignment.findall(edited)) >= needed

    @cached_property
    def _assignments_to_unset(self) -> tuple[re.Pattern[str], int]:
        """Their pattern, and their number."""
        names = "|".join(map(re.escape, self.unset_at_first))
        assignment = re.compile(rf"\b({names}) *=(?!=)")
        return assignment, len(assignment.findall(self.text))

    @cached_property
    def conditions(self) -> list[Node]:
        """Every whole test, be it of an `if`, of a loop or a value that is returned or kept."""
        found = [test for node in self.nodes if (test := node.condition) and node.kind != "for"]
        for node in self.all("compare", "logic"):
            above = next(each for each in node.ancestors() if each.kind != "brackets")
            if above.kind != "logic" and node not in found:
                found.append(node)
        return found

    @cached_property
    def settings(self) -> list[tuple[Node, Node]]:
        """Each variable that is set as a whole, with the expression that it is set to."""
        found: list[tuple[Node, Node]] = []
        for node in self.all("assign", "declarator"):
            if value := node.part("right", "value"):
                targets = targets_of(node)
                is_paired = len(targets) > 1 and len(targets) == len(value.parts)
                values = (
                    value.parts if is_paired and value.kind == "list" else [value] * len(targets)
                )
                found += zip(targets, values, strict=True)
        return found

    def steps_at(self, node: Node) -> dict[str, str]:
        """For `nx = x + dx[i]`, that `nx` is a step from `x`. Each search may have its own."""
        return {name.text: origin for name, origin in self._steps if name.end <= node.start}

    @cached_property
    def _steps(self) -> list[tuple[Node, str]]:
        return [
            (target, min(value.parts, key=self._is_an_offset).text)
            for target, value in self.settings
            if value.kind == "sum" and value.sign == "+"
            if all(part.kind != "number" for part in value.parts)
        ]

    @cached_property
    def steps(self) -> dict[str, str]:
        """Those of the whole program, the last one for each name."""
        return {name.text: origin for name, origin in self._steps}

    def _is_an_offset(self, node: Node) -> bool:
        return bool(node.variables & self.tables)

    @cached_property
    def tables(self) -> set[str]:
        """The arrays that are written out in full, such as the four directions."""
        return {
            target.text
            for target, value in self.settings
            if len(value.all("number")) >= 4 and not value.variables and value.kind != "call"
        }

    @cached_property
    def grids(self) -> dict[str, int]:
        """The arrays with an entry for each cell, and the number of their subscripts."""
        depths: dict[str, int] = {}
        for entry in entries_in(self.root):
            if entry.grid not in self.tables and all(s.kind != "number" for s in entry.subscripts):
                depths[entry.grid] = max(depths.get(entry.grid, 0), len(entry.subscripts))
        deepest = min(max(depths.values(), default=0), 2)
        return {grid: depth for grid, depth in depths.items() if depth >= deepest}

    def grid_entries(self, node: Node) -> list[Entry]:
        return [c for c in entries_in(node) if self.grids.get(c.grid) == len(c.subscripts)]

    def is_constant(self, node: Node) -> bool:
        """Names in capitals are taken to stand for a literal."""
        is_named = node.is_variable and len(node.text) > 2 and node.text.isupper()
        return (
            node.kind in ("number", "text", "truth") or is_named or bool(_HUGE.fullmatch(node.text))
        )

    @cached_property
    def contents(self) -> dict[str, list[str]]:
        """The constants that each grid is filled with, set to or compared with."""
        found: dict[str, list[str]] = {grid: [] for grid in self.grids}
        for node in self.all("assign", "compare"):
            if len(node.parts) == 2:
                for one, other in (node.parts, node.parts[::-1]):
                    if (entry := entry_of(one)) and entry.grid in found and self.is_constant(other):
                        found[entry.grid].append(other.text)
        fillings = [(target.text, value) for target, value in self.settings]
        for call in calls(self.root, {"memset", "fill", "assign", "resize", "fill_n"}):
            fillings += [(grid, call) for grid in call.variables]
        for grid, filling in fillings:
            if grid in found and not reads(filling):
                found[grid][:0] = [n.text for n in filling.walk() if self._is_a_filler(n)]
        for grid, values in found.items():
            if quoted := next(
                (value for value in values if re.fullmatch("""(['"]).\\1""", value)), ""
            ):
                values += [
                    f"{quoted[0]}{chr(s)}{quoted[0]}" for s in self.problem.syntax.symbols.all
                ]
            elif "bool" in self.type_of(grid) or {*map(str.lower, values)} & {"true", "false"}:
                values[:] = [self.editing.true]
            elif self.editing.is_typed and not self._takes_a_counter(grid):
                values.append("0")
        return {grid: list(dict.fromkeys(values)) for grid, values in found.items()}

    def _takes_a_counter(self, grid: str) -> bool:
        """Then 0 is a value like any other, such as a direction, and does not mean "not yet"."""
        for node in self.all("assign"):
            entry, loop = entry_of(node.parts[0]), node.inside("for")
            start = loop and loop.part("initializer", "init")
            if entry and entry.grid == grid and start and node.parts[-1].text in start.variables:
                return any(number.text == "0" for number in start.all("number"))
        return False

    def grid_values(self, depth: int, at: Node) -> Iterator[tuple[str, str]]:
        """Each grid with so many subscripts that is known there, with each of its constants."""
        for grid, values in self.contents.items():
            if self.grids[grid] == depth and self.knows([grid], at):
                yield from ((grid, value) for value in values)

    def _is_a_filler(self, node: Node) -> bool:
        is_a_size = node.is_under("sum", "index") or (
            node.parent and "dimension" in node.parent.type
        )
        return self.is_constant(node) and not is_a_size

    def type_of(self, name: str) -> str:
        return next((each.type for each in self.variables.get(name, ())), "")

    def is_numeric(self, node: Node) -> bool:
        """Whether adding one to it may make sense."""
        if node.kind == "call":
            return bool(node.method and node.method.text in ("len", "size", "length", "min", "max"))
        if node.kind not in ("name", "index", "member", "sum", "number") or node.all("text"):
            return False
        entry = entry_of(node)
        name = entry.grid if entry else node.text
        if node.kind == "name" and name not in self.variables:
            return False
        if name in self.queues or len(entry.subscripts if entry else ()) < self.grids.get(name, 0):
            return False
        if any(re.match(r"(?i)['\"]|true", value) for value in self.contents.get(name, ())):
            return False
        return bool(
            re.match(r"$|(vector\W+)*(int|long|short|ll|auto|unsigned)", self.type_of(name))
        )

    @cached_property
    def queues(self) -> list[str]:
        found = (call.receiver for call in calls(self.root, PUSHES))
        return list(dict.fromkeys(each.text for each in found if each and each.kind == "name"))

    @cached_property
    def functions(self) -> dict[str, Node]:
        named = ((node.part("name", "declarator"), node) for node in self.all("function"))
        return {name.text.partition("(")[0].strip(): node for name, node in named if name}


def _declared_names(node: Node) -> list[Node]:
    is_local = node.inside("function")  # where `Grid copy(rows);` is a variable, not a prototype
    while node.parts and node.kind != "list" and (is_local or node.type != "function_declarator"):
        node = node.parts[0]
    names = node.all("name") if node.kind in ("list", "name") else []
    return [name for name in names if not name.inside("index") and not name.is_under("member")]


def _whole_declarator(name: Node) -> Node:
    """From `seen` to `seen[9][9]`."""
    while name.parent and name.parent.type == "array_declarator":
        name = name.parent
    return name
