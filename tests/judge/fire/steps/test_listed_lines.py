"""The three lines of a cause hold the one to change, where that is not the line of the step."""

from submitted import needs, source_of
from traced import BY_LAYERS, TWO_TABLES
from watched import BEHIND, TIE, cause_of, slipped

PERSONS_WAYS = """\
        for i, j in WAYS:
            u, v = x + i, y + j
            if not"""
BY_INDEX = """\
        for k in range(3):
            u, v = x + DX[k], y + DY[k]
            if not"""
# It forgets to ask whether the search has come to a cell of the top row.
LOOKS_AFTERWARDS = TWO_TABLES.replace("return b[x][y] + 1", "continue").replace(
    '    return "IMPOSSIBLE"',
    """\
    for x in range(w):
        if rows[0][x] == ".":
            return max(b[x][0], 0) + 1
    for y in range(h):
        for x in range(w):
            if b[x][y] >= 0 and (y == h - 1 or x in (0, w - 1)):
                return b[x][y] + 1
    return "IMPOSSIBLE"\
""",
)
LOOP = "#### #@.# #..# ####"


def test_a_loop_over_too_few_directions_comes_before_their_tables():
    text = TWO_TABLES.replace(
        "def solve():", "DX = [0, 0, -1, 1]\nDY = [1, -1, 0, 0]\ndef solve():"
    )
    cause = cause_of(slipped(text, PERSONS_WAYS, BY_INDEX), BEHIND)
    assert cause.step == "The search for the person leaves out a step."
    assert cause.lines[0] == 28


def test_a_search_that_is_never_called_is_named():
    head, fire = TWO_TABLES.split("    while me:\n")
    fire, person = fire.split("    while fire:\n")
    inner = "".join(f"    {line}\n" for line in f"    while me:\n{fire}".splitlines())
    source = source_of(f"{head}    def burn():\n{inner}    while fire:\n{person}")
    cause = cause_of(source, TIE)
    assert cause.detail == "Line 17 defines `burn`, but nothing calls it."
    assert cause.lines[0] == 17


def test_a_function_that_is_only_not_called_this_time_is_not_named():
    source = slipped(TWO_TABLES, "    print(solve())", "    if _ > 0: print(solve())")
    cause = cause_of(source, TIE)
    assert cause.step == "The program ends before its answer is whole."
    assert not cause.detail


def test_a_mark_that_no_test_asks_about_is_named_with_the_first_test():
    cause = cause_of(slipped(TWO_TABLES, " or b[u][v] >= 0", ""), LOOP, seconds=0.3)
    assert cause.detail.startswith("Line 33 does mark the cell, but no test asks about b[")
    assert cause.lines == (34, 33, 30)


def test_a_test_of_the_bounds_is_followed_into_its_function():
    inside = "def inside(u, v, w, h):\n    return u < w and 0 <= v < h\ndef solve():"
    text = TWO_TABLES.replace("def solve():", inside)
    source = slipped(text, "if 0 <= u < w and 0 <= v < h and", "if inside(u, v, w, h) and")
    cause = cause_of(source, "##### *#@.. #####")
    assert cause.step == "The search for the fire enters a cell that is closed to it."
    assert cause.lines[0] == 4


def test_of_the_tests_before_a_bad_index_that_of_the_bounds_is_listed():
    text = TWO_TABLES.replace("not (0 <= u < w and", "not (0 <= u <= w and").replace(
        'if rows[v][u] == "#" or',
        "if u and b[u - 1][v] > 99: continue\n            if rows[v][u] == '#' or",
    )
    assert cause_of(source_of(text), BEHIND).lines[:2] == (31, 28)


def test_an_exit_that_the_search_has_turned_down_is_not_blamed_on_the_search():
    cause = cause_of(source_of(LOOKS_AFTERWARDS), TIE)
    assert cause.step == "The program leaves by a cell that it has turned down."
    assert cause.lines == (36, 32)


def test_an_exit_that_the_search_never_comes_near_is_blamed_on_the_look_along_the_edge():
    cause = cause_of(source_of(LOOKS_AFTERWARDS), "#.### ##### #@.#* #####")
    assert cause.detail.startswith("But the person cannot get to (0, 1), and your search does not")
    assert cause.lines[0] == 36


def test_a_mark_that_is_written_as_a_comparison_is_listed():
    cause = cause_of(slipped(TWO_TABLES, "a[x][y] = 0", "a[x][y] == 0"), TIE)
    assert cause.detail.endswith("Line 13 only compares with `==`, and stores nothing.")
    assert cause.lines[1] == 13


def test_a_break_that_keeps_an_exit_from_its_test_is_listed():
    source = slipped(TWO_TABLES, "                continue\n", "                break\n")
    source = source_of(source.text.replace("(0, 1), (1, 0), (0, -1)", "(0, -1), (1, 0), (0, 1)"))
    assert 31 in cause_of(source, "### ##@ ###").lines


def test_the_bounds_on_an_earlier_line_of_one_condition_are_listed():
    source = slipped(
        TWO_TABLES, "0 <= u < w and 0 <= v < h and ", "0 <= u < w and 0 <= v <= h \\\n and "
    )
    assert cause_of(source, "#@ *#").lines[:2] == (22, 21)


def test_a_crash_is_said_to_follow_the_answer_only_if_that_is_right():
    source = slipped(TWO_TABLES, "    print(solve())", "    print(solve()); input()")
    assert cause_of(source, TIE).detail.startswith("By then the right answer has been printed")
    source = slipped(TWO_TABLES, "    print(solve())", "    solve(); print(99); input()")
    assert not cause_of(source, TIE).detail


@needs("node")
def test_an_if_that_ends_with_its_semicolon_is_listed():
    text = BY_LAYERS.replace('!= ".") continue;\n        grid', '!= ".");\n        grid')
    cause = cause_of(source_of(text, "main.js"), TIE)
    assert cause.detail.endswith("The `if` on line 29 ends with its `;`, and so decides nothing.")
    assert cause.lines[1] == 29
