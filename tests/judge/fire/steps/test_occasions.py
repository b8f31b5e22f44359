"""A cause quotes a test from the very step that it speaks of, and from the search that took it."""

from submitted import needs, source_of
from traced import TWO_TABLES
from watched import BEHIND, TIE, cause_of, slipped

FLAGGED = """\
input()
w, h = map(int, input().split())
grid = [list(input()) for _ in range(h)]
queue = []
for who in "*@":
    for r in range(h):
        for c in range(w):
            if grid[r][c] == who:
                queue.append((r, c, 1, who))
while queue:
    r, c, tick, who = queue.pop(0)
    for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if a < 0 or b < 0 or a >= h or b >= w:
            if who == "@":
                print(tick)
                exit()
            continue
        if who == "@" and grid[a][b] == ".":
            grid[a][b] = "@"
            queue.append((a, b, tick + 1, "@"))
        if who == "*" and grid[a][b] in ".@":
            grid[a][b] = "*"
            queue.append((a, b, tick + 1, "*"))
print("IMPOSSIBLE")
"""
PERSON_FIRST = """\
input()
w, h = map(int, input().split())
grid = [list(input()) for _ in range(h)]
me = [(r, c) for r in range(h) for c in range(w) if grid[r][c] == "@"]
fire = [(r, c) for r in range(h) for c in range(w) if grid[r][c] == "*"]
for tick in range(1, w * h + 2):
    for _ in range(len(me)):
        r, c = me.pop(0)
        if grid[r][c] == "*":
            continue
        if r in (0, h - 1) or c in (0, w - 1):
            print(tick)
            exit()
        for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if grid[a][b] == ".":
                grid[a][b] = "@"
                me.append((a, b))
    for _ in range(len(fire)):
        r, c = fire.pop(0)
        for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= a < h and 0 <= b < w and grid[a][b] in ".@":
                grid[a][b] = "*"
                fire.append((a, b))
print("IMPOSSIBLE")
"""
AT_THE_EDGE = """\
input()
w, h = map(int, input().split())
grid = [list(input()) for _ in range(h)]
me = [(r, c, 1) for r in range(h) for c in range(w) if grid[r][c] == "@"]
while me:
    r, c, tick = me.pop(0)
    if r in (0, h - 1) or c in (0, w - 1):
        print(tick)
        exit()
"""
# It looks at all nine cells round the one in hand, and asks for exits only after a step.
NINE_WAYS = (
    AT_THE_EDGE.partition("    if r in")[0]
    + """\
    for i in range(-1, 2):
        for j in range(-1, 2):
            if i * j:
                continue
            if 0 <= r + i < h and 0 <= c + j < w and grid[r + i][c + j] == ".":
                grid[r + i][c + j] = "@"
                me.append((r + i, c + j, tick + 1))
                if r + i in (0, h - 1) or c + j in (0, w - 1):
                    print(tick + 1)
                    exit()
print("IMPOSSIBLE")
"""
)


def test_the_fires_turn_on_a_cell_is_not_taken_for_the_persons():
    source = slipped(FLAGGED, 'queue.append((a, b, tick + 1, "@"))', "pass")
    assert "(1, 4), which line 19 marks, is never put in the queue" in cause_of(source, BEHIND).text


def test_the_test_for_exits_is_the_one_about_the_cell_and_not_about_whose_it_is():
    assert cause_of(slipped(FLAGGED, "a < 0", "a <= 0"), BEHIND).quote.text == "a <= 0"


def test_a_side_that_the_test_for_exits_lacks_is_not_said_to_be_never_tested():
    cause = cause_of(slipped(FLAGGED, " or b < 0", ""), "#### .@.# ####")
    assert (cause.step, cause.quote.line) == ("A test turns down a way out.", 13)


def test_a_test_that_refused_a_step_is_not_said_to_let_it_pass():
    text = TWO_TABLES.replace("return b[x][y] + 1", "continue")
    last = "            if u in (0, w - 1) or v in (0, h - 1): return b[u][v] + 3\n    return"
    cause = cause_of(slipped(text, '    return "IMP', f'{last} "IMP'), TIE)
    assert "Line 32 turns that step down, but line 35 takes the cell" in cause.account


def test_moving_first_is_blamed_where_nothing_drops_a_burnt_cell():
    cause = cause_of(slipped(PERSON_FIRST, 'if grid[r][c] == "*":\n', "if False:\n"), TIE)
    assert cause.detail == "Here the person moves first, and that step still counts."


def test_a_cell_that_is_built_field_by_field_is_worked_out_from_its_fields():
    text = TWO_TABLES.replace(
        "u, v = x + i, y + j\n            if not",
        "u, v = x + i, y + j; n = [0, 0]; n[0] = u; n[1] = v\n            if not",
    )
    text = text.replace("b[u][v] = b", "b[n[0]][n[1]] = b").replace(
        "fire.append((u, v))", "fire.append((n[0], n[1]))"
    )
    assert cause_of(slipped(text, "> b[x][y] + 1", "> b[x][y] + 3"), BEHIND).lines[0] == 32


def test_the_values_of_a_test_on_several_lines_are_not_given_to_its_first_line():
    source = slipped(FLAGGED, " or b < 0 or", " \\\n        or")
    assert cause_of(source, "#### .@.# ####").quote.reading.startswith("the whole test is false")


def test_a_later_look_back_at_a_cell_is_not_quoted_for_the_step_into_it():
    text = TWO_TABLES.replace(" or b[u][v] >= 0", " or b[u][v] > a[u][v]")
    source = slipped(text, "a[u][v] > b[x][y] + 1", "b[u][v] < 0")
    assert cause_of(source, "##*## #@... #####").quote.reading == "-1 > 1 is false"


def test_moving_first_is_not_blamed_where_a_burnt_cell_is_dropped_later():
    cause = cause_of(slipped(PERSON_FIRST, "len(fire)", "len(fire) - (tick == 1)"), TIE)
    assert (cause.detail.startswith("By the rules"), 18 in cause.lines) == (True, True)


def test_a_step_from_outside_the_grid_comes_before_the_test_that_it_misleads():
    source = slipped(PERSON_FIRST, "if 0 <= a < h", "if -h <= a < h")
    cause = cause_of(source, "###*# ##### #@..# ###.#")
    assert (cause.lines[0], cause.cell) == (21, (-1, 3))


def test_a_test_for_walls_is_not_blamed_for_a_wall_that_the_grid_has_lost():
    source = slipped(TWO_TABLES, "[input() for", '[input().replace("#@#", "#@?") for')
    cause = cause_of(source, "### #@# ###")
    assert cause.detail == "Line 30 does test for a wall, but finds '?' in rows[1][2]."
    assert cause.lines == (30, 5)


def test_a_late_test_of_the_bounds_is_not_blamed_for_a_grid_that_is_too_small():
    text = TWO_TABLES.replace("[[-1] * h for", "[[-1] * 2 for")
    source = slipped(text, "if not (0 <= u", "if b[x][y] + b[u][v] < -9 or not (0 <= u")
    cause = cause_of(source, "#### #@.# #..# ##.#")
    assert ("whose size is 2" in cause.account, cause.detail) == (True, "")


def test_the_answer_that_is_overwritten_is_that_of_the_nearest_exit():
    scan = """\
    best = -1
    for y in range(h):
        for x in range(w):
            if (x in (0, w - 1) or y in (0, h - 1)) and b[x][y] >= 0:
                best = b[x][y]
    return best + 1 or "IMP"""
    text = TWO_TABLES.replace("return b[x][y] + 1", "continue")
    account = cause_of(slipped(text, '    return "IMP', scan), "..@.").account
    assert "sets best to 0. But the search goes on, and line 39 overwrites that with 1" in account


def test_the_step_that_a_cause_tells_of_is_the_one_whose_test_it_quotes():
    source = slipped(TWO_TABLES, "a[u][v] > b", "(u, v) != (4, 2) or a[u][v] >= b")
    cause = cause_of(source, "###### ##*### #@.... ######")
    assert "moves the person into (2, 4)" in cause.account
    assert cause.quote.reading == "3 >= 3 is true"


def test_a_test_that_allows_one_step_is_not_said_to_turn_down_the_next():
    copy = """\
    if grid[{0}][{1}] == ".":
        grid[{0}][{1}] = "@"
        me.append(({0}, {1}, tick + 1))
"""
    ways = ("r - 1", "c"), ("r + 1", "c"), ("r", "c - 1"), ("r", "c + 1")
    text = AT_THE_EDGE + "".join(copy.format(*way) for way in ways) + 'print("IMPOSSIBLE")'
    source = slipped(text, "c, tick + 1))\n", "c, tick + 1))\n        continue\n")
    cause = cause_of(source, "### #.# #@# #.#")
    assert "to (3, 1). But once line 10 has allowed the step to (1, 1), that way" in cause.account
    assert cause.lines[:2] == (10, 13)


def test_a_start_on_the_edge_is_not_turned_down_by_the_tests_of_a_step():
    cause = cause_of(source_of(NINE_WAYS), "@*")
    assert "Line 14 tests for exits, but it never runs" in cause.account


def test_a_start_that_is_only_marked_is_not_said_to_wait_in_the_queue():
    source = slipped(TWO_TABLES, "fire.append((x, y))", "if y: fire.append((x, y))")
    cause = cause_of(source, "#@# #.# ###")
    assert "still waiting" not in (cause.text if cause else "")


@needs("g++")
def test_a_test_after_the_search_has_returned_is_not_on_the_last_cells_turn():
    text = """\
#include <iostream>
#include <string>
int h, w, seen[9][9];
std::string grid[9];
void go(int y, int x, int time) {
    seen[y][x] = 1;
    if (y == 0 || x == 0 || y == h - 1 || x == w - 1) std::cout << time, exit(0);
    if (time == 2 && h == 3) return;
    if (!seen[y + 1][x] && grid[y + 1][x] == '.') time++, go(y + 1, x, time), time--;
    if (!seen[y - 1][x] && grid[y - 1][x] == '.') time++, go(y - 1, x, time), time--;
    if (!seen[y][x - 1] && grid[y][x - 1] == '.') time++, go(y, x - 1, time), time--;
    if (!seen[y][x + 1] && grid[y][x + 1] == '.') time++, go(y, x + 1, time), time--;
}
int main() {
    std::cin >> h >> w >> h;
    for (int y = 0; y < h; y++) std::cin >> grid[y];
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++)
            if (grid[y][x] == '@') go(y, x, 1);
    std::cout << "IMPOSSIBLE";
}
"""
    cause = cause_of(source_of(text, "main.cpp"), BEHIND)
    assert not cause or 19 not in cause.lines
