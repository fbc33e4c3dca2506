"""The chance of a match, whose outcomes can be forced, and are recorded."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple, TypeVar

from mypy_extensions import mypyc_attr

from ..errors import IllegalMove, brief
from ..language import tr
from ..values import as_name
from .chance import Chance
from .dice import Die, as_words

T = TypeVar("T")

MOST_NOTED: Final = 200


class Outcome(NamedTuple):
    """One roll, lot or draw of a move."""

    at: int  # among the move's outcomes
    source: str  # a die's text, a bag's name or "lot"
    value: Any
    is_roll: bool
    dealt_to: int = -1  # the seat, if a deck dealt it into a hand
    is_peek: bool = False
    among: tuple[Any, ...] = ()  # what else it might have been


@mypyc_attr(native_class=False)
class Recorded(list[Any]):
    """All the outcomes of a step that was played before, as against some that a user forces."""


class Scripted(Chance):
    """A match's chance for one move: takes given outcomes first, and notes all that came up."""

    def __init__(self, seed: int, index: int, given: Sequence[Any] = ()) -> None:
        super().__init__(seed, index)
        self.given = list(given)  # None leaves that outcome to chance
        self.is_recorded = isinstance(given, Recorded)
        self.outcomes: list[Any] = []
        self.sources: list[tuple[str, list[Any]]] = []  # what each was drawn from, if kept
        self.keeps_sources = False
        self.notes: list[Any] | None = None  # if given, gets an `Outcome` for each but a zone's

    def peek(
        self, items: Sequence[T], count: int = 1, bag: str = "bag", shuffle: int = 0
    ) -> list[T]:
        notes = [] if self.notes is None else self.notes
        earlier = len(notes)
        seen = super().peek(items, count, bag, shuffle)
        notes[earlier:] = [note._replace(is_peek=True) for note in notes[earlier:]]
        return seen

    def _from_bag(self, bag: Any, items: list[Any]) -> int:
        at = super()._from_bag(bag, items)
        self._note(str(bag.name), items[at], False)
        if len(set(map(str, items))) < len(items):  # saved matches have this count in their digests
            bag.shuffles += 1
        return at

    def _rolled(self, die: Die, total: Any) -> Any:
        if isinstance(total, tuple):  # the faces of several dice are written as words
            words = [as_words(faces) for faces in die.totals]
            total = die.totals[words.index(self._forced(as_words(total), words, "die"))]
        else:
            total = self._forced(total, die.totals, "die")
        self._note(die.text, total, True)
        return total

    def _lot(self, cards: list[Any], start: int, end: int, place: str) -> int:
        at = super()._lot(cards, start, end, place)
        others = cards[start:end] if self._needs_others(cards[at]) else []
        card = self._forced(cards[at], others, place)
        return at if card == cards[at] else cards.index(card, start)

    def _from_supply(self, card: Any, listed: Callable[[], list[Any]], place: str) -> Any:
        return self._forced(card, listed() if self._needs_others(card) else [], place)

    def _needs_others(self, card: Any) -> bool:
        """Listing a zone for each draw is slow."""
        return self._is_overruled(card) or self.keeps_sources

    def _is_overruled(self, drawn: Any) -> bool:
        wanted = self._wanted()
        return wanted is not None and as_name(wanted) != as_name(drawn)

    def _order(self, cards: list[Any], place: str) -> list[Any] | None:
        """It is one outcome, a list. A card or a list of cards that is given goes on top."""
        wanted = self._wanted()
        if self.is_recorded and not isinstance(wanted, list):
            return None  # saved when such cards were left loose, as its digests have them
        left, order = super()._order(cards, place) or [], []
        if wanted is not None:
            for card in wanted if isinstance(wanted, list) else [wanted]:
                order.append(_among(card, left, place))
                left.remove(order[-1])
        if self.keeps_sources:
            self.sources.append((place, []))
        self.outcomes.append(order + left)
        return order + left

    def _wanted(self) -> Any:
        at = len(self.outcomes)
        return self.given[at] if at < len(self.given) else None

    def _outcome(self, drawn: T, possible: Sequence[T], source: str) -> T:
        drawn = self._forced(drawn, possible, source)
        self._note(source, drawn, False, tuple(possible[:MOST_NOTED]))
        return drawn

    def _dealt(self, seat: Any, count: int, rolls: bool = False) -> None:
        notes = self.notes or []
        for at in range(max(0, len(notes) - count), len(notes)):
            if isinstance(notes[at], Outcome) and notes[at].is_roll == rolls:
                notes[at] = notes[at]._replace(dealt_to=int(seat))

    def _note(self, source: str, value: Any, is_roll: bool, among: tuple[Any, ...] = ()) -> None:
        if self.notes is not None:
            self.notes.append(Outcome(len(self.outcomes) - 1, source, value, is_roll, among=among))

    def _forced(self, drawn: T, possible: Sequence[T], source: str) -> T:
        if self._is_overruled(drawn):
            drawn = _among(self._wanted(), possible, source)
        if self.keeps_sources:
            self.sources.append((source, list(possible)))
        self.outcomes.append(drawn if type(drawn) is int else as_name(drawn))
        return drawn


def _among(wanted: object, possible: Sequence[T], source: str) -> T:
    name = as_name(wanted)
    for text in (name, name.rpartition(" #")[0]):  # a saved match may have numbered the copies
        for each in possible:
            if as_name(each) == text:
                return each
    if source == "die":  # the faces of several dice, in any order
        listed = wanted if isinstance(wanted, list | tuple) else name.replace(",", " ").split()
        for each in possible:
            if sorted(str(each).split()) == sorted(" ".join(map(str, listed)).split()):
                return each
    shown = list(dict.fromkeys([str(each) for each in possible]))
    if len(shown) > 12:
        shown = [*shown[:6], "…", *shown[-2:]]
    said = tr(
        "The die cannot give {wanted}. It can give {shown}."
        if source == "die"
        else "The {source} cannot give {wanted}. It can give {shown}.",
        source=source,
        wanted=brief(wanted),
        shown=", ".join(shown),
    )
    raise IllegalMove(said)
