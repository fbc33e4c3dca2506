"""A bot that tries a few moves out before it plays one.

It takes the moves that `greedy` likes best of each kind, lets `greedy` finish the turn after each,
and plays the one that leaves the best table (`assessment.py`).
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from ....core.bot import Bot, Reason
from ....core.chance.chance import Luck
from ....core.language import translatable
from ....core.log import SILENT
from ....core.move import Move
from ....core.params import Params
from ....core.rules import Rules
from ..moves import CHARACTERS
from ..params import ExpertOptions, GreedyOptions
from ..routes import Trip
from ..rules import UchroPolis
from ..state import LAUNCH, PLAY, State
from . import fitted
from .assessment import Assessment
from .greedy import Decision, Greedy, Weights
from .outlook import Outlook

# Trying out more moves than these, of any kind, took longer for no clear gain.
TRIPS: Final = 2  # for each shuttle
NUDGES: Final = 2  # of El Professor, at the end of a turn; before that, one
LAYOUTS: Final = 8  # of markers, for which distances are kept
LAST_BUY: Final = 2  # it tries no new shuttle with so few rounds left
LONGEST_TURN: Final = 60  # moves. A house rule might let a turn go on for ever.
PATIENCE: Final = 4  # rounds after the bag should have run out


@mypyc_attr(allow_interpreted_subclasses=True)
class Expert(Bot):
    Options: ClassVar[type[Params]] = ExpertOptions

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self._noise: float = self.options.noise
        self._greedy = Greedy(whim=self.options.whim)
        self._search: TurnSearch | None = None

    def weights(self, players: int) -> Mapping[str, Sequence[int]]:
        """The weights of `terms.NAMES`. A fit overrides this to play with its own."""
        return fitted.FOR_TWO if players == 2 else fitted.FOR_MORE

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        if self._noise and luck.random() < self._noise:
            return luck.pick(moves)
        search = self.search_for(rules)
        if not search.serves(observation):
            return self._greedy.choose(rules, observation, moves, luck)
        candidates = search.candidates(observation, moves)
        if len(candidates) == 1:
            return candidates[0]
        leads = search.leads(observation, moves, candidates, luck)
        return candidates[leads.index(max(leads))]

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        search = self.search_for(rules)
        if not search.serves(observation):
            return self._greedy.reasons(rules, observation, moves, luck)
        candidates = search.candidates(observation, moves)
        leads = search.leads(observation, moves, candidates, luck)
        why = translatable("The lead that it expects to end the game with")
        return [Reason(move, leads[at], why) for at, move in enumerate(candidates)]

    def search_for(self, rules: Rules[Any]) -> TurnSearch:
        assert isinstance(rules, UchroPolis)
        if self._search is None or self._search.rules is not rules:
            self._search = TurnSearch(rules, self.weights(rules.params.players))
        return self._search


class Shortlist:
    """The best few of the moves offered to it. Of equal ones it keeps the earlier."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.moves: list[Move] = []
        self._values: list[float] = []

    def offer(self, move: Move, value: float) -> None:
        at = len(self.moves)
        while at and self._values[at - 1] < value:
            at -= 1
        if at < self.size:
            self.moves.insert(at, move)
            self._values.insert(at, value)
            if len(self.moves) > self.size:
                self.moves.pop()
                self._values.pop()


class TurnSearch:
    """Made once for a set of rules. It keeps nothing between decisions but distances."""

    def __init__(self, rules: UchroPolis, weights: Mapping[str, Sequence[int]]) -> None:
        self.rules = rules
        self.habits = Weights(GreedyOptions())
        self.outlook = Outlook(rules, self.habits.spite, LAYOUTS)
        self.assessment = Assessment(self.outlook, weights)
        self._overdue: int = rules.params.bag_size // rules.params.tiles_per_round + PATIENCE
        self._house_ruled = type(rules) is not UchroPolis

    def serves(self, state: State) -> bool:
        """`greedy` sets up. It also ends an overdue game, which a seat behind would put off."""
        return state.phase > LAUNCH and state.round <= self._overdue

    def plans(self, state: State) -> Decision:
        self.outlook.look(state)
        decision = Decision(self.outlook, self.habits, state)
        decision.make_plans()
        return decision

    def candidates(self, state: State, moves: list[Move]) -> list[Move]:
        """`greedy`'s own move first, so that it stands unless another is better."""
        decision = self.plans(state)
        usual = decision.best(moves)
        if usual.kind == "deliver":
            return [usual]
        if usual.kind == "board":
            others = [move for move in moves if move.kind == "board"]
        else:
            others = self._actions(decision, moves)
            is_last = usual.kind == "end" or not decision.left
            is_last = is_last or (usual.kind in CHARACTERS and usual.kind != "professor")
            others.extend(self._characters(decision, moves, is_last))
        return [usual, *[move for move in others if move is not usual]]

    def _actions(self, decision: Decision, moves: list[Move]) -> list[Move]:
        chosen: list[Move] = []
        trips: dict[str, Shortlist] = {}
        buys = Shortlist(1)
        for move in moves:
            if isinstance(move, Trip):
                value = decision.trip_value(move)
                if value > 0:
                    if move.shuttle not in trips:
                        trips[move.shuttle] = Shortlist(TRIPS)
                    trips[move.shuttle].offer(move, value)
            elif move.kind == "buy":
                if self.outlook.rounds_left(decision.state) > LAST_BUY:
                    buys.offer(move, decision.pickup_rate(decision.city.index[move.args[0]], 1))
            elif move.kind != "end" and move.kind not in CHARACTERS:
                chosen.append(move)
        for shortlist in trips.values():
            chosen.extend(shortlist.moves)
        return chosen + buys.moves

    def _characters(self, decision: Decision, moves: list[Move], is_last: bool) -> list[Move]:
        """Only El Professor gains by coming before the turn's actions."""
        chosen: list[Move] = []
        nudges = Shortlist(NUDGES if is_last else 1)
        mechanics, reserves = Shortlist(1), Shortlist(1)
        for move in moves:
            kind = move.kind
            if kind == "professor":
                value = decision.professor_value(move)
                if value > 0:
                    nudges.offer(move, value)
            elif not is_last or kind not in CHARACTERS:
                continue
            elif kind == "mechanic":
                mechanics.offer(move, decision.character_value(move))
            elif kind == "reserve":
                value = decision.character_value(move)
                if value > 0:
                    reserves.offer(move, value)
            elif kind != "trafficker" or decision.extra_action_value() > 0:
                chosen.append(move)
        return chosen + nudges.moves + mechanics.moves + reserves.moves

    def leads(
        self, observation: State, moves: list[Move], candidates: list[Move], luck: Luck
    ) -> list[float]:
        """The lead that each candidate should bring, once `greedy` has finished the turn."""
        rules = self.rules
        # By the rulebook nothing is drawn before a turn ends, so only a house rule needs a bag.
        state = rules.determinize(observation, luck) if self._house_ruled else observation
        withheld = self._withheld(state, moves)
        return [self._lead_after(rules.copy(state), move, withheld, luck) for move in candidates]

    def _withheld(self, state: State, moves: list[Move]) -> list[str]:
        """Characters that are free but not on offer, as under `pt.restrict`. It plans without."""
        if state.character_used:
            return []
        offered = {move.kind for move in moves}
        absent = [kind for kind in CHARACTERS if kind not in offered]
        return [kind for kind in absent if not self.rules.character_refusal(state, kind)]

    def _lead_after(self, state: State, move: Move, withheld: list[str], luck: Luck) -> float:
        rules, seat = self.rules, state.player
        for _ in range(LONGEST_TURN):
            if move.kind == "end":
                break
            rules.apply(state, move, luck, SILENT)
            if state.player != seat or state.phase != PLAY:
                break
            moves = rules.moves(state)
            if withheld:
                moves = [each for each in moves if each.kind not in withheld] or moves
            move = moves[0] if len(moves) == 1 else self.plans(state).best(moves)
        return self.assessment.lead(state, seat)
