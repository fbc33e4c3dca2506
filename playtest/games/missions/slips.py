"""Notices for rows of the cards, dice and fleet that load well but can never apply."""

from collections.abc import Mapping

from ...content.notices import note, some
from ...content.references import Cited
from ...content.values import Table
from ...core.errors import brief, suggest
from ...core.language import Term, tr, translatable
from .cards import dice_key, word


def note_slips(units: Table, cards: Table, dice: Table, dice_rows: Cited) -> None:
    _note_misspelt_cards(cards, dice)
    _note_idle_dice(dice, dice_rows, units, cards)
    _note_idle_units(units, cards)


def _note_misspelt_cards(cards: Table, dice: Table) -> None:
    """A misspelt weather is no error: it would quietly get the die for any weather."""
    for column in ("weather", "urgency"):
        on_cards, on_dice = ({word(row[column]) for row in table} - {""} for table in (cards, dice))
        for name in sorted(on_cards - on_dice):
            if (hint := suggest(name, sorted(on_dice))).endswith("?"):
                note(
                    tr(
                        "cards: the {column} {name} is in this table alone.{hint}",
                        column=column,
                        name=brief(name),
                        hint=hint,
                    )
                )


def _note_idle_dice(dice: Table, cited: Cited, units: Table, cards: Table) -> None:
    """A row that matches nothing leaves its units with another die, and changes the game."""
    types = {row["type"].casefold(): row["type"] for row in units}
    weathers, urgencies = (
        {word(card[column]): card[column] for card in cards if card[column]}
        for column in ("weather", "urgency")
    )
    together = {(word(card["weather"]), word(card["urgency"])) for card in cards}
    idle: dict[str, list[int]] = {}
    for number, row in zip(cited.numbers, dice, strict=True):
        type, weather, urgency = dice_key(row["type"], row["weather"], row["urgency"])
        if type not in types:
            reason = _none_has(translatable("unit"), "type", row["type"], types)
        elif weather and weather not in weathers:
            reason = _none_has(translatable("card"), "weather", row["weather"], weathers)
        elif urgency and urgency not in urgencies:
            reason = _none_has(translatable("card"), "urgency", row["urgency"], urgencies)
        elif weather and urgency and (weather, urgency) not in together:
            reason = tr(
                "no card is both {row} and {other_row}.",
                row=brief(row["weather"]),
                other_row=brief(row["urgency"]),
            )
        else:
            continue
        idle.setdefault(reason, []).append(number)
    cited.note_idle(idle)


def _none_has(thing: str, column: str, value: str, known: Mapping[str, str]) -> str:
    return tr(
        "no {thing} has the {column} {value}.{hint}",
        thing=Term(thing),
        column=column,
        value=brief(value),
        hint=suggest(value, known.values()),
    )


def _note_idle_units(units: Table, cards: Table) -> None:
    needed = {type for card in cards for type in card["units"].split(" + ")}
    if idle := [unit for unit in units if unit["type"] not in needed]:
        ids, types = [unit["id"] for unit in idle], dict.fromkeys(unit["type"] for unit in idle)
        note(
            tr(
                "units: {ids} can never be sent, since no card needs {types}.",
                ids=some(ids),
                types=some(types),
            )
        )
