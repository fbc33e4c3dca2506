"""One table with its seats: submit a move, and get a seat's view.

There are no widgets, threads or pandas here, so the same code can run in a kernel or in a browser.
Whatever differs between those is handed in, as `Services`.
"""

from .services import Services
from .session import Session
from .view import View

__all__ = ["Services", "Session", "View"]
