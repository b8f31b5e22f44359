"""What folders and zip archives hold, as one flat list. Nothing is unpacked onto the disk."""

import io
import os
import stat
from collections.abc import Callable, Collection, Iterator
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from fire_escape.errors import FireEscapeError
from fire_escape.judge.languages.sources import (
    OTHER_SUFFIXES,
    Source,
    language_of,
    read_at_most,
    source_in,
    titles,
)
from fire_escape.language import gettext
from fire_escape.phrases import reason_for

NOT_A_LEARNERS = {"node_modules", "__pycache__", "__MACOSX", "site-packages", "CMakeFiles"}
OTHER_ARCHIVES = ".7z .alz .bz2 .egg .gz .rar .tar .tgz .xz"
LARGEST_INNER_ARCHIVE = 128 << 20
DEEPEST = 200  # folders in a path
# The programs and their bytes in an archive, in one inside it, and in one inside that. They shrink
# so that a student's archive cannot use up the room of the export.
ARCHIVE_LIMITS = ((4000, 64 << 20), (200, 8 << 20), (50, 1 << 20))
UTF8_NAME = 0x800  # the flag of a member


class File(NamedTuple):
    """With neither a source nor a reason, it is no program, or it is an empty folder."""

    path: Path  # in which an archive counts as a folder
    source: Source | None = None
    why_unchecked: str | None = None
    is_folder: bool = False

    @property
    def is_program(self) -> bool:
        return bool(self.source or self.why_unchecked)


def files_at(path: Path, ignored: Collection[str] = (), own: str | None = None) -> Iterator[File]:
    """`ignored` holds real paths. No link is followed out of `own`, the student's real folder."""
    if not path.is_dir():
        is_pipe = path.exists() and not path.is_file()
        yield from [File(path)] if is_pipe else _contents(path, lambda: path.open("rb"))
        return
    if len(path.parts) > DEEPEST:
        yield File(path, why_unchecked=gettext("these folders are nested too deeply"))
        return
    try:
        inside = list(filter(_is_a_learners, path.iterdir()))
    except OSError as error:
        yield File(path, why_unchecked=reason_for(error), is_folder=True)
        return
    if not inside:
        yield File(path, is_folder=True)
    for each in inside:
        real = os.path.realpath(each)
        if own and each.is_symlink() and (each.is_dir() or not Path(real).is_relative_to(own)):
            yield _link(each)
        elif real not in ignored:
            yield from files_at(each, ignored, own or real)


def _is_a_learners(path: Path) -> bool:
    is_environment = path.parent.name == "venv" and not path.suffix  # venv/main.py is a learner's
    return not (path.name.startswith(".") or path.name in NOT_A_LEARNERS or is_environment)


def _link(path: Path) -> File:
    return File(path, why_unchecked=gettext("this is a link, which is not followed"))


def _contents(path: Path, opened: Callable[[], IO[bytes]], depth: int = 0) -> list[File]:
    """Whatever goes wrong costs only this file."""
    suffix = path.suffix.lower()
    try:
        if suffix == ".zip":
            if depth == len(ARCHIVE_LIMITS):
                text = gettext("archives are opened only {count} deep")
                raise FireEscapeError(text.format(count=depth))
            with opened() as file:
                whole = io.BytesIO(read_at_most(file, LARGEST_INNER_ARCHIVE)) if depth else file
                return _unpacked(path, whole, depth)
        if language := language_of(path):
            with opened() as file:
                return [File(path, source_in(file, path, language))]
    except (FireEscapeError, OSError) as error:
        return [File(path, why_unchecked=reason_for(error))]
    except Exception as error:  # zipfile and zlib have many kinds for damaged data
        text = gettext("this is damaged or locked, and cannot be read ({reason})")
        return [File(path, why_unchecked=text.format(reason=type(error).__name__))]
    return [File(path, why_unchecked=_why_not_judged(path))]


def _why_not_judged(path: Path) -> str | None:
    """None for what does not look like a program."""
    suffix = path.suffix.lower()
    if suffix in OTHER_ARCHIVES.split():
        return gettext("only zip archives are opened; unpack this one first")
    if suffix in OTHER_SUFFIXES.split():
        return gettext("only these languages are judged: {languages}").format(languages=titles())
    if suffix == ".txt" and language_of(Path(path.stem)):
        return gettext("take .txt off this name, and the program will be judged")
    return None


def _unpacked(path: Path, file: IO[bytes], depth: int) -> list[File]:
    most_programs, most_bytes = ARCHIVE_LIMITS[depth]
    found: list[File] = []
    programs = size = 0
    with ZipFile(file) as archive:
        for each in (each for m in archive.infolist() for each in _member(path, archive, m, depth)):
            found.append(each)
            programs += each.is_program
            size += len(each.source.data) if each.source else 0
            if programs > most_programs or size > most_bytes:
                text = gettext("this archive has over {count:,} programs or {megabytes} MB of them")
                raise FireEscapeError(text.format(count=most_programs, megabytes=most_bytes >> 20))
    filled = {parent for each in found for parent in each.path.parents}
    found = [each for each in found if not (each.is_folder and each.path in filled)]
    return found or [File(path, is_folder=True)]


def _member(top: Path, archive: ZipFile, member: ZipInfo, depth: int) -> list[File]:
    raw = member.orig_filename.encode("utf-8" if member.flag_bits & UTF8_NAME else "cp437")
    name = PureWindowsPath(decoded_name(raw))  # which takes both kinds of slash
    if name.anchor or ".." in name.parts:
        inside = (part for part in name.parts if part not in ("..", name.anchor))
        text = gettext("its name, {name}, leads out of the archive")
        return [File(top.joinpath(*inside), why_unchecked=text.format(name=decoded_name(raw)))]
    path = top
    for part in name.parts:
        if not _is_a_learners(path := path / part):
            return [File(path.parent, is_folder=True)]  # its student may have nothing else
    if stat.S_ISLNK(member.external_attr >> 16):
        return [_link(path)]
    if raw.endswith((b"/", b"\\")):
        return [File(path, is_folder=True)]

    def opened() -> IO[bytes]:
        # zipfile unpacks the other methods with no bound on the memory.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise FireEscapeError(gettext("this is packed in an unusual way; unpack it first"))
        return archive.open(member)

    return _contents(path, opened, depth + 1)


def decoded_name(name: bytes) -> str:
    """A file's name as macOS or Korean Windows writes it."""
    try:
        return normalize("NFC", name.decode())
    except UnicodeDecodeError:
        return name.decode("cp949", "replace")
