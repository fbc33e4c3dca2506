"""UchroPolis's own charts of a simulation."""

from typing import Any

from ....core.charts import Bars, Tallies
from ....core.language import tr


def _per_station(tallies: Tallies, games: int, column: str) -> list[dict[str, Any]]:
    rows = tallies.get("stations", {}).items()
    ordered = sorted(rows, key=lambda row: (len(row[0]), row[0]))
    return [{"label": station, "value": row.get(column, 0) / games} for station, row in ordered]


def _traffic(tallies: Tallies, games: int) -> list[dict[str, Any]]:
    return _per_station(tallies, games, "traffic")


def _ownership(tallies: Tallies, games: int) -> list[dict[str, Any]]:
    return _per_station(tallies, games, "owned")


def charts() -> list[Bars]:
    owned = tr("Stations owned at the end")
    return [
        Bars("traffic", tr("Traffic by station"), tr("entries a game"), _traffic),
        Bars("ownership", owned, tr("share of games"), _ownership, percent=True),
    ]
