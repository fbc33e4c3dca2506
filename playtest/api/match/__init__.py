"""One game being played: its timeline, its record, and its replays."""

from .match import Match, match_on

__all__ = ["Match", "match_on"]
