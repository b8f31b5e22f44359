"""Causes that lie before the search or after it: in what a program reads, and what it prints."""

from dataclasses import replace

import pytest
from submitted import needs, source_of
from traced import ALONG_THE_EDGES, IN_TURNS, ONE_QUEUE, TWO_TABLES
from watched import BEHIND, TIE, cause_of, slipped

from fire_escape.judge.fire.steps.answer import carriers_of_answer
from fire_escape.judge.fire.steps.misreading import swapped_sizes
from fire_escape.judge.fire.steps.watch import Watch
from fire_escape.judge.languages.building import built
from fire_escape.judge.settings import Settings
from fire_escape.judge.trace.tracer import tracer_for
from fire_escape.problems.table import PROBLEMS

MISREAD = "The input is not read as it is laid out."


def test_a_count_of_buildings_that_is_never_read():
    text = TWO_TABLES.replace("for _ in range(int(input())):", "if True:")
    text = text.replace(
        "w, h = map(int, input().split())", "w, h, *_ = *map(int, input().split()), 1"
    )
    cause = cause_of(source_of(text), BEHIND)
    assert (cause.step, cause.lines) == (MISREAD, (4,))
    assert "Without that line, its answer is right." in cause.account


def test_a_count_of_buildings_that_the_judge_does_not_give():
    text = f"cases = int(input()[0])\n{ALONG_THE_EDGES}"
    cause = cause_of(source_of(text), BEHIND, format="cses1194")
    assert (cause.step, cause.lines) == (MISREAD, (1,))
    assert "no count of buildings before it" in cause.account


def test_a_whole_row_that_is_read_as_one_cell():
    text = IN_TURNS.replace("for c in range(w)", "for c in range(len(grid[r]))")
    cause = cause_of(slipped(text, "list(input())", "input().split()"), BEHIND)
    assert (cause.step, cause.lines) == (MISREAD, (16, 12))


def test_a_function_that_gives_no_result_is_named():
    cause = cause_of(slipped(TWO_TABLES, '    return "IMPOSSIBLE"\n', ""), TIE)
    assert cause.account == "Line 36 prints 'None'. No answer to this problem has that word."
    assert cause.detail == "The function on line 3 ends without giving a result."
    assert cause.lines == (24, 3, 36)


def test_a_word_that_is_no_answer_is_followed_to_where_it_was_made():
    cause = cause_of(slipped(ONE_QUEUE, 'answer = "IMPOSSIBLE"', 'answer = "none"'), TIE)
    assert cause.lines == (5, 16)


def test_moves_with_blanks_between_them_are_put_down_to_their_print():
    source = slipped(ALONG_THE_EDGES, 'print("".join(moves))', "print(*moves)")
    cause = cause_of(source, BEHIND, format="cses1194")
    assert (cause.step, cause.lines) == ("The answer is not laid out as the judge wants.", (39,))
    assert "with nothing between them" in cause.account


def test_a_start_whose_row_and_column_are_swapped():
    cause = cause_of(
        slipped(IN_TURNS, "two.append((r, c))", "two.append((c, r))"), "#### #.@. #.## ####"
    )
    assert (
        cause.account
        == "The start is grid[1][4]. But the search first looks at grid[5][1], on line 6."
    )
    assert cause.lines == (19, 6)


@pytest.mark.slow
@needs("g++")
def test_the_status_that_main_returns_is_not_taken_for_the_answer():
    text = '#include <cstdio>\n#define END puts("0")\nint main() {\n  END;\n  return 0;\n}\n'
    with tracer_for(source_of(text, "main.cpp")) as tracer:
        trace = tracer.trace(b"")
    assert (trace.run.stdout.split(), carriers_of_answer(trace)) == ([b"0"], [])


def test_a_start_that_is_misread_is_not_said_to_be_swapped():
    text = IN_TURNS.replace("two.append((r, c))", "two.append((c, r))")
    cause = cause_of(slipped(text, "list(input())", "list(input()[2:] + '##')"), BEHIND)
    assert cause is None or "swapped" not in cause.step


def test_a_second_verdict_on_the_line_of_the_first_route_is_no_answer_cut_short():
    early = 'print("YES\\n0", end="")\nme, came = times("A")'
    source = slipped(ALONG_THE_EDGES, 'me, came = times("A")', early)
    cause = cause_of(source, TIE, format="cses1194")
    assert (cause.step, cause.lines) == ("One building gets more than one answer.", (18, 42))


def test_an_exit_after_the_first_answer_is_named_and_a_functions_return_is_not():
    text = TWO_TABLES.replace("print(solve())", "solve()")
    text = text.replace("return b[x][y] + 1", "print(b[x][y] + 1); END")
    cause = cause_of(slipped(text, "END", "exit()"), BEHIND, BEHIND)
    assert (cause.step, cause.lines) == ("The later buildings get no answer.", (29,))
    only_one = text.replace("range(int(input()))", "[input()]")
    cause = cause_of(slipped(only_one, "END", "return"), BEHIND, BEHIND)
    assert cause is None or "whole program" not in cause.account


def test_a_break_after_which_its_loop_never_runs_again_is_not_blamed():
    text = "while True:\n    for n in [2]:\n        print(n)\n        break\n    break\nprint(3)\n"
    cause = cause_of(source_of(text), "#.# #@# ###")
    assert (cause.lines, cause.detail) == ((3, 6), "")


READS_IN_C = """\
#include <stdio.h>
char g[9][9];
int h, w, start;
int main() {
  scanf("%d %d", &h, &w);
  for (int r = 0; r < h; r++)
    for (int c = 0; c < w; c++) {
      scanf("%c", &g[r][c]);
      if (g[r][c] == 'J') start = r * w + c;
    }
  puts("IMPOSSIBLE");
}
"""


@pytest.mark.slow
@needs("gcc")
def test_a_line_end_amid_the_cells_is_put_down_to_the_line_that_reads_it():
    cause = cause_of(source_of(READS_IN_C, "main.c"), "#### #@.. ####", format="boj4179")
    assert (cause.step, cause.lines) == (MISREAD, (9, 8))


@pytest.mark.parametrize("has_another_mistake", [False, True])
def test_swapped_sizes_are_said_to_mend_it_only_if_they_mend_its_first_failure(has_another_mistake):
    text = TWO_TABLES.replace("w, h = map", "h, w = map")
    special = f"    if {has_another_mistake} and w == h == 1: return 7\n"
    source = slipped(text, "    while me:", special + "    while me:")
    with built(source) as program, tracer_for(source) as tracer:
        judge = Settings().judge(PROBLEMS["boj5427"], program, source.language)
        first = Watch(program, tracer, judge.trial(("@",)), judge.kept_trial, 1)
        oblong = judge.trial((BEHIND.replace(" ", "\n"),))
        step = swapped_sizes(replace(first, trial=oblong, first=first))
    assert bool(step and "the answer is right" in step.detail) != has_another_mistake


@pytest.mark.slow
@needs("javac")
def test_an_answer_that_stays_in_a_writer_is_traced_to_it():
    text = """\
import java.io.*;
public class Main {
    public static void main(String[] words) throws IOException {
        BufferedWriter out = new BufferedWriter(new OutputStreamWriter(System.out));
        if (System.in.read() > 0) out.write("IMPOSSIBLE");
    }
}
"""
    cause = cause_of(source_of(text, "Main.java"), "### #@# ###")
    assert (cause.step, cause.lines) == ("The answer never reaches the output.", (5, 4))
