"""What corrections do to a book, and that they outlast its revisions."""

import gc
import json
import pickle
import random
import urllib.request
import weakref
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dev import ROOT
from rulebinder.corrections.file import Correction, write
from rulebinder.corrections.places import BookText, anchor_for, covers_for
from rulebinder.model.document import Paragraph, line_of
from rulebinder.pipeline import compile_world
from rulebinder.pipeline.books import documents, read_book
from rulebinder.readers import find_sources
from rulebinder.split import Weighed
from rulebinder.support.config.settings import load_settings
from rulebinder.support.errors import SourceError
from rulebinder.support.memory import Memory

SYLLABLES = ["".join(x) for x in product("bdfgklmnprstv", "aeiou")]
RULES = """\
# Rules

## Guardian

A sworn protector whose vows bind her to the weak.

A torch burns for one hour and lights a small room.

## Swimming

You swim at half your speed in calm rivers.

## Depths

Deep water halves the damage of every swung weapon.

## The Mayor

The mayor secretly serves the lich Zarvox below the mill.

### His Price

He was promised the drowned crown of Ulm.

## Taverns

Ale costs a copper and a bed costs five.
"""
HIDE = "{at: The mayor secretly serves the lich Zarvox, audience: gm}"


def records(count=24):
    """Return the paragraphs of a book with no headings, three for each entry."""
    chance = random.Random(7)

    def sentence():
        words = ("".join(chance.choices(SYLLABLES, k=3)) for _ in range(14))
        return f"{' '.join(words).capitalize()}."

    return [x for n in range(count) for x in (sentence(), sentence(), f"Ends: after {n} rounds")]


def read(path):
    return read_book("book", find_sources(path)[0], load_settings([path], "gm"))


def world_of(path, audience="gm"):
    return compile_world(load_settings([path], audience))


def titled(world):
    return {entry.title: entry for entry in world.entries}


def published(folder):
    files = (x for x in folder.rglob("*") if x.is_file())
    return " ".join(f"{x.name} {x.read_text(errors='ignore')}" for x in files).lower()


@pytest.fixture
def corrected(write_book):
    def make(*corrections, text=RULES, name="rules.md"):
        listed = "".join(f"  - {x}\n" for x in corrections)
        files = {name: text, "rules.corrections.yml": f"version: 1\ncorrections:\n{listed}"}
        return write_book(files) / name

    return make


@pytest.mark.parametrize("audience", ["gm", "player"])
def test_a_server_that_holds_on_to_its_work_builds_what_a_new_one_would(corrected, audience):
    text = RULES.replace("calm rivers.", "calm rivers. ||The lich swims too.||")
    source, memory = corrected(text=text), Memory()
    settings = load_settings([source], audience)

    def check(*corrections):
        write(source.with_name("rules.corrections.yml"), corrections)
        held = compile_world(settings, memory=memory)
        assert held.entries == compile_world(replace(settings, is_cached=False)).entries

    start = Correction("A torch burns for one hour", start=True, tags={"title": "Torches"})
    hide = Correction("The mayor secretly serves the lich", tags={"audience": "gm"})
    join = Correction("Deep water halves", join=True)
    for corrections in ([start], [hide, join], [join], [start, hide], [start, hide]):
        check(*corrections)
    source.write_text(text.replace("## Guardian", "Read on.\n\n## Guardian").replace("Ale", "Mead"))
    check(start, join)
    assert len(pickle.dumps(memory)) == len(pickle.dumps(Memory()))


def test_a_server_holds_an_outline_for_as_long_as_its_document_lasts(write_book, monkeypatch):
    outlines = []

    def weigh(*given):
        outlines.append(weakref.ref(weighed := Weighed(*given)))
        return weighed

    monkeypatch.setattr(documents, "Weighed", weigh)
    book, memory = write_book({"a.md": RULES, "z.md": "# Fog\n\nYou see little.\n"}), Memory()

    def held_after_naming(title):
        write(book / "corrections.yml", [Correction("A sworn protector", tags={"title": title})])
        compile_world(load_settings([book], "gm"), memory=memory)
        gc.collect()
        return [outline() is not None for outline in outlines]

    for title in ("Paladin", "Paladin", "Knight"):
        assert held_after_naming(title) == [True]
    (book / "a.md").rename(book / "b.md")
    assert held_after_naming("Knight") == [False, True]


def test_title_kind_start_and_join(corrected):
    source = corrected(
        "{at: A sworn protector whose vows, title: Paladin, kind: class}",
        "{at: A torch burns for one hour, start: true, title: Torches}",
        "{at: Deep water halves, join: true}",
        text=RULES.replace(
            "Ale costs", "No Paladin, [[Guardian]] or [[rules/depths]] pays. Ale costs"
        ),
    )
    entries = titled(world_of(source))
    assert list(entries) == ["Paladin", "Torches", "Swimming", "The Mayor", "His Price", "Taverns"]
    paladin = entries["Paladin"]
    assert (paladin.id, paladin.kind) == ("rules/paladin", "class")
    assert paladin.former_ids == ("rules/guardian",)
    assert "paladin" in paladin.keywords
    assert paladin.inferred == ("keywords", "priority")
    assert "cut" not in entries["Torches"].inferred
    assert "Deep water" in entries["Swimming"].text
    assert set(entries["Taverns"].targets) == {"rules/paladin", "rules/swimming"}
    assert not entries["Taverns"].broken_links


@pytest.mark.parametrize("middle", ["  \n", "\n- "])
def test_an_entry_can_start_inside_a_paragraph_or_a_list(corrected, middle):
    text = f"## Gear\n{middle}Rope holds two people.{middle}A lamp burns all night.\n"
    world = world_of(corrected("{at: A lamp burns, start: true, title: Lamps}", text=text))
    found = [(x.title, x.text.lstrip("-• ")) for x in world.entries]
    assert found == [("Gear", "Rope holds two people."), ("Lamps", "A lamp burns all night.")]


def test_a_corrected_tag_leaves_the_suggestions_of_the_others(corrected, cli):
    before = titled(world_of(corrected()))
    source = corrected(
        "{at: Ale costs a copper, keywords: [alehouse, the]}",
        "{at: You swim at half, priority: 5}",
        "{at: Deep water halves, keywords: []}",
    )
    after = titled(world_of(source))
    assert after["Guardian"].keywords == before["Guardian"].keywords != ()
    assert after["Taverns"].keywords == ("alehouse", "the")
    assert after["Taverns"].priority
    assert (after["Swimming"].priority, after["Swimming"].keywords) == (
        5,
        before["Swimming"].keywords,
    )
    assert not titled(world_of(source, "player"))["Depths"].keywords
    findings = json.loads(cli("lint", source, "--format", "json").stdout)
    places = {(x["path"].rpartition("/")[2], x["line"]) for x in findings if "keyword" in x["rule"]}
    assert places == {("rules.corrections.yml", 3)}


def test_a_tagged_book_gets_keywords_for_a_spell_that_has_none(write_book, cli):
    text = "## Ghoul\nPriority: 3\nKeywords: ghoul, ghouls\n\nIt eats.\n\n"
    book = write_book({"a.md": f"{text}## Ember Dart\nKind: spell\n\nA dart of flame.\n"})
    assert "'Ember Dart' has no Keywords" in cli("lint", book).stdout
    cli("lint", book, "--fix")
    spell = titled(world_of(book))["Ember Dart"]
    assert "ember dart" in spell.keywords
    assert spell.priority


@pytest.mark.parametrize(
    ("anchor", "text", "is_found"),
    [
        ("A sworn protector whose vows", "A sworn guardian whose vows bind her.", True),
        ("A sworn protector whose vows", "A sworn and holy protector whose vows bind her.", True),
        ("A sworn protector whose vows", "A SWORN pro- tector, whose vows bind her.", True),
        ("The first flame’s edge", "The ﬁrst ﬂame's edge cuts.", True),
        ("火把可以燃烧一个小时", "一支火把可以燃烧一个小时。", True),
        ("A sworn protector whose vows", "A hired blade whose purse binds her.", False),
        ("A potion of flying", "A potion of healing mends wounds.", False),
    ],
)
def test_rewording(anchor, text, is_found):
    blocks = [Paragraph((line_of(x, n),)) for n, x in enumerate(["Other words here.", text], 1)]
    [places] = BookText({"a": blocks}).find([anchor])
    assert [x.at for x in places] == ([1] if is_found else [])


def test_corrections_outlast_a_revision(write_book):
    paragraphs = records()
    source = write_book({"rules.txt": "\n\n".join(paragraphs)}) / "rules.txt"
    book = read(source)
    drafts = book.split([]).drafts
    assert len(drafts) == 24
    named = [
        Correction(anchor_for(book.text, x), tags={"title": f"T{n}"}) for n, x in enumerate(drafts)
    ]
    write(source.with_name("rules.corrections.yml"), named)
    entries = [paragraphs[at : at + 3] for at in range(0, len(paragraphs), 3)]
    entries[3][0] = entries[3][0].replace(entries[3][0].split()[2], "otherwise")
    del entries[5][2]  # Nothing shows the next entry's start any more.
    del entries[9]
    moved = [*entries[12:], records(25)[-3:], *entries[:12]]
    source.write_text("\n\n".join(x for entry in moved for x in entry))
    world = world_of(source)
    openings = {x.title: x.text.split("\n")[0] for x in world.entries}
    kept = [n for n in range(24) if n != 9]
    assert [openings[f"T{n}"] for n in kept] == [entry[0] for entry in entries]
    assert [x.correction for x in world.books[0].stale_corrections] == [named[9]]


@pytest.mark.parametrize(
    "correction",
    ["{at: Goblins fear the sun, title: X}", "{at: costs a, join: true}", "{at: the, title: X}"],
)
def test_a_correction_without_one_place_is_a_finding(corrected, cli, correction):
    text = RULES.replace("rivers.", "rivers. A ferry costs a copper.")
    source = corrected("{at: Deep water halves, title: Deeps}", correction, text=text)
    findings = json.loads(cli("lint", source, "--format", "json").stdout)
    [stale] = [x for x in findings if x["rule"] == "stale-correction"]
    assert (stale["path"].rpartition("/")[2], stale["line"]) == ("rules.corrections.yml", 4)
    assert len(world_of(source, "player").entries) == 6


def test_an_unknown_kind_is_an_error(corrected):
    with pytest.raises(SourceError, match=r"corrections.yml:3: no kind is called 'clas'"):
        world_of(corrected("{at: Deep water halves, kind: clas}"))


@pytest.mark.parametrize("passage", ["", "> [!secret]\n> A hidden door.\n\n"])
@pytest.mark.parametrize("whole_folder", [False, True])
def test_a_secret_by_correction_is_left_out_like_one_by_tag(corrected, passage, whole_folder):
    text = RULES.replace("## Swimming", f"{passage}## Swimming")
    tagged = world_of(corrected(text=text.replace("Mayor\n", "Mayor\nAudience: gm\n")), "player")
    source = corrected(HIDE, text=text)
    world = world_of(source.parent if whole_folder else source, "player")
    assert [(x.title, x.text) for x in world.entries] == [(x.title, x.text) for x in tagged.entries]


def test_a_correction_may_quote_a_secret_passage(corrected, cli, tmp_path):
    text = RULES.replace("Ale costs", "||The brewer poisons Quillon.|| Ale costs")
    source = corrected(
        HIDE.replace("}", ", title: Turncoat}"),
        "{at: The brewer poisons Quillon, title: Inns, aliases: 'Hostel, ||Viper Den||'}",
        text=text,
    )
    assert cli("build", source, "--out", "site").exit_code == 0
    assert titled(world_of(source, "player"))["Inns"].aliases == ("Hostel",)
    site = published(tmp_path / "site")
    assert not [x for x in ("quillon", "zarvox", "turncoat", "the-mayor", "viper den") if x in site]


@pytest.mark.parametrize(
    "secret", ["## Vex\nAudience: gm\n\nZarvox waits.\n", "||Zarvox waits.||\n"]
)
@pytest.mark.parametrize("old", ["Zarvox’s Pawn\n", "Pawn\nFormerly: zarvox\n"])
def test_a_former_address_names_no_secret(corrected, cli, tmp_path, old, secret):
    text = f"## {old}\nHe is kind.\n\n## Inn\n\nAle is cheap.\n\n{secret}"
    titles = "{at: He is kind, title: Mayor}", "{at: Ale is cheap, title: Pub}"
    source = corrected(*titles, text=text)
    assert cli("build", source, "--out", "site").exit_code == 0
    assert "zarvox" not in published(tmp_path / "site")
    assert (tmp_path / "site/rules/inn.html").exists()
    assert "zarvox" in str(titled(world_of(source))["Mayor"].former_ids)
    cli("export", source, "--to", "world", "--audience", "gm", "--out", "w.json")
    assert "zarvox" not in str(titled(world_of(tmp_path / "w.json", "player"))["Mayor"].former_ids)


def test_a_secret_names_no_public_entry(corrected):
    index = "Spark (1d4 fire), Moon Blood (restores vigour), Mend (repairs cloth), Glow (light)."
    text = (
        f"Cantrips Index\n{index}\nSpell: Spark\nEvocation cantrip.\nIt deals 1d4 fire damage.\n"
        "This restores lost vigour.\nThis repairs cloth.\nSpell: Glow\nEvocation cantrip.\nLight."
    )
    assert "Moon Blood" in titled(world_of(corrected(text=text, name="rules.txt")))
    source = corrected("{at: Cantrips Index, secret: true}", text=text, name="rules.txt")
    entries = world_of(source, "player").entries
    assert "This restores lost vigour." in [x.text for x in entries]
    assert "moon" not in str([(x.id, x.title, x.former_ids, x.keywords) for x in entries]).lower()


def test_a_secret_stays_whole_when_a_revision_moves_its_cuts(write_book):
    paragraphs = records()
    source = write_book({"rules.txt": "\n\n".join(paragraphs)}) / "rules.txt"
    book = read(source)
    entry = book.split([]).drafts[4]
    hiding = Correction(anchor_for(book.text, entry), tags={"audience": "gm"})
    covered = replace(hiding, covers=covers_for(book.text, entry))
    write(source.with_name("rules.corrections.yml"), [covered])
    source.write_text("\n\n".join([*paragraphs[:13], "Ends: at dawn", *paragraphs[13:]]))
    shown = " ".join(x.text for x in world_of(source, "player").entries)
    assert [x for x in paragraphs if x not in shown] == paragraphs[12:15]


@pytest.mark.parametrize(
    "command",
    [
        "build {} --out out",
        "export {} --to world --audience player --out out",
        "export {} --to sillytavern --audience player --out out",
        "search mayor --source {} --audience player",
        "import {} --out out",
    ],
)
def test_a_lost_secret_stops_every_player_output(corrected, cli, tmp_path, command):
    source = corrected(HIDE, text=RULES.replace("The mayor secretly serves the lich", "He obeys"))
    result = cli(*(word.format(source) for word in command.split()))
    assert result.exit_code == 2
    assert "rules.corrections.yml:3" in result.stderr
    assert "Zarvox" not in result.output
    assert not (tmp_path / "out").exists()


def test_a_lost_secret_is_not_published_by_way_of_world_json(corrected, cli):
    source = corrected(HIDE, text=RULES.replace("The mayor secretly serves the lich", "He obeys"))
    assert (
        cli("export", source, "--to", "world", "--audience", "gm", "--out", "w.json").exit_code == 0
    )
    assert cli("build", "w.json").exit_code == 2


def test_a_corrections_file_among_own_pages_is_not_published(write_book, cli, tmp_path):
    files = {"docs/rules.md": RULES, "docs/rules.corrections.yml": f"corrections: [{HIDE}]"}
    settings = "site_name: X\nplugins:\n  - rulebinder:\n      sources: [docs/rules.md]\n"
    write_book(files | {"mkdocs.yml": settings}, ".")
    assert cli("build").exit_code == 0
    assert "zarvox" not in published(tmp_path / "site")


def test_a_title_takes_no_other_entrys_address(corrected):
    world = world_of(corrected("{at: A sworn protector, title: Taverns}"))
    assert world.entry["rules/taverns"].text.startswith("Ale")


def test_import_keeps_corrections_former_addresses_and_guesses(corrected, cli, tmp_path):
    paragraphs = records()
    correction = f"{{at: {paragraphs[3]}, title: Dazed, briefing: Lose a turn.}}"
    source = corrected(correction, text="\n\n".join(paragraphs), name="rules.txt")
    assert cli("import", source, "--out", "rules").exit_code == 0
    before, after = world_of(source), world_of(tmp_path / "rules")
    assert not after.notices
    for old, new in zip(before.entries, after.entries, strict=True):
        assert (old.id, old.former_ids) == (new.id, new.former_ids)
        assert ("title" in old.inferred) == ("title" in new.inferred) == (old.title != "Dazed")
    assert titled(after)["Dazed"].short_briefing == "Lose a turn."
    assert titled(after)["Dazed"].former_ids


def test_formerly_is_a_tag_only_if_it_lists_addresses(corrected):
    text = "## Orm\nFormerly: old-orm, ivo\n\nA king.\n\n## Ivo\nFormerly: Captain of the Guard\n"
    orm, ivo = world_of(corrected(text=text)).entries
    assert (orm.former_ids, ivo.former_ids) == (("rules/old-orm",), ())
    assert "Captain" in ivo.text


def test_search_notices_an_edit_and_nothing_is_read_again(corrected, cli, monkeypatch):
    source = corrected("{at: Ale costs, title: Inns}")
    assert "Inns" in cli("search", "ale", "--source", source).stdout
    monkeypatch.setattr("rulebinder.pipeline.books.documents.read_document", None)
    source.with_name("rules.corrections.yml").write_text(
        "corrections: {at: Ale costs, title: Pubs}"
    )
    assert "Pubs" in cli("search", "ale", "--source", source).stdout


def test_serve_notices_a_new_corrections_file(write_book, serve):
    source = write_book({"rules.md": RULES}) / "rules.md"
    port, wait_for = serve(source)
    write(
        source.with_name("rules.corrections.yml"), [Correction("Ale costs", tags={"title": "Inns"})]
    )
    wait_for("Built")
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/rules/inns.html") as page:
        assert b"Ale costs" in page.read()


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    (plain := tmp_path_factory.mktemp("plain") / "rules.txt").write_text("\n\n".join(records()))
    chapters = sorted((ROOT / "content/hollow-march").glob("*.md"))[:3]
    lines = (x for file in chapters for x in file.read_text(encoding="utf-8").splitlines())
    untagged = (x for x in lines if not x.startswith(("Priority", "Keywords", "Kind", "Id")))
    (headed := plain.with_suffix(".md")).write_text("\n".join(untagged), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(plain.parent / "cache"))
        return [(book, book.split([]).drafts) for book in map(read, (plain, headed))]


@given(data=st.data())
def test_a_correction_changes_only_its_entry_and_its_neighbours(books, data):
    book, before = data.draw(st.sampled_from(books))
    heads = {x.section[-1] for x in before if x.section}
    leaves = [x for x in before if x.title not in heads and not x.is_copy and x.blocks]
    entry = data.draw(st.sampled_from(leaves))
    action = data.draw(st.sampled_from(["title", "kind", "audience", "start", "join"]))
    values = {
        "title": data.draw(st.sampled_from(["Moon", *(x.title for x in leaves)])),
        "kind": data.draw(st.sampled_from(["class", "spell", "monster", "table"])),
        "audience": "gm",
    }
    block = data.draw(st.sampled_from(entry.blocks)) if action == "start" else None
    tags = {action: values[action]} if action in values else {}
    anchor = anchor_for(book.text, entry, block) or anchor_for(book.text, entry)
    correction = Correction(anchor, action == "start", action == "join", tags)
    split = book.split([correction])
    wholes = [x for x in before if not x.is_copy]
    at = wholes.index(entry)
    top, end = wholes[max(at - 1, 0)].source.first_line, entry.source.last_line

    def far(drafts):
        outside = (x for x in drafts if not top <= x.source.first_line <= end)
        return [x._replace(blocks=tuple(x.blocks)) for x in outside]

    assert far(split.drafts) == far(before)
    assert split.book.stale_corrections or any(x.corrections for x in split.drafts)
    assert bool(split.book.stale_corrections) <= (action in ("join", "start"))


@pytest.mark.parametrize("form", ["sillytavern", "world"])
def test_ready_made_entries_can_be_corrected(corrected, cli, tmp_path, form):
    cli("export", corrected(), "--to", form, "--audience", "gm", "--out", "lore.json")
    text = f"corrections: [{HIDE}, {{at: Ale costs, title: Inns, keywords: alehouse}}]"
    (tmp_path / "lore.corrections.yml").write_text(text)
    entries = titled(world_of(tmp_path / "lore.json", "player"))
    assert "The Mayor" not in entries
    assert entries["Inns"].keywords == ("alehouse",)
    assert [x.at for x in entries["Inns"].corrections] == [""]
    assert entries["Inns"].former_ids == (f"{entries['Inns'].book}/taverns",)


def test_a_deleted_entrys_title_does_not_pass_to_its_like(corrected):
    source = corrected(
        "{at: A torch burns for one hour and lights, start: true, title: Torches}",
        "{at: A candle burns for one hour and lights, start: true, title: Candles}",
    )
    world = world_of(source)
    assert "Torches" in titled(world)
    assert [x.correction.line for x in world.books[0].stale_corrections] == [4]


def test_corrections_find_their_places_across_a_books_files(write_book):
    corrections = f"corrections: [{HIDE}, {{at: Fog hides, title: Mist}}, {{at: Ale costs, id: x}}]"
    other = "## Fog\n\nFog hides all.\n\n## Prices\n\nAle costs more here.\n"
    book = write_book(
        {"a.md": RULES, "b.md": other, "book.yml": "", "corrections.yml": corrections}
    )
    assert {"Mist", "The Mayor"} & titled(world_of(book, "player")).keys() == {"Mist"}
    [(stale, problem)] = world_of(book).books[0].stale_corrections
    assert (stale.at, "more than one" in problem) == ("Ale costs", True)
