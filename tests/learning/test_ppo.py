"""The loss, its gradients, and the estimates that it is given."""

import numpy as np
import pytest

import playtest as pt
from playtest.encoding.encoder import Encoder
from playtest.encoding.survey import Survey
from playtest.learning.learner import Learner
from playtest.learning.network import Inputs
from playtest.learning.optimizer import Optimizer, orthogonalised
from playtest.learning.ppo import Coefficients, gae, loss_and_gradients
from playtest.learning.rollouts import Step, minibatches


@pytest.mark.parametrize("imitates", [False, True])
def test_each_gradient_is_the_slope_of_the_loss(imitates):
    survey, random = Survey(pt.load("tictactoe")), np.random.default_rng(0)
    network = Learner(survey, 0, 1000, None).network
    network.weights = {n: random.normal(0, 0.1, each.shape) for n, each in network.weights.items()}
    encodings = survey.encodings(Encoder(survey.vocabulary, survey.rules))
    [data] = minibatches([Step(each, 0.0, []) for each in encodings])
    counts = data.batch.counts
    data = data._replace(
        endings=random.normal(size=counts.sum()),
        actions=random.integers(counts),
        log_probs=random.normal(-np.log(counts), 0.3),
        is_forced=random.random(len(counts)) < 0.2,
        returns=random.uniform(-1, 1, data.returns.shape),
    )
    given = network.inputs(data.batch), data, random.normal(size=len(counts))
    coefs = Coefficients(0.3, 0.2, imitates)
    gradients = loss_and_gradients(network, *given, coefs)[1]
    assert gradients.keys() == network.weights.keys()
    for name, weights in dict(network.weights).items():
        direction, losses = random.normal(size=weights.shape), []
        for step in (1e-8, -1e-8):
            network.weights[name] = weights + step * direction
            losses.append(loss_and_gradients(network, *given, coefs)[0])
        network.weights[name] = weights
        slope = (losses[0] - losses[1]) / 2e-8
        assert (gradients[name] * direction).sum() == pytest.approx(slope, rel=1e-3), name


def test_an_advantage_looks_as_far_ahead_as_lambda_says():
    values, free = [0.0, 0.5, 0.25], [False] * 3
    assert gae(values, free, 1.0, 0.0) == [0.5, -0.25, 0.75]
    assert gae(values, free, 1.0, 1.0) == [1.0, 0.5, 0.75]
    assert gae(values, [False, True, False], 1.0, 1.0) == [0.5, 0.5, 0.75]


def test_muon_evens_out_strong_and_faint_directions():
    sizes = np.linalg.svd(orthogonalised(np.diag([10.0, 1.0, 0.5])), compute_uv=False)
    assert 0.6 < sizes.min() <= sizes.max() < 1.3


def test_a_pooled_relation_learns_alike_whatever_is_added_to_it():
    """So a total that is always about 50 tells as much as one that is about 0."""
    random = np.random.default_rng(0)
    pooled, slopes = random.normal(size=(40, 3)), random.normal(size=(40, 5))

    def change_in_the_layer(pooled):
        gradients = {"pooled": pooled.T @ slopes, "first": slopes.sum(axis=0)[None]}
        gradients |= {"terms": np.zeros((1, 1))}
        weights, optimizer = {n: np.zeros_like(g) for n, g in gradients.items()}, Optimizer()
        optimizer.standardise([Inputs(None, None, pooled, None, None)])
        optimizer.step(weights, gradients, 1.0, 0)
        return pooled @ weights["pooled"] + weights["first"]

    assert (change_in_the_layer(pooled) * slopes).sum() < 0
    assert change_in_the_layer(3 * pooled + 50) == pytest.approx(change_in_the_layer(pooled))
