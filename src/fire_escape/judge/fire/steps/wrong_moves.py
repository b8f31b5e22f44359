"""The search has found a route, but the letters that are printed for it are not its moves."""

from collections.abc import Iterator

from fire_escape.judge.fire.outputs import as_text, foreign_word, route_in
from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE
from fire_escape.judge.fire.steps.roles import stores, values_in
from fire_escape.judge.fire.steps.search import Search
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import element, provenance, said, spelt
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import loops_around, reads_in
from fire_escape.judge.trace.sites import names_bound_by
from fire_escape.language import gettext
from fire_escape.model.cells import MOVES, Cell
from fire_escape.problems.table import ROUTE

_LETTERS = {way: letter for letter, way in MOVES.items()}


def wrong_letter(watch: Watch, search: Search, end: Cell) -> WrongStep | None:
    """Back from the exit, for as long as the printed moves are those that the steps have stored."""
    _, moves = route_in(watch.trial.run.stdout) or (0, b"")
    for printed, (here, there, store) in zip(moves[::-1], _steps_to(search, end), strict=False):
        right = _LETTERS.get((there[0] - here[0], there[1] - here[1]))
        if not right or (stored := _letter_in(store)) != chr(printed):
            return None
        if stored != right:
            account = gettext(
                "But line {line} stores {stored} for the step from {here} to {there}, which is "
                "{right}. That letter is printed."
            )
            letters = {"stored": spelt(stored), "right": spelt(right)}
            return WrongStep(
                gettext("A step is given the letter of another move."),
                said(account, line=store.line, here=here, there=there, **letters),
                [*_tables_of_letters(store), store.line],
                store,
                there,
            )
    return None


def _steps_to(search: Search, end: Cell) -> Iterator[tuple[Cell, Cell, Event]]:
    """From the last one back, each with the statement that stores its letter."""
    marks = [mark for mark in search.marks("person") if _letter_in(mark.event)]
    latest = {mark.cell: mark for mark in marks}
    while (mark := latest.pop(end, None)) and (here := search.in_hand(mark)):
        yield here, end, mark.event
        end = here


def _letter_in(store: Event) -> str | None:
    """The move that it stores alone, or at the end of a route."""
    texts = (value for value in values_in(store) if isinstance(value, str))
    return next((text[-1] for text in texts if text and {*text} <= MOVES.keys()), None)


def _tables_of_letters(store: Event) -> Iterator[int]:
    """The lines that write out a list of moves, which this statement or its loop reads."""
    node = store.site.node
    users = [node.statement or node, *(loop.part("right") for loop in loops_around(node)[:1])]
    names = {name for user in users if user for name in user.variables}
    *_, root = node.ancestors()
    for made in root.all("assign", "declarator"):
        letters = {letter for text in made.all("text") for letter in text.text}
        if letters >= MOVES.keys() and any(e.text in names for e in names_bound_by(made)):
            yield made.line


def no_move(watch: Watch) -> WrongStep | None:
    """Putting the route together, the program reads a cell in which its search has left no move."""
    words = watch.trial.run.stdout.split()
    if not (watch.problem.question == ROUTE and watch.trace and words[:1] == [b"YES"]):
        return None
    if len(words) != 3 or foreign_word(watch.problem, watch.trial.run.stdout) != words[2]:
        return None
    codes = words[2].translate(None, b"UDLR")
    strays = [*codes, *map(chr, codes)]  # C reports a letter that cannot be seen as a number
    kept = [each for each in watch.trace.events if stores(each.site) and _letter_in(each)]
    grids = {each.site.subject: each for each in reversed(kept) if each.rows[1:]}
    users = (e for e in watch.trace.events if e.site.kind in ("write", "call", "print"))
    for read in (each for user in users for each in reads_in(user) if each.rows[1:]):
        store, loops = grids.get(read.site.subject), loops_around(read.site.node)
        if store and loops and read.time > kept[0].time and read.value in strays:
            account = gettext("Line {line} takes {name} for a move, and {route} is printed.")
            route = spelt(as_text(words[2]))
            return WrongStep(
                gettext("The route is read from a cell that holds no move."),
                said(account, line=read.line, name=element(read), route=route),
                [loops[0].line, read.line, store.line],
                read,
                detail=provenance(read),
                sign=HAS_ANOTHER_MISTAKE,
            )
    return None
