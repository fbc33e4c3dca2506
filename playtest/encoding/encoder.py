"""One decision as numbers: a row for the observation, and terms and relations for each move."""

from __future__ import annotations

from random import Random
from struct import pack
from typing import Any, Final

from ..core.chance.chance import Chance, Luck
from ..core.move import Move
from ..core.rules import Rules, has_teams, writes
from .reader import Reader
from .relations.relations import Relations
from .terms import Terms, arguments_of, neighbours_in, traits_in
from .vocabulary import Vocabulary

TERM: Final = "qqd"  # as `struct` packs one: its name, its source and its factor
SOME: Final = "some"  # in place of one id among many
MOST_KEPT: Final = 20_000  # moves
MOST_MOVES: Final = 256  # among more, a training chooses from a sample


class Encoding:
    """The numbers are packed, since an array is made far sooner from bytes than from a list."""

    def __init__(self, state: list[float], moves: list[EncodedMove], relations: list[int]) -> None:
        self.state = pack(f"{len(state)}d", *state)
        self.relations = pack(f"{len(relations)}q", *relations)
        self.terms = b"".join([move.terms for move in moves])
        self.sizes = [move.size for move in moves]  # in terms
        self.kinds = [move.kind for move in moves]


class EncodedMove:
    def __init__(self, kind: int, terms: list[tuple[int, int, float]], unnamed: list[str]) -> None:
        self.kind = kind
        self.terms = b"".join([pack(TERM, *term) for term in terms])
        self.size = len(terms)
        self.unnamed = unnamed


class Unnamed:
    """How often each thing was met that the vocabulary has no name for."""

    def __init__(self) -> None:
        self.of_states: dict[str, int] = {}
        self.of_moves: dict[str, int] = {}
        self.of_kinds: dict[str, int] = {}


class Encoder:
    """A vocabulary at work on one set of rules. It reads the content as these rules have it, so a
    changed price shows at once. It keeps notes, so each thread needs its own."""

    def __init__(self, vocabulary: Vocabulary, rules: Rules[Any]) -> None:
        traits, seats = traits_in(rules.content), len(rules.scores(rules.setup(Chance())))
        self.vocabulary = vocabulary
        self.rules = rules
        self.reader = Reader(vocabulary, traits, seats)
        self.terms = Terms(vocabulary, traits, neighbours_in(rules.content), seats)
        self.relations: Relations | None = None
        if vocabulary.layout is not None:
            names = vocabulary.of_relations
            self.relations = Relations(vocabulary.layout, names, rules, traits, seats)
        self.standing: Any = ()  # at the last decision
        self.unnamed: Unnamed | None = None  # it is counted only in training
        self._kinds = {kind: at for at, kind in enumerate(vocabulary.of_kinds)}
        self._has_features = writes(rules, "features")
        self._has_many_ids: bool = vocabulary.has_many_ids
        self._names_seats = bool(vocabulary.seat_arguments)
        self._deals_for_standing: bool = vocabulary.deals_for_standing
        self._features: Any = {}
        self._moves: dict[tuple[Any, ...], EncodedMove] = {}

    def encode(
        self, observation: Any, seat: int, moves: list[Move], standing: Any = None
    ) -> Encoding:
        """A search gives the `standing` of the deal that it has imagined."""
        state = self.read(observation, seat, standing)
        arguments = [arguments_of(move) for move in moves]
        relations = [0] * len(moves)
        if self.relations is not None:
            standing, features = self.standing, self._features
            relations = self.relations.of(observation, seat, standing, features, moves, arguments)
        encoded = [self._move(moves[at].kind, arguments[at], seat) for at in range(len(moves))]
        return Encoding(state, encoded, relations)

    def read(self, observation: Any, seat: int, standing: Any = None) -> list[float]:
        more: dict[str, Any] = {"round": self.rules.round(observation) or 0}
        if self._has_features:
            more["features"] = self._features = self.rules.features(observation, seat)
        if has_teams(self.rules):
            more["partners"] = self._partners(observation, seat)
        self.standing = self._standing(observation) if standing is None else standing
        self.reader.unnamed = None if self.unnamed is None else self.unnamed.of_states
        return self.reader.read(observation, seat, self.standing, more)

    def start_counting(self) -> None:
        self.unnamed = Unnamed()
        self.reader.too_deep.clear()

    def counted(self) -> dict[str, dict[str, int]]:
        """What had no name since `start_counting`, by the vocabulary's field."""
        assert self.unnamed is not None
        assert self.relations is not None
        return {
            "of_states": self.unnamed.of_states,
            "of_moves": self.unnamed.of_moves,
            "of_kinds": self.unnamed.of_kinds,
            "of_relations": dict.fromkeys(self.relations.columns.unnamed, 1),
            "too_deep": dict.fromkeys(self.reader.too_deep, 1),
        }

    def _move(self, kind: str, arguments: list[Any], seat: int) -> EncodedMove:
        if self._has_many_ids and len(arguments) > 1:
            arguments = [SOME if self._is_an_id(each) else each for each in arguments]
        key = (kind, seat if self._names_seats else 0, *arguments)
        move = self._moves.get(key)
        if move is None:
            if len(self._moves) >= MOST_KEPT:
                self._moves.clear()
            terms, unnamed = self.terms.of(kind, arguments, seat)
            move = self._moves[key] = EncodedMove(self._kinds.get(kind, 0), terms, unnamed)
        if self.unnamed is not None:
            for name in move.unnamed:
                self.unnamed.of_moves[name] = self.unnamed.of_moves.get(name, 0) + 1
            if not move.kind:
                self.unnamed.of_kinds[kind] = self.unnamed.of_kinds.get(kind, 0) + 1
        return move

    def _is_an_id(self, word: Any) -> bool:
        if type(word) is not str or self.relations is None:
            return False
        return word in self.reader.traits or self.relations.view.board_with(word) is not None

    def _partners(self, observation: Any, seat: int) -> dict[str, float]:
        """Those that it can see to be on its team, by how far round the table they sit."""
        try:
            teams = self.rules.teams(observation)
        except Exception:  # a role that is face down
            return {}
        after = [teams[(seat + step) % len(teams)] for step in range(1, len(teams))]
        return {f"after {step}": 1.0 for step, team in enumerate(after, 1) if team == teams[seat]}

    def _standing(self, observation: Any) -> Any:
        """Where a score is secret, one that the seat might imagine, and always the same one."""
        if not self._deals_for_standing:
            try:
                return self.rules.standing(observation)
            except Exception:  # a card that is face down, where the survey met none
                pass
        return self.rules.standing(self.rules.determinize(observation, Luck()))


def sampled(moves: list[Move], kept: list[Move], random: Random) -> list[Move]:
    if len(moves) <= MOST_MOVES:
        return moves
    return kept + [move for move in random.sample(moves, MOST_MOVES) if move not in kept]
