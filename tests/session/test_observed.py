"""All that a viewer is shown is made from its observation."""

import pytest

import playtest as pt
from playtest.session import Session


class HighCard(pt.Rules):
    """Each seat is dealt one of three cards, and scores it. Both pass twice, and then show."""

    def setup(self, chance):
        zones = pt.Zones(
            2, deck=pt.zone([1, 2, 3], seen="nobody"), hand=pt.zone(each=True, seen="owner")
        )
        for seat in (0, 1):
            zones.draw("deck", "hand", chance, seat=seat)
        return {"zones": zones, "passes": 0}

    def player(self, state):
        return state["passes"] % 2

    def moves(self, state):
        return [pt.Move("pass")]

    def apply(self, state, move, chance, log):
        state["passes"] += 1

    def scores(self, state):
        return [sum(state["zones"]["hand", seat]) for seat in (0, 1)]

    def result(self, state):
        return pt.highest_wins(self.scores(state)) if state["passes"] == 4 else None


def dealt(mine, theirs):
    return pt.Match(pt.load(HighCard), position={"zones": {"hand": [[mine], [theirs]]}})


def test_a_secret_score_is_off_the_chart_until_the_end():
    session = Session(dealt(2, 3), ["person", "person"])
    for seat in (0, 1):
        session.submit(seat, session.step, "pass")
    scores = [session.view(seat).scores for seat in (0, 1, "watcher", None)]
    assert scores == [(2, None), (None, 3), (None, None), (2, 3)]
    assert session.view(0).chart("score").rounds == {0: [2, None], 1: [2, None]}
    assert session.view(0).chart("lead").rounds[1] == [None, None]
    assert session.view(0).caption.endswith("scores (2, ?)")
    for seat in (0, 1):
        session.submit(seat, session.step, "pass")
    assert session.view(0).chart("score").rounds[1] == [2, 3]


class NoDeck(HighCard):
    """The cards that were not dealt are nowhere, so nothing says what a hand may hold."""

    def setup(self, chance):
        return {"hands": [[card] for card in chance.sample(range(1, 10), 2)], "passes": 0}

    def scores(self, state):
        return [sum(hand) for hand in state["hands"]]


class OpenScores(NoDeck):
    def scores(self, state):
        return [state["passes"], 7]


@pytest.mark.parametrize(
    ("rules", "scores"),
    [(NoDeck, [(2, None), (None, 3), (None, None)]), (OpenScores, [(0, 7)] * 3)],
)
def test_a_score_keeps_the_secret_of_a_hand_that_cannot_be_dealt_again(rules, scores):
    session = Session(pt.Match(rules, position={"hands": [[2], [3]]}), ["person", "person"])
    assert [session.view(seat).scores for seat in (0, 1, "watcher")] == scores


@pytest.mark.parametrize(
    ("card", "seat", "wins"),
    [(2, "to play", 0.5), (2, None, 0), (2, 1, 0), (1, 0, 0), (1, "watcher", 0.5)],
)
def test_a_forecast_knows_only_what_its_seat_does(card, seat, wins):
    """Seat 1 holds the 3. A 2 beats one of the two cards that its holder has not seen."""
    forecast = pt.forecast(dealt(card, 3), 400, seat=seat, bots="random", workers=1)
    assert forecast.table["win"].iloc[0] == pytest.approx(wins, abs=0.08 * bool(wins))


def test_a_watcher_is_shown_the_same_whoever_holds_what(tmp_path):
    shown = []
    for at, match in enumerate([dealt(1, 3), dealt(3, 2)]):
        match.play("pass")
        match.export(tmp_path / f"{at}.svg", seat="watcher")
        shown.append(((tmp_path / f"{at}.svg").read_bytes(), match.log("watcher")))
    assert shown[0] == shown[1]
