"""The rows of the game's tables, with numbers to change and each row's worth."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from html import escape
from math import isnan
from typing import Any

from ...analysis.appraisal.answer import Appraisal
from ...analysis.appraisal.curve.answer import PriceList
from ...analysis.appraisal.curve.words import BARGAIN, DEAR
from ...analysis.appraisal.tariff import COST, Tariff
from ...analysis.appraisal.words import percent
from ...api.game import Game
from ...api.settings import in_our_words, row_in_words
from ...content.designs import COUNT, cell_of, designs_of, key_columns
from ...content.effects import Effects
from ...content.values import Table
from ...core.language import tr, translatable
from ...core.params import from_a_control, plain
from ...draw.table.faces import TITLES, label, thing
from ..model.appraiser import APPRAISING, BALANCING, LISTING, Appraiser, Found
from ..model.model import Model
from ..parts import bare as w
from ..parts.common import close_all, mark, row, styled
from ..parts.sheet import SheetView
from .panel import Panel

VERDICTS = (
    translatable("dominant"),
    translatable("useful"),
    translatable("dead"),
    translatable("trap"),
    translatable("unclear"),
    translatable("untested"),
)


def tables_of(game: Game) -> dict[str, Table]:
    """Cards first."""
    items = sorted(game.materials.items.items(), key=lambda each: each[0] != "cards")
    return {name: item for name, item in items if isinstance(item, Table) and item.rows}


class CardsPanel(Panel):
    def __init__(self, model: Model, appraiser: Appraiser) -> None:
        super().__init__(model)
        self._appraiser, self._refusals = appraiser, 0
        self._shown: object = None
        self._priced: dict[str, bool] = {}
        self._sheet = SheetView(words=_words())
        self._sheet.on_msg(lambda _, cell, __: self._typed(cell))
        names = list(tables_of(model.game))
        choice = w.Dropdown(options=[(tr(name), name) for name in names], tooltip=tr("Table"))
        self._choice = self.watch(choice, lambda _: None)
        self._said = styled(w.HTML(), "said", "sheet-said")
        tip = tr("Find what each row is worth in wins. It takes a few minutes")
        self._start = self.button(tr("Appraise"), tip, lambda: appraiser.start(self._choice.value))
        self._list = self.button(
            tr("Price list"),
            tr("Find a fair price for each row. It takes a minute or so"),
            lambda: appraiser.list_prices(self._choice.value),
        )
        self._balance = self.button(
            tr("Balance"),
            tr("Propose changes that leave no row too strong or too weak. It takes some minutes"),
            lambda: appraiser.balance(self._choice.value),
        )
        self._try = self.button(tr("Try it"), tr("Set the cells as proposed"), self._try_it)
        self._stop = self.button(tr("Stop"), "", appraiser.stop)
        self._undo = self.button(
            tr("Reset cells"), tr("Set every cell back as it was read"), self._reset
        )
        buttons = [self._try, self._start, self._list, self._balance, self._stop]
        if not appraiser.may_run:
            close_all(row(*buttons))
            buttons = []
        mark(self._choice, "hidden", len(names) < 2)
        foot = row(self._choice, *buttons, self._undo)
        self.widget = styled(w.VBox([self._sheet, self._said, foot]), "page", "cards")

    def _typed(self, cell: Mapping[str, Any]) -> None:
        name = f"{self._choice.value}.{cell.get('row')}.{cell.get('column')}"
        with self.model.command(), from_a_control():
            self._refusals += 1  # so that a refused number is put back
            self.model.change({name: cell.get("value")})
            self._refusals -= 1

    def _has_prices(self, table: str) -> bool:
        """Found once, since it may take some trial games."""
        if table not in self._priced:
            self._priced[table] = Tariff.of(self.model.game, table, COST) is not None
        return self._priced[table]

    def _try_it(self) -> None:
        self.model.change(self._appraiser.proposals[self._choice.value].answer.settings)

    def _set_cells(self) -> list[str]:
        cells = self.model.game.changed_cells()
        return [name for name in cells if name.startswith(f"{self._choice.value}.")]

    def _reset(self) -> None:
        game = self.model.game
        self.model.change({name: game.declared(name).default for name in self._set_cells()})

    def refresh(self) -> None:
        game, name, appraiser = self.model.game, self._choice.value, self._appraiser
        found, earlier = appraiser.found.get(name), appraiser.earlier.get(name)
        prices, proposed = appraiser.prices.get(name), appraiser.proposals.get(name)
        now = game, name, found, prices, proposed, appraiser.running, self._refusals
        if now == self._shown:
            return
        self._shown = now
        is_outdated = any(each is not None and each.game != game for each in (found, prices))
        with self._sheet.twin.hold_sync():
            state = {"name": name, "refusals": self._refusals, "outdated": is_outdated}
            self._sheet.content = _content(game, name) | state
            self._sheet.worth = _worth(found) if found else {}
            self._sheet.before = _worth(earlier) if earlier else {}
            self._sheet.fair = _fair(prices.answer) if prices else {}
        is_on_offer = proposed is not None and proposed.game == game
        said = [self._status(found, is_outdated)]
        if prices is not None and prices.game == game:
            said.append(escape(prices.answer.sentences()[0]))
        if proposed is not None and is_on_offer:
            said += map(escape, proposed.answer.sentences())
        self._said.value = "<br>".join(filter(None, said))
        is_idle, has_prices = appraiser.running is None, self._has_prices(name)
        mark(self._list, "hidden", not (is_idle and has_prices))
        mark(self._balance, "hidden", not (is_idle and has_prices))
        mark(self._try, "hidden", not (proposed and is_on_offer and proposed.answer.settings))
        mark(self._said, "hidden", not self._said.value)
        mark(self._start, "hidden", appraiser.running is not None)
        mark(self._stop, "hidden", appraiser.running is None)
        self._undo.disabled = not self._set_cells()

    def _status(self, found: Found[Appraisal] | None, is_outdated: bool) -> str:
        table, doing = self._appraiser.running or ("", "")
        is_running = (table, doing) == (self._choice.value, APPRAISING)
        if doing == LISTING:
            return tr("Measuring fair prices. It takes a minute or so…")
        if doing == BALANCING:
            return tr("Looking for changes that balance it. It takes some minutes…")
        if is_outdated:
            return tr("The worth shown is from before your last change.")
        if found is None:
            return tr("Finding the strongest player, which may have to learn first…") * is_running
        if is_running:
            return tr("Appraising. The figures may still change…")
        if not found.answer.finished:
            return tr("Stopped early, so the verdicts are not all checked.")
        return tr(
            "Worth is in games won, played by {bot}. Point at one for more.",
            bot=escape(found.answer.played_by),
        )


def _words() -> dict[str, str]:
    return {
        "search": tr("Search"),
        "sort": tr("Sort by this column"),
        "name": tr("row"),
        "worth": tr("worth"),
        "before": tr("worth before"),
        "fair": tr("fair price"),
        "was": tr("It was {value}", value="{value}"),
        "more": tr("{n} more. Search to find them.", n="{n}"),
        "none": tr("No row matches."),
    }


def _content(game: Game, name: str) -> dict[str, Any]:
    """From the table as it was read, so that a row whose count is 0 can be brought back."""
    now = game.materials.items[name]
    assert isinstance(now, Table)
    source = now.source or now
    designs, edits = designs_of(source), {(row, column): v for row, column, v in now.edits}
    title = next((each for each in TITLES if each in source.columns), None)
    names = [each for each in source.columns if each not in (*key_columns(source), title)]
    names += [COUNT] * (COUNT not in names)
    rows, words = [], partial(_in_words, game, name)
    for id, design in designs.items():
        read = {column: _shown(cell_of(design, column)) for column in names}
        changed = {column: _shown(edits[id, column]) for column in names if (id, column) in edits}
        cells = {column: words(column, cell) for column, cell in (read | changed).items()}
        was = {column: read[column] for column in changed}
        rows.append(
            {
                "id": id,
                "label": row_in_words(game.rules_class, id, design),
                "cells": cells,
                "was": was,
            }
        )
    columns = []
    for column in names:
        kinds = {type(_shown(cell_of(each, column))) for each in designs.values()} - {type(None)}
        is_numeric = bool(kinds) and kinds <= {int, float}
        heading, is_whole = thing(label(column)), kinds == {int}
        columns.append({"name": column, "label": heading, "numeric": is_numeric, "whole": is_whole})
    return {"columns": sorted(columns, key=lambda each: not each["numeric"]), "rows": rows}


def _in_words(game: Game, table: str, column: str, cell: Any) -> Any:
    """An effect as its card says it."""
    kind = getattr(game.rules_class.Content.get(table), "columns", {}).get(column)
    if not isinstance(cell, str):
        return cell
    if isinstance(kind, Effects):
        return kind.describe(cell)
    return in_our_words(game.rules_class, cell)


def _shown(cell: Any) -> Any:
    cell = plain(cell)
    if cell is None or type(cell) in (int, float):
        return cell
    return ", ".join(map(str, cell)) if isinstance(cell, list | tuple) else str(cell)


def _worth(found: Found[Appraisal]) -> dict[str, Any]:
    said = {}
    for id, each in found.answer.table.to_dict("index").items():
        verdict, is_known = tr(each["verdict"]), not isnan(each["worth"])
        tips = [tr("{low:+.0%} to {high:+.0%}", low=each["low"], high=each["high"])] * is_known
        if not isnan(each["taken"]):
            tips.append(tr("taken by {share:.0%} of seats", share=each["taken"]))
        text = f"{percent(each['worth'])} {verdict}" if is_known else verdict
        if not isnan(each["suggested"]):
            tips.append(tr("try a price of {price:g}", price=each["suggested"]))
            text += f" → {each['suggested']:g}"
        said[str(id)] = {
            "value": each["worth"] if is_known else None,
            "text": text,
            "tip": "\n".join(filter(None, [", ".join(tips), each["note"]])),
            "verdict": verdict,
            "look": each["verdict"],
        }
    return said


def _fair(prices: PriceList) -> dict[str, Any]:
    """Sorted by this column, the best bargain comes first."""
    looks, said = {BARGAIN: "dominant", DEAR: "dead"}, {}
    for id, each in prices.table.dropna(subset="bargain").to_dict("index").items():
        text = tr("{value:.1f}", value=each["fair"])
        said[str(id)] = {
            "value": each["bargain"],
            "text": f"{text} {tr(each['verdict'])}" if each["verdict"] in looks else text,
            "tip": tr("{low:.1f} to {high:.1f}", low=each["low"], high=each["high"]),
            "look": looks.get(each["verdict"], "useful"),
        }
    return said
