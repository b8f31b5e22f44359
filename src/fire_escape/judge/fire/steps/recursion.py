"""A recursion that overflows the stack."""

from fire_escape.judge.fire.steps.repeats import entered_for_ever, search_in
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import quoted, said
from fire_escape.judge.languages.tracebacks import frame_lines
from fire_escape.judge.trace.sites import calls_of_itself
from fire_escape.language import gettext


def runaway_recursion(watch: Watch) -> WrongStep | None:
    if not watch.tracer:
        return None
    if watch.trace:
        if found := entered_for_ever(watch, search_in(watch, watch.trial.cases[-1], watch.trace)):
            return found
        own = calls_of_itself(watch.trace.events[-1].site.node)
    else:
        frames, calls = frame_lines(watch.trial.run.stderr), watch.tracer.tree.all("call")
        own = [call for call in calls if call.line in frames and call in calls_of_itself(call)]
    if not own:
        return None
    assert own[0].method
    account = gettext("The function {name} calls itself until the stack is full.")
    return WrongStep(
        gettext("The calls of one function pile up."),
        said(account, name=quoted(own[0].method.text)),
        [call.line for call in own],
    )
