"""`pt.check`."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from typing import Any

from ..api.arguments import seed_of, whole
from ..api.game import Game, as_game
from ..api.match import Match
from ..api.players import BEST, GREEDY, named_best, needs_training, own_bots_of
from ..api.set_order import dependence_of
from ..api.sides import undeclared_in_trials
from ..core import params
from ..core.chance.chance import Luck
from ..core.chance.dice import Die
from ..core.errors import Notice, ParameterError, PlaytestError, brief
from ..core.params import Param
from ..core.rules import schema_of
from ..core.watching import unhidden
from .inspection import PROBED, Inspection, Sighting
from .probes import CRASH, GUESSED, NO_END, SECRET, TEAMS, UNREAD

SET_ORDER = "set order"
OTHER_DICE = ("d2", "d100", "2d6")
SHORTENING = 6000  # moves that may be played in search of a shorter replay of one fault


@dataclass(frozen=True)
class Fault:
    """`moves`, played on `pt.Match(game, seed, index=index)`, lead to it."""

    kind: str
    message: str
    game: Game
    seed: int = 0
    index: int = 0
    moves: tuple[str, ...] = ()
    _recipe: str = field(default="", repr=False)

    def match(self) -> Match:
        """The replay, as far as it can be played: a move that crashes is left for you to play."""
        match = Match(self.game, self.seed, index=self.index)
        with suppress(Exception):
            for move in self.moves:
                match.play(move)
        return match

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}" + f"\n    {self._recipe}" * bool(self._recipe)


@dataclass(frozen=True, repr=False)
class Check:
    """True if no fault was found."""

    game: Game
    games: int
    faults: tuple[Fault, ...]
    waived: tuple[tuple[Fault, str], ...] = ()  # each with its reason

    @property
    def schema(self) -> list[str]:
        """What the kit takes each part of the state to be."""
        with suppress(Exception):  # a fault that is among those found
            return schema_of(self.game.rules, shown=True).in_words()
        return []

    @property
    def ok(self) -> bool:
        return not self.faults

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        count = len(self.faults)
        found = f"{count or 'no'} fault{'s' * (count != 1)}"
        lines = [f"{self.game.name}: {found} in {self.games} games."]
        lines += [f"- {fault}" for fault in self.faults]
        lines += [f"- waived, since {why}: {f.kind}: {f.message}" for f, why in self.waived]
        if self.schema:
            lines += ["The kit reads its state so:", *(f"  {line}" for line in self.schema)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return f'<pre style="white-space:pre-wrap">{escape(repr(self))}</pre>'


def _extremes(param: Param) -> list[Any]:
    if isinstance(param.default, bool):
        return [True, False]
    if isinstance(param.default, Die):
        return [] if param.default.has_symbols else list(OTHER_DICE[:2])
    return list(param.range or param.choices)


def _at_random(param: Param, luck: Luck) -> Any:
    if isinstance(param.default, Die):
        return luck.pick([param.default, *([] if param.default.has_symbols else OTHER_DICE)])
    if param.range is None:
        return luck.pick(_extremes(param) or [param.default])
    low, high = param.range
    if isinstance(param.default, float):
        return round(low + (high - low) * luck.random(), 3)
    return int(low) + int((high - low + 1) * luck.random())


def _own_bots(game: Game) -> list[str]:
    """Those that the other games leave out, and that need no training."""
    best = named_best(game)
    names = [*own_bots_of(game), *([best] if best and not needs_training(game, BEST) else [])]
    return [name for name in dict.fromkeys(names) if name != GREEDY]


def _plan(
    game: Game, games: int, seed: int, moves: list[int]
) -> Iterator[tuple[dict[str, Any], str]]:
    """Settings and a bot for each game: as given, each parameter at its extremes, and at random.

    `moves` has the length of each game played so far. An extreme that makes games short gets more.
    """
    declared, luck = game.params.declared(), Luck(seed)
    for number in range(games):
        yield {}, "greedy" if number % 5 == 4 else "random"
    for name in _own_bots(game):
        yield {}, name
    for name, param in declared.items():
        for value in _extremes(param):
            first = len(moves)
            for _ in range(10 * (value != getattr(game.params, name))):
                if sum(moves[first:]) < 100:
                    yield {name: value}, "random"
    for _ in range(games if declared else 0):
        yield {n: _at_random(p, luck) for n, p in declared.items() if luck.random() < 0.5}, "random"


def check(
    game: Game | Any, *, games: int = 20, seed: int = 0, waive: Mapping[str, str] | None = None
) -> Check:
    """Play random games under many parameters, and report each fault with a short replay.

    `games` are played as the game stands and as many again at random parameters, and some at each
    parameter's every extreme. `waive` maps some words of one finding to the reason that it is no
    fault, such as `{'after "reveal"': "the card is shown to all"}`.
    """
    game, games, seed = as_game(game), whole("games", games, 5, 10_000), seed_of(seed)
    waivers = _waivers(waive)
    sightings: dict[tuple[str, str], Sighting] = {}
    read: set[str] = set()
    lengths, ended, doubtful = list[int](), False, 0
    for index, (settings, bot) in enumerate(_plan(game, games, seed, lengths)):
        try:
            inspection = Inspection(game.variant(settings), (seed, index), bot, read)
        except PlaytestError:  # the game refuses these values, as it may
            continue
        except Exception as error:
            message = f"{type(error).__name__} on loading with {settings}: {error}"
            sightings.setdefault((CRASH, "load"), Sighting(CRASH, message, game, (seed, 0), "", ()))
            continue
        endless = any(kind == NO_END for kind, _ in sightings)  # one is enough, and they are slow
        for found in inspection.run(most=PROBED // 5) if endless else inspection.run():
            known = sightings.setdefault(found.identity, found)
            if len(found.moves) < len(known.moves) and (not settings or known.game != game):
                sightings[found.identity] = found
        lengths.append(len(inspection.played))
        doubtful += inspection.doubtful_rounds and index < games
        ended = ended or (inspection.finished and not settings)
    faults = [_fault(_shorten(each, game), game) for each in sightings.values()]
    # A game that was cut short may not have got as far as its end, or to every parameter.
    if not any(fault.kind == CRASH or not ended for fault in faults):
        if not ended:
            faults.append(Fault(NO_END, f"All {games} games as it stands ended unfinished.", game))
        if said := undeclared_in_trials(game):
            faults.append(Fault(TEAMS, said, game))
        unread = [] if "__dict__" in read else [n for n in game.params.declared() if n not in read]
        faults += [
            Fault(UNREAD, f"No game read {name}, so its control does nothing.", game)
            for name in unread
        ]
    if 2 * doubtful > games:
        said = "Play does not go round the table in order, so the kit cannot count the rounds."
        faults.append(Fault(GUESSED, f"{said} Keep a `round` in the state.", game))
    if said := unhidden(game.rules):
        faults.append(Fault(SECRET, said, game))
    if dependence := dependence_of(game, seed):
        faults.append(Fault(SET_ORDER, dependence.message, game))
    waived = _waived(faults, waivers)
    left = [fault for fault in faults if not any(fault is each for each, _ in waived)]
    return Check(game, len(lengths), tuple(left), waived)


def _waivers(given: object) -> Mapping[str, str]:
    waivers = {} if given is None else given
    if not isinstance(waivers, Mapping) or not all(
        isinstance(text, str) and text.strip() for pair in waivers.items() for text in pair
    ):
        raise ParameterError("waive gives some words of a finding, and the reason that it is none.")
    return waivers


def _waived(faults: list[Fault], waivers: Mapping[str, str]) -> tuple[tuple[Fault, str], ...]:
    waived = []
    for words, reason in waivers.items():
        fitting = [
            fault for fault in faults if _bare(words) in _bare(f"{fault.kind}: {fault.message}")
        ]
        if len(fitting) > 1:
            listed = "".join(f"\n- {fault.kind}: {fault.message}" for fault in fitting)
            said = f"A waiver is for one finding, and {brief(words)} fits several."
            raise ParameterError(f"{said} Give words that only one of them has.{listed}")
        if not fitting:
            warnings.warn(f"The waiver {brief(words)} fits no finding.", Notice, stacklevel=3)
        waived += [(fault, reason) for fault in fitting]
    return tuple(waived)


def _bare(text: str) -> str:
    return text.replace('"', "").casefold()


def _shorten(best: Sighting, plain: Game) -> Sighting:
    """Try other games no longer than this one, then leave moves out of the shortest."""
    budget = SHORTENING

    def attempt(inspection: Inspection, script: tuple[str, ...] | None) -> bool:
        nonlocal best, budget
        found = inspection.run(script, most=len(best.moves) + 1)
        budget -= len(inspection.played) + 5
        for each in found:
            simpler = (len(each.moves), each.game != plain) < (len(best.moves), best.game != plain)
            if each.identity == best.identity and simpler:
                best = each
                return True
        return False

    for index in range(10**6, 10**6 + 60):
        if best.moves and budget > SHORTENING / 2:
            attempt(Inspection(best.game if index % 2 else plain, (best.key[0], index)), None)
    size = max(1, len(best.moves) // 2)
    while size and budget > 0:
        at = 0
        while at < len(best.moves) and budget > 0:
            script = best.moves[:at] + best.moves[at + size :]
            at += 0 if attempt(Inspection(best.game, best.key), script) else size
        size //= 2
    return best


def _fault(found: Sighting, plain: Game) -> Fault:
    changes = ", ".join(
        f"{n}={params.plain(v)!r}" for n, v in found.game.differences(plain).items()
    )
    game = f"game.replace({changes})" if changes else "game"
    recipe = f"pt.Match({game}, seed={found.key[0]}, index={found.key[1]})"
    if found.kind == NO_END:
        recipe += f'.finish("{found.bot}")'
    elif found.moves:
        recipe += f", then play {json.dumps(found.moves, ensure_ascii=False)}"
    return Fault(
        found.kind, found.message, found.game, *found.key, found.moves, recipe * bool(found.bot)
    )
