"""A special case gives the answer before the search for the person has begun."""

from fire_escape.judge.fire.steps.missing_step import telling_part
from fire_escape.judge.fire.steps.unchanged import lines_that_keep
from fire_escape.judge.fire.steps.watch import Watch, WrongStep
from fire_escape.judge.fire.steps.wording import lines_behind, said
from fire_escape.judge.trace.flow import controller, deciders, guards_of
from fire_escape.language import gettext


def wrong_shortcut(watch: Watch) -> WrongStep | None:
    if not (search := watch.search) or watch.asks_for_a_wait:
        return None
    if watch.claimed not in (None, 1):
        return None  # the special case may be rightly taken, and only its number be wrong
    steps = search.roles_of("person", "step")
    if any(mark.role in steps for mark in search.marks("person")):
        return None
    jumps = [each for each in search.events if each.site.kind == "jump"]  # after an unseen print
    if not (answer := next(reversed(watch.carriers or jumps), None)):
        return None
    if not (test := controller(answer, search.events)) or search.take_behind(test):
        return None
    sites = (site for role in steps for site in (*role.calls, role.site))
    needed = {guard: outcome for site in sites for guard, outcome in guards_of(site.node).items()}
    if needed.get(test.site.node, test.value) == test.value:
        return None  # it does not keep the search from running
    part, read = telling_part(search, test)
    assert watch.tracer
    keepers = lines_that_keep(part, watch.tracer.sites, search.events[: test.time])
    detail = gettext(
        "The test on line {line} could change what it reads, but on this input never does."
    )
    account = gettext(
        "The program gets to line {answer} and answers, because of this test on line {line}:"
    )
    return WrongStep(
        said(gettext("The program answers without a search for {person}.")),
        said(account, answer=answer.line, line=part.line),
        [*keepers, test.line, part.line, answer.line, *lines_behind(part)],
        test,
        search.race.start,
        part if read or len(deciders(test)) == 1 else test,
        said(detail, line=keepers[0]) if keepers else "",
    )
