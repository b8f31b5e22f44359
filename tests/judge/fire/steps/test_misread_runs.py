"""Runs that look like another mistake than the one that the program has."""

from submitted import source_of
from traced import ALONG_THE_EDGES
from watched import cause_of, slipped

# It takes the first fire of each row, and a person who walks into another becomes a fire.
FIRST_OF_EACH_ROW = """\
h, w = map(int, input().split())
grid = [input() for _ in range(h)]
burnt, seen = [[False] * w for _ in grid], [[False] * w for _ in grid]
queue, fires, answer = [], [], "IMPOSSIBLE"
for y, row in enumerate(grid):
    if "F" in row:
        fires.append((y, row.index("F")))
for y, x in fires:
    queue.append((1, "F", y, x))
    burnt[y][x] = True
queue.append((1, "J", *divmod("".join(grid).index("J"), w)))
while queue and answer == "IMPOSSIBLE":
    time, who, r, c = queue.pop(0)
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if not (0 <= a < h and 0 <= b < w):
            if who != "F":
                answer = time
        elif grid[a][b] != "#" and not burnt[a][b]:
            if who == "F":
                queue.append((time + 1, "F", a, b))
                burnt[a][b] = True
            elif not seen[a][b]:
                queue.append((time + 1, grid[a][b], a, b))
                seen[a][b] = True
print(answer)
"""
FROM_EACH_EXIT = """\
h, w = map(int, input().split())
grid = [input() for _ in range(h)]
start, came = divmod("".join(grid).index("A"), w), [[None] * w for _ in grid]
def reaches_the_start(y, x):
    queue, seen = [], [[False] * w for _ in grid]
    queue.append((y, x))
    seen[y][x] = True
    while queue:
        r, c = queue.pop(0)
        if grid[r][c] == "A":
            return True
        if grid[r][c] == "M":
            return False
        for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if 0 <= a < h and 0 <= b < w and grid[a][b] != "#" and not seen[a][b]:
                seen[a][b], came[a][b] = True, (r, c)
                queue.append((a, b))
def moves_from(r, c, y, x):
    if (r, c) == (y, x):
        return ""
    a, b = came[r][c]
    return "UL RD"[2 + 2 * (a - r) + b - c] + moves_from(a, b, y, x)
moves = None
for x in range(w):
    if moves is None and grid[0][x] in ".A" and reaches_the_start(0, x):
        moves = moves_from(start[0], start[1], 0, x)
for x in range(w):
    if moves is None and grid[h - 1][x] in ".A" and reaches_the_start(h - 1, x):
        moves = moves_from(start[0], start[1], h - 1, x)
for y in range(h):
    for x in 0, w - 1:
        if moves is None and grid[y][x] in ".A" and reaches_the_start(y, x):
            moves = moves_from(start[0], start[1], y, x)
if moves is None:
    print("NO")
else:
    print("YES", len(moves), moves)
"""
WITH_SEPARATORS = """\
h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
where = lambda symbol: [(r, c) for r in range(h) for c in range(w) if grid[r][c] == symbol]
queue, time, answer = [*where("J"), None, *where("F"), None], 0, "IMPOSSIBLE"
while queue[0]:
    time, stop = time + 1, False
    while True:
        cell = queue.pop(0)
        if not cell:
            queue.append(None)
            break
        r, c = cell
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if not (0 <= a < h and 0 <= b < w):
                if grid[r][c] == "J":
                    answer = time
                stop = True
            elif grid[a][b] == ".":
                grid[a][b] = "J"
                queue.append((a, b))
    if stop:
        break
    while cell := queue.pop(0):
        r, c = cell
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= a < h and 0 <= b < w and grid[a][b] in ".J":
                grid[a][b] = "F"
                queue.append((a, b))
    queue.append(None)
print(answer)
"""


def test_a_start_that_the_fire_only_meets_later_has_been_missed():
    building = "#### ##@# *#.* ##.# ##.#"
    cause = cause_of(source_of(FIRST_OF_EACH_ROW), building, format="boj4179")
    assert cause.step == "The search for the fire misses one of its starts."
    assert cause.lines[0] == 7


def test_a_search_from_an_exit_is_not_taken_for_the_fires():
    assert cause_of(source_of(FROM_EACH_EXIT), "*.# #@# ###", format="cses1194") is None


def test_a_jump_that_ends_every_tick_has_not_ended_the_search():
    cause = cause_of(source_of(WITH_SEPARATORS), "*.## #@.. ####", format="boj4179")
    assert cause.step == "The search for the person ends too soon."
    assert cause.lines[0] == 21


def test_wrong_letters_are_sought_where_the_cells_of_the_route_are_turned_into_them():
    text = ALONG_THE_EDGES.replace("insert(0, move)", "insert(0, WAYS[move])")
    letters = """\
    for way in moves:
        if way == (-1, 0):
            print("D", end="")
        else:
            print({(1, 0): "D", (0, 1): "R", (0, -1): "L"}[way], end="")
"""
    source = slipped(text, '    print("".join(moves))\n', letters)
    assert cause_of(source, "#.# #@# ###", format="cses1194").lines[:2] == (41, 33)
