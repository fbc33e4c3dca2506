"""Hex, Connect Four and Oh Hell's tricks have OpenSpiel's legal moves and results."""

import random

import pytest
from yardsticks.connect_four import ConnectFour
from yardsticks.hex import Hex

import playtest as pt
from playtest.core.log import SILENT
from playtest.core.play.playout import Playout, dealt

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no build for this computer")

GAMES = 200
SUITS = {"C": "clubs", "D": "diamonds", "S": "spades", "H": "hearts"}


def play_both(table, theirs, action_of, draw):
    while table.result is None:
        moves = {action_of(move.args[0]): move for move in table.legal()}
        assert (table.seat, sorted(moves)) == (theirs.current_player(), theirs.legal_actions())
        theirs.apply_action(action := draw.choice(sorted(moves)))
        table.play(moves[action], SILENT)
    assert theirs.is_terminal()


@pytest.mark.parametrize(
    ("ours", "name", "action_of"),
    [
        (Hex, "hex", lambda cell: (int(cell[1:]) - 1) * 11 + ord(cell[0]) - 65),
        (ConnectFour, "connect_four", lambda cell: ord(cell[0]) - 65),
    ],
)
def test_a_game_of_stones(ours, name, action_of):
    rules, game, draw = pt.load(ours).rules, pyspiel.load_game(name), random.Random(0)
    for _ in range(GAMES):
        table, theirs = dealt(rules), game.new_initial_state()
        play_both(table, theirs, action_of, draw)
        assert [2 * share - 1 for share in table.result] == theirs.returns()


def test_whist_plays_oh_hells_tricks():
    """OpenSpiel deals and bids. Its score is the tricks taken, and 10 more for making the bid."""
    rules, draw = pt.load("whist").rules, random.Random(0)
    game = pyspiel.load_game("oh_hell", {"players": 4})

    def card(action):
        return ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"][
            action // 4
        ] + "CDSH"[action % 4]

    actions = {card(action): action for action in range(52)}
    for _ in range(GAMES):
        theirs, bids = game.new_initial_state(), {}
        while theirs.is_chance_node():
            theirs.apply_action(draw.choice(theirs.legal_actions()))
        _, _, *cards, trump = map(card, theirs.history())  # after the tricks and the dealer
        for _ in range(4):
            seat, action = theirs.current_player(), draw.choice(theirs.legal_actions())
            bids[seat] = action - 52
            theirs.apply_action(action)
        position = {
            "zones": {"hand": [cards[seat::4] for seat in range(4)]},
            "turns": {"seat": theirs.current_player()},
            "trumps": SUITS[trump[-1]],
        }
        table = Playout(rules, rules.from_position(position, pt.Chance()), pt.Chance())
        play_both(table, theirs, actions.get, draw)
        tricks = table.state.tricks
        assert [n + 10 * (n == bids[seat]) for seat, n in enumerate(tricks)] == theirs.returns()
