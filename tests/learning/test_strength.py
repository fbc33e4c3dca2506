"""Short versions of `benchmarks/learning.py`, and small games whose best play is known."""

import pytest
from deckbuilder.on_decks import OnDecks
from puzzles import Market, Relay, Thrift, share_taken
from yardsticks.connect_four import ConnectFour
from yardsticks.dive import Dive
from yardsticks.hamlet import Hamlet
from yardsticks.hex import Hex
from yardsticks.kuhn import Kuhn, best_reply_gains, strategy_of
from yardsticks.marches import Marches
from yardsticks.rivals import CardCounter, Perfect

import playtest as pt

pytestmark = pytest.mark.slow


def train(game, decisions, **options):
    return pt.train(game, decisions, workers=1, **options)


def wins(game, player, rival, games):
    bots = [player, *[rival] * (game.seats - 1)]
    return pt.tournament(game, bots, games, workers=1).table.loc["learned"]


@pytest.mark.parametrize(
    ("game", "rival"),
    [
        (pt.load("pig"), "hold:at=20"),
        (pt.load(OnDecks), "strategy"),
        pytest.param(pt.load(Dive), "diver", marks=pytest.mark.exhaustive),
        pytest.param(pt.load("envoy", players=2), CardCounter, marks=pytest.mark.exhaustive),
        pytest.param(pt.load(Hamlet), "steward", marks=pytest.mark.exhaustive),
        pytest.param(pt.load(Marches), "captain", marks=pytest.mark.exhaustive),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_a_default_training_wins_more_than_its_share_against_a_sound_rival(
    game, rival, real_defaults
):
    assert wins(game, pt.train(game), rival, 1200)["win"] > 1 / game.seats


@pytest.mark.parametrize("name", ["bazaar", "foundry"])
def test_a_short_training_beats_random_play_at_a_card_game(name):
    game = pt.load(name)
    assert wins(game, train(game, 20_000), "random", 60)["low"] > 0.6


@pytest.mark.parametrize(
    ("game", "decisions", "rival", "games", "least"),
    [
        (pt.load("caravan"), 25_000, "merchant", 100, 0.4),
        (pt.load("meadow"), 15_000, "gardener", 60, 0.4),
        (pt.load("whist"), 30_000, "random", 200, 0.6),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_a_short_training_plays_a_board_game_soundly(game, decisions, rival, games, least):
    row = pt.tournament(game, [train(game, decisions), rival], games, workers=1).table
    assert row.win["learned"] > least


def test_it_keeps_its_lead_over_a_bot_that_plays_unlike_itself():
    """With no games against the steward, it settles into habits that the steward punishes."""
    game = pt.load(Hamlet)
    assert wins(game, train(game, 80_000), "steward", 300)["low"] > 1 / game.seats


def test_a_short_training_wins_some_co_operative_games():
    """Random play wins none."""
    assert pt.simulate("wildfire", 100, bots=train("wildfire", 25_000)).games.win.mean() > 0.08


@pytest.mark.parametrize("game", [pt.load(ConnectFour), pt.load(Hex, size=7)], ids=str)
def test_a_short_training_holds_its_own_against_open_spiels_search(game):
    pytest.importorskip("pyspiel", reason="OpenSpiel has no build for this computer")
    from yardsticks.open_spiel import against_mcts

    assert against_mcts(game, train(game, 25_000), 30)[0] > 0.4


def test_it_seldom_loses_to_perfect_noughts_and_crosses():
    game = pt.load("tictactoe")
    assert wins(game, train(game, 30_000), Perfect, 200)["win"] > 0.45  # all draws would be 0.5


def test_the_best_reply_in_kuhn_poker_is_reckoned_right():
    def even(card, said):
        return dict.fromkeys(["call", "fold"] if "bet" in said else ["check", "bet"], 0.5)

    assert best_reply_gains(even) == pytest.approx(11 / 24)


def test_it_bluffs_enough_to_be_hard_to_exploit():
    """Always making one's favourite move gives a best reply 1/12 of a chip or more."""
    assert best_reply_gains(strategy_of(train(Kuhn, 80_000), tries=500)) < 0.15


def test_it_finishes_a_game_that_random_play_never_does():
    assert pt.simulate(Thrift, 2, bots="random").unfinished == 2
    assert pt.simulate(Thrift, 5, bots=train(Thrift, 60_000)).unfinished == 0


@pytest.mark.parametrize("players", [1, 6])
def test_a_table_learns_to_win_together(players):
    game = pt.load(Relay, players=players)
    assert pt.simulate(game, 50, bots=train(game, 20_000)).games.win.mean() > 0.9


@pytest.mark.parametrize(
    ("changes", "best"),
    [
        ({"players": 4}, "Mill"),
        ({"players": 1}, "Mill"),
        ({"relic": 6}, "Relic"),
        ({"golf": True}, "Relic"),
    ],
    ids=str,
)
def test_it_finds_the_best_card_when_points_come_only_at_the_end(changes, best):
    game = pt.load(Market, **changes)
    assert share_taken(game, train(game, 15_000), best) >= 0.8


def test_it_takes_up_a_card_that_it_had_learned_to_pass_over(shopper):
    game = pt.load(Market, relic=9)
    assert share_taken(game, shopper, "Relic") == 0
    assert share_taken(game, train(game, 30_000, start=shopper), "Relic") >= 0.8
