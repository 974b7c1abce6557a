"""Dice notation: `d20`, `2d6 + 3`, `4d6kh3`, `d%`, `4dF`, `2d4 x 10`."""

import re
from typing import NamedTuple

_TERM = re.compile(
    r"(?:(?P<count>\d{0,4})d(?P<sides>\d{1,4}|%|f)(?:(?P<pick>k[hl]?|d[hl])(?P<picked>\d{0,4}))?"
    r"|(?P<number>\d{1,9}))(?: ?[x×*] ?(?P<factor>\d{1,9}))?"
)
_SIGN = re.compile(r"\s*([-+−–])\s*")


class Term(NamedTuple):
    """`factor` times the sum of `kept` out of `rolled` dice. A plain number has one face."""

    factor: int
    rolled: int
    faces: range
    kept: int


def parse(notation: str) -> list[Term]:
    """Return the terms to add up, or raise a ValueError that says what is wrong."""
    parts = ["+", *_SIGN.split(notation.strip().lower())]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [_term(text, 1 if sign == "+" else -1) for sign, text in pairs]


def totals(terms: list[Term]) -> range:
    """From the lowest result to the highest."""
    ends = [sorted(x.factor * x.kept * x.faces[end] for end in (0, -1)) for x in terms]
    return range(sum(low for low, _ in ends), sum(high for _, high in ends) + 1)


def _term(text: str, sign: int) -> Term:
    match = _TERM.fullmatch(text)
    if not match:
        raise ValueError("write dice like 2d6 + 3" if text else "a sign has no number beside it")
    factor = sign * int(match["factor"] or 1)
    if match["number"]:
        return Term(factor * int(match["number"]), 1, range(1, 2), 1)
    count, sides = int(match["count"] or 1), match["sides"].replace("%", "100")
    faces = range(-1, 2) if sides == "f" else range(1, int(sides) + 1)
    if not count or not faces:
        raise ValueError("a die needs sides" if count else "it rolls no dice")
    pick = match["pick"] or ""
    picked = int(match["picked"] or 1) if pick else count
    kept = count - picked if pick.startswith("d") else picked
    if not 0 < kept <= count:
        raise ValueError(f"it keeps {max(kept, 0)} of {count} dice")
    return Term(factor, count, faces, kept)
