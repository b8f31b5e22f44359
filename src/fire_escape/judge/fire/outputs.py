"""A program's output, read and compared as the judges do it."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

import numpy as np

from fire_escape.engine import fire_arrival, solve
from fire_escape.formats.writer import Diagram
from fire_escape.judge.evidence import Cases, Flaw
from fire_escape.judge.fire.diagrams import (
    WALL,
    area,
    building_of,
    cells_of,
    goal_rule_of,
    is_on_edge,
    start_of,
)
from fire_escape.language import gettext
from fire_escape.model.cells import MOVES, TIE_SAFE_EXIT
from fire_escape.problems.answers import answer, longest_wait
from fire_escape.problems.table import ROUTE, Problem

Answer = int | None
"""The time to get out or, at a safehouse, the longest wait; None for no way."""

_NUMBER = re.compile(rb"0|-?[1-9][0-9]{0,19}")
_STEPS = np.zeros((256, 2), np.int32)
_STEPS[[ord(letter) for letter in MOVES]] = list(MOVES.values())


def right_answer(diagram: Diagram) -> Answer:
    escape = solve(building_of(diagram))
    if escape.time is None:
        return None
    return longest_wait(escape) if goal_rule_of(diagram) == TIE_SAFE_EXIT else int(escape.time)


def right_output(problem: Problem, cases: Cases) -> bytes:
    escapes = enumerate((solve(building_of(diagram)) for diagram in cases), 1)
    return "".join(f"{answer(problem, number, escape)}\n" for number, escape in escapes).encode()


def answers_in(problem: Problem, output: bytes, count: int) -> Sequence[Answer] | None:
    """The answers that an output claims, or None unless it is exactly `count` answers."""
    tokens = output.split()
    if problem.question == ROUTE:
        claim = route_in(output)
        return [claim[0] + 1] if claim else [None] if tokens == [b"NO"] else None
    found = list(islice(_leading_answers(problem, tokens), count))
    if len(found) < count or sum(width for _, width in found) < len(tokens):
        return None
    return [claimed for claimed, _ in found]


def _leading_answers(problem: Problem, tokens: list[bytes]) -> Iterator[tuple[Answer, int]]:
    """The well-formed answers that the tokens begin with, each with its number of tokens."""
    at = 0
    for case in range(1, len(tokens) + 1):
        trapped = problem.trapped.format(case=case).encode().split()
        label = problem.escaped.partition("{number}")[0].format(case=case).encode().split()
        *words, number = tokens[at : at + len(label) + 1] or [b""]
        if tokens[at : at + len(trapped)] == trapped:
            claimed, width = None, len(trapped)
        elif words == label and _NUMBER.fullmatch(number):
            claimed, width = int(number), len(label) + 1
        else:
            return
        yield claimed, width
        at += width


def route_in(output: bytes) -> tuple[int, bytes] | None:
    """The count and the moves after a YES."""
    tokens = output.split()
    if len(tokens) not in (2, 3) or tokens[0] != b"YES" or not _NUMBER.fullmatch(tokens[1]):
        return None
    moves = b"".join(tokens[2:])
    return None if moves.translate(None, b"UDLR") else (int(tokens[1]), moves)


def holds_the_answers(expected: bytes, output: bytes) -> bool:
    """In their order, whatever else is printed. A route's count has to be there, and not its moves.

    >>> holds_the_answers(b"YES 2 RD", b"YES at 3 1 2 DR"), holds_the_answers(b"1 2", b"2 1")
    (True, False)
    """
    tokens = iter(output.split())
    return all(each in tokens for each in expected.split() if each.translate(None, b"UDLR"))


def foreign_word(problem: Problem, output: bytes) -> bytes | None:
    """The first that no answer to one case holds."""
    own = f"{problem.trapped} {problem.escaped}".format(case=1, number=0, moves="").encode().split()
    moves = b"UDLR" * (problem.question == ROUTE)
    words = (word for word in output.split() if word not in own and not _NUMBER.fullmatch(word))
    return next((word for word in words if word.translate(None, moves)), None)


def flaw_in(problem: Problem, cases: Cases, expected: bytes, output: bytes) -> Flaw | None:
    """Compare token by token; where the judge wants a route, replay it.

    >>> from fire_escape.problems.table import PROBLEMS
    >>> flaw_in(PROBLEMS["boj5427"], ("@", "@"), b"1\\n1\\n", b" 1 \\r\\n\\n2")
    Flaw(case=1, text="case 2: expected '1', but got '2'", well_formed=True)
    """
    right, tokens = expected.split(), output.split()
    if problem.question == ROUTE and right[:1] == tokens[:1] == [b"YES"]:
        if not (claim := route_in(output)):
            return Flaw(
                0, gettext("YES must be followed by a count and one word of U, D, L and R"), False
            )
        count, moves = claim
        if count != len(moves):
            text = gettext("the count is {count:,}, but the route's length is {length:,}")
            return Flaw(0, text.format(count=count, length=len(moves)), True)
        if count > (most := area(cases[0])):
            text = gettext("the route has {count:,} moves, but the most allowed is {most:,}")
            return Flaw(0, text.format(count=count, most=most), True)
        mishap = route_flaw(cases[0], moves)
        return Flaw(0, mishap, True) if mishap else None
    if tokens == right:
        return None
    at = next((i for i, (a, b) in enumerate(zip(right, tokens, strict=False)) if a != b), None)
    if at is not None:
        text = gettext("expected {right}, but got {got}")
    elif (at := min(len(right), len(tokens))) < len(tokens):
        text = gettext("the output goes on after the last answer, with {got}")
    else:
        text = (
            gettext("the output ends before {right}") if tokens else gettext("there is no output")
        )
    text = text.format(right=_quoted(*right[at : at + 1]), got=_quoted(*tokens[at : at + 1]))
    ends = accumulate(width for _, width in _leading_answers(problem, right))
    case = min(sum(end <= at for end in ends), len(cases) - 1)
    well_formed = answers_in(problem, output, len(cases)) is not None
    if len(cases) > 1:
        text = gettext("case {case}: {flaw}").format(case=case + 1, flaw=text)
    return Flaw(case, text, well_formed)


def route_flaw(diagram: Diagram, moves: bytes, *, with_fire: bool = True) -> str | None:
    """What first goes wrong for someone who makes these moves.

    >>> route_flaw("#.#\\n#@*\\n###", b"U") is None
    True
    >>> route_flaw("#.*\\n#@#\\n###", b"U")
    'move 1 (U) enters (0, 1), which burns from tick 1'
    """
    cells = cells_of(diagram)
    steps = _STEPS[np.frombuffer(moves, np.uint8)]
    route = np.cumsum(np.vstack([start_of(diagram), steps]), axis=0)
    outside = np.logical_or(*((route < 0) | (route >= cells.shape)).T)
    places = tuple(np.where(outside[:, None], 0, route).T)
    walled = cells[places] == WALL
    burns = fire_arrival(building_of(diagram))[places] if with_fire else np.full(len(route), np.inf)
    bad = outside | walled | (burns <= np.arange(len(route)))
    tick = int(bad.argmax()) if bad.any() else len(moves)
    cell = int(route[tick, 0]), int(route[tick, 1])
    if not bad.any():
        text = gettext("the route ends at {cell}, not on the edge")
        return None if is_on_edge(diagram, cell) else text.format(cell=cell)
    if outside[tick]:
        text = gettext("move {tick:,} ({move}) leaves the grid; the route must end on an edge cell")
    elif walled[tick]:
        text = gettext("move {tick:,} ({move}) runs into the wall at {cell}")
    else:
        text = gettext("move {tick:,} ({move}) enters {cell}, which burns from tick {burns:,.0f}")
    return text.format(tick=tick, move=chr(moves[tick - 1]), cell=cell, burns=burns[tick])


def as_text(output: bytes) -> str:
    return output.decode(errors="backslashreplace")


def _quoted(token: bytes = b"") -> str:
    return f"'{as_text(token[:40])}{'...' * (len(token) > 40)}'"
