"""The offer of the matches that were in progress when this cell ran before."""

from ...core.language import tr, trn
from ..model.model import Model
from ..model.recovery import Recovery
from ..parts import bare as w
from ..parts.common import mark, offer, row, styled
from .panel import Panel


class RecoveryPanel(Panel):
    def __init__(self, model: Model, recovery: Recovery) -> None:
        super().__init__(model)
        self._recovery = recovery
        self._said, self._which = w.HTML(), w.Dropdown(description=tr("Last played"))
        take_up = self.button(tr("Take it up"), "", lambda: recovery.take_up(self._which.value))
        forget = self.button(tr("Forget it"), "", lambda: recovery.forget(self._which.value))
        parts = self._said, self._which, styled(take_up, "plays"), styled(forget, "plays")
        self.widget = styled(row(*parts), "notice", "recovery")

    def refresh(self) -> None:
        offers = self._recovery.offers
        mark(self.widget, "hidden", not offers)
        self._said.value = trn(
            "A match was in progress when this cell last ran.",
            "{n} matches were in progress when this cell ran before.",
            len(offers),
        )
        options = [(f"{when:%Y-%m-%d %H:%M:%S}", path) for path, when in offers.items()]
        chosen = self._which.value if self._which.value in offers else next(iter(offers), None)
        offer(self._which, options, chosen)
