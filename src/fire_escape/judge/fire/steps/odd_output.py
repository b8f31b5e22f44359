"""A program that ends well, but whose output is not one answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fire_escape.judge.fire.outputs import answers_in, as_text, foreign_word
from fire_escape.judge.fire.steps.answer import carriers_of, carries
from fire_escape.judge.fire.steps.dead_lines import with_a_search_never_called
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import said, spelt
from fire_escape.judge.languages.syntax import Node
from fire_escape.judge.trace.events import Event
from fire_escape.judge.trace.flow import controller, loops_around
from fire_escape.judge.trace.sites import is_in_main
from fire_escape.judge.trace.tracer import Trace
from fire_escape.language import gettext
from fire_escape.problems.table import ROUTE

MOST_CASES = 4  # of an input, that are run alone
_EXIT = re.compile(r"(\w+[.:]+)?(exit|quit)\b")
_VERDICT = re.compile(rb"(?:YES|NO)\b")  # it may follow the last move or number at once


def odd_output(watch: Watch) -> WrongStep | None:
    trial, trace = watch.trial, watch.trace
    if trial.answers or trial.run.status or trial.run.stopped or not trace:
        return None
    prints = [each for each in trace.events if each.site.kind == "print"]
    if trial.cases[1:]:
        return _later_cases_left_out(watch, trace.events, prints)
    if again := _answered_twice(watch, trace, prints):
        return again
    if not trace.run.stdout and (written := _never_sent(watch, prints)):
        return written
    # The trial's output may have lost its end, which was taken for debugging.
    is_whole = trace.run.stdout.rstrip().endswith(trial.run.stdout.rstrip())
    return _cut_short(watch, trace.events, prints) if is_whole else None


def misplaced_word(watch: Watch) -> WrongStep | None:
    """A word that no answer holds or, in a route that is laid out wrongly, the last one."""
    watch, problem = _on_one_case(watch), watch.problem
    output = watch.trial.run.stdout
    if not (watch.trace and output.split()) or watch.trial.answers:
        return None
    foreign = foreign_word(problem, output)
    if not (foreign or (problem.question == ROUTE and output.split()[1:])):
        return None
    word = as_text(foreign or output.split()[-1])
    chain = carriers_of(word, watch.trace)
    printers = {each.site for each in watch.trace.events if each.site.kind == "print"}
    if not chain or not (carries(chain[0], word) or len(printers) == 1):
        return None
    if not foreign:
        return _route_laid_out_wrongly(watch, chain[0])
    account = gettext("Line {line} prints {word}. No answer to this problem has that word.")
    detail, lines = "", [_line_of(each) for each in reversed(chain)]
    if function := _ends_without_a_result(chain[-1], watch.trace.events):
        detail = gettext("The function on line {line} ends without giving a result.")
        detail = said(detail, line=function.line)
        lines = [*(each.line for each in function.statements[-1:]), function.line, *lines]
    return WrongStep(
        gettext("A line prints a word that the judge does not accept."),
        said(account, line=_line_of(chain[0]), word=spelt(word)),
        lines,
        chain[0],
        detail=detail,
        cases=watch.trial.cases,
    )


def _route_laid_out_wrongly(watch: Watch, last: Event) -> WrongStep:
    account = gettext(
        "The judge wants YES, then the number of moves, then the moves with nothing between them. "
        "The output ends with what line {line} prints."
    )
    return WrongStep(
        gettext("The answer is not laid out as the judge wants."),
        said(account, line=_line_of(last)),
        [_line_of(last)],
        last,
        cases=watch.trial.cases,
    )


def _on_one_case(watch: Watch) -> Watch:
    """The first that fails alone."""
    if not watch.trial.cases[1:]:
        return watch
    trials = (watch.run((diagram,)) for diagram in watch.trial.cases[:MOST_CASES])
    return replace(watch, trial=next((each for each in trials if not each.passed), watch.trial))


def _ends_without_a_result(statement: Event, events: Sequence[Event]) -> Node | None:
    """The program's own function, if this statement takes a value from one that returns none."""
    calls = (e for e in statement.inputs if e.site.kind == "call" and e.value is None)
    entries = {e.calls[-1]: e.site.node for e in events if e.site.kind == "entry" and e.calls}
    return next((entries.get(call.site) for call in calls if not call.origin), None)


def stray_print(watch: Watch) -> WrongStep | None:
    """For a program that prints more, and then the right answer."""
    watch = _on_one_case(watch)
    trial, words = watch.trial, watch.trial.expected.decode().split()
    if not watch.trace or not trial.run.stdout.rstrip().endswith(trial.expected.rstrip()):
        return None
    prints = [each for each in watch.trace.events if each.site.kind == "print"]
    if not (answer := next((each for each in reversed(prints) if carries(each, words[0])), None)):
        return None
    strays = [each for each in prints if each.time < answer.time and each.site.operands]
    # A table of times may hold the answer too, while a macro prints the real one unseen.
    if not strays or any(_line_of(each) == _line_of(answer) for each in strays):
        return None
    function = strays[0].site.node.inside("function")
    only_prints = function and not function.all("while", "jump")  # so its call is what has to go
    own_calls = strays[0].calls[-1:] if only_prints else ()
    account = gettext("Line {line} prints something before the answer, which line {answer} prints.")
    lines = sorted({_line_of(each) for each in strays})
    every = said(gettext("The lines that do so: {lines}."), lines=", ".join(map(str, lines)))
    return WrongStep(
        gettext("A line prints what is no part of the answer."),
        said(account, line=_line_of(strays[0]), answer=_line_of(answer)),
        [_line_of(strays[0]), *(call.line for call in own_calls), *map(_line_of, strays)],
        strays[0],
        detail=every if lines[1:] else "",
        cases=trial.cases,
    )


def _answered_twice(watch: Watch, trace: Trace, prints: list[Event]) -> WrongStep | None:
    trial, events = watch.trial, trace.events
    answer, _, rest = trial.run.stdout.strip().partition(b"\n")
    is_right = trial.run.stdout.startswith(trial.expected.strip())
    if watch.problem.question == ROUTE and _VERDICT.findall(trace.run.stdout)[1:]:
        prints = [each for each in prints if carries(each, "YES") or carries(each, "NO")]
    elif not (is_right or (rest and answers_in(watch.problem, answer, 1))):
        return None
    if len(prints) < 2:
        return None
    first, last = prints[0], prints[-1]
    jumps = [e for e in events[first.time : last.time] if e.site.kind == "jump"][:1]
    breaks = [jump.line for jump in jumps if _is_back_in_its_loop(jump, events)]
    calls = [call.line for call in first.calls[-1:] if call.node.inside("if")]
    account = gettext(
        "Line {first} prints an answer. But the program goes on, and line {line} prints another."
    )
    if _line_of(first) == _line_of(last):
        account = gettext(
            "Line {line} prints an answer. But the program goes on, and it runs again."
        )
    detail = gettext("The break on line {line} leaves only the innermost loop.")
    return WrongStep(
        gettext("One building gets more than one answer."),
        said(account, first=_line_of(first), line=_line_of(last)),
        [*breaks, _line_of(first), *calls, _line_of(last)],
        last,
        detail=said(detail, line=breaks[0]) if breaks else "",
    )


def _never_sent(watch: Watch, prints: list[Event]) -> WrongStep | None:
    """Java's writers keep what they are given until they are flushed."""
    assert watch.tracer
    word = watch.trial.expected.decode().split()[-1]
    writing = next((each for each in prints if carries(each, word)), None)
    made = (
        node for node in watch.tracer.tree.all("declarator", "assign") if "Writer(" in node.text
    )
    if not (writing and (writer := next(made, None))):
        return None
    account = gettext(
        "Line {line} writes it, but only into a buffer. Call `flush()` or `close()` on the writer "
        "before the program ends, on every way to that end."
    )
    summary = gettext("The answer never reaches the output.")
    return WrongStep(
        summary, said(account, line=writing.line), [writing.line, writer.line], writing
    )


def _is_back_in_its_loop(jump: Event, events: Sequence[Event]) -> bool:
    """A break is to blame only if an outer loop then begins the inner one again."""
    loops = loops_around(jump.site.node)[:1] if jump.site.node.type == "break_statement" else []
    return any(loop.holds(each.site.node) for loop in loops for each in events[jump.time + 1 :])


def _later_cases_left_out(
    watch: Watch, events: Sequence[Event], prints: list[Event]
) -> WrongStep | None:
    """It ends after an answer, as a program for a single building may."""
    words, right = watch.trial.run.stdout.split(), watch.trial.expected.split()
    if not (words and prints) or words != right[: len(words)]:
        return None
    last = prints[-1]
    statement = last.site.node.statement or last.site.node
    later = (each for each in statement.siblings if each.start > statement.start)
    end = next((each for each in later if _ends_the_program(each)), None)
    if not end or any(each.site.kind == "test" for each in events[last.time :]):
        return None
    account = gettext("Line {line} prints an answer, and then line {end} ends the whole program.")
    return WrongStep(
        gettext("The later buildings get no answer."),
        said(account, line=last.line, end=end.line),
        [end.line, last.line],
        last,
    )


def _ends_the_program(statement: Node) -> bool:
    is_mains_return = statement.type == "return_statement" and is_in_main(statement)
    return is_mains_return or bool(_EXIT.match(statement.text))


def _line_of(printing: Event) -> int:
    """A function that only prints what it is given tells nothing, but its call does."""
    for site in (printing.site, *reversed(printing.calls)):
        function = site.node.inside("function")
        if not function or function.all("if", "for", "while", "declaration"):
            break
    return site.line


def _cut_short(watch: Watch, events: Sequence[Event], prints: list[Event]) -> WrongStep | None:
    """The words that it prints are right, as far as they go."""
    words, right = watch.trial.run.stdout.split(), watch.trial.expected.split()
    if words != right[: len(words)] or (words and not prints):
        return None
    if words:
        last = prints[-1]
        account = gettext("Line {line} prints the last of it, and no more follows.")
    else:
        tests = [each for each in events if each.site.kind == "test"]
        if not tests or not watch.trial.run.read_input:
            return None
        last = tests[-1]
        if prints and not _leaves_in_silence(events[last.time :]):
            return None  # what it has printed may be meant as the answer
        account = gettext("The last test that the program makes is on line {line}.")
    jumps = [each.line for each in events[last.time :] if each.site.kind == "jump"]
    guard = controller(last, events)
    step = WrongStep(
        gettext("The program ends before its answer is whole."),
        said(account, line=last.line),
        [last.line, *jumps[:1], guard and guard.line],
        last,
    )
    if words or watch.lessons.knows_steps("person"):
        return step
    return with_a_search_never_called(watch, step)


def _leaves_in_silence(events: Sequence[Event]) -> bool:
    """By a jump in an `if`, and with nothing printed."""
    has_jump = any(each.site.kind == "jump" and each.site.node.inside("if") for each in events)
    return has_jump and all(each.site.kind != "print" for each in events)
