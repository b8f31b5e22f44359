"""Whose each file is. Every program gets a row, and so does every student who has none."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from fire_escape.errors import FireEscapeError
from fire_escape.judge.classroom.files import File, decoded_name, files_at
from fire_escape.judge.fire.generate.pairing import natural_key
from fire_escape.judge.languages.sources import known_language_of
from fire_escape.language import gettext

# In these, `key` tells namesakes apart, and `file` is the name that the student gave the file.
MOODLE = r"(?P<key>(?P<name>.+)_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"
CANVAS = r"(?P<key>(?P<name>.+?)(_LATE)?_\d+)_(\d+_|(?=(text|link)\.html))(?P<file>.+)"
CANVAS_ANONYMOUS = r"(LATE_)?(?P<key>(?P<name>anon_[^_]+))_(\d+_)?(?P<file>.+)"
GOOGLE_CLASSROOM = r"(?P<file>.+ - (?P<key>(?P<name>.+?))( ?\(\d+\))?\.\w+)"
GITHUB_CLASSROOM = r"{assignment}-(?P<key>(?P<name>[^.]+))(?P<file>)"

Names = tuple[str, ...]


class Submission(NamedTuple):
    file: File
    student: str
    label: str  # the file's name in a table
    own_path: Names  # from the student's own folder on


def submissions_in(
    paths: Sequence[Path], ignored: Collection[str], on_skipped: Callable[[str], object]
) -> list[Submission]:
    found: dict[Names, list[File]] = {}
    loose = []
    for path in paths:
        path.stat()  # a mistyped name is refused before anything is run
        fresh: dict[Names, list[File]] = {}  # an archive can hold one name twice
        for file in files_at(path, ignored):
            fresh.setdefault(_names(file), []).append(file)
            is_on_top = file.path == path or [file.path.parent] == list(paths)
            if is_on_top and not (
                file.is_program or file.is_folder or _is_exported(file.path.name)
            ):
                loose.append(_names(file))
        found |= fresh
    if not any(file.is_program for files in found.values() for file in files):
        if not (paths[0].is_dir() or paths[0].suffix.lower() == ".zip"):
            known_language_of(paths[0])
        raise FireEscapeError(gettext("{path} holds no program").format(path=paths[0]))

    top = _class_folder(found.keys() - loose)
    inside = {names[len(top)] for names in found if names[:-1][: len(top)] == top}
    export = _export_pattern(top, inside)
    students: dict[str, list[Submission]] = {}
    skipped = []
    for names in sorted(found, key=lambda names: natural_key(Path(*names))):
        key, submissions = _owned(names, found[names], len(top), export)
        if key is None and not submissions[0].file.is_program:
            skipped.append(str(submissions[0].file.path))
        else:
            students.setdefault(key or "/".join(names), []).extend(submissions)
    if skipped:
        text = gettext("skipped what is no source file: {paths}")
        on_skipped(text.format(paths=", ".join(skipped)))
    return [row for submissions in students.values() for row in _rows(submissions)]


def _names(file: File) -> Names:
    """Those of a folder end with an empty one."""
    parts = Path(os.path.abspath(file.path)).parts
    return (*(decoded_name(os.fsencode(part)) for part in parts), *[""] * file.is_folder)


def _is_exported(name: str) -> bool:
    return any(re.fullmatch(pattern, name) for pattern in (MOODLE, CANVAS))


def _class_folder(files: Collection[Names]) -> Names:
    """The deepest folder that holds them all. A lone file's folder is taken for its student's."""
    levels = zip(*(names[:-1] for names in files), strict=False)
    top = tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))
    is_alone = len(files) == 1 and not _is_exported(next(iter(files))[-1])
    return top[:-1] if is_alone else top


def _export_pattern(top: Names, inside: Collection[str]) -> str:
    """The one that fits most names in the class's folder, and finds more than one student there."""
    assignment = re.escape("".join(top[-1:]).removesuffix("-submissions"))
    github = GITHUB_CLASSROOM.format(assignment=assignment)
    for pattern in (CANVAS_ANONYMOUS, CANVAS, GOOGLE_CLASSROOM, github):
        names = [match["name"] for name in inside if (match := re.fullmatch(pattern, name))]
        if 2 * len(names) > len(inside) and len(set(names)) >= min(2, len(inside)):
            return pattern
    return MOODLE


def _owned(
    names: Names, files: list[File], depth: int, export: str
) -> tuple[str | None, list[Submission]]:
    """The student's key, which a loose file lacks, and the files with their student."""
    places = [*((MOODLE, at) for at in range(len(names))), (export, min(depth, len(names) - 1))]
    for pattern, at in places:
        if match := re.fullmatch(pattern, names[at]):
            label = "/".join(filter(None, [match["file"], *names[at + 1 :]]))
            return match["key"], [Submission(f, match["name"], label, names[at:]) for f in files]
    own = names[depth:] or names[-1:]
    is_file = len(own) == 1
    student = Path(own[0]).stem if is_file or own[0].lower().endswith(".zip") else own[0]
    return None if is_file else own[0], [Submission(f, student, str(f.path), own) for f in files]


def _rows(submissions: list[Submission]) -> Iterator[Submission]:
    """One student's programs, or else one row that says what there is instead."""
    programs = [each for each in submissions if each.file.is_program]
    yield from programs
    if not programs:
        names = [each.file.path.name for each in submissions if not each.file.is_folder]
        only = gettext("there is no program, only: {names}").format(names=", ".join(names[:9]))
        why = only if names else gettext("this is empty, or has only hidden files and libraries")
        yield submissions[0]._replace(file=submissions[0].file._replace(why_unchecked=why))
