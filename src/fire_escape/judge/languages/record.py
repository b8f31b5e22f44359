"""What the module of a language fills in, and what its build is given."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple

import webencodings

from fire_escape.errors import FireEscapeError
from fire_escape.formats.decoding import text_of
from fire_escape.judge.run.confinement import can_confine
from fire_escape.judge.run.program import execute, located
from fire_escape.judge.run.runs import MEGABYTE, Allowance, Confinement, Environment, Job, Refusal
from fire_escape.language import N_, gettext

if TYPE_CHECKING:
    from fire_escape.judge.languages.editing import Editing

DRIVERS = Path(__file__).with_name("drivers")
TO_COMPILE = Allowance(seconds=60, memory=2048 * MEGABYTE, output=MEGABYTE)
INSTALLED = ("bin", "lib", "lib64", "libexec", "include", "conf", "release", "*-linux-*")
DEPTH = ("a", "b", "c")  # of a run's folder, so that a name such as ../input.txt stays inside ours

BuildKind = Literal["judge", "watch", "sanitize"]
"""Of a build: the judge's own; one that is quick to make and to start; or a quick one that also
stops at a bad index, where the language does not do that by itself."""


class CompileError(Exception):
    """Its text is what the compiler said."""

    def __init__(self, text: str, refused: tuple[Refusal, ...] = ()) -> None:
        super().__init__(text)
        self.refused = refused


class Traits(NamedTuple):
    """What a build learns of a source, for a judge's rules and for the user's own build."""

    dialect: str | None = None  # if it does not compile as the usual one
    main_class: str | None = None  # with its package
    is_public: bool = False
    modules: frozenset[str] = frozenset()  # that it imports
    by_hand: tuple[str, str] | None = None  # where the usual commands of its language would fail


class Start(NamedTuple):
    """How to run what has been built."""

    command: Sequence[str]
    env: Environment = MappingProxyType({})
    reads: tuple[str, ...] = ()  # what only this program needs, besides `Language.reads`
    traits: Traits = Traits()


@dataclass(frozen=True)
class Crashes:
    """Patterns for the standard error of a crash. The default matches nothing."""

    frame: str = "(?!)"  # its group is a line of the program itself
    lists_inwards: bool = False  # the innermost frame comes last
    missing_file: str = "(?!)"  # its groups, joined, are the file's name
    overflow: str = "(?!)"
    overflow_advice: str = N_("A route can pass through half of all cells. Use a queue or a loop.")
    deeper: Environment = field(default_factory=dict)  # gives room for any recursion that ends
    needs_sanitizers: bool = False  # to notice a bad index at all
    stack_is_the_tools: bool = False  # so that on Windows it is smaller than a judge's


@dataclass(frozen=True)
class Probes:
    """How a source is made to report what it does. trace/probing.py says what the probes are."""

    file: str  # in drivers/probes, which defines them
    printing: str  # a pattern for the functions and streams that print
    prefix: str = "FeProbe."
    heading: str = ""  # that makes them known to the source
    is_appended: bool = False  # to the source, and not a support file
    has_braces: bool = True
    slow_take: str = "(?!)"  # a pattern for taking the first entry of a list

    def attach(self, text: str) -> tuple[str, dict[str, str]]:
        """The whole source, and its support files."""
        code = (DRIVERS / "probes" / self.file).read_text()
        return (
            (f"{text}\n{code}", {})
            if self.is_appended
            else (self.heading + text, {self.file: code})
        )


@dataclass(frozen=True, eq=False)
class Language:
    id: str
    title: str
    suffixes: tuple[str, ...]
    build: "Callable[[BuildJob], Start]"
    # By their suffixes, how to take the program out of files that hold more, as notebooks do.
    documents: Mapping[str, Callable[[bytes], str]] = field(default_factory=dict)
    tools: tuple[tuple[str, ...], ...] = ()  # that it needs, each under any of several names
    package: str = ""  # of Debian, which holds the tools
    reads: tuple[str, ...] = ()  # what the tools read outside their own installation
    looks_in: tuple[str, ...] = ()  # folders that the tools try by themselves, and can do without
    launcher: str = "(?!)"  # a pattern for the name of a command that runs this language
    by_hand: tuple[str, str] = ("", "")  # the commands with which a user builds and runs {source}
    starts_slowly: bool = False  # so that fewer random buildings are tried
    grammar: str | None = None  # of tree-sitter. Without one, only behaviour is explained.
    editing: "Editing | None" = None  # without it, no fix is sought
    time: tuple[int, int] = (1, 0)  # Baekjoon's factor, and the seconds that it adds
    memory: tuple[int, int] = (1, 0)  # likewise, in megabytes
    faster: "Language | None" = None  # another interpreter, which judges offer as a choice
    crashes: Crashes = field(default_factory=Crashes)
    probes: Probes | None = None

    def readable(self) -> list[str]:
        """All that its builds and runs may read, besides their folder and the system's files."""
        found = (located(name) for names in self.tools for name in names)
        tools = [Path(tool).resolve() for tool in found if tool]
        # The folder above bin/ may hold more than the tool, as ~/.local does.
        tops = {tool.parent.parent for tool in tools if tool.parent.name == "bin"}
        own = (part for top in tops for pattern in INSTALLED for part in top.glob(pattern))
        return [*map(str, (DRIVERS, *tools, *own)), *self.reads]


@dataclass(frozen=True)
class Source:
    path: Path
    language: Language
    data: bytes
    is_trusted: bool = False  # so that it, and every copy of it, runs with the user's own rights

    @cached_property
    def text(self) -> str:
        """With line feeds. What is not Unicode is taken for the code page of Korean Windows."""
        try:
            text = self.data.decode()
        except UnicodeDecodeError:
            text, _ = webencodings.decode(self.data, "windows-949")
        return text_of(text.encode(), str(self.path))

    def with_text(self, text: str) -> "Source":
        """An edited copy, which is never written to `path`."""
        return replace(self, data=text.encode())

    @property
    def is_confined(self) -> bool:
        return not self.is_trusted and can_confine()

    def confinement(self, folder: Path, *reads: str) -> Confinement | None:
        """For whatever builds or runs this source in that folder."""
        top = folder.parents[len(DEPTH) - 1] if folder.parts[-len(DEPTH) :] == DEPTH else folder
        readable = (*self.language.readable(), *reads)
        return Confinement(str(top), readable) if self.is_confined else None


class BuildJob(NamedTuple):
    """A source and its empty folder. A `driven` source is a LeetCode solution, with no `main`."""

    source: Source
    folder: Path
    driven: bool = False
    kind: BuildKind = "judge"
    support: Sequence[str] = ()  # the paths of files to build along with it
    stack_bytes: int | None = None  # where the judge's is smaller than Baekjoon's

    def write(self, name: str, text: str) -> str:
        (path := self.folder / name).write_bytes(text.encode())
        return str(path)

    def tools(self) -> list[str]:
        """The path of each of the language's tools."""
        return [self._tool(names) for names in self.source.language.tools]

    def compile(self, command: Sequence[str], env: Environment | None = None) -> None:
        confinement = self.source.confinement(self.folder)
        run = execute(Job(command, b"", TO_COMPILE, env or {}, str(self.folder), confinement))
        if run.stopped:
            raise CompileError(gettext("The compiler ran out of time or memory."))
        if run.status:
            errors = run.stderr.replace(f"{self.folder}{os.sep}", "").strip()
            raise CompileError(errors, run.refused)

    def _tool(self, names: Sequence[str]) -> str:
        if found := next(filter(None, map(located, names)), None):
            return os.path.abspath(found)
        message = gettext("{path} needs {name}; install it, and add its folder to the PATH")
        if sys.platform == "linux" and self.source.language.package:
            message = gettext(
                "{path} needs {name}; install it (on Debian or Ubuntu: apt install {package})"
            )
        fields = {"path": self.source.path, "package": self.source.language.package}
        raise FireEscapeError(message.format(name=names[0], **fields))


def first_that_compiles(
    dialects: Iterable[str], attempt: Callable[[str], None], too_old: str = "(?!)"
) -> tuple[str, bool]:
    """That dialect, and whether the source was at fault in an earlier one.

    `too_old` is a pattern for the error of a compiler that does not know a dialect.
    """
    errors: list[CompileError] = []
    faults: list[CompileError] = []
    for dialect in dialects:
        try:
            attempt(dialect)
        except CompileError as error:
            errors.append(error)
            faults += [] if re.search(too_old, str(error)) else [error]
        else:
            return dialect, bool(faults)
    raise (faults or errors)[0]
