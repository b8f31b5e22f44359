"""The build that C and C++ share."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from threading import Lock

from fire_escape.judge.languages.editing import (
    HOSTS,
    NEEDLESS_ELSE,
    SWITCH,
    Slip,
    host_job,
    metered,
)
from fire_escape.judge.languages.portability import spellable_name
from fire_escape.judge.languages.record import (
    BuildJob,
    Crashes,
    Probes,
    Start,
    Traits,
    first_that_compiles,
)
from fire_escape.judge.run.monitoring import STACK_BYTES

FLAGS = {
    "judge": ["-O2"],
    "watch": ["-O0"],
    "sanitize": [
        *("-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
        "-D_GLIBCXX_ASSERTIONS",
    ],
}
SANITIZERS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
PROBES = Probes(
    "FeProbe.h",
    "(std::)?(cout|printf|puts|putchar)",
    prefix="FeProbe_",
    slow_take=r"\.erase\(\w+\.begin\(\)\)$",
)
CRASHES = Crashes(
    frame=r"^\s+#\d+ 0x.* [^\s/]+\.(?i:c|cc|cpp|cxx|c\+\+):(\d+)",
    needs_sanitizers=True,
)

_standard_of: dict[Path, str] = {}  # what a file has compiled with, for its edited copies
_choosing: dict[Path, Lock] = defaultdict(Lock)  # held while that is being found out


def build_with_gcc(
    job: BuildJob,
    language: str,
    standards: Mapping[str, str],
    driver: tuple[Path, Path],
    headers: Callable[[list[str]], list[str]] = lambda command: [],
) -> Start:
    """`standards` has the judges' name for each. `driver` goes before and after a LeetCode
    solution, and `headers` adds to a command.

    A support file is included before the source if it is a header, and otherwise linked to it.
    """
    [compiler], source = job.tools(), job.source
    files = [job.write(spellable_name(source.path), source.text)]
    if job.driven:
        files = ["-include", str(driver[0]), "-include", *files, str(driver[1])]
    for path in job.support:
        files = ["-include", path, *files] if path.endswith((".h", ".hpp")) else [*files, path]
    program = str(job.folder / "program.exe")
    flags = [*FLAGS[job.kind], "-DONLINE_JUDGE", "-DBOJ", "-w", "-pipe"]
    stack = job.stack_bytes or STACK_BYTES
    if sys.platform == "win32":  # a judge's stack, and no DLL of some other GCC on the PATH
        flags += [f"-Wl,--stack,{stack}", "-static"]
    elif sys.platform == "darwin":  # where the limit of a process ends at 64 MB
        flags += [f"-Wl,-stack_size,{stack:#x}"]

    def attempt(standard: str) -> None:
        command = [compiler, f"-std={standard}", *flags]
        rest = ["-o", program, "-x", language, *files, "-lm"]
        scratch = dict.fromkeys(("TMPDIR", "TMP"), str(job.folder))
        job.compile([*command, *headers(command), *rest], scratch)

    # An old GCC, such as that of Dev-C++, does not know the first standards.
    too_old = "unrecognized command|invalid value .*-std="
    if job.kind == "judge":
        with _choosing[source.path]:
            standard, is_needed = first_that_compiles(standards, attempt, too_old)
            _standard_of[source.path] = standard
    else:
        guesses = _standards_for_a_copy(source.path, *standards)
        standard, is_needed = first_that_compiles(guesses, attempt, too_old)
    traits = Traits()
    if is_needed and not job.driven:
        build, run = source.language.by_hand
        traits = Traits(standards[standard], by_hand=(f"{build} -std={standard}", run))
    return Start([program], SANITIZERS if job.kind == "sanitize" else {}, traits=traits)


def _standards_for_a_copy(path: Path, usual: str, *others: str) -> Iterator[str]:
    """It may be built beside the file itself. If its first guess fails, it waits for that."""
    yield (guess := _standard_of.get(path, usual))
    with _choosing[path]:
        known = _standard_of.get(path)
    yield from {known} - {guess} if known else others


SLIPS = (
    NEEDLESS_ELSE,
    Slip(0.8, {r'(scanf ?\(")(%c)': r"\1 \2"}),  # or else it reads the line ends as cells
    Slip(0.3, {r"(FILE ?\* ?\w+ ?= ?)?freopen ?\(.*?\);": ""}),
    Slip(0.6, {r"\b1e1\d\b": "1e9"}),  # which an `int` can hold
    Slip(1.6, {r"(memset ?\( ?\w+ ?, ?)(0|-1)\b": r"\g<1>0x3f"}),  # "never" as a huge time
)


def with_host(job: BuildJob) -> BuildJob:
    """The job of a host. In a `sanitize` one, an index outside its array is a crash."""
    linkage = '#ifdef __cplusplus\nextern "C"\n#endif\nint FIRE_ESCAPE_BURN(void);\n'
    header = job.write("host.h", f"{linkage}extern int {SWITCH}[];\n")
    host, more = "screen.c", ["-x", "none", "host.o"]
    if sys.platform == "win32":
        wrapped = ("malloc", "calloc", "realloc", "free", "fclose", "atexit", "exit")
        host, more = "screen_windows.c", [*more, *(f"-Wl,--wrap={name}" for name in wrapped)]
    elif sys.platform == "linux":  # bound at the start, libraries are not bound again in each fork
        more.append("-Wl,-z,now")
    if sys.platform != "win32":  # a missing result harms only an optimised build, as the judge's is
        checks = "return,bounds" if job.kind == "sanitize" else "return"
        more += [f"-fsanitize={checks}", "-fsanitize-undefined-trap-on-error"]
    # Apart from the source, whose headers would be forced on it too.
    job.compile([*job.tools(), "-w", "-pipe", "-x", "c", "-c", str(HOSTS / host), "-o", "host.o"])
    text = metered(job.source.text, "FIRE_ESCAPE_BURN()", ",")
    return host_job(job._replace(support=[header]), text, *more)
