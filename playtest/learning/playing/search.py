"""`mcts` with a learned player as its policy and its evaluation."""

from __future__ import annotations

from typing import Any

from ...bots.mcts import Search, reasons_of
from ...bots.options import MctsOptions
from ...bots.trained import Trained
from ...core.bot import Reason
from ...core.chance.chance import Luck
from ...core.log import SILENT
from ...core.move import Move
from ...core.play.playout import Playout
from ...core.rules import Rules
from .outcomes import lead_of, outcome_of
from .player import Learned
from .sizes import LEAD, WIN

LEAD_SHARE = 0.3  # of a verdict on a position; the rest is the chance of winning
MOST_MOVES = 200  # on the way to a seat's next decision


class GuidedSearch(Trained):
    Options = MctsOptions

    def __init__(self, guide: Learned, **options: object) -> None:
        super().__init__(**options)
        self.guide = guide

    @property
    def name(self) -> str:
        declared, given = self.options.declared(), vars(self.options)
        changed = [f",{key}={each}" for key, each in given.items() if each != declared[key].default]
        return "mcts:policy=learned" + "".join(changed)

    @property
    def digest(self) -> str:
        return self.guide.digest

    @property
    def trained_on(self) -> str:
        return self.guide.trained_on

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        return self._search(rules, observation, luck).rank(moves)[0].move

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        return reasons_of(self._search(rules, observation, luck).rank(moves))

    def _search(self, rules: Rules[Any], observation: Any, luck: Luck) -> Search:
        options = self.options
        search = Search(rules, observation, self.guide, luck, options.iterations, options.depth)
        search.judge = self._judge
        return search

    def _judge(self, table: Playout, seat: int, luck: Luck) -> float:
        """Its forecasts are made for a seat that has a choice, so play goes on until it has one."""
        history, rules = self.guide.history, table.rules
        for _ in range(MOST_MOVES):
            if table.result is not None or (table.seat == seat and len(table.legal()) > 1):
                break
            table.play(table.ask(self.guide, True, luck), SILENT)
        if table.result is not None:
            share, lead = outcome_of(table, seat)
            win, lead = 2 * share - 1, lead / history.lead_unit
        else:
            senses, brain = self.guide.senses(rules), self.guide.mind.brain
            row = senses.packed([senses.read(rules.observe(table.state, seat), seat)])
            forecast = brain.forecast(brain.layers(brain.inputs(row))[1])[0].tolist()
            so_far = lead_of(rules, senses.last_standing, seat, table.state) / history.lead_unit
            win, lead = forecast[WIN], forecast[LEAD] + so_far
        return win + LEAD_SHARE * history.agreement * lead

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.guide, vars(self.options))


def _rebuilt(guide: Learned, options: dict[str, object]) -> GuidedSearch:
    return GuidedSearch(guide, **options)
