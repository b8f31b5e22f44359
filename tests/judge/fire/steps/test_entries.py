"""What a step queues has to be the cell that it marks."""

import pytest
from submitted import source_of
from traced import IN_TURNS, TWO_TABLES
from watched import BEHIND, TIE, cause_of, slipped

from fire_escape.judge.fire.signs import HAS_ANOTHER_MISTAKE


@pytest.mark.parametrize(
    ("right", "wrong", "building"),
    [
        ("me.append((u, v))", "me.append((v, u))", "*.## #@.. ####"),
        ("me.append((x, y))", "me.append((y, x))", "##*# ##.# #@.. ####"),
    ],
)
def test_two_orders_in_one_queue_list_both_lines(right, wrong, building):
    cause = cause_of(slipped(TWO_TABLES, right, wrong), building)
    assert cause.step == "The row and the column are queued in two different orders."
    assert (cause.lines[:2], cause.sign) == ((23, 12), HAS_ANOTHER_MISTAKE)


def test_an_entry_with_one_coordinate_of_the_cell_in_hand_is_named():
    cause = cause_of(slipped(TWO_TABLES, "fire.append((u, v))", "fire.append((x, v))"), BEHIND)
    assert cause.account == "Line 33 marks (1, 4). But the entry of line 34 stands for (1, 3)."
    assert cause.lines == (34, 33)


def test_a_second_mark_beside_the_entry_may_be_of_another_cell():
    text = TWO_TABLES.replace("x, y = fire.popleft()", "x, y = fire.popleft(); x = x + 0")
    text = text.replace("fire.append((u, v))", "fire.append((u, v)); b[x][y] = b[x][y]")
    cause = cause_of(slipped(text, "a[u][v] > b", "a[u][v] >= b"), TIE)
    assert cause.lines[0] == 32


def test_two_searches_may_each_have_an_order_of_their_own():
    text = TWO_TABLES.replace("me.append((x, y))", "me.append((y, x))")
    text = text.replace("x, y = me.pop", "y, x = me.pop").replace(
        "me.append((u, v))", "me.append((v, u))"
    )
    cause = cause_of(source_of(text.replace("a[u][v] > b", "a[u][v] >= b")), TIE)
    assert cause.lines[0] == 32


def test_a_swapped_start_is_put_down_to_its_entry_and_not_to_a_mark_before_it():
    seed = "fire.append((x, y))\n                b[x][y] = 0"
    source = slipped(TWO_TABLES, seed, "b[x][y] = 0\n                fire.append((y, x))")
    cause = cause_of(source, BEHIND.replace("######", "###### ######"))
    assert cause.step == "The row and the column of the start are swapped."
    assert cause.lines[0] == 16


def test_a_fire_that_spreads_from_a_swapped_start_is_not_blamed_on_the_persons_test():
    source = slipped(IN_TURNS, "one.append((r, c))", "one.append((c, r))")
    cause = cause_of(source, "#### #@#* ..## ####")
    assert cause.step == "The fire spreads from nowhere."
    assert cause.lines[0] == 17


def test_a_person_who_marks_with_the_fires_symbol_is_not_taken_for_a_stray_fire():
    marking = "b[u][v] = b[x][y] + 1; rows[v][u] = '*'"
    text = TWO_TABLES.replace("[input() for", "[list(input()) for")
    text = text.replace("b[u][v] = b[x][y] + 1", marking)
    exit_test = "            if not (0 <= u < w"
    source = slipped(
        text, exit_test, f"            if rows[y][x] == '*' and not y: continue\n{exit_test}"
    )
    cause = cause_of(source, "#.### #@#*# #####")
    assert cause.lines[0] == 28


def test_a_swapped_mark_of_the_start_is_not_taken_for_two_orders_in_the_queue():
    cause = cause_of(slipped(TWO_TABLES, "b[x][y] = 0", "b[y][x] = 0"), "#### ##@. #### ####")
    assert "two different orders" not in cause.step
