"""C++."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from fire_escape.judge.languages.editing import GROWING_BOUND, Editing
from fire_escape.judge.languages.gcc import CRASHES, PROBES, REDIRECTION, build_with_gcc, with_host
from fire_escape.judge.languages.record import DRIVERS, BuildJob, CompileError, Language, Start

STANDARDS = {f"gnu++{year}": f"C++{year}" for year in (17, 14, 20, 11, 98)}
EVERYTHING = "bits/stdc++.h"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "fire-escape")

_precompiling = Lock()


def _build(job: BuildJob) -> Start:
    driver = DRIVERS / "leetcode.hpp", DRIVERS / "leetcode.cpp"
    return build_with_gcc(job, "c++", STANDARDS, driver, partial(_headers, job))


def _headers(job: BuildJob, command: list[str]) -> list[str]:
    """Flags that provide the header of the whole library, which only GCC has, and speed it up."""
    flags = ["-idirafter", str(DRIVERS / "include")]
    if not job.driven and EVERYTHING not in job.source.text:
        return flags
    is_usual = job.kind != "sanitize" and "-std=gnu++17" in command
    if is_usual and sys.platform == "linux" and Path(command[0]).name == "g++":
        with _precompiling, suppress(OSError, CompileError):
            _precompile(job, command)
            flags += ["-I", str(CACHE)]
    # GCC takes a precompiled header only before any other code.
    return flags + ["-include", EVERYTHING] * (job.driven or bool(job.support))


def _precompile(job: BuildJob, command: list[str]) -> None:
    """Keep one for each kind of build. GCC picks the one that fits, or else reads the header."""
    compiler = os.stat(command[0])
    key = hashlib.sha256(repr((command, compiler.st_mtime, compiler.st_size)).encode()).hexdigest()
    kept = CACHE / f"{EVERYTHING}.gch" / f"{job.kind}-{key[:16]}"
    if kept.exists():
        return
    kept.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=CACHE) as folder:
        apart = BuildJob(job.source, Path(folder))  # from the source, which has no say in it
        header = apart.write("all.h", f"#include <{EVERYTHING}>\n")
        apart.compile([*command, "-x", "c++-header", header, "-o", "all.gch"], {"TMPDIR": folder})
        os.replace(apart.write("next.h", f"#include_next <{EVERYTHING}>\n"), CACHE / EVERYTHING)
        os.replace(Path(folder, "all.gch"), kept)
    for outdated in set(kept.parent.glob(f"{job.kind}-*")) - {kept}:
        outdated.unlink()


EDITING = Editing(
    lambda job: _build(with_host(job)),
    emptying="{queue} = {{}}",
    slips=(REDIRECTION, GROWING_BOUND),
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
