"""The report on a fix: its lines as a diff, what it removes, and how far it has been tested."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from os.path import commonprefix

from rich.text import Text

from fire_escape.judge.evidence import Fix, LineEdit, Report
from fire_escape.judge.fire.outputs import as_text
from fire_escape.judge.report.lines import Line, section, wrapped
from fire_escape.language import N_, gettext, ngettext
from fire_escape.phrases import printable

LONGEST_LINE, CONTEXT = 200, 50  # characters
MOST_INPUT_LINES = 14
NEAR = 3  # lines; an edit further from a wrong step may only make it harmless
ALIKE = 0.5  # the share of a line that stays, if it is only changed

DiffLine = tuple[str, str, str]
"""The number of a line, its sign, and its text."""

_STYLES = {"-": "red", "+": "green", " ": "dim", ">": "green", "<": "green"}


def fix_report(report: Report) -> Iterator[Line]:
    if not (fix := report.fix):
        if report.witness or not report.setup:  # or else the advice on the set-up is the fix
            yield ""
            yield from wrapped(gettext("No small edit was found that fixes this program."))
        return
    moved_alone = sum(len([*run]) == 1 for shift, run in groupby(fix.edits, _shift) if shift)
    count = sum(map(_lines_changed, fix.edits)) + moved_alone or 1
    if fix.complete:
        title = ngettext("A fix: change {count} line", "A fix: change {count} lines", count)
    else:
        title = ngettext(
            "Part of a fix: change {count} line", "Part of a fix: change {count} lines", count
        )
    yield from section(title.format(count=count), _diff(fix.edits))
    yield ""
    yield from wrapped(" ".join(fix.purposes))
    if (cause := report.cause) and fix.removes_the_cause:
        text = gettext('Line {line} stays as it is, and yet this failure is gone: "{step}"')
        if any(abs(each.line - cause.lines[0]) <= NEAR for each in fix.edits):
            text = gettext('This no longer happens: "{step}"')
        yield from wrapped(text.format(step=cause.step, line=cause.lines[0]))
    elif not fix.complete:
        yield from wrapped(_what_a_part_mends(report, fix))
    if len(fix.families) > 1 and len(_hunks(fix.edits)) > 1:
        yield from wrapped(gettext("There may be several mistakes, so make all the changes."))
    yield from _how_far(fix)
    if fix.overreach:
        text = gettext(
            "But this line can still read outside an array, or from an empty queue, which passes "
            "only by luck. Test for that before it:"
        )
        yield from wrapped(text)
        yield f"    {printable(fix.overreach[:LONGEST_LINE])}"
    for broken in (each.finding for each in report.setup if not each.witness):
        yield from wrapped(gettext("Also: {advice}").format(advice=broken.text))
    yield from wrapped(gettext("Your file has not been changed."))


def _what_a_part_mends(report: Report, fix: Fix) -> str:
    """It has been tested on the report's `failure`, and on no other that the report shows."""
    if mistake := next((each for each in report.setup if each.witness), None):
        text = gettext("It mends the set-up mistake {id}. Any other failure above may remain.")
        return text.format(id=mistake.finding.id)
    if fix.left and report.failure and fix.left.cases == report.failure.cases:
        return gettext("It mends other buildings, but the first one above now fails in a new way.")
    return gettext("It mends the first failure above.")


def _lines_changed(edit: LineEdit) -> int:
    """Those that are written, or else the one that goes. One that moves sideways is neither."""
    lines = [line.strip() for line in edit.after.split("\n")]
    return len(lines) - (edit.before.strip() in lines)


def _how_far(fix: Fix) -> Iterator[Line]:
    if not fix.left:
        yield from wrapped(gettext("The changed program was checked anew, and passed every test."))
    elif fix.left.hit_a_limit and not fix.left.is_small:
        text = gettext("On a large input, the changed program takes too much time or memory.")
        yield from wrapped(text)
    elif len(lines := as_text(fix.left.input).splitlines()) > MOST_INPUT_LINES:
        yield from wrapped(gettext("The changed program still fails on a larger input."))
    else:
        yield from section(gettext("An input on which it still fails"), iter(lines))
        yield ""


def _diff(edits: Sequence[LineEdit]) -> Iterator[Line]:
    rows: list[DiffLine] = []
    for hunk in _hunks(edits):
        if rows:
            rows.append(("", " ", ""))
        rows += _in_reading_order(hunk, list(_rows_of_a_hunk(hunk)))
    code = [line.expandtabs(4) for _, sign, line in rows if sign in "+- " and line.strip()]
    margin = min((len(line) - len(line.lstrip(" ")) for line in code), default=0)
    width = max(len(number) for number, _, _ in rows)
    for number, sign, line in rows:
        shown = printable(line.expandtabs(4)[margin:]) if sign in "+- " else line
        yield Text(f"{number:>{width}} {sign} {shown}".rstrip(), _STYLES[sign])


def _hunks(edits: Sequence[LineEdit]) -> list[list[LineEdit]]:
    """Each place apart, or a line that is added would seem to replace one dropped far above."""
    hunks = [[edits[0]]] if edits else []
    for before, each in pairwise(edits):
        if each.line - before.line > 1 and not _shift(each):
            hunks.append([])
        hunks[-1].append(each)
    return hunks


def _rows_of_a_hunk(hunk: Sequence[LineEdit]) -> Iterator[DiffLine]:
    for shift, group in groupby(_additions_apart(hunk), _shift):
        run = list(group)
        if shift and len(run) > 1:
            yield _shifted(run, shift)
        else:
            yield from (row for each in run for row in _rows(each))


def _in_reading_order(hunk: Sequence[LineEdit], rows: list[DiffLine]) -> list[DiffLine]:
    """Each line stands beside what it becomes, unless a whole block gives way to another."""
    pairs = ((each.before.strip(), each.after.strip()) for each in hunk)
    is_line_by_line = all(SequenceMatcher(None, *pair).ratio() > ALIKE for pair in pairs)
    if is_line_by_line or any(sign not in "+-" for _, sign, _ in rows):
        return rows
    return sorted(rows, key=lambda row: row[1] == "+")


def _additions_apart(edits: Sequence[LineEdit]) -> Iterator[LineEdit]:
    """What is added before a line that only moves sideways becomes an edit of no line."""
    for each in edits:
        added, _, last = each.after.rpartition("\n")
        if added and _shift(moved := each._replace(after=last)):
            yield from (LineEdit(0, "", added), moved)
        else:
            yield each


def _shift(edit: LineEdit) -> int:
    """By how many columns a line moves to the right, if that is all that happens to it."""
    before, after = (each.expandtabs(4).rstrip() for each in (edit.before, edit.after))
    return len(after) - len(before) if before.strip() == after.strip() else 0


def _shifted(run: Sequence[LineEdit], shift: int) -> DiffLine:
    text = gettext(
        N_("(indent by {columns} more)") if shift > 0 else N_("(indent by {columns} less)")
    )
    return f"{run[0].line}-{run[-1].line}", "<>"[shift > 0], text.format(columns=abs(shift))


def _rows(edit: LineEdit) -> list[DiffLine]:
    """A line that only has others added around it is shown as it stands."""
    new, number = edit.after.split("\n") if edit.after else [], str(edit.line)
    if not edit.line:
        return [("", "+", line) for line in new]
    if edit.before in new:
        kept = new.index(edit.before)
        return [
            (number, " ", line) if at == kept else ("", "+", line) for at, line in enumerate(new)
        ]
    old, *new = "\n".join(_clipped(edit.before, edit.after)).split("\n")
    return [(number, "-", old), *(("", "+", line) for line in new if edit.after)]


def _clipped(before: str, after: str) -> Iterator[str]:
    """A long line loses some of what is the same at either end, and none of what changes."""
    head = tail = 0
    if len(before) > LONGEST_LINE:
        start = len(commonprefix([before, after]))  # noqa: RUF071
        end = len(commonprefix([before[start:][::-1], after[start:][::-1]]))  # noqa: RUF071
        head, tail = max(start - CONTEXT, 0), max(end - CONTEXT, 0)
    for text in (before, after):
        yield "..." * bool(head) + text[head : len(text) - tail] + "..." * bool(tail)
