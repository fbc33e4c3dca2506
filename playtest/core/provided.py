"""What lower layers need from those above them. `playtest/__init__.py` hands it in.

Each is a function, so that nothing heavy is imported before it is wanted.
"""

from collections.abc import Callable
from typing import Any

trainer: Callable[[], Any]  # for a match or a session whose bot is `learned`, or a saved player
describer: Callable[[], Any]  # the tables, charts and sentences of a learned player
