"""A loop for one tick's cells, whose bound is the size of the queue that it changes."""

import pytest
from submitted import needs, source_of
from traced import BY_LAYERS
from watched import cause_of

pytestmark = needs("node")

TWO_FIRES = "*## #@# #.*"


def cause_of_slip(right, wrong, building):
    assert right in BY_LAYERS
    return cause_of(source_of(BY_LAYERS.replace(right, wrong), "main.js"), building)


@pytest.mark.parametrize(
    ("right", "wrong", "building", "line"),
    [
        ("k < fires", "k < one.length", TWO_FIRES, 23),
        ("k < cells", "k < two.length", "##### #.@.. #...# #####", 24),
    ],
)
def test_a_bound_that_moves_comes_first(right, wrong, building, line):
    cause = cause_of_slip(right, wrong, building)
    assert cause.detail.startswith(f"The loop on line {line} has no fixed end: `{wrong[4:]}` is")
    assert cause.lines[0] == line


def test_a_fixed_bound_is_not_said_to_move():
    cause = cause_of_slip("k < fires", "k < fires - 1", TWO_FIRES)
    assert cause.step == "The fire lags behind the person."
    assert "no fixed end" not in cause.text
    assert 12 not in cause.lines, "the loop over the four ways gives the fire no turns"


def test_a_fire_that_notes_its_ticks_may_run_ahead_too():
    text = BY_LAYERS.replace('grid[a][b] = "*";', "burns[a][b] = burns[r][c] + 1;")
    text = text.replace(
        "const one = [],", "const burns = grid.map((row) => row.map(() => 0)), one = [],"
    )
    text = text.replace('!= ".") continue;', '!= "." || burns[a][b] != 0) continue;')
    source = source_of(text.replace("k < fires", "k < fires * 2 && one.length"), "main.js")
    cause = cause_of(source, "##### #@... ###.# ###.# ###*#")
    assert cause.step == "The fire runs ahead of the person."
