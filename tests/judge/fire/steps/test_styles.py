"""Ways of writing a search that must not hide its first wrong step."""

import pytest
from submitted import source_of
from traced import ALONG_THE_EDGES, IN_DEPTH, ONE_QUEUE, TAKES_BACK, TWO_TABLES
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
    assert cause.detail == "Line 34 does mark the cell, but nothing reads seen in this run."


@pytest.mark.slow
def test_a_search_in_depth_is_seen_to_repeat_though_its_longer_trace_is_cut_short():
    busy = "    for n in range(20): y, x = y + 0, x + 0\n"
    text = IN_DEPTH.replace("moves + move)\n", f"moves + move)\n{busy}    seen[y][x] = False\n")
    room = " ".join(["#" * 32, "#@" + "." * 29 + "#", *["#" + "." * 30 + "#"] * 29, "#" * 32])
    cause = cause_of(source_of(text), room, format="cses1194", seconds=0.5)
    assert cause.step == "The search for the person enters one cell over and over."
    assert len(cause.trial.cases[0].split()) == 9


@pytest.mark.slow
def test_a_search_from_each_door_is_seen_to_repeat():
    text = ALONG_THE_EDGES.replace("if me[y][0] <", 'if times("M") and me[y][0] <')
    yard = " ".join(
        ["###" + "." * 200, "#@#" + "." * 200, "###" + "." * 200, *["*" + "." * 202] * 200]
    )
    cause = cause_of(source_of(text), yard, format="cses1194", seconds=0.5)
    assert 22 in cause.lines
