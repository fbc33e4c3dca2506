"""`pt.Workbench`."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

from ..analysis.compare import Comparison
from ..analysis.results import Results
from ..api.arguments import seed_of, whole
from ..api.fingerprint import code_of
from ..api.game import Game
from ..api.match import Match
from ..api.players import BotLike, players
from ..core.errors import ParameterError, PlaytestError, brief
from ..core.language import language, tr
from ..draw.pictures import Picture
from ..running.executors import check_executor, workers_of
from ..running.shared_pool import VISITOR_GAMES, hosted
from . import automation
from .board.editing import Editing
from .layout import PANELS, SIMULATED, Face, Parts, chosen
from .model.journal import Journal
from .model.model import Model, Notice
from .model.questions import Questions
from .model.runs import Simulation
from .model.script import Cue, Script
from .model.watching import Watching
from .panels.panel import mark, styled
from .scheduler import LOCK
from .snapshot import Still
from .transport import PERSON, Transport

if TYPE_CHECKING:
    import pandas as pd

MAX_GAMES = 100_000

_BY_CELL: dict[str, tuple[int, Watching]] = {}


class Workbench(w.VBox):
    """A table to play on, the rules as controls, and curves that follow them.

    Give it a game, or a match to carry on with. `seats` has `"person"` or a bot for each seat; by
    default a person has seat 0. `games`, `bots`, `workers` and `executor` are for the curves.
    `controls` and `panels` name the only parameters and parts to show, and `large` suits a
    projector. `script` is a list of `pt.Cue`. `journal` is a file, or `False` to save none.
    """

    def __init__(
        self,
        game: Game | Match,
        *,
        seed: int = 0,
        seats: Sequence[BotLike] | None = None,
        games: int = 500,
        bots: BotLike | Iterable[BotLike] = "greedy",
        workers: int | None = None,
        executor: Any = None,
        controls: Iterable[str] | None = None,
        panels: Iterable[str] | None = None,
        large: bool = False,
        script: Iterable[Cue | str] | None = None,
        journal: str | os.PathLike[str] | bool = True,
    ) -> None:
        seed, games = seed_of(seed), whole("games", games, 1, MAX_GAMES)
        model = Model(game if isinstance(game, Match) else Match(game, seed))
        bots = bots if isinstance(bots, str) or not isinstance(bots, Iterable) else tuple(bots)
        players(model.game, bots)
        check_executor(executor)
        shown = chosen("panel", panels, PANELS)
        if controls is not None:
            known = [*model.game.params.declared(), *model.game._kind.dice_tables]
            controls = chosen("parameter", controls, known)
        kept = _journal(journal if "journal" in shown else False, model.game)
        if seats is None and script is not None:
            seats = [PERSON] * model.game._seats
        transport = Transport(model, seats)
        cues = None if script is None else Script(model, script)
        games = min(games, VISITOR_GAMES) if hosted() else games
        simulation = Simulation(
            model, games, bots, seed, workers_of(workers), executor, kept.record
        )
        simulation.wanted = any(name in shown for name in SIMULATED)
        self._model, self._transport, self._simulation = model, transport, simulation
        self._watching, self._editing = Watching(model), Editing(model)
        questions, watching, editing = Questions(model, simulation), self._watching, self._editing
        self._parts = Parts(
            model, transport, simulation, questions, watching, editing, kept, cues, shown, controls
        )
        self._face, self._still = Face(self._parts), Still(model, simulation, transport)
        super().__init__(self._face.children)
        mark(styled(self, "bench"), "large", bool(large))
        self._code = code_of(model.game._kind)
        self._listen()
        with model.command():
            if not isinstance(game, Match) and cues is None:
                transport.begin()
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._after_cell)
            self._replace_earlier_run(shell)

    def _listen(self) -> None:
        face = self._face
        followers = [self._follow_language, self._simulation.follow, self._editing.follow]
        refreshers = [panel.refresh for panel in face.panels]
        last = [face.scroll, self._still.refresh, face.notice.refresh]
        self._model.listeners[:] = [*followers, *refreshers, *last]

    def _follow_language(self) -> None:
        """The first listener, so that those of the new face are the ones called after it."""
        if self._face.language != language():
            self._parts.questions.close()
            old, self._face = self._face, Face(self._parts)
            self.children = self._face.children
            self._listen()
            old.close()

    def _replace_earlier_run(self, shell: Any) -> None:
        """A cell run again loses its Workbench, which must not go on simulating each save."""
        request = getattr(shell, "parent_header", None) or {}
        cell = request.get("metadata", {}).get("cellId")
        run, earlier = _BY_CELL.get(cell, (None, None))
        if earlier and run != shell.execution_count:
            with LOCK:
                earlier.files.clear()
        if cell:
            _BY_CELL[cell] = shell.execution_count, self._watching

    def _after_cell(self, _: object) -> None:
        """A cell may have played on `bench.match`, or edited the rules' code."""
        kind, shell = self._model.game._kind, get_ipython()
        newest = shell.user_ns.get(kind.__name__) if shell else None
        with self._model.command(quiet=True):
            if (code := code_of(kind)) != self._code:  # a function that the rules call
                self._code = code
                self._model.edits += 1
                self._simulation.forget()
            if isinstance(newest, type) and newest is not kind and code_of(newest) != code:
                said = tr(
                    "{name} has been edited. Run the Workbench's cell again.", name=kind.__name__
                )
                self._model.notice = Notice(said)

    @property
    def _table(self) -> Any:
        return self._face.table

    # What it shows

    @property
    def game(self) -> Game:
        """The rules that the controls show."""
        with LOCK:
            return self._model.game

    @property
    def match(self) -> Match:
        """The match on the table."""
        return self._model.match

    @property
    def results(self) -> Results:
        """The simulation of `game`. Waits for it to finish."""
        return self._simulated()[1]

    @property
    def comparison(self) -> Comparison:
        """`game` against the pinned baseline, as `pt.compare` gives it. Waits for both."""
        return Comparison({None: self._simulated(both=True)})

    @property
    def journal(self) -> pd.DataFrame:
        """A row for each variant that has been simulated, with its note."""
        with LOCK:
            return self._parts.journal.frame(self._model.game)

    def picture(self) -> Picture:
        """The canvas as it is painted now, which a notebook shows as SVG and nbval compares."""
        with LOCK:
            return Picture(self._table.painted(), self._table.prompt())

    def _simulated(self, both: bool = False) -> tuple[Any, Results]:
        simulation = self._simulation
        simulation.wanted = True
        while True:
            self._catch_up()
            simulation.runner.wait(None)
            with LOCK:
                arms = simulation.complete()
                if arms[1] and (arms[0] or not both):
                    return arms[0], arms[1]
                if simulation.failure or self._model.closed:
                    closed = PlaytestError("The Workbench was closed in mid-simulation.")
                    raise simulation.failure or closed

    def _catch_up(self) -> None:
        with LOCK:
            self._watching.look()
            self._model.notify()

    # Driving it from code. Each raises the error that a person would be shown.

    def set(self, /, **changes: object) -> None:
        """Change parameters or content, as the controls would."""
        with self._model.command(raising=True):
            self._model.change(changes)
        self._model.raise_errors()

    @property
    def targets(self) -> list[str]:
        """What can be clicked on the board now: pieces by name, and buttons by label."""
        with LOCK:
            return automation.targets(self._table)

    def click(self, *targets: str) -> None:
        """Click each of these on the canvas, and let any bots reply."""
        for target in targets:
            with LOCK:
                self._model.notify()
                point = automation.point_of(self._table, target)
                self._table.press(*point)
                self._table.release(*point)
                self._model.raise_errors()
                with self._model.command(quiet=True):
                    self._transport.finish_reply()
                self._model.raise_errors()

    def press(self, *labels: str) -> None:
        """Press each of these buttons, by its label or its tooltip."""
        for label in labels:
            with LOCK:
                self._model.notify()
                automation.press(self, label)
                self._model.raise_errors()

    def choose(self, label: str, value: object) -> None:
        """Set the slider, list, box or field of that label."""
        with LOCK:
            self._model.notice = None
            self._model.notify()
            automation.choose(self, label, value)
            self._model.raise_errors()

    def wait(self, timeout: float = 600) -> None:
        """Wait until bots, curves and charts have caught up."""
        self._catch_up()
        deadline = time.monotonic() + timeout
        while any(job.busy for job in self._jobs()):
            if not all(job.wait(deadline - time.monotonic()) for job in self._jobs()):
                raise TimeoutError(f"The Workbench is still busy after {timeout:g} seconds.")
        self._model.raise_errors()

    def _jobs(self) -> list[Any]:
        own = self._transport.bots, self._simulation.runner, self._parts.questions.worker
        return [*own, *self._face.jobs, self._still.taker]

    def close(self) -> None:
        """Stop all background work and remove the widgets."""
        if "_code" in vars(self) and not self._model.closed:
            with LOCK:
                self._model.closed = True
                for job in (*self._jobs(), self._watching.poller):
                    job.cancel()
                if shell := get_ipython():
                    shell.events.unregister("post_run_cell", self._after_cell)
                self._face.close()
        if "_trait_values" in vars(self):
            super().close()

    def __repr__(self) -> str:
        match, rules = self.match, repr(self.game).removeprefix("<Game ")[:-1]
        return f"<Workbench {rules}; {match._status()}, scores {match.scores}>"

    def _ipython_display_(self) -> None:
        # ipywidgets cuts a long text short, and the text is all that nbval compares.
        display({**self._repr_mimebundle_(), "text/plain": repr(self)}, raw=True)
        if not hosted():  # a visitor has no notebook to save
            self._still.display()


def _journal(given: object, game: Game) -> Journal:
    if given is False or hosted():
        return Journal(None, game)
    if given is True:
        name = "".join(c if c.isalnum() or c in "-_" else "_" for c in game.name)
        given = f"{name}-journal.jsonl"
    if not isinstance(given, str | os.PathLike):
        raise ParameterError(f"journal is a file's path, True or False, not {brief(given)}.")
    return Journal(Path(given).expanduser().absolute(), game)
