"""What `pt.read_plays` gives."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd

from ...api.arguments import whole
from ...api.game import Game
from ...api.match import Match
from ...api.match.steps import Step
from ...core.errors import ParameterError, brief
from ...core.language import Term, tr, translatable, trn
from ...core.move import split
from .. import answer
from ..export import write_csv
from ..stats import metrics as catalogue
from ..stats.metrics import MetricLike
from .frames import PlayFrames
from .play import PERSON, Opinion, Play
from .records import numbers_of

PEOPLE = translatable("people")
SHOWN = 12


class Plays:
    """`games` and `curves` are as a simulation's. What a source does not tell is NaN.

    `apart` has the plays under other rules, by what differs. `skipped` has the reason for each
    file or row that was left out.
    """

    def __init__(
        self,
        game: Game,
        plays: Sequence[Play],
        by: str | None = None,
        apart: Mapping[str, Plays] | None = None,
        skipped: Mapping[str, str] | None = None,
        of_skipped: Sequence[Opinion] = (),
    ) -> None:
        self._of_skipped = of_skipped
        self.game, self.apart, self.skipped = game, dict(apart or {}), dict(skipped or {})
        bots = dict.fromkeys(bot for play in plays for bot in play.bots or [PERSON])
        self.by = by or (PEOPLE if PERSON in bots or not bots else "/".join(bots))
        self.frames = PlayFrames(game, plays, self.by)  # the kit's own door

    @property
    def count(self) -> int:
        """How many plays there are under the game's rules."""
        return self.frames.count

    @property
    def games(self) -> pd.DataFrame:
        """A row for each play and seat."""
        return self.frames.games

    @property
    def curves(self) -> pd.DataFrame:
        """A row for each round and seat of each whole record."""
        return self.frames.curves

    @cached_property
    def comments(self) -> pd.DataFrame:
        """A row for each rating or comment: under any rules, and of plays that were skipped."""
        rows = [
            (opinion, rules, "")
            for rules, each in {"": self, **self.apart}.items()
            for play in each.frames.plays
            for opinion in play.opinions
        ]
        rows += [(opinion, "", self.skipped[opinion.source]) for opinion in self._of_skipped]
        table = pd.DataFrame(
            [{**each._asdict(), "rules": rules, "skipped": why} for each, rules, why in rows],
            columns=["player", "date", "rating", "comment", "undos", "rules", "source", "skipped"],
        )
        return table.astype({"rating": float})

    @cached_property
    def decisions(self) -> pd.DataFrame:
        """A row for each move whose time is known."""
        rows = []
        for number, play in enumerate(self.frames.plays):
            timeline = play.match.timeline if play.match else None
            for at in numbers_of(timeline) if timeline else ():
                if timeline and at in play.seconds and (move := timeline[at].move):
                    table = timeline[timeline[at].parent].table
                    rows.append(
                        (number, table.round, table.seat, move, split(move)[0], play.seconds[at])
                    )
        return pd.DataFrame(rows, columns=["game", "round", "seat", "move", "kind", "seconds"])

    def match(self, game: int) -> Match:
        """One of the whole records, at its end."""
        play = self.frames.plays[whole("The play's number", game, 0, self.count - 1)]
        if play.match is None:
            raise ParameterError(f"{play.source} has the scores of a play, and not its moves.")
        return play.match.branch()

    def metrics(self, metrics: MetricLike | Iterable[MetricLike] | None = None) -> pd.DataFrame:
        """Each metric that these plays can tell: value, 95% interval, and number of plays."""
        names = [*catalogue.usual(self.game), "minutes", "rating"] if metrics is None else metrics
        found = catalogue.resolve(names, self.frames) if self.count else []
        rows = {each.name: each.estimate(self.frames) for each in found}
        table = pd.DataFrame(rows.values(), list(rows), ["value", "low", "high", "games"])
        return table.rename_axis("metric").query("games > 0")

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write `games` as a .csv, in which no name or comment can pass for a formula."""
        if Path(path).suffix.lower() != ".csv":
            raise ParameterError(f"Plays are saved as a .csv, not as {brief(os.fspath(path))}.")
        write_csv(self.games, Path(path), overwrite)

    def under(self, game: Game) -> Plays | None:
        """Those that were played under these very rules. This is the kit's own door."""
        known = [
            self,
            *(
                each
                for label, each in self.apart.items()
                if label == answer.changes(each.game, self.game)
            ),
        ]
        return next((each for each in known if each.count and each.game == game), None)

    def sentences(self) -> list[str]:
        said = [
            trn(
                "{n:,} play of {game} by {who}.",
                "{n:,} plays of {game} by {who}.",
                self.count,
                game=self.game.name,
                who=Term(self.by),
            )
        ]
        if self.apart:
            kept = "; ".join(f"{tr(label)} ({each.count})" for label, each in self.apart.items())
            said.append(tr("Kept apart, under other rules: {what}.", what=kept))
        skipped = [tr("{who}: {what}", who=name, what=why) for name, why in self.skipped.items()]
        said += [tr("Skipped {what}", what=each) for each in skipped[:SHOWN]]
        return said + [tr("{n} more", n=len(skipped) - SHOWN) + "."] * (len(skipped) > SHOWN)

    def __repr__(self) -> str:
        return f"<Plays: {' '.join(self.sentences())}>"

    def _repr_html_(self) -> str:
        tables: list[Any] = [
            self.metrics(),
            self.comments.drop(columns=["source", "undos", "skipped"]).head(SHOWN),
        ]
        lines = self.sentences()
        if len(self.comments) > SHOWN:
            lines.append(
                tr("Its `comments` has all {n} ratings and comments.", n=len(self.comments))
            )
        said = "<br>".join(map(escape, lines))
        return f"<p>{said}</p>" + "".join(answer.table_html(each) for each in tables if len(each))


def choices_by_people(line: Sequence[Step]) -> list[tuple[Step, Step]]:
    """Each step that a person chose, with the one before it. With no person, a bot's will do."""
    choices = [(a, b) for a, b in pairwise(line) if b.move and len(a.table.legal()) > 1]
    return [(a, b) for a, b in choices if not b.bot] or choices
