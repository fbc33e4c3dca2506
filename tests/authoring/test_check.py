"""Each fault, planted alone in a game that is otherwise sound."""

import html
import random
from dataclasses import dataclass

import pytest

import playtest as pt
from playtest.scene import Scene, Text


@dataclass
class State:
    deck: pt.Deck
    bids: pt.Sealed
    scores: list
    to_play: int = 0
    note: str = ""


class Sound(pt.Rules):
    class Params(pt.Params):
        goal: int = pt.param(25, range=(1, 40))

    def setup(self, chance):
        deck = pt.Deck([f"card{n}" for n in range(30)], hands=2)
        deck.deal(0, chance), deck.deal(1, chance)
        return State(deck, pt.Sealed(2), [0, 0])

    def player(self, state):
        return state.to_play

    def moves(self, state):
        bids = [pt.Move("bid", n) for n in (1, 2) if state.to_play in state.bids.waiting]
        return [pt.Move("roll"), pt.Move("draw"), *bids]

    def apply(self, state, move, chance, log):
        seat = state.to_play
        if move.kind == "bid":
            state.bids.choose(seat, move.args[0], among=(1, 2))
            if not state.bids.waiting:
                state.bids.reveal()
        elif move.kind == "draw":
            state.deck.deal(seat, chance)
        state.scores[seat] += self.gain(state, chance) if move.kind == "roll" else 1
        state.to_play = 1 - seat

    def gain(self, state, chance):
        return chance.roll("d6")

    def scores(self, state):
        return state.scores

    def result(self, state):
        return pt.highest_wins(state.scores) if max(state.scores) >= self.params.goal else None


class Crashes(Sound):
    def apply(self, state, move, chance, log):
        if move.kind == "roll" and len(state.deck.hands[state.to_play]) > 2:
            raise KeyError("a full hand")
        super().apply(state, move, chance, log)


class CrashesAtAnExtreme(Sound):
    def gain(self, state, chance):
        return 1 + 0 // (self.params.goal - 1)


class Stuck(Sound):
    def moves(self, state):
        return [] if state.scores[state.to_play] == 7 else super().moves(state)


class Endless(Sound):
    def result(self, state):
        return None


class NeverFinishes(Sound):
    def result(self, state):
        return super().result(state) and pt.UNFINISHED


class CopiesTooLittle(Sound):
    def copy(self, state):
        other = super().copy(state)
        other.scores = state.scores
        return other


class KeepsAListOnTheClass(Sound):
    rolls = []

    def gain(self, state, chance):
        self.rolls.append(1)
        return 1


class CountsOnItself(Sound):
    turns = 0

    def gain(self, state, chance):
        self.turns += 1
        return self.turns


class UsesRandom(Sound):
    def gain(self, state, chance):
        return random.randint(1, 6)


class UsesItsOwnGenerator(Sound):
    def gain(self, state, chance):
        return random.Random().randint(1, 10**6)


class SameText(Sound):
    def moves(self, state):
        return [*super().moves(state), pt.Move("pay", 1), pt.Move("pay", "1")]


class Unread(Sound):
    class Params(Sound.Params):
        tax: int = pt.param(1, range=(0, 3))


class ViewShowsHands(Sound):
    def view(self, state, seat):
        return Scene(100, 100, shapes=[Text(0, 0, str(state.deck.hands))])


class ObservesEverything(Sound):
    def observe(self, state, seat):
        return self.copy(state)


class NotesTheBid(Sound):
    def apply(self, state, move, chance, log):
        state.note = str(move)
        super().apply(state, move, chance, log)


class LogsTheDraw(Sound):
    def apply(self, state, move, chance, log):
        super().apply(state, move, chance, log)
        if move.kind == "draw":
            log.say("Drew {card}.", card=state.deck.hands[1 - state.to_play][-1])


def test_a_sound_game_has_no_fault():
    report = pt.check(Sound)
    assert (report.faults, report.games > 40) == ((), True)


@pytest.mark.parametrize(
    ("rules", "kind", "words"),
    [
        (Crashes, "crash", "KeyError in apply()"),
        (CrashesAtAnExtreme, "crash", "game.replace(goal=1)"),
        (Stuck, "no legal move", "not over"),
        (Endless, "no end", "50,000 moves"),
        (NeverFinishes, "no end", "unfinished"),
        (CopiesTooLittle, "shared state", '"scores"'),
        (KeepsAListOnTheClass, "shared state", "KeepsAListOnTheClass.rolls"),
        (CountsOnItself, "shared state", "self.turns"),
        (UsesRandom, "outside chance", "random module"),
        (UsesItsOwnGenerator, "outside chance", "two results"),
        (SameText, "same text", '"pay 1"'),
        (Unread, "unread parameter", "tax"),
        (ObservesEverything, "secret shown", "observation"),
        (NotesTheBid, "secret shown", "sealed choice"),
        (LogsTheDraw, "secret shown", "log names a card"),
    ],
)
def test_a_planted_fault_is_found_and_nothing_else(rules, kind, words):
    report = pt.check(rules, games=5)
    assert {fault.kind for fault in report.faults} == {kind}, report
    assert words in repr(report)


def test_a_view_that_draws_every_hand_is_given_only_those_that_the_seat_may_see(tmp_path):
    match = pt.Match(pt.load(ViewShowsHands))
    mine, theirs = match.position()["deck"]["hands"]
    match.export(tmp_path / "seat.svg", seat=0)
    drawn = html.unescape((tmp_path / "seat.svg").read_text(encoding="utf-8"))
    assert str([mine, ["?"] * len(theirs)]) in drawn


def test_a_fault_comes_with_the_shortest_replay():
    (fault,) = pt.check(Crashes).faults
    assert fault.moves[::2] == (
        "draw",
        "draw",
        "roll",
    )  # two draws, and a turn of seat 1 after each
    assert len(fault.moves) == 5
    with pytest.raises(KeyError, match="a full hand"):
        fault.match().play(fault.moves[-1])


@pytest.mark.slow
@pytest.mark.parametrize("name", pt.available())
def test_every_shipped_game_passes(name):
    report = pt.check(name, games=5)
    assert report.ok, report


class GuessesBlind(Sound):
    """The log repeats a guess, which now and then is the very card that is dealt."""

    def moves(self, state):
        return [*super().moves(state), *(pt.Move("guess", f"card{n}") for n in range(30))]

    def apply(self, state, move, chance, log):
        if move.kind == "guess":
            log.say("Seat {seat} guesses {card}.", seat=state.to_play, card=move.args[0])
            move = pt.Move("draw")
        super().apply(state, move, chance, log)


class BuysInPublic(Sound):
    def moves(self, state):
        return [*super().moves(state), pt.Move("buy")]

    def apply(self, state, move, chance, log):
        if move.kind == "buy":
            if "card7" in state.deck.items:
                state.deck.items.remove("card7")
                state.deck.hands[state.to_play].append("card7")
                log.say("Seat {seat} buys card7.", seat=state.to_play)
            move = pt.Move("roll")
        super().apply(state, move, chance, log)


@pytest.mark.parametrize("kind", [GuessesBlind, BuysInPublic])
def test_a_cards_name_in_the_log_is_not_a_leak_by_itself(kind):
    assert pt.check(kind).faults == ()


@pytest.mark.parametrize("cards", ["AABC", [1, 1, 2, 2, 3, 3]])
@pytest.mark.parametrize("tells", [False, True])
def test_two_seats_that_draw_copies_of_one_card_leak_only_if_the_rules_tell(cards, tells):
    class BothDraw(pt.Rules):
        def setup(self, chance):
            return {"deck": pt.Deck(cards, hands=2), "turn": 0}

        def player(self, state):
            return state["turn"] % 2

        def moves(self, state):
            return [pt.Move("deal")]

        def apply(self, state, move, chance, log):
            for seat in (0, 1):
                [card] = state["deck"].deal(seat, chance)
                log.say("It is {card}.", card=card, audience=None if tells else [seat])
            state["turn"] += 1

        def scores(self, state):
            return [0, 0]

        def result(self, state):
            return [0.5, 0.5] if state["turn"] == 2 else None

    assert [fault.kind for fault in pt.check(BothDraw).faults] == ["secret shown"] * tells


class HintsAtTheDraw(Sound):
    def apply(self, state, move, chance, log):
        hand = state.deck.hands[state.to_play]
        held = len(hand)
        super().apply(state, move, chance, log)
        if move.kind == "draw" and len(hand) >= held:
            log.say("It is an even card." if int(hand[-1][4:]) % 2 == 0 else "It is an odd card.")


def test_a_leak_need_not_name_the_card_and_one_finding_can_be_waived():
    [fault] = pt.check(HintsAtTheDraw, games=5).faults
    assert (fault.kind, 'after "draw"' in fault.message) == ("secret shown", True)
    check = pt.check(HintsAtTheDraw, games=5, waive={'after "draw"': "the backs show it"})
    assert (check.ok, "waived, since the backs show it: secret shown" in repr(check)) == (
        True,
        True,
    )
    with pytest.warns(pt.Notice, match="fits no finding"):
        assert not pt.check(HintsAtTheDraw, games=5, waive={'after "bid"': "it is open"}).ok
    with pytest.raises(pt.ParameterError, match="reason"):
        pt.check(HintsAtTheDraw, waive={'after "draw"': ""})


def test_one_sentence_is_one_finding_whichever_moves_lead_to_it():
    class Announces(Sound):
        def apply(self, state, move, chance, log):
            seat = state.to_play
            super().apply(state, move, chance, log)
            for card in state.deck.deal(seat, chance):
                log.say("Seat {seat} gets {card}.", seat=seat, card=card)

    [fault] = pt.check(Announces, games=5).faults
    assert 'in "Seat {seat} gets {card}."' in fault.message
    assert pt.check(Announces, games=5, waive={"in seat {seat} gets": "all see it"}).ok
