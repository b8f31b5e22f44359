"""A small process that runs the program under test, and outlives `check` to clean up after it.

It is a process of its own for three reasons. A child's peak memory starts at its parent's, so the
parent must be small. On Linux it adopts every orphan below it, whatever session that has moved
to. And however `check` ends, the warden sees its requests end, and kills what is left.

Usage: warden.py INPUT_FD OUTPUT_FD, with one JSON request and one reply a line.
"""

import ctypes
import json
import os
import resource
import select
import signal
import sys
import time
from contextlib import suppress
from subprocess import PIPE, Popen
from types import ModuleType
from typing import Any

assert sys.platform != "win32"

if __name__ == "__main__":  # the whole package would add 3 MB to the peak of every program
    sys.modules["fire_escape.judge.run"] = package = ModuleType("fire_escape.judge.run")
    package.__path__ = [os.path.dirname(__file__)]

from fire_escape.judge.run.monitoring import POLL_SECONDS, BothEnds, excess
from fire_escape.judge.run.processes import ProcessTree

if sys.platform == "linux":
    from fire_escape.judge.run.linux.guard import Guard
    from fire_escape.judge.run.linux.launcher import launcher_for

RSS_UNIT = 1 if sys.platform == "darwin" else 1024
PR_SET_CHILD_SUBREAPER = 36
SECONDS_TO_DIE = 10  # a process of another user cannot be killed
# A sound program reads once or twice at the end of its input. The second takes about 0.3 s.
MANY_EMPTY_READS, ENDLESS_EMPTY_READS = 1000, 200_000


class Monitor:
    """One run, from its start until nothing is left of it."""

    def __init__(self, child: Popen[bytes], guard: "Guard | None", sink: int, wakeup: int) -> None:
        assert child.stdout
        assert child.stderr
        self.child, self.guard, self.sink, self.wakeup = child, guard, sink, wakeup
        self.stdout = child.stdout.fileno()
        self.pipes = [self.stdout, child.stderr.fileno()]
        self.listeners = [guard.listener] if guard else []
        self.began = self.polled = self.answered = time.monotonic()
        self.cpu = self.reaped_cpu = self.asleep = 0.0
        self.peak = self.printed = 0
        self.errors = BothEnds()
        self.processes = ProcessTree(child.pid)

    def until_over(self, seconds: float, memory: int, output: int) -> dict[str, object]:
        stopped = None
        try:
            while not stopped and self.child.returncode is None:
                self._wait()
                if self.child.returncode is None and time.monotonic() > self.polled + POLL_SECONDS:
                    self._measure()
                used, wall = (self._spent(), self.peak, self.printed), time.monotonic() - self.began
                stopped = excess((seconds, memory, output), used, wall, len(self.processes))
                if self.processes.empty_reads > ENDLESS_EMPTY_READS:
                    stopped = "time"
            spent = self._spent()
        finally:
            self._kill_all()
        while self.printed <= output and (ready := select.select(self.pipes, [], [], 0)[0]):
            self._read(ready[0])
        stderr = bytes(self.errors).decode(errors="backslashreplace")
        with self.child:
            return {
                "status": self.child.returncode,
                "stopped": stopped or ("output" if self.printed > output else None),
                "seconds": spent,
                "peak_bytes": self.peak,
                "stderr": stderr,
                "refused": self.guard.take_refusals(stderr) if self.guard else [],
                "reads_past_end": bool(stopped) and self.processes.empty_reads > MANY_EMPTY_READS,
            }

    def _spent(self) -> float:
        """Time on a processor or asleep, but not time spent waiting for a processor."""
        return min(max(self.cpu, self.reaped_cpu) + self.asleep, time.monotonic() - self.began)

    def _wait(self) -> None:
        files = [0, self.wakeup, *self.pipes, *self.listeners]
        for ready in select.select(files, [], [], POLL_SECONDS)[0]:
            if ready == 0:
                raise SystemExit  # `check` has gone
            if ready == self.wakeup:
                os.read(ready, 4096)
                self._reap()
            elif self.guard and ready == self.guard.listener:
                self.guard.answer()
                self.answered = time.monotonic()
            else:
                self._read(ready)

    def _read(self, pipe: int) -> None:
        piece = os.read(pipe, 65536)
        if not piece:
            self.pipes.remove(pipe)
        elif pipe == self.stdout:
            self.printed += os.write(self.sink, piece)
        else:
            self.errors.add(piece)

    def _reap(self) -> bool:
        """Collect the children that have ended, and tell whether any is left."""
        with suppress(ChildProcessError):
            while (ended := os.wait4(-1, os.WNOHANG))[0]:
                pid, status, usage = ended
                self.reaped_cpu += usage.ru_utime + usage.ru_stime
                self.peak = max(self.peak, usage.ru_maxrss * RSS_UNIT)
                if pid == self.child.pid:
                    self.child.returncode = os.waitstatus_to_exitcode(status)
            return True
        return False

    def _measure(self) -> None:
        self.cpu, resident, is_busy = self.processes.measure(self.reaped_cpu)
        now = time.monotonic()
        if not is_busy and not select.select(self.listeners, [], [], 0)[0]:  # nor waiting for us
            self.asleep += now - max(self.polled, self.answered)
        self.peak, self.polled = max(resident, self.peak), now

    def _kill_all(self) -> None:
        self.processes.kill()
        self.processes.forget_the_dead()
        give_up = time.monotonic() + SECONDS_TO_DIE
        while (self._reap() or self.processes) and time.monotonic() < give_up:
            self.processes.look_around()
            self.processes.kill()
            time.sleep(0.001)


def with_stack(command: list[str], size: int) -> list[str]:
    """Set the size of the next child's stack, as far as the system's limit goes.

    macOS refuses this to a Python that was linked with a stack size of its own, but not to a shell.
    """
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    size = size if most == resource.RLIM_INFINITY else min(size, most)
    try:
        resource.setrlimit(resource.RLIMIT_STACK, (size, most))
    except (ValueError, OSError):
        return ["/bin/sh", "-c", f'ulimit -S -s {size >> 10}; exec "$@"', "sh", *command]
    return command


def _reply(job: dict[str, Any], source: int, sink: int, wakeup: int) -> dict[str, object]:
    command = with_stack(job["command"], job["stack_bytes"])

    def start() -> Popen[bytes]:
        return Popen(
            command,
            bufsize=0,
            stdin=source,
            stdout=PIPE,
            stderr=PIPE,
            close_fds=False,  # none can be inherited, and finding them would open a file
            start_new_session=True,
            cwd=job["folder"],
            env=job["env"],
        )

    if not job["confinement"]:
        return Monitor(start(), None, sink, wakeup).until_over(*job["allowance"])
    folder, toolchain = job["confinement"]
    if sys.platform == "linux" and (launcher := launcher_for(folder, toolchain, source)):
        child = launcher.launch(job["command"][0], start)
        return Monitor(child, launcher.guard, sink, wakeup).until_over(*job["allowance"])
    return {"cannot_confine": True}


def serve(source: int, sink: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for file in source, sink:
        os.set_inheritable(file, False)
    wakeup, alarm = os.pipe()
    os.set_blocking(alarm, False)
    signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    for request in sys.stdin:
        try:
            reply = _reply(json.loads(request), source, sink, wakeup)
        except OSError as error:
            reply = {"error": [error.errno, error.strerror]}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve(int(sys.argv[1]), int(sys.argv[2]))
