"""Any game as an environment of PettingZoo's agent-environment cycle."""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..api.game import Game
from ..api.glance import random_games
from ..core.errors import IllegalMove, PlaytestError, brief
from ..core.log import SILENT
from ..core.move import Move
from ..core.play.outcomes import is_finished
from ..core.play.playout import dealt
from ..encoding.encoder import Encoder
from ..encoding.reader import LARGEST
from ..encoding.survey import surveyed

MOST_NUMBERED = 2000  # moves that have an action of their own
SPARE = 32  # actions, beyond twice the most moves that were met at once


class Environment(AECEnv):
    """A move that random games often offer always has the same action. Any other gets one that is
    free at that decision, so `moves` says what each action means now."""

    def __init__(self, game: Game, actions: int | None) -> None:
        super().__init__()
        self.metadata = {"name": game.name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = "ansi"
        self._rules, vocabulary = game.new_rules(), surveyed(game).vocabulary
        self._encoder = Encoder(vocabulary, self._rules)
        self.features = vocabulary.of_states
        numbered, widest = _usual_moves(game)
        self._size = actions or len(numbered) + 2 * widest + SPARE
        self._numbers = {text: at for at, text in enumerate(numbered[: self._size])}
        self.possible_agents = [f"player_{seat}" for seat in range(game.seats)]
        self.action_spaces = {agent: spaces.Discrete(self._size) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._space() for agent in self.possible_agents}
        self.moves: dict[int, Move] = {}
        self._seed, self._index = 0, -1

    def _space(self) -> Any:
        numbers = spaces.Box(-LARGEST, LARGEST, (len(self.features),), np.float32)
        mask = spaces.Box(0, 1, (self._size,), np.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """With no seed, it deals the next game of the last one."""
        self._seed, self._index = (self._seed, self._index + 1) if seed is None else (int(seed), 0)
        self._table = dealt(self._rules, self._seed, self._index)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self._follow_the_table()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self.possible_agents.index(agent), np.zeros(self._size, np.int8)
        if seat == self._table.seat:
            mask[list(self.moves)] = 1
        numbers = self._encoder.read(self._rules.observe(self._table.state, seat), seat)
        row = np.clip(numbers, -LARGEST, LARGEST).astype("f4")
        return {"observation": row, "action_mask": mask}

    def step(self, action: Any) -> None:
        if self._index < 0:
            raise PlaytestError("No game has been dealt. Call env.reset() first.")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if not any(action == legal for legal in self.moves):
            raise IllegalMove(f"The action {brief(action)} is not legal now: see the action_mask.")
        self._cumulative_rewards[agent] = 0.0
        self._table.play(self.moves[int(action)], SILENT)
        self._follow_the_table()
        self._accumulate_rewards()

    def render(self) -> str:
        table = self._table
        seen = self._rules.observe(table.state, table.seat)
        return str(self._rules.position(seen))

    def close(self) -> None:
        """It holds nothing open."""

    def _follow_the_table(self) -> None:
        table, result = self._table, self._table.result
        self.agent_selection: str = self.possible_agents[table.seat]
        self.terminations = dict.fromkeys(self.agents, is_finished(table))
        self.truncations = dict.fromkeys(self.agents, result is not None and not is_finished(table))
        if is_finished(table):
            shares: Any = result
            self.rewards = dict(zip(self.agents, map(float, shares), strict=True))
        self.moves = self._numbered(table.legal())

    def _numbered(self, legal: list[Move]) -> dict[int, Move]:
        if len(legal) > self._size:
            raise PlaytestError(
                f"There are {len(legal):,} legal moves, and only {self._size:,} actions. "
                "Give as_pettingzoo a larger number of actions."
            )
        moves, others = dict[int, Move](), []
        for move in legal:
            if (action := self._numbers.get(str(move))) is None:
                others.append(move)
            else:
                moves[action] = move
        free = [action for action in reversed(range(self._size)) if action not in moves]
        return moves | dict(zip(free, others, strict=False))


def _usual_moves(game: Game) -> tuple[list[str], int]:
    """The texts of those that are most often on offer, and the most that were on offer at once."""
    offered, widths = Counter[str](), [1]

    def note(table: Any, moves: list[Move], move: Move) -> bool:
        offered.update(map(str, moves))
        widths.append(len(moves))
        return len(offered) > 20 * MOST_NUMBERED

    list(random_games(game, note))
    return sorted(text for text, _ in offered.most_common(MOST_NUMBERED)), max(widths)
