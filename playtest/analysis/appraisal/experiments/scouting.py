"""A few games, watched closely, to find which moves take rows and whether rows are dealt."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, fields
from random import Random

from ....core.chance.chance import Luck
from ....core.errors import ParameterError, brief, suggest
from ....core.move import Move
from ....running.worker import Context
from .draws import Watched
from .reading import Reading
from .rows import Rows

LONGEST = 3000  # moves
AT_RANDOM = 0.1  # of the moves, so that kinds which the player shuns are seen too
CURIOUS = 0.5  # of the chances to try a new kind, or to do something else with a row just named
MOSTLY, NEARLY_ALWAYS, SOME = 0.6, 0.9, 0.2


@dataclass
class Sightings:
    """By kind of move."""

    kinds: Counter[str] = field(default_factory=Counter)  # on offer at all
    offered: Counter[str] = field(default_factory=Counter)  # naming a row
    held: Counter[str] = field(default_factory=Counter)  # and the seat held that row
    dealt: Counter[str] = field(default_factory=Counter)  # and had been dealt it
    played: Counter[str] = field(default_factory=Counter)
    gaining: Counter[str] = field(default_factory=Counter)  # the seat a row, and not by chance
    completed: Counter[tuple[str, str]] = field(default_factory=Counter)  # see `_steps`
    draws: Counter[str] = field(default_factory=Counter)
    to_hands: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # of games, in moves

    def add(self, more: Sightings) -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(more, each.name))

    def reading(self, rows: Rows, takings: frozenset[str] | None) -> Reading:
        to_hands = self.to_hands.total() > SOME * self.draws.total()
        gaining = {kind for kind, n in self.played.items() if self.gaining[kind] > MOSTLY * n}
        if self.to_hands.total() > sum(self.gaining[kind] for kind in gaining):
            gaining &= set(self.offered)  # cards that are dealt may also be swapped or stolen
        for kind in sorted((takings or set()) - set(self.kinds)):
            hint = suggest(kind, self.kinds)
            raise ParameterError(f"taken_by names {brief(kind)}, but no such move came up.{hint}")
        steps = self._steps()
        if takings is None:
            gaining = gaining - steps | {last for first, last in self.completed if first in steps}
            takings = frozenset(self._takings(gaining, to_hands) - steps)
            takings = takings or frozenset(gaining)
        named = frozenset(kind for kind in takings if self.offered[kind])
        longest = max(400, 4 * max(self.lengths))
        drawings = frozenset(+self.draws)
        return Reading(rows, named, takings - named, drawings, to_hands, longest, steps - takings)

    def _steps(self) -> frozenset[str]:
        """Kinds such as `reserve`. A seat names a row with one, and then goes on to a move that
        could have taken that row in the first place. `completed` counts such pairs of kinds."""
        return frozenset(
            first
            for (first, last), times in self.completed.items()
            if self.gaining[last] > SOME * self.played[last]
            and times > max(SOME / 4 * self.played[first], self.completed[last, first])
        )

    def _takings(self, gaining: set[str], to_hands: bool) -> set[str]:
        """A move that names a row may take it, use one that the seat holds, or only mention it."""
        kinds = set(self.offered)
        uses = {kind for kind in kinds if self.held[kind] >= NEARLY_ALWAYS * self.offered[kind]}
        if gaining & kinds:
            return kinds - (uses - gaining)
        if gaining:
            return set()
        if to_hands:  # in a draft, a seat picks from hands that were dealt to others
            return {kind for kind in uses if self.dealt[kind] < MOSTLY * self.offered[kind]}
        return kinds - uses or kinds


@dataclass(frozen=True)
class Scouting:
    rows: Rows
    seed: int
    deals: range

    def run(self, context: Context) -> Sightings:
        seen = Sightings()
        for deal in self.deals:
            self._watch(context, deal, seen)
        return seen

    def _watch(self, context: Context, deal: int, seen: Sightings) -> None:
        game, bot = Watched(context.rules, self.rows, self.seed, deal), context.bots[0]
        table, luck, whims = game.table, Luck(self.seed, deal), Random(f"{self.seed}/{deal}")
        dealt, kind = [Counter[str]() for _ in range(table.seats)], ""
        claims: dict[tuple[int, str], str] = {}  # the kind by which a seat first named a row
        while True:
            for draw in game.draws:
                seen.draws[kind] += 1
                if draw.row and draw.seat is not None:
                    seen.to_hands[kind] += 1
                    dealt[draw.seat][draw.row] += 1
            if table.result is not None or table.played >= LONGEST:
                break
            seat, moves = table.seat, table.legal()
            held = self.rows.holdings(table)[seat]
            self._note_offers(moves, held, dealt[seat], seen)
            untried = [move for move in moves if not seen.played[move.kind]]
            sequels = [
                move
                for move in moves
                for row in self.rows.in_move(move)
                if claims.get((seat, row), move.kind) != move.kind
            ]
            if whims.random() < (CURIOUS if untried or sequels else AT_RANDOM):
                move = whims.choice(sequels or untried or moves)
            else:
                move = table.ask_among(moves, bot, type(bot).looks, luck)
            game.play(move)
            kind, named = move.kind, self.rows.in_move(move)
            dealt[seat] -= Counter(named)
            gained = game.gains[seat] - Counter(
                each.row for each in game.draws if each.row and each.seat == seat
            )
            seen.played[kind] += 1
            seen.gaining[kind] += any(gained[row] for row in named or gained)
            for row in {*named, *gained}:
                first = claims.pop((seat, row), None)
                if first is not None and row not in named and not held[row]:
                    seen.gaining[first] += 1  # as when all picks of a draft are in
                elif first and first != kind and row in named and not (held[row] and gained[row]):
                    seen.completed[first, kind] += 1
                if row in named and not held[row]:
                    claims[seat, row] = kind
        seen.lengths[table.played] += 1

    def _note_offers(
        self, moves: list[Move], held: Counter[str], dealt: Counter[str], seen: Sightings
    ) -> None:
        seen.kinds.update(move.kind for move in moves)
        for move in moves:
            if named := self.rows.in_move(move):
                seen.offered[move.kind] += 1
                seen.held[move.kind] += any(held[row] > 0 for row in named)
                seen.dealt[move.kind] += any(dealt[row] > 0 for row in named)
