"""Games for a network to learn from. They go step by step together, so that one product of matrices
serves them all."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ..core.chance.chance import Luck
from ..core.log import SILENT
from ..core.move import Move
from ..core.play.outcomes import is_finished, lead_of, outcome_of
from ..core.play.playout import Playout, dealt
from ..encoding.encoder import Encoder, Encoding, sampled
from ..encoding.vocabulary import Vocabulary
from ..running.worker import Context
from .choosing import END, LEAD, NEAR_THE_END, WIN, endings_of
from .config import CONFIG
from .exploration import ForcedMove, Preferences
from .network import Array, Batch, Network, log_softmax
from .ppo import Minibatch, gae

LAST_DECISIONS = 2  # of each side, at which a game counts as about to end
FREE_GAMES = 4  # one in so many denies no seat any move

Allowed = Callable[[Playout, list[Move]], list[Move]]


@dataclass
class Step:
    """One decision."""

    encoding: Encoding
    lead: float  # so far
    endings: list[float]
    action: int = 0
    log_prob: float = 0.0
    is_forced: bool = False
    values: Sequence[float] = (0.0, 0.0, 0.0)
    advantages: Sequence[float] = (0.0, 0.0)
    returns: Sequence[float] = (0.0, 0.0, 0.0)


class Experience(NamedTuple):
    """All that a worker sends back."""

    minibatches: list[Minibatch]
    games: int
    decisions: int
    lengths: list[int]  # in moves, of the games that were finished
    outcomes: Array  # for each game and seat: its share of the win, and its lead
    unnamed: dict[str, dict[str, int]]  # by the vocabulary's field

    @property
    def spent(self) -> int:
        """Of the budget. A game with no choice counts too, so that every training ends."""
        return max(self.decisions, self.games)


@dataclass(frozen=True)
class Rollout:
    """Some games, as they are sent to a worker."""

    vocabulary: Vocabulary
    network: Network
    seed: int
    games: range
    usual: int  # decisions in a game
    longest: int  # moves
    lead_unit: float  # the usual size of a lead, in points
    gae_lambda: float
    epsilon: float = 0.0  # the share of games that have a forced move
    noise: float = 0.0  # and of those that have random preferences instead
    survival: float = 0.0  # for each round
    teacher: int | None = None  # one of the job's bots, which then makes the moves
    rival: int | None = None  # and one that has all the sides but one, in some games
    allowed: Allowed | None = None  # what one seat is left with

    def run(self, context: Context) -> Experience:
        encoder: Encoder | None = context.kept.get("encoder")
        if encoder is None or encoder.vocabulary != self.vocabulary:
            encoder = context.kept["encoder"] = Encoder(self.vocabulary, context.rules)
        return SelfPlay(self, context, encoder).play()


@dataclass
class Episode:
    table: Playout
    luck: Luck
    trajectories: list[list[Step]]  # by seat, since partners need not know the same things
    forced: ForcedMove | None = None
    preferences: Preferences | None = None
    denied: int | None = None
    rival_seats: Sequence[int] = ()
    moves: list[Move] = field(default_factory=list)
    observation: Any = None


class SelfPlay:
    def __init__(self, rollout: Rollout, context: Context, encoder: Encoder) -> None:
        self._rollout, self._encoder, self._rules = rollout, encoder, context.rules
        self._teacher = None if rollout.teacher is None else context.bots[rollout.teacher]
        self._rival = None if rollout.rival is None else context.bots[rollout.rival]
        self._sides = context.game.sides
        self._random = Random(f"{rollout.seed}/{rollout.games.start}")

    def play(self) -> Experience:
        episodes = going = [self._episode(index) for index in self._rollout.games]
        self._encoder.start_counting()
        while going := [each for each in going if self._to_next_decision(each)]:
            self._decide(going)
        steps = []
        for episode in episodes:
            for seat, trajectory in enumerate(episode.trajectories):
                self._estimate(episode.table, seat, trajectory)
                steps += trajectory
        self._random.shuffle(steps)
        tables = [each.table for each in episodes]
        outcomes = [outcome_of(table, seat) for table in tables for seat in range(table.seats)]
        lengths = [table.played for table in tables if is_finished(table)]
        unnamed = self._encoder.counted()
        return Experience(
            minibatches(steps), len(tables), len(steps), lengths, np.array(outcomes), unnamed
        )

    def _episode(self, index: int) -> Episode:
        rollout, random = self._rollout, self._random
        table = dealt(self._rules, rollout.seed, index)
        episode = Episode(table, Luck(rollout.seed, index), [[] for _ in range(table.seats)])
        if self._rival is not None and random.random() < CONFIG.league_share:
            own = random.choice(self._sides.seats)
            episode.rival_seats = [seat for seat in range(table.seats) if seat not in own]
        if random.random() < rollout.noise:
            episode.preferences = Preferences(random)
        elif random.random() < rollout.epsilon:
            episode.forced = ForcedMove(random, table.seats, rollout.usual)
        if rollout.allowed is not None and index % FREE_GAMES:
            episode.denied = index // FREE_GAMES % table.seats
        return episode

    def _to_next_decision(self, episode: Episode) -> bool:
        table, allowed = episode.table, self._rollout.allowed
        while table.result is None and table.played < self._rollout.longest:
            moves = table.legal()
            if allowed is not None and table.seat == episode.denied and len(moves) > 1:
                moves = allowed(table, moves)
            if self._rival is not None and table.seat in episode.rival_seats and len(moves) > 1:
                moves = [table.ask_among(moves, self._rival, True, episode.luck)]
            if len(moves) > 1:
                episode.moves = moves
                return True
            table.play(moves[0], SILENT)
        return False

    def _decide(self, going: list[Episode]) -> None:
        """One decision in each of these games."""
        steps, network = [self._step(each) for each in going], self._rollout.network
        inputs = network.inputs(Batch.of([step.encoding for step in steps]))
        outputs, starts = network.forward(inputs), inputs.menu.starts.tolist()
        logits, values = outputs.logits, outputs.values
        values[:, WIN] = np.tanh(values[:, WIN])
        for at in np.flatnonzero(values[:, END] > NEAR_THE_END).tolist():
            each, own = going[at], logits[starts[at] : starts[at] + len(going[at].moves)]
            endings = endings_of(self._rules, each.observation, each.moves, own.tolist(), each.luck)
            own += outputs.ending_weights[at] * np.array(endings)
            steps[at].endings = endings
        log_probs = log_softmax(logits, inputs)
        probs = np.exp(log_probs).tolist()
        for episode, step, start, value in zip(going, steps, starts, values.tolist(), strict=True):
            step.values = value
            self._move(episode, step, probs[start : start + len(episode.moves)])
            step.log_prob = max(log_probs.item(start + step.action), -20.0)

    def _step(self, episode: Episode) -> Step:
        table, rules, taught = episode.table, self._rules, []
        if self._teacher is not None:
            taught = [table.ask_among(episode.moves, self._teacher, True, episode.luck)]
        step, episode.moves, episode.observation = observed(
            self._encoder, table, episode.moves, taught, self._random
        )
        lead = lead_of(rules, self._encoder.standing, table.seat, table.state)
        step.lead = self._in_units(lead, table)
        episode.trajectories[table.seat].append(step)
        return step

    def _move(self, episode: Episode, step: Step, probs: list[float]) -> None:
        """A teacher's own move is the lesson, even where another is forced."""
        moves, table = episode.moves, episode.table
        if self._teacher is None:
            if episode.preferences is not None:
                probs = episode.preferences.applied_to(probs, moves)
            [step.action] = self._random.choices(range(len(moves)), probs)
        played = step.action
        if episode.forced is not None and episode.forced.seat == table.seat:
            played = episode.forced.instead_of(step.action, moves)
            step.is_forced = played != step.action
        if self._teacher is None:
            step.action = played
        table.play(moves[played], SILENT)

    def _in_units(self, lead: float, table: Playout) -> float:
        return lead / self._rollout.lead_unit + self._rollout.survival * table.round

    def _estimate(self, table: Playout, seat: int, steps: list[Step]) -> None:
        share, lead = outcome_of(table, seat)
        is_over, is_forced = is_finished(table), [step.is_forced for step in steps]
        last_lead = self._in_units(lead, table) if is_over else lead / self._rollout.lead_unit
        wins = [step.values[WIN] for step in steps], is_forced, 2 * share - 1
        leads = [step.values[LEAD] + step.lead for step in steps], is_forced, last_lead
        near, far = self._rollout.gae_lambda, max(self._rollout.gae_lambda, CONFIG.value_lambda)
        estimates = gae(*wins, near), gae(*leads, near), gae(*wins, far), gae(*leads, far)
        for at, (step, win, lead, far_win, far_lead) in enumerate(
            zip(steps, *estimates, strict=True)
        ):
            is_ending = any(step.endings) or (is_over and at >= len(steps) - LAST_DECISIONS)
            step.advantages = win, lead
            step.returns = step.values[WIN] + far_win, step.values[LEAD] + far_lead, is_ending


def observed(
    encoder: Encoder, table: Playout, moves: list[Move], shown: list[Move], random: Random
) -> tuple[Step, list[Move], Any]:
    """A decision, the moves that it is among, and the observation. `shown` is a teacher's move."""
    moves, observation = sampled(moves, shown, random), table.rules.observe(table.state, table.seat)
    step = Step(encoder.encode(observation, table.seat, moves), 0.0, [0.0] * len(moves))
    if shown:
        step.action = moves.index(shown[0])
    return step, moves, observation


def minibatches(steps: list[Step]) -> list[Minibatch]:
    count, made = max(1, round(len(steps) / CONFIG.minibatch)), []
    for part in filter(None, (steps[at::count] for at in range(count))):
        batch = Batch.of([step.encoding for step in part])
        batch = batch._replace(
            states=batch.states.astype("f4"), relations=batch.relations.astype("f4")
        )
        endings = np.array([ending for step in part for ending in step.endings])
        rows = [(s.action, s.log_prob, s.is_forced, s.advantages, s.returns) for s in part]
        made.append(Minibatch(batch, endings, *map(np.array, zip(*rows, strict=True))))
    return made
