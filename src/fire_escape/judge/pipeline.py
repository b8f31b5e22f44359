"""The check of one program, from its source or command to its report."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace
from functools import partial

from fire_escape.judge.candidate import Candidate
from fire_escape.judge.checking import score
from fire_escape.judge.commands import started, text_behind
from fire_escape.judge.evidence import Cases, Cause, OnProgress, Report, Trial
from fire_escape.judge.fire.explain import explain
from fire_escape.judge.fire.mistakes import repairs_for
from fire_escape.judge.fire.shrinking import witness_of
from fire_escape.judge.fire.steps import can_explain, cause_in, find_cause
from fire_escape.judge.fire.steps.recording import record, sample_of
from fire_escape.judge.fire.steps.watch import Watch
from fire_escape.judge.languages.building import Build, CompileError, built
from fire_escape.judge.languages.sources import Source, language_run_by
from fire_escape.judge.recognition import by_text_alone
from fire_escape.judge.run.runs import Program
from fire_escape.judge.settings import Settings
from fire_escape.judge.trace.tracer import Tracers, tracer_for
from fire_escape.judge.verdict import (
    Round,
    as_it_stands,
    format_of,
    is_swamped,
    past_set_up,
    with_faster_interpreter,
)
from fire_escape.language import gettext
from fire_escape.problems.table import Problem

Target = Source | Sequence[str]
"""A source, or the words of a command."""


def check(target: Target, settings: Settings, tell: OnProgress = lambda *_: None) -> Report:
    *_, last = reports(target, settings, tell)
    return last


def reports(target: Target, settings: Settings, tell: OnProgress) -> Generator[Report, None, None]:
    """Ever fuller reports. The first one has the verdict."""
    if isinstance(target, Source):
        report = Report(settings.seed, settings.problem, target, target.language)
        text = f"{target.path}\n{target.text}"
    else:
        report = Report(settings.seed, settings.problem, None, language_run_by(target), target)
        text = text_behind(target)

    with ExitStack() as builds:
        tracers = Tracers(builds)
        if isinstance(target, Source) and settings.width > 1:
            tracers.begin(target)
        try:
            program = builds.enter_context(_built(target, tell))
        except CompileError as error:
            report = replace(report, compile_errors=str(error), refused=error.refused)
            guess = settings.problem or by_text_alone(text)
            yield (report := replace(report, problem=guess, is_explained=True))
        else:
            if isinstance(program, Build):
                report = replace(report, by_hand=program.traits.by_hand)
            candidate = Candidate(program, text, report.language, settings, builds, tell)
            report = yield from _each_of(_examined(candidate, tracers, report), report)

    if settings.fix:
        yield repaired(report, settings, tell)


def _examined(candidate: Candidate, tracers: Tracers, report: Report) -> Iterator[Report]:
    settings = candidate.settings
    problem = settings.problem or format_of(candidate)

    rounds = [first := as_it_stands(candidate, problem)]
    report = replace(report, problem=problem, refused=first.attempt.tally.refused)

    for each in past_set_up(candidate, first):
        rounds.append(each)
        if not each.attempt.tally.runs:
            yield _after(each, report)
    if faster := with_faster_interpreter(candidate, rounds[-1]):
        first = faster if len(rounds) == 1 else first
        rounds.append(faster)

    report = replace(_after(rounds[-1], report), is_own_test=bool(settings.tests))
    report = yield from _each_of(_explained(candidate, tracers, rounds, report), report)
    yield (report := replace(report, is_explained=True))

    if settings.record:
        yield (report := _recorded(tracers, rounds, report, candidate.tell))

    if settings.tests:
        tests = settings.tests.load(problem)
        yield replace(report, score=score(first.judge, tests, first.attempt, candidate.tell))


def _explained(
    candidate: Candidate, tracers: Tracers, rounds: Sequence[Round], report: Report
) -> Iterator[Report]:
    """For the failure of the last round or, if it has none, for the first set-up mistake."""
    judge, attempt, tell = rounds[-1].judge, rounds[-1].attempt, candidate.tell
    if not attempt.failure:
        yield replace(report, cause=_set_up_cause(tracers, rounds[0], report))
        return
    if is_swamped(attempt.failure, report.setup):
        doubt = gettext("Large buildings could not be judged while the program prints so much.")
        yield replace(report, doubt=doubt, cause=_set_up_cause(tracers, rounds[0], report))
        return
    if attempt.doubt:
        yield replace(report, witness=attempt.failure, doubt=attempt.doubt)
        return

    tell(gettext("shrinking the input"), None)
    witness, unsure = witness_of(judge, attempt.failure)
    printed = _debugging_output(rounds[:-1], witness)
    yield (report := replace(report, witness=witness, printed=printed, doubt=unsure))

    if build := _last_build(rounds):
        tell(gettext("watching the program's own search"), None)
        cause = find_cause(build, tracers.of(build), witness, judge.kept_trial, judge.width)
        yield (report := replace(report, cause=cause))

    observations = explain(judge, witness, report.seed, tell, report.cause)
    yield replace(report, observations=observations)


def _set_up_cause(tracers: Tracers, first: Round, report: Report) -> Cause | None:
    judge, mistake = first.judge, next((each for each in report.setup if each.witness), None)
    if not (mistake and mistake.witness and isinstance(build := judge.program, Build)):
        return None
    if not can_explain(mistake.finding.id):  # or else the copy with probes is built for nothing
        return None
    watch = Watch(build, tracers.of(build), mistake.witness, judge.kept_trial, judge.width)
    return cause_in(watch, mistake.finding.id)


def _last_build(rounds: Sequence[Round]) -> Build | None:
    programs = (each.judge.program for each in reversed(rounds))
    return next((program for program in programs if isinstance(program, Build)), None)


def _recorded(
    tracers: Tracers, rounds: Sequence[Round], report: Report, tell: OnProgress
) -> Report:
    """On the input of the cause, or else the failing one, or else a sample."""
    if not (build := _last_build(rounds)):
        return report
    tell(gettext("recording a run for the page"), None)
    judge, cause = rounds[-1].judge, report.cause
    trial = cause.trial if cause else report.witness or judge.kept_trial(sample_of(judge.problem))
    recording = record(build, tracers.of(build), trial, cause, judge.kept_trial, judge.width)
    return replace(report, recording=recording)


def repaired(report: Report, settings: Settings, tell: OnProgress) -> Report:
    from fire_escape.judge.repair import find_fix, may_be_fixed  # late, for a quicker verdict

    if not may_be_fixed(report):
        return report
    assert report.source
    assert report.problem
    trace = partial(_cause_after_edit, report.source, report.problem, settings)
    fix = find_fix(report, settings, trace, tell, repairs_for(report.diagnosis))
    return replace(report, fix=fix, sought_fix=True)


def _cause_after_edit(
    source: Source, problem: Problem, settings: Settings, edited: str, cases: Cases
) -> Cause | None:
    with suppress(CompileError), built(source.with_text(edited), kind="watch") as program:
        judge = settings.judge(problem, program, source.language)
        trial = judge.kept_trial(cases)
        if not trial.passed or len(cases) > 1:  # a pass can show only a value left over
            with tracer_for(program.source) as tracer:
                return find_cause(program, tracer, trial, judge.kept_trial, judge.width)
    return None


def _each_of(growing: Iterator[Report], last: Report) -> Generator[Report, None, Report]:
    """Hands the reports on, and returns the last one."""
    for report in growing:
        yield (last := report)
    return last


def _built(target: Target, tell: OnProgress) -> AbstractContextManager[Program]:
    if not isinstance(target, Source):
        return started(target)
    tell(gettext("compiling"), None)
    return built(target)


def _after(last: Round, report: Report) -> Report:
    return replace(
        report,
        language=last.judge.language,
        setup=tuple(each for each in last.setup if each.verdict != "pass"),
        choices=tuple(each for each in last.setup if each.verdict == "pass"),
        tally=last.attempt.tally,
        found_in=last.attempt.found_in,
        first_failure=last.attempt.failure,
    )


def _debugging_output(unmended: Sequence[Round], witness: Trial) -> bytes:
    """All that the program prints for the witness, if that is more than its answer."""
    judges = (each.judge for each in unmended if each.judge.problem is witness.problem)
    outputs = (judge.kept_trial(witness.cases).run.stdout for judge in judges if witness.is_small)
    most = max(outputs, key=len, default=b"")
    return most if len(most.split()) > len(witness.run.stdout.split()) else b""
