"""A look at some random games, to find out how a game's observations are to be read."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from random import Random
from statistics import fmean, pstdev
from typing import Any

from ..api.game import Game
from ..api.sides import is_contest
from ..core.chance.chance import Luck
from ..core.move import Move
from ..core.pieces.piece import Piece
from ..core.pieces.schema import Part, Schema
from ..core.play.outcomes import agreement_of, is_finished, outcome_of
from ..core.play.playout import TRIAL_MOVES, Players, Playout, dealt
from ..core.rules import Rules, schema_of
from ..core.watching import has_secrets
from ..running.failures import fault_of
from ..running.worker import Failure
from . import vocabulary as ways
from .encoder import Encoder, Encoding, sampled
from .names import Names
from .reader import DEEPEST, MANY_IDS, is_by_seat, read_parts, word
from .relations.inference import Decision, layout_of
from .relations.relations import Relations
from .relations.view import View
from .terms import Traits, arguments_of, traits_in
from .vocabulary import Vocabulary

MOVES, GAMES, LOOKS = 3000, 4, 250  # it plays at least so many moves and games
FEW, PILE_IDS, SHORT, LONGEST_LIST = 8, 64, 6, 400


class Survey:
    """What some random games show."""

    def __init__(self, game: Game) -> None:
        self.rules = rules = game.new_rules()
        self.sides, self.is_contest = len(game.sides.seats), is_contest(game)
        self.decisions, tables, choices = _random_games(rules)
        finished = [table for table in tables if is_finished(table)]
        self.lengths = tuple(table.played for table in finished)  # in moves
        self.finishing = len(finished) / len(tables)
        self.usual = max(1.0, choices / len(tables))  # decisions in a game
        self.rounds = max(1.0, fmean(table.round for table in tables))
        outcomes = [outcome_of(table, seat) for table in tables for seat in range(game.seats)]
        self.has_been_won = any(share for share, _ in outcomes)
        agreement = agreement_of(outcomes)
        self.agreement = 1.0 if agreement is None else agreement
        self.lead_unit = pstdev(lead for _, lead in outcomes) or 1.0
        self.has_secrets = any(has_secrets(rules, d.state, d.seat) for d in self.decisions[::4])
        endings: Any = [(table.state, table.result) for table in finished]
        self.vocabulary = self._named(_ways_of_reading(rules, self.decisions, endings))

    def encodings(self, encoder: Encoder) -> list[Encoding]:
        return [encoder.encode(each.observation, each.seat, each.moves) for each in self.decisions]

    def _named(self, vocabulary: Vocabulary) -> Vocabulary:
        """Some terms are made of the observation's names, so those are found first."""
        names, self.work = Names(vocabulary), 1.0
        for _ in range(2 if self.decisions else 0):
            encoder = Encoder(names.vocabulary, self.rules)
            encoder.start_counting()
            encodings = self.encodings(encoder)
            names.add([encoder.counted()], least=2)
        if self.decisions and encoder.relations is not None:
            self.work = _work(encodings, len(names.vocabulary.of_moves), encoder.relations)
        return names.vocabulary


def surveyed(game: Game) -> Survey:
    try:
        return Survey(game)
    except Exception as error:
        raise fault_of(Failure.of(error), "Training") from None


@dataclass
class Seen:
    """What has been found at one path."""

    values: set[Any] = field(default_factory=set)
    lengths: set[int] = field(default_factory=set)  # of lists. That of a dict by seat counts too.
    by_seat: bool = True  # as far as the schema knows
    in_big_dict: bool = False


def _work(encodings: list[Encoding], terms: int, relations: Relations) -> float:
    """Roughly the microseconds of a decision in training. A clock would not repeat."""
    decisions, numbers = len(encodings), len(encodings[0].state) // 8
    for_moves = sum(6 * len(each.kinds) + len(each.relations) / 80 for each in encodings)
    for_moves += 60 * relations.probes
    return float(
        60 + 50 * len(relations.tiles.lands) + 0.3 * (numbers + terms) + for_moves / decisions
    )


def _random_games(rules: Rules[Any]) -> tuple[list[Decision], list[Playout], int]:
    """Some decisions from all through them, the games, and how many decisions they had."""
    decisions: list[Decision] = []
    tables, random, count = list[Playout](), Random(0), 0

    def look(table: Playout, moves: list[Move], move: Move) -> None:
        nonlocal count
        count += len(moves) > 1
        if len(moves) > 1 and (place := random.randrange(count)) < LOOKS:  # a reservoir sample
            seen, some = rules.observe(table.state, table.seat), sampled(moves, moves[-1:], random)
            decisions.append(Decision(rules.copy(table.state), seen, table.seat, some))
            if count > LOOKS:
                decisions[place] = decisions.pop()

    while len(tables) < GAMES or sum(table.played + 1 for table in tables) < MOVES:
        tables.append(dealt(rules, 0, len(tables)))
        tables[-1].play_out(Players(Luck(0, len(tables))), look, TRIAL_MOVES)
    return decisions, tables, count


def _ways_of_reading(rules: Rules[Any], decisions: list[Decision], endings: Any) -> Vocabulary:
    """A vocabulary with no names yet."""
    traits, schema = traits_in(rules.content), schema_of(rules)
    paths = _paths([each.observation for each in decisions], traits, schema)
    numbers: dict[str, set[Any]] = defaultdict(set)
    for move in (move for each in decisions for move in each.moves):
        for place, argument in enumerate(arguments_of(move)):
            if isinstance(argument, int | float):
                numbers[f"{move.kind} {place}"].add(argument)
    seats = set(range(schema.seats))
    by_seat = {
        path for path, seen in paths.items() if seen.lengths == {len(seats)} and seen.by_seat
    }
    units = {role: float(max(map(abs, each))) for role, each in numbers.items()}
    for row in traits.values():
        units.update({name: max(units.get(name, 0.0), abs(size)) for name, size in row.items()})
    shapes = {
        path: _way_to_read(path, paths, by_seat, seats, bool(numbers)) for path in sorted(paths)
    }
    vocabulary = Vocabulary(
        {path: how for path, how in shapes.items() if how},
        {name: units[name] / 2 for name in sorted(units) if 0 < units[name] < 1e9},
        tuple(sorted(role for role, each in numbers.items() if len(seats) > 1 and each <= seats)),
        not all(_scores_alike(rules, each.state, each.observation) for each in decisions),
    )
    layout, ids = layout_of(rules, decisions, endings), set[Any]()
    view = View(layout, rules.content, len(seats))
    for each in decisions[:1]:
        view.read(each.state, each.seat, {})
        ids = {id for pile in view.piles for id in pile.cards if traits.get(str(id))}
        ids.update(place for board in view.boards for place in board.plan.geometry.places)
    return replace(vocabulary, layout=layout, has_many_ids=len(ids) > MANY_IDS)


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
