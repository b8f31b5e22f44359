"""All the processes of one run on Linux or macOS: what they use, and their end."""

import os
import signal
import sys
import time
from contextlib import suppress

import psutil

assert sys.platform != "win32"

CENSUS_SECONDS = 0.3


class ProcessTree:
    """The first process and its descendants, which are the warden's only ones."""

    def __init__(self, first: int) -> None:
        self._first = first
        self._members: set[psutil.Process] = set()
        self._counted = time.monotonic()
        self._seconds = 0.0
        self._bytes_read = self._useful_reads = 0
        self.empty_reads = 0  # since the last that got anything

    def __len__(self) -> int:
        return len(self._members)

    def measure(self, seconds_of_the_dead: float) -> tuple[float, int, bool]:
        """Seconds on a processor, resident bytes, and whether any member wants a processor."""
        self._members = self._members or {psutil.Process(self._first)}
        seconds, resident, is_busy = self._usage(seconds_of_the_dead)
        # Looking around reads every process of the system, so one that works alone is spared it.
        if not is_busy or len(self) > 1 or time.monotonic() > self._counted + CENSUS_SECONDS:
            self.look_around()
            seconds, resident, is_busy = self._usage(seconds_of_the_dead)
        self._seconds = max(seconds, self._seconds)
        self._count_reads()
        return self._seconds, resident, is_busy

    def forget_the_dead(self) -> None:
        self._members = {member for member in self._members if member.is_running()}

    def look_around(self) -> None:
        # Where orphans are not adopted, having seen one before is the only way to find it.
        self.forget_the_dead()
        self._members.update(psutil.Process().children(recursive=True))
        self._counted = time.monotonic()

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._first, signal.SIGKILL)
        for member in self._members:
            with suppress(OSError):
                if member.is_running():
                    os.killpg(os.getpgid(member.pid), signal.SIGKILL)

    def _usage(self, seconds: float) -> tuple[float, int, bool]:
        resident = 0
        for member in self._members:
            with suppress(psutil.Error), member.oneshot():
                seconds += sum(member.cpu_times()[:4])
                resident += _resident(member, alone=len(self) == 1)
        return seconds, resident, seconds > self._seconds or any(map(_is_runnable, self._members))

    def _count_reads(self) -> None:
        if sys.platform == "linux":
            with suppress(psutil.Error, ValueError, AttributeError):  # not every kernel counts
                counts = psutil.Process(self._first).io_counters()
                if counts.read_chars > self._bytes_read:
                    self._bytes_read, self._useful_reads = counts.read_chars, counts.read_count
                self.empty_reads = counts.read_count - self._useful_reads


def _is_runnable(process: psutil.Process) -> bool:
    """Linux gives each thread a state of its own, and the first thread of a JVM only sleeps."""
    with suppress(psutil.Error, OSError):
        if sys.platform != "linux":
            return process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        for thread in os.listdir(f"/proc/{process.pid}/task"):
            with open(f"/proc/{process.pid}/task/{thread}/stat", "rb") as stat:
                if stat.read().rpartition(b") ")[2].startswith((b"R", b"D")):
                    return True
    return False


def _resident(process: psutil.Process, alone: bool) -> int:
    """Pages that processes share are divided among them, where the system can tell."""
    if not alone:
        with suppress(psutil.AccessDenied, AttributeError):
            return int(process.memory_full_info().pss)
    return int(process.memory_info().rss)
