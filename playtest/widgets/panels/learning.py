"""One line on the learned player, with what can be done about it now."""

from __future__ import annotations

from html import escape
from math import ceil, isnan
from typing import Any

from ...api.glance import has_choices
from ...api.players import LEARNED
from ...api.sides import is_contest
from ...core.language import tr
from ...session.naming import bot_label
from ..model.model import Model
from ..model.questions import Questions
from ..parts import bare as w
from ..parts.common import mark, row, styled
from .panel import Panel


class LearningPanel(Panel):
    def __init__(self, model: Model, questions: Questions) -> None:
        super().__init__(model)
        self._tutor = tutor = model.tutor
        self._text = styled(w.HTML(), "said")
        self._bar = styled(w.FloatProgress(0, min=0, max=1), "progress")
        self._actions = {
            "train": (tr("Train a player"), tutor.train),
            "again": (tr("Go on learning"), tutor.train),
            "stop": (tr("Stop learning"), tutor.stop),
            "give": (tr("Give it the curves"), tutor.give_the_curves),
            "": ("", lambda: None),
        }
        self._offered = ""
        action = self.button("", "", lambda: self._actions[self._offered][1]())
        self._action = styled(action, "plays")
        tip = tr("What the learned player takes, at which stage, and what it never takes")
        self._strategy = self.button(tr("Its strategy"), tip, questions.strategy)
        self.widget = styled(
            row(self._action, self._strategy, self._bar, self._text), "choices", "tutor"
        )

    def refresh(self) -> None:
        tutor = self._tutor
        said, offered = self._state()
        has_a_strategy = tutor.player is not None and not tutor.is_working
        said = said or (tr("A player has learned this game.") if has_a_strategy else "")
        mark(self._strategy, "hidden", not has_a_strategy)
        self._text.value, self._bar.value = said, tutor.done or 0.0
        mark(self._bar, "hidden", not tutor.is_working)
        self._offered, self._action.description = offered, self._actions[offered][0]
        self._action.button_style = "primary" if offered == "give" else ""
        mark(self._action, "hidden", not offered)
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
            return tr(
                "In a minute or two, a player can learn this game. It may find what bots miss."
            ), "train"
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
