"""Reading a die from its text or its faces. Sums and pools are worked out by icepool."""

from __future__ import annotations

import operator
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from math import comb
from typing import Any, NamedTuple

from ..errors import ParameterError, brief
from ..language import language, tr
from ..values import as_whole

MAX_DICE = 20
MAX_SIDES = 1000
MAX_TOTALS = 1000
MAX_VALUE = 100_000
MAX_TEXT = 100_000
MAX_KEPT = 600  # dice times totals of one, where some are kept: more takes icepool seconds
EXTRA_ROLLS, MAX_EXTRA_ROLLS = 3, 10  # of one exploding die

Weights = dict[Any, int]

HOW = "Write it as d6, 2d6, d8+1, 4d6kh3, 3d6>=5, d6!, or as its faces, [1,1,2,3,5,8]."
_SYMBOL = r"[^\W\d_]\w{0,29}|[^\x00-\x7f\s]{1,8}"
_SYMBOLS = re.compile(rf"(?:{_SYMBOL})(?:\+(?:{_SYMBOL})){{0,9}}")
_TESTS = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}
_FACE = re.compile(r"([^:]+)(?::(\d{1,80}))?")
_TERM = re.compile(
    rf"""(?P<sign>[-+]?) (?:
        (?P<count>\d{{0,9}}) (?: d(?P<sides>\d{{1,9}}|%|f) | d?\[(?P<faces>[^][]*)\] )
        (?P<explodes>!(?:max(?P<extra>\d{{1,9}}))?)?
        (?: (?P<keep>[kd][hl]|k)(?P<kept>\d{{0,9}}) )?
        (?: (?P<test>[<>]=?|=)(?P<against>-?\d{{1,9}}|{_SYMBOL}) )?
      | (?P<bonus>\d{{1,9}}) )""",
    re.VERBOSE | re.IGNORECASE,
)


class Unusable(Exception):
    """Why a die cannot be used."""


class Term(NamedTuple):
    """Some dice of one kind, and what is made of them."""

    sign: int
    dice: int
    faces: Weights  # of one die
    extra: int  # rolls that an exploding die may add
    keep: str  # "kh", "kl" or ""
    kept: int
    test: str  # a comparison, if successes are counted
    against: Any
    text: str


def read(die: object) -> tuple[str, Weights]:
    """The die's usual spelling, and the weight of each outcome."""
    try:
        if isinstance(die, str):
            return _read_text(die)
        if isinstance(die, Mapping):  # an icepool die is a mapping of totals to weights
            return _read_faces(die.items())
        if isinstance(die, Iterable) and not isinstance(die, bytes):
            return _read_faces((face, 1) for face in die)
        raise Unusable(f"it is neither text nor faces. {HOW}")
    except Unusable as reason:
        said = f"{brief(die)} is not a usable die: {reason}"
        if language() != "en":  # the reasons are for those who write rules
            said = tr("{die} is not a usable die. Try d6, 2d6, d8+1 or [1,1,2,3].", die=brief(die))
        raise ParameterError(said) from None


def has_symbols(outcomes: Iterable[Any]) -> bool:
    return any(type(outcome) is not int for outcome in outcomes)


def _read_faces(faces: Iterable[tuple[object, object]]) -> tuple[str, Weights]:
    weights: Counter[Any] = Counter()
    for seen, (face, times) in enumerate(faces):
        total, weight = as_whole(face), as_whole(times)
        is_symbol = total is None and isinstance(face, str) and _SYMBOLS.fullmatch(face)
        if seen >= MAX_TOTALS:
            raise Unusable(f"it has more than {MAX_TOTALS:,} faces.")
        if not is_symbol and (total is None or abs(total) > MAX_VALUE):
            raise Unusable(
                f"its faces must be whole numbers within ±{MAX_VALUE:,}, or symbols of one word."
            )
        if weight is None or not 0 <= weight < 10**80:
            raise Unusable("the weight of a face must be a whole number of 0 to 80 digits.")
        if weight:
            weights[str(face) if is_symbol else total] += weight
    if not weights:
        raise Unusable(f"it has no faces. {HOW}")
    order = sorted(weights, key=by_face)
    if weights.total() <= 40:
        written = [str(face) for face in order for _ in range(weights[face])]
    else:
        written = [f"{face}:{weights[face]}" for face in order]
    return f"[{','.join(written)}]", weights


def by_face(outcome: Any) -> Any:
    """Numbers come before symbols."""
    if isinstance(outcome, tuple):
        return [by_face(face) for face in outcome]
    return isinstance(outcome, str), outcome


def _read_text(die: str) -> tuple[str, Weights]:
    if len(die) > MAX_TEXT:
        raise Unusable(f"it is longer than {MAX_TEXT:,} characters.")
    text = " ".join(die.replace("≥", ">=").replace("≤", "<=").replace("−", "-").split())
    text = re.sub(r" ?([-+,:\[\]<>=!]|(?<![^\W\d])(?:[dD]|[kKdD][hHlL])(?![^\W\d])) ?", r"\1", text)
    rolls, bonus, at = [], 0, 0
    while at < len(text):
        term = _TERM.match(text, at)
        if term is None or (at and not term["sign"]):
            raise Unusable(f"it cannot be read. {HOW}")
        at = term.end()
        if term["bonus"]:
            bonus += int(term[0])
        else:
            rolls.append(_roll(term))
        if sum(roll.dice for roll in rolls) > MAX_DICE:
            raise Unusable(f"roll 1 to {MAX_DICE} dice, of 1 to {MAX_SIDES:,} sides.")
    if not rolls:
        raise Unusable(f"it cannot be read. {HOW}")
    spelt = "".join(roll.text for roll in rolls).removeprefix("+") + (f"{bonus:+}" if bonus else "")
    return spelt, _weights(rolls, bonus)


def _one_die(term: re.Match[str]) -> tuple[str, Weights]:
    if term["faces"] is not None:
        faces = [_FACE.fullmatch(face) for face in term["faces"].split(",")]
        if not all(faces):
            raise Unusable(f"its faces must be whole numbers or symbols. {HOW}")
        return _read_faces((face[1], int(face[2] or 1)) for face in faces if face)
    if term["sides"].lower() == "f":
        return "dF", dict.fromkeys((-1, 0, 1), 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    if not 1 <= sides <= MAX_SIDES:
        raise Unusable(f"roll 1 to {MAX_DICE} dice, of 1 to {MAX_SIDES:,} sides.")
    return f"d{sides}", dict.fromkeys(range(1, sides + 1), 1)


def _roll(term: re.Match[str]) -> Term:
    dice, (die, faces) = int(term["count"] or 1), _one_die(term)
    if not 1 <= dice <= MAX_DICE:
        raise Unusable(f"roll 1 to {MAX_DICE} dice, of 1 to {MAX_SIDES:,} sides.")
    text = f"{term['sign'] or '+'}{dice if dice > 1 else ''}{die}"
    extra = int(term["extra"] or EXTRA_ROLLS) if term["explodes"] else 0
    if term["explodes"]:
        if not 1 <= extra <= MAX_EXTRA_ROLLS:
            raise Unusable(f"a die may explode 1 to {MAX_EXTRA_ROLLS} times.")
        text += "!" if extra == EXTRA_ROLLS else f"!max{extra}"
    keep, kept = (term["keep"] or "").lower(), int(term["kept"] or 1)
    if keep:
        if keep[0] == "d":  # dropping the lowest is keeping the highest
            keep, kept = "kh" if keep == "dl" else "kl", dice - kept
        if not 1 <= kept <= dice:
            raise Unusable(f"it must keep 1 to {dice} of its dice.")
        keep = "kh" if keep == "k" else keep
        text += f"{keep}{kept}"
    test, against = term["test"] or "", term["against"]
    if test:
        against = against if as_whole(against) is None else as_whole(against)
        text += f"{test}{against}"
    sign = -1 if term["sign"] == "-" else 1
    return Term(sign, dice, faces, extra, keep, kept if keep else dice, test, against, text)


def _weights(rolls: list[Term], bonus: int) -> Weights:
    for roll in rolls:
        _check_symbols(roll)
    first = rolls[0]
    if any(has_symbols(roll.faces) and not roll.test for roll in rolls):
        if len(rolls) > 1 or bonus or first.sign < 0:
            raise Unusable("symbols cannot be added. Count one of them, as in 3[hit,miss]=hit.")
        return _handfuls(first)
    if len({bool(roll.test) for roll in rolls}) > 1:
        raise Unusable("a comparison counts the dice just before it. Give each kind its own.")
    _check_size(rolls, bonus)
    if len(rolls) == 1 and first.dice == 1 and not first.extra and not first.test:
        return {first.sign * total + bonus: weight for total, weight in first.faces.items()}
    total: Any = bonus
    for roll in rolls:
        total += roll.sign * _total(roll)
    return dict(total.items())


def _check_symbols(roll: Term) -> None:
    if has_symbols(roll.faces) and (roll.extra or roll.keep or roll.test not in ("", "=")):
        raise Unusable("symbols have no high or low. Count one of them, as in 3[hit,miss]=hit.")
    if isinstance(roll.against, str) and not any(_successes(roll, face) for face in roll.faces):
        raise Unusable(f"none of its faces shows {brief(roll.against)}.")
    if roll.test and roll.keep and roll.extra:
        raise Unusable("successes are not counted among exploding dice of which some are kept.")


def _check_size(rolls: list[Term], bonus: int) -> None:
    """Before their odds are worked out. Each die that is added can only make more totals."""
    totals = {bonus}
    for roll in rolls:
        if roll.kept < roll.dice and roll.dice * len(roll.faces) * (1 + roll.extra) > MAX_KEPT:
            raise Unusable(f"to keep some dice, their sides must add up to {MAX_KEPT} or fewer.")
        values = _worth_of_one(roll)
        for _ in range(roll.kept):
            totals = {total + roll.sign * value for total in totals for value in values}
            if len(totals) > MAX_TOTALS:
                raise Unusable(f"it has more than {MAX_TOTALS:,} different totals.")
    if max(map(abs, totals)) > MAX_VALUE:
        raise Unusable(f"its totals must stay within ±{MAX_VALUE:,}.")


def _worth_of_one(roll: Term) -> Weights:
    """What one of the dice adds, in pips or successes, with the rolls that its top face adds."""
    further: Weights = {0: 1}
    for _ in range(1 + roll.extra):
        worths: Counter[int] = Counter()
        top, usual = max(roll.faces, key=by_face), {0: sum(further.values())}
        for face, weight in roll.faces.items():
            worth = _successes(roll, face) if roll.test else face
            for more, times in (further if face == top else usual).items():
                worths[worth + more] += weight * times
        further = worths
    return further


def _successes(roll: Term, face: Any) -> int:
    if isinstance(face, str) or isinstance(roll.against, str):
        return str(face).split("+").count(str(roll.against))
    return int(_TESTS[roll.test](face, roll.against))


def _total(roll: Term) -> Any:
    import icepool  # only sums need it, and it is slow to import

    if not roll.keep:
        return roll.dice @ icepool.Die(_worth_of_one(roll))
    die = icepool.Die(roll.faces if roll.test else _worth_of_one(roll))
    pool = die.pool(roll.dice)
    kept = pool.highest(roll.kept) if roll.keep == "kh" else pool.lowest(roll.kept)
    if roll.test:
        return kept.keep_outcomes([face for face in roll.faces if _successes(roll, face)]).size()
    return kept.sum()


def _handfuls(roll: Term) -> Weights:
    """The faces that several dice can show together."""
    if roll.dice == 1:
        return roll.faces
    if comb(len(roll.faces) + roll.dice - 1, roll.dice) > MAX_TOTALS:
        raise Unusable(f"its dice can fall in more than {MAX_TOTALS:,} ways. Roll them one by one.")
    import icepool

    faces = sorted(roll.faces, key=by_face)
    die = icepool.Die({at: roll.faces[face] for at, face in enumerate(faces)})
    ways = die.pool(roll.dice).expand().items()
    return {tuple(faces[at] for at in sorted(shown)): weight for shown, weight in ways}
