"""Debugging output, prompts and captions around the answers."""

import re
from dataclasses import dataclass, replace
from itertools import product

from fire_escape.judge.evidence import Finding, Trial
from fire_escape.judge.fire.outputs import as_text, flaw_in
from fire_escape.judge.run.runs import MEGABYTE, Allowance, Environment, Program, Run
from fire_escape.judge.setup.inquiry import Inquiry, SetupMistake
from fire_escape.judge.setup.wording import LABEL, label_of, split_label, word_meant
from fire_escape.language import gettext
from fire_escape.problems.table import ROUTE, Problem

ROOM_FOR_EXTRAS = 32 * MEGABYTE
_WORD = rb"[A-Za-z][A-Za-z0]{1,14}(?: OVER| [Oo]ver)?[!.]?"
_NUMBER = rb"-?[0-9]{1,10}"


@dataclass(frozen=True)
class Filtered:
    """A program that prints nothing but its answers."""

    program: Program
    problem: Problem
    inline: bool  # whether an answer may end a line that holds more
    place: int  # of the answer, among all in the output for one case that look like one

    def __call__(self, data: bytes, allowance: Allowance, env: Environment | None = None) -> Run:
        run = self.program(data, allowance._replace(output=allowance.output + ROOM_FOR_EXTRAS), env)
        if run.stopped or run.status:
            return run
        inputs = _single_cases(self.problem, data)
        kept = self.kept(run.stdout, len(inputs))
        if kept is None:
            # Extras that look like answers can be told from them only one case at a time.
            kept = b""
            for number, single in enumerate(inputs, 1):
                if (alone := self(single, allowance, env)).stopped or alone.status:
                    return replace(alone, stdout=kept)
                label, rest = split_label(self.problem, alone.stdout)
                kept += b"%s%s\n" % (label.replace(b"1", b"%d" % number), rest)
        return replace(run, stdout=kept)

    def kept(self, output: bytes, count: int) -> bytes | None:
        answers = self.answers_in(output)
        if count == 1:
            return (answers[self.place] if answers else _misspelt_answer(output)) + b"\n"
        return b"\n".join([*answers, b""]) if len(answers) == count else None

    def answers_in(self, output: bytes) -> list[bytes]:
        if self.problem.question == ROUTE:
            answer = rb"(?P<word>%s)(?:\s+%s(?:\s+[UDLR]+)?)?" % (_WORD, _NUMBER)
        else:
            label = LABEL if label_of(self.problem) else b""
            answer = rb"%s(?:%s|(?P<word>%s))" % (label, _NUMBER, _WORD)
        before = rb"(?<![\w.-])" if self.inline else rb"^[ \t]*"
        matches = re.finditer(rb"%s(?P<all>%s)[ \t\r]*$" % (before, answer), output, re.MULTILINE)
        found = [m for m in matches if not m["word"] or word_meant(self.problem, m["word"])]
        # A grid of one column looks like answers, but its rows mostly end in a blank.
        return [m["all"] for m in [m for m in found if not m[0].endswith(b" ")] or found]


def _misspelt_answer(output: bytes) -> bytes:
    """The last line, unless it is a row of debugging, with as many fields as the one before."""
    *earlier, last = output.strip().split(b"\n")
    is_a_row = earlier and len(earlier[-1].split()) == len(last.split()) > 1
    return b"" if is_a_row else last


def extra_output(inquiry: Inquiry) -> SetupMistake | None:
    judge = inquiry.judge
    trials = [trial for trial in inquiry.ended if trial.flaw and not trial.flaw.well_formed]
    filters = [
        Filtered(judge.program, judge.problem, inline, place)
        for inline, place in product((False, True), (-1, 0))
    ]
    best = max(filters, key=lambda each: _merit(each, trials))
    mended = [trial for trial in trials if _is_mended(best, trial)]
    foreign = [trial for trial in trials if _foreign_line(best, trial)]
    witness = next((trial for trial in mended if trial in foreign), None)
    if not witness and len(mended) > 1 and all(_are_numbers(best, trial) for trial in mended):
        # Several numbers may as well come from a search that goes on after its answer.
        singles = (trial for trial in inquiry.ended if len(trial.cases) == 1)
        witness = mended[0] if all(trial in mended for trial in singles) else None
    if not witness and len(foreign) > 1:  # with a wrong answer inside
        answered = (t for t in foreign if len(best.answers_in(t.run.stdout)) == len(t.cases))
        witness = next(filter(_is_longer_than_a_route, answered), None)
    if not witness:
        return None
    line = _foreign_line(best, witness) or witness.run.stdout.strip().splitlines()[-1 - best.place]
    text = gettext("The program prints more than the answer, such as the line '{line}'.")
    advice = gettext(
        "The judge reads everything on standard output. Remove prompts and debugging output, or "
        "send them to standard error."
    )
    return SetupMistake(
        Finding("extra-output", advice),
        text.format(line=as_text(line[:60])),
        witness,
        None if _picks_from_a_table(best, foreign, mended) else inquiry.with_program(best),
    )


def _picks_from_a_table(filtered: Filtered, foreign: list[Trial], mended: list[Trial]) -> bool:
    """An answer that runs into a table cannot be found, so the check goes no further."""
    wrong = (trial for trial in foreign if trial not in mended)
    tables = sum(not _misspelt_answer(trial.run.stdout) for trial in wrong)
    return filtered.inline and 2 * tables > len(foreign)


def _is_longer_than_a_route(trial: Trial) -> bool:
    """YES and two more words, or moves with blanks, may be a route that is written wrongly."""
    words = re.sub(rb"(?<=[UDLR])\s+(?=[UDLR])", b"", trial.run.stdout).split()
    return trial.problem.question != ROUTE or words[0] != b"YES" or len(words) > 3


def _merit(filtered: Filtered, trials: list[Trial]) -> tuple[int, int]:
    """The outputs that it makes right, and then those that end with what it takes for an answer."""
    last_lines = (trial.run.stdout.rstrip().rpartition(b"\n")[2] for trial in trials)
    ends = (bool(filtered.answers_in(line)) for line in last_lines)
    return sum(_is_mended(filtered, trial) for trial in trials), sum(ends)


def _is_mended(filtered: Filtered, trial: Trial) -> bool:
    kept = filtered.kept(trial.run.stdout, len(trial.cases))
    return kept is not None and not flaw_in(trial.problem, trial.cases, trial.expected, kept)


def _foreign_line(filtered: Filtered, trial: Trial) -> bytes | None:
    """The first line that is no answer, nor a part of one."""
    answers = replace(filtered, inline=False).answers_in(trial.run.stdout)
    known = {line.strip() for answer in answers for line in answer.splitlines()}
    lines = (line.strip() for line in trial.run.stdout.splitlines())
    return next((line for line in lines if line and line not in known), None)


def _are_numbers(filtered: Filtered, trial: Trial) -> bool:
    """Whether all that is dropped is a number, and not a second verdict."""
    answers = filtered.answers_in(trial.run.stdout)
    del answers[filtered.place]
    return all(re.fullmatch(_NUMBER, answer) for answer in answers)


def _single_cases(problem: Problem, data: bytes) -> list[bytes]:
    if not problem.syntax.counted:
        return [data]
    return [b"1\n" + case for case in re.findall(rb"[0-9]+ [0-9]+\n[^0-9]+", data)]
