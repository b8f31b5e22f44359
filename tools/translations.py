"""Brings ko.po up to date with the source, compiles it, and lists what is left to translate."""

import re
import sys
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parents[1] / "src" / "fire_escape"
TEXT = PACKAGE / "translations" / "ko.po"
COMPILED = TEXT.with_suffix(".mo")
KEYWORDS = {"gettext": None, "ngettext": (1, 2), "N_": None}
READERS = {".py": "python", ".html": "jinja2.ext:babel_extract"}

# These change with the sound before them, which for a field is not known.
PARTICLE = re.compile(r"(\}|%(\(\w+\))?[sr])['\"]?([이은는을를과와으로나라랑며예였]|가(?!지))")


def marked_messages() -> Catalog:
    found = Catalog()
    paths = (path for path in PACKAGE.rglob("*") if path.suffix in READERS)
    for name in sorted(path.relative_to(PACKAGE).as_posix() for path in paths):
        reader = READERS[Path(name).suffix]
        for _, message, _, _ in extract_from_file(reader, PACKAGE / name, KEYWORDS):
            found.add(message, locations=[(name, 0)])
    return found


def translations() -> Catalog:
    with TEXT.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def flaws(catalogue: Catalog, marked: Catalog) -> Iterator[str]:
    ids = {message.id for message in catalogue}
    yield from (f"missing: {each.id!r}" for each in marked if each.id not in ids)
    ids = {message.id for message in marked}
    for message in catalogue:
        if message.id not in ids:
            yield f"stale: {message.id!r}"
        elif message.id and (flaw := _flaw_in(message)):
            yield f"{flaw}: {message.id!r}"


def _flaw_in(message: Message) -> str | None:
    english, korean = _last(message.id), _last(message.string)
    if not korean:
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    if _fields(english) != _fields(korean):
        return "other fields"
    if PARTICLE.search(korean):
        return "a particle after a field"
    if korean.encode("cp949", "ignore").decode("cp949") != korean:
        return "not in cp949"
    return None


def _fields(text: str) -> set[object]:
    try:
        named = {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}
    except ValueError:
        return {"a stray brace"}
    return {*named, *re.findall(r"%(?:\(\w+\))?[a-z]", text)}


def update(catalogue: Catalog, marked: Catalog) -> None:
    """Babel's own guess for a reworded message may be any other, and not the one that is gone."""
    catalogue.update(marked, no_fuzzy_matching=True, update_creation_date=False)
    gone = {_last(each.id): _last(each.string) for each in catalogue.obsolete.values()}
    for message in catalogue:
        if _last(message.string):
            continue
        for english in get_close_matches(_last(message.id), gone, n=1):
            message.string = (gone[english],) if message.pluralizable else gone[english]
            message.previous_id = [english]
            message.flags.add("fuzzy")


def _last(forms: str | Sequence[str] | None) -> str:
    """Of a message with a plural, the English plural or the one Korean form."""
    return forms if isinstance(forms, str) else forms[-1] if forms else ""


def main() -> int:
    catalogue, marked = translations(), marked_messages()
    update(catalogue, marked)
    with TEXT.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_previous=True)
    catalogue = translations()
    COMPILED.write_bytes(compiled(catalogue))
    left = list(flaws(catalogue, marked))
    print(*left, f"{len(catalogue)} messages, {len(left)} to mend in {TEXT}", sep="\n")
    return int(bool(left))


if __name__ == "__main__":
    sys.exit(main())
