"""Small solutions for every format, and checks of them that take only a few runs."""

import shutil
from pathlib import Path

import pytest
from checks import steady_clock

from fire_escape.judge.fire.generate.folders import OwnTests
from fire_escape.judge.languages.sources import Source, language_of
from fire_escape.judge.pipeline import check
from fire_escape.judge.run.runs import MEGABYTE, Run
from fire_escape.judge.settings import Settings
from fire_escape.problems.table import PROBLEMS

LEARNERS = Path(__file__).parent / "programs" / "learners"

# It holds no judge's name, and no symbol in quotes, so only its behaviour tells its format.
_SOLUTION = """\
def near(cells):
    return {{(r + a, c + b) for r, c in cells for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))}}

for case in range(1, {count} + 1):
    {size} = map(int, input().split())
    rows = [input() for _ in range(h)]
    grid = {{(r, c): ord(rows[r][c]) for r in range(h) for c in range(w)}}
    people, fires = ({{at for at in grid if grid[at] == mark}} for mark in {marks})
    floor = {{at for at in grid if grid[at] == 46}} | people
    unseen, time, answer = floor - people, 0, None
    while people and not answer:
        time += 1
        if any(grid.get(at) == {way_out} for at in near(people)):
            answer = time
        fires = near(fires) & floor
        floor -= fires
        people = near(people) & unseen & floor
        unseen -= people
    print({escaped!r}.format(case=case, number=answer) if answer else {trapped!r}.format(case=case))
"""


def solution(format, **changes):
    problem = PROBLEMS[format]
    syntax, symbols = problem.syntax, problem.syntax.symbols
    fields = {
        "count": "int(input())" if syntax.counted else 1,
        "size": "w, h" if syntax.width_first else "h, w",
        "marks": (symbols.start, symbols.fire),
        "way_out": symbols.exit,
        "escaped": problem.escaped,
        "trapped": problem.trapped,
    }
    return _SOLUTION.format(**fields | changes)


def source_of(text, name="main.py"):
    data = text.encode() if isinstance(text, str) else text
    return Source(Path(name), language_of(Path(name)), data)


def checked(text, format, tests, folder, name="main.py"):
    """The result of a check on `tests`, which is the text of a file of cases."""
    (path := folder / "cases.txt").write_text(tests)
    settings = Settings(PROBLEMS.get(format), OwnTests(str(path)), clock=steady_clock())
    return check(source_of(text, name), settings, lambda *_: None)


def taking(seconds_for, megabytes=10, answer=b"21\n"):
    """A program that only says how long it would take."""

    def program(data, allowance, env=None):
        seconds, peak = seconds_for(data), megabytes * MEGABYTE
        stopped = "time" if seconds > allowance.seconds else None
        stopped = "memory" if peak > allowance.memory else stopped
        return Run(answer, "", 0, stopped, min(seconds, allowance.seconds), peak)

    return program


def ids(result):
    return [found.id for found in result.diagnosis]


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")
