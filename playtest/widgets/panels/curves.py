"""This match's curves, and the simulated ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

from ...analysis import answer
from ...analysis.charts import game_charts, run_charts
from ...analysis.stats.aggregates import ALL
from ...api.game import Game
from ...api.players import BEST, LEARNED, bot_names, players
from ...content.values import Content
from ...core.language import tr, translatable, trn
from ...core.shipped import build
from ...running.frames import Frames
from ...session.naming import bot_label, settings_told
from ..model.model import Model
from ..model.questions import Questions
from ..parts import bare as w
from ..parts.chart_slot import ChartSlot
from ..parts.common import mark, offer, row, styled
from ..scheduler import Scheduler
from .examples import Examples, choices
from .panel import Panel

GAMES = (100, 200, 500, 1000, 2000, 5000, 10_000)
PAUSE_SECONDS = 0.25
STRIDE = 1000  # games


def is_simulated(shown: Sequence[str]) -> bool:
    """Whether any of these panels needs games."""
    return any(name in shown for name in ("curves", "details", "charts", "verdicts", "journal"))


class CurvesPanel(Panel):
    """`shown` names the charts wanted. The layout puts its lists of widgets in their places."""

    def __init__(self, model: Model, questions: Questions | None, shown: Sequence[str]) -> None:
        super().__init__(model)
        self._stride: Frames | None = None
        self._bots: Any = None
        self._games: Any = None
        self.drawer = Scheduler("charts", model.fail)
        simulation, values = model.simulation, model.view.chart_values()
        self._value = self._list(tr("Show"), [(tr(v.replace("_", " ")), v) for v in values])
        groups = {ALL: translatable("all players"), **run_charts.GROUPS}
        self._by = self._list(tr("by"), [(tr(words), by) for by, words in groups.items()])
        own = [(chart.title, chart.name) for chart in model.game.rules.charts()]
        self._own = self._list(tr("More"), own)
        tip = tr("Compare later changes with these rules")
        self._pin = self.button(tr("Pin as baseline"), tip, self._pin_rules)
        self._retry = self.button(tr("Try again"), tr("Run the simulation again"), simulation.retry)
        self._status = styled(w.HTML(), "status")
        wanted = {"curves": "curves", "match": "curves", "details": "details", "own": "charts"}
        names = [name for name in wanted if wanted[name] in shown and (own or name != "own")]
        self._slots = {name: ChartSlot(name, model) for name in names}
        self.spare = [self._value, self._by, self._own, self._pin, self._retry, self._status]
        self._lay_out(questions, shown)

    def _lay_out(self, questions: Questions | None, shown: Sequence[str]) -> None:
        slots = {name: slot.widget for name, slot in self._slots.items()}

        def examples(chart: str) -> list[Any]:
            if questions is None or "table" not in shown or chart not in slots:
                return []
            return [Examples(self.model, choices(chart, self.model)).widget]

        self.of_the_match = [slots["match"]] if "match" in slots else []
        self.beside_the_controls = [slots["curves"]] if "curves" in slots else []
        self.choices: list[Any] = []
        self.further: list[Any] = []
        if is_simulated(shown):
            self.beside_the_controls.append(
                styled(row(self._status, self._retry, self._pin), "run")
            )
        controls = [self._value, self._by] if "curves" in slots else []
        controls += self._runs() if questions else []
        if controls:
            self.choices.append(styled(row(*controls), "choices"))
        if questions:
            tip = tr("Let bots play the match on the table out many times")
            ask = self.button(tr("Who wins from here?"), tip, questions.who_wins)
            self.further.append(styled(row(ask, *examples("curves")), "choices"))
        if "details" in slots:
            self.further += [slots["details"], *examples("details")]
        if "own" in slots:
            self.further += [styled(row(self._own), "choices"), slots["own"], *examples("own")]

    def _list(self, label: str, options: Sequence[tuple[str, str]]) -> Any:
        return self.watch(w.Dropdown(description=label, options=options), lambda _: None)

    def _runs(self) -> list[Any]:
        """Who plays, and how many games. A visitor's choice is bounded."""
        game, simulation, limits = self.model.game, self.model.simulation, self.model.limits
        given = simulation.bots
        if given not in (BEST, LEARNED):
            given = "/".join(dict.fromkeys(each.name for each in players(game, given)))
        names = [BEST, *(name for name in bot_names(game) if limits.slow_bots or name != "mcts")]
        self._known = known = {name: name for name in names} | {given: simulation.bots}
        self._bots = bots = w.Dropdown(description=tr("Bots"), options=list(known), value=given)
        self.watch(bots, lambda name: setattr(simulation, "bots", known[name]))
        self._counts = {n for n in GAMES if n <= limits.games}
        self._games = w.Dropdown(description=tr("Games"))
        return [bots, self.watch(self._games, partial(setattr, simulation, "games"))]

    def _pin_rules(self) -> None:
        self.model.simulation.pinned = self.model.game

    def refresh(self) -> None:
        simulation, view = self.model.simulation, self.model.view
        frames, baseline = (each.frames if each else None for each in simulation.shown())
        by, value = self._by.value, self._value.value
        self._pin.disabled = simulation.pinned == self.model.game
        mark(self._retry, "hidden", simulation.failure is None)
        self._status.value = self._describe(frames)
        self._show_the_runs()
        plays = self.model.plays and self.model.plays.under(self.model.game)
        subject = self.model.game, simulation.bots, simulation.games, simulation.pinned
        coarse = self._in_strides(frames) if "curves" in self._slots else frames
        charts: dict[str, tuple[Any, ...]] = {
            "curves": (
                run_charts.curves,
                frames,
                baseline,
                by,
                value,
                plays.frames if plays else None,
            ),
            "details": (run_charts.details, coarse, baseline, by),
            "own": (game_charts.plot, coarse, baseline, self._own.value),
        }
        news = [
            self._slots[name].want(subject, call, partial(call[0], *call[1:]) if call[1] else None)
            for name, call in charts.items()
            if name in self._slots
        ]
        wanted, slot = (view.step, view.last_step, view.seat, value), self._slots.get("match")
        moved = slot is not None and wanted != slot.wanted
        if slot and moved:
            if self.model.frame.is_covered:
                slot.clear()
            slot.want(None, wanted, partial(view.chart, value))
        if any(news) or moved:
            # The board is painted first. A chart keeps the browser busy for longer than a click.
            self.drawer.ask(self._draw, 0 if any(news) else PAUSE_SECONDS)

    def _show_the_runs(self) -> None:
        if self._bots is not None:
            self._counts.add(games := self.model.simulation.games)
            offer(self._games, [(str(n), n) for n in sorted(self._counts)], games)
            if LEARNED in self.session.seating.at_hand:
                self._known.setdefault(LEARNED, LEARNED)
            chosen = self.model.simulation.bots
            name = next((n for n, bots in self._known.items() if bots == chosen), self._bots.value)
            offer(self._bots, [(bot_label(each), each) for each in self._known], name)

    def _in_strides(self, frames: Frames | None) -> Frames | None:
        """Drawing takes the cores that the games need, so the lesser charts follow in strides."""
        last = self._stride
        if not (last and frames and last.job is frames.job):
            last = None
        done = frames is not None and frames.count == self.model.simulation.games
        if done or (frames and frames.count >= STRIDE + (last.count if last else 0)):
            last = frames
        self._stride = last
        return last

    def _draw(self, stopped: Callable[[], bool]) -> None:
        for slot in self._slots.values():
            if not self.model.closed:
                slot.draw()

    def _describe(self, frames: Frames | None) -> str:
        simulation, count = self.model.simulation, frames.count if frames else 0
        if simulation.failure:
            said = [tr("The simulation failed.")]
        elif count < simulation.games:
            said = [tr("Simulating: {n:,} of {games:,} games…", n=count, games=simulation.games)]
        else:
            said = [trn("{n:,} game.", "{n:,} games.", count)]
        if frames and self.model.tutor.is_a_stand_in(simulation.wanted()[0]):
            stand_in = escape(bot_label(frames.bots[0]))
            said.append(f"<b>{tr('Played by a stand-in: {bot}.', bot=stand_in)}</b>")
        elif frames:
            said.append(tr("Played by {bots}.", bots=escape(bot_label(answer.bots_of(frames)))))
        if frames and frames.unfinished:
            said.append(f"<b>{tr('{n:,} unfinished.', n=frames.unfinished)}</b>")
        if differences := _against_baseline(self.model.game, simulation.pinned):
            said.append(differences)
        if self.model.plays and not self.model.plays.under(self.model.game):
            said.append(tr("No real play has these rules."))
        if build() == "plain" and count < simulation.games:
            said.append(tr("Plain build: a C compiler makes this faster."))
        return " ".join(said)


def _against_baseline(game: Game, baseline: Game) -> str:
    """Parameters are given as the baseline has them, and content by what changed in it."""
    edited = {name for name, new in game.differences(baseline).items() if isinstance(new, Content)}
    changes = zip(game.differences(baseline), game.changes_from(baseline), strict=True)
    cells = ", ".join(words for name, words in changes if name in edited)
    others = zip(baseline.differences(game), baseline.changes_from(game), strict=True)
    rules = [baseline.name] * (baseline.rules_class is not game.rules_class)
    rules += [words for name, words in others if name not in edited]
    labelled = escape(settings_told(game, ", ".join(rules)))
    said = [tr("Baseline: {rules}.", rules=labelled)] * bool(rules)
    return " ".join(said + [tr("Changed: {cells}.", cells=escape(cells))] * bool(cells))
