"""`pt.as_pettingzoo`."""

import sys

import pytest
from pettingzoo.test import api_test, seed_test

import playtest as pt

# Its advice for plain arrays does not apply to an observation that comes with a mask.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("name", ["pig", "tictactoe", "envoy", "meadow", "whist", "wildfire"])
def test_it_passes_pettingzoos_own_test(name, capsys):
    api_test(pt.as_pettingzoo(name), num_cycles=200)
    assert "Passed API test" in capsys.readouterr().out


def test_it_plays_the_game_that_a_match_with_that_seed_does():
    seed_test(lambda: pt.as_pettingzoo("pig"))
    env, match, rewards = pt.as_pettingzoo("whist"), pt.Match("whist", seed=7), {}
    env.reset(seed=7)
    for agent in env.agent_iter():
        observation, rewards[agent], is_over, *_ = env.last()
        if is_over:
            env.step(None)
            continue
        assert agent == f"player_{match.player}"
        legal = observation["action_mask"].nonzero()[0]
        assert {env.moves[action] for action in legal} == set(match.moves)
        match.play(env.moves[legal[0]])
        env.step(legal[0])
    assert rewards == {f"player_{seat}": float(seat in match.winners) for seat in range(4)}


def test_mistakes_are_named(monkeypatch):
    env = pt.as_pettingzoo("tictactoe")
    with pytest.raises(pt.PlaytestError, match=r"reset\(\) first"):
        env.step(4)
    env.reset()
    with pytest.raises(pt.IllegalMove, match=r"mark 4. is not legal"):
        env.step("mark 4")
    env.step(4)
    with pytest.raises(pt.IllegalMove, match="action 4 is not legal"):
        env.step(4)
    with pytest.raises(pt.PlaytestError, match="9 legal moves, and only 5 actions"):
        pt.as_pettingzoo("tictactoe", actions=5).reset()
    monkeypatch.delitem(sys.modules, "playtest.environment.aec")
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(pt.PlaytestError, match=r"playtest-kit\[pettingzoo\]"):
        pt.as_pettingzoo("pig")
