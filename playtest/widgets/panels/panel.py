"""What all panels share: controls that send the model commands."""

from collections.abc import Callable
from typing import Any

from ..model.model import Model
from ..parts import bare as w

# A click waits this long for bots, so that quick clicks are served in order and none is lost.
PATIENCE_SECONDS = 0.25


class Panel:
    """Shows the model in `widget`. `refresh` is called after every command, so it must be cheap."""

    widget: Any

    def __init__(self, model: Model) -> None:
        self.model, self.session = model, model.session

    def refresh(self) -> None:
        raise NotImplementedError

    def button(self, label: str, tooltip: str, action: Callable[[], object]) -> Any:
        return self.on_click(w.Button(description=label, tooltip=tooltip), action)

    def on_click(self, button: Any, action: Callable[[], object]) -> Any:
        def clicked(_: object) -> None:
            with self.model.command():
                action()
            self.model.wait_for_bots(PATIENCE_SECONDS)

        button.on_click(clicked)
        return button

    def watch(self, control: Any, action: Callable[[Any], object]) -> Any:
        """Call `action` with the value when a person changes the control."""

        def changed(change: Any) -> None:
            with self.model.lock:
                if not self.model.showing:
                    with self.model.command():
                        action(change["new"])

        control.observe(changed, "value")
        return control
