import pytest
from coast import CARDS, DICE, UNITS, cells, frame, game, listed, out, play, table

import playtest as pt


def test_everyone_starts_on_zero_with_a_card_and_seat_0_begins():
    match = pt.Match(game(players=4))
    cards = [mission["card"] for mission in match.position()["missions"]]
    assert (match.player, match.round, match.scores, len(set(cards))) == (0, 1, (0,) * 4, 4)


def test_a_mission_goes_out_acts_and_comes_home():
    match = play(table("FIRE"), "send P1", "roll P1 = 3", "go C1", "wait", "try = 9", "wait")
    assert match.position()["missions"][0]["done"] == 0
    play(match, "try = 10", "wait")
    assert (match.scores, listed(match)) == ((0, 0), ["roll P1"])
    play(match, "roll P1 = 2", "go A1")
    assert (match.scores, out(match), match.position()["missions"][0]) == ((3, 0), {}, None)


def test_only_idle_units_that_the_card_needs_and_that_have_a_route_are_sent():
    assert listed(table("FIRE")) == ["abandon", "send P1", "send P2"]
    assert listed(table("FIRE", "BLAZE", out={"P1": ("B1", 1)}), "send") == ["send P2"]
    assert not listed(play(table("FIRE"), "send P2"), "send")
    assert listed(play(table("BLAZE"), "send P2"), "send") == ["send P1"]
    assert listed(table("WRECK"), "send") == ["send S1"]  # S2 is shut in its bay


def test_a_unit_needs_a_free_stand():
    match = play(table("TRIO", rules={"stands": 2}), "send P1", "send V1")
    with pytest.raises(pt.IllegalMove, match="no free stand"):
        match.play("send X1")


def test_nearest_unit_only():
    only = {"nearest_unit_only": True}
    assert listed(table("FIRE", rules=only), "send") == ["send P1"]
    tied = {**only, "units": [*UNITS, ("P3", "pump", "SDIS", "land", "E1")]}
    assert listed(table("FIRE", rules=tied), "send") == ["send P1", "send P3"]
    assert listed(table("FIRE", "BLAZE", out={"P1": ("B1", 1)}, rules=only), "send") == ["send P2"]


def test_after_a_roll_the_unit_goes_up_to_it_along_roads_or_stays():
    match = play(table("FIRE"), "send P2", "roll P2 = 2")
    assert listed(match) == ["go F1", "go G1", "go H1", "go H2"]
    assert play(match, "go H1").player == 1


@pytest.mark.parametrize("diagonals", [False, True])
def test_road_diagonals(diagonals):
    match = table("FIRE", out={"P2": ("H2", 0)}, rules={"road_diagonals": diagonals})
    assert ("G1" in cells(play(match, "roll P2 = 1"))) == diagonals


def test_a_boat_moves_diagonally_but_not_between_two_corners_of_land():
    match = play(table("WRECK", out={"S1": ("D4", 0)}), "roll S1 = 1")
    assert cells(match) == {"D4", "E4", "E3"}  # not C3, between D3 and C4


def test_an_aircraft_goes_anywhere():
    assert cells(play(table("CRASH"), "send X1", "roll X1 = 1")) == {
        "G1",
        "H1",
        "G2",
        "H2",
        "G3",
        "H3",
    }


@pytest.mark.parametrize(("bonus", "reach"), [(2, "F1"), (-9, "B1")])
def test_move_bonus_leaves_at_least_one(bonus, reach):
    match = play(table("FIRE", rules={"move_bonus": bonus}), "send P1", "roll P1 = 3")
    assert max(cells(match)) == reach


@pytest.mark.parametrize(
    ("rows", "total"),
    [
        ([("", "urgent", "[2]"), ("storm", "", "[3]"), ("storm", "urgent", "[4]")], 4),
        ([("", "urgent", "[2]"), ("Storm", "", "[3]")], 3),
        ([("", "urgent", "[2]"), ("calm", "", "[3]")], 2),
    ],
)
def test_the_most_specific_die_is_rolled_weather_before_urgency(rows, total):
    dice = [*DICE, *(("van", *row) for row in rows)]
    match = play(table("CRASH", rules={"dice": dice}), "send V1", "roll V1")
    assert match.position()["rolled"]["steps"] == total


@pytest.mark.parametrize(
    ("rules", "reach"),
    [
        ({}, "A1 B1 D1"),
        ({"pass_through_full": False}, "A1 B1"),
        ({"cell_capacity": 3, "pass_through_full": False}, "A1 B1 C1 D1"),
    ],
)
def test_a_full_cell(rules, reach):
    match = table("FIRE", "CRASH", out={"V1": ("C1", 1), "X1": ("C1", 1)}, rules=rules)
    assert cells(play(match, "send P1", "roll P1 = 3")) == set(reach.split())


def test_a_base_is_never_full_for_its_own_units_and_they_do_not_fill_it():
    crowd = {"P2": ("A1", 1), "X1": ("A1", 1), "P1": ("B1", 0)}
    assert "A1" in cells(play(table("FIRE", "TRIO", out=crowd), "roll P1 = 1"))
    assert "A1" in cells(play(table("FIRE", out={"P2": ("B1", 0)}), "roll P2 = 1"))


@pytest.mark.parametrize(
    ("rules", "lowest"), [({}, 10), ({"difficulty": 3}, 13), ({"action_die": "2d6"}, 10)]
)
def test_an_action_succeeds_on_its_threshold_or_more(rules, lowest):
    for rolled in (lowest - 1, lowest):
        match = play(table("FIRE", out={"P1": ("C1", 0)}, rules=rules), f"try = {rolled}")
        assert match.position()["missions"][0]["done"] == (rolled == lowest)


def test_an_action_needs_its_own_units_on_the_cell():
    assert "try" not in listed(table("BLAZE", out={"P1": ("D1", 0), "P2": ("E1", 0)}))
    assert "try" not in listed(table("BLAZE", "FIRE", out={"P1": ("D1", 0), "P2": ("D1", 1)}))
    assert "try" in listed(table({"card": "BLAZE", "done": 1}, out={"P1": ("D1", 0)}))


def test_a_unit_based_on_the_cell_is_already_there():
    assert play(table("HOME"), "send V1", "try = 5").scores == (1, 0)


def test_a_three_unit_card_with_two_units_to_a_cell():
    match = table("TRIO", out={"P1": ("B1", 0), "V1": ("B1", 0), "X1": ("C2", 0)})
    play(match, "try = 5", "wait")
    assert "B1" not in cells(play(match.branch(), "roll X1 = 1"))
    play(match, "roll P1 = 1", "go A1", "wait")
    assert out(match) == {"V1": "B1", "X1": "C2"}  # the pump is free again at once
    play(match, "roll X1 = 1", "go B1", "wait", "try = 5", "wait")
    assert play(match, "roll V1 = 1", "go A1", "wait", "roll X1 = 6", "go H2").scores == (9, 0)


def test_a_unit_at_its_base_stays_claimed_while_an_action_needs_it():
    assert out(play(table("FIRE"), "send P1", "roll P1 = 1", "go A1")) == {"P1": "A1"}


def test_waiting_is_for_a_unit_that_cannot_be_had():
    taken = {"X1": ("G2", 1)}
    assert listed(table("CRASH", "FALL", out=taken)) == ["abandon", "send V1"]
    assert "wait" in listed(play(table("CRASH", "FALL", out=taken), "send V1"))
    assert "wait" not in listed(play(table("FIRE"), "send P1"))


def test_an_abandoned_mission_is_driven_home():
    match = play(table("FIRE", out={"P1": ("C1", 0)}, scores=[5, 0]), "abandon")
    assert (match.scores, match.player) == ((3, 0), 1)
    assert listed(play(match, "wait")) == ["roll P1"]
    play(match, "roll P1 = 2", "go A1")
    assert (match.scores, match.position()["missions"][0]) == ((3, 0), None)


@pytest.mark.parametrize(
    ("rules", "left"), [({}, 0), ({"score_floor": False, "abandon_penalty": 4}, -3)]
)
def test_score_floor(rules, left):
    assert play(table("FIRE", scores=[1, 0], rules=rules), "abandon").scores[0] == left


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["roll P1 = 1", "abandon"], "roll is made"),
        (["try = 20", "wait", "abandon"], "no action left"),
        (["roll P1 = 1", "go E1"], "2 steps away, and the roll allows 1"),
        (["roll P1 = 8", "go C2"], "keeps to roads"),
        (["roll P1 = 8", "go Z9"], "from A1 to H4"),
        (["roll P1 = 9"], "cannot give"),
        (["go C1"], "only after"),
        (["roll P2"], "that they have sent"),
        (["send P3"], 'no unit "P3"'),
        (["send V1"], "needs no more"),
        (["wait"], "holds every unit"),
    ],
)
def test_a_refusal_names_its_rule(moves, reason):
    with pytest.raises(pt.IllegalMove, match=reason):
        play(table("FIRE", out={"P1": ("C1", 0)}), *moves)


def test_the_discard_pile_is_shuffled_back_only_when_the_deck_is_empty():
    match = play(table("FIRE", deck=["HOME"], discard=["WRECK"]), "abandon")
    assert match.position()["missions"][1]["card"] == "HOME"
    position = play(match, "abandon = FIRE").position()
    assert position["missions"][0]["card"] == "FIRE"
    assert (position["deck"], position["discard"]) == (["WRECK", "HOME"], [])


def test_a_missing_deck_is_every_other_card():
    match = pt.Match(game(), position={"missions": [{"card": "FIRE"}, None], "discard": ["HOME"]})
    assert match.position()["deck"] == ["BLAZE", "CRASH", "FALL", "WRECK", "TRIO"]


@pytest.mark.parametrize(
    ("finish", "score", "won"), [(12, 11, True), (12, 10, False), (5, 8, False), (5, 9, True)]
)
def test_a_classic_game_is_won_at_once_with_the_top_grade_and_the_finish(finish, score, won):
    match = play(table("HOME", scores=[score, 0], rules={"finish": finish}), "send V1", "try = 5")
    assert match.winners == ((0,) if won else ())


def test_a_timed_game_ignores_the_finish_and_the_guard_and_ties_share():
    rules = {"mode": "timed", "round_limit": 2, "finish": 1, "max_rounds": 1}
    match = play(table(scores=[50, 50], rules=rules), "wait", "wait", "wait")
    assert not match.is_over
    assert (play(match, "wait").winners, match.round) == ((0, 1), 2)


def test_a_classic_game_that_reaches_max_rounds_is_unfinished():
    match = play(table(rules={"max_rounds": 1}), "wait", "wait")
    assert (match.is_over, match.finished) == (True, False)


def deadlock():
    return play(table("CRASH", "FALL", out={"X1": ("G2", 1)}, scores=[5, 5]), "send V1")


def test_a_deadlock_is_shown_and_counted_once():
    match = play(deadlock(), *["wait"] * 6)
    assert (match.position()["deadlocked"], match.position()["deadlocks"]) == ([[0, 1]], 1)
    assert sum("Deadlock" in sentence for sentence in match.log()) == 1
    assert "Deadlock" in match._repr_svg_()
    assert "deadlocked" not in play(match, "abandon").position()


def test_a_deadlock_over_places_on_a_cell():
    units = {"P1": ("D1", 0), "P2": ("E1", 0), "V1": ("D1", 1), "X1": ("D2", 1)}
    assert table("BLAZE", "CRASH", out=units).position()["deadlocked"] == [[0, 1]]


def test_waiting_for_a_player_who_can_go_on_is_no_deadlock():
    match = table("CRASH", "FALL", out={"X1": ("G2", 1), "V1": ("B1", 1)})
    assert match.position()["deadlocks"] == 0


def test_a_live_change_of_dice_leaves_a_roll_standing():
    match = play(table("FIRE"), "send P1", "roll P1 = 5")
    match.retune(dice=frame("dice", [(row[0], "", "", "[1]") for row in DICE]), move_bonus=1)
    assert max(cells(match)) == "F1"
    assert cells(play(match, "go A1", "wait", "roll P1")) == {"A1", "B1", "C1"}


@pytest.mark.parametrize(
    ("params", "left_out"),
    [
        ({"cell_capacity": 1}, {"BLAZE", "CRASH", "FALL", "TRIO"}),
        ({"stands": 1}, {"BLAZE", "CRASH", "FALL", "TRIO"}),
    ],
)
def test_a_card_that_only_the_parameters_prevent_is_left_out_with_a_warning(params, left_out):
    with pytest.warns(UserWarning, match="left out of the deck: BLAZE"):
        match = pt.Match(game(**params))
    assert set(match.position()["left_out"]) == left_out
    assert not left_out & set(match.finish().position()["discard"])


def test_a_unit_is_held_from_its_first_action_to_its_last():
    card = ("SPAN", "", "B1", "", "", "pump + van", "a 5 (pump) > b 5 (van) > c 5 (pump)", 1)
    with pytest.raises(pt.ParameterError, match=r"deck empty: SPAN \(it needs 2 stands"):
        game(cards=[("SPAN", "Span", *card[2:])], stands=1)


def test_a_retune_that_makes_a_held_card_impossible_is_refused():
    match = table("BLAZE")
    with pytest.raises(pt.ParameterError, match="seat 0 holds BLAZE"):
        match.retune(cell_capacity=1)
    assert match == table("BLAZE")


@pytest.mark.parametrize(
    ("column", "value", "reason"),
    [
        ("units", "pomp", 'no unit of type "pomp". Did you mean "pump"'),
        ("units", "van + van", "the fleet has 1"),
        ("cell", "E4", "no pump can reach E4, which is sea"),
        ("cell", "J1", 'no cell "J1"'),
        ("actions", "douse", "is not an action"),
        ("actions", "douse 5 (van)", "does not list"),
        ("xp", "lots", "whole number"),
    ],
)
def test_an_impossible_card_is_refused_by_row(column, value, reason):
    cards = frame("cards", [CARDS[4], CARDS[0]]).astype(object)
    cards.loc[1, column] = value
    with pytest.raises(pt.ContentError, match=f'cards, row 2, column "{column}": .*{reason}'):
        game().replace(cards=cards)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ({"dice": DICE[1:]}, "cards, row 1, .*no die for a pump"),
        ({"dice": [*DICE, DICE[0]]}, "row 5, .*row 1 has the same"),
        ({"dice": [*DICE, ("van", "fog", "", "d0")]}, 'row 5, column "die"'),
        ({"dice": [*DICE, ("van", "fog", "", "1000000d1000000")]}, "not a usable die"),
        (
            {"cards": [(*CARDS[0][:5], "pump + van", "douse 5 (pump)", 1)]},
            "a van that no action needs",
        ),
        ({"units": [("P1", "pump", "SDIS", "land", "A3")]}, "A3 is sea"),
        ({"board": ["####", "#x##"]}, 'row 2, column "B"'),
        ({"board": ["####", "###"]}, "row 2: 3 cells"),
        ({"board": ["#" * 301]}, "limit"),
    ],
)
def test_unusable_content_is_refused(content, reason):
    with pytest.raises(pt.ContentError, match=reason):
        game(**content)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"out": {"P1": ("B1", 1)}}, "needs a mission"),
        ({"out": {"P1": ("B2", 0)}}, "no route home"),
        ({"out": {"V1": ("B1", 0)}}, "no use for V1"),
        ({"deck": ["FIRE"]}, "already at"),
    ],
)
def test_a_bad_position_is_refused(position, reason):
    with pytest.raises(pt.ContentError, match=reason):
        table("FIRE", **position)
