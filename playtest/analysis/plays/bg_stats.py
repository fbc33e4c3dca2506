"""An export of the app BG Stats, whole or of a few plays."""

from __future__ import annotations

from math import isnan, nan
from typing import Any

from ...api.game import Game
from ...content.notices import some
from ...content.readers.headings import heading
from ...core.errors import ContentError
from .numbers import number
from .play import Found, Play


def is_one(data: object) -> bool:
    return isinstance(data, dict) and all(isinstance(data.get(k), list) for k in ("plays", "games"))


def from_export(title: str, data: dict[str, Any], game: Game, name: str | None) -> Found:
    games, players = _by_id(data["games"]), _by_id(data.get("players"))
    names = {id: str(each.get("name", "")) for id, each in games.items()}
    wanted = {heading(each) for each in ([name] if name else [game.name, game.title])}
    ours = {id for id, each in names.items() if heading(each) in wanted}
    if not ours and (name or len(names) != 1):
        raise ContentError(f"{title} has plays of {some(names.values())}. Say which with name=.")
    found = Found()
    for at, entry in enumerate(data["plays"], 1):
        where = f"{title}, play {at}"
        try:
            if str(entry.get("gameRefId")) in (ours or names):
                found.plays.append(_play(where, entry, players, game))
        except ContentError as error:
            found.skipped[where] = str(error)
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
            found.skipped[where] = "it is damaged."
    return found


def _by_id(entries: object) -> dict[str, dict[str, Any]]:
    listed = entries if isinstance(entries, list) else []
    return {str(each.get("id")): each for each in listed if isinstance(each, dict)}


def _play(where: str, entry: dict[str, Any], players: dict[str, Any], game: Game) -> Play:
    if entry.get("ignored"):
        raise ContentError("the app is told to ignore it.")
    seats = sorted(entry["playerScores"], key=lambda each: int(each.get("seatOrder") or 0))
    is_seated = len({each.get("seatOrder") or 0 for each in seats}) == len(seats)
    starters = [at for at, each in enumerate(seats) if each.get("startPlayer")]
    start = starters[0] if len(starters) == 1 else 0
    seats = seats[start:] + seats[:start]
    scores = [number("" if s.get("score") is None else str(s["score"]), "score") for s in seats]
    won = [bool(each.get("winner")) for each in seats]
    is_shared = game.rules_class.cooperative or len(seats) == 1
    if not seats or (any(map(isnan, scores)) and not (any(won) or is_shared)):
        raise ContentError("it has neither scores nor a winner.")
    wins = [float(any(won))] * len(won) if is_shared else [each / max(1, sum(won)) for each in won]
    people = [players.get(str(each.get("playerRefId")), {}) for each in seats]
    return Play(
        where,
        ["" if each.get("isAnonymous") else str(each.get("name", ""))[:100] for each in people],
        scores,
        wins if any(won) or is_shared else None,
        is_seated or (len(starters) == 1 and len(seats) == 2),
        _positive(entry.get("rounds")),
        _positive(entry.get("durationMin")),
        str(entry.get("playDate") or "")[:10],
        str(entry.get("board") or "")[:200],
        _positive(entry.get("rating")),
        str(entry.get("comments") or ""),
        identity=str(entry["uuid"]) if entry.get("uuid") else None,
    )


def _positive(value: Any) -> float:
    """The app writes 0 for what was not filled in."""
    return float(value) if type(value) in (int, float) and 0 < value < 1e6 else nan
