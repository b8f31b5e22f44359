"""What a report says about the judge's limits."""

from collections.abc import Iterator

from rich.text import Text

from fire_escape.judge.evidence import Report, Trial
from fire_escape.judge.languages.sources import Language
from fire_escape.judge.limits import allowed
from fire_escape.judge.report.lines import Line, columns, wrapped
from fire_escape.judge.run.runs import MEGABYTE
from fire_escape.language import gettext
from fire_escape.problems.table import Problem

CLOSE_TIME, CLOSE_MEMORY = 0.6, 0.8  # shares of the allowance


def use_of_a_pass(problem: Problem, report: Report) -> Iterator[Line]:
    seconds, megabytes = report.tally.seconds, report.tally.peak_bytes / MEGABYTE
    time, memory = _in_words(problem, report.language)
    yield from columns(
        [
            [Text(gettext("Worst time:")), Text(f"{seconds:.2f} s ({time})")],
            [Text(gettext("Worst memory:")), Text(f"{megabytes:.0f} MB ({memory})")],
        ]
    )
    most = allowed(problem, report.language)
    if report.tally.slowest and (seconds > most.seconds or megabytes > most.megabytes):
        text = gettext(
            "That is over the judge's limit, so it may fail there. On this machine it was given "
            "{seconds:g} s and {megabytes:g} MB."
        )
        given = report.tally.slowest.allowance
        yield from wrapped(text.format(seconds=given.seconds, megabytes=given.memory / MEGABYTE))
    elif seconds > CLOSE_TIME * most.seconds or megabytes > CLOSE_MEMORY * most.megabytes:
        yield from wrapped(gettext("That is close to the judge's limit, so it may fail there."))


def about_the_limit(witness: Trial, language: Language | None) -> Iterator[Line]:
    """For a large input that has broken the judge's limit, and not just one of the user's."""
    most, given = allowed(witness.problem, language), witness.allowance
    time, memory = _in_words(witness.problem, language)
    if witness.verdict == "time-limit" and given.seconds >= most.seconds:
        limit = time
    elif witness.verdict == "memory-limit" and given.memory >= most.megabytes * MEGABYTE:
        limit = memory
    else:
        return
    if not witness.is_small:
        text = gettext("{limit}. A judge with kinder tests than ours may accept the program.")
        yield from wrapped(text.format(limit=limit))


def _in_words(problem: Problem, language: Language | None) -> Iterator[str]:
    """The allowance of time, and that of memory."""
    assert problem.limits
    stated = problem.limits.seconds, problem.limits.megabytes
    for plain, own, unit in zip(stated, allowed(problem, language), ("s", "MB"), strict=True):
        if not plain:
            text = gettext("{judge} has no confirmed limit, so {own:g} {unit} is assumed")
        elif own == plain:
            text = gettext("{judge} allows {plain:g} {unit}")
        elif not language:
            text = gettext("{judge} states {plain:g} {unit}, and some languages get {own:g}")
        elif problem.rules.extra == "stated":
            text = gettext("{judge} allows {language} {own:g} {unit}")
        else:
            text = gettext(
                "{judge} states {plain:g} {unit}; Baekjoon's rule for {language} gives {own:g}"
            )
        title = language and language.title
        yield text.format(judge=problem.name, language=title, plain=plain, own=own, unit=unit)
