"""The preview of a plan, and the heat map of a study."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from fire_escape.model.masks import Mask
from fire_escape.plans.layout import Layout
from fire_escape.plans.routes import Route
from fire_escape.plans.study import SIZEABLE_AREA, Outcome, Study
from fire_escape.plans.summary import caveat, describe_motion, describe_plan, duration
from fire_escape.views import heat_map, palette
from fire_escape.views.canvas import Canvas, Fill
from fire_escape.views.heat_map import GREY, Backdrop, Colouring
from fire_escape.views.map_terms import SEALED_OFF, STATE_NAMES
from fire_escape.views.regions import largest_first, regions

DROPPED, DOUBTFUL = "#cc79a7", "#8c74b5"


def preview(layout: Layout, warnings: Sequence[str], format: str) -> bytes:
    """What was understood of the plan, with the rows and columns that the flags take."""
    cell_size = layout.marks.cell_size
    site = _site(layout, cell_size, wanted=~_unknown(layout))
    rooms = regions(layout.stands)
    apart, open_rooms = STATE_NAMES[SEALED_OFF], rooms[layout.exit_numbers > 0]
    if not open_rooms.size:
        apart, open_rooms = "apart from the largest room", np.array(largest_first(rooms)[:1])
    opened = layout.blocks.reduce(np.maximum, layout.plan.walls) & ~layout.walls
    fills = [
        Fill("floor", layout.floor, palette.REACHED),
        heat_map.sealed(apart, (rooms > 0) & ~np.isin(rooms, open_rooms)),
        *heat_map.fabric(site),
        Fill("drawn, but no wall", opened & ~layout.exits, DROPPED),
    ]
    canvas = Canvas(site.blocks, site.wanted, cell_size)
    canvas.paint(fills)
    canvas.axes.minorticks_on()
    canvas.axes.tick_params(which="both", top=not cell_size, right=True)
    canvas.axes.grid(color=palette.INK, alpha=0.25, linewidth=0.6)
    for mark, is_wall in layout.marks.edits:
        if mark.painted is None:
            name, dashes = ("--block", ":") if is_wall else ("--open", "--")
            canvas.outline(name, mark.box, palette.FIRE, dashes)
    heat_map.mark_exits(canvas, site, numbered=not layout.has_open_edge)
    heat_map.mark_fire(canvas, site, layout.fires)
    _mark_the_persons_things(canvas, layout)
    footnote = "Flags name a cell as ROW,COLUMN and a rectangle as ROW,COLUMN:ROW,COLUMN."
    name = Path(layout.plan.path).name
    return canvas.file(format, name, describe_plan(layout, cell_size), footnote, warnings)


def study_map(
    study: Study,
    draw: str | None,
    limits: tuple[float, float] | None,
    warnings: Sequence[str],
    format: str,
) -> bytes:
    layout, outcome = study.layout, study.outcome
    draw = draw or heat_map.usual_drawing(study.ways)
    site = _site(layout, study.cell_size, _building(study))
    if layout.outside.any():  # the cropping would cut through the lettering in the margin
        parts = regions(~layout.outside, across_corners=True)
        margin = Fill("outside", ~np.isin(parts, np.unique(parts[site.wanted])), palette.PAPER)
        site = replace(site, fills=[*site.fills, margin])
    if draw == "distance":
        canvas = heat_map.coloured(study.distances, site, Colouring(draw, 0, limits, "metres"))
    else:
        canvas = heat_map.coloured(study.ways, site, Colouring(draw, study.delay, limits))
    if outcome:
        _trace_the_routes(canvas, outcome)
    heat_map.mark_exits(canvas, site, numbered=draw == "exit" or not layout.has_open_edge)
    heat_map.mark_fire(canvas, site, layout.fires, study.arrival if study.has_raster else None)
    _mark_the_persons_things(canvas, layout)
    if draw == "deadline":
        if study.worst_spot:
            canvas.mark("worst spot", [study.worst_spot.cell], "v", palette.INK, 9)
        if study.trap:
            canvas.mark("cut off longest", [study.trap.cell], "D", palette.INK, 9)
        if outcome:
            own = outcome.fastest.limiting_cell if outcome.fastest else None
            limiting = sorted(cell for cell in {own, outcome.limiting_cell} if cell)
            canvas.mark("limiting cell", limiting, "ring", palette.PERSON, 22)
    elif draw == "distance":
        farthest = [study.farthest.cell] if study.farthest else []
        canvas.mark("farthest from an exit", farthest, "^", palette.INK, 10)
    elif study.longest_walk:
        canvas.mark("longest walk", [study.longest_walk.cell], "^", palette.INK, 10)
    title = f"{Path(layout.plan.path).name}: {heat_map.QUESTIONS[draw]}"
    return canvas.file(format, title, describe_motion(study), caveat(study), warnings)


def _trace_the_routes(canvas: Canvas, outcome: Outcome) -> None:
    def named(name: str, route: Route) -> str:
        if route.limiting_cell is None:
            return f"{name}:\nnever cut off"
        return f"{name}:\nleave before {duration(route.latest_departure)}"

    if other := outcome.latest:
        canvas.trace(named("route with most time", other), other.cells, palette.PERSON_INK, "--")
    if fastest := outcome.fastest:
        canvas.trace(named("fastest safe route", fastest), fastest.cells, palette.PERSON)


def _site(layout: Layout, cell_size: float | None, wanted: Mask) -> Backdrop:
    unknown = _unknown(layout)
    fills = [
        Fill("closed by --slow", layout.floor & ~layout.stands, palette.FLOOR, "/", GREY),
        Fill("too near a wall", layout.tight, palette.FLOOR),
        Fill("outside", layout.outside, palette.PAPER),
        Fill("unknown", unknown, GREY),
        Fill("stops you, not the fire", layout.walls & ~unknown, DOUBTFUL),
        Fill("wall", layout.fire_walls, palette.WALL),
    ]
    return Backdrop(
        layout.blocks, cell_size, wanted, fills, layout.exit_numbers, layout.has_open_edge
    )


def _building(study: Study) -> Mask:
    """The floor without its specks, such as the holes in the letters of a title."""
    layout = study.layout
    rooms = regions(layout.floor)
    least = min(SIZEABLE_AREA / study.motion.cell_size**2, layout.floor.sum() / 100)
    sizeable = largest_first(rooms, least)
    wanted = np.isin(rooms, sizeable) | (study.latest > -np.inf) | layout.fires | layout.exits
    if layout.start:
        wanted[layout.start[0] // layout.blocks.side, layout.start[1] // layout.blocks.side] = True
    return wanted if layout.plan.is_drawn else np.ones_like(wanted)


def _unknown(layout: Layout) -> Mask:
    plan, reduce = layout.plan, layout.blocks.reduce
    if plan.unknown is None:
        return np.zeros_like(layout.walls)
    solid = reduce(np.maximum, plan.walls & ~plan.unknown)
    return layout.walls & ~(solid | layout.fire_walls) & reduce(np.maximum, plan.unknown)


def _mark_the_persons_things(canvas: Canvas, layout: Layout) -> None:
    for box, _ in layout.marks.slow:
        canvas.outline("--slow", box, palette.PERSON_INK, "-.")
    canvas.mark("start", [layout.start] if layout.start else [], "o", palette.PERSON, 11)
