"""The search for a fix."""

import json
import re
import shutil
from dataclasses import replace
from functools import partial
from itertools import chain, islice, permutations
from pathlib import Path

import pytest
from checks import run_check
from mendable import LEETCODE, ONE_QUEUE_FOR_ALL, REFUSES_TWICE, ROW_FOR_COLUMN
from submitted import needs, source_of

from fire_escape import cli
from fire_escape.judge import pipeline, repair
from fire_escape.judge.evidence import Report
from fire_escape.judge.fire.generate.corners import corners
from fire_escape.judge.fire.generate.suite import TINY_SHAPES, close_races
from fire_escape.judge.languages.building import CompileError, built
from fire_escape.judge.languages.sources import read_source
from fire_escape.judge.repair import checker, families, find_fix, may_be_fixed, search
from fire_escape.judge.repair.edits import Version, edit, splice_in
from fire_escape.judge.repair.examples import examples_near
from fire_escape.judge.repair.leads import Leads
from fire_escape.judge.repair.outline import Outline
from fire_escape.judge.repair.trimming import Trimmer
from fire_escape.judge.settings import Settings
from fire_escape.problems.table import PROBLEMS

LEARNERS = Path(__file__).parents[1] / "programs" / "learners"
FLOODED_DEN = LEARNERS / "p11.py"
DEN_KEPT_DRY = ('wet and forest[p] != "X"', 'wet and forest[p] == "."')
TOOLS = {".c": "gcc", ".cpp": "g++", ".java": "javac", ".js": "node"}


def first_failure(judge, seed=1, tell=None):
    """A short check, on tiny buildings only."""
    problem = judge.problem
    buildings = chain(corners(problem), islice(close_races(problem, TINY_SHAPES, seed), 30))
    inputs = [tuple(buildings)] if problem.syntax.counted else [(each,) for each in buildings]
    return next((trial for trial in judge.each_trial(inputs) if not trial.passed), None)


@pytest.fixture
def fix_for(monkeypatch):
    """The search alone. A version passes its whole check by passing what was known to fail."""
    monkeypatch.setattr(checker, "first_failure", lambda *_: None)

    def fix_for(path, format, *cases, trace=lambda *_: None, preferred=()):
        if (tool := TOOLS.get(path.suffix)) and not shutil.which(tool):
            pytest.skip(f"needs {tool}")
        source, problem = read_source(path), PROBLEMS[format]
        settings, report = Settings(clock=lambda: 0), Report(1, problem, source)
        try:
            with built(source, problem) as program:
                judge = settings.judge(problem, program, source.language)
                failure = judge.trial(cases) if cases else first_failure(judge)
                report = replace(report, witness=failure, cause=trace(source.text, failure.cases))
        except CompileError as error:
            report = replace(report, compile_errors=str(error))
        return find_fix(report, settings, trace, lambda *_: None, preferred)

    return fix_for


def lines_of(fix):
    return [edit.line for edit in fix.edits]


def edited(tmp_path, name, *changes):
    text = (LEARNERS / name).read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    return path


def family_of(wrong, right, purpose=""):
    def propose(outline):
        if (at := outline.text.find(wrong)) >= 0:
            yield edit(1, splice_in(outline.root, at, at + len(wrong), right))

    return families.EditFamily("made-up", propose, purpose=purpose)


def only_edit(monkeypatch, wrong, right):
    monkeypatch.setattr(families, "FAMILIES", [family_of(wrong, right)])


@pytest.mark.slow
def test_a_fix_names_the_line_of_a_file_as_it_was_saved(tmp_path):
    text = FLOODED_DEN.read_text(encoding="utf-8").replace("    ", "\t")
    saved = text.replace("\n", "\r\n").encode("cp949")
    (path := tmp_path / "탈출.py").write_bytes(saved)
    before = text.split("\n")[35]
    assert json.loads(run_check(path, "--format", "boj3055", "--json").stdout)["fix"] == {
        "complete": True,
        "edits": [{"line": 36, "before": before, "after": before.replace(*DEN_KEPT_DRY)}],
    }
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == saved


@pytest.fixture
def misspelt(tmp_path):
    return edited(tmp_path, "p11.py", ("import collections", "import collections)"))


@pytest.fixture
def interrupted(monkeypatch):
    def search(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("fire_escape.judge.repair.find_fix", search)


@pytest.mark.usefixtures("interrupted")
def test_ctrl_c_keeps_the_report_and_no_fix_skips_the_search(misspelt, capsys):
    arguments = ["check", str(misspelt), "--format", "boj3055"]
    assert cli.main(arguments) == 130
    assert "COMPILE ERROR" in capsys.readouterr().out
    assert cli.main([*arguments, "--json"]) == 130
    assert json.loads(capsys.readouterr().out)["fix"] is None
    assert cli.main([*arguments, "--no-fix"]) == 1


def test_no_fix_is_sought_for_a_wrong_file_of_answers_or_a_language_without_edits(tmp_path):
    source, problem = read_source(edited(tmp_path, "p11.py", DEN_KEPT_DRY)), PROBLEMS["boj3055"]
    with built(source) as program:
        failure = Settings().judge(problem, program).trial(("@D",), b"7")
    assert failure.flaw
    assert not may_be_fixed(Report(1, problem, source, witness=failure))
    broken = Report(1, problem, source, compile_errors="error")
    plain = replace(source, language=replace(source.language, editing=None))
    assert may_be_fixed(broken)
    assert not may_be_fixed(replace(broken, source=plain))


@pytest.mark.slow
def test_a_compile_error_and_the_slip_behind_it_are_both_mended(tmp_path, fix_for, monkeypatch):
    path = edited(tmp_path, "p11.py", ("for pos in forest:", "for pos in forest"))
    monkeypatch.setattr(checker, "first_failure", lambda judge, *_: flooded(judge))
    fix = fix_for(path, "boj3055")
    assert (fix.complete, lines_of(fix), fix.families) == (True, [13, 36], ("compiling", "symbol"))


def flooded(judge):
    trial = judge.trial(("@.D*",))
    return None if trial.passed else trial


def test_part_of_a_fix_is_not_called_complete(tmp_path, fix_for, monkeypatch):
    beyond_repair = ("print(minutes[home])", "print(minutes[home] % 4)")
    path = edited(tmp_path, "p11.py", DEN_KEPT_DRY, ("KAKTUS", "CACTUS"), beyond_repair)
    monkeypatch.setattr(checker, "RUNS", 1)
    fix = fix_for(path, "boj3055", "@#D")
    assert [edit.after.strip() for edit in fix.edits] == ['print("KAKTUS")']
    assert not fix.complete
    assert not fix.left.passed


@pytest.mark.slow
def test_no_part_of_a_fix_is_offered_that_passes_only_by_chance(tmp_path, fix_for, monkeypatch):
    never_right = ("print(minutes[home])", "print(abs(hash(str(minutes[home]))) % 2)")
    path = edited(tmp_path, "p11.py", DEN_KEPT_DRY, ("KAKTUS", "CACTUS"), never_right)
    monkeypatch.setattr(checker, "RUNS", 1)
    assert fix_for(path, "boj3055", "@#D") is None


@pytest.mark.slow
def test_no_part_of_a_fix_is_offered_that_only_the_examples_speak_for(
    tmp_path, fix_for, monkeypatch
):
    beyond_repair = ("print(minutes[home])", "print(minutes[home] % 4)")
    tie = ("wet[p] <= minutes", "wet[p] < minutes")
    path = edited(tmp_path, "p11.py", DEN_KEPT_DRY, tie, beyond_repair)
    monkeypatch.setattr(checker, "RUNS", 1)
    assert fix_for(path, "boj3055", "@.D\n#*#") is None
    monkeypatch.setattr(Leads, "is_backed", lambda *_: True)
    assert lines_of(fix_for(path, "boj3055", "@.D\n#*#")) == [48]


@pytest.mark.slow
def test_a_fix_that_runs_out_of_time_is_not_replaced_by_a_lucky_twin(fix_for, monkeypatch):
    """`t + 2 <= f` does just what `t + 1 < f` does, but near the limit only one may pass."""
    hall = ("\n".join(["@" + "." * 99] + ["." * 100] * 99),)

    def too_slow_once(judge, *_):
        monkeypatch.setattr(checker, "first_failure", lambda *_: None)
        trial = judge.trial(hall)
        return replace(trial, verdict="time-limit", run=replace(trial.run, stopped="time"))

    monkeypatch.setattr(checker, "first_failure", too_slow_once)
    monkeypatch.setattr(families, "FAMILIES", families.FAMILIES[:2])
    monkeypatch.setattr(Leads, "is_backed", lambda *_: True)
    fix = fix_for(LEARNERS.parent / "tie.py", "boj5427")
    [change] = fix.edits
    assert change.after == change.before.replace("<= limit", "< limit")
    assert fix.left.verdict == "time-limit"


def test_the_tidying_of_a_fix_ends_if_two_of_its_steps_undo_each_other(
    tmp_path, fix_for, monkeypatch
):
    def respellings(outline, _):
        for old, new in permutations(("print(minutes", "print( minutes")):
            if (at := outline.text.find(old)) >= 0:
                offered.append(new)
                assert len(offered) < 9
                yield splice_in(outline.root, at, at + len(old), new)

    offered = []
    only_edit(monkeypatch, *DEN_KEPT_DRY)
    monkeypatch.setattr("fire_escape.judge.repair.trimming.maybe_needless", respellings)
    assert fix_for(FLOODED_DEN, "boj3055", "@.D*").complete
    assert len(offered) == 2


def test_a_comment_is_not_dropped_with_the_statements_around_it():
    source = source_of("a()\n# why\nb()\n")
    fix = repair._fix(
        checker.Checker(source, PROBLEMS["boj4179"], Settings()), Version("b()"), None
    )
    assert lines_of(fix) == [1]


def test_a_fix_has_to_pass_the_failing_building_turned_round_and_one_cell_apart():
    with built(source := source_of("print(0)")) as program:
        judge = Settings().judge(PROBLEMS["boj4179"], program, source.language)
        near = {example.cases[0] for example in examples_near(judge.trial(("@.*",)))}
    assert near == {"@.*", "*.@", "@\n.\n*", "*\n.\n@", "@#*", "@**", "@..", "@.#"}


def test_a_fix_has_to_pass_each_corner_case_in_a_mirror(fix_for, monkeypatch):
    mirrored = "R == 3 and ''.join(forest.values()) == '....*D.S.......'"
    wrong, right = DEN_KEPT_DRY
    only_edit(monkeypatch, wrong, f"{right} and (not ({mirrored}) or 1 / 0)")
    assert not (fix := fix_for(FLOODED_DEN, "boj3055", "@.D*")) or not fix.complete
    monkeypatch.setattr("fire_escape.judge.repair.search.turned_examples", lambda _: [])
    assert fix_for(FLOODED_DEN, "boj3055", "@.D*").complete


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "format", "lines"),
    [
        ("p02.cpp", "cses1194", [31, 32, 59, 60]),  # the same slip in four places
        ("p08.cpp", "boj4179", [45, 51, 79]),  # three slips
    ],
)
def test_the_fewest_lines_are_changed(name, format, lines, fix_for):
    fix = fix_for(LEARNERS / name, format)
    assert (fix.complete, lines_of(fix)) == (True, lines)


@pytest.mark.slow
def test_an_array_is_enlarged_only_if_it_is_known_to_be_too_small(fix_for):
    fix = partial(fix_for, LEARNERS / "p09.java", "boj5427", "@" + "." * 999)
    assert lines_of(fix(preferred={"larger-number"})) == [6]
    assert fix() is None


@pytest.mark.slow
def test_an_edit_that_cures_nothing_is_kept_if_the_answer_comes_nearer(tmp_path, fix_for):
    never_moves = 'minutes or forest[p] == "X"', 'minutes or forest[p] != "X"'
    miscounts = "print(minutes[home])", "print(minutes[home] + 1)"
    fix = fix_for(edited(tmp_path, "p11.py", DEN_KEPT_DRY, never_moves, miscounts), "boj3055")
    assert (fix.complete, lines_of(fix)) == (True, [46, 54])


@pytest.mark.slow
def test_an_edit_is_kept_if_it_brings_the_right_answer_beside_a_stray_print(
    tmp_path, fix_for, monkeypatch
):
    never_moves = 'minutes or forest[p] == "X"', 'minutes or forest[p] != "X"'
    chatters = "print(minutes[home])", "print(minutes[home]); print(home)"
    offered = [family_of(*each[::-1]) for each in (never_moves, chatters)]
    monkeypatch.setattr(families, "FAMILIES", offered)
    fix = fix_for(edited(tmp_path, "p11.py", DEN_KEPT_DRY, never_moves, chatters), "boj3055")
    assert (fix.complete, lines_of(fix)) == (True, [46, 54])


@pytest.mark.slow
@pytest.mark.parametrize("may_earn", [True, False])
def test_a_search_that_makes_clear_progress_outlasts_its_budget(
    may_earn, tmp_path, fix_for, monkeypatch
):
    miscounts = "print(minutes[home])", "print(minutes[home] + 1)"
    monkeypatch.setattr(
        families, "FAMILIES", [family_of(*miscounts[::-1]), family_of(*DEN_KEPT_DRY)]
    )
    monkeypatch.setattr(checker, "RUNS", 1)
    if not may_earn:
        monkeypatch.setattr(search, "RUNS_FOR_PROGRESS", 0)
    fix = fix_for(edited(tmp_path, "p11.py", miscounts), "boj3055")
    assert bool(fix and fix.complete) == may_earn


@pytest.mark.slow
def test_an_edit_that_changes_no_answer_is_kept_if_the_first_wrong_step_comes_later(
    tmp_path, fix_for
):
    (path := tmp_path / "a.py").write_text(REFUSES_TWICE)
    trace = partial(pipeline._cause_after_edit, read_source(path), PROBLEMS["boj4179"], Settings())
    fix = fix_for(path, "boj4179", "####\n#@..\n####", trace=trace)
    assert (fix.complete, lines_of(fix), fix.removes_the_cause) == (True, [27, 30], True)


@pytest.mark.slow
@pytest.mark.parametrize("purpose", ["", "A dry cell is safe."])
def test_an_edit_that_does_harm_at_first_is_kept_if_it_is_a_known_idea(
    purpose, tmp_path, fix_for, monkeypatch
):
    # Walls are never wet, so the first mistake has kept the hedgehog out of them.
    never = "p in wet and wet[p] <=", "p != home and wet.get(p, 0) <="
    walls = 'p in minutes or forest[p] == "X":', "p in minutes:"
    path = edited(tmp_path, "p11.py", DEN_KEPT_DRY, never, walls)
    offered = [family_of(*never[::-1], purpose), family_of(*walls[::-1])]
    monkeypatch.setattr(families, "FAMILIES", offered)
    fix = fix_for(path, "boj3055")
    assert (fix and fix.complete and lines_of(fix)) == ([46, 48] if purpose else None)


@pytest.mark.slow
def test_an_array_that_a_small_building_overfills_is_enlarged(tmp_path, fix_for):
    noting = "wet[pos] = 0", "wet[pos] = springs[len(water) - 1]"
    path = edited(
        tmp_path, "p11.py", DEN_KEPT_DRY, noting, ("wet = {}", "wet, springs = {}, [0] * 50")
    )

    def trace(text, cases):
        cause = pipeline._cause_after_edit(
            read_source(path), PROBLEMS["boj3055"], Settings(), text, cases
        )
        return cause and replace(cause, lines=(12,))

    fix = fix_for(path, "boj3055", "\n".join(["@D" + "*" * 6, *["*" * 8] * 6]), trace=trace)
    assert (fix.complete, lines_of(fix)) == (True, [12])


@pytest.mark.slow
def test_a_fix_does_not_begin_to_read_outside_an_array(tmp_path, fix_for):
    (path := tmp_path / "a.c").write_text(ROW_FOR_COLUMN)
    fix = fix_for(path, "boj4179")
    assert [edit.after.strip() for edit in fix.edits] == [
        "if (a < 0 || b < 0 || a >= h || b >= w) continue;"
    ]


@pytest.mark.slow
def test_a_fix_does_not_begin_to_read_outside_a_string(tmp_path, fix_for, monkeypatch):
    text = ROW_FOR_COLUMN.replace("char grid[1005][1005];", "std::string grid[1005];")
    text = text.replace('scanf("%s", grid[r])', "std::cin >> grid[r]")
    text = text.replace("b < 0 || a >= h || a >= w", "b < 1 || a >= h || b >= w")
    (path := tmp_path / "a.cpp").write_text(f"#include <iostream>\n{text}")
    kept = [each for each in families.FAMILIES if each.name == "drop-operand"]
    monkeypatch.setattr(families, "FAMILIES", kept)  # so that only the lucky edit is on offer
    fix = fix_for(path, "boj4179")
    assert not (fix and fix.complete)


@pytest.mark.slow
def test_javascript_is_fixed(fix_for):
    assert fix_for(LEARNERS / "p05.js", "boj5427").complete


@pytest.mark.slow
@pytest.mark.parametrize("name", LEETCODE)
def test_a_leetcode_class_is_fixed(tmp_path, name, fix_for):
    (path := tmp_path / name).write_text(LEETCODE[name])
    fix = fix_for(path, "leetcode2258")
    assert fix.complete
    assert ["wait - 1" in edit.after for edit in fix.edits] == [True]


@pytest.mark.slow
def test_a_function_that_promises_a_value_and_gives_none_is_made_void(tmp_path, fix_for):
    text = ROW_FOR_COLUMN.replace("a >= w", "b >= w").replace("int main() {", "int solve() {")
    text = text.replace("return 0;", "exit(0);").replace("<stdio.h>", "<bits/stdc++.h>")
    (path := tmp_path / "a.cpp").write_text(f"{text}int main() {{ solve(); }}\n")
    assert [edit.after for edit in fix_for(path, "boj4179").edits] == ["void solve() {"]


@pytest.mark.slow
def test_a_bad_index_that_an_earlier_crash_has_hidden_is_not_blamed_on_the_fix(
    tmp_path, fix_for, monkeypatch
):
    only_edit(monkeypatch, "int greet", "void greet")
    greeting = 'int greet() {}\nint main() {\ngreet();\nchar c = std::string("a")[2];'
    text = ROW_FOR_COLUMN.replace("a >= w", "b >= w").replace("int main() {", greeting)
    (path := tmp_path / "a.cpp").write_text(text.replace("<stdio.h>", "<bits/stdc++.h>"))
    fix = fix_for(path, "boj4179")
    assert [edit.after for edit in fix.edits] == ["void greet() {}"]
    assert fix.overreach == 'char c = std::string("a")[2];'


@pytest.mark.slow
def test_a_fix_must_remove_a_leftover_and_not_only_hide_it(tmp_path, fix_for, monkeypatch):
    (path := tmp_path / "a.py").write_text(ONE_QUEUE_FOR_ALL)
    trace = partial(pipeline._cause_after_edit, read_source(path), PROBLEMS["boj5427"], Settings())

    def fix_by(wrong, right):
        only_edit(monkeypatch, wrong, right)
        return fix_for(path, "boj5427", "#.#\n#@#\n#.#", "###\n#@.\n###", trace=trace)

    assert fix_by('"*" in "".join(grid)', "grid") is None
    assert fix_by("range(int(input()))", "(queue.clear() for _ in range(int(input())))").complete


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "format", "test", "more"),
    [
        ("p11.py", "boj3055", 'forest[p] == "X"', " or p[0] == 1"),
        ("p09.java", "boj5427", "state[r][c] != EMPTY", " || r == 1"),
        ("p05.js", "boj5427", "'#' || been[r][c]", " || r == 1"),
        ("a.c", "boj4179", "grid[a][b] != '.'", " || a == 1"),
    ],
)
def test_a_test_that_an_edit_makes_constant_is_removed(
    name, format, test, more, tmp_path, fix_for, monkeypatch
):
    every_fire = "burnAt[flames[0].r][flames[0].c] = 0", "for (f of flames) burnAt[f.r][f.c] = 0"
    text = ROW_FOR_COLUMN if name == "a.c" else (LEARNERS / name).read_text(encoding="utf-8")
    for mend in DEN_KEPT_DRY, every_fire, ("a >= w", "b >= w"):
        text = text.replace(*mend)
    (path := tmp_path / name).write_text(text.replace(test, test + more), encoding="utf-8")
    only_edit(monkeypatch, more[4:], more[4:].replace("1", "-9"))
    [change] = fix_for(path, format).edits
    assert change.after == change.before.replace(more, "")


@pytest.mark.slow
def test_a_fix_keeps_the_line_without_which_a_variable_is_never_set(tmp_path, fix_for, monkeypatch):
    text = ROW_FOR_COLUMN.replace("a >= w", "b >= w").replace("ticks[r][c] + 1);", "1 + time);")
    counted = "static int lag;\nlag = ticks[r][c] >= 0;\nint time = ticks[r][c] + lag;\nprintf("
    (path := tmp_path / "a.c").write_text(text.replace("printf(", counted))
    only_edit(monkeypatch, "ticks[r][c] >= 0", "ticks[r][c] < 0")
    [change] = fix_for(path, "boj4179").edits
    assert change.after == "lag = ticks[r][c] < 0;"


@pytest.mark.slow
def test_a_fix_names_a_line_that_still_reads_outside_an_array(tmp_path, fix_for):
    text = ROW_FOR_COLUMN.replace("IMPOSSIBLE", "IMPOSSIBEL")
    (path := tmp_path / "a.c").write_text(text.replace("a >= w", "b >= w"))
    assert fix_for(path, "boj4179").overreach == ""
    path.write_text(text.replace("a < 0 || b < 0 || a >= h || a >= w", "a < 0 || a >= h"))
    assert fix_for(path, "boj4179").overreach == "if (grid[a][b] != '.') continue;"


@pytest.mark.slow
def test_more_room_is_no_fix_for_a_crash_while_an_index_is_negative(tmp_path, fix_for):
    text = ROW_FOR_COLUMN.replace("a < 0 || b < 0 || a >= h || a >= w", "a < 0 || a >= h")
    # It stands in for a crash that goes away when the arrays move.
    crash = "if (w > 100 && sizeof grid == 900 * 900) __builtin_trap();\n    puts("
    (path := tmp_path / "a.c").write_text(text.replace("1005", "900").replace("puts(", crash))
    shut_in = "\n".join(["#" * 400, "#@" + "#" * 398, *["#" * 400] * 8])
    fix = fix_for(path, "boj4179", shut_in, preferred=["larger-number"])
    assert not (fix and fix.complete and fix.overreach)


@pytest.mark.slow
@needs("g++")
@pytest.mark.parametrize("made", ['std::string row = "#";', "std::vector<char> row(1);"])
def test_a_bad_index_in_a_string_or_a_vector_is_named_too(made):
    head = f"#include <string>\n#include <vector>\nint main() {{\n{made}\n"
    source = source_of(f"{head}char cell = row[-1];\n}}\n", "a.cpp")
    checking = checker.Checker(source, PROBLEMS["boj4179"], Settings())
    assert checking.overreach_in(source.text) == "char cell = row[-1];"


@pytest.mark.slow
@needs("g++")
def test_a_look_at_an_empty_queue_is_named_too():
    source = source_of(
        "#include <queue>\nint main() {\nstd::queue<int> q;\nint t = q.front();\n}\n", "a.cpp"
    )
    checking = checker.Checker(source, PROBLEMS["boj4179"], Settings())
    assert checking.overreach_in(source.text) == "int t = q.front();"


@pytest.mark.slow
def test_a_fix_drops_the_empty_line_of_a_debugging_print_too(tmp_path, fix_for):
    prints = [("for pos in forest:", "print(forest)\nfor pos in forest:")]
    prints += [("import collections", "import collections\nprint()")]
    fix = fix_for(edited(tmp_path, "p11.py", DEN_KEPT_DRY, *prints), "boj3055")
    assert [each.before for each in fix.edits] == ["print()", "print(forest)"]


@pytest.mark.slow
def test_a_changed_test_that_never_runs_is_not_taken_for_constant(tmp_path, fix_for, monkeypatch):
    unused = "def show(p):\n    if p == 'CACTUS':\n        print(p)\n"
    word = 'print("KAKTUS")', 'print("CACTUS")'
    path = edited(tmp_path, "p11.py", DEN_KEPT_DRY, word)
    path.write_text(unused + path.read_text(encoding="utf-8"), encoding="utf-8")
    monkeypatch.setattr(Trimmer, "fewest", lambda _, version: version)
    monkeypatch.setattr(families, "FAMILIES", [families.EditFamily("made-up", everywhere)])
    assert fix_for(path, "boj3055").edits[0].after == "    if p == 'KAKTUS':"


def everywhere(outline):
    places = (found.span() for found in re.finditer("CACTUS", outline.text))
    yield edit(1, *(splice_in(outline.root, *span, "KAKTUS") for span in places))


@pytest.mark.slow
def test_an_added_test_is_offered_only_if_something_points_to_it(tmp_path, fix_for, monkeypatch):
    path = edited(tmp_path, "p11.py")
    only_edit(monkeypatch, *DEN_KEPT_DRY)
    [family] = families.FAMILIES
    added = family._replace(name="grid-test", purpose="The test covers all four sides.")
    monkeypatch.setattr(families, "FAMILIES", [added])
    assert fix_for(path, "boj3055") is None
    fix = fix_for(path, "boj3055", preferred={"grid-test"})
    assert (fix.complete, fix.purposes) == (True, (added.purpose,))


def test_an_edit_is_no_part_of_a_text_in_which_its_lines_have_changed():
    root = Outline("a = 1", source_of("").language, PROBLEMS["boj5427"]).root
    added = edit(1, splice_in(root, 0, 0, "if b:\n    go()\n"))
    assert added.is_part_of("while q:\n  if b:\n        go()\na = 1")
    assert not added.is_part_of("if not b:\n    go()\na = 1")
