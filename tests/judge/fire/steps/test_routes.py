"""Causes in programs that choose an exit after their search, and print the route to it."""

import pytest
from submitted import source_of
from traced import ALONG_THE_EDGES, IN_DEPTH
from watched import BEHIND, TIE, cause_of, slipped


def cause_of_slip(right, wrong, building, text=ALONG_THE_EDGES, seconds=0):
    return cause_of(slipped(text, right, wrong), building, format="cses1194", seconds=seconds)


def test_of_a_test_for_each_side_none_is_singled_out_as_never_asked():
    cause = cause_of_slip("for x in range(w)", "for x in range(min(h, w))", "####.# #...@# ######")
    assert "Lines 22, 24, 29 test for exits, but none" in cause.text
    assert 26 in cause.lines


def test_the_fire_does_not_lag_where_the_times_are_compared_in_a_copy():
    text = ALONG_THE_EDGES.replace("return table,", "return [row[:] for row in table],")
    cause = cause_of_slip("me[0][x] < them", 'grid[0][x] == "." and me[0][x] <= them', TIE, text)
    assert cause is None


def test_of_two_searches_for_the_person_the_one_that_gives_the_answer_is_followed():
    second = """\
safe = [[me[r][c] + 1 < them[r][c] for c in range(w)] for r in range(h)]
first, me = me, [[999] * w for _ in grid]
queue = [divmod("".join(grid).index("A"), w)]
me[queue[0][0]][queue[0][1]] = 0
while queue:
    r, c = queue.pop(0)
    for i, j in WAYS.values():
        a, b = r + i, c + j
        if 0 <= a < h and 0 <= b < w and safe[a][b] and me[a][b] == 999:
            me[a][b] = me[r][c] + 1
            queue.append((a, b))
end = None"""
    cause = cause_of_slip("end = None", second, "##### #*@.. #####")
    assert "could move from (1, 2) to (1, 3). But line 28 turned" in cause.text


def test_wrong_moves_are_traced_to_the_loop_that_walks_back():
    cause = cause_of_slip("insert(0, move)", "append(move)", "###.# #@..# #####")
    assert "the moves that it prints after the loop on line 33" in cause.text
    assert cause.lines[0] == 33


def test_a_wrong_count_is_not_put_down_to_the_moves():
    cause = cause_of_slip("print(len(moves))", "print(len(moves) + 1)", BEHIND)
    assert "after the loop" not in cause.text


def test_a_search_in_depth_is_followed_along_its_own_route():
    cause = cause_of(source_of(IN_DEPTH), "#*### #...# #.@.# #...# #.###", format="cses1194")
    assert cause.step == "The route takes a longer way than is safe."
    assert cause.lines[0] == 27


def test_a_wall_that_is_taken_for_an_exit_is_called_a_wall():
    safe = "me[y + i][x + j] < them[y + i][x + j]"
    cause = cause_of_slip(safe, "them[y + i][x + j] > 0", BEHIND, IN_DEPTH)
    assert cause.cell == (0, 3)
    assert "is a wall" in cause.text


@pytest.mark.parametrize(
    ("right", "wrong", "building", "line"),
    [
        ("print(len(moves))", "if moves: print(len(moves))", "@", 39),
        ('else:\n    print("NO")', "", TIE, 31),
    ],
)
def test_an_answer_that_stops_short_is_traced_to_where_it_stops(right, wrong, building, line):
    cause = cause_of_slip(right, wrong, building)
    assert (cause.step, cause.lines[0]) == ("The program ends before its answer is whole.", line)


@pytest.mark.slow
def test_a_walk_back_that_never_ends_is_shown_with_its_whole_condition():
    building = " ".join(["###.###", *["#.....#"] * 4, "#..@..#", "#######"])
    step = "y, x = y - WAYS[move][0], x - WAYS[move][1]"
    cause = cause_of_slip(step, "moves.pop()", building, seconds=0.3)
    assert cause.step == "A loop never ends."
    assert cause.quote.text == 'grid[y][x] != "A" and y >= 0'


def test_a_test_that_has_turned_an_exit_down_is_not_said_to_let_the_person_pass():
    walk_back = """\
moves = []
for _ in range(me[end[0]][end[1]] % 999):
    back = end[0] - WAYS[came[end]][0], end[1] - WAYS[came[end]][1]
    for move, (i, j) in WAYS.items():
        y, x = end[0] - i, end[1] - j
        if (y, x) == back:
            moves.insert(0, move)
            break
    end = back
print(f"YES {len(moves)} {''.join(moves)}" if moves else "NO")
"""
    text = ALONG_THE_EDGES.partition("if end:")[0] + walk_back
    cause = cause_of_slip("end = None", "end = 0, 0", "..*.. ...@. ....*", text)
    assert not cause or "lets the step pass" not in cause.text


def test_a_loop_that_only_prints_the_moves_is_not_taken_for_the_walk_back():
    printing = 'for move in moves: print("UDLR"[move], end="")'
    text = ALONG_THE_EDGES.replace('print("".join(moves))', printing)
    for number, letter in enumerate("UDLR"):
        text = text.replace(f'"{letter}":', f"{number}:")
    cause = cause_of_slip("insert(0, move)", "append(move)", "###.# #@..# #####", text)
    assert "the moves that it prints after the loop on line 33" in cause.text


def test_a_test_of_the_start_may_come_after_the_search():
    text = ALONG_THE_EDGES.replace(
        "me, came =", 'top, left = divmod("".join(grid).index("A"), w)\nme, came ='
    )
    text = text.replace("end = None", "end = None\nme[top][left] = 999")
    start = 'if top == h - 1 or left == w - 1:\n    print("YES", 0)\nelif end:'
    cause = cause_of_slip("if end:", start, "#@# ### ###", text)
    assert (cause.step, cause.lines[0]) == ("A test turns down a way out.", 33)


def test_a_sound_walk_back_is_not_blamed_for_joining_the_routes_to_two_exits():
    each_exit = """\
moves = []
for r in range(h):
    for c in range(w):
        if (r in (0, h - 1) or c in (0, w - 1)) and me[r][c] < them[r][c]:
            y, x = r, c
            while grid[y][x] != "A":
                moves.insert(0, came[y, x])
                y, x = y - WAYS[moves[0]][0], x - WAYS[moves[0]][1]
print(f"YES {len(moves)} {''.join(moves)}" if moves else "NO")
"""
    text = ALONG_THE_EDGES.partition("end = None")[0] + each_exit
    cause = cause_of(source_of(text), "*#.. ##@# ####", format="cses1194")
    assert "line 23 finds more than one way out, and the loop on line 25" in cause.text


CARRIES_ITS_ROUTE = """\
h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
if w > 99:
    while True: pass
queue = [(r, c, "") for r in range(h) for c in range(w) if grid[r][c] == "A"]
for r, c, route in queue:
    if r in (0, h - 1) or c in (0, w - 1):
        print("YES", len(route), route, sep="\\n")
        break
    for move, a, b in ("D", r + 1, c), ("U", r - 1, c), ("R", r, c + 1), ("L", r, c - 1):
        if grid[a][b] == ".":
            grid[a][b] = "A"
            queue.append((a, b, route + move))
"""


def corridor(steps):
    return f"{'#' * (steps + 2)} #@{'.' * steps} {'#' * (steps + 2)}"


def test_a_route_that_each_entry_carries_is_blamed_only_where_routes_are_long():
    source = source_of(CARRIES_ITS_ROUTE)
    cause = cause_of(source, corridor(25_000), format="cses1194", seconds=0.2)
    assert cause.account.startswith("Line 13 copies route,")
    assert "25,000 steps" in cause.account
    assert cause_of(source, corridor(900), format="cses1194", seconds=0.2) is None


def test_a_route_is_copied_through_a_call_too():
    source = slipped(CARRIES_ITS_ROUTE, "route + move", "str(route) + move")
    cause = cause_of(source, corridor(25_000), format="cses1194", seconds=0.2)
    assert cause.account.startswith("Line 13 copies str(route),")


def test_a_copied_route_comes_before_repeats_that_this_building_does_not_bring_about():
    text = CARRIES_ITS_ROUTE.replace('            grid[a][b] = "A"\n', "")
    source = slipped(text, "    if r in", '    grid[r][c] = "A"\n    if r in')
    assert "over and over" in cause_of(source, corridor(900), format="cses1194", seconds=0.2).step
    assert "is copied" in cause_of(source, corridor(25_000), format="cses1194", seconds=0.2).step


def test_a_route_that_grows_at_its_front_in_one_walk_back_is_blamed_only_if_very_long():
    text = ALONG_THE_EDGES.replace("WAYS = {", "while w > 99: pass\nWAYS = {").replace(
        "999", "10**9"
    )
    source = slipped(text, "moves.insert(0, move)", "moves = [move] + moves")
    assert cause_of(source, corridor(25_000), format="cses1194", seconds=0.2) is None
    cause = cause_of(source, corridor(120_000), format="cses1194", seconds=0.2)
    assert "copies moves," in cause.account
    assert cause.detail == "Add each move to the end of a list, and reverse that list once."


def test_a_right_count_is_not_blamed_for_moves_that_are_missing():
    cause = cause_of_slip('print("".join(moves))', 'print("".join(moves[1:]))', BEHIND)
    assert "the count" not in (cause.text if cause else "")


def test_the_fire_is_followed_to_the_exit_at_which_the_times_are_compared():
    cause = cause_of_slip("0 <= b < w and", "0 <= b < w - (symbol == 'M') and", "##*## #@... #####")
    assert "could move from (1, 3) to (1, 4). But line 13 turned" in cause.text


def test_a_recursion_inside_the_search_is_not_said_to_jump():
    back = """\
def back(r, c, seen):
    seen[r][c] = True
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= a < h and 0 <= b < w and grid[a][b] == "A" and not seen[a][b]:
            back(a, b, seen)
queue = """
    text = CARRIES_ITS_ROUTE.replace("queue = ", back).replace("len(route)", "0")
    text = text.replace("for r, c, route in queue:", "while queue:\n    r, c, route = queue.pop(0)")
    source = slipped(
        text, "        break", "        back(r, c, [[0] * w for _ in grid])\n        break"
    )
    cause = cause_of(source, "##### #@... #####", format="cses1194")
    assert "jumps" not in (cause.text if cause else "")


def test_a_long_route_is_counted_up_to_the_edge():
    text = ALONG_THE_EDGES.replace("999", "500")
    assert "takes 601 ticks" in cause_of(source_of(text), corridor(601), format="cses1194").account


def test_a_test_of_another_cell_is_not_said_to_turn_down_a_start_on_the_edge():
    cause = cause_of_slip("for x in range(w)", "for x in range(min(h, w))", "#@#")
    assert cause.step == "An exit is never tested."


def test_the_line_that_prints_a_right_count_is_not_blamed_for_missing_moves():
    nothing = "for move in moves[9:]: print(move)"
    cause = cause_of_slip('print("".join(moves))', nothing, "... .@. ...")  # it picks a corner
    assert not cause or "count that comes from" not in cause.text


def test_the_fire_does_not_lag_where_the_person_has_rightly_come_first():
    """It goes on past an exit, and its own trail keeps the fire away."""
    text = """\
h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
WAYS = {"R": (0, 1), "L": (0, -1), "D": (1, 0), "U": (-1, 0)}
fires, people, out = [], [], None
for r in range(h):
    for c in range(w):
        if grid[r][c] == "M":
            fires.append((r, c))
        if grid[r][c] == "A":
            people.append((r, c, ""))
while people:
    for _ in range(len(fires)):
        r, c = fires.pop(0)
        for i, j in WAYS.values():
            a, b = r + i, c + j
            if 0 <= a < h and 0 <= b < w and grid[a][b] == ".":
                grid[a][b] = "M"
                fires.append((a, b))
    for _ in range(len(people)):
        r, c, moves = people.pop(0)
        if r in (0, h - 1) or c in (0, w - 1):
            out = moves
            break
        for move, (i, j) in WAYS.items():
            a, b = r + i, c + j
            if grid[a][b] == ".":
                grid[a][b] = move
                people.append((a, b, moves + move))
print("NO" if out is None else f"YES {len(out)} {out}")
"""
    cause = cause_of(source_of(text), "...*. ...@# .#... ..#.. ..... .....", format="cses1194")
    assert not cause or "lags" not in cause.step


# Its cells are numbers. It takes a step of 1 to be sideways, which in one column it is not.
NUMBERED = """\
h, w = map(int, input().split())
text = "".join(input() for _ in range(h))
start = text.index("A")
queue, came = [start], [-1] * (h * w)
while queue:
    n = queue.pop(0)
    for k in [n - w, n + w] + [n - 1] * (n % w > 0) + [n + 1] * (n % w < w - 1):
        if 0 <= k < h * w and text[k] == "." and came[k] < 0:
            came[k] = n
            queue.append(k)
for end in range(h * w):
    if (end < w or end >= h * w - w or end % w in (0, w - 1)) and came[end] >= 0:
        at, moves = end, ""
        while at != start:
            moves = {w: "D", -w: "U", 1: "R", -1: "L"}[at - came[at]] + moves
            at = came[at]
        print("YES", len(moves), moves)
        exit()
print("NO")
"""


def test_the_cursor_of_a_walk_back_is_no_answer_that_is_overwritten():
    cause = cause_of(source_of(NUMBERED), ". . @", format="cses1194")
    assert "overwrit" not in (cause.text if cause else "")


# Both searches mark `seen`, and a `for` walks back.
SHARES_ITS_MARKS = """\
h, w = map(int, input().split())
grid = [input() for _ in range(h)]
DOWN, RIGHT = [0, 0, 1, -1], [1, -1, 0, 0]
LETTERS = "RLDU"
def table(value):
    return [[value] * w for _ in range(h)]
def starts(symbol, times):
    cells = [(r, c) for r in range(h) for c in range(w) if grid[r][c] == symbol]
    for r, c in cells:
        times[r][c], seen[r][c] = 0, 1
    return cells
seen, them, me, came = table(0), table(999), table(0), table("?")
queue = starts("M", them)
while queue:
    r, c = queue.pop(0)
    for k in range(4):
        a, b = r + DOWN[k], c + RIGHT[k]
        if 0 <= a < h and 0 <= b < w and grid[a][b] != "#" and not seen[a][b]:
            seen[a][b] = 1
            them[a][b] = them[r][c] + 1
            queue.append((a, b))
seen = table(0)
queue = starts("A", me)
while queue:
    r, c = queue.pop(0)
    for k in range(4):
        a, b = r + DOWN[k], c + RIGHT[k]
        if 0 <= a < h and 0 <= b < w and grid[a][b] != "#" and not seen[a][b]:
            if me[r][c] + 1 < them[a][b]:
                seen[a][b] = 1
                me[a][b] = me[r][c] + 1
                came[a][b] = LETTERS[k]
                queue.append((a, b))
def show(y, x):
    moves = ""
    for _ in range(me[y][x]):
        moves = came[y][x] + moves
        y, x = y + (moves[0] == "U") - (moves[0] == "D"), x + (moves[0] == "L") - (moves[0] == "R")
    print("YES", len(moves), moves)
    exit()
for y in range(h):
    for x in range(w):
        if (y in (0, h - 1) or x in (0, w - 1)) and seen[y][x]:
            show(y, x)
print("NO")
"""


def test_a_mark_in_a_grid_that_both_searches_use_in_turn_is_not_overwritten():
    cause = cause_of_slip("+ 1 < them", "+ 1 <= them", TIE, SHARES_ITS_MARKS)
    assert cause.step == "A test lets the person into a cell that the monster has reached."
    assert cause.lines[0] == 29


def test_an_exit_that_only_the_fire_has_marked_is_not_said_to_be_reached():
    cause = cause_of_slip(
        "seen = table(0)\nqueue", "pass\nqueue", "#### #*@. ####", SHARES_ITS_MARKS
    )
    assert cause.detail.startswith("But the search for the person never enters (1, 3).")
    assert cause.lines == (43, 19)


@pytest.mark.parametrize("letters", ["DURL", "LRDU"])
def test_a_wrong_letter_is_traced_to_its_table(letters):
    cause = cause_of_slip("RLDU", letters, "### #@. ###", SHARES_ITS_MARKS)
    assert f"stores '{letters[0]}' for the step from (1, 1) to (1, 2), which is 'R'" in cause.text
    assert cause.lines == (4, 32)


def test_right_letters_in_the_wrong_order_are_traced_to_a_for_that_walks_back():
    text = SHARES_ITS_MARKS.replace("len(moves), moves)", "len(moves), moves[::-1])")
    cause = cause_of(source_of(text), "###.# #@..# #####", format="cses1194")
    assert "the moves that it prints after the loop on line 36" in cause.text


def test_a_walk_back_that_goes_too_far_reads_no_move():
    cause = cause_of_slip("range(me[y][x])", "range(me[y][x] + 1)", BEHIND, SHARES_ITS_MARKS)
    assert cause.account == "Line 37 takes came[1][3] for a move, and '?RR' is printed."
    assert cause.lines == (36, 37, 32)


@pytest.mark.parametrize(
    ("building", "step"),
    [
        ("### #@# ###", "The program finds a way out where there is none."),
        ("### #@. ###", "The program takes the wrong cell for the way out."),
    ],
)
def test_a_crash_on_the_way_back_is_put_down_to_the_test_that_chose_the_exit(building, step):
    text = ALONG_THE_EDGES.replace("came = [[999] * w for _ in grid], {}", "came = GRIDS")
    text = text.replace("GRIDS", "[[999] * w for _ in grid], [[0] * w for _ in grid]")
    text = text.replace("came[a, b]", "came[a][b]").replace("came[y, x]", "came[y][x]")
    text = text.replace("end = h - 1, x", "end = h - 1, x; found = True")
    text = text.replace("end = None", "end = found = None").replace("if end:", "if found:")
    cause = cause_of_slip("me[h - 1][x] < them", "me[h - 1][x] <= them", building, text)
    assert (cause.step, cause.lines[0]) == (step, 29)
    assert cause.detail.endswith("Line 36 then crashes, as it looks for the route.")


def test_two_first_values_that_are_equal_do_not_make_an_exit():
    text = SHARES_ITS_MARKS.replace("table(999), table(0)", "table(999), table(999)")
    text = text.replace("range(me[y][x])", "range(me[y][x] % 999)")
    cause = cause_of_slip("and seen[y][x]:", "and me[y][x] <= them[y][x]:", "### #@# ###", text)
    assert cause.lines[0] == 43
    assert "(0, 0)" in cause.account


def test_an_exit_that_is_never_tested_lists_the_test_around_that_one():
    text = SHARES_ITS_MARKS.replace(
        ") and seen[y][x]:\n            show", "):\n          if seen[y][x]:\n            show"
    )
    cause = cause_of_slip("y in (0, h - 1) or x", "y == h - 1 or x", "#.# #@# ###", text)
    assert 43 in cause.lines
