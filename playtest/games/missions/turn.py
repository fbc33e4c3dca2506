"""What each move does. Each rule is a method that a house rule can override."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from ...core.chance.chance import Chance
from ...core.chance.dice import Die
from ...core.language import Term, Worded
from ...core.log import Log
from .coast import Action, Card
from .moves import Legality
from .state import NO_UNIT, NOBODY, Mission, State


@mypyc_attr(allow_interpreted_subclasses=True)
class Turn(Legality):
    def score(self, state: State, seat: int, source: str, amount: int, log: Log) -> None:
        """Every change on the track goes through here."""
        state.scores[seat] += amount
        log.points(seat, source, amount)
        for name, xp in self.coast.grades[len(state.promoted[seat]) :]:
            if state.scores[seat] >= xp:
                state.promoted[seat] = (*state.promoted[seat], state.round)
                log.say("Seat {seat} is promoted to {grade}.", seat=seat, grade=Term(name))

    def send(self, state: State, unit: int, log: Log) -> None:
        state.holder[unit] = state.player
        sent = self.coast.units[unit]
        log.tally("units", sent.id, "sent")
        if log.talking:
            log.say(
                "Seat {seat} sends the {type} {unit} from {cell}.",
                seat=state.player,
                type=Term(self.coast.types[sent.type]),
                unit=sent.id,
                cell=self.coast.terrain.names[sent.base],
            )

    def movement_die(self, card: Card, unit: int) -> Die:
        return card.dice[self.coast.units[unit].type]

    def roll(self, state: State, mission: Mission, unit: int, chance: Chance, log: Log) -> None:
        die = self.movement_die(self.card(mission), unit)
        state.rolling, state.last_try = unit, ()
        state.roll = max(1, chance.roll(die) + self.params.move_bonus)
        if log.talking:
            sentence = "Seat {seat} rolls {die} for {unit}, which may move {roll}."
            name = self.coast.units[unit].id
            log.say(sentence, seat=state.player, die=str(die), unit=name, roll=state.roll)

    def go(self, state: State, mission: Mission, cell: int, log: Log) -> None:
        unit, seat = state.rolling, state.player
        stays, moved = cell == state.at[unit], self.coast.units[unit]
        homeward = self.spare(state, seat, moved.type) > 0
        spent = "turns_waiting" if stays else "turns_returning" if homeward else "turns_travelling"
        log.count(seat, spent)
        mission.stalled = mission.stalled + 1 if stays else 0
        state.at[unit], state.rolling, state.roll = cell, NO_UNIT, 0
        if log.talking:
            sentence = "{unit} stays at {cell}." if stays else "{unit} goes to {cell}."
            log.say(sentence, unit=moved.id, cell=self.coast.terrain.names[cell])

    def threshold(self, action: Action) -> int:
        return action.threshold + self.params.difficulty

    def attempt(self, state: State, mission: Mission, chance: Chance, log: Log) -> None:
        action = self.next_action(mission)
        rolled, needed = chance.roll(self.params.action_die), self.threshold(action)
        state.last_try, mission.stalled = (state.player, rolled, needed), 0
        if rolled >= needed:
            mission.done += 1
        log.count(state.player, "turns_acting")
        if log.talking:
            log.say(
                'Seat {seat} rolls {rolled} for "{action}", needing {needed}, and succeeds.'
                if rolled >= needed
                else 'Seat {seat} rolls {rolled} for "{action}", needing {needed}, and fails.',
                seat=state.player,
                rolled=rolled,
                action=Worded.of(action.name, {action.name: "action"}),
                needed=needed,
            )

    def wait(self, state: State, log: Log) -> None:
        mission = state.missions[state.player]
        if mission is not None:
            mission.stalled += 1
        log.count(state.player, "turns_waiting")
        log.say("Seat {seat} waits.", seat=state.player)

    def penalty(self, state: State, seat: int) -> int:
        """What abandoning would take off this seat now."""
        penalty: int = self.params.abandon_penalty
        return min(penalty, max(0, state.scores[seat])) if self.params.score_floor else penalty

    def abandon(self, state: State, mission: Mission, log: Log) -> None:
        mission.abandoned, mission.stalled = True, 0
        mission.paid = self.penalty(state, state.player)
        self.score(state, state.player, "abandon", -mission.paid, log)
        sentence = 'Seat {seat} abandons "{title}" and loses {paid}.'
        title = Term(self.card(mission).title)
        log.say(sentence, seat=state.player, title=title, paid=mission.paid)

    def tidy(self, state: State, mission: Mission, log: Log) -> None:
        """After every move: release the units that are home, and close a mission that is over."""
        seat, card = state.player, self.card(mission)
        for unit in state.units_of(seat):
            home = self.coast.units[unit]
            if state.at[unit] == home.base and self.spare(state, seat, home.type) > 0:
                state.holder[unit] = NOBODY
                log.say("{unit} is free at its base.", unit=home.id)
        if self.under_way(state, seat) is None:
            if seat not in state.holder:
                self.close(state, mission, log)
        elif not mission.reached and not self.lacks(state, seat, mission, card.cell):
            mission.reached = True
            log.tally("cells", self.coast.terrain.names[card.cell], "reached")
            log.tally("cells", self.coast.terrain.names[card.cell], "turns", mission.turns)

    def experience(self, state: State, card: Card) -> int:
        return card.xp

    def close(self, state: State, mission: Mission, log: Log) -> None:
        seat, card = state.player, self.card(mission)
        state.missions[seat] = None
        state.discard.append(mission.card)
        gain = -mission.paid
        if not mission.abandoned:
            gain = self.experience(state, card)
            log.say(
                'Seat {seat} completes "{title}" for {xp}.',
                seat=seat,
                title=Term(card.title),
                xp=gain,
            )
            log.count(seat, "completed")
            self.score(state, seat, "mission", gain, log)
        if log.counting:
            turns = mission.turns
            log.tally("cards", card.id, "played")
            log.tally("cards", card.id, "abandoned", int(mission.abandoned))
            log.tally("cards", card.id, "turns", turns)
            log.tally("cards", card.id, "xp", gain)
            # For the interval of experience per turn.
            log.tally("cards", card.id, "_turns_turns", turns * turns)
            log.tally("cards", card.id, "_xp_turns", gain * turns)
            log.tally("cards", card.id, "_xp_xp", gain * gain)
