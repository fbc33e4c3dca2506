"""UchroPolis from set-up to the final count. `moves.py` has what is legal, `turn.py` a turn."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from mypy_extensions import mypyc_attr

from ...core import params as declarations
from ...core.chance.chance import Chance
from ...core.errors import ContentError, ParameterError
from ...core.language import Term, tr
from ...core.log import Log
from ...core.move import Move
from ...core.pieces import guess, hide
from ...core.result import UNFINISHED, Result, highest_wins
from . import content, positions, text
from . import params as parameters
from .moves import CHARACTERS
from .routes import Trip
from .state import LAUNCH, MARK, NO_TILE, NOBODY, OVER, PLAY, STOPPED, State, Traveller
from .turn import Turn
from .view.charts import charts

if TYPE_CHECKING:
    from ...core.charts import GameChart
    from ...core.scene import Scene
    from ...core.scene.printing import Printout


@mypyc_attr(allow_interpreted_subclasses=True)
class UchroPolis(Turn):
    name: ClassVar[str] = "uchropolis"
    title: ClassVar[str] = "UchroPolis"
    Params: ClassVar[type[declarations.Params]] = parameters.Params
    Content: ClassVar[Mapping[str, Any]] = content.DECLARED
    own_metrics: ClassVar[Mapping[str, str]] = {
        "vanished": "travellers vanished",
        "delivered": "deliveries a player",
    }
    move_kinds: ClassVar[tuple[str, ...]] = tuple(text.FORMS)
    sources: ClassVar[tuple[str, ...]] = (
        *("delivery", "toll", "chief", "colour_bonus"),
        *("control", "buy", "upgrade", "extra_action"),
    )

    _to_come: Any
    _colour_bonuses: list[int]

    def __init__(self, params: Any, content: Mapping[str, Any]) -> None:
        super().__init__(params, content)
        self._to_come = None
        self._colour_bonuses = [params.red_bonus, params.orange_bonus, params.yellow_bonus]

    def apply(self, state: State, move: Move, chance: Chance, log: Log) -> None:
        kind, args, city = move.kind, move.args, self.city
        if isinstance(move, Trip):
            self.move(state, state.shuttle(move.shuttle), move.route, log)
        elif kind == "end":
            self.end_turn(state, chance, log)
        elif kind in CHARACTERS:
            self.use_character(state, move, log)
        elif kind == "board":
            self.board(state, state.shuttle(args[0]), city.tile_index[args[1]], log)
        elif kind == "deliver":
            self.deliver(state, state.shuttle(args[0]), log)
        elif kind == "control":
            self.control(state, city.index[args[0]], log)
        elif kind == "buy":
            self.buy(state, city.index[args[0]], log)
        elif kind == "upgrade":
            self.upgrade(state, state.shuttle(args[0]), log)
        elif kind == "open":
            self.open(state, args[0], log)
        elif kind == "mark":
            self.mark(state, city.index[args[0]], chance, log)
        elif kind == "launch":
            self.launch(state, city.index[args[0]], log)
        else:
            raise ValueError(f'No rule applies the move "{move}".')

    def use_character(self, state: State, move: Move, log: Log) -> None:
        kind, args, city = move.kind, move.args, self.city
        state.character_used = True
        if kind not in state.used_characters:
            state.used_characters.append(kind)
        if kind == "mackenzie":
            self.mackenzie(state, log)
        elif kind == "chief":
            self.chief(state, log)
        elif kind == "reserve":
            self.reserve(state, city.tile_index[args[0]], log)
        elif kind == "mechanic":
            self.mechanic(state, city.index[args[0]], city.index[args[1]], log)
        elif kind == "professor":
            self.professor(state, state.shuttle(args[0]), city.index[args[1]], log)
        else:
            self.trafficker(state, log)

    # Set-up

    def setup(self, chance: Chance) -> State:
        state = positions.empty_table(self)
        state.first = state.player = chance.pick(range(self.params.players))
        self.fill_bag(state, self.params.bag_size, chance)
        return state

    def fill_bag(self, state: State, count: int, chance: Chance) -> None:
        """Put that many tiles in the bag, from those that nobody has seen."""
        seen = {traveller.tile for traveller in state.clock}
        seen.update(shuttle.tile for fleet in state.fleets for shuttle in fleet)
        seen.update(state.vanished, *state.delivered)
        box = [tile.id for at, tile in enumerate(self.city.tiles) if at not in seen]
        drawn = chance.sample(box, count, "box")
        state.bag = sorted([self.city.tile_index[tile] for tile in drawn])
        state.bag_count = count

    def open(self, state: State, markers: int, log: Log) -> None:
        state.openings[state.player] = markers
        log.say(
            "Seat {seat} opens with one marker and a level {level} shuttle."
            if markers == 1
            else "Seat {seat} opens with {markers} markers and a level {level} shuttle.",
            seat=state.player,
            markers=markers,
            level=parameters.OPENINGS[markers],
        )
        if self.pass_left(state):
            state.phase = MARK

    def mark(self, state: State, station: int, chance: Chance, log: Log) -> None:
        state.owner[station] = state.player
        log.say("Seat {seat} marks {at}.", seat=state.player, at=self.city.label(station))
        for _ in state.scores:
            self.pass_left(state)
            if state.markers(state.player) < state.openings[state.player]:
                return
        self.lay_opening_tiles(state, chance, log)
        state.phase, state.player = LAUNCH, state.first

    def lay_opening_tiles(self, state: State, chance: Chance, log: Log) -> None:
        params = self.params
        count = min(state.bag_count, params.players + params.extra_opening_tiles)
        to_a_row = {"spread": params.tiles_per_round, "one_per_row": 1, "top": count}
        for number in range(count):
            traveller = self.draw_traveller(state, chance, log)
            row = 1 + number // to_a_row[params.opening_rows]
            traveller.row = min(row, self.vanishing_row(traveller.tile) - 1)

    def launch(self, state: State, station: int, log: Log) -> None:
        shuttle = self.add_shuttle(
            state, station, parameters.OPENINGS[state.openings[state.player]]
        )
        at = self.city.label(station)
        log.say("Seat {seat} launches {name} at {at}.", seat=state.player, name=shuttle.name, at=at)
        if self.pass_left(state):
            state.phase, state.round = PLAY, 1

    def pass_left(self, state: State) -> bool:
        """Give play to the next seat. True if that completes a round of the table."""
        state.player = (state.player + 1) % len(state.scores)
        return state.player == state.first

    # The end of a turn, of a round, and of the game

    def end_turn(self, state: State, chance: Chance, log: Log) -> None:
        for shuttle in state.fleets[state.player]:
            shuttle.arrival, shuttle.halted, shuttle.new = 0, False, False
        state.actions_used, state.extra_actions, state.character_used = 0, 0, False
        if log.talking:
            log.say("Seat {seat} ends the turn.", seat=state.player)
        if self.pass_left(state):
            self.end_round(state, chance, log)

    def end_round(self, state: State, chance: Chance, log: Log) -> None:
        state.used_characters = []
        if not state.last_round:
            self.move_clock(state, chance, log)
        if self.game_ends(state):
            self.final_count(state, log)
        elif state.round >= self.params.max_rounds:
            state.phase = STOPPED
            log.say("The game has reached max_rounds, and stops unfinished.")
        else:
            state.round += 1
            if state.next_first != NOBODY:
                state.first, state.next_first = state.next_first, NOBODY
            state.player = state.first

    def move_clock(self, state: State, chance: Chance, log: Log) -> None:
        for traveller in state.clock.copy():
            if traveller.reserved_until <= state.round:
                traveller.reserved_by, traveller.reserved_until = NOBODY, 0
            if traveller.reserved_by == NOBODY or self.params.reserved_tiles_age:
                traveller.row += 1
            if traveller.row >= self.vanishing_row(traveller.tile):
                state.clock.remove(traveller)
                state.vanished.append(traveller.tile)
                self.announce("The {colour} traveller vanishes from {at}.", traveller, log)
        if state.bag_count >= self.params.tiles_per_round:
            for _ in range(self.params.tiles_per_round):
                self.draw_traveller(state, chance, log)

    def vanishing_row(self, tile: int) -> int:
        return self.colour_row(self.city.tiles[tile].colour)

    def colour_row(self, colour: int) -> int:
        """Yellow vanishes on the clock's last row, orange a gap earlier and red two."""
        depth: int = self.params.clock_depth
        return max(2, depth - (2 - colour) * self.params.colour_gap)

    def draw_traveller(self, state: State, chance: Chance, log: Log) -> Traveller:
        tile = self.city.tile_index[chance.draw([self.city.tiles[at].id for at in state.bag])]
        state.bag.remove(tile)
        state.bag_count -= 1
        traveller = Traveller(tile, 1)
        state.clock.append(traveller)
        self.announce("The {colour} traveller appears at {at}, for {goal}.", traveller, log)
        return traveller

    def announce(self, sentence: str, traveller: Traveller, log: Log) -> None:
        if log.talking:
            tile = self.city.tiles[traveller.tile]
            at, goal = self.city.label(tile.origin), self.city.label(tile.destination)
            log.say(sentence, colour=Term(content.COLOURS[tile.colour]), at=at, goal=goal)

    def game_ends(self, state: State) -> bool:
        """Asked at the end of each round, once the clock has moved."""
        if state.last_round or not self.is_closing(state):
            return state.last_round
        empty = [not state.carries(seat) for seat in range(len(state.scores))]
        return any(empty) if self.params.ending == "any_empty" else all(empty)

    def final_count(self, state: State, log: Log) -> None:
        state.phase = OVER
        for seat in range(len(state.scores)):
            bonus = self.bonuses(state, seat)
            self.score(state, seat, "colour_bonus", bonus, log)
            sentence = "Seat {seat} adds {bonus} for colours, and ends on {score}."
            log.say(sentence, seat=seat, bonus=bonus, score=state.scores[seat])

    def bonuses(self, state: State, seat: int) -> int:
        return sum(self.colour_bonus(tile) for tile in state.delivered[seat])

    def colour_bonus(self, tile: int) -> int:
        return self._colour_bonuses[self.city.tiles[tile].colour]

    # What the kit asks of every game

    def player(self, state: State) -> int:
        return state.player

    def round(self, state: State) -> int | None:
        return state.round

    def scores(self, state: State) -> Sequence[float]:
        return state.scores

    def standing(self, state: State) -> Sequence[float]:
        if state.phase == OVER:
            return state.scores
        return [score + self.bonuses(state, seat) for seat, score in enumerate(state.scores)]

    def evaluate(self, state: State, seat: int) -> float:
        """The lead that the seat should end with: half over the best rival, half over the mean."""
        totals = [float(each) for each in self.standing(state)]
        if state.phase <= PLAY:
            if self._to_come is None:
                self._to_come = import_module("playtest.games.uchropolis.bot.prospects").Prospects(
                    self
                )
            to_come: list[float] = self._to_come.of(state)
            totals = [totals[at] + to_come[at] for at in range(len(totals))]
        mine, others = totals.pop(seat), 0.0
        for total in totals:
            others += total
        return mine - (max(totals) + others / len(totals)) / 2

    def result(self, state: State) -> Result:
        if state.phase <= PLAY:
            return None
        return highest_wins(state.scores) if state.phase == OVER else UNFINISHED

    def copy(self, state: State) -> State:
        return state.copy()

    def observe(self, state: State, seat: int) -> State:
        observation = self.copy(state)
        observation.bag = []
        if observation.extra:  # a house rule may keep secret pieces there
            hide(observation.extra, seat)
        return observation

    def _glance(self, state: State, seat: int) -> State:
        if type(self) is not UchroPolis or state.extra:  # a house rule may hide more, or write
            return self.observe(state, seat)
        observation = State(state)
        observation.bag = []
        return observation

    def determinize(self, observation: State, chance: Chance) -> State:
        state = self.copy(observation)
        self.fill_bag(state, state.bag_count, chance)
        if state.extra:
            guess(state.extra, chance, self)
        return state

    def tracks(self, state: State) -> Mapping[str, Sequence[float]]:
        return {
            "delivered": [len(tiles) for tiles in state.delivered],
            "stations": [state.markers(seat) for seat in range(len(state.scores))],
            "shuttles": [len(fleet) for fleet in state.fleets],
        }

    def facts(self, state: State, log: Log) -> Mapping[str, Sequence[Any]]:
        for station, owner in zip(self.city.ids, state.owner, strict=True):
            log.tally("stations", station, "owned", int(owner != NOBODY))
        return {
            "opening": state.openings,
            "delivered": [len(tiles) for tiles in state.delivered],
            "aboard": [sum(s.tile != NO_TILE for s in fleet) for fleet in state.fleets],
            "vanished": [len(state.vanished)] * len(state.scores),  # the whole table's
        }

    def parse(self, state: State, words: list[str]) -> Move:
        if words[0] == "move":
            return text.read_trip(self, state, words)
        return super().parse(state, words)

    def why_not(self, state: State, words: list[str]) -> str:
        return text.why_not(self, state, words)

    def position(self, state: State) -> dict[str, Any]:
        return positions.write(self.city, state)

    def from_position(self, position: Mapping[str, Any], chance: Chance) -> State:
        return positions.read(self, position)

    def view(self, state: State, seat: int | None) -> Scene | None:
        scene: Scene = import_module("playtest.games.uchropolis.view.scene").view(self, state)
        return scene

    def printout(self) -> Printout | None:
        printout: Printout = import_module("playtest.games.uchropolis.view.paper").printout(self)
        return printout

    def bots(self) -> Mapping[str, Any]:
        from .bot.expert import Expert
        from .bot.greedy import Greedy

        return {"greedy": Greedy, "expert": Expert, "best": "expert"}

    def charts(self) -> Sequence[GameChart]:
        return charts()

    @classmethod
    def load_content(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return content.load(given)

    def check(self) -> Sequence[str]:
        players, stations, deck = self.params.players, len(self.city.ids), len(self.city.tiles)
        if stations < 3 * players:
            raise ContentError(
                tr(
                    "The board has {stations} stations, and {players} players need at least "
                    "{value}: 3 stations a player.",
                    stations=stations,
                    players=players,
                    value=3 * players,
                )
            )
        if self.params.bag_size > deck:
            raise ParameterError(
                tr(
                    "bag_size={bag_size} is above the deck's {deck} tiles.",
                    bag_size=self.params.bag_size,
                    deck=deck,
                )
            )
        return ()
