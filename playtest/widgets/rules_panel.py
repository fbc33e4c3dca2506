"""A control for each parameter, made from its declaration."""

from __future__ import annotations

from html import escape
from typing import Any

import ipywidgets as w

from ..core.params import ORIGINS, Param, plain
from .copy_button import CopyButton
from .model import Model, Notice
from .panel import Panel, mark, row, styled


def control_for(param: Param) -> Any:
    default, common = param.default, {"description": param.name, "tooltip": param.help}
    if isinstance(default, bool):
        return w.Checkbox(default, indent=False, **common)
    if param.choices:
        return w.Dropdown(options=param.choices, value=default, **common)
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
    origin = escape(param.origin)
    why = escape(ORIGINS.get(param.origin, ""))
    tags = f'<span class="pt-origin" title="{why}">{origin}</span> ' if origin else ""
    if not param.live:
        tags += '<span class="pt-origin" title="It takes a new match.">set-up</span> '
    default = f'<b class="pt-default">(default {escape(str(param.default))})</b>'
    return f"{tags}{escape(param.help)} {default}"


class ParamRow(Panel):
    def __init__(self, model: Model, param: Param) -> None:
        super().__init__(model)
        self._param = param
        self._control = self.watch(control_for(param), self._set)
        reset = self.button("Reset", f"Set {param.name} back to {param.default}", self._reset)
        help = styled(w.HTML(help_for(param)), "help")
        self.widget = styled(w.VBox([self._control, row(help, styled(reset, "reset"))]), "param")

    def _set(self, value: Any) -> None:
        self.model.change({self._param.name: value})

    def _reset(self) -> None:
        self._set(self._param.default)

    def refresh(self) -> None:
        value = getattr(self.model.game.params, self._param.name)
        self._control.value = plain(value)
        mark(self.widget, "changed", value != self._param.default)


class RulesPanel(Panel):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._rows: list[Panel] = []
        self._shown: object = None
        self._first = model.game._content
        groups: dict[str, list[Any]] = {}
        for param in model.game.params.declared().values():
            self._rows.append(ParamRow(model, param))
            if param.group not in groups:
                groups[param.group] = [styled(w.Label(param.group), "heading")]
            groups[param.group].append(self._rows[-1].widget)
        controls = [widget for group in groups.values() for widget in group]
        self._copy = CopyButton(
            description="Copy as code", tooltip="The line that loads these rules"
        )
        self._copy.on_msg(lambda _, message, buffers: self._copied(message.get("copied")))
        buttons = row(
            self.button("Reset all", "Set every parameter back to its default", self._reset),
            self._copy,
            self.button(
                "Replay with these rules",
                "Play this match's moves from the start, and show where it first diverges",
                model.replay,
            ),
        )
        listing = styled(w.VBox(controls or [w.Label("This game has no parameters.")]), "scroll")
        self.widget = styled(w.VBox([listing, buttons]), "page")

    def _reset(self) -> None:
        game = self.model.game
        defaults = {name: param.default for name, param in game.params.declared().items()}
        self.model.change(defaults | {name: self._first[name] for name in game._kind.dice_tables})

    def _copied(self, worked: bool) -> None:
        with self.model.command():
            lead = "Copied:" if worked else "The browser refused the clipboard. Copy this:"
            self.model.notice = Notice(lead, code=self.model.code())

    def refresh(self) -> None:
        if self.model.game is not self._shown or self.model.notice:  # a refusal resets its control
            self._shown = self.model.game
            self._copy.text = self.model.code()
            for each in self._rows:
                each.refresh()
