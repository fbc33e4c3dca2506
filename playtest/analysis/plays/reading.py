"""`pt.read_plays`."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...api.game import Game, as_game
from ...api.match import Match, record, returned
from ...content import notices
from ...content.readers.files import split_path
from ...core.chance import Chance, Luck
from ...core.errors import ContentError, Notice, ParameterError, PlaytestError, RecordError, brief
from ...core.log import SILENT
from ...core.playout import Playout
from ...core.result import Unfinished
from .. import answer
from . import bg_stats, records
from .frames import is_whole
from .play import MOST_PLAYS, MOST_SEATS, Found, Play
from .plays import Plays
from .sheets import from_sheet

RECORDS, SHEETS = (".json", ".bgsplay"), (".csv", ".tsv", ".xlsx", ".ods")
CHANGED = "rules changed in mid-match"
TRIALS, TRIAL_MOVES = 6, 2000


def read_plays(
    source: Any,
    game: Game,
    *,
    version: str | None = None,
    name: str | None = None,
    by: str | None = None,
) -> Plays:
    """Read real games: a folder of returned files or saved matches, a score sheet, a BG Stats
    export, or a list of any of these.

    `version` is the one of a sheet's versions that `game` stands for; by default the latest.
    `name` is what the source calls the game. `by` says who played, if that was not people.
    """
    game, found = as_game(game), Found()
    with notices.gather() as noted:
        is_a_list = isinstance(source, list | tuple) and all(map(_is_a_source, source))
        for each in source if is_a_list else [source]:
            _read(each, game, name, found, alone=not is_a_list)
        plays = _sorted(_once(found), game, version, by, found)
    for said in [*dict.fromkeys(noted), *plays.sentences()[1:]]:
        warnings.warn(said, Notice, stacklevel=2)
    return plays


def _is_a_source(each: object) -> bool:
    return isinstance(each, str | os.PathLike | Match) or hasattr(each, "itertuples")


def _read(source: Any, game: Game, name: str | None, found: Found, alone: bool) -> None:
    is_a_path = isinstance(source, str | os.PathLike)
    path = Path(split_path(source)[0]) if is_a_path else Path()
    if is_a_path and not path.exists():
        raise ParameterError(f"There is no file or folder {brief(os.fspath(source))}.")
    if is_a_path and path.is_dir():
        for file in _files_in(path):
            _gather(file, file.relative_to(path).as_posix(), game, name, found, alone=False)
    else:
        title = path.name if is_a_path else f"match {len(found.plays) + len(found.skipped) + 1}"
        _gather(source, title, game, name, found, alone)


def _files_in(folder: Path) -> list[Path]:
    files = []
    for home, inner, names in os.walk(folder):
        inner[:] = sorted(each for each in inner if not each.startswith((".", "__")))
        files += [Path(home, each) for each in sorted(names) if not each.startswith((".", "~$"))]
        if len(files) > MOST_PLAYS:
            raise ContentError(f"{folder} has more than the limit of {MOST_PLAYS:,} files.")
    return files


def _gather(
    source: Any, title: str, game: Game, name: str | None, found: Found, alone: bool
) -> None:
    """One bad file among many is skipped. One that was asked for alone is refused."""
    try:
        more = _in(source, title, game, name, alone)
    except PlaytestError as error:
        if not alone:
            found.skipped[title] = str(error)
            return
        raise (
            error if isinstance(error, ContentError) else RecordError(f"{title}: {error}")
        ) from None
    found.plays += more.plays
    found.skipped |= more.skipped
    if len(found.plays) > MOST_PLAYS:
        raise ContentError(f"That is more than the limit of {MOST_PLAYS:,} plays.")


def _in(source: Any, title: str, game: Game, name: str | None, alone: bool) -> Found:
    if isinstance(source, Match):
        if source.game.rules_class is not game.rules_class:
            raise RecordError(f"it is a match of {source.game.name}, not of {game.name}.")
        return Found([records.from_match(title, source)])
    if not isinstance(source, str | os.PathLike):
        return from_sheet(source, game, name)
    path = Path(split_path(source)[0])
    if not path.is_file() or not (alone or path.suffix.lower() in (*RECORDS, *SHEETS)):
        raise RecordError("it is neither a play nor a score sheet.")
    if path.suffix.lower() not in RECORDS:
        return from_sheet(source, game, name)
    data = _json(raw := record.read_file(path))
    if bg_stats.is_one(data):
        return bg_stats.from_export(title, data, game, name)
    if returned.is_one(data) or (isinstance(data, dict) and "steps" in data):
        return Found([records.from_file(title, raw, data, game)])
    return from_sheet(source, game, name)


def _json(raw: bytes) -> Any:
    if len(raw) > record.MAX_BYTES:
        raise RecordError(f"it is over the limit of {record.MAX_BYTES // 10**6} MB.")
    try:
        return json.loads(raw)
    except (ValueError, RecursionError):
        raise RecordError("it is not JSON, or it is cut short.") from None


def _once(found: Found) -> list[Play]:
    """Of a file that came twice, the copy with more to say is kept."""
    kept: dict[object, Play] = {}
    for play in found.plays:
        key = id(play) if play.identity is None else play.identity
        first, second = kept.setdefault(key, play), play
        if first is not second:
            if (len(second.comment), len(second.seconds)) > (
                len(first.comment),
                len(first.seconds),
            ):
                first, second = second, first
            kept[key], found.skipped[second.source] = (
                first,
                f"it is the same play as {first.source}.",
            )
    return list(kept.values())


def _sorted(
    plays: list[Play], game: Game, version: str | None, by: str | None, found: Found
) -> Plays:
    versions = _versions(plays, game, version)
    groups: dict[str, tuple[Game, list[Play]]] = {"": (game, [])}
    for play in plays:
        try:
            label, rules = _rules_of(play, game, versions)
        except PlaytestError as error:
            found.skipped[play.source] = str(error)
            continue
        if play.match is None:
            _settle_wins(play, game)
        groups.setdefault(label, (rules, []))[1].append(play)
    apart = {label: Plays(rules, some, by) for label, (rules, some) in groups.items() if label}
    return Plays(game, groups[""][1], by, apart, found.skipped)


def _versions(plays: list[Play], game: Game, wanted: str | None) -> dict[str, Game | None]:
    """The rules of each, where they are known. A version may be written as settings, `toll=2`."""
    names = list(dict.fromkeys(play.version for play in reversed(plays) if play.match is None))
    dates = {name: max(p.date for p in plays if p.version == name) for name in names}
    if all(date[:4].isdigit() for date in dates.values()):  # other forms of date do not sort
        names.sort(key=dates.__getitem__, reverse=True)
    rules = {name: _as_settings(name, game) for name in names}
    plain = [name for name in names if rules[name] is None]
    if wanted is not None and str(wanted) not in names:
        raise ParameterError(
            f"No play has the version {brief(wanted)}. They have {notices.some(names)}."
        )
    ours = str(wanted) if wanted is not None else next(filter(None, plain), "")
    if wanted is None and len(plain) > 1:
        notices.note(
            f"The latest version, {brief(ours)}, is taken for this game's. Choose with version=."
        )
    return {**rules, ours: game}


def _as_settings(version: str, game: Game) -> Game | None:
    pairs = [each.partition("=") for each in version.replace(";", ",").split(",")]
    values = {name.strip(): value.strip() for name, _, value in pairs}
    with suppress(PlaytestError):
        if all(game.declared(name) for name in values):  # and never content, which names files
            return game.variant(values)
    return None


def _rules_of(play: Play, game: Game, versions: dict[str, Game | None]) -> tuple[str, Game]:
    """What sets it apart, if anything does, and its rules as far as they are known."""
    if play.match is not None:
        rules = play.match.timeline[0].game
        label = answer.changes(rules, game)
        if not is_whole(play):
            return ", ".join(filter(None, [label, CHANGED])), rules if label else game
        return label, rules if label else game
    known, seats = versions[play.version], len(play.scores)
    rules = known or game
    if seats != rules.seats:
        if seats > MOST_SEATS or "players" not in rules.params.declared():
            raise ContentError(f"it has {seats} players, and the game is for {rules.seats}.")
        rules = rules.variant({"players": seats})
    parts = [f"version {play.version or '(none)'}"] * (known is None) + [
        answer.changes(rules, game)
    ]
    label = ", ".join(filter(None, parts))
    return label, rules if label else game


def _settle_wins(play: Play, game: Game) -> None:
    by_score = _wins_by_score(play, game)
    if play.wins is None:
        play.wins = by_score
    elif by_score and not any(map(min, play.wins, by_score)):
        notices.note(f"{play.source}: the winner does not have the best score. Is one mistyped?")


def _wins_by_score(play: Play, game: Game) -> list[float] | None:
    way = _way_to_win(game)
    if way is None or len(play.scores) < 2:
        return None
    best = max(way * score for score in play.scores)
    winners = [way * score == best for score in play.scores]
    return [each / sum(winners) for each in winners] if any(winners) else None


@lru_cache(maxsize=4)
def _way_to_win(game: Game) -> int | None:
    """1 if the highest score wins, -1 if the lowest, and `None` if scores do not tell."""
    ways = set() if game.rules_class.cooperative else {1, -1}
    for scores, winners in _random_endings(game):
        ways = {
            way
            for way in ways
            if all(way * each == max(way * s for s in scores) for each in winners)
        }
    return max(ways, default=None)


def _random_endings(game: Game) -> Iterable[tuple[list[float], list[float]]]:
    rules = game.new_rules()
    for index in range(TRIALS):
        chance, luck = Chance(0, index), Luck(0, index)
        table = Playout(rules, rules.setup(chance), chance)
        while table.result is None and table.played < TRIAL_MOVES:
            table.play(luck.pick(table.legal()), SILENT)
        if table.result is not None and not isinstance(table.result, Unfinished):
            scores = list(rules.scores(table.state))
            yield (
                scores,
                [score for score, share in zip(scores, table.result, strict=True) if share],
            )
