"""`pt.read_plays`."""

from __future__ import annotations

import json
import os
import warnings
from pathlib import Path
from typing import Any

from ...api.game import Game, as_game
from ...api.match import Match, record, returned
from ...content import notices
from ...content.readers.files import split_path
from ...core.errors import ContentError, Notice, ParameterError, PlaytestError, RecordError, brief
from ...core.language import tr, translatable
from .. import answer
from . import bg_stats, records
from .foresight import saw_ahead
from .frames import is_whole
from .play import MOST_PLAYS, MOST_SEATS, Found, Play, worth_keeping
from .plays import Plays
from .sheets.reading import from_sheet
from .versions import versions_of
from .winners import settle

RECORDS, SHEETS = (".json", ".bgsplay"), (".csv", ".tsv", ".xlsx", ".ods")
CHANGED = translatable("rules changed in mid-match")
UNDONE, NO_PEOPLE = (
    translatable("a roll or a secret was seen and undone"),
    translatable("played by bots alone"),
)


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
        raise ParameterError(tr("There is no file or folder {os}.", os=brief(os.fspath(source))))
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
            raise ContentError(
                tr(
                    "{folder} has more than the limit of {most_plays:,} files.",
                    folder=folder,
                    most_plays=MOST_PLAYS,
                )
            )
    return files


def _gather(
    source: Any, title: str, game: Game, name: str | None, found: Found, alone: bool
) -> None:
    """One bad file among many is skipped. One that was asked for alone is refused."""
    try:
        more = _in(source, title, game, name, alone)
    except PlaytestError as error:
        if not alone:
            found.skip(title, error)
            return
        raise (
            error if isinstance(error, ContentError) else RecordError(f"{title}: {error}")
        ) from None
    found.plays += more.plays
    found.skipped |= more.skipped
    found.opinions += more.opinions
    if len(found.plays) > MOST_PLAYS:
        raise ContentError(
            tr("That is more than the limit of {most_plays:,} plays.", most_plays=MOST_PLAYS)
        )


def _in(source: Any, title: str, game: Game, name: str | None, alone: bool) -> Found:
    if isinstance(source, Match):
        if source.game.rules_class is not game.rules_class:
            raise RecordError(
                tr(
                    "it is a match of {name}, not of {other_name}.",
                    name=source.game.name,
                    other_name=game.name,
                )
            )
        return Found([records.from_match(title, source)])
    if not isinstance(source, str | os.PathLike):
        return from_sheet(source, game, name)
    path = Path(split_path(source)[0])
    is_a_record = path.is_file() and (path.suffix.lower() in RECORDS or returned.is_in(path))
    if not path.is_file() or not (alone or is_a_record or path.suffix.lower() in SHEETS):
        raise RecordError(tr("it is neither a play nor a score sheet."))
    if not is_a_record:
        return from_sheet(source, game, name)
    raw = returned.alone(record.read_file(path))
    try:
        data = _json(raw)
    except RecordError as error:
        if opinions := records.opinions_in(title, returned.head_of(raw)):
            return Found(skipped={title: str(error)}, opinions=opinions)
        raise
    if bg_stats.is_one(data):
        return bg_stats.from_export(title, data, game, name)
    if returned.is_one(data) or (isinstance(data, dict) and "steps" in data):
        return records.from_file(title, raw, data, game)
    return from_sheet(source, game, name)


def _json(raw: bytes) -> Any:
    if len(raw) > record.MAX_BYTES:
        raise RecordError(
            tr("it is over the limit of {MAX_BYTES} MB.", MAX_BYTES=record.MAX_BYTES // 10**6)
        )
    try:
        return json.loads(raw)
    except (ValueError, RecursionError):
        raise RecordError(tr("it is not JSON, or it is cut short.")) from None


def _once(found: Found) -> list[Play]:
    """A play that came twice counts once, with all that was said of it."""
    kept: dict[object, Play] = {}
    for play in found.plays:
        first = kept.setdefault(id(play) if play.identity is None else play.identity, play)
        if first is not play:
            first.opinions = worth_keeping([*first.opinions, *play.opinions])
            first.players = first.players if any(first.players) else play.players
            found.skip(play.source, tr("it is the same play as {source}.", source=first.source))
    return list(kept.values())


def _sorted(
    plays: list[Play], game: Game, version: str | None, by: str | None, found: Found
) -> Plays:
    versions, has_people = versions_of(plays, game, version), any(p.has_people for p in plays)
    groups: dict[str, tuple[Game, list[Play]]] = {"": (game, [])}
    for play in plays:
        try:
            label, rules = _rules_of(play, game, versions)
        except PlaytestError as error:
            found.skip(play.source, error, play.opinions)
            continue
        if play.match is None:
            settle(play, rules)
        elif play.has_people and saw_ahead(play.match.timeline):
            label = _listed(label, UNDONE)
        if has_people and not play.has_people:
            label = _listed(label, NO_PEOPLE)
        groups.setdefault(label, (rules, []))[1].append(play)
    apart = {label: Plays(rules, some, by) for label, (rules, some) in groups.items() if label}
    return Plays(game, groups[""][1], by, apart, found.skipped, worth_keeping(found.opinions))


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _rules_of(play: Play, game: Game, versions: dict[str, Game | None]) -> tuple[str, Game]:
    """What sets it apart, if anything does, and its rules as far as they are known."""
    if play.match is not None:
        rules = play.match.timeline[0].game
        label = answer.changes(rules, game)
        return _listed(label, "" if is_whole(play) else CHANGED), rules if label else game
    known, seats = versions[play.version], len(play.scores)
    rules = known or game
    if seats != rules.seats:
        if seats > MOST_SEATS or "players" not in rules.params.declared():
            raise ContentError(
                tr(
                    "it has {seats} players, and the game is for {other_seats}.",
                    seats=seats,
                    other_seats=rules.seats,
                )
            )
        rules = rules.variant({"players": seats})
    version = "" if known else f"version {play.version or '(none)'}"
    label = _listed(version, answer.changes(rules, game))
    return label, rules if label else game
