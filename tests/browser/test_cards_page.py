"""A designer finds a card that is too good in the Cards tab, and mends it there."""

from playwright.sync_api import expect

CELL = """
import playtest as pt
import playtest.learning.config

playtest.learning.config.CONFIG.most_decisions = 10_000
POINTS = {"Apple": 3, "Bread": 3, "Cheese": 3, "Dates": 3, "<i>Gem</i>": 9, "Pebble": 0}
ROWS = [{"id": id, "cost": 2, "points": points} for id, points in POINTS.items()]


class Stall(pt.Rules):
    '''Each turn, three wares are on show. Buy one, and score it with a die.'''

    Content = {"cards": pt.table(ROWS, {"id": str, "cost": int, "points": int})}

    def show(self, state, chance):
        state["shown"] = [chance.pick(list(POINTS)) for _ in range(3)]
        return state

    def setup(self, chance):
        return self.show({"turn": 0, "points": [0, 0], "bags": [[], []]}, chance)

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        return [pt.Move("buy", id) for id in dict.fromkeys(state["shown"])]

    def apply(self, state, move, chance, log):
        seat, card = self.player(state), self.content["cards"].by_id[move.args[0]]
        state["bags"][seat].append(card["id"])
        state["points"][seat] += card["points"] - card["cost"] + chance.roll("d6")
        state["turn"] += 1
        self.show(state, chance)

    def scores(self, state):
        return state["points"]

    def result(self, state):
        return pt.highest_wins(state["points"]) if state["turn"] == 8 else None


bench = pt.Workbench(Stall, games=40)
bench
"""


def test_worth_arrives_and_a_typed_number_changes_the_game(notebook, tmp_path):
    notebook.create("stall.ipynb", CELL, "print(bench.results.game.changed())")
    notebook.run(0)
    notebook.show_bench()
    notebook.tab("Cards")
    sheet = notebook.bench.locator(".pt-sheet")
    names = sheet.locator("tbody th")
    expect(names).to_have_count(6)

    notebook.button("Appraise").click()
    expect(notebook.bench.locator(".pt-sheet-said")).to_contain_text("Worth is in", timeout=120_000)
    sheet.get_by_role("button", name="worth").click()
    expect(names.first).to_have_text("<i>Gem</i>")
    expect(sheet.locator(".pt-is-dominant")).to_contain_text("dominant →", timeout=5000)
    notebook.page.screenshot(path=tmp_path / "appraised.png")

    sheet.get_by_label("Search").fill("gem")
    expect(names).to_have_count(1)
    cost = sheet.get_by_label("<i>Gem</i>: cost")
    cost.fill("8")
    cost.press("Enter")
    expect(notebook.bench.locator(".pt-sheet-said")).to_contain_text("before your last change")
    notebook.page.screenshot(path=tmp_path / "changed.png")
    expect(notebook.run(1)).to_contain_text("<i>Gem</i>: cost 2 to 8")

    notebook.button("Appraise").click()
    expect(sheet.get_by_role("button", name="worth before")).to_be_visible()
    expect(sheet.locator(".pt-before-figure")).to_contain_text("dominant →")


def test_fair_prices_arrive_and_a_proposal_can_be_tried(notebook, tmp_path):
    cell = CELL.replace('"Pebble": 0', '"Eel": 3')
    notebook.create("stall.ipynb", cell, "print(bench.game.changed())")
    notebook.run(0)
    notebook.show_bench()
    notebook.tab("Cards")
    sheet, said = (notebook.bench.locator(each) for each in (".pt-sheet", ".pt-sheet-said"))

    notebook.button("Price list").click()
    expect(said).to_contain_text("“points” 1.0", timeout=120_000)
    sheet.get_by_role("button", name="fair price").click()
    expect(sheet.locator("tbody tr").first).to_contain_text("<i>Gem</i>8.0 bargain")

    notebook.button("Balance").click()
    expect(said).to_contain_text("<i>Gem</i> was dominant: change cost 2 to", timeout=120_000)
    notebook.page.screenshot(path=tmp_path / "proposed.png")
    cost = sheet.get_by_label("<i>Gem</i>: cost")
    notebook.button("Try it").dblclick()
    expect(cost).not_to_have_value("2")
    notebook.button("Reset cells").click()
    expect(cost).to_have_value("2")
