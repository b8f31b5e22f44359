"""Watches a program's own run on a failing input, for the first wrong step behind its answer."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from fire_escape.judge.evidence import Cases, Cause, Quote, Trial
from fire_escape.judge.fire.steps.copied_route import copied_route
from fire_escape.judge.fire.steps.crash import bad_memory_access, crash, own_status
from fire_escape.judge.fire.steps.dead_lines import never_runs, with_an_idle_statement
from fire_escape.judge.fire.steps.endless import endless_loop
from fire_escape.judge.fire.steps.impossible_steps import impossible_step
from fire_escape.judge.fire.steps.leftovers import left_over
from fire_escape.judge.fire.steps.lessons import easy_buildings
from fire_escape.judge.fire.steps.lost_answer import lost_answer
from fire_escape.judge.fire.steps.misreading import miscounted_cases, swapped_sizes
from fire_escape.judge.fire.steps.odd_output import misplaced_word, odd_output, stray_print
from fire_escape.judge.fire.steps.queue_order import settles_out_of_turn
from fire_escape.judge.fire.steps.recursion import runaway_recursion
from fire_escape.judge.fire.steps.shared_rows import shared_rows
from fire_escape.judge.fire.steps.shortcut import wrong_shortcut
from fire_escape.judge.fire.steps.slow_work import slow_take, wasted_work
from fire_escape.judge.fire.steps.small_never import never_too_small
from fire_escape.judge.fire.steps.stray_input import line_end_in_the_grid
from fire_escape.judge.fire.steps.swapped_start import swapped_start
from fire_escape.judge.fire.steps.too_late import step_not_taken
from fire_escape.judge.fire.steps.too_soon import illegal_step
from fire_escape.judge.fire.steps.unentered_exit import unentered_exit
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import element, finished, reading, said
from fire_escape.judge.fire.steps.wrong_entry import wrong_entry
from fire_escape.judge.fire.steps.wrong_moves import no_move
from fire_escape.judge.languages.building import Build
from fire_escape.judge.trace.flow import reads_in
from fire_escape.judge.trace.tracer import Tracer
from fire_escape.language import gettext
from fire_escape.model.cells import Cell

MOST_LINES = 3
MOST_TRIED, MOST_FAILURES = 6, 3  # other buildings that are run, and runs that are watched


class CauseFinder(NamedTuple):
    name: str
    find: Callable[[Watch], WrongStep | None]
    explains: tuple[str | None, ...] = (None,)  # ids of set-up mistakes; None for any other failure


FINDERS = [
    CauseFinder("swapped-sizes", swapped_sizes),
    CauseFinder("miscounted-cases", miscounted_cases),
    CauseFinder("swapped-start", swapped_start),
    CauseFinder("wrong-entry", wrong_entry),  # which may well end in a crash or a hang
    CauseFinder("crash", crash),
    CauseFinder("own-status", own_status),
    CauseFinder("endless-loop", endless_loop),
    CauseFinder("copied-route", copied_route),  # it is about the failing input, and the next is not
    CauseFinder("wasted-work", wasted_work),
    CauseFinder("slow-take", slow_take),
    CauseFinder("left-over", left_over),
    CauseFinder("odd-output", odd_output),
    CauseFinder("stray-print", stray_print, ("extra-output",)),
    CauseFinder("no-move", no_move),
    CauseFinder("misplaced-word", misplaced_word, (None, "extra-output", "spelling")),
    CauseFinder("runaway-recursion", runaway_recursion, ("stack-overflow",)),
    CauseFinder("line-end-in-the-grid", line_end_in_the_grid),
    CauseFinder("shared-rows", shared_rows),
    CauseFinder("impossible-step", impossible_step),
    CauseFinder("illegal-step", illegal_step),
    CauseFinder("unentered-exit", unentered_exit),
    CauseFinder("settles-out-of-turn", settles_out_of_turn),
    CauseFinder("step-not-taken", step_not_taken),
    CauseFinder("lost-answer", lost_answer),
    CauseFinder("wrong-shortcut", wrong_shortcut),
    CauseFinder("never-too-small", never_too_small),
    CauseFinder("bad-memory-access", bad_memory_access),
    CauseFinder("never-runs", never_runs),
]


def find_cause(
    plain: Build,
    tracer: Tracer | None,
    failure: Trial,
    run: Callable[[Cases], Trial],
    width: int = 1,
) -> Cause | None:
    """`run` judges the program on other inputs. None where the events show no cause."""
    first = Watch(plain, tracer, failure, run, width)
    if failure.passed:  # a value may be left over, and do no harm this time
        return _cause(first, step) if (step := left_over(first)) else None
    for trial in islice(_failures(failure, run), MOST_FAILURES if tracer else 1):
        watch = first if trial is failure else replace(first, trial=trial, first=first)
        if cause := cause_in(watch):
            return cause
    return None


def can_explain(set_up_mistake: str) -> bool:
    return any(set_up_mistake in finder.explains for finder in FINDERS)


def cause_in(watch: Watch, set_up_mistake: str | None = None) -> Cause | None:
    steps = (finder.find(watch) for finder in FINDERS if set_up_mistake in finder.explains)
    return next((_cause(watch, step) for step in steps if step), None)


def _failures(first: Trial, run: Callable[[Cases], Trial]) -> Iterator[Trial]:
    """A mistake that one run hides may be plain in a roomier building."""
    yield first
    if first.is_small and not first.run.stopped:
        *_, with_fire = easy_buildings(first.problem)
        diagrams = [*first.cases[::-1] * (len(first.cases) > 1), *with_fire]
        trials = (run((diagram,)) for diagram in diagrams[:MOST_TRIED])
        alike = (trial for trial in trials if bool(trial.answers) == bool(first.answers))
        yield from (trial for trial in alike if trial.verdict == first.verdict)


def _cause(watch: Watch, step: WrongStep) -> Cause | None:
    step = step if step.cases else with_an_idle_statement(watch, step)
    lines = tuple(islice(dict.fromkeys(filter(None, step.lines)), MOST_LINES))
    texts = step.summary, step.account, f"{step.detail} {_own_indices(watch, step)}".strip()
    summary, account, detail = (finished(text, watch.problem) for text in texts)
    quote = None
    if part := step.part:
        node, text = part.site.node, watch.plain.source.text
        column = node.start - text.rfind("\n", 0, node.start) - 1
        quote = Quote(
            node.line, column, node.text.partition("\n")[0], finished(reading(part), watch.problem)
        )
    trial = watch.run(step.cases) if step.cases else watch.trial
    progress = step.event.time if step.event else 0
    where = step.cell, progress, _tick_of(watch, step.cell)
    about = step.sign, step.event.site.subject if step.event else None
    return Cause(summary, account, quote, detail, lines, trial, *where, *about) if lines else None


def _own_indices(watch: Watch, step: WrongStep) -> str:
    """Where the text has two names for one cell, since the program counts in another way."""
    if not (step.part and watch.search):
        return ""
    grids = {role.site.subject for each in watch.search.roles.values() for role in each}
    reads = (e for e in reads_in(step.part) if len(e.rows) == 2 and e.site.subject in grids)
    for read in (each for each in reads if element(each) in step.detail):
        if (cell := watch.search.cell_read_by(read)) not in (None, read.keys):
            text = gettext("{name} is the cell {cell}, by row and column from 0.")
            return said(text, name=element(read), cell=cell)
    return ""


def _tick_of(watch: Watch, cell: Cell | None) -> int:
    """What goes wrong in a cell that the search has entered comes after a failure to enter it."""
    if not (cell and watch.search):
        return 0
    return (watch.search.race.first_at(cell)[1] or 0) + (cell in watch.reached)
