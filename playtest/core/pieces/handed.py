"""`move_all`, `swap` and `shuffle` take no `chance`, yet cards that they turn up need an order."""

import inspect

from ..chance.chance import Chance


def chance_in_hand() -> Chance:
    """The chance that the rules were handed: that of the nearest caller which has one.

    So a game's own cards meet the game's luck, and those that a bot imagines meet the bot's.
    """
    frame = inspect.currentframe()
    while frame is not None:
        for value in list(frame.f_locals.values()):
            if issubclass(type(value), Chance):
                return value
        frame = frame.f_back
    return Chance()
