"""`pt.price_list`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ....api.arguments import seed_of, whole
from ....api.game import Game, as_game
from ....api.players import BotLike
from ....core.errors import ParameterError
from ....running.deadline import limited_to
from ....running.runner import Means, Runner
from ...strongest import Jury
from ..lab import Lab
from ..question import Among, Question
from ..tariff import COST, Price
from .answer import PriceList
from .measuring import Measured

GAMES = (200, 10_000_000)
CENSUS = 60  # games


def price_list(
    game: Game,
    table: str = "cards",
    *,
    price: Price = COST,
    among: Among = None,
    games: int = 30_000,
    bots: BotLike | None = "best",
    taken_by: str | Iterable[str] | None = None,
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> PriceList:
    """Measure a cost curve: what each column and effect is worth, and each row's fair price.

    `price` is a column, or several that are added up. By default it is `cost`, or the columns that
    are named after the game's resources. `games` is the number of endings that are played.
    """
    question = with_a_price(Question.of(as_game(game), table, among, price, taken_by))
    if question.is_a_reward:
        raise ParameterError(
            f'price is what a seat pays for a row, and "{question.price}" looks like what it gets.'
        )
    games, seed = whole("games", games, *GAMES), seed_of(seed)
    with limited_to(minutes):
        return listed_prices(question, games, seed, bots, Means(workers, executor, progress))


def listed_prices(
    question: Question, games: int, seed: int, bots: BotLike | None, means: Means
) -> PriceList:
    with Runner(means) as runner:
        chosen = Jury(question.game, bots, None, seed, runner, means).first
    lab, census = Lab.scouted(question, chosen, seed, means).with_a_yardstick(CENSUS)
    return PriceList(Measured.by(lab, census, games))


def with_a_price(question: Question) -> Question:
    if question.tariff is None:
        columns = ", ".join(question.table.columns)
        raise ParameterError(
            f"{question.name} has no column of prices. Name one with price=, or several: "
            f"it has {columns}."
        )
    return question
