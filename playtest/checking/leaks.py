"""Whether a seat is shown anything that it should not know."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..core.chance.chance import Chance, Luck
from ..core.chance.scripted import Scripted
from ..core.errors import IllegalMove, brief
from ..core.log import Log
from ..core.move import Move
from ..core.pieces import Deck, Zones, guess, hide, sealed_count, secrets_in
from ..core.pieces.zones import piles_of
from ..core.play.playout import Playout
from .probes import SECRET, Key, Symptom, after_move

DRAWS_TRIED = 3  # of one move


def _observed(table: Playout, state: Any, seat: int) -> Any:
    """All else that a seat is shown is made from this."""
    return table.rules.position(table.rules.observe(state, seat))


def secrets(table: Playout, seat: int, luck: Luck) -> Iterator[Symptom]:
    """Deal again what the seat cannot know. Its observation must not change."""
    rules, state = table.rules, table.state
    seen = rules.observe(state, seat)
    rules.view(seen, seat), rules.odds(seen)  # which must cope with hidden cards
    others = guess(hide(rules.copy(state), seat), luck, rules), rules.determinize(seen, luck)
    real, observed = rules.position(state), rules.position(seen)
    if any(rules.position(o) != real and _observed(table, o, seat) != observed for o in others):
        yield SECRET, "A seat's observation changes when what it cannot know is dealt again."


def _learnt(after: Playout, log: Log, seat: int) -> dict[str, Any]:
    heard = [str(event) for event in log.events if event.is_for(seat)]
    return {"log": heard, "observation": _observed(after, after.state, seat)}


def gives_away(table: Playout, move: Move, moves: list[Move], key: Key) -> Iterator[Symptom]:
    """A sealed choice, or a card dealt face down, must leave no trace for the other seats.

    The test is to change the secret alone, and see whether anything that they are shown changes.
    """
    if table.seats == 1 or next(secrets_in(table.state), None) is None:
        return
    chance, kind = Scripted(*key), brief(move.kind)
    chance.keeps_sources = True
    after, log = after_move(table, move, chance)
    if sealed_count(after.state) > sealed_count(table.state):
        seat = (table.seat + 1) % table.seats
        for other in [each for each in moves if each.kind == move.kind and each != move][:1]:
            theirs = _learnt(*after_move(table, other, Chance(*key)), seat)
            for what, value in _learnt(after, log, seat).items():
                if value != theirs[what]:
                    yield SECRET, f"Another seat's {what} gives away a sealed choice, after {kind}."
    for outcomes in _other_deals(chance, after):
        try:
            twin, its_log = after_move(table, move, Scripted(*key, outcomes))
        except IllegalMove:  # that card leads to other draws
            continue
        for seat in range(table.seats):
            if _decks_for(after, seat) == _decks_for(twin, seat):  # so only a secret has changed
                theirs = _learnt(twin, its_log, seat)
                for what, value in _learnt(after, log, seat).items():
                    if value != theirs[what]:
                        said = f"Another seat's {what} names a card that was dealt face down"
                        line = _telling_line(log, its_log, seat) if what == "log" else ""
                        yield SECRET, f"{said}, or depends on it, {line or f'after {kind}'}."
                        return


def _telling_line(log: Log, other: Log, seat: int) -> str:
    """The sentence whose fields give the secret away. One `log.say` is then one finding."""
    for mine, theirs in zip(log.events, other.events, strict=False):
        if mine.is_for(seat) and mine.template == theirs.template and str(mine) != str(theirs):
            return f"in {brief(mine.template)}"
    return ""


def _other_deals(chance: Scripted, after: Playout) -> Iterator[list[Any]]:
    """The move's outcomes, but for one card from a deck or a zone."""
    pieces = list(secrets_in(after.state))
    decks = {piece.name for piece in pieces if isinstance(piece, Deck)}
    decks |= {pile.plan.label for z in pieces if isinstance(z, Zones) for pile in piles_of(z)}
    draws = [at for at, (source, _) in enumerate(chance.sources) if source in decks]
    for at in draws[:DRAWS_TRIED]:
        others = chance.sources[at][1]
        for other in [each for each in others if str(each) not in map(str, chance.outcomes)][:1]:
            yield [*chance.outcomes[:at], other, *chance.outcomes[at + 1 :]]


def _decks_for(table: Playout, seat: int) -> list[Any]:
    seen = hide(table.rules.copy(table.state), seat)
    decks = [piece for piece in secrets_in(seen) if isinstance(piece, Deck)]
    zones = [piece for piece in secrets_in(seen) if isinstance(piece, Zones)]
    return [*zones, *((deck.items, deck.hands, deck.discards, deck.unseen) for deck in decks)]
