"""A network in training: which games it plays next, and the steps that it takes from them."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from math import sqrt

import numpy as np

from ..core.chance.chance import keyed
from ..core.play.outcomes import agreement_of
from ..encoding.encoder import Encoder
from ..encoding.names import Names
from ..encoding.survey import Survey
from ..encoding.vocabulary import Vocabulary
from .choosing import LEAD, VALUES, WIN
from .config import CONFIG, Schedule, at
from .exploration import be_optimistic
from .network import SHAPES, Array, Batch, Network, Scales, widened
from .optimizer import Optimizer
from .player import Learned, Policy
from .ppo import Coefficients, Minibatch, loss_and_gradients
from .rollouts import Allowed, Experience, Rollout, Step, minibatches

ROLLOUTS = 2  # to an update, whatever the number of workers
# Until a game is finished, nothing says how long one takes. Most are cut short, and a few are not.
TRIAL_LENGTHS = (250, 250, 250, 1000, 250, 250, 250, 250, 250, 1000, 250, 5000)
FEW_FINISH = 0.2
OPTIMISTIC = 0.45  # of a training: so long, a changed row is kept in play


class Learner:
    def __init__(
        self,
        survey: Survey,
        seed: int,
        budget: int,
        start: Learned | None,
        changed_rows: Sequence[str] = (),
    ) -> None:
        self.seed, self.budget = keyed(f"self-play/{seed}/{start and start.digest}"), budget
        self._survey, self._changed_rows = survey, changed_rows
        self._random, self._optimizer = np.random.default_rng(self.seed), Optimizer()
        self._adapts = start is not None
        self.lead_unit = survey.lead_unit if start is None else start.history.lead_unit
        self.agreement = survey.agreement if start is None else start.history.agreement
        self.names = Names(survey.vocabulary, start.policy.vocabulary if start else None)
        self._scales = Scales(start.policy.network if start else None)
        self.network = _starting_network(self.names.vocabulary, start, self._random)
        self._average = deepcopy(self.network.weights)  # it plays better than any one step does
        self._demonstrations: list[Minibatch] = []
        self.decisions = self.games = self._updates = self._games_sent = self._rounds_sent = 0
        self._lengths, self._finishing = survey.lengths, survey.finishing  # of late
        self._wins, self._suspense = 0.0, 0.5  # a seat's mean share of the win, and its spread
        self.usual = survey.usual
        encodings = survey.encodings(Encoder(self.names.vocabulary, survey.rules))
        self._rescale([each.batch for each in minibatches([Step(e, 0.0, []) for e in encodings])])

    def policy(self) -> Policy:
        return Policy(self.names.vocabulary, replace(self.network, weights=self._average).exact())

    @property
    def longest(self) -> int:
        """The moves after which a game is given up."""
        if not self._lengths:
            return TRIAL_LENGTHS[self._rounds_sent % len(TRIAL_LENGTHS)]
        return min(max(TRIAL_LENGTHS), max(200, 4 * sorted(self._lengths)[len(self._lengths) // 2]))

    def rollouts(
        self, teacher: int | None = None, rival: int | None = None, allowed: Allowed | None = None
    ) -> list[Rollout]:
        self._rounds_sent += 1
        usual, survey = self.usual if self._lengths else self.longest, self._survey
        batch = self._batch(usual)
        count, first = max(1, round(batch / ROLLOUTS / usual)), self._games_sent
        self._games_sent += ROLLOUTS * count
        losing = 0.0 if survey.is_contest else max(0.0, 1 - 2 * self._wins) * self._finishing
        rollout = Rollout(
            self.names.vocabulary,
            deepcopy(self.network),
            self.seed,
            range(0),
            int(usual),
            self.longest,
            self.lead_unit,
            self._now(CONFIG.gae_lambda),
            epsilon=min(0.6, usual * self._now(CONFIG.epsilon)),
            noise=0.7 if self._finishing < FEW_FINISH else 0.0,
            survival=CONFIG.survival * losing / survey.rounds,
            teacher=teacher,
            rival=rival,
            allowed=allowed,
        )
        starts = range(first, self._games_sent, count)
        return [replace(rollout, games=range(start, start + count)) for start in starts]

    def learn(self, experiences: list[Experience], imitates: bool = False) -> None:
        self._note(experiences)
        minibatches = [each for experience in experiences for each in experience.minibatches]
        if minibatches and imitates:
            self.imitate(minibatches)
        elif minibatches:
            self._improve(minibatches)
        self.grow([each.unnamed for each in experiences])
        self._rescale([each.batch for each in minibatches])

    def imitate(self, minibatches: list[Minibatch]) -> None:
        """Behaviour cloning, from all that it has been shown so far."""
        network = self.network
        # As forced moves they teach no values, which would learn so few games by heart.
        self._demonstrations += [
            each._replace(is_forced=np.ones_like(each.is_forced)) for each in minibatches
        ]
        coefs = Coefficients(0.0, CONFIG.label_smoothing, imitates=True)
        for step in range(CONFIG.imitation_steps):
            among = minibatches if step % 8 == 7 else self._demonstrations
            data = among[self._random.integers(len(among))]
            inputs, advantages = network.inputs(data.batch), np.ones(len(data.actions))
            _, gradients = loss_and_gradients(network, inputs, data, advantages, coefs)
            self._optimizer.step(network.weights, gradients, 1.0, self._decay)
        self._average = deepcopy(self.network.weights)

    def grow(self, unnamed: list[dict[str, dict[str, int]]]) -> None:
        """New names count for nothing yet."""
        if self.names.add(unnamed):
            shapes = shapes_of(self.names.vocabulary)
            for weights in (self.network.weights, self._average):
                weights.update({name: widened(weights[name], shapes[name]) for name in shapes})
            self._rescale([])

    def _improve(self, minibatches: list[Minibatch]) -> None:
        self._demonstrations = []
        # Where it wins every game or none, only points can tell one move from another.
        points = max(self._now(CONFIG.points_coef), 1 - 8 * self._suspense) * self.agreement
        advantages = [each.advantages @ np.array([1, points]) for each in minibatches]
        together = np.concatenate(advantages)
        spread = max(together.std(), 0.05)
        advantages = [np.clip((each - together.mean()) / spread, -20, 20) for each in advantages]
        a_decision = min(CONFIG.most_entropy_share, self._survey.sides / self.usual)
        a_decision *= 1 if self._survey.is_contest else CONFIG.entropy_alone
        entropy = self._now(CONFIG.entropy_coef) * a_decision / spread
        coefs = Coefficients(entropy, CONFIG.uniform_coef * entropy)
        network, rate = self.network, self._now(CONFIG.learning_rate)
        rate *= min(1.0, CONFIG.full_rate_games * self.usual / self.budget)
        inputs = [network.inputs(each.batch) for each in minibatches]
        self._optimizer.standardise(inputs)
        for _ in range(CONFIG.epochs):
            for i in self._random.permutation(len(minibatches)):
                _, gradients = loss_and_gradients(
                    network, inputs[i], minibatches[i], advantages[i], coefs
                )
                self._optimizer.step(network.weights, gradients, rate, self._decay)
        self._updates += 1
        share = min(1.0, max(len(together) / (CONFIG.averaging * self.budget), 1 / self._updates))
        for name, weights in network.weights.items():
            self._average[name] += share * (weights - self._average[name])
        if self.decisions < OPTIMISTIC * self.budget:
            be_optimistic(network, self.names.vocabulary.of_moves, inputs, self._changed_rows)

    def _batch(self, usual: float) -> float:
        """In decisions. A short training has small batches, but still several games in each."""
        largest, smallest = (self.budget / updates for updates in CONFIG.updates)
        batch = min(max(CONFIG.batch_games * usual, smallest), largest, self._now(CONFIG.batch))
        return max(batch, CONFIG.smallest_batch)

    @property
    def _decay(self) -> float:
        """None when it adapts, since it would forget more than so few games can teach again."""
        fading = CONFIG.decay_games / max(self.games, CONFIG.decay_games)
        return 0.0 if self._adapts else CONFIG.weight_decay * fading**2

    def _now(self, schedule: Schedule) -> float:
        done = min(1.0, self.decisions / self.budget)
        skipped = CONFIG.adapting_from * self._adapts
        return at(schedule, skipped + (1 - skipped) * done)

    def _rescale(self, batches: list[Batch]) -> None:
        drift = max(0.0, self._now((0.06, -0.03)))
        self._scales.follow(self.names.vocabulary, batches, drift)
        self._scales.apply_to(self.network)

    def _note(self, experiences: list[Experience]) -> None:
        """How long games are, how large a lead is, and whether it goes with winning."""
        decisions = sum(each.decisions for each in experiences)
        games = sum(each.games for each in experiences)
        self.decisions += sum(each.spent for each in experiences)
        self.games += games
        self.usual = max(1.0, (self.usual + decisions / games) / 2)
        lengths = [length for each in experiences for length in each.lengths]
        self._lengths = (*self._lengths, *lengths)[-100:]
        self._finishing += (len(lengths) / games - self._finishing) / 4
        outcomes = np.concatenate([each.outcomes for each in experiences])
        shares, leads = outcomes[:, WIN], outcomes[:, LEAD] / self.lead_unit
        rate = 0.05 if self._adapts else max(0.05, 1 / self._rounds_sent)
        self._wins += (shares.mean() - self._wins) / 10
        self._suspense += (shares.std() - self._suspense) / 2
        if (agreement := agreement_of(outcomes.tolist())) is not None:
            self.agreement += rate * (agreement - self.agreement)
        if leads.std() > 1e-6:
            self.lead_unit *= 1 + rate * float(leads.std() - 1)


def shapes_of(vocabulary: Vocabulary) -> dict[str, list[int]]:
    sizes = {
        **vocabulary.sizes(),
        "lower": CONFIG.layers[0],
        "upper": CONFIG.layers[1],
        "hidden": CONFIG.move_layer,
        "values": len(VALUES),
    }
    return {name: [sizes[axis] for axis in axes] for name, axes in SHAPES.items()}


def _starting_network(
    vocabulary: Vocabulary, start: Learned | None, random: np.random.Generator
) -> Network:
    """It plays at random, or else has the earlier player's favourites, but is less sure of them."""
    shapes = shapes_of(vocabulary)

    def drawn(name: str, gain: float) -> Array:
        return random.normal(0, gain / sqrt(shapes[name][0]), shapes[name])

    weights = {name: np.zeros(shape) for name, shape in shapes.items()}
    weights |= {"relations": drawn("relations", 1.0), "context": drawn("context", 0.3)}
    if start is None:
        gains = {"first": 1.5, "pooled": 1.0, "second": 1.4, "value": 0.15}
        weights |= {name: drawn(name, gain) for name, gain in gains.items()}
        weights["terms_bias"][0] = 1.0
    else:
        for name, known in start.policy.network.weights.items():
            softer = 0.5 if name in ("terms", "terms_bias", "output", "bypass") else 1.0
            if known.size:
                weights[name] = widened(softer * known, shapes[name])
    nothing = np.zeros(0)
    return Network(
        {name: each.astype("f4") for name, each in weights.items()}, nothing, nothing, nothing
    )
