"""The options of the compiled bots. This file is never compiled."""

from ..core.params import Params, param


class MctsOptions(Params):
    iterations: int = param(300, range=(2, 1_000_000), help="Rollouts for each decision")
    depth: int = param(16, range=(1, 1000), help="Moves in a rollout; it then finishes the round")
    seconds: float = param(0.0, range=(0, 3600), help="The longest that it thinks; 0 is no limit")
