"""Searches for the fewest edits that make a wrong program pass. docs/architecture.md says how."""

from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import replace

from fire_escape.formats.writer import shape_of
from fire_escape.judge.evidence import Fix, OnProgress, Report, Trial
from fire_escape.judge.fire.kinds import kind_of
from fire_escape.judge.fire.outputs import flaw_in, right_output
from fire_escape.judge.languages.building import built
from fire_escape.judge.languages.record import BuildKind
from fire_escape.judge.repair.budget import RUNS_FOR_A_BUILD
from fire_escape.judge.repair.checker import Checker
from fire_escape.judge.repair.compiling import made_to_compile
from fire_escape.judge.repair.differences import line_edits
from fire_escape.judge.repair.edits import Version
from fire_escape.judge.repair.examples import designed_examples
from fire_escape.judge.repair.leads import FindCause, Guide
from fire_escape.judge.repair.outline import Outline
from fire_escape.judge.repair.partial import part_of_a_fix
from fire_escape.judge.repair.screen import Screen
from fire_escape.judge.repair.search import FixSearch
from fire_escape.judge.run.runs import Program
from fire_escape.judge.settings import Settings
from fire_escape.language import gettext

LONGEST_SOURCE = 30_000  # characters


def may_be_fixed(report: Report) -> bool:
    """Whether there is a source that is surely wrong, and not merely meant for another judge."""
    source, problem, failure = report.source, report.problem, report.failure
    if not (source and source.language.editing and problem and problem.limits):
        return False
    if len(source.text) > LONGEST_SOURCE or any(e.id == "other-format" for e in report.diagnosis):
        return False
    if not failure:
        return report.compile_errors is not None
    limits, cases = problem.limits, failure.cases
    if len(cases) > limits.cases or not all(limits.allows(shape_of(each)) for each in cases):
        return False
    flaw = flaw_in(problem, cases, right_output(problem, cases), failure.run.stdout)
    return bool(flaw or not failure.flaw)  # or else the user's own file of answers is at fault


def find_fix(
    report: Report,
    settings: Settings,
    trace: FindCause,
    tell: OnProgress,
    preferred: Collection[str] = (),
) -> Fix | None:
    """For a report that `may_be_fixed`. The `preferred` families of edits are tried sooner."""
    assert report.source
    assert report.problem
    tell(gettext("looking for a fix"), 0)
    checker = Checker(report.source, report.problem, settings)
    guide = Guide(trace, report.cause, preferred)
    if report.compile_errors is None:
        observed = (each.witness for each in report.observations)
        found = (report.failure, report.witness, *observed, report.first_failure)
        failures = list({each.input: each for each in found if each and not each.passed}.values())
        return _searched(Version(report.source.text), failures, checker, guide, tell)
    if not (start := made_to_compile(checker, report.compile_errors)):
        return None
    failure = checker.whole_check(start.text, [], tell)
    better = _searched(start, [failure], checker, guide, tell) if failure else None
    return better or _fix(checker, start, failure)


def _fix(
    checker: Checker, version: Version, left: Trial | None, removes_the_cause: bool = False
) -> Fix:
    families = tuple(dict.fromkeys(each.family for each in version.edits if each.family))
    editing, edits = checker.source.language.editing, line_edits(checker.source.text, version.text)
    assert editing
    # The comments between statements that are written anew can stay.
    needed = [e for e in edits if e.after or not e.before.lstrip().startswith(editing.comment)]
    kept = (each for each in version.edits if each.purpose and each.is_part_of(version.text))
    words = checker.problem.words.fields()
    purposes = tuple(dict.fromkeys(gettext(each.purpose).format(**words) for each in kept))
    return Fix(needed, families, left, removes_the_cause, purposes=purposes)


def _searched(
    start: Version, failures: list[Trial], checker: Checker, guide: Guide, tell: OnProgress
) -> Fix | None:
    with ExitStack() as builds:
        # Many accepted programs read outside an array. But a fix must not begin to.
        may_overreach = kind_of(failures[0]) != "crash" and _overreaches(start, checker)
        screen = _screen(start, checker, "watch" if may_overreach else "sanitize", builds)
        search = FixSearch(start, screen, checker, guide, tell)
        if version := search.complete(failures):
            fix = _fix(checker, version, None, removes_the_cause=True)
            return fix._replace(overreach=checker.overreach_in(version.text))
        tell(gettext("testing a partial fix"), None)
        if not (part := part_of_a_fix(search)):
            return None
        # The cause is surely gone only if its own input now passes.
        version, left = part
        is_gone = guide.cause and guide.cause.trial.cases == failures[0].cases != left.cases
        is_gone = is_gone and not search.leads.keeps_the_leftover(version)
        return _fix(checker, version, left, removes_the_cause=bool(is_gone))


def _screen(start: Version, checker: Checker, kind: BuildKind, builds: ExitStack) -> Screen:
    language, problem = checker.source.language, checker.problem
    assert language.editing
    hosted = replace(checker.source, language=replace(language, build=language.editing.build_host))

    def build_host(text: str) -> Program:
        checker.budget.spend(RUNS_FOR_A_BUILD)
        return builds.enter_context(built(hosted.with_text(text), problem, kind=kind))

    return Screen(problem, build_host, checker.budget, checker.settings.width, start.text)


def _overreaches(start: Version, checker: Checker) -> bool:
    """Whether the sanitizers stop the program as it is."""
    source, problem = checker.source, checker.problem
    if not source.language.crashes.needs_sanitizers:
        return False
    with ExitStack() as builds:
        # This tries no edit, so it has a checker and a budget of its own.
        screen = _screen(start, Checker(source, problem, checker.settings), "sanitize", builds)
        screen.load(start, Outline(start.text, source.language, problem), [])
        runs = screen.with_ample_fuel(start, designed_examples(problem))
    return any(each.kind == "crash" for each in runs.values())
