"""JavaScript, run by Node.js."""

import os
import re
import struct
import sys
from contextlib import suppress

from fire_escape.judge.languages.editing import (
    GROWING_BOUND,
    HOSTS,
    NEEDLESS_ELSE,
    CellList,
    Editing,
    Slip,
)
from fire_escape.judge.languages.record import (
    DRIVERS,
    BuildJob,
    Crashes,
    Language,
    Probes,
    Start,
    first_that_compiles,
)
from fire_escape.language import N_

JUDGES_STACK_KILOBYTES = 65536

_PLATFORM = re.compile(r"""(?<![\w.$])(process\.platform\b|(os|require\(.os.\))\.platform\(\))""")


def _build(job: BuildJob) -> Start:
    """A support file, named *.cjs, is loaded before the source."""
    [node], name = job.tools(), job.source.path.name
    text, script = job.source.text, os.path.join(".", name)
    if sys.platform != "linux":  # many ask, to choose between standard input and a file of samples
        text = _PLATFORM.sub("`linux`", text)
    if job.driven:
        text += "\n" + (DRIVERS / "leetcode.js").read_text()
    job.write(name, text)

    def attempt(kind: str) -> None:
        job.write("package.json", f'{{"type": "{kind}"}}')
        job.compile([node, "--check", script])

    first_that_compiles(("commonjs", "module"), attempt)
    stack = job.stack_bytes * 9 // 10 >> 10 if job.stack_bytes else _stack_kilobytes(node)
    flags = [f"--stack-size={stack}", *(f"--require={p}" for p in job.support)]
    return Start([node, *flags, script], {"NO_COLOR": "1"})


def _stack_kilobytes(node: str) -> int:
    """The judge's, or on Windows what fits the stack that the executable's header asks for.

    Told of more than it has, Node there may fail before the first line.
    """
    if sys.platform == "darwin":  # which gives a process a little less than the judge does
        return JUDGES_STACK_KILOBYTES * 9 // 10
    if sys.platform != "win32":
        return JUDGES_STACK_KILOBYTES
    reserved = 1 << 20  # the least of any Node, which a .cmd file may start
    with suppress(OSError, struct.error), open(node, "rb") as file:
        if (head := file.read(4096)).startswith(b"MZ"):
            [header] = struct.unpack_from("<I", head, 0x3C)
            [reserved] = struct.unpack_from("<I", head, header + 96)
    return min(reserved * 9 // 10 // 1024, JUDGES_STACK_KILOBYTES)


def _build_host(job: BuildJob) -> Start:
    [node] = job.tools()
    return Start([node, str(HOSTS / "screen.cjs"), *[str(DRIVERS / "leetcode.js")] * job.driven])


_ONE_ROW_FOR_ALL = {
    r"(?:new )?Array\(([^()]+)\)\.fill\(((?:new )?Array\(.*\))\)": (
        r"Array.from({ length: \1 }, () => \2)"
    )
}
_WITH_A_HEAD = {
    r"(?<== )NAME\.shift\(\)(?!\.)": r"\1[\1.head++]",
    r"\bNAME\.length\b(?! ?=[^=])": r"(\1.length - (\1.head ??= 0))",
}
EDITING = Editing(
    _build_host,
    each_waiting="for (let waiting = {queue}.length; waiting > 0; waiting--)",
    emptying="{queue}.length = 0",
    each_place="for (let at = -1; (at = {row}.{find}({symbol}, at + 1)) >= 0; )",
    copying="[...{queue}]",
    cell_list=CellList(
        "const {cells} = [];", "{cells}.push({cell});", "for (const {cell} of {cells})"
    ),
    shortening="{cells}.splice(0, {count})",
    slips=(
        GROWING_BOUND,
        NEEDLESS_ELSE,
        Slip(0.6, _ONE_ROW_FOR_ALL),
        Slip(1.5, {r"\.pop\(\)": ".shift()"}),
        Slip(0.5, _WITH_A_HEAD, "speed"),
    ),
    is_typed=False,
    integer="let ",
    crash="null.crash",
)


JAVASCRIPT = Language(
    "javascript",
    "JavaScript",
    (".js", ".cjs", ".mjs"),
    _build,
    tools=(("node", "nodejs"),),
    package="nodejs",
    launcher="node(js)?",
    by_hand=("", "node {source}"),
    grammar="javascript",
    editing=EDITING,
    probes=Probes("FeProbe.cjs", "log|write", slow_take=r"\.shift\(\)$"),
    time=(3, 2),
    memory=(2, 0),
    crashes=Crashes(
        frame=r"^\s+at (?!.*node:).*\.[cm]?js:(\d+)",
        missing_file="ENOENT.*open '(.+)'",
        overflow="Maximum call stack size",
        overflow_advice=N_(
            "Use a queue or a loop, or a larger stack: Baekjoon starts Node with "
            "--stack-size=65536."
        ),
        stack_is_the_tools=True,
    ),
)
