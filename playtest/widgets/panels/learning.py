"""One line on the learned player, with the one thing that can be done about it now."""

from __future__ import annotations

from html import escape
from math import ceil, isnan
from typing import Any

import ipywidgets as w

from ...api.glance import has_choices
from ...api.players import LEARNED
from ...api.sides import is_contest
from ...core.language import tr
from ...session.naming import bot_label
from ..model.model import Model
from ..parts.common import mark, row, styled
from .panel import Panel


class LearningPanel(Panel):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._tutor = tutor = model.tutor
        self._text = styled(w.HTML(), "said")
        self._bar = styled(w.FloatProgress(0, min=0, max=1), "progress")
        tip = tr("A player learns this game by playing itself, in a minute or two")
        self._buttons = {
            "train": self.button(tr("Train a player"), tip, tutor.train),
            "again": self.button(tr("Go on learning"), "", tutor.train),
            "stop": self.button(tr("Stop learning"), "", tutor.stop),
            "give": self.button(tr("Give it the curves"), "", tutor.give_the_curves),
        }
        self._buttons["give"].button_style = "primary"
        self.widget = styled(
            row(*self._buttons.values(), self._bar, self._text), "choices", "tutor"
        )

    def refresh(self) -> None:
        tutor = self._tutor
        said, offered = self._state()
        self._text.value, self._bar.value = said, tutor.done or 0.0
        mark(self._bar, "hidden", not tutor.is_working)
        for name, button in self._buttons.items():
            mark(button, "hidden", name != offered)
        mark(self.widget, "hidden", not said)

    def _state(self) -> tuple[str, str]:
        """What to say, and which button to show."""
        tutor = self._tutor
        if tutor.trouble:
            said = tr("The player could not learn: {why}", why=escape(tutor.trouble))
            return said, "again"
        if tutor.is_working:
            return self._progress(), "stop"
        if tutor.has_a_stand_in and not tutor.may_train:
            return tr("A shared host trains no player. For verdicts, choose other bots."), ""
        if tutor.has_a_stand_in:
            return tr("For verdicts, let the player learn, or choose other bots."), "again"
        if tutor.player is None and tutor.may_train and has_choices(self.model.game):
            return tr("A learned player may find what these bots miss."), "train"
        if self.model.simulation.bots == LEARNED or not tutor.showing:
            return "", ""
        return ("", "") if isnan(tutor.showing["win"]) else self._strength(tutor.showing)

    def _progress(self) -> str:
        said = tr("A player is learning this game by playing itself.")
        if self._tutor.player is not None:
            said = tr("The learned player is adapting to these rules.")
        if (seconds := self._tutor.seconds_left) is not None:
            said += " " + tr("That takes {n} seconds more, at the most.", n=5 * ceil(seconds / 5))
        return said

    def _strength(self, found: dict[str, Any]) -> tuple[str, str]:
        figures = {name: found[name] for name in ("win", "win_low", "win_high", "fair")}
        if is_contest(self.model.game):
            wins = tr(
                "It wins {win:.0%} ({win_low:.0%} to {win_high:.0%}), where {fair:.0%} is fair.",
                **figures,
            )
        else:
            wins = tr(
                "It wins {win:.0%} ({win_low:.0%} to {win_high:.0%}), against {fair:.0%}.",
                **figures,
            )
        play, rival = tr("To play against it, see Match."), escape(bot_label(found["against"]))
        if found["low"] > 0:
            said = tr("The learned player is stronger than {bot}.", bot=rival)
            return f"<b>{said}</b> {wins} {play}", "give"
        said = tr("The learned player is not shown to be stronger than {bot}.", bot=rival)
        return f"{said} {wins} {play}", ""
