import pytest

RULES = """\
# Combat

Fights are short.

## Shield Wall

Two allies lock shields until one of them falls [[Prone]].

## Prone

You lie on the ground and must crawl.

## Hidden Postern
Audience: gm

The quartermaster sold the key.
"""


@pytest.fixture
def book(write_book):
    return write_book({"rules.md": RULES})


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def snapshot():
    """`snapshot(folder)` maps the name of every file below it to its bytes."""

    def take(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}

    return take
