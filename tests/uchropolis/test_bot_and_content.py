import itertools

import networkx as nx
import pytest
from city import BAG, shuttle, table

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.games.uchropolis import generate_tiles
from playtest.games.uchropolis.bot.greedy import Greedy

GAME = pt.load("uchropolis")
ACTIONS = ["move", "control", "buy", "upgrade"]
CHARACTERS = ["mackenzie", "chief", "reserve", "mechanic", "professor", "trafficker"]


def mean(column, bots="greedy", **params):
    return pt.simulate(GAME.replace(**params), games=40, bots=bots).games[column].mean()


@pytest.fixture(scope="module")
def games():
    return pt.simulate(GAME, games=300, bots="greedy").games


def test_the_shipped_map_is_a_city_with_hubs_loops_and_outskirts():
    board = GAME.content.board
    degrees = sorted(degree for _, degree in board.degree)
    assert 30 <= len(board) <= 36
    assert (degrees[0], degrees[-1] >= 5, len(nx.cycle_basis(board)) > 5) == (1, True, True)
    assert board.graph["note"] == "stand-in"

    def side(a, b, c):
        (ax, ay), (bx, by), (cx, cy) = (
            (board.nodes[n]["x"], board.nodes[n]["y"]) for n in (a, b, c)
        )
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    for (a, b), (c, d) in itertools.combinations(board.edges, 2):
        assert not (side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0)


@pytest.mark.parametrize("board", [GAME.content.board, nx.cycle_graph(12), nx.complete_graph(12)])
def test_a_deck_has_twenty_of_each_colour_with_points_for_distance_and_urgency(board):
    game = GAME.replace(board=board)
    tiles, board = game.content.tiles, game.content.board
    assert tiles.colour.value_counts().to_dict() == {"red": 20, "orange": 20, "yellow": 20}
    far = [nx.shortest_path_length(board, t.origin, t.destination) for t in tiles.itertuples()]
    beyond = (tiles.points - far).groupby(tiles.colour)
    assert beyond.nunique().max() == 1
    assert beyond.max()["red"] > beyond.max()["orange"] > beyond.max()["yellow"]


def test_each_seed_generates_its_own_deck():
    decks = [generate_tiles(nx.cycle_graph(12), seed=seed).to_csv() for seed in (1, 1, 2)]
    assert decks[0] == decks[1] != decks[2]


def test_a_bot_sees_how_many_tiles_are_in_the_bag_but_not_which():
    def seen(bag):
        views = []

        def spy(rules, observation, moves, luck):
            views.append((rules.position(observation), observation.bag_count))
            return moves[0]

        table(bag=bag).step(spy)
        return views

    assert seen(BAG[:4]) == seen(BAG[4:8]) != seen(BAG[:5])


def test_a_glance_shows_what_an_observation_does_and_leaves_the_bag_in_the_state():
    match = table(clock=[{"tile": "R"}], markers={"2": 1})
    rules = match.game.new_rules()
    state = rules.from_position(match.position(), pt.Chance())
    glance = rules._glance(state, 0)
    assert rules.position(glance) == rules.position(rules.observe(state, 0))
    assert (glance.bag, len(state.bag)) == ([], len(BAG))


def test_a_subclass_of_greedy_gets_copies_and_plays_the_same_games():
    class Vandal(Greedy):
        def choose(self, rules, observation, moves, luck):
            move = super().choose(rules, observation, moves, luck)
            observation.scores[0] += 1
            moves.clear()
            return move

    plain, copied = (pt.simulate(GAME, 2, bots=bot, workers=1).games for bot in (Greedy, Vandal))
    assert plain.drop(columns="bot").equals(copied.drop(columns="bot"))


def test_greedy_passes_over_a_traveller_that_the_clock_will_take_first():
    def first_trip(red_row):
        clock = [{"tile": "R", "row": red_row}, {"tile": "Y1", "row": 1}]
        rules = {"control_cost": 30, "clock_depth": 12, "colour_gap": 3}
        match = table(at=5, clock=clock, bag=BAG[1:], rules=rules, turn={"character_used": True})
        return str(match.hint())

    assert first_trip(red_row=1) == "move 0a 4"
    assert first_trip(red_row=5) == "move 0a 6"


def test_greedy_buys_nothing_when_no_time_is_left():
    match = table(shuttles=[shuttle("0a", 2)], markers={"1": 0}, bag=[], scores=[50, 0, 0])
    assert not {"buy", "control", "upgrade"} & set(match.finish().history().move.str.split().str[0])


@pytest.mark.slow
def test_greedy_uses_every_opening_action_and_character(games):
    assert games.finished.all()
    assert set(games.opening) == {1, 2, 3}
    for kind in ACTIONS + CHARACTERS:
        assert (games.groupby("game")[f"used_{kind}"].sum() > 0).mean() > 0.1, kind


@pytest.mark.slow
def test_about_one_traveller_in_six_vanishes(games):
    assert 1 / 7 < games.vanished.mean() / 30 < 1 / 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cost", "kind"),
    [
        ("control_cost", "control"),
        ("buy_cost", "buy"),
        ("upgrade_cost", "upgrade"),
        ("extra_action_cost", "trafficker"),
    ],
)
def test_greedy_buys_less_of_what_costs_more(cost, kind):
    cheap, dear = (mean(f"used_{kind}", **{cost: price}) for price in (0, 12))
    assert cheap > 2 * dear


@pytest.mark.slow
def test_each_style_plays_its_own_way():
    landlord, fleet, courier = (f"greedy:style={s}" for s in ("landlord", "fleet", "courier"))
    assert mean("used_control", landlord) > 1.5 * mean("used_control", courier)
    assert mean("used_buy", fleet) > 3 * mean("used_buy", courier)
    assert mean("opening", courier) < mean("opening", landlord)


@pytest.mark.slow
def test_one_greedy_beats_three_random_players():
    games = pt.simulate(GAME, games=200, bots=["greedy", "random", "random", "random"]).games
    assert games[games.seat == 0].win.mean() >= 0.95  # an unfinished game counts as a loss


def test_a_real_map_loads_as_it_is_and_plays_to_the_end(north_america):
    game = pt.load("uchropolis", board=north_america / "routes.csv")
    assert (len(game.content.board), game.content.board.number_of_edges()) == (36, 78)
    assert pt.simulate(game, games=12).games.finished.all()
    match = pt.Match(game, position={"shuttles": [shuttle("0a", "Santa Fe")]})
    assert 'move 0a "El Paso"' in map(str, match.moves)
    discs = [
        spot.area
        for spot in scene_for(match.timeline.now, None).spots
        if spot.name.startswith("station")
    ]
    for a, b in itertools.combinations(discs, 2):
        assert abs(complex(a.x - b.x, a.y - b.y)) > 1.25 * (a.radius + b.radius)
