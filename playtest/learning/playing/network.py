"""The network: two layers over the observation, then a weight for each term that a move can have,
and three forecasts: the seat's share of the win, how its lead will yet change, and whether the game
is about to end."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .exact import exp_below_zero, snap, squashed
from .menus import Menu
from .sizes import ENDING, INPUT_BITS, LARGEST_INPUT, LAYER_BITS, WIN

MOST_NAMES, WIDEST = 1500, 256  # of the observation and of moves; units in a layer

WEIGHTS = ("first", "second", "second_bias", "terms", "terms_bias", "forecasts", "forecasts_bias")


class Offers(NamedTuple):
    """The moves of many decisions, and their terms, all in a line."""

    moves: Any  # for each decision, how many it has
    sizes: Any  # for each move, how many terms it has
    names: Any  # for each term, its place in the vocabulary
    amounts: Any
    endings: Any  # for each move

    @property
    def decision_of_move(self) -> Any:
        return np.repeat(np.arange(len(self.moves)), self.moves)

    @property
    def move_of_term(self) -> Any:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @property
    def starts(self) -> Any:
        """Where each decision's moves begin."""
        return np.cumsum(self.moves) - self.moves


@dataclass
class Brain:
    centre: Any  # of each number of the observation. That of the first, which is always 1, is 0.
    scale: Any
    first: Any
    second: Any
    second_bias: Any
    terms: Any
    terms_bias: Any
    forecasts: Any
    forecasts_bias: Any

    def inputs(self, rows: Any) -> Any:
        scaled = (rows - self.centre) * self.scale
        np.minimum(scaled, LARGEST_INPUT, out=scaled)
        return snap(np.maximum(scaled, -LARGEST_INPUT, out=scaled), INPUT_BITS)

    def layers(self, inputs: Any) -> tuple[Any, Any]:
        lower = inputs @ self.first
        snap(np.maximum(lower, 0.0, out=lower), LAYER_BITS)
        upper = lower @ self.second
        upper += self.second_bias
        return lower, snap(np.maximum(upper, 0.0, out=upper), LAYER_BITS)

    def forecast(self, upper: Any) -> Any:
        """For many decisions. The win goes from -1 to 1."""
        forecasts = upper @ self.forecasts + self.forecasts_bias
        forecasts[:, WIN] = squashed(forecasts[:, WIN])
        return forecasts

    def weights(self, upper: Any) -> Any:
        """What each term counts for."""
        weights = upper @ self.terms
        weights += self.terms_bias
        return weights


def liking_of(weights: Any, offers: Offers) -> tuple[Any, Any]:
    """For each move, the logarithm of its odds, and where each term's weight is to be found."""
    move_of_term = offers.move_of_term
    places = offers.decision_of_move[move_of_term] * weights.shape[1] + offers.names
    return np.bincount(move_of_term, weights.ravel()[places] * offers.amounts), places


def with_endings(liking: Any, weights: Any, offers: Offers) -> Any:
    return liking + weights[offers.decision_of_move, ENDING] * offers.endings


def offers_of(inputs: Any, menus: Sequence[Menu]) -> Offers:
    joined = Menu.of(menus)
    rows = np.repeat(np.arange(len(menus)) * inputs.shape[1], [len(each.names) for each in menus])
    amounts = inputs.ravel()[rows + joined.sources] * joined.factors
    moves = np.array([len(each.sizes) for each in menus])
    return Offers(moves, joined.sizes, joined.names, amounts, np.zeros(len(joined.sizes)))


def chances_of(liking: Any, offers: Offers) -> Any:
    """For each move, the share of its decision that it gets."""
    decisions = offers.decision_of_move
    odds = exp_below_zero(liking - np.maximum.reduceat(liking, offers.starts)[decisions])
    return odds / np.bincount(decisions, odds)[decisions]
