"""`pt.Turns`: whose turn it is, and who has to decide what before it goes on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..chance.chance import Chance
from ..errors import RulesError, brief, suggest
from ..move import Move
from .agenda import ASKED, LATER, TOGETHER, Agenda
from .declaring import as_count, as_seat, as_seats
from .notes import TurnNote
from .piece import Piece
from .seating import ORDERS, Circuit
from .turn_positions import fill_turns, turns_position


class Turns(Piece):
    """The turn order, the phase, and the questions that effects have put to seats.

    `order` is `"clockwise"`, `"rotate"` (the first seat moves on each round) or `"snake"` (each
    round goes back the way it came). With `laps=False`, a round lasts until `new_round`.
    """

    def __init__(
        self,
        seats: Any,
        *,
        first: Any = 0,
        order: Any = "clockwise",
        phases: Any = (),
        laps: Any = True,
    ) -> None:
        super().__init__()
        if isinstance(seats, Turns):  # a copy, which search makes by the million
            self._circuit: Circuit = seats._circuit.copy()
            self._agenda: Agenda = seats._agenda.copy()
            self._phases: tuple[str, ...] = seats._phases
            self._phase: int = seats._phase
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
        self._circuit.taken[self._circuit.seat()] += 1
        self._phase = 0
        if not again:
            for seat in self._circuit.go_on():
                self._note("skip", seat)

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
        self._phase = 0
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
        together = bool(agenda.items) and agenda.items[0].how == TOGETHER
        due = agenda.answer(seat, move)
        if together:
            self._note("seal", seat, move)
            for each in due:
                self._note("reveal", each.seat, each.move)
        return agenda.steps(due)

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
        declared = len(circuit.order), circuit.kind, circuit.laps, self._phases
        return _unpickle, (*declared, self._position())

    def _hide(self, seat: int) -> None:
        self._agenda.hide(seat)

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
        answers = agenda.ask_again(at)
        agenda.put_back(answers, at, chance.pick(rules.moves(state)))


def opening_order(turns: Turns) -> list[int]:
    """Every seat, from the one whose turn it is."""
    return [*turns.playing, *turns._circuit.out]


def skipped_seats(turns: Turns) -> list[int]:
    """Those that will miss their next turn."""
    return [seat for seat, skips in enumerate(turns._circuit.skips) if skips]


def sealed_seats(turns: Turns) -> dict[int, Move]:
    """The answers that lie sealed. In an observation, those of other seats are `?`."""
    return {answer.seat: answer.move for answer in turns._agenda.sealed}


def _unpickle(seats: int, order: str, laps: bool, phases: Any, position: Any) -> Turns:
    turns = Turns(seats, order=order, phases=phases, laps=laps)
    turns._fill(position, "turns")
    return turns
