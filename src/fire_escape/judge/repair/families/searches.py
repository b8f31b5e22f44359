"""What a breadth-first search needs, and a program has left out."""

from collections.abc import Iterator
from itertools import pairwise

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, edit, replace, swap
from fire_escape.judge.repair.outline import (
    POPS,
    PUSHES,
    Outline,
    calls,
    counters_of,
    prints,
    reads,
    set_by,
)

AT_THE_BACK = {
    "appendleft": "append",
    "push_front": "push_back",
    "emplace_front": "emplace_back",
    "addFirst": "addLast",
    "offerFirst": "offerLast",
    "unshift": "push",
}


def removed_when_taken(outline: Outline) -> Iterator[Edit]:
    """In C++, looking at the front of a queue leaves it there."""
    for look in calls(outline.root, {"front", "top"}):
        loop, statement = look.inside("for", "while"), look.statement
        if loop and statement and look.receiver:
            queue = look.receiver.text
            if f"{queue}.pop" not in loop.text:
                for method in ("pop", "pop_front"):
                    yield edit(0.8, *outline.writer.after(statement, f"{queue}.{method}();"))


def other_end(outline: Outline) -> Iterator[Edit]:
    """A cell that jumps the queue is put at its back."""
    for call in calls(outline.root, set(AT_THE_BACK)):
        if method := call.method:
            back = replace(method, AT_THE_BACK[method.text])._replace(node=call)
            yield edit(1.5, back, pattern=method.text)


def resets(outline: Outline) -> Iterator[Edit]:
    """For each case, empty a queue or a grid, or give a variable its first value again."""
    editing = outline.editing
    for loop in outline.all("for", "while") if outline.problem.syntax.counted else ():
        is_outermost = loop.statements and not loop.inside("for", "while")
        if is_outermost and (reads(loop) or prints(loop) or calls(loop, set(outline.functions))):
            first = loop.statements[0]
            emptyings = {grid: editing.zeroing.format(grid=grid) for grid in outline.grids}
            emptyings |= {queue: editing.emptying.format(queue=queue) for queue in outline.queues}
            for store, text in emptyings.items():
                if text and (old := outline.visible(store, first)) and not loop.holds(old.site):
                    emptying = outline.writer.before(first, text + editing.end)
                    yield edit(1.3, *emptying, pattern=(loop, store in outline.queues))
            for name, value in _first_values(outline, loop):
                again = outline.writer.before(first, f"{name.text} = {value.text}{editing.end}")
                cost = 1.5 if reads(loop) else 2.5  # any other may be the loop of a search
                yield edit(cost, *again, pattern=name.statement or name.inside("declaration"))


def _first_values(outline: Outline, loop: Node) -> Iterator[tuple[Node, Node]]:
    """Of the variables that are given a number before the loop, and another value elsewhere."""
    for name, value in outline.settings:
        variable = outline.visible(name.text, loop)
        is_first = variable and variable.site is name and value.kind in ("number", "truth")
        if is_first and sum(each.text == name.text for each, _ in outline.settings) > 1:
            yield name, value


def over_a_copy(outline: Outline) -> Iterator[Edit]:
    """A loop over a list to which it adds goes over what the list held at first."""
    for loop in outline.all("for"):
        fed = {push.receiver.text for push in calls(loop, PUSHES) if push.receiver}
        if (cells := loop.part("right", "value")) and cells.text in fed:
            yield edit(1.2, replace(cells, outline.editing.copying.format(queue=cells.text)))


def spent_cells_dropped(outline: Outline) -> Iterator[Edit]:
    """A list that is gone through on each tick loses the cells that have had their turn."""
    editing = outline.editing
    for count, size, loop in _counted_loops(outline) if editing.shortening else ():
        fed = sorted({push.receiver.text for push in calls(loop, PUSHES) if push.receiver})
        if size.variables.intersection(fed) and not calls(loop, POPS):
            texts = (editing.shortening.format(cells=each, count=count.text) for each in fed)
            yield edit(0.6, *outline.writer.after(loop, *(text + editing.end for text in texts)))


def turns_exchanged(outline: Outline) -> Iterator[Edit]:
    """Two loops that count in one variable change places, and so do their counts."""
    for (name, first, one), (again, second, other) in pairwise(_counted_loops(outline)):
        if name.text == again.text and one.parent is other.parent:
            yield edit(1.7, *swap(first, second), *swap(one, other))


def _counted_loops(outline: Outline) -> Iterator[tuple[Node, Node, Node]]:
    """A variable, the length of a queue that it is set to, and the next loop that counts by it."""
    for count, size in outline.settings:
        if count.statement and (calls(size, {"size", "len"}) or size.text.endswith(".length")):
            later = (each for each in count.statement.siblings if each.start >= count.end)
            loop = next((each for each in later if each.kind in ("for", "while")), None)
            if loop and count.text in counters_of(loop):
                yield count, size, loop


def one_tick(outline: Outline) -> Iterator[Edit]:
    """Take from the queue exactly the cells that were in it when the tick began."""
    writer, editing = outline.writer, outline.editing
    for loop in outline.all("while", "for") if editing.each_waiting else ():
        body, block = loop.statements, loop.part("body")
        pops = (c for s in body if s.kind in ("simple", "declaration") for c in calls(s, POPS))
        pop = next((each for each in pops if each.statement in body), None)  # not in a function
        if not (pop and pop.receiver and pop.statement and block and block.kind == "block"):
            continue
        header = editing.each_waiting.format(queue=pop.receiver.text)
        signs = (sign.end for sign in loop.signs if sign.start < block.start)
        end = max(*signs, *(part.end for part in loop.parts if part.start < block.start), 0)
        yield edit(2, Splice(loop.start, end, header, loop), pattern="header")
        if loop.kind == "for":
            continue

        # The statements about one cell get a loop of their own, and the others stay outside it.
        rest, of_the_cell = body[body.index(pop.statement) :], {pop.receiver.text}
        inner: list[Node] = []
        for statement in rest:
            if statement is pop.statement or statement.variables & of_the_cell:
                inner.append(statement)
                of_the_cell |= set_by(statement)
        run = rest[: rest.index(inner[-1]) + 1]
        outer = [each for each in run if each not in inner]
        for before, within, after in (([], run, []), (outer, inner, []), ([], inner, outer)):
            tick = writer.nested(header, map(writer.copy, within))
            lines = "\n".join([*map(writer.copy, before), tick, *map(writer.copy, after)])
            text = lines.replace("\n", "\n" + writer.indent(run[0]))
            yield edit(1.9, Splice(run[0].start, run[-1].end, text, loop))
