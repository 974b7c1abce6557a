"""An editor's save, and how long `serve` takes to show it."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

from benchmark.measure import Case, CommandError, environment, prepared
from rulebinder.corrections.file import path_for, write
from rulebinder.model import Correction

NEW_TEXT = "The editor adds a sentence."
PATIENCE_SECONDS = 120
WORDS_QUOTED = 12
_TITLE = re.compile(r"^##+ [^\n]*\w$", re.MULTILINE)
_PROSE = re.compile(r"^[A-Z][^\n:]{60,}\.$", re.MULTILINE)


def edit(source: Path) -> None:
    """Add a paragraph in the middle of the middle document, which moves every line below it."""
    _add_after(_PROSE, f"\n\n{NEW_TEXT}", source)


def rename(source: Path) -> None:
    """Change one title, which any other entry might mention."""
    _add_after(_TITLE, " Anew", source)


def _add_after(place: re.Pattern[str], addition: str, source: Path) -> None:
    files = sorted(source.rglob("*.md")) if source.is_dir() else [source]
    middle = len(files) // 2
    for file in files[middle:] + files[:middle]:
        text = file.read_text(encoding="utf-8")
        if ends := [found.end() for found in place.finditer(text)]:
            at = ends[len(ends) // 2]
            file.write_text(f"{text[:at]}{addition}{text[at:]}", encoding="utf-8")
            return
    raise CommandError(f"{source.name} has no such Markdown to edit")


def seconds_to_serve(case: Case, inputs: Path) -> float:
    """From the save until the server answers with the new text."""
    with serving_command(case, inputs) as (address, source):
        start = time.perf_counter()
        edit(source)
        return _time_when_shown(address, NEW_TEXT, start) - start


def seconds_to_correct(case: Case, inputs: Path) -> float:
    """From saving a new title in a book's corrections until the server answers with it."""
    with serving_command(case, inputs) as (address, source):
        with urlopen(f"{address}world.json") as answer:
            texts = [entry["text"] for entry in json.load(answer)["entries"]]
        words = _unique_opening(texts)
        for title in ("First Correction", "Second Correction"):  # The first rereads the book.
            start = time.perf_counter()
            write(path_for(source), [Correction(words, tags={"title": title})])
            seconds = _time_when_shown(address, title, start) - start
        return seconds


def _unique_opening(texts: list[str]) -> str:
    """Return the first words of a line from the middle of the book, which no other line has."""
    whole = "\n".join(texts)
    lines = whole.split("\n")
    openings = (" ".join(line.split()[:WORDS_QUOTED]) for line in lines[len(lines) // 2 :])
    if found := next((x for x in openings if " " in x and whole.count(x) == 1), None):
        return found
    raise CommandError("no words of the book can place a correction")


@contextmanager
def serving_command(case: Case, inputs: Path) -> Iterator[tuple[str, Path]]:
    """Start the case's server, and yield its address and the source that it reads."""
    [command] = case.commands
    with (
        prepared(case, inputs) as work,
        subprocess.Popen(
            command, cwd=work, env=environment(work), stderr=subprocess.PIPE, text=True
        ) as server,
    ):
        try:
            said = (re.search(r"Serving on (\S+)", line) for line in server.stderr or ())
            address = next(filter(None, said), None)
            if not address:
                raise CommandError(f"{' '.join(command)} did not start")
            yield address[1], work / command[2]
        finally:
            server.terminate()


def _time_when_shown(address: str, text: str, start: float) -> float:
    """The server holds a request while it builds, so the time is that of the answer's start."""
    while time.perf_counter() < start + PATIENCE_SECONDS:
        with suppress(HTTPError), urlopen(f"{address}world.json") as answer:
            now = time.perf_counter()
            if text.encode() in answer.read():
                return now
        time.sleep(0.02)
    raise CommandError("the edit was never served")
