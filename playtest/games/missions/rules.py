"""Missions from the deal to the end. `moves.py` has what is legal, `turn.py` what a move does."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib import import_module
from math import nan
from typing import TYPE_CHECKING, Any, ClassVar

from mypy_extensions import mypyc_attr

from ...core import params as declarations
from ...core.chance.chance import Chance
from ...core.chance.dice import Odds
from ...core.errors import ParameterError
from ...core.language import Seats, Term, tr
from ...core.log import Log
from ...core.move import Move
from ...core.result import UNFINISHED, Result, highest_wins
from ...core.rules import Rules
from . import content, deadlock, positions, text
from . import params as parameters
from .state import NOBODY, OVER, PLAY, STOPPED, Mission, State
from .turn import Turn
from .view import studies

if TYPE_CHECKING:
    from ...core.charts import GameChart
    from ...core.scene import Scene
    from ...core.scene.printing import Printout


@mypyc_attr(allow_interpreted_subclasses=True)
class Missions(Turn):
    name: ClassVar[str] = "missions"
    title: ClassVar[str] = "Missions"
    Params: ClassVar[type[declarations.Params]] = parameters.Params
    Content: ClassVar[Mapping[str, Any]] = content.DECLARED
    dice_tables: ClassVar[tuple[str, ...]] = ("dice",)
    move_kinds: ClassVar[tuple[str, ...]] = tuple(text.FORMS)
    sources: ClassVar[tuple[str, ...]] = ("mission", "abandon")
    counts: ClassVar[tuple[str, ...]] = (
        "completed",
        *("turns_travelling", "turns_acting", "turns_returning", "turns_waiting"),
    )
    own_metrics: ClassVar[Mapping[str, str]] = {
        "completed": "calls completed a player",
        "turns_waiting": "turns spent waiting",
        "used_abandon": "calls abandoned a player",
    }

    _timing: Any

    def __init__(self, params: Any, content: Mapping[str, Any]) -> None:
        super().__init__(params, content)
        self._timing = None

    def setup(self, chance: Chance) -> State:
        state = positions.empty_table(self)
        for seat in range(len(state.scores)):
            self.draw(state, seat, chance, Log())
        return state

    def apply(self, state: State, move: Move, chance: Chance, log: Log) -> None:
        kind, mission = move.kind, state.missions[state.player]
        if kind == "wait" or mission is None:
            self.wait(state, log)
        elif kind == "send":
            self.send(state, self.coast.unit_index[move.args[0]], log)
        elif kind == "roll":
            self.roll(state, mission, self.coast.unit_index[move.args[0]], chance, log)
        elif kind == "go":
            self.go(state, mission, self.coast.terrain.index[move.args[0]], log)
        elif kind == "try":
            self.attempt(state, mission, chance, log)
        elif kind == "abandon":
            self.abandon(state, mission, log)
        else:
            raise ValueError(f'No rule applies the move "{move}".')
        ends_turn = kind not in ("send", "roll")
        if mission is not None:
            mission.turns += ends_turn
            self.tidy(state, mission, log)
        if ends_turn:
            self.end_turn(state, chance, log)
        if kind != "roll":
            self.note_deadlocks(state, log)

    # Between turns

    def end_turn(self, state: State, chance: Chance, log: Log) -> None:
        self.check_finish(state)
        if state.phase == PLAY and state.player == len(state.scores) - 1:
            self.end_round(state, log)
        if state.phase == PLAY:
            state.player = (state.player + 1) % len(state.scores)
            self.begin_turn(state, chance, log)

    def end_round(self, state: State, log: Log) -> None:
        for unit in range(len(state.holder) if log.counting else 0):
            if state.holder[unit] != NOBODY:
                log.tally("units", self.coast.units[unit].id, "rounds_out")
        if self.params.mode == "timed" and state.round >= self.params.round_limit:
            state.phase = OVER
            log.say("Time is up.")
        elif self.params.mode == "classic" and state.round >= self.params.max_rounds:
            state.phase = STOPPED
            log.say("The game has reached max_rounds, and stops unfinished.")
        else:
            state.round += 1

    def goal(self) -> int:
        """A classic game is won with both the top grade and the finish square."""
        finish: int = self.params.finish
        return max(finish, self.coast.grades[-1][1])

    def check_finish(self, state: State) -> None:
        if (
            state.phase == PLAY
            and self.params.mode == "classic"
            and max(state.scores) >= self.goal()
        ):
            state.phase = OVER

    def begin_turn(self, state: State, chance: Chance, log: Log) -> None:
        if state.missions[state.player] is None:
            self.draw(state, state.player, chance, log)

    def draw(self, state: State, seat: int, chance: Chance, log: Log) -> None:
        if not self.in_play(state.deck) and self.in_play(state.discard):
            state.deck, state.discard = sorted(state.deck + state.discard), []
            state.shuffles += 1
            log.say("The discard pile is shuffled back.")
        cards = self.in_play(state.deck)
        if cards:
            drawn = self.coast.card_index[chance.draw(cards, "deck", state.shuffles)]
            state.deck.remove(drawn)
            state.missions[seat] = Mission(drawn)
            card = self.coast.cards[drawn]
            cell = self.coast.terrain.names[card.cell]
            log.say(
                'Seat {seat} is called to {cell}: "{title}".',
                seat=seat,
                cell=cell,
                title=Term(card.title),
            )

    def in_play(self, cards: list[int]) -> list[str]:
        """The ids of those cards that the parameters do not leave out."""
        return [self.coast.cards[card].id for card in cards if not self.obstacles[card]]

    def note_deadlocks(self, state: State, log: Log) -> None:
        """A deadlock counts once, however long it lasts and whoever joins it."""
        standing = deadlock.cycles(self, state)
        for ring in standing:
            if not any(len(set(ring) & set(old)) > 1 for old in state.deadlocked):
                state.deadlocks += 1
                seats = Seats(ring)
                log.say("Deadlock: seats {seats} each hold what another needs.", seats=seats)
        state.deadlocked = standing

    # What the kit asks of every game

    def player(self, state: State) -> int:
        return state.player

    def round(self, state: State) -> int | None:
        return state.round

    def scores(self, state: State) -> Sequence[float]:
        return state.scores

    def result(self, state: State) -> Result:
        if state.phase == PLAY:
            return None
        return highest_wins(state.scores) if state.phase == OVER else UNFINISHED

    def evaluate(self, state: State, seat: int) -> float:
        """The lead over the best rival, counting each call at what it should still bring."""
        totals = [float(score) for score in state.scores]
        if state.phase == PLAY:
            if self._timing is None:
                self._timing = import_module("playtest.games.missions.bot.timing").Timing(self)
            for at in range(len(totals)):
                totals[at] += self._timing.call_worth(state, at)
        mine = totals.pop(seat)
        return mine - max(totals)

    def copy(self, state: State) -> State:
        return state.copy()

    def observe(self, state: State, seat: int) -> State:
        """Nothing is hidden: the deck is a set. Only a house rule can bring secret pieces."""
        return super().observe(state, seat) if state.extra else self.copy(state)

    def determinize(self, observation: State, chance: Chance) -> State:
        secrets = bool(observation.extra)
        return super().determinize(observation, chance) if secrets else self.copy(observation)

    def adapt(self, state: State, old_rules: Rules[State]) -> None:
        trouble = positions.impossibility(self, state)
        if trouble:
            raise ParameterError(f"The rules cannot change so in mid-mission: {trouble}")
        self.check_finish(state)
        self.note_deadlocks(state, Log())

    def tracks(self, state: State) -> Mapping[str, Sequence[float]]:
        return {"units_out": [state.holder.count(seat) for seat in range(len(state.scores))]}

    def facts(self, state: State, log: Log) -> Mapping[str, Sequence[Any]]:
        for unit in self.coast.units:
            log.tally(
                "units", unit.id, "rounds", state.round - (state.player + 1 < len(state.scores))
            )
        facts: dict[str, Sequence[Any]] = {"deadlocks": [state.deadlocks] * len(state.scores)}
        for grade in range(len(self.coast.grades)):
            rounds = [float(own[grade]) if grade < len(own) else nan for own in state.promoted]
            facts[f"grade_{grade}_round"] = rounds
        return facts

    def why_not(self, state: State, words: list[str]) -> str:
        return text.why_not(self, state, words)

    def position(self, state: State) -> dict[str, Any]:
        return positions.write(self, state)

    def from_position(self, position: Mapping[str, Any], chance: Chance) -> State:
        state = positions.read(self, position)
        self.check_finish(state)
        if state.phase == PLAY:
            self.begin_turn(state, chance, Log())
        self.note_deadlocks(state, Log())
        return state

    def view(self, state: State, seat: int | None) -> Scene | None:
        scene: Scene = import_module("playtest.games.missions.view.scene").view(self, state)
        return scene

    def odds(self, state: State) -> Sequence[Odds]:
        return studies.odds(self, state)

    def printout(self) -> Printout | None:
        printout: Printout = import_module("playtest.games.missions.view.paper").printout(self)
        return printout

    def bots(self) -> Mapping[str, Any]:
        from .bot.greedy import Greedy

        return {"greedy": Greedy, "best": "greedy"}

    def charts(self) -> Sequence[GameChart]:
        return studies.charts(self)

    @classmethod
    def load_content(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return content.load(given)

    def check(self) -> Sequence[str]:
        cards = self.coast.cards
        out = [f"{cards[at].id} ({why})" for at, why in enumerate(self.obstacles) if why]
        named = ", ".join(out[:8]) + (tr(" and {n} more", n=len(out) - 8) if len(out) > 8 else "")
        if len(out) == len(cards):
            raise ParameterError(tr("These parameters leave the deck empty: {named}.", named=named))
        return (
            [tr("These cards cannot be done, and are left out of the deck: {named}.", named=named)]
            if out
            else []
        )
