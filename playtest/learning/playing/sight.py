"""An observation as the numbers that a learned player reads."""

from __future__ import annotations

from typing import Any

from ...core.chance.chance import Chance, Luck
from ...core.rules import Rules, has_teams, writes
from .reading import Reader
from .terms import Terms
from .traits import neighbours_in, traits_in
from .vocabulary import Vocabulary


class Sight:
    """A vocabulary at work on one set of rules. It reads the content as these rules have it, so a
    changed price shows at once."""

    def __init__(self, vocabulary: Vocabulary, rules: Rules[Any]) -> None:
        traits, seats = traits_in(rules.content), len(rules.scores(rules.setup(Chance())))
        self.vocabulary, self.rules = vocabulary, rules
        self.reader = Reader(vocabulary, traits, seats)
        self.terms = Terms(vocabulary, traits, neighbours_in(rules.content), seats)
        self._has_features = writes(rules, "features")
        self.last_standing: Any = ()

    def read(self, observation: Any, seat: int) -> list[float]:
        more: dict[str, Any] = {"round": self.rules.round(observation) or 0}
        if self._has_features:
            more["features"] = self.rules.features(observation, seat)
        if has_teams(self.rules):
            more["partners"] = self._partners(observation, seat)
        self.last_standing = self.standing(observation)
        return self.reader.read(observation, seat, self.last_standing, more)

    def _partners(self, observation: Any, seat: int) -> dict[str, float]:
        """Those that it can see to be on its team, by how far round the table they sit."""
        try:
            teams = self.rules.teams(observation)
        except Exception:  # a role that is face down
            return {}
        after = [teams[(seat + step) % len(teams)] for step in range(1, len(teams))]
        return {f"after {step}": 1.0 for step, team in enumerate(after, 1) if team == teams[seat]}

    def standing(self, observation: Any) -> Any:
        """Where a score is secret, one that the seat might imagine, and always the same one."""
        if not self.vocabulary.deals_for_standing:
            try:
                return self.rules.standing(observation)
            except Exception:  # a card that is face down, where the survey met none
                pass
        return self.rules.standing(self.rules.determinize(observation, Luck()))
