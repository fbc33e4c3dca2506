"""`pt.read_run`: the results in a run's folder, whichever release played them."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, NoReturn

import pandas as pd

from ..api.game import Game, Materials
from ..api.match import Match
from ..api.players import Player
from ..api.sides import sides_from
from ..core.bot import Bot
from ..core.chance.chance import Chance
from ..core.errors import ParameterError, PlaytestError, brief
from ..core.params import Params
from ..core.rules import Rules
from ..running import identity, stored
from ..running.job import Job
from .results import Results

ENDING = ("game", "win", "finished", "team")  # the columns that show who won with whom


def read_run(folder: str | os.PathLike[str]) -> StoredResults:
    """The results that `pt.simulate(…, out=folder)` saved. It needs no rules, and writes nothing.

    The run may be unfinished, or still in progress.
    """
    if not isinstance(folder, str | os.PathLike):
        raise ParameterError(f"pt.read_run takes the path of a folder, not {brief(folder)}.")
    folder = Path(folder).expanduser().absolute()
    record, whole = identity.read(folder), stored.all_parts(folder)
    endings = stored.read_back(folder, "games", len(whole.games), ENDING)
    game = Outline(record["game"], folder, len(record["bots"]), pd.DataFrame(endings))
    job = Job(game, [[Player(name, Bot()) for name in record["bots"]]], record["seed"])
    results = StoredResults(stored.frames_of(folder, job, whole))
    results.parameters = record["parameters"]
    return results


class StoredResults(Results):
    """Results with no rules at hand. `parameters` has the values that the run was played with."""

    parameters: dict[str, Any]

    @property
    def game(self) -> Game:
        _needs_the_rules()

    def match(self, game: int) -> Match:
        _needs_the_rules()


def _needs_the_rules() -> NoReturn:
    raise PlaytestError(
        "A run's folder holds figures, and neither the rules nor the moves. For those, make the "
        "call to pt.simulate again. If it played under another playtest, give it a new folder."
    )


class Absent(Rules[Any]):
    def setup(self, chance: Chance) -> Any:
        _needs_the_rules()


class AbsentCooperative(Absent):
    cooperative = True


class Outline(Game):
    """All that statistics ask of a game: its seats and its teams, as its stored games show them."""

    def __init__(self, name: str, folder: Path, seats: int, games: pd.DataFrame) -> None:
        wins = games["win"][games["finished"]].to_numpy(dtype=float).reshape(-1, seats)
        is_all_or_none = (wins == 0).all(axis=1) | (wins == 1).all(axis=1)
        is_one_team = len(wins) and is_all_or_none.all() and "team" not in games
        super().__init__(AbsentCooperative if is_one_team else Absent, Params(), Materials({}, {}))
        vars(self).update(called=f"{name} ({folder.name})", seats=seats, fingerprint=str(folder))
        if "team" in games:
            vars(self)["sides"] = sides_from(games["team"].to_numpy().reshape(-1, seats).tolist())

    @property
    def name(self) -> str:
        return str(vars(self)["called"])

    def __reduce__(self) -> tuple[Any, ...]:
        return object.__new__, (Outline,), vars(self)
