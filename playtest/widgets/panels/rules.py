"""A control for each parameter, made from its declaration."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from ...core.errors import ParameterError
from ...core.language import tr
from ...core.params import ORIGINS, Param, from_a_control, plain
from ...session.naming import setting_label, value_label
from ..model.as_code import as_code
from ..model.commands import Message
from ..model.model import Model
from ..model.questions import Questions, sweep_values
from ..parts import bare as w
from ..parts.common import close_all, known_as, mark, row, styled
from ..parts.copy_button import CopyButton
from ..parts.inline_buttons import InlineButton, TextWithButtons
from .panel import Panel


def control_for(param: Param, label: str) -> Any:
    default, common = param.default, {"description": label, "tooltip": tr(param.help)}
    if isinstance(default, bool):
        return w.Checkbox(default, indent=False, **common)
    if param.choices:
        options = [(value_label(choice), choice) for choice in param.choices]
        return w.Dropdown(options=options, value=default, **common)
    if isinstance(default, int | float) and param.range:
        low, high = param.range
        if isinstance(default, float):
            return w.FloatSlider(default, min=low, max=high, step=(high - low) / 100, **common)
        if 0 < high - low <= 200:
            return w.IntSlider(default, min=low, max=high, **common)
    if isinstance(default, int | float):
        return (w.IntText if isinstance(default, int) else w.FloatText)(default, **common)
    return w.Text(str(default), continuous_update=False, **common)


def help_for(param: Param) -> str:
    tags = [(tr(param.origin), tr(ORIGINS.get(param.origin, "")))] * bool(param.origin)
    tags += [(tr("set-up"), tr("It takes a new match."))] * (not param.live)
    shown = [
        f'<span class="pt-origin" title="{escape(why)}">{escape(tag)}</span>' for tag, why in tags
    ]
    default = escape(tr("(default {value})", value=value_label(param.default)))
    return " ".join([*shown, escape(tr(param.help)), f'<b class="pt-default">{default}</b>'])


class ParamRow(Panel):
    def __init__(self, model: Model, param: Param, questions: Questions | None) -> None:
        super().__init__(model)
        self._param, label = param, setting_label(model.game, param.name)
        self._control = known_as(self.watch(control_for(param, label), self._set), param.name)
        tips = [
            tr("Set {name} back to {value}", name=name, value=value)
            for name, value in ((label, value_label(param.default)), (param.name, param.default))
        ]
        buttons = [self._inline("reset", tr("Reset"), tips, self._reset)]
        if questions and len(sweep_values(param, param.default)) > 1:
            tips = [tr("Sweep {name}", name=name) for name in (label, param.name)]
            sweep = partial(questions.sweep, param.name)
            buttons.append(self._inline("sweep", tr("Sweep"), tips, sweep))
        help = styled(TextWithButtons(help_for(param), buttons), "help", "inline")
        self.widget = styled(w.VBox([self._control, help]), "param")

    def _inline(self, look: str, label: str, tips: list[str], action: Callable[[], None]) -> Any:
        button = InlineButton(look, description=label, tooltip=tips[0])
        return known_as(self.on_click(button, action), *tips)

    def _set(self, value: Any) -> None:
        with from_a_control():
            self.model.change({self._param.name: value})

    def _reset(self) -> None:
        self._set(self._param.default)

    def refresh(self) -> None:
        try:
            value = self.model.game.value(self._param.name)
        except ParameterError:  # the table has been read again, and has lost the row
            value = None
        mark(self.widget, "hidden", value is None)
        self._control.value = plain(self._param.default if value is None else value)
        mark(self.widget, "changed", value != self._param.default)


class RulesPanel(Panel):
    def __init__(
        self, model: Model, names: list[str] | None, questions: Questions | None, replays: bool
    ) -> None:
        super().__init__(model)
        self._params = list(model.declared(names).values())
        self._tables = [
            n for n in model.game.rules_class.dice_tables if names is None or n in names
        ]
        self._is_whole = names is None
        self._rows: list[Panel] = []
        self._shown: object = None
        self._first = model.game.materials.items
        groups: dict[str, list[Any]] = {}
        for param in self._params:
            self._rows.append(ParamRow(model, param, questions))
            if param.group not in groups:
                groups[param.group] = []
                if names is None:
                    groups[param.group].append(styled(w.Label(tr(param.group)), "heading"))
            groups[param.group].append(self._rows[-1].widget)
        controls = [widget for group in groups.values() for widget in group]
        self._copy = CopyButton(
            description=tr("Copy as code"), help=tr("The line that loads these rules")
        )
        if model.limits.files:  # the line may name the host's files
            self._copy.on_msg(lambda _, message, buffers: self._copied(message.get("copied")))
        replay = self.button(
            tr("Replay with these rules"),
            tr("Play this match's moves from the start, and show where it first diverges"),
            model.replay,
        )
        is_copied = names is None and model.limits.files
        if not is_copied:
            close_all(self._copy)
        buttons = row(
            self.button(
                tr("Reset all"), tr("Set every parameter back to its default"), self._reset
            ),
            *[self._copy] * is_copied,
            replay,
        )
        mark(replay, "hidden", not replays)
        listing = styled(
            w.VBox(controls or [w.Label(tr("This game has no parameters."))]), "scroll"
        )
        self.widget = styled(w.VBox([listing, buttons]), "page")

    def _reset(self) -> None:
        defaults = {param.name: param.default for param in self._params}
        tables = {name: self._first[name] for name in self._tables}
        game = self.model.game
        cells = {name: game.declared(name).default for name in game.changed_cells()}
        cells = {name: cells[name] for name in cells if name.split(".")[0] not in tables}
        self.model.change((cells if self._is_whole else {}) | defaults | tables)

    def _copied(self, worked: bool) -> None:
        with self.model.command():
            lead = tr("Copied:" if worked else "The browser refused the clipboard. Copy this:")
            self.model.message = Message(lead, code=as_code(self.model.game))

    def refresh(self) -> None:
        if self.model.game is not self._shown or self.model.message:  # a refusal resets its control
            self._shown = self.model.game
            self._copy.text = as_code(self.model.game) if self.model.limits.files else ""
            for each in self._rows:
                each.refresh()
