"""What `pt.train` promises of any training."""

import json
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import pytest
from deckbuilder.on_decks import OnDecks
from distributed import Client
from puzzles import Market, Relay, share_taken
from toys import Race
from yardsticks.marches import Marches
from yardsticks.railways import Railways

import playtest as pt
from playtest.core.log import SILENT
from playtest.core.play.playout import Playout
from playtest.learning.history import Showing
from playtest.learning.training import Progress
from playtest.running import limits
from playtest.sharing.page.player import PlainPlayer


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
    def update(self):
        if self._learner.decisions > 8000:
            raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "update", update)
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
    monkeypatch.setattr("playtest.casting.cache._at_hand", {})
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

        def scores(self, state):
            return [0]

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
        ({"teacher": "nobody"}, "no bot"),
        ({"teacher": []}, "no choices in them"),
        ({"teacher": ["greedy"]}, "must be matches of Race"),
        ({"teacher": pt.Match("pig")}, "must be matches of Race"),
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


@pytest.mark.parametrize(
    "game", [pt.load("envoy", players=2), OnDecks, Marches, "whist", "wildfire", Railways], ids=str
)
def test_swapping_what_a_seat_cannot_see_never_changes_its_move(game):
    game, swapped = pt.load(game), 0
    player = pt.train(game, 1000, workers=1).at_level("easy")  # its moves vary most
    for at, (rules, state, seat) in enumerate(islice(positions(game, player, 2), 120)):
        other = rules.determinize(rules.observe(state, seat), pt.Luck(at))
        swapped += repr(other) != repr(state)
        views = [rules.observe(each, seat) for each in (state, other)]
        first, second = (player.reasons(rules, v, rules.moves(v), pt.Luck(1)) for v in views)
        assert [each.value for each in first] == [each.value for each in second]
        first, second = (player.choose(rules, v, rules.moves(v), pt.Luck(at)) for v in views)
        assert first == second
        if at % 20 == 0:
            thinker = player.searching(iterations=6)
            first, second = (thinker.choose(rules, v, rules.moves(v), pt.Luck(at)) for v in views)
            assert first == second
    assert swapped > 20


@pytest.mark.parametrize("game", [Marches, "tictactoe", "wildfire"], ids=str)
def test_its_outputs_are_the_same_to_the_last_bit_without_numpy(game):
    game = pt.load(game)
    player = pt.train(game, 1000, workers=1)
    plain = PlainPlayer(json.loads(json.dumps(player.as_data())))
    for rules, state, seat in islice(positions(game, player, 3), 20):
        view = rules.observe(state, seat)
        ours, theirs = (
            e.assess(rules, view, rules.moves(view), pt.Luck()) for e in (player, plain)
        )
        assert ours == theirs


def relic(rules, observation, moves, luck):
    return pt.Move("take", "Relic")


class WithRelic(Market):
    def bots(self):
        return {"relic": relic}


@pytest.mark.parametrize(
    ("game", "options", "said"),
    [
        (WithRelic, {}, "copying relic"),
        (Market, {"teacher": relic}, "copying relic"),
        (Market, {"teacher": [pt.Match(Market, n).finish(relic) for n in (1, 2)]}, "the plays"),
    ],
    ids=["its own bot", "a bot", "plays"],
)
def test_it_first_copies_its_teacher(game, options, said):
    """The Relic is the worst card, so only a teacher can make it the favourite."""
    player = pt.train(game, 1, workers=1, **options)
    assert share_taken(pt.load(game), player, "Relic") == 1
    assert said in str(player)


def test_it_goes_on_to_beat_its_teacher_and_can_do_without_one():
    assert share_taken(pt.load(WithRelic), pt.train(WithRelic, workers=1), "Mill") >= 0.8
    assert "copying" not in str(pt.train(WithRelic, 1, teacher=None, workers=1))


def test_it_goes_on_from_a_player_of_the_first_format():
    old = pt.Learned.load(Path(__file__).parents[1] / "saved/ce62e92/foundry.player")
    player = pt.train("foundry", 1000, start=old, workers=1)
    known, grown = old.policy.vocabulary, player.policy.vocabulary
    assert grown.of_states[: len(known.of_states)] == known.of_states
    assert "column cost" in grown.of_relations
    assert pt.tournament("foundry", [player, "random"], 10, workers=1).table.win["learned"] > 0.8


@pytest.mark.parametrize("extra", [{f"n{at}": 1 for at in range(1600)}, [[[[[[[[[[[1]]]]]]]]]]]])
def test_what_it_cannot_read_is_said(extra):
    class Cluttered(Relay):
        def setup(self, chance):
            return {**super().setup(chance), "clutter": extra}

        def copy(self, state):
            return dict(state)

    with pytest.warns(pt.Notice, match='reads only a part of "clutter"'):
        assert '"clutter"' in str(pt.train(Cluttered, 1, workers=1))


@pytest.mark.parametrize("level", ["easy", "expert"])
def test_a_level_is_never_lost_by_saving(shopper, level, tmp_path):
    with pytest.raises(pt.ParameterError, match=f'at_level\\("{level}"\\)'):
        shopper.at_level(level).save(tmp_path / "a.player")
    shopper.at_level(level).at_level("hard").save(tmp_path / "a.player")
    assert pt.Learned.load(tmp_path / "a.player").digest == shopper.digest
    with pytest.raises(pt.ParameterError, match="takes no options"):
        pt.simulate(Market, 1, bots=f"a.player:level={level}")
    with pytest.raises(pt.ParameterError, match=f"learned:level={level}"):
        pt.simulate(Market, 1, bots=level)


def test_an_easier_level_does_not_claim_the_figures_of_the_hard_one(shopper):
    assert "below its best" in str(shopper.at_level("easy"))
    assert "below its best" not in str(shopper)


@pytest.mark.parametrize(("error", "said"), [(0.02, "no clear gain"), (0.09, "too short to tell")])
def test_it_claims_no_gain_only_where_a_large_one_is_ruled_out(shopper, error, said):
    history = replace(shopper.history, gain=Showing("itself", 30, 0.5, 0.5, 0.0, error))
    assert said in str(pt.Learned(shopper.policy, history))


def test_a_faulty_teacher_is_named():
    def hasty(rules, observation, moves, luck):
        return str(moves[0])

    with pytest.raises(pt.RulesError, match="hasty gave"):
        pt.train(Market, 1000, teacher=hasty)
    with pytest.raises(pt.ParameterError, match="plays or matches, or None"):
        pt.train(Market, 1000, teacher=False)


def test_a_player_of_another_game_is_noticed_wherever_it_is_given(shopper):
    for use in (
        lambda game: shopper.strategy(game, 1),
        partial(pt.train, decisions=1, start=shopper),
    ):
        with pytest.warns(pt.Notice, match="learned Market, not Relay"):
            use(Relay)
