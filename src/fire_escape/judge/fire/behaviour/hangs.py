"""Why a program does not finish on a tiny building."""

from collections.abc import Iterator

from fire_escape.judge.fire.behaviour.survey import Clue, Survey
from fire_escape.judge.fire.diagrams import area
from fire_escape.judge.fire.kinds import ENDLESS_CELLS, kind_of
from fire_escape.judge.fire.signs import HANGS_WHEN_TINY, WANTS_MORE_INPUT
from fire_escape.language import gettext, ngettext

SECONDS_WITH_MORE_INPUT = 1


def waiting(survey: Survey) -> Iterator[Clue]:
    witness, judge = survey.witness, survey.judge
    run, right = witness.run, witness.expected.split()
    if run.stopped not in ("time", "output") or not witness.is_small:
        return
    never_ends = all(trial.run.stopped for trial in judge.small_trials.values())
    allowance = witness.allowance._replace(seconds=SECONDS_WITH_MORE_INPUT)
    if run.reads_past_end:
        text = gettext("The program keeps asking for input after the input has ended.")
    elif never_ends and run.stdout.split()[: len(right)] == right:
        text = gettext("The program prints the right answer, and then does not stop.")
    elif never_ends and not judge.program(b"0 0\n".join([witness.input] * 2), allowance).stopped:
        text = gettext("The program stops only if it is given more input than the judge gives.")
    else:
        return
    yield Clue(text, witness, (WANTS_MORE_INPUT,))


def endless(survey: Survey) -> Iterator[Clue]:
    tiny = [
        building
        for building, trial in survey.trials.items()
        if kind_of(trial) == "hang" and area(building.diagram) <= ENDLESS_CELLS
    ]
    # Arrays of a fixed size run out of memory as well as a loop does.
    if tiny and not all(trial.run.stopped == "memory" for trial in survey.trials.values()):
        clue = survey.clue("", tiny, HANGS_WHEN_TINY)
        cells = area(clue.witness.cases[0])
        text = ngettext(
            "A search of {cells} cell takes no time, so this is a loop that never ends.",
            "A search of {cells} cells takes no time, so this is a loop that never ends.",
            cells,
        )
        cause = None if clue.is_another else survey.cause
        yield clue._replace(text=cause.step if cause else text.format(cells=cells))
