"""What the search for a fix needs to know of a language. The defaults are those of C's family."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fire_escape.judge.languages.record import DRIVERS, BuildJob, CompileError, Start
from fire_escape.judge.run.runs import Environment

HOSTS = DRIVERS / "hosts"
SWITCH = "FIRE_ESCAPE_ON"  # the array that chooses among the edits of one build

Aim = Literal["logic", "room", "speed"]
"""What an edit may cure. Small buildings show no lack of `room` or of `speed`."""

_WHILE = re.compile(r"\bwhile\s*\((?!\s*true\s*\))")
_FOREVER = re.compile(r"\bwhile\s*\(\s*true\s*\)\s*\{")
_FOR = re.compile(r"\bfor\s*\((?:[^;(){}]|\((?:[^;()]|\((?:[^;()]|\([^;()]*\))*\))*\))*;(?!\s*;)")
_CALL = "import subprocess as s, sys; sys.exit(s.call(sys.argv[1:], stderr=open('errors', 'w')))"


class Slip(NamedTuple):
    """A mistake that the language invites, as patterns and their replacements.

    Several are applied as one, for each variable that the first two find where they say NAME.
    """

    cost: float
    rewrites: Mapping[str, str]
    cures: Aim = "logic"


class CellList(NamedTuple):
    """The words for a list of `cells`, each of which is a `cell` of some `type`."""

    making: str
    adding: str
    each: str
    pair: str = "[{row}, {column}]"  # a cell of two numbers
    pair_type: str = ""
    parameter: str = "{cells}"
    alone: str = "[{cell}]"  # a list of one


_COUNTING = r"(for ?\((?:int|let) \w+ ?= ?0)(; ?\w+ ?< ?)(\w+\.(size\(\)|length));"
GROWING_BOUND = Slip(0.9, {_COUNTING: r"\1, waiting = \3\2waiting;"})
NEEDLESS_ELSE = Slip(2, {r"\belse (?=if\b)": ""})


@dataclass(frozen=True)
class Editing:
    build_host: Callable[[BuildJob], Start]  # as repair/screen/protocol.py describes it
    each_waiting: str = "for (int waiting = {queue}.size(); waiting > 0; waiting--)"
    each_place: str = "for (int at = -1; (at = {row}.{find}({symbol}, at + 1)) >= 0; )"
    emptying: str = "{queue}.clear()"
    copying: str = "decltype({queue})({queue})"
    shortening: str = ""  # of a list, by its first cells
    zeroing: str = ""  # of a grid, where grids are seldom made anew for each case
    deepening: Sequence[str] = ()  # the statements that allow more nested calls
    cell_list: CellList | None = None
    slips: Sequence[Slip] = ()
    imports: Mapping[str, str] = field(default_factory=dict)  # by a pattern in a compiler's error
    words_in_a_build: int = 0  # of edits behind a switch; 0 where the host takes whole texts
    is_typed: bool = True
    has_braces: bool = True
    declares_first: bool = False  # a function knows no variable that is declared below it
    has_constant_globals: bool = False  # their first values cannot be chosen at run time
    integer: str = "int "  # declares one
    comment: str = "//"
    end: str = ";"
    both: str = "&&"
    either: str = "||"
    negation: str = "!"
    true: str = "true"
    crash: str = "(__builtin_trap(), 0)"  # an expression that can stand in a test


def metered(text: str, burn: str, joint: str) -> str:
    """With a call of `burn` at each turn of a loop, joined to the loop's test by `joint`."""
    text = _FOREVER.sub(rf"\g<0> {burn};", _WHILE.sub(rf"\g<0>{burn}{joint} ", text))
    return _FOR.sub(rf"\g<0> {burn}{joint} ", text)


def host_job(job: BuildJob, text: str, *arguments: str) -> BuildJob:
    """A quick build with more arguments, whose error has all that the compiler said."""

    class HostJob(BuildJob):
        def compile(self, command: Sequence[str], env: Environment | None = None) -> None:
            shell = ["/bin/sh", "-c", 'exec "$@" 2>errors', "sh"]
            caller = [sys.executable, "-I", "-S", "-c", _CALL] if sys.platform == "win32" else shell
            try:
                super().compile([*caller, *command, *arguments], {**(env or {}), "LANGUAGE": "en"})
            except CompileError:
                raise CompileError((job.folder / "errors").read_text(errors="replace")) from None

    return HostJob(*job._replace(source=job.source.with_text(text), kind="watch"))
