"""Tree search guided by a learned player: PUCT (Silver and others, 2017), over imagined deals.

The policy says which moves to look at, and the values judge where a line stops, which is never in
the middle of a turn. Where there are secrets or more than two sides, the tree has only the
searching seat's decisions, and the policy plays the others.
"""

from __future__ import annotations

from math import sqrt
from time import perf_counter
from typing import TYPE_CHECKING, Any

from ..bots.options import MctsOptions
from ..bots.trained import EXPERT, Trained, level_is_not_saved
from ..core.bot import Bot, Reason
from ..core.chance.chance import SPAN, Luck
from ..core.chance.scripted import Scripted
from ..core.language import translatable
from ..core.log import SILENT
from ..core.move import Move
from ..core.params import param
from ..core.play.outcomes import lead_of, outcome_of
from ..core.play.playout import Playout
from ..core.rules import Rules
from ..core.watching import has_secrets
from .choosing import LEAD, WIN, drawn, exp_below_zero, softmax

if TYPE_CHECKING:
    from .player import Learned

C_PUCT = 1.5
FIRST_PLAY = 0.2  # an untried move is taken to be this much worse than its node
LEAD_SHARE = 0.1  # of a value; the rest is the win, from -1 to 1
WIDEST = 24  # moves of a node: those that the policy likes best
MOST_ITERATIONS = 1_000_000


class SearchOptions(MctsOptions):
    iterations: int = param(100, range=(2, MOST_ITERATIONS), help="Lines tried for each decision")
    depth: int = param(60, range=(1, 1000), help="The most decisions in one line")


class Node:
    """Its values are those of the searching seat. `sign` is -1 where a rival decides."""

    def __init__(self, moves: list[Move], logits: list[float], value: float, sign: int) -> None:
        best = sorted(range(len(moves)), key=logits.__getitem__, reverse=True)[:WIDEST]
        self.moves, self.priors = (
            [moves[at] for at in best],
            softmax([logits[at] for at in best], "medium"),
        )
        self.visits, self.totals = [0] * len(best), [0.0] * len(best)
        self.offered, self.value, self.sign = moves.copy(), value, sign
        self.children: dict[Any, Node] = {}  # by all that has happened since

    def select(self) -> int:
        count = sum(self.visits)
        untried = self.sign * (self.value + sum(self.totals)) / (count + 1) - FIRST_PLAY
        explore, best, highest = C_PUCT * sqrt(count + 1), 0, -1e300
        for at, visits in enumerate(self.visits):
            mean = self.sign * self.totals[at] / visits if visits else untried
            bound = mean + explore * self.priors[at] / (visits + 1)
            if bound > highest:
                best, highest = at, bound
        return best


class Search:
    """One decision."""

    def __init__(
        self, guide: Learned, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> None:
        self._guide, self._rules, self._observation, self._luck = guide, rules, observation, luck
        self._seat, self._seed = rules.player(observation), int(luck.random() * SPAN)
        state = rules.determinize(observation, luck)
        teams = rules.teams(state)
        self._signs = {self._seat: 1}
        if len(set(teams)) <= 2 and not has_secrets(rules, state, self._seat):
            self._signs = {at: 1 if t == teams[self._seat] else -1 for at, t in enumerate(teams)}
        self.root = self._node(observation, state, self._seat, moves)

    def run(self, iterations: int, depth: int, deadline: float) -> None:
        for iteration in range(iterations):
            if perf_counter() > deadline:
                return
            chance = Scripted(self._seed, iteration)
            state = self._rules.determinize(self._observation, self._luck)
            path, value = self._descend(Playout(self._rules, state, chance), chance, depth)
            for node, at in path:
                node.visits[at] += 1
                node.totals[at] += value

    def _descend(
        self, table: Playout, chance: Scripted, depth: int
    ) -> tuple[list[tuple[Node, int]], float]:
        node, path, is_new = self.root, [], False
        while True:
            seat, at = table.seat, node.select()
            path.append((node, at))
            chance.outcomes.clear()
            table.play(node.moves[at], SILENT)
            played, moves = self._to_next_node(table)
            if not moves:
                share, lead = outcome_of(table, self._seat)
                return path, self._value(2 * share - 1, lead / self._guide.history.lead_unit)
            key = at, repr(chance.outcomes), repr(played)
            child = node.children.get(key)
            if child is None or child.offered != moves:
                seen = self._rules.observe(table.state, table.seat)
                child = node.children[key] = self._node(seen, table.state, table.seat, moves)
                is_new = True
            node = child
            if len(path) >= depth or (
                is_new and (table.seat != seat or played or table.seats == 1)
            ):
                return path, node.value

    def _to_next_node(self, table: Playout) -> tuple[list[Move], list[Move]]:
        """The choices that the policy made on the way, and the moves there, if the game goes on."""
        played: list[Move] = []
        while table.result is None and table.played < 2000:
            moves = table.legal()
            if len(moves) > 1 and table.seat in self._signs:
                return played, moves
            if len(moves) > 1:
                seen = self._rules.observe(table.state, table.seat)
                standing = self._rules.standing(table.state)
                logits = self._guide.assess(self._rules, seen, moves, self._luck, standing)[0]
                played.append(moves[drawn(logits, self._guide.reach, "hard", self._luck)])
            table.play(played[-1] if len(moves) > 1 else moves[0], SILENT)
        return played, []

    def _node(self, observation: Any, state: Any, seat: int, moves: list[Move]) -> Node:
        guide, sign = self._guide, self._signs[seat]
        standing = self._rules.standing(state)
        logits, values = guide.assess(self._rules, observation, moves, self._luck, standing)
        lead = lead_of(self._rules, standing, seat, state)
        value = self._value(_tanh(values[WIN]), values[LEAD] + lead / guide.history.lead_unit)
        return Node(moves, logits, sign * value, sign)

    def _value(self, win: float, lead: float) -> float:
        return win + LEAD_SHARE * self._guide.history.agreement * lead


def _tanh(value: float) -> float:
    odds = exp_below_zero(-2 * abs(value))
    return (1 - odds) / (1 + odds) * (1 if value > 0 else -1)


class GuidedSearch(Trained):
    """With `seconds` and no `iterations`, it thinks for that long."""

    Options = SearchOptions

    def __init__(self, guide: Learned, **options: object) -> None:
        super().__init__(**options)
        self.guide, self._given = guide, options

    @property
    def name(self) -> str:
        given = [f",{key}={getattr(self.options, key)}" for key in sorted(self._given)]
        return "mcts:policy=learned" + "".join(given) if given else f"learned:level={EXPERT}"

    @property
    def digest(self) -> str:
        return self.guide.digest

    @property
    def trained_on(self) -> str:
        return self.guide.trained_on

    def at_level(self, level: str) -> Any:
        return self.guide.at_level(level)

    def save(self, path: object, *, overwrite: bool = False) -> None:
        raise level_is_not_saved(EXPERT)

    def __repr__(self) -> str:
        return f"<Learned player of {self.trained_on} that thinks ahead: {self.name}>"

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        return self.reasons(rules, observation, moves, luck)[0].move

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        options, began = self.options, perf_counter()
        is_timed = options.seconds and "iterations" not in self._given
        search = Search(self.guide, rules, observation, moves, luck)
        deadline = began + (options.seconds or float("inf"))
        search.run(MOST_ITERATIONS if is_timed else options.iterations, options.depth, deadline)
        root, count = search.root, max(1, sum(search.root.visits))
        why = translatable("The share of its {n} look-aheads that it spent on this move")
        ranked = sorted(zip(root.moves, root.visits, strict=True), key=lambda each: -each[1])
        return [Reason(move, visits / count, why, n=count) for move, visits in ranked]

    def _within(self, seconds: float) -> Bot:
        return GuidedSearch(self.guide, **{**self._given, "seconds": seconds})

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.guide, self._given)


def _rebuilt(guide: Learned, options: dict[str, object]) -> GuidedSearch:
    return GuidedSearch(guide, **options)
