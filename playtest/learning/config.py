"""The settings of every training. No game has settings of its own."""

from __future__ import annotations

from dataclasses import dataclass

Schedule = tuple[float, float]  # at the start of a training, and at its end


@dataclass
class Config:
    # Length. A game with more to tell apart gets more decisions, as far as the work allows.
    most_decisions: int = 300_000
    least_decisions: int = 20_000
    least_with_secrets: int = 260_000  # a mix of moves is slow to settle
    least_alone: int = 150_000  # against the game, its own weakness would pass for difficulty
    decisions_per_size: int = 45  # for each name, and each decision of a game
    long_game: int = 50  # decisions. In a longer one, each has less part in the result.
    most_work: int = 25_500_000  # as `Survey.work` counts it
    noisy_factor: float = 1.6  # where there are secrets, or random play never wins
    adapting_share: int = 8  # going on from an earlier player takes this many times fewer
    least_to_adapt: int = 15_000
    practice: int = 3  # times as many again, for a seat that must find a new plan
    adapting_from: float = 0.3  # the point in the schedules at which it goes on
    learning_share: float = 0.8  # of a time limit. The rest is for its exams.

    # Network
    layers: tuple[int, int] = 96, 64
    move_layer: int = 48

    # Rollouts
    batch: Schedule = 1000, 3000  # decisions to an update
    updates: tuple[int, int] = 40, 80  # so a short training has smaller batches
    batch_games: int = 8  # and it has fewer updates, sooner than fewer games to a batch than this
    smallest_batch: int = 400
    league_share: float = 0.3  # of the games: those against the teacher
    epsilon: Schedule = 0.01, 0.005  # for each decision, of a forced move
    survival: float = 0.3  # for lasting as long as random play does, where games are mostly lost

    # Imitation
    imitation_share: float = 0.08
    imitation_steps: int = 64  # for each batch
    label_smoothing: float = 0.03

    # PPO
    epochs: int = 3
    minibatch: int = 256
    clip: float = 0.3
    clip_margin: float = 0.01  # so that a move that was dropped can come back
    gae_lambda: Schedule = 0.8, 0.5
    value_lambda: float = 0.7  # the least
    value_coef: float = 3.0
    points_coef: Schedule = 1.0, 0.05  # of a lead, beside the win
    entropy_coef: Schedule = 0.4, 0.1  # for a game, where a win is 1 and a loss is -1
    most_entropy_share: float = 0.6  # of that, for one decision. More would blur a bluff.
    entropy_alone: float = 0.2  # times as much, where there is no rival to read its moves
    uniform_coef: float = 0.1  # of the entropy's: it keeps even a bad move in play now and then

    # Optimizer
    learning_rate: Schedule = 1.0, 0.01  # times the two below
    full_rate_games: int = 15_000  # with more, its steps are smaller, so that a mix settles
    muon_rate: float = 0.02
    adam_rate: float = 0.01
    weight_decay: float = 0.002
    decay_games: int = 5000  # past so many games the decay fades, as less is learned by heart
    least_pooled_spread: float = 0.2
    averaging: float = 0.2  # of a training: what the running mean of the weights remembers

    # Evaluation
    milestones: int = 5
    trial_share: float = 0.006  # of a training's decisions, for one trial


CONFIG = Config()


def at(schedule: Schedule, progress: float) -> float:
    return schedule[0] + (schedule[1] - schedule[0]) * progress
