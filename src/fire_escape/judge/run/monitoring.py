"""What the runners of all systems share: a program's limits, and what to keep of its errors."""

import sys
from collections.abc import Sequence
from typing import Literal

CLOCK_GRAIN = 0.016 if sys.platform == "win32" else 0.005  # of a program's measured seconds
POLL_SECONDS = 0.04
MOST_PROCESSES = 64
STACK_BYTES = 256 << 20
STDERR_HEAD, STDERR_TAIL = 1024, 3000
WALL_FACTOR = 6  # a busy machine may stretch a run this far before it counts as hung

Stop = Literal["time", "memory", "output", "processes"]


def excess(
    allowance: Sequence[float], used: Sequence[float], wall_seconds: float, processes: int
) -> Stop | None:
    """`allowance` and `used` are each seconds, bytes of memory and bytes of output."""
    time, memory, output = (spent > most for spent, most in zip(used, allowance, strict=True))
    if output:
        return "output"
    if processes > MOST_PROCESSES:
        return "processes"
    if memory:
        return "memory"
    return "time" if time or wall_seconds > WALL_FACTOR * allowance[0] + 1 else None


class BothEnds:
    """The head and the tail of a stream, cut at line ends."""

    def __init__(self) -> None:
        self._head = self._tail = b""
        self._length = 0

    def add(self, piece: bytes) -> None:
        self._length += len(piece)
        room = STDERR_HEAD - len(self._head)
        self._head += piece[:room]
        self._tail = (self._tail + piece[room:])[-STDERR_TAIL:]

    def __bytes__(self) -> bytes:
        if self._length <= STDERR_HEAD + STDERR_TAIL:
            return self._head + self._tail
        head = self._head.rpartition(b"\n")[0] or self._head
        tail = self._tail.partition(b"\n")[2] or self._tail
        return head + b"\n...\n" + tail
