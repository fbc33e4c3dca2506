"""How many turns things should take under the current dice. The greedy bot decides by these."""

from __future__ import annotations

from typing import Final

from ..coast import Card
from ..rules import Missions
from ..state import NOBODY, Mission, State

NEVER: Final = 1e6  # turns, for an action that the die cannot pass


class Timing:
    """Worked out once for a set of rules."""

    def __init__(self, rules: Missions) -> None:
        self.rules = rules
        self.coast = coast = rules.coast
        self._rolls: dict[str, list[float]] = {}
        die = rules.params.action_die
        thresholds = {rules.threshold(action) for card in coast.cards for action in card.actions}
        chances = {needed: float(die.at_least(needed)) for needed in thresholds}
        self.tries = {needed: 1 / good if good else NEVER for needed, good in chances.items()}
        cards = [card for at, card in enumerate(coast.cards) if not rules.obstacles[at]]
        self.rate = self._best_rate(cards, [self._fresh(card) for card in cards])

    def travel(self, card: Card, unit: int, steps: int) -> float:
        """Expected rolls to cover so many steps. Exact, since a unit may stop short."""
        die = self.rules.movement_die(card, unit)
        known = self._rolls.get(die.text)
        if known is None:
            known = self._rolls[die.text] = [0.0]
        while len(known) <= steps:
            far, rolls, bonus = len(known), 0.0, self.rules.params.move_bonus
            for total, chance in die.odds().items():
                rolls += float(chance) * known[max(0, far - max(1, total + bonus))]
            known.append(1 + rolls)
        return known[steps]

    def round_trip(self, card: Card, unit: int) -> float:
        steps = self.coast.from_base(unit, card.cell)
        return 2 * self.travel(card, unit, steps) if steps >= 0 else NEVER

    def acting(self, card: Card, done: int) -> float:
        turns = 0.0
        for action in card.actions[done:]:
            turns += self.tries[self.rules.threshold(action)]
        return turns

    def _fresh(self, card: Card) -> float:
        turns = self.acting(card, 0)
        for type in card.types:
            trips = sorted([self.round_trip(card, unit) for unit in self.coast.of_type[type]])
            for trip in trips[: card.still_needs[0][type]]:
                turns += trip
        return turns

    def _best_rate(self, cards: list[Card], turns: list[float]) -> float:
        """Experience a turn, over the deck, for a player who abandons the calls that do not pay."""
        penalty, rate = self.rules.params.abandon_penalty, 0.0
        for _ in range(8):  # Dinkelbach's method: it settles in three or four
            gained, spent = 0.0, 0.0
            for card, taken in zip(cards, turns, strict=True):
                pays = taken < NEVER and card.xp - rate * taken >= -penalty - rate
                gained += card.xp if pays else -penalty
                spent += taken if pays else 1.0
            rate = max(0.0, gained / spent)
        return rate

    def going_home(self, state: State, card: Card, unit: int) -> float:
        return self.travel(card, unit, self.coast.from_base(unit, state.at[unit]))

    def to_scene(self, state: State, card: Card, unit: int) -> int:
        """Steps."""
        return self.coast.terrain.steps(self.coast.units[unit].domain, card.cell)[state.at[unit]]

    def winding_up(self, state: State, seat: int, card: Card) -> float:
        turns = 0.0
        for unit in state.units_of(seat):
            turns += self.going_home(state, card, unit)
        return turns

    def remaining(self, state: State, seat: int, mission: Mission, waits: bool = True) -> float:
        """Turns to complete the mission. `waits` adds the wait for units that others hold."""
        card = self.rules.card(mission)
        if self.rules.under_way(state, seat) is None:
            return self.winding_up(state, seat, card)
        turns, wait = self.acting(card, mission.done), 0.0
        for type in card.types:
            needed = card.still_needs[mission.done][type]
            choices: list[tuple[float, float]] = []  # in all, and of that, waiting
            for unit in self.crew(state, seat, card, type):
                if needed > 0:
                    out = self.travel(card, unit, max(0, self.to_scene(state, card, unit)))
                    turns += out + self.round_trip(card, unit) / 2
                else:
                    turns += self.going_home(state, card, unit)
                needed -= 1
            for unit in self.coast.of_type[type] if needed > 0 else []:
                holder, delay = state.holder[unit], 0.0
                theirs = None if holder in (seat, NOBODY) else state.missions[holder]
                if theirs is not None and waits:
                    delay = min(30.0, self.remaining(state, holder, theirs, False))
                if holder != seat:
                    choices.append((self.round_trip(card, unit) + delay, delay))
            for total, delay in sorted(choices)[: max(0, needed)]:
                turns += total - delay
                wait = max(wait, delay)
        # The player's other units can be on their way meanwhile.
        return turns + max(0.0, wait - (turns / 4 if len(card.types) > 1 else 0.0))

    def call_worth(self, state: State, seat: int) -> float:
        """What a seat's call will bring, less what its turns would earn on others."""
        mission = state.missions[seat]
        if mission is None:
            return 0.0
        card = self.rules.card(mission)
        given_up = -self.rate * self.winding_up(state, seat, card)
        if mission.abandoned:
            return given_up
        done = card.xp - self.rate * self.remaining(state, seat, mission)
        return max(done, given_up - self.rate - self.rules.penalty(state, seat))

    def crew(self, state: State, seat: int, card: Card, type: int) -> list[int]:
        """The seat's units of a type, nearest to the scene first."""
        units = [unit for unit in self.coast.of_type[type] if state.holder[unit] == seat]
        if len(units) > 1:
            ranked = sorted([(self.to_scene(state, card, unit), unit) for unit in units])
            units = [unit for _, unit in ranked]
        return units
