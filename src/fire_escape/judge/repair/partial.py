"""Where no version passes a whole check: one that is surely a step towards it, if any is."""

from contextlib import suppress

from fire_escape.judge.evidence import Trial
from fire_escape.judge.fire.kinds import kind_of
from fire_escape.judge.languages.record import CompileError
from fire_escape.judge.repair.edits import Version
from fire_escape.judge.repair.examples import Example, drawn_examples
from fire_escape.judge.repair.search import FixSearch

FRESH_EXAMPLES, MOST_CANDIDATES = 240, 4
FEWEST_CURES = 3
CURES_FOR_A_LOSS = 10  # a wrong program passes some buildings by chance
LIKELY = 1.3  # the most that an edit may cost, wherever it lies; odder ones cure failures by chance


def part_of_a_fix(search: FixSearch) -> tuple[Version, Trial] | None:
    """A version that mends the reported failure and does no harm, and a failure that is left."""
    screen, start, checker = search.screen, search.start, search.checker
    reported, examples = search.rejected[start], search.standings.examples
    fresh = drawn_examples(search.problem, checker.settings.seed + 40, FRESH_EXAMPLES)
    # A chain that ends in no fix has most often taken a wrong turn.
    singles = (v for v in search.tried if len(v.edits) == 1 and search.leads.is_backed(v.edits[0]))
    candidates = (
        each
        for each in singles
        if each.cost + each.edits[0].discount <= LIKELY
        or not screen.failures(each, examples + search.standings.spare)  # so it is not by chance
    )
    likeliest = sorted(candidates, key=search.priority)[:MOST_CANDIDATES]
    # One that is only slow now ranks low in the search, but has mended a mistake whole.
    for version in sorted(likeliest, key=lambda each: bool(screen.failures(each, fresh))):
        if _is_an_improvement(search, version, fresh):
            failing = screen.failures(version, examples + fresh)
            smallest = [each.cases for each in sorted(failing, key=lambda each: each.cells)[:1]]
            with suppress(CompileError):
                left = checker.failure_on(version.text, [reported.cases, *smallest])
                is_the_same = left and left.cases == reported.cases
                is_the_same = is_the_same and left and kind_of(left) == kind_of(reported)
                if not is_the_same and (left := left or search.rejected.get(version)):
                    return version, left
    return None


def _is_an_improvement(search: FixSearch, version: Version, fresh: list[Example]) -> bool:
    before, after = (search.screen.failures(e, fresh).keys() for e in (search.start, version))
    won, lost = len(before - after), len(after - before)
    escapes = sum(each.is_escape and each not in after for each in fresh)  # none is by chance
    return min(won, escapes) >= FEWEST_CURES and lost * CURES_FOR_A_LOSS <= won
