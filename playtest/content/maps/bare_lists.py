"""Lists of neighbours with no headings, which would pass for a list of lines."""

from collections.abc import Sequence
from itertools import dropwhile

from ...core.errors import ContentError
from ...core.language import tr
from ..notices import note
from ..readers.files import NumberedRows
from ..readers.headings import find_columns
from ..tables import TITLE_ROWS
from .adjacency import Neighbours, place_id

FEWEST_PLACES = 4  # fewer rows may agree by chance


def read_bare_lists(name: str, rows: NumberedRows) -> Neighbours | None:
    """Each row lists the neighbours of the place that begins it, or that has the row's number."""
    lists = [[place_id(cell) for cell in cells if cell] for _, cells in rows]
    lists = [each for each in lists if not each[0].startswith(("#", "//"))]
    if any(len(find_columns(each, ("from", "to"))) == 2 for each in lists[:TITLE_ROWS]):
        return None
    numbered = list(dropwhile(lambda each: not any(map(str.isdecimal, each)), lists))
    lists = numbered if 2 * len(numbered) > len(lists) else lists  # without a title
    if len(lists) < FEWEST_PLACES:
        return None
    for first in (0, 1):
        by_row = {str(number): each for number, each in enumerate(lists, first)}
        if _is_mutual(by_row):
            note(
                tr(
                    "{name}: each row is taken for the neighbours of a place, counting from "
                    "{first}.",
                    name=name,
                    first=first,
                )
            )
            return by_row
    by_first = {place: others for place, *others in lists}
    further = [cell for each in lists for cell in each[2:]]
    places = {cell for each in lists for cell in each[:2]}
    if not further or not set(further) <= places | {str(n) for n in range(len(lists) + 1)}:
        return None
    are_names = not any(map(str.isdecimal, further))
    if len(by_first) == len(lists) and (are_names or _is_mutual(by_first)):
        note(tr("{name}: each row is taken for a place, and then its neighbours.", name=name))
        return by_first
    if _could_be_lists(lists):
        raise ContentError(
            tr(
                "{name} could be a list of lines, or have a list of neighbours on each "
                'row. Give it headings: "from" and "to", or "place" and "neighbours".',
                name=name,
            )
        )
    return None


def _is_mutual(neighbours: Neighbours) -> bool:
    ways = {(place, end) for place, ends in neighbours.items() for end in ends}
    return all(a != b and (b, a) in ways for a, b in ways)


def _could_be_lists(lists: Sequence[list[str]]) -> bool:
    """Lines with their lengths make rows of one width, and lists of neighbours seldom do."""
    are_numbers = {cell.isdecimal() for each in lists for cell in each}
    return len(are_numbers) == 1 and len({len(each) for each in lists}) > 1
