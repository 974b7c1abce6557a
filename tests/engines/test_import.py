import json

import pytest

from rulebinder.api import load

TAVERN = {
    "entries": {
        "0": {"uid": 0, "key": [], "content": "Winter never ends.", "constant": True},
        "7": {"uid": 7, "key": ["gate"], "content": "The gate is shut.", "disable": True},
        "2": {
            "uid": 2,
            "key": ["inn", "/tavern(s)?/i", "Apples, Apple, red fruit"],
            "keysecondary": ["night"],
            "comment": "The Inn",
            "content": "{{char}} keeps *the* inn.\n\n<script>alert(1)</script> ||open|| [[late]]",
            "order": 250,
            "scanDepth": 9,
            "sticky": None,
        },
    }
}


def test_a_lorebook_is_named_after_its_file_and_its_text_stays_text(cli, lorebook, tmp_path):
    assert cli("build", lorebook(TAVERN, "Frost Vale.txt")).exit_code == 0
    page = (tmp_path / "site/frost-vale/the-inn.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)&lt;/script&gt; ||open|| [[late]]" in page
    entry = json.loads((tmp_path / "site/world.json").read_bytes())["entries"][2]
    assert entry["text"] == TAVERN["entries"]["2"]["content"]
    assert entry["source"] == {"path": "Frost Vale.txt", "first_line": None, "last_line": None}


def test_brief_honours_settings_or_says_that_it_does_not(cli, lorebook):
    result = cli("brief", "At the gate.", "--source", lorebook(TAVERN), "--format", "json")
    briefing = json.loads(result.stdout)
    assert briefing["text"] == "Winter never ends."
    assert [x["reason"] for x in briefing["dropped"]] == ["its lorebook disables it"]
    assert all(x in result.stderr for x in ("secondary keys", "patterns", "its own scan depth"))


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif"])
def test_a_finding_names_its_entry_and_fix_leaves_the_file_alone(cli, lorebook, form):
    file = lorebook(TAVERN)
    before = file.read_bytes()
    report = cli("lint", file, "--fix", "--format", form).stdout
    assert "pasted-keyword-list" in report and "entry 3, 'The Inn':" in report
    assert file.read_bytes() == before


def test_settings_return_to_their_engine_even_by_way_of_world_json(lorebook, exported):
    needed = {"keysecondary": [], "position": 0, "order": 100}
    whole = {"entries": {uid: needed | entry for uid, entry in TAVERN["entries"].items()}}
    assert exported(lorebook(TAVERN), "sillytavern")[0] == whole
    world = lorebook(exported(lorebook(TAVERN), "world")[0], "world.json")
    assert exported(world, "sillytavern")[0] == whole


def test_settings_carry_over_or_are_listed_as_lost(lorebook, exported):
    data, report = exported(lorebook(TAVERN), "risu")
    assert [(x["alwaysActive"], x["secondkey"]) for x in data["data"]] == [
        (True, ""),
        (False, "night"),
    ]
    assert "as disabled: 1 entry ('gate')" in report
    assert "“patterns”" in report and "“its own scan depth”" in report


def test_import_makes_documents_of_a_lorebook(cli, lorebook, tmp_path):
    assert "cannot hold these settings" in cli("import", lorebook(TAVERN), "--out", "lore").stderr
    assert load(tmp_path / "lore").entry("lore/the-inn").keywords == (
        "inn",
        "Apples, Apple, red fruit",
    )


BOOK = {"entries": [{"keys": "wolf, wolves", "content": "Wolves.", "name": None, "enabled": None}]}


@pytest.mark.parametrize(
    "data",
    [
        BOOK,
        {"spec": "lorebook_v3", "data": BOOK},
        {"spec": "chara_card_v2", "data": {"name": None, "character_book": BOOK}},
        {
            "entries": [
                {"uid": "1", "key": ["wolf", "", "wolves"], "content": "Wolves.", "order": "5"}
            ]
        },
        {"worldinfo": [{"key": "wolf,wolves", "content": "Wolves."}, {"key": "x", "content": " "}]},
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_they_really_are(tmp_path, data, encoding):
    (tmp_path / "lore").write_text(json.dumps(data, indent=1), encoding=encoding, newline="\r\n")
    [entry] = load(tmp_path / "lore").entries
    assert (entry.title, entry.keywords, entry.text) == ("wolf", ("wolf", "wolves"), "Wolves.")


def test_a_card_without_a_book_is_an_empty_book(cli, lorebook, exported):
    card = lorebook({"spec": "chara_card_v2", "data": {"name": "Ash", "character_book": None}})
    assert "holds no lorebook entry" in cli("build", card).stderr
    assert [cli(*x).exit_code for x in (["lint", card], ["search", "x", "--source", card])] == [
        0,
        0,
    ]
    assert exported(card, "card-v3")[0]["data"]["name"] == "Ash"


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b'{"entries": {\n"0": {"key": ["a', "bad.json:2: is cut short"),
        (b'{"entries": {},\n,}', "bad.json:2: not valid JSON"),
        (b'{"name": "x", "version": 1}', "neither a world.json nor a lorebook"),
        (b'{"entries": [{"key": ["a"], "content": {}}]}', "entry 1: 'content' should be text"),
        (b'{"format": "rulebinder-world", "version": 2}', "a newer Rulebinder"),
        (b"[" * 200 + b"]" * 200, "nested more than 100 levels"),
        (b"\x89PNG\r\n\x1a\n\0\0", "picture is cut short"),
        (b"", "is empty"),
    ],
)
def test_a_bad_file_gets_its_cause(cli, tmp_path, content, problem):
    (tmp_path / "bad.json").write_bytes(content)
    result = cli("lint", "bad.json")
    assert result.exit_code == 2 and problem in result.stderr


def test_a_game_masters_world_json_gives_players_no_secret(write_book, lorebook, exported):
    text = (
        "## Well\nKeywords: well, zzwight\n\nDeep. ||A zzwight.||\n\n> [!secret]\n> zzblock\n\n"
        "## Gate\nKeywords: gate\nBriefing: Shut. ||zzkey opens it.||\n\nShut.\n\n"
        "## Cult\nAudience: gm\n\nzzcult\n\n## Abbot ||zzlich||\n\nKind.\n\n"
        "## Bolt\nLevel: 1\nRange: ||zzfar||\n\nIt burns.\n"
    )
    secret = exported(write_book({"a.md": text}), "world", "--audience", "gm")[0]
    public, notice = exported(lorebook(secret), "world")
    assert "zz" not in json.dumps(public) and "left out secrets" in notice
    assert public["entries"][0]["text"] == "Deep."


def test_edits_to_world_json_outweigh_the_lorebook_and_keep_its_settings(lorebook, exported):
    world = exported(lorebook(TAVERN), "world")[0]
    world["entries"][0]["secret"] = True
    world["entries"][1] |= {
        "title": "Door",
        "inferred": [],
        "priority": 1,
        "markdown": "Ajar. ||zzkey||",
    }
    data = exported(lorebook(world, "world.json"), "sillytavern")[0]
    door, _ = data["entries"].values()
    assert [door[x] for x in ("comment", "content", "order", "disable")] == [
        "Door",
        "Ajar.",
        80,
        True,
    ]


def test_world_json_publishes_no_picture_from_beside_it(book, lorebook, exported, tmp_path):
    world = exported(book, "world")[0]
    world["entries"][0]["markdown"] = "![x](private.png)"
    (tmp_path / "private.png").write_bytes(b"x")
    assert load(lorebook(world)).entries[0].images == ()


@pytest.mark.parametrize("to", ["sillytavern", "card-v2", "risu", "agnai", "kobold", "aidungeon"])
def test_a_credit_survives_conversion(book, lorebook, exported, to):
    assert load(lorebook(exported(book, to)[0])).world.books[0].credit == "By the vale's owner."


def test_patterns_and_wide_ranks_reach_novelai(lorebook, exported):
    entries = [{"key": ["/a+/gi"], "content": "A.", "order": order} for order in (1000, 500)]
    first, second = exported(lorebook({"entries": entries}), "novelai")[0]["entries"]
    assert first["keys"] == ["/a+/i"]
    assert (
        800 > first["contextConfig"]["budgetPriority"] > second["contextConfig"]["budgetPriority"]
    )


def test_a_card_takes_in_another_book(cli, book, lorebook):
    card = lorebook(
        {"spec": "chara_card_v2", "data": {"name": "Ash", "tags": "a", "character_book": BOOK}}
    )
    data = json.loads(cli("export", card, book, "--to", "card-v2").stdout)["data"]
    assert (data["name"], data["tags"], len(data["character_book"]["entries"])) == ("Ash", ["a"], 3)


def test_lint_says_nothing_of_tags_or_of_disabled_entries(cli, lorebook):
    findings = json.loads(cli("lint", lorebook(TAVERN), "--format", "json").stdout)
    assert {x["entry"] for x in findings} <= {"lore/the-inn", None}
