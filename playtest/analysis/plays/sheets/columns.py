"""A score sheet's columns, and what their headings may mean."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ....content.readers.headings import heading

# Of two columns that may mean one thing, the one whose word comes first is taken.
HEADINGS = {
    "game": "game jeu gamename nomdujeu",
    "play": "play partie match session playid playno playnumber playuuid uuid gameid gameno "
    "gamenumber npartie nopartie numerodepartie ndepartie",
    "date": "date playdate day jour played playedon",
    "clock": "heure starttime",
    "player": "player joueur joueuse playername name nom prenom who playerid playerrefid",
    "players": "players joueurs playercount nbjoueurs nombredejoueurs",
    "seat": "turnorder playorder ordredutour ordredejeu order ordre startposition seat siege "
    "seatorder",
    "rank": "rank rang classement ranking placing finish finishingplace finalrank",
    "score": "finalscore scorefinal totalscore scoretotal score points pts vp pv",
    "team": "team equipe",
    "role": "role faction character personnage",
    "minutes": "minutes mins duration duree dureemin durationmin length",
    "version": "version variant variante rules regles",
    "rounds": "rounds manches tours turns",
    "winner": "winner winners gagnant gagnante gagnants vainqueur win won victoire",
    "first": "first firstplayer startplayer startingplayer premier premierjoueur",
    "rating": "rating note avis",
    "comment": "comment comments commentaire commentaires notes remarques remarque",
    "bot": "bot",
    "location": "location lieu",
    # These can mean two things, and only their values can say which.
    "number": "id no n number numero",  # of the play, the row or the player
    "place": "place position",  # at the table, or at the end
    "time": "time temps",  # a length, or a time of day
    "min": "min",  # minutes, the least score, or a player
    "total": "total totals totaux sum somme",  # the score, that of the table, or a player
    "result": "result outcome resultat",  # a win, or any words
}
_MEANINGS = {word: name for name, words in HEADINGS.items() for word in words.split()}
_RANKS = {word: at for at, word in enumerate(_MEANINGS)}
JOINED = ("play", "comment")  # every column of these counts
TICKS = ("x", "✓", "✔")
YES = (
    *(*TICKS, "1", "1.0", "yes", "y", "oui", "o", "true", "vrai"),
    *("w", "win", "won", "victory", "victoire", "gagné", "gagne"),
)
NO = (
    *("0", "0.0", "no", "n", "non", "false", "faux"),
    *("l", "loss", "lost", "lose", "defeat", "défaite", "defaite", "perdu"),
)


def is_a_heading(text: str) -> bool:
    return heading(text) in _MEANINGS


@dataclass(eq=False)
class Column:
    """Its `meaning` is empty if it is not used."""

    title: str
    cells: list[str]
    meaning: str = ""

    @property
    def word(self) -> str:
        return heading(self.title)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def columns_of(
    headings: Sequence[str], rows: Sequence[Sequence[str]], own: Mapping[str, str]
) -> list[Column]:
    """`own` has the game's own columns, by heading."""
    return [
        Column(
            title,
            [cells[at] if at < len(cells) else "" for cells in rows],
            _MEANINGS.get(heading(title)) or own.get(heading(title), ""),
        )
        for at, title in enumerate(headings)
        if title
    ]


def meaning(columns: Iterable[Column], *names: str) -> list[Column]:
    """Those that mean one of these things, the likeliest first."""
    found = [column for column in columns if column.meaning in names]
    return sorted(found, key=lambda column: _RANKS.get(column.word, 0))


class Entry(NamedTuple):
    """A row's cells by their meaning. In a play, there is one for each player."""

    row: int
    cells: Mapping[str, str]

    def __getattr__(self, name: str) -> str:
        return self.cells.get(name, "")

    def with_cells(self, **cells: str) -> Entry:
        return Entry(self.row, {**self.cells, **cells})


def entries_of(columns: Sequence[Column], numbers: Sequence[int]) -> list[Entry]:
    """One for each row. A column that gives way to a likelier one loses its meaning."""
    cells: dict[str, list[str]] = {}
    for name in dict.fromkeys(column.meaning for column in columns if column.meaning):
        first, *others = meaning(columns, name)
        cells[name] = first.cells
        for other in others:
            if name in JOINED:
                cells[name] = list(map(_joined, cells[name], other.cells))
            else:
                other.meaning = ""
    return [
        Entry(number, {name: values[at] for name, values in cells.items()})
        for at, number in enumerate(numbers)
    ]


def _joined(one: str, other: str) -> str:
    return f"{one}\n{other}" if one and other else one or other
