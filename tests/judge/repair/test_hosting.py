"""Many edits in one build."""

from contextlib import ExitStack
from dataclasses import replace as changed
from pathlib import Path
from types import SimpleNamespace

import pytest
from submitted import needs, source_of

from fire_escape.judge.languages.building import built
from fire_escape.judge.languages.cpp import CPP
from fire_escape.judge.languages.sources import Source
from fire_escape.judge.repair.edits import Version, edit, replace
from fire_escape.judge.repair.outline import Outline
from fire_escape.judge.repair.screen.hosting import compiled_places
from fire_escape.judge.repair.screen.protocol import CRASHED, ENDED, HostRequest, replies_to
from fire_escape.judge.search.budget import Budget
from fire_escape.problems.table import PROBLEMS

HOSTED = Source(Path("a.cpp"), changed(CPP, build=CPP.editing.build_host), b"")
NO_HURRY = Budget(1, clock=lambda: 0)


@needs("g++")
def test_an_edit_of_the_wrong_type_does_not_cost_the_edits_elsewhere():
    base = Version("struct Cell {} cell; int a[99]; int main() { a[1] = 5; a[2] = 5; }")
    outline = Outline(base.text, CPP, PROBLEMS["boj4179"])
    first, second = (node for node in outline.all("number") if node.text in "12")
    crowd = [base.after(edit(1, replace(first, t))) for t in [*map(str, range(10, 20)), "cell"]]
    elsewhere = base.after(edit(1, replace(second, "3")))
    with ExitStack() as builds:

        def build(text):
            return builds.enter_context(built(HOSTED.with_text(text)))

        places = compiled_places(build, outline, base, [*crowd, elsewhere])
        [reply] = replies_to(
            [HostRequest(places[elsewhere].words, b"1", 9)], places[elsewhere].host, NO_HURRY
        )
    assert reply.status == ENDED
    assert crowd[-1] not in places


@pytest.mark.parametrize("declared", ["pair<int, int>p", "pair <int, int> p", "int [] p"])
def test_a_variable_is_known_however_its_type_is_spaced(declared):
    base = Version(
        f"void f() {{ while (a) {{ {declared} = g(); use(p); }} }} int main() {{ int p; }}"
    )
    outline = Outline(base.text, CPP, PROBLEMS["boj4179"])
    [loop] = outline.all("while")
    version = base.after(edit(1, replace(loop, loop.text.replace("use", "put"))))
    assert version in compiled_places(lambda text: None, outline, base, [version])


@pytest.mark.slow
@needs("g++")
def test_a_leetcode_class_with_the_whole_library_is_hosted():
    text = "struct Solution { int maximumMinutes(vector<vector<int>>& g) { return g[0][1]; } };"
    with built(HOSTED.with_text(text)) as host:
        [reply] = replies_to([HostRequest("", b"[[0,2],[0,0]]", 999)], host, NO_HURRY)
    assert reply.output.split() == [b"2"]


def test_an_edit_that_waits_at_an_empty_queue_fails_without_stopping_the_host():
    text = "from queue import Queue\nq = Queue()\nq.put(7)\nprint(q.get())\n"
    source = source_of(text)
    hosted = changed(source.language, build=source.language.editing.build_host)
    requests = [HostRequest(each.encode().hex(), b"1", 99) for each in (text + "q.get()", text)]
    with built(changed(source, language=hosted)) as host:
        replies = replies_to(requests, host, NO_HURRY)
    assert [(each.status, each.output.split()) for each in replies] == [
        (CRASHED, [b"7"]),
        (ENDED, [b"7"]),
    ]


def test_slow_hosts_are_not_run_past_the_end_of_the_search():
    granted = []

    def host(data, allowance):
        granted.append(allowance.seconds)
        return SimpleNamespace(stdout=b"", stopped="time")

    requests = [HostRequest(str(number), b"", 9) for number in range(9)]
    replies = replies_to(requests, host, Budget(1, clock=lambda: sum(granted), seconds=70))
    assert (granted, len(replies)) == ([60, 10], 9)
