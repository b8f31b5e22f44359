"""A stream, handed out by the line or by the block."""

from __future__ import annotations

from fire_escape.errors import FormatError
from fire_escape.formats.decoding import cleaned
from fire_escape.language import gettext
from fire_escape.model.cells import MAX_CELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Bytes = bytes | bytearray

MAX_LINE_BYTES = 2 * MAX_CELLS + 1024  # the widest row, with spaces between its cells


class ByteSource:
    """Reads no further than it is asked to, so that it never waits for input it does not need."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.lines_read = 0
        self._chunks = cleaned(chunks)
        self._chunk: Bytes = b""
        self._at = 0
        self._later: list[Bytes] = []  # read already but not yet reached; the next one is last

    def line(self) -> Bytes | None:
        """The next line without its end, or None after the last."""
        end = self._chunk.find(b"\n", self._at)
        if end < 0:
            return self._line_across_chunks()
        line = self._chunk[self._at : end]
        self._at = end + 1
        self.lines_read += 1
        return line

    def _line_across_chunks(self) -> Bytes | None:
        line = bytearray(self._chunk[self._at :])
        self._at = len(self._chunk)
        while self._advance():
            end = self._chunk.find(b"\n")
            self._at = len(self._chunk) if end < 0 else end + 1
            line += self._chunk[: self._at]
            if end >= 0 or 0 in self._chunk:  # binary data may never end a line
                break
            if len(line) > MAX_LINE_BYTES:
                cause = gettext("the line is past the limit of {limit:,} cells")
                raise FormatError(cause.format(limit=MAX_CELLS), line=self.lines_read + 1)
        if not line:
            return None
        self.lines_read += 1
        return line.removesuffix(b"\n")

    def block(self, size: int) -> Bytes:
        """The next `size` bytes, or all that is left. The caller counts their lines."""
        if self._at + size <= len(self._chunk):
            self._at += size
            return self._chunk[self._at - size : self._at]
        block = bytearray(memoryview(self._chunk)[self._at :])
        self._at = len(self._chunk)
        while len(block) < size and self._advance():
            self._at = min(size - len(block), len(self._chunk))
            block += memoryview(self._chunk)[: self._at]
        return block

    def give_back(self, data: Bytes) -> None:
        """Put `data` ahead of the rest. The caller uncounts its lines."""
        if self._chunk.endswith(data, 0, self._at):
            self._at -= len(data)
            return
        if self._at < len(self._chunk):
            self._later.append(self._chunk[self._at :])
        self._chunk, self._at = data, 0

    def unread(self, line: Bytes) -> None:
        self.give_back(line + b"\n")
        self.lines_read -= 1

    def at_hand(self, size: int) -> Bytes:
        """Up to `size` of the next bytes, without taking them or waiting for more."""
        return self._chunk[self._at : self._at + size]

    def all_at_hand(self) -> memoryview:
        """All the next bytes that need no waiting, without taking them."""
        return memoryview(self._chunk)[self._at :]

    def buffered(self) -> bytes:
        """All that has been read from the stream and not yet taken."""
        return b"".join([self.all_at_hand(), *self._later[::-1]])

    def drop_buffered(self) -> None:
        """The caller has moved the stream to another place."""
        self._chunk, self._at, self._later = b"", 0, []

    def ahead(self) -> Iterator[Bytes]:
        """The rest of the input in pieces, without taking it."""
        yield self._chunk[self._at :]
        yield from self._later[::-1]
        for chunk in self._chunks:
            self._later.insert(0, chunk)
            yield chunk

    def _advance(self) -> bool:
        chunk = self._later.pop() if self._later else next(self._chunks, None)
        if chunk is None:
            return False
        self._chunk, self._at = chunk, 0
        return True
