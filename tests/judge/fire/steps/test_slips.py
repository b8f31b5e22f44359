"""Each row slips one mistake into a right program, whose names say nothing."""

import pytest
from submitted import source_of
from traced import IN_TURNS, ONE_QUEUE, TAKES_BACK, TWO_TABLES
from watched import BEHIND, SHUT_IN, TIE, cause_of, slipped

SLIPS = {
    "never": (
        TWO_TABLES.replace("a[u][v] > 10**8", "a[u][v] < 0"),
        "10**9",
        "-1",
        "#### #@.. #### #*.#",
        (32, 6),
        "The fire never reaches (1, 2). a[2][1] holds the -1 from line 6.",
    ),
    "tie": (TWO_TABLES, "a[u][v] > b", "a[u][v] >= b", TIE, (32,), "(1 >= 1 is true)"),
    "narrow fire": (
        TWO_TABLES,
        "0 <= u < w and 0 <= v < h and",
        "0 <= u < w and 0 < v < h and",
        TIE,
        (21,),
        "the fire could move from (0, 0) to (0, 1)",
    ),
    "fire in walls": (
        TWO_TABLES,
        ' and rows[v][u] != "#"',
        "",
        "##### #@... ##### ###*#",
        (21,),
        "into (3, 4), which is a wall",
    ),
    "fire in walls, tested at the exit": (
        TWO_TABLES.replace("a[u][v] > b[x][y] + 1", "True").replace(
            "return b[x][y] + 1",
            "if a[x][y] > b[x][y]: return b[x][y] + 1\n                continue",
        ),
        ' and rows[v][u] != "#"',
        "",
        "##### #@... ##### ###*#",
        (21,),
        "which is a wall",
    ),
    "three ways": (TWO_TABLES, "(1, 0), ", "", BEHIND, (27, 2), "tries only"),
    "break": (
        TWO_TABLES,
        "if a[u][v] > b[x][y] + 1:",
        "if a[u][v] < 2:\n                break\n            else:",
        "#.# #@# #*#",
        (32, 33),
        "leaves the loop",
    ),
    "last step": (
        TWO_TABLES,
        "return b[x][y] + 1",
        "return b[x][y]",
        BEHIND,
        (29,),
        "So the answer is 3. The 2",
    ),
    "index": (
        TWO_TABLES,
        "0 <= u < w and 0 <= v < h and",
        "0 <= u <= w and 0 <= v < h and",
        BEHIND,
        (21,),
        "index 6 in rows[1], whose size is 6",
    ),
    "one fire": (
        IN_TURNS,
        '== "*":',
        '== "*" and not one:',
        "*### ##@# #*.#",
        (16,),
        "comes from its start at (2, 1)",
    ),
    "person first": (
        IN_TURNS,
        'one = move(one, "*")\n        two = move(two, "@")',
        'two = move(two, "@")\n        one = move(one, "*")',
        TIE,
        (26, 27),
        "moves first",
    ),
    "no bottom": (
        IN_TURNS,
        "r in (0, h - 1)",
        "r == 0",
        "*## #@# #.#",
        (24,),
        "does not accept it",
    ),
    "fire never moves": (
        TWO_TABLES,
        "a[u][v] > 10**8",
        "a[u][v] == 0",
        TIE,
        (21, 6),
        "the fire could move from (0, 0) to (0, 1)",
    ),
    "start not marked": (
        TWO_TABLES.replace('rows[v][u] != "#" and', 'rows[v][u] in ".@" and').replace(
            "= a[x][y] + 1", "= a[x][y] % 10**9 + 1"
        ),
        "a[x][y] = 0",
        "pass",
        "#*# #@# ###",
        (12, 32),
        "Line 32 reads the grid `a`, and lets the step pass.",
    ),
    "sizes": (
        TWO_TABLES,
        "w, h = map",
        "h, w = map",
        BEHIND,
        (4,),
        "rows is 3, and of columns 6",
    ),
    "two answers": (
        TWO_TABLES.replace('return "IMPOSSIBLE"', "return").replace("print(solve())", "solve()"),
        "return b[x][y] + 1",
        "print(b[x][y] + 2)\n                break",
        "#.## #@.. ####",
        (30, 29),
        "leaves only the innermost loop",
    ),
    "a flag ends it": (
        TWO_TABLES,
        '    return "IMPOSSIBLE"',
        '        if len(fire) == 1:\n            break\n    return "IMPOSSIBLE"',
        BEHIND,
        (35,),
        "still waiting for its turn",
    ),
    "overwritten": (
        IN_TURNS,
        "two and not out",
        "two",
        "#.## #@.. *###",
        (25,),
        "overwrites that with 3",
    ),
    "an exit behind another test": (
        IN_TURNS.replace("    out = n", "    if grid[r][c] != '#': out = n"),
        "r in (0, h - 1) or c in (0, w - 1)",
        "r in (0, h + 1) or c in (0, w - 1)",
        "*## #@# #.#",
        (24,),
        "does not accept it",
    ),
    "a start on two of the four sides": (
        IN_TURNS.replace("if r in (0, h - 1) or c in (0, w - 1)", "if n > 1 and on_edge(r, c)"),
        "    while two",
        "    on_edge = lambda r, c: r in (0, h - 1) or c in (0, w - 1)\n"
        "    if two[0][0] == 0 or two[0][1] == 0: out = 1\n    while two",
        "### ### #@#",
        (22,),
        "(false for two[0][0] = 2, two[0][1] = 1). If the building is rotated",
    ),
    "an outside that begins too soon": (
        TWO_TABLES,
        "not (0 <= u < w and",
        "not (0 <= u < min(w, 3 * h - 6) and",
        "#### #@.. ####",
        (28,),
        "But (1, 3) is still inside",
    ),
    "a time in a table, whose clock is unknown": (
        TWO_TABLES,
        "a[x][y] + 1",
        "a[x][y]",
        "##### #*@.. #####",
        (32, 22),
        "turned that step down",
    ),
    "a tie, where the fire is on the map too": (
        TWO_TABLES.replace("[input() for", "[list(input()) for").replace(
            "me.append((u, v))", 'me.append((u, v)); rows[v][u] = "*"'
        ),
        "a[u][v] > b",
        "a[u][v] >= b",
        TIE,
        (32,),
        "Line 32 lets the step pass",
    ),
    "no start": (IN_TURNS, '== "@":', '== "J":', BEHIND, (18, 19), "Line 19 never runs"),
    "a missing not": (TWO_TABLES, "while fire:", "while not fire:", BEHIND, (24,), "never runs"),
    "no fire queued": (TWO_TABLES, "me.append((x, y))", "pass", TIE, (17, 8), "me is []"),
    "a detour": (
        TWO_TABLES,
        "if a[u][v] > b[x][y] + 1:",
        "if a[u][v] > b[x][y] + 1 and (u, y) != (2, 1):",
        "#### #@.. #..# ####",
        (32,),
        "b[2][1] should be 1. But line 33 sets it to 3",
    ),
    "a diagonal": (
        TWO_TABLES,
        "(1, 0), (0, -1)",
        "(1, 0), (1, 1), (0, -1)",
        "#### #@.# #..# ##.#",
        (27, 2),
        "from (1, 1) to (2, 2) in one step",
    ),
    "a wrong count": (
        TWO_TABLES,
        "b[x][y] = 0",
        "b[x][y] = 1",
        "#### #@.. ####",
        (29, 16, 33),
        "So the answer is 3.",
    ),
    "a fire that would have caught up": (
        TAKES_BACK,
        "a < 0 or b",
        "a < 1 or b",
        TIE,
        (27,),
        "the fire could move from (0, 0) to (0, 1)",
    ),
    "a fire that takes a detour": (
        TWO_TABLES,
        "if 0 <= u < w and",
        "if (x, y, u) == (1, 1, 2): break\n            if 0 <= u < w and",
        "##.## #*.@# #..## #####",
        (21,),
        "line 21 turned that step down",
    ),
    "a bare break": (
        TWO_TABLES,
        "fire.append((u, v))",
        "fire.append((u, v)); break",
        "#### #@.. #.## ####",
        (34,),
        "line 34 leaves the loop",
    ),
    "a fire beyond the edge": (
        TAKES_BACK,
        "a < 0 or b < 0 or",
        "a < 0 or",
        "#### *#@. ####",
        (27,),
        "(1, -1), which is outside the grid",
    ),
    "a wall that is opened": (
        TWO_TABLES,
        'rows[v][u] == "#" or b',
        '(u, v) != (2, 1) and rows[v][u] == "#" or b',
        "##### #@#.. #...# #####",
        (30,),
        "into (1, 2), which is a wall",
    ),
    "a number for no way": (
        TWO_TABLES,
        'return "IMPOSSIBLE"',
        "return 10**9",
        SHUT_IN,
        (35,),
        "the 1000000000 from line 35.",
    ),
    "a branch for another symbol": (
        TWO_TABLES.replace(
            "                fire.append((u, v))\n",
            "                fire.append((u, v))\n"
            '            elif rows[v][u] == "?":\n'
            "                fire.append((u, v))\n",
        ),
        "a[u][v] > b[x][y] + 1",
        "a[u][v] > b[x][y] + 2",
        "##### #*@.. #####",
        (32,),
        "line 32 turned that step down",
    ),
    "a fire from nowhere": (
        TWO_TABLES,
        "    while me:",
        "    me = me or deque([(2, 1)]); a[me[0][0]][me[0][1]] = 0\n    while me:",
        "#### #@.. ####",
        (17,),
        "This building has no fire, but line 17 puts the fire at (1, 2).",
    ),
    "bounds tested too late": (
        TWO_TABLES,
        'if 0 <= u < w and 0 <= v < h and rows[v][u] != "#" and',
        'if rows[v][u] != "#" and 0 <= u < w and 0 <= v < h and',
        "#@. ##*",
        (21,),
        "Line 21 tests the bounds, but only after that.",
    ),
    "a time that is compared before it is set": (
        TWO_TABLES,
        "a[u][v] > b[x][y] + 1",
        "a[u][v] > b[u][v]",
        TIE,
        (32,),
        "a[1][0] holds the 1 from line 22. b[1][0] holds the -1 from line 7.",
    ),
    "an exit that is tested only on entering it": (
        TWO_TABLES.replace("return b[x][y] + 1", "continue"),
        "                fire.append((u, v))",
        "                fire.append((u, v))\n"
        "                if u in (0, w - 1) or v in (0, h - 1): return b[u][v] + 1",
        "#@# #.# #*#",
        (35,),
        "An exit is never tested.",
    ),
    "an empty queue that is taken for no way out": (
        ONE_QUEUE.replace("answer = time\n", "pass\n"),
        "print(answer)",
        "print(time if queue else answer)\ndef end():\n    return 0\nend()",
        "@",
        (8,),
        "The way out is found, and then lost.",
    ),
    "a test in a function": (
        TWO_TABLES.replace("a[u][v] > b[x][y] + 1", "is_safe(a[u][v], b[x][y])").replace(
            "def solve",
            "def is_safe(p, q):\n    if p <= q + 1:\n        return False\n"
            "    return True\ndef solve",
        ),
        "p <= q + 1",
        "p <= q + 2",
        "##### #*@.. #####",
        (4,),
        "(2 <= 2 is true)",
    ),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_traced_to_its_line(name):
    text, right, wrong, building, lines, words = SLIPS[name]
    cause = cause_of(slipped(text, right, wrong), building)
    assert set(lines) <= set(cause.lines[: len(lines) + 1])
    assert words in cause.text


def test_a_test_of_the_bounds_is_followed_into_its_function():
    text = TWO_TABLES.replace(
        "if 0 <= u < w and 0 <= v < h and rows", "if fits(u, v, w, h) and rows"
    )
    helper = "def fits(x, y, w, h):\n    return 0 <= x <= w and 0 <= y < h\n"
    assert cause_of(source_of(helper + text), "### #@# ### ##*").lines == (23, 2, 7)


def test_a_fire_that_comes_by_a_detour_is_asked_why_it_left_out_the_direct_step():
    old = '            if 0 <= u < w and 0 <= v < h and rows[v][u] != "#"'
    new = f"            if v == h:\n                break\n{old}"
    cause = cause_of(slipped(TWO_TABLES, old, new), "*.. #@. ##*")
    assert (cause.step, cause.lines[0]) == ("The search for the fire leaves out a step.", 22)


def test_of_the_tests_that_let_the_fire_into_a_wall_the_one_for_walls_comes_first():
    apart = (
        'if not (0 <= u < w and 0 <= v < h): continue\n            if rows[v][u] == "X": continue\n'
        "            if (u, v) == (x, y): continue\n            if a[u][v] > 10**8:"
    )
    old = 'if 0 <= u < w and 0 <= v < h and rows[v][u] != "#" and a[u][v] > 10**8:'
    assert cause_of(slipped(TWO_TABLES, old, apart), "*#.## ##.## ##@## #####").lines[0] == 22


def test_the_jump_that_leaves_cells_waiting_is_named_and_not_the_loop_that_then_runs_dry():
    text = ONE_QUEUE.replace(
        "while queue:\n    r, c, time = queue.pop(0)\n",
        "while queue and answer == 'IMPOSSIBLE':\n  later = []\n  while queue:\n"
        "    r, c, time = queue.pop(0)\n    if (r, c) == (0, 1): break\n",
    ).replace("queue.append((a, b, time + 1))", "later.append((a, b, time + 1))\n  queue = later")
    cause = cause_of(source_of(text), "*.## #@.. ####")
    assert (cause.step, cause.lines[0]) == ("The search for the person ends too soon.", 10)


def test_a_jump_that_lies_in_no_test_is_not_blamed_on_the_test_before_it():
    last = "                fire.append((u, v))\n"
    cause = cause_of(slipped(TWO_TABLES, last, f"{last}        break\n"), "#### #@.. ####")
    assert cause.account.endswith("is still waiting for its turn when line 35 ends the search.")
    assert (cause.lines, cause.quote) == ((35, 24), None)


def test_an_endless_loop_leads_to_the_test_that_never_ends_it():
    source = slipped(IN_TURNS, "while two and not out:", "while not out:")
    assert cause_of(source, "### #@# ###", seconds=0.3).lines[:2] == (21, 24)


def test_rows_that_are_one_list_are_put_down_to_the_line_that_makes_them():
    cause = cause_of(slipped(TWO_TABLES, "[[-1] * h for _ in range(w)]", "[[-1] * h] * w"), BEHIND)
    assert (cause.step, cause.lines) == ("The rows of a grid are all one list.", (7, 16, 30))
    assert cause.account == "Line 16 sets b[3][1]. But line 30 finds that value in b[4][1]."


def test_a_border_that_is_one_list_at_both_ends_is_not_said_to_be_every_row():
    bordered = "b = [[-1] * h for _ in range(w)]; b[0] = b[-1]; b[0][0] = 5; b[w - 1][0] += 0"
    text = TWO_TABLES.replace("b = [[-1] * h for _ in range(w)]", bordered)
    cause = cause_of(slipped(text, "> b[x][y] + 1", ">= b[x][y] + 1"), "#*.## ##@## #####")
    assert cause.lines[0] == 32
