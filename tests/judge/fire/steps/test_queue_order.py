"""A stack in the place of a queue."""

from submitted import source_of
from traced import TWO_TABLES
from watched import TIE, cause_of, slipped

from fire_escape.judge.fire.signs import ENTERS_CELLS_AGAIN, HAS_ANOTHER_MISTAKE

TWO_FIRES = "*.. #@. ##*"
TAGGED = """\
input()
w, h = map(int, input().split())
grid = [list(input()) for _ in range(h)]
queue = []
for symbol in "*@":
    for r in range(h):
        for c in range(w):
            if grid[r][c] == symbol:
                queue.append((r, c, 1, symbol))
answer = "IMPOSSIBLE"
while queue:
    r, c, time, who = queue.pop(0)
    if who == "@" and (r in (0, h - 1) or c in (0, w - 1)):
        answer = time
        break
    for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= a < h and 0 <= b < w and grid[a][b] == ".":
            grid[a][b] = who
            queue.append((a, b, time + 1, who))
print(answer)
"""


def test_a_wrong_time_of_the_fire_is_put_down_to_its_stack():
    cause = cause_of(slipped(TWO_TABLES, "me.popleft()", "me.pop()"), TWO_FIRES)
    assert cause.step == "The search for the fire gives a cell the wrong time."
    assert cause.detail.startswith("Line 18 takes up (1, 2) while (0, 0), of an earlier tick, is")
    assert (cause.lines[0], cause.sign) == (18, HAS_ANOTHER_MISTAKE)


def test_the_line_that_puts_a_cell_in_at_the_front_is_listed_too():
    text = TWO_TABLES.replace("me.append((u, v))", "me.appendleft((u, v))")
    cause = cause_of(source_of(text), "##* #@. *..")
    assert cause.lines[:2] == (18, 23)


def test_a_stack_leads_the_person_to_a_far_exit():
    cause = cause_of(slipped(TWO_TABLES, "fire.popleft()", "fire.pop()"), "##### ...@. #####")
    assert cause.step == "The search settles for an exit that is not the nearest."
    assert cause.lines[0] == 25


def test_a_shared_stack_lets_the_person_run_ahead():
    cause = cause_of(
        slipped(TAGGED, "queue.pop(0)", "queue.pop()"), "##### *.... #.### #@### #####"
    )
    assert cause.sign == HAS_ANOTHER_MISTAKE
    assert cause.lines[0] == 12


def test_a_queue_that_is_only_filled_in_the_wrong_order_is_no_stack():
    cause = cause_of(slipped(TAGGED, '"*@"', '"@*"'), TIE)
    assert cause.step == "The fire lags behind the person."
    assert cause.sign is None


def test_a_stack_that_mends_its_times_is_not_blamed_for_another_mistake():
    text = TWO_TABLES.replace("me.popleft()", "me.pop()").replace("> 10**8", "> a[x][y] + 1")
    cause = cause_of(slipped(text, "a[u][v] > b[x][y]", "a[u][v] >= b[x][y]"), TWO_FIRES)
    assert (cause.lines[0], cause.sign) == (32, None)


def test_a_stack_that_keeps_mending_its_times_does_not_scan_the_grid():
    text = TWO_TABLES.replace("fire.popleft()", "fire.pop()")
    source = slipped(text, "b[u][v] >= 0", "0 <= b[u][v] <= b[x][y] + 1")
    floor = " ".join(f"#{'.' * 300}#" for _ in range(300)).replace(".", "@", 1)
    cause = cause_of(source, f"{'#' * 302} {floor} {'#' * 302}", seconds=0.3)
    assert cause.step == "The search for the person enters one cell over and over."
    assert (cause.lines[0], cause.sign) == (25, ENTERS_CELLS_AGAIN)
