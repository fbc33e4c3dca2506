from dataclasses import dataclass
from functools import cached_property
from math import ceil, sqrt

import playtest as pt
from playtest.scene import (
    FAINT,
    PANEL,
    Circle,
    Face,
    Line,
    Pile,
    Printout,
    Scene,
    SquareGrid,
    Target,
    Text,
    die_face,
    seat_colour,
    seat_disc,
    tr,
)

ROUND_LIMIT = 2000  # some dice can never land on the last square


@dataclass
class State:
    squares: list[int]
    to_play: int = 0
    round: int = 1
    rolled: int = 0


class Snakes(pt.Rules[State]):
    """Start off the board, roll, and move. Climb a ladder or slide down a snake where you land.
    Ladders are green and snakes are red, and each starts at its dot.

    The first to reach the last square wins.
    """

    name, title = "snakes", "Snakes and Ladders"
    Content = {"jumps": pt.table("jumps.csv", {"from": range(1, 401), "to": range(401)})}

    class Params(pt.Params):
        players: int = pt.param(2, range=(1, 6), live=False, help="Seats in play")
        die: pt.Die = pt.param(pt.Die("d6"), help="Rolled once a turn")
        squares: int = pt.param(100, range=(2, 400), live=False, help="The last square")
        overshoot: str = pt.param(
            "stay", choices=("stay", "bounce", "win"), help="What a roll past the last square does"
        )

    @cached_property
    def jumps(self) -> dict[int, int]:
        rows, last = self.content["jumps"].rows, self.params.squares
        return {start: end for start, end in rows if start < last and end <= last}

    def check(self) -> list[str]:
        starts = [start for start, _ in self.content["jumps"].rows]
        if doubled := [start for start in starts if starts.count(start) > 1]:
            raise pt.ContentError(
                tr("jumps: two of them start from {n}. Remove one.", n=doubled[0])
            )
        beyond = len(starts) - len(self.jumps)
        sentence = "{n} jumps do not fit before the last square, and are left out."
        return [tr(sentence, n=beyond)] if beyond else []

    def setup(self, chance: pt.Chance) -> State:
        return State([0] * self.params.players)

    def player(self, state: State) -> int:
        return state.to_play

    def moves(self, state: State) -> list[pt.Move]:
        return [pt.Move("roll")]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        seat, last, state.rolled = state.to_play, self.params.squares, chance.roll(self.params.die)
        was = state.squares[seat]
        at = was + state.rolled
        if at > last:
            at = {"stay": was, "bounce": 2 * last - at, "win": last}[self.params.overshoot]
        at = max(0, at)
        end = state.squares[seat] = self.jumps.get(at, at) if at != was else at
        log.points(seat, "roll", at - was)
        if end != at:
            log.points(seat, "ladder" if end > at else "snake", end - at)
        log.say("Seat {seat} rolls {n} and ends on {end}.", seat=seat, n=state.rolled, end=end)
        state.to_play = (seat + 1) % len(state.squares)
        state.round += state.to_play == 0 and end < last

    def scores(self, state: State) -> list[int]:
        return state.squares

    def result(self, state: State) -> pt.Result:
        if max(state.squares) >= self.params.squares:
            return pt.highest_wins(state.squares)
        return pt.UNFINISHED if state.round > ROUND_LIMIT else None

    def printout(self) -> Printout:
        board, seats = Scene(450, 450), range(self.params.players)
        self.draw(board, 5, 5, 440, [])
        pawns = [Face(tr("Seat {seat}", seat=seat), colour=seat_colour(seat)) for seat in seats]
        name = tr("the board")
        return Printout({name: board}, {tr("pawns"): Pile(pawns, 14, 14)}, scales={name: 0.42})

    def view(self, state: State, seat: int | None) -> Scene:
        scene = Scene(760, 460)
        self.draw(scene, 150, 10, 460, state.squares)
        scene.add(Text(685, 30, tr("Round {n}", n=state.round), 16, bold=True))
        scene.add(*die_face(state.rolled, 685, 80) if state.rolled else ())
        scene.targets.append(Target(pt.Move("roll"), (), tr("Roll {die}", die=self.params.die)))
        return scene

    def draw(self, scene: Scene, left: float, top: float, width: float, pawns: list[int]) -> None:
        last = self.params.squares
        across = ceil(sqrt(last))
        grid = SquareGrid(across, ceil(last / across), left, top, width, 440)

        def centre(square: int) -> tuple[float, float]:
            row, column = divmod(square - 1, across)  # the path winds up from the bottom left
            return grid.centre(across - 1 - column if row % 2 else column, grid.rows - 1 - row)

        scene.add(*grid.ground(lambda x, y: PANEL if (x + y) % 2 else "#ecdfbe"), *grid.lines())
        for start, end in self.jumps.items():
            colour, ends = "#2e7d32" if end > start else "#c62828", (centre(start), centre(end))
            scene.add(Line(ends, colour, 3, dashed=end < start), Circle(*ends[0], 5, colour))
        for square in range(1, last + 1):
            (x, y), size = centre(square), grid.size
            scene.add(
                Text(
                    x - size * 0.45, y - size * 0.32, str(square), min(11, size / 3), FAINT, "left"
                )
            )
        for each, square in enumerate(pawns):
            x, y = centre(square) if square else (110, 400)
            scene.add(*seat_disc(each, x + each % 3 * 9 - 9, y + each // 3 * 10 + 3, 10))
