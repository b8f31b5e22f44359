"""Runs each job in a Job Object of its own, and watches what it uses.

Memory is the working set, as near as Windows comes to what judges count. A Job Object could only
cap committed memory, of which Java and large arrays claim far more than they touch.
"""

import errno
import locale
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from tempfile import TemporaryFile
from threading import Thread
from time import monotonic, sleep
from typing import IO

from fire_escape.judge.run.crashes import MISSING_DLL, ending_of
from fire_escape.judge.run.monitoring import MOST_PROCESSES, POLL_SECONDS, BothEnds, Stop, excess
from fire_escape.judge.run.runs import KEPT_OF_A_FLOOD, CannotConfine, Job, Run
from fire_escape.judge.run.threads import stop_if_abandoned
from fire_escape.judge.run.windows import kernel
from fire_escape.language import gettext

assert sys.platform == "win32"

FIRST_POLL_SECONDS = 0.005
IDLE_SECONDS = 0.3  # without a processor for this long, a program is asleep and not just queueing
SECONDS_TO_DIE = 10


class WindowsRunner:
    def __init__(self) -> None:
        kernel.prepare_for_children()

    def run(self, job: Job) -> Run:
        if job.confinement:
            raise CannotConfine
        with TemporaryFile() as source:
            source.write(job.data)
            source.seek(0)
            with ExitStack() as clean_up:
                monitor = _Monitor(job, source, clean_up)
                stopped = monitor.until_over()
            read_input = bool(os.lseek(source.fileno(), 0, os.SEEK_CUR))
        if not stopped and len(monitor.stdout) > job.allowance.output:
            stopped = "output"
        status, exception = ending_of(monitor.child.returncode)
        if exception in MISSING_DLL:
            reason = gettext("a DLL that it needs is missing or too old; link it with -static")
            raise OSError(errno.ENOEXEC, reason)
        kept = monitor.stdout[: KEPT_OF_A_FLOOD if stopped == "output" else None]
        return Run(
            stdout=_as_on_linux(bytes(kept)),
            stderr=_as_on_linux(bytes(monitor.stderr)).decode(errors="backslashreplace"),
            status=status,
            stopped=stopped,
            seconds=monitor.seconds,
            peak_bytes=monitor.peak,
            read_input=read_input,
            exception=exception,
        )

    def close(self) -> None:
        """Nothing lasts from one run to the next."""


class _Monitor:
    """One run. Once `clean_up` has unwound, no process is left and all output has been read."""

    def __init__(self, job: Job, source: IO[bytes], clean_up: ExitStack) -> None:
        self.stdout, self.stderr = bytearray(), BothEnds()
        self.seconds, self.peak = 0.0, 0
        self._allowance = job.allowance
        self._cpu = self._slept = 0.0
        self._readers: list[Thread] = []
        self._members: dict[int, kernel.Process] = {}
        self._cpu_of_the_dead = 0.0
        self._job = clean_up.enter_context(closing(kernel.JobObject(2 * MOST_PROCESSES)))
        self.child = clean_up.enter_context(
            subprocess.Popen(
                job.command,
                bufsize=0,
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=job.folder,
                env={**os.environ, **job.env} if job.env else None,
                # In a group of its own it is out of the reach of Ctrl-C.
                creationflags=kernel.CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP,
            )
        )
        clean_up.callback(self._kill_all)
        self._first = self._members[self.child.pid] = self._job.start(self.child.pid)
        self._began = self._last_busy = monotonic()
        self._drain(self.child.stdout, self._keep_output)
        self._drain(self.child.stderr, self.stderr.add)

    def until_over(self) -> Stop | None:
        pause = FIRST_POLL_SECONDS
        while True:
            has_ended = self._first.ends_within(pause)
            stop_if_abandoned()
            self._measure()
            wall, processes = monotonic() - self._began, len(self._members)
            used = self.seconds, self.peak, len(self.stdout)
            if (stopped := excess(self._allowance, used, wall, processes)) or has_ended:
                return stopped
            pause = min(1.5 * pause, POLL_SECONDS)

    def _drain(self, pipe: IO[bytes] | None, keep: Callable[[bytes], None]) -> None:
        def read() -> None:
            while pipe and (piece := pipe.read(65536)):
                keep(piece)

        (reader := Thread(target=read, daemon=True)).start()
        self._readers.append(reader)

    def _keep_output(self, piece: bytes) -> None:
        if len(self.stdout) <= self._allowance.output:
            self.stdout += piece

    def _look_around(self) -> None:
        for pid in set(self._job.pids()).difference(self._members):
            with suppress(OSError):  # it has just ended
                self._members[pid] = kernel.Process(pid)

    def _measure(self) -> None:
        self._look_around()
        cpu, resident = self._cpu_of_the_dead, 0
        for pid, member in list(self._members.items()):
            is_dead = member is not self._first and member.ends_within(0)
            usage = member.usage()
            cpu, resident = cpu + usage.seconds, resident + usage.resident
            self.peak = max(self.peak, usage.peak, resident)
            if is_dead:
                self._cpu_of_the_dead += usage.seconds
                self._members.pop(pid).close()
        cpu, now = max(cpu, self._job.seconds()), monotonic()
        idle = now - self._last_busy if now - self._last_busy > IDLE_SECONDS else 0
        self.seconds = min(max(cpu, self._cpu) + self._slept + idle, now - self._began)
        if cpu > self._cpu:
            self._cpu, self._last_busy, self._slept = cpu, now, self._slept + idle

    def _kill_all(self) -> None:
        """Killing only begins a process's end, and until that is over its files stay locked."""
        self._look_around()
        self._job.kill()
        with suppress(PermissionError):  # it is already dying
            self.child.kill()  # in case it never got into the job
        give_up = monotonic() + SECONDS_TO_DIE
        for member in self._members.values():
            member.ends_within(max(give_up - monotonic(), 0))
            member.close()
        while self._job.pids() and monotonic() < give_up:
            self._job.kill()
            sleep(0.001)
        for reader in self._readers:
            reader.join(max(give_up - monotonic(), 0))


def _as_on_linux(output: bytes) -> bytes:
    """With line feeds and in UTF-8. A compiler mixes lines of UTF-8 with the system's code page."""
    output = output.replace(b"\r\n", b"\n")
    return output if output.isascii() else b"\n".join(map(_in_utf8, output.split(b"\n")))


def _in_utf8(line: bytes) -> bytes:
    for encoding in ("utf-8", locale.getencoding()):
        with suppress(UnicodeDecodeError):
            return line.decode(encoding).encode()
    return line
