"""The sentences of a move that the rules do not write: what was played, rolled, drawn and shown."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from ...core.chance.dice import as_words
from ...core.chance.scripted import Outcome
from ...core.language import Worded, word
from ...core.log import Event
from ...core.move import Move
from ...core.pieces import sealed_count
from ...core.pieces.drafts import is_draft
from ...core.pieces.notes import NAMING, CardsNote, TurnNote
from ...core.pieces.piece import Piece
from ...core.pieces.piles import HIDDEN
from ...core.play.playout import Playout
from ...core.play.spoken import Spoken
from ...core.shipped import is_shipped
from ...draw.table import card_names
from .audiences import Audience
from .card_words import VERBS, FaceDown, TheCard, Where, going


def narrate(
    before: Playout,
    after: Playout,
    pieces: list[Any],
    move: Move,
    heard: list[Any],
    knows: Callable[[Outcome], Audience],
) -> list[Event]:
    """`heard` has the rules' own sentences and the pieces' notes, in order.

    `pieces` are those of the state, and `knows` gives the seats that may know a chance outcome.
    """
    said = [each for each in heard if isinstance(each, Event)]
    # Pieces always tell what they do, beside whatever the rules say.
    is_narrated = any(isinstance(piece, Piece) for piece in pieces)
    if said and not is_narrated:
        return said
    if is_draft(move) and is_narrated:
        return said
    narrator = Narrator(before, heard, is_narrated)
    sealed = any(isinstance(each, TurnNote) and each.verb == "seal" for each in heard)
    if sealed or sealed_count(after.state) > sealed_count(before.state):
        events = [
            Event("Seat {seat} seals a choice.", {"seat": before.seat}),
            Event("It is {move}.", {"move": narrator.spoken(move)}, (before.seat,)),
        ]
    else:
        events = narrator.plays(before.seat, move)
        heard = narrator.untold(heard, move)
    for note in _joined(heard, knows):
        if isinstance(note, Event):
            events.append(note)
        elif isinstance(note, Outcome):
            events += narrator.chance(note, knows(note))
        elif isinstance(note, CardsNote):
            events += narrator.cards(note)
        else:
            events += narrator.turn(note)
    return events


def _joined(heard: list[Any], knows: Callable[[Outcome], Audience]) -> list[Any]:
    """Cards that go the same way one after another make one sentence, as do like rolls or draws."""
    joined: list[Any] = []
    for _, group in groupby(heard, lambda note: _way_of(note, knows)):
        first, *others = notes = list(group)
        if not others:
            joined.append(first)
        elif isinstance(first, CardsNote):
            joined.append(first._replace(cards=tuple(c for note in notes for c in note.cards)))
        else:
            joined.append(first._replace(value=Several(note.value for note in notes)))
    return joined


def _way_of(note: Any, knows: Callable[[Outcome], Audience]) -> object:
    """It is equal for notes that may be joined."""
    if isinstance(note, CardsNote):
        return note._replace(cards=())
    if isinstance(note, Outcome):
        return note.source, note.is_roll, note.is_peek, knows(note)
    return object()


class Several(list[Any]):
    """The values of outcomes that make one sentence."""


def _each(outcome: Outcome) -> list[Any]:
    return outcome.value if isinstance(outcome.value, Several) else [outcome.value]


class Narrator:
    def __init__(self, before: Playout, heard: Sequence[Any], is_terse: bool) -> None:
        self.seats = before.seats
        self.names = card_names(before.rules)
        self.senses = dict.fromkeys(
            self.names.values() if is_shipped(type(before.rules)) else (), "card"
        )
        self.is_terse = is_terse  # "Seat 0 plays play Spy" would read badly
        notes = [each for each in heard if isinstance(each, CardsNote)]
        self._named = [note for note in notes if note.verb in NAMING]
        # Cards that the rules named, and that went or were shown out of some seat's sight.
        self.secret = [note for note in self._named if self._audience(note) is not None]
        self._names_secret_dice = any(getattr(note, "verb", "") == "in secret" for note in heard)
        unseen = [
            note for note in notes if note.verb == "move all" and self._audience(note) is not None
        ]
        self._moved_unseen = [card for note in unseen for card in note.cards]

    def _audience(self, note: CardsNote) -> Audience:
        seats = tuple(seat for seat in range(self.seats) if note.witnesses >> seat & 1)
        return None if len(seats) == self.seats else seats

    def _listed(self, cards: Sequence[Any]) -> str:
        copies: dict[str, int] = {}
        for card in map(str, cards):
            copies[card] = copies.get(card, 0) + 1
        names = {card: self.names.get(card, card) for card in copies}
        names = {card: f"“{name}”" if name.isdigit() else name for card, name in names.items()}
        text = ", ".join(names[c] if n == 1 else f"{n} × {names[c]}" for c, n in copies.items())
        return Worded.of(text, self.senses)

    def spoken(self, move: Move) -> Spoken:
        return Spoken(move, partial(word, sense="card") if self.senses else str)

    def plays(self, seat: int, move: Move) -> list[Event]:
        """A move that passes a card face down must not name it to those who did not see it."""
        are_unseen = all(each in self._moved_unseen for each in move.args)
        is_secret = bool(move.args and (self.secret or self._names_secret_dice or are_unseen))
        if self._has_a_verb(move):
            card = TheCard(self._listed(move.args))
            fields = {"seat": seat, "cards": FaceDown(1) if is_secret else card}
            own = Event("It is {move}.", {"move": card}, (seat,))
            return [Event(VERBS[move.kind], fields), *[own] * is_secret]
        if move == Move("pass"):
            return [Event("Seat {seat} passes.", {"seat": seat})]
        if not is_secret:
            return [self._plays(seat, move)]
        return [
            self._plays(seat, Move(move.kind, *[HIDDEN] * len(move.args))),
            Event("It is {move}.", {"move": self.spoken(move)}, (seat,)),
        ]

    def _has_a_verb(self, move: Move) -> bool:
        if move.kind not in VERBS or len(move.args) != 1:
            return False
        return str(move.args[0]) in self.names or any(n.cards == move.args for n in self._named)

    def untold(self, heard: list[Any], move: Move) -> list[Any]:
        """Less the note that would only say again, to everyone, what the move has said."""
        notes = [each for each in self._named if each.cards == move.args and each.verb == "move"]
        is_told = notes and self._has_a_verb(move) and not self.secret
        return [each for each in heard if each is not notes[0]] if is_told else heard

    def _plays(self, seat: int, move: Move) -> Event:
        fields = {"seat": seat, "move": self.spoken(move)}
        return Event(
            "Seat {seat}: {move}." if self.is_terse else "Seat {seat} plays {move}.", fields
        )

    def chance(self, outcome: Outcome, audience: Audience) -> Iterator[Event]:
        values = [as_words(value) for value in _each(outcome)]
        fields = {"source": outcome.source, "value": ", ".join(values)}
        if outcome.is_roll and outcome.source.startswith("[") and len(outcome.source) > 20:
            yield Event("Rolled: {value}.", fields, audience)
        elif outcome.is_roll:
            yield Event("The roll of {source} is {value}.", fields, audience)
        elif outcome.source == "lot":
            yield Event("The lot falls on {value}.", fields, audience)
        elif outcome.is_peek:
            fields = {"source": outcome.source, "cards": self._listed(values)}
            yield Event("On top of {source}: {cards}.", fields, audience)
        else:
            fields["value"] = self._listed(values)
            yield Event("Drawn from {source}: {value}.", fields, audience)

    def cards(self, note: CardsNote) -> Iterator[Event]:
        audience, cards = self._audience(note), self._listed(note.cards)
        places = {"source": Where(note.source), "target": Where(note.target)}
        fields = {**places, "cards": cards}
        if note.verb == "shuffle":
            yield _shuffled(note)
        elif note.verb == "stack":
            yield Event("Shuffled and put on top of {target}: {source}.", places)
        elif note.verb == "swap":
            yield Event("Swapped: {source} and {target}.", places)
        elif not note.cards:
            return
        elif note.verb == "put":
            yield Event("New in {target}: {cards}.", fields)
        elif note.verb == "swapped":
            yield Event("Now in {target}: {cards}.", fields, audience)
        elif note.verb in ("show", "show one", "look"):
            yield from self._shown(note, fields, audience)
        else:
            sentence, seat = going(note)
            source = Where(note.source, seat)
            target = Where(note.target, seat, note.verb == "move under")
            shown = cards if audience is None else FaceDown(len(note.cards))
            yield Event(
                sentence, {"seat": seat, "cards": shown, "source": source, "target": target}
            )
            if audience is not None:
                yield Event("Seen: {cards}.", {"cards": cards}, audience)

    def _shown(
        self, note: CardsNote, fields: dict[str, Any], audience: Audience
    ) -> Iterator[Event]:
        if audience is None and note.verb == "look":
            yield Event("On top of {source}: {cards}.", fields)
        elif audience is None:
            yield Event("Shown from {source}: {cards}.", fields)
        else:
            told = {"source": fields["source"], "cards": FaceDown(len(note.cards))}
            for seat in audience:
                yield Event("Seat {seat} sees {cards} of {source}.", {"seat": seat, **told})
            yield Event("Seen: {cards}.", {"cards": fields["cards"]}, audience)

    def turn(self, note: TurnNote) -> list[Event]:
        fields = {"seat": note.seat}
        if note.verb == "reveal" and note.move is not None:
            return self.plays(note.seat, note.move)
        if note.verb == "out":
            return [Event("Seat {seat} is out.", fields)]
        if note.verb == "last round":
            return [Event("This is the last round.", {})]
        if note.verb == "last turns":
            return [Event("Everyone has one more turn.", {})]
        if note.verb == "skip":
            return [Event("Seat {seat} misses a turn.", fields)]
        return [Event("Play goes round the other way.", {})] if note.verb == "reverse" else []


def _shuffled(note: CardsNote) -> Event:
    seat, is_alone = note.target.owner, note.source == note.target
    fields = {"seat": seat, "source": Where(note.source, seat), "target": Where(note.target, seat)}
    if seat is None:
        return Event(
            "Shuffled: {target}." if is_alone else "Shuffled: {source} into {target}.", fields
        )
    return Event(
        "Seat {seat} shuffles {target}."
        if is_alone
        else "Seat {seat} shuffles {source} into {target}.",
        fields,
    )
