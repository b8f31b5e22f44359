"""Python, run by the interpreter that runs fire-escape, or by PyPy."""

import json
import os
import re
import sys
import sysconfig
from dataclasses import replace
from glob import glob

from fire_escape.errors import FireEscapeError
from fire_escape.judge.languages.editing import HOSTS, CellList, Editing, Slip
from fire_escape.judge.languages.record import (
    DRIVERS,
    BuildJob,
    Crashes,
    Language,
    Probes,
    Start,
    Traits,
)
from fire_escape.language import N_, gettext

_DEEPER_PATH = str(DRIVERS / "deep_recursion"), os.environ.get("PYTHONPATH")  # a command needs both
_LONG_STRING = re.compile(r"""(?s)(\"{3}|'{3}).*?\1""")
_IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))")


def _build(job: BuildJob) -> Start:
    """A support file is a module that the source can import."""
    name, text = job.source.path.name, job.source.text
    job.write(name, text)
    modules = _imported_by(text)
    standard = modules <= sys.stdlib_module_names
    # On Windows, the python.exe of a virtual environment only starts another.
    is_direct = standard and sys.platform == "win32"
    executable = vars(sys)["_base_executable"] if is_direct else sys.executable
    python = [*(job.tools() or [executable, "-P"]), "-B", "-X", "utf8", *["-S"] * standard]
    env = {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "", "PYTHON_COLORS": "0"}
    if job.support:
        env["PYTHONPATH"] = str(job.folder / "support")
    # Apart from the source, since PyPy lets a script import what lies beside it.
    (job.folder / "compiled").mkdir()
    program = str(job.folder / "compiled" / "program.pyc")
    driver = "leetcode.py" if job.driven else "script.py"
    job.compile([*python, "-S", str(DRIVERS / "to_bytecode.py"), name, driver, program], env)
    packages = () if standard else tuple(path for path in sys.path if path.endswith("-packages"))
    return Start([*python, program], env, packages, Traits(modules=modules))


def _imported_by(text: str) -> frozenset[str]:
    r"""
    >>> sorted(_imported_by("import os.path as p, sys\n# import re\nif 1: from math import inf"))
    ['math', 'os', 'sys']
    """
    lists = _IMPORT.findall(re.sub("#.*", "", _LONG_STRING.sub("", text)))
    return frozenset(
        name for each in lists for name in re.findall(r"(?:^|,)\s*(\w+)", "".join(each))
    )


def _code_of_notebook(data: bytes) -> str:
    """The code cells as one program. Commands to the notebook, such as `%time`, become comments."""
    try:
        notebook = json.loads(data)
        cells = ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
    except (ValueError, LookupError, TypeError, AttributeError):
        raise FireEscapeError(gettext("this is damaged, or is no Jupyter notebook")) from None
    if "python" not in str(language).lower() or not "".join(cells).strip():
        raise FireEscapeError(gettext("this notebook has no Python code"))
    return re.sub(r"(?m)^(?=%%?[a-z]|![a-z./ ])", "# ", "\n\n".join(cells) + "\n")


def _build_host(job: BuildJob) -> Start:
    start = _build(job)
    host = [str(HOSTS / "screen.py"), *[str(DRIVERS / "leetcode.py")] * job.driven]
    return start._replace(command=[*start.command[:-1], *host])


_LIST_AS_A_QUEUE = {
    r"\bNAME\.pop\(0\)": r"\1.popleft()",
    r"\bNAME ?= ?(\[.*\]|list\(\))(?= *$)": r"\1 = deque(\2)",
    r"\A(?![\s\S]*import .*deque)": "from collections import deque\n",
}
_CELL_FOR_A_LIST = {r"\bdeque\((\w+|\([^()]+\)|\[[^][()]+,[^][()]+\])\)": r"deque([\1])"}
EDITING = Editing(
    _build_host,
    each_waiting="for _ in range(len({queue})):",
    each_place="for at in [at for at, cell in enumerate({row}) if cell == {symbol}]:",
    copying="list({queue})",
    deepening=("import sys", "sys.setrecursionlimit(10**6)"),
    cell_list=CellList(
        "{cells} = []", "{cells}.append({cell})", "for {cell} in {cells}:", "({row}, {column})"
    ),
    shortening="del {cells}[:{count}]",
    slips=(
        Slip(2, {r"\belif\b": "if"}),
        Slip(0.3, {r"^sys\.std(in|out) ?= ?open.*": ""}),
        Slip(0.6, {r"\[(\[.*\].*)\] ?\* ?(\w+|\(.*\))": r"[\1 for _ in range(\2)]"}),
        *(Slip(1.5, {r"\.pop\(\)": first}) for first in (".popleft()", ".pop(0)")),
        Slip(1.5, _CELL_FOR_A_LIST),
        Slip(0.5, _LIST_AS_A_QUEUE, "speed"),
    ),
    is_typed=False,
    has_braces=False,
    integer="",
    comment="#",
    end="",
    crash="1 / 0",
    both="and",
    either="or",
    negation="not ",
    true="True",
)


_CPYTHON = Language(
    "python",
    "Python",
    (".py",),
    _build,
    documents={".ipynb": _code_of_notebook},
    reads=(
        sys.executable,
        f"{sys.prefix}/pyvenv.cfg",
        sysconfig.get_path("stdlib"),
        *glob(f"{sys.base_prefix}/lib/*.so*"),
    ),
    looks_in=tuple(map(os.path.realpath, filter(None, sys.path[1:]))),
    launcher=r"py|python\d*",
    by_hand=("", "python {source}" if sys.platform == "win32" else "python3 {source}"),
    grammar="python",
    editing=EDITING,
    probes=Probes(
        "FeProbe.py",
        "print|write",
        slow_take=r"\.pop\(0\)$",
        heading='FeProbe = __import__("FeProbe")\n',
        has_braces=False,
    ),
    time=(3, 2),
    memory=(2, 32),
    crashes=Crashes(
        frame=r'File "(?!<frozen|.*[/\\][Ll]ib[/\\]).*", line (\d+)',
        lists_inwards=True,
        missing_file="No such file or directory: '(.+)'",
        overflow="RecursionError",
        overflow_advice=N_(
            "Python allows about 1,000 nested calls. Use a queue or a loop, or call "
            "sys.setrecursionlimit(10**6)."
        ),
        deeper={
            "PYTHONPATH": os.pathsep.join(filter(None, _DEEPER_PATH)),
            "PYTHONDONTWRITEBYTECODE": "1",
        },
        stack_is_the_tools=True,
    ),
)
PYPY = replace(
    _CPYTHON,
    title="PyPy3",
    tools=(("pypy3",),),
    launcher=r"pypy\d*",
    by_hand=("", "pypy3 {source}"),
    memory=(2, 128),
)
PYTHON = replace(_CPYTHON, faster=PYPY)
