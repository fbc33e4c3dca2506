"""The file that a playtester sends back. `docs/reference/formats.md` describes it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...core.errors import RecordError
from ...core.language import tr
from . import record
from .timeline import Timeline

FORMAT, KIND = 1, "playtest play"
LONGEST_NAME, LONGEST_COMMENT = 100, 5000
RATINGS = range(1, 6)
MOST_SECONDS = 86_400
LONGEST_GREETING = 20_000  # bytes, before a play in a message
_START = re.compile(rf'{{[^{{}}]{{0,100}}"kind": "{KIND}"'.encode())


class Answers(NamedTuple):
    name: str = ""
    rating: int | None = None
    comment: str = ""
    date: str = ""
    tester: str = ""  # a random mark of the browser, which tells who played more than once

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Answers:
        """From a page or a file, neither of which is trusted."""

        def text(key: str, most: int) -> str:
            value = given.get(key)
            is_text = isinstance(value, str)
            return str(value)[:most].encode(errors="replace").decode().strip() if is_text else ""

        rating = given.get("rating")
        return cls(
            " ".join(text("name", LONGEST_NAME).split()),
            rating if type(rating) is int and rating in RATINGS else None,
            text("comment", LONGEST_COMMENT),
            text("date", 30),
            text("tester", 40),
        )


def write(
    timeline: Timeline,
    seats: Sequence[str],
    seconds: Mapping[int, float],
    undos: int,
    answers: Answers,
) -> str:
    """`seats` says who had each, and `seconds` is by the number of the step."""
    times = [seconds.get(at) for at in range(1, len(timeline))]
    more = {"seats": list(seats), "undos": undos, "seconds": times, "match": record.write(timeline)}
    return json.dumps({"format": FORMAT, "kind": KIND, **answers._asdict(), **more})


def is_one(data: object) -> bool:
    return isinstance(data, dict) and data.get("kind") == KIND


def is_in(path: Path) -> bool:
    """Whatever its name, since a play that was shared or pasted comes as text."""
    with suppress(OSError), path.open("rb") as file:
        return bool(_from_its_start(file.read(LONGEST_GREETING)))
    return False


def alone(raw: bytes) -> bytes:
    """Without the words that a message has before and after it."""
    play = _from_its_start(raw)
    with suppress(ValueError, RecursionError):  # one that is cut short may still have its answers
        return play[: json.JSONDecoder().raw_decode(play.decode("latin-1"))[1]]
    return play or raw


def _from_its_start(raw: bytes) -> bytes:
    text = raw.replace("\u00a0".encode(), b" ")  # which mail programs put in
    start = _START.search(text, 0, LONGEST_GREETING)
    return text[start.start() :] if start else b""


def with_answers(text: str, answers: Answers) -> str:
    return json.dumps({**json.loads(text), **answers._asdict()})


def head_of(raw: bytes) -> dict[str, Any]:
    """The answers of a file that was cut short. They come first, before the seats."""
    with suppress(ValueError, RecursionError):
        head = json.loads(raw.partition(b', "seats": ')[0] + b"}")
        return head if is_one(head) else {}
    return {}


def match_in(data: Mapping[str, Any]) -> bytes:
    if data.get("format") != FORMAT:
        raise RecordError(
            tr("it is not a play of format {format}. A newer playtest may open it.", format=FORMAT)
        )
    return json.dumps(data.get("match")).encode()


def seats_in(data: Mapping[str, Any]) -> list[str]:
    given = data.get("seats")
    return [str(each)[:LONGEST_NAME] for each in given] if isinstance(given, list) else []


def seconds_in(data: Mapping[str, Any]) -> dict[int, float]:
    given = data.get("seconds")
    times: Sequence[Any] = given if isinstance(given, list) else ()
    return {
        at: float(each)
        for at, each in enumerate(times, 1)
        if type(each) in (int, float) and 0 <= each <= MOST_SECONDS
    }
