"""Who sits where."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..api.game import Game
from ..api.players import BEST, GREEDY, Player, needs_training, player, written_best
from ..core.errors import ParameterError, brief
from ..core.language import translatable

PERSON = translatable("person")


class Seating:
    """It outlasts a change in the number of players. By default, seat 0 is a person's."""

    def __init__(self, game: Game, seats: Sequence[Any] | None) -> None:
        self._game = game
        # It takes any seat not given, and plays for a person who steps forward.
        self.best = player(game, written_best(game) or GREEDY)
        self.at_hand: dict[str, Player] = {}  # learned players, by name
        self._players: dict[int, Player | None] = {0: None}
        if seats is not None:
            if isinstance(seats, str) or len(seats) != game.seats:
                raise ParameterError(f'seats needs "person" or a bot for each of {game.seats}.')
            for seat, who in enumerate(seats):
                self.put(seat, who)

    def bot(self, seat: int) -> Player | None:
        """The seat's bot, or `None` for a person."""
        return self._players.get(seat, self.best)

    def people(self, seats: int) -> list[int]:
        return [seat for seat in range(seats) if self.bot(seat) is None]

    def names(self, seats: int) -> list[str | None]:
        return [bot.name if bot else None for bot in map(self.bot, range(seats))]

    def put(self, seat: int, who: Any) -> None:
        if isinstance(who, str) and who == BEST:
            self._players.pop(seat, None)
            return
        who = self.at_hand.get(who, who) if isinstance(who, str) else who
        self._players[seat] = None if who == PERSON else player(self._game, who)

    def named(self, name: str) -> Player:
        """A name from a saved match never starts a training, or has a file read."""
        if name not in self.at_hand and needs_training(self._game, name):
            raise ParameterError(f"The player {brief(name)} is not at hand.")
        return self.at_hand.get(name) or player(self._game, name)

    def take(self, names: Sequence[str | None]) -> None:
        """Seat the players that a saved match names, where we know them.

        A match of bots alone is only there to be looked at, and takes nobody's seat.
        """
        for seat, name in enumerate(() if all(names) and PERSON not in names else names):
            try:
                self.put(seat, self.named(name) if name and name != PERSON else PERSON)
            except ParameterError:
                self.put(seat, BEST)
