"""The edits that are proposed for a program."""

# ruff: noqa: E501 (each program stands on one line)
from pathlib import Path

import pytest

from fire_escape.judge.languages.sources import LANGUAGES, read_source
from fire_escape.judge.repair import families
from fire_escape.judge.repair.differences import line_edits, undoings
from fire_escape.judge.repair.edits import spliced
from fire_escape.judge.repair.families import marks
from fire_escape.judge.repair.families.conditions import maybe_needless
from fire_escape.judge.repair.outline import Outline, prints
from fire_escape.problems.table import PROBLEMS

LEARNERS = Path(__file__).parents[1] / "programs" / "learners"
EDITABLE = {each.id: each for each in LANGUAGES if each.editing}

# A language, and a program in which «wrong¦right» marks each place that one edit has to mend.
SLIPS = {
    "a set of cells that are noted as they leave the queue": (
        "python",
        "while q:\n  r, c = q.popleft()\n  seen.add((r, c))\n  a = r + dr[k]\n  b = c + dc[k]\n  «¦seen.add((a, b))\n  »q.append((a, b))",
    ),
    "a time that is stored as its cell leaves the queue": (
        "cpp",
        "void f() { while (go) { auto [y, t] = q.front(); g[y] = -t; if (a) { «¦g[y-1] = -(t+1); »q.push({y-1, t+1}); } if (b) { «¦g[y+1] = -(t+1); »q.push({y+1, t+1}); } } }",
    ),
    "a tick that is counted by hand": (
        "cpp",
        "void f() { for («int i = 0; i < cells; i++¦int waiting = q.size(); waiting > 0; waiting--») { q.pop(); } }",
    ),
    "a tick that is counted by another queue": (
        "python",
        "for «i in range(len(me))¦_ in range(len(fire))»:\n  y, x = fire.popleft()",
    ),
    "a second solution below the first": (
        "python",
        "n = input()\nprint(n)«\ndef f(): pass\nn = input()\nprint(f())¦»",
    ),
    "one print of the route too many": (
        "cpp",
        'void f() { cout << "YES"; «cout << y; ¦»cout << way.size(); cout << way; }',
    ),
    "a search within a loop over the list of fires": (
        "python",
        "«¦q = deque([])\n»for y, x in fires:\n  «q = deque([(y, x)])¦q.append((y, x))»\n  while q: q.append(q.popleft())",
    ),
    "one scan that calls a search for the person and for each fire": (
        "python",
        "def go(«a, b¦origins», t):\n  q = deque()\n  «¦for origin in origins: a = origin[0] b = origin[1] »q.append((a, b))\n  while q: q.append(q.popleft())\n«¦allFires = []\n»for y in r:\n  for x in c:\n    if j: go(«y, x¦[(y, x)]», me)\n    if f: «go(y, x, fire)¦allFires.append((y, x))\ngo(allFires, fire)»",
    ),
    "a search for each fire, whose queue has the name of the person's": (
        "cpp",
        "void f() { «¦{ queue<P> q; »for (P p : fires) { «queue<P> q; ¦»q.push(p); «¦} »while (go) { q.pop(); q.push(b); } } queue<P> q; }",
    ),
    "one row for the whole grid": (
        "javascript",
        "const seen = «Array(h).fill(¦Array.from({ length: h }, () => »Array(w).fill(0));",
    ),
    "a second solution below one that prints in a function": (
        "python",
        "def f(n): print(n)\nf(input())«\nn = input()\nprint(n)¦»",
    ),
    "a time in a short": (
        "cpp",
        "struct S { «short¦int» t; }; void f() { «unsigned short¦int» u = s.t; }",
    ),
    "an assignment to the table of steps": (
        "java",
        "class A { int[] dx = {0, 0, -1, 1}; void f() { int nx = dx[i] «=¦+» x; } }",
    ),
    "an answer for each exit": (
        "cpp",
        'int solve() { for (int e : exits) { if (!t[e]) continue; cout << "YES"; «¦return 0; »} cout << "NO"; }',
    ),
    "a search for each fire that wipes its marks": (
        "cpp",
        "void burn(«P s¦std::vector<P> origins») { wipe(v); queue<P> q; «¦for (auto s : origins) { »q.push(s); «¦} »while (!q.empty()) { q.pop(); q.push(b); } } int main() { «¦std::vector<P> allFires; »for (P f : fires) { «burn(f);¦allFires.push_back(f);» } «¦burn(allFires); »burn(«me¦{me}»); }",
    ),
    "a search for each fire, with marks that its caller makes anew": (
        "java",
        "class A { void burn(«int y, int x¦java.util.List<int[]> origins», int t) { «¦for (int[] origin : origins) { int y = origin[0]; int x = origin[1]; »v[y][x] = t; q.add(y); «¦} »while (go) { q.add(q.poll()); } } void f() { «¦java.util.List<int[]> allFires = new java.util.ArrayList<>(); »while (more) { int r = a.poll(), c = a.poll(); «v = new int[h][w]; burn(r, c, 0);¦allFires.add(new int[] {r, c});» } «¦v = new int[h][w]; burn(allFires, 0); »} }",
    ),
    "a search from the last fire alone": (
        "python",
        "def burn(«cell¦origins»):\n  q = deque([«cell¦»])«¦\n  for cell in origins: q.append(cell)»\n  while q: q.append(q.popleft())\n«¦allFires = []\n»for y in a:\n  for x in b:\n    if g[y][x] == '*':\n      f = y, x«¦\n      allFires.append(f)»\nt = burn(«f¦allFires»)",
    ),
    "a search within the loops that find the fires": (
        "python",
        "«¦q = deque([])\nseen = fresh()\n»for y in a:\n  for x in b:\n    «q = deque([(y, x)])¦q.append((y, x))»\n    «seen = fresh()\n    ¦»seen[y][x] = 1\n    while q: q.append(q.popleft())",
    ),
    "the last fire alone, kept in a record": (
        "cpp",
        "struct P { P(int a, int b) {} }; void f() { «¦std::vector<std::vector<int>> allFires; »P s; «¦allFires = {}; »for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) if (g[y][x] == '*') «s = P(y, x);¦allFires.push_back({y, x});» «¦for (auto eachFire : allFires) { s = P(eachFire[0], eachFire[1]); »q.push(s); «¦} »}",
    ),
    "a list of fires that only grows": (
        "cpp",
        "void f() { int k = fs.size(); for (int i = 0; i < k; i++) { fs.push_back(fs[i]); } «¦fs.erase(fs.begin(), fs.begin() + k); »}",
    ),
    "two turns that count in one variable": (
        "java",
        "class A { void f() { int k = «me¦fire».size(); «while (k-- > 0) walk();¦for (; k > 0; k--) burn();» k = «fire¦me».size(); «for (; k > 0; k--) burn();¦while (k-- > 0) walk();» } }",
    ),
    "a step back that reads the row which it has just changed": (
        "cpp",
        "void f() { while (y) { «¦int oldY = y; »y = p[y][x].first; x = p[«y¦oldY»][x].second; } }",
    ),
    "an answer that only an exit sets": (
        "python",
        '«¦t = "IMPOSSIBLE"\n»while q:\n  if out: t = 1\nprint(t)',
    ),
    "a mark that the fire overwrites": ("python", "if seen[y][x] «>=¦==» 0: burn()"),
    "a queue whose size is a product": ("c", "int q[«1000 * 1000¦2000005» + 10], g[1005][1005];"),
    "a cell that is marked before it leaves the queue": (
        "cpp",
        "bool v[9][9]; void f() { while (go) { int y = q.front(); «¦q.pop(); if (v[y][x]) continue; »v[y][x] = true; «q.pop(); ¦»} }",
    ),
    "a search in depth that keeps its route in a list": (
        "cpp",
        "int t[9][9]; void go(int y, int x) { for (int k = 0; k < 4; k++) { int a = y + dy[k], b = x + dx[k]; if (t[a][b] < 9«¦ && t[a][b] == t[y][x] + 1») { p.push_back(k); go(a, b); p.pop_back(); } } }",
    ),
    "a test for exits in a loop that moves the fire too": (
        "python",
        "t = 0\ndy = [1, -1, 0, 0]\n«¦if who != 'F':\n  if y == 0: return t\n»for k in range(4):\n  a = y + dy[k]\n  if who == 'F': burn()\n  else:\n    if a == 0: return t + 1",
    ),
    "a test for exits that keeps their cells out of the queue": (
        "python",
        "t = 0\ndy = [1, -1, 0, 0]\nfor y in q:\n  «¦if y == 0: return t\n  »for k in range(4):\n    a = y + dy[k]\n    «if a == 0: return t + 1\n    else: ¦»later.append(a)",
    ),
    "a test for exits in a loop that a macro makes": (
        "cpp",
        "#define rep(i, n) for (int i = 0; i < n; i++)\nint dy[] = {1, -1, 0, 0}; int f() { «¦if (y == 0) return 1; »rep(k, 4) { int a = y + dy[k]; if (a == 0) return 1; } }",
    ),
    "a walk that takes several steps a round": (
        "cpp",
        "void f() { while (y != a) { if (p[y] == 'U') y++; «¦else »if (p[y] == 'D') y--; «¦else »if (p[y] == 'L') x++; } }",
    ),
    "the same walk in Python": (
        "python",
        "while y != a:\n  if p[y] == 'U': y += 1\n  «if¦elif» p[y] == 'D': y -= 1",
    ),
    "a number that an int cannot hold": ("cpp", "int a = «1e10¦1e9»; bool b = a != «1e10¦1e9»;"),
    "a file that is opened into a variable": (
        "cpp",
        'int main() { «FILE *in = freopen("in.txt", "r", stdin);¦» go(); }',
    ),
    "a tie in a grid of letters and times": (
        "python",
        "if g[y][x] == '#': pass\nif g[y][x] > top[2]«¦ + 1»: go()",
    ),
    "strictness at every copy": ("cpp", "int f() { return 0 «<¦<=» x && 0 «<¦<=» y && x < n; }"),
    "variables that a case leaves set": (
        "cpp",
        "int y = -1, x = -1; void go() { y = 1; x = 2; } int main() { while (t--) { «¦y = -1; x = -1; »cin >> n; go(); } }",
    ),
    "a grid that a case leaves marked": (
        "cpp",
        "bool v[9][9]; int main() { while (t--) { «¦for (auto &row : v) for (auto &cell : row) cell = 0; »cin >> n; v[y][x] = 1; } }",
    ),
    "the same in C": (
        "c",
        'int v[9][9]; int main() { while (t--) { «¦memset(v, 0, sizeof v); »scanf("%d", &n); v[y][x] = 1; } }',
    ),
    "the last fire alone": (
        "python",
        "«¦allFires = []\n»for y in a:\n  for x in b:\n    if g[y][x] == '*': «f = y, x¦allFires.append((y, x))»\n«¦for eachFire in allFires: f = eachFire[0], eachFire[1] »q.append(f)",
    ),
    "the last fire alone, in a field that lasts from case to case": (
        "java",
        "class A { «¦static java.util.List<int[]> allFires = new java.util.ArrayList<>(); »static int r, c; void read() { «¦allFires.clear(); »for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) if (g[y][x] == '*') { «r = y; c = x;¦allFires.add(new int[] {y, x});» } } void go() { «¦for (int[] eachFire : allFires) { r = eachFire[0]; c = eachFire[1]; »t[r][c] = 0; q.add(r, c); «¦} »} }",
    ),
    "the first fire of each row": (
        "python",
        "«if '*' in g[y]¦for at in [at for at, cell in enumerate(g[y]) if cell == '*']»:\n  q.append((y, «g[y].index('*')¦at»))",
    ),
    "the first fire of each row, kept in a variable": (
        "cpp",
        "void f() { «int x = s.find('*'); if (x >= 0) {¦for (int at = -1; (at = s.find('*', at + 1)) >= 0; ) { int x = at;» q.push({y, x}); } }",
    ),
    "a minimum that starts too low": (
        "cpp",
        "void f() { int t = «h + w¦1000000000»; t = min(t, a); if (t == «h + w¦1000000000») no(h + w); }",
    ),
    "a branch that another one hides": ("python", "if a < t: t = a\n«elif¦if» b < t: t = b"),
    "the same with braces": ("cpp", "void f() { if (a < t) t = a; «else ¦»if (b < t) t = b; }"),
    "the sides exchanged in every test": (
        "python",
        "if y < «w and x < h¦h and x < w»: a()\nif 0 <= v < «w and 0 <= u < h¦h and 0 <= u < w»: b()",
    ),
    "a flag that stays inside its function": (
        "python",
        "out = False\ndef go():\n  «¦global out\n  »out = True",
    ),
    "a line end read as a cell": ("c", 'void f() { scanf("«¦ »%c", &g[y][x]); }'),
    "a step too many": ("javascript", "function f(t) { return «++t¦t»; }"),
    "an exit status": ("python", "if a:\n  exit(«1¦0»)\nif b:\n  sys.exit(«-1¦0»)"),
    "off by one": ("java", "class A { int f(int t) { return t« + 1¦ + 2»; } }"),
    "a similar name": ("c", "void f(int i, int j) { seen[i][«i¦j»] = 1; }"),
    "rows for columns": ("cpp", "int h, w; void f() { cin >> «h >> w¦w >> h»; }"),
    "a cell that never burns": (
        "python",
        "fire = [[-1] * w for _ in rows]\nif ok and «t < fire[y][x]¦(fire[y][x] == -1 or t < fire[y][x])»:\n  go()",
    ),
    "a missing wall": (
        "javascript",
        "let g = read(); for (;;) { if (g[y][x] != '*'«¦ && g[y][x] != '#'») g[y][x] = '*'; }",
    ),
    "a test from a sibling": (
        "python",
        "y = x = 0\nif y < h and x < w: a()\nif y < h«¦ and x < w»: b(x)",
    ),
    "bounds before the grid that they guard": (
        "python",
        "y = x = 0\ng = [[0] * w]\nif y < h: a()\nif «¦y < h and »g[y][x]: b()",
    ),
    "the judge's word": ("c", 'int main() { puts("«impossible¦IMPOSSIBLE»"); }'),
    "a number in a string": ("c", r'int main() { printf("«0¦1»\n"); }'),
    "answers on one line": ("cpp", r'void f() { cout << t«¦ << "\n"»; printf("NO«¦\n»"); }'),
    "a cell that is taken twice": (
        "python",
        "a = [[-1] * w]\nwhile q:\n  y, x, t = q.pop()\n  «¦if a[y][x] != -1: continue\n  »a[y][x] = t",
    ),
    "functions that return nothing": (
        "cpp",
        "«int¦void» burn() { go(); } «int¦void» walk() { go(); } int main() { burn(); walk(); }",
    ),
    "the opposite test, with another number": (
        "c",
        "void f() { a[y][x] = 0; a[v][u] = -1; if (a[y][x] «== -1¦!= 0») go(); }",
    ),
    "a symbol too many": ("python", "if «a[y][x] in ('.', '@')¦a[y][x] == '.'»: go()"),
    "a time for never": ("c", "void f() { memset(t, «0¦0x3f», sizeof t); }"),
    "a redirection": ("cpp", 'int main() { «freopen("in.txt", "r", stdin);¦» run(); }'),
    "two steps swapped": (
        "python",
        "def burn(): pass\ndef walk(): pass\nwhile q:\n  «walk()\n  burn()¦\n  burn()\n  walk()»",
    ),
    "a queue left over": (
        "cpp",
        "queue<int> q;\nint main() {\n  while (t--) {\n    «¦q = {};\n    »cin >> n;\n    q.push(n);\n  }\n}",
    ),
    "a mark on entry, in a body without braces": (
        "java",
        "class A { boolean[][] seen; void f(int y, int x) { if (!seen[y][x]) «q.add(p(y, x));¦{ seen[y][x] = true; q.add(p(y, x)); }» } }",
    ),
    "a list as a queue": (
        "python",
        "«¦from collections import deque\n»q = «[]¦deque([])»\nq.append(1)\nq.«pop(0)¦popleft()»",
    ),
    "a bound that grows": (
        "cpp",
        "void f() { for (int i = 0«¦, waiting = q.size()»; i < «q.size()¦waiting»; i++) q.push(i); }",
    ),
    "an array one short": ("java", "class A { int[][] a = new int[«1000¦1005»][«1000¦1005»]; }"),
    "a size in a macro": ("c", "#define N «1000¦1005»\nchar a[N][N];"),
    "a small infinity": ("python", "NEVER = «9999¦1000000000»"),
    "an infinity of rows and columns": ("python", "never = «h + w¦1000000000»"),
    "an infinity just past the last time": ("python", "never = max(times) + «100¦1000000000»"),
    "a loop in a macro": (
        "cpp",
        "#define rep(i, n) for (int i = 0; i < n; i++)\nvoid f() { rep(i, 4) { if (a) «break¦continue»; } }",
    ),
    "an assignment as a test": ("c", "void f() { if (a[i][j] «=¦==» 'J') go(); }"),
    "shift on a long array": (
        "javascript",
        "let q = []; while («q.length¦(q.length - (q.head ??= 0))») { const c = «q.shift()¦q[q.head++]»; }",
    ),
    "one row many times": ("python", "t = [[0] * w«] * h¦ for _ in range(h)]»"),
    "an answer that a later cell overwrites": (
        "python",
        "out = False\nwhile q:\n  for y in q:\n    out = y == 0«¦\n    if out: break»\n    go()",
    ),
    "the fire spreads for each cell": (
        "python",
        "while q:\n  «y = q.popleft()\n  burn()\n  go(y)¦burn()\n  for _ in range(len(q)):\n    y = q.popleft()\n    go(y)»",
    ),
    "a start that is never tested": (
        "python",
        "def f(y, t):\n  «¦if y == 0: return t\n  »for d in ds:\n    ny = y + d\n    if ny == 0: return t + 1",
    ),
    "the same, where two loops give the step": (
        "c",
        "void f(int y, int x) { «¦if (y == 0 || x == 0) return; »for (int i = -1; i < 2; i++) for (int j = -1; j < 2; j++) if (y + i == 0 || x + j == 0) return; }",
    ),
    "the same, where the loop works out the next time": (
        "python",
        "def f(y, t):\n  «¦if y == 0: return t + 1\n  »for d in ds:\n    ny = d + y\n    nt = t + 1\n    if ny == 0: return nt + 1",
    ),
    "a wrong step in a table outside the functions": ("cpp", "int dy[] = {0, 1, 0, «1¦-1»};"),
    "a mark that marks nothing": ("java", "class A { void f() { v[y][x] = «false¦true»; } }"),
    "the latest time for the earliest": ("python", "best = «max¦min»(best, t)"),
    "a counter that is only set": ("python", "while q:\n  t «=¦+=» 1"),
    "an equals sign for a plus": (
        "c",
        "int dy[] = {0, 1, 0, -1}; void f() { int ny = y «=¦+» dy[i]; }",
    ),
    "the other half of a pair": ("cpp", "void f(P p) { go(p.first, p.«first¦second»); }"),
    "another field": ("javascript", "let p = q.shift(); go(p.row, p.«row¦column», p.column);"),
    "a cell that stays in the queue": (
        "cpp",
        "void f() { while (q.size()) { p = q.front(); «¦q.pop(); »go(p); } }",
    ),
    "two wrong bounds in one test": (
        "cpp",
        "int h, w; void f() { for (i = 0; i < h; i++) for (j = 0; j < w; j++) g[i][j] = 0; if («g[y][x] || y > h || x >= 0¦y < 0 || y >= h || x < 0 || x >= w || g[y][x]») return; }",
    ),
    "bounds that count from 1": (
        "java",
        "class A { void f() { if (y > h || x > w) return; if («y > 1 && x < w¦y >= 1 && y <= h && x >= 1 && x <= w») g[y][x] = 1; } }",
    ),
    "a neighbour that is read wherever it lies": (
        "python",
        "for y in range(h):\n for x in range(w):\n  g[y][x] = 0\nfor i, j in ways:\n a, b = y + i, x + j\n «¦if a < 0 or a >= h or b < 0 or b >= w: continue\n »go(g[a][b])",
    ),
    "a time that is compared before it is set": (
        "c",
        "void f() { if («me[a][b]¦me[y][x] + 1» < fire[a][b]) me[a][b] = me[y][x] + 1; }",
    ),
    "a missing not": ("cpp", "void f() { while («¦!»q.empty()) go(); }"),
    "a not too many": ("python", "if ok and «not ¦»seen[y][x]: go()"),
    "in for not in": ("python", "if (y, x) «¦not »in seen: go()"),
    "a cell for a list of cells": ("python", "q = deque(«start¦[start]»)"),
    "the same, written out": ("python", "q = deque(«[y, x]¦[[y, x]]»)"),
    "a caption before the answer": ("python", "print(«'Time:', ¦»t)"),
    "a long search that begins at each fire": (
        "python",
        "for y in ys:\n  if y in fires:\n    q.append(y)\n«    while q: go(q.pop(), LONG)¦while q: go(q.pop(), LONG)»\nend()".replace(
            "LONG", "a" * 300
        ),
    ),
    "a start that jumps the queue": ("cpp", "void f() { q.«push_front¦push_back»({y, x}); }"),
    "a mark for a row and a column that are queued in turn": (
        "cpp",
        "int v[9][9]; void f(int y, int x) { «¦v[y][x] = 1; »q.push(y); q.push(x); v[r][c] = 1; }",
    ),
    "a leftover beside the answer": ("cpp", 'void f() { cout << 2« << "1"¦» << endl; }'),
    "the person queued among the fires": (
        "javascript",
        "«¦let startRow = 0;\nlet startColumn = 0;\n»for (let i = 0; i < h; i++)\n  for (let j = 0; j < w; j++) {\n    if (a[i][j] == '@') «q.push([i, j]);¦{ startRow = i; startColumn = j; }»\n  }«¦\nq.push([startRow, startColumn]);»",
    ),
    "a banner that reads like an operator": (
        "c",
        'int a[9][9]; void f() { puts("===="); if («¦a[y][x] == 0 || »t < a[y][x]) go(); }',
    ),
    "a mark at a sum": (
        "python",
        "while q:\n  y, x = q.pop()\n  a[y][x] = 1\n  for u, v in d:\n    «¦a[y+u][x+v] = 1\n    »q.append((y+u, x+v))",
    ),
    "a mark for a cell that is queued as one number": (
        "python",
        "while q:\n  t, n = q.pop()\n  if a[y][x] == 0:\n    «¦a[y][x] = 0\n    »q.append((t + 1, y * w + x))",
    ),
    "a stack for a queue": ("python", "while q:\n  y, x = q.«pop()¦popleft()»"),
    "the value that std::fill gave": (
        "cpp",
        "int a[9][9]; void f() { std::fill(a[y], a[y] + w, -1); if (a[y][x] != «1¦-1») go(); }",
    ),
    "a mark for the start, as the search makes them": (
        "python",
        "g = read()\n«¦g[y][x] = '*'\n»q.append((y, x))\nwhile q:\n  r, c = q.pop()\n  g[r + 1][c] = '*'",
    ),
    "another symbol, and no double negative": (
        "python",
        "g = read()\nif «not g[y][x] == '#'¦g[y][x] == '.'»: go()",
    ),
    "a list that grows under its loop": (
        "python",
        "for y, x in «fires¦list(fires)»:\n  fires.append((y + 1, x))",
    ),
    "a start whose time is that of no fire": (
        "python",
        "t = [[0] * w for _ in rows]\nfor y in a:\n  for x in b:\n    «¦t[y][x] = 1\n    »q.append((y, x))\nprint(t[y][x])",
    ),
    "a search in depth that takes a detour": (
        "c",
        "int t[9][9]; void go(int y, int x) { int a = y + i, b = x + j; if (t[a][b] < f[a][b]«¦ && t[a][b] == t[y][x] + 1») go(a, b); }",
    ),
    "a search that has no result where there is no way out": (
        "python",
        'def go():\n  while q:\n    if a: return t«¦\n  return "IMPOSSIBLE"»',
    ),
    "a start that is not tested, where a cell is a pair": (
        "cpp",
        "void f() { P a = q.front(); «¦if (a.y == 0) return; »for (int k = 0; k < 4; k++) { P b = P(a.y + dy[k], a.x + dx[k]); if (b.y == 0) return; } }",
    ),
    "a neighbour for the cell in hand, in the first of two searches": (
        "python",
        "a, b = y + i, x + j\nif g[«a][b¦y][x»]: go()\na, b = r + i, c + j",
    ),
    "an edge with two sides": (
        "python",
        "for y in range(h):\n for x in range(w):\n  if «y == 0 or x == 0¦y == 0 or y == h - 1 or x == 0 or x == w - 1»: go(g[y][x])",
    ),
    "more nested calls": (
        "python",
        "«¦import sys\nsys.setrecursionlimit(10**6)\n»def go(n):\n  if n: go(n - 1)",
    ),
    "text before it that is not ASCII": ("python", "# 불 🔥\nif 불 «<=¦<» 사람: go()"),
}


def proposals(text, language, format="boj5427"):
    outline = Outline(text, EDITABLE[language], PROBLEMS[format])
    return [each for aim in ("logic", "room", "speed") for each in families.edits_for(outline, aim)]


def edited(text, language):
    return [spliced(text, each.splices) for each in proposals(text, language)]


@pytest.mark.parametrize(("grammar", "marked"), SLIPS.values(), ids=SLIPS)
def test_one_edit_mends_the_slip(grammar, marked):
    first, *rest = (piece.split("»") for piece in marked.split("«"))
    wrong, right = (
        first[0] + "".join(choice.split("¦")[side] + after for choice, after in rest)
        for side in (0, 1)
    )
    assert right.split() in [text.split() for text in edited(wrong, grammar)]


def test_a_start_on_the_edge_is_given_its_count_of_no_moves():
    text = 'print("YES")'
    edits = proposals(text, "python", "cses1194")
    assert r'print("YES\n0")' in [spliced(text, each.splices) for each in edits]


@pytest.mark.parametrize("never", ["1 << 10", "2**10", "10 ** 3"])
def test_a_small_number_for_never_is_raised_however_it_is_written(never):
    assert "never = 1000000000" in edited(f"never = {never}", "python")


def test_no_factor_is_raised_to_a_number_for_never():
    texts = edited("void f() { int most; most = 50 * 50; }", "c")
    assert not any("1000000000" in text for text in texts)


def test_no_statement_is_moved_out_of_a_block_that_it_would_leave_empty():
    def moves(body):
        edits = proposals(f"t = 0\nif a:\n  {body}\nprint(t)", "python")
        return [each for each in edits if each.family == "move" and len(each.splices) > 1]

    assert any(each.splices[0].node.text == "t += 1" for each in moves("t += 1\n  go()"))
    assert all(each.splices[0].node.text != "t += 1" for each in moves("t += 1"))


def test_no_edit_takes_the_assignment_from_a_variable_that_starts_without_a_value():
    texts = edited("void f(int r) { int t, u = 0; t = a[r]; u = t; put(t + u); }", "c")
    assert all("t =" in text for text in texts)
    assert not all("u = t" in text for text in texts)


@pytest.mark.parametrize("size", ["5", "12"])
def test_the_size_of_a_grid_is_raised_to_the_limit_and_never_by_one(size):
    texts = edited(f"fire = [[0] * {size} for _ in rows]", "python")
    assert {text.split()[4] for text in texts if "*" in text} == {size, "1005"}


def test_an_edit_at_a_suspect_line_keeps_the_cost_by_which_part_of_a_fix_is_judged():
    outline = Outline("a < b", EDITABLE["python"], PROBLEMS["boj5427"])
    plain, near = (families.edits_for(outline, "logic", lines)[0] for lines in ([], [1]))
    assert near.cost < near.cost + near.discount == plain.cost


def test_a_name_that_ends_a_repeat_is_tried_early_and_one_that_makes_one_never():
    texts = edited("y = x = 0\nif y < 0 or x < 0: go()\nif y > 9 or y > 9: go()", "python")
    assert any("y > 9 or x > 9" in text for text in texts[: len(texts) // 10])
    assert not any("y < 0 or y < 0" in text for text in texts)


def test_one_table_of_directions_is_never_given_to_both_coordinates():
    tables = "dy = [1, -1, 0, 0]\ndx = [0, 0, 1, -1]\n"
    right, wrong = (f"{tables}if q:\n a = y + dy[k]\n b = x + {name}[k]" for name in ("dx", "dy"))
    assert right in edited(wrong, "python")
    assert wrong not in edited(right, "python")


def test_a_write_to_another_place_is_tried_after_dropping_it():
    texts = edited("y = x = r = 0\nwhile q:\n  go(r)\n  a[y][x] = 0", "python")
    first = next(text for text in texts if "a[y][x]" not in text and "a[x][y]" not in text)
    assert "a[" not in first


def test_no_edit_gives_the_only_test_of_a_grid_to_another():
    grids = "a = {}\nb = {}\ny = x = 0\nif b[y][x]: b[y][x] = 1\nif a[y][x]: a[y][x] = 1"
    taken_over = "= 1\nif b[y][x]: a[y][x] = 1"
    assert not any(taken_over in text for text in edited(grids, "python"))
    assert any(taken_over in text for text in edited(f"{grids}\ngo(a[y][x])", "python"))


def test_no_edit_renames_a_variable_throughout():
    texts = edited("a = []\na.append(1)\nq = list(a)\nq.append(2)\nq.pop()", "python")
    assert all("q" in text for text in texts)


def test_a_large_constant_is_not_put_for_a_variable():
    texts = edited("mod = 1e9 + 7\nleft = 1\nwhile left > 0:\n  left -= 1", "python")
    assert not any("while mod" in text for text in texts)


def test_a_block_that_has_moved_and_been_indented_is_not_put_back_as_a_copy():
    moved = "for _ in q:\n  a()\n  b()\nc()\nd()\ne()\n"
    root = Outline(moved, EDITABLE["python"], PROBLEMS["boj5427"]).root
    assert [each.text for each in undoings("c()\nd()\ne()\na()\nb()\n", root)] == [""]


def test_an_if_is_dropped_whole_and_never_left_idle():
    texts = edited("void f() { for (;;) { if (a) continue; go(); } }", "c")
    assert "void f() { for (;;) {  go(); } }" in texts
    assert not any("{}" in text for text in texts)


def test_the_person_is_put_behind_the_fires_only_in_a_queue_that_they_share():
    text = """for y in ys:
  for x in xs:
    if a[y][x] == '@': q.append((y, x))
    if a[y][x] == '*': {}.append((y, x))"""
    shared, apart = ({e.family for e in proposals(text.format(n), "python")} for n in "qf")
    assert "person-last" in shared - apart


def test_a_variable_that_is_read_in_is_not_renamed_everywhere():
    text = "int h, e; int main() { cin >> h; for (int i = 0; i < h; i++) go(); e = 1; }"
    assert text.replace("> h", "> e").replace("< h", "< e") not in edited(text, "cpp")


def test_a_preferred_family_comes_sooner():
    outline = Outline("if t < u + 1: go()", EDITABLE["python"], PROBLEMS["boj5427"])
    usual, preferred = (
        [each.family for each in families.edits_for(outline, "logic", (), names)].index("drop")
        for names in ((), {"drop"})
    )
    assert preferred < usual


def test_no_edit_adds_nothing_to_a_counter():
    assert not any("= 0" in text for text in edited("while q:\n  time += 1", "python"))


def test_the_person_never_marks_a_cell_as_fire():
    text = """seen = [[False]]
while p:
  while f:
    y, x = f.popleft()
    a[y][x] = '*'
  for _ in p:
    y, x = p.popleft()
    if a[y][x] == '.' and not seen[y][x]:
      p.append((y, x))"""
    marks = [s.text for e in proposals(text, "python") if e.family == "mark" for s in e.splices]
    assert sorted(each.strip() for each in marks) == ["a[y][x] = '@'", "seen[y][x] = True"]


def test_edits_at_a_suspect_line_come_first_and_a_family_can_be_switched_off(monkeypatch):
    outline = Outline("a < b" + "\n" * 9 + "c < d", EDITABLE["python"], PROBLEMS["boj5427"])
    first = families.edits_for(outline, "logic", [10])[0]
    assert (first.family, spliced(outline.text, first.splices)[-6:]) == ("sign", "c <= d")
    monkeypatch.setattr(families, "FAMILIES", families.FAMILIES[1:])
    assert all(each.family != "sign" for each in families.edits_for(outline, "logic"))


def test_the_lines_shown_make_the_program_that_was_tested():
    original = read_source(LEARNERS / "p15.py").text
    for tested in edited(original, "python"):
        lines = original.split("\n")
        for line, before, after in line_edits(original, tested):
            assert lines[line - 1] == before
            lines[line - 1] = after
        shown = "\n".join(lines).split("\n")
        assert [*filter(str.strip, shown)] == [*filter(str.strip, tested.split("\n"))]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "#",
        "if (",
        "}{ ) for",
        "int main( { a[ = ; if () }",
        "x = (" * 40,
        'int main() { done("NO")\n cout << "YES"; }',
    ],
)
@pytest.mark.parametrize("grammar", EDITABLE)
def test_text_that_the_grammar_cannot_read_gives_edits_within_it(grammar, text):
    assert all(s.end <= len(text) for each in proposals(text, grammar) for s in each.splices)


def test_a_variable_that_reads_like_a_prototype_is_known_only_after_its_declaration():
    text = "int area(Grid); int main() { Grid rows; early(); Grid copy(rows); late(); }"
    outline = Outline(text, EDITABLE["cpp"], PROBLEMS["boj5427"])
    early, late = outline.all("call")
    assert not outline.knows(["copy"], early)
    assert outline.knows(["copy"], late)
    assert "area" not in outline.variables


def test_a_pop_inside_a_nested_function_is_no_part_of_the_loop():
    text = "while (t--) { const step = () => { const [x, y] = q.pop(); go(x, y); }; step(); }"
    assert all(each.family != "one-tick" for each in proposals(text, "javascript"))


def test_a_queue_that_is_no_plain_variable_gets_a_loop_for_one_tick():
    text = "void f() { while (!q[0].empty()) { q[0].pop(); go(); } }"
    assert any(each.family == "one-tick" for each in proposals(text, "cpp"))


@pytest.mark.parametrize(
    ("before", "after", "shorter"),
    [
        ("a and b", "b and b", {"b"}),
        ("g[y][x] != 1 and g[y][x] != 2", "g[y][x] == 0 and g[y][x] != 2", {"g[y][x] == 0"}),
        ("y < h", "y < h and a and b", {"y < h and a", "y < h and b"}),
        ("ny == 0 or nx == 0", "y == 0 or x == 0", set()),
        ("y < h and g[y][x] != 1", "y < h and g[y][x] == 0", set()),
        ("0 < y and 0 < x and g[y][x]", "0 <= y and 0 <= x and g[y][x]", set()),
        ("g[y][x] != 1 and g[y][x] != 2", "g[y][x] != 1 and g[y][x] != 2 and a", set()),
    ],
)
def test_only_a_test_that_an_edit_may_have_made_idle_is_tried_without(before, after, shorter):
    original, changed = (
        Outline(f"if {test}: go()", EDITABLE["python"], PROBLEMS["boj5427"])
        for test in (before, after)
    )
    texts = {spliced(changed.text, [splice]) for splice in maybe_needless(changed, original)}
    assert texts == {f"if {test}: go()" for test in shorter}


def test_a_condition_is_left_alone_if_an_edit_elsewhere_has_only_copied_from_it():
    text = "if g[y][x] != 0 or g[y][x] == -1: go()\nif {}: stop()"
    original, changed = (
        Outline(text.format(test), EDITABLE["python"], PROBLEMS["boj5427"])
        for test in ("g[y][x] == -1", "g[y][x] != 0")
    )
    assert not list(maybe_needless(changed, original))


def test_a_loop_that_only_prints_is_dropped_alone_but_a_string_that_speaks_of_printing_stays():
    text = "'print(1)'\nfor row in g:\n  print(row)\nprint('YES')\nprint(n)\nprint(way)"
    drops = (each for each in proposals(text, "python") if each.family == "debugging")
    texts = {" ".join(spliced(text, each.splices).split()) for each in drops}
    assert "'print(1)' print('YES') print(n) print(way)" in texts
    assert all(each.startswith("'print(1)'") for each in texts)


def test_zero_does_not_stand_for_unvisited_in_a_grid_of_directions():
    text = "int way[9][9]; void f() { for (int k = 0; k < 4; k++) if (ok(y, x)) way[y][x] = k; }"
    assert not any("way[y][x] == 0" in each for each in edited(text, "c"))
    assert any("way[y][x] == 0" in each for each in edited(text.replace("k = 0", "k = 1"), "c"))


def test_a_wrong_bound_is_corrected_sooner_than_it_is_dropped():
    text = "int h, w, g[9][9]; void f(int y, int x) { if (y + 1 < w && g[y + 1][x]) go(h); }"
    outline = Outline(text, EDITABLE["c"], PROBLEMS["boj5427"])
    texts = [spliced(text, each.splices) for each in families.edits_for(outline, "logic")]
    assert texts.index(text.replace("< w", "< h")) < texts.index(text.replace("y + 1 < w && ", ""))
    assert not any("if (g[" in each for each in texts[: texts.index(text.replace("&&", "||"))])


def test_the_persons_cell_is_not_marked_with_the_fires_symbol():
    text = (
        "while go:\n  y, x = fire.pop()\n  if g[y][x] == '.':\n    g[y][x] = '*'\n"
        "    fire.append((y, x))\n  if g[y][x] == '.':\n    me.append((y, x))\n"
    )
    outline = Outline(text, EDITABLE["python"], PROBLEMS["boj5427"])
    added = {splice.text.strip() for each in marks.added(outline) for splice in each.splices}
    assert "g[y][x] = '@'" in added
    assert "g[y][x] = '*'" not in added


def test_a_number_is_not_put_for_a_letter():
    texts = edited("kind, time = q.pop()\nif kind == '@': go(time)\na[y][x] = kind", "python")
    assert not any(text.endswith("= time") for text in texts)


def test_memset_is_not_given_a_number_that_is_huge_only_by_accident():
    assert not any("t, 1," in text for text in edited("void f() { memset(t, 0, 9); }", "c"))


def test_a_comparison_with_the_number_for_never_gets_no_case_for_that_number():
    texts = edited("fire = [[0] * w]\nif fire[y][x] > 0: go()", "python")
    assert not any("fire[y][x] == 0 or fire[y][x] > 0" in text for text in texts)


def test_a_print_in_a_comment_is_no_print():
    outline = Outline("void f() { go(); /* cout << 1; */ }", EDITABLE["cpp"], PROBLEMS["boj5427"])
    assert not prints(outline.root)
    assert prints(Outline("console.log(1)", EDITABLE["javascript"], outline.problem).root)


def test_only_an_array_with_one_size_gets_room_for_every_cell():
    text = "int rows[50], seen[50][50];"
    texts = [spliced(text, each.splices) for each in proposals(text, "c", "boj3055")]
    assert [each for each in texts if "5005" in each] == ["int rows[5005], seen[50][50];"]


def test_a_search_in_breadth_is_not_kept_to_shortest_ways():
    text = (
        "while q:\n  y, x = q.pop(0)\n  a, b = y + u, x + v\n  if t[a][b]: continue\n  q.append(a)"
    )
    assert not any(each.family == "shortest-ways" for each in proposals(text, "python"))
    walk = text.replace("q.append(a)", "go(a)")
    assert any(each.family == "shortest-ways" for each in proposals(walk, "python"))


@pytest.mark.parametrize(("format", "may_end"), [("boj4179", True), ("boj5427", False)])
def test_no_edit_ends_a_program_that_has_more_cases_to_read(format, may_end):
    text = "int main() { while (t--) { if (out) { cout << 1; break; } } }"
    texts = [spliced(text, each.splices) for each in proposals(text, "cpp", format)]
    assert any("return 0" in each for each in texts) == may_end


def test_no_mark_is_added_beside_the_one_that_a_cell_already_gets():
    text = "t = [[-1] * w for _ in r]\nif t[y][x] == -1:\n  t[y][x] = 0\n  q.append((y, x))\n"
    assert not [each for each in proposals(text, "python") if each.family == "mark"]


def test_the_counter_of_a_macros_loop_is_known_inside_it_alone():
    text = "#define rep(i, n) for (int i = 0; i < n; i++)\nvoid g(int k) {}\nvoid f() { rep(k, 4) { go(); } stop(); }"
    outline = Outline(text, EDITABLE["cpp"], PROBLEMS["boj4179"])
    assert [outline.knows(["k"], call) for call in outline.all("call")] == [True, False]
