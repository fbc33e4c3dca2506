"""What happens to cards, as a person at the table would say it."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...core.language import tr, translatable, trn, word
from ...core.pieces.notes import Address, CardsNote
from ...core.pieces.schema import FACE_DOWN, HAND

# Kinds of move that name one card, and that say all that there is to say of it.
VERBS = {
    "buy": translatable("Seat {seat} buys {cards}."),
    "discard": translatable("Seat {seat} discards {cards}."),
    "draw": translatable("Seat {seat} draws {cards}."),
    "gain": translatable("Seat {seat} gains {cards}."),
    "keep": translatable("Seat {seat} keeps {cards}."),
    "melt": translatable("Seat {seat} melts {cards}."),
    "name": translatable("Seat {seat} names {cards}."),
    "play": translatable("Seat {seat} plays {cards}."),
    "reveal": translatable("Seat {seat} reveals {cards}."),
    "sell": translatable("Seat {seat} sells {cards}."),
    "take": translatable("Seat {seat} takes {cards}."),
    "trash": translatable("Seat {seat} trashes {cards}."),
}
_DISCARDS = re.compile(r"\b(discards?|discard pile|défausse)$", re.IGNORECASE)
_LAID_DOWN = re.compile(r"\b(play|played|table|tableau|trick)$", re.IGNORECASE)
_NO_NOUN = re.compile(r"\b(\w+ed|play|aside|out|up|down)$", re.IGNORECASE)


# These three are put into words in the language of the moment at which they are read.


class Where(NamedTuple):
    address: Address
    subject: int | None = None  # of the sentence
    bottom: bool = False

    def __str__(self) -> str:
        name, owner = _name(self.address), self.address.owner
        zone = word(name, "thing")
        zone = tr("{zone} pile", zone=zone) if _NO_NOUN.search(name) else zone
        if owner is None or owner == self.subject:
            place = tr("the {zone}" if owner is None else "their {zone}", zone=zone)
        else:
            place = tr("seat {seat}'s {zone}", zone=zone, seat=owner)
        return tr("the bottom of {place}", place=place) if self.bottom else place


class TheCard(NamedTuple):
    name: str

    def __str__(self) -> str:
        has_an_article = self.name.lower().startswith(("the ", "a ", "an "))
        return tr("{card}" if has_an_article else "the {card}", card=self.name)


class FaceDown(NamedTuple):
    cards: int

    def __str__(self) -> str:
        return trn("a card", "{n} cards", self.cards)


def _name(address: Address) -> str:
    return address.name.replace("_", " ")


def going(note: CardsNote) -> tuple[str, int | None]:
    """The sentence for cards that go from one place to another, and the seat that it is about."""
    (source, giver), (target, taker) = ((_name(at), at.owner) for at in (note.source, note.target))
    is_plain = note.verb != "move under"
    if taker is not None and giver in (None, taker) and HAND.search(target) and is_plain:
        if FACE_DOWN.search(source):
            return VERBS["draw"], taker
        return translatable("Seat {seat} takes {cards} from {source}."), taker
    if giver is not None and taker in (None, giver) and is_plain:
        if _DISCARDS.search(target):
            return VERBS["discard"], giver
        if HAND.search(source) and _LAID_DOWN.search(target):
            return translatable("Seat {seat} lays down {cards}."), giver
    if len(owners := {giver, taker} - {None}) == 1:
        return translatable("Seat {seat} moves {cards} from {source} to {target}."), owners.pop()
    return translatable("From {source} to {target}: {cards}."), None
