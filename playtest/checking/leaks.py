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


def _shown(table: Playout, state: Any, seat: int) -> dict[str, Any]:
    rules = table.rules
    scene = rules.view(state, seat)
    if scene is not None and rules.player(state) != seat:
        scene.targets = []  # the kit itself withholds another seat's moves
    return {"observation": rules.position(rules.observe(state, seat)), "view": scene}


def secrets(table: Playout, seat: int, luck: Luck) -> Iterator[Symptom]:
    """Deal again what the seat cannot know. Nothing that it is shown may change."""
    rules, state = table.rules, table.state
    shown, real = _shown(table, state, seat), rules.position(state)
    by_pieces = guess(hide(rules.copy(state), seat), luck, rules)
    for other in (by_pieces, rules.determinize(rules.observe(state, seat), luck)):
        if rules.position(other) != real:
            for what, value in _shown(table, other, seat).items():
                if value != shown[what]:
                    yield (
                        SECRET,
                        f"A seat's {what} changes when what it cannot know is dealt again.",
                    )
                    return


def _learnt(after: Playout, log: Log, seat: int) -> dict[str, Any]:
    heard = [str(event) for event in log.events if event.is_for(seat)]
    return {"log": heard, **_shown(after, after.state, seat)}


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
        _match_shuffle_counts(twin, after)
        for seat in range(table.seats):
            if _decks_for(after, seat) == _decks_for(twin, seat):  # so only a secret has changed
                theirs = _learnt(twin, its_log, seat)
                for what, value in _learnt(after, log, seat).items():
                    if value != theirs[what]:
                        said = f"Another seat's {what} names a card that was dealt face down"
                        line = _telling_line(log, its_log, seat) if what == "log" else ""
                        yield SECRET, f"{said}, or depends on it, {line or f'after {kind}'}."
                        return


def _match_shuffle_counts(twin: Playout, after: Playout) -> None:
    """A deck's count goes up with each draw among copies. That is the kit's doing, and no leak."""
    for its, ours in zip(secrets_in(twin.state), secrets_in(after.state), strict=False):
        if isinstance(its, Deck) and isinstance(ours, Deck):
            its.shuffles = ours.shuffles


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
        card = _card(chance.outcomes[at])
        others = [each for each in chance.sources[at][1] if _card(each) != card]
        for other in [each for each in others if each not in chance.outcomes][:1]:
            yield [*chance.outcomes[:at], other, *chance.outcomes[at + 1 :]]


def _card(drawn: Any) -> str:
    return str(drawn).partition(" #")[0]  # copies are numbered


def _decks_for(table: Playout, seat: int) -> list[Any]:
    seen = hide(table.rules.copy(table.state), seat)
    decks = [piece for piece in secrets_in(seen) if isinstance(piece, Deck)]
    zones = [piece for piece in secrets_in(seen) if isinstance(piece, Zones)]
    return [*zones, *((deck.items, deck.hands, deck.discards, deck.unseen) for deck in decks)]
