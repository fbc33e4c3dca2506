"""Turn orders, questions inside an effect, and picks made at the same time."""

import pickle
from dataclasses import dataclass

import pytest

import playtest as pt


def walk(turns, count):
    """Each turn as its round and its seat: 23 is seat 3 in round 2."""
    seen = []
    for _ in range(count):
        seen.append(10 * turns.round + turns.seat)
        turns.end_turn()
    return seen


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("clockwise", [11, 12, 10, 21, 22, 20, 31, 32, 30]),
        ("rotate", [11, 12, 10, 22, 20, 21, 30, 31, 32]),
        ("snake", [11, 12, 10, 20, 22, 21, 31, 32, 30]),
    ],
)
def test_each_order_goes_round_as_its_name_says(order, expected):
    turns = pt.Turns(3, first=1, order=order)
    assert walk(turns, 9) == expected
    assert turns.taken == [3, 3, 3]


def test_play_reverses_skips_and_goes_on_without_those_who_are_out():
    turns = pt.Turns(4)
    turns.end_turn()
    turns.reverse()
    assert (turns.playing, walk(turns, 3)) == ([1, 0, 3, 2], [11, 10, 13])
    turns.skip(1)
    turns.eliminate(3)
    assert walk(turns, 5) == [22, 20, 32, 31, 30]


def test_the_lead_rotates_past_a_seat_that_is_out():
    turns = pt.Turns(3, order="rotate")
    turns.eliminate(1)
    assert walk(turns, 6) == [10, 12, 22, 20, 30, 32]


def test_a_round_can_be_a_hand_with_an_order_of_its_own():
    turns = pt.Turns(3, laps=False)
    turns.eliminate(2)
    assert walk(turns, 5) == [10, 11, 10, 11, 10]
    turns.new_round(first=2, everyone=True)
    assert walk(turns, 4) == [22, 20, 21, 22]
    turns.new_round(order=[1, 0, 2])
    assert walk(turns, 3) == [31, 30, 32]


def test_the_turn_ends_after_its_last_phase():
    turns, seen = pt.Turns(2, phases=["draw", "play"]), []
    for _ in range(3):
        seen.append((turns.seat, turns.phase))
        turns.next_phase()
    turns.end_turn(again=True)
    assert [*seen, (turns.seat, turns.phase)] == [
        (0, "draw"),
        (0, "play"),
        (1, "draw"),
        (1, "draw"),
    ]


def test_an_effect_goes_on_after_its_questions_and_after_those_that_they_raise():
    turns, done = pt.Turns(3), []

    def play(text):
        for seat, step in turns.resolve(pt.Move(text)):
            done.append(f"{seat} {step}")
            if step.kind == "attack":
                for rival in turns.rivals:
                    turns.ask(rival, "react")
                    turns.later(rival, "hit", 2)
                turns.later(seat, "draw")
            elif step.kind == "shield":
                turns.cancel(seat, "hit")
            elif step.kind == "hit":
                turns.ask(seat, "discard", times=step.args[0])

    play("attack")
    assert (turns.seat, turns.decider, turns.asked) == (0, 1, "react")
    play("pass")
    turns = pickle.loads(pickle.dumps(turns))
    for text in ("a", "b", "shield"):
        play(text)
    assert done == ["0 attack", "1 pass", "1 hit 2", "1 a", "1 b", "2 shield", "0 draw"]
    assert (turns.decider, turns.question) == (0, None)


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda t: t.ask(1, "discard"), 'Seat 1 is out, so it cannot be asked "discard"'),
        (lambda t: t.ask_all("bid", seats=[1]), "Seat 1 is out"),
        (lambda t: (t.eliminate(0), t.resolve(pt.Move("go"))), "Seat 0 is out"),
        (lambda t: t.ask(3, "discard"), "no seat 3"),
        (lambda t: (t.later(0, "draw"), t.decider), '"draw" is due, and nothing has run it'),
        (lambda t: t.next_phase("biu"), 'Did you mean "buy"'),
        (lambda t: t.new_round(order=[0, 0, 2]), "each seat that is in, once"),
        (lambda t: pt.Turns(2, order="snak"), 'Did you mean "snake"'),
    ],
)
def test_a_slip_is_a_rules_error_that_names_the_seat(act, reason):
    turns = pt.Turns(3, phases=["buy"])
    turns.eliminate(1)
    with pytest.raises(pt.RulesError, match=reason):
        act(turns)


def test_ties_are_broken_by_one_number_or_by_several():
    assert pt.highest_wins([5, 5, 4], ties=[1, 2, 9]) == (0, 1, 0)
    assert pt.highest_wins([5, 5, 5], ties=[(1, 2), (1, 3), (1, 3)]) == (0, 0.5, 0.5)


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns


class Draft(pt.Rules):
    """All keep a card face down at the same time, and pass the rest on. The highest sum wins."""

    def setup(self, chance):
        zones = pt.Zones(
            3,
            deck=pt.zone(range(1, 13), seen="nobody"),
            hand=pt.zone(each=True, seen="owner"),
            kept=pt.zone(each=True, seen="owner"),
        )
        state = State(zones, pt.Turns(3, first=2, laps=False))
        for seat in range(3):
            zones.draw("deck", "hand", chance, 3, seat=seat)
        state.turns.ask_all("keep")
        return state

    def player(self, state):
        return state.turns.decider

    def moves(self, state):
        return [pt.Move("keep", card) for card in state.zones["hand", state.turns.decider]]

    def apply(self, state, move, chance, log):
        for seat, step in state.turns.resolve(move):
            state.zones.move(step.args[0], "hand", "kept", seat=seat)
        if not state.turns.asked and state.zones["hand", 0]:
            state.zones.rotate("hand")
            state.turns.new_round()
            state.turns.ask_all("keep")

    def scores(self, state):
        return [sum(state.zones["kept", seat]) for seat in range(3)]

    def result(self, state):
        return None if state.turns.asked else pt.highest_wins(self.scores(state))


def test_a_pick_is_hidden_and_is_imagined_as_a_card_of_the_imagined_hand():
    rules, views = pt.load(Draft).rules, []
    for at in range(3):
        match = pt.Match(pt.load(Draft), 5)
        match.play(match.moves[at])
        seen = rules.observe(match.timeline.now.table.state, 0)
        views.append((seen, match.log(0)))
    assert views[0] == views[1] == views[2]
    for seed in range(30):
        position = rules.position(rules.determinize(seen, pt.Luck(seed)))
        ((seat, _, card),) = position["turns"]["sealed"]
        assert (seat, card in position["zones"]["hand"][2]) == (2, True)


def test_the_log_names_a_kept_card_to_its_owner_alone_and_hands_move_on():
    match, hands = pt.Match(pt.load(Draft), 5), pt.Match(pt.load(Draft), 5).position()["zones"]
    for _ in range(3):
        match.play(match.moves[0])
    assert [f"It is keep {hands['hand'][seat][0]}." in match.log(0) for seat in range(3)] == [
        *(True, False, False)
    ]
    assert "Seat 1 keeps a card." in match.log(0)
    assert match.position()["zones"]["hand"][1] == hands["hand"][0][1:]


def test_rounds_and_order_come_from_the_turns_and_search_and_saving_work(tmp_path):
    results = pt.simulate(Draft, 30, bots=["mcts", "random", "random"], workers=1).games
    assert set(results["rounds"]) == {3}
    assert results.groupby("seat")["order"].unique().map(list).tolist() == [[1], [2], [0]]
    assert results[results.bot == "mcts"].win.mean() > 1 / 3
    match = pt.Match(pt.load(Draft), 1)
    match.step("random")
    match.save(tmp_path / "match.json")
    assert pt.Match.load(tmp_path / "match.json", game=Draft) == match
    assert pt.Match(match.game, position=match.position()).position() == match.position()
    assert pt.check(Draft, games=5).ok


@pytest.mark.parametrize("seed", range(5))
def test_greedy_sees_what_a_pick_does_whichever_seat_it_is_in(seed):
    match = pt.Match(pt.load(Draft), seed)
    for _ in range(3):
        best = max(move.args[0] for move in match.moves)
        assert match.step("greedy").args[0] == best


class Deaf(Draft):
    def player(self, state):
        return state.turns.seat


def test_check_finds_a_player_method_that_overlooks_the_seat_asked():
    faults = pt.check(Deaf, games=5).faults
    assert any("Return turns.decider" in fault.message for fault in faults)


class Blabbing(Draft):
    def apply(self, state, move, chance, log):
        super().apply(state, move, chance, log)
        for card in state.zones.draw("deck", "kept", chance, seat=0):
            log.say("Seat 0 is dealt {card}.", card=card)


def test_check_finds_a_sentence_that_names_a_card_dealt_face_down():
    assert "names a card that was dealt face down" in repr(pt.check(Blabbing, games=5))
