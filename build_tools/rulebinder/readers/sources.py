"""Which books a path holds, and which files make each book."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from rulebinder.corrections.file import files_for, path_for
from rulebinder.readers.formats import (
    MARKDOWN_SUFFIXES,
    SUFFIXES,
    TEXT_SUFFIXES,
    is_document,
    is_stored,
)
from rulebinder.readers.notion import repeated_sheets
from rulebinder.readers.scene_files import scene_files
from rulebinder.readers.vaults import are_notes, lies_in_vault
from rulebinder.support.errors import source_error
from rulebinder.support.files import refuse_link_out
from rulebinder.support.staging import MANIFEST

BOOK_FILES = ("book.yml", "book.yaml")
_ABOUT_THE_FOLDER = re.compile("readme|licen[cs]e|notice|changelog|contributing", re.IGNORECASE)
_UNSEEN = (".", "~$")  # Word keeps a lock file beside an open document
_SAYS_NOTHING = ("book", "books", "content", "doc", "docs", "source", "sources", "src", "text")
_HOLDS_NO_RULES = re.compile(
    r".*\.(?:png|jpe?g|gif|webp|avif|bmp|svg|ico|css)|(?:book|mkdocs)\.ya?ml|thumbs\.db|desktop\.ini"
    r"|licen[cs]e|notice",
    re.IGNORECASE,
)
DEEPEST_FOLDER = 50
OWN_PAGES = "pages"
"""Beside the books of a world, the folder for users' own MkDocs pages."""


@dataclass(frozen=True, slots=True)
class Source:
    """The files of one book."""

    own_name: str
    """That of the file or folder, which gives the book's id."""
    root: Path
    documents: tuple[Path, ...]
    book_file: Path | None = None
    scene_files: tuple[Path, ...] = ()
    is_stored: bool = False
    """Whether its one file is a lorebook or a world.json."""
    is_vault: bool = False
    unread: tuple[str, ...] = ()
    """These files lie among its documents but are not read. Each is a POSIX path from `root`."""
    may_be_several: bool = False
    """It is a folder that no `book.yml` declares to be one book."""
    stands_alone: bool = False
    """It came from a folder of separate books, so its text links to no other book."""
    corrections: tuple[tuple[Path, tuple[Path, ...]], ...] = ()
    """Each corrections file is paired with the documents that it speaks of."""

    @property
    def name(self) -> str:
        """What the book is called failing a title: `fen-rules/docs` is called after `fen-rules`."""
        if self.own_name.lower() not in _SAYS_NOTHING:
            return self.own_name
        folder = self.root.resolve()
        if folder.name != self.own_name:  # a lone file may lie anywhere
            return self.own_name
        named = next(x for x in folder.parents if x.name.lower() not in _SAYS_NOTHING)
        is_home = named == Path(os.path.expanduser("~"))  # noqa: PTH111 (there may be none)
        return self.own_name if is_home or not named.name else named.name

    def children(self) -> list["Source"]:
        """Return each document and sub-folder of the folder as a book of its own."""
        names = dict.fromkeys(file.relative_to(self.root).parts[0] for file in self.documents)
        about = [name for name in names if _ABOUT_THE_FOLDER.match(name)]
        first, *others = (
            replace(source, may_be_several=False, stands_alone=True, corrections=self.corrections)
            for name in names
            if name not in about
            for source in find_sources(self.root / name)
        )
        unread = [x for x in (*about, *self.unread) if x in about or x.split("/")[0] not in names]
        above = "" if first.root == self.root else "../"
        return [replace(first, unread=(*first.unread, *(above + x for x in unread))), *others]

    def picture_folders(self) -> dict[str, list[Path]]:
        folders: dict[str, list[Path]] = {}
        for folder, below, names in os.walk(self.root) if self.is_vault else ():
            below[:] = sorted(name for name in below if not name.startswith("."))
            for name in names:
                folders.setdefault(name, []).append(Path(folder).relative_to(self.root))
        return folders


def find_sources(path: Path) -> list[Source]:
    """A file or folder is one book, unless the folder's sub-folders each hold a `book.yml`."""
    if not path.exists():
        raise source_error(path, None, "no such file or folder")
    if not path.is_dir():
        scenes = scene_files(path, path.parent)
        holds_entries = path.is_file() and is_stored(path)
        is_note = path.suffix.lower() in MARKDOWN_SUFFIXES and lies_in_vault(path.parent)
        source = Source(path.stem, path.parent, (path,), None, scenes, holds_entries, is_note)
        found = _corrections([path], path.parent, is_lone=True)
        if holds_entries and found:  # it may be an export of the book that those files correct
            is_export = any(x.stem == path.stem and is_document(x) for x in path.parent.iterdir())
            found = () if is_export else tuple(x for x in found if x[0] == path_for(path))
        return [replace(source, corrections=found)]
    children = _visible_children(path)
    books = [child for child in children if child.is_dir() and _book_file(child)]
    if books and (own := _book_file(path)):
        problem = f"makes one book of a folder that holds the book {books[0].name}; remove one"
        raise source_error(own, None, problem)
    if not books:
        return [_folder_source(path, path)]
    for child in children:
        if child.is_dir():
            refuse_link_out(child, path)
        if child.is_dir() and child not in books and child.name != OWN_PAGES:
            if stray := next(filter(is_document, _files(child, child.resolve())), None):
                problem = (
                    f"holds {stray.name} but no book.yml; add one (it may be empty) or move it"
                )
                raise source_error(child, None, problem)
        elif child.suffix.lower() in TEXT_SUFFIXES and not _ABOUT_THE_FOLDER.match(child.name):
            raise source_error(child, None, "is in no book; move it into a folder with a book.yml")
    first, *others = (_folder_source(book, path) for book in books)
    loose = (x for x in children if is_document(x) and not _ABOUT_THE_FOLDER.match(x.name))
    return [replace(first, unread=(*first.unread, *(f"../{x.name}" for x in loose))), *others]


def _folder_source(folder: Path, given: Path) -> Source:
    root = folder.resolve()
    files = list(_files(folder, root))
    repeated = repeated_sheets(files)
    documents = [file for file in files if is_document(file) and file not in repeated]
    notes = [file for file in documents if file.suffix.lower() in MARKDOWN_SUFFIXES]
    book_file = _book_file(folder)
    is_vault = bool(notes) and (lies_in_vault(root) or (not book_file and are_notes(notes)))
    if is_vault:  # anything else is an attachment
        documents = notes
    if not documents:
        problem = f"holds no document ({', '.join(SUFFIXES)}); name a lorebook by its own path"
        raise source_error(folder, None, problem)
    if book_file:
        refuse_link_out(book_file, root)
    scenes = scene_files(given, folder)
    corrections = _corrections(documents, given)
    used = {*documents, *repeated, *scenes, *dict(corrections)}
    left = (file for file in files if file not in used and not _HOLDS_NO_RULES.fullmatch(file.name))
    unread = tuple(file.relative_to(folder).as_posix() for file in left)
    return Source(
        root.name,
        folder,
        tuple(documents),
        book_file,
        scenes,
        is_vault=is_vault,
        unread=unread,
        may_be_several=not book_file and not is_vault,
        corrections=corrections,
    )


def _corrections(
    documents: list[Path], top: Path, *, is_lone: bool = False
) -> tuple[tuple[Path, tuple[Path, ...]], ...]:
    found = files_for(documents, top, is_lone=is_lone)
    for file in found:
        refuse_link_out(file, top)
    return tuple(found.items())


def _is_output(folder: Path) -> bool:
    """A site of ours, or the parts of a saved web page."""
    page = folder.with_name(folder.name.removesuffix("_files"))
    is_saved = page != folder and any(Path(f"{page}{x}").is_file() for x in (".html", ".htm"))
    return is_saved or (folder / MANIFEST).is_file()


def _files(folder: Path, root: Path, depth: int = 0) -> Iterator[Path]:
    if depth > DEEPEST_FOLDER:
        raise source_error(root, None, f"has folders nested more than {DEEPEST_FOLDER} deep")
    for child in _visible_children(folder):
        if child.is_symlink() and (is_document(child) or child.is_dir()):
            refuse_link_out(child, root)
        elif child.is_dir():
            yield from () if _is_output(child) else _files(child, root, depth + 1)
        else:
            yield child


def _visible_children(folder: Path) -> list[Path]:
    try:
        names = [entry.name for entry in os.scandir(folder) if not entry.name.startswith(_UNSEEN)]
    except OSError as error:
        raise source_error(folder, None, f"cannot be read: {error.strerror}") from error
    return [folder / name for name in sorted(names, key=_reading_order)]


def _reading_order(name: str) -> tuple[str, str]:
    """Chapter 2 comes before chapter 10, whatever the letter case."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.casefold()), name


def _book_file(folder: Path) -> Path | None:
    return next((f for f in _visible_children(folder) if f.name.lower() in BOOK_FILES), None)
