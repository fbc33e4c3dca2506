"""A match as JSON. `docs/reference/formats.md` describes the file."""

from __future__ import annotations

import dataclasses
import json
import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...content.values import Content, Saved
from ...core.chance.scripted import Recorded
from ...core.errors import PlaytestError, RecordError, brief
from ...core.language import tr
from ...core.params import plain, plain_values
from ...core.saving import write_whole, writing_to
from ...core.state.state_json import MAX_NESTING, nesting
from ..arguments import LARGEST_SEED, seed_of, whole
from ..game import Game, checked_class, make
from ..registry import available, installed_name
from . import position_diff, steps
from .steps import Step
from .timeline import Timeline

FORMAT = 1
MAX_BYTES = 20_000_000
MAX_STEPS = 100_000
MAX_VALUES = 1_000_000


def _limits() -> str:
    return tr(
        "{size} MB, {steps:,} steps, {values:,} values and {levels} levels",
        size=MAX_BYTES // 10**6,
        steps=MAX_STEPS,
        values=MAX_VALUES,
        levels=MAX_NESTING,
    )


def write(timeline: Timeline) -> dict[str, Any]:
    start = timeline[0]
    game, installed = start.game, installed_name(start.game.rules_class)
    return {
        "format": FORMAT,
        "game": installed or game.name,
        "own_rules": installed is None,
        "rules_version": game.rules_class.version,
        "params": plain_values(game.params),
        "content": {name: item.to_json() for name, item in game.materials.items.items()},
        "chosen": timeline.chosen,
        "seed": timeline.key[0],
        "index": timeline.key[1],
        "position": timeline.position,
        "bots": list(timeline.bots),
        "start": {"outcomes": list(start.outcomes), **_checks(start, None)},
        "at": timeline.at,
        "line": timeline.end,
        "steps": [_write_step(timeline, at) for at in range(1, len(timeline))],
    }


def _write_step(timeline: Timeline, at: int) -> dict[str, Any]:
    step = timeline[at]
    entry: dict[str, Any] = {"after": step.parent} if step.parent != at - 1 else {}
    if step.move is None:
        changes = step.game.differences(timeline[step.parent].game).items()
        entry["retune"] = {
            n: v.to_json() if isinstance(v, Content) else plain(v) for n, v in changes
        }
    else:
        entry["move"] = step.move
    extras = {"bot": step.bot, "outcomes": list(step.outcomes), "forced": list(step.forced)}
    return {
        **entry,
        **{key: value for key, value in extras.items() if value},
        **_checks(step, timeline[step.parent]),
    }


def _checks(step: Step, before: Step | None) -> dict[str, Any]:
    changes = position_diff.changes({} if before is None else before.fields, step.fields)
    return {"digest": step.digest, "legal": len(step.table.legal()), "changes": changes}


def to_bytes(record: Mapping[str, Any]) -> bytes:
    """JSON with a line for each key and each step, so that it reads and diffs well."""

    def dump(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    head = [f" {dump(key)}: {dump(value)},\n" for key, value in record.items() if key != "steps"]
    body = ",\n".join(f"  {dump(step)}" for step in record["steps"])
    return ("{\n" + "".join(head) + f' "steps": [\n{body}\n ]\n}}\n').encode()


def save(record: Mapping[str, Any], path: str | os.PathLike[str]) -> None:
    """Write the file whole or not at all, and never one that could not be opened again."""
    data, target = to_bytes(record), Path(path).expanduser()
    too_many = len(record["steps"]) > MAX_STEPS or data.count(b",") > MAX_VALUES
    if too_many or len(data) > MAX_BYTES or nesting(record) > MAX_NESTING:
        raise RecordError(
            tr("The match is past the limit of a saved match: {limits}.", limits=_limits())
        )
    with writing_to(target, RecordError):
        write_whole(target, data)


def is_part_of(data: bytes, timeline: Timeline) -> bool:
    """Whether a file has this match as it once was, so that saving over it loses nothing."""

    def moves(record: dict[str, Any]) -> Counter[tuple[str, str]]:
        return Counter((step["move"], step["digest"]) for step in record["steps"] if "move" in step)

    try:
        saved, now = parse(data), parse(to_bytes(write(timeline)))
        start = ("game", "params", "content", "seed", "index", "position")
        return all(saved[key] == now[key] for key in start) and moves(saved) <= moves(now)
    except (RecordError, KeyError, TypeError):
        return False


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RecordError(tr("Cannot read {path}: {why}.", path=path, why=error.strerror)) from None


def read(data: bytes, name: str, game: object, strictly: bool = False) -> Timeline:
    """As `timeline_in`, with the file's name at the head of a refusal."""
    try:
        return timeline_in(data, game, strictly)
    except RecordError as error:
        raise RecordError(tr("{who}: {what}", who=name, what=error)) from error.__cause__


def timeline_in(data: bytes, game: object, strictly: bool = False) -> Timeline:
    """The match in a file's bytes, with every step checked against its digest.

    `strictly` also holds each step to its number of legal moves, and a `game` to its settings.
    """
    try:
        return _read(parse(data), game, strictly)
    except PlaytestError as error:
        raise RecordError(str(error)) from None
    except (KeyError, TypeError, ValueError, IndexError, AttributeError, RecursionError) as error:
        detail = tr("{key} is missing", key=error) if isinstance(error, KeyError) else error
        raise RecordError(tr("it is damaged: {detail}.", detail=detail)) from error


def parse(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES or data.count(b",") > MAX_VALUES:
        raise RecordError(tr("it is past the limit of a saved match: {limits}.", limits=_limits()))
    try:
        record = json.loads(data)
    except (ValueError, RecursionError) as error:
        said = tr("it is not a saved match, since it is not JSON ({error}).", error=error)
        raise RecordError(said) from None
    if not isinstance(record, dict) or type(record.get("format")) is not int:
        raise RecordError(tr('it is not a saved match: it has no "format" number.'))
    if record["format"] != FORMAT:
        raise RecordError(
            tr(
                "it has format {its}, and this playtest reads format {ours}. "
                "A newer playtest may open it.",
                its=record["format"],
                ours=FORMAT,
            )
        )
    if len(record["steps"]) > MAX_STEPS or nesting(record) > MAX_NESTING:
        raise RecordError(tr("it is past the limit of a saved match: {limits}.", limits=_limits()))
    return record


def saved_game(record: dict[str, Any], given: object) -> Game:
    name = record["game"]
    if given is None and (record["own_rules"] or name not in available()):
        raise RecordError(
            tr(
                "it is a match of {name}, which is not an installed game. Pass its rules: "
                "Match.load(path, game=…).",
                name=brief(name),
            )
        )
    kind = checked_class(name if given is None else given)
    if installed_name(kind) not in (None, name) and not record["own_rules"]:
        raise RecordError(
            tr("it is a match of {its}, not of {ours}.", its=brief(name), ours=installed_name(kind))
        )
    return make(kind, settings_of(kind, {**record["params"], **record["content"]}), None)


def _read(record: dict[str, Any], given: object, strictly: bool) -> Timeline:
    game = saved_game(record, given)
    if strictly and isinstance(given, Game) and game.seats == given.seats:
        game = given
    key = seed_of(record["seed"]), whole("index", record["index"], 0, LARGEST_SEED)
    bots = [None if bot is None else str(bot) for bot in record["bots"]]
    if len(bots) != game.seats:
        raise RecordError(tr("it names {n} bots for {seats} seats.", n=len(bots), seats=game.seats))
    timeline = Timeline(game, key, record["position"], Recorded(record["start"]["outcomes"]))
    timeline.note_bots(bots)
    timeline.chosen = record.get("chosen")
    then, now = record["rules_version"], game.rules_class.version
    aged = tr("It was saved under version {then} of the rules; this is {now}.", then=then, now=now)
    aged = f" {aged}" if then != now else ""
    if fault := _disagreement(timeline[0], None, record["start"], strictly):
        raise RecordError(tr("the set-up no longer gives the saved position") + fault + aged)
    for at, entry in enumerate(record["steps"]):
        parent = whole("after", entry.get("after", at), 0, at)
        before = timeline[parent]
        try:
            step = read_step(before, parent, key, entry)
        except PlaytestError as error:
            said = tr("{what}, no longer agrees. {error}", what=_named(entry, before), error=error)
            raise RecordError(said + aged) from None
        if fault := _disagreement(step, before, entry, strictly):
            said = tr("{what}, no longer leads to the saved position", what=_named(entry, before))
            raise RecordError(said + fault + aged)
        timeline.restore(step)
    last = len(timeline) - 1
    timeline.return_to(whole("line", record["line"], 0, last))
    at = whole("at", record["at"], 0, last)
    if timeline[at] not in timeline.line():
        raise RecordError(tr('its "at" is not on its "line".'))
    timeline.return_to(at)
    return timeline


def _named(entry: dict[str, Any], before: Step) -> str:
    if "move" in entry:
        return tr("move {n}, {move}", n=before.table.played + 1, move=brief(entry["move"]))
    return tr("the change of rules after move {n}", n=before.table.played)


def _disagreement(step: Step, before: Step | None, saved: dict[str, Any], strictly: bool) -> str:
    """Empty if the step is as it was saved; otherwise a full stop, and what differs if we know."""
    if step.digest != saved["digest"]:
        if "changes" not in saved:
            return "."
        expected = {**(before.fields if before else {}), **saved["changes"]}
        if not position_diff.is_noise(expected, step.fields):
            return "." + position_diff.difference(expected, step.fields)
    if strictly and "legal" in saved and (legal := len(step.table.legal())) != saved["legal"]:
        return tr(
            ". There were {saved} legal moves, and now there are {legal}.",
            saved=saved["legal"],
            legal=legal,
        )
    return ""


def read_step(before: Step, parent: int, key: steps.Key, entry: dict[str, Any]) -> Step:
    if "move" not in entry:
        game: Game = before.game.variant(settings_of(before.game.rules_class, entry["retune"]))
        return steps.after_change(before, parent, key, game)
    outcomes, bot = Recorded(entry.get("outcomes", [])), entry.get("bot")
    step = steps.after_move(before, parent, key, entry["move"], outcomes, bot and str(bot))
    forced = tuple(whole("forced", at, 0, len(outcomes) - 1) for at in entry.get("forced", ()))
    return dataclasses.replace(step, forced=forced)


def settings_of(kind: Any, values: Mapping[str, Any]) -> dict[str, Any]:
    """Content is wrapped, so that text in its place is never opened as a path."""
    for name in values.keys() - kind.Content.keys() - kind.Params.declared().keys():
        raise RecordError(tr("the game has no parameter or content {name}.", name=brief(name)))
    return {
        name: Saved(name, value) if name in kind.Content else value
        for name, value in values.items()
    }
