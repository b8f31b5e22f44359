"""A similar name in place of the one written, or a name that means another variable."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import cache
from itertools import takewhile

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, edit, renamed, replace, spliced
from fire_escape.judge.repair.outline import Outline, atoms_of, entries_in, reads, set_by
from fire_escape.judge.trace.flow import is_an_order
from fire_escape.judge.trace.sites import parameters_of

COSTS = (1.8, 2.6, 3.3)  # of the most similar name, of the next, and so on
OF_A_PAIR = {"first", "second"}
FOR_A_REPEAT = 1.0
FOR_A_TARGET = 0.5  # a write to another place may help only as dropping it would


def _uses(outline: Outline) -> list[Node]:
    declared = {each.site for group in outline.variables.values() for each in group}
    return [
        node
        for node in outline.nodes
        if node.is_variable and node.text in outline.variables
        if node not in declared or (node.is_under("assign") and not outline.editing.is_typed)
    ]


def _rivalry(outline: Outline) -> Callable[[Node], list[str]]:
    """A function that gives the variables that could stand for one, the most similar first."""
    contexts: dict[str, set[object]] = defaultdict(set)
    for node in outline.all("name"):
        contexts[node.text].add((node.role, node.parent and node.parent.shape))
    arrays = {entry.grid for entry in entries_in(outline.root)} | outline.tables
    records = {node.parts[0].text for node in outline.all("member")} - arrays
    constants = {node.text for node in outline.all("name") if outline.is_constant(node)}
    letters = {side.text for n in outline.all("compare") if n.all("text") for side in n.parts}
    settings = Counter(target.text for target, _ in outline.settings)
    for target, value in outline.settings:  # such as `mod = 1e9 + 7`
        is_large = value.kind in ("number", "sum") and len(value.text) > 2 and not value.variables
        if is_large and settings[target.text] == 1:
            constants.add(target.text)

    def sort_of(name: str) -> list[bool]:
        sorts = (arrays, records, constants, letters, outline.queues, outline.grids, outline.tables)
        return [name in each for each in sorts]

    @cache
    def likeness(first: str, second: str) -> float:
        lines_apart = min(
            outline.text.count("\n", *sorted((one.site.start, other.site.start)))
            for one in outline.variables[first]
            for other in outline.variables[second]
        )
        return (
            3 * len(contexts[first] & contexts[second]) / len(contexts[first] | contexts[second])
            + 1.5 * SequenceMatcher(None, first.lower(), second.lower()).ratio()
            + 1.5 / max(lines_apart, 1)
            + 2 * (outline.steps.get(first) == second or outline.steps.get(second) == first)
        )

    def rivals(use: Node) -> list[str]:
        own = outline.visible(use.text, use)
        alike = (n for n in outline.variables if n != use.text and sort_of(n) == sort_of(use.text))
        fitting = [
            other.name
            for name in alike
            if (other := outline.visible(name, use))
            if not own or own.type == other.type or "auto" in (own.type, other.type)
        ]
        return sorted(fitting, key=lambda name: -likeness(use.text, name))

    return rivals


def similar(outline: Outline) -> Iterator[Edit]:
    rivals, uses = _rivalry(outline), _uses(outline)
    looks = Counter(use.text for use in uses if not _is_in_a_target(use))
    for use in uses:
        is_in_a_target = _is_in_a_target(use)
        if use.text in outline.grids and looks[use.text] == 1 and not is_in_a_target:
            continue  # the grid would be written in vain, and another would do its job too
        is_read_in = bool(use.statement and use.statement.kind == "simple" and reads(use.statement))
        is_the_target = is_read_in or (is_in_a_target and use.is_under("assign"))
        is_a_repeat = repeats(use, use.text)
        for rival, cost in zip(rivals(use), COSTS, strict=False):
            would_repeat = repeats(use, rival)
            if would_repeat and not is_a_repeat:
                continue  # that could only help by putting the line out of action
            cost -= FOR_A_REPEAT * (is_a_repeat and not would_repeat)
            # Changed at all its sites, the variable would merely have another name.
            pattern = None if is_the_target else (use.text, rival)
            yield edit(cost + FOR_A_TARGET * is_in_a_target, replace(use, rival), pattern=pattern)


def _is_in_a_target(use: Node) -> bool:
    assignment = use.inside("assign")
    return bool(assignment and assignment.parts[0].holds(use))


def repeats(use: Node, name: str) -> bool:
    """Whether that name in its place gives the like of `a[y][y]`, `f(y, y)` or `y < 0 or y < 0`."""
    if _steps_both_ways_by(use, name):
        return True
    above = [each for each in use.ancestors() if each.kind in ("index", "list", "compare")]
    if not above:
        return False
    group = above[0].parent if above[0].parent and above[0].is_under("index") else above[0]
    if any(each.text == name and each is not use for each in group.all("name")):
        return group.kind != "compare" or not group.all("index", "member")
    *_, whole = group, *takewhile(lambda each: each.kind == "logic", group.ancestors())
    text = spliced(group.text, [replace(use, name)], group.start)
    return any(each.text == text and each is not group for each in atoms_of(whole))


def _steps_both_ways_by(use: Node, name: str) -> bool:
    """As in `a = y + down[k]; b = x + down[k];`."""
    entry, statement = use.parent, use.statement
    if not (entry and statement and use.is_under("index") and entry.is_under("sum")):
        return False
    at = statement.siblings.index(statement)
    text = spliced(entry.text, [replace(use, name)], entry.start)
    near = [each for each in statement.siblings[max(at - 1, 0) : at + 2] if not each.statements]
    sums = (each for other in near for each in other.all("sum") if each is not entry.parent)
    return any(each.parts[-1].text == text for each in sums)


def fields(outline: Outline) -> Iterator[Edit]:
    """Another field of the same record, such as `second` for `first`."""
    members = [each for each in outline.all("member") if each.role != "function"]
    known: dict[str, set[str]] = defaultdict(set)
    for member in members:
        field = member.parts[-1].text
        known[member.parts[0].text] |= OF_A_PAIR if field in OF_A_PAIR else {field}
    for member in members:
        for other in sorted(known[member.parts[0].text]):
            yield edit(2.3, replace(member.parts[-1], other)._replace(node=member))


def exchanged(outline: Outline) -> Iterator[Edit]:
    """A cell and its neighbour, or the two sides of the grid, one taken for the other."""
    for test in outline.conditions:
        limits = (atom.parts[-1] for atom in atoms_of(test) if is_an_order(atom))
        if len(sides := sorted({name for each in limits for name in each.variables})) == 2:
            sites = renamed(test, dict(zip(sides, sides[::-1], strict=True)))
            yield edit(2.1, *sites, pattern=tuple(sides))
    for region in outline.conditions + [each.node for each in outline.grid_entries(outline.root)]:
        back = outline.steps_at(region)
        forth = {old: new for new, old in back.items() if outline.visible(new, region)}
        for change in (back, forth):
            if len(sites := renamed(region, change)) > 1:
                yield edit(2.1, *sites)


def shared(outline: Outline) -> Iterator[Edit]:
    """In Python, a function that sets a variable of the program has one of its own instead."""
    for function in outline.all("function") if not outline.editing.has_braces else ():
        declared = (each for each in function.walk() if each.type == "global_statement")
        own = {name for each in declared for name in each.variables}
        own |= {name.text for name in parameters_of(function)}
        for name in sorted(set_by(function) - own):
            if any(each.scope is outline.root for each in outline.variables.get(name, ())):
                added = outline.writer.before(function.statements[0], f"global {name}")
                yield edit(1.7, *added, pattern="global")
