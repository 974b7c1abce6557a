import re

RULES = "".join(f"# Rule {n}\nPriority: 4\n\nRoll {n} dice.\n\n" for n in range(20))


def at_the_table(site):
    part = (site / "index.html").read_text().split("At the table</h2>")[1].split("<h2")[0]
    return re.findall(r'<h3.*?href="(\w+)/|data-entry="(\w+)/', part)


def test_each_of_several_books_has_its_own_short_list(cli, write_book, site):
    cli("build", *(write_book({"a.md": RULES}, name=name) for name in ("north", "south")))
    assert at_the_table(site) == [
        *[("north", ""), *[("", "north")] * 12],
        *[("south", ""), *[("", "south")] * 12],
    ]


def test_a_lone_book_is_not_named(cli, write_book, site):
    cli("build", write_book({"a.md": RULES}))
    assert at_the_table(site) == [("", "book")] * 20
