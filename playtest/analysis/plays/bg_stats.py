"""An export of the app BG Stats, whole or of a few plays."""

from __future__ import annotations

import json
from contextlib import suppress
from math import isnan, nan
from typing import Any

from ...api.game import Game
from ...content.notices import some
from ...content.readers.headings import heading
from ...core.errors import ContentError
from ...core.language import tr
from .numbers import number, ordinal
from .play import PERSON, Found, Opinion, Play, of_teams, worth_keeping

Record = dict[str, Any]


def is_one(data: object) -> bool:
    return isinstance(data, dict) and all(isinstance(data.get(k), list) for k in ("plays", "games"))


def from_export(title: str, data: Record, game: Game, name: str | None) -> Found:
    games, players = _by_id(data["games"]), _by_id(data.get("players"))
    names = {id: str(each.get("name", "")) for id, each in games.items()}
    wanted = {heading(each) for each in ([name] if name else [game.name, game.title])}
    ours = {id for id, each in names.items() if heading(each) in wanted}
    if not ours and (name or len(names) != 1):
        raise ContentError(
            tr(
                "{title} has plays of {names}. Say which with name=.",
                title=title,
                names=some(names.values()),
            )
        )
    found = Found()
    for at, entry in enumerate(data["plays"], 1):
        where, opinions = tr("{title}, play {at}", title=title, at=at), []
        try:
            if str(entry.get("gameRefId")) in (ours or names):
                opinions = _opinions(where, entry)
                found.plays.append(_play(where, entry, players, opinions, game))
        except ContentError as error:
            found.skip(where, error, opinions)
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
            found.skip(where, tr("it is damaged."), opinions)
    return found


def _by_id(entries: object) -> dict[str, Record]:
    listed = entries if isinstance(entries, list) else []
    return {str(each.get("id")): each for each in listed if isinstance(each, dict)}


def _text(record: Record, key: str, most: int | None = 100) -> str:
    return "" if record.get(key) is None else str(record[key]).strip()[:most]


def _opinions(where: str, entry: Record) -> list[Opinion]:
    rating, date = _positive(entry.get("rating")), _text(entry, "playDate", 10)
    said = None if isnan(rating) else rating, _text(entry, "comments", None)
    return worth_keeping([Opinion("", date, *said, where, occasion=_text(entry, "uuid") or where)])


def _play(
    where: str, entry: Record, players: dict[str, Record], opinions: list[Opinion], game: Game
) -> Play:
    if entry.get("ignored"):
        raise ContentError(tr("the app is told to ignore it."))
    seats, ordered = _in_order(entry["playerScores"])
    # Every player is in team 0 until teams are turned on.
    teams = [_text(each, "team") or f"seat {at}" for at, each in enumerate(seats)]
    teams = teams if entry.get("usesTeams") and len(set(teams)) > 1 else []
    scores = of_teams([number(_text(each, "score", 2000), "score") for each in seats], teams)
    won = [float(bool(each.get("winner"))) for each in seats]
    is_shared = game.rules_class.cooperative or len(seats) == 1
    if not seats or (any(map(isnan, scores)) and not (any(won) or is_shared)):
        raise ContentError(tr("it has neither scores nor a winner."))
    people = [players.get(str(each.get("playerRefId")), {}) for each in seats]
    names = ["" if each.get("isAnonymous") else _text(each, "name") for each in people]
    bots = [(_text(each, "name") or "bot") if _is_a_bot(each) else PERSON for each in people]
    table = ", ".join(name for name, bot in zip(names, bots, strict=True) if name and bot == PERSON)
    return Play(
        where,
        names,
        scores,
        [max(won)] * len(won) if is_shared else won if any(won) else None,
        ordered,
        _positive(entry.get("rounds")),
        _positive(entry.get("durationMin")),
        _text(entry, "playDate", 10),
        opinions=[each._replace(player=table) for each in opinions],
        teams=teams,
        bots=bots,
        labels={
            "role": [_text(each, "role") for each in seats],
            "board": [_text(entry, "board", 200)] * len(seats),
        },
        identity=_text(entry, "uuid") or None,
    )


def _in_order(seats: list[Record]) -> tuple[list[Record], int]:
    """Also how many of them are known to be in the order of play."""
    is_seated = False
    for key in ("startPosition", "seatOrder"):
        places = [ordinal(_text(each, key)) for each in seats]
        if not is_seated and None not in places and len(set(places)) == len(seats):
            seats = sorted(seats, key=lambda each: ordinal(_text(each, key)) or 0)
            is_seated = True
    starters = [at for at, each in enumerate(seats) if each.get("startPlayer")]
    start = starters[0] if len(starters) == 1 else 0
    return seats[start:] + seats[:start], len(seats) if is_seated else int(len(starters) == 1)


def _is_a_bot(player: Record) -> bool:
    """The app keeps this in a text of JSON, inside its JSON."""
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        return bool(player.get("isNpc") or json.loads(player["metaData"])["isNpc"])
    return False


def _positive(value: Any) -> float:
    """The app writes 0 for what was not filled in."""
    return float(value) if type(value) in (int, float) and 0 < value < 1e6 else nan
