"""Proximal policy optimisation (Schulman and others, 2017), and imitation as a case of it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .choosing import WIN
from .config import CONFIG
from .network import Array, Batch, Inputs, Network, log_softmax


class Minibatch(NamedTuple):
    batch: Batch
    endings: Array  # for each move
    actions: Array  # among each decision's moves
    log_probs: Array  # of the actions, when they were taken
    is_forced: Array
    advantages: Array  # in the win, and in the lead
    returns: Array  # what the values should have been


class Coefficients(NamedTuple):
    entropy: float
    uniform: float
    imitates: bool = False


def gae(values: list[float], is_forced: list[bool], end: float, gae_lambda: float) -> list[float]:
    """Generalised advantage estimates for one seat's decisions. Each gets the change in value that
    followed it, and a fading share of the later ones, as far as a move that was forced."""
    advantages, after, later = [0.0] * len(values), end, 0.0
    for at in reversed(range(len(values))):
        advantages[at] = after - values[at] + gae_lambda * later
        after, later = values[at], 0.0 if is_forced[at] else advantages[at]
    return advantages


def loss_and_gradients(
    network: Network, inputs: Inputs, data: Minibatch, advantages: Array, coefs: Coefficients
) -> tuple[float, dict[str, Array]]:
    """The loss is a sum over the decisions."""
    outputs, decisions = network.forward(inputs), inputs.menu.decision_of_move
    log_probs = log_softmax(
        outputs.logits + outputs.ending_weights[decisions] * data.endings, inputs
    )
    probs, chosen = np.exp(log_probs), inputs.menu.starts + data.actions

    # The ratio is clipped in its logarithm, so that a forced move's tiny odds cannot blow it up.
    log_ratios = clipped = log_probs[chosen] - data.log_probs
    if not coefs.imitates:
        highest = np.log1p(CONFIG.clip + CONFIG.clip_margin * np.exp(-data.log_probs))
        lowest = np.log1p(-CONFIG.clip)
        clipped = np.where(
            advantages > 0, np.minimum(clipped, highest), np.maximum(clipped, lowest)
        )
    loss = -(advantages * clipped).sum()
    pulls = advantages * (clipped == log_ratios)
    d_logits = probs * pulls[decisions]
    d_logits[chosen] -= pulls

    entropies = -np.add.reduceat(probs * log_probs, inputs.menu.starts)
    loss -= coefs.entropy * entropies.sum()
    d_logits += coefs.entropy * probs * (log_probs + entropies[decisions])

    uniform = 1 / data.batch.counts[decisions]
    loss -= coefs.uniform * (uniform * log_probs).sum()
    d_logits += coefs.uniform * (probs - uniform)

    # The win has the logistic loss, and the other values the squared one.
    values, weights = outputs.values, CONFIG.value_coef * ~data.is_forced[:, None]
    errors, win = values - data.returns, values[:, WIN]
    losses = errors * errors / 2
    losses[:, WIN] = np.logaddexp(win, -win) - data.returns[:, WIN] * win
    errors[:, WIN] = np.tanh(win) - data.returns[:, WIN]
    loss += (weights * losses).sum()

    d_endings = np.add.reduceat(d_logits * data.endings, inputs.menu.starts)
    return float(loss), network.backward(inputs, outputs, d_logits, weights * errors, d_endings)
