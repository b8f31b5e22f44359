"""Gives each version of a program a host that can run it, and the words that choose it there."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fire_escape.judge.languages.record import CompileError
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.repair.edits import Version
from fire_escape.judge.repair.outline import Outline
from fire_escape.judge.repair.screen.switch import Switched, SwitchedEdit, switched, variants_of
from fire_escape.judge.run.runs import Program

MOST_COMPILATIONS = 5
CAREFUL_COMPILATIONS = 2  # after which an error costs its whole unit, so that the build survives
MOST_OWN_BUILDS, DEAREST_OWN_BUILD = 2, 1.4  # for edits that no switch can turn off

_ERROR_LINE = re.compile(r":(\d+):(?:\d+:)? +(?:error|required from|note: in)")
_QUOTED = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|//.*|/\*(?s:.*?)\*/""")
_FREE_NAME = re.compile(r"(?<![\w.])(?<!->)[^\W\d]\w*")
_DECLARED = re.compile(
    r"\b(?!return|else|new)\w+(?: ?<[\w\s,<>:]*>| *\[\])*(?:[ &]+|(?<=[>\]]))"
    r"(\w+|\[[\w, ]+\])(?= *[=;,:({\[])"
    r"|, *(\w+)(?= *(?:=[^=]|;))"
)

BuildHost = Callable[[str], Program]
Wanted = dict[Version, list[SwitchedEdit]]


class HostSlot(NamedTuple):
    host: Program
    words: str


def compiled_places(
    build: BuildHost, outline: Outline, base: Version, versions: Sequence[Version]
) -> dict[Version, HostSlot]:
    """For `base`, and for those of the versions one edit away from it that compile."""
    variants = {each: variants_of(each.edits[-1], outline) for each in versions}
    wanted = {
        version: own
        for version, own in variants.items()
        if own and all(_is_in_scope(variant, outline) for variant in own)
    }
    places: dict[Version, HostSlot] = {}
    for group in _as_many_as_fit(wanted, outline.editing.words_in_a_build):
        places |= _built(build, base.text, {base: [], **group})
    apart = [v for v in versions if not variants[v] and v.edits[-1].cost <= DEAREST_OWN_BUILD]
    for version in apart[:MOST_OWN_BUILDS]:
        places |= _built(build, version.text, {version: []})
    return places


def _is_in_scope(variant: SwitchedEdit, outline: Outline) -> bool:
    """GCC names only the first use of an unknown variable, so its errors would not do."""
    start, text = variant.unit.start, _QUOTED.sub("", variant.text)
    declared = re.findall(r"\w+", " ".join(map(" ".join, _DECLARED.findall(text))))
    around = next((f for f in outline.all("function") if f.start <= start < f.end), outline.root)
    point = Node("", start, start + 1, "", None, around)
    return outline.knows({*_FREE_NAME.findall(text)} - {*declared}, point)


def _as_many_as_fit(wanted: Wanted, room: int) -> Iterator[Wanted]:
    group: Wanted = {}
    taken: set[SwitchedEdit] = set()
    words = 0
    for version, own in wanted.items():
        if words > room:
            yield group
            group, taken, words = {}, set(), 0
        words += sum(4 + len(re.findall(r"\w+", each.text)) for each in own if each not in taken)
        group[version] = own
        taken.update(own)
    yield group


def _built(build: BuildHost, text: str, wanted: Wanted) -> dict[Version, HostSlot]:
    for attempt in range(MOST_COMPILATIONS):
        program = switched(text, (variant for own in wanted.values() for variant in own))
        try:
            host = build(program.text)
        except CompileError as error:
            if not program.owners:
                break
            refused = _blamed(program, str(error), attempt < CAREFUL_COMPILATIONS)
            wanted = {version: own for version, own in wanted.items() if refused.isdisjoint(own)}
        else:
            settings = program.settings
            return {
                v: HostSlot(host, " ".join(settings[e] for e in own)) for v, own in wanted.items()
            }
    return {}


def _blamed(program: Switched, errors: str, is_careful: bool) -> set[SwitchedEdit]:
    """In `a ? b : c`, GCC may blame b for c's type. From a method that is too large, half go."""
    variants, owners = list(program.settings), program.owners
    lines = set(map(int, _ERROR_LINE.findall(errors)))
    if not lines or "too large" in errors:
        return set(variants[1::2] if lines else variants)
    if is_careful and (exact := {each for line in lines for each in owners.get(line, ())}):
        return exact
    units = {owners[min(owners, key=lambda other: abs(other - line))][0].unit for line in lines}
    return {each for each in variants if each.unit in units}
