"""One overridden step changes the listed routes, typed routes and the bot's distances alike."""

import pytest
from city import BAG, LINE, game, listed, play, shuttle

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.games.uchropolis import UchroPolis


class NoFreePassage(UchroPolis):
    def steps_to_enter(self, state, seat, station):
        return 1


class Floods(UchroPolis):
    """In even rounds, entering station 3 takes two steps."""

    def steps_to_enter(self, state, seat, station):
        if self.city.ids[station] == "3" and state.round % 2 == 0:
            return 2
        return super().steps_to_enter(state, seat, station)


def table(kind, *, level=1, tile=None, lines=LINE, **position):
    small = game(lines)
    content = {"board": small.content.board, "tiles": small.content.tiles}
    position = {"shuttles": [shuttle("0a", 1, level, tile)], "bag": BAG, **position}
    return pt.Match(pt.load(kind, **content, **vars(small.params)), position=position)


def test_listed_and_typed_routes_obey_it():
    match = table(NoFreePassage, level=2, markers={"2": 0, "3": 0})
    assert listed(match, "move") == ["move 0a 2", "move 0a 3"]
    with pytest.raises(pt.IllegalMove, match="takes 3 steps, and the shuttle is level 2"):
        match.play("move 0a 4 via 2 3")
    with pytest.raises(pt.IllegalMove, match="level 2"):
        match.play("move 0a 4")
    assert "move 0a 5" in listed(table(UchroPolis, level=2, markers={"2": 0, "3": 0}))


def test_it_may_depend_on_more_than_the_markers():
    match = table(Floods, level=2)
    assert listed(match, "move") == ["move 0a 2", "move 0a 3"]
    play(match, "end", "end", "end")
    assert listed(match, "move") == ["move 0a 2"]
    play(match, "end", "end", "end")
    assert listed(match, "move") == ["move 0a 2", "move 0a 3"]


# From 1 to 4: by one's own 5, 6, 7 and 8, or by 2 and 3.
RING = [(1, 2), (2, 3), (3, 4), (1, 5), (5, 6), (6, 7), (7, 8), (8, 4), (4, 9), *LINE[8:]]


@pytest.mark.parametrize(("kind", "way"), [(UchroPolis, "4"), (NoFreePassage, "2")])
def test_the_bot_takes_the_way_that_is_shortest_under_it(kind, way):
    markers = dict.fromkeys("5678", 0)
    match = table(kind, tile="O", lines=RING, markers=markers, scores=[0, 0, 0])
    values = match.explain().table["value"].filter(like="move")
    assert values.idxmax() == f"move 0a {way}"


def test_the_bot_follows_it_from_round_to_round():
    # From 1 to 4, by 3 in two steps or by 2 and 5 in three. The flood turns 3 into a dead end.
    class Sinks(Floods):
        def steps_to_enter(self, state, seat, station):
            return super().steps_to_enter(state, seat, station) ** 3

    lines = [(1, 3), (3, 4), (1, 2), (2, 5), (5, 4), *LINE[4:]]
    match, seen = table(Sinks, tile="O", lines=lines, scores=[0, 0, 0]), []
    bot = UchroPolis.bots(match.game.rules)["greedy"]()  # one bot, which remembers distances
    for _ in range(2):
        seen.append(match.explain(bot).table["value"]["move 0a 2"] > 0)
        play(match, "end", "end", "end")
    assert seen == [False, True]


def test_whole_games_under_it_reach_the_workers():
    house, plain = (pt.simulate(kind, 6, workers=2) for kind in (NoFreePassage, UchroPolis))
    assert house.games["finished"].all()
    assert house.games["score"].tolist() != plain.games["score"].tolist()
    assert house.match(3).scores == tuple(house.games.query("game == 3")["score"])


@pytest.mark.parametrize("steps", [-1, 0.5])
def test_steps_that_cannot_be_are_refused_by_name(steps):
    class Backwards(UchroPolis):
        def steps_to_enter(self, state, seat, station):
            return steps

    with pytest.raises(pt.RulesError, match=f"steps_to_enter.*0 or more, not {steps}"):
        listed(table(Backwards))


def test_the_board_does_not_promise_a_free_passage_that_is_gone():
    def tip(kind):
        match = table(kind, markers={"2": 0})
        return next(
            spot.tip
            for spot in scene_for(match.timeline.now, None).spots
            if spot.name == "station 2"
        )

    assert ("without a step" in tip(UchroPolis), "without" in tip(NoFreePassage)) == (True, False)
