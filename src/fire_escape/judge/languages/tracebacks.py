"""What the standard error of a crash tells. The language of a command may be any."""

import re

from fire_escape.judge.languages.sources import LANGUAGES


def exception_in(stderr: str) -> str | None:
    r"""The last one named, but not as the class of a frame.

    >>> exception_in("StateError: no\n\tat FormatException.of(FormatException.java:67)")
    'StateError'
    """
    return next(reversed(re.findall(r"\b[A-Z]\w*(?:Error|Exception)\b(?![.(])", stderr)), None)


def crash_line(stderr: str) -> int | None:
    r"""The innermost line of the program itself.

    >>> crash_line('  File "a.py", line 9, in <module>\n  File "a.py", line 4, in f\nIndexError')
    4
    >>> crash_line("\tat java.base/java.util.A.f(A.java:70)\n\tat Main.main(Main.java:12)")
    12
    """
    return next(iter(frame_lines(stderr)), None)


def frame_lines(stderr: str) -> list[int]:
    """Those of the program itself, the innermost first."""
    for language in LANGUAGES:
        if lines := [*map(int, re.findall(language.crashes.frame, stderr, re.MULTILINE))]:
            return lines[::-1] if language.crashes.lists_inwards else lines
    return []


def missing_files(stderr: str) -> list[str]:
    found = (re.search(language.crashes.missing_file, stderr) for language in LANGUAGES)
    return ["".join(match.groups("")).strip() for match in found if match]


def tells_of_overflow(stderr: str) -> bool:
    patterns = ["stack overflow", *(language.crashes.overflow for language in LANGUAGES)]
    return any(re.search(pattern, stderr) for pattern in patterns)
