"""Finds the cause of a made-up program's failure on a building of one's choice."""

from submitted import source_of

from fire_escape.judge.fire.steps import find_cause
from fire_escape.judge.languages.building import built
from fire_escape.judge.settings import Settings
from fire_escape.judge.trace.tracer import tracer_for
from fire_escape.problems.table import PROBLEMS

BEHIND = "###### #*.@.. ######"
TIE = "*.# #@# ###"
SHUT_IN = "#### #@.# #### #*.#"


def cause_of(source, *buildings, format="boj5427", seconds=0):
    cases = tuple(each.replace(" ", "\n") for each in buildings)
    with built(source) as program, tracer_for(source) as tracer:
        judge = Settings().judge(PROBLEMS[format], program, source.language)
        trial = judge.trial(cases, seconds=seconds)
        assert not trial.passed
        return find_cause(program, tracer, trial, judge.kept_trial)


def slipped(text, right, wrong):
    assert right in text
    return source_of(text.replace(right, wrong, 1))
