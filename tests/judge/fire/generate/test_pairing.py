"""The ways in which teachers keep their tests."""

import pytest

from fire_escape.judge.fire.generate.folders import OwnTests
from fire_escape.judge.fire.generate.pairing import paired_files
from fire_escape.problems.table import PROBLEMS

CASES = "A counterexample:\n2 2\nJ.\n.F\n\nAnd another:\n3 3\n###\n#JF\n###\n"


@pytest.mark.parametrize(
    ("tests", "unused", "others"),
    [
        ("a.in=a.out hard/a.in=hard/a.ans hard/b.in", "hard/c.out", ".git/x.in main.py"),
        ("input2.txt=output2.txt input3.txt input10.txt=output10.txt", "4.txt", ""),
        ("in/1.txt=out/1.txt in/2.in=out/2.out", "out/3.txt", ""),
        ("Input/input00.txt=Output/output00.txt", "", ""),
        ("fire.in.1=fire.out.1 입력1.txt=출력1.txt", "", ""),
        ("way-in.in way-out.in=way-out.out", "input.txt", "way-in.in.bak"),
        ("a.in=a.ans=a.out", "out/a.out", ""),
        (
            "data/sample/1.in=data/sample/1.ans data/secret/g/1.in=data/secret/g/1.ans",
            "data/invalid_input/1.in",
            "problem.yaml input_validators/validate.py",
        ),
    ],
)
def test_inputs_find_their_answers(tests, unused, others, tmp_path):
    for name in f"{tests} {unused} {others}".replace("=", " ").split():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    pairs, left = paired_files(str(tmp_path))
    assert [[path, *answers] for path, answers in pairs.items()] == [
        [tmp_path / name for name in test.split("=")] for test in tests.split()
    ]
    assert left == [tmp_path / name for name in unused.split()]


def test_an_answer_with_no_input_is_named(tmp_path):
    for name in ("a.in", "b.out"):
        (tmp_path / name).touch()
    OwnTests(str(tmp_path), (remarks := []).append)
    assert [remark.rpartition(": ")[2] for remark in remarks] == [str(tmp_path / "b.out")]


@pytest.mark.parametrize(("format", "sizes"), [("boj4179", [1, 1]), ("uva11624", [2])])
def test_cases_that_do_not_fit_one_input_become_several(format, sizes, tmp_path):
    text = CASES if format == "boj4179" else "2\n2 2\nJ.\n.F\n1 1\nJ\n"
    (tmp_path / "a.in").write_text(text)
    for path in (tmp_path, tmp_path / "a.in"):
        tests = OwnTests(str(path)).load(PROBLEMS[format])
        assert [(len(test.cases), test.expected) for test in tests] == [(n, None) for n in sizes]


def test_an_answer_file_is_shared_out(tmp_path):
    (tmp_path / "a.in").write_text(CASES)
    (tmp_path / "a.out").write_text("1\nIMPOSSIBLE\n")
    tests = OwnTests(str(tmp_path)).load(PROBLEMS["boj4179"])
    assert [test.expected for test in tests] == [b"1\n", b"IMPOSSIBLE\n"]
