"""What holds for every shipped game, at random parameters, under random and greedy play."""

import random
from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.session.selection import Selection

# Limits that keep one example quick.
CAPS = {"max_rounds": 25, "round_limit": 25, "goal": 60, "bag_size": 40}
each_game = pytest.mark.parametrize("name", pt.available())


def value_of(param):
    if isinstance(param.default, bool):
        return st.booleans()
    if isinstance(param.default, pt.Die):
        return st.sampled_from(["d6", "2d6", "d20", "d8+1", "[1,1,2,3,5,8]"])
    if param.choices:
        return st.sampled_from(param.choices)
    return st.integers(param.range[0], min(param.range[1], CAPS.get(param.name, param.range[1])))


def some_game(data, name):
    declared = pt.load(name).params.declared()
    values = {key: value_of(param) for key, param in declared.items()}
    capped = {key: values.pop(key) for key in ("max_rounds", "round_limit") if key in values}
    try:
        return pt.load(name, **data.draw(st.fixed_dictionaries(capped, optional=values)))
    except pt.ParameterError:
        assume(False)


def some_match(data, name, moves=120):
    """A match with, now and then, a live change of rules and a branch."""
    game, seed = some_game(data, name), data.draw(st.integers(0, 10**6))
    match, draw = pt.Match(game, seed), random.Random(seed)
    live = [param for param in game.params.declared().values() if param.live]
    for _ in range(draw.randint(1, moves)):
        if match.is_over:
            break
        match.step(draw.choice(["random", "greedy", "greedy"]))
        if draw.random() < 0.03:
            match.undo()
        if live and draw.random() < 0.03:
            param = draw.choice(live)
            before = match.branch()
            try:
                match.retune(**{param.name: data.draw(value_of(param))})
            except pt.ParameterError:
                assert match == before
    return match


@each_game
@settings(max_examples=25)
@given(data=st.data())
def test_every_listed_move_applies_by_its_text(name, data):
    match = some_match(data, name)
    texts = [str(move) for move in match.moves]
    assert len(set(texts)) == len(texts)
    assert bool(texts) != match.is_over
    position = match.position()
    for text in texts:
        other = match.branch()
        other.play(text)
        assert other.timeline.now.move == text
    assert match.position() == position


@each_game
@settings(max_examples=15)
@given(data=st.data())
def test_undo_then_redo_is_the_identity(name, data):
    match = some_match(data, name)
    before, seen = match.branch(), []
    while match.timeline.at:
        seen.append((match.position(), match.game, match.player, match.round))
        match.undo()
    assert match.position() == pt.Match(match.game, match.seed).position()
    for expected in reversed(seen):
        match.redo()
        assert (match.position(), match.game, match.player, match.round) == expected
    assert match == before


@each_game
@settings(max_examples=15)
@given(data=st.data())
def test_a_saved_match_reloads_equal_and_plays_on_alike(name, data, tmp_path_factory):
    match, path = some_match(data, name), tmp_path_factory.mktemp("saved") / "match.json"
    match.save(path)
    loaded = pt.Match.load(path)
    assert loaded == match
    assert (loaded.game, loaded.lines, loaded.log()) == (match.game, match.lines, match.log())
    for _ in range(30):
        if not match.is_over:
            assert loaded.step("random") == match.step("random")
    assert loaded.position() == match.position()


@each_game
@settings(max_examples=25)
@given(data=st.data())
def test_a_position_gives_the_same_table(name, data):
    match = some_match(data, name)
    twin = pt.Match(match.game, position=match.position())
    assert twin.position() == match.position()
    assert (twin.moves, twin.scores, twin.player) == (match.moves, match.scores, match.player)


def ids_in(data):
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from ids_in(item)
    else:
        yield data


# These have copies of a card, or name one outside its zone. tests/pieces counts theirs.
WITH_COPIES = {"foundry", "envoy", "caravan", "wildfire", "meadow", "whist"}


@pytest.mark.parametrize("name", sorted({*pt.available()} - WITH_COPIES))
@settings(max_examples=20)
@given(data=st.data())
def test_tiles_and_cards_are_conserved(name, data):
    match = some_match(data, name, moves=300)
    tables = [
        getattr(match.game.content, t) for t in ("tiles", "cards") if t in dir(match.game.content)
    ]
    pieces = {id for table in tables for id in table["id"]}

    def in_play():
        return Counter(id for id in ids_in(match.position()) if id in pieces)

    at_end = in_play()
    match.goto(0)
    assert in_play() == at_end
    assert set(at_end.values()) == ({1} if pieces else set())


@each_game
@settings(max_examples=12)
@given(data=st.data(), bot=st.sampled_from(["random", "greedy"]))
def test_scores_are_the_sum_of_their_sources(name, data, bot):
    game = some_game(data, name)
    results = pt.simulate(game, games=2, bots=bot, workers=1)
    games, start = results.games, pt.Match(game).scores[0]
    assert (games.filter(regex="^points_").sum(axis=1) + start).tolist() == games.score.tolist()
    last = results.curves.groupby(["game", "seat"]).last()
    assert last.score.tolist() == games.score.tolist()
    assert last["round"].tolist() == games["rounds"].tolist()
    assert results.match(1).scores == tuple(games[games.game == 1].score)


@each_game
@settings(max_examples=20)
@given(data=st.data())
def test_every_legal_move_can_be_clicked(name, data):
    """In the game's own view, before the kit adds a button for any move that it left out."""
    match = some_match(data, name)
    table = match.timeline.now.table
    scene, reached = table.rules.view(table.state, match.player), set()
    scene = scene or scene_for(match.timeline.now, match.player)
    for target in scene.targets:
        selection, played = Selection(scene), None
        for spot in target.clicks:
            assert spot in selection.spots
            played = selection.click(spot)
        assert played == target or target in selection.buttons()
        reached.add(target.move)
    assert reached >= set(match.moves)
    assert {target.move for target in scene_for(match.timeline.now, match.player).targets} == set(
        match.moves
    )
