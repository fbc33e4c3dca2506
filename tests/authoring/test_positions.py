"""An id comes back from a position as the number or the text that it was."""

import json

import pytest
from older_games import Numbered, Solo

import playtest as pt


def state_of(match):
    return match.timeline.now.table.state


def through_json(match, seed=0):
    return pt.Match(match.game, seed, position=json.loads(json.dumps(match.position())))


class Keyed(Solo):
    def setup(self, chance):
        return {"fields": [{}], "towns": {"north": {}}, "note": None, "score": 0, "turn": 0}

    def apply(self, state, move, chance, log):
        state["fields"][0].update({7: "wheat", "8": "oats", -1: "rye"})
        state["towns"]["north"][3] = {4: 5}
        state["note"] = {1: [{2: "x"}]}
        state["turn"] += 1


@pytest.mark.parametrize("rules", [Numbered, Keyed])
def test_keys_that_set_up_lacks_come_back_as_they_were(rules, tmp_path):
    match = pt.Match(rules, 1)
    for _ in range(3):
        match.play("go")
    twin = through_json(match)
    twin.save(tmp_path / "match.json")
    loaded = pt.Match.load(tmp_path / "match.json", game=rules)
    for other in (twin, loaded, pt.Match(rules, position=match.position())):
        assert state_of(other) == state_of(match)
        if rules is Numbered:
            assert set(state_of(other)["zones"].counts("supply")) == {"coin", 10, 11, 12}


def test_a_number_that_is_typed_as_a_key_is_one_after_saving_too(tmp_path):
    pt.Match(Keyed, position={"towns": {"north": {3: 1, "4": 2}}}).save(tmp_path / "match.json")
    loaded = pt.Match.load(tmp_path / "match.json", game=Keyed)
    assert state_of(loaded)["towns"] == {"north": {3: 1, "4": 2}}


def test_a_deck_of_numbers_and_words_comes_back_whatever_was_dealt():
    class Mixed(Keyed):
        def setup(self, chance):
            deck = pt.Deck([1, 2, 3, "skip", "wild", "turn"], hands=1)
            deck.deal(0, chance)
            return {"deck": deck, "score": 0, "turn": 0}

    for seed in range(8):
        match = pt.Match(Mixed, seed)
        assert vars(state_of(through_json(match))["deck"]) == vars(state_of(match)["deck"])
    with pytest.raises(pt.ContentError, match="score must be like 0"):
        pt.Match(Mixed, position={"score": "many"})
