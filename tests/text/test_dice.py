"""Dice notation."""

import pytest

from rulebinder.text import dice


@pytest.mark.parametrize(
    ("notation", "low", "high"),
    [("d20", 1, 20), ("2D6 − 1", 1, 11), ("4d6dl1", 3, 18), ("4dF", -4, 4), ("2d4 x 10", 20, 80)],
)
def test_totals(notation, low, high):
    assert dice.totals(dice.parse(notation)) == range(low, high + 1)
