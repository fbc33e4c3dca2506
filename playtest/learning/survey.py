"""A look at some random games, to find out how a game's observations are to be read."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ..api.game import Game
from ..core.chance.chance import Luck
from ..core.chance.scripted import Scripted
from ..core.move import Move
from ..core.pieces.piece import Piece
from ..core.pieces.schema import Part, Schema
from ..core.play.playout import TRIAL_MOVES, Players, Playout, dealt
from ..core.result import UNFINISHED
from ..core.rules import Rules, schema_of
from ..core.state.state_json import to_plain
from .playing import vocabulary as ways
from .playing.reading import DEEPEST, is_by_seat, read_parts, word
from .playing.terms import arguments_of
from .playing.traits import Traits, traits_in
from .playing.vocabulary import Vocabulary

MOVES, GAMES = 4000, 6  # it plays at least so many of each
LOOKS, MOVES_A_LOOK = 400, 500
FEW, PILE_IDS, SHORT, LONGEST_LIST = 8, 64, 6, 400


@dataclass(frozen=True)
class Survey:
    vocabulary: Vocabulary  # with no names yet
    seats: int
    has_secrets: bool
    has_choices: bool
    lengths: tuple[int, ...]  # in moves, of the games that were finished
    finishing: float  # their share
    has_luck: bool = True


@dataclass
class Seen:
    """What has been found at one path."""

    values: set[Any] = field(default_factory=set)
    lengths: set[int] = field(default_factory=set)  # of lists. That of a dict by seat counts too.
    by_seat: bool = True  # as far as the schema knows
    in_big_dict: bool = False


def survey(game: Game) -> Survey:
    rules, traits = game.new_rules(), traits_in(game.materials.items)
    looks, lengths = _looks(rules)
    paths = _paths([seen for _, seen, _, _ in looks], traits, schema_of(rules))
    numbers: dict[str, set[Any]] = defaultdict(set)
    for move in (move for *_, moves in looks for move in moves):
        for place, argument in enumerate(arguments_of(move)):
            if isinstance(argument, int | float):
                numbers[f"{move.kind} {place}"].add(argument)
    seats = set(range(game.seats))
    by_seat = {
        path for path, seen in paths.items() if seen.lengths == {game.seats} and seen.by_seat
    }
    units = {role: float(max(map(abs, each))) for role, each in numbers.items()}
    for row in traits.values():
        units.update({name: max(units.get(name, 0.0), abs(size)) for name, size in row.items()})
    vocabulary = Vocabulary(
        {
            path: how
            for path in sorted(paths)
            if (how := _way_to_read(path, paths, by_seat, seats, bool(numbers)))
        },
        {name: units[name] / 2 for name in sorted(units) if 0 < units[name] < 1e9},
        tuple(sorted(role for role, each in numbers.items() if len(seats) > 1 and each <= seats)),
        not all(_scores_alike(rules, state, seen) for state, seen, _, _ in looks),
    )
    secrets = any(_differ(rules, state, seat, game.seats) for state, _, seat, _ in looks[::4])
    finished = tuple(length for length in lengths if length < TRIAL_MOVES)
    finishing = len(finished) / len(lengths)
    luck = _has_luck(rules)
    return Survey(vocabulary, game.seats, secrets, bool(looks), finished, finishing, luck)


def _has_luck(rules: Rules[Any]) -> bool:
    chance = Scripted(0, 0)
    table = Playout(rules, rules.setup(chance), chance)
    table.play_out(Players(Luck()), lambda *_: chance.outcomes, TRIAL_MOVES)
    return bool(chance.outcomes)


Look = tuple[Any, Any, int, list[Move]]  # a state, its observation, the seat and its moves


def _looks(rules: Rules[Any]) -> tuple[list[Look], list[int]]:
    """Decisions from all through some games, and those games' lengths."""
    looks: list[Look] = []
    lengths, lots = list[int](), Luck(1)

    def look(table: Playout, moves: list[Move], move: Move) -> None:
        if len(moves) > 1 and (not lengths or lots.random() < 2 * LOOKS / MOVES):
            seen = rules.observe(table.state, table.seat)
            looks.append((rules.copy(table.state), seen, table.seat, _some_of(moves)))

    while len(lengths) < GAMES or sum(lengths) + len(lengths) < MOVES:
        table = dealt(rules, 0, len(lengths))
        table.play_out(Players(Luck(0, len(lengths))), look, TRIAL_MOVES)
        lengths.append(TRIAL_MOVES if table.result is UNFINISHED else table.played)
    return looks[:: max(1, len(looks) // LOOKS)], lengths


def _some_of(moves: list[Move]) -> list[Move]:
    """Hundreds of looks are kept, and each may have thousands of moves."""
    return moves[:: 1 + len(moves) // MOVES_A_LOOK] + moves[-1:]


def _paths(observations: list[Any], traits: Traits, schema: Schema) -> dict[str, Seen]:
    paths: dict[str, Seen] = defaultdict(Seen)
    seats = schema.seats

    def walk(value: Any, path: str, known: Part, depth: int) -> None:
        seen = paths[path[:-1]]
        if value is None or type(value) in (str, int, float, bool):
            if len(seen.values) <= PILE_IDS:
                seen.values.add(float(value) / 2 if type(value) is bool else value)
        elif depth <= DEEPEST and not isinstance(value, Piece):
            seen.by_seat &= known.may_be_by_seat
            parts = read_parts(value)
            if isinstance(parts, list):
                seen.lengths.add(len(parts))
                for item in parts:
                    walk(item, f"{path}*/", known.under(0), depth + 1)
            elif isinstance(parts, dict):
                seen.lengths.add(seats if is_by_seat(parts, seats) else -1)
                for key, item in parts.items():
                    part = word(key) if isinstance(key, str) and key not in traits else "*"
                    walk(item, f"{path}{part}/", known.under(key), depth + 1)
                    is_table = type(value) is dict and depth > 0 and len(parts) > SHORT
                    paths[path + part].in_big_dict |= is_table
            else:
                walk(parts, path, known, depth)

    for observation in observations:
        walk(observation, "", schema.root, 0)
    return dict(paths)


def _way_to_read(
    path: str, paths: dict[str, Seen], by_seat: set[str], seats: set[int], numbered_moves: bool
) -> int:
    seen, how = paths[path], 0
    parent = path.removesuffix("*").removesuffix("/") if path.endswith("*") else None
    lengths = seen.lengths - {-1}
    if path in by_seat:
        how |= ways.BY_SEAT
    elif lengths:
        items = paths.get(f"{path}/*".lstrip("/"), Seen())
        is_pile = len(items.values) > FEW and any(isinstance(v, str) for v in items.values)
        short = max(lengths) <= SHORT and (numbered_moves or not is_pile)
        fixed = len(lengths) == 1 and max(lengths) <= LONGEST_LIST and not is_pile
        how |= ways.BY_PLACE * (short or fixed) | ways.GROWS * (len(lengths) > 1)
    texts = {value for value in seen.values if isinstance(value, str)}
    whole = {value for value in seen.values if type(value) is int}
    if len(texts) > PILE_IDS - FEW and len({len(text) for text in texts}) == 1:
        how |= ways.BY_PLACE * (len(set("".join(texts))) <= FEW)  # a row of a board, as text
    if len(seats) > 1 and seats <= whole <= {-1, *seats} and parent not in by_seat:
        how |= ways.A_SEAT
    elif 2 < len(whole) + len(texts) <= FEW and not seen.in_big_dict:
        how |= ways.FEW_VALUES
    elif whole and len(whole) <= PILE_IDS and parent is not None and len(paths[parent].lengths) > 1:
        how |= ways.COUNTED
    return how


def _scores_alike(rules: Rules[Any], state: Any, observation: Any) -> bool:
    try:
        return list(rules.standing(observation)) == list(rules.standing(state))
    except Exception:  # as when it looks up a card that is face down
        return False


def _differ(rules: Rules[Any], state: Any, seat: int, seats: int) -> bool:
    """Whether the next seat sees the table otherwise."""
    views = [to_plain(rules.observe(state, each)) for each in (seat, (seat + 1) % seats)]
    return bool(views[0] != views[1])
