"""The language of one command: that of `--lang`, or else the user's own."""

import os
import sys

from fire_escape.cli.messages import say
from fire_escape.language import LANGUAGE_CODES

_KOREAN_ON_WINDOWS = 0x12  # the low ten bits of a language id


def language_for(arguments: list[str]) -> str:
    """It is known before the arguments are parsed, since their errors and the help are in it."""
    if arguments[:1] == ["map"]:
        return "en"
    asked = _asked_for(arguments)
    if (asked or _of_the_user()) == "en":
        return "en"
    if _can_print_hangul():
        return "ko"
    if asked:
        say("the output's encoding has no Hangul, so this is English; set PYTHONIOENCODING=utf-8")
    return "en"


def with_command_first(arguments: list[str]) -> list[str]:
    """`--lang` may also stand before the command.

    >>> with_command_first(["--lang", "ko", "check", "a.py"])
    ['check', '--lang', 'ko', 'a.py']
    """
    if not arguments or arguments[0].partition("=")[0] != "--lang":
        return arguments
    end = 1 if "=" in arguments[0] else 2
    return [*arguments[end : end + 1], *arguments[:end], *arguments[end + 1 :]]


def _asked_for(arguments: list[str]) -> str | None:
    asked = None
    for before, word in zip(["", *arguments], arguments, strict=False):
        if word == "--":
            break
        flag, _, value = ("--lang", "", word) if before == "--lang" else word.partition("=")
        if flag == "--lang" and value in LANGUAGE_CODES:
            asked = value
    return asked


def _of_the_user() -> str:
    """As for GNU's tools, LANGUAGE lists wishes that go before any locale but C."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale in ("C", "POSIX"):
        return "en"
    for name in (*os.environ.get("LANGUAGE", "").split(":"), locale or _of_windows()):
        if name[:2] in LANGUAGE_CODES and not name[2:3].isalpha():  # kok_IN is Konkani
            return name[:2]
    return "en"


def _of_windows() -> str:
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _KOREAN_ON_WINDOWS:
            return "ko"
    return ""


def _can_print_hangul() -> bool:
    return all(
        "불".encode(getattr(stream, "encoding", None) or "utf-8", "ignore")
        for stream in (sys.stdout, sys.stderr)
    )
