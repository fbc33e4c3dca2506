"""`pt.Workbench`: the panels, put together."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from importlib.resources import files

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

from ..analysis import runs
from ..analysis.results import Results
from ..analysis.simulate import MAX_WORKERS
from ..api.arguments import seed_of, whole
from ..api.game import Game
from ..api.match import Match
from ..api.players import BotLike, players
from ..core.errors import PlaytestError
from .curves_panel import CurvesPanel
from .dice_panel import DicePanel, has_dice
from .later import LOCK
from .log_panel import LogPanel
from .match_panel import MatchPanel
from .model import Model
from .notice_panel import NoticePanel
from .panel import Panel, close_all, row, styled
from .rules_panel import RulesPanel
from .simulation import Simulation
from .still import Still
from .table_panel import TablePanel
from .transport import Transport
from .transport_panel import TransportPanel

MAX_GAMES = 100_000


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
        table, curves = TablePanel(model, transport), CurvesPanel(model, simulation)
        pages: dict[str, Panel] = {
            "Rules": RulesPanel(model),
            **({"Dice": DicePanel(model, transport)} if has_dice(model.game) else {}),
            "Log": LogPanel(model, transport),
            "Match": MatchPanel(model, transport),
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
        self._table, self._still = table, Still(model, curves)
        self._jobs = transport.bots, simulation.runner, curves.drawer, self._still.taker
        panels: list[Panel | Still] = [table, buttons, *pages.values(), curves, self._still, notice]
        model.listeners = [simulation.follow, *(panel.refresh for panel in panels)]
        with model.command():
            if not isinstance(game, Match):
                transport.begin()
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._after_cell)

    def _after_cell(self, _: object) -> None:
        """A cell may have played on `bench.match`."""
        self._model.notify()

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
            self._model.notify()
            self._simulation.runner.wait(None)
            with LOCK:
                results, failure = self._simulation.current, self._simulation.failure
                if results and results._count == self._simulation.games:
                    return results
                if failure or self._model.closed:
                    raise failure or PlaytestError("The Workbench was closed in mid-simulation.")

    def set(self, /, **changes: object) -> None:
        """Change parameters or content, as the controls would."""
        with self._model.command(raising=True):
            self._model.change(changes)

    def wait(self, timeout: float = 600) -> None:
        """Wait until bots, curves and charts have caught up. Raises any error that is showing."""
        self._model.notify()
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
                for job in self._jobs:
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
