"""One game being played: moves, undo and branches, changes of rules, and its record."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from copy import deepcopy
from itertools import pairwise
from pathlib import Path
from types import MethodType
from typing import TYPE_CHECKING, Any

from ...content.declared import content_names
from ...core.bot import for_a_seat, within
from ...core.errors import IllegalMove, ParameterError, brief
from ...core.move import Move
from ...core.result import Ending, Unfinished
from ...core.saving import write_new
from ...core.state.number_keys import with_keys_listed
from ...draw.pictures import save_picture
from ...draw.svg import svg_as_html
from ..arguments import LARGEST_SEED, seed_of, whole
from ..game import Game, as_game
from ..players import SECONDS, BotLike, Player, player, players
from ..settings import is_cell
from . import record
from .explanation import Explanation, choice, explain
from .secrets import caption_for, events_for, svg_for, viewer_of
from .timeline import Line, Timeline

if TYPE_CHECKING:
    import pandas as pd

    from .replay import Replay


class Match:
    """A game from its set-up, or from a position.

    `index` picks one of the seed's games: game 17 of `pt.simulate(seed=3)` has `seed=3, index=17`.
    """

    timeline: Timeline  # the kit's own door; not part of the public API

    def __init__(
        self,
        game: Game,
        seed: int = 0,
        *,
        position: Mapping[str, Any] | None = None,
        index: int = 0,
    ) -> None:
        game = as_game(game)
        key = seed_of(seed), whole("index", index, 0, LARGEST_SEED)
        self.timeline = Timeline(game, key, position)

    # The table

    @property
    def game(self) -> Game:
        """The rules in force at this point of the match."""
        return self.timeline.now.game

    @property
    def seed(self) -> int:
        return self.timeline.key[0]

    @property
    def index(self) -> int:
        """Which of the seed's games this is."""
        return self.timeline.key[1]

    @property
    def player(self) -> int | None:
        """The seat to decide, or `None` once the game is over."""
        return self.timeline.now.player

    @property
    def status(self) -> str:
        """Whose turn it is, or how the game ended, in words."""
        return self.timeline.now.status

    @property
    def ending(self) -> str | None:
        """How the game ended, if its result is a `pt.Ending`."""
        result = self.timeline.now.table.result
        return result.name if isinstance(result, Ending) else None

    @property
    def round(self) -> int:
        return self.timeline.now.table.round

    @property
    def move_number(self) -> int:
        """How many moves led here."""
        return self.timeline.now.table.played

    @property
    def scores(self) -> tuple[float, ...]:
        return self.timeline.now.scores

    @property
    def moves(self) -> list[Move]:
        return list(self.timeline.now.table.legal())

    @property
    def is_over(self) -> bool:
        return self.timeline.now.table.result is not None

    @property
    def finished(self) -> bool:
        """Whether the game reached its end, and not merely its round limit."""
        return self.is_over and not isinstance(self.timeline.now.table.result, Unfinished)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.timeline.now.winners

    def position(self) -> dict[str, Any]:
        table = self.timeline.now.table
        return deepcopy(with_keys_listed(table.rules.position(table.state)))

    # Playing

    def play(self, move: Move | str, *, outcomes: Iterable[Any] = ()) -> None:
        """Play a move or its text. `outcomes` forces the chance outcomes of this move."""
        if not isinstance(move, Move | str):
            raise IllegalMove(f"A move is a Move or its text, not {brief(move)}.")
        if isinstance(outcomes, str) or not isinstance(outcomes, Iterable):
            raise IllegalMove(f"outcomes is a list, such as [{brief(outcomes)}].")
        self.timeline.play(move, list(outcomes))

    def hint(self, bot: BotLike = "greedy", *, seconds: float | None = None) -> Move:
        """The move that a bot would play here. With `seconds`, a learned player thinks ahead for
        that long, and `mcts` stops by then."""
        timeline, chooser = self.timeline, self._player(bot)
        if seconds is not None:
            chooser = Player(chooser.name, within(chooser.bot, SECONDS.check(seconds)))
        return choice(timeline.now.table, timeline.key, chooser, timeline.memories)

    def explain(self, bot: BotLike = "greedy") -> Explanation:
        """The move that a bot would play here, and what it makes of each move that it weighed."""
        timeline = self.timeline
        return explain(timeline.now.table, timeline.key, self._player(bot), timeline.memories)

    def step(self, bot: BotLike = "greedy") -> Move:
        """Let a bot play one move, and return it."""
        chooser = self._player(bot)
        move = self.hint(chooser)
        self.timeline.play(move, bot=chooser.name)
        return move

    def finish(self, bots: BotLike | Iterable[BotLike] = "greedy") -> Match:
        """Let bots play to the end. Returns this match."""
        if isinstance(bots, str) or not isinstance(bots, Iterable):
            seated = players(self.game, self._player(bots))
        else:
            seated = players(self.game, map(self._player, bots))
        while (seat := self.player) is not None:
            self.step(seated[seat])
        self.timeline.note_bots(chooser.name for chooser in seated)
        return self

    def _player(self, bot: object) -> Player:
        """A bot that can remember is made once for the match, however often it is named."""
        for named, chooser in self.timeline.remembering:
            if named is bot or (isinstance(named, str | MethodType) and named == bot):
                return chooser
        chooser = player(self.game, bot)
        if chooser is not bot and for_a_seat(chooser.bot) is not chooser.bot:
            self.timeline.remembering.append((bot, chooser))
        return chooser

    # The timeline

    def undo(self) -> None:
        """Take back the last move or change of rules."""
        self.timeline.undo()

    def redo(self) -> None:
        self.timeline.redo()

    def goto(self, move_number: int) -> None:
        """Go to the table after so many moves of the current line, and any changes made there."""
        self.timeline.goto(move_number)

    @property
    def lines(self) -> list[Line]:
        """Every way that the match has gone. Playing from the past adds a line."""
        return self.timeline.lines()

    def follow(self, line: int) -> None:
        """Go to the end of another line."""
        self.timeline.follow(line)

    def branch(self) -> Match:
        """An independent copy, at the same point."""
        return match_on(self.timeline.copy())

    def history(self) -> pd.DataFrame:
        """A row for each move so far: round, seat, move, and `score_0`, … after it."""
        import pandas as pd

        rows = [
            (before.table.round, before.table.seat, step.move, *step.scores)
            for before, step in pairwise(self.timeline.past())
            if step.move is not None
        ]
        scores = [f"score_{seat}" for seat in range(self.game.seats)]
        return pd.DataFrame(rows, columns=["round", "seat", "move", *scores])

    def log(self, seat: int | str | None = None) -> list[str]:
        """What has happened so far, in sentences: all, or what a seat or a watcher knows."""
        viewer = viewer_of(seat, self.game.seats)
        return [str(event) for step in self.timeline.past() for event in events_for(step, viewer)]

    # Other rules

    def retune(self, /, **changes: object) -> None:
        """Change the rules from here on. What only set-up can change is refused by name."""
        game = self.game
        content = [n for n in changes if n in content_names(game.rules_class) or is_cell(n)]
        fixed = [name for name in content if not game.is_live(name)]
        if fixed:
            raise ParameterError(f"Only set-up can change {fixed[0]}. Start a new match.")
        self.timeline.change(game.replace(**changes))

    def replay(self, /, **changes: object) -> Replay:
        """Play the moves so far from the start under changed rules, until one is illegal."""
        from .replay import replay

        return replay(self.timeline, self.timeline.past(), changes)

    # Saving

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole match, with every line, as JSON."""
        record.save(record.write(self.timeline), path)

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        seat: int | str | None = None,
        overwrite: bool = False,
    ) -> None:
        """Write the board as `.svg` or `.png`, or the current line as one offline `.html` page.

        With `seat`, it shows only what that seat may know. A `"watcher"` knows what all do.
        """
        from .html_replay import page

        viewer = viewer_of(seat, self.game.seats)
        if Path(path).suffix.lower() in (".html", ".htm"):
            write_new(Path(path), page(self.timeline, viewer).encode(), overwrite)
        else:
            save_picture(svg_for(self.timeline.now, viewer), path, overwrite, also=".html, ")

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, game: object = None) -> Match:
        """Open a saved match. A game that is not installed is passed as `game`."""
        match = cls.__new__(cls)
        match.timeline = record.read(record.read_file(path), Path(path).name, game)
        return match

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (record.to_bytes(record.write(self.timeline)), self.game.rules_class)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return False
        mine, theirs = ({**record.write(each.timeline), "chosen": None} for each in (self, other))
        return mine == theirs

    __hash__ = None  # type: ignore[assignment]

    # Display

    def __repr__(self) -> str:
        return f"<{caption_for(self.timeline.now, None)}>"

    def _repr_svg_(self) -> str:
        return svg_for(self.timeline.now, None)

    def _repr_html_(self) -> str:
        return svg_as_html(self._repr_svg_(), caption_for(self.timeline.now, None))


def match_on(timeline: Timeline) -> Match:
    match = Match.__new__(Match)
    match.timeline = timeline
    return match


def _unpickle(data: bytes, rules: object) -> Match:
    return match_on(record.read(data, "The match", rules))
