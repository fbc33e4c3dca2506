"""The places of one owner that hang together, kept up to date as places are claimed."""

from __future__ import annotations


class Groups:
    def __init__(self, beside: dict[str, tuple[str, ...]], owners: dict[str, int]) -> None:
        self._beside = beside
        self._of_owner: dict[int, dict[str, set[str]]] = {}  # all places of a group share one set
        for site, owner in owners.items():
            self.add(site, owner)

    def of(self, place: str, owner: int) -> set[str]:
        """It must not be changed."""
        return self._of_owner[owner][place]

    def add(self, site: str, owner: int) -> None:
        groups = self._of_owner.setdefault(owner, {})
        group = groups[site] = {site}
        for neighbour in self._beside.get(site, ()):
            other = groups.get(neighbour)
            if other is not None and other is not group:
                if len(other) > len(group):
                    group, other = other, group
                for place in other:
                    group.add(place)
                    groups[place] = group
