"""How long `check` takes to pass a right solution in Python."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measure import medians, print_header, print_row
from fire_escape.judge import pipeline
from fire_escape.judge.languages.sources import read_source
from fire_escape.judge.settings import Settings
from fire_escape.problems.table import PROBLEMS

SOLUTION = Path(__file__).parents[1] / "tests" / "judge" / "programs" / "two_pass.py"
FORMATS = ("boj5427", "boj4179")
ROUNDS = 1  # a pass is hundreds of runs already


def main() -> bool:
    titles = ("Command", "Source file")
    print_header("Format", *titles, "Fewest cases, the same two")
    for name in FORMATS:
        source = read_source(SOLUTION)
        contest = SOLUTION.with_name("contest.py").read_text().replace("sys.argv[1]", repr(name))
        source = source.with_text(source.text.replace("from contest import main", contest))
        command, problem = [sys.executable, str(SOLUTION), name], PROBLEMS[name]
        checks = (
            partial(pipeline.check, command, Settings(problem)),
            partial(pipeline.check, source, Settings(problem)),
        )
        cases: dict[str, list[int]] = {title: [] for title in titles}
        entrants = {t: partial(passes, c, cases[t]) for t, c in zip(titles, checks, strict=True)}
        seconds = (f"{each:.1f} s" for each in medians(entrants, ROUNDS).values())
        print_row(name, *seconds, ", ".join(f"{min(each):,}" for each in cases.values()))
    return True


def passes(check: Callable, cases: list[int]) -> None:
    result = check(lambda *_: None)
    if result.verdict != "pass":
        sys.exit(f"a right solution got {result.verdict}")
    cases.append(sum(result.tally.cases.values()))
