import csv
import json
import os
import re
import shlex
import subprocess
import sys
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.mofile import read_mo
from checks import run_check
from rich.cells import cell_len
from support import ROOT, run

import fire_escape as fe
from fire_escape import cli
from fire_escape.cli.locales import language_for
from fire_escape.judge.fire.mistakes import MISTAKES
from fire_escape.judge.report.lines import wrapped
from tools import translations

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
KOREAN = {k: v for k, v in os.environ.items() if k not in VARIABLES} | {"LANG": "ko_KR.UTF-8"}
LEARNERS = ROOT / "tests/judge/programs/learners"
OFFICE = ROOT / "examples/office.txt"
README = (ROOT / "README.ko.md").read_text("utf-8")
RAGGED = "3 3\n###\n#J\n###\n"


def english_in(text):
    """Two words in a row, which no name, flag or answer is."""
    text = re.sub(r"(?m)^ *\d+  .*", "_", text)  # a line of the learner's source
    text = re.sub(r"fire-escape \w+|\S*[-/]\S*", "_", text)
    return re.findall(r"\b[A-Za-z][a-z]+ [a-z]{2,}\b", text)


def test_the_catalogue_is_complete():
    flaws = list(translations.flaws(translations.translations(), translations.marked_messages()))
    assert flaws == [], "see docs/translating.md"


def test_the_compiled_catalogue_is_up_to_date():
    def entries(data):
        return [(each.id, each.string) for each in read_mo(BytesIO(data)) if each.id]

    fresh = translations.compiled(translations.translations())
    assert entries(translations.COMPILED.read_bytes()) == entries(fresh), "make translations"


@pytest.mark.parametrize(
    ("english", "korean", "more", "flaws"),
    [
        ("{n:,} cells", "{n:,}칸", {}, []),
        ("{n:,} rows", "{n:,}행", {}, ["missing", "stale"]),
        ("{n:,} cells", "", {}, ["untranslated"]),
        ("{n:,} cells", "{n:,}칸", {"flags": ["fuzzy"]}, ["fuzzy"]),
        ("{n:,} cells", "{m:,}칸", {}, ["other fields"]),
        ("{n:,} cells", "{n}칸", {}, ["other fields"]),
        ("{n:,} cells", "{n:,}칸}", {}, ["other fields"]),
        ("{n:,} cells", "'{n:,}'를", {}, ["a particle after a field"]),
        ("{n:,} cells", "{n:,}칸\N{EM DASH}", {}, ["not in cp949"]),
    ],
)
def test_flaws_in_a_catalogue_are_found(english, korean, more, flaws):
    marked, catalogue = Catalog(), Catalog("ko")
    marked.add("{n:,} cells")
    catalogue.add(english, korean, **more)
    assert [flaw.split(":")[0] for flaw in translations.flaws(catalogue, marked)] == flaws


def test_a_reworded_message_keeps_its_own_translation_as_fuzzy():
    catalogue, marked = translations.translations(), Catalog()
    marked.add("The program crashes.")
    marked.add("A loop does not ever end.")
    translations.update(catalogue, marked)
    assert [(each.string, each.fuzzy) for each in catalogue if each.id] == [
        ("프로그램이 비정상 종료합니다.", False),
        ("반복문이 끝나지 않습니다.", True),
    ]


@pytest.mark.parametrize(
    ("settings", "command", "language"),
    [
        ("", "solve", "en"),
        ("LANG=ko_KR.UTF-8", "solve", "ko"),
        ("LANG=kok_IN", "solve", "en"),
        ("LANG=ko_KR LC_MESSAGES=en_GB", "solve", "en"),
        ("LC_MESSAGES=en_GB LC_ALL=ko_KR.eucKR", "solve", "ko"),
        ("LC_ALL= LANGUAGE= LANG=ko", "solve", "ko"),
        ("LANGUAGE=fr:ko:en LANG=en_US", "solve", "ko"),
        ("LANGUAGE=en:ko LANG=ko_KR", "solve", "en"),
        ("LANGUAGE=ko LC_ALL=C", "solve", "en"),
        ("LC_ALL=C", "check a.py --lang ko", "ko"),
        ("LANG=ko", "show --lang=en", "en"),
        ("LANG=en", "check -- ./a.out --lang ko", "en"),
        ("LANG=ko", "map plan.png", "en"),
    ],
)
def test_the_choice_of_language(settings, command, language, monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    for setting in settings.split():
        monkeypatch.setenv(*setting.split("="))
    assert language_for(command.split()) == language


def test_an_encoding_without_hangul_gets_english():
    latin = KOREAN | {"PYTHONIOENCODING": "latin-1"}
    assert run("solve", env=latin).stderr.endswith(": the input is empty\n")
    assert "PYTHONIOENCODING" in run("solve", "--lang", "ko", env=latin).stderr


def test_the_library_stays_english(capsys):
    assert cli.main(["--lang", "ko", "solve", "missing.txt"]) == 2
    assert capsys.readouterr().err == "fire-escape: missing.txt: 그런 파일이나 폴더가 없습니다\n"
    with pytest.raises(fe.FormatError, match="the input is empty"):
        fe.Building.from_text("")
    code = "import fire_escape as fe; fe.Building.from_text('')"
    done = subprocess.run([sys.executable, "-c", code], env=KOREAN, capture_output=True)
    assert b"the input is empty" in done.stderr


@pytest.mark.parametrize("text", [OFFICE.read_text(), "[[0,0],[0,0]]", "2\n1 1\n@\n1 1\n@\n"])
def test_solve_loads_no_catalogue_without_a_message(text):
    code = "import sys, fire_escape.cli as c; c.main(['solve']); print('gettext' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], input=text, env=KOREAN, capture_output=True, text=True
    )
    assert (done.stdout.split()[-1], done.stderr) == ("False", "")


def test_solve_words_its_errors_and_notes():
    assert run("solve", stdin=RAGGED, env=KOREAN).stderr == (
        "fire-escape: <stdin>, 3번째 줄, 1번 케이스: "
        "크기 줄에는 3칸이라고 적혀 있는데 이 행은 2칸입니다\n"
    )
    done = run("solve", "--route", stdin="반례입니다\n3 3\n###\n#J#\n###\n", env=KOREAN)
    assert done.stdout == "IMPOSSIBLE\nno route: walled in\n"
    assert done.stderr.endswith("건너뛰었습니다 (줄 번호: 1)\n")


def test_show_speaks_korean_but_draws_in_english(tmp_path):
    for language in ("en", "ko"):
        outputs = (f"--out={tmp_path / language}.{kind}" for kind in ("png", "html"))
        said = run("show", OFFICE, "--lang", language, *outputs).stdout
    assert said.startswith("18턴 만에")
    assert not english_in(said)
    assert (tmp_path / "ko.png").read_bytes() == (tmp_path / "en.png").read_bytes()
    page = (tmp_path / "ko.html").read_text(encoding="utf-8")
    assert all(text in page for text in ('<html lang="ko">', ">18턴 만에", 'aria-label="확대"'))


@pytest.mark.parametrize("command", ["check", "solve", "show", "generate", ""])
def test_help_is_korean_and_fits(command, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert cli.main([*command.split(), "--help", "--lang", "ko"]) == 0
    usage, *rest = capsys.readouterr().out.split("\n\n")
    first, *others = usage.splitlines()
    assert first.startswith("사용법: fire-escape")
    assert all(line.startswith(" " * cell_len("사용법: ")) for line in others)
    assert not english_in("\n".join(rest))
    assert max(cell_len(line) for part in (usage, *rest[:-1]) for line in part.splitlines()) <= 80


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "check --seed",
        "check --seed x a.py",
        "check --time-limit 1,5 a.py",
        "check --format boj1 a.py",
        "check --json=1 a.py",
        "check missing.py",
        "check --format boj4179 -- no-such-command",
        "solve --fast",
        "show --out race.bmp",
        "generate",
        "generate --format boj4179 --cases 2",
        "generate --format boj3055 --size 51",
        "judge",
    ],
)
def test_usage_errors(command, capsys):
    assert cli.main(["--lang=ko", *command.split()]) == 2
    said = capsys.readouterr().err
    assert re.search("[가-힣]", said)
    assert not english_in(said)


def test_korean_wraps_by_its_width():
    text = "불이 먼저 번집니다. " * 20
    lines = list(wrapped(text))
    assert " ".join(lines) == text.strip()
    assert all(70 < cell_len(line) <= 80 for line in lines[:-1])


def test_a_class_is_korean_in_every_thread(tmp_path):
    (tmp_path / "김철수.py").write_text("print(2)")
    (tmp_path / "b.py").write_text("print(1)")
    (tmp_path / "c.py").write_text("def")
    marks = tmp_path / "marks.csv"
    flags = "--format", "boj4179", "--no-fix", "--csv", marks
    table = run_check(".", *flags, cwd=tmp_path, env=KOREAN).stdout
    assert not english_in(table)
    rows = table.split("\n\n")[0].splitlines()
    assert len(rows) == 4
    assert len(set(map(cell_len, rows))) == 1
    assert "컴파일 에러" in rows[2]
    head, unread, *_ = csv.reader(marks.read_text("utf-8-sig").splitlines())
    assert head[:7] == ["file", "format", "verdict", "mistake", "seconds", "megabytes", "message"]
    assert unread[:4] == ["b.py", "boj4179", "wrong-answer", "input-unread"]
    assert unread[6] == "표준 입력을 읽지 않고 끝납니다."


def test_json_changes_only_its_sentences(tmp_path):
    (source := tmp_path / "a.py").write_text("print(1)")
    flags = "--format", "boj4179", "--no-fix", "--json", "--lang"
    english, korean = (json.loads(run_check(source, *flags, each).stdout) for each in ("en", "ko"))
    assert list(english) == list(korean)
    changed = {key for key in english if english[key] != korean[key]} - {"seconds", "megabytes"}
    assert changed == {"message", "diagnosis", "observations"}
    assert [found["id"] for found in korean["diagnosis"]] == ["input-unread"]


def test_the_readme_lists_every_mistake():
    set_up = (path.read_text("utf-8") for path in translations.PACKAGE.glob("judge/**/*.py"))
    ids = {*(each.id for each in MISTAKES), *re.findall(r'Finding\(\s*"(.+?)"', "".join(set_up))}
    assert set(re.findall(r"^\| `(.+?)` \|", README, re.MULTILINE)) == ids


def test_the_readme_commands_run():
    install, *commands = "".join(re.findall(r"```sh\n(.*?)```", README, re.DOTALL)).splitlines()
    assert install == "pip install ."  # which .ci/packages covers
    printed = ""
    for command in commands:
        name, verb, *rest = shlex.split(command, comments=True)
        assert name == "fire-escape"
        is_judged = verb == "check" and "--help" not in rest
        done = run_check(*rest, cwd=ROOT) if is_judged else run(verb, *rest, cwd=ROOT)
        assert (done.returncode, done.stderr) == (int(is_judged), "")
        assert verb == "--version" or not english_in(done.stdout)
        printed += done.stdout
    (sample,) = re.findall(r"```text\n(.*?)```", README, re.DOTALL)
    for paragraph in sample.strip().split("\n\n"):
        assert paragraph in printed
