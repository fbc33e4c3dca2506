"""Foundry and Envoy have no view. Each is played to its end on the table that draws itself."""

import pytest
from controls import point_of
from playwright.sync_api import expect

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.session.naming import COLOURS
from playtest.session.selection import Selection


@pytest.mark.parametrize(
    ("name", "settings", "bot"),
    [("envoy", {"seals": 1}, "greedy"), ("foundry", {"max_rounds": 5}, "list:style=smoke")],
)
def test_a_game_is_played_to_its_end_by_clicking_cards(notebook, name, settings, bot, tmp_path):
    twin = pt.Match(pt.load(name, **settings), seed=3)
    notebook.create(
        f"{name}.ipynb",
        f"import playtest as pt\nmatch = pt.Match(pt.load({name!r}, **{settings}), seed=3)\n"
        f"pt.Workbench(match, seats=['person'] * {twin.game.seats}, bots='random', games=10)",
        "print(match.is_over, match.scores)",
    )
    notebook.run(0)
    notebook.show_bench()
    notebook.settled()
    cards_clicked, at_the_screen = 0, None
    while not twin.is_over:
        if twin.player != at_the_screen:
            at_the_screen, covered = twin.player, notebook.picture()
            hand_over = notebook.bench.locator(".pt-cover:visible, .pt-uncover:visible")
            expect(hand_over).to_be_visible()
            if hand_over.inner_text() == "Cover the screen":
                notebook.button("Cover the screen").click()
                notebook.until(lambda seen=covered: notebook.picture() != seen)
                covered = notebook.picture()
            notebook.button(f"I am {COLOURS[twin.player]}").click()
            notebook.until(lambda covered=covered: notebook.picture() != covered)
        move, before = twin.hint(bot), notebook.picture()
        selection = Selection(scene_for(twin.timeline.now, twin.player))
        target = next(each for each in selection.scene.targets if each.move == move)
        assert len(target.clicks) == bool(move.args)
        notebook.click(*point_of(selection, target.clicks[0] if move.args else target.label))
        cards_clicked += len(target.clicks)
        twin.play(move)
        where = f"{twin.move_number} / {twin.move_number}"
        expect(notebook.bench.locator(".pt-where")).to_have_text(where)
        notebook.until(lambda before=before: notebook.picture() != before)
        if twin.move_number in (5, 14) or twin.is_over:
            notebook.page.screenshot(path=tmp_path / f"{name}-{twin.move_number}.png")
    assert cards_clicked >= 8
    expect(notebook.run(1)).to_contain_text(f"True {twin.scores}")
    assert notebook.errors == []
