import pytest
from city import BAG, TILES, end_round, game, listed, play, rows, shuttle, table

import playtest as pt


@pytest.mark.parametrize(
    ("depth", "gap", "ends"),
    [(5, 1, (3, 4, 5)), (8, 2, (4, 6, 8)), (4, 0, (4, 4, 4)), (3, 2, (2, 2, 3)), (2, 1, (2, 2, 2))],
)
def test_a_tile_vanishes_on_reaching_its_colours_row(depth, gap, ends):
    clock = [{"tile": tile, "row": 1} for tile in "ROY"]
    match = table(clock=clock, rules={"clock_depth": depth, "colour_gap": gap})
    for row in range(2, depth + 1):
        on_clock = rows(end_round(match))
        assert [on_clock.get(tile) for tile in "ROY"] == [row if row < e else None for e in ends]


def test_a_shallower_clock_bites_at_the_end_of_the_round():
    match = table(clock=[{"tile": "Y", "row": 3}])
    match.retune(clock_depth=2)
    assert "Y" in rows(match)
    assert "Y" not in rows(end_round(match))


@pytest.mark.parametrize(("each", "bag", "drawn"), [(2, 9, 2), (3, 3, 3), (2, 1, 0)])
def test_new_tiles_come_only_if_the_bag_holds_enough(each, bag, drawn):
    match = end_round(table(bag=BAG[:bag], tile="R", rules={"tiles_per_round": each}))
    assert list(rows(match).values()) == [1] * drawn
    assert len(match.position()["bag"]) == bag - drawn


def test_a_draw_can_be_forced():
    match = play(table(), "end", "end")
    match.play("end", outcomes=["Y7", "Y2"])
    assert list(rows(match)) == ["Y7", "Y2"]


def test_delivering_ones_last_traveller_makes_the_round_the_last():
    fleets = [shuttle("0a", 3, tile="R"), shuttle("1a", 9, tile="O")]
    match = play(table(shuttles=fleets, bag=["Y1"]), "deliver 0a", "end", "end")
    assert not match.is_over
    play(match, "end")
    assert (match.round, match.winners, match.moves) == (1, (0,), [])
    assert match.scores == (10 + 6 + 3, 10, 10)  # the tile still aboard counts nothing


@pytest.mark.parametrize(
    "otherwise",
    [
        {"bag": BAG[:2]},
        {"clock": [{"tile": "Y", "row": 1}]},
        {"shuttles": [shuttle("0a", 3, tile="R"), shuttle("0b", 9, tile="O")]},
    ],
)
def test_a_delivery_does_not_end_a_game_with_travellers_to_come(otherwise):
    match = table(**{"at": 3, "tile": "R", "bag": [], **otherwise})
    assert not end_round(play(match, "deliver 0a")).is_over


def test_the_game_ends_when_the_clock_empties_and_nobody_carries():
    assert end_round(table(bag=[], clock=[{"tile": "Y", "row": 4}])).finished


@pytest.mark.parametrize(("ending", "over"), [("delivery", False), ("any_empty", True)])
def test_ending(ending, over):
    assert end_round(table(bag=[], tile="R", rules={"ending": ending})).is_over == over


def test_any_empty_goes_on_while_everyone_carries():
    fleets = [shuttle(f"{seat}a", 9, tile=tile) for seat, tile in enumerate("ROY")]
    assert not end_round(table(bag=[], shuttles=fleets, rules={"ending": "any_empty"})).is_over


def test_the_final_count_adds_each_colours_bonus():
    delivered = [["R"], ["O"], ["Y", "Y1"]]
    assert end_round(table(bag=[], delivered=delivered)).scores == (13, 12, 12)
    rules = {"red_bonus": 1, "orange_bonus": 8, "yellow_bonus": 4}
    match = end_round(table(bag=[], delivered=delivered, rules=rules))
    assert (match.scores, match.winners) == ((11, 18, 18), (1, 2))


def test_a_game_that_reaches_max_rounds_is_unfinished():
    match = end_round(end_round(table(scores=[20, 0, 0], rules={"max_rounds": 2})))
    assert (match.is_over, match.finished, match.winners, match.round) == (True, False, (), 2)


def set_up(seed=0, openings=(1, 2, 3), **params):
    match = pt.Match(game(**params), seed)
    play(match, *(f"open {markers}" for markers in openings))
    while listed(match, "mark"):
        match.play(match.moves[0])
    return match


def test_the_first_player_is_drawn_by_lot():
    assert {pt.Match(game(), seed).player for seed in range(30)} == {0, 1, 2}


def test_set_up_goes_round_from_the_first_player():
    match = set_up(start_score=7)
    with pytest.raises(pt.IllegalMove, match="own stations"):
        match.play("launch 12")
    play(match, "launch 1", "launch 4", "launch 6")
    first, position = match.position()["first"], match.position()
    places = [(seat - first) % 3 for seat in match.history().seat]
    assert places == [0, 1, 2, *(0, 1, 2, 1, 2, 2), 0, 1, 2]
    levels = {(int(s["id"][0]) - first) % 3: s["level"] for s in position["shuttles"]}
    assert levels == {0: 3, 1: 2, 2: 1}
    assert (match.round, match.player, match.scores) == (1, first, (7, 7, 7))


@pytest.mark.parametrize(
    ("params", "offered"),
    [({}, "123"), ({"max_level": 2}, "23"), ({"max_markers": 2}, "12"), ({"max_level": 1}, "3")],
)
def test_an_opening_beyond_the_limits_is_not_offered(params, offered):
    assert listed(pt.Match(game(**params))) == [f"open {n}" for n in offered]


@pytest.mark.parametrize(
    ("params", "expected"),
    [
        ({}, [1, 1, 2, 2, 3]),
        ({"tiles_per_round": 3}, [1, 1, 1, 2, 2]),
        ({"extra_opening_tiles": 0}, [1, 1, 2]),
        ({"opening_rows": "top"}, [1, 1, 1, 1, 1]),
        ({"opening_rows": "one_per_row"}, [1, 2, 3, 4, 4]),
        ({"clock_depth": 3}, [1, 1, 2, 2, 2]),
    ],
)
def test_opening_tiles_are_laid_above_their_vanishing_row(params, expected):
    match = set_up(tiles=TILES.assign(colour="yellow"), bag_size=9, **params)
    assert list(rows(match).values()) == expected
    assert len(match.position()["bag"]) == 9 - len(expected)


@pytest.mark.parametrize(
    ("params", "error", "reason"),
    [
        ({"max_level": 1, "max_markers": 2}, pt.ParameterError, "leaves no opening"),
        ({"tiles_per_round": 0}, pt.ParameterError, "tiles_per_round"),
        ({"bag_size": 13}, pt.ParameterError, "above the deck's 12"),
        ({"bag_size": 4}, pt.ParameterError, "below the 5 opening tiles"),
        ({"players": 5}, pt.ContentError, "need at least 15"),
        ({"lines": [(1, 2), (3, 4)]}, pt.ContentError, "not connected"),
        ({"tiles": TILES.assign(destination=1)}, pt.ContentError, 'row 1, column "destination"'),
    ],
)
def test_what_cannot_be_played_is_refused(params, error, reason):
    with pytest.raises(error, match=reason):
        game(**params)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"score": [1]}, 'Did you mean "scores"'),
        ({"scores": [1, 2]}, "2 entries for 3 players"),
        ({"markers": {"99": 0}}, 'no station "99"'),
        ({"markers": {"1": 3}}, r"markers\.1: expected a whole number from 0 to 2"),
        ({"tile": "Y1"}, r"already at position\.shuttles\[0\]\.tile"),
        ({"shuttles": [shuttle("7a", 1)]}, "a seat below 3"),
        ({"shuttles": [shuttle("0a", 1)] * 2}, "two shuttles"),
        ({"clock": "R"}, "expected a list"),
        ({"phase": "launch"}, "do not fit this step of set-up"),
    ],
)
def test_a_bad_position_is_refused_by_key(position, reason):
    with pytest.raises(pt.ContentError, match=reason):
        table(**position)
