"""From a request to a study, its files and its summary."""

from collections.abc import Callable, Sequence
from math import inf

from fire_escape.errors import FireEscapeError
from fire_escape.files import write_whole
from fire_escape.model.motion import Motion
from fire_escape.phrases import printable
from fire_escape.plans.doubts import doubts
from fire_escape.plans.layout import Layout
from fire_escape.plans.marks import Marks, PlanMark
from fire_escape.plans.plan_file import PlanFile
from fire_escape.plans.rasters import Raster, arrival_on, read_raster
from fire_escape.plans.reading import read_plan_file
from fire_escape.plans.request import ARRAY_FORMATS, Request, format_of
from fire_escape.plans.study import Study
from fire_escape.plans.summary import array_file, describe_plan, json_summary, text_summary
from fire_escape.views.blocks import Box

WALKING_SPEED = 1.2

Tell = Callable[[str], object]


def map_plan(request: Request, show_warning: Tell, show_progress: Tell) -> str:
    """Write the files that are asked for, and return the text to print."""
    warnings: list[str] = []

    def warn(message: str) -> None:
        warnings.append(message)
        show_warning(message)

    for message in request.warnings:
        warn(message)
    request.check()
    show_progress(f"reading {request.plan or request.arrival}")
    raster = None if request.plan else _raster(request, None, warn)
    plan = raster.as_open_ground() if raster else _plan(request, warn)
    cell_size = request.cell_size or plan.cell_size or (None if plan.is_real else 1.0)
    layout = Layout(plan, _marks(request, plan, cell_size, warn), warn)
    if request.preview:
        from fire_escape.plans.figures import preview

        show_progress(f"drawing {request.preview}")
        write_whole(request.preview, preview(layout, warnings, format_of(request.preview)))
    if layout.flaws:
        raise FireEscapeError(layout.flaws[0])
    if (missing := _missing(request, layout, cell_size)) or not cell_size:
        if request.preview and not (request.out or request.json):
            wrote = f"Wrote {printable(request.preview)}: {describe_plan(layout, cell_size)}."
            return f"{wrote}\nFor the map, add {missing}."
        hint = "" if request.preview else "; --preview preview.png shows the rows and columns"
        raise FireEscapeError(f"this {plan.kind} needs {missing}{hint}")

    arrival = None
    if request.arrival:
        show_progress(f"reading {request.arrival}")
        raster = raster or _raster(request, None if request.arrival_box else plan.walls.shape, warn)
        floor = layout.blocks.expand(layout.floor)
        arrival = arrival_on(floor, cell_size, raster, request.arrival_box, warn)
    show_progress("searching")
    study = Study(layout, _motion(request, plan, cell_size), request.delay, arrival)
    for message in doubts(study):
        warn(message)
    for path in request.out:
        show_progress(f"writing {path}")
        write_whole(path, _file(study, request, warnings, format_of(path)))
    with_distance = request.draw == "distance"
    if request.json:
        return json_summary(study, warnings, with_distance=with_distance)
    return text_summary(study, with_distance=with_distance)


def _plan(request: Request, warn: Tell) -> PlanFile:
    assert request.plan
    plan = read_plan_file(request.plan, request.threshold)
    request.protect(plan.image_path)
    for message in plan.warnings:
        warn(message)
    return plan


def _raster(request: Request, shape: tuple[int, ...] | None, warn: Tell) -> Raster:
    assert request.arrival
    assert request.arrival_unit
    from_bottom = request.origin == "bottom"
    return read_raster(
        request.arrival, request.arrival_unit, request.never, from_bottom, shape, warn
    )


def _marks(request: Request, plan: PlanFile, cell_size: float | None, warn: Tell) -> Marks:
    """The flags, and what is painted. A flag's edit comes later, so it can correct the paint."""
    if request.thinnest_wall and not cell_size:
        raise FireEscapeError("--thinnest-wall is in metres, so it needs --cell-size")
    overlays = []
    for path in request.marks:
        from fire_escape.plans.overlays import read_overlay

        overlays.append(read_overlay(path, plan, warn))

    def marked(paint: str, boxes: Sequence[Box] = ()) -> list[PlanMark]:
        return [*map(PlanMark, boxes), *(mark for overlay in overlays for mark in overlay[paint])]

    if request.arrival and marked("fire"):
        warn("--arrival takes the place of the painted fire")
    painted = [(mark, paint == "block") for paint in ("open", "block") for mark in marked(paint)]
    return Marks(
        edits=[*painted, *((PlanMark(box), is_wall) for box, is_wall in request.edits)],
        exits=marked("exit", request.exit),
        fires=[] if request.arrival else marked("fire", request.fire),
        outside=marked("outside", request.outside),
        slow=request.slow,
        start=request.start,
        coarsen=request.coarsen,
        cell_size=cell_size,
        clearance=request.clearance and request.clearance / (cell_size or inf),
        thinnest_wall=(request.thinnest_wall or 0) / (cell_size or 1),
    )


def _missing(request: Request, layout: Layout, cell_size: float | None) -> str:
    """The flags without which there can be no study."""
    plan, marks = layout.plan, layout.marks
    needs = {
        "--cell-size (metres a pixel)" if plan.is_drawn else "--cell-size": not cell_size,
        "--exit (its edge is only margin)": (plan.is_drawn or marks.outside)
        and not layout.exits.any(),
        "--fire-speed (in m/s)": plan.is_drawn and marks.fires and not request.fire_speed,
    }
    return " and ".join(flag for flag, is_missing in needs.items() if is_missing)


def _motion(request: Request, plan: PlanFile, cell_size: float) -> Motion:
    return Motion(
        cell_size=cell_size * request.coarsen,
        walk_speed=request.walk_speed or (WALKING_SPEED if plan.is_real else 1),
        fire_speed=request.fire_speed or 1,
        neighbours=request.neighbours or (4 if plan.kind in ("text grid", "mask") else 8),
        clearance=request.clearance or 0,
        round_fire=plan.is_drawn,
    )


def _file(study: Study, request: Request, warnings: Sequence[str], format: str) -> bytes:
    if format in ARRAY_FORMATS:
        return array_file(study, request.draw, format)
    from fire_escape.plans.figures import study_map

    return study_map(study, request.draw, request.range, warnings, format)
