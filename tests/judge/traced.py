"""Small programs in several styles, whose runs the tests of causes watch."""

# It keeps the column first, and calls the person's queue `fire`.
TWO_TABLES = """\
from collections import deque
WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
def solve():
    w, h = map(int, input().split())
    rows = [input() for _ in range(h)]
    a = [[10**9] * h for _ in range(w)]
    b = [[-1] * h for _ in range(w)]
    fire, me = deque(), deque()
    for y in range(h):
        for x in range(w):
            if rows[y][x] == "*":
                me.append((x, y))
                a[x][y] = 0
            if rows[y][x] == "@":
                fire.append((x, y))
                b[x][y] = 0
    while me:
        x, y = me.popleft()
        for i, j in WAYS:
            u, v = x + i, y + j
            if 0 <= u < w and 0 <= v < h and rows[v][u] != "#" and a[u][v] > 10**8:
                a[u][v] = a[x][y] + 1
                me.append((u, v))
    while fire:
        x, y = fire.popleft()
        for i, j in WAYS:
            u, v = x + i, y + j
            if not (0 <= u < w and 0 <= v < h):
                return b[x][y] + 1
            if rows[v][u] == "#" or b[u][v] >= 0:
                continue
            if a[u][v] > b[x][y] + 1:
                b[u][v] = b[x][y] + 1
                fire.append((u, v))
    return "IMPOSSIBLE"
for _ in range(int(input())):
    print(solve())
"""
IN_TURNS = """\
seen = set()
def move(cells, mark):
    moved = []
    for r, c in cells:
        for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= a < h and 0 <= b < w and grid[a][b] == ".":
                grid[a][b] = mark
                moved.append((a, b))
    return moved
for _ in range(int(input())):
    w, h = map(int, input().split())
    grid = [list(input()) for _ in range(h)]
    one, two = [], []
    for r in range(h):
        for c in range(w):
            if grid[r][c] == "*":
                one.append((r, c))
            if grid[r][c] == "@":
                two.append((r, c))
    n, out = 0, None
    while two and not out:
        n += 1
        for r, c in two:
            if r in (0, h - 1) or c in (0, w - 1):
                out = n
        one = move(one, "*")
        two = move(two, "@")
    print(out or "IMPOSSIBLE")
"""
WAITS = """\
class Solution:
    def maximumMinutes(self, grid):
        h, w = len(grid), len(grid[0])
        def near(r, c):
            ways = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
            return [(a, b) for a, b in ways if 0 <= a < h and 0 <= b < w and grid[a][b] != 2]
        burns = [[0 if cell == 1 else 10**10 for cell in row] for row in grid]
        queue = [(r, c) for r in range(h) for c in range(w) if grid[r][c] == 1]
        for r, c in queue:
            for a, b in near(r, c):
                if burns[a][b] == 10**10:
                    burns[a][b] = burns[r][c] + 1
                    queue.append((a, b))
        def survives(wait):
            queue, seen = [(0, 0, wait)], {(0, 0)}
            for r, c, time in queue:
                for a, b in near(r, c):
                    if (a, b) == (h - 1, w - 1) and time + 1 <= burns[a][b]:
                        return True
                    if (a, b) not in seen and time + 1 < burns[a][b]:
                        seen.add((a, b))
                        queue.append((a, b, time + 1))
            return False
        low, high = -1, 64
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if survives(middle) else (low, middle - 1)
        return 10**9 if low == 64 else low
"""
# The water moves between the taking of a cell and its test, and the hedgehog may enter the water.
TO_THE_DEN = """\
h, w = map(int, input().split())
grid = [list(input()) for _ in range(h)]
where = lambda symbol: [(r, c) for r in range(h) for c in range(w) if grid[r][c] == symbol]
def near(r, c):
    ways = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
    return [(a, b) for a, b in ways if 0 <= a < h and 0 <= b < w and grid[a][b] != "X"]
def spread(water):
    more = []
    for r, c in water:
        for a, b in near(r, c):
            if grid[a][b] in ".S":
                grid[a][b] = "*"
                more.append((a, b))
    return more
[den], [start], water = where("D"), where("S"), where("*")
queue, seen, now, answer = [(*start, 0)], {start}, -1, "KAKTUS"
while queue:
    y, x, time = queue.pop(0)
    if time > now:
        water, now = spread(water), time
    if [y, x] == list(den):
        answer = time
        break
    for u, v in near(y, x):
        if (u, v) not in seen:
            seen.add((u, v))
            queue.append((u, v, time + 1))
print(answer)
"""
# Its cells are numbers, and the last of a row lies beside the first of the next.
NEIGHBOURS = """\
h, w = map(int, input().split())
text = "".join(input() for _ in range(h))
near = [[k for k in (n - 1, n - w, n + 1, n + w) if 0 <= k < h * w and text[k] != "#"]
        for n in range(h * w)]
burns = [0 if symbol == "F" else 999 for symbol in text]
queue = [n for n in range(h * w) if text[n] == "F"]
while queue:
    n = queue.pop(0)
    for k in near[n]:
        if burns[k] == 999:
            burns[k] = burns[n] + 1
            queue.append(k)
queue, came, answer = [(text.index("J"), 1)], [0] * (h * w), "IMPOSSIBLE"
while queue and answer == "IMPOSSIBLE":
    n, time = queue.pop(0)
    if n % w in (0, w - 1) or n // w in (0, h - 1):
        answer = time
    for k in near[n]:
        if not came[k] and time < burns[k]:
            if k == n - 1:
                came[k] = "L"
            if k != n - 1:
                came[k] = "?"
            queue.append((k, time + 1))
print(answer)
"""
# It notes a cell's time as the cell leaves the queue, which it may do again a tick later.
WAIT_FROM_TABLES = """\
class Solution:
    def maximumMinutes(self, grid):
        h, w = len(grid), len(grid[0])
        fire = [[-1] * w for _ in grid]
        queue = [(r, c, 0) for r in range(h) for c in range(w) if grid[r][c] == 1]
        for r, c, time in queue:
            fire[r][c] = time
            for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= a < h and 0 <= b < w and grid[a][b] == 0 and fire[a][b] == -1:
                    queue.append((a, b, time + 1))
        me = [[-1] * w for _ in grid]
        me[0][0], queue = 0, [(0, 0)]
        for r, c in queue:
            for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= a < h and 0 <= b < w and grid[a][b] == 0 and me[a][b] == -1:
                    me[a][b] = me[r][c] + 1
                    queue.append((a, b))
        wait = fire[-1][-1] - me[-1][-1]
        return wait - 1
"""
# The person moves first, and is dropped on the next tick if the fire has caught up.
TAKES_BACK = """\
def around(r, c):
    return (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)
def solve():
    w, h = map(int, input().split())
    grid = [list(input()) for _ in range(h)]
    one, two = [], []
    for r in range(h):
        for c in range(w):
            if grid[r][c] == "@":
                one.append((r, c))
            if grid[r][c] == "*":
                two.append((r, c))
    for n in range(1, h * w + 1):
        for _ in range(len(one)):
            r, c = one.pop(0)
            if grid[r][c] == "*":
                continue
            for a, b in around(r, c):
                if not (0 <= a < h and 0 <= b < w):
                    return n
                if grid[a][b] == ".":
                    grid[a][b] = "@"
                    one.append((a, b))
        for _ in range(len(two)):
            r, c = two.pop(0)
            for a, b in around(r, c):
                if a < 0 or b < 0 or a >= h or b >= w:
                    continue
                if grid[a][b] in ".@":
                    grid[a][b] = "*"
                    two.append((a, b))
    return "IMPOSSIBLE"
input()
print(solve())
"""
# It queues a row and a column one after the other, so no line takes up a whole cell.
NUMBERS_IN_TURN = """\
def walk(r, c):
    queue, steps = [r, c], [[0] * w for _ in grid]
    steps[r][c] = 1
    while queue:
        y = queue.pop(0)
        x = queue.pop(0)
        for a, b in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
            if not (0 <= a < h and 0 <= b < w):
                return steps[y][x] + 1
            if grid[a][b] == "." and not steps[a][b]:
                steps[a][b] = steps[y][x] + 1
                queue += a, b
    return "IMPOSSIBLE"
input()
w, h = map(int, input().split())
grid = [input() for _ in range(h)]
print(walk(*divmod("".join(grid).index("@"), w)))
"""
# For CSES: a table of times for each side, a look along the edges, and a walk back.
ALONG_THE_EDGES = """\
h, w = map(int, input().split())
grid = [input() for _ in range(h)]
WAYS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
def times(symbol):
    table, came = [[999] * w for _ in grid], {}
    queue = [(r, c) for r in range(h) for c in range(w) if grid[r][c] == symbol]
    for r, c in queue:
        table[r][c] = 0
    while queue:
        r, c = queue.pop(0)
        for move, (i, j) in WAYS.items():
            a, b = r + i, c + j
            if 0 <= a < h and 0 <= b < w and grid[a][b] != "#" and table[a][b] == 999:
                table[a][b] = table[r][c] + 1
                came[a, b] = move
                queue.append((a, b))
    return table, came
me, came = times("A")
them, _ = times("M")
end = None
for y in range(h):
    if me[y][0] < them[y][0]:
        end = y, 0
    if me[y][w - 1] < them[y][w - 1]:
        end = y, w - 1
for x in range(w):
    if me[0][x] < them[0][x]:
        end = 0, x
    if me[h - 1][x] < them[h - 1][x]:
        end = h - 1, x
if end:
    (y, x), moves = end, []
    while grid[y][x] != "A" and y >= 0:
        move = came[y, x]
        moves.insert(0, move)
        y, x = y - WAYS[move][0], x - WAYS[move][1]
    print("YES")
    print(len(moves))
    print("".join(moves))
else:
    print("NO")
"""
# It goes in depth through the cells that a shortest way reaches before the monsters.
IN_DEPTH = ALONG_THE_EDGES.partition("end = None")[0] + (
    """\
seen = [[False] * w for _ in grid]
def walk(y, x, moves):
    seen[y][x] = True
    if y in (0, h - 1) or x in (0, w - 1):
        print("YES", len(moves), moves)
        exit()
    for move, (i, j) in WAYS.items():
        if not seen[y + i][x + j] and me[y + i][x + j] < them[y + i][x + j]:
            walk(y + i, x + j, moves + move)
walk(*divmod("".join(grid).index("A"), w), "")
print("NO")
"""
)
# It goes in depth, never moves the fire, and stops at the first exit.
FIRST_EXIT = """\
def walk(r, c, steps):
    if r in (0, h - 1) or c in (0, w - 1):
        print(steps)
        exit()
    for a, b in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
        if grid[a][b] == ".":
            grid[a][b] = "@"
            walk(a, b, steps + 1)
input()
w, h = map(int, input().split())
grid = [list(input()) for _ in range(h)]
walk(*divmod("".join(map("".join, grid)).index("@"), w), 1)
print("IMPOSSIBLE")
"""
# Only the grid tells whose an entry of its queue is.
ONE_QUEUE = """\
input()
w, h = map(int, input().split())
grid = [list(input()) for _ in range(h)]
queue = [(r, c, 1) for s in "*@" for r in range(h) for c in range(w) if grid[r][c] == s]
answer = "IMPOSSIBLE"
while queue:
    r, c, time = queue.pop(0)
    if grid[r][c] == "@" and (r in (0, h - 1) or c in (0, w - 1)):
        answer = time
        break
    for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        a, b = r + i, c + j
        if 0 <= a < h and 0 <= b < w and grid[a][b] not in ("#", "*", grid[r][c]):
            grid[a][b] = grid[r][c]
            queue.append((a, b, time + 1))
print(answer)
"""
# In JavaScript. A function takes one cell of the fire's queue.
BY_LAYERS = """\
const [, size, ...rows] = require("fs").readFileSync(0, "utf8").trim().split("\\n");
const [w, h] = size.split(" ").map(Number), grid = rows.map((row) => [...row]);
const one = [], two = [], WAYS = [[0, 1], [1, 0], [0, -1], [-1, 0]];
for (let r = 0; r < h; r++) {
  for (let c = 0; c < w; c++) {
    if (grid[r][c] == "*") one.push([r, c]);
    if (grid[r][c] == "@") two.push([r, c]);
  }
}
function burn() {
  const [r, c] = one.shift();
  for (const [i, j] of WAYS) {
    const a = r + i, b = c + j;
    if (a < 0 || b < 0 || a >= h || b >= w || grid[a][b] != ".") continue;
    grid[a][b] = "*";
    one.push([a, b]);
  }
}
function solve() {
  let time = 0;
  while (two.length) {
    time++;
    for (let k = 0, fires = one.length; k < fires; k++) burn();
    for (let k = 0, cells = two.length; k < cells; k++) {
      const [r, c] = two.shift();
      for (const [i, j] of WAYS) {
        const a = r + i, b = c + j;
        if (a < 0 || b < 0 || a >= h || b >= w) return time;
        if (grid[a][b] != ".") continue;
        grid[a][b] = "@";
        two.push([a, b]);
      }
    }
  }
  return "IMPOSSIBLE";
}
console.log(solve());
"""
