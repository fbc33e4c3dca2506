"""A game from the words of a command line."""

import os
import sys
import warnings
from collections.abc import Sequence

from ..api.game import Game, load
from ..api.registry import available, rules_in_file
from ..core.errors import Notice, ParameterError, brief


def game_of(name: str, settings: Sequence[str], quietly: bool = False) -> Game:
    values = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise ParameterError(f"A setting is NAME=VALUE, such as toll=2; not {brief(setting)}.")
        values[key.strip()] = value.strip()
    from_code = name.endswith(".py") or ".py:" in name
    if not from_code and name not in available() and os.path.isfile(f"{name}.py"):
        raise ParameterError(f'There is no game {brief(name)}. Did you mean "{name}.py"?')
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Notice)
        game = load(rules_in_file(name) if from_code else name, **values)
    for notice in () if quietly else game.notices:
        print(f"playtest: note: {notice}", file=sys.stderr)
    return game
