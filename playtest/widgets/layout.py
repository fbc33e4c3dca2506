"""The Workbench's panels, put together in one language. Another language gets another face."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import ipywidgets as w

from ..core.errors import ParameterError, brief, suggest
from ..core.language import language, tr
from ..running.shared_pool import hosted
from .board.editing import Editing
from .model.journal import Journal
from .model.model import Model
from .model.questions import Questions
from .model.runs import Simulation
from .model.script import Script, ScriptPanel
from .model.watching import Watching
from .panels.curves import CurvesPanel
from .panels.dice import DicePanel, has_dice
from .panels.files import ContentPanel
from .panels.journal import JournalPanel
from .panels.log import LogPanel
from .panels.match import MatchPanel
from .panels.message import NoticePanel
from .panels.panel import Panel, close_all, row, styled, walk
from .panels.question import QuestionPanel
from .panels.rules import RulesPanel
from .panels.table import TablePanel
from .panels.transport import TransportPanel
from .panels.verdicts import VerdictPanel
from .parts.page_link import PageLink
from .scheduler import LOCK
from .transport import Transport

PANELS = (
    *("table", "transport", "moves", "rules", "dice", "log", "match", "files"),
    *("curves", "details", "charts", "verdicts", "explore", "journal"),
)
SIMULATED = ("curves", "details", "charts", "verdicts", "journal")


def chosen(what: str, given: object, known: Iterable[str]) -> list[str]:
    """Some of the known names, or all of them for `None`."""
    names = list(known)
    if given is None:
        return names
    wanted = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    for name in wanted:
        if name not in names:
            raise ParameterError(f"There is no {what} {brief(name)}.{suggest(name, names)}")
    return list(dict.fromkeys(map(str, wanted)))


@dataclass(frozen=True)
class Parts:
    """All that a face shows, and that outlives it."""

    model: Model
    transport: Transport
    simulation: Simulation
    questions: Questions
    watching: Watching
    editing: Editing
    journal: Journal
    script: Script | None
    panels: list[str]
    controls: list[str] | None


class Face:
    def __init__(self, parts: Parts) -> None:
        self.language, self._model = language(), parts.model
        model, transport, shown = parts.model, parts.transport, parts.panels
        self.table = table = TablePanel(model, transport, parts.editing)
        verdicts = VerdictPanel(model, transport, parts.simulation)
        questions = parts.questions if "explore" in shown else None
        under = [verdicts.widget] * ("verdicts" in shown)
        self.curves = CurvesPanel(model, transport, parts.simulation, questions, shown, under)
        reply, pages = QuestionPanel(model, transport, parts.questions), _pages(parts, questions)
        script = [ScriptPanel(model, transport, parts.script)] if parts.script else []
        buttons = [TransportPanel(model, transport)] if "transport" in shown else []
        journal = [JournalPanel(model, parts.journal)] if "journal" in shown else []
        notice, self._link = (
            NoticePanel(model, transport, "table" in shown),
            styled(PageLink(), "hidden"),
        )
        tabs = w.Tab([page.widget for page in pages.values()], titles=list(pages))
        left = [table.widget] * ("table" in shown) + [each.widget for each in buttons]
        side = [styled(w.Box([tabs]), "tabs", *["single"] * (len(pages) == 1))] * bool(pages)
        (side if pages or not left else left).extend([table.keyboard] * ("moves" in shown))
        columns = [styled(w.VBox(c), look) for c, look in ((left, "left"), (side, "side")) if c]
        sheet = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
        self.children = [
            styled(w.HTML(f"<style>{sheet}</style>"), "hidden"),
            self._link,
            *(each.widget for each in script),
            styled(row(*columns, look="top"), *["alone"] * (len(columns) < 2)),
            *(each.widget for each in (notice, reply, self.curves, *journal)),
        ]
        self._spare = [tabs, table.widget, table.keyboard, verdicts.widget]
        self.jobs = [self.curves.drawer, verdicts.worker, reply.drawer]
        self.panels: list[Panel] = [table, *script, *buttons, *pages.values(), self.curves]
        self.panels += [*[verdicts] * ("verdicts" in shown), reply, *journal]
        self.notice = notice
        self._background = [each.widget for each in (self.curves, *journal, notice)]
        if hosted():
            self._link.on_msg(lambda *_: self._send_again())

    def _send_again(self) -> None:
        """Voilà drops what the kernel sends while a page loads, such as new curves."""
        with LOCK:
            for widget in (each for part in self._background for each in walk(part)):
                widget.send_state("spec" if widget.has_trait("spec") else None)

    def scroll(self) -> None:
        self._link.scrolls = self._model.wants_the_table

    def close(self) -> None:
        for job in self.jobs:
            job.cancel()
        self.table.close()
        for widget in (*self.children, *self._spare):
            close_all(widget)


def _pages(parts: Parts, questions: Questions | None) -> dict[str, Panel]:
    model, transport, shown = parts.model, parts.transport, parts.panels
    pages: dict[str, Any] = {}
    if "rules" in shown and parts.controls != []:
        pages[tr("Rules")] = RulesPanel(model, parts.controls, questions, "table" in shown)
    if "dice" in shown and has_dice(model.game):
        pages[tr("Dice")] = DicePanel(model, transport, parts.controls)
    if "log" in shown:
        pages[tr("Log")] = LogPanel(model, transport)
    if "match" in shown:
        pages[tr("Match")] = MatchPanel(model, transport)
    if "files" in shown and not hosted():
        pages[tr("Files")] = ContentPanel(model, transport, parts.watching, parts.editing)
    return pages
