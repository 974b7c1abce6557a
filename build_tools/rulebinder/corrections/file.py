"""Reading and writing a corrections file. It may quote secrets, so it is never published."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from rulebinder.audience.labels import Secrecy, stated_secrecy
from rulebinder.markup import tags
from rulebinder.model import SECRET_MARK, Correction
from rulebinder.support import yamlio
from rulebinder.support.errors import SourceError
from rulebinder.support.files import read_text, replace_file, writing
from rulebinder.support.text.names import has_letters

__all__ = [
    "Correction",
    "files_for",
    "is_corrections_file",
    "path_for",
    "read",
    "watched_files",
    "write",
]

VERSION = 1
_NAME = re.compile(r"(?:(.+)\.)?corrections?\.ya?ml", re.IGNORECASE)
_FLAGS = ("start", "join", "accepted")
_TAG_KEYS = {"title": "title"} | {typed: key.lower() for typed, key in tags.KEYS.items()}
_LISTS = ("keywords", "aliases", "amends", "no-link", "filed-under", "formerly", "ignore")
_NEEDS_NO_QUOTES = re.compile(r"[^\W_][\w ,.;'’()/+…-]*(?<! )")
_ITEM_START = re.compile(r"( *)- +[^\s{]")
_TRAILING_COMMENT = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^"])*?\s(#.*)')
_OPENING = f"version: {VERSION}\ncorrections:\n"


def path_for(source: Path) -> Path:
    """Return where the corrections of a book's folder or of one file are, or would be, kept."""
    if source.is_dir():
        own = (x for x in _files_in(source) if not _subject(x))
        return next(own, source / "corrections.yml")
    own = (x for x in _files_in(source.parent) if _is_named_for(x, source))
    return next(own, source.with_name(f"{source.stem}.corrections.yml"))


def watched_files(source: Path) -> list[Path]:
    """Return the files beside a one-file source that correct it, or would if they were written."""
    names = (f"{x}corrections.{y}" for x in ("", f"{source.stem}.") for y in ("yml", "yaml"))
    present = files_for([source], source.parent, is_lone=True)
    return [] if source.is_dir() else [*{*map(source.with_name, names), *present}]


def is_corrections_file(file: Path) -> bool:
    return bool(_NAME.fullmatch(file.name))


def files_for(
    documents: Sequence[Path], top: Path, *, is_lone: bool = False
) -> dict[Path, tuple[Path, ...]]:
    """Return each corrections file in or below `top`, with those documents that it speaks of.

    One that is named for no file, as after a book's renaming, speaks of its whole folder.
    """
    below: dict[Path, list[Path]] = defaultdict(list)
    for document in documents:
        for folder in document.parents[: len(document.parts) - len(top.parts)]:
            below[folder].append(document)
    found = {
        file: tuple(x for x in own if _is_named_for(file, x))
        or tuple(own if not _subject(file) or (not is_lone and _is_orphan(file)) else ())
        for folder, own in below.items()
        for file in _files_in(folder)
    }
    return {file: own for file, own in found.items() if own}


def read(path: Path) -> tuple[Correction, ...]:
    """A file that does not exist holds none."""
    return _parsed(read_text(path), path) if path.exists() else ()


def write(path: Path, corrections: Sequence[Correction]) -> None:
    """Replace the file in one step. Comments stay, and so does each unchanged correction's text."""
    fresh = _OPENING + "".join(line for x in corrections for line in _spelled(x, "  "))
    wanted = _parsed(fresh, path)
    typed = read_text(path) if path.exists() else ""
    earlier = _parsed(typed, path)
    text = "".join(_comments(typed.splitlines(keepends=True))) + fresh
    with suppress(SourceError):  # not every layout that YAML allows can be edited line by line
        if (edited := _edited(typed, earlier, wanted)) and _parsed(edited, path) == wanted:
            text = edited
    with writing(path):
        replace_file(path.resolve(), text.encode(), is_durable=True)


def _files_in(folder: Path) -> list[Path]:
    found = folder.glob("*[Cc][Oo][Rr][Rr]*")
    return sorted(x for x in found if is_corrections_file(x) and not x.name.startswith("."))


def _subject(file: Path) -> str:
    named = _NAME.fullmatch(file.name)
    return (named[1] or "").casefold() if named else ""


def _is_named_for(file: Path, document: Path) -> bool:
    names = document.stem.casefold(), document.name.casefold()
    return file.parent == document.parent and _subject(file) in names


def _is_orphan(file: Path) -> bool:
    return not any(_is_named_for(file, x) for x in file.parent.iterdir())


def _parsed(text: str, path: Path) -> tuple[Correction, ...]:
    whole = yamlio.parse(text, path)
    if (version := whole.mapping().get("version")) and version.count() > VERSION:
        raise version.error(f"version {version.text()} needs a newer Rulebinder")
    listed = whole.mapping(("version", "corrections")).get("corrections")
    return tuple(map(_correction, listed.items())) if listed else ()


def _correction(item: yamlio.Value) -> Correction:
    given = item.mapping(("at", *_FLAGS, "covers", "secret", *_TAG_KEYS))
    at = given.pop("at", None)
    if not at or not has_letters(at.text()):
        raise item.error("a correction needs 'at', with some words of its entry")
    start, join, accepted = (key in given and given.pop(key).flag() for key in _FLAGS)
    if start and join:
        raise item.error("a correction cannot both start an entry and join it to the one above")
    covers = given.pop("covers").texts() if "covers" in given else ()
    is_secret = "secret" in given and given.pop("secret").flag()
    stated = {_TAG_KEYS[key]: _tag_value(_TAG_KEYS[key], value) for key, value in given.items()}
    if is_secret:
        stated["audience"] = "gm"
    if covers and stated.get("audience") != "gm":
        raise item.error("'covers' belongs with 'audience: gm'")
    words = " ".join(at.text().split())
    return Correction(words, start, join, stated, accepted, covers, item.line, item.path)


def _tag_value(key: str, value: yamlio.Value) -> str:
    if key in _LISTS and value.is_list:
        items = [" ".join(item.split()) for item in value.texts()]
        return ", ".join(items) if key == "ignore" else "".join(f"{x}\n" for x in items if x)
    if key == "fields" and value.is_mapping:
        return "; ".join(
            f"{k.text()}: {', '.join(v.texts())}" for k, v in value.pairs() if v.texts()
        )
    text = " ".join(value.text().split())
    if key == "audience":
        if (secrecy := stated_secrecy("audience", text)) not in (Secrecy.SURE, Secrecy.NONE):
            raise value.error(f"expected gm or player, not {text!r}")
        return "gm" if secrecy else "player"
    if key == "priority" and not tags.priority_of(text):
        raise value.error(f"{text!r} is not a priority from 1 to 5")
    if key == "always" and tags.flag_of(text) is None:
        raise value.error(f"expected yes or no, not {text!r}")
    if key in ("title", "kind", "id") and (not text or SECRET_MARK in text):
        raise value.error(f"{key!r} needs a value, with no {SECRET_MARK} in it")
    if key == "fields" and text and not tags.standard_key(key, text):
        raise value.error("expected fields such as 'level: 3; school: Evocation'")
    return text


def _spelled(correction: Correction, indent: str) -> Iterator[str]:
    yield f"{indent}- at: {_scalar(correction.at)}\n"
    yield from (f"{indent}  {key}: true\n" for key in _FLAGS if getattr(correction, key))
    for key, value in correction.tags.items():
        is_list = key in _LISTS and value.endswith("\n")
        items = ", ".join(map(_quoted, value.split("\n")[:-1]))
        yield f"{indent}  {key}: {f'[{items}]' if is_list else _scalar(value)}\n"
    if correction.covers:
        yield f"{indent}  covers:\n"
        yield from (f"{indent}    - {_scalar(words)}\n" for words in correction.covers)


def _scalar(text: str) -> str:
    return text if _NEEDS_NO_QUOTES.fullmatch(text) else _quoted(text)


def _quoted(text: str) -> str:
    """YAML refuses a character that cannot be printed, even in quotes."""
    printable = "".join(x if x.isprintable() else " " for x in text)
    return json.dumps(printable, ensure_ascii=False)


def _edited(typed: str, earlier: Sequence[Correction], wanted: Sequence[Correction]) -> str:
    """Each correction owns its lines, and the comments straight above them."""
    lines = [f"{line}\n" for line in typed.removesuffix("\n").split("\n")]
    first = _ITEM_START.match(lines[earlier[0].line - 1]) if earlier else None
    if not first:
        return ""
    edges = [*(_top_of(x.line - 1, lines) for x in earlier), len(lines)]
    own: dict[str, deque[tuple[Correction, list[str]]]] = defaultdict(deque)
    for correction, start, end in zip(earlier, edges, edges[1:], strict=False):
        own[correction.at].append((correction, lines[start:end]))
    kept = lines[: edges[0]]
    for correction in wanted:
        old, text = own[correction.at].popleft() if own[correction.at] else (None, [])
        kept += text if old == correction else [*_comments(text), *_spelled(correction, first[1])]
    kept += (line for left in own.values() for _, text in left for line in _comments(text))
    return "".join(kept)


def _top_of(at: int, lines: Sequence[str]) -> int:
    while at and lines[at - 1].strip()[:1] in ("#", ""):
        at -= 1
    return at


def _comments(lines: Sequence[str]) -> Iterator[str]:
    """Yield each comment as a line of its own."""
    for line in lines:
        if line.lstrip().startswith("#"):
            yield f"{line.rstrip()}\n"
        elif comment := _TRAILING_COMMENT.match(line):
            yield f"  {comment[1]}\n"
