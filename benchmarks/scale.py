"""Time on fewer and larger buildings."""

import sys
from functools import partial
from pathlib import Path

from benchmarks.inputs import FAMILIES, family_input
from benchmarks.measure import (
    SOLVE,
    baseline,
    medians,
    output_of,
    print_header,
    print_row,
    verdict,
)

ROUNDS = 11


def solve_seconds(*paths: Path) -> list[float]:
    """The median time of `solve` on each input, whose answers must be the baseline's."""

    def run(path: Path, expected: bytes) -> None:
        if output_of(SOLVE, path) != expected:
            sys.exit(f"the answers to {path.name} differ from the baseline's")

    entrants = {path.name: partial(run, path, output_of(baseline(), path)) for path in paths}
    return list(medians(entrants, ROUNDS).values())


def main() -> bool:
    print_header("Family", "Time a cell, 3162 to 1000")
    growths = []
    for family in FAMILIES:
        large, usual = solve_seconds(family_input(family, 3162, 10), family_input(family))
        growths.append((large / (10 * 3162**2)) / (usual / (100 * 1000**2)))
        print_row(family, f"{growths[-1]:.2f}x")
    return verdict("At most 2x the time a cell", max(growths) <= 2)
