"""What a run of a program is given, and what comes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from fire_escape.errors import FireEscapeError
from fire_escape.judge.run.monitoring import STACK_BYTES, Stop
from fire_escape.language import gettext

MEGABYTE = 1 << 20
KEPT_OF_A_FLOOD = 1 << 16

Environment = Mapping[str, str]
"""Variables to set, on top of ours. A confined program gets only a few of ours."""


class Allowance(NamedTuple):
    """What one run may use: seconds, and bytes of memory and of output."""

    seconds: float
    memory: int
    output: int


class Confinement(NamedTuple):
    """All that a program may touch, beside the system's own programs and libraries."""

    writable: str  # a folder
    readable: tuple[str, ...] = ()  # files and folders; those that do not exist are skipped


class CannotConfine(FireEscapeError):
    def __init__(self) -> None:
        super().__init__(gettext("this system cannot confine programs"))


class Refusal(NamedTuple):
    """Something that a confined program tried, and was not allowed."""

    action: Literal["read", "write", "network", "process"]
    path: str = ""  # of what it would have read or written


@dataclass(frozen=True)
class Run:
    stdout: bytes
    stderr: str  # its head and its tail
    status: int  # negative for a signal
    stopped: Stop | None
    seconds: float
    peak_bytes: int
    read_input: bool = True
    exception: int | None = None  # of a crash on Windows, where `status` is the nearest signal
    refused: tuple[Refusal, ...] = ()
    reads_past_end: bool = False  # it was stopped while it kept asking for input that had ended


class Program(Protocol):
    """Runs on an input. Several threads may call it at once."""

    def __call__(
        self, data: bytes, allowance: Allowance, env: Environment | None = None
    ) -> Run: ...


class Job(NamedTuple):
    command: Sequence[str]
    data: bytes
    allowance: Allowance
    env: Environment
    folder: str
    confinement: Confinement | None = None  # None leaves it the user's own rights
    stack_bytes: int = STACK_BYTES  # on Windows, the linker sets this instead


class Runner(Protocol):
    """All that depends on the operating system. It does one job at a time."""

    def run(self, job: Job) -> Run:
        """Leaves no process behind, and raises `OSError` if the command cannot start.

        While it waits, it calls `threads.stop_if_abandoned` several times a second.
        """

    def close(self) -> None:
        """Kill whatever still runs. This follows any exception in `run`."""
