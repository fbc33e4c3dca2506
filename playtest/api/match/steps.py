"""The steps of a match, and how each comes from the one before, which is never touched."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

from ...content.values import Content
from ...core.chance.scripted import Outcome, Scripted
from ...core.errors import ContentError, IllegalMove, ParameterError, brief
from ...core.language import Seats, tr, trn
from ...core.log import Event, Log
from ...core.move import Move, split
from ...core.params import plain
from ...core.pieces import secrets_in
from ...core.pieces.piece import listen
from ...core.play.playout import MOVE_LIMIT, Playout
from ...core.result import Unfinished
from ...core.rules import has_teams, result_of, with_schema_of
from ...core.state.number_keys import with_keys_marked
from ..fingerprint import digest
from ..game import Game
from .audiences import Audience, audiences_of
from .narration import narrate
from .position_diff import flatten

Key = tuple[int, int]  # the seed, and the game's index under it


@dataclass(frozen=True, eq=False)
class Step:
    """The start, a move or a change of rules, with the table as it left it."""

    parent: int  # -1 for the start
    game: Game
    table: Playout  # never changed: the next step forks it
    move: str | None = None
    bot: str | None = None
    outcomes: tuple[Any, ...] = ()
    forced: tuple[int, ...] = ()  # indices into `outcomes`
    events: Sequence[Event] = ()
    rolls: tuple[tuple[Outcome, Audience], ...] = ()  # the last, and who may know each
    rolled: tuple[int, ...] = ()  # those of `outcomes` that are dice, as indices
    numbers: dict[int | None, Any] = field(default_factory=dict)  # as each viewer knows them
    id: int = field(default_factory=count().__next__)  # no other step, of any match, has it

    @cached_property
    def digest(self) -> str:
        return digest(self.table.rules.position(self.table.state), 4)

    @cached_property
    def fields(self) -> dict[str, Any]:
        return flatten(self.table.rules.position(self.table.state))

    @property
    def forced_outcomes(self) -> list[Any]:
        """The outcomes to force when playing this move again; the others are `None`."""
        count = max(self.forced, default=-1) + 1
        return [self.outcomes[at] if at in self.forced else None for at in range(count)]

    @property
    def player(self) -> int | None:
        return self.table.seat if self.table.result is None else None

    @property
    def scores(self) -> tuple[float, ...]:
        return tuple(self.table.rules.scores(self.table.state))

    @property
    def winners(self) -> tuple[int, ...]:
        result = self.table.result
        if result is None or isinstance(result, Unfinished):
            return ()
        return tuple(seat for seat, share in enumerate(result) if share > 0)

    @property
    def teams(self) -> tuple[str, ...]:
        """Each seat's, once the game is over and they are no secret. Empty if it has none."""
        rules = self.table.rules
        if self.table.result is None or not has_teams(rules):
            return ()
        return tuple(map(str, rules.teams(self.table.state)))

    @property
    def status(self) -> str:
        seat, round, winners = self.player, self.table.round, self.winners
        if seat is not None and not round:
            return tr("set-up, seat {seat} to play", seat=seat)
        if seat is not None:
            return tr("round {round}, seat {seat} to play", round=round, seat=seat)
        if isinstance(self.table.result, Unfinished):
            return trn("unfinished after {n} round", "unfinished after {n} rounds", round)
        if self.teams and len({self.teams[seat] for seat in winners}) == 1:
            team, seats = self.teams[winners[0]], Seats(winners)
            return tr(
                "team {team} (seats {seats}) wins in round {round}"
                if len(winners) > 1
                else "team {team} (seat {seats}) wins in round {round}",
                team=team,
                seats=seats,
                round=round,
            )
        if len(winners) > 1:
            seats = Seats(winners)
            return tr("seats {seats} win in round {round}", seats=seats, round=round)
        if winners:
            return tr("seat {seat} wins in round {round}", seat=winners[0], round=round)
        return tr("nobody wins in round {round}", round=round)


def start(game: Game, key: Key, position: object, outcomes: Sequence[Any] = ()) -> Step:
    chance, rules = Scripted(*key, outcomes), game.new_rules()
    if position is None:
        state = rules.setup(chance)
    elif isinstance(position, Mapping):
        state = rules.from_position(with_keys_marked(position), chance)
    else:
        raise ContentError(
            f"A position is a dict, as match.position() gives; not {brief(position)}."
        )
    table = Playout(rules, state, chance)
    if table.seats != game.seats or not (table.result is not None or 0 <= table.seat < table.seats):
        raise ContentError(f"The seat to play and the scores do not fit {game.seats} players.")
    return Step(-1, game, table, outcomes=tuple(chance.outcomes))


def after_move(
    before: Step, parent: int, key: Key, move: Move | str, given: Sequence[Any], bot: str | None
) -> Step:
    text = str(move)
    if before.table.result is not None:
        raise IllegalMove(f"{brief(text)} cannot be played: the game is over.")
    chance, log = Scripted(*key, given), Log(talking=True)
    table = before.table.fork(before.table.rules, chance)
    words, pieces = split(text), list(secrets_in(table.state))
    heard: list[Any] = log.events  # the pieces and chance add their notes among the sentences
    chance.notes = heard
    listen(pieces, heard)
    try:
        legal = table.rules.parse(table.state, words)
        table.play(legal, log)
    except IllegalMove as error:
        raise IllegalMove(
            tr("{move} cannot be played. {why}", move=brief(text), why=error)
        ) from None
    listen(pieces, None)
    if len(given) > len(chance.outcomes):
        raise IllegalMove(
            f"{brief(text)} takes {len(chance.outcomes)} chance outcomes here, "
            f"and {len(given)} were given."
        )
    forced = tuple(at for at, outcome in enumerate(given) if outcome is not None)
    luck = [each for each in heard if isinstance(each, Outcome)]
    told = audiences_of(luck, before.table, table)
    events = narrate(before.table, table, pieces, legal, heard, lambda outcome: told[outcome.at])
    rolls = tuple((each, told[each.at]) for each in luck if each.is_roll) or before.rolls
    chance.notes = None
    outcomes = tuple(chance.outcomes)
    dice = tuple(each.at for each in luck if each.is_roll)
    return Step(parent, before.game, table, str(legal), bot, outcomes, forced, events, rolls, dice)


def after_change(before: Step, parent: int, key: Key, game: Game) -> Step:
    changes = game.differences(before.game)
    fixed = [name for name in changes if not game.is_live(name)]
    if fixed:
        raise ParameterError(
            f"Only set-up can change {' and '.join(fixed)}. Start a new match, or use replay()."
        )
    rules = with_schema_of(before.table.rules, game.new_rules())
    table = before.table.fork(rules, Scripted(*key))
    rules.adapt(table.state, before.table.rules)
    if table.played < MOVE_LIMIT:
        table.result = result_of(rules, table.state)
    table.seat = rules.player(table.state)
    events = [
        Event("The {name} table changes.", {"name": name})
        if isinstance(value, Content)
        else Event(
            "The rules change: {name} goes from {old} to {new}.",
            {"name": name, "old": plain(getattr(before.game.params, name)), "new": plain(value)},
        )
        for name, value in changes.items()
    ]
    return Step(parent, game, table, events=events, rolls=before.rolls)
