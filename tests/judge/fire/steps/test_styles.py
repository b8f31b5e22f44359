"""Ways of writing a search that must not hide its first wrong step."""

import pytest
from submitted import needs, source_of
from traced import ALONG_THE_EDGES, ONE_QUEUE, TAKES_BACK, TWO_TABLES
from watched import SHUT_IN, TIE, cause_of, slipped

RETURNS_ITS_TABLES = """\
#include <iostream>
#include <queue>
using namespace std;
int h, w, down[] = {1, -1, 0, 0}, across[] = {0, 0, 1, -1};
string rows[99];
vector<vector<int>> times(char symbol) {
    vector<vector<int>> table(h, vector<int>(w, 999));
    queue<pair<int, int>> q;
    for (int r = 0; r < h; r++) for (int c = 0; c < w; c++)
        if (rows[r][c] == symbol) { table[r][c] = 0; q.push({r, c}); }
    while (!q.empty()) {
        auto [r, c] = q.front(); q.pop();
        for (int k = 0; k < 4; k++) {
            int a = r + down[k], b = c + across[k];
            if (a < 0 || a >= h || b < 0 || b >= w) continue;
            if (rows[a][b] == '#' || table[a][b] < 999) continue;
            table[a][b] = table[r][c] + 1;
            q.push({a, b});
        }
    }
    return table;
}
int main() {
    cin >> h >> w;
    for (int r = 0; r < h; r++) cin >> rows[r];
    vector<vector<int>> me = times('J'), fire;
    fire = times('F');
    for (int t = 0; t < h * w; t++) for (int r = 0; r < h; r++) for (int c = 0; c < w; c++)
        if ((r == 0 || c == 0 || r == h - 1 || c == w - 1) && me[r][c] == t && t <= fire[r][c]) {
            cout << t + 1;
            return 0;
        }
    cout << "IMPOSSIBLE";
}
"""


@pytest.mark.slow
@needs("g++")
def test_a_table_is_known_after_a_function_has_returned_it():
    cause = cause_of(source_of(RETURNS_ITS_TABLES, "main.cpp"), TIE, format="boj4179")
    assert cause.lines[0] == 29
    assert cause.detail == "fire[0][1] holds the 1 from line 17."


def test_a_loop_that_only_moves_entries_to_another_list_gives_no_turns():
    text = TAKES_BACK.replace(
        "        for _ in range(len(two)):\n            r, c = two.pop(0)\n"
        "            for a, b in around(r, c):",
        "        now = []\n        while two:\n            now.append(two.pop(0))\n"
        "        while now:\n            r, c = now.pop(0)\n"
        "            for a, b in around(r, c)[:2]:",
    )
    cause = cause_of(source_of(text), "*.# #@# ###")
    assert cause.step == "The search for the fire leaves out a step."


def test_the_person_is_taken_for_the_fire_whichever_line_of_the_step_comes_first():
    text = ONE_QUEUE.replace(
        'answer = "IMPOSSIBLE"', 'answer, at = "IMPOSSIBLE", [[0] * w for _ in grid]'
    )
    text = text.replace(
        'grid[a][b] not in ("#", "*", grid[r][c]):',
        '(grid[a][b] == "." or grid[a][b] + grid[r][c] == "@*"):\n            at[a][b] = time',
    )
    text = text.replace(
        'if grid[r][c] == "@" and (r in (0, h - 1) or c in (0, w - 1)):',
        'if (r in (0, h - 1) or c in (0, w - 1)) and grid[r][c] == "@":',
    )
    assert cause_of(source_of(text), "#### #*@. ####").step == "The person is taken for the fire."


def test_a_queue_that_runs_empty_is_put_down_to_the_count_of_its_loop():
    text = TAKES_BACK.replace("    for n in", "    fires = len(two)\n    for n in")
    cause = cause_of(slipped(text, "range(len(two))", "range(fires)"), "####### #*#@... #######")
    assert cause.lines == (26, 13, 25)


@pytest.mark.slow
def test_a_mark_that_nothing_reads_is_named():
    text = TWO_TABLES.replace(
        "    fire, me =", "    seen = [[0] * h for _ in range(w)]\n    fire, me ="
    )
    text = text.replace("b[u][v] = b[x][y] + 1", "seen[u][v] = 1").replace("b[x][y] = 0", "pass")
    cause = cause_of(source_of(text), SHUT_IN, seconds=0.5)
    assert cause.detail == "Line 34 does mark the cell, but no test asks about seen[2][1] first."


@pytest.mark.slow
def test_a_search_from_each_door_is_seen_to_repeat():
    text = ALONG_THE_EDGES.replace("if me[y][0] <", 'if times("M") and me[y][0] <')
    yard = " ".join(
        ["###" + "." * 200, "#@#" + "." * 200, "###" + "." * 200, *["*" + "." * 202] * 200]
    )
    cause = cause_of(source_of(text), yard, format="cses1194", seconds=0.5)
    assert 22 in cause.lines


def test_a_recursion_that_fills_an_array_is_not_told_that_the_array_is_small():
    text = """\
import sys
sys.setrecursionlimit(10**5)
def walk(r, c, steps):
    if r in (0, h - 1) or c in (0, w - 1):
        sys.exit(print(steps))
    for a, b in ((r, c - 1), (r, c + 1), (r + 1, c), (r - 1, c)):
        route[steps] = 1
        if grid[a][b] == "." and walk(a, b, steps + 1):
            break
input()
w, h = map(int, input().split())
grid, route = [input() for _ in range(h)], [0] * 5000
walk(*divmod("".join(grid).index("@"), w), 1)
print("IMPOSSIBLE")
"""
    cause = cause_of(source_of(text), "##### #..@# #####")
    assert cause.step == "The search for the person enters one cell over and over."
    assert 8 in cause.lines


# It keeps numbers for symbols, and has one order of starts for when the water is near.
NUMBERED = """\
h, w = map(int, input().split())
grid = [[".*XSD".index(symbol) for symbol in input()] for _ in range(h)]
where = lambda kind: [(r, c) for r in range(h) for c in range(w) if grid[r][c] == kind]
[(y, x)], queue, seen, answer = where(3), [], [[0] * w for _ in grid], "KAKTUS"
if w == 4:
    queue.append((y, x, 0))
for r, c in where(1):
    queue.append((r, c, -1))
if w != 4:
    queue.append((y, x, 0))
while queue:
    r, c, time = queue.pop(0)
    if grid[r][c] == 4:
        answer = time
        break
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= a < h and 0 <= b < w:
            if time < 0 and grid[a][b] in (0, 3):
                grid[a][b] = 1
                queue.append((a, b, -1))
            if time >= 0 and grid[a][b] in (0, 4) and not seen[a][b]:
                seen[a][b] = 1
                queue.append((a, b, time + 1))
print(answer)
"""


def test_neither_a_test_for_the_dens_number_nor_a_line_that_never_ran_is_blamed():
    cause = cause_of(source_of(NUMBERED), "#*## @.D#", format="boj3055")
    assert cause.step == "The water lags behind the hedgehog."
    assert cause.lines[:2] == (6, 8)


def test_a_heap_that_is_handed_to_a_function_is_not_read_as_its_entry():
    text = TWO_TABLES.replace("deque(), deque()", "deque(), []").replace(
        "x, y = me.popleft()", "_, x, y = heappop(me)"
    )
    text = text.replace("me.append((x, y))", "heappush(me, (0, x, y))").replace(
        "import deque", "import deque; from heapq import *"
    )
    text = text.replace("me.append((u, v))", "heappush(me, (a[u][v], u, v))")
    cause = cause_of(slipped(text, "a[u][v] > b[x][y]", "a[u][v] >= b[x][y]"), "*.. #@. ##*")
    assert cause.lines[0] == 32
