"""The report on a program that failed."""

import signal
from collections.abc import Iterator, Sequence

from rich.text import Text

from fire_escape.judge.evidence import Observation, Report, Trial
from fire_escape.judge.fire.diagrams import building_of
from fire_escape.judge.report.cause import cause_lines
from fire_escape.judge.report.exhibits import Save, debugging_output, exhibit, fits_on_screen
from fire_escape.judge.report.limits import about_the_limit
from fire_escape.judge.report.lines import WIDTH, Line, section, wrapped
from fire_escape.judge.report.rerun import rerun_command
from fire_escape.judge.run.crashes import described
from fire_escape.judge.run.runs import MEGABYTE
from fire_escape.language import N_, gettext
from fire_escape.phrases import printable
from fire_escape.views.account import account
from fire_escape.views.panels import panels
from fire_escape.views.scene import Scene

_VERDICTS = {
    "wrong-answer": N_("WRONG ANSWER"),
    "runtime-error": N_("RUNTIME ERROR"),
    "time-limit": N_("TIME LIMIT"),
    "memory-limit": N_("MEMORY LIMIT"),
}


def failure_report(report: Report, witness: Trial, save: Save) -> Iterator[Line]:
    verdict = gettext(_VERDICTS[witness.verdict])
    yield Text.assemble((verdict, "bold red"), f": {printable(what_went_wrong(witness))}")
    if witness.hit_a_limit and witness.run.stdout.split() == witness.expected.split():
        yield from wrapped(gettext("The answer is right, but a judge would not count it."))
    yield from about_the_limit(witness, report.language)
    yield from _failing_input(report, witness, save)
    if report.doubt:
        yield ""
        yield from wrapped(report.doubt)
    if report.cause and report.source:
        yield from cause_lines(report.cause, report.source, witness)
    if not report.is_explained:
        return
    others: dict[bytes, list[Observation]] = {}
    for observation in report.observations:
        if observation.is_another:
            others.setdefault(observation.witness.input, []).append(observation)
        else:
            is_said = report.cause and report.cause.step == observation.text
            yield from _advice(observation) if is_said else _observation(observation)
    if not report.cause:
        yield from _race(witness)
    for alike in others.values():
        yield from _another_failure(alike, save)
    yield ""
    text = gettext("First found in: {place}. Seed: {seed}")
    yield from wrapped(text.format(place=report.found_in, seed=report.seed))


def _failing_input(report: Report, witness: Trial, save: Save) -> Iterator[Line]:
    title = None
    if report.is_own_test and report.first_failure and report.first_failure.input != witness.input:
        title = printable(
            gettext("Input, shrunk from your test {name}").format(name=report.found_in)
        )
    yield from exhibit(witness, save, title)
    if report.printed:
        yield from debugging_output(report.printed)
    path = None if fits_on_screen(witness) else save(witness)
    if (path or fits_on_screen(witness)) and (command := rerun_command(report, witness, path)):
        title = gettext("To run it on this input")
        if any(each.witness for each in report.setup):
            title = gettext("To run it on this input, once the set-up is mended")
        yield from section(title, iter([command]))


def _another_failure(observations: Sequence[Observation], save: Save) -> Iterator[Line]:
    witness, title = observations[0].witness, gettext("ANOTHER FAILURE")
    yield ""
    yield Text.assemble((title, "bold red"), f": {printable(what_went_wrong(witness))}")
    yield from exhibit(witness, save)
    for observation in observations:
        yield from _observation(observation)


def _observation(observation: Observation) -> Iterator[Line]:
    yield ""
    yield from wrapped(observation.text)
    if observation.recipe:
        yield from (gettext("This writes the costly input:"), observation.recipe)
    yield from _advice(observation)


def _advice(observation: Observation) -> Iterator[Line]:
    for found in observation.findings:
        yield from section(gettext("Likely mistake: {id}").format(id=found.id), wrapped(found.text))


def _race(witness: Trial) -> Iterator[Line]:
    """Why the right answer is what it is, where the program gave another."""
    if not (witness.flaw and witness.flaw.well_formed and fits_on_screen(witness)):
        return
    case, problem = witness.flaw.case, witness.problem
    title = gettext("The race in case {case}") if len(witness.cases) > 1 else gettext("The race")
    scene = Scene.judged(problem, building_of(witness.cases[case]))
    yield from section(title.format(case=case + 1), panels(scene, problem, WIDTH))
    yield ""
    yield from wrapped(account(scene, problem))


def what_went_wrong(trial: Trial) -> str:
    run, allowance = trial.run, trial.allowance
    if trial.flaw:
        return trial.flaw.text
    if run.stopped == "time" and trial.is_small:  # perhaps sooner than the limit
        text = gettext("the program was stopped after {seconds:.3g} s, ample for so small an input")
        return text.format(seconds=allowance.seconds)
    if run.stopped:
        text = {
            "time": gettext("the program took more than {seconds:g} s"),
            "memory": gettext("the program took more than {memory:g} MB"),
            "output": gettext("the program printed more than {output} MB"),
            "processes": gettext("the program started too many processes"),
        }[run.stopped]
        memory, output = allowance.memory / MEGABYTE, allowance.output // MEGABYTE
        return text.format(seconds=allowance.seconds, memory=memory, output=output)
    if run.exception:
        return described(run.exception)
    if run.status < 0:
        text = gettext("the program was ended by signal {number} ({name})")
        return text.format(number=-run.status, name=signal.strsignal(-run.status))
    return gettext("the program ended with exit status {status}").format(status=run.status)
