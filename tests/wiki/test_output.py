import errno
import subprocess
import sys
from pathlib import Path

import pytest

from rulebinder.support.staging import StagingWriter
from rulebinder.wiki import search_index

MANIFEST = ".rulebinder-files"
COMMAND = "from rulebinder.cli import main; main()"


def test_the_same_sources_give_the_same_bytes(cli, book, site, snapshot, tmp_path):
    cli("build", book)
    subprocess.run([sys.executable, "-c", COMMAND, "build", book, "--out", "again"], check=True)
    assert snapshot(site) == snapshot(tmp_path / "again")


def test_foreign_files_survive(cli, book, site, write_book, snapshot):
    foreign = {"CNAME": b"x", ".git/HEAD": b"y", "book/notes.txt": b"z", "assets/a/b.css": b""}
    write_book(foreign, name="site")
    for _ in range(2):
        assert cli("build", book).exit_code == 0
        assert foreign.items() < snapshot(site).items()


@pytest.mark.parametrize("name", ["index.html", "book/prone.html", "kinds", "world.json/x"])
def test_a_foreign_file_in_the_way_is_an_error(cli, book, site, write_book, snapshot, name):
    write_book({name: "mine"}, name="site")
    result = cli("build", book)
    assert result.exit_code == 2
    assert "did not write" in result.stderr
    assert snapshot(site) == {name: b"mine"}


@pytest.mark.parametrize("foreign", [{}, {"book/notes.txt": "mine"}])
def test_a_player_build_leaves_nothing_of_a_gm_build(
    cli, book, site, write_book, snapshot, foreign
):
    cli("build", book, "--audience", "gm")
    assert (site / "book/hidden-postern.html").is_file()
    write_book(foreign, name="site")
    cli("build", book)
    everything = repr(snapshot(site)).lower()
    assert "postern" not in everything
    assert "quartermaster" not in everything


def test_a_book_that_is_gone_takes_its_folder_along(cli, book, site, write_book):
    cli("build", book, write_book({"a.md": "# Fog\n\nYou see little.\n"}, name="extra"))
    cli("build", book)
    assert not (site / "extra").exists()


def test_a_tampered_manifest_deletes_nothing_outside(cli, book, site, write_book):
    cli("build", book)
    kept = write_book({"kept.txt": "mine"}, name="outside") / "kept.txt"
    (site / "link").symlink_to(kept.parent)
    with (site / MANIFEST).open("a") as manifest:
        manifest.write(f"../outside/kept.txt\n{kept}\nlink/kept.txt\nlink\n..\n")
    assert cli("build", book).exit_code == 0
    assert kept.read_text() == (site / "link/kept.txt").read_text() == "mine"


def test_a_linked_folder_is_not_written_through(cli, book, site):
    site.mkdir()
    (site / "book").symlink_to(book)
    assert cli("build", book).exit_code == 2
    assert [file.name for file in book.iterdir()] == ["rules.md"]


@pytest.mark.parametrize("out", ["book", "book/site", ".", "book/rules.md"])
def test_the_site_never_overlaps_a_source(cli, book, snapshot, tmp_path, out):
    before = snapshot(tmp_path)
    result = cli("build", book, "--out", out)
    assert result.exit_code == 2
    assert "overlaps the source" in result.stderr
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("out", ["file", "file/site"])
def test_a_folder_that_cannot_be_made_is_a_message(cli, book, tmp_path, out):
    (tmp_path / "file").write_text("mine")
    result = cli("build", book, "--out", out)
    assert result.exit_code == 2
    assert "file" in result.stderr


@pytest.mark.parametrize(
    ("owner", "method", "good_calls"),
    [(StagingWriter, "write", 5), (Path, "rename", 3), (Path, "rename", 9)],
)
def test_a_full_disk_leaves_the_previous_site(
    cli, book, site, snapshot, tmp_path, monkeypatch, owner, method, good_calls
):
    cli("build", book, "--audience", "gm")
    before = snapshot(site)
    real, calls = getattr(owner, method), []

    def fail_once(*arguments):
        calls.append(arguments)
        if len(calls) == good_calls + 1:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(owner, method, fail_once)
    result = cli("build", book)
    assert result.exit_code == 2
    assert "No space left" in result.stderr
    assert snapshot(site) == before
    assert set(tmp_path.iterdir()) == {book, site}


def test_a_killed_build_leaves_the_previous_site(cli, book, site, snapshot, tmp_path):
    cli("build", book)
    before = snapshot(site)
    die = "import os, rulebinder.support.staging as o; o.Staging.publish = lambda *_: os._exit(9)"
    killed = subprocess.run(
        [sys.executable, "-c", f"{die}; {COMMAND}", "build", book, "--audience=gm"]
    )
    assert killed.returncode == 9
    assert snapshot(site) == before
    assert cli("build", book).exit_code == 0
    assert set(tmp_path.iterdir()) == {book, site}


def test_two_builds_at_once_give_one_whole_site(cli, book, site, snapshot):
    cli("build", book)
    alone = snapshot(site)
    builds = [subprocess.Popen([sys.executable, "-c", COMMAND, "build", book]) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    assert snapshot(site) == alone


def test_spawned_workers_write_the_same_site(cli, write_book, site, snapshot, tmp_path):
    book = write_book({"a.md": "".join(f"# Rule {n}\n\nSee [[Rule 0]].\n\n" for n in range(900))})
    cli("build", book)
    spawn = f"import multiprocessing as m; m.set_start_method('spawn'); {COMMAND}"
    subprocess.run([sys.executable, "-c", spawn, "build", book, "--out", "spawned"], check=True)
    assert snapshot(site) == snapshot(tmp_path / "spawned")


@pytest.mark.parametrize("out", ["book/site", "file/site"])
def test_the_folder_is_checked_before_a_model_is_loaded(cli, book, tmp_path, monkeypatch, out):
    monkeypatch.setattr(search_index, "vectors_for", lambda *_: pytest.fail("It was loaded."))
    (tmp_path / "file").write_text("mine")
    result = cli("build", book, "--meaning", "--out", out)
    assert result.exit_code == 2
    assert "site" in result.stderr
