"""Help and usage errors in the command's language."""

from __future__ import annotations

import argparse

from fire_escape.language import LANGUAGE_CODES, N_, gettext
from fire_escape.phrases import printable, width_of, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# Argparse marks its own words for gettext, but has no catalogue, nor a way to be given one.
vars(argparse)["_"] = gettext
_WORDS_OF_ARGPARSE = (
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        hint = gettext("Try '{command} --help'.").format(command=self.prog)
        self.exit(2, f"{self.prog}: {printable(message)}\n{hint}\n")

    def add_language(self) -> None:
        """`locales` reads the value, before anything is parsed."""
        text = gettext("the language of messages: en or ko (default: your locale's)")
        self.add_argument("--lang", choices=LANGUAGE_CODES, metavar="L", help=text)


class Formatter(argparse.RawDescriptionHelpFormatter):
    """Measures in a terminal's columns, where argparse counts characters."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrap(text, width)

    def _format_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None) -> str:
        prefix = gettext("usage: ") if prefix is None else prefix
        stand_in = "\0" * width_of(prefix)
        usage = usage and usage.replace("\n", "\n" + " " * len(stand_in))
        return super()._format_usage(usage, actions, groups, stand_in).replace(stand_in, prefix, 1)
