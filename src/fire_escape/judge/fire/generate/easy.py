"""Easy buildings, which most wrong programs get right."""

from fire_escape.formats.writer import GOAL_SYMBOLS
from fire_escape.judge.evidence import Cases
from fire_escape.problems.table import Problem

# By the goal's symbol. Each has one fire, and an answer of its own.
# They are square, so that a width taken for a height does no harm. The last has no way out.
_EASY = {
    None: (
        "#####\n#*#@#\n###.#\n###.#\n###.#",
        "#######\n#*#####\n#.#####\n#@.....\n#######\n#######\n#######",
        "#.######\n#.######\n#.######\n#.######\n#.######\n#.######\n#@....*#\n########",
        "####\n#@*#\n####\n####",
    ),
    "D": (
        "*.#.\n###@\n###.\n###D",
        "@....D\n######\n......\n......\n......\n.....*",
        "D#######\n.#######\n.#######\n.#######\n.#######\n.#######\n.#######\n@......*",
        "@*#\n###\n##D",
    ),
    "H": (
        "@.....*\n.######\n......H",
        "@........*\n.#########\n.........H",
        "@.#*\n..##\n...H",
        "@*#\n###\n##H",
    ),
}


def easy_inputs(problem: Problem) -> list[Cases]:
    """Each alone, and then two together where an input can hold several."""
    buildings = _EASY[GOAL_SYMBOLS.get(problem.goal or 0)]
    inputs: list[Cases] = [(building,) for building in buildings]
    if problem.syntax.counted:
        inputs.append((buildings[-1], buildings[0]))
    return inputs
