"""Options rotated through the seats, and what a report makes of them and of cards."""

import pytest
from shops import Duel, Shop, card, chance_to_win

import playtest as pt
from playtest.analysis.matchups.schedule import Schedule

SIDES = ["side_0", "side_1"]


def played(**params):
    return pt.matchups(pt.load(Duel, **params), SIDES, 3000, bots="random", workers=1)


def test_a_win_is_free_of_the_seats_effect():
    found = played(edges="ladder", first=2)
    rock = (chance_to_win(4) + chance_to_win(0)) / 2  # in seat 0, and in seat 1
    for option, win in {"Rock": rock, "Paper": (1 - rock + 0.5) / 2}.items():
        assert found.table.low[option] < win < found.table.high[option]
    assert found.table.verdict.to_dict() == {"Rock": "strong", "Paper": "weak", "Blade": "weak"}
    assert found.pairs.loc["Rock", "Blade"] == pytest.approx(rock, abs=0.04)
    assert "Rock beats every other." in str(found)
    assert found.circle == []


def test_a_strong_seat_makes_no_option_strong():
    found = played(edges="none", first=3)
    assert found.table.win.tolist() == pytest.approx([0.5] * 3)
    assert set(found.table.verdict) == {"fair"}
    assert "seat 0 does best" in str(found)


def test_a_circle_is_named():
    found = played()
    assert sorted(found.circle) == ["Blade", "Paper", "Rock"]
    assert "There is a circle, and no best" in str(found)
    assert "Rock beats Blade" in str(found)
    assert "<svg" in found._repr_html_() or "<img" in found._repr_html_()


@pytest.mark.parametrize(("players", "options"), [(2, 4), (3, 4), (4, 4), (3, 2)])
def test_every_option_has_every_seat_equally_often(players, options):
    names, chosen = (
        [f"faction_{seat}" for seat in range(players)],
        ["Smiths", "Traders", "Tinkers", "Masons"][:options],
    )
    seatings = Schedule.of(pt.load("foundry", players=players), names, chosen).variants
    times = {
        sum(each[seat] == one for each in seatings) for seat in range(players) for one in chosen
    }
    assert len(times) == 1


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["side_0", "sid_1"], '"side_1"'),
        ("side_0", "a setting for each seat"),
        (["side_0", "side_0"], "a setting for each seat"),
        (["side_0", "first"], "no choices in common"),
    ],
)
def test_a_mistake_is_refused(names, words):
    with pytest.raises(pt.ParameterError, match=words):
        pt.matchups(pt.load(Duel), names)


def test_a_report_finds_the_faction_behind_an_unfair_seat():
    found = pt.report(pt.load(Duel, edges="ladder"), 400, bots="random", workers=1)
    [strong] = [each for each in found.findings if each.kind == "strong faction"]
    assert strong.sentence.startswith("Rock is strong")
    assert strong.low < chance_to_win(2) < strong.high
    assert "The seats differ in side_0 and side_1." in str(found)


@pytest.mark.slow
def test_a_report_finds_planted_cards(monkeypatch):
    monkeypatch.setattr("playtest.analysis.outliers.LEAST_GAMES", 100)
    cards = [card("Axe", 6), card("Club", 3), card("Fool's Gold", 0, shine=5)]
    found = pt.report(pt.load(Shop, cards=cards), 600, bots="wise", workers=1)
    said = {each.kind: each.sentence for each in found.findings}
    assert said["dominant row"].startswith("Axe is dominant")
    assert said["trap"].startswith("Fool's Gold is a trap")
    assert said["dead row"].endswith("Club.")
