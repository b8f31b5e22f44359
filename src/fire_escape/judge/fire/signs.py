"""What the trace or the answers may show. The table of mistakes gives these their ids."""

from fire_escape.judge.evidence import Sign

SWAPS_THE_SIZES = Sign("swaps the sizes")
DEPENDS_ON_EARLIER_CASES = Sign("depends on earlier cases")
SPREADS_FROM_NO_FIRE = Sign("spreads from no fire")
LEAVES_THE_GRID = Sign("leaves the grid")  # it has no id, and rules out a lack of room
RUNS_OUT_OF_ROOM = Sign("runs out of room")
WANTS_MORE_INPUT = Sign("wants more input")
HANGS_WHEN_TINY = Sign("hangs when tiny")
ENTERS_CELLS_AGAIN = Sign("enters cells again")
GOES_OVER_THE_GRID_AGAIN = Sign("goes over the grid again")
SEARCHES_FROM_EACH_FIRE = Sign("searches from each fire")
SHIFTS_ITS_QUEUE = Sign("shifts its queue")
COPIES_ITS_ROUTE = Sign("copies its route")  # it has no id, and makes measuring needless
HAS_ANOTHER_MISTAKE = Sign("has another mistake")  # for certain, so no look-alike is named
