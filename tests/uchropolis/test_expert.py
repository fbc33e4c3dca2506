import pytest
from city import shuttle, table

import playtest as pt
from playtest.games.uchropolis import UchroPolis
from playtest.games.uchropolis.bot import fitted, terms
from playtest.games.uchropolis.state import PLAY

GAME = pt.load("uchropolis")


class Scouting(UchroPolis):
    """An action may draw a traveller from the bag, and score the tile's points."""

    def moves(self, state):
        can_scout = state.phase == PLAY and self.actions_left(state) and state.bag_count
        return super().moves(state) + ([pt.Move("scout")] if can_scout else [])

    def apply(self, state, move, chance, log):
        if move.kind == "scout":
            state.actions_used += 1
            tile = self.draw_traveller(state, chance, log).tile
            self.score(state, state.player, "scout", self.city.tiles[tile].points, log)
        else:
            super().apply(state, move, chance, log)


class Floods(UchroPolis):
    def steps_to_enter(self, state, seat, station):
        if (station + state.round) % 5 == 0:
            return 2
        return super().steps_to_enter(state, seat, station)


def by_experts(game, games=1):
    return pt.simulate(game, games, bots="expert", workers=1).games


@pytest.mark.parametrize(
    ("players", "scores"),
    [(2, [109, 92]), (3, [107, 97, 102]), (4, [71, 91, 78, 95]), (5, [47, 92, 75, 62, 47])],
)
def test_a_seed_gives_the_same_finished_game_in_both_builds(players, scores):
    games = by_experts(GAME.replace(players=players))
    assert games.finished.all()
    assert games.score.tolist() == scores


@pytest.mark.slow
@pytest.mark.parametrize(("players", "games", "least"), [(4, 200, 0.45), (2, 40, 0.7)])
def test_one_expert_beats_greedy_players(players, games, least):
    bots = ["expert", *["greedy"] * (players - 1)]
    ranking = pt.tournament(GAME.replace(players=players), bots, games, workers=1)
    assert ranking.table.win["expert"] >= least


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {"toll": 3, "toll_payer": "mover", "exclusive_characters": False},
        {"actions_per_turn": 4, "buy_cost": 0, "upgrade_cost": 0, "max_level": 6, "bag_size": 12},
        {"actions_per_turn": 1, "tiles_per_round": 10, "clock_depth": 2, "ending": "any_empty"},
    ],
)
def test_it_finishes_under_other_parameters(changes):
    assert by_experts(GAME.replace(**changes), 3).finished.all()


def test_it_finishes_under_a_house_rule_for_moving():
    assert by_experts(pt.load(Floods, bag_size=10)).finished.all()


def test_it_tries_the_new_move_of_a_house_rule():
    games = by_experts(pt.load(Scouting, bag_size=12))
    assert games.finished.all()
    assert games.used_scout.sum() > 0


@pytest.mark.parametrize("kind", [UchroPolis, Scouting])
def test_the_tiles_in_the_bag_make_no_difference_to_it(kind):
    def weighed(bag):
        position = {"shuttles": [shuttle("0a", 1, 2)], "clock": [{"tile": "T01"}], "bag": bag}
        return pt.Match(pt.load(kind), position=position).explain("expert").table

    one, other = (
        weighed([f"T{n}" for n in range(10, 20)]),
        weighed([f"T{n}" for n in range(40, 50)]),
    )
    assert len(one) > 1
    assert one.equals(other)


def test_it_plays_the_move_that_it_explains_as_the_best():
    explanation = table(clock=[{"tile": "Y"}]).explain("expert")
    assert str(explanation.move) == explanation.table["value"].idxmax()


def test_it_does_not_count_on_a_character_that_it_is_forbidden():
    # Two moves leave the traveller one station short, which El Professor would make up.
    match = table(tile="O", scores=[1, 0, 0], bag=[], last_round=True)
    rules = match.game.new_rules()
    state = rules.from_position(match.position(), pt.Chance())
    expert, moves = rules.bots()["expert"](), rules.moves(state)

    def value_of_moving(offered):
        reasons = expert.reasons(rules, rules.observe(state, 0), offered, pt.Luck())
        return next(reason.value for reason in reasons if str(reason.move) == "move 0a 2")

    without = [move for move in moves if move.kind != "professor"]
    assert value_of_moving(without) < value_of_moving(moves)


@pytest.mark.parametrize("weights", [fitted.FOR_TWO, fitted.FOR_MORE])
def test_the_weights_were_fitted_to_these_terms(weights):
    assert list(weights) == terms.NAMES
    assert {len(row) for row in weights.values()} == {len(terms.STAGES)}
