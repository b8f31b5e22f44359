"""Work done side by side, with its results in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from itertools import islice
from threading import Event
from typing import TypeVar

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
AHEAD = 8  # items for each thread, so that one slow item leaves no thread idle
PATIENCE_SECONDS = 0.2  # of one wait, during which Windows holds back Ctrl-C

Item = TypeVar("Item")
Result = TypeVar("Result")

_endings: ContextVar[tuple[Event, ...]] = ContextVar("endings", default=())


class Abandoned(BaseException):
    """Nobody waits for this thread's result any longer."""


def stop_if_abandoned() -> None:
    if any(ending.is_set() for ending in _endings.get()):
        raise Abandoned


def side_by_side(
    work: Callable[[Item], Result], items: Iterable[Item], width: int = CORES, ahead: int = AHEAD
) -> Generator[Result, None, None]:
    """Like `map`, but it works ahead. Closing it stops the programs that it still has running.

    >>> list(side_by_side(abs, [-3, 2, -1]))
    [3, 2, 1]
    """
    if width == 1:
        yield from map(work, items)
        return
    rest, ending = iter(items), Event()
    endings = (*_endings.get(), ending)
    pool = ThreadPoolExecutor(width, initializer=_endings.set, initargs=(endings,))
    begun: deque[Future[Result]] = deque()
    try:
        while True:
            begun += (pool.submit(work, item) for item in islice(rest, ahead * width - len(begun)))
            if not begun:
                return
            while not wait([begun[0]], PATIENCE_SECONDS).done:
                continue
            yield begun.popleft().result()
    finally:
        ending.set()
        pool.shutdown(cancel_futures=True)
