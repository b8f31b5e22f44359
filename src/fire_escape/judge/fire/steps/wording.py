"""Values and tests, as the learner would write them."""

import json
from collections.abc import Iterator
from typing import Any

from fire_escape.judge.trace.events import Event, is_handed_over
from fire_escape.judge.trace.flow import is_an_order, reads_in, sources_of
from fire_escape.language import gettext
from fire_escape.phrases import printable
from fire_escape.problems.table import Problem

LONGEST_VALUE = 40
_JUDGES_WORDS = ("person", "fire", "exit", "Person", "Fire", "Exit", "fire_noun")


def spelt(value: Any) -> str:
    """Safe in a message whose fields are still to be filled."""
    text = repr(value) if isinstance(value, str) else json.dumps(value)
    return quoted(text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}...")


def quoted(text: str) -> str:
    return printable(" ".join(text.split())).replace("{", "{{").replace("}", "}}")


def said(message: str, **fields: object) -> str:
    """A translated message, filled in but for the judge's words."""
    return message.format(**{word: f"{{{word}}}" for word in _JUDGES_WORDS} | fields)


def who(actor: str) -> dict[str, str]:
    return {"actor": f"{{{actor}}}", "Actor": f"{{{actor.title()}}}"}


def finished(text: str, problem: Problem) -> str:
    return text.format(**problem.words.fields())


def element(event: Event) -> str:
    """`fire[r][c]` as `fire[1][2]`."""
    place = event.site.place
    if not place or not place.keys or None in event.keys:
        return quoted(event.site.node.text)
    return quoted(place.root) + "".join(f"[{spelt(k)}]" for k in event.keys) + quoted(place.field)


def reading(part: Event) -> str:
    """A part of a condition with its values, such as `-1 > 1 is false`."""
    node = part.site.node
    text = quoted(node.text)
    if node.kind == "logic" and (reads := list(reads_in(part))):
        known = {
            element(read): read.value for read in [e for e in reads if not e.rows[1:]] or reads
        }
        text = ", ".join(f"{name} = {spelt(value)}" for name, value in known.items())
        message = gettext("true for {values}") if part.value else gettext("false for {values}")
        text = message.format(values=text)
        is_cut = "\n" in node.text  # only its first line is quoted
        return gettext("the whole test is {reading}").format(reading=text) if is_cut else text
    if node.kind == "compare":
        pieces = sorted([*node.parts, *node.signs], key=lambda piece: piece.start)
        values = [part.value_of(piece) if piece in node.parts else None for piece in pieces]
        text = " ".join(
            quoted(piece.text) if value is None or _is_long(value) else spelt(value)
            for piece, value in zip(pieces, _as_letters(values), strict=True)
        )
    elif part.inputs and part.inputs[-1].site.node is node and part.inputs[-1].site.kind == "read":
        read = part.inputs[-1]
        if not _is_long(read.value):
            return gettext("{name} is {value}").format(name=element(read), value=spelt(read.value))
    message = gettext("{test} is true") if part.value else gettext("{test} is false")
    return message.format(test=text)


def _as_letters(values: list[Any]) -> list[Any]:
    """C reports a blank or a line end as a number, which beside a letter is one too."""
    if not any(isinstance(each, str) for each in values):
        return values
    return [chr(each) if type(each) is int and each in (10, 13, 32) else each for each in values]


def _is_long(value: Any) -> bool:
    return len(json.dumps(value)) > LONGEST_VALUE


def provenance(read: Event) -> str:
    if not read.origin and read.value:
        return ""  # it was set where no probe reports
    if not read.origin:
        message = gettext("Nothing has set {name}, which holds {value}.")
    elif not _is_given(read, read.origin):
        if isinstance(read.value, str):
            return ""  # a letter comes from the input, in some way that no probe may see
        message = gettext("After line {line}, {name} holds {value}.")  # which may have missed it
    else:
        message = gettext("{name} holds the {value} from line {line}.")
    line = read.origin and read.origin.line
    return message.format(name=element(read), value=spelt(read.value), line=line)


def provenances(part: Event, read: Event | None) -> str:
    """Of a read and, where it is compared with another value, of that too: either may be wrong."""
    others = [each for each in reads_in(part) if each is not read and _has_a_history(each)]
    reads = [read, *others[: is_an_order(part.site.node)]] if read else []
    return " ".join(filter(None, map(provenance, reads)))


def _has_a_history(read: Event) -> bool:
    """It is from a grid, or was returned by a function of the program's own."""
    inputs = read.origin.inputs if read.origin else []
    return bool(read.rows) or any(each.site.kind == "call" and each.origin for each in inputs)


def _is_given(read: Event, origin: Event) -> bool:
    """Whether that line gives this very value, and does not only hand on what holds it."""
    if origin.site.kind == "call":
        return read.value in map(origin.value_of, origin.site.operands)
    is_handed_on = origin.value is None or _is_taken(origin) or is_handed_over(origin)
    return origin.value == read.value or not is_handed_on


def first_holder(read: Event) -> Event:
    """Back through the lines that only keep a variable's value, as `best = min(best, t)` may."""
    while read.origin and not read.rows:
        same = (each for each in reads_in(read.origin) if each.site.subject == read.site.subject)
        if not (kept := next((each for each in same if each.value == read.value), None)):
            break
        read = kept
    return read


def _is_taken(write: Event) -> bool:
    """Out of a queue."""
    return any(each.site.kind == "call" and each.site.node.receiver for each in write.inputs)


def is_counter(read: Event) -> bool:
    return read.origin is not None and read.origin.site.node.is_under("update")


def lines_behind(event: Event, depth: int = 1) -> Iterator[int]:
    """Where its values came from. A line that only takes an entry out of a queue is passed over."""
    for source in sources_of(event, depth):
        if not (_is_taken(source) and isinstance(source.inputs[0].value, list)):
            yield source.line
