"""A report as one web page. Its template, scripts and styles are in views/web/."""

import json
from dataclasses import replace
from pathlib import Path

from fire_escape.engine import solve
from fire_escape.judge.evidence import Recording, Report, Trial
from fire_escape.judge.fire.diagrams import building_of
from fire_escape.judge.fire.outputs import as_text
from fire_escape.judge.report import text_report
from fire_escape.judge.report.exhibits import file_name_of, fits_on_screen
from fire_escape.judge.report.fix import fix_report
from fire_escape.judge.report.lines import wrapped
from fire_escape.judge.report.page.text import blocks_of, coloured, preface_of
from fire_escape.phrases import printable, printable_name
from fire_escape.views import words
from fire_escape.views.account import account
from fire_escape.views.page import RACE_SCRIPTS, packed, race_data
from fire_escape.views.scene import Scene
from fire_escape.views.templates import filled

LONGEST_SIDE = 100  # of a building whose race is drawn


def report_page(report: Report, name: str) -> bytes:
    """`name` heads it. It names no folder of the source or the tests, since it is handed on."""
    source = None if report.why_unchecked else report.source
    source = source and replace(source, path=Path(source.path.name))
    rest = replace(report, source=source, cause=None, sought_fix=False)  # these have own places
    if report.is_own_test and report.found_in:
        rest = replace(rest, found_in=Path(report.found_in).name)
    trial = report.cause.trial if report.cause else report.witness
    recording = None if report.why_unchecked else report.recording or (trial and Recording(trial))
    scene = _scene(recording) if recording else None
    data: dict[str, object] = {}
    files: dict[str, str] = {}

    def save(trial: Trial) -> Path:
        files[file_name_of(trial)] = packed(trial.input)
        return Path(file_name_of(trial))

    lines = wrapped(report.why_unchecked) if report.why_unchecked else text_report(rest, save=save)
    blocks = blocks_of(lines)
    if recording and scene:
        data = {"race": race_data(scene), "delay": scene.delay, "wrong": recording.wrong}
        data |= {"steps": packed(json.dumps(recording.steps).encode()), "grids": recording.grids}
        data |= {"wrongCell": report.cause and report.cause.cell}
    return filled(
        "report",
        ["base", "report"],
        ["base", "files", *RACE_SCRIPTS, *["run", "holdings", "stepper"] * bool(scene)],
        title=printable_name(name),
        report=report,
        cause=not report.why_unchecked and report.cause,
        blocks=blocks,
        preface=preface_of(blocks),
        files=files,
        fix=blocks_of(fix_report(report)) if report.sought_fix and not report.why_unchecked else [],
        source=source and coloured(source),
        run=recording and scene and _about(recording, scene),
        data=data,
        printable=printable,
    )


def _scene(recording: Recording) -> Scene | None:
    trial = recording.trial
    diagram = trial.cases[trial.flaw.case if trial.flaw and not recording.steps else -1]
    if max((building := building_of(diagram)).shape) > LONGEST_SIDE and not recording.steps:
        return None
    if recording.wait:
        return Scene.of(solve(building, delay=recording.wait))
    return Scene.judged(trial.problem, building)


def _about(recording: Recording, scene: Scene) -> dict[str, object]:
    trial, problem = recording.trial, recording.trial.problem
    return {
        "recording": recording,
        "account": " ".join(words.notes(scene)) if recording.wait else account(scene, problem),
        "input": as_text(trial.input).rstrip() if fits_on_screen(trial) else "",
        "words": problem.words.fields(),
    }
