"""Which files make which books, and what happens to bad ones."""

import json

import pytest

ENTRY = "# Parry\n\nBlock the café’s blow, naïve as it is — déjà vu.\n"


def exported(cli, *sources):
    return json.loads(cli("export", *sources, "--to", "world").stdout)


def test_sub_folders_with_a_book_file_are_books(cli, write_book):
    files = {"b/book.yml": "title: Bee", "b/x.md": ENTRY, "a/book.yml": "", "a/x.md": ENTRY}
    books = exported(cli, write_book(files | {"pages/about.md": "Hi."}))["books"]
    assert [(book["id"], book["title"]) for book in books] == [("a", "A"), ("b", "Bee")]


def test_files_are_read_in_the_order_of_their_numbers(cli, write_book):
    book = write_book({"10.md": "# Ten\n\nX.", "2.md": "# Two\n\nX.", ".hidden/a.md": ENTRY})
    write_book({"Zoo.md": "# Zoo\n\nX.", "apes.md": "# Apes\n\nX."})
    titles = [entry["title"] for entry in exported(cli, book)["entries"]]
    assert titles == ["Two", "Ten", "Apes", "Zoo"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(cli, write_book, encoding):
    book = write_book({"a.md": ENTRY.replace("\n", "\r\n").encode(encoding)})
    [entry] = exported(cli, book)["entries"]
    assert (entry["title"], entry["text"]) == ("Parry", ENTRY.split("\n")[2])


def test_dropped_lines_are_reported(cli, write_book):
    book = write_book({"a.md": f"# Contents\n\n- Parry\n\n{ENTRY}<!--\n# Draft\n-->\n"})
    result = cli("export", book, "--to", "world")
    assert "dropped table of contents at a.md:1-3" in result.stderr
    assert "dropped comment at a.md:8-10" in result.stderr
    assert "Draft" not in result.stdout


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.md": " \n"}, "book/a.md:1: is empty"),
        ({"a.md": b"\x89PNG\r\n\x1a\n" + bytes(range(256))}, "book/a.md:1: holds binary data"),
        ({"a.md": "---\nkind: spell\nkeywords: [a\n---\nX"}, "book/a.md:3: broken YAML"),
        ({"a.md": "---\nkind: spell\n\n# X"}, "book/a.md:1: front matter starts here"),
        ({"a.md": "# X\n\n<!-- oops\n"}, "book/a.md:3: a comment starts here"),
        ({"a.md": "---\naudience gm\ntitle: x\n---\nX"}, "broken YAML"),
        ({"a/book.yml": "", "a/a.md": ENTRY, "b.md": ENTRY}, "book/b.md: is in no book"),
        ({"a.png": "x"}, "book: holds no document"),
        ({"a.md": ENTRY, "book.yml": "title: X\ntitel: Y"}, "book/book.yml:2: unknown key 'titel'"),
        ({"a.md": ENTRY, "book.yml": "title: &a X\ncredit: *a"}, "book.yml:2: YAML aliases"),
        ({"a.md": ENTRY, "book.yml": "briefing: {entries: many}"}, "book.yml:1: expected a whole"),
        ({"a.md": ENTRY, "book.yml": "kinds:\n  x: {titles: ['(']}"}, "book.yml:2: not a regular"),
        (
            {"a/book.yml": "", "a/a.md": ENTRY, "b/a.md": ENTRY},
            "book/b: holds a.md but no book.yml",
        ),
    ],
)
def test_bad_input_names_its_place(cli, write_book, files, message):
    result = cli("lint", write_book(files))
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_missing_source(cli):
    result = cli("lint", "nowhere.md")
    assert (result.exit_code, result.stderr) == (2, "Error: nowhere.md: no such file or folder\n")


def test_a_link_out_of_the_book_is_refused(cli, write_book):
    private, book = write_book({"diary.md": ENTRY}, "private"), write_book({"a.md": ENTRY})
    (book / "b.md").symlink_to(private / "diary.md")
    assert "book/b.md: links to a place outside" in cli("lint", book).stderr


def test_comments_leave_the_text_unless_they_are_code(cli, write_book):
    [entry] = exported(cli, write_book({"a.md": "# A\n\na <!-- x\n\ny -->b %%z%%c `%%d%%`"}))[
        "entries"
    ]
    assert entry["text"] == "a b c %%d%%"
