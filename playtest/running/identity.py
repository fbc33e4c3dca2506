"""`run.json`: what the run in a folder is, so that no other is ever added to it."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from ..api.fingerprint import FIRST_RELEASE, code_of, digest, fingerprint_of, plays_as
from ..api.players import code_behind, digest_behind
from ..core.errors import RecordError, brief
from ..core.params import plain_values
from ..core.saving import write_new
from . import batches, parts
from .frames import Gathered
from .job import Job

FORMAT = 1
GAMES_CHECKED = 100  # of a run by the first release, before it is taken up
COLUMNS_CHECKED = ("order", "score", "win", "rounds", "decisions")


def claim(folder: Path, job: Job) -> None:
    """Write the file if the folder is new, and refuse a folder that holds another run."""
    path, identity = folder / "run.json", _identity(job)
    data = json.dumps(identity, indent=1).encode()
    if not path.exists():
        write_new(path, data)
    try:
        old = json.loads(path.read_bytes())
        newer, difference = old["format"] > FORMAT, _difference(old, identity)
    except (OSError, ValueError, KeyError, TypeError):
        raise RecordError(f"{path} is not the record of a run.") from None
    if newer:
        raise RecordError(f"{path} comes from a newer playtest. Upgrade to go on with it.")
    if old == identity:
        return
    if old == _identity(job, as_first_released=True):
        if _plays_alike(folder, job):
            return write_new(path, data, overwrite=True)
        difference = "its games come out otherwise now, as an edit or a newer playtest can cause"
    raise RecordError(
        f"{folder} holds a run under other rules: {difference}. "
        "It is left as it is. Choose another folder."
    )


def _identity(job: Job, as_first_released: bool = False) -> dict[str, Any]:
    [lineup], game, siblings = job.lineups, job.game, not as_first_released
    codes = [code for each in lineup for code in code_behind(each.bot)]
    identity = {
        "format": FORMAT,
        "game": game.name,
        "parameters": plain_values(game.params),
        "seed": job.seed,
        "bots": [player.name for player in lineup],
        "fingerprint": fingerprint_of(game, siblings=siblings),
        "bot_code": digest([code_of(code, siblings=siblings) for code in codes]),
    }
    if any(digests := [digest_behind(each.bot) for each in lineup]):
        identity["learned"] = digests
    if not as_first_released and plays_as(game.rules_class) != FIRST_RELEASE:
        identity["plays_as"] = plays_as(game.rules_class)
    return identity


def _plays_alike(folder: Path, job: Job) -> bool:
    """The first release's fingerprint missed sibling modules, and it played some games wrongly.
    So the only way to tell is to play some of its games again."""
    for first in sorted(parts.files_of(folder, "games")):
        try:
            stored = parts.read(folder, "games", first)
        except parts.DamagedPart:
            continue
        gathered = Gathered(job)
        for batch in batches.in_process(job, parts.games_in(stored)[:GAMES_CHECKED]):
            gathered.add(batch)
        now = gathered.frames().games
        return all(stored[n].to_pylist()[: len(now)] == now[n].tolist() for n in COLUMNS_CHECKED)
    return True


def _difference(old: dict[str, Any], new: dict[str, Any]) -> str:
    was, now = ({**each, **each["parameters"], "parameters": 0} for each in (old, new))
    for name in ("game", *new["parameters"], "seed", "bots"):
        if was.get(name) != now[name]:
            return f"{name} was {brief(was.get(name))}, and is now {brief(now[name])}"
    same_rules = old.get("fingerprint") == new["fingerprint"]
    if same_rules and old.get("learned") != new.get("learned"):
        return "the learned player is another one"
    return "a bot's code differs" if same_rules else "the content or the rule code differs"
