"""From a logit for each move to a choice. It needs no NumPy, so a browser can run it."""

from __future__ import annotations

from typing import Any

from ..bots.trained import Trained
from ..core.chance.chance import Luck
from ..core.log import SILENT
from ..core.move import Move
from ..core.result import Unfinished
from ..core.rules import Rules, result_of
from ..encoding.encoder import Encoder, Encoding

# By level: how much of a logit counts, and how far it reaches beyond its own way.
LEVELS = {"easy": (0.4, 99.0), "medium": (0.8, 99.0), "hard": (1.0, 0.0)}
SHARP, MIXING = 0.2, 3.5  # reaches: how far below the best logit a move may be, and still be drawn

# A saved player plays the same everywhere because none of its sums needs rounding, so that their
# order cannot matter. For that, all that goes into one is a whole number of these small units.
INPUT_BITS, LAYER_BITS, WEIGHT_BITS = 8, 12, 20
LARGEST_INPUT, LARGEST_WEIGHT = 8.0, 16.0

WIN, LEAD, END = VALUES = range(3)  # what the network foretells
ENDING = 0  # the term that weighs what `endings_of` finds
NEAR_THE_END = 0.15  # the value of `END` from which it looks
LOOKED_AT, ENDING_SIZE = 4, 3.0


class Chooser(Trained):
    """What a learned player does with its network, whether NumPy or plain Python runs that."""

    level: str
    reach: float

    @property
    def name(self) -> str:
        """As it appears in results."""
        return "learned" if self.level == "hard" else f"learned:level={self.level}"

    def encoder(self, rules: Rules[Any]) -> Encoder:
        raise NotImplementedError

    def outputs(self, encoding: Encoding) -> tuple[list[float], list[float], float]:
        """The moves' logits, the values, and the weight of an ending."""
        raise NotImplementedError

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        logits = self.assess(rules, observation, moves, luck)[0]
        return moves[drawn(logits, self.reach, self.level, luck)]

    def assess(
        self,
        rules: Rules[Any],
        observation: Any,
        moves: list[Move],
        luck: Luck,
        standing: Any = None,
    ) -> tuple[list[float], list[float]]:
        """The moves' logits, and the values."""
        encoding = self.encoder(rules).encode(
            observation, rules.player(observation), moves, standing
        )
        logits, values, weight = self.outputs(encoding)
        if values[END] > NEAR_THE_END:
            endings = endings_of(rules, observation, moves, logits, luck)
            logits = [logit + weight * end for logit, end in zip(logits, endings, strict=True)]
        return logits, values


def endings_of(
    rules: Rules[Any], observation: Any, moves: list[Move], logits: list[float], luck: Luck
) -> list[float]:
    """For its favourite moves, in one imagined deal: above 0 for one that wins at once, and below
    for one that loses. That line is sharper than a network draws it."""
    endings, seat = [0.0] * len(moves), rules.player(observation)
    favourites = sorted(range(len(moves)), key=logits.__getitem__, reverse=True)[:LOOKED_AT]
    try:
        start = rules.determinize(observation, luck)
        for at in favourites:
            state = start if at == favourites[-1] else rules.copy(start)
            rules.apply(state, moves[at], luck, SILENT)
            result = result_of(rules, state)
            if result is not None and not isinstance(result, Unfinished):
                endings[at] = ENDING_SIZE * round((2 * float(result[seat]) - 1) * 64) / 64
    except Exception:  # rules that hide a card and cannot imagine one in its place
        return [0.0] * len(moves)
    return endings


def drawn(logits: list[float], reach: float, level: str, luck: Luck) -> int:
    """A move is drawn by its odds, from those whose logit is within reach of the best move's."""
    least = max(logits) - reach - LEVELS[level][1]
    in_reach = [at for at, each in enumerate(logits) if each >= least]
    if len(in_reach) == 1:
        return in_reach[0]
    left = luck.random()
    for at, chance in zip(in_reach, softmax([logits[at] for at in in_reach], level), strict=True):
        left -= chance
        if left < 0:
            return at
    return in_reach[-1]


def softmax(logits: list[float], level: str = "hard") -> list[float]:
    best, share = max(logits), LEVELS[level][0]
    odds, total = [exp_below_zero((each - best) * share) for each in logits], 0.0
    for each in odds:  # `sum` rounds otherwise from one Python to the next
        total += each
    return [each / total for each in odds]


def exp_below_zero(value: float) -> float:
    """(1 + x / 1024) ** 1024, since each machine has an `exp` of its own."""
    power = max(value, -30.0) / 1024 + 1
    for _ in range(10):
        power *= power
    return power
