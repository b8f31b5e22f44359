"""A program that reads or writes a file of its author's, where the judge uses standard streams."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import PureWindowsPath

from fire_escape.judge.candidate import Candidate
from fire_escape.judge.evidence import Finding, Trial
from fire_escape.judge.languages.building import Build, CompileError
from fire_escape.judge.languages.tracebacks import missing_files
from fire_escape.judge.recognition import FIRST_FEW, easy_trials
from fire_escape.judge.run.runs import Program
from fire_escape.judge.setup.inquiry import Inquiry, SetupMistake
from fire_escape.language import gettext
from fire_escape.problems.table import Problem

_FILE_IN_QUOTES = re.compile(
    r"""(?i)(?<=["'`\0])[^"'`\0\n]{0,200}\.(?:txt|inp?|out|dat)(?=["'`\0])"""
)
_COMMENTED_OUT = re.compile(r"^[ \t]*(?://|#[ \t]*sys\b).*", re.MULTILINE)


def unread_input(inquiry: Inquiry) -> SetupMistake | None:
    if inquiry.failure.run.read_input or not _ignores_input(inquiry.easy):
        return None
    witness, problem = inquiry.easy[0], inquiry.judge.problem
    named = sorted(_files_named_in(inquiry.candidate.text), key=lambda name: "out" in name.lower())
    names = _missing_files(witness) or named
    program = fed_by_file(inquiry.candidate, inquiry.judge.program, problem)
    ends_well = not witness.run.status and not witness.run.stopped
    is_a_command = not isinstance(inquiry.judge.program, Build)
    if program or _missing_files(witness) or (names and is_a_command and not witness.run.stderr):
        text = gettext("The program opens the file '{name}', and never reads standard input.")
        advice = gettext(
            "The judge has no such file. Remove the line that opens it, and read standard input."
        )
    elif ends_well:
        text = gettext("The program ends without reading standard input.")
        if names:
            text += " " + gettext("It names the file '{name}', which the judge does not have.")
        advice = gettext(
            "The judge gives the building on standard input. Read it from there, and make sure "
            "that the code that does so is called."
        )
    else:
        return None
    beyond = inquiry.with_program(program) if program else None
    finding = Finding("input-unread", advice)
    return SetupMistake(finding, text.format(name=[*names, ""][0]), witness, beyond)


def fed_by_file(candidate: Candidate, program: Program, problem: Problem) -> Build | None:
    """The program with its input in the file that it opens, if it needs that."""
    if not isinstance(program, Build):
        return None
    before = easy_trials(candidate.judge_for(problem, program), stop=FIRST_FEW)
    if not _ignores_input(before):
        return None
    for fed in _with_files(program, _missing_files(before[0]), candidate.builds):
        after = easy_trials(
            candidate.judge_for(problem, replace(fed, shows_files=True)), stop=FIRST_FEW
        )
        if _behaviours(after) != _behaviours(before) and not _missing_files(after[0]):
            return fed
    return None


def _with_files(build: Build, missing: Sequence[str], builds: ExitStack) -> Iterator[Build]:
    source = build.source
    named = [*missing, *_files_named_in(source.text)]
    names = [*named, *map(_base_name, named)]
    if not names:
        return
    yield build.reading(names)
    # A path outside the temporary folder cannot be made, so a copy of the source must name another.
    local = _FILE_IN_QUOTES.sub(lambda path: _base_name(path[0]), source.text)
    if local != source.text:
        with suppress(CompileError):
            yield builds.enter_context(build.rebuilt(source.with_text(local))).reading(names)


def output_in_a_file(inquiry: Inquiry) -> SetupMistake | None:
    build = inquiry.judge.program
    if inquiry.failure.run.stdout or not isinstance(build, Build):
        return None
    if not inquiry.ended or any(trial.run.stdout for trial in inquiry.easy):
        return None
    beyond = inquiry.with_program(replace(build, shows_files=True))
    pairs = zip(inquiry.easy, easy_trials(beyond), strict=True)
    if not (witness := next((plain for plain, shown in pairs if shown.run.stdout), None)):
        return None
    text = gettext("The program writes its answer to a file, and prints nothing.")
    advice = gettext("The judge reads only standard output. Remove the line that opens the file.")
    return SetupMistake(Finding("output-file", advice), text, witness, beyond)


def _ignores_input(trials: Sequence[Trial]) -> bool:
    reads = any(trial.run.read_input for trial in trials)
    return not reads and not any(trial.passed for trial in trials[:FIRST_FEW])


def _behaviours(trials: Sequence[Trial]) -> list[object]:
    return [(trial.run.stdout, trial.failure_signature) for trial in trials]


def _missing_files(trial: Trial) -> list[str]:
    refused = [each.path for each in trial.run.refused if each.action == "read"]
    return missing_files(trial.run.stderr) or refused


def _files_named_in(text: str) -> list[str]:
    return _FILE_IN_QUOTES.findall(_COMMENTED_OUT.sub("", text))


def _base_name(path: str) -> str:
    return PureWindowsPath(path).name  # which takes both kinds of slash
