"""Connect Four on a `pt.Board`."""

from typing import Any

import playtest as pt


class ConnectFour(pt.Rules[dict[str, Any]]):
    """Drop a disc into a column. Four in a row win."""

    def setup(self, chance: pt.Chance) -> dict[str, Any]:
        return {"board": pt.Board(2, pt.squares(7, 6)), "turn": 0, "winner": None}

    def player(self, state: dict[str, Any]) -> int:
        return state["turn"]

    def moves(self, state: dict[str, Any]) -> list[pt.Move]:
        return pt.Move.each("drop", state["board"].lowest_free())

    def apply(self, state: dict[str, Any], move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        board, seat = state["board"], state["turn"]
        board.claim(move.args[0], seat)
        if board.in_a_row(move.args[0]) >= 4:
            state["winner"] = seat
        state["turn"] = 1 - seat

    def scores(self, state: dict[str, Any]) -> list[int]:
        return [int(state["winner"] == seat) for seat in (0, 1)]

    def result(self, state: dict[str, Any]) -> pt.Result:
        is_over = state["winner"] is not None or not state["board"].free()
        return pt.highest_wins(self.scores(state)) if is_over else None
