"""Games that have nothing but content."""

import playtest as pt

CARDS = {"id": str, "name": str, "points": int}


class Bare(pt.Rules):
    def setup(self, chance):
        return {"over": False}

    def player(self, state):
        return 0

    def moves(self, state):
        return [pt.Move("stop")]

    def apply(self, state, move, chance, log):
        state["over"] = True

    def scores(self, state):
        return [0, 0]

    def result(self, state):
        return pt.highest_wins([0, 0]) if state["over"] else None


def rules_with(**content):
    return type("Mine", (Bare,), {"Content": content})


def written(path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def cards(source, columns=CARDS, **optional):
    """The rows as tuples, and all the notices as one text."""
    game = pt.load(rules_with(cards=pt.table(source, columns, optional=optional)))
    return list(game.content.cards.itertuples(index=False, name=None)), "\n".join(game.notices)


def board(source, positions=None):
    """The graph, and all the notices as one text."""
    game = pt.load(rules_with(board=pt.network(source, positions=positions)))
    return game.content.board, "\n".join(game.notices)
