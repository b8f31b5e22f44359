"""The manifest's programs, and their bytes from a folder of clones."""

import csv
import hashlib
import subprocess
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

MANIFEST = Path(__file__).with_name("manifest.tsv")
LANGUAGES = {
    ".py": "python",
    ".c": "c",
    ".cpp": "cpp",
    ".cc": "cpp",
    ".java": "java",
    ".js": "javascript",
}
PARTS = ("studied", "aside")
STATES = ("wrong", "slow", "right")


class MissingProgramError(Exception):
    """The clones do not hold a program's very bytes."""


@dataclass(frozen=True)
class Program:
    repository: str
    commit: str
    path: str
    blob: str
    format: str
    part: str
    state: str
    faulty_lines: frozenset[int]

    @property
    def name(self) -> str:
        return self.blob[:8] + PurePosixPath(self.path).suffix

    @property
    def language(self) -> str:
        return LANGUAGES[PurePosixPath(self.path).suffix]


def read_manifest(path: Path) -> list[Program]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
    return [_program(**row) for row in rows]


def _program(lines: str, **facts: str) -> Program:
    return Program(**facts, faulty_lines=frozenset(map(int, filter(None, lines.split(",")))))


def source_of(program: Program, clones: Path) -> bytes:
    """From the clone named OWNER+NAME, which may be bare."""
    clone = clones / program.repository.replace("/", "+")
    if not clone.is_dir():
        raise MissingProgramError(f"there is no clone {clone}")
    history = clone / ".git" if (clone / ".git").exists() else clone
    command = ["git", f"--git-dir={history}", "cat-file", "blob"]
    found = subprocess.run([*command, f"{program.commit}:{program.path}"], capture_output=True)
    if found.returncode:
        raise MissingProgramError(f"{clone} has no {program.path} at {program.commit}")
    if blob_hash(found.stdout) != program.blob:
        raise MissingProgramError(f"{program.path} in {clone} has another hash")
    return found.stdout


def blob_hash(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest()
