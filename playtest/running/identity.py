"""`run.json`: what the run in a folder is, so that no other is ever added to it."""

from __future__ import annotations

import json
import warnings
from pathlib import Path
from typing import Any

from .. import __version__
from ..api.fingerprint import code_of, digest, fingerprint_of, unreadable_in
from ..api.players import code_behind, digest_behind
from ..core.errors import Notice, RecordError, brief
from ..core.language import tr
from ..core.params import plain_values
from ..core.saving import write_new
from .job import Job

FORMAT = 1
SHAPE = {"game": str, "parameters": dict, "seed": int, "bots": list}


def read(folder: Path) -> dict[str, Any]:
    path = folder / "run.json"
    if not path.is_file():
        raise RecordError(f"{folder} holds no run: it has no run.json.")
    try:
        record: dict[str, Any] = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            raise RecordError(f"{path} comes from a newer playtest. Upgrade to open it.")
        if all(isinstance(record[key], kind) for key, kind in SHAPE.items()) and record["bots"]:
            return record
    except (OSError, json.JSONDecodeError, UnicodeError, KeyError, TypeError):
        pass
    raise RecordError(f"{path} is not the record of a run.")


def claim(folder: Path, job: Job) -> None:
    """Write the file if the folder is new, and refuse a folder that holds another run."""
    path, identity = folder / "run.json", _identity(job)
    if not path.exists():
        write_new(path, json.dumps(identity, indent=1).encode())
        if why := _unreadable(job):
            said = tr("This run cannot be resumed if it stops: {why}.", why=why)
            warnings.warn(said, Notice, stacklevel=2)
    if (old := read(folder)) != identity:
        raise RecordError(
            f"{folder} holds a run under other rules: {_difference(old, identity, job)}. "
            "It is left as it is, and pt.read_run reads it. To play, choose another folder."
        )


def _identity(job: Job) -> dict[str, Any]:
    [lineup], game = job.lineups, job.game
    identity = {
        "format": FORMAT,
        "playtest": __version__,  # a seed gives the same games within a release only
        "game": game.name,
        "parameters": plain_values(game.params),
        "seed": job.seed,
        "bots": [player.name for player in lineup],
        "fingerprint": fingerprint_of(game),
        "bot_code": digest([code_of(each) for each in _bot_code(job)]),
    }
    if any(digests := [digest_behind(each.bot) for each in lineup]):
        identity["learned"] = digests
    return identity


def _bot_code(job: Job) -> list[Any]:
    """A user's own bot counts as a whole too, with the values that it was given."""
    found: list[Any] = []
    for player in job.lineups[0]:
        codes = code_behind(player.bot)
        is_own = not all(str(code.__module__).startswith("playtest.") for code in codes)
        found += [*codes, player.bot] if is_own else codes
    return found


def _unreadable(job: Job) -> str:
    for code in (job.game.rules_class, *_bot_code(job)):
        if kinds := unreadable_in(code):
            return tr("its code uses a {kind}, which may change unseen", kind=kinds[0])
    return ""


def _difference(old: dict[str, Any], new: dict[str, Any], job: Job) -> str:
    was, now = ({**each, **each["parameters"], "parameters": 0} for each in (old, new))
    for name in ("game", *new["parameters"], "seed", "bots"):
        if was.get(name) != now[name]:
            return f"{name} was {brief(was.get(name))}, and is now {brief(now[name])}"
    if old.get("playtest") != new["playtest"]:
        return "another version of playtest played it"
    same_rules = old.get("fingerprint") == new["fingerprint"]
    if same_rules and old.get("learned") != new.get("learned"):
        return "the learned player is another one"
    what = "a bot's code differs" if same_rules else "the content or the rule code differs"
    return _unreadable(job) or f"{what}, or another version of Python played it"
