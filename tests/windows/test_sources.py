"""Source files, built with whichever tools are on the path."""

import ctypes
import sys

import pytest

from fire_escape.judge.languages.building import CompileError, built
from fire_escape.judge.languages.sources import read_source
from fire_escape.judge.run.crashes import STACK_OVERFLOW
from fire_escape.judge.run.program import located
from fire_escape.judge.run.runs import MEGABYTE, Allowance

IS_WINE = hasattr(ctypes.windll.ntdll, "wine_get_version")
ROOMY = Allowance(seconds=60, memory=1000 * MEGABYTE, output=MEGABYTE)

DEEP_C = """#include <stdio.h>
int depth(int n) { volatile char room[200]; room[0] = 1; return n ? depth(n - 1) + room[0] : 0; }
int main() { int n; scanf("%d", &n); printf("%d\\n", depth(n)); return 0; }
"""
DEEP_JAVA = """public class Main {
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
    public static void main(String[] args) {
        System.out.println(depth(new java.util.Scanner(System.in).nextInt()));
    }
}
"""
NODE = """const path = process.platform === "linux" ? "/dev/stdin" : "./sample.txt";
console.log(Number(require("fs").readFileSync(path)));
"""


def needing(tool, *values):
    reason = f"there is no {tool} on the path"
    skip = pytest.mark.skipif(not located(tool), reason=reason)
    return pytest.param(*values, marks=skip, id=tool)


def saved(path, text):
    """As Notepad did on Korean Windows."""
    comment = "#" if path.suffix == ".py" else "//"
    path.write_text(f"{comment} 불이 먼저\n{text}", "cp949", newline="\r\n")
    return read_source(path)


@pytest.mark.parametrize("stem", ["불 풀이", "ไฟ"], ids=["Hangul", "Thai"])
@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        pytest.param(".py", "print(int(open('/dev/stdin').read()))", id="python"),
        needing("gcc", ".c", DEEP_C),
        needing("g++", ".cpp", DEEP_C),
        needing("javac", ".java", DEEP_JAVA),
        needing("node", ".js", NODE),
    ],
)
def test_a_source_runs_as_on_the_judge(stem, suffix, text, folder):
    with built(saved(folder / (stem + suffix), text)) as program:
        run = program(b"300000\n", ROOMY)
    assert (run.stdout, run.stderr, run.status, run.read_input) == (b"300000\n", "", 0, True)
    assert [path.stem for path in folder.iterdir()] == [stem]
    assert not program.folder.exists()


@pytest.mark.parametrize(
    "suffix",
    [".py", needing("g++", ".cpp"), needing("javac", ".java"), needing("node", ".js")],
)
def test_a_compile_error_names_the_line_and_no_folder(suffix, folder):
    source = saved(folder / f"my answer{suffix}", "int int (")
    with pytest.raises(CompileError, match=rf"my answer\{suffix}(:|., line )2") as error:
        built(source).__enter__()
    assert "fire-escape-" not in str(error.value)


@pytest.mark.skipif(IS_WINE, reason="Wine ends a thread whose stack is full, with no exception")
@pytest.mark.parametrize("suffix", [needing("gcc", ".c")])
def test_a_stack_overflow_is_known_for_one(suffix, folder):
    with built(saved(folder / f"deep{suffix}", DEEP_C)) as program:
        assert program(b"-1\n", ROOMY).exception == STACK_OVERFLOW


@pytest.mark.parametrize("suffix", [needing("node", ".js")])
def test_node_may_use_the_stack_that_it_has(suffix, folder):
    text = """const down = (n) => (n ? down(n - 1) + 1 : 0);
        try { down(-1); } catch (error) { console.log(error.name, down(30000)); }"""
    with built(saved(folder / f"deep{suffix}", text)) as program:
        assert program(b"", ROOMY).stdout == b"RangeError 30000\n"


def test_a_learners_script_is_not_taken_for_a_tool(folder, monkeypatch):
    (folder / "node.js").touch()
    (folder / "a.exe").touch()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PATH", sys.base_prefix)
    assert [located(name) for name in ("node", "a", "./a", "./a.exe")] == [None, *["a.exe"] * 3]
