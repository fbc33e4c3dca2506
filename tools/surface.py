"""Everything that a program can rely on, as JSON: `python tools/surface.py > FILE`.

A release keeps its copy in `tests/released/`, and every later commit is held to it.
"""

import argparse
import dataclasses
import inspect
import json
from collections.abc import Iterator
from hashlib import blake2b
from importlib import import_module
from typing import Any

import playtest as pt
from playtest.api.fingerprint import code_of
from playtest.api.players import bots_of
from playtest.cli import parser

RESULTS = {
    "answer": ["Answer"],
    "chart": ["Chart"],
    "compare": ["Comparison"],
    "forecast": ["Forecast"],
    "report": ["Report", "Finding"],
    "restrict": ["Restriction"],
    "sensitivity": ["Sensitivity"],
    "sweep": ["Sweep"],
    "tournament": ["Tournament", "Ladder"],
    "tune": ["Tuning"],
}
RETURNED = [f"playtest.analysis.{home}.{name}" for home in RESULTS for name in RESULTS[home]]
NOT_CONSTRUCTED = {*RETURNED, "playtest.Results", "playtest.Game"}
GAMES = [
    "playtest.games.bazaar.Bazaar",
    "playtest.games.missions.Missions",
    "playtest.games.pig.Pig",
    "playtest.games.snakes.Snakes",
    "playtest.games.tictactoe.TicTacToe",
    "playtest.games.uchropolis.UchroPolis",
    "playtest.games.uchropolis.generate_tiles",
]
# For the kit's own use, and so neither promised nor on the API page.
DOORS = {
    "Game": "rules_class rules new_rules materials with_paths variant is_live changed_params",
    "Match": "timeline",
    "Results": "frames",
}
LINEUPS = {"greedy": 3, "random": 2, "greedy:noise=0.2": 1}  # and how many seeds


def find(path: str) -> Any:
    home, _, name = path.rpartition(".")
    return getattr(import_module(home), name)


def paths() -> Iterator[str]:
    for module in ("playtest", "playtest.scene", "playtest.testing"):
        yield from (f"{module}.{name}" for name in import_module(module).__all__)
    yield from (*RETURNED, *GAMES)


def arguments(function: Any) -> list[list[str]] | None:
    """Each argument's name, kind and default. A compiled method may not tell."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [each.name, each.kind.name, "" if each.default is each.empty else repr(each.default)]
        for each in found
    ]


def members(kind: type) -> dict[str, Any]:
    ours = [base for base in kind.__mro__ if base.__module__.startswith("playtest.")]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    return {
        name: arguments(each) if inspect.isroutine(each := getattr(kind, name, None)) else None
        for name in sorted(names)
        if not name.startswith("_") and name not in DOORS.get(kind.__name__, "").split()
    }


def names() -> dict[str, Any]:
    found = {}
    for path in paths():
        value = find(path)
        called = callable(value) and path not in NOT_CONSTRUCTED
        found[path] = {
            "arguments": arguments(value) if called else None,
            "members": members(value) if inspect.isclass(value) else {},
        }
    return found


def flags() -> dict[str, Any]:
    top = vars(parser())["_actions"]
    commands = next(each for each in top if isinstance(each.choices, dict)).choices
    return {
        name: {
            spelling: [action.nargs, action.default]
            for action in vars(command)["_actions"]
            for spelling in action.option_strings or [action.dest]
            if action.default != argparse.SUPPRESS
        }
        for name, command in commands.items()
    }


def declared(params: Any) -> dict[str, Any]:
    return {
        name: {"default": str(each.default), "takes": each.allowed, "live": each.live}
        for name, each in params.declared().items()
    }


def played(game: pt.Game, bot: str, seed: int) -> dict[str, Any]:
    match = pt.Match(game, seed).finish(bot)
    moves = "\n".join(match.history()["move"])
    return {"scores": match.scores, "moves": blake2b(moves.encode(), digest_size=8).hexdigest()}


def game(name: str) -> dict[str, Any]:
    loaded = pt.load(name)
    results = pt.simulate(loaded, 6, bots="greedy", workers=1)
    return {
        "fingerprint": loaded.fingerprint,
        "parameters": declared(loaded.params),
        "content": dir(loaded.content),
        "columns": [list(results.games.columns), list(results.curves.columns)],
        "metrics": list(results.metrics().index),
        "simulated": results.games["score"].tolist(),
        "matches": {
            f"{bot} {seed}": played(loaded, bot, seed)
            for bot, seeds in LINEUPS.items()
            for seed in range(seeds)
        },
    }


def fingerprinted_as() -> dict[str, list[str]]:
    values = {path: find(path) for path in paths()}
    return {p: code_of(v) for p, v in values.items() if inspect.isclass(v) or inspect.isfunction(v)}


def bots(name: str) -> dict[str, Any]:
    return {
        bot: {"options": declared(kind.Options), "fingerprinted_as": code_of(kind)}
        for bot, kind in bots_of(pt.load(name)).items()
    }


if __name__ == "__main__":
    surface = {
        "names": names(),
        "flags": flags(),
        "games": {name: game(name) for name in pt.available()},
        "fingerprinted_as": fingerprinted_as(),
        "bots": {name: bots(name) for name in pt.available()},
    }
    print(json.dumps(surface, indent=1))
