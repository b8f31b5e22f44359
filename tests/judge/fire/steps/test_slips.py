"""Each row slips one mistake into a right program, whose names say nothing."""

import pytest
from traced import FROM_THE_EXITS, IN_TURNS, TAKES_BACK, TWO_TABLES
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
        "into (2, 3), which is a wall",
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
        "It comes from (2, 1)",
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
        "no line has noted that in a when line 32 looks there",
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
    "from the exits": (
        FROM_THE_EXITS,
        '!= "#" and on_edge',
        '== "." and on_edge',
        "#@# ###",
        (15,),
        "The answer depends on line 18",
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
        "If the building is turned round",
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
        "Line 32 lets that pass",
    ),
    "no start": (IN_TURNS, '== "@":', '== "J":', BEHIND, (18, 19), "Line 19 never runs"),
    "no fire queued": (TWO_TABLES, "me.append((x, y))", "pass", TIE, (17, 8), "me is []"),
    "a detour": (
        TWO_TABLES,
        "if a[u][v] > b[x][y] + 1:",
        "if a[u][v] > b[x][y] + 1 and (u, y) != (2, 1):",
        "#### #@.. #..# ####",
        (32,),
        "could move from (1, 1) to (1, 2)",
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
        "the fire could move from (1, 1) to (1, 2)",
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
        "the 1000000000 from line 35, which is no time",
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
