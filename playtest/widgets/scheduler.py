"""Work that goes on behind the notebook."""

import threading
from collections.abc import Callable

Task = Callable[[Callable[[], bool]], None]


class Scheduler:
    """Runs the newest task asked for, on a thread that exists only while there is one.

    A task is handed a function that says whether it has been cancelled or replaced.
    """

    def __init__(self, name: str, on_error: Callable[[Exception], None]) -> None:
        self._name, self._on_error = name, on_error
        self._changed = threading.Condition()
        self._next: tuple[Task, float] | None = None
        self._asked = 0
        self._running = False

    def ask(self, task: Task, delay: float = 0) -> None:
        with self._changed:
            self._next = task, delay
            self._asked += 1
            self._changed.notify_all()
            if not self._running:
                self._running = True
                threading.Thread(
                    target=self._work, name=f"playtest-{self._name}", daemon=True
                ).start()

    def cancel(self) -> None:
        with self._changed:
            self._next = None
            self._asked += 1
            self._changed.notify_all()

    @property
    def busy(self) -> bool:
        return self._running

    def wait(self, timeout: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._running, timeout)

    def _work(self) -> None:
        while self._run_next():
            pass

    def _run_next(self) -> bool:
        with self._changed:
            if self._next is None:
                self._running = False
                self._changed.notify_all()
                return False
            (task, delay), mine, self._next = self._next, self._asked, None
            if self._changed.wait_for(lambda: self._asked != mine, delay):
                return True
        try:
            task(lambda: self._asked != mine)
        except Exception as error:
            self._on_error(error)
        return True
