"""How the person and the fires are put in their queues before the search begins."""

from collections.abc import Iterator
from itertools import takewhile

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, edit, prefix, renamed, replace
from fire_escape.judge.repair.outline import (
    POPS,
    PUSHES,
    Outline,
    atoms_of,
    calls,
    counters_of,
    set_by,
)

SAVED = "startRow", "startColumn"
FIRES, FIRE = "allFires", "eachFire"


def _scan_around(node: Node) -> list[Node]:
    """The loops over the columns and the rows."""
    return [loop for loop in node.ancestors() if loop.kind in ("for", "while")][:2]


def _row_and_column(loops: list[Node]) -> list[str]:
    """The counters of a scan."""
    return [name.text for loop in loops[::-1] for name in loop.all("name")[:1]]


def person_last(outline: Outline) -> Iterator[Edit]:
    """Where one queue is filled in the order of reading, put the person behind all the fires."""
    writer, editing = outline.writer, outline.editing
    start = chr(outline.problem.syntax.symbols.start)
    for finding in outline.all("if"):
        atoms, loops = atoms_of(finding.condition or finding), _scan_around(finding)
        test = next((a for a in atoms for text in a.all("text") if text.text[1:-1] == start), None)
        push = next((each for each in finding.statements if calls(each, PUSHES)), None)
        counters = _row_and_column(loops)
        if not (test and push and len(counters) == 2) or calls(loops[1], POPS):
            continue
        queues = [call.receiver and call.receiver.text for call in calls(loops[1], PUSHES)]
        if len(set(queues)) > 1 and len(set(queues)) == len(queues):
            continue  # each has a queue of its own
        names = dict(zip(counters, SAVED, strict=True))
        saving = [f"{saved} = {counter}{editing.end}" for counter, saved in names.items()]
        if len(atoms) > 1:
            others = writer.nested("else" if editing.has_braces else "else:", [writer.copy(push)])
            saving = [writer.nested(writer.header(test.text), saving), others]
        scan = writer.copy(loops[1], [writer.instead(push, *saving)])
        declared = [f"{editing.integer}{saved} = 0{editing.end}" for saved in SAVED]
        later = writer.copy(push, renamed(push, names))
        yield edit(1.5, writer.instead(loops[1], *declared, scan, later))


def every_fire(outline: Outline) -> Iterator[Edit]:
    """Where variables keep the last fire that is found, list them all and start each in turn."""
    fire = chr(outline.problem.syntax.symbols.fire)
    for symbol in (each for each in outline.all("text") if each.text[1:-1] == fire):
        finding = symbol.parent if symbol.is_under("block") else symbol.inside("if")  # or a `case`
        loops = _scan_around(symbol)
        counters = _row_and_column(loops)
        if finding and len(counters) == 2 and not calls(finding, set(outline.functions)):
            body = finding.parts if finding is symbol.parent else finding.statements
            saves = [each for each in body if _saved_by(each, counters)]
            yield from _listed(outline, saves, loops[1], counters) if saves else ()


def every_fire_of_a_row(outline: Outline) -> Iterator[Edit]:
    """Where an `if` deals with the first fire that a row holds, a loop deals with each."""
    writer, fire = outline.writer, chr(outline.problem.syntax.symbols.fire)
    finds = calls(outline.root, {"find", "index", "indexOf"})
    finds = [call for call in finds if [each.text[1:-1] for each in call.arguments] == [fire]]
    for call in finds:
        if not (call.receiver and call.method and (statement := call.statement)):
            continue
        following = statement.siblings[statement.siblings.index(statement) + 1 :][:1]
        keeps_it = [each for each in following if each.kind == "if" and set_by(statement)]
        if branch := next(iter(keeps_it), None) or call.inside("if"):
            body = [statement] * bool(keeps_it) + branch.statements
            copies = (writer.copy(s, [replace(e, "at") for e in finds if s.holds(e)]) for s in body)
            words = {"row": call.receiver.text, "find": call.method.text}
            header = outline.editing.each_place.format(**words, symbol=call.arguments[0].text)
            loop = writer.instead(branch, writer.nested(header, copies))
            yield edit(0.8, loop, *[writer.drop(statement)] * bool(keeps_it))


def _saved_by(statement: Node, counters: list[str]) -> set[str]:
    """The variables, but for grids, that it sets from the counters of a scan."""
    assignments = statement.all("assign") if statement.kind == "simple" else []
    targets = (each.parts[0] for each in assignments if each.parts[-1].variables & {*counters})
    return {name for target in targets if not target.all("index") for name in target.variables}


def _listed(outline: Outline, saves: list[Node], scan: Node, counters: list[str]) -> Iterator[Edit]:
    writer, cell_list = outline.writer, outline.editing.cell_list
    saved = {name for each in saves for name in _saved_by(each, counters)}
    uses = [s for s in outline.all("simple") if s.variables & saved - set_by(s) and s not in saves]
    variable = uses and outline.visible(min(saved), uses[0])
    if not (cell_list and variable) or any(map(scan.holds, uses)):
        return
    words = {"cells": FIRES, "cell": FIRE, "row": counters[0], "column": counters[1]}
    making, adding, header = (each.format(**words) for each in cell_list)
    fields = {name: f"{FIRE}[{at}]" for at, name in enumerate(counters)}
    again = [writer.copy(each, renamed(each, fields)) for each in saves]
    splices = [replace(saves[0], adding), *map(writer.drop, saves[1:])]
    for first, *others in _runs_of(uses):
        loop = writer.nested(header, [*again, *map(writer.copy, (first, *others))])
        splices += [writer.instead(first, loop), *map(writer.drop, others)]
    yield edit(1.4, *splices, *_making_beside(outline, variable.site, scan, making))


def _runs_of(statements: list[Node]) -> list[list[Node]]:
    """Those that follow each other directly."""
    runs: list[list[Node]] = []
    for statement in statements:
        before = statement.siblings[: statement.siblings.index(statement)]
        if runs and before[-1:] == runs[-1][-1:]:
            runs[-1].append(statement)
        else:
            runs.append([statement])
    return runs


def _making_beside(outline: Outline, variable: Node, scan: Node, making: str) -> list[Splice]:
    """A list that is known wherever a variable is, and is empty when each scan begins."""
    writer, editing = outline.writer, outline.editing
    if not editing.has_braces or not (declaration := variable.inside("declaration")):
        return writer.before(scan, making)
    static = "static " * ("static" in declaration.text.split())
    declared = prefix(declaration, f"{static}{making}\n{writer.indent(declaration)}")
    emptying = writer.before(scan, editing.emptying.format(queue=FIRES) + editing.end)
    return [declared, *emptying] if outline.problem.syntax.counted else [declared]


def all_at_once(outline: Outline) -> Iterator[Edit]:
    """Cut a search that is called for each fire in two: queue each of them, then search once."""
    writer, end = outline.writer, outline.editing.end
    for name, function in outline.functions.items():
        for call in calls(outline.root, {name}):
            scan = [each for each in _scan_around(call) if counters_of(each) & call.variables]
            if scan and call.is_under("simple") and (halves := _halves(outline, name, function)):
                search = writer.after(scan[-1], f"{name}All(){end}")
                once = [*map(writer.copy, _clearings(outline, function))]
                first = writer.before(scan[-1], *once) if once else []
                yield edit(1.4, writer.instead(function, *halves), *first, *search)


def _clearings(outline: Outline, function: Node) -> list[Node]:
    """The calls by which it wipes a whole grid before it searches."""
    before = takewhile(lambda each: each.kind != "while", function.statements)
    wipes = (each for each in before if each.kind == "simple" and calls(each, {"memset", "fill"}))
    return [each for each in wipes if not each.variables.isdisjoint(outline.grids)]


def _halves(outline: Outline, name: str, function: Node) -> list[str]:
    """The queue, which both share, a function that fills it, and one that empties it."""
    writer, block = outline.writer, function.part("body")
    clearings = _clearings(outline, function)
    body = [each for each in function.statements if each not in clearings]
    at = next((at for at, s in enumerate(body) if s.kind == "while" and calls(s, POPS)), 0)
    parameters = next((each for each in function.walk() if each.role == "parameters"), None)
    if not (at and parameters and block and (queue := calls(body[at], POPS)[0].receiver)):
        return []
    header = outline.text[function.start : block.start].rstrip()
    own = parameters.variables | {queue.text}
    shared, filling = list[str](), list[str]()
    for statement in body[:at]:
        first = next((each for each in statement.walk() if each.is_variable), statement)
        if first.text != queue.text or calls(statement, PUSHES):
            filling.append(writer.copy(statement))
            continue
        seeds = [c.arguments[0] for c in statement.all("call")[:1] if c.arguments]
        filling += (f"{queue.text}.extend({each.text})" for each in seeds)
        empty = writer.copy(statement, [replace(each, "") for each in seeds])
        shared.append("static " * ("static" in header.split()) + empty)
    emptying = [each for each in body[:at] if not each.variables & own] + body[at:]
    other = header.replace(parameters.text, "()").replace(name, f"{name}All")
    return [
        *shared,
        writer.nested(header, filling),
        writer.nested(other, map(writer.copy, emptying)),
    ]
