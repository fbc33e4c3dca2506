"""The usual English and French names for columns, sheets and colours."""

import re
import unicodedata
from collections.abc import Iterable

from .marks import MergedAcross

_SIGN = re.compile(r"[+%#$€£×<>=]|(?<!\w)-|-(?!\w)")

_PLACES = ("city", "station", "node", "place", "town", "stop", "ville", "gare", "lieu", "noeud")


def _ends(words: str, letter: str, number: str) -> str:
    first = words.split()[0]
    return " ".join([words, *(f"{p}{letter} {p}{number} {first}{p}" for p in _PLACES)])


_START = _ends("from origin origine source start de depuis depart u", "a", "1")
_END = _ends("to destination target end vers arrivee cible v dest", "b", "2")

_OTHER_NAMES = {
    # Columns
    "id": "identifiant ref reference code number numero no n tile tuile tileid cardid",
    "name": "nom label libelle",
    "title": "titre name nom",
    "colour": "color couleur",
    "points": "pts point value valeur score",
    "count": "copies quantity qty quantite nombre exemplaires nb",
    "perhaps count": "amount duplication duplicates numberofcopies nombredexemplaires",
    "number of": "number num no n numero numberofcards cards cartes frequency freq x",
    "neighbours": "neighbors neighbour neighbor adjacent adjacentto adjacency next borders exits "
    "connections connectsto connectedto links voisins voisines",
    "kind of line": "kind type by mode transport linetype linekind edgetype genre sorte moyen",
    "cost": "cout price prix",
    "effect": "effet",
    "from": _START,
    "origin": _START,
    "to": _END,
    "destination": _END,
    "place": " ".join(("id", *_PLACES)),
    "longitude": "lon long lng",
    "latitude": "lat",
    "order": "ordre",
    "domain": "domaine milieu",
    "cell": "case cellule coordinates coordonnees",
    "weather": "meteo temps",
    "urgency": "urgence",
    "xp": "experience exp points",
    "die": "de dice des",
    "value": "valeur",
    "parameter": "name nom parametre param setting",
    # Sheets, and columns of the same name
    "board": "plateau map lines lignes edges routes",
    "positions": "stations places nodes gares lieux",
    "tiles": "tuiles objectifs tickets",
    "cards": "cartes missions deck",
    "units": "unites fleet flotte",
    "dice": "des",
    "parameters": "parametres params settings reglages",
    # Values
    "red": "rouge",
    "yellow": "jaune",
    "land": "terre terrestre",
    "sea": "mer maritime",
    "air": "aerien",
}


def heading(text: str) -> str:
    """A heading without its case, accents and punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalnum())


def meanings(name: str) -> set[str]:
    """The headings that stand for this name."""
    return {heading(name), *_OTHER_NAMES.get(name, "").split()}


def signs_differ(one: str, other: str) -> bool:
    """`+ cost` is not `- cost`, though either may stand for `cost`."""
    mine, theirs = (set(_SIGN.findall(_spelling(text))) for text in (one, other))
    return bool(mine and theirs) and mine != theirs


def _spelling(text: str) -> str:
    """A heading with its punctuation, but without its case and spaces."""
    plain = unicodedata.normalize("NFKC", text.casefold()).replace("\u2212", "-")
    return "".join(plain.replace("\u2013", "-").split())


def find_columns(cells: list[str], wanted: Iterable[str]) -> dict[str, list[int]]:
    """Where each wanted column may be. A column with the very name beats one with another."""
    cells = ["" if isinstance(cell, MergedAcross) else cell for cell in cells]
    words, spellings = [heading(cell) for cell in cells], [_spelling(cell) for cell in cells]
    wanted = list(wanted)
    exact, taken = {heading(name) for name in wanted}, {_spelling(name) for name in wanted}
    free = [at for at, word in enumerate(words) if word and spellings[at] not in taken]
    found = {}
    for name in wanted:
        word, spelling, others = heading(name), _spelling(name), meanings(name) - exact
        found[name] = (
            [at for at, each in enumerate(spellings) if each == spelling]
            or [at for at in free if words[at] == word and not signs_differ(name, cells[at])]
            or [at for at in free if words[at] in others]
        )
    if found.get("from") and found.get("to") == [] and "a" in words:  # de, à
        found["to"] = [words.index("a")]
    return {name: places for name, places in found.items() if places}
