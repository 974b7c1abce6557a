import pytest

from rulebinder.text.secrecy import is_secret_heading, is_secret_label


@pytest.mark.parametrize("label", ["gmnotes2", "gmNoteText", "gmOnlyInfo", "DM", "keeper_notes"])
def test_a_label_for_the_game_master_is_secret(label):
    assert is_secret_label(label)


@pytest.mark.parametrize("label", ["Keeper", "Narrator", "Dmg"])
def test_a_label_that_only_looks_like_one_is_not(label):
    assert not is_secret_label(label)


@pytest.mark.parametrize("mark", ["(GM)", "(GM's)", "(DMs)", "(Game Master's)"])
def test_a_title_marked_in_brackets_is_secret(mark):
    assert is_secret_heading(f"The Well {mark}", is_title=True)
