"""A build that reuses earlier work gives the very site that a first build would."""

import multiprocessing
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from dev import ROOT
from rulebinder.link import rendering
from rulebinder.link.page import Page
from rulebinder.markup.body import Body
from rulebinder.pipeline import compile_world
from rulebinder.pipeline.books import documents
from rulebinder.search import analysis, index
from rulebinder.support import cache, workers
from rulebinder.support.config.settings import Settings, load_settings
from rulebinder.support.errors import RulebinderError
from rulebinder.wiki import pages, shards, unchanged

LORE = (
    "# Lore\n\n## Fen Watch\n\nThey form a Shield Wall, or use Ward mastery. ![Map](map.png)\n\n"
    "## Old Road\n\nThe Fen Watch guards it from any Hull.\n\n## Ward\n\nIt keeps foes off.\n"
)
CHANGES = {
    "edit": {"lore.md": LORE.replace("guards it", "watches it")},
    "edit of the same size": {"lore.md": LORE.replace("guards", "guides")},
    "new line": {"lore.md": LORE.replace("# Lore\n", "# Lore\n\nTales.\n")},
    "new opening": {"lore.md": LORE.replace("It keeps", "Ward mastery keeps")},
    "new mention": {"lore.md": LORE.replace("foes off", "foes [[Prone]]")},
    "new house rule": {"lore.md": LORE.replace("## Ward", "## Ward\nAmends: Prone")},
    "new dice": {"lore.md": LORE.replace("foes off", "2d6 foes off")},
    "new kind of entry": {"lore.md": LORE.replace("## Ward", "## Ward\nKind: spell")},
    "new credit": {"book.yml": "credit: By the Fen Watch."},
    "new language": {"book.yml": "language: de"},
    "new entry": {"more.md": "# Ground\n\nIt is hard.\n"},
    "rename": {"lore.md": LORE.replace("## Fen Watch", "## Marsh Watch")},
    "new title at the same address": {"lore.md": LORE.replace("## Old Road", "## Old road")},
    "new chapter title": {"lore.md": LORE.replace("# Lore", "# Tales")},
    "entry in between": {"lore.md": LORE.replace("## Ward", "## Ford\n\nWet.\n\n## Ward")},
    "deletion": {"rules.md": None},
    "new secret": {"lore.md": LORE.replace("## Fen Watch", "## Fen Watch\nAudience: gm")},
    "new picture": {"map.png": "picture"},
    "veto": {"book.yml": "no_link: [Shield Wall]"},
    "new kind": {"book.yml": "kinds: {tale: {sections: [lore]}}"},
}


@pytest.fixture
def built(cli, book, write_book, monkeypatch):
    monkeypatch.setattr(rendering, "USUAL_BATCH", 1)
    monkeypatch.setattr(index, "USUAL_BATCH", 1)
    monkeypatch.setattr(shards, "ENTRIES_A_SHARD", 1)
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


def test_after_a_change_to_a_house_rule(cli, built, is_as_new):
    amending = CHANGES["new house rule"]["lore.md"]
    (built / "lore.md").write_text(amending)
    cli("build", built)
    (built / "lore.md").write_text(amending.replace("foes off", "foes away"))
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


@pytest.fixture
def parsed(built, monkeypatch):
    """The text of each body that is made after the first build."""
    texts = []
    monkeypatch.setattr(
        "rulebinder.markup.render.Body", lambda **x: texts.append(x["text"]) or Body(**x)
    )
    return texts


def test_only_what_was_edited_is_parsed_and_written(cli, built, site, parsed):
    before = (site / "book/prone.html").stat().st_mtime_ns
    (built / "lore.md").write_text(CHANGES["edit"]["lore.md"])
    cli("build", built)
    assert parsed == ["The Fen Watch watches it from any Hull."]
    assert (site / "book/prone.html").stat().st_mtime_ns == before


def test_entries_that_an_edit_only_moves_are_not_parsed_again(cli, built, parsed):
    (built / "lore.md").write_text(LORE.replace("## Fen Watch\n", "## Fen Watch\n\nBold.\n"))
    cli("build", built)
    assert [text[:5] for text in parsed] == ["Bold."]


def test_a_body_is_made_once_and_not_again_while_nothing_changes(cli, built, monkeypatch):
    made, make = [], pages.Pages._body
    monkeypatch.setattr(pages.Pages, "_body", lambda *x: made.append(x[1]) or make(*x))
    cli("build", built)
    assert "book/old-road" not in made
    made.clear()
    cli("build", built, "--out", "elsewhere")
    assert made.count("book/old-road") == 1


def test_only_what_was_edited_is_indexed_and_rendered(cli, built, monkeypatch):
    indexed, part = [], analysis._Analyser.part
    rendered, render = [], pages.Pages.of_entry
    monkeypatch.setattr(analysis._Analyser, "part", lambda *x: indexed.extend(x[1]) or part(*x))
    monkeypatch.setattr(pages.Pages, "of_entry", lambda *x: rendered.append(x[1]) or render(*x))
    (built / "lore.md").write_text(CHANGES["edit"]["lore.md"])
    cli("build", built)
    assert [x.title for x in indexed] == ["Old Road"]
    assert {x.title for x in rendered} == {"Old Road", "Combat"}  # which lists its section


def test_a_rename_renders_only_the_pages_that_show_the_title(cli, built, monkeypatch):
    rendered, render = [], pages.Pages.of_entry
    monkeypatch.setattr(pages.Pages, "of_entry", lambda *x: rendered.append(x[1]) or render(*x))
    (built / "lore.md").write_text(LORE.replace("## Ward", "## Charm"))
    cli("build", built)
    titles = {x.title for x in rendered}
    assert {"Charm", "Old Road"} <= titles
    assert "Prone" not in titles


def test_a_rename_links_only_the_entries_that_may_mention_it(cli, built, monkeypatch):
    linked, finish = [], Page.finish
    monkeypatch.setattr(Page, "finish", lambda x: linked.append(x._input.title) or finish(x))
    (built / "lore.md").write_text(CHANGES["rename"]["lore.md"])
    cli("build", built)
    assert {"Marsh Watch", "Old Road"} <= set(linked)
    assert "Ward" not in linked


@pytest.mark.parametrize("seed", range(3))
def test_links_after_a_run_of_changes_are_those_of_a_first_build(seed, tmp_path, monkeypatch):
    """Titles come from a few words, so entries share names, mention each other and tie."""
    monkeypatch.setattr(rendering, "USUAL_BATCH", seed + 1)
    monkeypatch.setattr("rulebinder.link.unchanged.MOST_CHANGED", 1)
    chance, file = random.Random(seed), tmp_path / "lore.md"
    names = [f"{x} {y}" for x in ("Fen", "Grim", "Zol", "Ash") for y in ("Vaal", "Orrow", "Quen")]

    def entry():
        title, term, *mentioned = chance.choices(names, k=4)
        mention = f"[[{mentioned[0]}]]" if chance.random() < 0.1 else mentioned[0]
        return f"## {title}\n\nIt fears {mention}.\n\n**{term}.** It serves {mentioned[1]}.\n"

    entries = [entry() for _ in range(12)]
    for _ in range(25):
        taken = entries.pop(chance.randrange(len(entries)))
        entries.insert(chance.randrange(len(entries)), chance.choice([taken, entry()]))
        file.write_text("\n".join(["# Rules\n", *entries]))
        settings = load_settings([file], None)
        again = compile_world(settings)
        with monkeypatch.context() as patch:
            patch.setattr(Settings, "cache", lambda _: cache.NO_CACHE)
            first = compile_world(settings)
        assert [x.html for x in again.entries] == [x.html for x in first.entries]


@pytest.mark.parametrize("setting", ["copyright: The Fen Watch", "nav: [{Pub: inn.md}]", "own"])
def test_a_change_to_the_theme_reaches_every_page(cli, built, site, tmp_path, setting):
    settings = tmp_path / "mkdocs.yml"
    start = "site_name: W\nplugins: [{rulebinder: {sources: [book]}}]\n"
    template = tmp_path / "own/rulebinder/entry.html"
    for file in (template, tmp_path / "docs/inn.md"):
        file.parent.mkdir(parents=True)
        file.write_text("{{ world.entries | map(attribute='text') | join }}")
    own = "theme: {name: rulebinder, custom_dir: own}"
    settings.write_text(start + (own if setting == "own" else "theme: rulebinder"))
    cli("build")
    before = (site / "book/prone.html").read_text()
    if setting == "own":  # a template of the user's may show any entry on any page
        (built / "lore.md").write_text(CHANGES["edit"]["lore.md"])
    else:
        settings.write_text(f"{start}theme: rulebinder\n{setting}")
    assert cli("build").exit_code == 0
    assert (site / "book/prone.html").read_text() != before


def test_the_templates_show_nothing_that_a_pages_key_leaves_out():
    text = "".join((ROOT / "overrides/rulebinder" / x).read_text() for x in pages._ENTRY_FILES)
    assert "entry.title" in text
    assert not [name for name in unchanged._NOT_SHOWN if f"entry.{name}" in text]


def test_a_file_of_the_users_with_the_name_of_ours(cli, built, site, snapshot, write_book):
    settings = "site_name: W\ntheme: rulebinder\nplugins: [{rulebinder: {sources: [book]}}]\n"
    write_book({"mkdocs.yml": settings, "docs/service-worker.js": "mine"}, ".")
    first, second = (cli("build").exit_code or snapshot(site) for _ in range(2))
    assert first == second


def test_the_cache_forgets_the_words_of_a_book_that_is_replaced(cli, built):
    (built / "rules.md").unlink()
    (built / "lore.md").write_text("# Fog\n\nDim.\n")
    cli("build", built)
    assert not any(b"crawl" in file.read_bytes() for file in cached_files())


def test_a_page_that_became_a_link_is_not_taken_for_ours(cli, built, site, tmp_path):
    page = site / "book/prone.html"
    page.symlink_to(page.rename(tmp_path / "mine.html"))
    assert "did not write" in cli("build", built).stderr


def test_an_edit_that_is_undone_during_a_build_is_not_cached(cli, built, monkeypatch, is_as_new):
    file, read = built / "lore.md", documents.read_document

    def read_amid_an_edit(*arguments, **options):
        file.write_text(CHANGES["edit"]["lore.md"])
        document = read(*arguments, **options)
        file.write_text(f"{LORE}\n")
        os.utime(file, (1, 1))
        return document

    file.write_text(f"{LORE}\n")
    with monkeypatch.context() as patch:
        patch.setattr(documents, "read_document", read_amid_an_edit)
        cli("build", built)
    assert is_as_new()


def test_the_cache_does_not_grow_with_edits_or_with_worlds(cli, built, write_book, monkeypatch):
    size = len(cached_files())
    (built / "lore.md").write_text(CHANGES["edit"]["lore.md"])
    cli("build", built)
    assert len(cached_files()) == size
    monkeypatch.setattr(cache, "MOST_WORLDS", 2)
    for name in "abc":
        cli("lint", write_book({"a.md": "# Fog\n\nDim.\n"}, name))
    assert len({file.parent.parent for file in cached_files()}) == 2


def fail_if_odd(number):
    if number % 2:
        raise RulebinderError(str(number))


def die():
    os.kill(os.getpid(), signal.SIGTERM)


def die_if_worker(_):
    if workers.is_worker():
        die()
    while multiprocessing.active_children():  # so that the worker does get a share
        time.sleep(0.01)


def test_a_worker_killed_amid_shared_work_is_a_message(monkeypatch):
    monkeypatch.setattr(workers, "core_count", lambda: 2)
    with pytest.raises(RulebinderError, match="worker"):
        workers.map_in_workers(die_if_worker, range(8), range(1000, 1008), "Dying")


def test_workers_raise_the_first_error_and_a_killed_one_is_a_message(monkeypatch):
    monkeypatch.setattr(workers, "core_count", lambda: 2)
    with pytest.raises(RulebinderError, match=r"^1$"):
        workers.map_in_workers(fail_if_odd, range(8), range(1000, 1008), "Failing")
    with workers.in_background(die, 9000) as result, pytest.raises(RulebinderError, match="worker"):
        result()


def test_cache_keys_do_not_depend_on_the_order_of_a_set(write_book, tmp_path):
    """If they did, the first edit in each new process would link the whole world again."""
    book = write_book({"a.md": "# Rules\n\n## Grappling\n\nHold on.\n\n## Shove\n\nPush.\n"}, "a")
    keys = []
    for seed in "12":
        settings = {"PYTHONHASHSEED": seed, "XDG_CACHE_HOME": str(tmp_path / seed)}
        command = [sys.executable, "-c", "from rulebinder.cli import main; main()", "brief", "hi"]
        subprocess.run([*command, "--source", book], env=os.environ | settings, check=True)
        keys.append([file.name for file in (tmp_path / seed).rglob("link-requested/*")])
    assert keys[0]
    assert keys[0] == keys[1]


KILLED_AFTER_ITS_WORKER = """
import multiprocessing, os, sys
from rulebinder.support import workers

workers.core_count = lambda: 2
with workers.in_background("secret".upper, 9000):
    [worker] = multiprocessing.active_children()
    worker.join()
    os.kill(os.getpid(), int(sys.argv[1]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="An open file keeps its name there.")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_killed_build_leaves_no_answers_of_a_finished_worker(tmp_path, name):
    number = getattr(signal, name).value
    command = [sys.executable, "-c", KILLED_AFTER_ITS_WORKER, str(number)]
    ended = subprocess.run(command, env=os.environ | {"TMPDIR": str(tmp_path)}, check=False)
    assert ended.returncode == -number
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]
