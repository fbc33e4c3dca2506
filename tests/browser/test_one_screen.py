"""The tour as `playtest lab` copies it, on a small laptop, and what can go wrong with a page."""

import json

from controls import point_of
from playwright.sync_api import expect

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.session.selection import Selection

SMALL_TEXTS = """bench => [...bench.querySelectorAll("*")].filter(e => {
    const size = parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1);
    const hasText = [...e.childNodes].some(n => n.nodeType == 3 && n.data.trim());
    return hasText && e.checkVisibility() && size > 0 && size < 10.95;
}).map(e => e.textContent)"""
# As on a page that is too slow to start an anywidget within its two seconds.
TOO_SLOW = "const wait = AbortSignal.timeout; AbortSignal.timeout = ms => wait.call(AbortSignal, ms == 2000 ? 0 : ms)"  # noqa: E501


def spot(match, label):
    return point_of(Selection(scene_for(match.timeline.now, match.player)), label)


def test_the_tour_is_tuned_played_reloaded_and_taken_up_after_a_restart(notebook, tmp_path):
    page, bench = notebook.page, notebook.bench
    page.goto(f"{notebook.server.base}/?token={notebook.server.token}")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    expect(page.locator(".jp-RenderedMarkdown li").first).to_be_in_viewport()
    notebook.run(0)
    notebook.show_bench()
    notebook.settled()
    handle = notebook.param("Depth of the clock").get_by_role("slider")
    box = handle.bounding_box()
    page.mouse.move(box["x"] + 8, box["y"] + 8)
    page.mouse.down()
    page.mouse.move(box["x"] + 88, box["y"] + 8, steps=4)
    page.mouse.up()
    expect(bench.locator(".pt-headline")).to_contain_text("4 → 7 lowers travellers vanished")
    notebook.settled()
    for each in (handle, bench.locator(".pt-headline"), bench.locator(".pt-curves svg")):
        expect(each).to_be_in_viewport(ratio=0.99)
    assert bench.evaluate(SMALL_TEXTS) == []
    assert notebook.board.bounding_box()["width"] >= 780  # at which its smallest text is 11 px
    page.screenshot(path=tmp_path / "loop.png")

    notebook.button("Large board").click()
    notebook.until(lambda: notebook.board.bounding_box()["width"] > 830)
    expect(notebook.board).to_be_in_viewport(ratio=0.99)
    twin, where = pt.Match(pt.load("uchropolis"), seed=2), bench.locator(".pt-where")
    while twin.player != 0:
        twin.step()
    notebook.hover(*spot(twin, "1 marker"))
    page.mouse.down(button="right"), page.mouse.up(button="right")
    page.keyboard.press("Escape")
    notebook.click(*spot(twin, "2 markers"))
    notebook.tab("Log")
    expect(bench.locator(".pt-log")).to_contain_text("Blue opens with 2 markers")
    expect(bench.get_by_label("Move", exact=True)).to_contain_text("Put a marker on")
    played, saved = where.inner_text(), notebook.server.folder / "01-tour.ipynb"
    notebook.click(400, 470)
    page.keyboard.press("Control+s")
    notebook.until(lambda: "widget-view" in saved.read_text(encoding="utf-8"))

    page.reload()
    notebook.show_bench()
    expect(where).to_have_text(played)
    notebook.button("Play").click()
    expect(where).not_to_have_text(played)
    expect(notebook.button("Play")).to_be_enabled()
    still, played = page.locator("[class^=pt-still] img").first, where.inner_text()
    before = json.loads(saved.read_text(encoding="utf-8"))["cells"][1]["outputs"][1]["data"]
    notebook.until(lambda: still.get_attribute("src") not in "".join(before["text/html"]))

    notebook.menu("Kernel", "Restart Kernel…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(bench.get_by_text("The kernel has restarted")).to_be_visible()
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    page.screenshot(path=tmp_path / "restarted.png")
    notebook.run(0)
    notebook.button("Take it up").click()
    expect(where).to_have_text(played)


def test_a_slow_page_a_double_click_a_huge_upload_a_rerun_and_the_dark_theme(notebook, tmp_path):
    page, bench = notebook.page, notebook.bench
    page.add_init_script(TOO_SLOW)
    goal = pt.load("uchropolis").content.tiles.set_index("id").destination["T01"]
    position = {"shuttles": [{"id": "0a", "at": goal, "tile": "T01"}], "bag": ["T02", "T03"]}
    notebook.create(
        "slips.ipynb",
        "import playtest as pt\nclass Parent(type(pt.load('uchropolis').rules)): version = 1",
        f"class Child(Parent): pass\nmatch = pt.Match(pt.load(Child), position={position})\n"
        "pt.Workbench(match, seats=['person'] * 4, games=20)",
        "from ipywidgets.widgets.widget import _instances\n"
        "print(match.history().move.tolist(), len(_instances))",
        "class Parent(type(pt.load('uchropolis').rules)): version = 2",
    )
    notebook.run(0), notebook.run(1)
    notebook.show_bench()
    notebook.settled()
    curve = bench.locator(".pt-curves .mark-line path")
    notebook.param("Toll").get_by_role("slider").press("End")
    expect(curve).to_have_count(2)

    twin = pt.Match(pt.load("uchropolis"), position=position)
    deliver = spot(twin, "Deliver")
    twin.play("deliver 0a")
    twin_after = Selection(scene_for(twin.timeline.now, 0))
    assert [each.label for each in twin_after.buttons()] == ["End turn"]
    notebook.hover(max(deliver[0], point_of(twin_after, "End turn")[0] - 30), deliver[1])
    for count in (1, 2):
        page.mouse.down(click_count=count), page.mouse.up(click_count=count)
    notebook.tab("Log")
    expect(bench.locator(".pt-log")).to_contain_text("delivers")

    (huge := tmp_path / "huge.json").write_bytes(b" " * 11_000_000)
    with page.expect_file_chooser() as chooser:
        bench.locator(".pt-toolbar .widget-upload").click()
    chooser.value.set_files(huge)
    expect(bench).to_contain_text("huge.json is over 10 MB")
    printed = notebook.run(2)
    expect(printed).to_contain_text("]")  # a cell's output may be drawn after its number
    assert printed.inner_text().startswith("['deliver 0a'] ")

    notebook.run(3)
    expect(bench).to_contain_text("Parent has been edited")
    notebook.run(1)
    expect(printed := notebook.run(2)).to_contain_text("[] ")
    widgets = printed.inner_text().strip()
    notebook.run(1)
    expect(notebook.run(2)).to_have_text(widgets)

    notebook.show_bench()
    notebook.settled()
    light = curve.get_attribute("stroke")
    notebook.menu("Settings", "Theme", "JupyterLab Dark")
    expect(curve).not_to_have_attribute("stroke", light)
    page.screenshot(path=tmp_path / "dark.png")
