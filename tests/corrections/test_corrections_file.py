"""The corrections file, as people type it and as the review page writes it."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebinder.corrections.file import Correction, path_for, read, write
from rulebinder.support.errors import SourceError

TYPED = """\
# Checked in May.
version: 1
corrections:
  # The oath is on page 4.
  - at: A sworn protector   # first words
    title: Paladin
    keywords: [paladin, "oath, sworn"]

  - at: 'A torch burns'
    start: true
"""
MEANT = (
    Correction(
        "A sworn protector", tags={"title": "Paladin", "keywords": "paladin\noath, sworn\n"}
    ),
    Correction("A torch burns", start=True),
)


@pytest.mark.parametrize(
    "data",
    [
        TYPED.encode(),
        TYPED.replace("\n", "\r\n").encode(),
        TYPED.replace("\n", "\r").encode(),
        TYPED.encode("utf-8-sig"),
        TYPED.encode("utf-16"),
        TYPED.replace("title:", "Title:").replace("at:", "AT:").replace("true", "Yes").encode(),
        TYPED.replace("version: 1", "").encode(),
    ],
)
def test_every_way_of_typing_it_reads_alike(tmp_path, data):
    (file := tmp_path / "corrections.yml").write_bytes(data)
    assert read(file) == MEANT
    assert [x.line for x in read(file)] == [5, 9]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("version: 1", "version: 2\nlayers: []", 2, "newer Rulebinder"),
        ("title:", "titel:", 6, "unknown key 'titel'"),
        ("title: Paladin", "audience: gn", 6, "gm or player"),
        ("title: Paladin", "priority: 9", 6, "from 1 to 5"),
        ("title: Paladin", "title:", 6, "needs a value"),
        ("start: true", "start: true\n    join: true", 9, "both"),
        ("at: 'A torch burns'", "title: Torch", 9, "needs 'at'"),
        ("    title", "\ttitle", 6, "tab"),
    ],
)
def test_a_slip_is_an_error_with_its_line(tmp_path, old, new, line, words):
    (file := tmp_path / "corrections.yml").write_text(TYPED.replace(old, new))
    with pytest.raises(SourceError, match=rf"corrections.yml:{line}: .*{words}"):
        read(file)


def test_writing_keeps_what_was_typed(tmp_path):
    (file := tmp_path / "corrections.yml").write_text(TYPED)
    write(file, [*MEANT, Correction("Deep water", join=True)])
    assert file.read_text() == f"{TYPED}  - at: Deep water\n    join: true\n"
    write(file, [replace(MEANT[0], tags={"title": "Knight #1"}), MEANT[1]])
    text = file.read_text()
    assert all(x in text for x in ("in May", "page 4", "# first words", "'A torch burns'"))
    write(file, [])
    assert read(file) == ()
    assert "#1" not in file.read_text()


WORDS = st.text("ab: #-'\"\\[]{}é中&*!%@`,", max_size=12).map(lambda x: " ".join(f"{x}z".split()))


@given(st.lists(st.tuples(WORDS, WORDS), max_size=4))
def test_what_is_written_reads_back(tmp_path_factory, pairs):
    file = tmp_path_factory.mktemp("own") / "corrections.yml"
    made = [Correction(x, tags={"title": y, "audience": "gm"}, covers=(y,)) for x, y in pairs]
    for wanted in (made[1:], made, made[::-1]):
        write(file, wanted)
        assert list(read(file)) == wanted


def test_the_file_that_is_there_is_the_one_to_write(write_book):
    book = write_book({"rules.txt": "Text.", "Rules.Corrections.YAML": ""})
    assert path_for(book / "rules.txt").name == "Rules.Corrections.YAML"
    assert path_for(book).name == "corrections.yml"
