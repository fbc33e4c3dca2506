"""A bot's advice as a message, in the words of the screen."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

from ...api.match.explanation import SHOWN, Explanation, with_its_reason
from ...core.bot import Reason
from ...core.language import figures, tr
from ...session.move_words import plain_words
from ...session.naming import bot_label


def sentence(found: Explanation, words: Mapping[str, str]) -> str:
    move = words.get(str(found.move)) or plain_words(found.move)
    said = tr("{bot} would play “{move}”.", bot=bot_label(found.bot), move=move)
    return with_its_reason(found, said)


def table(found: Explanation, words: Mapping[str, str]) -> str:
    """A bot may go by more than its ratings. They are shown only where they explain its choice."""
    reasons = found.reasons[:SHOWN]
    if len(reasons) < 2:
        return ""
    values = [each.value for each in reasons if each.value is not None]
    is_rated = reasons[0].value is not None and reasons[0].value == max(values)
    if not is_rated and len({each.why for each in reasons}) == 1:
        return ""

    def cells(reason: Reason) -> list[str]:
        rating = "" if reason.value is None else figures(f"{reason.value:.2f}")
        move = words.get(str(reason.move)) or plain_words(reason.move)
        return [move, rating, reason.why] if is_rated else [move, reason.why]

    heads = [tr("Move"), *[tr("Its rating")] * is_rated, tr("Why")]
    lines = ["".join(f"<th>{head}</th>" for head in heads)]
    lines += ["".join(f"<td>{escape(cell)}</td>" for cell in cells(each)) for each in reasons]
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
