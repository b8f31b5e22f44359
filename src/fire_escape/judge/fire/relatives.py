"""The buildings that are nearly a given one, and so are likely to show the same mistake."""

import numpy as np

from fire_escape.formats.writer import Diagram
from fire_escape.judge.fire.diagrams import cells_of, diagram_of
from fire_escape.judge.fire.generate.corners import corners
from fire_escape.judge.fire.generate.strains import transposed
from fire_escape.problems.table import Problem


def rotations(diagram: Diagram) -> list[Diagram]:
    """By no quarter, one, two and three."""
    return [diagram_of(np.rot90(cells_of(diagram), quarters)) for quarters in range(4)]


def symmetries(problem: Problem, diagram: Diagram) -> set[Diagram]:
    """Its rotations and mirror images, unless the start has to stay in its corner."""
    both = {diagram, transposed(diagram)}
    return both if problem.syntax.array else {each for one in both for each in rotations(one)}


def turned_corners(problem: Problem) -> set[Diagram]:
    """The corner cases in every position."""
    return {each for diagram in corners(problem) for each in symmetries(problem, diagram)}


def relatives(problem: Problem, diagram: Diagram) -> set[Diagram]:
    """Its symmetries, and the buildings that differ from it in one cell."""
    places = (at for at, old in enumerate(diagram) if old in ".#*")
    changed = {diagram[:at] + new + diagram[at + 1 :] for at in places for new in ".#*"}
    return symmetries(problem, diagram) | changed
