"""What each line of a text looks like, taken alone."""

import re
from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from fire_escape.errors import FormatError
from fire_escape.formats.decoding import BINARY
from fire_escape.formats.pastes.cutting import (
    pieces_of,
    plain_text,
    without_comment_marks,
    without_remark,
)
from fire_escape.formats.pastes.likeness import cut_off, holds_grid, holds_row, unread_grid
from fire_escape.formats.rows import ALL_SYMBOLS, SPELLINGS, UPPER_CASE
from fire_escape.formats.source import ByteSource
from fire_escape.language import gettext

_ALPHABETS = [frozenset(symbols.all.decode()) for symbols in SPELLINGS]
_SIGNS = frozenset(".#*@")
_MARK = re.compile(r"([#*]++) |([#*])(?=\d)")
_NUMBER = r"([+-]?\d{1,40})"
_HEADER = re.compile(rf"{_NUMBER} {_NUMBER}")
_HEADER_IN_WORDS = re.compile(r"(\d{1,9}) (\d{1,9}) \D.*|.*[^\d ] ?(?<![\d.])(\d{1,9}) (\d{1,9})")
_ITEM = re.compile(r"[(\[]?\d+[)\]]")
_TITLE = re.compile(r"#?\d+[.):]?|[#*]*+ ?[\d. ]*+[^\W\d_]{2}.*")


class Kind(Enum):
    BLANK = auto()
    TEXT = auto()
    NUMBER = auto()  # a count or a posted answer
    HEADER = auto()
    ROW = auto()
    DAMAGED = auto()  # mostly cells
    LETTERS = auto()  # a row or a word, such as JF or DD
    ARRAY = auto()


ROW_LIKE = (Kind.ROW, Kind.DAMAGED, Kind.LETTERS)


class Line(NamedTuple):
    """A line of the input, or a piece of one. A `#` or `*` in front is still part of its text."""

    number: int
    kind: Kind
    text: str
    numbers: tuple[int, ...] = ()
    comment_marks: str = ""
    embedded: bool = False  # it was cut out of something longer

    @property
    def mark(self) -> str:
        """The `#` or `*` in front that may mark a comment."""
        found = _MARK.match(self.text)
        return (found[1] or found[2]) if found else ""

    @property
    def body(self) -> str:
        return self.text.removeprefix(self.mark).lstrip()

    @property
    def is_mark(self) -> bool:
        return self.text in ("#", "*")

    def could_be_row(self, width: int) -> bool:
        """Whether it may be a row of a grid that it touches, however badly damaged."""
        if self.kind in (Kind.ROW, Kind.DAMAGED):
            return True
        if self.kind is Kind.LETTERS:
            return abs(len(self.body) - width) <= 1
        if self.kind is not Kind.TEXT:
            return False
        pieces = map(without_remark, pieces_of(self.body))
        return any(_resembles_row(piece, width) for piece in pieces) or holds_row(self.body, width)


def _resembles_row(word: str, width: int) -> bool:
    if " " in word:
        return False
    if len(word) != width:
        return ".." in word.rstrip(".") or sum(map(word.count, "#*@")) > 1
    one_letter = len(set(word)) == 1 and word.isalpha()
    return (
        one_letter or not _SIGNS.isdisjoint(word) or _fits(word.upper()) or _known(word) > width / 2
    )


def _known(cells: str) -> int:
    """The most of these cells that one spelling explains."""
    return max(sum(map(alphabet.__contains__, cells)) for alphabet in _ALPHABETS)


def cells_of(text: str) -> bytes:
    """A row without the spaces or commas between its cells."""
    if "," in text and not (listed := text.replace(" ", ""))[1::2].strip(","):
        text = listed[::2]
    return text.replace(", ", "").encode().translate(UPPER_CASE, b" ")


class Lines:
    """The lines ahead. It reads the input only when it is asked for one that it does not hold."""

    def __init__(self, source: ByteSource, arrays: re.Pattern[str] | None) -> None:
        self.source = source
        self.with_remarks: list[int] = []  # lines of which only a part was kept
        self._arrays = arrays
        self._ahead: deque[Line] = deque()

    def peek(self, further: int = 0) -> Line | None:
        while len(self._ahead) <= further:
            if (raw := self.source.line()) is None:
                return None
            self._ahead += self._lines_in(bytes(raw), self.source.lines_read)
        return self._ahead[further]

    def take(self) -> Line | None:
        return self._ahead.popleft() if self.peek() else None

    def put_back(self, *lines: Line) -> None:
        self._ahead.extendleft(lines[::-1])

    @property
    def may_open_arrays(self) -> bool:
        return self._arrays is not None

    @property
    def holds_any(self) -> bool:
        return bool(self._ahead)

    def take_array_line(self, goes_on: re.Pattern[str]) -> Line | None:
        """The next line uncut, if it matches. No line may be held."""
        if (raw := self.source.line()) is None:
            return None
        line = _whole(bytes(raw), self.source.lines_read)
        if goes_on.match(line.text):
            return line
        self.source.unread(raw)
        return None

    def put_back_uncut(self, lines: list[Line]) -> None:
        for line in lines[::-1]:
            self.source.unread(f"{line.comment_marks} {line.text}".encode())

    def _lines_in(self, raw: bytes, number: int) -> list[Line]:
        raw = raw.strip()
        cells = raw if raw[1::2].strip() else raw[::2]
        if cells[:1] in b".#*@" and cells and not cells.translate(None, ALL_SYMBOLS):
            return [Line(number, Kind.ROW, raw.decode().expandtabs(1))]  # the common case, quickly
        whole = _whole(raw, number)
        if self._arrays and self._arrays.search(whole.text):
            return [whole._replace(kind=Kind.ARRAY)]
        return self.cut(whole)

    def cut(self, whole: Line) -> list[Line]:
        """The pieces of a line if they hold any input, and otherwise the line as it is."""
        lines = [line for piece in pieces_of(whole.text) for line in _classified(whole, piece)]
        if all(line.kind in (Kind.TEXT, Kind.BLANK) for line in lines):
            return [whole]
        has_rows = any(line.kind in ROW_LIKE for line in lines)
        if not has_rows and holds_grid(whole.text, arrays=self.may_open_arrays):
            return [whole]  # its numbers are no count and no header
        # What stands before and after the input on its line does not interrupt a grid.
        ends = (lines[0], lines[-1])
        outside = [line for line in ends if line.kind is Kind.TEXT and not _quoted(line, whole)]
        remarks = [
            line.text.removeprefix(without_remark(line.text))
            for line in lines
            if line.kind is not Kind.TEXT
        ]
        if outside or any(remarks):
            self.with_remarks.append(whole.number)
        dropped = [line for line in outside if not _stays(line, lines)]
        kept = [
            line if line.kind is Kind.TEXT else line._replace(text=without_remark(line.text))
            for line in lines
            if not any(line is other for other in dropped)
        ]
        widths = {len(cells_of(line.body)) for line in kept if line.kind is Kind.ROW}
        for text in filter(None, (*remarks, *(line.text for line in dropped))):
            if any(holds_row(text, width) for width in widths):
                raise cut_off(whole.number)
            if holds_grid(text, arrays=self.may_open_arrays):
                raise unread_grid(whole.number)
        return kept


def _whole(raw: bytes, number: int) -> Line:
    if 0 in raw:
        raise FormatError(gettext(BINARY), line=number)
    marks, text = without_comment_marks(plain_text(raw.decode(errors="replace")))
    return Line(number, Kind.TEXT if text else Kind.BLANK, text, (), marks)


def _quoted(line: Line, whole: Line) -> bool:
    return any(f"{quote}{line.text}{quote}" in whole.text for quote in "\"'")


def _stays(end: Line, lines: list[Line]) -> bool:
    """A label before a header is a title, and a word beside rows may be one of them."""
    if end is lines[0] and lines[1].kind in (Kind.NUMBER, Kind.HEADER):
        return True
    rows = [len(line.text) for line in lines if line.kind is Kind.ROW]
    sides = [side for line in lines if line.kind is Kind.HEADER for side in line.numbers]
    return any(map(end.could_be_row, sides or rows[1:2]))


def _classified(whole: Line, piece: str) -> Iterator[Line]:
    line = whole._replace(text=without_remark(piece), embedded=piece != whole.text)
    kind = _kind(line)
    numbers: tuple[str, ...] = ()
    if _ITEM.fullmatch(whole.body):
        kind = Kind.TEXT
    elif re.fullmatch(_NUMBER, line.body):
        kind, numbers = Kind.NUMBER, (line.body,)
    elif found := _HEADER.fullmatch(line.body):
        kind, numbers = Kind.HEADER, found.groups()
    elif kind is Kind.TEXT and (found := _HEADER_IN_WORDS.fullmatch(line.body[:200])):
        kind, numbers = Kind.HEADER, tuple(filter(None, found.groups()))
        line = line._replace(embedded=True)
    elif kind is not Kind.ROW and _is_annotated_row(line.body):
        words = line.body[line.body.index(" ") :]
        line = line._replace(text=line.text.removesuffix(words))
        kind, piece = Kind.ROW, f"{line.text} //{words}"
    yield line._replace(kind=kind, text=piece, numbers=tuple(map(int, numbers)))


def _kind(line: Line) -> Kind:
    if not line.text:
        return Kind.BLANK
    cells, body = cells_of(line.text).decode(), cells_of(line.body).decode()
    if len(cells) == 1 and line.embedded:  # as in a legend, or a comparison in a program
        return Kind.TEXT
    if _SIGNS.isdisjoint(body):
        return (
            Kind.ROW if line.mark and _fits(cells) else Kind.LETTERS if _fits(body) else Kind.TEXT
        )
    if _fits(cells) or _fits(body):
        return Kind.ROW
    known = _known(body)
    is_title = _TITLE.fullmatch(line.text) and 4 * known < 3 * len(body)
    if is_title and " " not in line.text and line.text[-1] in "#*@":
        is_title = None
    return Kind.DAMAGED if 2 * known >= len(body) and not is_title else Kind.TEXT


def _is_annotated_row(text: str) -> bool:
    """Whether it is a row with words behind it. A run of one sign is a heading's mark instead."""
    row, _, words = text.partition(" ")
    is_row = len(row) > 2 and len(set(row)) > 1 and not _SIGNS.isdisjoint(row) and _fits(row)
    return is_row and bool(re.search(r"[^\W\dA-Z_]{2}", words))


def _fits(cells: str) -> bool:
    return bool(cells) and any(alphabet.issuperset(cells) for alphabet in _ALPHABETS)
