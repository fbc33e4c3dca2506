"""Who may read the kit's line on a roll or a draw. Zones record the witnesses of their own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...core.chance.scripted import Outcome
from ...core.pieces import Deck, sealed_count, secrets_in
from ...core.pieces.face_down import name_of
from ...core.play.playout import Playout
from ...core.rules import face_down_of, writes

Audience = tuple[int, ...] | None  # None is every seat


def audiences_of(luck: Sequence[Outcome], before: Playout, after: Playout) -> dict[int, Audience]:
    """For each outcome of a move. A secret card is told to the seat whose hand it has entered."""
    told = {each.at: _audience_of(each, before, after) for each in luck}
    secret = [each for each in luck if not each.is_roll and told[each.at] is not None]
    if secret and not writes(after.rules, "observe"):
        gained = list((_hands(after) - _hands(before)).elements())
        for card in {name_of(each.value) for each in secret}:
            draws = [each for each in secret if name_of(each.value) == card]
            takers = [seat for seat, name in gained if name == card]
            if len(takers) == len(draws) and not any(told[each.at] for each in draws):
                told |= {each.at: (seat,) for each, seat in zip(draws, takers, strict=True)}
    return told


def _audience_of(outcome: Outcome, before: Playout, after: Playout) -> Audience:
    """Luck that the rules may have put somewhere secret is theirs to tell, and not the kit's."""
    if 0 <= outcome.dealt_to < after.seats:
        return (outcome.dealt_to,) if after.seats > 1 else None
    if writes(after.rules, "observe") or (
        not outcome.is_roll and _may_hide(outcome, before, after)
    ):
        return ()
    return (before.seat,) if sealed_count(after.state) > sealed_count(before.state) else None


def _may_hide(draw: Outcome, before: Playout, after: Playout) -> bool:
    if any(deck.name == draw.source and len(deck.hands) > 1 for deck in _decks(after)):
        return True
    plain = face_down_of(after.rules)
    if plain is None:
        return False
    has_shuffled = plain.size_of_decks(after.state) > plain.size_of_decks(before.state)
    return has_shuffled or any(map(plain.has_had, (draw.value, *draw.among)))


def _decks(table: Playout) -> list[Deck]:
    return [piece for piece in secrets_in(table.state) if isinstance(piece, Deck)]


def _hands(table: Playout) -> Counter[tuple[int, str]]:
    hands = [hand for deck in _decks(table) for hand in enumerate(deck.hands)]
    if plain := face_down_of(table.rules):
        hands += plain.hands(table.state)
    return Counter((seat, name_of(card)) for seat, cards in hands for card in cards)
