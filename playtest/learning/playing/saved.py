"""The `.player` file: JSON, with the weights as whole numbers. It holds no code."""

from __future__ import annotations

import base64
import json
import os
from dataclasses import asdict
from hashlib import blake2b
from math import isfinite, prod
from pathlib import Path
from typing import Any

import numpy as np

from ...bots.trained import SUFFIX
from ...core.errors import ParameterError, RecordError, brief
from .history import History, Milestone, Showing
from .network import MOST_NAMES, WEIGHTS, WIDEST, Brain
from .sizes import FORECASTS, LARGEST_WEIGHT, WEIGHT_BITS
from .vocabulary import ALWAYS, Vocabulary, vocabulary_from

FORMAT, KIND = 1, "playtest player"
LARGEST_FILE = 20_000_000  # bytes


def _what_plays(vocabulary: Vocabulary, brain: Brain, reach: float) -> dict[str, Any]:
    def packed(weights: Any) -> dict[str, Any]:
        whole = (weights * 2**WEIGHT_BITS).astype("<i4")
        return {"shape": list(weights.shape), "int32": base64.b64encode(whole.tobytes()).decode()}

    return {
        "vocabulary": asdict(vocabulary),
        "reach": reach,
        "centre": brain.centre.tolist(),
        "scale": brain.scale.tolist(),
        "weights": {name: packed(getattr(brain, name)) for name in WEIGHTS},
    }


def digest_of(vocabulary: Vocabulary, brain: Brain, reach: float) -> str:
    text = json.dumps(_what_plays(vocabulary, brain, reach), sort_keys=True)
    return blake2b(text.encode(), digest_size=8).hexdigest()


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() != SUFFIX:
        raise ParameterError(f"A player's file ends in {SUFFIX}, and {brief(str(path))} does not.")
    return Path(path).expanduser()


def as_data(vocabulary: Vocabulary, brain: Brain, reach: float, history: History) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "kind": KIND,
        "digest": digest_of(vocabulary, brain, reach),
        "history": asdict(history),
        **_what_plays(vocabulary, brain, reach),
    }


def read(path: str | os.PathLike[str]) -> tuple[Vocabulary, Brain, float, History]:
    data = _json_in(Path(path).expanduser())
    if (
        not isinstance(data, dict)
        or data.get("kind") != KIND
        or type(data.get("format")) is not int
    ):
        raise RecordError(f"{path} is not a saved player.")
    if data["format"] > FORMAT:
        raise RecordError(f"{path} comes from a newer playtest. Upgrade to play with it.")
    try:
        vocabulary = _vocabulary(data["vocabulary"])
        brain, reach = _brain(data, vocabulary), _real(data["reach"])
        history = _history(data["history"])
        if reach < 0 or digest_of(vocabulary, brain, reach) != data["digest"]:
            raise ValueError("its weights do not match its digest")
    except KeyError as error:
        raise RecordError(f"{path} is damaged: it has no {brief(error.args[0])}.") from None
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise RecordError(f"{path} is damaged: {error}.") from None
    return vocabulary, brain, reach, history


def _json_in(path: Path) -> Any:
    if not os.path.isfile(path):
        raise RecordError(f"There is no file {path}. `playtest train` writes a player.")
    if os.path.getsize(path) > LARGEST_FILE:
        raise RecordError(f"{path} is above {LARGEST_FILE // 10**6} MB, which no player is.")
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise RecordError(f"Cannot read {path}: {error.strerror or error}.") from None
    except (ValueError, RecursionError):
        raise RecordError(f"{path} is not a saved player, or it is cut short.") from None


def _real(value: Any) -> float:
    if type(value) not in (int, float) or not isfinite(value):
        raise ValueError(f"{brief(value)} is not a number")
    return float(value)


def _vocabulary(data: dict[str, Any]) -> Vocabulary:
    vocabulary = vocabulary_from(data)
    for names in (vocabulary.of_states, vocabulary.of_moves):
        if names[:1] != (ALWAYS,) or len(set(names)) != len(names) or len(names) > MOST_NAMES:
            raise ValueError("its names are not those of a player")
    if not all(map(_real, data["units"].values())):
        raise ValueError("one of its units is 0")
    return vocabulary


def _brain(data: dict[str, Any], vocabulary: Vocabulary) -> Brain:
    states, moves = len(vocabulary.of_states), len(vocabulary.of_moves)
    lower, upper = data["weights"]["second"]["shape"]
    shapes = {
        "first": [states, lower],
        "second": [lower, upper],
        "second_bias": [upper],
        "terms": [upper, moves],
        "terms_bias": [moves],
        "forecasts": [upper, len(FORECASTS)],
        "forecasts_bias": [len(FORECASTS)],
    }
    parts = {name: np.array([_real(each) for each in data[name]]) for name in ("centre", "scale")}
    if any(len(each) != states for each in parts.values()) or max(lower, upper) > WIDEST:
        raise ValueError("its sizes do not fit together")
    for name, shape in shapes.items():
        packed = data["weights"][name]
        whole = np.frombuffer(base64.b64decode(packed["int32"], validate=True), "<i4")
        parts[name] = whole / 2**WEIGHT_BITS
        fits = packed["shape"] == shape and len(whole) == prod(shape)
        if not fits or np.abs(parts[name]).max() > LARGEST_WEIGHT:
            raise ValueError(f'the weights "{name}" do not fit')
        parts[name] = parts[name].reshape(shape)
    return Brain(**parts)


def _history(data: dict[str, Any]) -> History:
    def showing(each: dict[str, Any]) -> Showing:
        numbers = [_real(each[name]) for name in ("win", "par", "edge", "error")]
        win, par, edge, error = numbers
        games, unfinished = int(each["games"]), int(each["unfinished"])
        return Showing(str(each["rival"]), games, win, par, edge, error, unfinished)

    return History(
        str(data["game"]),
        str(data["fingerprint"]),
        int(data["seed"]),
        int(data["decisions"]),
        int(data["games"]),
        tuple(
            Milestone(int(each["decisions"]), bool(each["kept"]), showing(each["showing"]))
            for each in data["milestones"]
        ),
        tuple(map(showing, data["exams"])),
        None if data["gain"] is None else showing(data["gain"]),
        bool(data["interrupted"]),
        _real(data["lead_unit"]) or 1.0,
        _real(data["agreement"]),
        {id: str(mark) for id, mark in data.get("rows", {}).items()},
    )
