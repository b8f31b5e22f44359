"""How a fix is shown."""

from dataclasses import replace
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st
from submitted import checked, solution

from fire_escape.judge.evidence import Finding, Fix, LineEdit, Report, SetupFinding
from fire_escape.judge.repair.differences import line_edits
from fire_escape.judge.report.fix import fix_report


def shown(edits):
    return [str(line) for line in fix_report(Report(1, fix=Fix(edits)))]


def test_the_diff_keeps_line_numbers_and_is_harmless():
    edits = [
        LineEdit(9, "\t\tif a < b:  # \x1b[2J", "\t\tif a <= b:  # \x1b[2J"),
        LineEdit(10, "\t\t\tpush()", "\t\t\tmark()\n\t\t\tpush()"),
        LineEdit(12, "\t\tprint(grid)", ""),
    ]
    assert shown(edits)[1:8] == [
        "A fix: change 3 lines",
        r" 9 - if a < b:  # \x1b[2J",
        r"   + if a <= b:  # \x1b[2J",
        "   +     mark()",
        "10       push()",
        "",
        "12 - print(grid)",
    ]


def test_a_long_line_is_shown_where_it_changes():
    start = "x" * 500
    assert shown([LineEdit(1, f"{start} < b", f"{start} <= b")])[3] == f"  + ...{'x' * 48} <= b"


def test_what_is_added_to_a_long_line_is_never_cut_off():
    start, added = "x" * 190, " and " + "y" * 300
    rows = shown([LineEdit(1, f"{start}:{'z' * 99}", f"{start}{added}:{'z' * 99}")])
    assert rows[3] == f"  + ...{'x' * 50}{added}:{'z' * 49}..."


def test_a_block_that_is_only_indented_is_one_change():
    edits = line_edits("a()\nb()\n\nc()\nd()", "a()\nfor _ in q:\n  b()\n  \n  c()\n  d()")
    assert [each.line for each in edits] == [2, 4, 5]
    assert shown(edits)[1:4] == [
        "A fix: change 1 line",
        "    + for _ in q:",
        "2-5 > (indent by 2 more)",
    ]


def test_one_line_that_moves_sideways_is_shown_in_full():
    assert shown([LineEdit(7, "    t += 1", "  t += 1")])[2:4] == ["7 -   t += 1", "  + t += 1"]


def test_a_block_that_goes_takes_its_own_brace_along():
    before = "f() {\n  a();\n  if (b) {\n    c();\n  }\n}"
    edits = line_edits(before, "f() {\n  a();\n}")
    assert [(each.line, each.after) for each in edits] == [(3, ""), (4, ""), (5, "")]


def test_a_block_that_moves_leaves_the_other_block_its_brace():
    walk, burn = "  for (a) {\n    b();\n    c();\n  }\n", "  for (d) {\n    e();\n  }\n"
    edits = line_edits(f"f() {{\n{walk}{burn}}}", f"f() {{\n{burn}{walk}}}")
    assert [each.line for each in edits if not each.after] == [6, 7, 8]


def test_a_loop_that_goes_is_shown_whole_where_the_next_begins_alike():
    loop = "for y in rows:\n  for x in columns:\n    {}\n".format
    kept = loop("read()")
    edits = line_edits(f"start()\n{loop('print(x)')}{kept}show()", f"start()\n{kept}")
    assert [each.line for each in edits] == [2, 3, 4, 8]


def test_advice_on_the_set_up_is_not_followed_by_word_that_no_edit_helps():
    setup = SetupFinding(Finding("stack-overflow", "Use a queue."), "Too deep.", "runtime-error")
    assert not list(fix_report(Report(1, setup=(setup,))))
    assert "No small edit" in str(list(fix_report(Report(1)))[-1])


def test_each_line_that_is_added_counts():
    assert shown([LineEdit(3, "go()", "clear()\nmark()\ngo()")])[1] == "A fix: change 2 lines"


@given(st.data())
def test_the_edits_always_give_the_edited_text(data):
    lines = st.lists(
        st.sampled_from(["for (;;) {", "  if (a) {", "    b();", "  }", "}"]), min_size=1
    )
    before, after = data.draw(lines), data.draw(lines)
    changed = {each.line: each.after for each in line_edits("\n".join(before), "\n".join(after))}
    result = (changed.get(number, line) for number, line in enumerate(before, 1))
    assert "\n".join(filter(None, result)) == "\n".join(after)


def test_part_of_a_fix_claims_only_the_mistake_that_it_was_tested_on(tmp_path):
    text = solution("boj4179", trapped="Impossible").replace("answer = time", "answer = time + 1")
    report = checked(text, "boj4179", "3 3\n###\n#J#\n###\n\n1 1\nJ\n", tmp_path)
    assert (report.setup[0].finding.id, report.witness.verdict) == ("spelling", "wrong-answer")
    report = replace(report, fix=Fix([LineEdit(1, "a", "b")], left=report.witness))
    claim = "It mends the set-up mistake spelling. Any other failure above may remain."
    assert claim in fix_report(report)
    report = replace(report, setup=())
    assert "the first one above now fails in a new way" in str(list(fix_report(report)))
    elsewhere = report.fix._replace(left=replace(report.witness, cases=("@.",)))
    assert "It mends the first failure above." in fix_report(replace(report, fix=elsewhere))


def test_an_edit_far_from_a_wrong_step_is_not_said_to_remove_it():
    cause = SimpleNamespace(step="It is late.", lines=(20, 40))
    for line, claim in (21, "This no longer happens"), (40, "Line 20 stays as it is"):
        fix = Fix([LineEdit(line, "a", "b")], removes_the_cause=True)
        assert claim in str(list(fix_report(Report(1, cause=cause, fix=fix))))


def test_a_line_that_still_reads_outside_an_array_is_shown_as_text():
    fix = Fix([LineEdit(1, "a", "b")], overreach="seen[-1] = 1; // \x1b[2J")
    assert r"    seen[-1] = 1; // \x1b[2J" in fix_report(Report(1, fix=fix))


def test_a_block_that_gives_way_to_another_is_not_mixed_with_it():
    edits = [LineEdit(1, "for row in grid:", "while fire:"), LineEdit(2, " print(row)", " burn()")]
    assert [line[2] for line in shown(edits)[2:6]] == ["-", "-", "+", "+"]
    edits = [LineEdit(1, "if a < h:", "if a < w:"), LineEdit(2, "if b < w:", "if b < h:")]
    assert [line[2] for line in shown(edits)[2:6]] == ["-", "+", "-", "+"]


def test_changes_of_several_kinds_in_several_places_are_not_all_put_down_to_one_failure():
    edits, caveat = [LineEdit(1, "a", "b"), LineEdit(9, "c", "d")], "There may be several mistakes"
    for families, is_said in (("sign",), False), (("sign", "word"), True):
        assert (caveat in str(list(fix_report(Report(1, fix=Fix(edits, families)))))) == is_said


def test_a_fix_says_what_its_larger_changes_do():
    fix = Fix([LineEdit(1, "a", "b")], purposes=("A cell is marked.", "The start is tested."))
    assert "A cell is marked. The start is tested." in fix_report(Report(1, fix=fix))


def test_a_single_line_that_moves_sideways_counts():
    edits = [LineEdit(3, "go(1)", "go(2)"), LineEdit(9, "    return 0", "return 0")]
    assert shown(edits)[1] == "A fix: change 2 lines"
