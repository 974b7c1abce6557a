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
    mentions = "{% for m in mentions %}{{ m.title }} at {{ m.url }}{% endfor %}"
    template = "Custom {{ entry.title }}: " + mentions + "{{ [entry] | list_items }}"
    project({"mine/rulebinder/entry.html": template})
    settings = tmp_path / "mkdocs.yml"
    theme = "theme: {name: rulebinder, custom_dir: mine}"
    settings.write_text(settings.read_text().replace("theme: rulebinder", theme))
    cli("build")
    page = (site / "book/prone.html").read_text()
    assert "Custom Prone: Shield Wall at book/shield-wall.html<li><a " in page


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


LEFTOVERS = [
    *("prep.md~", "prep.md.~2~", "#prep.md#", ".#prep.md", ".prep.md.swp", "prep.swp", "~$prep.md"),
    *("prep.bak", "PREP.BAK", "prep.bak.md", "prep.md.orig", "prep.md.rej", "prep.md.save.1"),
    *("prep.md.2026-01-02", "prep.md_old", "prep.md.txt", "prep.md.r12", "prep.txt.old", "a.tmp"),
    *("prep.md___jb_old___", "prep_LOCAL_123.md", "prep.sync-conflict-20260102-1.md"),
    *("prep (Ann's conflicted copy 2026-01-02).md", "log.bak/prep.md", "log/map.png~"),
]


@pytest.mark.parametrize("audience", ["player", "gm"])
def test_backups_among_own_pages_are_never_published(cli, project, site, snapshot, audience):
    wanted = ["old.png", "map.old.png", "map.md.png", "game.swf", "save/a.pdf", "a.md.assets/b.txt"]
    files = {f"docs/{name}": "Treason." for name in LEFTOVERS}
    project(files | {f"docs/{name}": "Fine." for name in wanted})
    assert cli("build", "--audience", audience).exit_code == 0
    built = snapshot(site)
    assert [name for name, content in built.items() if b"Treason" in content] == []
    assert set(wanted) <= built.keys()


@pytest.mark.parametrize(
    "files",
    [
        {"mkdocs.yaml": "site_name: W\ntheme: material\nplugins: [search, rulebinder]"},
        {"mkdocs.yml": "site_name: W\nplugins: [rulebinder: null, search]"},
        {"mkdocs.yml": "site_name: W\ntheme: material\nplugins: [offline, tags, meta, rulebinder]"},
        {
            "mkdocs.yml": "INHERIT: up/a.yml\nplugins: {rulebinder: {audience: player}}",
            "up/a.yml": "INHERIT: b.yml\nsite_name: W\ndocs_dir: docs\ntheme: {language: de}",
            "up/b.yml": "theme: {name: material}\n"
            "plugins: {search: {}, rulebinder: {sources: [content], audience: gm}}",
        },
        {
            "mkdocs.yml": "extra: {a: &books [!ENV BOOKS]}\nsite_name: !ENV [UNSET, NO_NAME, W]\n"
            "plugins:\n- rulebinder: {sources: *books, audience: !ENV UNSET}"
        },
    ],
)
def test_ordinary_settings_give_one_site_by_either_command(
    cli, book, write_book, site, snapshot, monkeypatch, files
):
    monkeypatch.setenv("BOOKS", "content")
    book.rename(book.with_name("content"))
    write_book({"docs/notes.md": "---\ntags: [log]\n---\n# Notes\n", **files}, ".")
    result = cli("build")
    assert result.exit_code == 0 and "warning" not in result.stderr
    ours = snapshot(site)
    assert "<title>Prone · W</title>" in ours["content/prone.html"].decode()
    assert "quartermaster" not in repr(ours)
    assert "search/search_index.json" not in ours
    (site / "content/prone.html").unlink()
    assert mkdocs("build", "--strict").returncode == 0
    assert snapshot(site) == ours
    assert "content/prone" in cli("search", "prone").stdout


@pytest.mark.parametrize(
    ("parent", "message"),
    [
        ("\nINHERIT: absent.yml", "base.yml:2: INHERIT names 'absent.yml'"),
        ("INHERIT: mkdocs.yml", "base.yml:1: INHERIT leads in a circle"),
        ("plugins:\n  rulebinder:\n    audience: all", "base.yml:3: expected one of"),
    ],
)
def test_a_fault_in_inherited_settings_has_its_place(cli, write_book, parent, message):
    write_book({"mkdocs.yml": "INHERIT: base.yml\nsite_name: W", "base.yml": parent}, ".")
    result = cli("build")
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    ("included", "refusal"),
    [("book/rules.md:1:2", "belongs to a book"), ("plot.md", "plot.md:1"), ("hello.md", "")],
)
def test_a_snippet_brings_no_secret_into_a_page(cli, project, site, included, refusal):
    files = {"plot.md": "> [!secret]\n> Treason.", "hello.md": "Well met."}
    page = {"docs/a.md": f'--8<-- "{included}"'}
    project(files | page, more="markdown_extensions: [pymdownx.snippets]")
    result = cli("build")
    assert result.exit_code == (2 if refusal else 0)
    assert refusal in result.stderr if refusal else b"Well met." in (site / "a.html").read_bytes()
    assert cli("build", "--audience", "gm").exit_code == 0


def test_an_unknown_icon_is_named(cli, write_book):
    settings = "site_name: W\ntheme: {name: material, icon: {logo: no/such}}\nplugins: [rulebinder]"
    write_book({"mkdocs.yml": settings, "content/a.md": "# Fog\n\nGrey."}, ".")
    assert "no template or icon '.icons/no/such.svg'" in cli("build").stderr


def test_a_template_can_ask_the_world_what_mentions_an_entry(cli, project, tmp_path, site):
    project({"mine/rulebinder/entry.html": "From {{ world.mentioned_by[entry.id] | join }}."})
    settings = tmp_path / "mkdocs.yml"
    theme = "theme: {name: rulebinder, custom_dir: mine}"
    settings.write_text(settings.read_text().replace("theme: rulebinder", theme))
    cli("build")
    assert "From book/shield-wall." in (site / "book/prone.html").read_text()
