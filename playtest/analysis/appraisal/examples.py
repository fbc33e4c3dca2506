"""One of an experiment's games, played again as a match."""

from __future__ import annotations

from ...api.match import Match
from ...core.chance.chance import Luck
from ...core.errors import PlaytestError
from ...running.worker import Context
from .experiments.draws import Watched
from .experiments.forks import DEALT, FORCED, Deal
from .lab import Lab
from .trials import Trial


def example_of(lab: Lab, trial: Trial) -> Match:
    """For choice, a game that went the way that the row's worth points."""
    examples = (trial.unadapted or trial.tally).examples
    if trial.test is None or not examples:
        raise PlaytestError(f"No seat got {trial.row} in these games, so it has no example.")
    sign = 1 if trial.worth.value >= 0 else -1
    number, seat = next(examples[each] for each in (sign, 0, -sign) if each in examples)
    match, context = Match(lab.game, lab.seed, index=number), Context(lab.job)
    if trial.how == DEALT:
        match.finish(lab.player).goto(_move_that_deals(lab, context, number, trial.row, seat))
        return match
    deal = Deal(context, lab.reading, lab.seed, number)
    fork = next(each for each in deal.forks([trial.test]) if each.table.seat == seat)
    for _ in range(fork.table.played):
        match.step(lab.player)
    match.play(deal.forced_move(fork) if trial.how == FORCED else fork.chosen)
    match.finish(lab.player).goto(fork.table.played + 1)
    return match


def _move_that_deals(lab: Lab, context: Context, deal: int, row: str, seat: int) -> int:
    game, bot = Watched(context.rules, lab.reading.rows, lab.seed, deal), context.bots[0]
    table, luck = game.table, Luck(lab.seed, deal)
    while table.result is None:
        if any(draw.row == row and draw.seat in (seat, None) for draw in game.draws):
            break
        game.play(table.ask(bot, type(bot).looks, luck))
    return table.played
