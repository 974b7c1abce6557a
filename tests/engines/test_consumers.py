"""Other people's validators and tools, run on our exports."""

import json
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
VALIDATE = """
import { CCardLib } from "@risuai/ccardlib";
import utils from "character-card-utils";
const card = JSON.parse(process.argv[1]);
console.log(JSON.stringify([CCardLib.character.check(card), utils.v2.safeParse(card).success]));
"""
REPACK = """
import { compilePack, extractPack } from "@foundryvtt/foundryvtt-cli";
const [module, out, ...packs] = process.argv.slice(1);
for (const pack of packs) {
  await compilePack(`${module}/src/${pack}`, `${out}/packed/${pack}`);
  await extractPack(`${out}/packed/${pack}`, `${out}/theirs/${pack}`);
  await extractPack(`${module}/packs/${pack}`, `${out}/ours/${pack}`);
}
"""
SLOPPY_CARD = {
    "spec": "chara_card_v3",
    "data": {
        "name": "Ash",
        "tags": None,
        "character_book": {
            "scan_depth": None,
            "entries": [{"id": "a", "keys": "x", "content": "X.", "position": 0, "name": None}] * 2,
        },
    },
}


def node(script, *arguments):
    command = ["node", "--input-type=module", "-e", script, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def documents(folder):
    return {x["_key"]: x for x in (json.loads(f.read_bytes()) for f in folder.rglob("*.json"))}


@pytest.mark.parametrize("version", ["v2", "v3"])
def test_validators_accept_our_cards(book, lorebook, exported, version):
    for source in (book, lorebook(SLOPPY_CARD)):
        card, _ = exported(source, f"card-{version}")
        assert json.loads(node(VALIDATE, json.dumps(card))) == [version, version == "v2"]
        assert len({x["id"] for x in card["data"]["character_book"]["entries"]}) == 2


def test_foundrys_cli_packs_and_unpacks_every_document(cli, book, tmp_path):
    sources = book, ROOT / "content/hollow-march"
    assert cli("export", *sources, "--to", "foundry", "--out", "module").exit_code == 0
    manifest = json.loads((tmp_path / "module/module.json").read_bytes())
    node(REPACK, tmp_path / "module", tmp_path, *(pack["name"] for pack in manifest["packs"]))
    written = documents(tmp_path / "module/src")
    assert documents(tmp_path / "ours") == documents(tmp_path / "theirs")
    assert documents(tmp_path / "ours").keys() == written.keys()
    assert all(re.fullmatch("[A-Za-z0-9]{16}", x["_id"]) and x["name"] for x in written.values())

    links = re.findall(r"@UUID\[Compendium\.(.+?)\.(.+?)\.JournalEntry\.(\w+)\]", str(written))
    assert len(links) > 100
    for module, pack, journal in links:
        assert (
            module == manifest["id"] and (tmp_path / f"module/src/{pack}/{journal}.json").is_file()
        )


def test_a_roll_table_rolls_and_its_words_stay_text(cli, book, tmp_path):
    assert [cli("export", book, "--to", "foundry", "--out", "m").exit_code for _ in "12"] == [0, 0]
    [table] = documents(tmp_path / "m/src/book-tables").values()
    assert (table["formula"], [x["range"] for x in table["results"]]) == ("1d6", [[1, 4], [5, 6]])
    assert table["results"][1]["description"] == "Rain &amp; wind"
    assert "[[/r" not in str(documents(tmp_path / "m/src"))


def test_secrets_are_in_the_sections_that_foundry_hides(cli, book, tmp_path):
    cli("export", book, "--to", "foundry", "--audience", "gm", "--out", "m")
    assert '<section class="secret">A wight' in str(documents(tmp_path / "m/src"))
