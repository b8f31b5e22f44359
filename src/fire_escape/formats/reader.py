"""Reads clean input as it streams in, and hands over to `pastes` at the first line that is not."""

from __future__ import annotations

from fire_escape.errors import FormatError
from fire_escape.formats.detect import detect
from fire_escape.formats.regular import Batch, bare_building, regular_building, small_batch
from fire_escape.formats.rows import Rows, numbers_in
from fire_escape.formats.sample import Sample
from fire_escape.formats.source import ByteSource
from fire_escape.formats.stretch import LARGE_CELLS, Guess, Stretch
from fire_escape.model.building import Building
from fire_escape.model.cells import MAX_CELLS
from fire_escape.problems.table import PROBLEMS, TIME, Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from fire_escape.formats.pastes.finder import Finder
    from fire_escape.formats.source import Bytes


class Case:
    """One building of an input, with its number from 1."""

    __slots__ = ("building", "file", "number", "problem")

    def __init__(self, building: Building, problem: Problem, file: str | None, number: int) -> None:
        self.building, self.problem, self.file, self.number = building, problem, file, number


class Reader:
    """Iterates over the cases of one input, and raises `FormatError` at its first flaw.

    After the last case, `on_skipped` gets one sentence if any text was skipped. On a `terminal`,
    the reading ends with a complete sample, unless `more_typed` says that the paste goes on.
    Where the chunks come from a regular file, its `descriptor` lets them be read by position.
    """

    def __init__(
        self,
        chunks: Iterator[bytes],
        file: str | None = None,
        problem: Problem | None = None,
        *,
        terminal: bool = False,
        needs_start: bool = True,
        on_skipped: Callable[[str], object] | None = None,
        more_typed: Callable[[], bool] = lambda: False,
        descriptor: int | None = None,
    ) -> None:
        self._source, self._descriptor = ByteSource(chunks), descriptor
        self._file, self._named = file, problem
        self._terminal, self._needs_start = terminal, needs_start
        self._on_skipped, self._more_typed = on_skipped, more_typed
        self._case = 0  # the number of the last
        self._sample: Sample | None = None
        self._finder: Finder | None = None

    def __iter__(self) -> Iterator[Case]:
        try:
            yield from self._clean_cases()
            if self._finder or not self._is_finished():
                yield from self._found_cases()
        except FormatError as flaw:
            line = flaw.line or max(self._source.lines_read, 1)
            case = self._case + (self._finder is None or self._finder.in_new_case)
            raise FormatError(flaw.cause, self._file, line, case) from None

    def in_batches(self) -> Iterator[Case | Batch | Guess]:
        """The same cases, for whoever wants only their times. Small clean ones are gathered into
        batches, and large ones in a regular file are left there for threads to read."""
        for case in self:
            yield case
            if self._finder or self._terminal or case.problem.goal or case.problem.question != TIME:
                continue
            if sample := self._sample:
                yield from self._stretch(case.building, sample)
                yield from self._batch(sample)

    def _stretch(self, last: Building, sample: Sample) -> Iterator[Guess]:
        cells = last.shape[0] * last.shape[1]
        if self._descriptor is None or cells < LARGE_CELLS:
            return
        if len(self._source.all_at_hand()) > cells:  # the next may have been read already
            return
        first, before = self._case + 1, sample.cases
        stretch = Stretch(self._descriptor, self._source, sample, self._file)
        yield from stretch.guesses(range(first, first + sample.most_to_come))
        self._case += sample.cases - before

    def _batch(self, sample: Sample) -> Iterator[Batch]:
        first, most = self._case + 1, sample.most_to_come
        if batch := small_batch(self._source, sample.problem, self._file, first, most):
            self._case += len(batch.numbers)
            sample.cases += len(batch.numbers)
            yield batch

    def _clean_cases(self) -> Iterator[Case]:
        """They word no error: what they do not take stays unread."""
        first, named = self._peek(), self._named
        if first is None:
            return iter(())
        if first[:1].isdigit():
            return self._judge_cases() if not named or named.syntax.header else iter(())
        if first.startswith(b"[["):
            return self._array_case() if not named or named.syntax.array else iter(())
        return self._plain_cases() if named in (None, PROBLEMS["plain"]) else iter(())

    def _is_finished(self) -> bool:
        if self._sample is None or self._sample.is_open:
            return False
        if self._terminal and not self._sample.is_bare and not self._more_typed():
            return True
        return self._peek() is None

    def _found_cases(self) -> Iterator[Case]:
        finder = self._finder or self._hand_over()
        for building, problem in finder:
            self._case += 1
            yield Case(building, problem, self._file, self._case)
        if self._on_skipped and (note := finder.note()):
            self._on_skipped(f"{self._file}: {note}" if self._file else note)

    def _hand_over(self) -> Finder:
        from fire_escape.formats.pastes.finder import Finder

        self._finder = Finder(
            self._source,
            self._named,
            self._sample,
            needs_start=self._needs_start,
            more_typed=self._more_typed if self._terminal else None,
        )
        return self._finder

    def _next_line(self) -> Bytes | None:
        """The next line that is not blank."""
        while (line := self._source.line()) is not None and not line.strip():
            pass
        return line

    def _peek(self) -> Bytes | None:
        if (line := self._next_line()) is not None:
            self._source.unread(line)
        return line

    def _counted(self, building: Building, sample: Sample) -> Case:
        self._sample, self._case = sample, self._case + 1
        sample.add(building)
        sample.last_line = self._source.lines_read
        return Case(building, sample.problem, self._file, self._case)

    def _plain_cases(self) -> Iterator[Case]:
        sample = Sample(PROBLEMS["plain"])
        while self._peek() and (building := self._bare_building(sample.problem)):
            case = self._counted(building, sample)
            sample.last_line -= 1  # the blank line below it has been read
            yield case

    def _array_case(self) -> Iterator[Case]:
        from fire_escape.formats.array import ArrayReader

        line = self._source.line() or b""
        try:
            building = ArrayReader(line, lambda: None).building()
        except FormatError:
            self._source.unread(line)
        else:
            yield self._counted(building, Sample(PROBLEMS["leetcode2258"]))

    def _judge_cases(self) -> Iterator[Case]:
        first = self._source.line() or b""
        numbers = numbers_in(first)
        count = numbers[0] if len(numbers) == 1 else None
        if count is None:
            self._source.unread(first)
        while self._case < (1 if count is None else count):
            if (case := self._judge_case(count)) is None:
                break
            # With a row too many, the answer would be a guess. Look for one, but do not wait.
            if not self._source.at_hand(1).isdigit() and self._text_follows():
                self._hand_over().refuse_extra_row()
                yield case
                return
            yield case
        if count is not None and self._sample is None:
            self._source.unread(first)

    def _text_follows(self) -> bool:
        following = self._source.at_hand(64).lstrip()[:1]
        return bool(following) and not following.isdigit()

    def _judge_case(self, count: int | None) -> Case | None:
        source, sample = self._source, self._sample
        header = self._next_line() if sample else source.line()
        if header is None:
            return None
        size = numbers_in(header)
        if len(size) == 2 and min(size) > 0 and size[0] * size[1] <= MAX_CELLS:
            if sample is None:
                problem = self._named or detect(source, size[0] * size[1], count is not None)
                sample = Sample(problem, has_header=True)
                sample.count = count
            syntax = sample.problem.syntax
            height, width = size[::-1] if syntax.width_first else size
            if (syntax.counted or count is None) and (
                building := self._building(sample.problem, height, width)
            ):
                return self._counted(building, sample)
        source.unread(header)
        return None

    def _building(self, problem: Problem, height: int, width: int) -> Building | None:
        if not self._terminal and (found := regular_building(self._source, problem, height, width)):
            return found
        return self._tidy_building(Rows(problem, width), height)

    def _bare_building(self, problem: Problem) -> Building | None:
        if not self._terminal and (found := bare_building(self._source, problem)):
            return found
        return self._tidy_building(Rows(problem, None), None)

    def _tidy_building(self, rows: Rows, height: int | None) -> Building | None:
        """Rows that hold nothing but their cells: `height` of them, or all up to a blank line."""
        line = None
        try:
            while rows.count != height and (line := self._source.line()) and line.strip():
                rows.add(line.strip())
                line = None
            if height in (None, rows.count):
                return rows.building(needs_start=self._needs_start)
        except FormatError as flaw:
            # After the source's own it cannot go back, and a full grid is not worth it.
            if flaw.line or (line and rows.is_full()):
                raise
        if line is not None:
            self._source.unread(line)
        if rows.count:
            self._source.give_back(rows.text())
            self._source.lines_read -= rows.count
        return None
