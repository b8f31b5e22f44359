"""The default limits, on programs that only say how long they would take."""

from dataclasses import replace

import pytest
from submitted import taking

from fire_escape.judge import limits
from fire_escape.judge.evidence import Report, Tally
from fire_escape.judge.fire.generate.strains import empty_field
from fire_escape.judge.languages.cpp import CPP
from fire_escape.judge.languages.python import PYPY, PYTHON
from fire_escape.judge.languages.sources import language_run_by
from fire_escape.judge.report.limits import about_the_limit, use_of_a_pass
from fire_escape.judge.settings import Settings
from fire_escape.problems.table import PROBLEMS

BOJ = PROBLEMS["boj4179"]
LARGE = (empty_field((41, 41)),)


@pytest.fixture(autouse=True)
def steady_machine(monkeypatch):
    monkeypatch.setattr(limits, "slowness", lambda: 1)


@pytest.mark.parametrize(
    ("times", "slowness", "verdict"),
    [
        ([0.9], 1, "pass"),
        ([0.9], 0.5, "pass"),
        ([1.2, 1.1, 0.9], 1, "pass"),
        ([1.2, 1.1, 1.2], 1, "time-limit"),
        ([1.8], 1, "time-limit"),
        ([1.8, 1.8], 2, "pass"),
        ([99], 1, "time-limit"),
        ([3.5, 3.5], 4, "pass"),
        ([99, 99], 4, "time-limit"),
    ],
)
def test_only_a_near_miss_runs_again(times, slowness, verdict, monkeypatch):
    monkeypatch.setattr(limits, "slowness", lambda: slowness)
    left = iter(times)
    trial = Settings().judge(BOJ, taking(lambda _: next(left)), CPP).trial(LARGE)
    assert (trial.verdict, list(left)) == (verdict, [])


@pytest.mark.parametrize(("busy", "granted"), [(1, [1.5]), (0.1, [1.5, 3, 3])])
def test_a_stopped_run_gets_longer_only_if_it_was_held_up(busy, granted):
    asked = []

    def run_for(seconds):
        asked.append(seconds)
        return replace(
            Settings().judge(BOJ, taking(lambda _: 99), CPP).trial(LARGE).run,
            seconds=busy * seconds,
        )

    run, _ = limits.TimeLimit(1).enforced(run_for, is_small=True)
    assert (run.stopped, asked) == ("time", granted)


@pytest.mark.parametrize(
    ("settings", "language", "seconds", "megabytes", "verdict"),
    [
        (Settings(), CPP, 0.1, 400, "memory-limit"),
        (Settings(), PYTHON, 4, 400, "pass"),
        (Settings(), PYTHON, 1, 620, "memory-limit"),
        (Settings(), PYPY, 1, 620, "pass"),
        (Settings(), None, 4, 400, "pass"),
        (Settings(seconds=20, megabytes=1000), CPP, 19, 900, "pass"),
        (Settings(seconds=0.5), CPP, 0.6, 10, "time-limit"),
    ],
)
def test_the_limits_are_the_languages_or_the_users(settings, language, seconds, megabytes, verdict):
    judge = settings.judge(BOJ, taking(lambda _: seconds, megabytes), language)
    assert judge.trial(LARGE).verdict == verdict


@pytest.mark.parametrize(
    ("seconds", "limit", "words"),
    [
        (0.1, None, None),
        (0.8, None, "close to the judge's"),
        (1.8, 2, "over the judge's"),
        (9, None, "kinder tests"),
        (9, 0.5, None),
    ],
)
def test_the_report_says_how_near_the_limit_is(seconds, limit, words):
    trial = Settings(seconds=limit).judge(BOJ, taking(lambda _: seconds), CPP).trial(LARGE)
    report = Report(1, BOJ, language=CPP, tally=Tally().including("", trial))
    lines = [*use_of_a_pass(BOJ, report)][2:] if trial.passed else [*about_the_limit(trial, CPP)]
    assert words in " ".join(lines) if words else not lines


def test_a_commands_words_tell_its_language(tmp_path):
    (native := tmp_path / "a.out").write_bytes(b"\x7fELF\2\1\1\0")
    (script := tmp_path / "run").write_text("#!/bin/sh\n")
    commands = ["pypy3 a.py", "uv run a.py", "ruby a.rb"]
    found = map(language_run_by, [*map(str.split, commands), [str(native)], [str(script)]])
    assert [each and each.title for each in found] == ["PyPy3", "Python", None, "C", None]
