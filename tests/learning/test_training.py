"""What `pt.train` promises of any training."""

import pytest
from deckbuilder.on_decks import OnDecks
from distributed import Client
from puzzles import Market, Relay, share_taken
from toys import Race
from yardsticks.marches import Marches

import playtest as pt
from playtest.core.log import SILENT
from playtest.core.play.playout import Playout
from playtest.learning.network import liking_of, offers_of
from playtest.learning.quick import QuickBrain
from playtest.learning.progress import Progress
from playtest.running import limits


def test_a_seed_gives_one_player_wherever_it_is_trained():
    alone = pt.train(Market, 3000, workers=1)
    with Client(processes=False, n_workers=2, dashboard_address=None) as client:
        assert pt.train(Market, 3000, executor=client).digest == alone.digest
    assert pt.train(Market, 3000, workers=2).digest == alone.digest
    assert pt.train(Market, 3000, workers=1, seed=1).digest != alone.digest


def test_it_says_how_it_did_and_draws_its_curve(shopper):
    assert list(shopper.table.index) == ["greedy"]
    assert shopper.table.loc["greedy", "fair"] == 0.5
    assert shopper.history.decisions >= 12_000
    assert "greedy" in str(shopper)
    marks = shopper.plot().to_dict()["data"]["values"]
    assert [mark["x"] for mark in marks] == sorted({mark["x"] for mark in marks})
    assert len(marks) == 5


def test_an_interrupt_gives_the_best_so_far(monkeypatch):
    def reach(self, decisions):
        if decisions > 8000:
            raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "reach", reach)
    with pytest.warns(pt.Notice, match="best player so far"):
        player = pt.train(Market, 20_000, workers=1)
    assert "stopped" in str(player)
    assert share_taken(pt.load(Market), player, "Mill") >= 0.8


def test_learned_is_trained_once_for_each_set_of_rules(monkeypatch, tmp_path):
    monkeypatch.setenv("PLAYTEST_CACHE", str(tmp_path))
    for game in (pt.load(Market), pt.load(Market), pt.load(Market, relic=1)):
        pt.simulate(game, 2, bots="learned:decisions=1000", workers=1)
    files = sorted(tmp_path.glob("players/*.player"))
    assert len(files) == 2


def test_a_damaged_player_in_the_cache_is_trained_again(monkeypatch, tmp_path):
    monkeypatch.setenv("PLAYTEST_CACHE", str(tmp_path))
    first = pt.simulate(Market, 4, bots="learned:decisions=1000", workers=1)
    [file] = tmp_path.glob("players/*.player")
    file.write_text("{")
    monkeypatch.setattr("playtest.learning.cache._at_hand", {})
    assert pt.simulate(Market, 4, bots="learned:decisions=1000", workers=1).games.equals(
        first.games
    )
    assert pt.Learned.load(file).trained_on == "Market"


def test_a_game_without_choices_needs_no_training():
    assert "nothing to learn" in str(pt.train("snakes"))


def test_features_can_show_it_what_it_could_not_read():
    class Sealed(Relay):
        """The die is a large number, of which only the remainder counts. It ends a move later."""

        def result(self, state):
            return [float(not state["slips"])] if state["turn"] == 2 else None

        def moves(self, state):
            return [pt.Move("wait")] if state["turn"] else super().moves(state)

        def setup(self, chance):
            return {"code": chance.roll("d1000") * 7919, "turn": 0, "slips": 0}

        def apply(self, state, move, chance, log):
            state["slips"] += move.kind == "name" and move.args[0] != 1 + state["code"] % 3
            state["turn"] += 1

    class Told(Sealed):
        def features(self, observation, seat):
            return {"face": f"face {observation['code'] % 3}"}

    games = [pt.load(kind, players=1) for kind in (Sealed, Told)]
    plain, told = (pt.simulate(g, 100, bots=pt.train(g, 6000, workers=1)) for g in games)
    assert plain.games.win.mean() < 0.6
    assert told.games.win.mean() > 0.95


def test_a_fault_in_the_rules_is_named():
    class Broken(Market):
        def apply(self, state, move, chance, log):
            if state.owned[0].count("Mill") == 4:
                raise ValueError("too many Mills")
            super().apply(state, move, chance, log)

    with pytest.raises(pt.PlaytestError, match="too many Mills"):
        pt.train(Broken, 20_000, workers=1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"decisions": 0}, "decisions"),
        ({"decisions": 10**12}, "decisions"),
        ({"start": "greedy"}, "no file greedy"),
        ({"start": 3}, "a learned player or its file"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_input_is_refused_by_name(options, words):
    with pytest.raises(pt.PlaytestError, match=words):
        pt.train(Race, **options)


def test_a_shared_host_trains_nobody(monkeypatch):
    monkeypatch.setenv(limits.VARIABLE, "somewhere")
    with pytest.raises(pt.PlaytestError, match="shared host trains no players"):
        pt.train(Market, 1000)


def positions(game, bot, games):
    rules = game.new_rules()
    for index in range(games):
        chance, luck = pt.Chance(5, index), pt.Luck(5, index)
        table = Playout(rules, rules.setup(chance), chance)
        while table.result is None:
            yield rules, table.state, table.seat
            table.play(table.ask(bot, True, luck), SILENT)


@pytest.mark.parametrize("game", [pt.load("envoy", players=2), OnDecks, Marches], ids=str)
def test_swapping_what_a_seat_cannot_see_never_changes_its_move(game):
    game, swapped = pt.load(game), 0
    player = pt.train(game, 1000, workers=1).at_level("easy")  # its moves vary most
    for at, (rules, state, seat) in enumerate(positions(game, player, 2)):
        other = rules.determinize(rules.observe(state, seat), pt.Luck(at))
        swapped += repr(other) != repr(state)
        views = [rules.observe(each, seat) for each in (state, other)]
        first, second = (player.reasons(rules, v, rules.moves(v), pt.Luck(1)) for v in views)
        assert [each.value for each in first] == [each.value for each in second]
        first, second = (player.choose(rules, v, rules.moves(v), pt.Luck(at)) for v in views)
        assert first == second
    assert swapped > 20


def test_it_plays_with_the_very_network_that_was_trained():
    game = pt.load(Marches)
    player = pt.train(game, 3000, workers=1)
    brain = player.mind.brain
    for rules, state, seat in positions(game, player, 1):
        senses, view = player.senses(rules), rules.observe(state, seat)
        row, menu = senses.row(view, seat), senses.menus.of(rules.moves(view), seat)
        inputs = brain.inputs(row[None])
        weights = brain.weights(brain.layers(inputs)[1])
        slow = liking_of(weights, offers_of(inputs, [menu]))[0]
        assert QuickBrain(brain).liking(row, menu)[0] == slow.tolist()
