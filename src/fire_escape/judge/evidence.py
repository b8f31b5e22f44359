"""The frozen records that the stages of a check hand on: a trial, a finding, a report."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, NewType

if TYPE_CHECKING:
    from fire_escape.judge.languages.sources import Language, Source
    from fire_escape.judge.run.runs import Allowance, Refusal, Run
    from fire_escape.problems.table import Problem

SMALL_CELLS = 400  # a case that any sound program answers at once

Verdict = Literal["pass", "wrong-answer", "runtime-error", "time-limit", "memory-limit"]
Cases = tuple[str, ...]
"""The buildings of one input, each as its rows of text."""
OnProgress = Callable[[str, float | None], object]
"""Learns what is going on, and what share of it is done."""
Sign = NewType("Sign", str)
"""Something that a run shows, by which the table of mistakes may name one."""


class Flaw(NamedTuple):
    """The first thing wrong with an output. `case` counts from 0."""

    case: int
    text: str
    well_formed: bool


@dataclass(frozen=True)
class Trial:
    """One input put to the program, and the verdict on what came back."""

    problem: Problem
    cases: Cases
    input: bytes
    expected: bytes
    allowance: Allowance
    run: Run
    verdict: Verdict
    flaw: Flaw | None
    answers: Sequence[int | None] | None  # if it ran to the end and gave one for each case

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    @property
    def is_small(self) -> bool:
        return all(len(case) - case.count("\n") <= SMALL_CELLS for case in self.cases)

    @property
    def hit_a_limit(self) -> bool:
        return self.verdict in ("time-limit", "memory-limit")

    @property
    def failure_signature(self) -> tuple[object, ...]:
        """Equal for two trials that fail in the same way."""
        if self.verdict == "runtime-error" and not self.run.stopped:
            exceptions = re.findall(r"\b[A-Z]\w*(?:Error|Exception)\b", self.run.stderr)
            return self.verdict, self.run.status, *exceptions[-1:]
        return self.verdict, self.run.stopped, self.flaw and self.flaw.well_formed


@dataclass(frozen=True)
class Tally:
    """What was tried, up to the first failure."""

    cases: Mapping[str, int] = field(default_factory=dict)  # by the title of their stage
    runs: int = 0
    slowest: Trial | None = None
    hungriest: Trial | None = None  # for memory
    refused: tuple[Refusal, ...] = ()

    @property
    def seconds(self) -> float:
        return self.slowest.run.seconds if self.slowest else 0

    @property
    def peak_bytes(self) -> int:
        return self.hungriest.run.peak_bytes if self.hungriest else 0

    def including(self, title: str, trial: Trial) -> Tally:
        return Tally(
            {**self.cases, title: self.cases.get(title, 0) + len(trial.cases)},
            self.runs + 1,
            trial if trial.run.seconds >= self.seconds else self.slowest,
            trial if trial.run.peak_bytes >= self.peak_bytes else self.hungriest,
            tuple(dict.fromkeys([*self.refused, *trial.run.refused])),
        )


class Score(NamedTuple):
    """Of the user's own tests."""

    passed: int
    total: int


class Finding(NamedTuple):
    """A named mistake."""

    id: str
    text: str


class SetupFinding(NamedTuple):
    """A mistake that keeps the judge from seeing whether the algorithm is right."""

    finding: Finding
    text: str
    verdict: str
    witness: Trial | None = None


class Quote(NamedTuple):
    """A part of a condition in the source, and what it came to."""

    line: int
    column: int
    text: str
    reading: str


@dataclass(frozen=True)
class Cause:
    """The first wrong step of the program's own run in `trial`."""

    step: str  # in one sentence that names no line and no cell
    account: str  # which leads up to the quote
    quote: Quote | None
    detail: str
    lines: tuple[int, ...]  # of the source, counted from 1, the likeliest first
    trial: Trial
    cell: tuple[int, int] | None = None
    progress: int = 0  # the events of the run before this one
    tick: int = 0  # of the true race, before which it is right; 0 where that is not known
    sign: Sign | None = None
    subject: str | None = None  # the variable that the step uses

    @property
    def text(self) -> str:
        quote = self.quote and f"`{self.quote.text}` ({self.quote.reading})."
        return " ".join(filter(None, (self.step, self.account, quote, self.detail)))


@dataclass(frozen=True)
class Observation:
    """What the program's behaviour shows about one kind of failure."""

    text: str
    witness: Trial
    findings: Sequence[Finding] = ()
    recipe: str | None = None  # a command that writes the input of which the text speaks
    is_another: bool = False  # it is about some other failure than the report's witness


class Note(NamedTuple):
    """One thing that a step does: a part of a condition, a write, a call or a print."""

    kind: Literal["true", "false", "write", "call", "print"]
    code: str
    values: str


class Change(NamedTuple):
    """What a variable, a queue or a cell of a grid holds from some step on."""

    kind: Literal["variable", "queue", "grid"]
    name: str
    value: str | bool | tuple[tuple[str, str | None], ...]  # False if unknown; entries with owners
    cell: tuple[int, int] | None = None
    actor: str | None = None  # whose search wrote it
    is_written: bool = True  # by this step's line; otherwise it is merely known from here on


class Step(NamedTuple):
    line: int
    actor: str | None
    tick: int  # that the actor's search is working out, by the true race
    cell: tuple[int, int] | None
    notes: tuple[Note, ...]
    changes: tuple[Change, ...]
    looks: tuple[tuple[str, tuple[int, int]], ...]  # the cells of grids that it reads


@dataclass(frozen=True)
class Recording:
    """A run, statement by statement. Its ticks and cells are those of the trial's last case."""

    trial: Trial
    steps: tuple[Step, ...] = ()
    grids: tuple[tuple[str, int], ...] = ()  # each with the index of the building's first row
    wrong: int | None = None  # the step of the cause
    wait: int = 0  # that the search of that step tries
    has_gaps: bool = False


class LineEdit(NamedTuple):
    """A line of the source, counted from 1, and the text that replaces it: any number of lines."""

    line: int
    before: str
    after: str


class Fix(NamedTuple):
    edits: Sequence[LineEdit]
    families: tuple[str, ...] = ()  # of edits, by name
    left: Trial | None = None  # a failure of the edited program
    removes_the_cause: bool = False  # of the report
    overreach: str = ""  # a line of the edited program that still indexes outside an array
    purposes: tuple[str, ...] = ()  # sentences that say what its larger changes do

    @property
    def complete(self) -> bool:
        """Whether the edited program has passed a whole check."""
        return not self.left


@dataclass(frozen=True)
class Report:
    """All that is known of one program so far, in the order in which it becomes known.

    What follows `setup` is about the program as if those mistakes were mended.
    """

    seed: int
    problem: Problem | None = None  # None where a source that does not compile names none
    source: Source | None = None  # None for a command
    language: Language | None = None  # of a command too, if its name tells
    command: Sequence[str] = ()
    by_hand: tuple[str, str] | None = None  # the commands that build and run it, if not the usual
    why_unchecked: str | None = None  # of a file of a class
    refused: tuple[Refusal, ...] = ()  # what it, or its compiler, tried in vain while confined
    compile_errors: str | None = None
    setup: tuple[SetupFinding, ...] = ()
    choices: tuple[SetupFinding, ...] = ()  # to make on the judge's form, which fail nothing
    tally: Tally = field(default_factory=Tally)
    found_in: str | None = None  # the stage or the file that failed
    first_failure: Trial | None = None
    is_own_test: bool = False  # the first failure is one of the user's tests
    witness: Trial | None = None  # the first failure, shrunk
    printed: bytes = b""  # on the witness, where that has debugging lines which were looked past
    doubt: str | None = None  # why the witness may mislead, or why there is none
    cause: Cause | None = None
    observations: tuple[Observation, ...] = ()
    recording: Recording | None = None
    score: Score | None = None
    is_explained: bool = False  # only the fix can still follow
    fix: Fix | None = None
    sought_fix: bool = False

    @property
    def failure(self) -> Trial | None:
        """What a judge would reject in the program as it stands."""
        return next((each.witness for each in self.setup if each.witness), self.witness)

    @property
    def verdict(self) -> str:
        if self.why_unchecked:
            return "not-checked"
        if self.setup:
            return self.setup[0].verdict
        if self.compile_errors is not None:
            return "compile-error"
        return self.witness.verdict if self.witness else "pass"

    @property
    def diagnosis(self) -> list[Finding]:
        observed = (finding for each in self.observations for finding in each.findings)
        return [*(each.finding for each in (*self.setup, *self.choices)), *observed]
