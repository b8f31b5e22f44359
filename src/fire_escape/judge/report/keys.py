"""The report as JSON."""

from fire_escape.judge.evidence import Cause, Observation, Report, SetupFinding
from fire_escape.judge.fire.outputs import as_text
from fire_escape.judge.report.failure import what_went_wrong
from fire_escape.judge.run.runs import MEGABYTE


def json_fields(report: Report) -> dict[str, object]:
    failure, source, fix = report.failure, report.source, report.fix
    message = report.compile_errors or report.why_unchecked
    if report.setup and not report.setup[0].witness:
        message = report.setup[0].text
    elif failure:
        message = " ".join(filter(None, [f"{what_went_wrong(failure)}.", report.doubt]))
    told: list[SetupFinding | Observation] = [*report.setup, *report.observations]
    return {
        "file": source and str(source.path),
        "language": source and source.language.id,
        "format": report.problem and report.problem.name,
        "verdict": report.verdict,
        "input": failure and as_text(failure.input),
        "expected": failure and as_text(failure.expected),
        "actual": failure and as_text(failure.run.stdout),
        "cause": report.cause and _cause_fields(report.cause),
        "diagnosis": [found._asdict() for found in report.diagnosis],
        "observations": [
            {"text": each.text, "input": each.witness and as_text(each.witness.input)}
            for each in told
        ],
        "fix": fix and {"complete": fix.complete, "edits": [each._asdict() for each in fix.edits]},
        "confined": bool(source and source.is_confined),
        "refused": [{"action": action, "path": path or None} for action, path in report.refused],
        "seed": report.seed,
        "message": message,
        "stderr": failure and failure.run.stderr,
        "cases": sum(report.tally.cases.values()),
        "tests": report.score and report.score._asdict(),
        "seconds": round(report.tally.seconds, 3),
        "megabytes": round(report.tally.peak_bytes / MEGABYTE, 1),
    }


def _cause_fields(cause: Cause) -> dict[str, object]:
    return {
        "text": cause.text,
        "lines": list(cause.lines),
        "input": as_text(cause.trial.input),
        "cell": cause.cell and list(cause.cell),
    }
