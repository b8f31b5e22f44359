"""A cause names the line that a value first came from, and claims no more than the run shows."""

import json
from importlib import import_module

import pytest
from checks import run_check
from submitted import needs, source_of
from traced import FIRST_EXIT, IN_TURNS, NUMBERS_IN_TURN, TWO_TABLES
from watched import BEHIND, SHUT_IN, TIE, cause_of, slipped

from fire_escape.judge.fire.signs import SEARCHES_FROM_EACH_FIRE
from fire_escape.judge.trace.tracer import tracer_for

HALL = " ".join(["#" * 24, f"#@{'.' * 21}#", *[f"#{'.' * 22}#"] * 21, "#" * 24])


def test_a_best_time_that_starts_too_small_is_traced_to_its_first_value():
    text = TWO_TABLES.replace("deque(), deque()\n", "deque(), deque(); best = 1\n")
    text = text.replace(
        "return b[x][y] + 1", "best = min(best, b[x][y])\n                return best + 1"
    )
    cause = cause_of(source_of(text), BEHIND)
    assert (cause.detail, 8 in cause.lines) == ("best holds the 1 from line 8.", True)


def test_a_fire_that_is_only_queued_is_not_said_to_be_moved():
    text = IN_TURNS.replace("grid[a][b] = mark", "if mark == '@': grid[a][b] = mark")
    text = text.replace('one = move(one, "*")', 'one = move(list(set(one)), "*")')
    assert "Line 8 does store that cell for the fire" in cause_of(source_of(text), TIE).account


def test_marks_that_are_made_anew_on_each_tick_are_lost_on_that_line():
    text = IN_TURNS.replace("moved = []", "moved = []; seen = [[0] * w for _ in grid]")
    text = text.replace('== ".":', '!= "#" and not seen[a][b]:')
    cause = cause_of(slipped(text, "grid[a][b] = mark", "seen[a][b] = 1"), SHUT_IN, seconds=0.2)
    assert "Line 3 takes its mark away." in cause.detail


@pytest.mark.slow
def test_a_cell_that_is_marked_as_it_is_queued_is_not_said_to_be_marked_late():
    text = TWO_TABLES.replace("[[-1] * h", "[[-2] * h")
    by_a_flag = 'seen = b[u][v] >= 0\n            if rows[v][u] == "#" or seen:'
    text = text.replace('if rows[v][u] == "#" or b[u][v] >= 0:', by_a_flag)
    erased = '        b[x][y] = -1\n    return "IMPOSSIBLE"'
    cause = cause_of(slipped(text, '    return "IMPOSSIBLE"', erased), SHUT_IN, seconds=0.2)
    assert 36 in cause.lines
    assert not cause.detail  # nor is line 33, which reads the cell in hand, said to let it in


def test_a_cell_that_is_taken_out_of_a_set_loses_its_mark():
    text = FIRST_EXIT.replace('== ".":', '!= "#" and (a, b) not in seen:')
    text = text.replace('grid[a][b] = "@"', "seen.add((a, b))")
    source = slipped(f"seen = set()\n{text}", "+ 1)\n", "+ 1)\n            seen.remove((a, b))\n")
    assert cause_of(source, HALL, seconds=0.2).detail == "Line 10 takes its mark away."


def test_of_several_large_numbers_never_is_the_one_that_most_cells_hold():
    text = TWO_TABLES.replace("10**9", "500").replace("10**8", "499")
    text = text.replace("if a[u][v] > b[x][y] + 1:", "if 501 > a[u][v] > b[x][y] + 1:")
    cause = cause_of(source_of(text), f"{'#' * 603} #@{'.' * 601} {'#' * 603}")
    assert "compares times with 500" in cause.account


def test_a_large_time_that_a_search_has_marked_is_not_taken_for_never():
    text = TWO_TABLES.replace("a[x][y] = 0", "a[x][y] = 200").replace(
        "b[x][y] = 0", "b[x][y] = 200"
    )
    source = slipped(text, "return b[x][y] + 1", 'return b[x][y] - 199 if w < 99 else "IMPOSSIBLE"')
    assert cause_of(source, f"{'#' * 603} #@{'.' * 601} {'#' * 603}") is None


def test_a_grid_that_is_only_handed_on_is_not_said_to_get_its_values_there():
    text = TWO_TABLES.replace("    while fire:", "    c = a\n    while fire:")
    text = text.replace("a[u][v] > 10**8", "a[u][v] < 0").replace("10**9", "-1")
    cause = cause_of(slipped(text, "if a[u][v] > b", "if c[u][v] > b"), "#### #@.. #### #*.#")
    assert "After line 24, c[2][1] holds -1." in cause.detail


def test_an_answer_that_is_too_late_is_not_put_down_to_an_illegal_step():
    text = TWO_TABLES.replace("if a[u][v] > b[x][y] + 1:", "if True:")
    text = text.replace('return "IMPOSSIBLE"', "return best")
    source = slipped(text, "return b[x][y] + 1", "best = b[x][y] + 1; continue")
    assert cause_of(source, "#.### #@.*# ###.#").step == "The right answer is overwritten."


UNTIL_OUT = """\
def solve():
    cells, time, is_out = [divmod("".join(map("".join, grid)).index("@"), w)], 1, False
    while not is_out:
        if not cells:
            return "IMPOSSIBLE"
        moved = []
        for r, c in cells:
            for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= a < h and 0 <= b < w:
                    if grid[a][b] == ".":
                        if a in (0, h - 1) or b in (0, w - 1):
                            is_out = True
                        else:
                            grid[a][b] = "@"
                            moved.append((a, b))
        cells, time = moved, time + 1
    return time
input()
w, h = map(int, input().split())
grid = [list(input()) for _ in range(h)]
print(solve())
"""


def test_the_test_for_exits_is_found_through_a_flag_that_ends_the_loop():
    cause = cause_of(source_of(UNTIL_OUT), "### @.# .## ###")
    assert (cause.step, cause.lines[0]) == ("An exit is never tested.", 11)


def test_a_start_that_is_put_in_after_the_search_has_begun_is_said_to_be():
    search = TWO_TABLES[TWO_TABLES.index("    while me:") : TWO_TABLES.index("    while fire:")]
    nested = "".join(f"{' ' * 12}{line}\n" for line in search.splitlines())
    nested = nested.replace("x, y =", "p, q =").replace("x + i, y + j", "p + i, q + j")
    text = TWO_TABLES.replace(search, "").replace(
        "a[x][y] = 0\n", "a[x][y] = 0\n" + nested.replace("[x][y]", "[p][q]")
    )
    cause = cause_of(source_of(text), "*.. #@. ##*")
    assert cause.detail == "Line 12 puts that start in only after the search has begun."


def test_a_digit_in_place_of_a_cell_shows_that_the_input_is_misread():
    rows = "rows = [(str(w) * w)[:w] for _ in range(h)]"
    cause = cause_of(slipped(TWO_TABLES, "rows = [input() for _ in range(h)]", rows), BEHIND)
    assert (cause.step, 5 in cause.lines) == ("The input is not read as it is laid out.", True)


def test_a_search_from_the_wrong_cell_is_not_said_to_have_found_the_way_out():
    text = TWO_TABLES.replace('== "@":', '== ".":').replace("fire.append((x, y))", "s = x, y")
    text = text.replace("                b[x][y] = 0\n", "")
    source = slipped(
        text, "    while fire:", "    fire.append(s); b[s[0]][s[1]] = 0\n    while fire:"
    )
    assert cause_of(source, "#### #*@. ####") is None


def test_a_sound_test_of_a_symbol_is_not_blamed_for_a_line_that_never_runs():
    source = slipped(IN_TURNS, '== "*":', '== "@":')
    source = slipped(
        source.text,
        'if grid[r][c] == "@":\n                two',
        'elif grid[r][c] == "@":\n                two',
    )
    assert cause_of(source, BEHIND) is None


def test_the_answer_is_followed_into_the_function_that_returns_it():
    text = TWO_TABLES.replace("return b[x][y] + 1", "return 0").replace('"IMPOSSIBLE"', "-9")
    source = slipped(text, "print(solve())", "n = solve()\n    print(n + 1)")
    assert 29 in cause_of(source, BEHIND).lines


def test_of_a_test_for_rows_and_one_for_columns_both_are_listed():
    tests = "if r in (0, h - 1):\n                out = n\n            elif c == w - 1:"
    source = slipped(IN_TURNS, "if r in (0, h - 1) or c in (0, w - 1):", tests)
    assert cause_of(source, "#### .@## ####").lines[:2] == (24, 26)


def test_an_exit_that_is_only_tested_is_not_said_to_be_entered():
    cause = cause_of(slipped(UNTIL_OUT, "return time", "return time + 1"), BEHIND)
    assert "line 11 takes that cell for the way out" in cause.account


LEFT_FULL = TWO_TABLES.replace("import deque", "import deque; fire, me = deque(), deque()")
ONE_AFTER_ANOTHER = "##### ..@.. #####", "##### ##@## ##.## ##.## ##.##"


def test_the_number_of_a_case_is_not_called_a_value_that_is_left_over():
    text = LEFT_FULL.replace("    fire, me = deque(), deque()\n", "")
    loop = "n = 0\nfor _ in range(int(input())):\n    n += 1\n    print(f'Case {n}:', end=' ')\n"
    text = text.replace("for _ in range(int(input())):\n", loop).replace("w, h = ", "h, w = ")
    source = source_of(text.replace('"@"', '"J"').replace('"*"', '"F"'))
    assert " in fire," in cause_of(source, *ONE_AFTER_ANOTHER, format="lightoj1175").account


def test_nor_is_what_a_loop_finds_as_it_empties_a_queue():
    text = LEFT_FULL.replace("    fire, me = deque(), deque()\n", "    while me: me.pop()\n")
    source = slipped(text, "    while fire:", "    me.append((0, 0))\n    while fire:")
    assert " in fire," in cause_of(source, *ONE_AFTER_ANOTHER).account


def test_an_exit_is_not_said_to_be_missed_where_the_right_answer_was_there():
    early = (
        "        for r, c in two:\n"
        "            if r in (0, h - 1) or c in (0, w - 1):\n"
        "                out = n + 1\n"
    )
    source = slipped(IN_TURNS, "    print(out", f"{early}    print(out")
    assert cause_of(source, "### @.# .## ###").step == "The right answer is overwritten."


@needs("g++")
@pytest.mark.slow
def test_a_hang_of_the_optimised_build_alone_is_traced_to_the_missing_result(monkeypatch):
    # The copy with probes may run anywhere, so it must not be asked for a runaway search.
    monkeypatch.delattr(import_module("fire_escape.judge.fire.steps.crash"), "_runaway_search")
    text = "int n;\nint count() { for (int i = 0; i < 9; i++) *(volatile int *)&n = i; }\n"
    cause = cause_of(source_of(f"{text}int main() {{ count(); }}", "a.cpp"), "@", seconds=0.3)
    assert cause.lines == (2,)
    assert "without returning a value" in cause.text


def test_a_value_left_outside_the_building_is_said_to_lie_there():
    text = IN_TURNS.replace("seen = set()", 'grid = [["#"] * 9 for _ in range(9)]')
    text = text.replace("grid = [list(input()) for _ in range(h)]", "for r in range(h): read(r)")
    text = text.replace("def move(", "def read(r): grid[r][:w] = input()\ndef move(")
    text = text.replace("0 <= a < h and", "0 <= a <= h and")
    first, second = "@#### " + "##### " * 6 + ".....", "##### ###@# " + "###.# " * 4 + "#*#.#"
    cause = cause_of(source_of(text), first, second)
    assert (cause.lines[0], cause.detail) == (7, "That cell lies outside the second building.")


def test_a_time_that_a_function_has_returned_is_traced_too():
    text = TWO_TABLES.replace("def solve():", "def due(t): return t % 10**9\ndef solve():")
    test = "limit = due(a[u][v])\n            if limit > b[x][y] + 1:"
    cause = cause_of(slipped(text, "if a[u][v] > b[x][y] + 1:", test), "##### #@... #####")
    assert "limit holds the 0 from line 33." in cause.detail


def test_a_test_that_lets_a_cell_in_again_is_shown_with_what_it_reads():
    text = TWO_TABLES.replace("fire.popleft()", "fire.popleft(); b[x][y] = max(b[x][y], 0)")
    cause = cause_of(slipped(text, "b[u][v] >= 0", "b[u][v] < -1"), "#### #@.# ####", seconds=0.3)
    assert cause.detail == "The test on line 30 lets it in again. b[2][1] holds the 1 from line 25."


def test_a_start_on_the_edge_is_not_called_miscounted_where_only_its_neighbours_are_tested():
    test = 'if (u in (0, w - 1) or v in (0, h - 1)) and "".join(rows)[v * w + u] != "#":'
    text = TWO_TABLES.replace("if not (0 <= u < w and 0 <= v < h):", test)
    text = text.replace("[(0, 1), (1, 0), (0, -1)", "[(0, -1), (1, 0), (0, 1)")
    cause = cause_of(slipped(text, "return b[x][y] + 1", "return b[x][y] + 2"), "@")
    assert cause.step == "An exit is never tested."


def test_a_number_is_not_called_the_way_out_where_no_test_of_a_cell_has_found_one():
    text = TWO_TABLES.replace("return b[x][y] + 1", "continue")
    last = 'far = max(map(max, b))\n    if far > 0:\n        return far\n    return "IMPOSSIBLE"'
    assert cause_of(slipped(text, 'return "IMPOSSIBLE"', last), BEHIND) is None


def test_a_test_for_walls_is_not_blamed_where_a_table_of_times_misses_the_fires_start():
    text = TWO_TABLES.replace("[input() for", "[list(input()) for").replace("10**9", "0")
    text = text.replace("                a[x][y] = 0\n", "")
    text = text.replace('!= "#" and a[u][v] > 10**8:', '== ".":\n                rows[v][u] = "*"')
    source = slipped(text, "if a[u][v] > b", "if not a[u][v] or a[u][v] > b")
    assert "Line 32 reads the grid `a`," in cause_of(source, "#*# #@# ###").account


def test_an_exit_that_a_scan_skips_is_not_said_to_be_never_tested():
    sides = [("b[k][0]", "w"), ("b[k][h - 1]", "w"), ("b[0][k]", "h"), ("b[w - 1][k]", "h")]
    scan = "for k in range({1}):\n        if {0} > 0: best = min(best, {0} + 1)\n    ".format
    scans = "".join(scan(*side) for side in sides)
    text = TWO_TABLES.replace("return b[x][y] + 1", "continue")
    last = f'best = 10**9\n    {scans}return best if best < 10**9 else "IMPOSSIBLE"'
    cause = cause_of(slipped(text, 'return "IMPOSSIBLE"', last), "#@# #.# #.#")
    assert cause.quote.text == "b[k][0] > 0"


def test_the_order_of_queueing_is_not_blamed_where_the_queue_changes_it():
    text = """\
input()
w, h = map(int, input().split())
grid = [list(input()) for _ in range(h)]
queue = []
for who in "*@":
    for r in range(h):
        for c in range(w):
            if grid[r][c] == who == "*":
                queue.append((r, c, 0, who))
            if grid[r][c] == who == "@":
                queue.append((r, c, 0, who))
while queue:
    queue.sort(key=lambda entry: (entry[2], entry[3] == "*"))
    r, c, tick, who = queue.pop(0)
    if who == "@" and (r in (0, h - 1) or c in (0, w - 1)):
        print(tick + 1)
        exit()
    for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= a < h and 0 <= b < w and grid[a][b] == ".":
            grid[a][b] = who
            queue.append((a, b, tick + 1, who))
print("IMPOSSIBLE")
"""
    cause = cause_of(source_of(text), TIE)
    assert cause.detail == "Both wait in one queue, which hands out the person before the fire."
    assert 13 in cause.lines  # which sorts the queue


def test_a_start_that_is_taken_up_is_not_said_to_be_never_queued():
    text = """\
input()
w, h = map(int, input().split())
grid = [list(input()) for _ in range(h)]
queue = [(r, c, 1) for r in range(h) for c in range(w) if grid[r][c] == "@"]
while queue:
    r, c, tick = queue.pop(0)
    for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if not (0 <= a < h and 0 <= b < w): continue
        if grid[a][b] != ".": continue
        grid[a][b] = "@"
        if a in (0, h - 1) or b in (0, w - 1):
            print(tick + 1)
            exit()
        queue.append((a, b, tick + 1))
    grid[r][c] = "P"
print("IMPOSSIBLE")
"""
    assert cause_of(source_of(text), "@").step == "An exit is never tested."


@needs("g++")
def test_a_field_comes_from_the_line_that_stored_its_whole_element():
    text = "#include <utility>\nstd::pair<int, int> a[2][2];\nint main() {\n"
    text += "std::pair<int, int> p(1, 7);\na[1][1] = p;\nreturn a[1][1].second - 7;\n}\n"
    with tracer_for(source_of(text, "main.cpp")) as tracer:
        [read] = (e for e in tracer.trace(b"").events if e.site.node.text == "a[1][1].second")
    assert read.origin.line == 5


def test_the_test_for_being_the_main_module_is_no_lead():
    body = TWO_TABLES.replace("a[u][v] > 10**8", "a[u][v] < 0").replace(
        "a = [[10**9] * h", "_ = [[h]"
    )
    making = "a = [[0] * 9 for _ in range(9)]\nif __name__ == '__main__':\n    a[2][1] = -1\n"
    cause = cause_of(source_of(making + body), "#### #@.. #### #*.#")
    assert (3 in cause.lines, 2 in cause.lines) == (True, False)


@pytest.mark.slow
def test_a_jump_that_leaves_only_debugging_output_is_named(tmp_path):
    text = TWO_TABLES.replace(
        "for _ in range(int(input())):\n    print(solve())", "input(); solve()"
    )
    text = text.replace("= fire.popleft()", "= fire.popleft(); print(x, y, '@')")
    text = text.replace('return "IMPOSSIBLE"', 'print("IMPOSSIBLE")')
    answering = "if u < w: print(b[x][y] + 1)\n                return"
    (path := tmp_path / "main.py").write_text(text.replace("return b[x][y] + 1", answering))
    report = json.loads(run_check(path, "--format", "boj5427", "--no-fix", "--json").stdout)
    assert report["cause"]["lines"][:2] == [29, 30]


def test_a_way_out_that_is_lost_is_followed_to_the_test_that_throws_it_away():
    text = TWO_TABLES.replace("deque(), deque()\n", "deque(), deque(); best = 99; answer = None\n")
    text = text.replace("return b[x][y] + 1", "best = min(best, b[x][y] + 1); continue")
    ending = "    if 3 < best < 99:\n        answer = best\n    return answer or 'IMPOSSIBLE'"
    cause = cause_of(slipped(text, '    return "IMPOSSIBLE"', ending), BEHIND)
    assert (cause.step, cause.lines[0]) == ("The way out is found, and then lost.", 35)


@pytest.mark.slow
def test_a_search_from_each_fire_is_named_where_rows_and_columns_have_their_own_queues():
    head = """\
def burn(r, c):
    ys, xs, time = [r], [c], [[0] * w for _ in grid]
    time[r][c] = 1
    while ys:
        y = ys.pop(0)
        x = xs.pop(0)
        for i, j in (0, 1), (1, 0), (0, -1), (-1, 0):
            a = y + i
            b = x + j
            if 0 <= a < h and 0 <= b < w and grid[a][b] == "." and not time[a][b]:
                time[a][b] = time[y][x] + 1
                ys.append(a)
                xs.append(b)
"""
    calls = """\
for r in range(h):
    for c in range(w):
        if grid[r][c] == "*":
            burn(r, c)
print(walk("""
    half_alight = " ".join([f"@{'.' * 199}", *["*" * 200] * 50, *["." * 200] * 149])
    source = slipped(head + NUMBERS_IN_TURN, "print(walk(", calls)
    cause = cause_of(source, half_alight, seconds=0.2)
    assert (cause.sign, cause.lines) == (SEARCHES_FROM_EACH_FIRE, (11, 2, 33))
