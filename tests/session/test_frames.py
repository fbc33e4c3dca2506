"""A viewer's whole frame stays the same when only what it cannot know changes."""

import random
from collections import defaultdict
from dataclasses import replace

import pytest

import playtest as pt
from playtest.core.pieces.piles import WATCHER
from playtest.core.watching import observation_of
from playtest.session import Session
from playtest.session.selection import Selection


class Gamble(pt.Rules):
    """Plain hands, whose best card is its owner's secret score."""

    def setup(self, chance):
        deck = chance.sample(range(1, 8), 7)
        return {"deck": deck[4:], "hands": [deck[:2], deck[2:4]], "discards": [], "turn": 0}

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        return [pt.Move("swap", card) for card in sorted(state["hands"][self.player(state)])]

    def apply(self, state, move, chance, log):
        hand = state["hands"][self.player(state)]
        hand.remove(move.args[0])
        hand.append(state["deck"].pop())
        state["discards"].append(move.args[0])
        state["turn"] += 1

    def scores(self, state):
        return [max(hand) for hand in state["hands"]]

    def result(self, state):
        return None if state["deck"] else pt.highest_wins(self.scores(state))


GAMES = [pt.load("envoy", players=2), pt.load("bazaar"), pt.load("foundry"), pt.load(Gamble)]


def whole_frame(match, viewer):
    frame = Session(match, ["person"] * match.game.seats).frame(viewer)
    scene, view = frame.scene(), frame.view
    charts = [view.chart(value) for value in view.chart_values()]
    words = frame.prompt(Selection(scene)), frame.moves(scene), frame.log(100), frame.uncover
    return scene, words, frame.standings(), view.caption, view.odds(), charts


def played(game, seed, moves):
    match, lot = pt.Match(game, seed), random.Random(seed)
    for _ in range(moves):
        before = match.branch()
        match.play(lot.choice(match.moves))
        if match.is_over:
            return before
    return match


def observed(step, viewer):
    rules = step.table.rules
    return repr(rules.position(observation_of(rules, step.table.state, viewer)))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_dealing_the_unknown_cards_again_changes_nothing_in_a_frame(game, monkeypatch):
    changed = 0
    for seed in range(8):
        match = played(game, seed, moves=3 * seed)
        now, rules = match.timeline.now, match.timeline.now.table.rules
        # A deal for a watcher wipes what the seats know of zones, so the next test covers those.
        has_zones = hasattr(now.table.state, "zones")
        for viewer in (*range(game.seats), *[WATCHER] * (not has_zones)):
            before, table = whole_frame(match, viewer), now.table.fork(rules, pt.Chance())
            seen = observation_of(rules, table.state, viewer)
            table.state = rules.determinize(seen, pt.Luck(seed))
            changed += rules.position(table.state) != rules.position(now.table.state)
            with monkeypatch.context() as patch:
                for name, value in vars(replace(now, table=table, numbers={})).items():
                    patch.setitem(vars(now), name, value)
                assert whole_frame(match, viewer) == before
    assert changed >= 12


@pytest.mark.parametrize("game", [GAMES[0], GAMES[-1]], ids=lambda game: game.name)
@pytest.mark.parametrize("viewer", [0, 1, WATCHER])
def test_matches_that_a_viewer_cannot_tell_apart_have_one_frame_down_to_the_log(game, viewer):
    alike = defaultdict(dict)
    for seed in range(400):
        match = played(game, seed, moves=1)
        line = match.timeline.line()
        known = tuple((step.move, observed(step, viewer)) for step in line)
        if not any("shuffle" in said.lower() for said in match.log()):  # which hides what was shown
            alike[known][observed(line[-1], None)] = match
    groups = [list(matches.values()) for matches in alike.values() if len(matches) > 1]
    assert len(groups) >= 5
    for first, second, *_ in groups[:12]:
        assert whole_frame(first, viewer) == whole_frame(second, viewer)
