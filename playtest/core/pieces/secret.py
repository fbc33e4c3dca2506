"""The base of `Deck` and `Sealed`. It stays plain, or compiled code would miss its subclasses."""

from ..chance.chance import Chance


class Secret:
    """A piece of which a seat knows only part."""

    def _hide(self, seat: int) -> None:
        raise NotImplementedError

    def _guess(self, chance: Chance) -> None:
        raise NotImplementedError
