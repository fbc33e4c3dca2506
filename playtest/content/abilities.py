"""`pt.Abilities`: what cards do as they are played, while they lie in play, and at the end."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from ..core.errors import RulesError, brief, suggest
from ..core.log import SILENT, Event
from ..core.move import Move
from ..core.pieces.board.plan import Called
from ..core.pieces.turns import Turns
from ..core.pieces.zones import Zones, cards_in
from ..core.shipped import is_shipped
from ..core.state.state_json import fields_of
from .effects import ALWAYS, AT_END, NOW, REPLY, WHEN, Effects, calls_of, declared_in

STEP: Final = "ability"  # on the turn's list: a card, and which of its effects
REACT: Final = "react"
CONTEXT: Final = ("rules", "state", "seat", "chance", "log", "card")


class Ability:
    """One effect of one card."""

    def __init__(
        self, card: str, number: int, call: Any, function: Any, context: list[int]
    ) -> None:
        self.card = card
        self.number = number  # among the card's
        self.name: str = call.name
        self.time: str = call.time
        self.about: tuple[str, ...] = call.about
        self.arguments: tuple[Any, ...] = call.arguments
        self.function = function
        self.context = context  # its first arguments, by their places in CONTEXT


class Abilities:
    """The effects in the rules' tables, carried out at their times. Keep it on your rules.

    A seat's cards are in play while they lie in its `zone`, and can reply from its `hand`. The
    state must have a `pt.Zones` and a `pt.Turns` among its fields. The effects' context may name
    `rules`, `state`, `seat`, `chance`, `log` and `card`.
    """

    def __init__(self, rules: Any, zone: Any, *, hand: Any = "hand") -> None:
        self._rules, self._zone, self._hand = rules, zone, hand
        self._of_card: dict[Any, list[Ability]] = {}
        self._waiting: dict[tuple[str, str], dict[Any, list[Ability]]] = {}  # by time and event
        self._words: dict[Any, set[str]] = {}  # by card: all that its row says
        self._titles: dict[Any, Any] = {}
        self._events: list[str] = []
        self._names: list[str] = []
        self._fields: dict[Any, str] = {}  # of the state, by the type of their piece
        for name, declared in type(rules).Content.items():
            for column, kind in getattr(declared, "columns", {}).items():
                if isinstance(kind, Effects) and "id" in declared.columns:
                    self._read(rules.content[name], column, kind)
        if not self._names:
            raise RulesError('pt.Abilities needs a table with an "id", and a column of pt.Effects.')

    def _read(self, table: Any, column: str, effects: Any) -> None:
        context, functions, events = declared_in(effects)
        for name in context:
            if name not in CONTEXT:
                raise RulesError(
                    f"An ability cannot be given {brief(name)}.{suggest(name, CONTEXT)}"
                )
        self._events += events
        self._names += effects.names
        places = [CONTEXT.index(name) for name in context]
        for row in table:
            card = row["id"]
            own = self._of_card.setdefault(card, [])
            self._words[card] = {str(cell).lower() for cell in row.values()}
            title = row.get("name") or card
            self._titles[card] = Called(title, "card") if is_shipped(type(self._rules)) else title
            for call in calls_of(effects, row[column]):
                own.append(Ability(card, len(own), call, functions[call.name], places))
                key = call.time, call.name if call.time == ALWAYS else call.event
                self._waiting.setdefault(key, {}).setdefault(card, []).append(own[-1])

    def resolve(self, state: Any, move: Any, chance: Any, log: Any) -> Iterator[tuple[int, Move]]:
        """Loop over this in `apply`, in place of `turns.resolve`. It carries out each effect that
        comes due, and gives you every other step."""
        turns = self._turns(state)
        question = turns.question
        replies_to = question.args if question is not None and question.kind == REACT else ()
        for seat, step in turns.resolve(move):
            if step.kind == STEP:
                ability = self._of_card[step.args[0]][step.args[1]]
                if ability.time == WHEN and log.talking:
                    fields = {"seat": seat, "card": self._titles[ability.card]}
                    log.events.append(Event("{card} takes effect for seat {seat}.", fields))
                self._call(ability, state, seat, chance, log)
            elif step is not move or not replies_to:
                yield seat, step
            elif step.kind == REACT:
                self._zones(state).show(self._hand, step.args[0], seat=seat)
                self._queue(turns, seat, self._replies(step.args[0], replies_to))
                yield seat, step

    def play(self, state: Any, seat: Any, card: Any) -> None:
        """Put the card's effects that have no heading on the turn's list."""
        if card not in self._of_card:
            raise RulesError(
                f"No table of effects has a card {brief(card)}.{suggest(card, self._of_card)}"
            )
        self._queue(
            self._turns(state), seat, [each for each in self._of_card[card] if each.time == NOW]
        )

    def trigger(self, state: Any, event: Any, about: Any = (), *, seats: Any = None) -> None:
        """Put on the turn's list each `when` effect that waits for this event.

        `about` is a card, a word or several. It concerns the seat whose turn it is, or these
        `seats`, in the order of play. A seat's cards go in the order in which they lie.
        """
        turns, waiting = self._turns(state), self._waiting.get((WHEN, self._event(event)), {})
        concerned = (
            [turns.seat] if seats is None else [seat for seat in turns.playing if seat in seats]
        )
        for seat in concerned:
            self._queue(turns, seat, self._in_play(state, seat, waiting, about))

    def modifier(self, state: Any, seat: Any, name: Any, about: Any = ()) -> Any:
        """The sum of what the seat's `always` effects of this name return."""
        return self._sum(state, seat, self._always(name), about)

    def modifiers(self, state: Any, seat: Any, name: Any, cards: Any) -> dict[Any, Any]:
        """The `modifier` about each of these cards."""
        waiting, particular = self._always(name), []
        in_general: Any = 0
        for card in cards_in(self._zones(state), self._zone, seat):
            if card not in waiting:
                continue
            for ability in waiting[card]:
                if ability.about:
                    particular.append(ability)
                else:
                    in_general += self._number(ability, state, seat)
        found = dict.fromkeys(cards, in_general)
        for ability in particular:
            number = self._number(ability, state, seat)
            for each in found:
                if self._fits(ability, each):
                    found[each] += number
        return found

    def _always(self, name: Any) -> dict[Any, list[Ability]]:
        if name not in self._names:
            raise RulesError(f"There is no effect {brief(name)}.{suggest(name, self._names)}")
        return self._waiting.get((ALWAYS, name), {})

    def score(self, state: Any, seat: Any) -> Any:
        """The sum of what the seat's `at end` effects return."""
        return self._sum(state, seat, self._waiting.get((AT_END, ""), {}), ())

    def ask_reactions(self, state: Any, event: Any, *about: Any, seats: Any = None) -> None:
        """Ask each rival, or these seats, to `react`. To ask them all gives nothing away."""
        turns = self._turns(state)
        for seat in turns.rivals if seats is None else seats:
            turns.ask(seat, REACT, self._event(event), *about)

    def reactions(self, state: Any) -> list[Move]:
        """For `moves`, when a seat is asked to `react`: each of its cards that can, and `pass`."""
        turns = self._turns(state)
        question = turns.question
        if question is None or question.kind != REACT:
            raise RulesError('Call reactions() only when turns.asked is "react".')
        hand = self._zones(state).counts(self._hand, seat=turns.decider)
        return [
            *[Move(REACT, card) for card in hand if self._replies(card, question.args)],
            Move("pass"),
        ]

    def _replies(self, card: Any, asked: tuple[Any, ...]) -> list[Ability]:
        replies = self._waiting.get((REPLY, asked[0]), {}).get(card, [])
        return [each for each in replies if self._fits(each, asked[1:])]

    def _in_play(
        self, state: Any, seat: Any, waiting: dict[Any, list[Ability]], about: Any
    ) -> list[Ability]:
        found: list[Ability] = []
        for card in cards_in(self._zones(state), self._zone, seat):
            if card in waiting:
                found += [ability for ability in waiting[card] if self._fits(ability, about)]
        return found

    def _fits(self, ability: Ability, about: Any) -> bool:
        if not ability.about:
            return True
        if isinstance(about, str) and about in self._words:
            return all([word in self._words[about] for word in ability.about])
        words: set[str] = set()
        for each in about if isinstance(about, list | tuple | set) else [about]:
            words.update(self._words.get(each, [str(each).lower()]))
        return words.issuperset(ability.about)

    def _sum(self, state: Any, seat: Any, waiting: dict[Any, list[Ability]], about: Any) -> Any:
        total: Any = 0
        for ability in self._in_play(state, seat, waiting, about):
            total += self._number(ability, state, seat)
        return total

    def _number(self, ability: Ability, state: Any, seat: Any) -> Any:
        number = self._call(ability, state, seat, None, SILENT)
        if number is None:
            said = f'{brief(ability.card)} has "{ability.time}: {ability.name}"'
            raise RulesError(f"{said}, so that function must return a number.")
        return number

    def _call(self, ability: Ability, state: Any, seat: Any, chance: Any, log: Any) -> Any:
        at_hand = [self._rules, state, seat, chance, log, ability.card]
        return ability.function(*[at_hand[at] for at in ability.context], *ability.arguments)

    def _queue(self, turns: Turns, seat: Any, abilities: list[Ability]) -> None:
        for ability in abilities:
            turns.later(seat, STEP, ability.card, ability.number)

    def _event(self, event: Any) -> str:
        name = str(event).replace(" ", "_")
        if name not in self._events:
            hint = (
                suggest(event, self._events)
                or f" Declare it: pt.Effects(…, events=[{brief(event)}])."
            )
            raise RulesError(f"There is no event {brief(event)}.{hint}")
        return name

    def _turns(self, state: Any) -> Turns:
        return self._piece(state, Turns)

    def _zones(self, state: Any) -> Zones:
        return self._piece(state, Zones)

    def _piece(self, state: Any, kind: Any) -> Any:
        field = self._fields.get(kind)
        if field is None:
            names = [
                name for name, value in (fields_of(state) or {}).items() if isinstance(value, kind)
            ]
            if not names:
                raise RulesError(
                    f"pt.Abilities needs a pt.{kind.__name__} among the state's fields."
                )
            field = self._fields[kind] = names[0]
        return state[field] if isinstance(state, dict) else getattr(state, field)
