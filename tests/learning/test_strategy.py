"""A strategy in words: it tells what a player does on purpose, and nothing that is chance."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from yardsticks.exchange import Exchange, wares

import playtest as pt
from playtest.analysis.strategy.observing import Choice, Seat
from playtest.analysis.strategy.phrases import Phrase, phrases_for
from playtest.analysis.strategy.plans import plans_of
from playtest.analysis.strategy.preferences import preferences

PHRASES = [Phrase(f"most {name}", f"least {name}") for name in ("crowns", "cost", "noise")]


def choices(pick):
    """Among four cards, whose cost goes with their crowns."""
    random, made = np.random.default_rng(0), []
    for _ in range(600):
        crowns = random.integers(0, 9, 4)
        cards = np.column_stack([crowns, crowns + random.integers(0, 3, 4), random.random(4)])
        made.append(Choice(["buy"] * 4, np.roll(cards, -pick(cards), axis=0), []))
    return made


def test_a_taste_for_crowns_is_not_also_told_as_a_taste_for_dear_cards():
    [found] = preferences(choices(lambda cards: cards[:, 0].argmax()), "buy", PHRASES)
    assert (found.words, found.habit.share) == ("most crowns", 1)


def test_choices_by_lot_show_no_taste():
    assert preferences(choices(lambda cards: 0), "buy", PHRASES) == []


def winners(plan):
    random = Random(0)
    moves = [(("buy", "Mine"), ("buy", "Ship")) for _ in range(200)]
    return [
        Seat(Counter(random.choices(each, plan(at), k=12)), True) for at, each in enumerate(moves)
    ]


def test_each_way_to_win_is_named_with_its_share():
    plans = plans_of(winners(lambda at: (9, 1) if at % 4 else (1, 9)))
    assert [(each.moves[0][0], each.share) for each in plans] == [
        ("buy Mine", 0.75),
        ("buy Ship", 0.25),
    ]


def test_luck_within_one_plan_is_not_two_plans():
    assert plans_of(winners(lambda at: (1, 1))) == []
    assert plans_of(winners(lambda at: (1, 1))[:10]) is None


def test_relations_are_put_in_a_players_words():
    names = ["unnamed", "column crowns", "column deck city", "change in tokens cubes: here"]
    said = [each.most for each in phrases_for(names, {"crowns", "deck"}).values()]
    assert said == ["the most “crowns”", "“city”", "places with the most “cubes”"]


@pytest.fixture(scope="module")
def stargazer():
    """All wares cost the same and have the same points, so only stars matter."""
    cards = [{**each, "cost": 1, "points": 1, "effect": ""} for each in wares(60)]
    return pt.train(pt.load(Exchange, cards=cards), 15_000, workers=1)


def test_it_speaks_of_kinds_and_columns_beside_a_bot(stargazer):
    found = stargazer.strategy(games=100, beside="random", workers=1)
    assert 'In a game, a seat chooses "buy" 6 times' in str(found)
    assert 'With "buy" it prefers the most “stars”' in str(found)
    [like] = found.preferences.itertuples()
    assert like.share > 0.9
    assert like.random == pytest.approx(like.chance, abs=0.08)
    assert found.kinds.random["pass"] == pytest.approx(6 / 4.9, abs=0.2)


def test_it_is_set_beside_people(stargazer):
    match = pt.Match(stargazer.game)
    while not match.is_over:
        match.play("pass")
    found = stargazer.strategy(games=5, beside=match, workers=1)
    assert found.kinds.people[["buy", "pass"]].tolist() == [0, 6]
