"""Tells the judges' formats apart by the symbols of the first case."""

from __future__ import annotations

from fire_escape.formats.rows import UPPER_CASE
from fire_escape.problems.table import PROBLEMS, Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fire_escape.formats.source import ByteSource

_JUDGES = [problem for problem in PROBLEMS.values() if problem.syntax.header]
_STARTS = {problem.syntax.symbols.start for problem in _JUDGES}
_SYMBOLS = {symbol for problem in _JUDGES for symbol in problem.syntax.symbols.all}
_SPELT = [byte for byte in range(256) if UPPER_CASE[byte] in _SYMBOLS]


def detect(source: ByteSource, cells: int, counted: bool) -> Problem:
    """The problem that best explains the grid ahead, of `cells` cells, which stays unread."""
    seen: set[int] = set()
    budget = 8 * cells + 4096
    for piece in source.ahead():
        # The next header ends the case, and so does binary data.
        ends = [at for byte in b"0123456789\0" if (at := piece.find(byte)) >= 0]
        end = min(ends, default=None)
        seen.update(UPPER_CASE[byte] for byte in _SPELT if piece.find(byte, 0, end) >= 0)
        budget -= len(piece)
        if ends or seen & _STARTS or budget < 0:
            break
    return best_fit(seen, counted)


def best_fit(seen: set[int], counted: bool) -> Problem:
    """The problem that explains most of the symbols in a grid."""

    def fit(problem: Problem) -> tuple[int, bool, bool, bool]:
        symbols = problem.syntax.symbols
        explained = len(seen.intersection(symbols.all))
        return explained, symbols.start in seen, not problem.goal, problem.syntax.counted == counted

    return max(_JUDGES, key=fit)
