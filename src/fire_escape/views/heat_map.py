"""An escape map in colours: its deadlines, walking times or distances, or exits' shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, ListedColormap, Normalize
from matplotlib.lines import Line2D

from fire_escape.model.cells import Cell
from fire_escape.model.escape_map import EscapeMap, conditions_of
from fire_escape.model.masks import FloatArray, Mask
from fire_escape.views import palette
from fire_escape.views.blocks import Blocks
from fire_escape.views.canvas import Canvas, Fill, Heat
from fire_escape.views.map_terms import (
    DEADLINE,
    NEVER_CUT_OFF,
    SEALED_OFF,
    STATE_NAMES,
    TOO_LATE,
    catchments,
    states_of,
    time_unit,
)
from fire_escape.views.regions import Labels, largest_first, middles, regions

MOST_MARKERS, MOST_EXITS_LISTED = 100, 10

ASH = palette.mix(palette.FIRE_RAMP[0], palette.WALL, 0.55)
ASH_HATCH = palette.mix(ASH, palette.PAPER, 0.55)
GREY = palette.mix(palette.WALL, palette.PAPER, 0.3)
WALK_RAMP = ("#f3f8d8", "#b7e0b9", "#63c0c2", "#2f8fc0", "#3559a8")
CATCHMENTS = (
    *("#a8d8f2", "#f6cf7d", "#a9dbb8", "#e9b3cf", "#c5bdf0"),
    *("#f5f0a0", "#f2ab8a", "#86c5c0", "#d3c0a3", "#c9dd7c"),
)
QUESTIONS = {
    "deadline": "how long can you wait?",
    "walk": "how long is the walk?",
    "distance": "how far is the nearest exit?",
    "exit": "which exit is yours?",
}


@dataclass(frozen=True)
class Backdrop:
    """What a figure shows of the place itself. The masks have a value a block."""

    blocks: Blocks
    cell_size: float | None  # in metres
    wanted: Mask  # what the cropping must keep
    fills: Sequence[Fill]  # of all cells where nobody stands
    exits: Labels  # the marked ones
    has_open_edge: bool


@dataclass(frozen=True)
class Colouring:
    draw: str
    delay: float = 0
    limits: tuple[float, float] | None = None
    unit: Literal["seconds", "ticks", "time units", "metres"] = "seconds"


def heat_map(ways: EscapeMap, format: str, title: str) -> bytes:
    """A library user's map. Its units count as metres and seconds if it has a cell size."""
    conditions = conditions_of(ways)
    building, motion = conditions.building, conditions.motion
    cell_size = motion.cell_size if motion and motion.cell_size != 1 else None
    walls = building.walls
    fills = [
        Fill("no room to stand", np.isnan(ways.latest_departure), palette.FLOOR),
        Fill("wall", walls, palette.WALL),
    ]
    exits = regions(building.exits, across_corners=True)
    site = Backdrop(Blocks(building.shape, 1), cell_size, ~walls, fills, exits, building.open_edge)
    in_ticks = motion is None and not conditions.has_raster
    colouring = Colouring(
        usual_drawing(ways), unit="seconds" if cell_size else "ticks" if in_ticks else "time units"
    )
    canvas = coloured(ways, site, colouring)
    mark_exits(canvas, site)
    mark_fire(
        canvas, site, building.fires, conditions.fire_times() if conditions.has_raster else None
    )
    if building.start:
        if route := ways.route(building.start):
            canvas.trace("steps from the start", route, palette.PERSON)
        canvas.mark("start", [building.start], "o", palette.PERSON, 11)
    return canvas.file(format, title or QUESTIONS[colouring.draw].capitalize())


def usual_drawing(ways: EscapeMap) -> str:
    """Where nothing has a deadline, that map would be one flat colour."""
    return "deadline" if np.isfinite(ways.latest_departure).any() else "walk"


def coloured(ways: EscapeMap, site: Backdrop, colouring: Colouring) -> Canvas:
    canvas = Canvas(site.blocks, site.wanted, site.cell_size)
    states = states_of(ways, colouring.delay)
    fills = [Fill(STATE_NAMES[TOO_LATE], states[TOO_LATE], None, "/", ASH)]
    heat: Heat | None
    if colouring.draw == "exit":
        heat = _catchments(canvas, catchments(ways, site.exits))
    elif colouring.draw == "distance":  # of a map without fire, at a speed of 1
        lengths = np.where(ways.walk_time < np.inf, ways.walk_time, np.nan)
        heat = _times(canvas, lengths, colouring, WALK_RAMP, "travel distance ({})")
    elif colouring.draw == "walk":
        along = "the steps that leave most time" if usual_drawing(ways) == "deadline" else None
        label = f"walking time along {along}" if along else "walking time to the nearest exit"
        times = np.where(ways.walk_time < np.inf, ways.walk_time, np.nan)
        heat = _times(canvas, times, colouring, WALK_RAMP, label + " ({})")
    else:
        times = np.where(states[DEADLINE], np.minimum(ways.latest_departure, 1e300), np.nan)
        label = "latest departure ({} after ignition)"
        heat = _times(canvas, times, colouring, palette.FIRE_RAMP, label)
        fills = [
            Fill(STATE_NAMES[NEVER_CUT_OFF], states[NEVER_CUT_OFF], palette.REACHED),
            Fill(STATE_NAMES[TOO_LATE], states[TOO_LATE], ASH, "/", ASH_HATCH),
        ]
    canvas.paint([*fills, sealed(STATE_NAMES[SEALED_OFF], states[SEALED_OFF]), *fabric(site)], heat)
    return canvas


def sealed(name: str, cells: Mask) -> Fill:
    return Fill(name, cells, palette.UNREACHED, ".", GREY)


def fabric(site: Backdrop) -> list[Fill]:
    return [*site.fills, Fill("", (site.exits > 0) & (not site.has_open_edge), palette.EXIT)]


def mark_exits(canvas: Canvas, site: Backdrop, *, numbered: bool = False) -> None:
    if site.has_open_edge:
        canvas.axes.spines[:].set(color=palette.EXIT, linewidth=4)
        canvas.list(Line2D([], [], color=palette.EXIT, linewidth=4, label="exit: the edge"))
    if numbered or not site.has_open_edge:
        places = _places(site, site.exits)
        canvas.mark("exit", [*places.values()], "s", palette.EXIT, 13)
        for number, cell in places.items() if numbered else ():
            canvas.number(cell, number)


def mark_fire(
    canvas: Canvas, site: Backdrop, fires: Mask, raster: FloatArray | None = None
) -> None:
    """Where it is lit, or with a raster, where it comes first."""
    name = "fire"
    if raster is not None:
        first = np.nanmin(raster, initial=np.inf)
        name, fires = "first to burn", (raster == first) & (first < np.inf)
    places = _places(site, regions(fires, across_corners=True))
    canvas.mark(name, [*places.values()], "*", palette.FIRE, 24)


def _places(site: Backdrop, labels: Labels) -> dict[int, Cell]:
    found = middles(labels)
    return {n: site.blocks.centre(found[n]) for n in largest_first(labels)[:MOST_MARKERS]}


def _times(
    canvas: Canvas, times: FloatArray, colouring: Colouring, ramp: Sequence[str], label: str
) -> Heat | None:
    if np.isnan(times).all():
        return None
    is_walk = colouring.draw != "deadline"
    least, most = np.nanmin(times), np.nanmax(times)
    low, high = colouring.limits or (0 if is_walk else colouring.delay, most or 1)
    size, _, unit = time_unit(high) if colouring.unit == "seconds" else (1, "", colouring.unit)
    colours = LinearSegmentedColormap.from_list("times", ramp).with_extremes(bad=palette.PAPER)
    scale = ScalarMappable(Normalize(low / size, high / size), colours)
    beyond = ("neither", "min", "max", "both")[(least < low) + 2 * (most > high)]
    canvas.add_colour_bar(scale, label.format(unit), beyond)
    return Heat(times / size, scale, np.fmax if is_walk else np.fmin)


def _catchments(canvas: Canvas, served: Labels) -> Heat:
    """The exits that serve most get a colour of their own."""
    numbers = sorted(largest_first(served)[:MOST_EXITS_LISTED])
    tones = np.arange(served.max() + 1.0) % len(CATCHMENTS)
    tones[numbers], tones[0] = range(len(numbers)), np.nan
    for number, colour in zip(numbers, CATCHMENTS, strict=False):
        canvas.add_swatch(f"to exit {number}", colour)
    colours = ListedColormap(CATCHMENTS).with_extremes(bad=palette.PAPER)
    return Heat(tones[served], ScalarMappable(Normalize(0, len(CATCHMENTS)), colours), np.fmin)
