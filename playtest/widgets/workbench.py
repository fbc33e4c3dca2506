"""`pt.Workbench`: the panels, put together."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

from ..analysis import runs
from ..analysis.results import Results
from ..analysis.simulate import MAX_WORKERS
from ..api.arguments import seed_of, whole
from ..api.fingerprint import code_of
from ..api.game import Game
from ..api.match import Match
from ..api.players import BotLike, players
from ..core.errors import PlaytestError
from .content_panel import ContentPanel
from .curves_panel import CurvesPanel
from .dice_panel import DicePanel, has_dice
from .editing import Editing
from .later import LOCK
from .log_panel import LogPanel
from .match_panel import MatchPanel
from .model import Model, Notice
from .notice_panel import NoticePanel
from .panel import Panel, close_all, row, styled
from .rules_panel import RulesPanel
from .simulation import Simulation
from .still import Still
from .table_panel import TablePanel
from .transport import Transport
from .transport_panel import TransportPanel
from .watching import Watching

MAX_GAMES = 100_000

_BY_CELL: dict[str, tuple[int, Watching]] = {}


class Workbench(w.VBox):
    """A table to play on, the rules as controls, and curves that follow them.

    Give it a game, or a match to carry on with. `seats` has `"person"` or a bot for each seat; by
    default a person has seat 0. `games`, `bots` and `workers` are for the simulated curves.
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
    ) -> None:
        seed, games = seed_of(seed), whole("games", games, 1, MAX_GAMES)
        if workers is None:
            workers = min(runs.default_workers(), MAX_WORKERS)
        model = Model(game if isinstance(game, Match) else Match(game, seed))
        bots = bots if isinstance(bots, str) or not isinstance(bots, Iterable) else tuple(bots)
        players(model.game, bots)
        simulation = Simulation(model, games, bots, seed, whole("workers", workers, 1, MAX_WORKERS))
        transport = Transport(model, seats)
        watching, editing = Watching(model), Editing(model)
        table, curves = TablePanel(model, transport, editing), CurvesPanel(model, simulation)
        pages: dict[str, Panel] = {
            "Rules": RulesPanel(model),
            **({"Dice": DicePanel(model, transport)} if has_dice(model.game) else {}),
            "Log": LogPanel(model, transport),
            "Match": MatchPanel(model, transport),
            "Files": ContentPanel(model, transport, watching, editing),
        }
        buttons, notice = TransportPanel(model, transport), NoticePanel(model, transport)
        tabs = w.Tab([page.widget for page in pages.values()], titles=list(pages))
        sheet = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
        top = row(
            styled(w.VBox([table.widget, buttons.widget]), "left"),
            styled(w.VBox([styled(w.Box([tabs]), "tabs"), table.keyboard]), "side"),
            look="top",
        )
        style = styled(w.HTML(f"<style>{sheet}</style>"), "hidden")
        super().__init__([style, top, notice.widget, curves.widget])
        styled(self, "bench")
        self._model, self._transport, self._simulation = model, transport, simulation
        self._table, self._still, self._watching = table, Still(model, curves, transport), watching
        self._editing = editing
        self._code = code_of(model.game._kind)
        self._jobs = transport.bots, simulation.runner, curves.drawer, self._still.taker
        panels: list[Panel | Still] = [table, buttons, *pages.values(), curves, self._still, notice]
        model.listeners = [simulation.follow, editing.follow, *(panel.refresh for panel in panels)]
        with model.command():
            if not isinstance(game, Match):
                transport.begin()
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._after_cell)
            self._replace_earlier_run(shell)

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
                self._simulation.forget()
            if isinstance(newest, type) and newest is not kind and code_of(newest) != code:
                self._model.notice = Notice(
                    f"{kind.__name__} has been edited. Run the Workbench's cell again."
                )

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
        while True:
            self._catch_up()
            self._simulation.runner.wait(None)
            with LOCK:
                results, failure = self._simulation.current, self._simulation.failure
                if results and results._count == self._simulation.games:
                    return results
                if failure or self._model.closed:
                    raise failure or PlaytestError("The Workbench was closed in mid-simulation.")

    def _catch_up(self) -> None:
        with LOCK:
            self._watching.look()
            self._model.notify()

    def set(self, /, **changes: object) -> None:
        """Change parameters or content, as the controls would."""
        with self._model.command(raising=True):
            self._model.change(changes)

    def wait(self, timeout: float = 600) -> None:
        """Wait until bots, curves and charts have caught up. Raises any error that is showing."""
        self._catch_up()
        deadline = time.monotonic() + timeout
        while any(job.busy for job in self._jobs):
            if not all(job.wait(deadline - time.monotonic()) for job in self._jobs):
                raise TimeoutError(f"The Workbench is still busy after {timeout:g} seconds.")
        notice = self._model.notice
        if notice and notice.error:
            raise notice.error

    def close(self) -> None:
        """Stop all background work and remove the widgets."""
        if "_jobs" in vars(self) and not self._model.closed:
            with LOCK:
                self._model.closed = True
                for job in (*self._jobs, self._watching.poller):
                    job.cancel()
                if shell := get_ipython():
                    shell.events.unregister("post_run_cell", self._after_cell)
                self._table.close()
                close_all(self)
        if "_trait_values" in vars(self):
            super().close()

    def __repr__(self) -> str:
        return f"<Workbench {repr(self.game).removeprefix('<Game ')}"

    def _ipython_display_(self) -> None:
        display(self._repr_mimebundle_(), raw=True)
        self._still.display()
