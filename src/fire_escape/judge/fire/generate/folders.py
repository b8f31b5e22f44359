"""A user's own tests: a folder of inputs with their answers, or one text of cases."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from fire_escape.errors import FireEscapeError, FormatError
from fire_escape.formats import read_cases
from fire_escape.formats.decoding import text_of
from fire_escape.formats.writer import write_cases
from fire_escape.judge.evidence import Cases
from fire_escape.judge.fire.diagrams import drawing_of
from fire_escape.judge.fire.generate.pairing import paired_files
from fire_escape.judge.fire.generate.suite import batches
from fire_escape.judge.fire.outputs import answers_in, right_output
from fire_escape.language import gettext
from fire_escape.problems.table import ROUTE, Problem


class StoredTest(NamedTuple):
    """One input. Without an `expected` output, the solver's counts."""

    name: str
    cases: Cases
    expected: bytes | None = None
    answer_file: Path | None = None


class OwnTests:
    """The tests at a path, read once for each format that is asked for."""

    def __init__(self, path: str, on_skipped: Callable[[str], object] | None = None) -> None:
        self._on_skipped, self._lock = on_skipped, Lock()
        self._loaded: dict[Problem, list[StoredTest]] = {}
        files, unused = paired_files(path) if os.path.isdir(path) else ({Path(path): []}, [])
        if unused and on_skipped:
            text = gettext("not used, as neither an input nor the answer to one: {paths}")
            on_skipped(text.format(paths=", ".join(map(str, unused))))
        self.paths = [*files, *(answer for answers in files.values() for answer in answers)]
        # A pipe can be read only once.
        self._files = [(file, file.read_bytes(), answers) for file, answers in files.items()]

    def load(self, problem: Problem) -> list[StoredTest]:
        with self._lock:
            if problem not in self._loaded:
                tests = (test for file in self._files for test in self._tests(problem, *file))
                self._loaded[problem] = list(tests)
            return self._loaded[problem]

    def _tests(
        self, problem: Problem, path: Path, data: bytes, answers: Sequence[Path]
    ) -> Iterator[StoredTest]:
        assert problem.limits
        stream = io.BytesIO(data)
        stream.name = str(path)
        found = read_cases(stream, problem, self._on_skipped)
        cases = tuple(drawing_of(case.building) for case in found)
        inputs = list(batches(cases, problem.limits.cases))
        outputs: Sequence[bytes | None] = [None] * len(inputs)
        if answers:
            inputs = [cases] if problem.syntax.counted else inputs
            outputs = _expected(problem, path, inputs, answers)
        for number, (batch, expected) in enumerate(zip(inputs, outputs, strict=True), 1):
            name = gettext("{path}, test {number}") if len(inputs) > 1 else "{path}"
            yield StoredTest(name.format(path=path, number=number), batch, expected, *answers[:1])


def _expected(
    problem: Problem, path: Path, inputs: Sequence[Cases], files: Sequence[Path]
) -> list[bytes]:
    """The output for each input, however the files were saved."""
    first, *others = map(_answer_in, files)
    if any(other.split() != first.split() for other in others):
        message = gettext("{paths} differ; remove the one that is not the right answer")
        raise FireEscapeError(message.format(paths=", ".join(map(str, files))))
    starts = rb"(?<=\n)(?=YES|NO)" if problem.question == ROUTE else rb"(?<=\n)(?=.)"
    outputs = re.split(starts, first) if len(inputs) > 1 else [first]
    if len(outputs) == len(inputs) and all(
        answers_in(problem, output, len(cases)) is not None
        or (problem.question == ROUTE and output.split() == [b"YES"])
        for cases, output in zip(inputs, outputs, strict=True)
    ):
        return outputs
    sample = " ".join(right_output(problem, inputs[0][:1]).decode()[:30].split())
    cause = gettext(
        "expected one answer for each case of {name} ({count} in all) as {format} writes them, "
        "such as '{sample}'"
    )
    count = sum(map(len, inputs))
    raise FormatError(
        cause.format(name=path.name, count=count, format=problem.name, sample=sample), str(files[0])
    )


def _answer_in(path: Path) -> bytes:
    text = text_of(path.read_bytes(), str(path))
    lines = (" ".join(line.split()) for line in text.replace("\u200b", "").splitlines())
    return "".join(f"{line}\n" for line in lines if line).encode()


def write_tests(folder: str, problem: Problem, names: list[str], inputs: Iterable[Cases]) -> None:
    _refuse_existing(Path(folder, name + ".ans") for name in names)
    files = [name + suffix for name in names for suffix in (".in", ".out")]
    write_new(folder, files, contents_of(problem, inputs))


def contents_of(problem: Problem, inputs: Iterable[Cases]) -> Iterator[Iterable[bytes]]:
    """Each input, and then its answer."""
    for cases in inputs:
        yield write_cases(problem, cases, len(cases))
        yield [right_output(problem, cases)]


def write_new(folder: str, names: list[str], contents: Iterable[Iterable[bytes]]) -> None:
    """Write all the files or none, and never over one that is there."""
    _refuse_existing(paths := [Path(folder, name) for name in names])
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise FireEscapeError(gettext("{path} is not a folder").format(path=folder))
    for parent in {path.parent for path in paths}:
        parent.mkdir(parents=True, exist_ok=True)
    written: list[Path] = []
    try:
        for path, pieces in zip(paths, contents, strict=True):
            written.append(path)  # first: a signal may end `open`
            with open(path, "xb") as file:
                file.writelines(pieces)
    except BaseException as error:
        if isinstance(error, FileExistsError):  # another program made it meanwhile
            written.pop()
        for path in written:
            path.unlink(missing_ok=True)
        raise


def _refuse_existing(paths: Iterable[Path]) -> None:
    for path in filter(os.path.lexists, paths):
        message = gettext("{path} exists; remove it, or choose another folder")
        raise FireEscapeError(message.format(path=path))
