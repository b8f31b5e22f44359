"""Large cases of a regular file, which several threads can read and solve at once.

Where a case ends is a guess: from its header, or for a bare grid from the one before. The first
guess that is wrong ends the stretch, and the usual reader goes on from there. So a stretch words
no error, and changes no answer.
"""

from __future__ import annotations

import os
import sys
from _thread import allocate_lock
from itertools import islice

from fire_escape.engine.kernels import kernels
from fire_escape.formats.regular import building_in
from fire_escape.model.cells import MAX_CELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fire_escape.formats.sample import Sample
    from fire_escape.formats.source import ByteSource
    from fire_escape.model.cells import Place

LARGE_CELLS = 20_000  # smaller cases are sooner read in batches
MOST_SMALL_CASES = 32  # in a row
GUESS_BYTES = 8 << 20  # with much less, the threads would often wait for the GIL
_HEADER_BYTES = 32


class Stretch:
    """The cases that come next in `source`. Those that prove clean join `sample`."""

    def __init__(
        self, descriptor: int, source: ByteSource, sample: Sample, file: str | None
    ) -> None:
        self.descriptor, self.problem, self.file = descriptor, sample.problem, file
        self.size = os.fstat(descriptor).st_size
        self.wrong_cases: list[int] = []
        self._source, self._sample = source, sample
        self._line_end = b"\n"

    def guesses(self, numbers: range) -> Iterator[Guess]:
        """At most these cases. Each guess must be tried: the end of the stretch waits for that."""
        if (start := self._find_source()) is None:
            return
        places = self._below_headers(start) if self._sample.has_header else self._bare(start)
        number, guesses = numbers.start, []
        for group in self._in_groups(islice(places, len(numbers))):
            if self.wrong_cases:
                break
            guesses.append(Guess(self, number, group))
            number += len(group)
            yield guesses[-1]
        for guess in guesses:
            guess.wait()
        clean = min(self.wrong_cases, default=number) - numbers.start
        if clean:
            self._pass_over([place for guess in guesses for place in guess.places][:clean])

    def _read(self, at: int, size: int) -> bytes:
        if sys.platform == "win32":  # it cannot read by position, so no stretch begins
            return b""
        return os.pread(self.descriptor, size, at)

    def _find_source(self) -> int | None:
        """The source's offset. Its text has been cleaned, so that is looked for in the file."""
        ahead, read_to = self._source.buffered(), os.lseek(self.descriptor, 0, os.SEEK_CUR)
        if not ahead or read_to >= self.size:
            return None
        for line_end in (b"\n", b"\r\n"):
            text = ahead.replace(b"\n", line_end)
            start = read_to - len(text)
            if start >= 0 and self._read(start, len(text)) == text:
                self._line_end = line_end
                return start
        return None

    def _below_headers(self, at: int) -> Iterator[Place]:
        order = -1 if self.problem.syntax.width_first else 1
        text, small_cases = self._read(at, _HEADER_BYTES), 0
        while small_cases < MOST_SMALL_CASES:
            header, line_end, _ = text.partition(self._line_end)
            one, _, other = header.partition(b" ")
            if not (line_end and one.isdigit() and other.isdigit()):
                return
            rows, columns = (int(one), int(other))[::order]
            first, stride = at + len(header) + len(line_end), columns + len(line_end)
            at = first + rows * stride
            if not 0 < rows * columns <= MAX_CELLS or at > self.size:
                return
            text = self._read(at, _HEADER_BYTES)
            if text and not text[:1].isdigit():  # it may be a row too many
                return
            yield first, rows, columns, stride
            small_cases = small_cases + 1 if rows * columns < LARGE_CELLS else 0

    def _bare(self, at: int) -> Iterator[Place]:
        assert self._sample.last
        (rows, columns), blank = self._sample.last.shape, self._line_end
        stride = columns + len(blank)
        while self._read(at + rows * stride, len(blank)) == blank:
            yield at, rows, columns, stride
            at += rows * stride + len(blank)

    def _in_groups(self, places: Iterator[Place]) -> Iterator[list[Place]]:
        """Groups get smaller near the end of the file, so that the threads finish together."""
        group: list[Place] = []
        for place in places:
            group.append(place)
            first, rows, _, stride = place
            end = first + rows * stride
            if end - group[0][0] >= min(GUESS_BYTES, (self.size - end) // 16):
                yield group
                group = []
        if group:
            yield group

    def _pass_over(self, places: list[Place]) -> None:
        """Leave the source and the sample as the usual reader would have."""
        source, sample = self._source, self._sample
        first, rows, columns, stride = places[-1]
        end = first + rows * stride + sample.is_bare * len(self._line_end)
        os.lseek(self.descriptor, end, os.SEEK_SET)
        source.drop_buffered()
        source.lines_read += sum(place[1] + 1 for place in places)
        sample.cases += len(places)
        sample.last_line = source.lines_read - sample.is_bare
        if end < self.size or sample.is_open:  # an error may speak of the last building
            cells = self._read(first, rows * stride)
            sample.last = building_in(cells, self.problem, rows, columns, stride) or sample.last


class Guess:
    """Cases that are still in their file, if they are there at all, numbered from `number`."""

    def __init__(self, stretch: Stretch, number: int, places: list[Place]) -> None:
        self.problem, self.file, self.number = stretch.problem, stretch.file, number
        self.places = places
        self.share = places[0][0] / stretch.size  # of the file, which lies before them
        self._stretch = stretch
        self._untried = allocate_lock()
        self._untried.acquire()

    def count_moves(self) -> list[int | None]:
        """The fewest moves in each case, up to the first that is not there."""
        spellings = [(s.floor, s.wall, s.start, s.fire) for s in self.problem.syntax.spellings]
        moves: list[int | None] = []
        try:
            moves = kernels.count_moves_in_file(self._stretch.descriptor, self.places, spellings)
        except MemoryError:
            pass  # the usual reader meets it again, if the case is real
        finally:
            if len(moves) < len(self.places):
                self._stretch.wrong_cases.append(self.number + len(moves))
            self._untried.release()
        return moves

    def is_void(self) -> bool:
        """Whether an earlier guess was wrong. That is known once they have all been tried."""
        return any(number < self.number for number in self._stretch.wrong_cases)

    def wait(self) -> None:
        self._untried.acquire()
