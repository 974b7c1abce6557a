import errno
import json
from pathlib import Path

import pytest

RULE = "## Shield Wall\nPriority: 3\nKeywords: shield wall, shield walls\n\nAllies gain +1 AC.\n"


@pytest.fixture
def book(write_book):
    return write_book({"combat.md": RULE})


@pytest.fixture
def export(cli, book):
    return lambda *options: cli("export", book, "--to", "world", *options)


def test_a_file_gets_what_standard_output_would(export):
    assert export("--out", "new/folder/world.json").stdout == ""
    assert Path("new/folder/world.json").read_bytes() == export().stdout_bytes


def test_an_earlier_export_is_replaced(export, book):
    export("--out", "world.json")
    (book / "combat.md").write_text(RULE.replace("+1", "+2"))
    assert export("--out", "world.json").exit_code == 0
    assert json.loads(Path("world.json").read_bytes())["entries"][0]["text"] == "Allies gain +2 AC."


@pytest.mark.parametrize(
    ("out", "problem"), [("book/combat.md", "is a source"), ("notes.md", "not an earlier export")]
)
def test_other_files_are_never_overwritten(export, out, problem):
    Path(out).write_text(RULE)
    result = export("--out", out)
    assert result.exit_code == 2
    assert problem in result.stderr
    assert Path(out).read_text() == RULE


def test_a_full_disk_leaves_the_earlier_export_and_nothing_else(export, monkeypatch):
    def write_half(file, content):
        file.write_text("{")
        raise OSError(errno.ENOSPC, "No space left on device")

    export("--out", "out/world.json")
    earlier = Path("out/world.json").read_bytes()
    monkeypatch.setattr(Path, "write_bytes", write_half)
    result = export("--out", "out/world.json")
    assert result.exit_code == 2
    assert "out/world.json: cannot be written: No space" in result.stderr
    assert [file.read_bytes() for file in Path("out").iterdir()] == [earlier]


def test_an_unknown_book_is_answered_with_the_known_ones(export):
    result = export("--book", "bok")
    assert result.exit_code == 2
    assert "the books are book" in result.stderr


def test_findings_stop_only_a_strict_export(export, book):
    assert export("--strict").exit_code == 0
    (book / "combat.md").write_text(RULE + "\n> [!secret]\n> " + "Too long to brief. " * 50)
    assert export().exit_code == 0
    assert export("--strict", "--out", "world.json").exit_code == 1
    assert not Path("world.json").exists()
