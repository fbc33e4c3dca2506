import random

import networkx as nx
import pytest
from city import LINE, listed, play, shuttle, table

import playtest as pt

# Two ways from 1 to 4, by 2 or by 3; the other stations trail off behind 4.
FORK = [(1, 2), (1, 3), (2, 4), (3, 4), *LINE[3:]]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_shuttle_moves_up_to_its_level(level):
    assert listed(table(level=level), "move") == [f"move 0a {2 + n}" for n in range(level)]


def test_own_stations_take_no_step_even_when_none_is_left():
    match = table(markers={"2": 0, "4": 0, "5": 0})
    assert listed(match, "move") == ["move 0a 2", "move 0a 3", "move 0a 4", "move 0a 5"]


def test_a_turn_has_two_actions_which_one_shuttle_may_use():
    match = play(table(), "move 0a 2", "move 0a 3")
    with pytest.raises(pt.IllegalMove, match="No action is left"):
        match.play("move 0a 4")


def test_actions_per_turn():
    match = play(table(rules={"actions_per_turn": 3}), "move 0a 2", "move 0a 3", "move 0a 4")
    assert listed(match, "move") == []


def test_crossing_an_opponents_station_pays_its_owner():
    assert play(table(markers={"2": 1}, level=2), "move 0a 3").scores == (10, 11, 10)


def test_each_station_entered_pays_and_the_one_left_does_not():
    match = table(markers={"1": 2, "2": 1, "3": 1, "4": 2}, level=3, rules={"toll": 2})
    assert play(match, "move 0a 4").scores == (10, 14, 12)


def test_without_toll_on_arrival_the_last_station_is_free():
    match = table(markers={"2": 1, "3": 2}, level=2, rules={"toll_on_arrival": False})
    assert play(match, "move 0a 3").scores == (10, 11, 10)


def test_a_mover_who_pays_needs_the_points():
    match = table(
        markers={"2": 1, "3": 2}, level=3, scores=[1, 0, 0], rules={"toll_payer": "mover"}
    )
    assert listed(match, "move") == ["move 0a 2"]
    with pytest.raises(pt.IllegalMove, match="cannot afford the tolls, which come to 2"):
        match.play("move 0a 3")
    assert play(match, "move 0a 2").scores == (0, 1, 0)


def test_routes_that_pay_different_opponents_are_each_listed():
    match = table(lines=FORK, level=2, markers={"2": 1, "3": 2})
    assert listed(match, "move 0a 4") == ["move 0a 4 via 2", "move 0a 4 via 3"]
    assert play(match.branch(), "move 0a 4 via 3").scores == (10, 10, 11)
    assert play(match.branch(), "move 0a 4").scores == (10, 11, 10)  # a tie goes by board order


def test_a_dearer_route_is_not_listed_but_may_be_played():
    match = table(lines=FORK, level=2, markers={"2": 1})
    assert listed(match, "move 0a 4") == ["move 0a 4"]
    assert play(match.branch(), "move 0a 4").scores == (10, 10, 10)
    assert play(match, "move 0a 4 via 2").scores == (10, 11, 10)
    assert match.history().move.tolist() == ["move 0a 4 via 2"]


def test_without_via_the_route_that_pays_least_is_taken():
    lines = [(1, 2), (2, 3), (3, 5), (1, 4), *LINE[3:]]
    match = table(lines=lines, level=3, markers={"2": 1, "3": 1, "4": 2})
    assert listed(match, "move 0a 5") == ["move 0a 5 via 4", "move 0a 5 via 2 3"]
    assert play(match, "move 0a 5").scores == (10, 10, 11)


def test_with_no_toll_one_route_is_listed():
    match = table(lines=FORK, level=2, markers={"2": 1, "3": 2}, rules={"toll": 0})
    assert listed(match, "move 0a 4") == ["move 0a 4"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("move 0a 1 via 2", "never comes back"),
        ("move 0a 4 via 2 1 3", "never comes back"),
        ("move 0a 3 via 2", "No line joins 2 and 3"),
        ("move 0a 5 via 2 4", "takes 3 steps"),
        ("move 0a 5", "is level 2"),
        ("move 0a 1", "another station"),
        ("move 1a 4", "not seat 0's"),
        ("move 0z 4", 'no shuttle "0z"'),
        ("move 0a 99", 'no station "99"'),
        ("move 0a", 'written "move SHUTTLE STATION"'),
        ("move 0a 4 via", 'written "move SHUTTLE STATION"'),
        ("mvoe 0a 4", 'Did you mean "move"'),
        ("open 1", "Set-up is over"),
        ('move 0a "4', "double quotes"),
    ],
)
def test_a_refusal_names_its_rule_and_changes_nothing(move, reason):
    match = table(lines=FORK, shuttles=[shuttle("0a", 1, 2), shuttle("1a", 2)])
    before = match.branch()
    with pytest.raises(pt.IllegalMove, match=reason):
        match.play(move)
    assert match == before


@pytest.mark.parametrize("seed", range(40))
def test_the_listed_routes_are_those_that_brute_force_finds(seed):
    draw = random.Random(seed)
    lines = LINE + [tuple(draw.sample(range(1, 13), 2)) for _ in range(7)]
    owner = {at: draw.randrange(3) for at in draw.sample(range(1, 13), 9)}
    start, level, board = draw.randint(1, 12), draw.randint(1, 4), nx.Graph(lines)
    expected = set()
    for goal in set(board) - {start}:
        shortest = {}
        for _, *path in sorted(nx.all_simple_paths(board, start, goal), key=lambda p: (len(p), p)):
            holders = [owner.get(at) for at in path]
            if len(path) - holders.count(0) <= level:
                shortest.setdefault((holders.count(1), holders.count(2)), path[:-1])
        kept = [
            via
            for tolls, via in shortest.items()
            if not any(o != tolls and o[0] <= tolls[0] and o[1] <= tolls[1] for o in shortest)
        ]
        for via in kept:
            route = f" via {' '.join(map(str, via))}" if len(kept) > 1 else ""
            expected.add(f"move 0a {goal}{route}")
    moves = listed(table(lines=lines, at=start, level=level, markers=owner), "move")
    assert sorted(moves) == sorted(expected)
