"""`pt.Turns`: whose turn it is, and who has to decide what before it goes on."""

from __future__ import annotations

from collections.abc import Iterator
from operator import index
from typing import Any

from ..chance.chance import Chance
from ..errors import RulesError, brief, suggest
from ..move import Move
from . import auctions, drafts
from .agenda import ASKED, LATER, TOGETHER, Agenda
from .declaring import as_count, as_seat, as_seats
from .notes import TurnNote
from .piece import Piece
from .seating import ORDERS, Circuit
from .stock.stock import Stock
from .turn_positions import fill_turns, turns_position


class Turns(Piece):
    """The turn order, the phase, and the questions that effects have put to seats.

    `order` is `"clockwise"`, `"rotate"` (the first seat moves on each round) or `"snake"` (each
    round goes back the way it came). With `laps=False`, a round lasts until `new_round`.
    Each turn begins with so many `actions` to spend.
    """

    def __init__(
        self,
        seats: Any,
        *,
        first: Any = 0,
        order: Any = "clockwise",
        phases: Any = (),
        laps: Any = True,
        actions: Any = 0,
    ) -> None:
        super().__init__()
        if isinstance(seats, Turns):  # a copy, which search makes by the million
            self._circuit: Circuit = seats._circuit.copy()
            self._agenda: Agenda = seats._agenda.copy()
            self._phases: tuple[str, ...] = seats._phases
            self._phase: int = seats._phase
            self._actions: int = seats._actions
            return
        if order not in ORDERS:
            raise RulesError(f"There is no turn order {brief(order)}.{suggest(order, ORDERS)}")
        if isinstance(phases, str):
            raise RulesError(f"phases is a list of names, such as [{brief(phases)}].")
        count = as_seats(seats)
        opener = as_seat(first, count)
        around = [(opener + place) % count for place in range(count)]
        self._circuit = Circuit(around, order, bool(laps), [0] * count, [0] * count)
        self._agenda = Agenda([], [])
        self._phases = tuple([str(phase) for phase in phases])
        self._phase = 0
        self._actions = self._circuit.actions = as_count(actions, "actions")

    # Reading

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self._circuit.seat()

    @property
    def decider(self) -> int:
        """Who must decide now: the seat that has been asked, or else the one whose turn it is."""
        if not self._agenda.items:
            return self._circuit.seat()
        return self._agenda.first_question().seat

    @property
    def question(self) -> Move | None:
        """What the decider has been asked, with a `kind` and `args`; or `None`."""
        return self._agenda.first_question().move if self._agenda.items else None

    @property
    def asked(self) -> str:
        """The kind of that question, or `""`."""
        return self._agenda.first_question().move.kind if self._agenda.items else ""

    @property
    def round(self) -> int:
        """The round, from 1."""
        return self._circuit.round

    @property
    def phase(self) -> str:
        """The phase of this turn, or `""` if turns have none."""
        return self._phases[self._phase] if self._phases else ""

    @property
    def playing(self) -> list[int]:
        """The seats that are not out, in the order of play, from the one whose turn it is."""
        return self._circuit.playing()

    @property
    def rivals(self) -> list[int]:
        """The same, without the seat whose turn it is."""
        return [seat for seat in self._circuit.playing() if seat != self._circuit.seat()]

    @property
    def taken(self) -> list[int]:
        """How many turns each seat has ended."""
        return self._circuit.taken.copy()

    @property
    def actions(self) -> int:
        """How many are left in this turn."""
        return self._circuit.actions

    @property
    def passed(self) -> list[int]:
        """The seats that have passed, in the order in which they did."""
        return self._circuit.passed.copy()

    @property
    def all_passed(self) -> bool:
        """Whether every seat that is in has passed."""
        return self._circuit.all_passed()

    @property
    def is_over(self) -> bool:
        """Whether the last turn has been played, after `last_round` or `last_turns`."""
        return self._circuit.is_over()

    @property
    def draft(self) -> Move | None:
        """What the decider has chosen so far of a move that takes several steps; or `None`."""
        return self._agenda.draft

    @property
    def highest_bid(self) -> tuple[int, int] | None:
        """In an open auction, the seat that leads and its bid; or `None`."""
        return auctions.highest_bid(self._agenda)

    # The turn order

    def next_phase(self, phase: Any = None) -> None:
        """Go to the phase of this name, or to the next. After the last, the turn ends."""
        if phase is not None:
            if phase not in self._phases:
                raise RulesError(f"There is no phase {brief(phase)}.{suggest(phase, self._phases)}")
            self._phase = self._phases.index(phase)
        elif self._phase + 1 < len(self._phases):
            self._phase += 1
        else:
            self.end_turn()

    def end_turn(self, *, again: Any = False) -> None:
        """Begin the next seat's turn; with `again`, another of the same seat."""
        if self._circuit.passed and not self._circuit.sit_out:
            self._circuit.passed = []
        self._end_turn(bool(again))

    def _end_turn(self, again: bool) -> None:
        self._circuit.taken[self._circuit.seat()] += 1
        self._phase, self._circuit.actions = 0, self._actions
        if not again:
            for seat in self._circuit.go_on():
                self._note("skip", seat)

    def spend(self, actions: Any = 1) -> None:
        """Use up some of this turn's actions. A negative number adds some."""
        left = self._circuit.actions - index(actions)
        if left < 0:
            raise RulesError(
                f"Seat {self.seat} has {self.actions} actions, and cannot spend {actions}."
            )
        self._circuit.actions = left

    def pass_turn(self, *, for_the_round: Any = False) -> None:
        """The turn ends with a pass, which stands until some seat takes a turn.

        With `for_the_round`, the seat has no more turns until `new_round`.
        """
        circuit = self._circuit
        if for_the_round and circuit.laps:
            raise RulesError(
                "To pass for the round, a round must outlast a lap: pt.Turns(…, laps=False)."
            )
        if circuit.seat() not in circuit.passed:
            circuit.passed = [*circuit.passed, circuit.seat()]
        circuit.sit_out = bool(for_the_round)
        self._end_turn(False)

    def last_round(self, more: Any = 0) -> None:
        """The game `is_over` when this round is, or so many `more`. So all have as many turns."""
        if self._circuit.last_round < 0:
            self._circuit.last_round = self.round + as_count(more, "rounds")
            if not more:
                self._note("last round", self.seat)

    def last_turns(self) -> None:
        """After this turn every seat has one more, this one last. Then the game `is_over`."""
        if self._circuit.last_places < 0:
            self._circuit.last_places = len(self._circuit.order) + 1
            self._note("last turns", self.seat)

    def new_round(self, *, first: Any = None, order: Any = None, everyone: Any = False) -> None:
        """Begin a round at once: from the seat `first`, or with the seats in this `order`.

        With `everyone`, the seats that were out are back in.
        """
        circuit = self._circuit
        if everyone:
            circuit.out = []
        seats = None if order is None else [self._seat(seat) for seat in order]
        if seats is not None and (len(set(seats)) < len(seats) or set(self.playing) - set(seats)):
            raise RulesError(f"The order {brief(seats)} must list each seat that is in, once.")
        self._phase, circuit.actions = 0, self._actions
        for seat in circuit.begin_round(-1 if first is None else self._seat(first), seats):
            self._note("skip", seat)

    def reverse(self) -> None:
        """Play goes round the other way."""
        self._circuit.way = -self._circuit.way
        self._note("reverse", self.seat)

    def skip(self, seat: Any) -> None:
        """The seat misses its next turn."""
        self._circuit.skips[self._seat(seat)] += 1

    def eliminate(self, seat: Any) -> None:
        """The seat is out: it has no more turns, and its questions are dropped."""
        out = self._seat(seat)
        if out not in self._circuit.out:
            self._circuit.out = sorted([*self._circuit.out, out])
            self._agenda.drop_questions(out)
            self._note("out", out)

    # Choices

    def ask(self, seat: Any, kind: str, *args: Any, times: Any = 1) -> None:
        """Put a question to a seat, which answers with one move. Every seat hears `args`."""
        asked = self._still_in(self._seat(seat), "be asked", kind)
        for _ in range(as_count(max(0, times), "times")):
            self._agenda.add(asked, Move(kind, *args), ASKED)

    def ask_all(self, kind: str, *args: Any, seats: Any = None) -> None:
        """Ask every seat that is in, or these, at the same time: none sees another's answer."""
        for seat in self.playing if seats is None else seats:
            asked = self._still_in(self._seat(seat), "be asked", kind)
            self._agenda.add(asked, Move(kind, *args), TOGETHER)

    def later(self, seat: Any, kind: str, *args: Any) -> None:
        """A step that needs no decision, to come after what has just been asked."""
        self._agenda.add(self._seat(seat), Move(kind, *args), LATER)

    def cancel(self, seat: Any, kind: str) -> None:
        """Drop the seat's next question or step of this kind, with its repeats."""
        self._agenda.cancel(self._seat(seat), kind)

    def resolve(self, move: Any = None) -> Iterator[tuple[int, Move]]:
        """Loop over this in `apply`. It gives `(seat, move)` for the move, and for each step that
        then comes due, until a seat has to decide. Answers given at the same time come together.
        """
        agenda = self._agenda
        if move is None:
            return agenda.steps([])
        seat = self._still_in(self.decider, "play", move.kind)
        if drafts.is_draft(move):
            agenda.draft = Move(move.kind, *move.args[:-1])
            return iter(())
        agenda.draft = None
        together = bool(agenda.items) and agenda.items[0].how == TOGETHER
        closing = auctions.closing_step(agenda)
        due = agenda.answer(seat, move)
        if together:
            self._note("seal", seat, move)
            for each in due:
                self._note("reveal", each.seat, each.move)
        if closing > 0:
            due = auctions.take_bids(agenda, closing - 1, due)
        return agenda.steps(due)

    # Moves that are chosen step by step. These are for `moves`.

    def some_of(self, move: Any, among: Any, least: Any, most: Any = None) -> list[Move]:
        """Choose `least` of these, or up to `most`, one by one; all of them if there are too few.

        `move` is a kind, or a move with its first arguments. What is chosen is added to it.
        """
        start, fewest = drafts.as_start(move), as_count(least, "choices")
        picked = drafts.chosen(start, self._agenda.draft)
        limit = fewest if most is None else max(fewest, as_count(most, "choices"))
        return [] if picked is None else drafts.some_of(start, picked, list(among), fewest, limit)

    def number(self, move: Any, low: Any, high: Any) -> list[Move]:
        """Choose a number from `low` to `high`, which is added to the move."""
        start = drafts.as_start(move)
        picked = drafts.chosen(start, self._agenda.draft)
        return [] if picked is None else drafts.number(start, picked, index(low), index(high))

    def payment(self, move: Any, stock: Stock, cost: Any, less: Any = 0) -> list[Move]:
        """Choose the tokens with which the decider pays, which are added to the move.

        There is no such move if the seat cannot pay.
        """
        start = drafts.as_start(move)
        picked = drafts.chosen(start, self._agenda.draft)
        return (
            [] if picked is None else drafts.payment(start, picked, stock, self.decider, cost, less)
        )

    # Auctions and trade

    def auction(
        self, lot: Any, *, seats: Any = None, sealed: Any = False, once: Any = False
    ) -> None:
        """Ask every seat that is in, or these, to bid until all but one have passed.

        With `once` each bids once, and with `sealed` all at the same time. Of equal bids the
        earlier stands. Then comes the winner's step `won LOT PRICE`, or else `unsold LOT`.
        """
        bidders = [self._seat(seat) for seat in (self.playing if seats is None else seats)]
        bidders = [self._still_in(seat, "bid for", str(lot)) for seat in bidders]
        auctions.begin(self._agenda, self.seat, bidders, lot, bool(sealed), bool(once))

    def bids(self, most: Any, least: Any = 1) -> list[Move]:
        """For `moves`: each bid up to `most` that beats the highest so far, and `pass`."""
        highest = self.highest_bid
        low = least if highest is None else max(least, highest[1] + 1)
        return [*self.number(auctions.BID, low, most), Move("pass")]

    def offers(self, stock: Stock, most: Any = 3) -> list[Move]:
        """For `moves`: the steps to an offer of up to `most` tokens each way.

        For a seat that has been asked to `trade`, they are `accept`, if it can, and `refuse`.
        """
        seat, question = self.decider, self.question
        if question is None or not drafts.is_an_offer(question):
            others = [other for other in self.playing if other != seat]
            return drafts.offers(self._agenda.draft, stock, seat, others, max(1, index(most)))
        if stock._has(seat, stock._counts(drafts.sides_of(question.args)[1])):
            return [Move("accept", *question.args), Move("refuse")]
        return [Move("refuse")]

    def trade(self, stock: Stock, seat: Any, step: Move) -> None:
        """For `apply`: carry out a step `offer`, `accept` or `refuse`."""
        gives, wants = drafts.sides_of(step.args)
        if step.kind == "offer":
            stock.show(seat, gives)
            self.ask(step.args[1], "trade", "seat", seat, *step.args[2:])
        elif step.kind == "accept":
            stock.trade(step.args[1], gives, wants, seat)

    def _seat(self, seat: Any) -> int:
        return as_seat(seat, len(self._circuit.order))

    def _still_in(self, seat: int, verb: str, kind: str) -> int:
        if seat in self._circuit.out:
            raise RulesError(f"Seat {seat} is out, so it cannot {verb} {brief(kind)}.")
        return seat

    def _note(self, verb: str, seat: int, move: Move | None = None) -> None:
        if self._notes is not None:
            self._notes.append(TurnNote(verb, seat, move))

    # What the kit asks

    def _copy(self) -> Turns:
        return Turns(self)

    def __reduce__(self) -> tuple[Any, ...]:
        circuit = self._circuit
        declared = len(circuit.order), circuit.kind, circuit.laps, self._phases, self._actions
        return _unpickle, (*declared, self._position())

    def _hide(self, seat: int) -> None:
        self._agenda.hide(seat)
        if self._agenda.draft is not None and seat != self.decider:
            self._agenda.draft = None

    def _guess(self, chance: Chance) -> None:
        """Nothing yet: sealed answers are guessed once the cards are, by `guess_answers`."""

    def _position(self) -> dict[str, Any]:
        return turns_position(self._circuit, self._agenda, self.phase)

    def _fill(self, data: Any, where: str) -> None:
        phase = fill_turns(self._circuit, self._agenda, self._phases, data, where)
        if phase:
            self._phase = self._phases.index(phase)


def guess_answers(turns: Turns, rules: Any, state: Any, chance: Chance) -> None:
    """Each hidden answer becomes a move that its seat could have made, with the cards as dealt."""
    agenda = turns._agenda
    for at in agenda.hidden():
        answers, draft, agenda.draft = agenda.ask_again(at), agenda.draft, None
        move = chance.pick(rules.moves(state))
        while drafts.is_draft(move):
            agenda.draft = Move(move.kind, *move.args[:-1])
            move = chance.pick(rules.moves(state))
        agenda.put_back(answers, at, move)
        agenda.draft = draft


def is_an_auction(turns: Turns) -> bool:
    return auctions.closing_step(turns._agenda) > 0


def is_ending(turns: Turns) -> bool:
    """Whether these are the last turns."""
    return turns._circuit.last_places >= 0 or turns._circuit.last_round == turns.round


def opening_order(turns: Turns) -> list[int]:
    """Every seat, from the one whose turn it is."""
    return [*turns.playing, *turns._circuit.out]


def skipped_seats(turns: Turns) -> list[int]:
    """Those that will miss their next turn."""
    return [seat for seat, skips in enumerate(turns._circuit.skips) if skips]


def sealed_seats(turns: Turns) -> dict[int, Move]:
    """The answers that lie sealed. In an observation, those of other seats are `?`."""
    return {answer.seat: answer.move for answer in turns._agenda.sealed}


def _unpickle(
    seats: int, order: str, laps: bool, phases: Any, actions: int, position: Any
) -> Turns:
    turns = Turns(seats, order=order, phases=phases, laps=laps, actions=actions)
    turns._fill(position, "turns")
    return turns
