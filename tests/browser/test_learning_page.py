"""A game with no bot of its own is learned behind the page, and the best player takes over."""

import re

from playwright.sync_api import expect

CELL = """
import playtest as pt
import playtest.learning.config

playtest.learning.config.CONFIG.most_decisions = 20_000


class Orchard(pt.Rules):
    '''A tree costs a point, and pays five at the end. greedy never plants one.'''

    class Params(pt.Params):
        crop = pt.param(5, range=(0, 9))

    def setup(self, chance):
        return {"turn": 0, "points": [0, 0], "trees": [0, 0]}

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        return [pt.Move("plant"), pt.Move("pick")]

    def apply(self, state, move, chance, log):
        seat = self.player(state)
        state["trees"][seat] += move.kind == "plant"
        state["points"][seat] += -1 if move.kind == "plant" else chance.roll("d3")
        state["turn"] += 1
        if state["turn"] == 12:
            for each in (0, 1):
                state["points"][each] += self.params.crop * state["trees"][each]

    def scores(self, state):
        return state["points"]

    def result(self, state):
        return pt.highest_wins(state["points"]) if state["turn"] == 12 else None


bench = pt.Workbench(Orchard, games=40)
bench
"""


def test_the_best_player_takes_the_curves_by_itself_and_adapts(notebook, tmp_path):
    notebook.create("orchard.ipynb", CELL, "print(set(bench.results.games.bot))")
    notebook.run(0)
    notebook.show_bench()
    strip = notebook.bench.locator(".pt-tutor")
    expect(strip).to_contain_text("A player is learning this game")
    notebook.button("Stop learning").click()
    expect(notebook.status).to_contain_text("Played by a stand-in: greedy.")
    notebook.param("Crop").locator(".noUi-handle").press("ArrowLeft")
    expect(notebook.bench).to_contain_text("Crop 5 → 4 gets no verdict from a stand-in")
    notebook.page.screenshot(path=tmp_path / "stand-in.png")
    notebook.button("Go on learning").click()
    expect(notebook.status).to_contain_text("Played by learned.")
    expect(notebook.bench.locator(".pt-verdicts")).to_contain_text("lower")
    expect(strip).to_contain_text("A player has learned this game.")
    notebook.button("Its strategy").click()
    expect(notebook.bench.locator(".pt-reply svg")).to_be_in_viewport()
    notebook.page.screenshot(path=tmp_path / "best.png")
    expect(notebook.run(1)).to_contain_text("{'learned'}")


def test_the_expert_takes_a_seat_and_a_hint_thinks(notebook, tmp_path):
    notebook.create(
        "expert.ipynb", CELL, "print(*[s.bot for s in bench.match.timeline.past()][1:])"
    )
    notebook.run(0)
    notebook.show_bench()
    expect(notebook.status).to_contain_text("Played by learned.")
    notebook.tab("Match")
    seats = notebook.bench.get_by_label(re.compile("^[01] · "))
    seats.nth(1).select_option("learned: expert")
    notebook.button("Hint").click()
    expect(notebook.bench).to_contain_text("look-aheads")
    notebook.page.screenshot(path=tmp_path / "hint.png")
    notebook.button("Play").click()
    expect(notebook.bench.locator(".pt-where")).to_have_text("2 / 2")
    notebook.page.screenshot(path=tmp_path / "expert.png")
    expect(notebook.run(1)).to_contain_text("None learned:level=expert")
