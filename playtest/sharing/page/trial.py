"""A short match through the page's own requests, to try a site before it is written."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ...core.errors import IllegalMove
from .page import SharedPage

MOVES, SHOWN_EVERY = 120, 12

Steps = list[tuple[str | None, dict[str, Any]]]  # each move, and the fields of its position


def trial(page: SharedPage, language: str, moves: Sequence[str] = ()) -> Steps:
    """Every bot chooses some of the moves. Those that are given are played in place of theirs."""

    def ask(do: str, **more: Any) -> None:
        page.answer(json.dumps({"do": do, "language": language, **more}))

    page.is_strict = True
    ask("start", seed=1)
    ask("rules")
    match = page.visit.session.match
    players = [each for name, each in page.players.items() if name != "mcts"] or list(
        page.players.values()
    )
    with suppress(IllegalMove):  # the steps will show that the game went otherwise
        for number in range(MOVES):
            if not match.is_over:
                bot = players[number % len(players)]
                chosen, at = match.hint(bot), match.move_number
                match.timeline.play(moves[at] if at < len(moves) else chosen, bot=bot.name)
            if number % SHOWN_EVERY == 0:
                ask("show")
    ask("sign", answers={})
    return [(step.move, step.fields) for step in match.timeline.past()]
