"""One game being played: moves, undo and branches, changes of rules, and its record."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from copy import copy, deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...content.declared import content_names
from ...core.chance import Luck
from ...core.errors import IllegalMove, ParameterError, PlaytestError, brief
from ...core.language import tr
from ...core.move import Move
from ...core.result import Unfinished
from ...core.saving import write_new
from ...core.scene import Scene
from ...core.state_json import to_plain
from ...draw import camera
from ...draw.pictures import save_picture
from ...draw.svg import still, to_svg
from ..arguments import LARGEST_SEED, seed_of, whole
from ..game import Game, as_game
from ..players import BotLike, Player, player, players
from . import record, steps
from .explanation import Explanation, explain
from .replay import Replay, replay
from .secrets import scene_of
from .timeline import Line, Step, Timeline

if TYPE_CHECKING:
    import pandas as pd


class Match:
    """A game from its set-up, or from a position.

    `index` picks one of the seed's games: game 17 of `pt.simulate(seed=3)` has `seed=3, index=17`.
    """

    def __init__(
        self,
        game: Game,
        seed: int = 0,
        *,
        position: Mapping[str, Any] | None = None,
        index: int = 0,
    ) -> None:
        game = as_game(game)
        self._key = seed_of(seed), whole("index", index, 0, LARGEST_SEED)
        self._timeline = Timeline(steps.start(game, self._key, position))
        self._position = None if position is None else to_plain(dict(position))
        self._bots: list[str | None] = [None] * game._seats

    # The table

    @property
    def _now(self) -> Step:
        return self._timeline.now

    @property
    def game(self) -> Game:
        """The rules in force at this point of the match."""
        return self._now.game

    @property
    def seed(self) -> int:
        return self._key[0]

    @property
    def player(self) -> int | None:
        """The seat to decide, or `None` once the game is over."""
        return None if self.is_over else self._now.table.seat

    @property
    def round(self) -> int:
        return self._now.table.round

    @property
    def move_number(self) -> int:
        """How many moves led here."""
        return self._now.table.played

    @property
    def scores(self) -> tuple[float, ...]:
        table = self._now.table
        return tuple(table.rules.scores(table.state))

    @property
    def moves(self) -> list[Move]:
        return list(self._now.table.legal())

    @property
    def is_over(self) -> bool:
        return self._now.table.result is not None

    @property
    def finished(self) -> bool:
        """Whether the game reached its end, and not merely its round limit."""
        return self.is_over and not isinstance(self._now.table.result, Unfinished)

    @property
    def winners(self) -> tuple[int, ...]:
        result = self._now.table.result
        if result is None or isinstance(result, Unfinished):
            return ()
        return tuple(seat for seat, share in enumerate(result) if share > 0)

    def position(self) -> dict[str, Any]:
        table = self._now.table
        return deepcopy(table.rules.position(table.state))

    # Playing

    def play(self, move: Move | str, *, outcomes: Iterable[Any] = ()) -> None:
        """Play a move or its text. `outcomes` forces the chance outcomes of this move."""
        if not isinstance(move, Move | str):
            raise IllegalMove(f"A move is a Move or its text, not {brief(move)}.")
        if isinstance(outcomes, str) or not isinstance(outcomes, Iterable):
            raise IllegalMove(f"outcomes is a list, such as [{brief(outcomes)}].")
        self._play(move, list(outcomes), None)

    def _play(self, move: Move | str, outcomes: list[Any], bot: str | None) -> None:
        timeline = self._timeline
        timeline.add(steps.after_move(timeline.now, timeline.at, self._key, move, outcomes, bot))

    def _outcomes_taken(self, move: Move | str) -> int:
        timeline = self._timeline
        return len(steps.after_move(timeline.now, timeline.at, self._key, move, [], None).outcomes)

    def hint(self, bot: BotLike = "greedy") -> Move:
        """The move that a bot would play here."""
        return self._ask(player(self.game, bot))

    def explain(self, bot: BotLike = "greedy") -> Explanation:
        """The move that a bot would play here, and what it makes of each move that it weighed."""
        chooser = player(self.game, bot)
        return explain(self._now.table, chooser, self._ask(chooser), Luck(*self._key))

    def _ask(self, chooser: Player) -> Move:
        if self.is_over:
            raise IllegalMove("The game is over: there is no move to play.")
        return self._now.table.ask(chooser.bot, type(chooser.bot).looks, Luck(*self._key))

    def step(self, bot: BotLike = "greedy") -> Move:
        """Let a bot play one move, and return it."""
        chooser = player(self.game, bot)
        move = self._ask(chooser)
        self._play(move, [], chooser.name)
        return move

    def finish(self, bots: BotLike | Iterable[BotLike] = "greedy") -> Match:
        """Let bots play to the end. Returns this match."""
        seated = players(self.game, bots)
        while not self.is_over:
            chooser = seated[self._now.table.seat]
            self._play(self._ask(chooser), [], chooser.name)
        self._bots = [chooser.name for chooser in seated]
        return self

    # The timeline

    def undo(self) -> None:
        """Take back the last move or change of rules."""
        if not self._timeline.at:
            raise PlaytestError("There is nothing to undo: this is the start of the match.")
        self._timeline.at = self._now.parent

    def redo(self) -> None:
        timeline = self._timeline
        if timeline.at not in timeline.onward:
            raise PlaytestError("There is nothing to redo: this is the end of the line.")
        timeline.at = timeline.onward[timeline.at]

    def goto(self, move_number: int) -> None:
        """Go to the table after so many moves of the current line, and any changes made there."""
        timeline = self._timeline
        last_after = {timeline.steps[at].table.played: at for at in timeline.line()}
        timeline.at = last_after[whole("The move number", move_number, 0, max(last_after))]

    @property
    def lines(self) -> list[Line]:
        """Every way that the match has gone. Playing from the past adds a line."""
        return self._timeline.lines()

    def follow(self, line: int) -> None:
        """Go to the end of another line."""
        ends = self._timeline.ends()
        self._timeline.follow(ends[whole("The line", line, 0, len(ends) - 1)])

    def branch(self) -> Match:
        """An independent copy, at the same point."""
        other = Match.__new__(Match)
        other._key, other._position = self._key, self._position
        other._bots, other._timeline = copy(self._bots), self._timeline.copy()
        return other

    def history(self) -> pd.DataFrame:
        """A row for each move so far: round, seat, move, and `score_0`, … after it."""
        import pandas as pd

        timeline, rows = self._timeline, []
        for step in self._past():
            if step.move is not None:
                before, after = timeline.steps[step.parent].table, step.table
                rows.append(
                    (before.round, before.seat, step.move, *after.rules.scores(after.state))
                )
        scores = [f"score_{seat}" for seat in range(self.game._seats)]
        return pd.DataFrame(rows, columns=["round", "seat", "move", *scores])

    def log(self, seat: int | None = None) -> list[str]:
        """What has happened so far, in sentences: all of it, or what one seat may know."""
        if seat is not None:
            seat = whole("seat", seat, 0, self.game._seats - 1)
        return [str(event) for step in self._past() for event in step.events if event.is_for(seat)]

    def _past(self) -> list[Step]:
        return [self._timeline.steps[at] for at in self._timeline.path()]

    # Other rules

    def retune(self, /, **changes: object) -> None:
        """Change the rules from here on. What only set-up can change is refused by name."""
        game = self.game
        fixed = [n for n in changes if n in content_names(game._kind) and not game._is_live(n)]
        if fixed:
            raise ParameterError(f"Only set-up can change {fixed[0]}. Start a new match.")
        self._change(game.replace(**changes))

    def _change(self, game: Game) -> None:
        if game._differences(self.game):
            timeline = self._timeline
            timeline.add(steps.after_change(timeline.now, timeline.at, self._key, game))

    def replay(self, /, **changes: object) -> Replay:
        """Play the moves so far from the start under changed rules, until one is illegal."""
        return replay(self, changes)

    # Saving

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole match, with every line, as JSON."""
        record.save(record.write(self), path)

    def export(
        self, path: str | os.PathLike[str], *, seat: int | None = None, overwrite: bool = False
    ) -> None:
        """Write the board as `.svg` or `.png`, or the current line as one offline `.html` page.

        With `seat`, it shows only what that seat may know.
        """
        from .html_replay import page

        seat = None if seat is None else whole("seat", seat, 0, self.game._seats - 1)
        if Path(path).suffix.lower() in (".html", ".htm"):
            write_new(Path(path), page(self, seat).encode(), overwrite)
        else:
            save_picture(self._svg(seat), path, overwrite, also=".html, ")

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, game: object = None) -> Match:
        """Open a saved match. A game that is not installed is passed as `game`."""
        return cls._from_bytes(record.read_file(path), Path(path).name, game)

    @classmethod
    def _from_bytes(cls, data: bytes, name: str, game: object) -> Match:
        match = cls.__new__(cls)
        record.read(match, data, name, game)
        return match

    def _to_bytes(self) -> bytes:
        return record.to_text(record.write(self)).encode()

    def __reduce__(self) -> tuple[Any, ...]:
        return Match._from_bytes, (self._to_bytes(), "The match", self.game._kind)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Match) and record.write(self) == record.write(other)

    __hash__ = None  # type: ignore[assignment]

    # Display

    def _scene(self, seat: int | None = None) -> Scene:
        return scene_of(self._now.table, self.game.title, seat)

    def _status(self) -> str:
        seat, round, winners = self.player, self.round, self.winners
        if not self.is_over and not round:
            return tr("set-up, seat {seat} to play", seat=seat)
        if not self.is_over:
            return tr("round {round}, seat {seat} to play", round=round, seat=seat)
        if not self.finished:
            return tr("unfinished after {round} rounds", round=round)
        if len(winners) > 1:
            seats = tr(" and ").join(map(str, winners))
            return tr("seats {seats} win in round {round}", seats=seats, round=round)
        if winners:
            return tr("seat {seat} wins in round {round}", seat=winners[0], round=round)
        return tr("nobody wins in round {round}", round=round)

    def __repr__(self) -> str:
        return f"<Match {self.game.name}: {self._status()}, scores {self.scores}>"

    def _svg(self, seat: int | None) -> str:
        return to_svg(camera.whole(self._scene(seat)), repr(self)[1:-1])

    def _repr_svg_(self) -> str:
        return self._svg(None)

    def _repr_html_(self) -> str:
        return still(self._repr_svg_(), repr(self)[1:-1])
