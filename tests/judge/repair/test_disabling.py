"""Code that an edit has put out of action is removed, if that is safe."""

import pytest

from fire_escape.judge.languages.cpp import CPP
from fire_escape.judge.languages.python import PYTHON
from fire_escape.judge.repair.disabling import removals, spare_tests
from fire_escape.judge.repair.edits import spliced
from fire_escape.judge.repair.outline import Outline
from fire_escape.problems.table import PROBLEMS


@pytest.mark.parametrize(
    ("before", "after", "plainer"),
    [
        ("seen[x][y] = 1", "seen[x][y] = 2", {"pass"}),
        ("seen[y][x] = t + 9", "seen[y][x] = k + 9", {"seen[y][x] = 9", "pass"}),
        ("for k in d:\n      t += seen[y][k]", "for k in d:\n      t += seen[k][k]", {"pass"}),
        ("if y > k or seen[y][x]: continue", "if y >= k or seen[y][x]: continue", set()),
        ("if y == 0 or k: return t", "if (y == 0 or k) and x: return t", {"pass"}),
        ("if seen[y][x] == 9: continue", "if seen[y][x] == 0: continue", {"pass"}),
        (
            "if k == 9: continue\n    elif y: t = 1",
            "if k == 0: continue\n    elif y: t = 1",
            {"if y: t = 1"},
        ),
        ("t = 1", "t = 0", set()),
        ("if k == 1: break\n    k = 1", "if k == 1: break\n    k = 2", {"if k == 1: break\n    "}),
        ("if k == 1: break\n    k = 2", "if k == 1: break\n    k = 1", set()),
        ("seen[y][y] = 1", "seen[y][x] = 1", set()),
        ("if y == 0: print(0)", "if y == 0: print(1)", set()),
        ("if t < k: q.append(y)", "if t < k: q.append(x)", set()),
    ],
)
def test_changed_code_is_tried_without_unless_it_searches_or_answers(before, after, plainer):
    loop = (
        "seen = [[0] * w for _ in g]\nwhile q:\n  y, x, t, k = q.pop()\n"
        "  if t:\n    {}\n  else:\n    q.append(y)\n"
    ).format
    texts = {spliced(loop(after), [s]) for s in removals(*outlines(loop(before), loop(after)))}
    assert texts >= set(map(loop, plainer))
    assert bool(texts) == bool(plainer)


def outlines(*texts, language=PYTHON):
    return [Outline(text, language, PROBLEMS["boj5427"]) for text in texts]


def test_a_test_that_an_edit_has_made_a_copy_of_another_is_tried_without():
    text = "if a == 4: stop()\nif a == {}: go()\n".format
    tests = spare_tests(*outlines(text(2), text(4)))
    assert "if a == 4: stop()\n\n" in [spliced(text(4), [each.removal]) for each in tests]


def test_a_loop_that_an_edit_may_have_switched_off_is_tried_without():
    text = "start()\nwhile {} < n: go()\n".format
    [spare] = spare_tests(*outlines(text("i"), text("n")))
    assert spliced(text("n"), [spare.trap]) == "start()\nwhile ((n < n) and 1 / 0): go()\n"
    assert spliced(text("n"), [spare.removal]).split() == ["start()"]


def test_a_changed_test_is_spared_only_if_a_trap_in_it_never_springs():
    before, after = "if a and b > 0: go()\n", "if a and b >= 0: go()\n"
    tests = spare_tests(*outlines(before, after))
    pairs = [[spliced(after, [s]) for s in (each.trap, each.removal)] for each in tests]
    assert pairs == [
        ["if ((a and b >= 0) or 1 / 0): go()\n", "go()\n"],
        ["if ((a and b >= 0) and 1 / 0): go()\n", "pass\n"],
        ["if a and ((b >= 0) or 1 / 0): go()\n", "if a: go()\n"],
    ]


@pytest.mark.parametrize(("outside", "inside", "is_tried"), [(1, 0, True), (0, 1, False)])
def test_the_first_value_of_a_local_array_is_never_removed(outside, inside, is_tried):
    made = "int seen[9][9];"
    loop = "for (int y = 0; y < h; y++) { seen[y][x] = V; }"
    text = f"{made * outside}\nvoid go() {{ {made * inside}\n{loop}\n}}"
    before, after = outlines(text.replace("V", "0"), text.replace("V", "1"), language=CPP)
    assert bool(list(removals(before, after))) == is_tried


def test_a_guard_whose_flag_an_edit_has_changed_is_tried_without():
    text = "if {}[y][x] == 0: dry = True\nif dry: go()\n".format
    before, after = text("wet_seen"), text("seen")
    texts = {spliced(after, [each]) for each in removals(*outlines(before, after))}
    assert after.replace("if dry: go()", "go()") in texts
