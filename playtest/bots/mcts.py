"""Monte Carlo tree search for any game, from one seat's observation alone.

The root halves its candidates in stages (Karnin and others, 2013). In each sweep every candidate
meets the same deal and the same dice, so a few rollouts tell them apart. Below the root is an
information-set tree (Cowling and others, 2012), whose nodes are move sequences and not states.
"""

from __future__ import annotations

from math import inf, sqrt
from time import perf_counter
from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from ..core.bot import Bot, Reason
from ..core.chance.chance import SPAN, Chance, Luck, rewind
from ..core.language import translatable
from ..core.log import SILENT
from ..core.move import Move
from ..core.params import Params
from ..core.play.playout import Playout
from ..core.result import Unfinished
from ..core.rules import Rules
from .options import MctsOptions
from .random import RandomBot
from .solver import safest
from .wrapping import as_bot

# Visits before a node grows children. A game's own policy beats a young subtree; chance does not.
RIPE_WITH_POLICY: Final = 48
RIPE_WITHOUT: Final = 2
EVIDENCE: Final = 0.75  # standard errors by which a move must beat the policy's own
SOLVER_MOVES: Final = 80  # for each iteration of the budget


class Node:
    def __init__(self) -> None:
        self.children: dict[Move, Node] = {}
        self.visits = 0
        self.offered = 0  # visits to its parent in which it was legal
        self.total = 0.0  # for the seat that chose it


class Candidate:
    def __init__(self, move: Move) -> None:
        self.move = move
        self.node = Node()
        self.values: list[float] = []  # one a sweep

    def gain_over(self, other: Candidate) -> tuple[float, float]:
        """The mean difference over this candidate's sweeps, and its standard error."""
        count, total, squares = len(self.values), 0.0, 0.0
        for sweep in range(count):
            gain = self.values[sweep] - other.values[sweep]
            total, squares = total + gain, squares + gain * gain
        variance = max(0.0, squares - total * total / count) / max(1, count - 1)
        return total / count, sqrt(variance / count)


def reasons_of(ranked: list[Candidate]) -> list[Reason]:
    why = translatable("Its mean result in {n} look-aheads, against the best move's")
    return [
        Reason(each.move, each.gain_over(ranked[0])[0], why, n=len(each.values))
        for each in ranked
        if each.values
    ]


@mypyc_attr(allow_interpreted_subclasses=True)
class Mcts(Bot):
    """Searches ahead, with the game's own `greedy` and `evaluate` where it has them."""

    Options: ClassVar[type[Params]] = MctsOptions

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self._rules: Rules[Any] | None = None
        self._policy: Bot | None = None

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        ranked = self._search(rules, observation, luck).rank(moves)
        order = [candidate.move for candidate in ranked]
        if self.options.seconds:
            return order[0]
        return safest(rules, observation, order, SOLVER_MOVES * self.options.iterations)

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        return reasons_of(self._search(rules, observation, luck).rank(moves))

    def _search(self, rules: Rules[Any], observation: Any, luck: Luck) -> Search:
        if rules is not self._rules:
            own = rules.bots().get("greedy")
            self._rules, self._policy = rules, None if own is None else as_bot(own)
        options = self.options
        search = Search(rules, observation, self._policy, luck, options.iterations, options.depth)
        search.deadline = perf_counter() + (options.seconds or inf)
        return search

    def _within(self, seconds: float) -> Bot:
        return type(self)(**{**vars(self.options), "seconds": seconds})


class Search:
    """One decision."""

    def __init__(
        self,
        rules: Rules[Any],
        observation: Any,
        policy: Bot | None,
        luck: Luck,
        iterations: int,
        depth: int,
    ) -> None:
        self.rules = rules
        self.observation = observation
        self.seat = rules.player(observation)
        self.guided = policy is not None
        self.policy: Bot = RandomBot() if policy is None else policy
        self.looks: bool = type(self.policy).looks
        self.luck = luck
        self.seed = int(luck.random() * SPAN)
        self.left = iterations
        self.depth = depth
        self.last_round = -1  # where rollouts stop; the first one settles it for all
        self.deadline = inf
        self.scale = 1.0  # of the evaluation: what a win adds, and how far to explore

    def rank(self, moves: list[Move]) -> list[Candidate]:
        """The moves, best first."""
        usual = self.luck.pick(moves)
        if self.guided:
            seen = self.rules.observe(
                self.rules.determinize(self.observation, self.luck), self.seat
            )
            own = self.policy.choose(self.rules, seen, moves.copy(), Luck(self.seed, 0))
            usual = own if own in moves else usual
        default = Candidate(usual)
        rivals = [Candidate(move) for move in moves if move != usual]
        out: list[Candidate] = []
        while rivals and len(rivals) >= self.left:  # too small a budget to try every move
            out.append(rivals.pop(int(self.luck.random() * len(rivals))))
        if rivals:
            self.measure_scale(default)
        while rivals:
            stages = 1 + (len(rivals) - 1).bit_length()
            for _ in range(max(1, self.left // stages // (len(rivals) + 1))):
                self.sweep([default, *rivals])
                if perf_counter() > self.deadline:
                    self.left = 0
                    break
            gains = sorted([(-rivals[at].gain_over(default)[0], at) for at in range(len(rivals))])
            rivals = [rivals[at] for _, at in gains]
            kept = min((len(rivals) + 1) // 2, self.left - 1)
            if len(rivals) == 1 or kept < 1:
                break
            rivals, out = rivals[:kept], rivals[kept:] + out
        if rivals:
            gain, error = rivals[0].gain_over(default)
            if gain > (EVIDENCE * error if self.guided else 0.0) + 1e-9:
                return [rivals[0], default, *rivals[1:], *out]
        return [default, *rivals, *out]

    def measure_scale(self, default: Candidate) -> None:
        """How far one rollout moves the evaluation. It also settles where rollouts stop."""
        start = self.rules.determinize(self.observation, self.luck)
        table = Playout(self.rules, self.rules.copy(start), Chance(self.seed, 0))
        table.play(default.move, SILENT)
        self.roll_out(table, Luck(self.seed, 0))
        before, after = self.rules.standing(start), self.rules.standing(table.state)
        for seat in range(table.seats):
            self.scale = max(self.scale, abs(float(after[seat]) - float(before[seat])))

    def sweep(self, candidates: list[Candidate]) -> None:
        number = len(candidates[0].values) + 1
        dealt = self.rules.determinize(self.observation, self.luck)
        chance, luck = Chance(self.seed, number), Luck(self.seed, number)
        for candidate in candidates:
            rewind(chance)
            table = Playout(self.rules, self.rules.copy(dealt), chance)
            table.play(candidate.move, SILENT)
            candidate.values.append(self.iterate(table, candidate.node, luck))
        self.left -= len(candidates)

    def iterate(self, table: Playout, node: Node, luck: Luck) -> float:
        """Down the tree, on to the horizon, and back up. Returns the searching seat's value."""
        path: list[tuple[Node, int]] = [(node, self.seat)]
        ripe = RIPE_WITH_POLICY if self.guided else RIPE_WITHOUT
        while node.visits >= ripe and self.goes_on(table):
            seat, move = table.seat, self.select(table, node, luck)
            node = node.children[move]
            path.append((node, seat))
            table.play(move, SILENT)
        self.roll_out(table, luck)
        values: dict[int, float] = {}
        for visited, seat in path:
            if seat not in values:
                values[seat] = self.value(table, seat)
            visited.visits += 1
            visited.total += values[seat]
        return values[self.seat]

    def select(self, table: Playout, node: Node, luck: Luck) -> Move:
        """By upper confidence bound. A policy's move comes first, and others are let in slowly."""
        moves = table.legal()
        usual = table.ask_among(moves, self.policy, self.looks, luck)
        tried = [move for move in moves if move in node.children]
        for move in tried:
            node.children[move].offered += 1
        if len(tried) < len(moves):
            if usual in tried and self.guided and RIPE_WITH_POLICY * len(tried) ** 2 >= node.visits:
                return self.most_promising(node, tried)
            fresh = [move for move in moves if move not in node.children]
            move = usual if usual in fresh else self.luck.pick(fresh)
            node.children[move] = Node()
            return move
        return self.most_promising(node, tried)

    def most_promising(self, node: Node, moves: list[Move]) -> Move:
        best, highest = moves[0], -1e300
        for move in moves:
            child = node.children[move]
            # A fourth root where UCB has a logarithm: sqrt rounds alike on every platform.
            doubt = sqrt(sqrt(child.offered + 1) / child.visits)
            bound = child.total / child.visits + self.scale * doubt
            if bound > highest:
                best, highest = move, bound
        return best

    def goes_on(self, table: Playout) -> bool:
        if table.result is not None or table.played >= 4 * self.depth:
            return False
        return self.last_round < 0 or table.round <= self.last_round

    def roll_out(self, table: Playout, luck: Luck) -> None:
        """Rollouts stop when one same round ends, so that each has had as many turns."""
        while self.goes_on(table):
            if self.last_round < 0 and table.played >= self.depth:
                self.last_round = table.round
            table.play(table.ask(self.policy, self.looks, luck), SILENT)
        if self.last_round < 0:
            self.last_round = table.round + self.depth

    def value(self, table: Playout, seat: int) -> float:
        value, result = self.rules.evaluate(table.state, seat), table.result
        if result is None or isinstance(result, Unfinished):
            return value
        fair = 1 / max(2, len(set(self.rules.teams(table.state))))
        return value + 2 * self.scale * (float(result[seat]) - fair)
