"""A filter of system calls, for what Landlock leaves open.

A call is allowed, or fails, or waits until the warden has answered it.
"""

import ctypes
import errno
import fcntl
import os
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

assert sys.platform == "linux"

from fire_escape.judge.run.linux.calls import COLUMN, NUMBER, NUMBERS, PROCESSOR, system_call

FORBIDDEN = (
    *("kcmp", "setpriority", "ioprio_set", "perf_event_open"),  # other processes
    *("shmget", "shmat", "shmctl", "semget", "semop", "semctl", "semtimedop"),  # and what they
    *("msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink"),  # share with each other
    *("add_key", "request_key", "keyctl"),  # the user's keys
    *("fchmod", "fchown", "fsetxattr", "fremovexattr"),  # changes to a file opened for reading
    *("getxattr", "lgetxattr", "listxattr", "llistxattr"),  # the labels of any file
    *("inotify_add_watch", "fanotify_init"),  # the names of new files in any folder
    *("unshare", "setns", "bpf", "userfaultfd", "syslog"),  # the kernel itself
)
# Calls from this number up seem not to exist, so that none, such as io_uring, is a way around.
FIRST_NEW_CALL = 424
CLOSE_RANGE, FACCESSAT2 = 436, 439  # but for these

LOAD, AND, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN = 0x20, 0x54, 0x15, 0x35, 0x45, 0x06
AT_NUMBER, AT_PROCESSOR, AT_ARGUMENTS = 0, 4, 16
ALLOW, ASK, FAIL = 0x7FFF0000, 0x7FC00000, 0x00050000
SET_FILTER, NEW_LISTENER, CONTINUE = 1, 8, 1
RECEIVE, SEND, ADD_FILE = 0xC0502100, 0xC0182101, 0x40182103
KEEP_SPECULATION = 4  # or kernels before 5.16 would slow the program down
CLONE_NEWUSER, F_SETOWN, F_SETOWN_EX, TERMINAL_REQUESTS = 0x10000000, 8, 15, 0x5400

# An operation, how many to skip if it is true and if it is false, and an operand.
Instruction = tuple[int, int, int, int]


class WaitingCall(NamedTuple):
    id: int
    pid: int
    number: int
    arguments: tuple[int, ...]


def install(asked: Iterable[str], sees_reads: bool) -> int:
    """Filter this thread and its children. Returns the file on which the `asked` calls arrive."""
    if not PROCESSOR or sys.maxsize < 1 << 32:
        raise OSError(errno.ENOSYS, "no table of system calls")
    steps = _steps(asked, sees_reads)
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    return system_call(NUMBER["seccomp"], SET_FILTER, NEW_LISTENER | KEEP_SPECULATION, program)


def receive(listener: int) -> WaitingCall:
    _ioctl(listener, RECEIVE, notice := bytearray(80))
    id_, pid, number, *arguments = struct.unpack("QI4xi12x6Q", notice)
    return WaitingCall(id_, pid, number, tuple(arguments))


def let_through(listener: int, call: WaitingCall) -> None:
    _ioctl(listener, SEND, _reply(call, flags=CONTINUE))


def refuse(listener: int, call: WaitingCall, error: int) -> None:
    _ioctl(listener, SEND, _reply(call, error=error))


def answer_with_file(listener: int, call: WaitingCall, file: int) -> None:
    theirs = _ioctl(listener, ADD_FILE, bytearray(struct.pack("Q4xI8x", call.id, file)))
    _ioctl(listener, SEND, _reply(call, result=theirs))


def _reply(call: WaitingCall, result: int = 0, error: int = 0, flags: int = 0) -> bytearray:
    return bytearray(struct.pack("QqiI", call.id, result, -error, flags))


def _ioctl(listener: int, operation: int, record: bytearray) -> int:
    while True:
        with suppress(InterruptedError):
            return int(fcntl.ioctl(listener, operation, record))


def _steps(asked: Iterable[str], sees_reads: bool) -> list[Instruction]:
    allow, ask, forbid = _end(ALLOW), _end(ASK), _end(FAIL | errno.EPERM)
    absent = _end(FAIL | errno.ENOSYS)
    rules = dict.fromkeys(asked, ask) | dict.fromkeys(FORBIDDEN, forbid)
    if not sees_reads:
        changing = _when(IF_ANY_BIT, os.O_ACCMODE | os.O_TRUNC, ask)
        rules["open"] = [_load(1), *changing, *allow]
        rules["openat"] = [_load(2), *changing, *allow]
    rules["clone"] = [_load(0), *_when(IF_ANY_BIT, CLONE_NEWUSER, forbid), *allow]
    rules["prlimit64"] = [_load(0), *_when(IF_EQUAL, 0, allow), *ask]  # all do it to themselves
    # The owner of a file gets its signals.
    owning = [*_when(IF_EQUAL, F_SETOWN, forbid), *_when(IF_EQUAL, F_SETOWN_EX, forbid)]
    rules["fcntl"] = [_load(1), *owning, *allow]
    # Requests such as "is this a terminal?", but none to a file system or a network card.
    terminal = [(AND, 0, 0, 0xFFFFFF00), *_when(IF_EQUAL, TERMINAL_REQUESTS, allow)]
    rules["ioctl"] = [_load(1), *terminal, *_end(FAIL | errno.ENOTTY)]

    steps = [(LOAD, 0, 0, AT_PROCESSOR), (IF_EQUAL, 1, 0, PROCESSOR), *absent]
    steps += [(LOAD, 0, 0, AT_NUMBER)]
    steps += _when(IF_EQUAL, CLOSE_RANGE, allow) + _when(IF_EQUAL, FACCESSAT2, allow)
    steps += _when(IF_AT_LEAST, FIRST_NEW_CALL, absent)
    for name, rule in rules.items():
        if NUMBERS[name][COLUMN] is not None:
            steps += _when(IF_EQUAL, NUMBER[name], rule)
    return steps + allow


def _load(argument: int) -> Instruction:
    """Its low 32 bits, which are all that the kernel reads of these arguments."""
    return LOAD, 0, 0, AT_ARGUMENTS + 8 * argument


def _when(test: int, operand: int, then: list[Instruction]) -> list[Instruction]:
    return [(test, 0, len(then), operand), *then]


def _end(outcome: int) -> list[Instruction]:
    return [(RETURN, 0, 0, outcome)]
