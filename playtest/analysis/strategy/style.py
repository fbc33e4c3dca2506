"""A player's style: the kinds of move that it makes, what it looks for, and its ways to win."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import nan

import pandas as pd

from ...core.language import Term, listed, tr, trn
from .observing import Notes
from .phrases import Phrase
from .plans import Plan, plans_of
from .preferences import FEWEST, PLAIN, Menus, Preference, preferences

MOST_KINDS = 5
SELDOM = 0.05  # times a game


class Style:
    """`others` are the bot or the people that it is set beside, by name."""

    def __init__(self, notes: Notes, others: dict[str, Notes], phrases: Sequence[Phrase]) -> None:
        self._others, self._times = others, _times_a_game(notes)
        self._kinds = [kind for kind, times in self._times.items() if times >= SELDOM][:MOST_KINDS]
        self._likes = [like for k in self._kinds for like in preferences(notes.choices, k, phrases)]
        self._plans = plans_of(notes.seats)

    def tables(self) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        times = {name: _times_a_game(each) for name, each in self._others.items()}
        kinds = pd.DataFrame({"a_game": self._times, **times}).fillna(0.0).rename_axis("kind")
        likes = [
            [like.kind, like.words, *like.habit[:2], *self._shares_of_others(like).values()]
            for like in self._likes
        ]
        plans = [[", ".join(dict(each.moves)), each.share] for each in self._plans or ()]
        return (
            kinds,
            pd.DataFrame(likes, columns=["kind", "prefers", "share", "chance", *self._others]),
            pd.DataFrame(plans, columns=["plan", "share"]).set_index("plan"),
        )

    def of_kinds(self) -> list[str]:
        said = []
        if len(self._times) > 1:
            each = listed(_so_often(kind, self._times[kind]) for kind in self._kinds)
            said.append(tr("In a game, a seat chooses {moves}.", moves=each))
            for name, notes in self._others.items():
                times = _times_a_game(notes)
                kinds = list(dict.fromkeys([*self._kinds, *list(times)[:2]]))
                each = listed(_so_often(kind, times.get(kind, 0.0)) for kind in kinds)
                said.append(tr("For {who}, it is {moves}.", who=Term(name), moves=each))
        for kind in self._kinds:
            if likes := [self._of_like(like) for like in self._likes if like.kind == kind]:
                likes_said = tr(", and then ").join(likes)
                said.append(tr('With "{kind}" it prefers {likes}.', kind=kind, likes=likes_said))
        return said

    def _of_like(self, like: Preference) -> str:
        figures = tr(
            "{share:.0f} times in 10, where chance gives {chance:.0f}",
            share=10 * like.habit.share,
            chance=10 * like.habit.chance,
        )
        for name, share in self._shares_of_others(like).items():
            if abs(share - like.habit.share) >= PLAIN / 2:
                figures += tr(" and {who} {share:.0f}", who=Term(name), share=10 * share)
        return f"{like.words} ({figures})"

    def _shares_of_others(self, like: Preference) -> dict[str, float]:
        found = {}
        for name, notes in self._others.items():
            habit = Menus(notes.choices, like.kind).habit(like.relation, like.sign)
            found[name] = habit.share if habit.choices >= FEWEST // 2 else nan
        return found

    def of_plans(self) -> str:
        if self._plans is None:
            return ""
        if not self._plans:
            return tr("Its winners all play much alike, so it has found one way to win.")
        plans = tr("; ").join(map(_of_plan, self._plans))
        return tr("It wins in {n} ways: {plans}.", n=len(self._plans), plans=plans)


def _of_plan(plan: Plan) -> str:
    moves = listed(_so_often(move, times) for move, times in plan.moves)
    return tr("{share:.0%} of its wins have {moves}", share=plan.share, moves=moves)


def _times_a_game(notes: Notes) -> dict[str, float]:
    """The commonest first."""
    times = Counter[str]()
    for (words, _), taken in notes.taken.items():
        times[words[0]] += taken
    return {kind: each / len(notes.seats) for kind, each in times.most_common()}


def _so_often(move: str, times: float) -> str:
    if times < 0.95:
        return tr('"{move}" {times:.1f} times', move=move, times=times)
    return trn('"{move}" {n} time', '"{move}" {n} times', round(times), move=move)
