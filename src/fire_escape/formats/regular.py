"""Short cuts for input that is exactly as a program writes it. What they do not take stays
unread, for the forgiving reader, unless it is too large for that too."""

from __future__ import annotations

from fire_escape.engine.kernels import kernels
from fire_escape.formats.rows import ALL_SYMBOLS, too_large
from fire_escape.model.building import Building, from_grid
from fire_escape.model.cells import HEIGHT_FIRST, MAX_CELLS, NO_HEADER, WIDTH_FIRST, Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fire_escape.formats.source import Bytes, ByteSource
    from fire_escape.model.cells import Spelling
    from fire_escape.problems.table import Problem


class Batch:
    """Small cases that stay text, since a `Building` for each would cost more than its search."""

    def __init__(
        self, text: Bytes, spelling: Spelling, problem: Problem, file: str | None, numbers: range
    ) -> None:
        self.text, self.spelling, self.problem = text, spelling, problem
        self.file, self.numbers, self.number = file, numbers, numbers[0]


def regular_building(
    source: ByteSource, problem: Problem, height: int, width: int
) -> Building | None:
    """The grid as it lies in the input. This waits for as many bytes as the header promises."""
    if problem.goal:  # the kernel knows no symbol for a goal
        return None
    if source.at_hand(width + 1).find(b"\n") not in (width, -1):
        return None
    cells = source.block(height * (width + 1))
    if building := building_in(cells, problem, height, width, width + 1):
        source.lines_read += height
    else:
        source.give_back(cells)
    return building


def building_in(
    cells: Bytes, problem: Problem, height: int, width: int, stride: int
) -> Building | None:
    """The rows with their line ends, if they hold one start and only the problem's symbols."""
    for symbols in problem.syntax.spellings if len(cells) == height * stride else ():
        grid = Grid(cells, height, width, stride, symbols.wall, symbols.fire)
        if start := kernels.find_start(grid, symbols.floor, symbols.start):
            return from_grid(grid, start)
    return None


def bare_building(source: ByteSource, problem: Problem) -> Building | None:
    """The grid up to the next blank line, which is taken too, or up to the end of the input."""
    size, stride = _bare_extent(source)
    if not size or size % stride or size - size // stride > MAX_CELLS:
        return None
    building = regular_building(source, problem, size // stride, stride - 1)
    if building:
        source.line()
    return building


def _bare_extent(source: ByteSource) -> tuple[int, int]:
    """The bytes of the grid ahead and of each of its lines; zeros if the lines differ."""
    near = source.at_hand(1024)
    if (end := near.find(b"\n\n")) > 0:
        return end + 1, near.find(b"\n") + 1
    size = stride = 0
    for piece in source.ahead():
        if not stride and (end := piece.find(b"\n")) >= 0:
            stride = size + end + 1
        if stride:
            # Only the first and last byte of each line need a look.
            head, tail = -size % stride, (-size - 1) % stride
            blank = piece[head::stride].find(b"\n")
            end = len(piece) if blank < 0 else head + blank * stride
            if piece[tail:end:stride].strip(b"\n"):
                return 0, 0
            if blank >= 0:
                return size + end, stride
        size += len(piece)
        if stride and size // stride * (stride - 1) > MAX_CELLS and _is_cells(piece):
            raise too_large(source.lines_read + MAX_CELLS // (stride - 1) + 1)
        if size > 2 * MAX_CELLS or (not stride and 0 in piece):
            return 0, 0
    return (size, stride) if stride else (0, 0)


def _is_cells(text: Bytes) -> bool:
    return not text.translate(None, ALL_SYMBOLS + b"\n")


def small_batch(
    source: ByteSource, problem: Problem, file: str | None, first: int, most: int
) -> Batch | None:
    """Cases that have arrived already, numbered from `first`, and fewer than `most`.

    One more clean case always follows a batch, so whatever else ends it meets the forgiving reader.
    """
    syntax = problem.syntax
    header = WIDTH_FIRST if syntax.width_first else HEIGHT_FIRST if syntax.header else NO_HEADER
    for symbols in syntax.spellings:
        spelling = symbols.floor, symbols.wall, symbols.start, symbols.fire, header
        size, lines, count = kernels.measure_batch(source.all_at_hand(), spelling, most)
        if count:
            source.lines_read += lines
            return Batch(source.block(size), spelling, problem, file, range(first, first + count))
    return None
