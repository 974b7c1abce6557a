"""The user's own pages in `docs_dir` may link to entries, and must publish no secret."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import filterfalse
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from rulebinder.audience import has_secret, mark, public_text, without_comments
from rulebinder.corrections.file import is_corrections_file
from rulebinder.markup.from_markdown import parse_markdown
from rulebinder.model import Audience
from rulebinder.model.document import Document, Paragraph, first_line, line_of, lines_in
from rulebinder.readers import SourceFile, find_sources, read_document
from rulebinder.readers.formats import TEXT_SUFFIXES
from rulebinder.support.errors import source_error
from rulebinder.wiki.generated import WORLD_FILE, WORLD_SCHEMA_FILE
from rulebinder.wiki.leftovers import is_leftover
from rulebinder.wiki.site_map import HOME


class SiteFiles(Files):
    """This lets MkDocs resolve links to generated pages without building a `File` for each."""

    def __init__(self, files: Iterable[File], generated: set[str], site_dir: str) -> None:
        super().__init__(files)
        self._generated = generated
        self._site_dir = site_dir

    def get_file_from_path(self, path: str) -> File | None:
        file = super().get_file_from_path(path)
        url = f"{path.removesuffix('.md')}.html" if path.endswith(".md") else path
        if file is None and url in self._generated:
            return File(path, None, self._site_dir, use_directory_urls=False)
        return file


def site_files(
    files: Files, config: MkDocsConfig, sources: Iterable[Path], pages: set[str]
) -> SiteFiles:
    """Drop sources and backups, refuse pages that take a generated address, and add a home page."""
    guard = _SourceGuard(sources, Path(config.docs_dir).resolve())
    published = [file for file in files if file.src_dir != config.docs_dir or not guard.hides(file)]
    published = [file for file in published if not is_leftover(file)]
    generated = pages | {WORLD_FILE, WORLD_SCHEMA_FILE}
    for file in published:
        is_home = file.dest_uri == HOME and file.is_documentation_page()
        if file.dest_uri.lower() in generated and not is_home and _is_published(file):
            problem = f"would replace the generated {file.dest_uri.lower()}; rename it"
            raise source_error(Path(file.abs_src_path or file.src_uri), None, problem)
    if not any(file.dest_uri == HOME and _is_published(file) for file in published):
        published.append(
            File.generated(config, "index.md", content="", inclusion=InclusionLevel.NOT_IN_NAV)
        )
    return SiteFiles(published, generated, config.site_dir)


def snippet_check(sources: Iterable[Path], docs_dir: str) -> Callable[[Path], None]:
    """A file that a page includes is published as it stands, so it may hold no secret."""
    guard = _SourceGuard(sources, Path(docs_dir).resolve())

    def check(file: Path) -> None:
        if guard.is_source(file.resolve()):
            raise source_error(
                file, None, "belongs to a book, so no page may include it; link to it"
            )
        _refuse_secrets(file, file.name)

    return check


class _SourceGuard:
    """Sources hold the secrets that the player edition leaves out, so MkDocs must not copy them."""

    def __init__(self, sources: Iterable[Path], docs: Path) -> None:
        self._given = list(sources)
        beside_files = (path.parent.resolve() for path in self._given if not path.is_dir())
        self._picture_folders = {folder for folder in beside_files if folder.is_relative_to(docs)}

    @cached_property
    def _sources(self) -> set[Path]:
        """Finding a folder's books reads its files, and most sites have no pages to check."""
        roots = [book.root for path in self._given if path.is_dir() for book in find_sources(path)]
        return {path.resolve() for path in (*roots, *filterfalse(Path.is_dir, self._given))}

    def is_source(self, path: Path) -> bool:
        return is_corrections_file(path) or not self._sources.isdisjoint([path, *path.parents])

    def hides(self, file: File) -> bool:
        path = Path(file.abs_src_path or "").resolve()
        # A picture beside a one-file book may belong to a secret entry.
        may_be_picture = file.is_media_file() and not (file.is_css() or file.is_javascript())
        return self.is_source(path) or (
            may_be_picture and not self._picture_folders.isdisjoint(path.parents)
        )


def _is_published(file: File) -> bool:
    return file.inclusion not in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


def for_audience(markdown: str, page: File, audience: Audience) -> str:
    """Own pages are not entries and have no secrets, so a mark of one must not pass unnoticed."""
    if audience == "gm" or not page.abs_src_path:
        return markdown
    file = Path(page.abs_src_path)
    _refuse_secrets(file, page.src_uri)
    return _without_comments(markdown, file)


def _without_comments(markdown: str, file: Path) -> str:
    """MkDocs needs the text as it was typed, so only the lines with a comment are rewritten."""
    rows = dict(enumerate(markdown.split("\n"), 1))
    parsed = Document("", parse_markdown(markdown).blocks)
    for first, last, _ in without_comments(parsed, file).dropped:
        typed = {number: rows.pop(number) for number in range(first, last + 1) if number in rows}
        lines = tuple(line_of(text, number) for number, text in typed.items() if text)
        for line in lines_in(without_comments(Document("", [Paragraph(lines)]), file).blocks):
            text = typed[line.number]
            rows[line.number] = text[: len(text) - len(text.lstrip())] + line.text.lstrip()
    return "\n".join(rows[number] for number in sorted(rows))


def _refuse_secrets(file: Path, name: str) -> None:
    document, secrets = mark(without_comments(read_document(SourceFile(file, name)), file))
    lines = [secret.first_line for secret in secrets]
    lines += [first_line(block) for block in document.blocks if has_secret([block])]
    lines += [line for _, value, line in document.front_matter if public_text(value) != value]
    if lines:
        problem = "only a book can hold secrets; move this one into a book, or reword its label"
        raise source_error(file, lines[0], problem)


def refuse_copied_secrets(files: Files, docs_dir: str) -> None:
    """MkDocs copies a text file that is no page just as it is."""
    for file in files:
        is_text = file.src_uri.lower().endswith(TEXT_SUFFIXES) and not file.is_documentation_page()
        if is_text and file.src_dir == docs_dir and file.abs_src_path and _is_published(file):
            _refuse_secrets(Path(file.abs_src_path), file.src_uri)
