"""Java."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from glob import glob
from pathlib import Path

from fire_escape.judge.languages.editing import (
    GROWING_BOUND,
    HOSTS,
    NEEDLESS_ELSE,
    SWITCH,
    CellList,
    Editing,
    Slip,
    host_job,
    metered,
)
from fire_escape.judge.languages.portability import spellable_name
from fire_escape.judge.languages.record import (
    DRIVERS,
    BuildJob,
    CompileError,
    Crashes,
    Language,
    Probes,
    Start,
    Traits,
    first_that_compiles,
)
from fire_escape.judge.languages.syntax import parse
from fire_escape.language import N_, gettext

LEAN_JVM = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto")
QUICK_JVM = "-XX:TieredStopAtLevel=1"
JUDGES_HEAP = ("-Xms1024m", "-Xmx1920m")
JUDGES_STACK_BYTES = 512 << 20
JUDGES_JVM = ("-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1")
ENVIRONMENT = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}  # for a name in Hangul

_NOISE = re.compile(r"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""")
_TYPES = re.compile(r"[{}]|\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)")


def _build(job: BuildJob) -> Start:
    """A support file is compiled along with the source."""
    javac, java = job.tools()
    text, classes = job.source.text, job.folder / "classes"
    code = _NOISE.sub(" ", text)
    files = list(job.support)
    if job.driven:
        package = re.search(r"\bpackage\s+[\w.]+\s*;", code)
        driver = (DRIVERS / "LeetCodeDriver.java").read_text()
        imports = " ".join(re.findall(r"^import .*\*;", driver, re.MULTILINE))
        heading = package[0] if package else ""
        text = text.replace(heading, f"{heading}{imports} ", 1)
        files.append(job.write("LeetCodeDriver.java", heading + driver))
        files.append(str(DRIVERS / "Pair.java"))
    public = _public_type(code)
    name = public or Path(spellable_name(job.source.path)).stem
    files.append(job.write(f"{name}.java", text))
    classes.mkdir()
    jvm = [f"-J{flag}" for flag in (*LEAN_JVM, QUICK_JVM, "-Xss64m")]
    # Concatenation through StringBuilder saves each run the linking of a call site.
    flags = ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-XDstringConcat=inline"]
    command = [javac, *jvm, *flags, "-cp", str(classes), "-d", str(classes), *files]

    def attempt(release: str) -> None:
        job.compile([*command, *["--release", release] * bool(release)], ENVIRONMENT)

    # Learners choose Java 11. With no release, the JDK compiles as its own.
    releases = ["11", ""] if job.kind == "judge" and not job.driven else [""]
    dialect = None
    if first_that_compiles(releases, attempt, "--release|release version")[1]:
        dialect = "Java 16+"
        with suppress(CompileError):
            attempt("15")
            dialect = "Java 15"
    main = _main_class(classes, ("LeetCodeDriver", public, "Main", "Solution", name))
    named = ".".join([*main.split(".")[:-1], public]) if public else main
    traits = Traits(dialect, None if job.driven else named, bool(public))
    traits = traits._replace(by_hand=_by_hand(job.source.path, code, main))
    return Start([java, *jvm_flags(job), "-cp", str(classes), main], ENVIRONMENT, traits=traits)


def _by_hand(path: Path, code: str, main: str) -> tuple[str, str] | None:
    """`java FILE` runs the first class, and `javac` wants the file named after the public one."""
    first = re.search(r"\b(?:class|interface|enum|record)\s+([\w$]+)", code)
    if first and first[1] == main.rpartition(".")[2]:
        return None
    if _public_type(code) not in (None, path.stem):
        return "", ""
    return "javac -d classes {source}", f"java -cp classes {main}"


def jvm_flags(job: BuildJob) -> list[str]:
    own = JUDGES_HEAP if job.kind == "judge" else [QUICK_JVM]
    return [*LEAN_JVM, *own, f"-Xss{job.stack_bytes or JUDGES_STACK_BYTES}", *JUDGES_JVM]


def _public_type(code: str) -> str | None:
    """The outermost public class, after which Java wants the file named."""
    depth = 0
    for found in _TYPES.finditer(code):
        if found[1] and not depth:
            return found[1]
        depth += {"{": 1, "}": -1}.get(found[0], 0)
    return None


def _main_class(classes: Path, preferred: Sequence[str | None]) -> str:
    marks = (b"\0\4main", b"([Ljava/lang/String;)V")  # as the table of constants spells them
    mains = [
        path
        for path in sorted(classes.rglob("*.class"))
        if all(mark in path.read_bytes() for mark in marks)
    ]
    if not mains:
        raise CompileError(gettext("No class has a method public static void main(String[] args)."))
    best = next((path for name in preferred for path in mains if path.stem == name), mains[0])
    return ".".join(best.relative_to(classes).with_suffix("").parts)


def _build_host(job: BuildJob) -> Start:
    host = "fire_escape.Screen"
    text = metered(_lenient(job.source.text), f"{host}.burn()", " &&")
    text = re.sub(r"\bSystem\s*\.\s*exit\b", f"{host}.exit", text).replace(SWITCH, f"{host}.ON")
    every_error = ("-Xmaxerrs", "9999", "-XDshould-stop.ifError=FLOW")
    start = _build(host_job(job, text, *every_error, "-g:none", str(HOSTS / "Screen.java")))
    *java, classes, main = start.command
    unverified = ("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote")
    java[1:1] = *unverified, "-Xmx512m", "-XX:MetaspaceSize=64m"
    return start._replace(command=[*java, classes, host, classes, main])


def _lenient(text: str) -> str:
    """A switch hides from Java that a variable is set, or that a method returns, on every path."""
    added = []
    for node in parse(text, "java").all("function", "declarator"):
        type, body, above = node.part("type"), node.part("body"), node.parent or node
        if type and body and type.text != "void":
            added += [(body.start + 1, " if (true) {"), (body.end - 1, "} throw new Error(); ")]
        elif above.type == "local_variable_declaration" and not node.part("value"):
            zeros = {"boolean_type": "false", "integral_type": "0", "floating_point_type": "0"}
            zero = "[" not in node.text and zeros.get((above.part("type") or node).type)
            added.append((node.end, f" = {zero or 'null'}"))
    for at, more in sorted(added, reverse=True):
        text = text[:at] + more + text[at:]
    return text


EDITING = Editing(
    _build_host,
    copying="new java.util.ArrayList<>({queue})",
    cell_list=CellList(
        making="java.util.List<{type}> {cells} = new java.util.ArrayList<>();",
        adding="{cells}.add({cell});",
        each="for ({type} {cell} : {cells})",
        pair="new int[] {{{row}, {column}}}",
        pair_type="int[]",
        parameter="java.util.List<{type}> {cells}",
        alone="java.util.Collections.singletonList({cell})",
    ),
    shortening="{cells}.subList(0, {count}).clear()",
    slips=(
        GROWING_BOUND,
        NEEDLESS_ELSE,
        Slip(0.3, {r"System\.set(In|Out)\(.*\);": ""}),
    ),
    imports={
        r"class (Buffered|InputStream|OutputStream|IOExc|PrintW|StreamTok)": "import java.io.*;",
        r"class \w*(List|Queue|Deque|Tokenizer|Scanner|Map|Set)\b|Arrays": "import java.util.*;",
    },
    words_in_a_build=14_000,  # Java refuses a method of 64 KB
    crash="1 / 0 > 0",
)


JAVA = Language(
    "java",
    "Java",
    (".java",),
    _build,
    tools=(("javac",), ("java",)),
    package="default-jdk",
    reads=tuple(glob("/etc/java*")),
    launcher="java",
    by_hand=("", "java {source}"),
    starts_slowly=True,
    grammar="java",
    editing=EDITING,
    probes=Probes("FeProbe.java", "print(ln|f)?|write", is_appended=True),
    time=(2, 1),
    memory=(2, 16),
    crashes=Crashes(
        frame=r"^\s+at (?!java\.|jdk\.).*\.java:(\d+)",
        missing_file=r"FileNotFoundException: (.+) \(|NoSuchFileException: (.+)",
        overflow="StackOverflowError",
        overflow_advice=N_(
            "Use a queue or a loop, or a larger stack: Baekjoon starts Java with -Xss512m."
        ),
        deeper={"JDK_JAVA_OPTIONS": "-Xss512m"},
    ),
)
