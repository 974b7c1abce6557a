"""A column of prices shows that the rows of a table are goods."""

import re
from collections.abc import Sequence

from rulebinder.model.document import Row
from rulebinder.split.labels import cell_text
from rulebinder.support.config.knowledge import Knowledge
from rulebinder.support.text.names import fold

PRICE_FIELD = "cost"
FEWEST_PRICED = 2
_PRICE = re.compile(r"[^\w\s]?\d[\d,. ]*([^\W\d]*)\W?")
_CURRENCY_FIRST = re.compile(r"^[A-Z][A-Za-z]{1,2}[.$]? ?(?=\d)")


def cost_of(header: Sequence[str], cells: Sequence[str], knowledge: Knowledge) -> dict[str, str]:
    """A price is the field `cost`, in whatever language its column is headed."""
    for label, cell in zip(header, cells, strict=True):
        if is_price_label(label, knowledge) and _is_sum(cell, knowledge):
            unit, price = _name_and_unit(label)[1], cell
            lacks_unit = unit in knowledge.words["coins"] and price[-1].isdigit()
            return {PRICE_FIELD: f"{price} {unit}" if lacks_unit else price}
    return {}


def has_prices(header: Sequence[str], body: Sequence[Row], knowledge: Knowledge) -> bool:
    """A column is called so and holds sums of money, or else has no label and holds coins."""
    for at, label in enumerate(header):
        if not at or (label and not is_price_label(label, knowledge)):
            continue
        cells = [cell_text(row.cells[at]) for row in body]
        prices = [x for x in cells if _is_sum(x, knowledge) and (label or _is_coins(x, knowledge))]
        if len(prices) >= FEWEST_PRICED and len(prices) * 2 > len(cells):
            return True
    return False


def is_price_label(label: str, knowledge: Knowledge) -> bool:
    name, unit = _name_and_unit(label)
    return name in knowledge.words["prices"] and unit not in knowledge.words["points"]


def _name_and_unit(label: str) -> tuple[str, str]:
    name, _, unit = fold(label).removesuffix(")").partition(" (")
    return name, unit


def _is_sum(cell: str, knowledge: Knowledge) -> bool:
    found = _PRICE.match(_CURRENCY_FIRST.sub("", cell))
    return bool(found and fold(found[1]) not in knowledge.words["points"])


def _is_coins(cell: str, knowledge: Knowledge) -> bool:
    found = _PRICE.fullmatch(cell)
    return bool(found and fold(found[1]) in knowledge.words["coins"])
