"""Caravan, Wildfire, Meadow and Whist against their rules, and the tables of board games."""

import inspect
import re
from collections import Counter
from importlib.resources import files

import pytest
from yardsticks.connect_four import ConnectFour
from yardsticks.hex import Hex
from yardsticks.homestead import Homestead
from yardsticks.railways import Railways

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.core.pieces.zones import piles_of
from playtest.core.scene import Circle, Polygon, Scene, Spot, Target, Text, text_width
from playtest.core.scene.screens import for_a_screen
from playtest.printing.material import material_of
from playtest.session import overlay
from playtest.session.selection import Selection

SHIPPED = ["caravan", "wildfire", "meadow", "whist"]
EVERY = [*SHIPPED, Railways, Homestead, Hex, ConnectFour]


def at(name, **position):
    return pt.Match(pt.load(name), position=position)


def state_of(match):
    return match.timeline.now.table.state


def scene_of(match, width=None):
    with for_a_screen(width):
        return scene_for(match.timeline.now, match.player)


def texts(scene):
    return [shape for shape in scene.shapes if isinstance(shape, Text)]


def moments(game, every=7, most=120):
    match = pt.Match(pt.load(game), 2)
    while not match.is_over and match.move_number < most:
        if match.move_number % every == 0:
            yield match
        match.step("random")


def caravan(tokens, stall=(), **zones):
    rows = {
        "village": ["Salt Pan", "Mortar", "Kettle", "Bobbin"],
        "town": ["Tailor", "Potter"],
        **zones,
    }
    return at("caravan", zones={"stall": [list(stall), []], **rows}, stock={"seats": [tokens, {}]})


def test_gold_pays_for_a_missing_good_and_a_card_makes_the_next_cheaper():
    match = caravan({"silk": 1, "tea": 1, "gold": 1, "salt": 1})
    match.play('buy "Salt Pan"')  # one each of silk, tea and spice
    stock = match.position()["stock"]
    assert (stock["seats"][0], stock["discounts"][0]) == ({"salt": 1}, {"salt": 1})
    assert len(match.position()["zones"]["village"]) == 4


def test_a_card_in_the_stall_answers_a_purchase_but_not_its_own():
    match = caravan({"silk": 1, "tea": 1, "spice": 1}, ["Toll Rights"])
    match.play('buy "Salt Pan"')
    assert sorted(map(str, match.moves)) == [
        f"gain {good}" for good in ("indigo", "salt", "silk", "spice", "tea")
    ]


def test_a_seat_over_the_limit_gives_tokens_back_before_its_turn_ends():
    match = caravan({"salt": 4, "silk": 5})
    for move in (
        "take tea ...",
        "take tea spice ...",
        "take tea spice salt",
        "pay silk ...",
        "pay silk tea",
    ):
        assert match.player == 0
        match.play(move)
    assert (match.player, state_of(match).stock.count(0)) == (1, 10)


def test_the_charter_goes_to_the_last_bidder_who_pays_as_it_likes():
    stock = {"seats": [{"salt": 2, "tea": 2}, {}]}
    match = at(
        "caravan", zones={"charter": ["Safe Conduct"]}, stock=stock, turns={"seat": 1, "round": 5}
    )
    for move in (
        "take tea ...",
        "take tea silk ...",
        "take tea silk salt",
        "bid 1",
        "bid 2",
        "bid 3",
        "pass",
    ):
        match.play(move)
    assert sorted(map(str, match.moves)) == ["pay salt tea salt", "pay salt tea tea"]
    match.play("pay salt tea tea")
    assert (match.scores, match.player, match.round) == ((2, 0), 0, 6)


def test_a_fourth_fire_flares_up_and_spreads_one_step():
    fires = {"Larchby": 3, "Firholt": 3}
    match = at(
        "wildfire",
        board={"pawns": {0: "Otter", 1: "Otter"}, "tokens": {"fire": fires}},
        turns={"actions": 1},
    )
    state = state_of(match)
    match.game.rules.ignite(state, "Larchby", 1)
    assert (state.board.where("fire"), state.flare_ups) == ({**fires, "Owlpine": 1}, 1)


def test_the_engineer_digs_with_three_plans_and_the_fourth_firebreak_wins():
    plans = ["Gorse", "Ling", "Furze"]
    position = {
        "zones": {"hand": [plans, plans[:0]]},
        "board": {"pawns": {0: "Adder", 1: "Adder"}},
        "firebreaks": ["pines", "moor", "fen"],
    }
    assert "dig" not in {move.kind for move in at("wildfire", **position).moves}
    match = pt.Match(pt.load("wildfire", role_0="engineer"), position=position)
    for move in ("dig Ling ...", "dig Ling Gorse ...", "dig Ling Gorse Furze"):
        match.play(move)
    assert match.winners == (0, 1)


def test_a_region_scores_its_tiles_times_its_hives():
    rows = [
        {"id": "Home", "terrain": "any", "sides": "any " * 6, "marks": 0},
        *(
            {"id": f"P{n}", "terrain": "pond", "sides": "pond " * 3 + "poppy " * 3, "marks": n}
            for n in range(4)
        ),
    ]
    laid = [["Home", "O15", 0], ["P1", "P15", 0], ["P2", "Q15", 3], ["P0", "R15", 0]]
    position = {"land": [{"tiles": laid}, {}]}
    # P1 and P2 turn their ponds to each other. P2 and P0 meet in poppies, which have no hive.
    assert pt.Match(pt.load("meadow", tiles=rows), position=position).scores == (2 * 3, 0)


def test_no_bot_imagines_a_card_of_a_suit_that_a_seat_has_failed_to_follow():
    rules, checked = pt.load("whist").rules, 0
    for seed in range(10):
        match, void = pt.Match(pt.load("whist"), seed), set()
        for _ in range(36):
            seat, led = match.player, state_of(match).zones["trick"][:1]
            card = match.step("random").args[0]
            void |= {(seat, first[-1]) for first in led if first[-1] != card[-1]}
        imagined = rules.determinize(rules.observe(state_of(match), 0), pt.Luck(seed))
        assert not [
            card for seat, suit in void for card in imagined.zones["hand", seat] if card[-1] == suit
        ]
        checked += len(void)
    assert checked > 20


@pytest.mark.parametrize("name", SHIPPED)
def test_cards_tiles_and_tokens_are_conserved(name):
    def inventory(state):
        found = Counter(card for pile in piles_of(state.zones) for card in pile.cards)
        found.update(tile for land in getattr(state, "land", ()) for tile, _, _ in land.tiles)
        for holder in ("bank", 0, 1) if name == "caravan" else ():
            found.update(state.stock[holder])
        return found

    for bot in ("random", "best"):
        first, *later = [
            inventory(step.table.state)
            for step in pt.Match(pt.load(name), 3).finish(bot).timeline.line()
        ]
        assert all(each == first for each in later)


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        ("caravan", ["merchant", "random"]),
        ("meadow", ["gardener", "random"]),
        ("whist", ["partner", "random"] * 2),
        (Railways, ["scripted", "random", "random"]),
        (Homestead, ["scripted", "random", "random"]),
    ],
)
def test_each_scripted_bot_beats_random_play(game, bots):
    games = 100 if game == "whist" else 12
    assert (
        pt.simulate(pt.load(game), games=games, bots=bots, workers=1)
        .summary()
        .loc["win_seat_0", "low"]
        > 0.5
    )


def test_wildfire_gets_harder_with_its_difficulty():
    easy, hard = (
        pt.simulate(
            pt.load("wildfire", difficulty=each), games=40, bots="crew", workers=1
        ).games.win.mean()
        for each in ("easy", "hard")
    )
    assert easy > 0.5 > hard


@pytest.mark.slow
@pytest.mark.parametrize("game", [Railways, Homestead, Hex, ConnectFour])
def test_the_yardsticks_have_a_clean_check(game):
    assert pt.check(pt.load(game), games=5).ok


@pytest.mark.parametrize("width", [None, 324])
@pytest.mark.parametrize("game", EVERY)
def test_all_is_legible_and_each_move_is_played_by_its_clicks(game, width):
    for match in moments(game):
        scene = scene_of(match, width)
        assert scene.inset is None
        for text in texts(scene):
            half = text_width(text.text, text.size) / 2
            middle = text.x + {"left": half, "center": 0, "right": -half}[text.align]
            assert (text.size >= 11, set(text.text) & set('[]{}"\ufffc')) == (True, set())
            assert half - 1 <= middle <= scene.width - half + 1, text
        for target in scene.targets[:: 1 + len(scene.targets) // 15]:
            selection, played = Selection(scene), None
            for name in target.clicks:
                played = selection.click(selection.spot_at(*selection.spots[name].centre).name)
            assert played == target or target in selection.buttons()[:13]


def test_a_games_own_question_called_trade_keeps_its_clicks():
    class Swap(pt.Rules[dict]):
        def setup(self, chance):
            turns = pt.Turns(2)
            turns.ask(0, "trade")
            return {"turns": turns, "zones": pt.Zones(2, market=pt.zone(["Axe", "Bow"]))}

        def player(self, state):
            return state["turns"].decider

        def moves(self, state):
            return pt.Move.each("trade", state["zones"]["market"])

        def apply(self, state, move, chance, log):
            for _, step in state["turns"].resolve(move):
                state["zones"].remove(step.args[0], "market")

        def scores(self, state):
            return [0, 0]

        def result(self, state):
            return None if state["zones"]["market"] else [0.5, 0.5]

    targets = scene_of(pt.Match(Swap)).targets
    assert [target.clicks for target in targets] == [("market Axe",), ("market Bow",)]


def test_clicks_land_where_a_person_would_point():
    def clicks(match):
        return {str(target.move): target.clicks for target in scene_of(match).targets}

    match = caravan({"salt": 4, "silk": 5, "gold": 1})
    assert clicks(match)["take tea ..."] == ("bank tea",)
    for move in ("take tea ...", "take tea spice ...", "take tea spice salt"):
        match.play(move)
    assert clicks(match)["pay tea ..."] == ("stock 0 tea",)
    match = at("wildfire", zones={"hand": [["Gorse"], []]}, board={"pawns": {0: "Tor", 1: "Tor"}})
    assert clicks(match)["fly Gorse"] == ("board Gorse",)
    assert clicks(match)["give Gorse seat 1"] == ("hand 0 Gorse", "seat 1")
    match = pt.Match(pt.load(Homestead), 1)
    for move in (
        "visit Quarry",
        "visit Forest",
        "visit Field",
        "visit Fair",
        "offer seat 1 ...",
        "offer seat 1 wood ...",
    ):
        match.play(move)
    assert clicks(match)["offer seat 1 wood stone ..."] == ("stock 0 stone",)
    assert clicks(match)["offer seat 1 wood for stone ..."] == ("stock 1 stone",)
    match.play("offer seat 1 wood for grain ..."), match.play("offer seat 1 wood for grain")
    assert "Seat 0 offers 1 wood to seat 1, for 1 grain." in [
        text.text for text in texts(scene_of(match))
    ]


def test_a_tile_is_shown_where_it_would_lie_and_turns_until_it_is_confirmed():
    match = at("meadow", zones={"taken": [["M4"], []]})
    selection, offered = Selection(scene_of(match)), []
    for _ in range(7):
        assert selection.click("land 0 P15") is None
        assert selection.is_turning
        assert set(selection.preview.shows) <= set(overlay.lights(selection))
        offered += [(str(target.move), target.shows) for target in selection.buttons()]
    assert [move for move, _ in offered] == [f"lay M4 P15 {turn % 6}" for turn in range(7)]
    assert len({shows for _, shows in offered}) == 6
    selection.click("land 0 N15")
    assert str(selection.preview.move) == "lay M4 N15 0"


@pytest.mark.parametrize("width", [None, 324])
def test_no_fire_or_pawn_lies_over_a_name_on_the_map(width):
    places = pt.load("wildfire").content.cards["id"].tolist()
    board = {"tokens": {"fire": dict.fromkeys(places, 3)}, "pawns": {0: "Tor", 1: "Tor"}}
    scene = scene_of(at("wildfire", board=board), width)
    cubes = [
        shape.points
        for shape in scene.shapes
        if isinstance(shape, Polygon) and shape.fill == "#f0541e"
    ]
    names = [text for text in texts(scene) if text.halo and text.text in places]
    assert (len(cubes), len(names)) == (3 * 40 + 1, 40)  # and one in the key
    for name in names:
        half = text_width(name.text, 11) / 2
        assert not [
            x for cube in cubes for x, y in cube if abs(x - name.x) < half and abs(y - name.y) < 5
        ]


def test_a_board_too_large_for_the_screen_is_seen_through_a_frame():
    scene = scene_of(pt.Match(pt.load(Hex, size=40)))
    assert len(scene.inset[1].spots) == len(scene.targets) == 1600
    assert all(target.clicks for target in scene.targets)


def test_an_author_arranges_the_areas_and_draws_one():
    class Arranged(pt.load("caravan").rules_class):
        table_rows = [["stock", "town"], "village"]

        def view_area(self, state, seat, area):
            if area != "stock":
                return None
            well, move = Circle(20, 20, 18, "#000"), pt.Move("take", "tea", "...")
            return Scene(
                40,
                40,
                shapes=[well],
                spots=[Spot("well", well)],
                targets=[Target(move, ("well",), "Tea")],
            )

    scene = scene_of(pt.Match(pt.load(Arranged)))
    heights = {spot.name.split()[0]: spot.centre[1] for spot in scene.spots}
    assert heights["well"] < heights["village"] < heights["city"]
    assert {
        str(t.move): t.clicks
        for t in scene.targets
        if "tea" in t.move.args or "salt" in t.move.args
    } == {
        "take tea ...": ("well",),
        "take salt ...": (),
    }
    Arranged.table_rows = ["vilage"]
    with pytest.raises(pt.RulesError, match='Did you mean "village"'):
        scene_of(pt.Match(pt.load(Arranged)))


def test_the_print_has_each_board_tile_and_token():
    def printed(name):
        material = material_of(pt.load(name))
        piles = {
            name: Counter(face.title for face in stack.pile.faces)
            for name, stack in material.stacks.items()
        }
        return list(material.boards), piles

    boards, piles = printed("caravan")
    assert (boards, piles["cards"].total(), set(piles["tokens"].values())) == ([], 81, {5})
    boards, piles = printed("wildfire")
    assert (boards, piles["tokens"]["firebreak"], piles["tokens"]["Seat 1"]) == (["board"], 4, 1)
    assert piles["other cards"] == {"Gust": 1, "Calm": 3}
    assert printed("meadow")[1]["tiles"].total() == 60 + 2
    boards, piles = printed(Homestead)
    assert (boards, piles["tokens"]["worker"], "spaces" in piles) == (["board"], 3 * 3, False)
    assert list(printed("whist")[1]) == ["cards"]


@pytest.mark.parametrize(
    "piece", [pt.Zones, pt.Turns, pt.Stock, pt.Board, pt.Dice, pt.Effects, pt.Abilities]
)
def test_the_authors_page_shows_every_method(piece):
    page = files("playtest").joinpath("templates", "PIECES.md").read_text(encoding="utf-8")
    names = [name for name, _ in inspect.getmembers(piece) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"\.{name}\b", page)] == []
