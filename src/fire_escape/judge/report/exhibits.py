"""A failing input, and what the program made of it."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from rich.text import Text

from fire_escape.files import write_whole
from fire_escape.formats.writer import shape_of
from fire_escape.judge.evidence import Trial
from fire_escape.judge.fire.outputs import as_text
from fire_escape.judge.languages.tracebacks import exception_in
from fire_escape.judge.report.lines import Line, columns, section, wrapped
from fire_escape.language import gettext, ngettext
from fire_escape.phrases import printable
from fire_escape.problems.table import ROUTE

MOST_INPUT_LINES, MOST_INPUT_COLUMNS = 40, 78
MOST_OUTPUT_LINES, MOST_STDERR_LINES, MOST_LINE_LENGTH = 12, 8, 200

Save = Callable[[Trial], Path | None]


def fits_on_screen(trial: Trial) -> bool:
    lines = trial.input.splitlines()
    widest = max(map(len, lines)) // (4 if trial.problem.syntax.array else 1)
    return len(lines) <= MOST_INPUT_LINES and widest <= MOST_INPUT_COLUMNS


def exhibit(trial: Trial, save: Save, title: str | None = None) -> Iterator[Line]:
    """The input and the outputs. An input that is too large to show is saved to a file."""
    lines = (
        as_text(trial.input).splitlines() if fits_on_screen(trial) else _where_it_is(trial, save)
    )
    yield from section(title or gettext("Input"), iter(lines))
    case = trial.flaw.case if trial.flaw else 0
    skipped = case if case >= MOST_OUTPUT_LINES else 0
    expected = gettext("Expected output")
    if trial.problem.question == ROUTE and trial.expected.startswith(b"YES"):
        expected = gettext("Expected output (any safe route is right)")
    outputs = {
        expected: list(_excerpt(as_text(trial.expected), skipped)),
        gettext("Your output"): list(_excerpt(as_text(trial.run.stdout), skipped)),
    }
    if all(len(lines) == 1 for lines in outputs.values()):
        yield ""
        yield from columns([Text(title, "bold"), Text(line)] for title, (line,) in outputs.items())
    else:
        for title, excerpt in outputs.items():
            yield from section(title, iter(excerpt))
    if errors := trial.run.stderr.rstrip().splitlines():
        # Node.js names its error in the middle.
        named = next((at for at, line in enumerate(errors) if exception_in(line)), 0)
        skipped = named if len(errors) - named > MOST_STDERR_LINES // 2 else 0
        shown = [_left_out(skipped)] * bool(skipped) + _both_ends(errors[skipped:])
        yield from section(gettext("Standard error"), map(_clipped, shown))


def debugging_output(printed: bytes) -> Iterator[Line]:
    lines = as_text(printed).rstrip().splitlines()
    title = gettext("All that your program printed for this input")
    return section(title, map(_clipped, _both_ends(lines, MOST_INPUT_LINES)))


def file_name_of(trial: Trial) -> str:
    return f"{trial.problem.name}-{sha256(trial.input).hexdigest()[:8]}.in"


def saved(trial: Trial) -> Path | None:
    """Save the input under a name that comes from its content, here or else in a scratch folder."""
    for folder in (".", tempfile.gettempdir()):
        path = Path(folder, file_name_of(trial))
        with suppress(OSError):
            if not path.exists():
                write_whole(path, trial.input)
            if path.read_bytes() == trial.input:
                return path
    return None


def _where_it_is(trial: Trial, save: Save) -> list[str]:
    if not (path := save(trial)):
        return [*wrapped(gettext("It is large, and could not be saved; --json prints it whole."))]
    rows, width = shape_of(max(trial.cases, key=len))
    text = ngettext(
        "{cases} case of {rows} x {columns}, saved to {path}",
        "{cases} cases of up to {rows} x {columns}, saved to {path}",
        len(trial.cases),
    )
    return [printable(text.format(path=path, rows=rows, columns=width, cases=len(trial.cases)))]


def _both_ends(lines: list[str], most: int = MOST_STDERR_LINES) -> list[str]:
    """Java names its exception first, and Python last."""
    if len(lines) <= most:
        return lines
    return [*lines[: most // 2 - 1], _left_out(len(lines) - most + 1), *lines[-most // 2 :]]


def _excerpt(output: str, skipped: int) -> Iterator[str]:
    if not output.strip():
        yield gettext("(nothing)")
        return
    lines = output.replace("\r\n", "\n").rstrip("\n").split("\n")
    skipped = min(skipped, len(lines) - 1)
    if skipped:
        yield _left_out(skipped)
    yield from map(_clipped, lines[skipped : skipped + MOST_OUTPUT_LINES])
    if (rest := len(lines) - skipped - MOST_OUTPUT_LINES) > 0:
        yield _left_out(rest)


def _left_out(count: int) -> str:
    text = ngettext("({count:,} line left out)", "({count:,} lines left out)", count)
    return text.format(count=count)


def _clipped(line: str) -> str:
    shown = printable(line[: MOST_LINE_LENGTH + 1].expandtabs(4))
    return shown if len(shown) <= MOST_LINE_LENGTH else f"{shown[:MOST_LINE_LENGTH]}..."
