"""The structure of a text: which lines are counts, headers and grids, and which are skipped."""

from collections.abc import Callable, Iterator

from fire_escape.errors import FormatError
from fire_escape.formats.array import opens_array
from fire_escape.formats.pastes import arrays, grids
from fire_escape.formats.pastes.gap import (
    STARTS,
    Gap,
    could_be_grid,
    is_figure,
    is_rule,
    may_belong,
    no_header,
    redraws,
    width_of,
)
from fire_escape.formats.pastes.likeness import cut_off, holds_grid, unread_grid
from fire_escape.formats.pastes.lines import ROW_LIKE, Kind, Line, Lines
from fire_escape.formats.pastes.skipped import Skipped
from fire_escape.formats.regular import regular_building
from fire_escape.formats.sample import Sample
from fire_escape.formats.source import ByteSource
from fire_escape.language import gettext, ngettext
from fire_escape.model.building import Building
from fire_escape.problems.table import PROBLEMS, Problem

MOST_LINES_BETWEEN_CASES = 20_000

Found = tuple[Building, Problem]


class Finder:
    """Reads on from where clean input ended: at the beginning, or below a case of `sample`.

    `more_typed` is given on a terminal, and says whether a paste goes on.
    """

    def __init__(
        self,
        source: ByteSource,
        named: Problem | None,
        sample: Sample | None,
        *,
        needs_start: bool,
        more_typed: Callable[[], bool] | None,
    ) -> None:
        self._named, self._sample = named, sample
        self._needs_start, self._more_typed = needs_start, more_typed
        self._wants_grids = not (named and named.syntax.array)
        self._lines = Lines(source, None if named and self._wants_grids else arrays.MAY_OPEN)
        self._gap, self._skipped = Gap(sample), Skipped()
        self.in_new_case = sample is None  # whether an error is about a case that is yet to come
        if sample and source.lines_read > sample.last_line:
            self._gap.add(Line(source.lines_read, Kind.BLANK, ""))

    def __iter__(self) -> Iterator[Found]:
        while not self._typing_has_ended() and (line := self._lines.peek()):
            if found := self._step(line):
                self._refuse_unread_grid()
                self._gap, self.in_new_case = Gap(self._sample), False
                self.refuse_extra_row()
                yield found
        self._refuse_open_count(None)
        if self._sample is None:
            found = self._last_resort()
            self._refuse_unread_grid()
            yield found
        self._refuse_unread_grid()

    def note(self) -> str | None:
        """A sentence on what has been skipped."""
        return self._skipped.sentence(set(self._lines.with_remarks))

    def refuse_extra_row(self) -> None:
        """With a row too many, the answer would be a guess. Look for one, but do not wait."""
        if not (self._sample and self._sample.has_header):
            return
        while self._has_line_at_hand() and (line := self._lines.peek()):
            if line.kind in ROW_LIKE and not self._is_empty_comment(line):
                self._lines.put_back(*self._take_block())
                return
            if line.kind not in (Kind.BLANK, Kind.TEXT) or self._gap.has_text:
                return
            self._step(line)

    def _refuse_unread_grid(self) -> None:
        """It waits for the next case or the end, which may have a better word for the flaw."""
        tables = self._gap.tables() if self._wants_arrays else ()
        for number in sorted([*self._gap.doubts, *tables]):
            if number in self._skipped.lines:
                self.in_new_case = True
                raise unread_grid(number)

    def _has_line_at_hand(self) -> bool:
        return self._lines.holds_any or bool(self._lines.source.at_hand(1))

    def _typing_has_ended(self) -> bool:
        sample = self._sample
        if not self._more_typed or not sample or sample.is_open or sample.is_bare:
            return False
        return not (self._has_line_at_hand() or self._more_typed())

    def _step(self, line: Line) -> Found | None:
        if line.kind is Kind.ARRAY:
            return self._array(line)
        if self._wants_grids and line.kind is Kind.HEADER:
            self._lines.take()
            if self._heads_a_grid(line):
                return self._headed_grid(line)
            self._skip(line)
        elif self._wants_grids and line.kind in ROW_LIKE and not self._is_empty_comment(line):
            return self._block()
        else:
            self._lines.take()
            self._pass(line._replace(kind=Kind.BLANK) if line.is_mark else line)
        return None

    def _pass(self, line: Line) -> None:
        sample = self._sample
        if sample and not self._gap.lines:
            if sample.problem.syntax.array:
                arrays.refuse_stray_row(line)
            elif line.could_be_row(sample.width):
                self._refuse_near_last_case([line])
        above = self._gap.touching
        if above and self._wants_arrays and arrays.is_wide_row(above) and arrays.is_wide_row(line):
            arrays.refuse_stray_row(above)
        self._skip(line)

    @property
    def _wants_arrays(self) -> bool:
        has_header = self._sample and self._sample.has_header
        return not (self._wants_grids and (self._named or has_header))

    def _skip(self, line: Line) -> None:
        if line.kind is Kind.TEXT and holds_grid(line.text, arrays=self._lines.may_open_arrays):
            self._gap.doubts.append(line.number)
        self._gap.add(line)
        if line.kind is not Kind.BLANK:
            self._skipped.add(line.number, line.text)
        if len(self._gap.lines) > MOST_LINES_BETWEEN_CASES:
            cause = gettext("more than {limit:,} lines in a row hold no case")
            raise FormatError(cause.format(limit=MOST_LINES_BETWEEN_CASES), line=line.number)

    def _array(self, line: Line) -> Found | None:
        self.in_new_case = True
        if (building := arrays.take_array(self._lines)) is None:
            self.in_new_case = self._sample is None
            return None
        self._refuse_open_count(line)
        if above := self._gap.touching:
            arrays.refuse_stray_row(above)
        self._sample = Sample(PROBLEMS["leetcode2258"])
        return building, self._sample.problem

    def _heads_a_grid(self, header: Line) -> bool:
        """Two numbers alone on a line always do. Among other things, they need a row below."""
        if not (header.embedded or header.mark or header.comment_marks):
            return True
        further = 0
        while (line := self._lines.peek(further)) and further < 3:
            if line.kind is not Kind.BLANK and line.text != header.mark:
                return grids.is_row_under(header, line)
            further += 1
        return False

    def _headed_grid(self, header: Line) -> Found:
        self.in_new_case = True
        if self._named and not self._named.syntax.header:
            cause = gettext("{format} has no header; remove it, or name the judge's format")
            raise FormatError(cause.format(format=self._named.name), line=header.number)
        if header.embedded:
            self._lines.with_remarks += [header.number] * (len(header.body.split()) > 2)
        sample = self._sample_under(header)
        height, width = grids.shape_in(header, sample.problem)
        building = None
        if not (self._lines.holds_any or self._more_typed or header.mark):
            building = regular_building(self._lines.source, sample.problem, height, width)
        if building is None:
            building = grids.grid_below(header, self._lines, sample.problem, self._needs_start)
        sample.add(building)
        self._sample = sample
        return building, sample.problem

    def _sample_under(self, header: Line) -> Sample:
        """The sample that a header goes on with, or the one that it opens."""
        sample, count = self._sample, self._gap.count_above(header)
        cases = _count_in(count) if count else None
        grids.check_size(header)
        if sample and sample.count and not count:
            if sample.is_open:
                sample.has_text |= self._gap.has_text
                return sample
            if sample.has_text or not self._gap.has_text:
                cause = ngettext(
                    "too many cases: another header follows, but the count says {count:,} case",
                    "too many cases: another header follows, but the count says {count:,} cases",
                    sample.count,
                )
                raise FormatError(cause.format(count=sample.count), line=header.number)
        self._refuse_open_count(count)
        problem = self._named or grids.problem_below(header, self._lines, count is not None)
        sample = Sample(problem, has_header=True)
        if count:
            if not problem.syntax.counted:
                cause = gettext("{format} holds one case, with no count above its header")
                raise FormatError(cause.format(format=problem.name), line=count.number)
            self._skipped.lines.discard(count.number)
            sample.count, sample.gap_below_count = cases, not self._gap.touching
        return sample

    def _refuse_open_count(self, line: Line | None) -> None:
        if (sample := self._sample) and sample.is_open:
            self.in_new_case = True
            cause = gettext(
                "too few cases: the count says {count}, but the input ends after {found}"
            )
            raise FormatError(
                cause.format(count=sample.count, found=sample.cases),
                line=line.number if line else None,
            )

    def _is_empty_comment(self, line: Line) -> bool:
        if not line.is_mark:
            return False
        if self._sample and self._sample.width == 1 and not self._gap.lines:
            return False
        further = 1
        while (below := self._lines.peek(further)) and below.text == line.text and further < 99:
            further += 1
        return not below or below.kind not in ROW_LIKE or below.mark == line.text

    def _take_block(self) -> list[Line]:
        """Rows that no header claims: a bare grid, part of another grid, or only a likeness."""
        block: list[Line] = []
        while (line := self._lines.peek()) and line.kind in ROW_LIKE:
            if block and line.is_mark and line.text == block[0].mark == block[-1].mark:
                break
            block.append(line)
            self._lines.take()
        if self._sample and not self._gap.lines and self._sample.has_header:
            self._refuse_near_last_case(block[:1])
        if not self._is_building(block):
            self._refuse_near_last_case(block)
        return block

    def _block(self) -> Found | None:
        block = self._take_block()
        if self._is_building(block):
            return self._bare_grid(block)
        self._gap.strays.append(block)
        rows = [cells for _, cells in grids.bare_rows(block)]
        if could_be_grid(block) and not (self._sample and is_figure(rows, self._sample)):
            self._gap.doubts.append(block[0].number)
        for line in block:
            self._skip(line._replace(kind=Kind.TEXT))
        return None

    def _is_building(self, block: list[Line]) -> bool:
        rows = [cells for _, cells in grids.bare_rows(block)]
        if self._gap.has_text and self._sample and redraws(rows, self._sample):
            return False
        has_start = any(start in cells for cells in rows for start in STARTS)
        if has_start and self._is_set_off(block):
            return True
        if len(rows) > 1:
            is_prose = len(block) == 1 and block[0].kind is not Kind.ROW and len(rows) == 2
            return (has_start or not self._needs_start) and not is_prose
        (line,), (cells,) = block, rows
        if (
            line.embedded
            or line.kind is Kind.LETTERS
            or (self._sample and not self._sample.is_bare)
        ):
            return False
        if line.kind is Kind.DAMAGED and self._sample is None:
            return False
        return has_start and (b"@" in cells or (len(cells) > 2 and not cells.isalpha()))

    def _is_set_off(self, block: list[Line]) -> bool:
        """Whether it stands between blank lines, as one of a list of bare grids does."""
        in_list = self._sample.is_bare if self._sample else not self._gap.has_text
        if not in_list or self._gap.touching or block[0].embedded or block[0].mark not in "#*":
            return False
        below = self._lines.peek()
        return block[0].kind is not Kind.DAMAGED and (below is None or below.kind is Kind.BLANK)

    def _refuse_near_last_case(self, stray: list[Line]) -> None:
        """Refuse lines that are no building if they may be part of the last one."""
        sample, gap, first = self._sample, self._gap, stray[0]
        if sample is None or sample.problem.syntax.array:
            return
        if sample.is_bare:
            if may_belong(stray, sample.width, len(gap.lines)):
                self.in_new_case = True
                self._bare_grid(stray)
                raise cut_off(first.number)
            return
        near = abs(width_of(stray) - sample.width) <= 1 and not first.is_mark
        if first.kind is Kind.LETTERS:
            cells = grids.bare_rows(stray)[0][1]
            near &= not gap.has_text and not cells.translate(
                None, sample.problem.syntax.symbols.all
            )
        elif not gap.lines:
            near = not first.is_mark or sample.width == 1
        elif gap.has_text:
            near &= len(stray) == 1 and first.kind is Kind.ROW
            near &= not (is_rule(stray) or first.embedded)
        elif is_rule(stray):
            near = width_of(stray) == sample.width
        else:
            near = True
        if near:
            cause = gettext("too many rows: the grid goes on past the height in its header")
            raise FormatError(cause, line=first.number)

    def _bare_grid(self, block: list[Line]) -> Found:
        self.in_new_case = True
        gap, width = self._gap, width_of(block)
        gap.refuse_broken_header(width)
        if self._sample and self._sample.is_open:
            raise no_header(block[0])
        around = [
            line
            for line in (gap.touching, self._lines.peek())
            if line and line.text not in ("", block[-1].mark)
        ]
        for line in around:
            if line.could_be_row(width) or (line.kind is Kind.TEXT and len(line.mark) == width):
                raise cut_off(line.number)
        for stray in gap.strays:
            if stray is not block and may_belong(
                stray, width, block[0].number - stray[-1].number - 1
            ):
                grids.bare_grid(stray, (), self._named, self._needs_start)
                raise cut_off(stray[0].number)
        building, problem = grids.bare_grid(block, around, self._named, self._needs_start)
        self._sample = Sample(problem)
        self._sample.add(building)
        return building, problem

    def _last_resort(self) -> Found:
        """Where the text holds no case, the likeliest lines are read as one, or say why not."""
        gap, filled = self._gap, self._gap.filled
        if filled and opens_array(filled[0].text.encode()):
            self._skipped.lines.clear()
            return arrays.read_array(filled), PROBLEMS["leetcode2258"]
        strays = [block for block in gap.strays if len(filled) == 1 or not block[0].embedded]
        if strays and (len(filled) == 1 or max(map(width_of, strays)) > 1):
            block = max(strays, key=lambda block: len(block) * width_of(block))
            gap.lines = [line for line in gap.lines if line.number < block[0].number]
            self._skipped.lines -= {line.number for line in block}
            return self._bare_grid(block)
        if [line.kind for line in filled] == [Kind.NUMBER]:
            self._sample = Sample(PROBLEMS["plain"])
            self._sample.count = _count_in(filled[0])
            self._refuse_open_count(None)
        gap.refuse_broken_header(0)
        raise FormatError(self._skipped.nothing_found(), line=filled[0].number if filled else None)


def _count_in(line: Line) -> int:
    (count,) = line.numbers
    if count < 1:
        cause = gettext("the number of cases must be positive, not {count}")
        raise FormatError(cause.format(count=count), line=line.number)
    return count
