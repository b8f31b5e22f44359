"""What the examples and the tracer tell the search for a fix."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from fire_escape.judge.evidence import Cause
from fire_escape.judge.fire.outputs import right_answer
from fire_escape.judge.languages.syntax import parse
from fire_escape.judge.repair.edits import Version, edit, splice_in
from fire_escape.judge.repair.examples import designed_examples, far_fire_examples
from fire_escape.judge.repair.leads import FOR_A_SIDE_ISSUE, FOR_A_WRONG_TURN, Guide, Leads
from fire_escape.judge.repair.screen import ScreenedRun
from fire_escape.judge.repair.standings import Standings
from fire_escape.judge.search.budget import Budget
from fire_escape.problems.table import PROBLEMS

START = Version("".join(f"step({line})\n" for line in range(1, 10)))


def cause_at(line):
    return Cause(f"Step {line} is wrong.", "", None, "", (line,), None)


def with_an_edit_at(line, **traits):
    at = START.text.index(str(line))
    splice = splice_in(parse(START.text, "python"), at, at + 1, "0")
    return START.after(replace(edit(2, splice), **traits))


def doubt(version, before, after, preferred=(), gains_clearly=False):
    standings = SimpleNamespace(
        screen=SimpleNamespace(budget=Budget(1, clock=lambda: 0)),
        failures=lambda _: designed_examples(PROBLEMS["boj4179"]),
        gains_clearly=lambda *_: gains_clearly,
    )
    guide = Guide(lambda *_: after and cause_at(after), cause_at(before), preferred)
    return Leads(START, standings, guide).doubt(START, version)


@pytest.mark.parametrize(
    ("edited", "wrong_afterwards", "expected"),
    [
        (2, 2, FOR_A_WRONG_TURN),
        (2, 8, FOR_A_SIDE_ISSUE),
        (8, 8, 0),  # its line may hold a second mistake
        (2, 5, 0),
        (2, None, 0),
    ],
)
def test_an_edit_waits_unless_it_deals_with_the_wrong_step(edited, wrong_afterwards, expected):
    assert doubt(with_an_edit_at(edited), 8, wrong_afterwards) == expected


def test_an_edit_that_mends_a_named_mistake_never_waits():
    assert doubt(with_an_edit_at(2, family="reset"), 8, 2, preferred={"reset"}) == 0


def test_a_clear_gain_excuses_a_side_issue_but_no_wrong_turn():
    assert doubt(with_an_edit_at(2), 8, 8, gains_clearly=True) == 0
    assert doubt(with_an_edit_at(2), 8, 2, gains_clearly=True) == FOR_A_WRONG_TURN


def test_the_lines_of_an_edit_are_counted_in_the_text_that_it_leaves():
    root = parse(START.text, "python")
    at = START.text.index("5")
    both = edit(1, splice_in(root, 0, 0, "a()\nb()\n"), splice_in(root, at, at + 1, "0"))
    assert START.after(both).edited_lines == [7]


@pytest.mark.parametrize("format", ["boj4179", "boj3055"])
def test_a_far_fire_decides_the_race_where_its_first_step_alone_would_not(format):
    examples = far_fire_examples(PROBLEMS[format], 1, 10)
    assert len(examples) == 10
    for [diagram] in (each.cases for each in examples):
        assert right_answer(walled_after_one_step(diagram)) != right_answer(diagram)


def walled_after_one_step(diagram):
    width = diagram.index("\n") + 1 if "\n" in diagram else len(diagram) + 1
    fires = [at for at, symbol in enumerate(diagram) if symbol == "*"]
    burnt = {at + step for at in fires for step in (0, -1, 1, -width, width)}
    return "".join("#" if at in burnt and s in ".*" else s for at, s in enumerate(diagram))


@pytest.mark.parametrize("reads_the_cells", [False, True])
def test_a_version_is_idle_if_only_the_shape_of_a_building_changes_its_run(reads_the_cells):
    def outcome(_, example):
        burnt = example.cells + reads_the_cells * example.input.count(b".")
        return ScreenedRun("gives-up", burnt, b"IMPOSSIBLE")

    screen = SimpleNamespace(problem=PROBLEMS["boj4179"], run=lambda *_: None, outcome=outcome)
    assert Standings(screen, 1).is_idle(START) != reads_the_cells
