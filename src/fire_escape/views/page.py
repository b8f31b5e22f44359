"""The web page: the files in `web/` and the engine's results, in one file."""

import zlib
from base64 import b64encode

import numpy as np
from numpy.typing import ArrayLike

from fire_escape.language import gettext
from fire_escape.model.cells import Cell
from fire_escape.model.masks import FloatArray
from fire_escape.views import marks, palette, tiles, words
from fire_escape.views.doors import CROSS
from fire_escape.views.scene import SUMMARY, Scene
from fire_escape.views.templates import filled

MOST_CELLS = 2**24
LARGEST = 2**52  # up to here, doubles add and subtract whole numbers exactly

RACE_SCRIPTS = ("race", "viewport", "floor", "marks", "axes", "board", "player")


def html(scene: Scene) -> bytes:
    losses = words.losses(scene)
    return filled(
        "page",
        ["base", "page"],
        ["base", *RACE_SCRIPTS, "gestures", "main"],
        title=scene.title or gettext("Fire escape"),
        verdict=words.verdict(scene),
        losses=[(mark.replace(CROSS, "\N{MULTIPLICATION SIGN}"), said) for mark, said in losses],
        notes=words.notes(scene),
        reach=words.reach(scene),
        lost=words.lost_name(scene),
        in_ticks=scene.in_ticks,
        last_fire=words.number(scene, scene.last_fire),
        data=race_data(scene),
    )


def race_data(scene: Scene) -> dict[str, object]:
    """What `race.js` unpacks. Times are whole numbers of the last decimal that is shown."""
    fields = {"fire": scene.fire, "walk": scene.walk, "safe": scene.safe}
    known = {name: np.isfinite(times) for name, times in fields.items()}
    bits = [scene.walls, scene.exits, scene.confines, *known.values()]
    flags = np.packbits(bits, axis=0, bitorder="little")
    rows, columns = scene.building.shape

    def whole(times: ArrayLike) -> FloatArray:
        unit = 10.0**-scene.decimals
        units: FloatArray = np.rint(np.minimum(times, LARGEST * unit) / unit)
        return units

    def door(cell: Cell, letter: str = "") -> dict[str, object]:
        return {"cell": cell, "outward": scene.outward(cell), "letter": letter}

    return {
        "rows": rows,
        "columns": columns,
        "solved": scene.escape is not None,
        "reason": scene.reason,
        "summary": words.clock(scene, SUMMARY).capitalize(),
        "start": scene.building.start,
        "wayOut": scene.way_out and door(scene.way_out),
        "lostExits": [door(lost.cell, lost.letter) for lost in scene.lost_exits],
        "unlettered": (scene.unlettered @ (columns, 1)).tolist(),
        "clock": words.clock_face(scene),
        "decimals": scene.decimals,
        "end": int(whole(scene.end)),
        "lastFire": int(whole(scene.last_fire)),
        "colours": palette.named(),
        "ramp": palette.ramp(tiles.RAMP_STEPS),
        "flame": marks.FLAME,
        "arrow": marks.ARROW,
        "saltire": marks.SALTIRE,
        "flags": packed(flags.tobytes()),
        "route": _series(scene.route @ np.array([columns, 1.0])),
        **{name: _series(whole(times[known[name]])) for name, times in fields.items()},
    }


def _series(values: FloatArray) -> str:
    """Differences, as doubles with their bytes sorted by place: neighbours differ little."""
    differences = np.diff(values, prepend=0).astype("<f8")
    return packed(differences.view(np.uint8).reshape(-1, 8).T.tobytes())


def packed(data: bytes) -> str:
    return b64encode(zlib.compress(data, 5)).decode()
