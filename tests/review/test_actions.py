import pytest

from rulebinder.api import load
from rulebinder.corrections import file as corrections_file
from rulebinder.support.config.settings import load_settings
from rulebinder.wiki.review.actions import RefusalError
from rulebinder.wiki.review.listing import detail_of, state_of
from rulebinder.wiki.review.run import Review

SECRETS = """# Fen

## Weir
Keywords: weir, ghoul

The weir holds back the river. ||A ghoul keeps it.||

Secret: the sluice is rotten.

## Plots
Audience: gm

These are for later.

### The Duke

He wants his crown back.
"""


def public_text(owner):
    return " ".join(x.text for x in load(owner.source).entries)


def cut(owner, title, at):
    owner.act("cut", title, target=owner.entries()[title].cuts()[at])
    return list(owner.entries())[list(owner.entries()).index(title) + 1]


def test_each_half_of_a_cut_secret_is_hidden_and_shown_alone(owner):
    owner.act("secret", "Wading", secret=True)
    second = cut(owner, "Wading", 1)
    assert not any(word in public_text(owner) for word in ("Mud", "Leeches", "Eels"))
    owner.act("secret", second, secret=False)
    assert [word in public_text(owner) for word in ("Mud", "Leeches", "Eels")] == [
        False,
        True,
        True,
    ]


def test_a_join_takes_back_a_cut_and_a_cut_takes_back_a_join(owner):
    owner.act("retitle", cut(owner, "Wading", 1), title="Leeches")
    owner.act("join", "Leeches")
    assert list(owner.entries()) == ["Wading", "Rafts", "Poles", "Bog Hound"]
    owner.act("join", "Poles")
    assert "Poles" not in owner.entries()
    cut(owner, "Rafts", 1)
    assert list(owner.entries()) == ["Wading", "Rafts", "Poles", "Bog Hound"]


def test_reset_takes_back_all_but_a_secret(owner):
    owner.act("accept", "Rafts", title="Floats", kind="item")
    owner.act("secret", "Floats", secret=True)
    owner.act("reset", "Floats")
    draft = owner.entries()["Rafts"].draft
    assert (draft.kind, draft.secret) == ("rule", True)


@pytest.mark.parametrize(
    ("name", "titles", "values", "refusal"),
    [
        ("join", ["Poles", "Wading"], {}, "first entry"),
        ("accept", ["Rafts"], {"kind": "boat"}, "none of rule, spell"),
        ("retitle", ["Rafts"], {"title": "a ||b||"}, "cannot hold"),
        ("cut", ["Wading"], {"target": "gone"}, "no longer inside"),
        ("revert", [], {"target": "unknown"}, "cannot be undone"),
    ],
)
def test_a_refused_action_saves_nothing(owner, name, titles, values, refusal):
    with pytest.raises(RefusalError, match=refusal):
        owner.act(name, *titles, **values)
    assert not corrections_file.path_for(owner.source).exists()


def test_a_secret_is_not_joined_to_a_public_entry(owner):
    owner.act("secret", "Poles", secret=True)
    with pytest.raises(RefusalError, match="both be secret"):
        owner.act("join", "Poles")


def test_all_that_is_withheld_is_listed_with_its_reason(owner_of, tmp_path):
    entries = owner_of(tmp_path, SECRETS).entries()
    said = {
        title: [(x["text"], x["words"]) for x in detail_of(entry)["reasons"] if "words" in x]
        for title, entry in entries.items()
    }
    bars, label, keyword = said["Weir"]
    assert bars == ("a passage, marked by || bars", "A ghoul keeps it.")
    assert "may mean a secret" in label[0] and "sluice" in label[1]
    assert keyword[1] == "ghoul"
    whole = [("the whole entry, marked by a statement of audience", "")]
    assert said["Plots"] == said["The Duke"] == whole


def test_a_guessed_title_is_more_doubtful_than_a_guessed_kind(owner):
    second = cut(owner, "Wading", 1)
    doubts = {x["title"]: x["doubt"] for x in state_of(owner.review.current())["entries"]}
    assert doubts[second] > doubts["Rafts"] > doubts["Bog Hound"] == 0


def test_each_book_of_a_world_keeps_its_own_file(write_book, owner):
    books = {"a/book.yml": "", "a/x.md": "# Mud\n\nIt is deep.", "b/book.yml": ""}
    world = write_book(books | {"b/x.md": "# Fog\n\nIt is deep."}, "world")
    owner = type(owner)(world)
    owner.act("accept", "Mud", "Fog", kind="condition")
    assert sorted(x.parent.name for x in world.rglob("corrections.yml")) == ["a", "b"]
    assert {x.kind for x in load(world).entries} == {"condition"}


def test_a_copied_row_is_corrected_apart_from_its_table(owner_of, tmp_path):
    goods = ("Hemp rope", "Iron pot", "Tallow candle", "Wool blanket", "Fish hook")
    rows = "".join(f"| {name} | {price} sp |\n" for price, name in enumerate(goods, 2))
    owner = owner_of(tmp_path, f"# Gear\n\nBuy these in town.\n\n| Item | Cost |\n|-|-|\n{rows}")
    key = owner.entries()["Iron pot"].key
    owner.act("accept", "Iron pot", title="Cauldron")
    assert owner.entries()["Cauldron"].key == key and "Gear" in owner.entries()
    with pytest.raises(RefusalError, match="copied from “Gear”"):
        owner.act("secret", "Cauldron", secret=True)


def test_entries_that_open_alike_are_told_apart_by_later_words(write_book, owner):
    opening = "Fill in the name of the town here, and say who rules it. " * 8
    towns = {f"{x}.md": f"{opening}\n\nThe folk of {x} sell eels." for x in ("Ely", "Wick")}
    owner = type(owner)(write_book(towns | {"book.yml": ""}, "towns"))
    owner.act("retitle", "Wick", title="Old Wick")
    assert list(owner.entries()) == ["Ely", "Old Wick"]


def test_a_secret_that_lost_a_paragraph_stays_hidden_once_it_is_settled(owner):
    owner.act("secret", "Wading", secret=True)
    text = owner.source.read_text()
    owner.source.write_text(text.replace("Eels nibble at bare toes but do no real harm.", "Run."))
    [lost] = owner.review.current().lost
    owner.act("move", "Wading", target=lost)
    assert not owner.review.current().lost
    assert not any(word in public_text(owner) for word in ("Mud", "Leeches", "Run"))


def test_a_files_own_corrections_are_placed_in_it_alone_as_in_a_build(write_book):
    files = {
        "a.md": "## Inns\n\nAle costs a copper.\n",
        "b.md": "## Fairs\n\nAle costs a copper. Pies are free.\n",
        "a.corrections.yml": "corrections: [{at: Ale costs a copper, title: Pubs}]",
        "book.yml": "",
    }
    book = write_book(files)
    shown = Review(load_settings([book], "gm")).current()
    titles = [x.draft.title for x in shown.entries.values()]
    assert titles == [x.title for x in load(book).entries] == ["Pubs", "Fairs"]
    assert not shown.lost


def former_ids(owner, title):
    return set(load(owner.source).entry(title).former_ids)


def test_every_earlier_address_keeps_working(owner):
    owner.act("retitle", "Poles", title="Staves")
    owner.act("accept", "Staves", title="Punts")
    owner.act("retitle", "Punts", title="Oars")
    assert former_ids(owner, "Oars") == {"fen/poles", "fen/staves", "fen/punts"}
    owner.act("join", "Oars")
    assert former_ids(owner, "Rafts") == {"fen/poles", "fen/staves", "fen/punts", "fen/oars"}


def test_a_title_that_only_a_secret_had_leaves_no_address(owner):
    owner.act("secret", "Poles", secret=True)
    owner.act("retitle", "Poles", title="Cursed Wands")
    owner.act("retitle", "Cursed Wands", title="Oars")
    owner.act("secret", "Oars", secret=False)
    assert former_ids(owner, "Oars") == {"fen/poles"}


def test_a_join_brings_back_no_dropped_address(owner):
    typed = "corrections: [{at: A long ash pole, title: Oars, formerly: []}]"
    owner.source.with_name("fen.corrections.yml").write_text(typed)
    owner.act("join", "Oars")
    assert not former_ids(owner, "Rafts")


def test_accepting_a_typed_secret_records_how_far_it_reaches(owner):
    typed = "corrections: [{at: Leeches cling, start: true, title: Pests, audience: gm}]"
    (file := owner.source.with_name("fen.corrections.yml")).write_text(typed)

    def is_warned():
        return any("a revision could show" in x for x in load(owner.source).world.notices)

    assert is_warned()
    owner.act("accept", "Pests")
    assert corrections_file.read(file)[0].covers[0].startswith("Eels nibble")
    assert not is_warned()
