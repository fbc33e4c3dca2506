"""Worth, verdicts, prices and pairs, against what two dice give."""

import json

import pandas as pd
import pytest
from openpyxl import load_workbook
from shops import Lottery, Reserving, Shop, card, chance_to_win
from yardsticks.mispriced import Wares

import playtest as pt
from playtest.analysis.appraisal.experiments import forks
from playtest.analysis.appraisal.lab import Lab
from playtest.analysis.appraisal.question import Question
from playtest.analysis.appraisal.tariff import step_of
from playtest.analysis.strongest import Jury
from playtest.api.players import Player, player
from playtest.casting.casting import Casting
from playtest.cli import main
from playtest.running.runner import Means, Runner
from playtest.running.worker import Context

SHEET = [
    card("Axe", 6),
    card("Club", 3),
    card("Mr. Twig", 2),
    card("Fool's Gold", 0, shine=5),
    card("Crown", 99, cost=99),
]


def appraised(cards, rules=Shop, picks=1, **options):
    options = {"bots": "wise", "workers": 1, "games": 600} | options
    return pt.appraise(pt.load(rules, cards=cards, picks=picks), **options)


@pytest.fixture(scope="module")
def found():
    return appraised(SHEET)


@pytest.mark.parametrize(
    ("id", "test", "worth"),
    [
        ("Axe", "denied", 0.5 - chance_to_win(-3)),
        ("Club", "forced", chance_to_win(-3) - 0.5),
        ("Mr. Twig", "forced", chance_to_win(-4) - 0.5),
        ("Fool's Gold", "forced", chance_to_win(-6) - 0.5),
    ],
)
def test_worth_is_what_the_dice_give(found, id, test, worth):
    row = found.table.loc[id]
    assert row.test == test
    assert row.low < worth < row.high
    assert row.high - row.low < 0.2


def test_each_kind_of_row_gets_its_verdict_and_the_strongest_is_first(found):
    assert found.table.verdict.to_dict() == {
        "Axe": "dominant",
        "Club": "dead",
        "Mr. Twig": "dead",
        "Fool's Gold": "trap",
        "Crown": "untested",
    }
    assert (found.table.index[0], found.table.index[-1]) == ("Axe", "Crown")
    assert found.table.taken[["Axe", "Club"]].tolist() == [1, 0]
    assert "Axe is dominant" in str(found)
    assert "checked the outliers" in str(found)


def test_the_suggested_price_is_the_one_that_levels_it(found):
    assert found.table.suggested["Axe"] == 5  # then 6 − 5 is the Club's 3 − 2
    assert pd.isna(found.table.suggested["Fool's Gold"])  # even free, it is worth nothing
    game = pt.load(Shop, cards=SHEET).replace(**{"cards.Axe.cost": 5})
    assert pt.appraise(game, bots="wise", workers=1).table.verdict["Axe"] == "useful"


def test_a_weak_row_is_offered_a_lower_price_and_a_reward_a_higher_one():
    cards = [card("Axe", 7, 4), card("Mace", 7, 4), card("Club", 5, 5)]
    assert appraised(cards).table.suggested["Club"] == 2
    assert appraised(cards, price="power").table.suggested["Club"] == 8


def test_a_row_that_is_dealt_is_worth_what_it_does_beside_the_others():
    powers = {"Axe": 8, "A": 2, "B": 2, "C": 2, "D": 2}
    table = appraised(
        [card(*each) for each in powers.items()], Lottery, bots="random", price=None
    ).table
    with_it = (chance_to_win(0) + 4 * chance_to_win(6)) / 5
    without = (chance_to_win(-6) + 4 * chance_to_win(0)) / 5
    assert table.low["Axe"] < with_it - without < table.high["Axe"]
    assert table.verdict["Axe"] == "dominant"
    assert set(table.test) == {"dealt"}
    assert table.taken.tolist() == pytest.approx([1 / 5] * 5, abs=0.08)
    assert not set(table.verdict[1:]) & {"dominant", "dead", "trap"}


@pytest.mark.parametrize(("rules", "bots"), [(Shop, "wise"), (Lottery, "random")])
@pytest.mark.slow
def test_one_card_under_many_names_is_not_set_apart(rules, bots):
    cards = [card(name, 4, shine=1) for name in "ABCDEF"]
    runs = [appraised(cards, rules, bots=bots, seed=seed, games=200) for seed in range(20)]
    assert sum(each.table.verdict.isin(["dominant", "dead", "trap"]).any() for each in runs) <= 1


def test_what_only_one_player_finds_is_unclear():
    def likes_clubs(rules, observation, moves, luck):
        return next((move for move in moves if move.args == ("Club",)), moves[-1])

    table = appraised([card("Axe", 6), card("Club", 4)], check_with=likes_clubs).table
    assert table.verdict["Club"] == "unclear"
    assert "likes_clubs" in table.note["Club"]


def test_a_pair_that_needs_each_other_is_named():
    cards = [card("Bow", 4), card("Arrow", 4), card("Club", 3), card("Mace", 3)]
    found = appraised(cards, picks=2, price=None)
    [pair] = found.pairs.itertuples()
    assert (pair.first, pair.second) == ("Arrow", "Bow")
    assert pair.low < 0.5 - 2 * chance_to_win(-7) + chance_to_win(-8) < pair.high
    apart = [card("Sling", 4), *cards[1:]]
    assert appraised(apart, picks=2, price=None).pairs.empty


def test_a_learned_player_plays_by_default_and_is_not_fooled_by_shine():
    class Unaided(Shop):
        def bots(self):
            return {}

    found = appraised(SHEET, Unaided, bots=None, price=None, games=300)
    assert found.played_by == "learned"
    assert found.table.verdict[["Axe", "Fool's Gold"]].tolist() == ["dominant", "trap"]
    assert "a second learned player checked" in str(found)


def test_an_example_stops_just_after_the_row_is_got(found):
    for id in ("Axe", "Mr. Twig"):
        assert id in str(found.example(id).history().move.iloc[-1])
    dealt = appraised(SHEET[:3], Lottery, bots="random", price=None, games=50).example("Club")
    assert ["Club"] in dealt.position()["owned"]
    with pytest.raises(pt.PlaytestError, match="no example"):
        found.example("Crown")


def test_the_result_is_the_same_for_any_workers_and_arrives_in_parts(found):
    parts = []
    again = appraised(SHEET, workers=2, watch=parts.append)
    pd.testing.assert_frame_equal(again.table, found.table)
    assert parts[0].table.worth.isna().all()
    assert parts[-1].table.worth.notna().any()
    assert again.finished
    assert not any(each.finished for each in parts)


def test_an_interrupt_keeps_what_was_found():
    def stop(so_far):
        if so_far.table.worth.notna().any():
            raise KeyboardInterrupt

    with pytest.warns(pt.Notice, match="Stopped early"):
        found = appraised(SHEET, watch=stop)
    assert found.table.worth["Axe"] > 0
    assert str(found).startswith("This appraisal is not finished.")


@pytest.mark.parametrize(
    "among", [["Mr. Twig"], "Mr. Twig", {"power": 2}, lambda row: row["power"] == 2]
)
def test_among_chooses_rows(among):
    assert list(appraised(SHEET, among=among, games=20, price=None).table.index) == ["Mr. Twig"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"table": "crads"}, 'no table "crads".*"cards"'),
        ({"among": ["Mr Twig"]}, 'no row "Mr Twig".*"Mr. Twig"'),
        ({"among": {"powre": 2}}, 'no column "powre".*"power"'),
        ({"price": "cots"}, 'no column "cots".*"cost"'),
        ({"price": "id"}, "column of numbers"),
        ({"among": []}, "no row of cards"),
        ({"games": 3}, "games"),
        ({"bots": "wsie"}, "wise"),
    ],
)
def test_a_mistake_is_refused_with_the_nearest_name(options, words):
    with pytest.raises(pt.ParameterError, match=words):
        appraised(SHEET, **options)


def test_an_export_keeps_the_designers_columns_and_never_their_file(tmp_path):
    own = tmp_path / "cards.csv"
    own.write_text("Art,id,cost,power,shine,note\n=1+1,Axe,2,6,0,mine\nb.png,<b>Club,2,3,0,\n")
    found, before = appraised(str(own), games=200), own.read_bytes()
    found.export(tmp_path / "out.xlsx")
    sheet = load_workbook(tmp_path / "out.xlsx")["Appraisal"]
    heads, axe, _ = sheet.values
    assert heads[:7] == ("Art", "id", "cost", "power", "shine", "note", "verdict")
    assert axe[:7] == ("=1+1", "Axe", 2, 6, 0, "mine", "dominant")
    assert (sheet["A2"].data_type, heads[-1]) == ("s", "appraised note")
    with pytest.raises(pt.ParameterError, match="already exists"):
        found.export(tmp_path / "out.xlsx")
    with pytest.raises(pt.ParameterError, match="is read from"):
        found.export(own, overwrite=True)
    assert own.read_bytes() == before
    assert "<b>Club" not in found._repr_html_()


def test_the_chart_names_the_outliers(found):
    labels = found.plot().to_dict()["layer"][-1]["data"]["values"]
    assert {each["id"] for each in labels} == {"Axe", "Club", "Mr. Twig", "Fool's Gold"}


@pytest.mark.parametrize(
    ("prices", "step"), [([2, 4, 8], 1), ([50, 250], 10), ([1.5, 2], 0.5), ([0, 0], 1)]
)
def test_prices_move_in_the_tables_own_steps(prices, step):
    assert step_of(prices) == step


def test_from_a_shell(capsys, tmp_path):
    words = "appraise foundry --bots list --check-with list --games 20 --among kind=waste"
    words += " --price none --workers 1"
    assert main([*words.split(), "--json", "-o", str(tmp_path / "a.csv")]) == 0
    assert [row["id"] for row in json.loads(capsys.readouterr().out)["table"]] == ["Slag"]
    assert len(pd.read_csv(tmp_path / "a.csv")) == 25


@pytest.mark.parametrize(
    ("name", "table", "kind"),
    [("foundry", "cards", "buy"), ("bazaar", "cards", "buy"), ("uchropolis", "tiles", "board")],
)
def test_it_finds_the_move_that_takes_a_row(name, table, kind):
    reading = scouted(name, table)
    assert kind in reading.takings
    assert not reading.takings & {"play", "deliver"}


@pytest.mark.parametrize("name", ["envoy", "missions"])
@pytest.mark.slow
def test_it_finds_that_cards_are_dealt(name):
    reading = scouted(name, "cards")
    assert reading.drawings
    assert not reading.takings | reading.by_place


def scouted(name, table):
    game = pt.load(name)
    bot = player(game, "list" if name == "foundry" else "greedy")
    return Lab.scouted(Question.of(game, table), bot, 0, Means(workers=1)).reading


class Shelf(pt.Rules):
    """Each seat may take each ware once, in four turns. There is no luck, so a point decides."""

    POINTS = {"Gem": 20, "Vase": 5, "Lamp": 4, "Bowl": 3, "Cup": 1}
    Content = {
        "cards": pt.table(
            [{"id": id, "cost": 1, "points": n} for id, n in POINTS.items()],
            {"id": str, "cost": int, "points": int},
        )
    }

    def setup(self, chance):
        return {"own": [[], []]}

    def player(self, state):
        return sum(map(len, state["own"])) % 2

    def moves(self, state):
        mine = state["own"][self.player(state)]
        return [pt.Move("take", id) for id in self.POINTS if id not in mine]

    def apply(self, state, move, chance, log):
        state["own"][self.player(state)].append(move.args[0])

    def scores(self, state):
        return [sum(self.POINTS[id] for id in own) for own in state["own"]]

    def result(self, state):
        return pt.highest_wins(self.scores(state)) if len(state["own"][1]) == 4 else None


@pytest.mark.slow
def test_where_every_good_row_decides_the_game_points_tell_which_is_dominant():
    """Without any of the best four, a seat takes the Cup, and loses what was a tie."""
    options = {"bots": "greedy", "check_with": "greedy:noise=0.1", "workers": 1}
    table = pt.appraise(pt.load(Shelf), price=None, games=120, **options).table
    assert table.loc[["Gem", "Vase"], "points"].tolist() == pytest.approx([19, 4], abs=0.5)
    assert (table.verdict["Gem"], "cannot learn" in table.note["Gem"]) == ("unclear", True)
    table = pt.appraise(pt.load(Shelf), price=None, games=120, workers=1).table
    assert list(table.index[table["verdict"] == "dominant"]) == ["Gem"]


def test_a_misspelt_kind_of_move_is_refused_with_the_nearest():
    with pytest.raises(pt.ParameterError, match='Did you mean "take"'):
        pt.appraise(pt.load(Shelf), taken_by="tak", bots="random", games=20, workers=1)


@pytest.mark.slow
def test_a_written_bots_staple_is_dominant_only_if_a_learned_player_needs_it_too():
    class Narrow(pt.Bot):
        def choose(self, rules, observation, moves, luck):
            return next((move for move in moves if move.args == ("Axe",)), moves[-1])

    class OneIdea(Shop):
        def bots(self):
            return {"narrow": Narrow}

    options = {"bots": "narrow", "price": None, "games": 300, "among": ["Axe"]}
    needed = appraised([card("Axe", 6), card("Club", 3)], OneIdea, **options)
    assert (needed.played_by, needed.table.verdict["Axe"]) == ("narrow", "dominant")
    assert "Its worth is to a briefly trained player, which can learn" in str(needed)
    spare = appraised([card("Axe", 6), card("Mace", 6)], OneIdea, **options)
    assert (spare.played_by, spare.table.verdict["Axe"] == "dominant") == ("narrow", False)


def test_sixty_points_for_six_coins_is_dominant_among_cards_of_a_point_a_coin():
    table = pt.appraise(Wares, price=None, games=200, workers=1).table
    assert list(table.index[table["verdict"] == "dominant"]) == ["Crown"]


class Miner(pt.Bot):
    def choose(self, rules, observation, moves, luck):
        liked = ["Crown", "Mine"] if observation.turn < 6 else ["Crown", "Cup"]
        return next((m for id in liked for m in moves if id in m.args), moves[-1])


class Mines(Wares):
    """A Mine brings two coins a turn, which are worth what they buy."""

    Content = {
        "cards": pt.table(
            [
                {"id": "Mine", "cost": 2, "points": 0},
                {"id": "Cup", "cost": 2, "points": 2},
                {"id": "Crown", "cost": 6, "points": 24},
            ],
            {"id": str, "cost": int, "points": int},
        )
    }

    def bots(self):
        return {"miner": Miner}

    def apply(self, state, move, chance, log):
        super().apply(state, move, chance, log)
        state.coins[self.player(state)] += 2 * state.owned[self.player(state)].count("Mine")


def test_a_row_of_many_points_is_not_excused_by_the_rows_that_help_to_buy_it():
    """It gives four points a coin, and the only other row that scores gives one."""
    table = pt.appraise(Mines, price=None, bots="miner", games=300, workers=1).table
    assert table.times_peers["Crown"] == pytest.approx(4, rel=0.1)
    assert table.verdict["Crown"] == "dominant"


class Purse(Shop):
    """A seat can afford what a d12 shows, and pays nothing."""

    def setup(self, chance):
        return {**super().setup(chance), "purse": [chance.roll("d12"), chance.roll("d12")]}

    def strength(self, owned):
        return sum(self.content["cards"].by_id[id]["power"] for id in owned)

    def moves(self, state):
        purse, cards = state["purse"][self.player(state)], self.content["cards"].by_id
        moves = super().moves(state)
        return [each for each in moves if all(cards[id]["cost"] <= purse for id in each.args)]


@pytest.mark.parametrize(("power", "verdict"), [(8, "useful"), (30, "dominant")])
def test_a_dear_row_is_weighed_against_what_its_price_brings_elsewhere(power, verdict):
    """The others give a point a coin. Either Sword decides most of the games that it is in."""
    cards = [card("Sword", power, cost=8), card("Club", 2, cost=2), card("Twig", 1, cost=1)]
    row = appraised(cards, Purse, price=None).table.loc["Sword"]
    assert (row.verdict, row.low > 0.1) == (verdict, True)
    assert row.times_peers == pytest.approx(power / 8, rel=0.1)


def test_a_suggested_price_brings_a_row_into_line_with_its_peers():
    """At a point a coin, 9 points cost 9. A fifth more than its peers give is near enough."""
    found = appraised([card("Axe", 9, cost=2), card("Club", 1, cost=1)], Purse)
    assert (found.table.verdict["Axe"], found.table.suggested["Axe"]) == ("dominant", 8)


def test_a_price_that_only_makes_a_row_rare_is_not_suggested():
    """At 12, the most that a seat can pay, 60 points are still five times what its peers give."""
    found = appraised([card("Axe", 60, cost=2), card("Club", 1, cost=1)], Purse)
    assert found.table.verdict["Axe"] == "dominant"
    assert pd.isna(found.table.suggested["Axe"])
    assert "No change of cost was found to mend it." in str(found)


def test_reserving_a_card_is_not_taking_it():
    """Made to buy a Mace in place of an Axe, a seat loses nothing. Made to reserve one, it does."""

    def likes_axes(rules, observation, moves, luck):
        return pt.Move("buy", "Axe") if pt.Move("buy", "Axe") in moves else moves[0]

    cards = [card("Axe", 6), card("Mace", 6, shine=1)]
    found = appraised(cards, Reserving, picks=2, bots=likes_axes, check_with=likes_axes, price=None)
    assert "Rows are taken by “buy”." in str(found)
    assert found.table.verdict["Mace"] == "useful"


@pytest.mark.slow
def test_a_card_whose_effect_is_not_written_is_untested():
    with pytest.warns(pt.Notice, match="not written"):
        game = pt.load("foundry", **{"cards.Cart.effect": "on_buy red 1"})
    options = {"bots": "list", "check_with": "list", "price": None, "games": 20, "workers": 1}
    row = pt.appraise(game, among=["Cart"], **options).table.loc["Cart"]
    assert (row.verdict, row.note) == ("untested", "Its effect is not written.")


@pytest.mark.slow
def test_practice_with_nothing_denied_gains_nothing():
    game = pt.load(Shop, cards=SHEET)
    lab = Lab.scouted(Question.of(game, "cards"), player(game, "learned"), 0, Means(workers=1))
    practised, test = lab.practised_without("Crown"), forks.Test("denied", ("Axe",))
    deal = forks.Deal(Context(practised.job), practised.reading, 0, 0)
    fork = deal.forks([test])[0]
    assert deal._denied(fork, ("Crown",)) == deal._outcome(deal._free, fork.table.seat)


@pytest.mark.parametrize(("suffix", "sheet"), [("csv", ""), ("xlsx", "#Appraisal")])
@pytest.mark.parametrize("counts", [{}, {"count": 3}])
def test_an_exported_appraisal_loads_as_the_same_deck(tmp_path, suffix, sheet, counts):
    game = pt.load(Shop, cards=[card("Axe", 6) | counts, card("Club", 3) | counts])
    found = pt.appraise(game, bots="wise", check_with="wise", price=None, games=20, workers=1)
    found.export(tmp_path / f"cards.{suffix}")
    again = pt.load(Shop, cards=tmp_path / f"cards.{suffix}{sheet}")
    pd.testing.assert_frame_equal(again.content.cards, game.content.cards)


class Trusting(Shop):
    def bots(self):
        return {**super().bots(), "best": "wise"}


@pytest.mark.slow
def test_a_game_that_names_a_written_bot_as_its_best_can_still_have_a_dominant_row():
    found = appraised(SHEET[:2], Trusting, bots="best", price=None)
    assert (found.played_by, found.table.verdict["Axe"]) == ("wise", "dominant")


def test_a_fresh_player_takes_over_from_one_that_does_not_adapt(monkeypatch):
    """Adapting is made to change nothing, so the old player passes over what is now the best."""
    game = pt.load(Shop, cards=[card("Axe", 5), card("Twig", 0)])
    old = pt.train(game, workers=1)
    changed = game.replace(**{"cards.Twig.power": 12})
    monkeypatch.setattr(Casting, "best", lambda self, game: Player("learned", old))
    with Runner(means := Means(workers=1)) as runner:
        first = Jury(changed, "best", None, 0, runner, means).first
    assert pt.Match(changed).finish(first).position()["owned"] == [["Twig"], ["Twig"]]
    assert first.bot is not old
