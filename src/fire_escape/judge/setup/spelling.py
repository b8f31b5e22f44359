"""A word or a label that is not written as the judge writes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from fire_escape.judge.evidence import Finding
from fire_escape.judge.fire.outputs import as_text, right_answer
from fire_escape.judge.run.runs import Allowance, Environment, Program, Run
from fire_escape.judge.setup.inquiry import Inquiry, SetupMistake
from fire_escape.judge.setup.wording import LABEL, label_of, split_label, trapped_word, word_meant
from fire_escape.language import gettext
from fire_escape.problems.table import Problem


@dataclass(frozen=True)
class Respelt:
    """A program in the judge's own words. `substitute` is what it prints for no way out."""

    program: Program
    problem: Problem
    substitute: bytes | None

    def __call__(self, data: bytes, allowance: Allowance, env: Environment | None = None) -> Run:
        run = self.program(data, allowance, env)
        lines = (
            b"".join(right for _, right in self.pieces(line)) for line in run.stdout.split(b"\n")
        )
        return replace(run, stdout=b"\n".join(lines))

    def pieces(self, line: bytes) -> Iterator[tuple[bytes, bytes]]:
        """The label and the rest, each as it was written and as it should be."""
        label, rest = split_label(self.problem, line)
        if found := re.match(LABEL, label):
            yield label, label_of(self.problem).format(case=int(found[1])).encode()
        if rest == self.substitute:
            yield rest, trapped_word(self.problem)
        else:
            yield rest, word_meant(self.problem, rest) or rest


def misspelling(inquiry: Inquiry) -> SetupMistake | None:
    respelt = Respelt(inquiry.judge.program, inquiry.judge.problem, _substitute(inquiry))
    slips = [
        (trial, written, right)
        for trial in inquiry.ended
        for line in trial.run.stdout.splitlines()[: 3 * len(trial.cases)]
        for written, right in respelt.pieces(line)
        if (written + b"0").split() != (right + b"0").split()
    ]
    if not slips:
        return None
    # Best is an input on which nothing else is wrong.
    witness, written, right = max(slips, key=lambda slip: slip[2] in slip[0].expected)
    words = {"written": as_text(written), "right": as_text(right)}
    text = gettext("The program prints '{written}' where the judge wants '{right}'.")
    advice = gettext("Print exactly '{right}': the judge compares every letter, and its case.")
    finding = Finding("spelling", advice.format(**words))
    return SetupMistake(finding, text.format(**words), witness, inquiry.with_program(respelt))


def _substitute(inquiry: Inquiry) -> bytes | None:
    """Another word altogether, or -1, from a program that does not know the judge's."""
    problem, word = inquiry.judge.problem, trapped_word(inquiry.judge.problem)
    said = set()
    for trial in inquiry.ended:
        if len(trial.cases) == 1 and right_answer(trial.cases[0]) is None:
            said.add(split_label(problem, trial.run.stdout)[1])
    in_quotes = re.search(rf"""["'`]{word.decode()}(\\n)?["'`]""", inquiry.candidate.text)
    if in_quotes or len(said) != 1 or any(word in trial.run.stdout for trial in inquiry.ended):
        return None
    (text,) = said
    is_a_word = re.fullmatch(rb"-1|[^\d\n]{1,30}", text) and word[:1].isalpha()
    is_no_value = text.lower() in (b"none", b"inf", b"infinity", b"nan", b"undefined", b"null")
    # A program that says nothing else has more wrong with it than a word.
    tells_apart = any(text not in trial.run.stdout for trial in inquiry.ended)
    return text if is_a_word and tells_apart and not is_no_value else None
