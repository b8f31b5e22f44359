"""Programs that misbehave, and what is left of them afterwards."""

import os
import signal
import subprocess
import sys

import psutil
import pytest
from support import COMMAND
from terminal import read_until

from fire_escape.judge.run.program import execute, launched
from fire_escape.judge.run.runs import KEPT_OF_A_FLOOD, MEGABYTE, Allowance, Job
from fire_escape.judge.run.threads import side_by_side
from fire_escape.judge.run.warden import with_stack

ROOMY = Allowance(seconds=60, memory=500 * MEGABYTE, output=MEGABYTE)

# A grandchild in a session of its own, whose parent is gone. It ends by itself in two minutes.
ESCAPEE = """
import os, sys, time
told, tell = os.pipe()
if not os.fork():
    os.setsid()
    if not os.fork():
        os.write(tell, b"%d\\n" % os.getpid())
        time.sleep(120)
    os._exit(0)
escapee = int(os.read(told, 99))
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands orphans over")


def run_python(source, data=b"", **limits):
    program = launched([sys.executable, "-S", "-c", source])
    return program(data, ROOMY._replace(**limits))


def test_each_run_gets_its_own_input_and_output():
    program = launched(["cat"])
    outputs = [program(data, ROOMY).stdout for data in (b"a long one", b"short", b"")]
    assert outputs == [b"a long one", b"short", b""]


def test_no_shell_is_used():
    program = launched(["echo", "$HOME", ";", "*"])
    assert program(b"", ROOMY).stdout == b"$HOME ; *\n"


def test_a_program_may_ignore_a_large_input():
    run = run_python("print(1)", b"." * 5_000_000)
    assert (run.stdout, run.status, run.stopped) == (b"1\n", 0, None)


@pytest.mark.parametrize(
    "source",
    [
        "while True: pass",
        "import time; time.sleep(120)",
        "import os, time; os.close(1); os.close(2); time.sleep(120)",
        "import os, signal; os.kill(os.getpid(), signal.SIGSTOP)",
        "import os\nwhile True: os.write(2, b'x' * 9999)",
    ],
)
def test_a_hang_is_stopped(source):
    run = run_python(source, seconds=0.2)
    assert run.stopped == "time"
    assert len(run.stderr) <= 4096


def test_a_flood_is_stopped():
    run = run_python("while True: print('y' * 999)")
    assert (run.stopped, len(run.stdout)) == ("output", KEPT_OF_A_FLOOD)


def test_the_end_of_standard_error_is_kept():
    run = run_python("import os; os.write(2, b'x' * 99999 + b'\\xff the end'); os._exit(3)")
    assert run.status == 3
    assert run.stderr.endswith("xx\\xff the end")


def test_the_head_of_standard_error_is_kept():
    run = run_python("import os; os.write(2, b'StackOverflowError\\n' + b'at f\\n' * 9999)")
    assert run.stderr.startswith("StackOverflowError\nat f\n")


@on_linux
def test_memory_that_children_share_counts_once():
    source = "import os, time\nx = b'x' * (60 << 20)\nos.fork(); os.fork(); time.sleep(0.5)"
    assert 60 * MEGABYTE < run_python(source).peak_bytes < 150 * MEGABYTE


def test_runs_side_by_side_keep_their_order_and_stop_when_left():
    source = "import time; time.sleep(float(word := input())); print(word)"
    program = launched([sys.executable, "-S", "-c", source])
    runs = side_by_side(lambda data: program(data, ROOMY), [b"0.1", b"0", b"9999"], width=2)
    assert [next(runs).stdout, next(runs).stdout] == [b"0.1\n", b"0\n"]
    runs.close()
    assert not [child for child in psutil.Process().children(True) if source in child.cmdline()]


def test_memory_is_the_programs_own():
    ballast = b"x" * (100 * MEGABYTE)
    assert run_python("pass").peak_bytes < len(ballast) / 3
    assert run_python("b'x' * (60 << 20)").peak_bytes > 60 * MEGABYTE


@pytest.mark.parametrize("ending", ["", "import time; time.sleep(120)"])
def test_the_memory_limit_holds_for_brief_and_lasting_use(ending):
    assert run_python(f"x = b'x' * (80 << 20); {ending}", memory=50 * MEGABYTE).stopped == "memory"


def test_many_processes_are_stopped():
    source = "import os, time\nfor _ in range(80): os.spawnlp(os.P_NOWAIT, 'sleep', 'sleep', '120')"
    assert run_python(f"{source}\ntime.sleep(120)", memory=2**40).stopped == "processes"


@on_linux
@pytest.mark.parametrize("ending", ["", "time.sleep(120)"])
def test_nothing_outlives_a_run(ending):
    source = f"{ESCAPEE}print(escapee, flush=True)\n{ending}"
    program = launched([sys.executable, "-S", "-c", source])
    run = program(b"", ROOMY._replace(seconds=1))
    assert not psutil.pid_exists(int(run.stdout))


@on_linux
@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_nothing_outlives_the_command(number, status, tmp_path):
    os.mkfifo(fifo := tmp_path / "pids")
    pids = os.open(fifo, os.O_RDWR)
    source = (
        f"{ESCAPEE}print(escapee, os.getpid(), file=open(sys.argv[1], 'w', 1))\ntime.sleep(120)"
    )
    arguments = ["--format", "boj4179", "--time-limit", "100", "--", sys.executable, "-c", source]
    with subprocess.Popen([*COMMAND, "check", *arguments, fifo], stderr=subprocess.PIPE) as check:
        started = [int(pid) for pid in read_until(pids, b"\n").split()]
        os.close(pids)
        check.send_signal(number)
        assert check.stderr.read() == b""  # ends when the warden does
    assert check.returncode == status
    assert not any(map(psutil.pid_exists, started))


@on_linux
@pytest.mark.parametrize(("loop", "seconds"), [("sys.stdin.readline()", 9999), ("pass", 0.2)])
def test_a_hang_that_reads_past_the_end_is_told_from_another(loop, seconds):
    run = run_python(f"import sys\nsys.stdin.read()\nwhile True: {loop}", b"1\n", seconds=seconds)
    assert (run.stopped, run.reads_past_end) == ("time", loop != "pass")


def test_each_job_has_its_own_stack():
    job = Job(["sh", "-c", "ulimit -s"], b"", ROOMY, {}, ".")
    sizes = [execute(job._replace(stack_bytes=n * MEGABYTE)).stdout for n in (1, 32, 1)]
    assert sizes == [b"1024\n", b"32768\n", b"1024\n"]


def test_a_shell_sets_the_stack_where_python_is_refused(monkeypatch):
    def refuse(*_):
        raise ValueError("current limit exceeds maximum limit")

    monkeypatch.setattr("resource.setrlimit", refuse)
    command = with_stack(["sh", "-c", 'ulimit -s; echo "$0"', "$a b"], 32 * MEGABYTE)
    assert subprocess.check_output(command) == b"32768\n$a b\n"
