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

from ..bots.trained import SUFFIX
from ..core.errors import ParameterError, RecordError, brief
from ..encoding.names import MOST_NAMES
from ..encoding.vocabulary import ALWAYS, Vocabulary, vocabulary_from
from .choosing import LARGEST_WEIGHT, VALUES, WEIGHT_BITS
from .history import History, Milestone, Showing
from .network import SHAPES, Network

FORMAT, KIND = 2, "playtest player"
LARGEST_FILE = 20_000_000  # bytes
WIDEST = 256  # units in a layer
IN_THE_FILE = {name: name.replace("value", "forecasts") for name in SHAPES}
# Format 1 is format 2 with no relations, and lacks these.
NEW_WORDS = ("of_relations", "of_kinds", "layout", "has_many_ids")
NEW_WEIGHTS = ("pooled", "context", "relations", "kinds", "output", "bypass")


def _what_plays(vocabulary: Vocabulary, network: Network, reach: float) -> dict[str, Any]:
    return {
        "vocabulary": asdict(vocabulary),
        "reach": reach,
        "centre": network.centre.tolist(),
        "scale": network.scale.tolist(),
        "relation_scale": network.relation_scale.tolist(),
        "weights": {IN_THE_FILE[name]: _packed(network.weights[name]) for name in SHAPES},
    }


def _packed(weights: Any) -> dict[str, Any]:
    whole = (weights * 2**WEIGHT_BITS).astype("<i4")
    return {"shape": list(weights.shape), "int32": base64.b64encode(whole.tobytes()).decode()}


def digest_of(vocabulary: Vocabulary, network: Network, reach: float) -> str:
    """Runs record it, so a player of format 1 keeps the one that it had."""
    data = _what_plays(vocabulary, network, reach)
    if vocabulary.layout is None:
        del data["relation_scale"]
        for part, names in (("vocabulary", NEW_WORDS), ("weights", NEW_WEIGHTS)):
            data[part] = {name: each for name, each in data[part].items() if name not in names}
    return blake2b(json.dumps(data, sort_keys=True).encode(), digest_size=8).hexdigest()


def _from_format_1(data: dict[str, Any]) -> None:
    blank, sizes = asdict(Vocabulary()), {"relations": 1, "kinds": 1, "hidden": 0}
    sizes["lower"], sizes["upper"] = data["weights"]["second"]["shape"]
    data["vocabulary"] |= {name: blank[name] for name in NEW_WORDS}
    data["relation_scale"] = [0.0]
    for name in NEW_WEIGHTS:
        shape = [min(sizes[axis], WIDEST) for axis in SHAPES[name]]
        data["weights"][name] = _packed(np.zeros(shape))


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() != SUFFIX:
        raise ParameterError(f"A player's file ends in {SUFFIX}, and {brief(str(path))} does not.")
    return Path(path).expanduser()


def as_data(
    vocabulary: Vocabulary, network: Network, reach: float, history: History
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "kind": KIND,
        "digest": digest_of(vocabulary, network, reach),
        "history": asdict(history),
        **_what_plays(vocabulary, network, reach),
    }


def read(path: str | os.PathLike[str]) -> tuple[Vocabulary, Network, float, History]:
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
        if data["format"] == 1:
            _from_format_1(data)
        vocabulary = _vocabulary(data["vocabulary"])
        network, reach = _network(data, vocabulary), _real(data["reach"])
        history = _history(data["history"])
        if reach < 0 or digest_of(vocabulary, network, reach) != data["digest"]:
            raise ValueError("its weights do not match its digest")
    except KeyError as error:
        raise RecordError(f"{path} is damaged: it has no {brief(error.args[0])}.") from None
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise RecordError(f"{path} is damaged: {error}.") from None
    return vocabulary, network, reach, history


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


def _network(data: dict[str, Any], vocabulary: Vocabulary) -> Network:
    layers = {"hidden": data["weights"]["relations"]["shape"][-1]}
    layers["lower"], layers["upper"] = data["weights"]["second"]["shape"]
    sizes = {**layers, "values": len(VALUES), **vocabulary.sizes()}
    scales = [[*map(_real, data[name])] for name in ("centre", "scale", "relation_scale")]
    lengths = [sizes["states"], sizes["states"], sizes["relations"]]
    if list(map(len, scales)) != lengths or max(layers.values()) > WIDEST:
        raise ValueError("its sizes do not fit together")
    weights = {}
    for name, axes in SHAPES.items():
        packed, shape = data["weights"][IN_THE_FILE[name]], [sizes[axis] for axis in axes]
        values = np.frombuffer(base64.b64decode(packed["int32"], validate=True), "<i4")
        values = values / 2**WEIGHT_BITS
        fits = packed["shape"] == shape and len(values) == prod(shape)
        if not fits or np.abs(values).max(initial=0) > LARGEST_WEIGHT:
            raise ValueError(f'the weights "{IN_THE_FILE[name]}" do not fit')
        weights[name] = values.reshape(shape)
    centre, scale, relation_scale = map(np.array, scales)
    return Network(weights, centre, scale, relation_scale, is_exact=True)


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
        int(data.get("usual", History.usual)),
        str(data.get("copied", "")),
        tuple(map(str, data.get("unread", ()))),
    )
