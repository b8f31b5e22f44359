"""From a source to a program, in a temporary folder."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from fire_escape.judge.languages.portability import build_root, for_this_system
from fire_escape.judge.languages.record import (
    DEPTH,
    BuildJob,
    BuildKind,
    CompileError,
    Source,
    Traits,
)
from fire_escape.judge.languages.tracebacks import missing_files
from fire_escape.judge.run.program import execute
from fire_escape.judge.run.runs import Allowance, Confinement, Environment, Job, Run
from fire_escape.problems.table import Problem

__all__ = ["Build", "CompileError", "built", "is_leetcode"]

# Baekjoon runs programs in the root folder, so that this works there without its first slash.
STANDARD_INPUT = "dev/stdin"


@dataclass(frozen=True)
class Build:
    """A `Program` that runs in a temporary folder."""

    source: Source
    folder: Path
    command: Sequence[str]
    env: Environment
    input_files: Sequence[str] = ()
    shows_files: bool = False  # whether a file that it writes stands in for an empty output
    reads: tuple[str, ...] = ()  # what it needs besides its language's files
    stack_bytes: int | None = None  # where the judge's is small
    traits: Traits = field(default_factory=Traits)

    @cached_property
    def confinement(self) -> Confinement | None:
        return self.source.confinement(self.folder, *self.reads)

    def __call__(self, data: bytes, allowance: Allowance, env: Environment | None = None) -> Run:
        env = {**self.env, **(env or {})}
        job = Job(self.command, data, allowance, env, str(self.folder), self.confinement)
        job = job._replace(stack_bytes=self.stack_bytes or job.stack_bytes)
        run = self._with_files(job) if self.input_files or self.shows_files else execute(job)
        looks_in = self.source.language.looks_in
        refused = tuple(each for each in run.refused if each.path not in looks_in)
        stderr = run.stderr.replace(f"{self.folder}{os.sep}", "")
        return replace(run, stderr=stderr, refused=refused)

    def reading(self, names: Sequence[str]) -> "Build":
        """The same program, which finds its input in files of these names too."""
        return replace(self, input_files=[*self.input_files, *names])

    def run_like(self, other: "Build") -> "Build":
        return replace(self, input_files=other.input_files, shows_files=other.shows_files)

    @contextmanager
    def rebuilt(
        self, source: Source, problem: Problem | None = None, *, kind: BuildKind = "judge"
    ) -> Iterator["Build"]:
        """Another build, which is run as this one is."""
        with built(source, problem, kind=kind) as build:
            yield build.run_like(self)

    @property
    def _scripts(self) -> tuple[str, ...]:
        """What an interpreter looks for in the folder of the run."""
        return self.source.path.name, "package.json"

    def _with_files(self, job: Job) -> Run:
        with _run_folder(self.folder) as folder:
            top = folder.parents[len(DEPTH) - 1]
            scripts = [path.name for path in self.folder.iterdir() if path.name in self._scripts]
            for name in scripts:
                shutil.copy(self.folder / name, folder)
            for name in self.input_files:
                with suppress(OSError, ValueError):  # not every string can name a file
                    if (path := (folder / name).resolve()).is_relative_to(top):
                        path.parent.mkdir(parents=True, exist_ok=True)
                        path.write_bytes(job.data)
            run = execute(job._replace(folder=str(folder)))
            if STANDARD_INPUT in self.input_files and not missing_files(run.stderr):
                run = replace(run, read_input=True)  # for all that we can tell
            if self.shows_files and not run.stdout:
                found = (top.glob("*/" * depth + "*") for depth in range(2 * len(DEPTH)))
                files = (path for paths in found for path in paths if path.name not in scripts)
                run = replace(run, stdout=_written(files, job))
            return replace(run, stderr=run.stderr.replace(f"{folder}{os.sep}", ""))


def _written(files: Iterable[Path], job: Job) -> bytes:
    """What the program has added to its input files, or put in new ones."""
    written = b""
    for path in sorted(filter(Path.is_file, files)):
        with path.open("rb") as file:
            written += file.read(len(job.data) + job.allowance.output).removeprefix(job.data)
    return written


@contextmanager
def _run_folder(parent: Path | str) -> Iterator[Path]:
    """A few levels below a temporary folder, which goes with whatever a program has put there."""
    top = TemporaryDirectory("", "fire-escape-", parent, ignore_cleanup_errors=True)
    try:
        (folder := Path(top.name, *DEPTH).resolve()).mkdir(parents=True)
        yield folder
    finally:
        with suppress(RecursionError):
            top.cleanup()
        if sys.platform != "win32" and os.path.exists(top.name):  # too deep for Python
            for tool in ["chmod", "-R", "u+rwx"], ["rm", "-rf"]:
                subprocess.run([*tool, top.name], capture_output=True)


@contextmanager
def built(
    source: Source,
    problem: Problem | None = None,
    *,
    kind: BuildKind = "judge",
    support: Mapping[str, str] | None = None,
) -> Iterator[Build]:
    """The program, or a `CompileError`. Its messages keep the source's name and line numbers.

    `support` holds the texts of further files, by name. Each language says how it uses them.
    """
    driven = is_leetcode(source) and (problem is None or problem.syntax.array)
    text = for_this_system(source.text)
    megabytes = problem.rules.stack_megabytes if problem and kind == "judge" else None
    stack = megabytes and megabytes << 20
    with _run_folder(build_root()) as folder:
        job = BuildJob(source.with_text(text), folder, driven, kind, stack_bytes=stack)
        (folder / "support").mkdir()
        paths = [job.write(f"support/{name}", each) for name, each in (support or {}).items()]
        start = source.language.build(job._replace(support=paths))
        relative = any(f"{mark}{STANDARD_INPUT}" in text for mark in ("'", '"', "`", "./"))
        yield Build(
            source,
            folder,
            start.command,
            start.env,
            [STANDARD_INPUT] * relative,
            reads=start.reads,
            stack_bytes=stack,
            traits=start.traits,
        )


def is_leetcode(source: Source) -> bool:
    return bool(re.search(r"\bmaximumMinutes\s*[(=]", source.text))
