import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmark.renditions import RENDITIONS, pdf_file, word_file, word_paragraph
from rulebinder.api import RulebinderError, load

NAMES = [f"{a}{b} Ward" for a in ("Ash", "Elm", "Oak", "Yew", "Fir") for b in "aeiouyrstn"]
BOOK = [
    (
        name,
        [
            f"The {name.lower()} keeps wolves from the fold until the second dawn. " * (2 + at % 4),
            f"So ends {name}.",
        ],
    )
    for at, name in enumerate(NAMES)
]


@pytest.fixture
def read(write_book):
    """`read({name: content})` returns the entries by title."""

    def entries(files, audience="player"):
        return {x.title: x for x in load(write_book(files), audience=audience).entries}

    return entries


@pytest.mark.parametrize("form", RENDITIONS)
def test_every_format_gives_the_same_entries(read, form):
    found = {title: entry.text.split() for title, entry in read(RENDITIONS[form](BOOK)).items()}
    assert found == {title: " ".join(body).split() for title, body in BOOK}


def test_a_web_page_keeps_its_content_and_no_more(read):
    page = """<html><nav>Home</nav><script>zz()</script><h2>Well</h2><p>Deep *and*
        <b>cold</b>.<p hidden>zz</p><img src="https://pictures.invalid/a.png" alt="Map">
        <table><tr><td>d2<td>Find<tr><td>1<td>a | b</table><h2>Gate</h2><p>Shut. ||zz||"""
    entries = read({"page.html": page})
    assert entries["Well"].text == "Deep *and* cold.\nMap\nd2 | Find\n1 | a | b"
    assert "<img" not in entries["Well"].html and entries["Gate"].text == "Shut."


def test_word_takes_tags_and_secrets_and_leaves_hidden_text_out(read):
    lines = ["Priority: 4", "Keywords: well", "Deep.", "> [!secret]", "> zz", "> zz"]
    paragraphs = [word_paragraph("Well", "<w:b/>"), *map(word_paragraph, lines)]
    paragraphs += [word_paragraph("zz.", "<w:vanish/>"), word_paragraph("Gate", "<w:b/>")]
    well = read({"a.docx": word_file("".join([*paragraphs, word_paragraph("Shut.")]))})["Well"]
    assert (well.priority, well.keywords, well.text) == (4, ("well",), "Deep.")


def test_a_converted_file_has_no_lines_and_is_never_fixed(cli, write_book):
    page = "<h2>Well</h2><p>Priority: 9<p>Keywords: well, well<p>A well.<h2>Gate</h2><p>Shut."
    book = write_book({"a.html": page})
    assert "book/a.html: error[invalid-priority]: book/well:" in cli("lint", book, "--fix").stdout
    assert (book / "a.html").read_text() == page
    assert '"first_line": null' in cli("export", book, "--to", "world").stdout


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_sheet_as_people_save_it(read, separator):
    rows = [
        "\ufeffMy Spells,,,,",
        ",,,,",
        "LEVEL,name,Description,GM notes,Secret",
        '1,Ember,"A spark.\nIt leaps.",zz,no',
        "",
        "2,Doom,zz,,yes",
    ]
    [ember] = read({"a.csv": "\r\n".join(rows).replace(",", separator)}).values()
    assert (ember.title, ember.section) == ("Ember", ("A",))
    assert ember.text == "LEVEL: 1\nA spark.\nIt leaps."


def test_both_dialects_of_homebrewery(read):
    brew = (
        "```metadata\ntitle: zz\n```\n<style>\n.zz {}\n</style>\n"
        "# Beasts\n{{dropcap T}}here is `{{code}}`.\n"
        "___\n> ## Boar\n> - **Armor Class** 11\n> - **Hit Points** 9\n\n"
        "{{pageNumber,auto zz}}\n\\page\n"
        "{{monster,frame\n## Hart\n**Armor Class** :: 12\n**Hit Points** :: 7\n"
        ":\nShy. {color:red}\n}}\n"
    )
    entries = read({"brew.txt": brew})
    assert entries["Beasts"].text == "There is {{code}}."
    assert [(entries[x].kind, entries[x].fields["ac"]) for x in ("Boar", "Hart")] == [
        ("monster", "11"),
        ("monster", "12"),
    ]
    assert entries["Hart"].text.endswith("\nShy.")


def test_a_vault(read):
    note = (
        "---\naliases: [The Rats]\nhead: '[[People/Vael]]'\ngm_plan: zz\n---\n# `=this.file.name`\n"
        "> [!meta|x]- Form\n> **Head** | `INPUT[text:head]`\n\n> [!info|wide] Oath\n> Burn.\n"
        "> ```dataview\n> LIST zz\n\n## Deeds\n![[rats.png|128]]\n## GM Notes\n"
        "zz\n### More\nzz\n## End\nFin."
    )
    files = {
        "Gangs/Ember Rats.md": note,
        "People/Vael.md": "Leads [[The Rats]].",
        "art/rats.png": b"x",
    }
    entries = read(files | {".obsidian/app.json": "{}", "handout.pdf": "zz"})
    rats = entries["Ember Rats"]
    assert list(entries) == ["Ember Rats", "Vael"] and len(rats.images) == 1
    assert rats.text.split() == ["Head:", "Vael", "Oath", "Burn.", "Deeds", "End", "Fin."]
    assert [target for _, target, *_ in (*rats.links, *entries["Vael"].links)] == [
        "book/vael",
        rats.id,
    ]


def test_entries_without_headings(read):
    rows = "".join(
        f"| {n} | {x} | It turns the wolves from a fold until dawn. |\n"
        for n, x in enumerate(NAMES[:5])
    )
    beasts = "".join(f"**{x}**\n4 HP, bite\n\n" for x in ("Wolf", "Boar", "Hart"))
    text = f"# Game\n{{: .no_toc }}\n## Bestiary\n\n{beasts}## 5 Spells\n\n| | | |\n|-|-|-|\n{rows}"
    entries = read({"a.md": text})
    assert [entries[x].kind for x in ("Boar", NAMES[4])] == ["monster", "spell"]
    assert entries["Boar"].text == "4 HP, bite" and "no_toc" not in str(entries)


def test_a_title_that_lost_its_style(read):
    parts = "\n\nIt is strong.\n\n### Perks\n\nMore.\n\n### Flaws\n\nLess.\n\n"
    text = "".join(f"{'## ' * (n % 3 == 0)}{name}{parts}" for n, name in enumerate(NAMES[:6]))
    assert list(read({"a.md": text})) == NAMES[:6]


def test_labels_taught_in_another_language(read):
    settings = "kinds: {spell: {fields: {casting_time: {labels: [Время сотворения]}}}}"
    text = "# Чары\n\n## Огненный шар\n\n**Время сотворения:** Действие\n\nГорит.\n"
    spell = read({"a.md": text, "book.yml": settings})["Огненный шар"]
    assert (spell.id, spell.kind) == ("book/ognennyy-shar", "spell")


def test_the_summary_owns_up_to_a_poor_split(cli, write_book):
    book = write_book({"a.txt": "".join(f"{name}\n\nNone.\n\n" for name in NAMES)})
    assert "split poorly: 50 of 50 pages are scraps" in cli("build", book).stderr


def test_the_summary_and_lint_name_a_missing_picture(cli, write_book):
    book = write_book({"a.md": "# Fen\n\nA marsh.\n\n![The fen](fen.png) ![Its arms](fen.svg)\n"})
    assert "lead nowhere: 'fen.png' (book/a.md:5)" in cli("build", book).stderr
    linted = cli("lint", book)
    assert "'fen.png' is not a picture in this book's folder" in linted.stdout
    assert linted.stderr.startswith("1 error")  # an SVG is never shown, wherever it is


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.pdf", pdf_file(["0 0 9 9 re f"]), "is a scan"),
        ("a.pdf", b"%PDF-1.7 cut", "is a damaged PDF"),
        ("a.docx", word_file("<w:p>")[:60], "is a damaged Word file"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "save it as a plain .docx"),
        ("a.html", "<div>" * 5000, "nested more than 120 deep"),
        ("a.csv", 'Name,Text\nA,"open\nB,b\n', "a.csv:2: a quoted cell"),
        ("a.csv", "Name,Text\nA,a\n,b\n", "a.csv:3: has no name"),
    ],
)
def test_a_refusal_names_its_cause(cli, write_book, name, content, problem):
    result = cli("lint", write_book({name: content}))
    assert result.exit_code == 2 and problem in result.stderr


PIECES = [
    *(
        "\n",
        "\n\n",
        "\f",
        "word ",
        "Name",
        ",",
        '"',
        "   ",
        "> ",
        "# ",
        "## ",
        "**",
        "|",
        "```",
        "---\n",
    ),
    *(
        "{{",
        "}}",
        "\\page",
        "___",
        "::",
        "{:toc}",
        "`INPUT[x]`",
        "```dataview",
        "[!note]",
        "[[a/b]]",
    ),
    *(
        "<table>",
        "<td>",
        "<p>",
        "</",
        "<h2>",
        "<ol start=x>",
        "<li>",
        "<td colspan=99999>",
        "<pre>",
    ),
]


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.html", "a.csv"])
@given(text=st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_pages_or_a_message(tmp_path_factory, name, text):
    file = tmp_path_factory.getbasetemp() / name
    file.write_text(text, encoding="utf-8")
    with contextlib.suppress(RulebinderError):
        assert all(entry.title and "\0" not in entry.html for entry in load(file).entries)


HIDDEN_RUN = "<w:p><w:r><w:rPr><w:vanish></w:vanish></w:rPr><w:t>zz</w:t></w:r></w:p>"


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.csv": "Relics,v2,,\nGM name,Name,Notes (GM only),Secret?,Text\n"
            "zz,Cup,zz,,Tin.\nzz,zz,,✓,zz\n"
        },
        {"a.html": "<style>.x{DISPLAY:none}</style><p>Cup. %%zz%% &lt;!--zz--&gt;<p class=x>zz"},
        {"a.html": "<p>Cup. ||Odd<a href=#fn1>1</a>||<ol><li id=fn1>zz</ol>"},
        {"a.docx": word_file(word_paragraph("Cup.") + HIDDEN_RUN)},
        {
            ".obsidian/a": "",
            "Cup.md": "Cup.\n\n# GM notes for `=this.file.name`\nzz",
            "GM Notes.md": "zz",
        },
        {
            ".obsidian/a": "",
            "Cup.md": "---\nnotes_gm: zz\nplot: {secret: zz}\n---\nCup.\n\nSecrets\n---\nzz",
        },
    ],
)
def test_no_reader_lets_a_secret_through(write_book, files):
    world = load(write_book(files)).export("world").content
    assert b"Cup" in world and b"zz" not in world


@pytest.mark.parametrize(
    ("name", "text", "kept"),
    [
        ("a.md", "# A\n\nUse `x` <% y %>.\n\n## Secret Doors\n\nSearch.", "Search."),
        ("a.md", "# A\n___\n> # Sidebar\n\nPick {x, sword, axe}.", "{x, sword, axe}"),
        ("a.md", "# A\n{{footnote 1}} Go.\n\n## B\n{{note\nStay.\n}}\n", "Stay."),
        (
            "a.txt",
            "\f".join(f"{x}\n\nIt is {x}.\n\nDamage: {n}d6\n" for n, x in enumerate(NAMES[:6])),
            "3d6",
        ),
    ],
)
def test_prose_is_not_taken_for_layout(read, name, text, kept):
    assert any(kept in entry.text for entry in read({name: text}).values())
