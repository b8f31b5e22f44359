"""The preview and the heat map, and real plans from end to end."""

import io
import sys
from pathlib import Path

import numpy as np
import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure
from PIL import Image, ImageColor
from support import shared_files

import fire_escape as fe
from fire_escape.views import fonts, palette, picture
from fire_escape.views.canvas import MOST_SIDE
from fire_escape.views.heat_map import ASH, CATCHMENTS

# Matplotlib warns of each letter that it draws as a box.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def has(pixels, colour):
    return (np.abs(pixels - ImageColor.getrgb(colour)) <= 1).all(axis=-1)


def pixels_of(path):
    return np.asarray(Image.open(path).convert("RGB"), int)


class LastFigure:
    """What was saved last, and where its cells lie."""

    def keep(self, figure, data):
        self.figure, self.axes = figure, figure.axes[0]
        self.pixels = pixels_of(io.BytesIO(data)) if data.startswith(b"\x89PNG") else None

    def under(self, cell, last=None):
        corners = np.array([cell, last or cell])[:, ::-1] + [[-0.5], [0.5]]
        (left, top), (right, bottom) = self.axes.transData.transform(corners).astype(int)
        return self.pixels[len(self.pixels) - top : len(self.pixels) - bottom, left:right]

    def shows(self, cell, colour):
        return has(self.under(cell), colour).mean() > 0.5

    def colour_of(self, cell):
        return np.median(self.under(cell), axis=(0, 1))

    @property
    def bar(self):
        return self.figure.axes[-1].get_xlabel(), self.figure.axes[-1].get_xlim()


@pytest.fixture
def drawn(monkeypatch):
    last, save = LastFigure(), Figure.savefig

    def savefig(figure, file, **options):
        save(figure, file, **options)
        last.keep(figure, file.getvalue())

    monkeypatch.setattr(Figure, "savefig", savefig)
    return last


def test_the_heat_map_shows_each_state_in_its_place(command, drawn):
    plan = command.grid("......E#.E ##.####### ##*####...", name="$a\\x$.txt")
    command.run(plan, "--fire-speed 0.5 --delay 3 --start 0,3 --out map.png")
    for cell, colour in {
        (0, 1): ASH,
        (0, 6): palette.EXIT,
        (0, 8): palette.REACHED,
        (1, 0): palette.WALL,
        (2, 8): palette.UNREACHED,
    }.items():
        assert drawn.shows(cell, colour), cell
    assert has(drawn.under((0, 4), (0, 5)), palette.PERSON).any(axis=0).all()
    assert (np.diff([drawn.colour_of((0, column)).sum() for column in range(2, 6)]) > 0).all()


def test_an_exit_does_not_hide_the_limiting_cell(command, drawn):
    command.run(command.grid("..E...*"), "--start 0,0 --out map.png")
    assert "set by the fire at 0,2" in command.out
    left_half, right_half = np.array_split(drawn.under((0, 2)), 2, axis=1)
    assert has(right_half, palette.PERSON).sum() > 50  # the route ends in the middle
    assert has(left_half, palette.EXIT).any()


@pytest.mark.slow
def test_a_range_fixes_the_colours_and_long_times_read_in_hours(command, drawn):
    colours = []
    for row in ("*...E", "*........E"):
        command.run(command.grid(row), "--fire-speed 0.0001 --range 0:36000 --out map.png")
        colours.append(drawn.colour_of((0, 2)).tolist())
    assert colours[0] == colours[1]
    assert drawn.bar == ("latest departure (hours after ignition)", (0, 10))


def test_without_fire_the_walk_is_drawn(command, drawn):
    command.run(command.grid("E....."), "--out map.png")
    assert drawn.bar == ("walking time to the nearest exit (seconds)", (0, 5))
    assert (np.diff([drawn.colour_of((0, column)).sum() for column in range(1, 6)]) < 0).all()


def test_both_routes_and_the_warnings_are_drawn(command, drawn):
    plan = command.grid("E..@..........E #.############# #*#...#########")
    command.run(plan, "--fire-speed 0.25 --draw distance --cell-size 2 --walk-speed 2 --out a.png")
    assert drawn.bar == ("travel distance (metres)", (0, 14))
    assert {line.get_label(): len(line.get_xdata()) for line in drawn.axes.lines[:2]} == {
        "fastest safe route:\nleave before 14 s": 4,
        "route with most time:\nleave before 32 s": 12,
    }
    assert "Warning: 1 sealed room" in drawn.axes.figure.get_suptitle()


def test_each_exit_has_its_colour(command, drawn):
    command.run(command.grid("E....E"), "--draw exit --out map.png")
    assert drawn.shows((0, 2), CATCHMENTS[0])
    assert drawn.shows((0, 3), CATCHMENTS[1])


@pytest.mark.slow
def test_a_figure_is_cropped_to_the_building_and_has_a_scale(command, drawn):
    floor = np.ones((300, 400), bool)
    floor[100:141, 200:281], floor[101:140, 201:280], floor[5:9, 5:9] = False, True, False
    floor[6:8, 6:8] = True  # the hole in a letter
    Image.fromarray(floor).save("plan.png")
    command.run("plan.png --cell-size 0.1 --exit 120,240 --outside 0,0 --out a.svg --out a.pdf")
    assert (drawn.axes.get_xlim(), drawn.axes.get_ylim()) == ((198.5, 281.5), (141.5, 98.5))
    (scale,) = drawn.axes.child_axes
    assert (scale.get_xlabel(), scale.get_xlim()) == ("metres", pytest.approx((0, 8.3)))
    assert b"<svg" in Path("a.svg").read_bytes()
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")


def test_the_cropping_shows_no_half_of_a_letter(command, drawn):
    floor = np.ones((200, 200), bool)
    floor[10:171, 10:171], floor[11:170, 11:170], floor[172:190, 50:60] = False, True, False
    Image.fromarray(floor).save("plan.png")
    command.run("plan.png --cell-size 0.1 --exit 90,90 --outside 0,0 --out a.png")
    assert drawn.axes.get_ylim()[0] == 173.5
    assert drawn.shows((170, 55), palette.WALL)
    assert drawn.shows((172, 55), palette.PAPER)


@pytest.mark.parametrize("flags", ["--fire 0,0:0,2", "--arrival a.npy --arrival-unit s"])
def test_maps_without_a_range_of_deadlines(flags, command):
    np.save("a.npy", [[-np.inf, 1e308, np.inf]])
    command.run(command.grid("..."), flags, "--out map.png")
    assert has(pixels_of("map.png"), palette.EXIT).any()


def test_a_preview_needs_neither_exit_nor_scale(command, drawn):
    Image.fromarray(np.array([[1, 1, 0, 1]], bool)).save("plan.png")
    assert "add --cell-size" in command.run("plan.png --preview seen.png")
    for column, colour in enumerate([palette.REACHED] * 2 + [palette.WALL, palette.UNREACHED]):
        assert drawn.shows((0, column), colour)


def test_a_preview_is_drawn_even_if_a_mark_is_misplaced(command, drawn):
    assert "on a wall" in command.error(command.grid(".#"), "--exit 0,1 --preview seen.png")
    assert drawn.shows((0, 1), palette.WALL)


@pytest.mark.slow
def test_shrinking_a_large_plan_keeps_every_thin_wall(command, drawn):
    floor = np.ones((90, 3 * MOST_SIDE + 7), bool)
    floor[:, 50::100] = False
    Image.fromarray(floor).save("plan.png")
    command.run("plan.png --cell-size 0.01 --exit 0,0 --out map.png")
    across = has(drawn.under((45, 30), (48, floor.shape[1] - 30))[0], palette.WALL)
    assert (np.diff(across.astype(int)) == 1).sum() == 48


@pytest.mark.parametrize("has_fonts", [True, False])
@pytest.mark.slow
def test_a_korean_name_draws_no_boxes(has_fonts, command, drawn, monkeypatch, request):
    if not has_fonts:
        own = [font for font in font_manager.fontManager.ttflist if "mpl-data" in font.fname]
        monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    fonts._family_with.cache_clear()
    request.addfinalizer(fonts._family_with.cache_clear)
    command.run(command.grid("*.E", name="평면도\u1112\u1161.txt"), "--out map.png")
    name = drawn.figure.get_suptitle().split(".")[0]
    assert name == "pyeongmyeondoha" or (has_fonts and name == "평면도하")


def test_the_library_draws_the_same_heat_map(drawn, monkeypatch):
    ways = fe.escape_map(fe.Building.from_text("*...E#.\n#######"))
    assert ways._repr_png_() == picture(ways)
    assert drawn.bar == ("latest departure (ticks after ignition)", (0, 4))
    assert drawn.shows((0, 6), palette.UNREACHED)
    assert picture(ways, "pdf", title="Level 1").startswith(b"%PDF")
    assert drawn.figure.get_suptitle() == "Level 1"
    with pytest.raises(fe.BuildingError, match="png, svg, pdf, not 'gif'"):
        picture(ways, "gif")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert ways._repr_png_() is None
    with pytest.raises(fe.FireEscapeError, match="needs the plans extra"):
        picture(ways)


def test_a_closed_edge_is_not_drawn_as_an_exit(drawn):
    picture(fe.escape_map(fe.Building(np.zeros((2, 2)), open_edge=False)))
    assert drawn.shows((0, 0), palette.UNREACHED)
    assert not has(drawn.pixels, palette.EXIT).any()


HOTEL = "--cell-size 0.0557 --exit 728,280:728,445 --start 160,250 --fire 600,400"
OFFICE = "--cell-size 0.0129 --coarsen 3 --exit 0,1100:0,1200 --start 100,600 --fire 470,100"
OFFICE_DOORS = "--open 338,623:400,686 --open 430,778:513,857"
REAL_PLANS = {
    "hotel_L1.png": f"{HOTEL} --outside 5,5 --open 346,183:378,231",
    "fdsvismap_floorplan.png": f"{OFFICE} {OFFICE_DOORS}",
    "depot.yaml": "--exit 140,592:170,594 --start 270,340 --fire 150,200",
    "willow-2010-02-18-0.10.yaml": "--exit 560,335:575,355 --start 340,240 --fire 250,180",
}


@pytest.mark.slow
@pytest.mark.parametrize("path", [p for name in REAL_PLANS for p in shared_files(f"plans/{name}")])
def test_real_plans(path, command):
    report = command.json(path, REAL_PLANS[path.name], "--fire-speed 0.1 --out a.png")
    assert (report["escaped"], report["state"]) == (True, "deadline")
    assert report["area"]["deadline"] > report["area"]["sealed-off"]
    assert has(pixels_of("a.png"), palette.PERSON).sum() > 500


@pytest.mark.parametrize("path", shared_files("plans/fdsvismap_floorplan.png"))
def test_door_arcs_seal_rooms_until_they_are_opened(path, command):
    assert command.json(path, OFFICE, "--fire-speed 0.1")["state"] == "sealed-off"
    assert "thin or grey lines, purple in figures, cut off" in command.err


@pytest.mark.parametrize("path", shared_files("plans/hotel_L1.png"))
def test_the_hotels_margin_is_most_of_its_picture(path, command):
    reports = [command.json(path, HOTEL, "--fire-speed 0.1", f) for f in ("", "--outside 5,5")]
    whole, inside = (sum(report["area"].values()) for report in reports)
    assert "no room is left" not in command.err
    assert 500 < inside < 600 < whole / 2
