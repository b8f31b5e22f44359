"""Causes that lie in how a search is started, and in a start that is an exit already."""

from submitted import source_of
from traced import IN_TURNS, TWO_TABLES
from watched import TIE, cause_of, slipped

LAST_FIRE_ONLY = TWO_TABLES.replace("me.append((x, y))", "last = x, y").replace(
    "    while me:", "    me.append(last)\n    while me:"
)
# It tests a cell for the edge as it steps into it, and so never tests the start.
AFTER_THE_STEP = TWO_TABLES.replace("return b[x][y] + 1", "continue").replace(
    "fire.append((u, v))", "fire.append((u, v))\n                if EDGE: return b[u][v] + 1"
)
# It keeps the start in two variables, and tests them for the edge after its search.
START_APART = (
    AFTER_THE_STEP.replace("EDGE", "u in (0, w - 1) or v in (0, h - 1)")
    .replace("fire.append((x, y))\n                b[x][y] = 0", "sx, sy = x, y")
    .replace("    while me:", "    fire.append((sx, sy)); b[sx][sy] = 0\n    while me:")
    .replace(
        '    return "IMPOSSIBLE"',
        "    if sx == 0 or sy == 0 or sx == w - 1 or sy == h - 1:\n"
        '        return b[sx][sy] + 1\n    return "IMPOSSIBLE"',
    )
)


def test_a_fire_that_is_noted_but_not_queued_is_a_missed_start():
    cause = cause_of(source_of(LAST_FIRE_ONLY), "##.## #*.@# ##### #..*#")
    assert "its start at (1, 1), but line 17 never runs for that cell" in cause.account
    assert (cause.detail, cause.lines[0]) == ("It starts only from (3, 3).", 12)


def test_a_start_is_missed_even_if_another_fire_spreads_there_later():
    text = LAST_FIRE_ONLY.replace("a[x][y] = 0", "pass").replace(
        "me.append(last)", "me.append(last); a[last[0]][last[1]] = 0"
    )
    cause = cause_of(source_of(text), "##.#### #*.@### #.##### #....*#")
    assert cause.step == "The search for the fire misses one of its starts."


def test_the_jump_that_ends_the_scan_for_fires_comes_first():
    source = slipped(TWO_TABLES, "a[x][y] = 0", "a[x][y] = 0\n                break")
    assert cause_of(source, "####.## #*#*.## ####@## #######").lines[0] == 14


def test_a_fire_that_is_started_in_a_wall_of_a_building_without_one_comes_from_nowhere():
    source = slipped(LAST_FIRE_ONLY, "    for y in", "    last = 0, 0; a[0][0] = 0\n    for y in")
    assert cause_of(source, "#.# #@# ###").step == "The fire spreads from nowhere."


def test_a_test_of_the_next_step_does_not_turn_down_the_start_whose_time_it_reads():
    text = AFTER_THE_STEP.replace("EDGE", "u in (0, w - 1) or v in (0, h - 1)")
    source = slipped(text, "a[u][v] > b[x][y] + 1", "b[x][y] + 1 < a[u][v] < 99")
    assert cause_of(source, "#### #.@#").step == "An exit is never tested."


def test_a_test_of_the_cell_just_entered_is_no_step_out_whatever_else_it_reads():
    text = AFTER_THE_STEP.replace("EDGE", "b[-1][v] > -9 and (u in (0, w - 1) or v in (0, h - 1))")
    assert cause_of(source_of(text), "### #@#").step == "An exit is never tested."


def test_a_test_of_the_starts_own_variables_takes_the_start_for_a_way_out():
    cause = cause_of(slipped(START_APART, "sx == w - 1", "sx == h - 1"), "#### ##@# ####")
    assert (cause.step, cause.cell) == ("The program takes the wrong cell for the way out.", (1, 2))
    assert cause.quote.text == "sx == h - 1"


def test_a_wrong_count_for_a_start_on_the_edge_is_traced_to_its_line():
    cause = cause_of(slipped(START_APART, "b[sx][sy] + 1", "b[sy][sx] + 1"), "#@# ### ###")
    assert "The 0 that is printed comes from line 37." in cause.account


NEVER_BURNS = IN_TURNS.replace('        one = move(one, "*")\n', "")


def test_a_fire_that_nothing_moves_is_named_with_the_line_that_starts_it():
    cause = cause_of(source_of(NEVER_BURNS), TIE)
    assert (cause.step, cause.cell) == ("Nothing moves the fire.", (0, 1))
    assert cause.lines[:2] == (17, 6)


def test_a_fire_that_moves_unwatched_is_not_said_to_stand_still():
    """It spreads late, only to the right, and in text that is run without probes."""
    spread = """if n > 1: exec("for row in grid: row[:] = ''.join(row).replace('*.', '**')")"""
    assert cause_of(slipped(IN_TURNS, 'one = move(one, "*")', spread), TIE) is None


def test_a_fire_that_no_line_starts_is_named_with_the_line_that_finds_it():
    cause = cause_of(slipped(NEVER_BURNS, "one.append((r, c))", "last = r"), TIE)
    assert (cause.step, cause.lines[0]) == ("Nothing moves the fire.", 17)


def test_the_line_that_wipes_out_the_time_of_a_start_comes_first():
    source = slipped(TWO_TABLES, "b[x][y] = 0", "b[x][y] = 0; a[x][x] = 10**9")
    cause = cause_of(source, "**# #*# ... #@# ###")
    assert (cause.lines[0], cause.detail) == (16, "a[1][1] holds the 1000000000 from line 16.")


def test_a_special_case_that_keeps_the_search_from_running_is_quoted():
    special = "    if fire[0][1] == w - 1:\n        return 1\n    while me:"
    cause = cause_of(slipped(TWO_TABLES, "    while me:", special), "### #.# #@# #.#")
    assert cause.step == "The program answers without a search for the person."
    assert (cause.lines[:2], cause.quote.reading) == ((17, 18), "2 == 2 is true")
    rightly_taken = special.replace("w - 1", "0").replace("return 1", "return 0")
    assert not cause_of(slipped(TWO_TABLES, "    while me:", rightly_taken), "#@# #.# ###")


def test_a_special_case_that_reads_a_flag_leads_to_the_test_that_never_sets_it():
    flag = (
        "            if x == w - 1 and rows[y][x] != '#':\n                doors.append(y)\n"
        "    if not doors:\n        return 'IMPOSSIBLE'\n    while me:"
    )
    text = TWO_TABLES.replace("    a = ", "    doors = []; a = ")
    cause = cause_of(slipped(text, "    while me:", flag), "#.# #@# ###")
    assert (cause.lines[:2], cause.quote.line) == ((17, 19), 19)
    assert (
        cause.detail
        == "The test on line 17 could change what it reads, but on this input never does."
    )


def test_a_start_that_is_only_put_in_a_list_is_missed():
    text = TWO_TABLES.replace("me.append((x, y))", "found.append((x, y))")
    text = text.replace("    a = ", "    found = []; a = ")
    source = slipped(text, "    while me:", "    x, y = found[0]; me.append((x, y))\n    while me:")
    assert cause_of(source, "*## #@# #.*").detail == "It starts only from (0, 0)."


def test_a_program_that_only_keeps_away_from_the_starts_does_not_move_the_fire():
    wary = """grid[a][b] == "." and "*" not in "".join(
                "".join(row[max(b - 1, 0) : b + 2]) for row in grid[max(a - 1, 0) : a + 2]):"""
    source = slipped(NEVER_BURNS, 'grid[a][b] == ".":', wary)
    assert cause_of(source, "###* #@#. #... ####").step == "Nothing moves the fire."


def test_a_start_that_still_waits_when_a_fire_ends_the_shared_search_is_followed():
    text = """\
h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
queue = []
for who in "FJ":
    for r in range(h):
        for c in range(w):
            if grid[r][c] == who:
                queue.append((who, r, c, 1))
while queue:
    who, r, c, time = queue.pop(0)
    if r in (0, h - 1) or c in (0, w - 1):
        break
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if grid[a][b] == ".":
            grid[a][b] = who
            queue.append((who, a, b, time + 1))
print(time if who == "J" else "IMPOSSIBLE")
"""
    cause = cause_of(source_of(text), "*.## #@.. ####", format="boj4179")
    assert cause.lines[:2] == (11, 12)


def test_the_test_that_finds_the_start_is_not_taken_for_a_way_out():
    text = """\
h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
cells, time = [], 0
for r in range(h):
    for c in range(w):
        if grid[r][c] == "J":
            cells.append((r, c))
while cells:
    r, c = cells.pop(0)
    time += 1
    if r in (0, h - 1) or c in (0, w - 1):
        break
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if grid[a][b] == ".":
            grid[a][b] = "J"
            cells.append((a, b))
print(time)
"""
    cause = cause_of(source_of(text), "### #@# ###", format="boj4179")
    assert cause.account == "Line 17 prints the 1 from line 10."
