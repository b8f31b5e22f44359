"""Set-up mistakes."""

import csv

import pytest
from checks import python, steady_clock
from submitted import LEARNERS, checked, ids, needs, solution

from fire_escape.judge.languages.sources import read_source
from fire_escape.judge.pipeline import check
from fire_escape.judge.report import text_report
from fire_escape.judge.settings import Settings
from fire_escape.problems.table import PROBLEMS

slow = pytest.mark.slow
ONE = "2 2\nJ.\n.F\n\n3 3\n###\n#JF\n###\n"
TESTS = {
    "boj4179": ONE,
    "lightoj1175": f"2\n{ONE}",
    "boj5427": "2\n2 1\n@.\n3 3\n###\n#@*\n###\n",
    "boj3055": "1 3\nS*D\n",
    "cses1194": "3 3\n###\n#A.\n###\n",
}
RIGHT = solution("boj4179")


def saying(debugging, format="boj4179"):
    return solution(format).replace("    unseen, time", f"    {debugging}\n    unseen, time")


MISTAKES = {
    "lower case": ("boj4179", solution("boj4179", trapped="impossible"), ["spelling"]),
    "minus one": ("boj4179", solution("boj4179", trapped="-1"), ["spelling"]),
    "label": ("lightoj1175", solution("lightoj1175").replace("Case ", "Case #"), ["spelling"]),
    "numbers": ("boj4179", saying("print(h); print(w)"), ["extra-output"]),
    "numbers in a batch": ("boj5427", saying("print(h)", "boj5427"), ["extra-output"]),
    "a column after the answer": (
        "boj4179",
        f"{saying('print(rows); print(7, chr(10))')}print(rows); print(9, '')",
        ["extra-output"],
    ),
    "caption": ("boj4179", saying("print(end='Answer: ')"), ["extra-output"]),
    "trailer": ("boj4179", f"{RIGHT}print('done')", ["extra-output"]),
    "file": ("boj4179", f"import sys; sys.stdin = open('../in.txt')\n{RIGHT}", ["input-unread"]),
    "path": ("boj4179", f"import sys; sys.stdin = open('/no/in.txt')\n{RIGHT}", ["input-unread"]),
    "any name": ("boj4179", f"import sys; sys.stdout = open('o', 'w')\n{RIGHT}", ["output-file"]),
    "other judge": ("boj3055", solution("jungol1082"), ["other-format"]),
    "all at once": (
        "boj4179",
        "import sys; sys.stdin = open('in.txt'); sys.stdout = open('out.txt', 'w')\n"
        + saying("print(rows)").replace("IMPOSSIBLE", "IMPOSIBLE"),
        ["input-unread", "output-file", "extra-output", "spelling"],
    ),
}
QUICK = ("lower case", "numbers in a batch", "all at once")


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=slow) for n in MISTAKES]
)
def test_a_mistake_is_named_and_passed(name, tmp_path):
    format, text, expected = MISTAKES[name]
    result = checked(text, format, TESTS[format], tmp_path)
    assert ids(result) == expected
    assert len(result.setup) + len(result.observations) == len(expected)
    assert result.verdict != "pass"
    report = "\n".join(map(str, text_report(result)))
    assert "The race" not in report
    assert ("PASS" in report) == (name != "other judge")


def test_recursion_is_given_room(tmp_path):
    text = saying("(dive := lambda n: n and dive(n - 1))(h * w * 5)")
    result = checked(text, "boj4179", f"1 500\nJ{'.' * 499}\n", tmp_path)
    assert (ids(result), result.witness, result.tally.runs) == (["stack-overflow"], None, 1)


@slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "input()\ndef f(): f()\nf()"),
        pytest.param(
            "a.c",
            "int f(int n) { volatile int a[99]; a[0] = n; f(n + 1); return a[0]; }"
            "int main() { getchar(); return f(0); }",
            marks=needs("gcc"),
        ),
    ],
)
def test_endless_recursion_is_told_apart(name, text, tmp_path):
    result = checked(text, "boj4179", ONE, tmp_path, name)
    assert (ids(result), result.tally.runs) == (["stack-overflow"], 0)
    assert "a larger stack would not help" in result.diagnosis[0].text


@slow
@pytest.mark.parametrize(
    "text",
    [
        solution("boj4179", trapped=""),
        f"{RIGHT}print('IMPOSSIBLE')",
        solution("boj4179", trapped="IMPOSSIBLE2"),
        f"undefined\n{RIGHT}",
        RIGHT.replace("answer = time", "answer = time + 1"),
    ],
    ids=["silence", "no return", "two answers", "crash before reading", "off by one"],
)
def test_a_mistake_in_the_algorithm_is_not_taken_for_one(text, tmp_path):
    result = checked(text, "boj4179", ONE, tmp_path)
    assert (result.verdict == "pass", result.setup) == (False, ())


@pytest.mark.parametrize("route", ["RR", "3\nR R D"])
def test_a_route_that_is_written_wrongly_is_not_taken_for_debugging_output(route, tmp_path):
    text = f"input(); print('YES'); print({route!r})"
    result = checked(text, "cses1194", TESTS["cses1194"], tmp_path)
    assert (result.verdict, result.setup) == ("wrong-answer", ())


def test_a_command_that_opens_a_file():
    result = check(python("open('no-such-input.txt')"), Settings(PROBLEMS["boj4179"]))
    assert (ids(result), result.tally.runs) == (["input-unread"], 0)
    assert "'no-such-input.txt'" in result.setup[0].text


def test_the_file_that_is_named_as_the_input_is_not_the_one_for_output(tmp_path):
    opening = "import os, sys; log = 'out.txt'\nif not os.path.exists('in.txt'): sys.exit()\n"
    result = checked(f"{opening}sys.stdin = open('in.txt')\n{RIGHT}", "boj4179", ONE, tmp_path)
    assert "'in.txt'" in result.setup[0].text


def test_a_wrong_answer_that_is_glued_to_debugging_output_is_still_the_answer(tmp_path):
    text = "input(); print('size'); print(7) if len(input()) == 1 else None; print('time', 9000)"
    result = checked(text, "boj4179", "1 1\nJ\n", tmp_path)
    assert (ids(result)[0], result.witness.run.stdout) == ("extra-output", b"9000\n")


@pytest.mark.parametrize(("trapped", "shown"), [("", b"\n"), ("0.5 ticks", b"0.5 ticks\n")])
def test_a_row_of_debugging_is_not_taken_for_a_missing_answer(trapped, shown, tmp_path):
    text = saying("print(h, w, '*'); print(w, h, '*')").replace("IMPOSSIBLE", trapped)
    result = checked(text, "boj4179", "3 3\n###\n#JF\n###\n", tmp_path)
    assert (ids(result)[0], result.witness.run.stdout) == ("extra-output", shown)


def test_another_judges_word_alone_does_not_make_a_program_one_for_that_judge(tmp_path):
    text = "input()\nif input() not in ('J', 'F'): print('IMPOSSIBLE')"
    assert "other-format" not in ids(checked(text, "boj3055", TESTS["boj3055"], tmp_path))


@slow
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("p17.py", ["input-unread"]),
        ("p18.py", ["extra-output"]),
        pytest.param("p19.cpp", [], marks=needs("g++")),
        pytest.param("p20.java", [], marks=needs("javac")),
    ],
)
def test_a_learners_right_algorithm_passes_from_its_path(name, expected):
    with (LEARNERS / "index.tsv").open(encoding="utf-8") as index:
        formats = {row["file"]: row["format"] for row in csv.DictReader(index, delimiter="\t")}
    clock = steady_clock()
    settings = Settings(seconds=120, clock=lambda: 20 * clock())
    result = check(read_source(LEARNERS / name), settings, lambda *_: None)
    assert (result.problem.name, ids(result)[:1]) == (formats[name], expected)
    assert result.tally.runs
    assert not result.witness


def test_an_answer_that_runs_into_a_table_is_not_guessed_from_that_table(tmp_path):
    table = "for _ in range(3): print(7, 8, 2, '')"
    text = (
        saying("print(rows)", "boj3055").replace("format(case=case))", "format(case=case), end='')")
        + table
    )
    result = checked(text, "boj3055", TESTS["boj3055"], tmp_path)
    assert (ids(result), result.witness) == (["extra-output"], None)
    assert "With that mended" not in "".join(map(str, text_report(result)))


def test_times_that_include_the_extra_output_are_not_given_for_the_mended_program(tmp_path):
    lines = [*map(str, text_report(checked(saying("print(rows)"), "boj4179", ONE, tmp_path)))]
    assert "With that mended, the program would pass:" in lines
    assert not any(line.startswith("Worst") for line in lines)
