import json
import urllib.error
import urllib.request

import pytest
from controls import point_of
from playwright.sync_api import expect

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.session.selection import Selection

POSITION = {
    "shuttles": [{"id": "0a", "at": "1", "level": 2}],
    "markers": {"2": 1},
    "clock": [{"tile": "T01", "row": 1}],
    "bag": ["T02", "T03", "T04", "T05"],
}


def play_by_clicking(notebook, twin, text):
    """Click a move on the canvas. `twin` is the same match here, which says where things are."""
    selection = Selection(scene_for(twin.timeline.now, twin.player))
    target = next(each for each in selection.scene.targets if str(each.move) == text)
    before, played = notebook.picture(), None
    for spot in target.clicks:
        notebook.click(*point_of(selection, spot))
        played = selection.click(spot)
    if played is None:
        notebook.click(*point_of(selection, target.label[:20]))
    twin.play(text)
    expect(notebook.bench.locator(".pt-where")).to_have_text(
        f"{twin.move_number} / {twin.move_number}"
    )
    notebook.until(lambda: notebook.picture() != before)


def curves(notebook):
    lines = notebook.bench.locator(".pt-curves .mark-line path")
    return lines.evaluate_all("paths => paths.map(path => path.getAttribute('d'))")


def test_play_a_turn_move_a_slider_and_reload(notebook):
    notebook.create(
        "turn.ipynb",
        f"import playtest as pt\nmatch = pt.Match(pt.load('uchropolis'), position={POSITION})\n"
        "bench = pt.Workbench(match, seats=['person'] * 4, games=60)\nbench",
        "print(match.history().move.tolist(), match.scores, bench.game.params.clock_depth)",
    )
    notebook.run(0)
    notebook.show_bench()
    notebook.until(lambda: notebook.picture()[1] == 1)
    twin = pt.Match(pt.load("uchropolis"), position=POSITION)
    for move in ("move 0a 3", "control 3", "chief", "end"):
        play_by_clicking(notebook, twin, move)

    notebook.settled()
    before = notebook.until(lambda: curves(notebook))
    notebook.param("Depth of the clock").get_by_role("slider").press("ArrowRight")
    expect(notebook.bench.locator(".pt-status")).to_have_text(
        "60 games. Played by expert. Baseline: Depth of the clock 4."
    )
    notebook.bench.get_by_label("by", exact=True).select_option("turn order")
    notebook.until(lambda: len(curves(notebook)) == 8)  # four new, over four of the baseline
    assert set(curves(notebook)) - set(before)
    assert notebook.page.locator(
        ".jp-OutputArea-output, .pt-bench, .pt-bench .widget-box"
    ).evaluate_all("boxes => boxes.every(box => box.scrollWidth <= box.clientWidth + 1)")
    notebook.button("Copy as code").click()
    expect(notebook.bench).to_contain_text("Copied:")
    assert (
        notebook.page.evaluate("navigator.clipboard.readText()")
        == 'pt.load("uchropolis", clock_depth=5)'
    )
    expect(notebook.run(1)).to_contain_text(
        "['move 0a 3', 'control 3', 'chief', 'end'] (11, 11, 10, 10) 5"
    )

    drawn = notebook.picture()
    notebook.page.keyboard.press("Control+s")
    saved = notebook.server.folder / "turn.ipynb"
    notebook.until(lambda: "(11, 11, 10, 10) 5" in saved.read_text(encoding="utf-8"))
    notebook.page.reload()
    notebook.show_bench()
    notebook.until(lambda: notebook.picture() == drawn)
    play_by_clicking(notebook, twin, "end")
    notebook.until(lambda: len(curves(notebook)) == 8)


def test_a_saved_notebook_shows_its_board_and_charts_without_a_kernel(notebook):
    notebook.create(
        "still.ipynb", "import playtest as pt\npt.Workbench(pt.load('uchropolis'), games=30)"
    )
    outputs = notebook.run(0)
    expect(outputs.locator("img")).to_have_count(2)
    expect(outputs.locator("img").first).to_be_hidden()
    notebook.page.keyboard.press("Control+s")
    saved = notebook.server.folder / "still.ipynb"
    notebook.until(lambda: "overview of 30 games" in saved.read_text(encoding="utf-8"))
    # Another's copy: not trusted, and with no kernel that knows its widgets.
    theirs = json.loads(saved.read_text(encoding="utf-8"))
    theirs["cells"][0]["source"] = "# theirs"
    saved.with_name("theirs.ipynb").write_text(json.dumps(theirs))
    notebook.open("theirs.ipynb")
    for picture in (notebook.page.locator(".jp-OutputArea img").nth(n) for n in (0, 1)):
        expect(picture).to_be_visible()
        assert picture.evaluate("image => image.naturalWidth") > 700


def test_a_real_map_is_drawn(notebook, north_america):
    board = str(north_america / "routes.csv")
    game = f"pt.load('uchropolis', board={board!r})"
    notebook.create(
        "map.ipynb", f"import playtest as pt\npt.Workbench({game}, games=10, seats=['person'] * 4)"
    )
    notebook.run(0)
    notebook.show_bench()
    twin = pt.Match(pt.load("uchropolis", board=board))
    for move in ["open 1"] * 4 + ['mark "El Paso"']:
        play_by_clicking(notebook, twin, move)


def test_the_server_asks_for_its_token(server):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        opener.open(f"{server.base}/api/contents")


def test_play_a_whole_mission_and_change_a_die(notebook):
    position = {"missions": [{"card": "M15"}, None], "deck": []}
    notebook.create(
        "mission.ipynb",
        "import playtest as pt\ngame = pt.load('missions', players=2)\n"
        f"match = pt.Match(game, position={position})\n"
        "bench = pt.Workbench(match, seats=['person'] * 2, games=30)\nbench",
        "print(match.scores, match.position()['units'])",
    )
    notebook.run(0)
    notebook.show_bench()
    notebook.settled()
    before = notebook.until(lambda: curves(notebook))
    notebook.tab("Dice")
    die = notebook.bench.locator(".pt-die").get_by_label("Action die")
    die.fill("2d10")
    die.press("Enter")
    expect(notebook.bench.locator(".pt-odds tr").nth(1)).to_have_text("winch10+64.0%1.56 tries")
    expect(notebook.bench.locator(".pt-status")).to_have_text(
        "30 games. Played by greedy. Baseline: Action die d20."
    )
    notebook.until(lambda: set(curves(notebook)) - set(before))
    twin = pt.Match(pt.load("missions", players=2, action_die="2d10"), position=position)
    while not twin.scores[0]:
        play_by_clicking(notebook, twin, str(twin.hint()))
    xp = twin.game.content.cards.set_index("id").xp["M15"]
    expect(notebook.run(1)).to_contain_text(f"({xp}, 0) []")


def test_pin_a_baseline_change_a_cost_read_a_verdict_and_open_an_example(notebook):
    notebook.create(
        "verdict.ipynb",
        "import playtest as pt\nbench = pt.Workbench(pt.load('uchropolis'), games=60)\nbench",
        "print(bench.match.finished, bench.match.game.params.upgrade_cost, len(bench.journal) > 2)",
    )
    notebook.run(0)
    notebook.show_bench()
    notebook.settled()
    cost = notebook.param("Cost of an upgrade").get_by_role("slider")
    cost.press("Home")
    notebook.button("Pin as baseline").click()
    expect(notebook.status).to_have_text("60 games. Played by expert.")
    cost.press("End")
    expect(notebook.status).to_have_text(
        "60 games. Played by expert. Baseline: Cost of an upgrade 0."
    )
    verdicts = notebook.bench.locator(".pt-verdicts")
    expect(verdicts.get_by_role("row").filter(has_text="mean score").first).to_contain_text(
        "▼ lower"
    )
    before = notebook.picture()
    verdicts.get_by_label("Example").select_option("a typical change in mean score")
    verdicts.get_by_role("button", name="Open game").click()
    expect(notebook.bench).to_contain_text("is on the table")
    expect(notebook.board).to_be_in_viewport()
    notebook.until(lambda: notebook.picture() != before)
    expect(notebook.run(1)).to_contain_text("True 30 True")


def test_notebook_7_plays_and_draws(notebook):
    cell = "import playtest as pt\npt.Workbench(pt.load('pig'), games=50, seats=['person'] * 2)"
    notebook.create("seven.ipynb", cell)
    notebook.page.goto(f"{notebook.server.base}/notebooks/seven.ipynb")
    expect(notebook.page.locator(".jp-NotebookKernelLogo img")).to_be_visible()
    expect(notebook.page.locator(".jp-Notebook-ExecutionIndicator")).to_have_attribute(
        "data-status", "idle"
    )
    notebook.errors.clear()  # Notebook 7 reports one of its own as it starts, before any cell runs
    notebook.run(0)
    notebook.show_bench()
    notebook.until(lambda: notebook.picture()[1] == 1)
    play_by_clicking(notebook, pt.Match(pt.load("pig")), "roll")
    notebook.settled()
    assert len(notebook.until(lambda: curves(notebook))) == 1


def test_an_exported_match_plays_offline(notebook, tmp_path):
    match = pt.Match(pt.load("pig", goal=20), seed=1).finish()
    match.export(tmp_path / "match.html")
    page = notebook.page
    page.goto((tmp_path / "match.html").as_uri())
    page.get_by_role("button", name="Next").click()
    expect(page.locator("figcaption")).to_contain_text(match.log()[0])
    page.get_by_label("Timeline").press("End")
    expect(page.locator("figcaption")).to_contain_text(f"Seat {match.winners[0]} wins")
    expect(page.locator("svg")).to_contain_text(str(max(match.scores)))
