"""What a cause says and does not say, beyond the lines that test_slips.py asks for."""

from dataclasses import replace
from pathlib import Path

import pytest
from submitted import LEARNERS, needs, source_of
from traced import (
    FIRST_EXIT,
    IN_TURNS,
    NEIGHBOURS,
    NUMBERS_IN_TURN,
    ONE_QUEUE,
    TAKES_BACK,
    TO_THE_DEN,
    TWO_TABLES,
    WAIT_FROM_TABLES,
    WAITS,
)
from watched import BEHIND, SHUT_IN, TIE, cause_of, slipped

from fire_escape.judge.evidence import Report
from fire_escape.judge.fire.steps.lessons import easy_buildings
from fire_escape.judge.fire.steps.race import Race
from fire_escape.judge.languages.sources import read_source
from fire_escape.judge.report.cause import cause_lines
from fire_escape.judge.report.keys import json_fields
from fire_escape.problems.table import JUDGES, PROBLEMS

EXAMPLES = Path(__file__).parents[4] / "examples" / "solutions"


def test_sizes_are_not_blamed_where_a_swap_only_hides_the_mistake():
    """This program goes by the rows themselves, so no order of the sizes changes its search."""
    read = "assert h > 1; rows = sys.stdin.read().split(); w, h = len(rows[0]), len(rows)"
    text = TWO_TABLES.replace("rows = [input() for _ in range(h)]", read)
    cause = cause_of(slipped(text, "import deque", "import deque; import sys"), "@..")
    assert cause.step == "The program crashes."


def test_a_test_for_the_goal_is_about_the_cell_of_its_own_loop():
    cause = cause_of(source_of(TO_THE_DEN), "@. .* D. .. ..", format="boj3055")
    assert "moves the hedgehog into (1, 0). By the rules that is too late" in cause.text


def test_a_goal_that_python_finds_from_the_end_of_a_row_is_given_the_index_that_found_it():
    text = TO_THE_DEN.replace("[y, x] == list(den)", 'grid[y][x] == "D"')
    cause = cause_of(slipped(text, "0 <= b < w", "-1 <= b < w"), "@#D ...", format="boj3055")
    assert "takes (0, -1) for the way out" in cause.text


def test_a_line_that_prints_something_else_is_not_blamed_for_the_number():
    text = TWO_TABLES.replace("print(solve())", "print(end=''); (lambda: print(solve()))()")
    cause = cause_of(slipped(text, "return b[x][y] + 1", "return b[x][y] + 2"), BEHIND)
    assert cause is None


def test_the_start_that_a_search_is_given_is_not_in_hand_for_all_its_steps():
    cause = cause_of(source_of(NUMBERS_IN_TURN), "##### #@... #####")
    assert (cause.step, cause.lines[0]) == (
        "The way out is found, but the answer does not match it.",
        9,
    )


def test_a_fire_whose_start_is_lost_in_the_queue_is_not_said_to_lag():
    source = slipped(TAKES_BACK, "    for n in", "    two[0] = two[-1]\n    for n in")
    assert "lags" not in getattr(cause_of(source, "#.# #.# *.# #@# ### *.."), "step", "")


@pytest.mark.slow
@needs("node")
def test_a_loop_that_only_counts_far_is_not_called_endless():
    source = source_of("let n = 1e15;\nwhile (n--) {}\n", "main.js")
    assert cause_of(source, "@", seconds=0.2) is None


@pytest.mark.slow
def test_a_line_that_clears_a_cell_is_not_said_to_mark_it_late():
    text = TWO_TABLES.replace("b[u][v] = b[x][y] + 1", "pass").replace(
        "b[u][v] >= 0", "b[u][v] > 0"
    )
    source = slipped(text, "fire.popleft()", "fire.popleft(); b[x][y] = 0")
    cause = cause_of(source, "##### #@..# #...# ##### #*..#", seconds=0.2)
    assert "over and over" in cause.step
    assert "only when it leaves" not in cause.text


def test_a_list_of_neighbours_is_no_cell_in_hand():
    cause = cause_of(source_of(NEIGHBOURS), "#### #@.. *.##", format="boj4179")
    assert "moves the fire from (2, 0) to (1, 3) in one step" in cause.text


def test_a_wrong_time_behind_a_wait_is_blamed_and_not_the_sum():
    cause = cause_of(source_of(WAIT_FROM_TABLES), "@.... ...#. **#.H", format="leetcode2258")
    assert (cause.step, cause.lines[0]) == (
        "The search for the fire gives a cell the wrong time.",
        7,
    )


@pytest.mark.slow
def test_a_slow_search_of_a_larger_building_is_not_called_endless():
    sweeps = "    while h > 9 and w:\n        for row in rows: w += 0\n"
    source = slipped(TWO_TABLES, "    while me:", f"{sweeps}    while me:")
    cause = cause_of(source, " ".join(["@" + "." * 11, *["." * 12] * 11]), seconds=0.2)
    assert cause is None


def test_an_empty_result_is_not_called_a_variable_without_a_value():
    text = (
        "def f():\n    for n in []:\n        out = n\n    return []\nout = f()\nprint(min(out))\n"
    )
    assert "would give" not in cause_of(source_of(text), BEHIND).text


def test_the_start_of_a_fire_is_not_taken_for_a_test_for_exits():
    scan = """\
    edge = [(x, y) for x in range(w) for y in range(h) if x in (0, w - 1) or y in (0, h - 1)]
    best = w * h
    for x, y in edge:
        if a[x][y] == 10**9 and b[x][y] >= 0:
            best = min(best, b[x][y] + 1)
        elif 0 <= b[x][y] < a[x][y]:
            best = min(best, b[x][y] + 1)
    return "IMPOSSIBLE" if best == w * h else best
"""
    text = TWO_TABLES.replace("return b[x][y] + 1", "continue")
    cause = cause_of(slipped(text, '    return "IMPOSSIBLE"\n', scan), "@")
    assert cause.step == "The way out is found, and then lost."


def test_of_two_tests_that_refuse_an_exit_the_one_that_compares_times_is_quoted():
    both = """if b[x][y] < a[x][y]: return b[x][y] + 1
                if w > 3: return b[x][y] + 1
                continue"""
    text = TWO_TABLES.replace("10**9", "-1").replace("a[u][v] > 10**8", "a[u][v] < 0")
    text = text.replace("if a[u][v] > b", "if a[u][v] < 0 or a[u][v] > b")
    assert cause_of(slipped(text, "return b[x][y] + 1", both), "#.# #@# ###").lines[0] == 29


def test_a_return_does_not_stand_for_a_test_that_merely_comes_before_it():
    text = "def more():\n    for n in [1]:\n        if n == 2: pass\n    return True\n"
    cause = cause_of(source_of(f"{text}while more(): pass\n"), "@", seconds=0.2)
    assert cause.quote.text == "more()"


@pytest.mark.slow
@needs("g++")
def test_a_take_from_an_empty_queue_is_said_in_words():
    text = "#include <queue>\nint main() {\n  std::queue<int> q;\n  q.pop(); return !q.empty();\n}"
    cause = cause_of(source_of(text, "a.cpp"), "@")
    assert cause.step == "The program takes from a queue or a list that is empty."


def test_a_status_that_the_program_gives_itself_is_traced_to_its_line():
    text = "import sys\ndef one(): return 1\nif not one(): exit(2)\nprint(one())\nsys.exit(1)\n"
    cause = cause_of(source_of(text), "@")
    assert (cause.step, cause.lines) == ("The program ends itself with the status 1.", (5,))


def test_a_long_error_is_cut_between_words_and_says_so():
    cause = cause_of(source_of("raise ValueError('very ' * 99)"), "@")
    assert cause.account.endswith("very very [...].")


def test_a_break_out_of_the_only_loop_is_not_blamed():
    text = "for n in [2]:\n    print(n)\n    break\nprint('IMPOSSIBLE')\n"
    cause = cause_of(source_of(text), "#.# #@# ###")
    assert (cause.step, cause.detail) == ("One building gets more than one answer.", "")


@pytest.mark.slow
def test_the_test_for_the_goal_is_not_said_to_let_a_cell_in_again():
    text = TWO_TABLES.replace("if a[u][v] > b[x][y] + 1:", "if u < 0: return u\n            if 1:")
    cause = cause_of(
        slipped(text.replace("if 1:", "else:"), " or b[u][v] >= 0", ""), SHUT_IN, seconds=0.2
    )
    assert cause.detail == "Line 34 does mark the cell, but no test asks about b[2][1] first."
    assert (30 in cause.lines, 32 in cause.lines) == (True, False)


def test_no_cell_is_said_to_wait_in_a_queue_that_is_empty():
    source = slipped(
        TWO_TABLES, "fire.append((u, v))", "fire.append((u, v)); h > 3 or fire.clear()"
    )
    assert "still waiting" not in getattr(cause_of(source, BEHIND), "text", "")


def test_a_bare_return_is_a_way_out():
    text = TWO_TABLES.replace("print(solve())", "solve()\n    print(out)")
    text = text.replace('return "IMPOSSIBLE"', 'out = "IMPOSSIBLE"')
    text = text.replace("return b[x][y] + 1", "return").replace(
        "    w, h =", "    global out; w, h ="
    )
    text = text.replace("fire.popleft()", "fire.popleft(); out = b[x][y] + 1")
    cause = cause_of(slipped(text, "a[u][v] > b", "a[u][v] >= b"), TIE)
    assert cause.lines[0] == 32


def test_a_queue_left_full_by_the_case_before_is_shown_with_the_jump_that_left_it():
    text = TWO_TABLES.replace("fire, me = deque(), deque()", "me = deque()")
    text = text.replace("import deque", "import deque; fire = deque()")
    cause = cause_of(source_of(text), "##### ..@.. #####", "##### ##@## ##.## ##.## ##.##")
    assert cause.step == "A value is left over from the building before."
    assert cause.lines[:2] == (1, 29)


def test_a_value_is_not_said_to_come_from_a_call_that_was_not_given_it():
    text = TWO_TABLES.replace("b = [[-1] * h for _ in range(w)]", "b = []; b.extend(zeros(w, h))")
    zeros = "import deque; zeros = lambda w, h: [[0] * h for _ in range(w)]"
    cause = cause_of(slipped(text, "import deque", zeros), BEHIND)
    assert cause.detail.startswith("After line 7, b[4][1] holds 0.")


def test_a_list_of_neighbours_is_not_taken_for_the_steps_of_a_search():
    cause = cause_of(read_source(LEARNERS / "p04.py"), TIE, format="boj4179")
    assert cause.lines[0] == 45


def test_a_value_left_by_the_case_before():
    text = IN_TURNS.replace("seen = set()", "one = []").replace("one, two = [], []", "two = []")
    cause = cause_of(source_of(text), "#.*.# ##### ##@##", "##.## ##.## ##@## #####")
    assert cause.step == "A value is left over from the building before."
    assert cause.lines[0] == 1


@pytest.mark.slow
def test_an_endless_search_names_the_line_and_the_cell():
    source = slipped(TWO_TABLES, " or b[u][v] >= 0", "")
    cause = cause_of(source, SHUT_IN, seconds=0.2)
    assert cause.step == "The search for the person enters one cell over and over."
    assert cause.lines[0] in (33, 34)
    assert cause.cell in ((1, 1), (1, 2))


TOO_SMALL = "A number that should be larger than any time is too small."


def test_a_small_never_is_seen_in_an_easy_building():
    text = TWO_TABLES.replace("10**9", "500").replace("10**8", "499")
    corridor = f"{'#' * 603} #@{'.' * 601} {'#' * 603}"
    cause = cause_of(source_of(text), corridor)
    assert (cause.step, cause.lines[0]) == (TOO_SMALL, 6)


def test_so_is_a_small_number_that_the_answer_starts_from():
    source = slipped(TWO_TABLES, "return b[x][y] + 1", "return min(500, b[x][y] + 1)")
    cause = cause_of(source, f"{'#' * 603} #@{'.' * 601} {'#' * 603}")
    assert (cause.step, cause.lines[0]) == (TOO_SMALL, 29)


def test_a_roomier_building_is_watched_where_the_first_shows_nothing():
    early = '    rows = rows if h > 3 else ["#" * w] * h\n    a = '
    source = slipped(TWO_TABLES.replace("    a = ", early), "(1, 0), ", "")
    cause = cause_of(source, BEHIND)
    assert cause.trial.cases[0].count("\n") > 2
    assert "tries only" in cause.text


def test_of_many_waits_the_one_that_went_wrong_is_followed():
    source = slipped(WAITS, "time + 1 <= burns", "time + 1 < burns")
    cause = cause_of(source, "@.... ####. *..#. ##.#. ...#. .###. ....H", format="leetcode2258")
    assert cause.lines[0] in (18, 20)


def test_the_tutorials_flat_grid_is_understood():
    text = (EXAMPLES / "two_pass.py").read_text()
    cause = cause_of(slipped(text, "time < burns_at", "time <= burns_at"), TIE, format="boj4179")
    assert (cause.lines[0], cause.cell) == (35, (0, 1))


def test_a_program_that_shows_no_search_gets_no_cause():
    assert cause_of(source_of("print(1)\n"), BEHIND) is None


def test_a_run_that_probes_change_gets_no_cause():
    source = slipped(
        TWO_TABLES, "return b[x][y] + 1", "return b[x][y] + 5 * ('FeProbe' in globals())"
    )
    assert cause_of(source, BEHIND) is None


def test_the_report_underlines_the_part_and_the_json_has_the_key():
    source = slipped(TWO_TABLES, "a[u][v] > b", "a[u][v] >= b")
    cause = cause_of(source, TIE)
    lines = [str(line) for line in cause_lines(cause, source, cause.trial)]
    at = lines.index("  32  if a[u][v] >= b[x][y] + 1:")
    assert lines[at + 1] == "         ^^^^^^^^^^^^^^^^^^^^^^  1 >= 1 is true"
    report = replace(Report(1, cause.trial.problem, source), witness=cause.trial, cause=cause)
    assert json_fields(report)["cause"] == {
        "text": cause.text,
        "lines": list(cause.lines),
        "input": "1\n3 3\n*.#\n#@#\n###\n",
        "cell": [0, 1],
    }


@pytest.mark.parametrize("format", JUDGES)
def test_easy_buildings_are_legal_and_the_first_keep_the_two_apart(format):
    apart, together = easy_buildings(PROBLEMS[format])
    for diagram in apart + together:
        assert len(set(map(len, diagram.split()))) == 1
        race = Race(diagram)
        assert race.walks.keys().isdisjoint(race.burns) == (diagram in apart)


LEARNERS_CAUSES = [
    ("p21.py", "boj5427", ".#.. #@.. #... ..*.", 19, "runs ahead", []),
    ("p24.py", "boj3055", "@. .* D.", 9, "hands out the hedgehog before the water", []),
    ("p05.js", "boj5427", "#*# *@# ###", 32, "has yet to reach", [needs("node")]),
    ("p22.cpp", "boj4179", "*@", 26, "index -1", [needs("g++"), pytest.mark.slow]),
    ("p25.cpp", "boj5427", "... ... .@. ...", 34, "overwrit", [needs("g++"), pytest.mark.slow]),
    ("p23.java", "boj5427", "*## #@# #.*", 29, "lags behind", [needs("javac"), pytest.mark.slow]),
]


@pytest.mark.parametrize(
    ("name", "format", "building", "line", "words"),
    [pytest.param(*row, marks=marks, id=row[0]) for *row, marks in LEARNERS_CAUSES],
)
def test_learners(name, format, building, line, words):
    cause = cause_of(read_source(LEARNERS / name), building, format=format)
    assert cause.lines[0] == line
    assert words in cause.text


def test_coming_back_to_the_start_is_not_blamed():
    text = TWO_TABLES.replace("b = [[-1]", "b = [[0]").replace("b[u][v] >= 0", "b[u][v] > 0")
    cause = cause_of(slipped(text, "a[u][v] > b", "a[u][v] >= b"), "##### #@... ####. ###*.")
    assert cause.lines[0] == 32


def test_a_search_in_depth_settles_for_the_first_exit():
    cause = cause_of(source_of(FIRST_EXIT), "#.### #@... #####")
    assert "takes (1, 4) for the way out" in cause.text
    assert "from (1, 1) to (0, 1)" in cause.text


def test_a_person_whose_waiting_cell_catches_fire_is_taken_for_the_fire():
    cause = cause_of(source_of(ONE_QUEUE), "#### #*@. ####")
    assert (cause.step, cause.lines[0]) == ("The person is taken for the fire.", 14)


@pytest.mark.slow
def test_a_search_that_takes_its_marks_back_is_shown_the_line_that_does():
    source = slipped(FIRST_EXIT, "steps + 1)\n", 'steps + 1)\n            grid[a][b] = "."\n')
    hall = ["#" * 24, f"#@{'.' * 21}#", *[f"#{'.' * 22}#"] * 21, "#" * 24]
    cause = cause_of(source, " ".join(hall), seconds=0.2)
    assert "Line 9 takes its mark away." in cause.detail


def test_answers_printed_by_a_helper_are_blamed_on_its_calls():
    text = "def say(word):\n    print(word)\nsay(2)\nsay('IMPOSSIBLE')\n"
    assert cause_of(source_of(text), "#.# #@# ###").lines == (3, 4)
