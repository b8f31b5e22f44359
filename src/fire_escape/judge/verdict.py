"""The stages of a check that lead to its verdict, from the format to the last set-up mistake."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from fire_escape.errors import FireEscapeError
from fire_escape.judge.candidate import Candidate
from fire_escape.judge.checking import Attempt, try_generated, try_stored
from fire_escape.judge.evidence import SetupFinding, Tally, Trial
from fire_escape.judge.languages.building import Build, is_leetcode
from fire_escape.judge.recognition import best_of, likeliest_first, weigh
from fire_escape.judge.setup import setup_mistake
from fire_escape.judge.setup.files import fed_by_file
from fire_escape.judge.setup.inquiry import Inquiry
from fire_escape.judge.setup.interpreter import faster_judge
from fire_escape.judge.setup.rules import broken_rules
from fire_escape.judge.trials import Judge
from fire_escape.language import gettext
from fire_escape.problems.table import PROBLEMS, Problem


@dataclass(frozen=True)
class Round:
    """One search for a failure, with the set-up mistakes that were looked past to get there."""

    judge: Judge
    attempt: Attempt
    setup: tuple[SetupFinding, ...]


def format_of(candidate: Candidate) -> Problem:
    program, text, judge_for = candidate.program, candidate.text, candidate.judge_for
    if isinstance(program, Build) and is_leetcode(program.source):
        return next(problem for problem in PROBLEMS.values() if problem.syntax.array)
    candidate.tell(gettext("finding the format"), None)
    problems = likeliest_first(text)
    fed = fed_by_file(candidate, program, problems[0]) or program
    shown = replace(fed, shows_files=True) if isinstance(fed, Build) else fed
    best = best_of(weigh((judge_for(each, shown) for each in problems), text))
    if len(best) > 1:
        names = ", ".join(fit.problem.name for fit in best)
        message = gettext("the program's format is unclear; name it with --format: {formats}")
        raise FireEscapeError(message.format(formats=names))
    return best[0].problem


def as_it_stands(candidate: Candidate, problem: Problem) -> Round:
    program, broken = candidate.program, tuple[SetupFinding, ...]()
    if isinstance(program, Build):
        broken = tuple(broken_rules(program.traits, problem.rules))
        if problem.rules.stack_megabytes:
            program = candidate.builds.enter_context(program.rebuilt(program.source, problem))
    judge = candidate.judge_for(problem, program)
    judge.shares_folder = not isinstance(program, Build)
    return Round(judge, _tried(candidate, judge), broken)


def past_set_up(candidate: Candidate, last: Round) -> Iterator[Round]:
    """For each set-up mistake: a round with nothing tried yet, and then one as if it were mended.

    The second is missing where the mistake cannot be looked past.
    """
    settings = candidate.settings
    ruled_out = set() if settings.problem else {"other-format"}
    while (failure := last.attempt.failure) and not last.attempt.doubt:
        if failure.run.reads_past_end:  # that is plain enough, and other inputs would hang too
            return
        candidate.tell(gettext("looking at the set-up"), None)
        if not (mistake := setup_mistake(Inquiry(candidate, last.judge, failure), ruled_out)):
            return
        ruled_out.add(mistake.finding.id)
        setup, judge = (*last.setup, mistake.record), mistake.beyond
        yield Round(last.judge, Attempt(Tally()), setup)
        if not judge or (settings.tests and judge.problem is not last.judge.problem):
            return
        yield (last := Round(judge, _tried(candidate, judge), setup))


def with_faster_interpreter(candidate: Candidate, last: Round) -> Round | None:
    failure = last.attempt.failure
    faster = failure and faster_judge(last.judge, failure, candidate.settings, candidate.builds)
    if not faster:
        return None
    judge, choice = faster
    return Round(judge, _tried(candidate, judge), (*last.setup, choice))


def is_swamped(failure: Trial, setup: tuple[SetupFinding, ...]) -> bool:
    """Whether debugging output may be all that has stopped the program."""
    run = failure.run
    has_extras = any(each.finding.id == "extra-output" for each in setup)
    printed_much = run.stopped == "output" or len(run.stdout) > len(failure.input)
    return has_extras and bool(run.stopped) and printed_much and not failure.is_small


def _tried(candidate: Candidate, judge: Judge) -> Attempt:
    if tests := candidate.settings.tests:
        return try_stored(judge, tests.load(judge.problem), candidate.tell)
    return try_generated(judge, candidate.settings.seed, candidate.tell)
