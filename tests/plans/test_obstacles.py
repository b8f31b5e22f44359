"""The defaults on pictures: whatever is doubtful stops the person, but not the fire."""

import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import fire_escape as fe

ONE = "plan.png --cell-size 0.05 --exit 40,4:60,5 --start 50,190"
TWO = "--exit 40,194:60,195 --fire 50,80 --fire-speed 0.15 --start 50,150"
IN_THE_OPEN = pytest.approx(70 * 0.05 / 0.15, rel=0.02)  # when that fire gets to that start
PARTITION, DOOR = (np.s_[:, 98:102], 0), (np.s_[41:59, 98:102], 255)


def draw(*patches, paper=255):
    """Two rooms of 5 m x 5 m, with walls of 0.2 m. A patch is some cells and their grey."""
    greys = np.full((100, 200), paper, np.uint8)
    for cells, grey in patches:
        greys[cells] = grey
    greys[:4] = greys[-4:] = greys[:, :4] = greys[:, -4:] = 0
    image = Image.fromarray(greys).copy()
    image.save("plan.png")
    return image


def gets_out(command, *flags):
    return command.json(ONE, *flags)["escaped"]


def deadline(command, *flags):
    return command.json(ONE, TWO, *flags)["latest_departure"]


@pytest.mark.parametrize("thickness", [1, 4])
@pytest.mark.parametrize(("size", "least"), [(0.05, 8), (0.06, 7), (0.1, 4), (0.25, 2), (0.4, 1)])
def test_a_body_passes_a_gap_of_40_cm_and_no_less(size, least, thickness, command):
    for gap in (least - 1, least):
        draw((np.s_[:, 98 : 98 + thickness], 0), (np.s_[50 : 50 + gap, 98:102], 255))
        assert gets_out(command, f"--cell-size {size}") == (gap == least)


def test_a_dashed_line_stops_the_person_unless_the_clearance_is_0(command):
    draw(*((np.s_[row : row + 6, 100], 0) for row in range(0, 100, 10)))
    assert not gets_out(command)
    assert not gets_out(command, "--coarsen 2")
    assert gets_out(command, "--clearance 0")
    assert deadline(command) == IN_THE_OPEN


@pytest.mark.parametrize("flags", ["", "--coarsen 2"])
def test_floor_behind_thin_lines_is_told_from_floor_behind_walls(flags, command):
    dashes = ((np.s_[row : row + 6, 100], 0) for row in range(0, 100, 10))
    draw(*dashes, (np.s_[:, 150:154], 0))
    fenced, sealed = command.json(ONE, flags)["warnings"]
    assert re.search(
        r"lines, .* cut off [89]\.\d+ m², 2\d% of the floor, including 1 room .* at \d+,12\d",
        fenced,
    )
    assert re.match(r"1 sealed room .* at \d+,17\d", sealed)
    advice = fenced[fenced.index("--thinnest-wall") :]
    assert command.json(ONE, flags, advice)["warnings"] == [sealed]
    assert len(command.json(ONE, flags, "--slow 0,60:99,63=0")["warnings"]) == 1


def test_marks_beside_a_wall_are_reached_in_full_time(command):
    draw()
    flags = "plan.png --cell-size 0.05 --exit 50,4 --start 50,195"
    assert command.json(flags)["time"] == pytest.approx(191 * 0.05 / 1.2)
    for more in ("--exit 4,4 --start 95,195", "--coarsen 2", "--coarsen 4"):
        assert command.json(flags, more)["escaped"]
    assert "nearer to a wall than the clearance" in command.error(flags, "--clearance 0.2")


def test_a_mark_beside_a_crack_does_not_open_it(command):
    draw((np.s_[:, 98], 0), (np.s_[50:53, 98], 255))
    assert not gets_out(command, "--exit 40,97:60,97")
    assert not gets_out(command, "--start 51,99")


def test_a_start_deep_in_a_narrow_place_is_refused(command):
    draw((np.s_[10:, 186:188], 0), (np.s_[10:, 193:], 0))
    assert "the start 50,190 is in a gap of under 0.4 m" in command.error(ONE)


def test_a_mark_that_grazes_the_next_room(command):
    draw(PARTITION)
    flags = "plan.png --cell-size 0.05 --exit 40,94:60,102"
    assert command.json(flags, "--start 50,190")["state"] == "sealed-off"
    assert command.json(flags, "--start 50,20")["escaped"]
    assert command.json(flags, "--start 50,190 --clearance 0")["escaped"]
    assert gets_out(command, "--exit 40,80:60,110")


@pytest.mark.parametrize("flags", ["", "--threshold 128", "--clearance 0", "--coarsen 2"])
def test_a_doors_arc_stops_the_person_and_not_the_fire(flags, command):
    image = draw(PARTITION, DOOR)
    ImageDraw.Draw(image).pieslice((83, 22, 119, 59), 0, 90, outline=0)
    image.paste(255, (101, 42, 102, 58))
    image.save("plan.png")
    assert not gets_out(command, flags)
    assert deadline(command, flags) == IN_THE_OPEN


def test_a_door_that_coarsening_has_closed_lets_the_fire_through(command):
    draw(PARTITION, (np.s_[46:54, 98:102], 255))
    flags = "--coarsen 10 --exit 40,15 --exit 50,185"
    assert command.json("plan.png --cell-size 0.05", flags, TWO[21:])["state"] == "deadline"


@pytest.mark.parametrize("coarsen", [2, 3, 4])
def test_larger_cells_make_the_fire_no_later_and_keep_the_walls(coarsen, command, monkeypatch):
    monkeypatch.setattr("fire_escape.plans.spreading.MOST_PIXELS", 0)
    flags = f"plan.png --cell-size 0.05 --exit 50,185 {TWO[21:]} --coarsen {coarsen}"
    draw(PARTITION, (np.s_[50, 98:102], 255))
    assert 0.92 < command.json(flags)["latest_departure"] / IN_THE_OPEN.expected <= 1
    draw(PARTITION)
    assert command.json(flags)["state"] == "never-cut-off"


@pytest.mark.parametrize("flags", ["", "--clearance 0", "--thinnest-wall 0.15"])
@pytest.mark.parametrize("cavity", [1, 5])
def test_two_thin_lines_are_a_wall(cavity, flags, command):
    draw((np.s_[:, [98, 99 + cavity]], 0))
    latest = command.array(ONE, TWO, flags)
    assert latest[50, 150] == np.inf
    assert np.isnan(latest[:, 98 : 100 + cavity]).all()


def test_tiles_are_no_hollow_wall(command):
    draw((np.s_[:, 100:125:4], 0), (np.s_[::4, 100:125], 0), (np.s_[10:90, [20, 21, 22, 23]], 0))
    assert not gets_out(command)
    assert deadline(command) == IN_THE_OPEN


def test_thin_walls_stop_the_fire_where_all_are_thin(command):
    pen = ImageDraw.Draw(image := Image.new("L", (200, 100), 255))
    for box in (3, 3, 100, 96), (100, 3, 196, 96):
        pen.rectangle(box, outline=0)
    pen.rectangle((20, 10, 40, 30), 0)
    image.save("plan.png")
    assert deadline(command) is None


@pytest.mark.parametrize(("paper", "grey"), [(255, 150), (255, 205), (220, 160)])
def test_a_grey_wall_stops_the_person(paper, grey, command):
    draw((np.s_[:, 98:102], grey), paper=paper)
    assert not gets_out(command)
    assert not gets_out(command, "--exit 40,96:60,97")
    assert gets_out(command, "--threshold 128")
    assert deadline(command) == IN_THE_OPEN


@pytest.mark.parametrize("tint", [np.s_[:, 100:], np.s_[:, 80:110], np.s_[38:62]])
def test_a_tint_is_floor(tint, command):
    draw((tint, 170), (np.s_[:, ::20], 235))
    assert gets_out(command)


def test_an_exit_inside_the_grey_drawing_of_its_door(command):
    draw((np.s_[40:61, 4:15], 170), (np.s_[41:60, 4:14], 255))
    assert gets_out(command)


def test_unknown_space_stops_the_person_and_not_the_fire(command):
    draw((np.s_[:, 90:120], 205), paper=254)
    fields = "image: plan.png, resolution: 0.05, negate: 0, occupied_thresh: 0.65"
    Path("a.yaml").write_text(f"{{{fields}, free_thresh: 0.25}}")
    assert command.json("a.yaml --exit 40,4:60,5 --start 50,190")["state"] == "sealed-off"
    assert "unknown space or thin lines cut off" in command.err
    assert command.json("a.yaml", TWO)["latest_departure"] == IN_THE_OPEN


def test_the_fire_on_a_picture_is_round(command):
    draw()
    latest = command.json(ONE, TWO, "--fire 10,10 --block 50,80 --start 68,150")["latest_departure"]
    assert 0.98 <= latest / (np.hypot(58, 140) * 0.05 / 0.15) <= 1
    assert "fire late" not in " ".join(command.run(ONE, TWO).split())


def test_the_library_gives_the_walls_of_both(command):
    draw((np.s_[:, 98:102], 150), (np.s_[:, [50, 54]], 0), (np.s_[:, 150], 0))
    plan = pickle.loads(pickle.dumps(fe.read_plan("plan.png", cell_size=0.05)))
    assert plan.building.walls[50, [52, 99, 150]].all()
    assert plan.fire_building.walls[50, [52, 99, 150]].tolist() == [True, False, False]
    assert not fe.read_plan("plan.png", threshold=128).building.walls[50, 99]
