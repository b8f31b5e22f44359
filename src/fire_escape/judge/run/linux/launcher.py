"""Starts confined programs.

Landlock and seccomp bind a thread and all that it starts. So one thread of the warden confines
itself once, and then starts each run as cheaply as an unconfined one.
"""

import errno
import os
import struct
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from subprocess import Popen
from threading import Thread

assert sys.platform == "linux"

from fire_escape.judge.run.linux import landlock, seccomp
from fire_escape.judge.run.linux.calls import LIBC, NUMBER, system_call
from fire_escape.judge.run.linux.guard import GUARDED, Guard

_PARTS = ("bin", "include", "lib", "lib32", "lib64", "libexec", "share")
SYSTEM = (
    *(f"{root}/{part}" for root in ("/usr", "/usr/local") for part in _PARTS),
    *("/bin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf", "/etc/crypto-policies"),
    *("/dev/random", "/dev/urandom", "/dev/zero", "/proc/cpuinfo", "/proc/meminfo"),
    "/sys/devices/system/cpu",
)
RUNS_SEEN, SMALL_INPUT = 8, 4096
LAUNCHERS_KEPT = 16  # for the programs of a class, whose runs take turns

PR_SET_DUMPABLE, PR_SET_NO_NEW_PRIVS, M_ARENA_MAX = 4, 38, -8
CAPABILITY_VERSION, CAP_DAC_OVERRIDE = 0x20080522, 1 << 1
# Too old, switched off, forbidden by a container, or another guard is already listening.
_UNSUPPORTED = (errno.ENOSYS, errno.EINVAL, errno.EOPNOTSUPP, errno.EPERM, errno.EBUSY)

Spawn = Callable[[], Popen[bytes]]

_launchers: dict[object, "Launcher"] = {}


def launcher_for(folder: str, toolchain: Sequence[str], stdin: int) -> "Launcher | None":
    """None where the system cannot confine. `stdin` is the file that holds the run's input.

    Seeing each file that is opened adds a quarter to a brief run. So once a program has shown
    that it reads nothing outside, its reading on small inputs is left to Landlock alone.
    """
    try:
        launcher = _kept(folder, toolchain, stdin, sees_reads=True)
        is_trusted = launcher.launched >= RUNS_SEEN and not launcher.guard.has_read_outside
        if is_trusted and os.fstat(stdin).st_size <= SMALL_INPUT:
            return _kept(folder, toolchain, stdin, sees_reads=False)
    except OSError as error:
        if error.errno in _UNSUPPORTED:
            return None
        raise
    return launcher


def _kept(folder: str, toolchain: Sequence[str], stdin: int, sees_reads: bool) -> "Launcher":
    key = folder, os.stat(folder).st_ino, sees_reads, *toolchain
    launcher = _launchers.pop(key, None) or Launcher(folder, toolchain, stdin, sees_reads)
    _launchers[key] = launcher
    if len(_launchers) > LAUNCHERS_KEPT:
        _launchers.pop(next(iter(_launchers))).close()
    return launcher


class Launcher:
    def __init__(self, folder: str, toolchain: Sequence[str], stdin: int, sees_reads: bool) -> None:
        self.launched = 0
        self._folder = os.path.join(os.path.realpath(folder), "")
        self._starts: SimpleQueue[Spawn | None] = SimpleQueue()
        self._outcomes: SimpleQueue[Popen[bytes] | Guard | Exception] = SimpleQueue()
        # The thread must open no file, as nobody would answer it. A heap of its own would open one.
        with suppress(AttributeError):
            LIBC.mallopt(M_ARENA_MAX, 1)
        # Or programs could reach the warden's own pipes, through that thread's part of /proc.
        system_call(NUMBER["prctl"], PR_SET_DUMPABLE, 0, 0, 0, 0)
        paths = [*SYSTEM, *toolchain, f"/proc/self/fd/{stdin}"], [folder, os.devnull]
        Thread(target=self._serve, args=(*paths, sees_reads), daemon=True).start()
        guard = self._outcome()
        assert isinstance(guard, Guard)
        self.guard = guard

    def launch(self, program: str, start: Spawn) -> Popen[bytes]:
        # A confined linker could not mark its result as a program.
        if not os.access(program, os.X_OK) and os.path.realpath(program).startswith(self._folder):
            os.chmod(program, 0o700)
        self.launched += 1
        self._starts.put(start)
        child = self._outcome()
        assert isinstance(child, Popen)
        return child

    def close(self) -> None:
        self._starts.put(None)
        os.close(self.guard.listener)

    def _outcome(self) -> Popen[bytes] | Guard:
        if isinstance(outcome := self._outcomes.get(), Exception):
            raise outcome
        return outcome

    def _serve(self, readable: list[str], writable: list[str], sees_reads: bool) -> None:
        try:
            _give_up_privileges()
            landlock.restrict(readable, writable)
            self._outcomes.put(Guard(seccomp.install(GUARDED, sees_reads), readable, writable))
        except Exception as error:
            self._outcomes.put(error)
            return
        while start := self._starts.get():
            try:
                self._outcomes.put(start())
            except Exception as error:
                self._outcomes.put(error)


def _give_up_privileges() -> None:
    """Root keeps only its way past owners' permissions, to reach a toolchain in another's home."""
    system_call(NUMBER["prctl"], PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    try:
        _keep_only(CAP_DAC_OVERRIDE)
    except PermissionError:  # it never had that
        _keep_only(0)


def _keep_only(capabilities: int) -> None:
    header = struct.pack("Ii", CAPABILITY_VERSION, 0)
    system_call(NUMBER["capset"], header, struct.pack("II16x", capabilities, capabilities))
