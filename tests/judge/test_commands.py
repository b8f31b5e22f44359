"""A command that cannot run is the user's error, and gets no verdict."""

import sys

import pytest
from checks import check, folder_of, run_check
from submitted import needs


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ([], "or the program to check after --"),
        (["no-such-program"], "cannot run 'no-such-program': there is no such command"),
        (["python3 main.py"], "leave out the quotes"),
        (["main.py"], "main.py is a source file, so leave out the --"),
        (["main.rb"], "put its interpreter before it"),
        (["built"], "write ./built"),
        (["./built"], "cannot run './built': Exec format error"),
    ],
)
def test_a_command_that_cannot_run(command, message, tmp_path):
    (folder_of(tmp_path, main_py="", main_rb="", built="text") / "built").chmod(0o755)
    done = check("boj4179", command, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize(
    "command",
    [
        (sys.executable, "no-such.py"),
        pytest.param(("java", "NoSuchClass"), marks=[needs("java"), pytest.mark.slow]),
        pytest.param(("node", "./no-such.js"), marks=[needs("node"), pytest.mark.slow]),
    ],
)
def test_a_missing_script_is_bad_usage(command):
    done = check("boj4179", command)
    assert (done.returncode, "has nothing to run" in done.stderr) == (2, True)


def test_a_command_needs_its_dashes():
    done = run_check("--format", "boj4179", sys.executable, "main.py")
    assert (done.returncode, "is a command, so write -- before it" in done.stderr) == (2, True)
