"""The class that every game subclasses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from mypy_extensions import mypyc_attr

from . import params as parameters
from .chance.chance import Chance
from .chance.dice import Odds
from .errors import IllegalMove, suggest
from .log import Log
from .move import Move
from .overrides import check_subclass, open_dict
from .pieces.finding import guess, hide, secrets_in, turns_field
from .pieces.turns import Turns
from .result import Ending, Result, Unfinished
from .state.copying import copy_state, copy_with_pieces
from .state.state_json import fill, to_plain
from .teams import shared_by_teams, team_points

if TYPE_CHECKING:
    from .charts import GameChart
    from .scene import Scene
    from .scene.printing import Printout

S = TypeVar("S")


@mypyc_attr(allow_interpreted_subclasses=True)
class Rules(Generic[S]):
    """A game as a state machine. Six methods are required; the others have defaults.

    Declare parameters on a nested class `Params`, and read them from `self.params`.
    A state holds nothing derived from a parameter, so that the rules can change under it.
    """

    name: ClassVar[str] = ""
    title: ClassVar[str] = ""
    version: ClassVar[int] = 1
    Params: ClassVar[type[parameters.Params]] = parameters.Params
    Content: ClassVar[Mapping[str, Any]] = {}  # by name: pt.table, pt.network or pt.grid
    cooperative: ClassVar[bool] = False  # all seats are one team
    # Tables with a column "die". Each of their rows is a control, and may change in mid-match.
    dice_tables: ClassVar[tuple[str, ...]] = ()
    # Columns of `results.games` that must exist even when no game fills them.
    move_kinds: ClassVar[tuple[str, ...]] = ()
    sources: ClassVar[tuple[str, ...]] = ()
    counts: ClassVar[tuple[str, ...]] = ()
    # Those of its own columns that the Workbench judges, each with its label.
    own_metrics: ClassVar[Mapping[str, str]] = {}
    # Rows of the table that draws itself, each a list of names of zones, boards, stocks and dice.
    table_rows: ClassVar[Sequence[Any]] = ()

    def __init__(self, params: Any, content: Mapping[str, Any]) -> None:
        self.params: Any = params
        self.content = content
        self._first_round: int | None = None
        self._turns_field: str | None = None
        self._own_copy = writes(self, "copy")
        self._own_teams = writes(self, "teams")
        self._inferred: dict[str, Any] = {}
        self._hides_plain_lists = not (writes(self, "observe") or writes(self, "determinize"))
        open_dict(self)

    def __init_subclass__(cls) -> None:
        check_subclass(cls)

    def setup(self, chance: Chance) -> S:
        """The first state."""
        raise NotImplementedError

    def player(self, state: S) -> int:
        """The seat to decide."""
        raise NotImplementedError

    def moves(self, state: S) -> list[Move]:
        """The legal moves: the only place where legality is written."""
        raise NotImplementedError

    def apply(self, state: S, move: Move, chance: Chance, log: Log) -> None:
        """Play a legal move, changing the state in place."""
        raise NotImplementedError

    def scores(self, state: S) -> Sequence[float]:
        """One number a seat."""
        raise NotImplementedError

    def result(self, state: S) -> Result:
        """`None` while the game runs; then each seat's share of the win, or `UNFINISHED`."""
        raise NotImplementedError

    def copy(self, state: S) -> S:
        copied: S = copy_state(state, {})
        return copied

    def round(self, state: S) -> int | None:
        """The round, from 1; set-up is 0. With `None`, one begins whenever play wraps around.

        By default it is the state's `round`, or that of its `pt.Turns`. A dict's may count from 0,
        and then has no set-up.
        """
        counted = state.get("round") if isinstance(state, dict) else getattr(state, "round", None)
        if counted is None:
            turns = turns_in(self, state)
            return None if turns is None else turns.round
        if not isinstance(state, dict):
            return int(counted)
        if not (type(counted) is int or isinstance(counted, Integral)):
            return None
        if self._first_round is None:
            self._first_round = 1  # in case set-up asks too
            first: Any = self.setup(Chance())
            self._first_round = int(first.get("round") != 0)
        return int(counted) + 1 - self._first_round

    def standing(self, state: S) -> Sequence[float]:
        """The scores if the game ended now."""
        return self.scores(state)

    def teams(self, state: S) -> Sequence[Any]:
        """A label for each seat, as text or a number. Seats with the same label win together.

        Labels may change in play, and may be secret. By default each seat is for itself.
        """
        seats = len(self.scores(state))
        return [0] * seats if type(self).cooperative else list(range(seats))

    def tracks(self, state: S) -> Mapping[str, Sequence[float]]:
        """Other numbers to chart by round, one a seat."""
        return {}

    def facts(self, state: S, log: Log) -> Mapping[str, Sequence[Any]]:
        """Further columns of `results.games`, one value a seat, read off the last state."""
        return {}

    def observe(self, state: S, seat: int) -> S:
        """A copy of the state without what this seat cannot know. Pieces see to their own secrets,
        and plain lists that are called hands or decks are turned face down."""
        if self._own_copy:
            observation = hide(self.copy(state), seat)
        else:
            observation, pieces = copy_with_pieces(state)
            for piece in pieces:
                piece._hide(seat)
        plain = face_down_of(self)
        return cast(S, plain.hide(observation, seat) if plain and plain.can_hide else observation)

    def _glance(self, state: S, seat: int) -> S:
        """`observe`, for a bot that `only_reads`. It may share parts with the state."""
        return self.observe(state, seat)

    def determinize(self, observation: S, chance: Chance) -> S:
        """A state that this observation could have come from."""
        state, pieces = (
            (self.copy(observation), None) if self._own_copy else copy_with_pieces(observation)
        )
        plain = face_down_of(self)
        if plain:
            state = plain.guess(state, chance)
        return cast(S, guess(state, chance, self, pieces))

    def evaluate(self, state: S, seat: int) -> float:
        """How good the state is for a seat, for bots that look ahead: by default, its lead."""
        standing = [float(each) for each in self.standing(state)]
        if type(self).cooperative:
            return sum(standing)
        if self._own_teams:
            teams = self.teams(state)
            points = team_points(standing, teams)
            ours = points.pop(teams[seat])
            return ours - max(points.values()) if points else ours
        mine = standing.pop(seat)
        return mine - max(standing) if standing else mine

    def features(self, observation: S, seat: int) -> Mapping[str, Any]:
        """Further numbers, by name, for a learned player to read beside the observation."""
        return {}

    def adapt(self, state: S, old_rules: Rules[S]) -> None:
        """Mend the state after a live change, or refuse the change with `ParameterError`."""

    def parse(self, state: S, words: list[str]) -> Move:
        """The legal move with these words, or an `IllegalMove` that gives the reason."""
        legal = self.moves(state)
        for move in legal:
            if move.kind == words[0] and move.words() == words:
                return move
        reason = self.why_not(state, words)
        hint = suggest(" ".join(words), [str(move) for move in legal])
        raise IllegalMove(reason or f"It is not one of the legal moves.{hint}")

    def why_not(self, state: S, words: list[str]) -> str:
        """The rule that keeps this move off the list, as a sentence."""
        return ""

    def position(self, state: S) -> dict[str, Any]:
        """The whole state as JSON data."""
        plain = to_plain(state)
        return plain if isinstance(plain, dict) else {"state": plain}

    def from_position(self, position: Mapping[str, Any], chance: Chance) -> S:
        """The state for a position. Keys that it leaves out are as at set-up."""
        state: S = fill(self.setup(chance), position)
        return state

    def view(self, state: S, seat: int | None) -> Scene | None:
        """The table, from what this seat observes. With `None` the table draws itself."""
        return None

    def view_area(self, state: S, seat: int | None, area: str) -> Scene | None:
        """One area of the table that draws itself, by its name. With `None` the kit draws it."""
        return None

    def odds(self, state: S) -> Sequence[Odds]:
        """The rolls that matter now, which the Workbench shows with their exact chances."""
        return ()

    def printout(self) -> Printout | None:
        """What `playtest print` puts on paper. By default: the view, and a card for each row."""
        return None

    def bots(self) -> Mapping[str, Any]:
        """The game's own bots, by name: classes, functions or bots.

        `"best"` may name the one that plays best, or the file of a saved player.
        """
        return {}

    def charts(self) -> Sequence[GameChart]:
        """The game's own charts of a simulation."""
        return ()

    @classmethod
    def load_content(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Content that the game reads itself, from what the user gave. The kit reads the rest."""
        return {}

    def check(self) -> Sequence[str]:
        """Refuse parameters that do not suit the content. Return warnings about the rest."""
        return ()


def writes(rules: Rules[Any], method: str) -> bool:
    """Whether the game has a method of its own in place of the default."""
    kind: Any = type(rules)
    return any(method in vars(base) for base in kind.__mro__ if base is not Rules)


def schema_of(rules: Rules[Any], shown: bool = False) -> Any:
    """Of the state. One that is `shown` is of the game's own `position`, if it writes one for a
    state with no pieces: that is how its author would show it."""
    from .pieces.schema import Schema

    key = "position" if shown and writes(rules, "position") else "state"
    if key not in rules._inferred:
        is_plain = key == "position" and not list(secrets_in(rules.setup(Chance())))
        rules._inferred[key] = Schema(rules, rules.position) if is_plain else Schema(rules)
    return rules._inferred[key]


def face_down_of(rules: Rules[Any]) -> Any:
    """What hides the game's plain hands and decks. It is `None` if the kit has none to hide."""
    if not rules._hides_plain_lists:
        return None
    if "face down" not in rules._inferred:
        from .pieces.face_down import FaceDown

        found = FaceDown(rules, schema_of(rules))
        rules._inferred["face down"] = found if found.parts else None
    face_down = rules._inferred["face down"]
    rules._hides_plain_lists = face_down is not None
    return face_down


def with_schema_of(other: Rules[Any], rules: Rules[Any]) -> Rules[Any]:
    """Rules that play on the same states as `other` read them alike, and infer nothing twice."""
    rules._inferred = other._inferred
    return rules


def has_teams(rules: Rules[Any]) -> bool:
    """Whether the game writes `teams`."""
    return rules._own_teams


def result_of(rules: Rules[Any], state: Any) -> Result:
    """The rules' `result`, with each seat given the share of its team."""
    result = rules.result(state)
    if result is None or not rules._own_teams or isinstance(result, Unfinished):
        return result
    shares = shared_by_teams(result, rules.teams(state))
    return Ending(result.name, shares) if isinstance(result, Ending) else shares


def turns_in(rules: Rules[Any], state: Any) -> Turns | None:
    """The `Turns` among the state's fields. Which field it is, if any, is learnt once."""
    field = rules._turns_field
    if field is None:
        field = rules._turns_field = turns_field(state)
    if not field:
        return None
    turns = state.get(field) if isinstance(state, dict) else getattr(state, field, None)
    return turns if isinstance(turns, Turns) else None
