"""C++."""

import hashlib
import os
import re
import sys
from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from fire_escape.judge.languages.editing import GROWING_BOUND, CellList, Editing
from fire_escape.judge.languages.gcc import CRASHES, PROBES, SLIPS, build_with_gcc, with_host
from fire_escape.judge.languages.record import DRIVERS, BuildJob, CompileError, Language, Start

STANDARDS = {f"gnu++{year}": f"C++{year}" for year in (17, 14, 20, 11, 98)}
EVERYTHING = "bits/stdc++.h"
USUAL = ("iostream", "queue")  # most of what any other program spends on its headers
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "fire-escape")

_precompiling: dict[Path, Lock] = defaultdict(Lock)


def _build(job: BuildJob) -> Start:
    driver = DRIVERS / "leetcode.hpp", DRIVERS / "leetcode.cpp"
    return build_with_gcc(job, "c++", STANDARDS, driver, partial(_headers, job))


def _headers(job: BuildJob, command: list[str]) -> list[str]:
    """Flags that provide the header of the whole library, which only GCC has, and save time."""
    flags = ["-idirafter", str(DRIVERS / "include")]
    wants_all = job.driven or EVERYTHING in job.source.text
    if "-std=gnu++17" in command and sys.platform == "linux" and Path(command[0]).name == "g++":
        with suppress(OSError, CompileError):
            if wants_all:
                _precompile(job, command, EVERYTHING, f"#include_next <{EVERYTHING}>\n")
                flags += ["-I", str(CACHE)]
            elif _leading_includes(job.source.text).issuperset(USUAL):
                text = "".join(f"#include <{each}>\n" for each in USUAL)
                flags += ["-include", str(_precompile(job, command, "usual.h", text))]
    # GCC takes a precompiled header only before any other code.
    return flags + ["-include", EVERYTHING] * (wants_all and (job.driven or bool(job.support)))


def _leading_includes(text: str) -> set[str]:
    r"""Those that no macro or other code can affect, and that may therefore be read first.

    >>> _leading_includes("// fire\n#include<queue>\n#define int long\n#include <map>")
    {'queue'}
    """
    code = re.sub(r"(?s)//.*?\n|/\*.*?\*/", "\n", text)
    head = re.match(r"(\s*#\s*include\s*<[\w./]+>)*", code)
    assert head
    return set(re.findall("<(.*?)>", head[0]))


def _precompile(job: BuildJob, command: list[str], name: str, text: str) -> Path:
    """Keep one for each kind of build. GCC picks the one that fits, or else reads the header."""
    compiler = os.stat(command[0])
    key = hashlib.sha256(repr((command, compiler.st_mtime, compiler.st_size)).encode()).hexdigest()
    kept = CACHE / f"{name}.gch" / f"{job.kind}-{key[:16]}"
    with _precompiling[kept]:
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            _keep_compiled(job, command, text, CACHE / name, kept)
    return CACHE / name


def _keep_compiled(job: BuildJob, command: list[str], text: str, header: Path, kept: Path) -> None:
    with TemporaryDirectory(dir=CACHE) as folder:
        apart = BuildJob(job.source, Path(folder))  # from the source, which has no say in it
        path = apart.write("all.h", text)
        apart.compile([*command, "-x", "c++-header", path, "-o", "all.gch"], {"TMPDIR": folder})
        os.replace(path, header)
        os.replace(Path(folder, "all.gch"), kept)
    for outdated in set(kept.parent.glob(f"{job.kind}-*")) - {kept}:
        outdated.unlink()


EDITING = Editing(
    lambda job: _build(with_host(job)),
    emptying="{queue} = {{}}",
    zeroing="for (auto &row : {grid}) for (auto &cell : row) cell = 0",
    cell_list=CellList(
        making="std::vector<{type}> {cells};",
        adding="{cells}.push_back({cell});",
        each="for (auto {cell} : {cells})",
        pair="{{{row}, {column}}}",
        pair_type="std::vector<int>",
        parameter="std::vector<{type}> {cells}",
        alone="{{{cell}}}",
    ),
    shortening="{cells}.erase({cells}.begin(), {cells}.begin() + {count})",
    slips=(*SLIPS, GROWING_BOUND),
    imports={
        r"#include <[\w./]+>(?=[\u2019'])": r"\g<0>",
        "not declared|not a member|does not name a": f"#include <{EVERYTHING}>",
    },
    words_in_a_build=100_000,
    declares_first=True,
)


CPP = Language(
    "cpp",
    "C++",
    (".cpp", ".cc", ".cxx", ".c++"),
    _build,
    tools=(("g++", "clang++", "c++"),),
    package="g++",
    reads=(str(CACHE),),
    by_hand=("g++ -O2 -DONLINE_JUDGE {source} -o {executable}", "{executable}"),
    grammar="cpp",
    editing=EDITING,
    probes=PROBES,
    crashes=CRASHES,
)
