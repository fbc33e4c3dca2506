"""This match's curves, and the simulated ones."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as w

from ..analysis import game_plots, plots
from ..analysis.chart import Spec, whole_spec
from ..analysis.results import Results
from ..api.players import bot_names, players
from ..content.values import Content
from ..core.params import plain
from ..core.shipped import build
from .later import LOCK, Later
from .live_chart import live_chart
from .model import Model
from .panel import Panel, mark, row, styled
from .simulation import Simulation

GAMES = (100, 200, 500, 1000, 2000, 5000, 10_000)


class ChartSlot:
    """One chart. It is dimmed from the moment that its subject changes until it is redrawn."""

    def __init__(self, look: str) -> None:
        self.widget = styled(w.Box(), "chart", look)
        self.chart: Any = None
        self.subject: object = None  # the rules and choices that it must be about
        self.wanted: object = None  # exactly what it should show
        self.drawn: object = None
        self.make: Callable[[], Spec] | None = None

    def want(self, subject: object, wanted: object, make: Callable[[], Spec] | None) -> bool:
        """Whether there is something new to draw."""
        if subject != self.subject:
            mark(self.widget, "stale", True)
            self.subject, self.drawn, self.wanted = subject, None, None
        changed = wanted != self.wanted and make is not None
        self.wanted, self.make = wanted, make
        return changed

    def draw(self) -> None:
        with LOCK:
            subject, wanted, make = self.subject, self.wanted, self.make
        if make is None or wanted == self.drawn:
            return
        spec, chart = whole_spec(make()), self.chart or live_chart()
        with LOCK:
            self.chart, self.widget.children = chart, [chart]
            if subject == self.subject:
                chart.spec, self.drawn = spec, wanted
                mark(self.widget, "stale", False)


class CurvesPanel(Panel):
    def __init__(self, model: Model, simulation: Simulation) -> None:
        super().__init__(model)
        self._simulation = simulation
        self.drawer = Later("charts", model.fail)
        table = model.match._now.table
        values = list(
            dict.fromkeys(["score", "standing", "lead", *table.rules.tracks(table.state)])
        )
        self._value = self.watch(w.Dropdown(description="Show", options=values), lambda _: None)
        groups = [(words, by) for by, words in plots.GROUPS.items()]
        self._by = self.watch(w.Dropdown(description="by", options=groups), lambda _: None)
        given = "/".join(dict.fromkeys(p.name for p in players(model.game, simulation.bots)))
        self._bots = {name: name for name in bot_names(model.game)} | {given: simulation.bots}
        bots = w.Dropdown(description="Bots", options=list(self._bots), value=given)
        self.watch(bots, lambda name: setattr(simulation, "bots", self._bots[name]))
        counts = sorted({*GAMES, simulation.games})
        games = w.Dropdown(description="Games", options=counts, value=simulation.games)
        self.watch(games, partial(setattr, simulation, "games"))
        self._pin = self.button(
            "Pin as baseline", "Compare later changes with these rules", self._pin_rules
        )
        self._retry = self.button("Try again", "Run the simulation again", simulation.retry)
        self._status = styled(w.HTML(), "status")
        self._slots = {name: ChartSlot(name) for name in ("match", "curves", "details", "own")}
        own = [(chart.title, chart.name) for chart in table.rules.charts()]
        self._own = self.watch(w.Dropdown(description="More", options=own), lambda _: None)
        slots = {name: slot.widget for name, slot in self._slots.items()}
        controls = row(self._value, self._by, bots, games, self._pin, self._retry, self._status)
        parts = [
            row(slots["match"], slots["curves"], look="pair"),
            styled(controls, "choices"),
            slots["details"],
            *([styled(row(self._own), "choices"), slots["own"]] if own else []),
        ]
        self.widget = w.VBox(parts)

    def _pin_rules(self) -> None:
        self._simulation.pinned = self.model.game

    def shown(self) -> tuple[Results | None, Results | None]:
        """The results to draw, and the baseline to draw under them if it is another game."""
        simulation = self._simulation
        differs = simulation.pinned != self.model.game
        return simulation.current, simulation.baseline if differs else None

    def refresh(self) -> None:
        simulation, match = self._simulation, self.model.match
        (results, baseline), by, value = self.shown(), self._by.value, self._value.value
        self._pin.disabled = simulation.pinned == self.model.game
        mark(self._retry, "hidden", simulation.failure is None)
        self._status.value = self._describe(results)
        subject = self.model.game, simulation.bots, simulation.games, simulation.pinned
        charts: dict[str, tuple[Any, ...]] = {
            "curves": (plots.curves, results, baseline, by, value),
            "details": (plots.details, results, baseline, by),
            "own": (game_plots.plot, results, baseline, self._own.value),
        }
        news = [
            self._slots[name].want(
                subject, call, partial(call[0], *call[1:]) if results and call[-1] else None
            )
            for name, call in charts.items()
        ]
        wanted = match._now, match._timeline.line()[-1], value
        if wanted != self._slots["match"].wanted:
            news.append(
                self._slots["match"].want(
                    None, wanted, partial(plots.match_curves, match.branch(), value)
                )
            )
        if any(news):
            self.drawer.ask(self._draw, 0.03)

    def _draw(self, stopped: Callable[[], bool]) -> None:
        for slot in self._slots.values():
            if not self.model.closed:
                slot.draw()

    def _describe(self, results: Results | None) -> str:
        simulation, count = self._simulation, results._count if results else 0
        if simulation.failure:
            progress = "The simulation failed."
        elif count < simulation.games:
            progress = f"Simulating: {count:,} of {simulation.games:,} games…"
        else:
            progress = f"{count:,} games."
        if results and results._unfinished:
            progress += f" <b>{results._unfinished:,} unfinished.</b>"
        differences = [
            f"other {name}" if isinstance(value, Content) else f"{name}={plain(value)}"
            for name, value in simulation.pinned._differences(self.model.game).items()
        ]
        baseline = f" Baseline: {escape(', '.join(differences))}." if differences else ""
        slow = (
            " Plain build: a C compiler makes this faster."
            if build() == "plain" and count < simulation.games
            else ""
        )
        return progress + baseline + slow
