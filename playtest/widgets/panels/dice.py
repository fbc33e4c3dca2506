"""Every die of the game as a control, with its exact odds, and a way to say what comes up next."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from ...api.game import Game
from ...api.settings import table_named
from ...content.designs import rows_by_name
from ...core.chance.dice import Die
from ...core.language import tr
from ..model.model import Model
from ..parts import bare as w
from ..parts import odds
from ..parts.common import close_all, known_as, mark, row, styled
from .panel import Panel


def _die_params(game: Game) -> list[str]:
    return [name for name, value in vars(game.params).items() if isinstance(value, Die)]


def has_dice(game: Game) -> bool:
    return bool(_die_params(game) or game.rules_class.dice_tables)


def _rows(game: Game, name: str) -> dict[str, dict[str, Any]]:
    return rows_by_name(table_named(game.materials.as_loaded().items, name))


def _label(cells: dict[str, Any]) -> str:
    return ", ".join(str(value) for column, value in cells.items() if value and column != "die")


class DieRow(Panel):
    def __init__(
        self, model: Model, label: str, usual: Die, change: Callable[[str], None], *names: str
    ) -> None:
        super().__init__(model)
        self._usual = usual
        how = tr("d6, 2d6, d8+1, or faces such as [1,1,2,3,5,8]")
        self._text = w.Text(str(usual), description=label, continuous_update=False, tooltip=how)
        known_as(self.watch(self._text, change), *names)
        self._odds = styled(w.HTML(), "help")
        reset = styled(
            self.button(
                tr("Reset"), tr("Back to {value}", value=usual), partial(change, str(usual))
            ),
            "reset",
        )
        self.widget = styled(w.VBox([self._text, row(self._odds, reset)]), "param", "die")

    def show(self, die: Die) -> None:
        self._text.value, self._odds.value = str(die), odds.distribution(die)
        mark(self.widget, "changed", die != self._usual)


class DicePanel(Panel):
    def __init__(self, model: Model, controls: list[str] | None) -> None:
        super().__init__(model)
        tables = model.game.rules_class.dice_tables
        self._names = [name for name in tables if controls is None or name in controls]
        self._shown: object = None
        self._next = w.Text(description=tr("Next roll"), placeholder=tr("leave empty to roll"))
        self.watch(self._next, self._force)
        help = tr("Type what a real die showed, or force a total. A person's next roll takes it.")
        forcing = styled(w.VBox([self._next, styled(w.HTML(escape(help)), "help")]), "param")
        declared = model.declared(controls)
        self._params = {
            name: DieRow(
                model, declared[name].words, declared[name].default, partial(self._set, name), name
            )
            for name in _die_params(model.game)
            if controls is None or name in controls
        }
        self._odds = styled(w.HTML(), "odds")
        self._cells: dict[tuple[str, str, str], DieRow] = {}
        self._tables = w.VBox()
        parts = [
            forcing,
            *(each.widget for each in self._params.values()),
            self._odds,
            self._tables,
        ]
        self.widget = styled(w.VBox([styled(w.VBox(parts), "scroll")]), "page")

    def _force(self, text: str) -> None:
        self.session.forced = text.replace(",", " ").split()

    def _set(self, name: str, die: str) -> None:
        self.model.change({name: die})

    def refresh(self) -> None:
        game = self.model.game
        if self._next.value.replace(",", " ").split() != self.session.forced:
            self._next.value = " ".join(self.session.forced)
        self._odds.value = odds.table(self.model.view.odds())
        if game is self._shown and not self.model.message:  # a refusal resets its control
            return
        self._shown = game
        for name, control in self._params.items():
            control.show(getattr(game.params, name))
        dice = {
            (name, row, _label(cells)): game.value(f"{name}.{row}.die")
            for name in self._names
            for row, cells in _rows(game, name).items()
        }
        if list(dice) != list(self._cells):
            self._lay_out(dice)
        for key, die in dice.items():
            self._cells[key].show(die)

    def _lay_out(self, dice: dict[tuple[str, str, str], Die]) -> None:
        old, widgets, self._cells = self._tables.children, [], {}
        for (name, id, label), die in dice.items():
            if not any(name == each for each, *_ in self._cells):
                widgets.append(styled(w.Label(tr('The table "{name}"', name=tr(name))), "heading"))
            words = ", ".join(map(tr, label.split(", ")))
            cell = DieRow(self.model, words, die, partial(self._set, f"{name}.{id}.die"))
            self._cells[name, id, label] = cell
            widgets.append(cell.widget)
        self._tables.children = widgets
        for widget in old:
            close_all(widget)
