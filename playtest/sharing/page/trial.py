"""A short match through the page's own requests, to try a site before it is written."""

from __future__ import annotations

import json
from typing import Any

from .page import SharedPage

MOVES, SHOWN_EVERY = 120, 12


def trial(page: SharedPage, language: str) -> list[str]:
    """The digest of each position. Every bot plays some of the moves."""

    def ask(do: str, **more: Any) -> None:
        page.answer(json.dumps({"do": do, "language": language, **more}))

    ask("start", seed=1)
    ask("rules")
    match = page.visit.session.match
    players = [each for name, each in page.players.items() if name != "mcts"] or list(
        page.players.values()
    )
    for number in range(MOVES):
        if not match.is_over:
            match.step(players[number % len(players)])
        if number % SHOWN_EVERY == 0:
            ask("show")
    ask("file", answers={})
    return [step.digest for step in match.timeline.past()]
