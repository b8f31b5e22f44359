"""Where a mistake shows at a line that is sound, the cause goes back to the mistake."""

import pytest
from submitted import needs, source_of
from traced import ALONG_THE_EDGES, TWO_TABLES
from watched import BEHIND, SHUT_IN, cause_of, slipped

from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE, SEARCHES_FROM_EACH_FIRE


def test_a_walk_back_from_an_exit_out_of_reach_is_put_down_to_the_test_that_chose_it():
    text = ALONG_THE_EDGES.replace("move = came[y, x]", 'move = came.get((y, x), "U")')
    text = text.replace("y, x = y - WAYS[move][0], x - WAYS[move][1]", "moves.clear()")
    text = text.replace("end = 0, x", "end = 0, x; found = True").replace("if end:", "if found:")
    source = slipped(text, "me[0][x] < them[0][x]", "me[0][x] != them[0][x]")
    cause = cause_of(source, "#.* ### #@# ###", format="cses1194", seconds=0.3)
    assert cause.step == "The program finds a way out where there is none."
    assert cause.lines[:2] == (27, 33)


def test_a_search_that_never_ends_is_not_taken_for_a_walk_back():
    source = slipped(
        ALONG_THE_EDGES, "r, c = queue.pop(0)", "r, c = queue.pop(0); queue += [(r, c)]"
    )
    cause = cause_of(source, "##* #@# ###", format="cses1194", seconds=0.3)
    assert "finds a way out" not in cause.step


def test_a_test_of_times_is_not_blamed_where_a_search_in_depth_has_gone_round():
    in_depth = """\
them, _ = times("M")
seen = [[False] * w for _ in grid]
def walk(y, x, time, moves):
    if grid[y][x] == "#" or them[y][x] <= time:
        return
    if y in (0, h - 1) or x in (0, w - 1):
        print("YES", time, moves)
        exit()
    if not seen[y][x]:
        seen[y][x] = True
        for move, (i, j) in WAYS.items():
            walk(y + i, x + j, time + 1, moves + move)
walk(*divmod("".join(grid).index("A"), w), 0, "")
print("NO")
"""
    source = source_of(ALONG_THE_EDGES.partition("me, came =")[0] + in_depth)
    cause = cause_of(source, "*### .### ...# ..@# ####", format="cses1194")
    assert cause.step == "The search comes to a cell by a longer way than it needs."
    assert cause.lines[:2] == (27, 29)


def test_a_start_that_is_timed_again_is_blamed_where_the_test_for_exits_reads_it():
    source = slipped(
        ALONG_THE_EDGES, "table[a][b] == 999", "table[a][b] in (999, 0 if symbol == 'A' else 999)"
    )
    cause = cause_of(source, "@*", format="cses1194")
    assert "starts at (0, 0). But the search takes that for a cell" in cause.account


def test_a_second_search_is_followed_even_if_it_never_sets_the_answer():
    second = """\
    while again:
        x, y = again.popleft()
        for i, j in WAYS:
            u, v = x + i, y + j
            if 0 <= u < w and 0 <= v < h and c[u][v] < 0 and 0 <= b[u][v] < a[u][v] % 10**9:
                c[u][v] = c[x][y] + 1
                again.append((u, v))
    best = 999
    for y in range(h):
        for x in range(w):
            if x in (0, w - 1) or y in (0, h - 1):
                if c[x][y] >= 0:
                    best = min(best, c[x][y] + 1)
    return best if best < 999 else "IMPOSSIBLE"
"""
    text = TWO_TABLES.replace('    return "IMPOSSIBLE"\n', second)
    text = text.replace("return b[x][y] + 1", "continue")
    copies = "again, c = deque(fire), [row[:] for row in b]\n    while me:"
    cause = cause_of(slipped(text, "while me:", copies), "#### #@.. #### #*##")
    assert "could move from (1, 1) to (1, 2). But line 40" in cause.account


def test_of_several_tests_of_the_start_all_are_named_and_not_the_look_along_the_edge():
    tests = """\
found = False
if top == h - 1:
    found = True
if top == 0 and left == 0:
    found = True
if left == 0:
    found = True
if found:
    print("YES", 0)
elif end:"""
    start = 'top, left = divmod("".join(grid).index("A"), w)\nme, came ='
    text = ALONG_THE_EDGES.replace("me, came =", start)
    text = text.replace("end = None", "end = None\nme[top][left] = 999")
    cause = cause_of(slipped(text, "if end:", tests), "#@# ### ###", format="cses1194")
    assert cause.lines == (34, 36, 38)


def test_a_late_mark_is_not_blamed_for_being_late_if_it_keeps_nothing_out():
    text = TWO_TABLES.replace("b[u][v] = b[x][y] + 1", "pass").replace(
        "b[u][v] >= 0", "b[u][v] == 1"
    )
    source = slipped(text, "x, y = fire.popleft()", "x, y = fire.popleft(); b[x][y] = 2")
    cause = cause_of(source, SHUT_IN, seconds=0.2)
    assert cause.detail.startswith("The test on line 30 lets it in again.")
    assert "holds the 2 from line 25" in cause.detail


def test_a_search_from_each_fire_is_not_taken_for_a_scan_of_the_grid():
    each_fire = """\
    def burn(x, y):
        queue = deque()
        queue.append((x, y))
        while queue:
            x, y = queue.popleft()
            for i, j in WAYS:
                u, v = x + i, y + j
                if 0 <= u < w and 0 <= v < h and rows[v][u] != "#" and a[u][v] > a[x][y] + 1:
                    a[u][v] = a[x][y] + 1
                    queue.append((u, v))
    for x, y in me:
        burn(x, y)
    while w > 99:
        pass
"""
    head, rest = TWO_TABLES.split("    while me:\n")
    source = source_of(head + each_fire + rest[rest.index("    while fire:") :])
    cause = cause_of(source, " ".join(["@" + "*" * 199] + ["." * 200] * 3), seconds=0.2)
    assert cause.account.startswith("Line 28 starts one search after another")
    assert cause.sign == SEARCHES_FROM_EACH_FIRE


def test_a_search_that_is_stuck_is_not_put_down_to_a_number_that_it_never_gets_to():
    text = TWO_TABLES.replace("10**9", "505").replace("10**8", "500")
    text = text.replace('return "IMPOSSIBLE"', 'return "IMPOSSIBLE" if a[0][0] < 550 else 0')
    corridor = f"{'#' * 603} #*@{'.' * 600} {'#' * 603}"
    assert (
        "Line 21 compares times with 500," in cause_of(source_of(text), corridor, seconds=0.3).text
    )


@needs("g++")
def test_a_row_that_is_read_before_the_bounds_are_tested_is_no_lack_of_room():
    text = """\
#include <iostream>
#include <string>
std::string rows[500];
int main() {
    int h, w;
    std::cin >> h >> w;
    for (int r = 0; r < h; r++) std::cin >> rows[r];
    for (int r = 0, c = 0; ; r++) {
        char cell = rows[r][c];
        if (r >= h) return cell + 1;
    }
}
"""
    cause = cause_of(source_of(text, "main.cpp"), " ".join([".@"] + [".."] * 499), format="boj4179")
    assert (cause.sign, cause.lines) == (HAS_ANOTHER_MISTAKE, (9, 10))


@needs("g++")
def test_nor_is_an_index_below_zero():
    text = """\
#include <iostream>
int seen[9][9];
int main() {
    int h;
    std::cin >> h;
    int row = h - 501;
    return 2 + (seen[row][0] == 7);
}
"""
    cause = cause_of(source_of(text, "main.cpp"), " ".join([".@"] + [".."] * 499), format="boj4179")
    assert "uses the index -1" in cause.account
    assert cause.sign == HAS_ANOTHER_MISTAKE


def test_an_element_is_matched_with_its_cell_only_if_their_indices_differ():
    by_columns = slipped(TWO_TABLES, "b[u][v] >= 0", "b[u][v] < 0")
    assert "b[4][1] is the cell (1, 4), by row" in cause_of(by_columns, BEHIND).detail
    by_rows = slipped(ALONG_THE_EDGES, "me[y][w - 1] < them", "me[y][w - 1] > them")
    detail = cause_of(by_rows, BEHIND, format="cses1194").detail
    assert "[1][5]" in detail
    assert "is the cell" not in detail


def with_a_first_answer(first, printed):
    """It tests a cell for the edge as it takes it up, and has no word for no way out."""
    leaves = "        if x in (0, w - 1) or y in (0, h - 1): best = b[x][y] + 1; break\n"
    text = TWO_TABLES.replace("return b[x][y] + 1", "continue")
    text = text.replace("fire.popleft()\n", "fire.popleft()\n" + leaves)
    text = text.replace("    while fire:", f"    best = {first}\n    while fire:")
    text = text.replace('return "IMPOSSIBLE"', f"print({printed})")
    return source_of(text.replace("print(solve())", "solve()"))


def test_a_test_that_rightly_refuses_an_exit_is_not_blamed_for_an_answer_that_was_never_set():
    cause = cause_of(with_a_first_answer(0, "best"), "*.# #@# ###")
    assert cause.step == "A number is printed where there is no way out."
    assert cause.account == "Line 37 prints the 0 from line 24."


def test_a_number_that_the_print_works_out_is_followed_to_its_first_value():
    cause = cause_of(with_a_first_answer(999, "best + 1"), "*.# #@# ###")
    assert cause.account == "Line 37 prints 1000, worked out from the value of line 24."


@pytest.mark.parametrize("test", ["a[u][v] > b[x][y] + 1", "is_safe(a[u][v], b[x][y] + 1)"])
def test_a_search_that_runs_dry_and_prints_its_last_time_has_not_gone_through_the_fire(test):
    helper = "def is_safe(due, now):\n    if due <= now: return False\n    return True\ndef solve"
    text = with_a_first_answer(0, "b[x][y] + 1").text.replace("best = b[x][y] + 1; ", "")
    source = slipped(text.replace("def solve", helper), "a[u][v] > b[x][y] + 1", test)
    cause = cause_of(source, "*.# #@# ###")
    assert (cause.step, cause.lines[0]) == ("A number is printed where there is no way out.", 40)


def test_a_search_that_begins_while_the_grid_is_read_is_not_told_to_test_for_walls():
    text = """\
h, w = map(int, input().split())
grid, due = [[0] * w for _ in range(h)], [[99] * w for _ in range(h)]
def search(r, c, times):
    times[r][c], cells = 0, [(r, c)]
    for r, c in cells:
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= a < h and 0 <= b < w and grid[a][b] != "#" and times[a][b] == 99:
                times[a][b] = times[r][c] + 1
                cells.append((a, b))
for r in range(h):
    for c, cell in enumerate(input()):
        grid[r][c] = cell
        if cell == "F":
            search(r, c, due)
        if cell == "J":
            start = r, c
own, cells = {start: 0}, [start]
for r, c in cells:
    if r in (0, h - 1) or c in (0, w - 1):
        print(own[r, c] + 1)
        break
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if grid[a][b] != "#" and (a, b) not in own and due[a][b] > own[r, c] + 1:
            own[a, b] = own[r, c] + 1
            cells.append((a, b))
else:
    print("IMPOSSIBLE")
"""
    cause = cause_of(source_of(text), "###*# ##### #@... #####", format="boj4179")
    assert "before line 12 has stored the input there" in cause.detail
    assert cause.lines == (14, 12, 7)


def test_no_look_alike_is_sought_beside_clocks_that_differ():
    cause = cause_of(slipped(TWO_TABLES, "a[x][y] = 0", "a[x][y] = 1"), "*.# #@# ###")
    assert "counts from 1 for the fire, but from 0 for the person" in cause.detail
    assert cause.sign == HAS_ANOTHER_MISTAKE


def test_a_fire_that_is_searched_first_does_not_run_ahead():
    text = TWO_TABLES.replace("a[u][v] = a[x][y] + 1", "a[u][v] = a[x][y] + 1; seen[u][v] = 1")
    text = text.replace("    fire, me =", "    seen = [[0] * h for _ in range(w)]\n    fire, me =")
    source = source_of(text.replace("or b[u][v] >= 0", "or b[u][v] >= 0 or seen[u][v]"))
    cause = cause_of(source, "###### ...@## #.#### #.#### #...*#")
    assert (cause.step, cause.lines[0]) == ("The search for the person turns down a step.", 31)
