"""The questions and steps that wait, as data. What an effect adds comes before what was waiting."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ..errors import RulesError, brief
from ..move import Move
from .piles import HIDDEN

ASKED: Final = "ask"
TOGETHER: Final = "ask_all"
LATER: Final = "later"
LAST_BID: Final = "auction"  # a step that ends one, once all bidders but one have passed
ONE_BID: Final = "auction of one round"
MAX_STEPS: Final = 100_000  # with no decision between them


class Pending:
    """A question, a step or a sealed answer. It never changes, so copies of a state share it."""

    def __init__(self, seat: int, move: Move, how: str) -> None:
        self.seat = seat
        self.move = move
        self.how = how
        self.is_a_step = how != ASKED and how != TOGETHER


class Agenda:
    def __init__(self, items: list[Pending], sealed: list[Pending]) -> None:
        self.items = items
        self.sealed = sealed  # answers to a question that others have yet to answer
        self.added = 0  # by the step in hand
        self.draft: Move | None = None  # what the decider has chosen of a move so far

    def copy(self) -> Agenda:
        other = Agenda(self.items.copy(), self.sealed.copy())
        other.draft = self.draft
        return other

    def add(self, seat: int, move: Move, how: str) -> None:
        self.items.insert(self.added, Pending(seat, move, how))
        self.added += 1

    def first_question(self) -> Pending:
        first = self.items[0]
        if first.is_a_step:
            raise RulesError(
                f"The step {brief(first.move.kind)} is due, and nothing has run it. "
                "Loop over turns.resolve(move) in apply(), or over turns.resolve() in setup()."
            )
        return first

    def answer(self, seat: int, move: Move) -> list[Pending]:
        """The moves that are to be carried out now."""
        asked, self.added = self.items.pop(0) if self.items else None, 0
        answer = Pending(seat, move, ASKED)
        if asked is None or asked.how != TOGETHER:
            return [answer]
        self.sealed.append(answer)
        if self.items and self._goes_with(self.items[0], asked):
            return []
        answers, self.sealed = self.sealed, []
        return answers

    def _goes_with(self, item: Pending, asked: Pending) -> bool:
        """Whether it is the same question, put with it to a seat that has yet to answer."""
        answered = [answer.seat for answer in self.sealed]
        return item.how == TOGETHER and item.move == asked.move and item.seat not in answered

    def steps(self, due: list[Pending]) -> Iterator[tuple[int, Move]]:
        self.added = 0
        for item in due:
            yield item.seat, item.move
        count = 0
        while self.items and self.items[0].is_a_step:
            item = self.items.pop(0)
            self.added = 0
            count += 1
            if count > MAX_STEPS:
                raise RulesError(f"The step {brief(item.move.kind)} goes on for ever.")
            yield item.seat, item.move
        self.added = 0

    def cancel(self, seat: int, kind: str) -> None:
        for at, item in enumerate(self.items):
            if item.seat == seat and item.move.kind == kind:
                while self._is_at(at, item):
                    self._remove(at)
                return

    def drop_questions(self, seat: int) -> None:
        for at in range(len(self.items) - 1, -1, -1):
            if self.items[at].seat == seat and not self.items[at].is_a_step:
                self._remove(at)

    def _is_at(self, at: int, item: Pending) -> bool:
        if at >= len(self.items):
            return False
        return self.items[at].seat == item.seat and self.items[at].move == item.move

    def _remove(self, at: int) -> None:
        self.items.pop(at)
        if at < self.added:
            self.added -= 1

    def hide(self, seat: int) -> None:
        for at, answer in enumerate(self.sealed):
            if answer.seat != seat:
                self.sealed[at] = Pending(answer.seat, Move(HIDDEN), ASKED)

    def hidden(self) -> list[int]:
        return [at for at, answer in enumerate(self.sealed) if answer.move.kind == HIDDEN]

    def ask_again(self, at: int) -> list[Pending]:
        """Go back to when this answer was to be given. Returns the answers, for `put_back`."""
        answers, self.sealed = self.sealed, self.sealed[:at]
        self.items.insert(0, Pending(answers[at].seat, self.items[0].move, TOGETHER))
        return answers

    def put_back(self, answers: list[Pending], at: int, move: Move) -> None:
        answers[at] = Pending(self.items.pop(0).seat, move, ASKED)
        self.sealed = answers
