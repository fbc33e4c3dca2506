"""Two people at one screen: whatever is pressed, a hand shows only to one who has asked for it."""

import json
import random

import pytest
from controls import control
from whisper import Whisper, told_of

import playtest as pt
from playtest.sharing.page.page import SharedPage
from playtest.widgets.automation import in_view

PEOPLE, SEATS = ["person"] * 2, {"I am Blue": 0, "I am Green": 1}
PLAYING = ["Play", "Play", "Play", "Cover the screen", "Hint", "Why?", *SEATS, *SEATS]
TRAVELLING = ["‹ Move", "Move ›", "‹ Turn", "Turn ›", "Play on to my turn", "Take it up"]
AFRESH = ["reload", "restart", "New match"]


def on_screen(bench):
    shown = [(getattr(e, "value", ""), getattr(e, "options", "")) for e in in_view(bench)]
    return repr([shown, bench._table.painted()])


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_presses_reloads_and_restarts_shows_a_hand_unasked(open_bench, monkeypatch, seed):
    monkeypatch.setattr("playtest.widgets.workbench._cell_in", lambda shell: "cell")

    def start():
        return open_bench(Whisper, seats=PEOPLE, games=2, bots="random")

    lot, bench, asked, shown = random.Random(seed), start(), set(), set()
    for _ in range(250):
        label = lot.choice(AFRESH if lot.random() < 0.06 else PLAYING * 2 + TRAVELLING)
        if label == "reload":
            bench._table._repaint()
        elif label == "restart":
            bench.close()
            bench = start()
        else:
            button = next(
                (e for e in in_view(bench) if getattr(e, "description", 0) == label), None
            )
            if button is None or button.disabled:
                continue
            for _ in range(lot.choice([1, 1, 2])):
                button.click()
            bench._model.wait_for_bots()
        if label in SEATS:
            asked = {SEATS[label]}
        elif label in (*AFRESH, "Cover the screen", "Take it up"):
            asked = set()
        if not bench.match.is_over:
            shown |= (told := told_of(on_screen(bench)))
            assert told <= asked, label
            assert told_of(repr([bench, bench._snapshot._bundle(None)])) == set()
    assert shown == {0, 1}


def test_one_person_among_bots_needs_no_cover(open_bench):
    bench = open_bench(Whisper, games=2, bots="random")
    assert told_of(on_screen(bench)) == {0}
    assert len(control(bench, "Move").options) == 4


@pytest.mark.parametrize("seed", range(3))
def test_nor_does_any_run_of_requests_on_a_shared_site(tmp_path, seed):
    pt.share(game := pt.load(Whisper), tmp_path, bots="random")
    site, lot = json.loads((tmp_path / "site.json").read_text()), random.Random(seed)
    page, asked, shown = SharedPage(site, game), set(), set()

    def ask(what, **more):
        return json.loads(page.answer(json.dumps({"do": what, "language": "en", **more})))

    ask("start", saved=None, seed=0)
    table = ask("new", seed=0, seats=PEOPLE)
    for _ in range(300):
        what = lot.choice([*["play", "uncover"] * 8, "cover", "undo", "undo", "start", "new"])
        move = lot.choice(table["moves"] or [["keep own0a"]])[0]
        more = {"step": table["step"], "move": move, "seconds": 1, "seed": 1}
        if what == "start":
            page, more["saved"] = SharedPage(site, game), table["saved"]
        if what == "uncover" and table["uncover"]:
            asked = {SEATS[table["uncover"]]}
        elif what in ("cover", "start", "new"):
            asked = set()
        for _ in range(lot.choice([1, 1, 2])):
            table = ask(what, **more)
        if not table["scores"]:
            shown |= (told := told_of(json.dumps({**table, "saved": None})))
            assert told <= asked, what
    assert shown == {0, 1}
