"""Runs a command inside this process, which spares each test Python's start."""

import io
import os
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from itertools import count
from subprocess import CompletedProcess
from unittest.mock import patch

from fire_escape import cli


def steady_clock():
    """No busy machine can disturb it: a hundredth of a second passes each time that it is read."""
    return count(step=0.01).__next__


def run_here(*arguments, cwd=".", env=None):
    words = list(map(str, arguments))
    out, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    variables = patch.dict(os.environ, env or {}, clear=bool(env))
    with chdir(cwd), variables, redirect_stdout(out), redirect_stderr(errors):
        status = cli.main(words)
    return CompletedProcess(words, status, *(f.buffer.getvalue().decode() for f in (out, errors)))


def run_check(*arguments, **settings):
    return run_here("check", *arguments, **settings)


def check(format, command, *options, **settings):
    return run_check("--format", format, *options, "--", *command, **settings)


def python(source):
    return [sys.executable, "-S", "-c", source]


def folder_of(path, **files):
    """An underscore in a name stands for a dot."""
    for name, content in files.items():
        data = content.encode() if isinstance(content, str) else content
        (path / name.replace("_", ".")).write_bytes(data)
    return path
