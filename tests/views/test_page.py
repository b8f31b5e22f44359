"""The web page, in Chromium."""

import numpy as np
import pytest
from browsers import PHONE, PIXELS, SCHOOL, Grid, pointed, tick
from playwright.sync_api import expect
from support import run

import fire_escape as fe
from fire_escape.judge.fire.generate import families
from fire_escape.model.escape import race_of
from fire_escape.views import palette


def assert_shows_tick(page, escape, time):
    grid, fire = Grid(page, SCHOOL.shape), fe.fire_arrival(SCHOOL)
    cells = list(np.ndindex(SCHOOL.shape))
    burning = [colour in palette.ramp(32) for colour in grid.colours(cells, 0.15, 0.85)]
    assert burning == (fire <= time).ravel().tolist()
    assert grid.colours([escape.route[time]]) == [palette.PERSON_INK]


def test_stepping_and_dragging_show_the_engines_race(visit):
    escape = fe.solve(SCHOOL)
    page = visit(escape)
    assert page.inner_text("h1") == "Out in 41 ticks, by the exit at (10, 28)."
    assert_shows_tick(page, escape, 0)
    for name in "back", "forward", "forward", "forward", "back":
        page.get_by_role("button", name=f"Step {name}").click()
    assert tick(page) == 2
    assert_shows_tick(page, escape, 2)

    slider = page.locator("#time").bounding_box()
    middle = slider["y"] + slider["height"] / 2
    page.mouse.move(slider["x"] + slider["width"] * 2 / 41, middle)
    page.mouse.down()
    page.mouse.move(slider["x"] + slider["width"] * 30 / 41, middle, steps=4)
    page.mouse.up()
    assert tick(page) == 30
    assert_shows_tick(page, escape, 30)
    for key, time in ("ArrowRight", 31), ("End", 41), ("ArrowRight", 41), ("ArrowLeft", 40):
        page.keyboard.press(key)
        assert (tick(page), page.input_value("#time")) == (time, str(time))


@pytest.mark.slow
def test_play_pause_and_speed(visit):
    page = visit(fe.solve(SCHOOL))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(2000)
    assert tick(page) == 6  # 41 ticks take 12 seconds
    page.keyboard.press("Space")
    page.clock.run_for(2000)
    assert tick(page) == 6
    page.select_option("#speed", "2")
    page.keyboard.press("]")
    page.keyboard.press("Space")
    page.clock.run_for(1000)
    assert tick(page) == 19
    page.clock.run_for(2000)
    assert (tick(page), page.get_attribute("#play", "aria-label")) == (41, "Play")


@pytest.mark.slow
@pytest.mark.parametrize("motion", [None, fe.Motion(walk_speed=1.3, fire_speed=0.9, neighbours=8)])
def test_pointing_gives_the_engines_times(visit, motion):
    building = fe.Building.from_text("#######\n#*..#.#\n#..@###\n#......\n#######")
    escape = fe.solve(building, motion)
    grid, race = Grid(visit(escape), building.shape), race_of(escape)
    digits = 2 if motion else 0
    for cell in np.ndindex(building.shape):
        you, fire = race.walk_times()[cell], race.fire_times()[cell]
        times = f"you at {you:.{digits}f}, fire at {fire:.{digits}f}".replace("at inf", "never")
        if np.isfinite(you) and np.isinf(race.safe_times()[cell]):
            times += " (cut off)"
        assert grid.point_at(cell) == f"{cell}: {'wall' if building.walls[cell] else times}"


def test_numbers_in_the_cells_can_be_switched_off(visit):
    page = visit(fe.solve(fe.Building.from_text("####\n#*@.\n####")))
    grid, spots = Grid(page, (3, 4)), np.linspace(0.05, 0.3, 12)

    def corner_colours():
        return set(grid.colours([(1 + y, 3 + x) for x in spots for y in spots], 0, 0))

    assert len(corner_colours()) > 1
    page.keyboard.press("n")
    assert corner_colours() == {palette.FLOOR}


@pytest.mark.slow
def test_zoom_pan_and_the_keyboards_pointer(visit):
    page = visit(fe.solve(SCHOOL))
    grid = Grid(page, SCHOOL.shape)
    x, y = grid.on_screen((6, 14))
    page.mouse.move(x, y)
    page.keyboard.press("Shift+ArrowLeft")
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.type("++")
    page.mouse.move(x + grid.cell * 2.25 * 2, y)
    assert pointed(page) == (6, 16)
    page.mouse.down()
    page.mouse.move(x, y)
    page.mouse.up()
    assert pointed(page) == (6, 16)
    page.keyboard.press("0")
    assert grid.point_at((6, 15)).startswith("(6, 15)")
    page.mouse.wheel(0, -200)
    expect(page.locator("#readout")).to_contain_text("(6, 15)")
    grid.colours([])
    page.mouse.move(*grid.on_screen((6, 20)))
    assert pointed(page) == (6, 18)
    page.keyboard.press("Shift+ArrowDown")
    assert (pointed(page), tick(page)) == ((7, 18), 0)


def test_a_phone_can_tap_and_pinch(visit):
    page = visit(fe.solve(SCHOOL), **PHONE)
    grid = Grid(page, SCHOOL.shape)
    page.touchscreen.tap(*grid.on_screen((6, 20)))
    assert pointed(page) == (6, 20)
    (x, y), session = grid.on_screen((6, 14)), page.context.new_cdp_session(page)
    for kind, spread in ("touchStart", [-30, 30]), ("touchMove", [-90, 90]), ("touchEnd", []):
        touches = [{"x": x + offset, "y": y, "id": at} for at, offset in enumerate(spread)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    assert pointed(page) == (6, 20)
    page.touchscreen.tap(*grid.on_screen((6, 20)))
    assert pointed(page) == (6, 16)


def test_the_theme_follows_the_system_and_can_be_switched(visit):
    page = visit(fe.solve(SCHOOL), color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(25, 28, 33)")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_failure_is_explained(visit):
    page = visit(fe.solve(fe.Building.from_text("########\n#.@...*.\n########")))
    assert page.inner_text("#remarks") == "A exit (1, 7): you at 5, fire at 1, lost by 4"
    expect(page.locator("#legend").get_by_text("lost exit")).to_be_visible()
    for key, clock, blue in ("End", "summary", [1, 2, 3]), ("ArrowLeft", "tick 5 of 5", []):
        page.keyboard.press(key)
        colours = Grid(page, (3, 8)).colours([(1, column) for column in range(8)], 0.15, 0.85)
        assert [at for at, colour in enumerate(colours) if colour == palette.REACHED] == blue
        assert page.inner_text("#clock") == clock
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    page.clock.run_for(4000)
    assert page.inner_text("#readout") == "Summary: all that you could reach in time"


def test_a_walled_in_room_is_shaded_at_once(visit):
    page = visit(fe.solve(fe.Building.from_text("######\n#@..*#\n######")))
    colours = Grid(page, (3, 6)).colours([(1, 1), (1, 2), (1, 3), (1, 4)], 0.15, 0.85)
    assert (tick(page), colours) == (0, [palette.REACHED] * 3 + [palette.FIRE_RAMP[0]])


def test_the_route_stays_out_of_the_numbers(visit):
    building = fe.Building.from_text("#@#\n#.#\n#.#\n#E#")
    page = visit(fe.solve(building, delay=100_000))
    page.keyboard.press("End")
    line = [(2 + down, 1.5) for down in (0.06, 0.1, 0.14, 0.18, 0.5)]
    colours = Grid(page, building.shape).colours(line, 0, 0)
    assert [colour == palette.PERSON for colour in colours] == [False] * 4 + [True]


def test_every_control_has_its_own_accessible_name(visit):
    page = visit(fe.solve(SCHOOL))
    buttons = {"Switch between light and dark", "Keys and gestures", "Times in the cells"}
    buttons |= {"Zoom out", "Zoom in", "Follow the person", "Fit the building"}
    buttons |= {"Step back", "Play", "Step forward"}
    controls = [("slider", "Time"), ("combobox", "Speed"), *(("button", name) for name in buttons)]
    assert page.locator(":is(button, input, select):visible").count() == len(controls)
    for role, name in [*controls, ("img", page.inner_text("h1")), ("list", "Legend")]:
        assert page.get_by_role(role, name=name, exact=True).count() == 1, name
    page.keyboard.press("?")
    page.get_by_role("dialog", name="Keys and gestures").get_by_role("button", name="Close").click()


def test_a_building_alone_shows_its_fire(visit):
    building = fe.Building.from_text("*..\n.#E")
    page = visit(building)
    assert page.inner_text("#clock") == "tick 0 of 3"
    assert Grid(page, building.shape).point_at((1, 2)) == "(1, 2): fire at 3"


def test_users_text_stays_text(visit, tmp_path):
    title = '</title></script><img src=x onerror=alert(1)> $data &amp; "불" <!--'
    page = visit(fe.solve(SCHOOL), title)
    assert (page.title(), page.inner_text("#title")) == (title, title)
    source = tmp_path / "<b>불 'x'.txt"
    source.write_text("@.")
    assert run("show", source, "--out", tmp_path / "race.html").returncode == 0
    assert visit(None).inner_text("#title") == source.name


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "options", "start_reads"),
    [
        ("@", {}, "(0, 0): you at 0, fire never"),
        ("###\n#@#\n###", {}, "(1, 1): you at 0, fire never"),
        ("*..@" + "." * 20_000 + "E", {}, "(0, 3): you at 0, fire at 3"),
        ("\n".join("E..@" + "." * 3000 + "*"), {}, "(3, 0): you at 0, fire at 3001"),
        ("*@E", {"delay": 7.5}, "(0, 1): you at 7.50, fire at 1.00 (cut off)"),
        ("..@E", {"arrival": [[-5, 1e308, 4, 9]]}, "(0, 2): you at 0, fire at 4"),
    ],
    ids=["one", "walled-in", "corridor", "shaft", "too-late", "raster"],
)
def test_odd_buildings_take_every_key(visit, text, options, start_reads):
    building = fe.Building.from_text(text)
    page = visit(fe.solve(building, **options))
    page.keyboard.press("Shift+ArrowUp")
    for key in ["Space", "End", "ArrowLeft", *"n++wasd-0[]tn", "Home", "?", "Escape"]:
        page.keyboard.press(key)
        page.evaluate(PIXELS, [])
    assert page.inner_text("#readout") == start_reads


@pytest.mark.slow
@pytest.mark.parametrize("family", ["serpent", "maze"])
def test_the_largest_buildings_keep_every_time(visit, family):
    building = fe.Building.from_text(next(families.diagrams(family, 1000, 1, seed=1)))
    escape, fire = fe.solve(building), fe.fire_arrival(building)
    page = visit(escape)
    page.keyboard.press("End")
    assert tick(page) == escape.time
    grid, walk = Grid(page, building.shape), race_of(escape).walk_times()
    floor_seen = 0
    for target in escape.route[:: escape.time // 40]:
        text = grid.point_at(target)
        if not building.walls[cell := pointed(page)]:
            floor_seen += 1
            assert text.startswith(f"{cell}: you at {walk[cell]:.0f}, fire at {fire[cell]:.0f}")
    assert floor_seen > 5
