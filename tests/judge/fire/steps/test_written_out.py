"""Programs for the hedgehog that write out each of the four ways, or scan the grid on each tick."""

from watched import cause_of, slipped

from fire_escape.judge.fire.signs import RELIES_ON_A_FIRE

WAYS = [("r > 0", "r - 1", "c"), ("c > 0", "r", "c - 1")]
WAYS += [("r + 1 < h", "r + 1", "c"), ("c + 1 < w", "r", "c + 1")]
FLOODS = """\
            if {0} and grid[{1}][{2}] == ".":
                grid[{1}][{2}] = "*"
                water.append([{1}, {2}])
"""
WALKS = """\
            if {0} and grid[{1}][{2}] == "D":
                return tick
            if {0} and grid[{1}][{2}] == ".":
                grid[{1}][{2}] = "S"
                queue.append([{1}, {2}])
"""
WRITTEN_OUT = f"""\
h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
water, queue = [], []
for r in range(h):
    for c in range(w):
        cell = r, c
        if grid[r][c] == "*":
            water.append(cell)
        if grid[r][c] == "S":
            queue.append(cell)
def solve():
    tick = 0
    while queue:
        tick += 1
        for _ in range(len(water)):
            r, c = water.pop(0)
{"".join(FLOODS.format(*way) for way in WAYS)}\
        left = len(queue)
        while left:
            r, c = queue.pop(0)
            left -= 1
{"".join(WALKS.format(*way) for way in WAYS)}\
    return "KAKTUS"
print(solve())
"""
CUT_OFF = "#*# @.# ..D ###"
OPEN = "*.... ..@.D ....."


def cause_of_slip(right, wrong, building, text=WRITTEN_OUT):
    return cause_of(slipped(text, right, wrong), building, format="boj3055")


def test_a_copy_that_queues_the_cell_of_another_way():
    cause = cause_of_slip("water.append([r + 1, c])", "water.append([r - 1, c])", CUT_OFF)
    assert (cause.step, cause.lines) == ("The search marks one cell, and queues another.", (25, 24))


def test_a_den_that_is_missed_from_one_side_is_no_miscount():
    cause = cause_of_slip('c + 1 < w and grid[r][c + 1] == "D"', 'c + 2 < w and "D" in ""', OPEN)
    assert "no test finds the den from there" in cause.text
    assert cause.lines[0] == 48


def test_the_loop_that_gives_the_person_two_turns_comes_first():
    cause = cause_of_slip("while left:", "while queue:", CUT_OFF)
    assert (cause.step, cause.lines[0]) == ("The water lags behind the hedgehog.", 30)


def test_a_count_that_is_far_off_lists_the_loop_over_one_tick():
    assert cause_of_slip("left = len(queue)", "left = 1", "*#... ##@.D ##...").lines == (49, 14, 30)


def test_a_count_that_is_one_off_lists_its_first_value():
    assert cause_of_slip("tick = 0", "tick = 1", OPEN).lines == (49, 14, 12)


def test_a_while_that_counts_past_its_queue_is_listed():
    assert 30 in cause_of_slip("left -= 1", "left -= 2", "@#D").lines


def test_a_start_that_is_swapped_as_it_is_queued():
    text = WRITTEN_OUT.replace("queue.append(cell)", "y, x = r, c").replace("cell = r, c", "pass")
    text = text.replace("water.append(cell)", "water.append((r, c))")
    cause = cause_of_slip("    tick = 0", "    tick = 0; queue.append((x, y))", OPEN, text)
    assert cause.lines[:2] == (10, 12)


SCANS = """\
h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
WAYS = (1, 0), (-1, 0), (0, 1), (0, -1)
def flood():
    wet = []
    for r in range(h):
        for c in range(w):
            if grid[r][c] == "*":
                for i, j in WAYS:
                    a, b = r + i, c + j
                    if 0 <= a < h and 0 <= b < w and grid[a][b] == ".":
                        wet.append((a, b))
    for r, c in wet:
        grid[r][c] = "*"
queue, tick = [divmod("".join(map("".join, grid)).index("S"), w)], 0
while queue:
    tick += 1
    flood()
    for _ in range(len(queue)):
        r, c = queue.pop(0)
        for i, j in WAYS:
            a, b = r + i, c + j
            if 0 <= a < h and 0 <= b < w and grid[a][b] in ".D":
                if grid[a][b] == "D":
                    print(tick)
                    exit()
                grid[a][b] = "S"
                queue.append((a, b))
print("KAKTUS")
"""


def test_a_scan_that_finds_a_cell_on_the_next_tick_has_not_dropped_it():
    cause = cause_of_slip("0 <= a < h", "0 <= a < h - 1", ".*.. ..*. ...@ D...", SCANS)
    assert (cause.step, cause.lines[0]) == ("The search for the water turns down a step.", 11)


def test_a_search_that_ends_with_the_waters_queue_relies_on_the_water():
    cause = cause_of_slip("while queue:", "while queue and water:", "@.D")
    assert (cause.lines[0], cause.sign) == (13, RELIES_ON_A_FIRE)


def test_a_look_at_the_front_of_the_waters_queue_drops_no_cell():
    turn = "        for _ in range(len(water)):\n            r, c = water.pop(0)"
    late = """\
        for _ in range(len(water)):
          if front()[0] < tick - 2:
            r, c = water.pop(0)"""
    cause = cause_of_slip(turn, late, CUT_OFF, f"front = lambda: water[0]\n{WRITTEN_OUT}")
    assert not cause or "gives up on" not in cause.text
