"""The probes of a watched program. trace/events.py has the format of what they write."""

from __future__ import annotations

import os
import sys
from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:  # `typing` takes longer to import than a run does
    from typing import Any

OFTEN, ATOMS = 4000, 64
NUMBERS, ROWS = (int, float), (list, str, tuple, bytearray)  # PyPy may be too old for `|`
_out = os.dup(1)
_left: dict[int, int] = {}


def _is_heard(site: int) -> bool:
    _left[site] = left = _left.get(site, OFTEN) - 1
    return left >= 0


def _json(value: Any, room: list[int], depth: int = 0) -> str:
    """Runs none of the program's own code, and uses up no iterator."""
    room[0] -= 1
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, NUMBERS):
        return repr(value).replace("inf", "Infinity").replace("nan", "NaN")
    if isinstance(value, str):
        text = "".join(c if " " <= c <= "~" and c not in '"\\' else " " for c in value[-60:])
        return f'"{text}"'
    if type(value).__module__ in ("__main__", "solution"):
        value = getattr(value, "__dict__", {}).values() or value
    kinds: Any = (list, tuple, deque, set, dict, type({}.values()))
    if depth > 2 or not isinstance(value, kinds):
        return "null"
    items = []
    for item in value:
        if room[0] <= 0:
            break
        items.append(_json(item, room, depth + 1))
    return f"[{','.join(items)}]"


def _write(text: str) -> None:
    os.write(_out, f"\x1e{text}\x1f".encode())


def n(site: int) -> int:
    if _is_heard(~site):
        _write(str(site))
    return site


def v(site: int, value: Any) -> Any:
    if _is_heard(site):
        _write(f"{site},{value if type(value) is int else _json(value, [ATOMS])}")
    return value


def t(site: int, value: Any) -> Any:
    v(site, bool(value))
    return value


def b(site: int, row: Any) -> Any:
    v(site, (id(row), len(row) if isinstance(row, ROWS) else None))
    return row


sys.setrecursionlimit(sys.getrecursionlimit() + 10)  # for our own calls
