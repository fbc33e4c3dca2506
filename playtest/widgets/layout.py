"""The Workbench's panels, put together in one language. Another language gets another layout."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import ipywidgets as w

from ..core.errors import ParameterError, brief, suggest
from ..core.language import language, tr
from .board.editing import Editing
from .model.appraiser import Appraiser
from .model.journal import Journal
from .model.model import Model
from .model.questions import Questions
from .model.script import Script
from .model.watching import Watching
from .panels.cards import CardsPanel, tables_of
from .panels.curves import CurvesPanel, is_simulated
from .panels.dice import DicePanel, has_dice
from .panels.files import FilesPanel
from .panels.journal import JournalPanel
from .panels.learning import LearningPanel
from .panels.log import LogPanel
from .panels.match import MatchPanel
from .panels.message import MessagePanel
from .panels.panel import Panel
from .panels.question import QuestionPanel
from .panels.rules import RulesPanel
from .panels.script import ScriptPanel
from .panels.table import TablePanel
from .panels.transport import TransportPanel
from .panels.verdicts import VerdictPanel
from .parts.common import close_all, row, styled, walk
from .parts.page_link import PageLink

PANELS = (
    *("table", "transport", "moves", "rules", "cards", "dice", "log", "match", "files"),
    *("curves", "details", "charts", "verdicts", "explore", "journal"),
)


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
class Subjects:
    """All that a layout shows, and that outlives it."""

    model: Model
    questions: Questions
    appraiser: Appraiser
    watching: Watching
    editing: Editing
    journal: Journal
    script: Script | None
    panels: list[str]
    controls: list[str] | None


class Layout:
    def __init__(self, subjects: Subjects) -> None:
        self.language, self._model = language(), subjects.model
        model, shown = subjects.model, subjects.panels
        self.table = table = TablePanel(model, subjects.editing)
        verdicts = VerdictPanel(model)
        questions = subjects.questions if "explore" in shown else None
        learning = [LearningPanel(model)] if questions and is_simulated(shown) else []
        under = [each.widget for each in learning] + [verdicts.widget] * ("verdicts" in shown)
        self.curves = CurvesPanel(model, questions, shown, under)
        reply, pages = QuestionPanel(model, subjects.questions), _pages(subjects, questions)
        script = [ScriptPanel(model, subjects.script)] if subjects.script else []
        buttons = [TransportPanel(model)] if "transport" in shown else []
        journal = [JournalPanel(model, subjects.journal)] if "journal" in shown else []
        message, self._link = (
            MessagePanel(model, "table" in shown),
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
            *(each.widget for each in (message, reply, self.curves, *journal)),
        ]
        self._spare = [tabs, table.widget, table.keyboard, verdicts.widget]
        self.schedulers = [self.curves.drawer, verdicts.worker, reply.drawer]
        self.panels: list[Panel] = [table, *script, *buttons, *pages.values(), self.curves]
        self.panels += [*[verdicts] * ("verdicts" in shown), *learning, reply, *journal]
        self.message = message
        self._background = [each.widget for each in (self.curves, *journal, message)]
        if not model.limits.notebook:
            self._link.on_msg(lambda *_: self._send_again())
        if learning:
            self._link.on_msg(lambda *_: self._shown())

    def _shown(self) -> None:
        with self._model.command(quiet=True):
            self._model.tutor.shown()

    def _send_again(self) -> None:
        """Voilà drops what the kernel sends while a page loads, such as new curves."""
        with self._model.lock:
            for widget in (each for part in self._background for each in walk(part)):
                widget.send_state("spec" if widget.has_trait("spec") else None)

    def scroll(self) -> None:
        self._link.scrolls = self._model.wants_the_table

    def close(self) -> None:
        for scheduler in self.schedulers:
            scheduler.cancel()
        self.table.close()
        for widget in (*self.children, *self._spare):
            close_all(widget)


def _pages(subjects: Subjects, questions: Questions | None) -> dict[str, Panel]:
    model, shown = subjects.model, subjects.panels
    pages: dict[str, Any] = {}
    if "rules" in shown and subjects.controls != []:
        pages[tr("Rules")] = RulesPanel(model, subjects.controls, questions, "table" in shown)
    if "cards" in shown and subjects.controls is None and tables_of(model.game):
        pages[tr("Cards")] = CardsPanel(model, subjects.appraiser)
    if "dice" in shown and has_dice(model.game):
        pages[tr("Dice")] = DicePanel(model, subjects.controls)
    if "log" in shown:
        pages[tr("Log")] = LogPanel(model)
    if "match" in shown:
        pages[tr("Match")] = MatchPanel(model)
    if "files" in shown and model.limits.files:
        pages[tr("Files")] = FilesPanel(model, subjects.watching, subjects.editing)
    return pages
