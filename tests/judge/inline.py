"""Runs the tests' own Python programs inside this process, which spares thousands of starts."""

import io
import traceback
from functools import partial
from types import SimpleNamespace

from fire_escape.judge.run.runs import Run


def inline_program(sources, name, format):
    """`sources` holds the text of `name`, and of any module of the tests that it imports."""
    code = {file: compile(text, file, "exec") for file, text in sources.items()}

    def program(data, allowance, env=None):
        lines, output = iter(data.decode().splitlines()), io.StringIO()

        def load(module, *arguments):
            if module == "sys":
                return SimpleNamespace(argv=[name, format])
            if f"{module}.py" in code:
                return SimpleNamespace(**run(f"{module}.py"))
            return __import__(module, *arguments)

        def run(file):
            own = {
                "__import__": load,
                "input": lines.__next__,
                "print": partial(print, file=output),
            }
            names = {"__builtins__": __builtins__ | own}
            exec(code[file], names)
            return names

        try:
            run(name)
        except Exception:
            return Run(output.getvalue().encode(), traceback.format_exc(-3), 1, None, 0, 0)
        return Run(output.getvalue().encode(), "", 0, None, 0, 0)

    return program
