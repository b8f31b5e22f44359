"""How the person and the fires are put in their queues before the search begins."""

from collections.abc import Iterator

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, edit, renamed, replace
from fire_escape.judge.repair.families.scans import (
    FIRE,
    FIRES,
    LastFire,
    last_fires,
    making_beside,
    row_and_column,
    scan_around,
)
from fire_escape.judge.repair.outline import POPS, PUSHES, Outline, atoms_of, calls, set_by

SAVED = "startRow", "startColumn"


def person_last(outline: Outline) -> Iterator[Edit]:
    """Where one queue is filled in the order of reading, put the person behind all the fires."""
    writer, editing = outline.writer, outline.editing
    start = chr(outline.problem.syntax.symbols.start)
    for finding in outline.all("if"):
        atoms, loops = atoms_of(finding.condition or finding), scan_around(finding)
        test = next((a for a in atoms for text in a.all("text") if text.text[1:-1] == start), None)
        push = next((each for each in finding.statements if calls(each, PUSHES)), None)
        counters = row_and_column(loops)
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
    for last in last_fires(outline):
        yield from _listed(outline, last)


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


def _listed(outline: Outline, last: LastFire) -> Iterator[Edit]:
    writer, words, (scan, counters, saves, saved) = outline.writer, outline.editing.cell_list, last
    uses = [s for s in outline.all("simple") if s.variables & saved - set_by(s) and s not in saves]
    variable = uses and outline.visible(min(saved), uses[0])
    if not (words and variable) or any(map(scan.holds, uses)):
        return
    pair = words.pair.format(row=counters[0], column=counters[1])
    making = words.making.format(type=words.pair_type, cells=FIRES)
    adding = words.adding.format(cells=FIRES, cell=pair)
    header = words.each.format(type=words.pair_type, cell=FIRE, cells=FIRES)
    fields = {name: f"{FIRE}[{at}]" for at, name in enumerate(counters)}
    again = [writer.copy(each, renamed(each, fields)) for each in saves]
    splices = [replace(saves[0], adding), *map(writer.drop, saves[1:])]
    for first, *others in _runs_of(uses):
        loop = writer.nested(header, [*again, *map(writer.copy, (first, *others))])
        splices += [writer.instead(first, loop), *map(writer.drop, others)]
    yield edit(1.4, *splices, *making_beside(outline, variable.site, scan, making))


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
