"""Hugo with Pagefind, given the entries that Rulebinder has already split and linked."""

import json
import re
import shutil
from collections.abc import Mapping, Sequence
from importlib.metadata import files
from pathlib import Path
from typing import Any

from benchmark.measure import Case
from rulebinder.text.names import slug

LAYOUT = Path(__file__).with_name("hugo")


def hugo_case() -> Case:
    hugo, pagefind = _binary("hugo", "hugo"), _binary("pagefind_bin", "pagefind")
    return Case("Hugo with Pagefind", [[hugo, "--quiet"], [pagefind, "--site", "public"]])


def write_hugo_project(entries: Sequence[Mapping[str, Any]], folder: Path) -> None:
    """Write a page for each entry of world.json, in a folder for each top-level section."""
    shutil.copytree(LAYOUT, folder)
    places = {
        entry["id"]: f"{slug(''.join(entry['section'][:1]))}/page-{number}"
        for number, entry in enumerate(entries)
    }
    for entry in entries:
        page = folder / "content" / f"{places[entry['id']]}.md"
        page.parent.mkdir(parents=True, exist_ok=True)
        front_matter = json.dumps({"title": entry["title"]})
        page.write_bytes(f"{front_matter}\n{_linked(entry, places)}\n".encode())


def write_material_project(folder: Path) -> None:
    (folder / "docs").mkdir(parents=True)
    (folder / "docs/index.md").write_text("# Search")
    (folder / "mkdocs.yml").write_text("site_name: Peer\ntheme: {name: material, font: false}")


def _linked(entry: Mapping[str, Any], places: Mapping[str, str]) -> str:
    markdown: str = entry["markdown"]
    targets = {link["text"]: places[link["target"]] for link in entry["links"]}
    if not targets:
        return markdown

    def link_once(match: re.Match[str]) -> str:
        place = targets.pop(match[0], None)
        return f"[{match[0]}](../{place}.html)" if place else match[0]

    names = "|".join(map(re.escape, sorted(targets, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", link_once, markdown)


def _binary(package: str, name: str) -> str:
    """Find the program itself, so that a peer does not pay for its Python launcher."""
    candidates = [Path(file.locate()) for file in files(package) or () if name in file.name]
    return str(max(candidates, key=lambda file: file.stat().st_size))
