"""The journal as a table, with a note, a way back and an export."""

from __future__ import annotations

from html import escape
from pathlib import Path

from ...analysis.export import write_csv
from ...analysis.stats.metric import Metric
from ...analysis.stats.metrics import OF_A_TEAM, STANDARD, column, named, usual
from ...core.errors import PlaytestError
from ...core.language import tr
from ...session.naming import bot_label, settings_told
from ..model.commands import Message
from ..model.journal import Journal, code_digest
from ..model.journal_file import Entry
from ..model.model import Model
from ..parts import bare as w
from ..parts.common import offer, row, styled
from .panel import Panel

SHOWN = 40  # entries, the latest first; the list and the export have them all


class JournalPanel(Panel):
    def __init__(self, model: Model, journal: Journal) -> None:
        super().__init__(model)
        self._journal = journal
        self._shown: object = None
        self.is_typing = False  # a note, which must stay with the variant that it was begun for
        self._table = styled(w.HTML(), "figures", "journal")
        self._which = self.watch(w.Dropdown(description=tr("Variant")), lambda _: None)
        self._note = w.Text(description=tr("Note"), continuous_update=False)
        self.watch(self._note, lambda note: journal.annotate(self._which.value, note))
        self._restore = self.button(tr("Restore"), tr("Go back to these rules"), self._go_back)
        self._file = w.Text(f"{model.game.name}-journal.csv", description=tr("To"))
        export = self.button(tr("Export"), tr("No file is ever overwritten"), self._export)
        controls = [self._which, styled(self._note, "note"), self._restore]
        controls += [self._file, export] if model.limits.files else []
        heading = styled(w.Label(tr("Journal")), "heading")
        self.widget = styled(
            w.VBox([heading, styled(row(*controls), "choices"), self._table]), "part"
        )

    def _go_back(self) -> None:
        self.model.change(self._journal.settings(self._which.value, self.model.game))

    def _export(self) -> None:
        path = Path(self._file.value.strip())
        if path.suffix.lower() != ".csv":
            raise PlaytestError(tr("End the name with .csv."))
        write_csv(self._journal.frame(self.model.game), path, overwrite=False)
        self.model.message = Message(tr("Saved as {path}.", path=path))

    def refresh(self) -> None:
        journal = self._journal
        journal.try_again()
        shown = journal.changes, journal.trouble, self.model.edits
        if shown != self._shown:
            self._shown = shown
            numbered = list(enumerate(journal.entries.values(), 1))[::-1]
            options = [(f"{n}: {self._variant(e)[:50]}", e["id"]) for n, e in numbered]
            kept = len(options) == len(self._which.options) or self._note.value or self.is_typing
            offer(self._which, options, self._which.value if kept else options[0][1])
            self._table.value = self._html(numbered[:SHOWN])
        entry = journal.entries.get(self._which.value)
        self._note.value = entry["note"] if entry else ""
        self._note.disabled = self._restore.disabled = entry is None

    def _html(self, numbered: list[tuple[int, Entry]]) -> str:
        game = self.model.game
        code, metrics = (
            code_digest(game),
            [*self._own(numbered), *map(named, usual(game))][:5],
        )
        heads = ["", tr("Variant"), tr("Games"), *(each.words for each in metrics), tr("Note")]
        lines = ["".join(f"<th>{escape(head)}</th>" for head in heads)]
        for number, entry in numbered:
            older = f' <span class="pt-origin">{tr("older rule code")}</span>' * (
                entry["code"] != code
            )
            cells = [str(number), escape(self._variant(entry)) + older]
            cells.append(escape(f"{tr('{n:,.0f}', n=entry['games'])} {bot_label(entry['bots'])}"))
            for metric in metrics:
                value, low, high = entry["metrics"].get(metric.name, [None] * 3)
                known = None not in (value, low, high)
                half = f" <small>± {metric.show((high - low) / 2)}</small>" if known else ""
                cells.append(metric.show(value) + half if known else "")
            lines.append("".join(f"<td>{cell}</td>" for cell in [*cells, escape(entry["note"])]))
        trouble = f'<p role="alert">{escape(self._journal.trouble)}</p>' * bool(
            self._journal.trouble
        )
        return trouble + f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"

    def _own(self, numbered: list[tuple[int, Entry]]) -> list[Metric]:
        """The first of the game's own metrics."""
        names = [name for _, entry in numbered for name in entry["metrics"]]
        names = [name for name in names if name not in STANDARD and not name.startswith(OF_A_TEAM)]
        return [column(name, self.model.game) for name in names[:1]]

    def _variant(self, entry: Entry) -> str:
        return settings_told(self.model.game, entry["variant"]) or tr("default rules")
