import json

import pytest

BOOK = """# Rules

## Long Rest
Priority: 4
Keywords: long rest, sleep, hunter's mark

Sleep for eight hours, away from the [[Old Well]]. Café 🐉.

## Old Well
Priority: 2
Keywords: well, 龙

The old well is deep. ||A wight lives in it.||

## Weather

| d6 | Sky |
|---|---|
| 1–4 | Clear [[/r 1d4]] |
| 5–6 | Rain & <b>wind</b> |
"""


@pytest.fixture
def book(write_book):
    return write_book({"rules.md": BOOK, "book.yml": "title: Vale\ncredit: By the vale's owner."})


@pytest.fixture
def lorebook(tmp_path):
    """`lorebook(data, name)` writes JSON and returns its path."""

    def write(data, name="lore.json"):
        (tmp_path / name).write_text(json.dumps(data), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def exported(cli):
    """`exported(source, format, *options)` returns the parsed file and the report."""

    def export(source, to, *options):
        result = cli("export", source, "--to", to, *options)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout), result.stderr

    return export
