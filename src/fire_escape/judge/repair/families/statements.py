"""A statement that should not be there, should be somewhere else, or should end a loop."""

from collections.abc import Iterator
from itertools import pairwise

from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Edit, Splice, edit, renamed, replace, together
from fire_escape.judge.repair.outline import POPS, Outline, calls, prints, reads, set_by
from fire_escape.judge.trace.sites import calls_of_itself

FARTHEST = 5  # statements that one may be moved past
LONGEST_TO_NEST = 300  # characters of a statement that is moved to another depth
FOR_A_LINE = 0.005  # so that of two statements which change places, the shorter one moves
MOVABLE = ("simple", "if", "for", "while", "jump")


def dropped(outline: Outline) -> Iterator[Edit]:
    for statement in outline.statements:
        is_an_else = statement.role == "alternative"
        if statement.kind in MOVABLE and not (is_an_else or _leaves_an_idle_if(statement)):
            pattern = statement.shape, statement.variables & set(outline.grids)
            # A jump that is wrong more often wants to be another one.
            cost = 2.4 if statement.kind == "jump" else 1.8 if statement.all("jump") else 2.1
            cost += len(statement.text) / 400
            yield edit(cost, outline.writer.drop(statement), pattern=pattern)


def _leaves_an_idle_if(statement: Node) -> bool:
    """Then the whole `if` is the thing to drop."""
    owner = statement.inside("if")
    is_all = owner and owner.statements == [statement] and not owner.part("alternative")
    return bool(is_all and owner and owner.is_under("block"))


def second_solutions(outline: Outline) -> Iterator[Edit]:
    """A script that has printed its answer, and goes on to read the input once more."""
    statements = outline.root.statements
    printers = {name for name, function in outline.functions.items() if prints(function)}

    def answers(statement: Node) -> bool:
        return statement.kind != "function" and bool(
            prints(statement) or calls(statement, printers)
        )

    for last, following in pairwise(statements):
        later = (each for each in statements if each.start > last.start)
        if answers(last) and not answers(following) and any(map(reads, later)):
            yield edit(1, Splice(last.end, len(outline.text), "\n", outline.root))


def debugging(outline: Outline) -> Iterator[Edit]:
    """Drop all that only prints, but for the judge's word and at most one other statement."""
    printers = {name for name, node in outline.functions.items() if _only_prints(node, set())}
    found = [each for each in outline.statements if _only_prints(each, printers)]
    around = [*found, *(outline.functions[name] for name in printers)]
    word = outline.problem.trapped.split()[-1].lower()
    drops = [
        edit(1, outline.writer.drop(each))
        for each in found
        if word not in each.text.lower() and each.kind != "function"
        if not any(other is not each and other.holds(each) for other in around)
    ]
    yield from (edit(1.3, *each.splices) for each in drops)
    for kept in (None, *drops):
        if sites := [each for each in drops if each is not kept]:
            yield together(sites, 1.2)


def _only_prints(node: Node, printers: set[str]) -> bool:
    if node.kind == "simple":
        return bool(calls(node, printers)) or (
            prints(node) and node.parts[0].kind not in ("assign", "text")
        )
    inner = [each for each in node.walk() if each.is_statement and each is not node]
    is_a_frame = node.kind in ("for", "if", "function") and bool(inner)
    return is_a_frame and all(_only_prints(each, printers) for each in inner)


def deeper_calls(outline: Outline) -> Iterator[Edit]:
    """Before the first function that calls itself."""
    recursive = (call for call in outline.all("call") if call in calls_of_itself(call))
    if (call := next(recursive, None)) and outline.editing.deepening:
        *_, outermost, _ = call.ancestors()
        earlier = {each.text for each in outermost.siblings if each.start < outermost.start}
        missing = (each for each in outline.editing.deepening if each not in earlier)
        yield edit(0.4, *outline.writer.before(outermost, *missing))


def moved(outline: Outline) -> Iterator[Edit]:
    writer = outline.writer

    def is_a_search(node: Node) -> bool:
        return node.kind in ("for", "while") or bool(calls(node, set(outline.functions)))

    for statement in outline.statements:
        if statement.kind not in MOVABLE or not statement.is_under("block"):
            continue
        if statement.siblings == [statement]:
            continue  # that would only switch off the test or the loop around it
        counters = {name for loop in statement.all("for") for name in loop.parts[0].variables}
        needed = statement.variables - set_by(statement) - counters
        for anchor, is_after, cost in _destinations(statement):
            leaves_dead_code = (anchor if is_after else statement).kind == "jump"
            if not leaves_dead_code and (is_after or outline.knows(needed, anchor)):
                is_beside = anchor.parent is statement.parent
                cost -= 0.8 * (is_beside and is_a_search(statement) and is_a_search(anchor))
                cost += FOR_A_LINE * statement.text.count("\n")
                place = writer.after if is_after else writer.before
                yield edit(cost, writer.drop(statement), *place(anchor, writer.copy(statement)))


def old_values(outline: Outline) -> Iterator[Edit]:
    """As in `y = from[y][x].y; x = from[y][x].x`, where the second needs the `y` from before."""
    writer, editing = outline.writer, outline.editing
    for (one, first), (other, second) in pairwise(outline.settings):
        pair, old = {one.text, other.text}, f"old{one.text.capitalize()}"
        is_a_step = len(pair) == 2 and pair <= first.variables & second.variables
        if (
            is_a_step
            and one.statement
            and (loop := one.inside("while", "for"))
            and loop.holds(other)
        ):
            declaration = f"{editing.integer}{old} = {one.text}{editing.end}"
            changes = *writer.before(one.statement, declaration), *renamed(second, {one.text: old})
            # As one statement, since a switch would give the new variable a block of its own.
            yield edit(0.9, writer.instead(loop, writer.copy(loop, changes)))


def _destinations(statement: Node) -> Iterator[tuple[Node, bool, float]]:
    """A statement to stand beside, whether after it, and the cost."""
    siblings = statement.siblings
    at = siblings.index(statement)
    earlier, later = siblings[:at][::-1][:FARTHEST], siblings[at + 1 :][:FARTHEST]
    for others, is_after in ((earlier, False), (later, True)):
        for far, other in enumerate(others):
            is_plain = not any(each.all("call", "block", "jump") for each in (statement, other))
            if other.kind != "function" and (not is_plain or statement.variables & other.variables):
                yield other, is_after, 2.5 + far / 8
    outer = [node for node in statement.ancestors() if node.kind in ("if", "for", "while")]
    outer = [node for node in outer if node.is_under("block")][:3]
    if statement.kind == "while" and calls(statement, POPS):  # begun before all starts are in
        yield from ((node, True, 2) for node in outer)
    if len(statement.text) > LONGEST_TO_NEST:
        return
    for far, node in enumerate(outer):
        yield node, True, 2.6 + far / 2
        yield node, False, 2.8 + far / 2
    for near, is_after in ((earlier[:2], True), (later[:3], False)):
        for far, other in enumerate(near):
            if other.kind in ("if", "for", "while") and (body := other.statements):
                yield body[-1 if is_after else 0], is_after, 2.7 + far / 4


def one_branch(outline: Outline) -> Iterator[Edit]:
    """Like `if`s in a row each take a step, so that one round of their loop may take several."""
    word = "else " if outline.editing.has_braces else "el"
    for loop in outline.all("while", "for"):
        chained = [
            replace(second, word + second.text)._replace(node=loop)
            for first, second in pairwise(loop.statements)
            if first.kind == second.kind == "if" and not _holds_a_plain_else(first)
            if _changes_what_is_asked(first, second)
        ]
        if chained:
            yield edit(1.3, *chained)


def _holds_a_plain_else(branch: Node) -> bool:
    return any(each.part("alternative") and each.all("if") == [each] for each in branch.all("if"))


def _changes_what_is_asked(first: Node, second: Node) -> bool:
    stepped = {name for each in first.all("update") for name in each.variables}
    asked = second.condition.variables if second.condition else frozenset()
    return not asked.isdisjoint(stepped | set_by(first))


def jumps(outline: Outline) -> Iterator[Edit]:
    writer, end = outline.writer, outline.editing.end
    for statement in outline.statements:
        leaves = statement.kind == "simple" and calls(statement, {"exit", "quit"})
        body = statement.statements if statement.kind == "if" else _answer_in_a_loop(statement)
        for word in _ways_out(outline, statement):
            if leaves or statement.kind == "jump":
                cost = 2.3 + bool(statement.variables) + (word == "continue") / 5
                yield edit(cost, replace(statement, word + end), pattern=(statement.sign, word))
            elif body and body[-1].kind != "jump":
                cost = 1.8 if prints(statement) else 3
                yield edit(
                    cost, *writer.after(body[-1], word + end), pattern=(word, statement.shape)
                )
    flags = {target.text for target, value in outline.settings if value.kind == "truth"}
    for flag, value in outline.settings:  # an answer that is found, and then lost
        loops = [each for each in flag.ancestors() if each.kind in ("for", "while")]
        if flag.statement and flag.text in flags:
            test = writer.negated(flag) if value.type == "false" else flag.text
            for place in [flag.statement, *loops][value.kind == "truth" : len(loops)]:
                yield edit(1.8, *writer.after(place, writer.when(test, "break")))


def _answer_in_a_loop(statement: Node) -> list[Node]:
    """The statement, if it is a print that ends each round of a `for`."""
    loop = statement.inside("for")
    is_last = loop is not None and loop.statements[-1:] == [statement]
    return [statement] if is_last and statement.kind == "simple" and prints(statement) else []


def _ways_out(outline: Outline, node: Node) -> Iterator[str]:
    function, loop = node.inside("function"), node.inside("for", "while")
    if loop and (not function or function.holds(loop)):
        yield from ("break", "continue")
    is_in_main = function in (None, outline.functions.get("main"))
    if is_in_main and outline.problem.syntax.counted:
        return  # that would leave out the later cases
    type = function.part("type") if function else None
    if function and (not type or type.text in ("void", "int")):
        yield "return 0" if type and type.text == "int" else "return"
    elif not function and prints(node):
        yield "exit()"


def missing_results(outline: Outline) -> Iterator[Edit]:
    """A function that may end without a value. Optimised C++ may then do anything."""
    for name, function in outline.functions.items():
        type, body = function.part("type"), function.statements
        if not body or name == "main" or body[-1].kind == "jump":
            continue
        if any(jump.parts for jump in function.all("jump")):
            word = f'"{outline.problem.trapped.split()[-1]}"'
            for result in ["-1"] if type else [word, "-1"]:
                ending = f"return {result}{outline.editing.end}"
                yield edit(1.4, *outline.writer.after(body[-1], ending))
        elif type and type.text != "void":
            yield edit(0.5, replace(type, "void"), pattern="void")


def unset_answers(outline: Outline) -> Iterator[Edit]:
    """In Python, an answer that is set only where the search finds a way out."""
    word = outline.problem.trapped.split()[-1]
    for name, variables in outline.variables.items() if not outline.editing.has_braces else ():
        loop = variables[0].site.inside("while")
        later = (each for each in loop.siblings if each.start > loop.start) if loop else ()
        if loop and any(prints(each) and name in each.variables for each in later):
            yield edit(1, *outline.writer.before(loop, f'{name} = "{word}"'))
