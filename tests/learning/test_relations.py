"""What a move is about, in positions that can be worked out by hand."""

from dataclasses import replace
from functools import cache

import pytest
from plain_boards import Dropped, Gems, InADict, InRows, InText, Patrol
from yardsticks.connect_four import ConnectFour
from yardsticks.hex import Hex, PlainHex
from yardsticks.railways import Railways
from yardsticks.reversi import Reversi

import playtest as pt
from playtest.encoding.encoder import Encoder
from playtest.encoding.relations.columns import ONE
from playtest.encoding.survey import Survey
from playtest.learning.network import Batch

survey_of = cache(Survey)


def relations(match):
    """By move, those that are not 0."""
    table, vocabulary = match.timeline.now.table, survey_of(match.game).vocabulary
    seen, moves = table.rules.observe(table.state, table.seat), table.legal()
    (first := Encoder(vocabulary, table.rules)).encode(seen, table.seat, moves)
    names = (*vocabulary.of_relations, *first.relations.columns.unnamed)
    encoder = Encoder(replace(vocabulary, of_relations=names), table.rules)
    rows = Batch.of([encoder.encode(seen, table.seat, moves)]).relations.tolist()
    return {
        str(move): {name: value for name, value in zip(names, row, strict=True) if value}
        for move, row in zip(moves, rows, strict=True)
    }


def having(match, name):
    return {move: row[name] for move, row in relations(match).items() if name in row}


def after(game, *moves, **settings):
    match = pt.Match(pt.load(game, **settings))
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize("kind", [InRows, InText, InADict, Dropped])
def test_a_plain_grid_is_found_however_it_is_written(kind):
    rules = pt.load(kind).rules
    match = after(kind, *(rules.move(*cell) for cell in ((0, 0), (4, 0), (1, 0), (4, 1))))
    assert having(match, "own cell: wins") == {str(rules.move(2, 0)): 1}
    assert having(match, "rival cell: wins") == {str(rules.move(4, 2)): 1}
    assert survey_of(match.game).vocabulary.layout.falls == (kind is Dropped)


def test_a_drop_knows_the_cell_that_it_opens():
    match = after(
        ConnectFour, *(f"drop {at}" for at in ("A6", "B6", "G6", "A5", "C6", "B5", "G5", "C5"))
    )
    assert having(match, "rival cell above: wins") == {"drop D6": 1}


@pytest.mark.parametrize(
    ("kind", "cells", "gap"),
    [(Hex, ("B1", "A1", "B2", "A2", "B4", "A4"), "B3"), (PlainHex, (1, 0, 5, 4, 13, 12), 9)],
)
def test_a_cell_knows_that_it_completes_a_path(kind, cells, gap):
    match = after(kind, *(f"place {cell}" for cell in cells), size=4)
    assert having(match, "cell to own path: no way round") == {f"place {gap}": 1}
    assert set(having(match, "own path: stones to go").values()) == {1}


def test_a_resource_knows_which_cards_it_brings_within_means():
    """With one ruby, the Ring lacks one token and the Vase three. The Throne counts for least."""
    found = relations(after(Gems))
    assert found["take ruby"]["own prospects: nearness"] == ONE // 2 + ONE // 8 + 1
    assert having(after(Gems), "if gained: within means") == {"take ruby": 1}
    assert found["take jade"]["if gained: points near"] == 3 * (ONE // 4 - ONE // 8)


def test_a_card_knows_its_cost_for_each_seat():
    row = relations(after(Gems, "take ruby", "take ruby"))["buy Ring"]
    assert (row["cost: to pay"], row["cost: a rival is short"]) == (2, 1)
    assert row["column points"] == ONE


def test_a_step_on_a_plain_map_knows_what_it_nears():
    """A pull is seven tenths for each step, and the cubes lie two steps from B."""
    change = having(after(Patrol), "change in tokens cubes: strongest pull")
    expected = {"walk A": 9 * (0.7**3 - 0.7**2), "walk C": 9 * (0.7 - 0.7**2)}
    assert {move: each / ONE for move, each in change.items()} == pytest.approx(expected, abs=0.1)


def test_a_card_knows_whether_it_would_win_the_trick():
    hands = [["9H"], ["2H", "QH", "AH"], ["3C"], ["4C"]]
    zones = {"hand": hands, "deck": []}
    match = pt.Match("whist", position={"zones": zones, "trumps": "spades"})
    match.play("play 9H")
    assert having(match, "played to a trick: wins") == {"play QH": 1, "play AH": 1}
    assert having(match, "played to a trick: wins with a lower card") == {"play AH": 1}


def test_a_placement_knows_what_it_would_score():
    match, checked = pt.Match("meadow", seed=3), 0
    for _ in range(25):
        match.step("gardener")
    seat, found = match.player, relations(match)
    for move, row in found.items():
        other = match.branch()
        other.play(move)
        assert row.get("placement: size times marks", 0) == other.scores[seat] - match.scores[seat]
        checked += "placement: size times marks" in row
    assert checked


def test_a_ticket_knows_its_length():
    """Each ticket of Railways is worth the length of its shortest route."""
    match = pt.Match(pt.load(Railways), seed=1)
    points = match.game.content.tickets.set_index("id").points
    expected = {str(move): points[move.args[0]] for move in match.moves}
    assert having(match, "route: length to go") == expected


def test_a_move_is_tried_where_only_that_shows_its_points():
    """Each opening move adds a disc and turns one."""
    assert set(having(after(Reversi), "standing: own").values()) == {2 * ONE}
    assert set(having(after(Reversi), "standing: the others'").values()) == {-ONE}


def test_features_can_add_a_relation():
    class Told(Gems):
        def features(self, observation, seat):
            return {"shine": {"jade": 0.5}}

    assert having(after(Told), "features shine of it") == {"take jade": ONE // 2}
