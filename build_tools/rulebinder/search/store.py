"""The Whoosh index: writing it as files in memory, and asking it for postings and filters."""

import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from rulebinder.model import World
from rulebinder.search import filters, weights
from rulebinder.search.index import Document, Language, build_index

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # Whoosh's source draws warnings from newer Pythons
    from whoosh import fields, query
    from whoosh.codec.whoosh3 import W3Codec
    from whoosh.filedb.filestore import FileStorage, RamStorage
    from whoosh.system import pack_uint

VOCABULARY = "vocabulary.json"
LONGEST_TERM = 200


class Weighted(fields.KEYWORD):  # type: ignore[misc]
    """A field whose terms arrive analysed, each with its weight."""

    def index(self, value: dict[str, int], **_: Any) -> Iterator[tuple[bytes, int, float, bytes]]:
        once = pack_uint(1)
        for term, weight in value.items():
            if len(term) <= LONGEST_TERM:
                yield term.encode(), 1, weight, once


def write_store(world: World) -> dict[str, bytes]:
    index = build_index(world)
    impacts: list[dict[str, int]] = [{} for _ in index.documents]
    for stem, postings in index.postings.items():
        for posting in postings.tolist():
            number, impact = divmod(posting, weights.LEVELS)
            impacts[number][stem] = impact
    schema = fields.Schema(stems=Weighted(), facts=Weighted(), document=fields.STORED())
    # Whoosh's own storage in memory shares one temporary folder between all processes.
    with tempfile.TemporaryDirectory() as folder:
        codec = W3Codec()
        codec.length_stats = False  # or it looks for a file of lengths at every posting
        with FileStorage(folder).create_index(schema).writer(compound=False, codec=codec) as writer:
            for entry, document, stems in zip(world.entries, index.documents, impacts, strict=True):
                facts = dict.fromkeys(filters.facts(world, entry), 1)
                writer.add_document(stems=stems, facts=facts, document=tuple(document))
        files = {file.name: file.read_bytes() for file in Path(folder).iterdir() if file.is_file()}
    vocabulary = [index.stems, index.fame, index.language, filters.field_names(world)]
    return files | {VOCABULARY: orjson.dumps(vocabulary)}


class Store:
    """Reads what `write_store` wrote. The files hold pickles, so they must be our own."""

    def __init__(self, files: dict[str, bytes]) -> None:
        storage = RamStorage()
        storage.files = files
        self._searcher = storage.open_index().searcher()
        stems, fame, language, field_names = orjson.loads(files[VOCABULARY])
        self.stems: dict[str, str] = stems
        self.fame: dict[str, int] = fame
        self.language = Language(**language)
        self.field_names: list[str] = field_names
        self.size: int = self._searcher.doc_count_all()

    def holds(self, stem: str) -> bool:
        return ("stems", stem) in self._searcher.reader()

    def impacts(self, stem: str) -> dict[int, float]:
        found = {}
        if self.holds(stem):
            postings = self._searcher.reader().postings("stems", stem)
            while postings.is_active():
                found[postings.id()] = postings.weight()
                postings.next()
        return found

    def document(self, number: int) -> Document:
        return Document(*self._searcher.stored_fields(number)["document"])

    def passing(self, request: filters.Request) -> set[int]:
        """Return the numbers of the entries that the request's filters let through."""
        passing = set(range(self.size))
        for tests in request.required:
            passing &= self._any(tests)
        for word in request.refused_words:
            passing -= self.impacts(self.stems.get(word, word)).keys()
        return passing - self._any(request.refused)

    def _any(self, tests: list[filters.Test]) -> set[int]:
        return {
            number for test in tests for number in self._searcher.docs_for_query(_as_query(test))
        }


def _as_query(test: filters.Test) -> Any:
    if isinstance(test, filters.Between):
        return query.TermRange("facts", test.low, test.high)
    return query.And([query.Term("facts", fact) for fact in test])
