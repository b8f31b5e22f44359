"""What a class hands in, and whose it is."""

import io
import json
import os
import stat
import zipfile
from pathlib import Path
from unicodedata import normalize

import pytest

from fire_escape.judge.classroom.students import submissions_in
from fire_escape.judge.languages.sources import read_source


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return data.getvalue()


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})


def write(folder, files):
    for name, data in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir()
        else:
            path.write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def rows_of(*paths, skipped=None):
    """Each row's student, with its program or the reason for having none."""
    found = submissions_in(paths, (), [].append if skipped is None else skipped.append)
    return [(each.student, each.file.why_unchecked or each.file.source.text) for each in found]


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(
    ("names", "students"),
    [
        ("kim/a/x.py|kim/b/x.py|lee.py", "kim|kim|lee"),
        ("week 3/kim/x.py|week 3/lee/x.py|notes.md", "kim|lee"),
        ("kim/x.py", "kim"),
        (
            "Ann Lee_7_assignsubmission_file/x.py|Ann Lee_7_assignsubmission_onlinetext/t.html"
            "|Ann Lee_8_assignsubmission_file_/x.pdf|김 민_9_assignsubmission_file_x.py",
            "Ann Lee|Ann Lee|김 민",
        ),
        (
            "leeann_LATE_12_345_b_1_2_x.py|ohbo_13_346_x-1.py|pakjo_14_text.html",
            "leeann|ohbo|pakjo",
        ),
        ("LATE_anon_Ab3dE_345_x.py|anon_Zz9yX_346_x.py", "anon_Ab3dE|anon_Zz9yX"),
        ("fire-submissions/fire-ann-lee/x.py|fire-submissions/fire-bo/x.py", "ann-lee|bo"),
        ("x - Ann Lee(1).py|y - Bo Oh.py", "Ann Lee|Bo Oh"),
        ("hw_3_1_kim.py|hw_3_1_lee.py", "hw_3_1_kim|hw_3_1_lee"),
        ("kim/hw_3_1_x.py|lee/venv/bin/y.py|lee/venv/x.py|oh/.git/z.py", "kim|lee|oh"),
    ],
)
def test_students_are_named_by_their_export(names, students, is_zipped, tmp_path):
    files = dict.fromkeys(names.split("|"), "pass")
    write(tmp_path, {"all.zip": zipped(files)} if is_zipped else files)
    found = rows_of(tmp_path / "all.zip" if is_zipped else tmp_path)
    assert [student for student, _ in found] == students.split("|")


def test_nobody_vanishes(tmp_path):
    files = {
        "a/": "",
        "b/report.pdf": "",
        "c/main.rs": "",
        "d/main.7z": "",
        "e/main.py.txt": "",
        "f.zip": zipped({"src/": "", "src/main.py": "f", "__MACOSX/._main.py": ""}),
        "g.zip": zipped({}),
        "h/x.ipynb": notebook(("code", "h")),
        "i/x.ipynb": "[]",
        "j/x.ipynb": notebook(("markdown", "j")),
        "notes.md": "",
    }
    starts = ["this is empty", "there is no program, only: report.pdf", "only these lang"]
    starts += ["only zip", "take .txt", "f", "this is empty", "h\n", "this is dam", "this noteb"]
    found = rows_of(write(tmp_path, files), skipped=(skipped := []))
    assert [student for student, _ in found] == list("abcdefghij")
    assert [text[: len(start)] for (_, text), start in zip(found, starts, strict=True)] == starts
    assert skipped == [f"skipped what is no source file: {tmp_path / 'notes.md'}"]


@pytest.mark.parametrize(
    "raw", ["김/불.py".encode("cp949"), normalize("NFD", "김\\불.py").encode()]
)
def test_names_as_windows_and_macos_write_them(raw, tmp_path):
    stand_in = "x" * len(raw)
    write(tmp_path, {"a.zip": zipped({stand_in: ""}).replace(stand_in.encode(), raw)})
    [found] = submissions_in([tmp_path / "a.zip"], (), print)
    assert (found.student, found.file.path) == ("김", tmp_path / "a.zip" / "김" / "불.py")


def link():
    member = zipfile.ZipInfo("main.py")
    member.external_attr = stat.S_IFLNK << 16
    return member


@pytest.mark.parametrize(
    ("archive", "reason"),
    [
        (lambda: zipped({"../lee/main.py": ""}), "leads out"),
        (lambda: zipped({"C:\\main.py": ""}), "leads out"),
        (lambda: zipped({link(): "../lee/main.py"}), "a link"),
        (lambda: zipped({"main.py": " " * (5 << 20)}), "larger than the 4 MB"),
        (lambda: zipped({f"{n}.py": " " * (3 << 20) for n in range(3)}), "8 MB of them"),
        (lambda: zipped({f"{n}.py": "" for n in range(201)}), "over 200 programs"),
        (lambda: zipped({"a.zip": zipped({"b.zip": zipped({"main.py": ""})})}), "only 3 deep"),
        (lambda: zipped({"main.py": ""}, zipfile.ZIP_BZIP2), "unusual way"),
        (lambda: zipped({"main.py": ""})[:-9], "damaged"),
    ],
)
def test_a_bad_archive_costs_only_its_own_row(archive, reason, tmp_path):
    write(tmp_path, {"all.zip": zipped({"kim/work.zip": archive(), "lee/main.py": "mine"})})
    (student, refusal), other = rows_of(tmp_path / "all.zip")
    assert (student, reason in refusal, other) == ("kim", True, ("lee", "mine"))
    assert os.listdir(tmp_path) == ["all.zip"]


def test_a_link_is_not_followed_to_a_classmate(tmp_path):
    write(tmp_path, {"class/kim/": "", "class/lee/main.py": "lee's", "late/main.py": "oh's"})
    (tmp_path / "class/kim/main.py").symlink_to("../lee/main.py")
    (tmp_path / "class/oh").symlink_to(tmp_path / "late")  # the teacher's own
    assert rows_of(tmp_path / "class") == [
        ("kim", "this is a link, which is not followed"),
        ("lee", "lee's"),
        ("oh", "oh's"),
    ]


def test_a_wildcard_gives_the_same_students(tmp_path, monkeypatch):
    files = {"kim.zip": zipped({"x.pdf": ""}), "lee/a.py": "a", "lee/b.py": "b"}
    monkeypatch.chdir(write(tmp_path, files))
    assert rows_of(Path("kim.zip"), Path("lee"), Path("lee/a.py")) == rows_of(Path())


def test_a_folder_that_is_nested_too_deeply_costs_only_its_row(tmp_path):
    write(tmp_path, {"kim/" + "d/" * 250 + "a.py": "a", "lee/a.py": "b"})
    assert rows_of(tmp_path) == [("kim", "these folders are nested too deeply"), ("lee", "b")]


def test_a_notebook_is_its_code_cells(tmp_path):
    cells = ("code", ["%%time\n", "a = (5\n", "% 2)"]), ("markdown", "no"), ("code", "!ls\nb")
    source = read_source(write(tmp_path, {"a.ipynb": notebook(*cells)}) / "a.ipynb")
    assert source.text == "# %%time\na = (5\n% 2)\n\n# !ls\nb\n"
