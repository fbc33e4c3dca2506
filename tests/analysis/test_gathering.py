"""Batches become the same frames wherever they were cut."""

import pickle

import pandas as pd
from toys import Forage

import playtest as pt


class Odd(Forage):
    def facts(self, state, log):
        score = state["scores"][0]
        facts = {"won": [score > 21] * 2, "huge": [2**40 * (score > 27)] * 2}
        facts["points_luck"] = [float(score), 0.0]
        facts["points_half"] = [0.5 * (score > 27), 1.0]
        return facts | ({"rare": [True, False], "word": ["a", "b"]} if score > 27 else {})


def test_a_column_widens_to_hold_a_later_game():
    results = pt.simulate(Odd, 60, bots="random", workers=1)
    games = results.games
    kinds = {"won": "bool", "huge": "int64", "points_luck": "int32", "points_half": "float64"}
    kinds |= {"rare": "int32", "word": "object", "seat": "int32"}
    assert games.dtypes[list(kinds)].astype(str).to_dict() == kinds
    first = games[games.seat == 0]
    assert first.word.tolist() == ["a" if score > 27 else 0 for score in first.score]
    assert first.huge.tolist() == [2**40 * (score > 27) for score in first.score]
    assert set(results.curves.dtypes.astype(str)) == {"int32"}


def test_frames_can_be_edited_and_pickled():
    results = pt.simulate("pig", 5, workers=1)
    copy = pickle.loads(pickle.dumps(results))
    pd.testing.assert_frame_equal(copy.curves, results.curves)
    results.curves.loc[0, "score"] = results.games.loc[0, "score"] = 10**6
    assert results.curves.score[0] == results.games.score[0] == 10**6
