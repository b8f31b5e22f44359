"""Programs that misbehave in a Job Object, and what is left of them afterwards."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

from fire_escape.errors import FireEscapeError
from fire_escape.judge.commands import started
from fire_escape.judge.run.program import launched
from fire_escape.judge.run.runs import KEPT_OF_A_FLOOD, MEGABYTE, Allowance

PYTHON = [sys._base_executable, "-S", "-c"]
ROOMY = Allowance(seconds=60, memory=500 * MEGABYTE, output=MEGABYTE)

# A grandchild with no console, whose parent is gone. It ends by itself in two minutes.
ESCAPEE = """
import subprocess as s, sys, time
start = '''
import subprocess as s, sys
sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(120)"]
quiet = dict.fromkeys(["stdin", "stdout", "stderr"], s.DEVNULL)
print(s.Popen(sleeper, creationflags=s.DETACHED_PROCESS, **quiet).pid)
'''
escapee = int(s.check_output([sys.executable, "-S", "-c", start]))
"""

# `check`, with a thread that delivers a signal as a console would, once the file "go" exists.
# A thread that waited on standard input would keep Windows from loading NumPy.
INTERRUPTIBLE = """
import os, signal, sys, threading, time
from fire_escape import cli
def interrupt(number):
    while not os.path.exists("go"):
        time.sleep(0.05)
    signal.raise_signal(number)
threading.Thread(target=interrupt, args=[int(sys.argv.pop(1))], daemon=True).start()
cli.run()
"""


def run_python(source, data=b"", env=None, **limits):
    program = launched([*PYTHON, source])
    return program(data, ROOMY._replace(**limits), env)


def test_each_run_gets_its_own_input_and_output():
    program = launched([*PYTHON, "print(open(0).read(), end='')"])
    runs = [program(data, ROOMY) for data in (b"a long\none\n", b"short")]
    assert [(run.stdout, run.read_input) for run in runs] == [
        (b"a long\none\n", True),
        (b"short", True),
    ]


def test_no_shell_is_used():
    words = ["%PATH%", "&", "*", 'a "b" c\\', "불"]
    program = launched([*PYTHON, "import sys; print(ascii(sys.argv[1:]))", *words])
    assert program(b"", ROOMY).stdout.decode() == ascii(words) + "\n"


def test_a_program_may_ignore_a_large_input():
    run = run_python("print(1)", b"." * 5_000_000)
    assert (run.stdout, run.status, run.stopped, run.read_input) == (b"1\n", 0, None, False)


@pytest.mark.parametrize(
    "source",
    [
        "while True: pass",
        "import time; time.sleep(120)",
        "import os, time; os.close(1); os.close(2); time.sleep(120)",
        "import os\nwhile True: os.write(2, b'x' * 9999)",
    ],
)
def test_a_hang_is_stopped(source):
    run = run_python(source, seconds=0.5)
    assert run.stopped == "time"
    assert len(run.stderr) <= 4096


def test_the_time_of_a_child_counts():
    busy = "import time\nwhile time.process_time() < 0.6: pass"
    assert run_python(f"import subprocess; subprocess.run({[*PYTHON, busy]})").seconds > 0.5


def test_a_flood_is_stopped():
    run = run_python("while True: print('y' * 999, end='')")
    assert (run.stopped, len(run.stdout)) == ("output", KEPT_OF_A_FLOOD)


def test_both_ends_of_standard_error_are_kept():
    run = run_python("import sys; sys.exit('head\\n' + 'x\\n' * 99999 + 'tail')")
    assert (run.status, run.stderr[:7], run.stderr[-7:]) == (1, "head\nx\n", "x\ntail\n")


def test_text_in_the_code_page_is_understood():
    run = run_python("import sys; print('\xb0C'); sys.exit('\xb0F')", env={"PYTHONUTF8": "0"})
    assert (run.stdout.decode(), run.stderr) == ("\xb0C\n", "\xb0F\n")


def test_memory_is_what_the_program_touches():
    run = run_python("import mmap, time; x = mmap.mmap(-1, 900 << 20); time.sleep(0.3)")
    assert (run.stopped, run.status) == (None, 0)
    assert MEGABYTE < run.peak_bytes < 60 * MEGABYTE


def test_the_memory_limit_holds_for_a_family_together():
    hog = "import time; x = b'x' * (60 << 20); time.sleep(120)"
    source = f"import subprocess; subprocess.Popen({[*PYTHON, hog]}); {hog}"
    assert run_python(source, memory=120 * MEGABYTE).stopped == "memory"


def test_many_processes_are_stopped(monkeypatch):
    monkeypatch.setattr("fire_escape.judge.run.monitoring.MOST_PROCESSES", 4)
    sleeper = [*PYTHON, "import time; time.sleep(120)"]
    source = f"import subprocess\nfor _ in range(5): p = subprocess.Popen({sleeper})\np.wait()"
    assert run_python(source).stopped == "processes"


def test_a_crash_is_told_from_an_exit_status():
    crash = run_python("import faulthandler; faulthandler._read_null()")
    assert (crash.status, crash.exception) == (-signal.SIGSEGV, 0xC0000005)
    failure = run_python("import os; os._exit(-1)")
    assert (failure.status, failure.exception) == (0xFFFFFFFF, None)


def test_what_is_no_program_is_refused(folder):
    (script := folder / "main.py").write_text("print(1)")
    with (
        pytest.raises(FireEscapeError, match="leave out the --"),
        started([str(script)]) as program,
    ):
        program(b"", ROOMY)


@pytest.mark.parametrize("ending", ["", "while True: print(' ' * 999)"])
def test_nothing_outlives_a_run(ending):
    run = run_python(f"{ESCAPEE}print(escapee, flush=True)\n{ending}")
    assert not psutil.pid_exists(int(run.stdout))


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGBREAK, 149), (0, 1)]
)
def test_nothing_outlives_the_command(number, status, folder):
    """Two sources are checked on threads, for which the main one must not wait blindly."""
    note = folder / "pids"
    tell = f"print(escapee, os.getpid(), file=open({str(note)!r}, 'a', 1))"
    for name in ("a.py", "b.py"):
        (folder / name).write_text(f"import os\n{ESCAPEE}{tell}\ntime.sleep(120)", "utf-8")
    flags = [folder, "--format", "boj4179", "--time-limit", "100", "--unconfined"]
    command = [sys.executable, "-c", INTERRUPTIBLE, str(int(number)), "check", *flags]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE) as check:
        while not (note.exists() and note.read_text().endswith("\n")):
            assert check.poll() is None
            time.sleep(0.05)
        started = [psutil.Process(int(pid)) for pid in note.read_text().split()]
        if number:
            (folder / "go").touch()
        else:
            check.kill()
        assert b"Traceback" not in check.communicate(timeout=60)[1]
    assert check.returncode == status
    assert not psutil.wait_procs(started, timeout=0 if number else 30)[1]
