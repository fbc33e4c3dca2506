"""From clicks on a scene to a move."""

from collections.abc import Sequence

from ..core.scene import Scene, Spot, Target


class Selection:
    """The spots clicked so far, and what can follow them."""

    def __init__(self, scene: Scene, clicks: tuple[str, ...] = ()) -> None:
        self.scene = scene
        self.spots = {spot.name: spot for spot in scene.spots}
        self.clicks = clicks

    def spot_at(self, x: float, y: float) -> Spot | None:
        """The topmost spot here. One that can be clicked next wins over those that cover it."""
        here = [spot for spot in reversed(self.scene.spots) if spot.covers(x, y)]
        onward = self.onward()
        return next((spot for spot in here if spot.name in onward), here[0] if here else None)

    def _through(self, clicks: Sequence[str]) -> list[Target]:
        return [t for t in self.scene.targets if t.clicks[: len(clicks)] == tuple(clicks)]

    def onward(self) -> dict[str, list[Target]]:
        """The spots that can be clicked next, with the targets that each leads to."""
        onward: dict[str, list[Target]] = {}
        for target in self._through(self.clicks):
            if len(target.clicks) > len(self.clicks):
                onward.setdefault(target.clicks[len(self.clicks)], []).append(target)
        return onward

    def buttons(self) -> list[Target]:
        return [target for target in self.scene.targets if target.clicks == self.clicks]

    def click(self, spot: str | None) -> Target | None:
        """Returns the target to play, if this click settles one. A stray click starts afresh."""
        if spot is None or (self.clicks[-1:] == (spot,) and spot not in self.onward()):
            self._take_back(spot)
            return None
        if self.preview and spot not in self.onward():  # the same tile, somewhere else
            self.clicks = self.before_the_place().clicks
        went_on = spot in self.onward()
        self.clicks = (*self.clicks, spot) if went_on else (spot,)
        targets = self._through(self.clicks)
        if len(targets) == 1 and targets[0].clicks == self.clicks and not targets[0].button:
            self.clicks = ()
            return targets[0] if went_on else None
        if not targets:
            self.clicks = ()
        return None

    def _take_back(self, spot: str | None) -> None:
        """A tile that has been turned all the way round lies as it did at first."""
        if spot is None:
            self.clicks = ()
        elif self.clicks[-2:] == (spot, spot):
            self.clicks = self.clicks[: self.clicks.index(spot) + 1]
        else:
            self.clicks = self.clicks[:-1]

    @property
    def preview(self) -> Target | None:
        """The one move that a button would now confirm, if it has something to show."""
        targets = self.buttons() if self.clicks else []
        return targets[0] if len(targets) == 1 and targets[0].button and targets[0].shows else None

    def before_the_place(self) -> "Selection":
        """Without the clicks on the last spot."""
        return Selection(self.scene, self.clicks[: self.clicks.index(self.clicks[-1])])

    @property
    def is_turning(self) -> bool:
        """Whether another click on the last spot would turn a tile."""
        clicks = self.clicks
        return bool(clicks) and (clicks[-1] in self.onward() or clicks[-2:] == clicks[-1:] * 2)

    def tap(self, spot: str | None) -> Target | None:
        """As `click`. But a finger cannot point, so a first tap on a card only shows it."""
        if spot not in self.spots or (self.clicks and spot in self.onward()):
            return self.click(spot)
        played = Selection(self.scene).click(spot)
        if played is None or "\n" not in self.spots[spot].tip:
            return self.click(spot)
        is_read, self.clicks = self.clicks == (spot,), (spot,)
        return played if is_read else None
