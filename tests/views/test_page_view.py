"""What is in view on the web page, as one zooms, pans and plays, and on small screens."""

import pytest
from browsers import PHONE, SCHOOL, Grid, pointed, tick
from playwright.sync_api import expect

import fire_escape as fe
from fire_escape.judge.fire.generate import families
from fire_escape.views import palette

pytestmark = pytest.mark.slow

MAZE = fe.solve(fe.Building.from_text(next(families.diagrams("maze", 201, 1, seed=1))))
WINDOW = {"viewport": {"width": 900, "height": 500}}

COUNT = """async ([wanted, [x, y, width, height]]) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const context = new OffscreenCanvas(900, 500).getContext("2d");
    context.drawImage(document.getElementById("board"), 0, 0);
    const { data } = context.getImageData(x, y, width, height);
    const near = (at) => wanted.every((part, k) => Math.abs(data[at + k] - part) < 25);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += near(at);
    return count;
}"""


def pixels_of(page, colour, box=(0, 0, 900, 500)):
    return page.evaluate(COUNT, [palette.rgb(colour), box])


def shows_person(page):
    return pixels_of(page, palette.PERSON_INK) > 100


def test_the_view_follows_the_person_until_one_pans(visit):
    page = visit(MAZE, **WINDOW)
    page.mouse.move(450, 250)
    page.keyboard.type("+" * 6)
    for share in 0, 0.3, 0.9:
        page.fill("#time", str(int(share * MAZE.time)))
        assert shows_person(page)
    page.keyboard.type("w")
    follow = page.get_by_role("button", name="Follow the person")
    expect(follow).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Home")
    assert not shows_person(page)
    follow.click()
    assert shows_person(page)

    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    page.clock.run_for(500)
    page.keyboard.press("Space")
    assert 0 < tick(page) < 10  # with the whole maze in view, it would be hundreds

    page.keyboard.type("0")
    for key in ["ArrowDown", "ArrowRight"] * 5:
        page.keyboard.press(f"Shift+{key}")
    page.keyboard.type("+" * 12)
    expect(follow).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize("cell", [(1, 1), (190, 12)])
def test_the_wheel_keeps_the_cell_under_the_pointer(visit, cell):
    page = visit(MAZE, **WINDOW)
    page.mouse.move(*map(round, Grid(page, (201, 201)).on_screen(cell)))
    before = pointed(page)
    for turn in [-200] * 8 + [200] * 3:
        page.mouse.wheel(0, turn)
        pixels_of(page, palette.WALL, (0, 0, 1, 1))
        assert pointed(page) == before


def test_the_readout_and_the_axes_keep_up_with_the_view(visit):
    page = visit(fe.solve(SCHOOL), **WINDOW)
    Grid(page, SCHOOL.shape).point_at((6, 14))
    page.keyboard.type("+++")
    row, column = pointed(page)
    assert column < 14
    page.keyboard.type("d" * 6 + "ss")
    assert pointed(page) > (row, column)
    assert page.inner_text("#tip").startswith(str(pointed(page)))
    for band in (0, 25, 20, 200), (40, 0, 800, 18):
        assert pixels_of(page, "#eceef1", band) > 0.8 * band[2] * band[3]
        assert pixels_of(page, "#5a616c", band)
    page.keyboard.press("Escape")
    assert not page.inner_text("#readout").startswith("(")
    expect(page.locator("#tip")).to_be_hidden()


def test_the_controls_fit_small_screens(visit):
    doors = "#.#.#.#.#\n#*******#\n#...@...#\n#########"
    page = visit(fe.solve(fe.Building.from_text(doors), delay=100_000), **PHONE)
    for width, height in (320, 480), (360, 640), (568, 280), (844, 340), (620, 500):
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.locator("#board, footer :is(button, input, select, #clock)").evaluate_all(
            """(all) => all.map((one) => {
                const { left, top, right, bottom } = one.getBoundingClientRect();
                return [left, top, Math.max(right, left + one.scrollWidth - 1), bottom];
            })"""
        )
        assert boxes[0][3] - boxes[0][1] >= height / 3
        for at, (left, top, right, bottom) in enumerate(boxes):
            assert 0 <= left < right <= width
            assert 0 <= top < bottom <= height
            for other in boxes[:at]:
                assert (
                    right <= other[0] or other[2] <= left or bottom <= other[1] or other[3] <= top
                )
    page.set_viewport_size({"width": 568, "height": 280})
    page.get_by_role("button", name="More").click()
    assert page.evaluate("document.querySelector('header').scrollTop") > 0
