"""The Workbench's panels, put together in one language. Another language gets another layout."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from typing import Any

from ..core.errors import ParameterError, PlaytestError, brief, suggest
from ..core.language import language, tr
from .board.editing import Editing
from .model.appraiser import Appraiser
from .model.journal import Journal
from .model.model import Model
from .model.questions import Questions
from .model.recovery import Recovery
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
from .panels.outcome import OutcomePanel
from .panels.panel import Panel
from .panels.question import QuestionPanel
from .panels.recovery import RecoveryPanel
from .panels.rules import RulesPanel
from .panels.script import ScriptPanel
from .panels.table import TablePanel
from .panels.tabs import TabsPanel
from .panels.thumb_bar import ThumbBar
from .panels.toolbar import ToolbarPanel
from .panels.transport import TransportPanel
from .panels.verdicts import VerdictPanel
from .parts import bare as w
from .parts.common import close_all, mark, row, styled, walk
from .parts.page_link import MOST_UPLOADED, PageLink
from .snapshot import Snapshot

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
    recovery: Recovery
    snapshot: Snapshot
    script: Script | None
    panels: list[str]
    controls: list[str] | None


class Layout:
    """The table is on the left. Beside it are the controls, the verdict and the curves, which a
    small screen shows together. All else is below."""

    def __init__(self, subjects: Subjects) -> None:
        self.language, self._subjects, self._model = language(), subjects, subjects.model
        model, shown = subjects.model, subjects.panels
        self._has_table = has_table = "table" in shown
        questions = subjects.questions if "explore" in shown else None
        self.table = TablePanel(model, subjects.editing)
        self._thumbs = ThumbBar(self.table)
        self.curves = CurvesPanel(model, questions, shown)
        self.message = MessagePanel(model, subjects.watching, has_table)
        self._verdicts = VerdictPanel(model, has_table)
        self._reply = QuestionPanel(model, subjects.questions, has_table)
        self._journal = JournalPanel(model, subjects.journal) if "journal" in shown else None
        self._link = styled(PageLink(board=tr("The board")), "hidden")
        self.panels: list[Panel] = [self.table]
        self.schedulers = [self.curves.drawer, self._verdicts.worker, self._reply.drawer]
        self._spare: list[Any] = []
        pages = _pages(subjects, questions)
        self.tabs = TabsPanel(model, pages) if pages else None
        above, self._top = self._above(), self._columns()
        self.panels.append(self.curves)
        self.children = [self._unseen(), *above, self._top, *self._below(bool(questions))]
        self._list_uploads()
        if self.tabs:
            self.tabs.on_build = self._list_uploads
        self._link.on_msg(lambda _, message, buffers: self._heard(message))
        subjects.snapshot.tell_the_page = self._link.send

    def _add(self, panel: Panel) -> Any:
        self.panels.append(panel)
        return panel.widget

    def _list_uploads(self) -> None:
        parts = [each for child in self.children for each in walk(child)]
        self._link.uploads = [each.model_id for each in parts if isinstance(each, w.FileUpload)]

    def _unseen(self) -> Any:
        """The style sheet, and what the page shows by itself when it loses the kernel."""
        sheet = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
        sheet += self._subjects.snapshot.style
        if self._model.limits.notebook:
            gone = tr(
                "The kernel has restarted or stopped. Run this cell again, "
                "and you can take up a match that was in progress."
            )
        else:
            gone = tr("This game has closed. Reload the page to begin another.")
        cut_off = tr(
            "The connection is lost, so nothing here will answer. "
            "Check the network and wait. If it does not come back, reload the page."
        )
        alerts = f'<p class="pt-gone">{gone}</p><p class="pt-cut-off">{cut_off}</p>'
        html = w.HTML(f'<style>{sheet}</style><div role="alert">{alerts}</div>')
        return styled(w.VBox([html, self._link]), "alerts")

    def _above(self) -> list[Any]:
        model, script, shown = self._model, self._subjects.script, self._subjects.panels
        has_files = "match" in shown and model.limits.files
        above = [self._add(ScriptPanel(model, script))] if script else []
        if has_files or self._has_table:
            toolbar = ToolbarPanel(model, self._has_table, has_files)
            self.schedulers.append(toolbar.printer)
            self._spare += toolbar.spare
            mark(toolbar.widget, "if-narrow", bool(script) and not has_files)
            above.insert(0, self._add(toolbar))
        if self._has_table and self._subjects.recovery.offers:
            above.append(self._add(RecoveryPanel(model, self._subjects.recovery)))
        return above

    def _columns(self) -> Any:
        model, shown, verdicts = self._model, self._subjects.panels, self._verdicts
        left, side = list[Any](), list[Any]()
        self._spare += [self.table.widget, self.table.keyboard, self._thumbs.widget]
        self._spare += [verdicts.headline, verdicts.widget, verdicts.spare, self._reply.spare]
        if self._has_table:
            left += [self.table.widget, self._add(self._thumbs), self._add(OutcomePanel(model))]
        steps = [self._add(TransportPanel(model))] if "transport" in shown else []
        if "moves" in shown or self._has_table:
            steps.append(self.table.keyboard)
        if "moves" not in shown:
            self.table.offer_moves_to_the_keyboard_only()
        left += [styled(row(*steps), "steps")]
        if self.tabs:
            (side if self._has_table else left).append(self._add(self.tabs))
        left += [self.message.widget, *self.curves.of_the_match]
        answers = [verdicts.headline] if "verdicts" in shown else []
        answers += self.curves.beside_the_controls
        if "verdicts" in shown and not self._has_table:
            answers.append(self._add(verdicts))
        side += [styled(w.VBox(answers), "answers")] if answers else []
        columns = [styled(w.VBox(c), look) for c, look in ((left, "left"), (side, "side")) if c]
        looks = {"alone": not side, "no-table": not self._has_table, "no-answers": not answers}
        return styled(row(*columns, look="top"), *(look for look in looks if looks[look]))

    def _below(self, explores: bool) -> list[Any]:
        shown, below = self._subjects.panels, [*self.curves.choices]
        if "verdicts" in shown and self._has_table:
            below.append(self._add(self._verdicts))
        self._learns = explores and is_simulated(shown)
        if self._learns:
            below.append(self._add(LearningPanel(self._model, self._subjects.questions)))
        below += [self._add(self._reply), *self.curves.further]
        return below + ([self._add(self._journal)] if self._journal else [])

    def _heard(self, message: dict[str, Any]) -> None:
        model = self._model
        if "touch" in message:
            self.table.is_touched = bool(message["touch"])
        elif "width" in message:
            with model.command(quiet=True):
                model.fit_to(message["width"] and float(message["width"]))
        elif "typing" in message and self._journal:
            with model.command(quiet=True):
                self._journal.is_typing = bool(message["typing"])
        elif name := message.get("too_large"):
            said = tr(
                "{name} is over {n} MB, which is too large to upload.",
                name=str(name)[:200],
                n=MOST_UPLOADED // 10**6,
            )
            model.fail(PlaytestError(said))
        elif message.get("ready"):
            with model.command(quiet=True):
                model.session.screen.cover()  # whoever has opened the page may be another person
                self._subjects.snapshot.note_a_page()
                if self._learns:
                    model.tutor.shown()
            with model.lock:
                self._send_again()
                self._link.pages += 1

    def _send_again(self) -> None:
        """A page misses what the kernel sends while it loads, such as the cover or new curves."""
        for widget in (each for child in self.children for each in walk(child)):
            widget.send_state()

    def refresh(self) -> None:
        mark(self._top, "playing", self._model.board_is_large)
        mark(self._top, "held", self._model.session.screen.is_held)
        self._link.scrolls = dict(self._model.scrolls)

    def close(self) -> None:
        for scheduler in self.schedulers:
            scheduler.cancel()
        self.table.close()
        for widget in (*self.children, *self._spare, *self.curves.spare):
            close_all(widget)


def _pages(subjects: Subjects, questions: Questions | None) -> dict[str, Callable[[], Panel]]:
    model, shown, controls = subjects.model, subjects.panels, subjects.controls
    pages: dict[str, Callable[[], Panel]] = {}
    if "rules" in shown and controls != []:
        pages[tr("Rules")] = partial(RulesPanel, model, controls, questions, "table" in shown)
    if "cards" in shown and controls is None and tables_of(model.game):
        pages[tr("Cards")] = partial(CardsPanel, model, subjects.appraiser)
    if "dice" in shown and has_dice(model.game):
        pages[tr("Dice")] = partial(DicePanel, model, controls)
    if "log" in shown:
        pages[tr("Log")] = partial(LogPanel, model)
    if "match" in shown:
        pages[tr("Match")] = partial(MatchPanel, model)
    if "files" in shown and model.limits.files:
        pages[tr("Files")] = partial(FilesPanel, model, subjects.watching, subjects.editing)
    return pages
