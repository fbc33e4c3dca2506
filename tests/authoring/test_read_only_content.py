"""Every match of a game shares its content, so the rules cannot change it."""

import copy
import pickle

import pytest
from older_games import Solo

import playtest as pt


class Furnished(Solo):
    Content = {
        "cards": pt.table(
            [{"id": "a", "cost": 1, "tags": ""}],
            {"id": str, "cost": int, "tags": str},
            optional={"tags": []},
        ),
        "map": pt.network([("x", "y"), ("y", "z")]),
        "field": pt.grid([".#"], {".": "grass", "#": "wall"}),
        "tiles": pt.grid([["21", "1"]], {"21": "forest", "1": "grass"}),
    }

    def setup(self, chance):
        return {"card": self.content["cards"].by_id["a"], "score": 0, "turn": 0}

    def apply(self, state, move, chance, log):
        state["card"]["cost"] += 1
        state["score"] += state["card"]["cost"]
        state["turn"] += 1


WRITES = [
    "content['cards'].by_id['a']['cost'] = 0",
    "content['cards'].by_id['a'].update(cost=0)",
    "content['cards'].by_id.pop('a')",
    "content['cards'].by_id['a']['tags'].append('worn')",
    "next(iter(content['cards']))['tags'] += ['worn']",
    "content['cards'].rows = ()",
    "del content['cards']",
    "content['cards'] = []",
    "content['map'].beside('y').remove('x')",
    "content['map'].ids[0] = 'w'",
    "content['field'].rows[0][0] = '#'",
    "content['field'].rows[0] = '##'",
    "content['tiles'].rows[0][0] = '1'",
]


@pytest.mark.parametrize("write", WRITES)
def test_a_write_is_refused_here_and_in_a_worker(write):
    game = pt.load(Furnished)
    assert game.rules.content["cards"].by_id["a"] == {"id": "a", "cost": 1, "tags": []}
    for each in (game, pickle.loads(pickle.dumps(game))):
        with pytest.raises(pt.RulesError, match="Make a copy"):
            exec(write, {"content": each.new_rules().content})


@pytest.mark.parametrize("copied", [dict, copy.copy, copy.deepcopy, lambda row: row.copy()])
def test_a_row_in_the_state_is_changed_only_once_it_is_copied(copied):
    class Copies(Furnished):
        def setup(self, chance):
            state = super().setup(chance)
            return {**state, "card": copied(state["card"])}

    with pytest.raises(pt.RulesError, match="Make a copy"):
        pt.simulate(Furnished, 2, workers=1)
    assert pt.simulate(Copies, 2, workers=1).games["score"].tolist() == [2 + 3 + 4 + 5 + 6 + 7] * 2


def test_what_is_handed_out_is_the_users_own():
    game = pt.load(Furnished)
    game.content.cards["tags"][0].append("worn")
    next(iter(game.rules.content["cards"]))["cost"] = 9
    assert game.content.cards.to_numpy().tolist() == [["a", 1, []]]
