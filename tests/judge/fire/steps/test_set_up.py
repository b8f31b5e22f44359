"""The line behind a set-up mistake, where nothing else is wrong."""

import pytest
from submitted import checked, solution
from traced import ALONG_THE_EDGES, FIRST_EXIT, TWO_TABLES

from fire_escape.judge.report import text_report

TWO_CASES = "2\n3 3\n#.#\n#@#\n###\n3 3\n###\n#@*\n###\n"
CORRIDOR = f"3 600\n{'#' * 600}\n#J{'.' * 598}\n{'#' * 600}\n"


def test_the_lines_that_print_before_the_answer_are_named(tmp_path):
    text = TWO_TABLES.replace("    while fire:", "    for row in a: print(*row)\n    while fire:")
    result = checked(text, "boj5427", TWO_CASES, tmp_path)
    assert (
        result.cause.account == "Line 24 prints something before the answer, which line 38 prints."
    )
    assert result.cause.lines == (24,)
    report = [*map(str, text_report(result))]
    assert report.index("  24  for row in a: print(*row)") < report.index(
        "With that mended, the program would pass:"
    )


def test_the_call_of_a_function_that_only_prints_is_named_too(tmp_path):
    text = TWO_TABLES.replace("    while fire:", "    show(a)\n    while fire:")
    text = f"def show(a):\n    for row in a: print(*row)\n{text}"
    assert checked(text, "boj5427", TWO_CASES, tmp_path).cause.lines == (2, 26)


def test_the_later_lines_of_a_route_are_part_of_the_answer(tmp_path):
    text = ALONG_THE_EDGES.replace("end = None", "print(me)\nend = None")
    assert checked(text, "cses1194", "3 3\n###\n#A.\n###\n", tmp_path).cause.lines == (20,)


@pytest.mark.parametrize(
    ("right", "wrong", "mistake", "account"),
    [
        ("print(solve())", "print(solve()); print('done')", "extra-output", "37 prints 'done'"),
        ('"IMPOSSIBLE"', '"Impossible"', "spelling", "37 prints 'Impossible'"),
    ],
)
def test_the_line_that_prints_another_word_is_named(right, wrong, mistake, account, tmp_path):
    result = checked(TWO_TABLES.replace(right, wrong), "boj5427", TWO_CASES, tmp_path)
    assert [each.finding.id for each in result.setup] == [mistake]
    assert account in result.cause.account
    assert result.cause.lines[0] == (35 if mistake == "spelling" else 37)


def test_the_call_that_fills_the_stack_is_named(tmp_path):
    text = f"def dive(n):\n    return n and dive(n - 1)\n{solution('boj4179')}"
    result = checked(
        text.replace("    unseen, time", "    dive(h * w)\n    unseen, time"),
        "boj4179",
        CORRIDOR,
        tmp_path,
    )
    assert result.cause.account == "The function dive calls itself until the stack is full."
    assert result.cause.lines == (2,)


@pytest.mark.parametrize("mark", ["pass", "seen[a][b] = 1"])
def test_an_endless_recursion_is_watched(mark, tmp_path):
    text = FIRST_EXIT.replace('grid[a][b] = "@"', mark)
    text = text.replace("walk(*", "seen = [[0] * w for _ in grid]\nwalk(*")
    result = checked(text, "boj5427", "1\n5 3\n#####\n#@..#\n#####\n", tmp_path)
    assert result.cause.step == "The search for the person enters one cell over and over."
    assert {7, 8} & {*result.cause.lines}


def test_every_line_that_prints_before_the_answer_is_told(tmp_path):
    text = TWO_TABLES.replace("    while fire:", "    print(a)\n" * 4 + "    while fire:")
    cause = checked(text, "boj5427", TWO_CASES, tmp_path).cause
    assert cause.detail == "The lines that do so: 24, 25, 26, 27."


def test_a_file_is_mentioned_even_if_its_contents_would_change_nothing(tmp_path):
    text = "import os\nif os.path.exists('in.txt'): open('in.txt').read()\nprint(77)"
    [mistake] = checked(text, "boj5427", TWO_CASES, tmp_path).setup
    assert mistake.text.endswith("It names the file 'in.txt', which the judge does not have.")
