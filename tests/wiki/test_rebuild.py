"""A build that reuses earlier work gives the very site that a first build would."""

import os
import shutil
import signal
from pathlib import Path

import pytest

from rulebinder import cache, workers
from rulebinder.errors import RulebinderError
from rulebinder.link import rendering

LORE = (
    "# Lore\n\n## Fen Watch\n\nThey form a Shield Wall, or use Ward mastery. ![Map](map.png)\n\n"
    "## Old Road\n\nThe Fen Watch guards it from any Hull.\n\n## Ward\n\nIt keeps foes off.\n"
)
CHANGES = {
    "edit": {"lore.md": LORE.replace("guards it", "watches it")},
    "edit of the same size": {"lore.md": LORE.replace("guards", "guides")},
    "new line": {"lore.md": LORE.replace("# Lore\n", "# Lore\n\nTales.\n")},
    "new opening": {"lore.md": LORE.replace("It keeps", "Ward mastery keeps")},
    "new entry": {"more.md": "# Ground\n\nIt is hard.\n"},
    "rename": {"lore.md": LORE.replace("## Fen Watch", "## Marsh Watch")},
    "deletion": {"rules.md": None},
    "new secret": {"lore.md": LORE.replace("## Fen Watch", "## Fen Watch\nAudience: gm")},
    "new picture": {"map.png": "picture"},
    "veto": {"book.yml": "no_link: [Shield Wall]"},
    "new kind": {"book.yml": "kinds: {tale: {sections: [lore]}}"},
}


@pytest.fixture
def built(cli, book, write_book, monkeypatch):
    monkeypatch.setattr(rendering, "USUAL_BATCH", 1)
    write_book({"lore.md": LORE})
    assert cli("build", book).exit_code == 0
    return book


@pytest.fixture
def is_as_new(cli, built, site, snapshot, tmp_path, monkeypatch):
    def compare():
        assert cli("build", built).exit_code == 0
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty"))
        cli("build", built, "--out", "new")
        return snapshot(site) == snapshot(tmp_path / "new")

    return compare


def cached_files():
    return [x for x in Path(os.environ["XDG_CACHE_HOME"]).rglob("*") if x.is_file()]


@pytest.mark.parametrize("change", CHANGES)
def test_after_a_change(built, is_as_new, change):
    for name, text in CHANGES[change].items():
        file = built / name
        before = (built / "lore.md").stat()
        if text is None:
            file.unlink()
        else:
            file.write_text(text)
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert is_as_new()


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-9], lambda data: data.replace(b"crawl", b"creep")],
)
def test_with_a_damaged_cache(is_as_new, damage):
    for file in cached_files():
        file.write_bytes(damage(file.read_bytes()))
    assert is_as_new()


def test_with_results_under_each_others_names(is_as_new):
    first, *others = sorted(cached_files())
    for file in others:
        shutil.copyfile(first, file)
    assert is_as_new()


def test_with_a_site_that_was_tampered_with(site, is_as_new):
    page = site / "book/prone.html"
    page.write_bytes(page.read_bytes() + b"more")
    (site / "book/ward.html").unlink()
    assert is_as_new()


def test_only_what_was_edited_is_parsed_and_written(cli, built, site, monkeypatch):
    parsed, parse = [], rendering.parse_body
    monkeypatch.setattr(rendering, "parse_body", lambda *x: parsed.append(x[0]) or parse(*x))
    before = (site / "book/prone.html").stat().st_mtime_ns
    (built / "lore.md").write_text(CHANGES["edit"]["lore.md"])
    cli("build", built)
    assert parsed == ["The Fen Watch watches it from any Hull."]
    assert (site / "book/prone.html").stat().st_mtime_ns == before


def test_the_cache_does_not_grow_with_edits_or_with_worlds(cli, built, write_book, monkeypatch):
    size = len(cached_files())
    (built / "lore.md").write_text(CHANGES["edit"]["lore.md"])
    cli("build", built)
    assert len(cached_files()) == size
    monkeypatch.setattr(cache, "WORLDS_KEPT", 2)
    for name in "abc":
        cli("lint", write_book({"a.md": "# Fog\n\nDim.\n"}, name))
    assert len({file.parent.parent for file in cached_files()}) == 2


def fail_if_odd(number):
    if number % 2:
        raise RulebinderError(str(number))


def die():
    os.kill(os.getpid(), signal.SIGTERM)


def test_workers_raise_the_first_error_and_a_killed_one_is_a_message(monkeypatch):
    monkeypatch.setattr(workers, "_usable_cores", lambda: 2)
    with pytest.raises(RulebinderError, match=r"^1$"):
        workers.map_in_workers(fail_if_odd, range(8), range(1000, 1008), "Failing")
    with workers.in_background(die, 9000) as result, pytest.raises(RulebinderError, match="worker"):
        result()
