"""Answers the system calls at which the filter stops a program, and notes what is refused.

A program can change its memory after we have read it. So what we read there only names a refusal:
whether a call goes through depends on its plain numbers, or is left to Landlock.
"""

import ctypes
import errno
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

assert sys.platform == "linux"

from fire_escape.judge.run.linux import seccomp
from fire_escape.judge.run.linux.calls import COLUMN, LIBC, NUMBER, NUMBERS
from fire_escape.judge.run.linux.seccomp import WaitingCall

AT_FDCWD, PATH_MAX = -100, 4096
AF_UNIX, AF_INET, AF_INET6, AF_NETLINK, SOCK_STREAM, IPPROTO_TCP = 1, 2, 10, 16, 1, 6
MOST_NOTED = 100  # refusals of one run
MOST_NAMED = 5
_ONE = ctypes.c_ulong(1)

# Landlock cannot grant each process its own part of /proc, so we open these files for it.
_ABOUT_ITSELF = re.compile(r"/proc/self/(maps|stat|statm|status|cmdline|environ|auxv)")
# Looking these up would lead us to our own files.
_BY_WAY_OF_SELF = re.compile(r"/dev/(std|fd)|/proc/(self|thread-self|net|mounts)")
# Runtimes look here by themselves, and do without what they are refused.
_SETTINGS = re.compile(r"/(dev|etc|run|sys|usr|var/run|proc(?!/\d))(/|$)")


class Guard:
    def __init__(self, listener: int, readable: Iterable[str], writable: Iterable[str]) -> None:
        self.listener = listener
        self.has_read_outside = False  # in any run so far
        self._writable = _prefixes(writable)
        self._readable = _prefixes(readable) + self._writable
        self._noted: dict[tuple[str, str], None] = {}
        self._text = ctypes.create_string_buffer(PATH_MAX + 1)
        self._ours = (ctypes.c_uint64 * 2)(ctypes.addressof(self._text), PATH_MAX)
        self._theirs = (ctypes.c_uint64 * 2)(0, PATH_MAX)

    def answer(self) -> None:
        """Call it when the listener can be read."""
        with suppress(FileNotFoundError, ProcessLookupError):  # the caller no longer waits
            call = seccomp.receive(self.listener)
            error = _HANDLERS[call.number](self, call)
            if error:
                seccomp.refuse(self.listener, call, error)
            elif error is not None:
                seccomp.let_through(self.listener, call)

    def take_refusals(self, stderr: str) -> list[tuple[str, str]]:
        """The first few. The system's settings are named only if the program complains of them."""
        noted, self._noted = self._noted, {}
        named = [
            (action, "" if action == "network" else path)
            for action, path in noted
            if action == "write" or not _SETTINGS.match(path) or path in stderr
        ]
        self.has_read_outside |= any(action == "read" for action, _ in named)
        return list(dict.fromkeys(named))[:MOST_NAMED]

    # Each handler returns an error number, 0 to let the call through, or None if it has answered.

    def open(self, call: WaitingCall) -> int | None:
        folder, address, flags = _with_folder(call)[:3]
        writes = bool(flags & os.O_ACCMODE)
        if flags & os.O_TRUNC and not writes:  # before Linux 6.2, Landlock would allow this
            return self.change_attributes(call)
        name = self._read(call.pid, address)
        if not writes and (about := _ABOUT_ITSELF.fullmatch(name)):
            return self._hand_over(call, f"/proc/{call.pid}/{about[1]}")
        if not flags & os.O_PATH:
            self._note_if_outside("write" if writes else "read", call.pid, folder, name)
        return 0

    def change_folder(self, call: WaitingCall) -> int:
        folder, address = _with_folder(call)[:2]
        self._note_if_outside("write", call.pid, folder, self._read(call.pid, address))
        return 0

    def change_attributes(self, call: WaitingCall) -> int:
        """Landlock does not cover these, so they fail in the program's own folder too."""
        self.change_folder(call)
        return errno.EPERM

    def make_socket(self, call: WaitingCall) -> int:
        """Runtimes make these to see what the system has. Unconnected, they reach nothing."""
        family, kind, protocol = map(_as_int, call.arguments[:3])
        is_stream = kind & 0xF == SOCK_STREAM and protocol in (0, IPPROTO_TCP)
        if is_stream and family in (AF_UNIX, AF_INET, AF_INET6):
            return 0
        return errno.EACCES if family == AF_NETLINK else self.use_network(call)

    def connect(self, call: WaitingCall) -> int:
        address = call.arguments[1]
        is_local = self._read(call.pid, address) == chr(AF_UNIX)
        return self._refuse("network", self._read(call.pid, address + 2) if is_local else "")

    def send(self, call: WaitingCall) -> int:
        return self.use_network(call) if call.arguments[4] else 0  # with an address

    def use_network(self, _: WaitingCall) -> int:
        return self._refuse("network")

    def act_on_process(self, call: WaitingCall) -> int:
        """Each run is a session of its own. A negative number is a group, and -1 is everyone."""
        target = _as_int(call.arguments[0])
        try:
            is_own = os.getsid(abs(target) or call.pid) == os.getsid(call.pid)
        except (OSError, OverflowError):
            return errno.ESRCH
        return 0 if is_own and target != -1 else self.enter_process(call)

    def enter_process(self, _: WaitingCall) -> int:
        self._refuse("process")
        return errno.EPERM

    def _refuse(self, action: str, path: str = "") -> int:
        if len(self._noted) < MOST_NOTED:
            self._noted[action, path] = None
        return errno.EACCES

    def _note_if_outside(self, action: str, pid: int, folder: int, name: str) -> None:
        granted = self._writable if action == "write" else self._readable
        if not name or (f"{name}/".startswith(granted) and ".." not in name):
            return
        if _BY_WAY_OF_SELF.match(name):
            return
        start = f"/proc/{pid}/cwd" if folder == AT_FDCWD else f"/proc/{pid}/fd/{folder}"
        with suppress(OSError):
            path = os.path.realpath(os.path.join(start, name))
            is_there = os.path.exists(os.path.dirname(path) if action == "write" else path)
            if is_there and not f"{path}/".startswith(granted):
                self._refuse(action, path)

    def _hand_over(self, call: WaitingCall, path: str) -> int | None:
        self.has_read_outside = True
        try:
            with open(path, "rb", buffering=0) as file:
                seccomp.answer_with_file(self.listener, call, file.fileno())
        except OSError as error:
            return error.errno
        return None

    def _read(self, pid: int, address: int) -> str:
        """The string at this address, or nothing if the system will not tell."""
        self._theirs[0] = address
        is_read = LIBC.process_vm_readv(pid, self._ours, _ONE, self._theirs, _ONE, None) > 0
        return os.fsdecode(self._text.value) if is_read else ""


def _prefixes(paths: Iterable[str]) -> tuple[str, ...]:
    """Each as it is spelt and as it really is, so that most names need no looking up."""
    spellings = (each for path in paths for each in (path, os.path.realpath(path)))
    return tuple({os.path.join(each, "") for each in spellings})


def _as_int(argument: int) -> int:
    return ctypes.c_int(argument).value


def _with_folder(call: WaitingCall) -> tuple[int, ...]:
    """The arguments as `openat` and its kin take them: a folder, and then a name within it."""
    if call.number in _TAKE_A_FOLDER:
        return _as_int(call.arguments[0]), *call.arguments[1:]
    return AT_FDCWD, *call.arguments


_CALLS: dict[Callable[[Guard, WaitingCall], int | None], str] = {
    Guard.open: "open openat",
    Guard.change_folder: "creat mkdir mkdirat rename renameat renameat2 rmdir unlink unlinkat",
    Guard.change_attributes: "chmod fchmodat chown lchown fchownat utime utimes futimesat "
    "utimensat setxattr lsetxattr removexattr lremovexattr truncate",
    Guard.make_socket: "socket",
    Guard.connect: "connect",
    Guard.send: "sendto",
    Guard.use_network: "bind listen sendmsg sendmmsg",
    Guard.act_on_process: "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo prlimit64 "
    "sched_setaffinity sched_setattr sched_setparam sched_setscheduler migrate_pages move_pages",
    Guard.enter_process: "ptrace process_vm_readv process_vm_writev",
}
GUARDED = {
    name: handler
    for handler, names in _CALLS.items()
    for name in names.split()
    if NUMBERS[name][COLUMN] is not None
}
_HANDLERS = {NUMBER[name]: handler for name, handler in GUARDED.items()}
_TAKE_A_FOLDER = {
    NUMBER[name] for name in GUARDED if name.endswith(("at", "at2")) and name != "creat"
}
