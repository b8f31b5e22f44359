"""Small buildings that were each designed to catch one kind of slip. A slash ends a row."""

from functools import cache
from itertools import zip_longest

import numpy as np

from fire_escape.formats.writer import Diagram, shape_of
from fire_escape.judge.fire.diagrams import WALL, area, cells_of, diagram_of, start_of, steps_from
from fire_escape.model.cells import TIE_SAFE_EXIT
from fire_escape.problems.table import ROUTE, Problem

_TO_THE_EDGE = {
    "a plain escape": "####/#*@./####",
    "a start on the edge": "@ @* */@ #@# *.@ #*/#@ #@#/#.#/#*# *##/#.@/###",
    "a tie": "*.#/#@#/### ####/#@../##*# ###/#@#/#.*/#.# ###*/#@#./#.../####",
    "no fire": "#.#/#@#/### .../.@./... ####/#@../####",
    "two fires share a room": "*../#@./##* ###*/#@#./*... *@*/... #*#/#@./##* *.#/.@#/*##",
    "the first fire decides": "*.#/#@#/##* *.../#@#./###*",
    "the near door is lost": "*.##/#@../#### ####/#@../*.## ##.*/..@#/#### ####/..@#/##.*",
    "several ways to go": "#.##/#..#/#.@#/###* ####/#@.#/#.../#### #####/#.@../#####",
    "wide, and tall": "###/#*#/#@#/#.#/#.# ######/#*@.../###### ..*..@.. ././@/./*",
    "the last fire decides": "*##/#@#/#.* *###/#@../##*# #*#/#@./###",
    "two fires in a row": "####/##@#/*#.* ####/#@##/*.#*",
    "fire at the heels": "#.#/*@#/### ###/*@./### #####/*@.../#####",
    "no way out": "###/#@#/### .#./#@#/.#* ####/#@*#/#### ####/#@.#/#..#/###.",
    "fire in the doorway": "#*#/#@#/### ***/*@*/*** ####/#@.*/####",
    "a door in each side": "*##/#@#/#.# ##*/.@#/### *##/#@./### #.#/#@#/##*",
    "one tick to spare": "##*#/##.#/#@../#### ####/#@##/#..* *../#@./### #.#/#@#/#*#",
    "two ticks to spare": "####/#@#*/#... #####/*.@../#####",
    "a fire that is sealed off": "*#../##@#/#### *##/#@./#..",
    "one of two doors is lost": "*.#/#@#/#.# #.#/#@#/*.# *##/.@./### ##*/.@./###",
    "dead ends beside a close race": "#####/#.###/#@.../#.##./##*..",
    "a detour": "#####/#@#../#.#.#/#...#/####* #####/#...#/#.#@#/#.#*#/#.###",
}

# A search that tests only neighbours may find its way back to the start, unless the fire takes it.
_IN_ONE_DOORWAY = {"gone on the first tick": "###/#*@/### ###/@*#/### #@#/#*#/### ###/#*#/#@#"}

# Where any route will do, a search that goes depth first is seldom wrong. In one of these two it
# wanders until the door has burnt, in whichever order it tries the four ways.
_FOR_ANY_ROUTE = {
    "no time to wander": "*######/......#/......#/...#@.#/......#/......#/..##### "
    "######/#.@.../#...../#...#./####*.",
}

_TO_A_DEN = {
    "a plain escape": "*..../..@.D/.....",
    "next to the den": "@D D/@ D@* */@/D @D*",
    "the den holds the water back": "@.D* @..D* */D/././@ @.D*/###. *D.@/#### @..D/###*",
    "the way goes round": "@#D/... .#@/.#./D.. D#../.#@./....",
    "the edge is no way out": "@#D @.#/.#D D#./#@. @*D",
}

_TO_A_SAFEHOUSE = {
    "a wait": "@..*/.###/...H @...*/.####/....H @..../.###./.#*#./...#H @.../#.#./*.#./###H",
    "no time to wait": "@.*/.##/..H @#*/.#./.../.##/..H",
    "a tie at the safehouse": "@#..*/.#.##/.#.../.###./....H @#..*/.#.##/.#.../..##./....H",
    "a tie before it": "@*#/.##/..H @#*/.../##H @../#.*/#.H",
    "no fire": "@./.H @.#/#.H @./#./.H",
    "a fire that is sealed off": "@#*/.##/..H @.#*/#..#/##.H @..#*/.#.##/....H @.../##.#/*#.H",
    "no way": "@#/#H @*/*H @#./#*./..H @.#/.#./#.H",
    "too late": "@*/.H @./*H @../.*./..H",
    "the first fire decides": "@.*#*/.####/....H @*#/.##/..H",
    "the last fire decides": "@.#*/.###/..*#/.###/...H @#*/.##/..*/.##/..H",
    "two fires": "@.*.*/.####/....H @..../...#./**#.H @.../*.#./*#.H @..#/.*../*##H",
    "wide, and tall": "@...../####.H @./.#/.#/.#/.H @....#*/####..H",
}


@cache
def corners(problem: Problem) -> tuple[Diagram, ...]:
    """A plain escape and then one of each kind come first, since each may cost a run."""
    drawn = _interleaved(_TO_THE_EDGE)
    if problem.goal == TIE_SAFE_EXIT:
        drawn = _interleaved(_TO_A_SAFEHOUSE)
    elif problem.goal:
        drawn = [*_interleaved(_TO_A_DEN), *map(_with_a_den_outside, drawn)]
    elif problem.question == ROUTE:
        drawn += _interleaved(_FOR_ANY_ROUTE)
    assert problem.limits
    return tuple(dict.fromkeys(d for d in drawn if problem.limits.allows(shape_of(d))))


def doorways(problem: Problem) -> list[Diagram]:
    """Corner cases that `check` tries, but that would change the test set of a seed."""
    return [] if problem.goal else _interleaved(_IN_ONE_DOORWAY)


def _interleaved(kinds: dict[str, str]) -> list[Diagram]:
    rounds = zip_longest(*map(str.split, kinds.values()))
    return [design.replace("/", "\n") for designs in rounds for design in designs if design]


def _with_a_den_outside(diagram: Diagram) -> Diagram:
    """Stepping into a den behind the nearest door is the same as stepping off the edge there."""
    steps = np.nan_to_num(steps_from(diagram, start_of(diagram)), nan=np.inf, posinf=area(diagram))
    steps[1:-1, 1:-1] = np.inf
    door = np.zeros(steps.shape, bool)
    door.flat[steps.argmin()] = True
    turns = next(turns for turns in range(4) if np.rot90(door, turns)[-1].any())
    row = np.where(np.rot90(door, turns)[-1], ord("D"), WALL).astype(np.uint8)
    return diagram_of(np.rot90(np.vstack([np.rot90(cells_of(diagram), turns), row]), -turns))
