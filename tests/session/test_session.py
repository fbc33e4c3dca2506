"""A session by itself: no widgets, no threads, and waiting that the test controls."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from toys import Forage, Race

import playtest as pt
from playtest.session import Services, Session
from playtest.session.advice import NoReasons

PEOPLE = ["person", "person"]


class ByHand:
    """Waiting that does nothing until the test says so."""

    def __init__(self):
        self.thought = self.pause = None

    def ask(self, thought, pause=0):
        self.thought, self.pause = thought, pause

    def cancel(self):
        self.thought = None


def held(game, seats):
    waiting = {"bots": ByHand(), "advice": ByHand()}
    return Session(pt.Match(game), seats, Services(waiting.__getitem__)), *waiting.values()


def played(session):
    return [step.move for step in session.match.timeline.past()[1:]]


def test_it_plays_a_whole_game_with_no_frames_widgets_or_threads():
    code = """
import sys, _thread, threading
for name in ("pandas", "numpy", "ipywidgets", "altair", "loky"):
    sys.modules[name] = None
threading.Thread.start = _thread.start_new_thread = None
import playtest as pt
from playtest.session import Session
session = Session(pt.Match(pt.load("pig", goal=20)))
while (view := session.view(0)).player is not None:
    view.scene(), view.log(9), view.odds(), view.chart("lead")
    session.submit(0, view.step, view.moves[0])
print(view.status)
"""
    said = subprocess.check_output([sys.executable, "-P", "-c", code], text=True)
    assert said.startswith("seat 1 wins")  # seat 0 never holds


def test_a_move_needs_the_seat_to_decide_and_the_step_that_it_saw():
    session = Session(pt.Match(pt.load(Forage)), PEOPLE)
    first = session.view(0).step
    with pytest.raises(pt.IllegalMove, match="seat 0 is to decide"):
        session.submit(1, first, "left")
    with pytest.raises(pt.IllegalMove, match="not one of the legal moves"):
        session.submit(0, first, "fly")
    session.submit(0, first, "left")
    with pytest.raises(pt.IllegalMove, match="the table has changed"):
        session.submit(1, first, "left")
    assert played(session) == ["left"]
    session.transport.back("move")
    session.submit(0, first, "right")  # the same table again
    assert (played(session), len(session.match.lines)) == (["right"], 2)


def test_a_step_of_other_rules_or_of_another_match_is_another_step():
    session = Session(pt.Match(pt.load(Forage)), PEOPLE)
    steps = [session.step]
    for bonus in (1, 2):  # one drag, so the second takes the place of the first
        session.change({"bonus": bonus})
        steps.append(session.step)
    session.put_on_table(pt.Match(pt.load(Forage)))
    assert len({*steps, session.step}) == 4


def test_a_view_has_only_what_its_seat_may_know():
    session = Session(pt.Match(pt.load("bazaar")), ["person"] * 3)
    for _ in range(25):
        session.transport.forward("move")
    match, told = session.match, []
    hands = match.position()["deck"]["hands"]
    assert all(hands)
    for seat in range(3):
        view = session.view(seat)
        assert view.moves == (match.moves if seat == match.player else [])
        scene = view.scene()
        assert {target.move for target in scene.targets} == set(view.moves)
        for owner, hand in enumerate(hands):
            assert all((f"card {card}" in str(scene.spots)) == (owner == seat) for card in hand)
        told.append([sentence for entry in view.log(99) for sentence in entry.sentences])
    everything = [sentence for entry in session.view(None).log(99) for sentence in entry.sentences]
    assert all(set(each) < set(everything) for each in told)
    with pytest.raises(pt.IllegalMove, match="secret from seat"):
        session.advice.hint((match.player + 1) % 3, print)
    with pytest.raises(NoReasons, match="would show its secrets"):
        session.advice.explain_last((match.history().seat.iloc[-1] + 1) % 3, print)
    with pytest.raises(pt.ParameterError, match="from 0 to 2"):
        session.view(3)


def test_a_view_stays_as_it_was():
    session = Session(pt.Match(pt.load("pig")), PEOPLE)
    session.forced = [6]
    session.submit(0, session.step, "roll")
    view = session.view(0)
    session.submit(0, view.step, "hold")
    assert (view.scores, view.player, view.last_move_number) == ((0, 0), 0, 1)
    assert [(entry.seat, entry.forced) for entry in view.log(9)] == [(0, True)]
    assert session.view(0).chart("lead").rounds == {0: [0, 0], 1: [3, -3]}


def test_bots_answer_after_a_pause_until_it_is_a_persons_turn():
    session, bots, _ = held(pt.load(Forage, players=3), ["person", "random", "random"])
    session.submit(0, session.step, "left")
    for seat in (1, 2):
        assert (session.match.player, session.transport.replying, bots.pause) == (seat, True, 0.35)
        bots.thought()()
    assert (session.match.player, session.transport.replying, bots.thought) == (0, False, None)


def test_thinking_changes_nothing_and_a_move_for_an_old_step_is_dropped():
    def feaster(rules, observation, moves, luck):
        return moves[-1]

    session, bots, _ = held(pt.load(Forage), ["person", feaster])
    session.submit(0, session.step, "left")
    play_right = bots.thought()
    assert played(session) == ["left"]
    session.change({"feast": True})
    play_right()
    assert played(session) == ["left", None]
    bots.thought()()
    assert played(session) == ["left", None, "feast"]


def test_a_bot_thinks_with_rules_of_its_own():
    seen = []

    def spy(rules, observation, moves, luck):
        seen.append(rules)
        return moves[0]

    session = Session(pt.Match(pt.load(Forage)), ["person", spy])
    session.submit(0, session.step, "left")
    assert len(seen) == 1
    assert seen[0] is not session.match.timeline.now.table.rules


def test_a_seat_that_a_person_takes_is_not_played_by_its_bot():
    session, bots, _ = held(pt.load(Forage), ["person", "random"])
    session.submit(0, session.step, "left")
    session.sit(1, "person")
    assert (bots.thought, session.viewer, session.match.timeline.bots) == (None, 1, (None, None))


def test_a_hint_for_an_old_step_is_dropped():
    session, _, advice = held(pt.load(Forage), PEOPLE)
    hints = []
    session.advice.hint(0, hints.append)
    show = advice.thought()
    session.submit(0, session.step, "left")
    show()
    assert (hints, session.advice.thinking) == ([], False)


def test_a_bot_that_fails_stops_the_play_and_raises_in_its_command():
    def broken(rules, observation, moves, luck):
        raise KeyError("mine")

    session, bots, _ = held(pt.load(Forage), ["person", broken])
    session.submit(0, session.step, "left")
    command = bots.thought()
    with pytest.raises(KeyError, match="mine"):
        command()
    assert (session.transport.replying, played(session)) == (False, ["left"])


def test_the_session_plays_the_games_that_a_match_does():
    session = Session(pt.Match(pt.load("uchropolis"), 5), ["greedy"] * 4)
    session.transport.autoplay()
    assert session.match == pt.Match(pt.load("uchropolis"), 5).finish()


def test_a_set_up_change_waits_whatever_the_timeline_does():
    session = Session(pt.Match(pt.load(Forage)), PEOPLE)
    session.change({"players": 3, "bonus": 2})
    assert (session.deferred, session.match.game) == (["players"], pt.load(Forage, bonus=2))
    session.transport.back("move")
    assert session.game == pt.load(Forage, players=3)
    with pytest.raises(pt.ParameterError):
        session.change({"bonus": -1})
    session.change({"players": 2})
    assert (session.deferred, session.game) == ([], pt.load(Forage))


def test_games_are_run_and_charts_drawn_by_what_it_was_handed():
    started = []
    running = SimpleNamespace(start=lambda *call: started.append(call), cancel=lambda: None)
    services = Services(running=running, drawing=lambda curve: f"a chart of {curve.value}")
    session = Session(pt.Match(pt.load(Race)), PEOPLE, services)
    simulation = session.simulation
    session.change({"goal": 30})
    simulation.follow()
    simulation.follow()
    [((now, baseline), keep, _)] = started
    assert (now.game.params.goal, baseline.game.params.goal) == (30, 20)
    keep(now, SimpleNamespace(count=16))
    assert (simulation.current.count, simulation.arms()) == (16, None)
    keep(now, whole := SimpleNamespace(count=500))
    keep(baseline, pinned := SimpleNamespace(count=500))
    assert simulation.arms() == (pinned, whole)
    session.change({"goal": 40})
    simulation.follow()
    assert (simulation.current, [run.game.params.goal for run in started[1][0]]) == (None, [40])
    assert session.view(0).chart("score") == "a chart of score"


def test_the_log_tells_a_change_of_rules_by_its_label():
    session = Session(pt.Match(pt.load("uchropolis", players=2)), seats=PEOPLE)
    session.change({"clock_depth": 7})
    assert session.view(0).log(1)[0][2] == [
        "The rules change: Depth of the clock goes from 4 to 7."
    ]
