from contextlib import ExitStack
from dataclasses import replace

import pytest
from submitted import LEARNERS, needs, source_of

from fire_escape.judge.languages.building import built
from fire_escape.judge.languages.python import PYPY
from fire_escape.judge.languages.sources import read_source
from fire_escape.judge.languages.syntax import parse
from fire_escape.judge.trace.events import MOST_EVENTS
from fire_escape.judge.trace.flow import deciders, guards_of, reads_in
from fire_escape.judge.trace.tracer import TO_TRACE, Tracers, tracer_for

AWKWARD = {
    "main.py": """\
import collections
class Cell:
    def __init__(self, r): self.r = r
def f(a, *rest, b=2):
    "doc"
    for u, v in [(1, 2)]: a += u * v
    return a, b
len = id = list = 0
q = collections.deque(Cell(r) for r in range(3))
grid = {(0, 1): 5}
x = y = grid[0, 1]
row = [*str(x).zfill(2)]
if not q or (n := q.popleft().r) > 1: pass
elif x is not None: x, y = f(x, b=y or 7)
print(x, y, f"{n}")
""",
    "main.cpp": """\
#include <cstdio>
#include <queue>
#include <tuple>
#include <vector>
#define rep(i, n) for (int i = 0; i < n; i++)
struct Cell { int r, c; };
void nothing() {}
void pass_on() { return nothing(); }
int main() {
    int n = 2, x, y, pipe = 1;
    int sized[n][n];
    std::vector<std::vector<bool>> seen(n, std::vector<bool>(n));
    std::queue<std::tuple<int, int>> q;
    std::queue<Cell> cells;
    q.push({7, 5}), cells.push({1, 0});
    std::tie(x, y) = q.front();
    rep(i, n) rep(j, n) sized[i][j] = i + j, seen[i][j] = true;
    auto [r, c] = cells.front();
    if (seen[r][c] && sized[r][c] == pipe) pass_on();
    printf("%d %d %d\\n", x, y, c);
}
""",
    "main.c": """\
#include <stdio.h>
typedef struct { int r, c; } Cell;
Cell queue[4];
int tail, grid[3][3];
int main(void) {
    int *first = &grid[0][0], k;
    queue[tail++] = (Cell){7, 5};
    for (k = 0; k < 2; k++) if (!grid[k][k]) grid[k][k]++; else break;
    printf("%d %d %d\\n", queue[0].r, queue[0].c, *first - 1);
    return 0;
}
""",
    "Main.java": """\
package study;
import java.util.*;
public class Main {
    static class Cell { int r; Cell(int r) { super(); this.r = r; } }
    public static void main(String[] args) {
        Deque<Cell> q = new ArrayDeque<>();
        int x, y = 5; char c = 'a'; long z = 0;
        q.add(new Cell(7));
        outer: while (true) { switch (c) { case 'a': x = q.poll().r; break outer; } }
        System.out.println(x + " " + y + " " + z);
        System.out.close();
    }
}
""",
    "main.js": """\
const q = [{ r: 7, c: 5 }]
let grid = [[0]], n = 0
const { r, c } = q.shift()
q.push({ r, c })
if (grid[1]?.[0]) n++
else for (const [a] of grid) n += a
console.log(r, c, n)
""",
}
TOOLS = {"main.cpp": "g++", "main.c": "gcc", "Main.java": "javac", "main.js": "node"}


def traced(source, data=b"", **options):
    with tracer_for(source) as tracer:
        return tracer.trace(data, **options)


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[needs(TOOLS[name])] if name in TOOLS else []) for name in AWKWARD],
)
def test_probes_leave_awkward_code_working(name):
    trace = traced(source_of(AWKWARD[name], name))
    assert (trace.run.stdout.split(), trace.run.status) == ([b"7", b"5", b"0"], 0)
    assert [each.site.kind for each in trace.events].count("print") == 1
    assert any(each.value in ([7, 5], [7], [[0], [1], [2]]) for each in trace.events)


@needs("pypy3")
def test_probes_work_under_pypy():
    trace = traced(replace(source_of(AWKWARD["main.py"], "main.py"), language=PYPY))
    assert (trace.run.stdout.split(), trace.run.status) == ([b"7", b"5", b"0"], 0)


def test_two_comparisons_are_not_read_as_a_template():
    text = "bool f(int i, int j, int m) { return !(i < 0 || j < 0 || i >= m || j >= m); }"
    found = [node.text for node in parse(text, "cpp").all("compare")]
    assert found == ["i < 0", "j < 0", "i >= m", "j >= m"]


@needs("g++")
@pytest.mark.parametrize("size", ["#define SIDE 4", "const int SIDE = 4;"])
def test_a_grid_of_a_fixed_size_is_known_under_a_parameters_name(size):
    text = f"""{size}
int grid[SIDE][SIDE];
void put(int (*table)[SIDE]) {{ table[1][2] = 9; }}
int main() {{ put(grid); int seen = grid[1][2]; }}
"""
    reads = (each for each in traced(source_of(text, "main.cpp")).events if each.rows)
    assert [each.origin and each.origin.line for each in reads if each.line == 4] == [3]


def test_a_chain_of_calls_changes_its_first_receiver():
    source = "words = {}\nwords.setdefault(0, []).append(7)\nprint(words)\n"
    [read] = reads_in(traced(source_of(source)).events[-1])
    assert read.origin.line == 2


def test_a_test_knows_its_deciding_part_and_where_the_value_came_from():
    source = """\
grid = [[0] * 2 for _ in range(2)]
def put(table, r):
    table[r][1] = 9
def is_free(r):
    return r >= 0 and grid[r][1] < 5
put(grid, 1)
for r in (0, 1):
    if not is_free(r):
        continue
    print(r)
"""
    events = traced(source_of(source)).events
    passed, refused = (e for e in events if e.site.kind == "test" and e.line == 8)
    [part] = deciders(refused)
    [read] = reads_in(part)
    assert (part.site.node.text, read.keys, read.value) == ("grid[r][1] < 5", (1, 1), 9)
    assert read.origin.line == 3
    assert [read.origin.line for read in reads_in(deciders(passed)[-1])] == [1]
    [printed] = (each for each in events if each.site.kind == "print")
    assert guards_of(printed.site.node) == {refused.site.node: False}


def test_a_return_that_calls_another_function_is_still_followed():
    source = """\
def is_inside(r):
    return r >= 0
def is_free(r):
    return is_inside(r) and r > 5
if is_free(1):
    print(1)
"""
    assert [part.site.node.text for part in deciders(traced(source_of(source)).events[-1])] == [
        "r > 5"
    ]


@pytest.mark.parametrize("use", ["f(i, 0, 3)", "rep(i, 3)"])
def test_a_loop_macro_may_have_one_letter_or_stand_on_another(use):
    macros = "#define f(i, a, b) for (int i = a; i < b; i++)\n#define rep(i, n) f(i, 0, n)\n"
    [loop] = parse(f"{macros}int main() {{ int n = 0; {use} {{ n++; }} }}", "cpp").all("for")
    assert [each.text for each in loop.statements] == ["n++;"]


@needs("g++")
def test_a_macro_that_ends_its_own_statement_is_kept_apart_from_the_next():
    text = """\
#include <iostream>
#define FAST std::ios::sync_with_stdio(false); // no more is needed
#define _ std::cin.tie(0);
#define quit(word) { std::cout << word; \\
    return 0; }
#define cin(a) std::cin >> a;
using namespace std;
int main() { _
    FAST
    int n = 1, m = 2;
    cin >> n;
    if (n > m) quit(min(n, m))
    cout << "few";
}
"""
    trace = traced(source_of(text, "a.cpp"), b"0")
    assert trace.run.stdout == b"few"
    writes = [(e.line, e.value) for e in trace.events if e.site.kind == "write"]
    assert writes == [(10, 1), (10, 2), (11, 0)]


def test_a_semicolon_in_a_comment_does_not_make_a_macro_a_statement():
    [sizes] = parse("#define N 9 // not 8;\nint sizes[] = {N, 1};", "cpp").all("list")
    assert [each.kind for each in sizes.parts] == ["name", "number"]


def test_an_endless_run_is_bounded():
    trace = traced(source_of("n = 0\nwhile n >= 0:\n    n += 1\n"), seconds=0.3, is_long=True)
    assert trace.run.stopped == "time"
    assert trace.silenced
    assert 0 < len(trace.events) <= MOST_EVENTS


@pytest.mark.parametrize("imitation", ["999999,1", "-1", "0,{", '"a"'])
def test_output_that_imitates_a_probe_drops_the_trace(imitation):
    assert traced(source_of(f"x = 1\nprint('\\x1e' + {imitation!r} + '\\x1f')\n")).events == []


@pytest.mark.slow
@needs("javac")
@pytest.mark.parametrize("name", ["p03.java", "p05.js", "p10.cpp"])
def test_a_traced_learner_prints_what_the_plain_one_does(name):
    data = b"1\n5 4\n#####\n#@...\n#..##\n#*.##\n"
    with built(read_source(LEARNERS / name)) as plain, tracer_for(plain.source) as tracer:
        assert tracer.trace(data).run.stdout == plain(data, TO_TRACE).stdout == b"4\n"


@pytest.mark.slow
@needs("gcc")
def test_what_scanf_has_read_is_not_said_to_come_from_an_earlier_fill():
    text = """#include <stdio.h>
#include <string.h>
char a[9][9];
int main() {
    memset(a, 0, sizeof a);
    scanf(" %c", &a[0][0]);
    if (a[0][0] == '#') puts("wall");
}"""
    with tracer_for(source_of(text, "a.c")) as tracer:
        *_, read = (e for e in tracer.trace(b"#").events if e.site.kind == "read" and e.rows)
    assert read.origin.line == 6


@pytest.mark.slow
@needs("g++")
def test_an_element_of_a_vector_of_bool_is_a_truth():
    text = "#include <vector>\nint main() { std::vector<bool> a(2); a[1] = true; return !a[1]; }"
    events = traced(source_of(text, "a.cpp")).events
    assert [repr(each.value) for each in events if each.rows] == ["True", "True"]


@pytest.mark.slow
@needs("g++")
def test_the_bytes_that_pad_a_struct_are_not_reported():
    text = """\
struct Entry { int row; bool burns; };
int main() {
    Entry one, two;
    __builtin_memset(&one, 9, sizeof one);
    one.row = 5, one.burns = true;
    two = one;
}
"""
    events = traced(source_of(text, "a.cpp")).events
    assert [each.value for each in events if each.site.node.text == "two"][-1] == [5, 1]


@pytest.mark.slow
@needs("g++")
@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_the_largest_numbers_are_reported_exactly(name):
    text = "int main() { long long a; a = 9223372036854775807; a = -a - 1; a = 0; }"
    writes = [each for each in traced(source_of(text, name)).events if each.site.kind == "write"]
    assert [each.value for each in writes[-3:]] == [2**63 - 1, -(2**63), 0]


def test_a_source_is_given_probes_once_and_then_runs_as_its_plain_build_does():
    source = source_of("print(open('in.txt').read())")
    with ExitStack() as builds:
        plain, tracers = builds.enter_context(built(source)), Tracers(builds)
        begun = tracers.begin(source)()
        tracer = tracers.of(plain.reading(["in.txt"]))
        assert tracer.program.folder == begun.program.folder
        assert tracer.trace(b"7").run.stdout.split() == [b"7"]
    assert not begun.program.folder.exists()


def test_a_break_out_of_an_inner_loop_guards_nothing_after_that_loop():
    tree = parse("if a:\n  while b:\n    if c: break\n  if d: exit()\ngo()\n", "python")
    assert {test.text for test in guards_of(tree.all("call")[-1])} == {"d"}


def test_an_element_comes_from_the_line_that_sets_its_whole_row():
    source = "grid = [[0], [0]]\ngrid[1] = [7]\nprint(grid[1][0])\n"
    [read] = reads_in(traced(source_of(source)).events[-1])
    assert read.origin.line == 2


def test_a_field_comes_from_the_write_to_its_own_grid_though_another_has_had_that_name():
    text = """\
from types import SimpleNamespace
def fill(grid, n):
    grid[0][0] = SimpleNamespace(time=n)
def show(grid):
    print(grid[0][0].time)
first = [[None]]
second = [[None]]
for each, n in (first, 1), (second, 2):
    fill(each, n)
show(first)
"""
    with tracer_for(source_of(text)) as tracer:
        events = tracer.trace(b"").events
    writes = [each for each in events if each.site.kind == "write" and each.rows]
    [read] = (each for each in events if each.site.node.text == "grid[0][0].time")
    assert read.origin is writes[0]
