"""Marks from a copy of the plan that was painted over."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops
from scipy import ndimage

from fire_escape.errors import FormatError
from fire_escape.model.masks import Mask, first_cell
from fire_escape.plans.images import load_image, on_paper
from fire_escape.plans.marks import PlanMark
from fire_escape.plans.plan_file import PlanFile
from fire_escape.views.blocks import Box, spelled
from fire_escape.views.regions import regions

# Each mark's colour, and its range of hues in degrees. They hold the usual palettes' shades.
PAINTS = {
    "exit": ("green", 80, 170),
    "fire": ("red", 340, 378),
    "open": ("blue", 190, 255),
    "block": ("purple", 268, 330),
    "outside": ("yellow", 45, 70),
}
# Out of 255. Saving as a JPEG changes less than this, and colours a grey less.
LEAST_CHANGE, LEAST_GREY_CHANGE, LEAST_COLOUR = 48, 128, 64
GREY, OTHER = -1, -2
KEY = ", ".join(f"{colour} for {name}" for name, (colour, *_) in PAINTS.items())


def read_overlay(
    path: str, plan: PlanFile, warn: Callable[[str], object]
) -> dict[str, list[PlanMark]]:
    """The patches of each paint. What the plan itself has in colour is no paint."""
    image = load_image(path, warn)
    if image.size[::-1] != plan.walls.shape:
        sizes = "{1} x {0}, but the plan is {2} x {3}".format(*image.size, *plan.walls.shape)
        raise FormatError(f"the overlay is {sizes} (rows x columns); paint on a copy", path)
    unpainted = _unpainted(plan)
    page, original = on_paper(image, "RGB"), on_paper(unpainted, "RGB")
    change = np.asarray(ImageChops.difference(page, original)).max(axis=2)
    change *= _opacity(image) > 0  # it may be a layer that holds the paint alone
    colours = np.where(change >= LEAST_CHANGE, _colours(page), GREY)
    # Where the plan is transparent, a copy without transparency may be black.
    is_grey_paint = (colours == GREY) & (change >= LEAST_GREY_CHANGE) & (_opacity(unpainted) == 255)
    is_odd = (colours == OTHER) | is_grey_paint
    if (odd := _cores(is_odd)).any():
        warn(f"{path}: the paint at {spelled(first_cell(odd))} means nothing; use {KEY}")
    own_colours = _colours(original)
    marks = {
        name: _patches(colours == paint, (colours >= 0) & (colours != paint), own_colours == paint)
        for paint, name in enumerate(PAINTS)
    }
    if not any(marks.values()):
        raise FormatError(f"nothing is painted on it; use {KEY}", path)
    return marks


def _colours(page: Image.Image) -> NDArray[np.int8]:
    """For each pixel, its paint's place in the table; or GREY, or OTHER."""
    by_hue, degrees = np.full(256, OTHER, np.int8), np.arange(256) * 360 / 255
    for paint, (_, low, high) in enumerate(PAINTS.values()):
        by_hue[(degrees - low) % 360 <= high - low] = paint
    hues = np.asarray(page.convert("HSV").getchannel("H"))
    return np.where(np.ptp(np.asarray(page), axis=2) >= LEAST_COLOUR, by_hue[hues], GREY)


def _unpainted(plan: PlanFile) -> Image.Image:
    if plan.image_path is None:
        return Image.fromarray(~plan.walls).convert("RGB")
    return load_image(plan.image_path, lambda _: None, upright=plan.kind == "image")


def _opacity(image: Image.Image) -> NDArray[np.uint8]:
    return np.asarray(image.getchannel("A") if image.mode == "RGBA" else 255, np.uint8)


def _patches(cells: Mask, other_paints: Mask, in_the_plan: Mask) -> list[PlanMark]:
    """Two things only look like paint: a smear of the plan's own colour, and a thin blend beside
    another paint, as red into green passes through yellow."""
    labels = regions(cells, across_corners=True)

    def touching(others: Mask) -> set[int]:
        return {*np.unique(labels[cells & others]).tolist()}

    blends = touching(ndimage.binary_dilation(other_paints, iterations=2)) - touching(_cores(cells))
    real = touching(~ndimage.binary_dilation(in_the_plan, iterations=3)) - blends
    patches = []
    for number, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        if number in real:
            box = Box(rows.start, columns.start, rows.stop - 1, columns.stop - 1)
            patches.append(PlanMark(box, labels[box.slices] == number))
    return patches


def _cores(cells: Mask) -> Mask:
    cores: Mask = ndimage.binary_erosion(cells, np.ones((3, 3)))
    return cores
