"""The report on a program that passed."""

from collections.abc import Iterator

from rich.text import Text

from fire_escape.judge.evidence import Report
from fire_escape.judge.report.limits import use_of_a_pass
from fire_escape.judge.report.lines import Line, columns
from fire_escape.language import gettext, ngettext
from fire_escape.problems.table import Problem


def success_report(problem: Problem, report: Report) -> Iterator[Line]:
    cases, runs = sum(report.tally.cases.values()), report.tally.runs
    amount = gettext("{cases} in {runs}").format(
        cases=ngettext("{count:,} case", "{count:,} cases", cases).format(count=cases),
        runs=ngettext("{count:,} run", "{count:,} runs", runs).format(count=runs),
    )
    yield Text.assemble((gettext("PASS"), "bold green"), f": {amount}")
    yield ""
    stages = ([Text(f"{count:,}"), Text(title)] for title, count in report.tally.cases.items())
    yield from columns(stages, starts_with_numbers=True)
    yield ""
    # The extra output was only filtered out, so its cost is still in the times.
    if all(mistake.finding.id != "extra-output" for mistake in report.setup):
        yield from use_of_a_pass(problem, report)
    yield gettext("Seed: {seed}").format(seed=report.seed)
