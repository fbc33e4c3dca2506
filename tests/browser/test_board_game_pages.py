"""The board games have no view. Each is played to its end by clicking, and by tapping a phone."""

import pytest
from cases import only
from controls import point_of
from playwright.sync_api import expect
from test_shared_site import finish, pyodide, visit  # noqa: F401 - fixtures

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.session.selection import Selection

SHORT = {
    "caravan": ({"max_rounds": 6}, "merchant"),
    "wildfire": ({"flare_ups": 2}, "crew"),
    "meadow": ({"rounds": 5}, "gardener"),
    "whist": ({}, "partner"),
}


@pytest.mark.parametrize("name", only(["meadow"], of=SHORT))
def test_a_game_is_clicked_to_its_end_in_the_workbench(notebook, name, tmp_path):
    settings, bot = SHORT[name]
    twin = pt.Match(pt.load(name, **settings), seed=3)
    seats = ["person"] + [bot] * (twin.game.seats - 1)
    notebook.create(
        f"{name}.ipynb",
        f"import playtest as pt\nmatch = pt.Match(pt.load({name!r}, **{settings}), seed=3)\n"
        f"pt.Workbench(match, seats={seats}, games=4)",
        "print(match.is_over, match.scores)",
    )
    notebook.run(0)
    notebook.show_bench()
    notebook.settled()
    while not twin.is_over:
        move, selection = twin.hint(bot), Selection(scene_for(twin.timeline.now, 0))
        target, played = next(each for each in selection.scene.targets if each.move == move), None
        for at, spot in enumerate(target.clicks):
            before = notebook.picture()
            notebook.page.wait_for_timeout(
                320 * (spot not in target.clicks[:at])
            )  # turning is quick
            notebook.click(*point_of(selection, spot))
            notebook.until(lambda before=before: notebook.picture() != before)
            played = selection.click(spot)
        if 8 <= twin.move_number < 20:
            notebook.page.screenshot(path=tmp_path / f"{name}-{twin.move_number}.png")
        if not played:
            notebook.page.wait_for_timeout(320)
            notebook.click(*point_of(selection, target.label))
        twin.play(move)
        while twin.player not in (0, None):
            twin.step(bot)
        where = f"{twin.move_number} / {twin.move_number}"
        expect(notebook.bench.locator(".pt-where")).to_have_text(where)
    expect(notebook.run(1)).to_contain_text(f"True {twin.scores}")
    assert notebook.errors == []


@pytest.mark.parametrize("name", only(["caravan", "wildfire", "meadow"], of=SHORT))
def test_a_game_is_tapped_to_its_end_on_a_phone(visit, tmp_path, name):  # noqa: F811
    settings, bot = SHORT[name]
    tester = visit(game := pt.load(name, **settings), phone=True, bot=bot)
    tester.play_on(7)
    tester.page.screenshot(path=tmp_path / f"{name}.png", full_page=True)
    assert tester.page.locator("#board").evaluate(
        "board => board.scrollWidth <= board.clientWidth + 1"
    )
    finish(tester, game, tmp_path)
