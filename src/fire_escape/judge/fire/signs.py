"""What the trace or the answers may show. The table of mistakes gives these their ids."""

from fire_escape.judge.evidence import Sign

SWAPS_THE_SIZES = Sign("swaps the sizes")
DEPENDS_ON_EARLIER_CASES = Sign("depends on earlier cases")
RELIES_ON_A_FIRE = Sign("relies on a fire")
RUNS_OUT_OF_ROOM = Sign("runs out of room")
WANTS_MORE_INPUT = Sign("wants more input")
HANGS_WHEN_TINY = Sign("hangs when tiny")
ENTERS_CELLS_AGAIN = Sign("enters cells again")
GOES_OVER_THE_GRID_AGAIN = Sign("goes over the grid again")
SEARCHES_FROM_EACH_FIRE = Sign("searches from each fire")
SHIFTS_ITS_QUEUE = Sign("shifts its queue")
HAS_ANOTHER_MISTAKE = Sign("has another mistake")  # with no id; no look-alike is then looked for
