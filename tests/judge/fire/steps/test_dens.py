"""Causes in programs for the hedgehog, which need not step into the den to get there."""

from submitted import source_of
from watched import cause_of, slipped

# It stops beside the den. The hedgehog moves first, and the water after each layer of its queue.
BESIDE_THE_DEN = """\
h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
where = lambda symbol: [(r, c) for r in range(h) for c in range(w) if grid[r][c] == symbol]
def near(r, c):
    ways = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
    return [(a, b) for a, b in ways if 0 <= a < h and 0 <= b < w]
def spread():
    for _ in range(len(water)):
        r, c = water.pop(0)
        for a, b in near(r, c):
            if grid[a][b] in ".S":
                grid[a][b] = "*"
                water.append((a, b))
[den], [start], water = where("D"), where("S"), []
for r, c in where("*"):
    water.append((r, c))
queue, left, answer = [(*start, 0)], 1, "KAKTUS"
while queue:
    y, x, time = queue.pop(0)
    left -= 1
    if grid[y][x] != "*":
        if den in near(y, x):
            answer = time + 1
            break
        for u, v in near(y, x):
            if grid[u][v] == ".":
                grid[u][v] = "S"
                queue.append((u, v, time + 1))
    if left == 0:
        spread()
        left = len(queue)
print(answer)
"""


def cause_in(source, building):
    return cause_of(source, building, format="boj3055")


def test_a_cell_beside_the_den_is_not_said_to_be_taken_for_it():
    text = BESIDE_THE_DEN.replace("        for u, v", '        grid[y][x] = "S"\n        for u, v')
    cause = cause_in(slipped(text, 'in where("*")', 'in where("*")[:1]'), "#### ##@# *#.* ##D#")
    assert cause.step == "The search for the water misses one of its starts."


def test_a_test_that_drops_the_hedgehog_is_not_said_to_drop_the_water():
    text = BESIDE_THE_DEN.replace("den in near(y, x)", 'grid[y][x] == "D"')
    text = text.replace("time + 1\n", "time\n").replace('== ".":', 'in ".D":')
    text = text.replace('grid[u][v] = "S"', 'grid[u][v] = grid[u][v].replace(".", "S")')
    skips = 'if grid[y][x] == "*":\n        continue\n    if True:'
    cause = cause_in(slipped(text, 'if grid[y][x] != "*":', skips), "..** #..@ D... #...")
    assert cause.step == "The water lags behind the hedgehog."


def test_a_test_that_only_keeps_the_search_out_of_the_den_is_not_blamed():
    text = BESIDE_THE_DEN.replace("if den in near(y, x):", "if den in near(y, x) and time:")
    kept_out = 'if grid[u][v] == "D":\n                continue\n            if grid[u][v] == ".":'
    cause = cause_in(source_of(text.replace('if grid[u][v] == ".":', kept_out)), "@D")
    assert not cause or 26 not in cause.lines


def test_a_cell_that_the_search_goes_on_from_is_not_said_to_be_turned_down():
    head, _ = BESIDE_THE_DEN.split("queue, left")
    search = """\
seen, times = [[False] * w for _ in grid], []
def go(y, x, time):
    if grid[y][x] == "D":
        return times.append(time)
    for i, j in (1, 0), (-1, 0), (0, 1), (0, -1):
        u, v = y + i, x + j
        if 0 <= u < h and 0 <= v < w:
            if grid[u][v] == "." and not seen[u][v]:
                seen[u][v] = True
                go(u, v, time + 1)
                seen[u][v] = False
            elif grid[u][v] == "D":
                go(u, v, time + 1)
go(*start, 0)
print(min(times) if times and water else "KAKTUS")
"""
    cause = cause_in(source_of(head + search), "@..D")
    assert cause.step == "The way out is found, and then lost."


def test_a_test_for_the_den_is_not_said_to_let_the_hedgehog_into_the_water():
    head, _ = BESIDE_THE_DEN.split("queue, left")
    search = """\
queue, seen, answer = [(*start, 0)], {start}, None
while queue and not answer:
    y, x, time = queue.pop(0)
    for u, v in near(y, x):
        if grid[u][v] == "D":
            answer = time + 1
            break
        if grid[u][v] != "X" and (u, v) not in seen:
            seen.add((u, v))
            queue.append((u, v, time + 1))
    spread()
print(answer or "KAKTUS")
"""
    cause = cause_in(source_of(head + search), "@..D ##*#")
    assert cause.quote.text == 'grid[u][v] != "X"'


def test_a_second_look_at_the_cell_beside_the_den_counts_as_a_test_for_the_water():
    head, rest = BESIDE_THE_DEN.split('    if grid[y][x] != "*":\n')
    turn = """\
    for u, v in near(y, x):
        if grid[u][v] == "D" and grid[y][x] == "S":
            print(time + 1)
            exit()
        if grid[u][v] == ".":
            grid[u][v] = "S"
            queue.append((u, v, time + 1))
"""
    text = head + turn + rest[rest.index("    if left == 0") :]
    cause = cause_in(
        slipped(text, "range(len(water))", "range(len(water) // 2)"), "*## #@# #.* #D#"
    )
    assert cause.step == "The water lags behind the hedgehog."
    assert "moves first" not in cause.text


def test_a_branch_for_the_floor_is_not_blamed_where_the_next_one_takes_the_den():
    text = BESIDE_THE_DEN.replace("if den in near(y, x):", "if time < 0:").replace(
        "    if left == 0:",
        '            elif grid[u][v] == "D":\n                end = time + 1\n    if left == 0:',
    )
    cause = cause_in(source_of(text), "@.D")
    assert not cause or "turned that step down" not in cause.text
