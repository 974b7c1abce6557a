import subprocess
import sys

import pytest

SETTINGS = "site_name: Keep\ntheme: rulebinder\nplugins:\n  - rulebinder:\n      sources: [{}]\n"


def mkdocs(*arguments):
    command = [sys.executable, "-m", "mkdocs", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.fixture
def project(write_book, book, cli):
    """`project(files, sources="book", more="")` writes a mkdocs.yml and files beside it."""

    def write(files, sources="book", more=""):
        write_book({"mkdocs.yml": SETTINGS.format(sources) + more, **files}, name=".")

    return write


def test_mkdocs_builds_the_same_site_and_spares_foreign_files(cli, project, site, snapshot):
    project({"docs/notes.md": "# Notes\n", "site/CNAME": "mine"})
    assert cli("build").exit_code == 0
    ours = snapshot(site)
    (site / "book/prone.html").unlink()
    assert mkdocs("build", "--strict").returncode == 0
    assert snapshot(site) == ours


def test_own_pages_link_to_entries_and_join_the_sidebar(cli, project, site):
    links = "[a](../book/prone.md) [b](../book/shield-wall.html)"
    project({"docs/log/one.md": f"# Q & A\n\n{links}", "docs/index.md": "Welcome, all."})
    assert "warning" not in cli("build").stderr
    assert b'<a href="../book/prone.html">a</a>' in (site / "log/one.html").read_bytes()
    assert b'<a href="../log/one.html">Q &amp; A</a>' in (site / "book/prone.html").read_bytes()
    assert b"Welcome, all." in (site / "index.html").read_bytes()


def test_no_docs_folder_is_needed_and_site_dir_is_kept(cli, project, tmp_path):
    project({}, more="site_dir: public\n")
    assert cli("build").exit_code == 0
    assert (tmp_path / "public/book/prone.html").is_file()


@pytest.mark.parametrize(
    ("docs", "sources"),
    [("world", "world"), ("world", "world/b"), ("world", "world/b/a.md"), ("world/b", "world")],
)
def test_docs_dir_never_publishes_a_source(cli, project, site, snapshot, docs, sources):
    files = {
        "world/b/a.md": "# Fog\n\nGrey.\n\n# Plot\nAudience: gm\n\nTreason. ![](plan.png)\n",
        "world/b/plan.png": b"\x89PNG treason",
    }
    project(files, sources, more=f"docs_dir: {docs}\n")
    assert cli("build").exit_code == 0
    assert "treason" not in repr(snapshot(site)).lower()


def test_own_pages_may_lie_beside_the_books(cli, project, site):
    files = {"w/b/book.yml": "title: B", "w/b/a.md": "# Fog\n\nGrey.", "w/pages/x.md": "# X"}
    project(files, "w", more="docs_dir: w/pages\n")
    cli("build")
    assert (site / "x.html").is_file()


def test_an_own_page_may_not_take_a_generated_address(cli, project):
    project({"docs/search.md": "# Mine"})
    result = cli("build")
    assert result.exit_code == 2
    assert "docs/search.md: would replace" in result.stderr


def test_templates_can_be_overridden(cli, project, tmp_path, site):
    project({"mine/rulebinder/entry.html": "Custom {{ entry.title }}"})
    settings = tmp_path / "mkdocs.yml"
    theme = "theme: {name: rulebinder, custom_dir: mine}"
    settings.write_text(settings.read_text().replace("theme: rulebinder", theme))
    cli("build")
    assert b"Custom Prone" in (site / "book/prone.html").read_bytes()


def test_a_bad_setting_is_a_message(cli, project):
    project({}, more="docs_dir: absent\n")
    result = cli("build")
    assert result.exit_code == 2
    assert "docs_dir" in result.stderr


@pytest.mark.parametrize("fault", [{"book/bad.md": b"\0\1\2" * 99}, {"docs/a.md": "[x](no.md)"}])
def test_a_failed_mkdocs_build_leaves_the_previous_site(cli, project, site, snapshot, fault):
    project({"docs/a.md": "# A"})
    cli("build")
    before = snapshot(site)
    project(fault)
    result = mkdocs("build", "--strict")
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert snapshot(site) == before
