"""Who leads when. Leads are read off `standing`, at the end of each round."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...running.frames import Frames
from .columns import by_seat
from .teams import captains, partners, team_points


class Leads:
    def __init__(self, frames: Frames) -> None:
        seats, curves = frames.game.seats, frames.curves
        self.game = np.unique(curves["game"].to_numpy()[::seats], return_inverse=True)[1]
        self.round = curves["round"].to_numpy()[::seats]
        standing = curves["standing"].to_numpy(dtype=float).reshape(-1, seats)
        self.captains = np.ones_like(standing, dtype=bool)
        if "team" in frames.games:
            together = partners(frames)[self.game]
            standing, self.captains = team_points(standing, together), captains(together)
        self.gaps = standing - standing[:, :1]
        self.leading = standing == standing.max(axis=1, keepdims=True)
        self.wins, self.rounds = by_seat(frames, "win"), by_seat(frames, "rounds")[:, 0]
        self.starts = np.searchsorted(self.game, np.arange(len(self.wins)))

    @property
    def show_only_at_the_end(self) -> bool:
        """Whether no seat ever gains on another before a game's last round."""
        early = self.round < self.rounds[self.game]
        gaps = self.gaps[early]
        if not gaps.any():
            return True
        watched_for_long = len(gaps) > len(np.unique(self.game[early]))  # so it is a head start
        return bool(watched_for_long and (gaps == gaps[0]).all())

    def changes(self) -> Any:
        """How often the sole lead passes to another side. A tie in between changes nothing."""
        sole = (self.leading & self.captains).sum(axis=1) == 1
        game, leader = self.game[sole], self.leading[sole].argmax(axis=1)
        passed = (game[1:] == game[:-1]) & (leader[1:] != leader[:-1])
        return np.bincount(game[1:][passed], minlength=len(self.wins)).astype(float)

    def at(self, round: Any) -> Any:
        """Who leads each game when that round ends, or when the game does if that is sooner."""
        wanted = np.broadcast_to(round, self.rounds.shape)[self.game]
        passed = np.bincount(self.game, weights=self.round <= wanted).astype(int)
        return self.leading[self.starts + np.maximum(passed - 1, 0)]

    def comebacks(self) -> Any:
        behind = ~self.at(self.rounds // 2) & self.captains[self.starts]
        return (self.wins * behind).sum(axis=1).clip(0, 1)

    def decided(self) -> Any:
        """The round from whose end a winner is always in the lead."""
        trails = ~(self.leading & (self.wins[self.game] > 0)).any(axis=1)
        first = self.round[self.starts][self.game]
        last = np.maximum.reduceat(np.where(trails, self.round + 1, first), self.starts)
        return np.minimum(last, self.rounds).astype(float)
