"""One game being played: its timeline, its record, and its replays."""

from .match import Match

__all__ = ["Match"]
