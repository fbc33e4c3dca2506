"""`player.strategy()`."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

from ...api.arguments import seed_of, whole
from ...api.game import Game, as_game
from ...api.match import Match
from ...api.players import BEST, LEARNED, Player, note_another_game, own_bots, own_bots_of
from ...api.players import player as bot_for
from ...casting.casting import Casting
from ...content.values import Table
from ...core.errors import ParameterError
from ...core.language import tr, translatable
from ...encoding.encoder import Encoder
from ...encoding.survey import surveyed
from ...learning.player import Learned
from ...running.job import Job
from ...running.runner import Means, Runner
from ..hurry import keeps_to_minutes
from ..plays.plays import Plays
from ..train import decisions_in
from . import habits
from .answer import Strategy
from .observing import Noted, Notes, Observing, Seat, Words
from .phrases import phrases_for

BATCH = 25  # games
PEOPLE = translatable("people")


@keeps_to_minutes
def strategy(
    player: Learned,
    game: Any,
    games: int,
    beside: Any,
    seed: int,
    workers: int | None,
    executor: Any,
    *,
    minutes: float | None,
) -> Strategy:
    if game is None and player.game is None:
        raise ParameterError("A saved player does not hold its game. Call player.strategy(game).")
    game = as_game(player.game if game is None else game)
    note_another_game(game, player)
    games, seed = whole("games", games, 1, 100_000), seed_of(seed)
    with Runner(Means(workers, executor)) as runner:
        return strategy_of(player, game, games, seed, runner, beside)


def strategy_of(
    player: Learned, game: Game, games: int, seed: int, runner: Runner, beside: Any = BEST
) -> Strategy:
    vocabulary = player.policy.vocabulary
    if vocabulary.layout is None:  # a player of format 1 has no relations to be told by
        vocabulary = surveyed(game).vocabulary
    tables = [each for each in game.materials.items.values() if isinstance(each, Table)]
    phrases = phrases_for(vocabulary.of_relations, {c for each in tables for c in each.columns})
    numbers = habits.plain_numbers(vocabulary.of_states)
    noted, others = Noted(vocabulary, list(numbers), list(phrases)), dict[str, Notes]()
    bots = [Player(LEARNED, player)]
    if isinstance(beside, Plays | Match | list | tuple):
        others[PEOPLE] = _of_people(game, beside, noted)
    elif isinstance(beside, str) and beside == BEST:
        bots += _hardest_bot(game, player)
    elif beside is not None:
        bots.append(bot_for(game, beside, Casting([game], runner.means)))
    job, notes = Job(game, [[each] for each in bots], seed), [Notes() for _ in bots]
    batches = [range(at, min(games, at + BATCH)) for at in range(0, games, BATCH)]
    tasks = [Observing(noted, bot, seed, each) for bot in range(len(bots)) for each in batches]
    for task, more in zip(tasks, runner.map(job, tasks, "Watching the player"), strict=True):
        notes[task.bot].add(more)
    others |= {bot.name: each for bot, each in zip(bots[1:], notes[1:], strict=True)}
    title = tr(
        "How the learned player plays {title}, over {games:,} games against itself",
        title=tr(game.title),
        games=games,
    )
    return Strategy(notes[0], others, list(numbers.values()), list(phrases.values()), title)


def _hardest_bot(game: Game, player: Learned) -> list[Player]:
    """Of the designer's own, if there are any."""
    rivals = [each.rival for each in player.history.exams]
    bots = own_bots(game) if own_bots_of(game) else []
    return sorted(bots, key=lambda each: [each.name] != rivals[:1])[:1]


def _of_people(game: Game, plays: Any, noted: Noted) -> Notes:
    notes = Notes()
    for decisions in decisions_in(game, plays):
        encoder = Encoder(noted.vocabulary, decisions[0][0].rules)
        made: dict[int, Counter[Words]] = defaultdict(Counter)
        for table, move in decisions:
            noted.note(notes, encoder, table, table.legal(), move)
            made[table.seat][tuple(move.words())] += 1
        notes.seats += [Seat(each, False) for each in made.values()]
    return notes
