"""The Workbench under a second tap, a reload, a keyboard and a narrow screen."""

import re

import pytest
from app import served
from controls import point_of
from lab import Page
from playwright.sync_api import expect
from test_editing_page import place
from test_one_screen import SMALL_TEXTS

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.core.scene.screens import for_a_screen
from playtest.session.selection import Selection

CHARTS_THAT_OVERFLOW = """bench => [...bench.querySelectorAll(".pt-live svg")].filter(chart => {
    const room = chart.closest(".pt-live").getBoundingClientRect(), box = chart.getBoundingClientRect();
    const side = bench.getBoundingClientRect().right;
    return chart.checkVisibility() && (box.right > room.right + 1 || box.right > side + 1);
}).length"""  # noqa: E501
FOCUSED = """() => {
    const part = document.activeElement;
    if (!part.closest(".pt-bench") || part.matches(".pt-bench")) return null;
    return [part.ariaLabel, part.labels?.[0]?.textContent, part.matches("select") ? "" : part.textContent, part.title, part.placeholder]
        .find(name => name?.trim())?.trim() ?? "NO NAME: " + part.outerHTML.slice(0, 200);
}"""  # noqa: E501


def start(notebook, name, bench):
    notebook.create(name, f"import playtest as pt\nbench = pt.Workbench({bench})\nbench")
    notebook.run(0)
    notebook.show_bench()
    notebook.settled()


def test_a_hand_stays_covered_through_double_clicks_spaces_and_a_reload(notebook, tmp_path):
    page, bench = notebook.page, notebook.bench
    people = "seats=['person'] * 2, bots='random', games=10"
    start(notebook, "two.ipynb", f"pt.load('foundry'), {people}")
    moves = bench.get_by_label("Move", exact=True)
    options = moves.locator("option")
    expect(options).to_have_count(0)
    notebook.button("I am Blue").click()
    moves.select_option(label="Pass")
    notebook.button("Play").dblclick()
    expect(bench.locator(".pt-where")).to_have_text("1 / 1")
    notebook.button("Cover the screen").focus()
    for _ in "ab":
        page.keyboard.press("Space")
    expect(notebook.button("I am Green")).to_be_visible()
    page.wait_for_timeout(1000)
    expect(options).to_have_count(0)
    page.screenshot(path=tmp_path / "covered.png")

    notebook.button("I am Green").click()
    expect(options).not_to_have_count(0)
    page.keyboard.press("Control+s")
    saved = notebook.server.folder / "two.ipynb"
    notebook.until(lambda: "widget-view" in saved.read_text(encoding="utf-8"))
    page.reload()
    notebook.show_bench()
    expect(notebook.button("I am Green")).to_be_visible()
    expect(options).to_have_count(0)

    notebook.run(0)
    notebook.show_bench()
    expect(notebook.button("Take it up")).to_be_in_viewport()
    page.screenshot(path=tmp_path / "offer.png")
    notebook.button("Take it up").click()
    expect(notebook.button("I am Green")).to_be_visible()
    expect(options).to_have_count(0)


def test_charts_shrink_again_and_a_refusal_comes_into_sight(notebook, tmp_path):
    page, bench = notebook.page, notebook.bench
    start(notebook, "charts.ipynb", "pt.load('foundry'), bots='list', games=20")
    curves = bench.locator(".pt-curves svg")
    width = curves.bounding_box()["width"]
    for there, back in (
        (notebook.button("Large board").click, notebook.button("Small board").click),
        (lambda: notebook.tab("Cards"), lambda: notebook.tab("Rules")),
    ):
        there()
        notebook.until(lambda: (curves.bounding_box() or {"width": width})["width"] != width)
        back()
        notebook.until(lambda: (curves.bounding_box() or {}).get("width") == width)
        notebook.until(lambda: bench.evaluate(CHARTS_THAT_OVERFLOW) == 0)
    expect(bench.locator(".pt-curves").get_by_role("img").first).to_have_accessible_name(
        re.compile("round")
    )
    notebook.tab("Cards")
    count = bench.get_by_label("Tower: count")
    count.fill("-1"), count.press("Enter")
    expect(bench.get_by_text("Tower: count must be")).to_be_in_viewport(ratio=0.99)
    page.screenshot(path=tmp_path / "refusal.png")


def test_the_keyboard_reaches_every_control_by_a_name_and_plays(notebook):
    page, bench = notebook.page, notebook.bench
    start(notebook, "keys.ipynb", "pt.load('pig'), seats=['person'] * 2, bots='greedy', games=10")
    notebook.button("Large board").focus()
    names = []
    for key in ("Shift+Tab", "Tab"):
        notebook.button("Large board").focus()
        while name := page.evaluate(FOCUSED):
            assert len(names) < 150, "The focus goes round and round."
            names.append(name)
            page.keyboard.press(key)
    assert [name for name in names if name.startswith("NO NAME")] == []
    assert {"Move", "Play", "Hint", "Timeline", "Rules", "Goal", "Games"} <= set(names)
    bench.get_by_label("Move", exact=True).focus()
    page.keyboard.press("Tab"), page.keyboard.press("Enter")
    expect(bench.locator(".pt-where")).to_have_text("1 / 1")


def test_on_a_phone_a_card_is_read_before_it_is_bought(browser, tmp_path):
    options = "--token", "eight-or-more", "--workers", "1"
    with served(tmp_path, "foundry", *options) as (url, _):
        pupil = Page(browser, phone=True)
        page, where = pupil.page, pupil.bench.locator(".pt-where")
        page.goto(url + "x")
        expect(page.locator("body")).to_contain_text("missing or mistyped")
        page.get_by_role("textbox").fill("eight-or-more")
        page.get_by_role("button").tap()
        pupil.show_bench()
        pupil.until(lambda: pupil.board.evaluate("canvas => canvas.width / 2") <= 360)
        width = pupil.board.evaluate("canvas => canvas.width / 2")
        assert pupil.board.bounding_box()["width"] >= width - 1  # so its 11 px stay 11 px
        with for_a_screen(width):
            scene = scene_for(pt.Match(pt.load("foundry")).timeline.now, 0)
        free = next(each for each in scene.targets if str(each.move) == "buy Scrap")
        point, before = point_of(Selection(scene), free.clicks[0]), pupil.picture()
        pupil.tap(*point)
        pupil.until(lambda: pupil.picture() != before)
        page.screenshot(path=tmp_path / "read.png")
        expect(where).to_have_text("0 / 0")
        page.wait_for_timeout(400)
        pupil.tap(*point)
        expect(where).not_to_have_text("0 / 0")
        pupil.settled()
        assert pupil.bench.evaluate(SMALL_TEXTS) == []
        assert pupil.bench.evaluate(CHARTS_THAT_OVERFLOW) == 0
        page.screenshot(path=tmp_path / "phone.png", full_page=True)


def test_an_export_answers_in_sight_and_undoing_an_edit_keeps_a_later_cell(notebook, tmp_path):
    page, bench = notebook.page, notebook.bench
    start(notebook, "undo.ipynb", "pt.load('uchropolis'), bots='greedy', games=20")
    for answer in ("Saved as", "exists"):
        notebook.button("Export").first.click()
        expect(bench.get_by_text(answer)).to_be_in_viewport(ratio=0.99)
        page.screenshot(path=tmp_path / f"export-{answer[0]}.png")

    notebook.tab("Files")
    notebook.button("Edit the board").click()
    bench.get_by_label("Tool", exact=True).select_option("Rename a place")
    name, found = bench.get_by_label("Name", exact=True), bench.locator(".pt-help")
    name.fill("Mill " * 60)
    before = notebook.picture()
    notebook.click(*place("1"))
    expect(bench.get_by_text("at most 200 characters")).to_be_in_viewport()
    page.screenshot(path=tmp_path / "long.png")
    name.fill("Old Mill")
    notebook.click(*place("1"))
    notebook.until(lambda: notebook.picture() != before)
    notebook.tab("Cards")
    points = bench.get_by_label("T01: points")
    points.fill("17"), points.press("Enter")
    notebook.tab("Files")
    notebook.button("Undo edit").click()
    expect(found.filter(has_text="The network")).not_to_contain_text("Old Mill")
    notebook.tab("Cards")
    expect(points).to_have_value("17")
    page.screenshot(path=tmp_path / "undone.png")


def test_on_a_phone_the_large_board_and_the_charts_can_be_read_and_a_second_tab_waits(
    browser, tmp_path
):
    with served(tmp_path, "missions", "--visitors", "1", "--workers", "1") as (url, _):
        pupil = Page(browser, phone=True)
        page = pupil.page
        page.goto(url)
        pupil.show_bench()
        pupil.settled()
        pupil.button("Small board").tap()  # a narrow screen starts with the large one
        pupil.button("Large board").tap()
        expect(pupil.button("Small board")).to_be_visible()
        box = pupil.board.bounding_box()
        drawn = pupil.board.evaluate("canvas => canvas.width / canvas.height")
        assert box["width"] / box["height"] == pytest.approx(drawn, rel=0.02)
        page.screenshot(path=tmp_path / "large.png")
        pupil.button("Small board").tap()
        expect(pupil.button("Large board")).to_be_visible()
        page.wait_for_timeout(1000)  # while the board comes into view

        point = pupil.bench.locator(".pt-curves svg .mark-symbol.role-mark path").nth(3)
        point.scroll_into_view_if_needed()
        box = point.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#vg-tooltip-element")).to_contain_text(re.compile(r"mean\d"))
        expect(page.locator("#vg-tooltip-element")).to_be_in_viewport(ratio=0.99)
        page.screenshot(path=tmp_path / "tip.png")

        second = pupil.context.new_page()
        second.goto(url)
        expect(second.locator("body")).to_contain_text("open in another tab")
        second.screenshot(path=tmp_path / "second.png")
        page.bring_to_front()
        pupil.button("Large board").tap()
        expect(pupil.button("Small board")).to_be_visible()
        page.close()
        expect(second.locator(".pt-bench canvas")).to_be_visible()
