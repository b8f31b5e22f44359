"""Edits that are found in the text: the judge's words, large numbers, a language's own slips."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import chain
from math import prod

from fire_escape.judge.languages.editing import Aim
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, edit, replace, splice_in, suffix
from fire_escape.judge.repair.outline import Outline, calls, is_a_size, prints
from fire_escape.problems.table import ROUTE

NEVER = 10**9

_WORDS = re.compile(r"(?<![\\%\w{])[A-Za-z][A-Za-z0-9]+( [A-Za-z]{2,})*[!.]?|(?<=[\"'])-?\d\b")
_ENDS_A_LINE = re.compile(r"\\n|endl|println|puts|console|^print\(")
_SHORT = r"(unsigned )?short( int)?"
_NUMBER = re.compile(r"(?<![\w.'])[1-9]\d*(e\d)?(?![\w.'])")


def words(outline: Outline) -> Iterator[Edit]:
    """A wrong word or digit in a string."""
    problem = outline.problem
    templates = re.sub(r"{\w+}", "", f"{problem.trapped}\n{problem.escaped}")
    right = list(dict.fromkeys(found[0] for found in _WORDS.finditer(templates)))
    if problem.question == ROUTE:  # a start on the edge has a route too
        right.append(r"YES\n0")
    for node in outline.all("text"):
        if node.is_under("simple") or "include" in (node.parent or node).type:
            continue
        for found in _WORDS.finditer(node.text, node.text.find(node.text[-1])):
            start, end = (node.start + at for at in found.span())
            for word in [*right, *["1"] * found[0].isdecimal()]:
                is_like = SequenceMatcher(None, found[0].lower(), word.lower()).ratio() >= 0.5
                cost = 0.3 if is_like and found[0] not in right else 1.6
                yield edit(cost, Splice(start, end, word, node), pattern=(found[0].lower(), word))


def line_ends(outline: Outline) -> Iterator[Edit]:
    """Answers that run into each other."""
    for statement in outline.all("simple") if outline.problem.syntax.counted else ():
        if not prints(statement) or _ENDS_A_LINE.search(statement.text):
            continue
        if (output := statement.parts[0]).sign == "<<":
            yield edit(1, suffix(output, r' << "\n"'), pattern="line end")
        elif texts := statement.all("text"):
            end = texts[-1].end - 1
            yield edit(1, Splice(end, end, r"\n", texts[-1]), pattern="line end")


def exit_statuses(outline: Outline) -> Iterator[Edit]:
    for call in calls(outline.root, {"exit", "quit", "_exit"}):
        for status in (each for each in call.arguments if each.text != "0"):
            yield edit(0.5, replace(status, "0")._replace(node=call), pattern="status")


def slips(aim: Aim, outline: Outline) -> Iterator[Edit]:
    comment = rf"(?m)(?<!\S){outline.editing.comment}.*"
    code = re.sub(comment, lambda found: " " * len(found[0]), outline.text)

    def matches(pattern: str, replacement: str, name: str = "") -> list[Splice]:
        found = re.finditer(pattern.replace("NAME", f"({name})"), code, re.MULTILINE)
        return [splice_in(outline.root, *each.span(), each.expand(replacement)) for each in found]

    for cost, rewrites, _ in (each for each in outline.editing.slips if each.cures == aim):
        if len(rewrites) == 1:
            [rewrite] = rewrites.items()
            yield from (edit(cost, site, pattern=rewrite) for site in matches(*rewrite))
            continue
        found = ([matches(*each, name) for each in rewrites.items()] for name in outline.variables)
        if sites := [site for each in found if all(each[:2]) for site in chain(*each)]:
            yield edit(cost, *dict.fromkeys(sites))


def larger_numbers(outline: Outline) -> Iterator[Edit]:
    """A size that is too small for a side or for all cells, or an "infinity" that is reached."""
    limits = outline.problem.limits
    assert limits
    side, cells = limits.side + 5, 2 * limits.cells + 5
    literals: dict[int, list[Splice]] = defaultdict(list)
    for node in outline.nodes:
        if node.kind == "number" or node.type == "preproc_arg":
            for found in _NUMBER.finditer(node.text.partition("//")[0]):
                start, end = (node.start + at for at in found.span())
                literals[int(float(found[0][:18]))].append(Splice(start, end, "", node))
        elif is_a_size(node) and re.fullmatch(r"\d+ ?\* ?\d+", node.text):
            literals[prod(map(int, node.text.split("*")))].append(replace(node, ""))
        elif power := re.fullmatch(r"(?:1 ?<<|(2|10) ?\*\*) ?(\d\d?)", node.text):
            literals[int(power[1] or 2) ** int(power[2])].append(replace(node, ""))

    def raised(cost: float, sites: list[Splice], value: object) -> list[Edit]:
        return [edit(cost, *(site._replace(text=str(value)) for site in sites))] if sites else []

    for value, sites in literals.items():
        sizes = [site for site in sites if is_a_size(site.node)]
        others = [site for site in sites if site not in sizes]
        lengths = [site for site in sizes if not _is_a_side(site.node)]
        if 4 < value < side:
            yield from raised(0.5 if value >= limits.side - 2 else 0.9, sizes, side)
            yield from raised(1 if value >= 20 else 2, sites, side)
        if 50 <= value <= limits.cells:  # as a factor, "infinity" would overflow
            yield from raised(0.8, [site for site in others if not _is_a_factor(site.node)], NEVER)
        if min(100, limits.side) <= value < cells:
            cost = 1.5 if value <= 2 * side else 0.9
            yield from raised(cost, lengths if sizes else others, cells)


def sums_for_never(outline: Outline) -> Iterator[Edit]:
    """The rows and the columns together are fewer than the cells of a winding route."""
    for node in outline.all("assign", "declarator"):
        value = node.parts[-1].bare
        is_of_sizes = value.kind == "sum" and len(value.variables) == 2 and not value.all("index")
        if is_of_sizes and not node.inside("while"):
            yield edit(1.2, replace(value, str(NEVER)))


def _is_a_factor(number: Node) -> bool:
    return number.parent is not None and number.parent.sign in ("*", "<<")


def _is_a_side(size: Node) -> bool:
    """Of an array with two sizes."""
    arrays = [each for each in size.ancestors() if each.type == "array_declarator"]
    return any(each.parts[0].type == "array_declarator" for each in arrays)


def wider_types(outline: Outline) -> Iterator[Edit]:
    """A time outgrows a `short`, and is handed from one such variable to the next."""
    types = (node for node in outline.nodes if "type" in node.type)
    if shorts := [node for node in types if re.fullmatch(_SHORT, node.text)]:
        yield edit(0.4, *(replace(node, "int") for node in shorts))


def starts_of_minimums(outline: Outline) -> Iterator[Edit]:
    """The least time begins as one that a way out can exceed, such as the sum of the sides."""
    minimums = ((name.text, value) for name, value in outline.settings if calls(value, {"min"}))
    lowered = {name for name, value in minimums if name in value.variables}
    for name, value in outline.settings:
        if name.text in lowered and not calls(value, {"min"}) and value.text != "0":
            tests = (each for each in outline.all("compare") if name.text in each.variables)
            same = [side for test in tests for side in test.parts if side.text == value.text]
            yield edit(1.2, *(replace(each, str(NEVER)) for each in (value, *same)))
