"""The pieces that reports are made of."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from fire_escape.phrases import printable, wrap

WIDTH = 80
UNFOLDED_WIDTH = 10_000  # of a table that is never folded

Line = str | Text


class Prose(str):
    """The first line of a paragraph, which a page lays out for itself."""


class MoreProse(Prose):
    """Any later line."""


def section(title: str, lines: Iterable[Line]) -> Iterator[Line]:
    yield ""
    yield Text(title, "bold")
    yield from lines


def columns(rows: Iterable[Sequence[Text]], *, starts_with_numbers: bool = False) -> Iterator[Text]:
    """A table with no headings and no rules."""
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right" if starts_with_numbers else "left")
    for row in rows:
        table.add_row(*row)
    return lines_of(table, UNFOLDED_WIDTH)


def lines_of(table: Table, width: int) -> Iterator[Text]:
    for pieces in Console(width=width).render_lines(table, pad=False):
        line = Text.assemble(*((piece.text, piece.style or "") for piece in pieces))
        line.rstrip()
        yield line


def wrapped(text: str) -> Iterator[str]:
    lines = enumerate(wrap(printable(text), WIDTH))
    return (MoreProse(line) if number else Prose(line) for number, line in lines)
