"""`bots="best"`, which every question takes unless it is told otherwise."""

import inspect
import json

import pytest
from puzzles import Market
from team_games import Outbreak
from toys import Forage
from yardsticks.kuhn import Kuhn, best_reply_gains, strategy_of

import playtest as pt
from playtest.casting import cache
from playtest.cli import main
from playtest.learning import training

ONE = {"workers": 1}


@pytest.fixture
def trainings(monkeypatch, tmp_path):
    """The game of each training, and whether it went on from another."""
    made, train = [], cache.trained

    def noted(game, seed, budget, start, *others):
        made.append((game, start is not None))
        return train(game, seed, budget, start, *others)

    monkeypatch.setattr(cache, "trained", noted)
    monkeypatch.setenv("PLAYTEST_CACHE", str(tmp_path / "cache"))
    return made


def mill(rules, observation, moves, luck):
    return pt.Move("take", "Mill")


def cart(rules, observation, moves, luck):
    return pt.Move("take", "Cart")


@pytest.mark.parametrize(
    "name",
    [
        "simulate",
        "compare",
        "sweep",
        "sensitivity",
        "tune",
        "restrict",
        "forecast",
        "report",
        "appraise",
        "matchups",
        "review",
        "pace",
        "Workbench",
    ],
)
def test_it_is_the_default(name):
    assert inspect.signature(getattr(pt, name)).parameters["bots"].default == "best"


@pytest.mark.parametrize(
    ("name", "bot"),
    [
        *(("uchropolis", "expert"), ("missions", "greedy"), ("pig", "pace")),
        *(("snakes", "greedy"), ("tictactoe", "perfect")),
        *(("bazaar", "learned"), ("envoy", "learned"), ("foundry", "learned")),
    ],
)
def test_no_shipped_game_waits(name, bot, trainings):
    assert (set(pt.simulate(name, 2, **ONE).bots), trainings) == ({bot}, [])


def test_pigs_best_beats_holding_at_20():
    """The best possible reply wins 55.5%, over both seats."""
    row = pt.tournament("pig", ["best", "hold"], 4000, **ONE).table.loc["pace"]
    assert 0.51 < row.low < 0.555


@pytest.mark.slow
def test_more_epidemics_lower_the_wins_by_what_the_dice_say():
    found = pt.compare(Outbreak, pt.load(Outbreak, epidemics=8), 1000, **ONE)
    row = found.table.loc["win"]
    assert row.verdict == "lower"
    assert row.low < (5 / 6) ** 8 - (5 / 6) ** 2 < row.high
    assert str(found).endswith("Played by learned.")


@pytest.mark.slow
def test_it_is_found_once_for_a_game_and_adapts_to_each_variant(trainings):
    scores = [
        pt.simulate(pt.load(Market, relic=n), 40, **ONE).games.score.mean() for n in (9, 0, 9)
    ]
    assert scores == pytest.approx([5 * 9 + 3.5, 5 * 3 + 3.5, 5 * 9 + 3.5], abs=4)
    assert [game for game, adapts in trainings if not adapts] == [pt.load(Market)]
    assert {game for game, adapts in trainings if adapts} == {pt.load(Market, relic=9)}


@pytest.mark.slow
def test_a_weak_bot_of_its_own_gives_way_to_a_learned_player():
    class Weak(Market):
        def bots(self):
            return {"cart": cart}

    assert set(pt.simulate(Weak, 2, **ONE).bots) == {"learned"}


@pytest.mark.parametrize("best", ["mill", mill])
def test_a_game_may_name_its_best_and_a_function_is_a_bot(best, trainings):
    class Named(Market):
        def bots(self):
            return {"cart": cart, "mill": mill, "greedy": mill, "best": best}

    results = pt.simulate(Named, 3, **ONE)
    assert (set(results.bots), results.games.score.min() > 15, trainings) == ({"mill"}, True, [])
    assert str(pt.Match(Named).hint("mcts:iterations=8")) == "take Mill"
    assert set(pt.simulate(Named, 3, bots="best:noise=0.5", **ONE).bots) == {"mill:noise=0.5"}


def test_what_is_no_bot_is_refused_by_name():
    class Wrong(Market):
        def bots(self):
            return {"clever": 3}

    with pytest.raises(pt.RulesError, match='gives 3 for "clever"'):
        pt.simulate(Wrong, 1)


def test_a_bots_memory_ends_with_its_game_and_its_seat():
    class Tires(pt.Bot):
        def __init__(self):
            super().__init__()
            self.made = []

        def choose(self, rules, observation, moves, luck):
            self.made.append(1)
            return pt.Move("left" if len(self.made) <= 2 else "right")

    bot = Tires()
    results = pt.simulate(Forage, 5, bots=bot, **ONE)
    assert (set(results.games.used_left), bot.made) == ({2}, [])
    for match in (results.match(3), pt.Match(Forage).finish(bot), pt.Match(Forage).finish(bot)):
        assert match.history().move.tolist() == ["left"] * 4 + ["right"] * 8


class Tiring:
    def __init__(self):
        self.made = 0

    def choose(self, rules, observation, moves, luck):
        self.made += 1
        return pt.Move("left" if self.made <= 2 else "right")


class WithTiring(Forage):
    def bots(self):
        return {"tiring": Tiring}


TIRING = Tiring()


@pytest.mark.parametrize(
    "name", [lambda: "tiring", lambda: Tiring, lambda: TIRING, lambda: TIRING.choose]
)
def test_a_bot_remembers_its_match_from_step_to_step_however_it_is_named(name):
    match = pt.Match(WithTiring)
    for _ in range(5):
        match.step(name())
    assert match.finish(name()).history().move.tolist() == ["left"] * 4 + ["right"] * 8


@pytest.mark.slow
def test_a_small_game_gets_a_short_training(real_defaults):
    player = pt.train(Market, **ONE)
    assert player.history.decisions < 50_000
    scores = pt.simulate(Market, 200, bots=player, **ONE).games.score
    assert scores.mean() == pytest.approx(5 * 3 + 3.5, abs=0.4)


@pytest.mark.slow
def test_a_game_of_bluff_is_trained_until_it_is_hard_to_read(real_defaults):
    assert best_reply_gains(strategy_of(pt.train(Kuhn))) < 0.05


def interrupt_after(monkeypatch, decisions):
    def update(self):
        if self._learner.decisions > decisions:
            raise KeyboardInterrupt

    monkeypatch.setattr(training.Progress, "update", update)


@pytest.mark.slow
def test_an_interrupt_gives_what_there_is(monkeypatch, trainings):
    interrupt_after(monkeypatch, 8000)
    with pytest.warns(pt.Notice, match="Training stopped after"):
        found = pt.compare(Market, pt.load(Market, relic=1), 20, **ONE)
    assert (str(found).endswith("Played by learned (cut short)."), len(trainings)) == (True, 1)


@pytest.mark.slow
@pytest.mark.filterwarnings("always:Training stopped after")
def test_an_interrupted_training_replaces_no_finished_player(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pig.player").write_text("finished")
    interrupt_after(monkeypatch, 8000)
    options = ["--decisions", "20000", "--workers", "1", "-o", "pig.player", "--overwrite"]
    assert main(["train", "pig", *options]) == 130
    assert (tmp_path / "pig.player").read_text() == "finished"
    assert pt.Learned.load("pig-unfinished.player").history.interrupted


def test_a_run_goes_on_with_the_bots_that_began_it(tmp_path):
    pt.simulate("pig", 3, bots=["hold:at=5", "random"], out=tmp_path / "run", **ONE)
    resumed = pt.simulate("pig", 6, out=tmp_path / "run", **ONE)
    assert (resumed.bots, resumed.count) == (("hold:at=5", "random"), 6)


@pytest.mark.slow
def test_a_run_and_a_baseline_keep_their_learned_player(tmp_path, monkeypatch, trainings):
    run, baseline = tmp_path / "run", tmp_path / "baseline.json"
    pt.simulate(Market, 3, out=run, **ONE)
    with monkeypatch.context() as patch:
        patch.setenv("PLAYTEST_ACCEPT", "1")
        pt.testing.baseline(baseline, Market, 20, **ONE)
    monkeypatch.setenv("PLAYTEST_CACHE", str(tmp_path / "another machine"))
    assert pt.simulate(Market, 6, out=run, **ONE).bots == ("learned", "learned")
    table = pt.testing.baseline(baseline, Market, 20, **ONE).table
    assert (table["difference"].dropna() == 0).all()
    assert (len(trainings), json.loads(baseline.read_text())["bots"]) == (1, ["learned"] * 2)
