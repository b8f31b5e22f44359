"""Which files of a folder are inputs, and which their answers."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from fire_escape.errors import FireEscapeError
from fire_escape.language import gettext

INPUT_WORDS = {"in", "input", "inputs", "입력"}
ANSWER_WORDS = {"out", "output", "outputs", "ans", "answer", "answers", "expected", "출력"}
ROLE_WORDS = INPUT_WORDS | ANSWER_WORDS


def paired_files(folder: str) -> tuple[dict[Path, list[Path]], list[Path]]:
    """Each input with its answer files, and the files left over that may be meant as either.

    The last word such as `in` or `output` in a file's path gives its role. An answer goes to the
    input of the same name, or else to the one whose path differs only in such words.
    """
    files = in_natural_order(filter(_may_be_a_test, _below(Path(folder))))
    words = {path: _words(path.relative_to(folder)) for path in files}
    if Path(folder, "problem.yaml").exists() and Path(folder, "data", "secret").is_dir():
        groups = (["data", "sample"], ["data", "secret"])  # others hold inputs that are invalid
        words = {path: found for path, found in words.items() if found[:2] in groups}
    roles = {path: word for path in words for word in words[path] if word in ROLE_WORDS}
    tests: dict[Path, list[Path]] = {path: [] for path in roles if roles[path] in INPUT_WORDS}
    left = [path for path in roles if path not in tests]

    def other_words(path: Path) -> object:
        return tuple(word for word in words[path] if word not in ROLE_WORDS and word != "txt")

    for key in (lambda path: path.with_suffix(""), other_words):
        waiting = {key(path): answers for path, answers in tests.items() if not answers}
        for path in left:
            waiting.get(key(path), []).append(path)
        left = [path for path in left if key(path) not in waiting]
    if plain := {path for path in tests if path.suffix.lower() == ".in"}:
        # Beside those, a lone input.txt is somebody's scratch file.
        tests = {path: answers for path, answers in tests.items() if answers or path in plain}
    if not tests:
        message = gettext("{folder}: there is no NAME.in, input1.txt or in/NAME in this folder")
        raise FireEscapeError(message.format(folder=folder))
    used = set(tests).union(*tests.values())
    return tests, [path for path in files if path not in used]


def _below(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    if (real := folder.resolve()) not in above:  # a link may lead back up
        for path in (folder / name for name in os.listdir(folder) if name[0] != "."):
            yield from _below(path, (*above, real)) if path.is_dir() else [path]


def _may_be_a_test(path: Path) -> bool:
    ending = path.suffix[1:].lower()
    return ending in ("", "txt", *ROLE_WORDS) or ending.isdigit()


def _words(path: Path) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", str(path).lower())


def in_natural_order(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=natural_key)


def natural_key(path: Path) -> str:
    """2 comes before 10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), str(path))
