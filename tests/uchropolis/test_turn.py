import pytest
from city import end_round, listed, play, rows, shuttle, table

import playtest as pt

WAITING = [{"tile": "R", "row": 1}, {"tile": "O", "row": 1}, {"tile": "Y", "row": 1}]


def test_control_takes_the_station_under_a_shuttle():
    match = table(rules={"control_cost": 3})
    assert listed(match, "control") == ["control 1"]
    assert play(match, "control 1").scores == (7, 10, 10)
    assert match.position()["markers"] == {"1": 0}
    assert listed(match, "move") == ["move 0a 2"]  # it had not moved, so it has not halted


def test_control_needs_a_free_station_a_marker_and_the_points():
    assert not listed(table(markers={"1": 1}), "control")
    assert not listed(table(markers={"5": 0, "6": 0}, rules={"max_markers": 2}), "control")
    assert not listed(table(scores=[1, 0, 0]), "control")
    assert listed(table(scores=[2, 0, 0]), "control")


def test_control_halts_the_last_to_arrive_when_all_there_have_moved():
    fleet = [shuttle("0a", 1), shuttle("0b", 3)]
    match = table(shuttles=fleet, rules={"actions_per_turn": 4})
    play(match, "move 0b 2", "move 0a 2", "control 2")
    assert listed(match, "move") == ["move 0b 1", "move 0b 3"]


def test_control_halts_nobody_if_a_shuttle_there_has_not_moved():
    match = table(shuttles=[shuttle("0a", 1), shuttle("0b", 2)], rules={"actions_per_turn": 3})
    assert listed(play(match, "move 0a 2", "control 2"), "move 0a")


def test_a_bought_shuttle_is_level_1_on_an_own_station_and_may_move():
    match = table(markers={"5": 0, "6": 1})
    assert listed(match, "buy") == ["buy 5"]
    play(match, "buy 5", "move 0b 4")
    assert match.scores == (5, 10, 10)
    assert match.position()["shuttles"][1] == shuttle("0b", 4)


def test_buying_needs_the_points_and_a_shuttle_in_stock():
    assert not listed(table(markers={"5": 0}, rules={"buy_cost": 11}), "buy")
    assert not listed(table(markers={"5": 0}, rules={"max_shuttles": 1}), "buy")


@pytest.mark.parametrize("free", [False, True])
def test_free_move_after_buy(free):
    match = table(markers={"5": 0}, rules={"free_move_after_buy": free})
    play(match, "move 0a 2", "buy 5")
    assert listed(match, "move") == ["move 0b 4", "move 0b 6"] * free
    if free:
        assert not listed(play(match, "move 0b 4"), "move")


def test_an_upgrade_is_one_level_loaded_or_not_and_counts_at_once():
    match = play(table(markers={"1": 0}, tile="R"), "upgrade 0a")
    assert match.scores == (6, 10, 10)
    assert listed(match, "move") == ["move 0a 2", "move 0a 3"]


def test_an_upgrade_needs_an_own_station_a_level_to_gain_and_the_points():
    assert not listed(table(markers={"1": 1}), "upgrade")
    assert not listed(table(markers={"1": 0}, level=3), "upgrade")
    assert listed(table(markers={"1": 0}, level=3, rules={"max_level": 4}), "upgrade")
    assert not listed(table(markers={"1": 0}, rules={"upgrade_cost": 11}), "upgrade")


def test_boarding_is_free_optional_and_for_one_traveller():
    match = table(clock=WAITING)
    assert listed(match, "board") == ["board 0a R", "board 0a O"]
    assert "end" in listed(match)
    play(match, "board 0a R")
    assert rows(match) == {"O": 1, "Y": 1}
    with pytest.raises(pt.IllegalMove, match="carries one traveller"):
        match.play("board 0a O")
    play(match, "move 0a 2", "move 0a 3")


def test_a_traveller_aboard_no_longer_ages():
    match = play(table(clock=[{"tile": "R", "row": 2}]), "board 0a R")
    assert end_round(end_round(match)).position()["shuttles"] == [shuttle("0a", 1, tile="R")]


def test_only_the_owner_boards_and_only_on_their_turn():
    assert not listed(table(clock=WAITING, to_play=1), "board")


def test_boarding_halts_a_shuttle_that_has_moved_until_next_turn():
    match = play(table(at=2, clock=WAITING), "move 0a 1", "board 0a R")
    with pytest.raises(pt.IllegalMove, match="halted"):
        match.play("move 0a 2")
    assert listed(end_round(match), "move")


def test_boarding_first_halts():
    match = table(clock=WAITING, rules={"boarding_first_halts": True})
    assert not listed(play(match, "board 0a R"), "move")


def test_delivering_scores_halts_and_leaves_room_to_board():
    match = play(table(at=2, tile="R", clock=WAITING[2:]), "move 0a 3", "deliver 0a")
    assert match.scores == (16, 10, 10)
    assert match.position()["delivered"] == [["R"], [], []]
    assert not listed(match, "move")
    assert listed(match, "board") == ["board 0a Y"]


def test_a_turn_cannot_end_before_a_possible_delivery():
    match = table(at=3, tile="R")
    with pytest.raises(pt.IllegalMove, match="must be delivered"):
        match.play("end")
    assert play(match, "deliver 0a", "move 0a 2", "end").player == 1


def test_one_character_a_turn():
    with pytest.raises(pt.IllegalMove, match="one character a turn"):
        play(table(), "chief", "mackenzie")


@pytest.mark.parametrize("exclusive", [True, False])
def test_exclusive_characters(exclusive):
    match = play(table(rules={"exclusive_characters": exclusive}), "chief", "end")
    assert ("chief" in listed(match)) != exclusive
    assert "chief" in listed(end_round(match))


def test_mac_kenzie_changes_the_next_round_and_not_this_one():
    match = play(table(), "end", "mackenzie", "end")
    assert (match.round, match.player) == (1, 2)
    assert (play(match, "end").round, match.player) == (2, 1)
    assert play(match, "end", "end").player == 0
    assert (play(match, "end").round, match.player) == (3, 1)


def test_the_latest_mac_kenzie_counts():
    match = table(rules={"exclusive_characters": False})
    assert play(match, "end", "mackenzie", "end", "mackenzie", "end").player == 2


@pytest.mark.parametrize(
    ("scores", "rules", "gain"),
    [
        ([4, 5, 6], {}, 3),
        ([5, 4, 6], {}, 1),
        ([4, 4, 6], {}, 3),
        ([4, 4, 6], {"chief_ties_count": False}, 1),
        ([3, 4, 6], {"chief_ties_count": False, "chief_last_bonus": 7}, 7),
        ([9, 4, 6], {"chief_bonus": 2}, 2),
    ],
)
def test_the_chief_pays_more_to_the_last(scores, rules, gain):
    assert play(table(scores=scores, rules=rules), "chief").scores[0] == scores[0] + gain


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_a_reservation_counts_the_round_in_which_it_is_made(rounds):
    fleets = [shuttle("0a", 3), shuttle("1a", 3)]
    match = table(shuttles=fleets, clock=WAITING[2:], rules={"reserve_rounds": rounds})
    play(match, "reserve Y")
    assert listed(match, "board") == ["board 0a Y"]
    for _ in range(rounds):
        with pytest.raises(pt.IllegalMove, match="Seat 0 has reserved it"):
            play(match, "end", "board 1a Y")
        assert "reserve Y" not in listed(match)
        end_round(match)
    assert listed(play(match, "end"), "board") == ["board 1a Y"]


@pytest.mark.parametrize(("age", "after"), [(True, [2, 3]), (False, [1, 2])])
def test_reserved_tiles_age(age, after):
    """The reservation lapses before the clock moves, so its last round always ages the tile."""
    match = play(table(clock=WAITING[2:], rules={"reserved_tiles_age": age}), "reserve Y")
    assert [rows(end_round(match))["Y"] for _ in range(2)] == after


def test_the_mechanic_moves_an_own_marker_to_a_free_neighbour():
    match = table(markers={"5": 0, "6": 1})
    assert listed(match, "mechanic") == ["mechanic 5 4"]
    assert play(match, "mechanic 5 4").position()["markers"] == {"4": 0, "6": 1}


def test_the_professor_moves_anyones_shuttle_and_no_toll_is_paid():
    match = table(shuttles=[shuttle("1a", 2, tile="R")], markers={"3": 2})
    assert listed(match, "professor") == ["professor 1a 1", "professor 1a 3"]
    play(match, "professor 1a 3")
    assert match.scores == (10, 10, 10)
    assert not listed(match, "deliver")
    assert listed(play(match, "end"), "deliver") == ["deliver 1a"]


def test_the_professors_push_is_not_a_move_and_works_on_a_halted_shuttle():
    assert listed(play(table(at=2, clock=WAITING), "professor 0a 1", "board 0a R"), "move")
    halted = play(table(at=2, clock=WAITING), "move 0a 1", "board 0a R", "professor 0a 2")
    assert halted.position()["shuttles"][0]["at"] == "2"
    assert not listed(halted, "move")


def test_the_trafficker_sells_one_more_action():
    match = play(table(), "move 0a 2", "move 0a 3", "trafficker", "move 0a 4")
    assert match.scores == (7, 10, 10)
    assert not listed(match, "move")
    assert "trafficker" not in listed(table(rules={"extra_action_cost": 11}))
