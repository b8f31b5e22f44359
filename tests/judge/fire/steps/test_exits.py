"""An exit that the search has reached, and that a test keeps from the answer."""

import pytest
from submitted import source_of
from traced import ALONG_THE_EDGES, ONE_QUEUE, TWO_TABLES
from watched import TIE, cause_of, slipped

# It passes over the exits that never burn, and its answer comes back from a function.
BEST_EXIT = ALONG_THE_EDGES.partition("me, came =")[0] + (
    """\
def best(me, them):
    least = 999
    for y in range(h):
        for x in range(w):
            if them[y][x] == 999:
                continue
            if (y in (0, h - 1) or x in (0, w - 1)) and me[y][x] < them[y][x]:
                least = min(least, me[y][x] + 1)
    return least
answer = best(times("J")[0], times("F")[0])
if answer == 999:
    print("IMPOSSIBLE")
else:
    print(answer)
"""
)


def test_an_answer_is_followed_back_into_the_function_that_returns_it():
    cause = cause_of(source_of(BEST_EXIT), "#.# #@# ###", format="boj4179")
    assert (cause.step, cause.quote.text) == ("A test turns down a way out.", "them[y][x] == 999")


def test_none_is_underlined_of_several_tests_that_may_be_meant_for_this_side():
    both = '    if grid[r][c] == "@" and (r in (0, h - 1) or c in (0, w - 1)):\n'
    apart = (
        '    if grid[r][c] == "@" and r in (0, h - 1):\n        answer = time\n        break\n'
        '    if grid[r][c] == "@" and c in (0, w):\n'
    )
    cause = cause_of(slipped(ONE_QUEUE, both, apart), "### #@. ###")
    assert "none of the tests on lines 8, 11 accepts it" in cause.account
    assert cause.quote is None


def test_a_test_for_exits_that_never_finds_one_is_known_by_the_answer_that_it_guards():
    cause = cause_of(slipped(ONE_QUEUE, "h - 1) or c", "h - 1) and c"), "### #@. ###")
    assert (cause.step, cause.lines[0]) == ("A test turns down a way out.", 8)


def test_the_test_before_an_else_is_the_one_that_takes_a_cell_for_the_way_out():
    old = "            if not (0 <= u < w and 0 <= v < h):\n"
    new = "            if 0 < u < w and 0 <= v < h:\n                pass\n            elif w:\n"
    cause = cause_of(slipped(TWO_TABLES, old, new), "### #@# ###")
    assert cause.quote.text == "0 < u < w"


def test_a_negative_answer_is_followed_back_from_the_exit():
    source = slipped(TWO_TABLES, "return b[x][y] + 1", "return b[x][y] - 5")
    assert "The -4 that is printed comes from line 29." in cause_of(source, "### #@. ###").account


def test_wrong_moves_are_named_where_no_loop_puts_them_together():
    text = ALONG_THE_EDGES.partition("if end:")[0] + (
        "def moves_to(y, x):\n"
        "    if grid[y][x] != 'A':\n"
        "        i, j = WAYS[came[y, x]]\n"
        "        moves_to(y - i, x - j)\n"
        "        global moves\n"
        "        if j < 0:\n"
        "            moves += 'R'\n"
        "        else:\n"
        "            moves += 'L'\n"
        "moves = ''\n"
        "if end:\n"
        "    moves_to(*end)\n"
        "    print('YES', len(moves), moves)\n"
        "else:\n"
        "    print('NO')\n"
    )
    assert cause_of(source_of(text), "### #@. ###", format="cses1194").lines[:2] == (39, 36)


def test_times_that_are_compared_only_at_the_exit_are_not_blamed_for_a_missing_fire():
    text = TWO_TABLES.replace("if a[u][v] > b[x][y] + 1:", "if w:").replace(
        "return b[x][y] + 1",
        "if a[x][y] > b[x][y]:\n                    return b[x][y] + 1\n                continue",
    )
    cause = cause_of(
        slipped(text, "if 0 <= u < w and", "if 0 <= u < min(w, h) and"), "#### #@.. ##*#"
    )
    assert (cause.step, cause.lines[0]) == ("The search for the fire turns down a step.", 21)


# Each direction has its own copy of the code, and the fire takes no step to the left.
FOUR_COPIES = """\
input()
w, h = map(int, input().split())
grid = [list(input()) for _ in range(h)]
fires, cells = ([(r, c) for r in range(h) for c in range(w) if grid[r][c] == s] for s in "*@")
def moved(cells, mark):
    more = []
    for r, c in cells:
        if mark == "@" and (r + 1 == h or r == 0 or c + 1 == w or c == 0):
            print(time)
            exit()
        if r + 1 < h and grid[r + 1][c] == ".": grid[r + 1][c] = mark; more.append((r + 1, c))
        if c + 1 < w and grid[r][c + 1] == ".": grid[r][c + 1] = mark; more.append((r, c + 1))
        if r > 0 and grid[r - 1][c] == ".": grid[r - 1][c] = mark; more.append((r - 1, c))
        if mark == "*": continue
        if c > 0 and grid[r][c - 1] == ".": grid[r][c - 1] = mark; more.append((r, c - 1))
    return more
time = 0
while cells:
    time += 1
    fires = moved(fires, "*")
    cells = moved(cells, "@")
print("IMPOSSIBLE")
"""


def test_a_test_for_the_last_row_or_column_is_not_taken_for_a_step_out():
    cause = cause_of(source_of(FOUR_COPIES), "### #@# #.*")
    assert (cause.step, cause.lines[0]) == ("The search for the fire turns down a step.", 14)


def test_a_search_that_asks_about_the_fire_only_afterwards_stops_at_a_lost_exit():
    text = TWO_TABLES.replace("if a[u][v] > b[x][y] + 1:", "if w:")
    source = slipped(text, "b[x][y] + 1\n", 'b[x][y] + 1 if a[x][y] > b[x][y] else "IMPOSSIBLE"\n')
    cause = cause_of(source, "*.### #@... #####")
    assert (cause.step, cause.cell) == ("The search stops at an exit that is not safe.", (0, 1))
    assert cause.lines == (28, 29)


@pytest.mark.parametrize(("stored", "printed"), [("time + 1", "best"), ("time", "best + 1")])
def test_a_longer_time_that_is_stored_first_is_not_called_the_right_answer(stored, printed):
    text = f"""\
h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
def walk(r, c, time):
    global best
    for a, b in (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1):
        if 0 <= a < h and 0 <= b < w:
            if grid[a][b] == ".":
                grid[a][b] = "S"
                walk(a, b, time + 1)
                grid[a][b] = "."
            elif grid[a][b] == "D":
                best = {stored}
best = None
walk(*next((r, c) for r in range(h) for c in range(w) if grid[r][c] == "S"), 0)
print("KAKTUS" if best is None else {printed})
"""
    cause = cause_of(source_of(text), "... @.D ...", format="boj3055")
    right = 2 if printed == "best" else 1
    assert cause.step == "The right answer is overwritten."
    assert f"sets best to {right}." in cause.account


def test_a_tie_is_found_in_the_rest_of_a_test_that_asks_a_function_for_the_edge():
    text = TWO_TABLES.replace("return b[x][y] + 1", "continue").replace(
        "        x, y = fire.popleft()\n",
        """\
        x, y = fire.popleft()
        if on_edge(x, y, w, h) and b[x][y] <= a[x][y]:
            return b[x][y] + 1
""",
    )
    helper = "def on_edge(x, y, w, h):\n    return x in (0, w - 1) or y in (0, h - 1)\ndef solve"
    cause = cause_of(slipped(text.replace("def solve", helper), "a[u][v] > b[x][y] + 1", "h"), TIE)
    assert cause.step == "A test lets the person into a cell that the fire has reached."
    assert cause.lines[0] == 28
