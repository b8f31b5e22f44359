"""How a host is told to make many runs in one process, which stands under the usual limits.

A request is a line: `input HEX` adds an input, `program WORDS` chooses the edited program, and
`run INPUT FUEL` runs it. Each turn of a loop burns one unit of fuel, so a hang is found at once,
and in the same way on every machine. The reply to a run is the line `STATUS BURNT HEX_OF_OUTPUT`.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from fire_escape.judge.run.runs import MEGABYTE, Allowance, Program
from fire_escape.judge.search.budget import Budget

ENDED, CRASHED, HUNG = range(3)
MOST_REQUESTS = 1500  # for one process
ALLOWANCE = Allowance(seconds=60, memory=1024 * MEGABYTE, output=64 * MEGABYTE)
MOST_RESTARTS = 8

_REPLY = re.compile(rb"^([012]) (\d+) ((?:[0-9a-f]{2})*)\r?\n", re.MULTILINE)


class HostRequest(NamedTuple):
    program: str  # its text in hexadecimal, or the settings of the switch
    input: bytes
    fuel: int


class Reply(NamedTuple):
    status: int
    burnt: int
    output: bytes


def replies_to(requests: Sequence[HostRequest], host: Program, budget: Budget) -> list[Reply]:
    """An edit that brings down the host fails, and a new host goes on with the next edit."""
    replies: list[Reply] = []
    for _ in range(MOST_RESTARTS):
        rest, seconds = requests[len(replies) :], min(ALLOWANCE.seconds, budget.seconds_left)
        if not rest or seconds <= 0:
            break
        run = host(_written(rest), ALLOWANCE._replace(seconds=seconds))
        found = _REPLY.findall(run.stdout)[: len(rest)]
        replies += (Reply(int(a), int(b), bytes.fromhex(c.decode())) for a, b, c in found)
        lost = _of_the_first_program(rest[len(found) :])
        replies += (Reply(HUNG if run.stopped else CRASHED, each.fuel, b"") for each in lost)
    return replies + [Reply(CRASHED, 0, b"")] * (len(requests) - len(replies))


def _of_the_first_program(requests: Sequence[HostRequest]) -> list[HostRequest]:
    return list(takewhile(lambda each: each.program == requests[0].program, requests))


def _written(requests: Sequence[HostRequest]) -> bytes:
    numbers = {data: at for at, data in enumerate(dict.fromkeys(each.input for each in requests))}
    lines, chosen = [f"input {data.hex()}" for data in numbers], None
    for request in requests:
        if request.program != chosen:
            lines.append(f"program {(chosen := request.program)}")
        lines.append(f"run {numbers[request.input]} {request.fuel}")
    return "\n".join([*lines, ""]).encode()
