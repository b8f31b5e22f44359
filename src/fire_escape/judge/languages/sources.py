"""The languages, and the reading of a source file."""

import re
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO

from fire_escape.errors import FireEscapeError
from fire_escape.judge.languages import c, cpp, java, javascript, kotlin, python
from fire_escape.judge.languages.record import Language, Source
from fire_escape.language import gettext

__all__ = ["LANGUAGES", "Language", "Source", "language_of", "language_run_by", "read_source"]

LANGUAGES = [python.PYTHON, c.C, cpp.CPP, java.JAVA, javascript.JAVASCRIPT, kotlin.KOTLIN]
OTHER_SUFFIXES = ".cs .dart .go .hs .jl .lua .ml .pas .php .pl .r .rb .rs .scala .swift .ts"
LARGEST_SOURCE, LARGEST_DOCUMENT = 4 << 20, 128 << 20


def titles() -> str:
    return ", ".join(language.title for language in LANGUAGES)


def language_of(path: Path) -> Language | None:
    suffix = path.suffix.lower()
    return next((each for each in LANGUAGES if suffix in (*each.suffixes, *each.documents)), None)


def language_launched_by(word: str) -> Language | None:
    every = (each for language in LANGUAGES for each in (language, language.faster) if each)
    name = Path(word).stem.lower()
    return next((each for each in every if re.fullmatch(each.launcher, name)), None)


def language_run_by(command: Sequence[str]) -> Language | None:
    """As far as its words tell. A compiled program of the user's counts as C."""
    if launched := language_launched_by(command[0]):
        return launched
    with suppress(OSError), open(command[0], "rb") as file:
        if len(command) == 1 and b"\0" in file.read(64):
            return c.C
    return next(filter(None, (language_of(Path(word)) for word in command)), None)


def known_language_of(path: Path) -> Language:
    if not (language := language_of(path)):
        message = gettext(
            "{path} is in none of the known languages ({languages}); build it yourself, and name "
            "the command that runs it after --"
        )
        raise FireEscapeError(message.format(path=path, languages=titles()))
    return language


def read_source(path: Path) -> Source:
    language = known_language_of(path)
    with path.open("rb") as file:
        try:
            return source_in(file, path, language)
        except FireEscapeError as error:
            raise FireEscapeError(f"{path}: {error}") from None


def source_in(file: IO[bytes], path: Path, language: Language) -> Source:
    if code_of := language.documents.get(path.suffix.lower()):
        file = BytesIO(code_of(read_at_most(file, LARGEST_DOCUMENT)).encode())
    return Source(path, language, read_at_most(file, LARGEST_SOURCE))


def read_at_most(file: IO[bytes], most: int) -> bytes:
    if len(data := file.read(most + 1)) > most:
        text = gettext("this is larger than the {megabytes} MB that it may be")
        raise FireEscapeError(text.format(megabytes=most >> 20))
    return data
