"""An exit that the search has reached, and that a test keeps from the answer."""

from submitted import source_of
from traced import ALONG_THE_EDGES, ONE_QUEUE
from watched import cause_of, slipped

# It passes over the exits that never burn, and its answer comes back from a function.
BEST_EXIT = ALONG_THE_EDGES.partition("me, came =")[0] + (
    """\
def best(me, them):
    least = 999
    for y in range(h):
        for x in range(w):
            if them[y][x] == 999:
                continue
            if (y in (0, h - 1) or x in (0, w - 1)) and me[y][x] < them[y][x]:
                least = min(least, me[y][x] + 1)
    return least
answer = best(times("J")[0], times("F")[0])
if answer == 999:
    print("IMPOSSIBLE")
else:
    print(answer)
"""
)


def test_an_answer_is_followed_back_into_the_function_that_returns_it():
    cause = cause_of(source_of(BEST_EXIT), "#.# #@# ###", format="boj4179")
    assert (cause.step, cause.quote.text) == ("A test turns down a way out.", "them[y][x] == 999")


def test_none_is_underlined_of_several_tests_that_may_be_meant_for_this_side():
    both = '    if grid[r][c] == "@" and (r in (0, h - 1) or c in (0, w - 1)):\n'
    apart = (
        '    if grid[r][c] == "@" and r in (0, h - 1):\n        answer = time\n        break\n'
        '    if grid[r][c] == "@" and c in (0, w):\n'
    )
    cause = cause_of(slipped(ONE_QUEUE, both, apart), "### #@. ###")
    assert "none of the tests on lines 8, 11 accepts it" in cause.account
    assert cause.quote is None
