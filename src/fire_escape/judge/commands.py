"""What can be told about a command that the user has built or written."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from fire_escape.errors import FireEscapeError
from fire_escape.judge.languages.sources import LARGEST_SOURCE, language_launched_by, language_of
from fire_escape.judge.run.program import CannotRun, launched
from fire_escape.judge.run.runs import Allowance, Environment, Program, Run
from fire_escape.language import gettext

_NOT_FOUND = re.compile(
    r"can't open|cannot open|could not find or load|cannot find module|no such file"
    r"|no module named|unable to access",
    re.IGNORECASE,
)


@contextmanager
def started(command: Sequence[str]) -> Iterator[Program]:
    try:
        yield _checked_start(command, launched(command))
    except CannotRun:
        if not (os.path.isfile(command[0]) and language_of(Path(command[0]))):
            raise
        message = gettext("{name} is a source file, so leave out the -- before it")
        raise FireEscapeError(message.format(name=command[0])) from None


def _checked_start(command: Sequence[str], program: Program) -> Program:
    """The same program, but a script or class that is not there is the user's error."""
    absent = [word for word in command[1:] if word[:1] not in "-" and not os.path.exists(word)]

    def checked(data: bytes, allowance: Allowance, env: Environment | None = None) -> Run:
        run = program(data, allowance, env)
        if run.status > 0 and not run.read_input and "Traceback" not in run.stderr:
            for line in filter(_NOT_FOUND.search, run.stderr.splitlines()):
                if any(re.search(rf"(?<!\w){re.escape(Path(w).name)}(?!\w)", line) for w in absent):
                    message = gettext("{name} has nothing to run: {reason}")
                    raise FireEscapeError(message.format(name=command[0], reason=line.strip()))
        return run

    return checked


def text_behind(command: Sequence[str]) -> str:
    """The command, with the text of any source or program of the user's that it names."""
    texts = [" ".join(command)]
    for word in command:
        is_own = language_of(Path(word)) or not language_launched_by(word)
        with suppress(OSError):
            if is_own and os.path.isfile(word) and os.path.getsize(word) <= LARGEST_SOURCE:
                texts.append(Path(word).read_bytes().decode(errors="replace"))
    return "\n".join(texts)
