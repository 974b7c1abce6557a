"""Cutting a book's documents into entries. Each kind of evidence has a module of its own."""

from collections.abc import Callable, Sequence

from rulebinder.config.book import BookSettings
from rulebinder.config.knowledge import Knowledge
from rulebinder.document import Document
from rulebinder.model import Draft
from rulebinder.split import furniture, headings, outline, whole_file
from rulebinder.split.bare_headings import mark_headings
from rulebinder.split.chapters import rank_headings
from rulebinder.split.drafts import addresses, draft_of
from rulebinder.split.fields import proven_kind
from rulebinder.split.index_lists import restore_listed
from rulebinder.split.kinds import infer_kinds
from rulebinder.split.length_limit import cut_overlong, kept_limit
from rulebinder.split.piece import Piece
from rulebinder.split.records import cut_records
from rulebinder.split.run_ins import cut_run_ins
from rulebinder.split.titles import name_untitled


def split_book(
    book: str, name: str, documents: Sequence[Document], settings: BookSettings
) -> tuple[str, list[Draft]]:
    """Return the title and the entries of the book whose source is called `name`."""
    knowledge = settings.knowledge
    title = settings.title or whole_file.title_from_name(name)
    folders: dict[str, Piece] = {}
    found: dict[Piece, Document] = {}
    for document in documents:
        own_title, pieces = _outline(document, knowledge, is_whole_book=len(documents) == 1)
        if len(documents) == 1:
            title = settings.title or own_title or title
        else:
            whole_file.hang_under_folders(pieces, document, folders)
        pieces = _restore_lost_entries(pieces, knowledge, settings.limits.entry_characters)
        if len(pieces) == 1 and not pieces[0].title:
            pieces[0].title, pieces[0].inferred = (
                own_title or whole_file.file_title(document),
                set(),
            )
        name_untitled(pieces, title if len(documents) == 1 else whole_file.file_title(document))
        found |= dict.fromkeys(furniture.without_empty_headings(pieces, document), document)
    infer_kinds(list(found), knowledge)
    slugs = addresses(list(found))
    return title, [
        draft_of(x, document, book, slugs[x], knowledge) for x, document in found.items()
    ]


def _outline(
    document: Document, knowledge: Knowledge, is_whole_book: bool
) -> tuple[str, list[Piece]]:
    """Return the document's own title, and its pieces as far as headings show them."""
    plain = document.plain
    pieces = headings.pieces_of(
        mark_headings(document.blocks, knowledge) if plain else document.blocks
    )
    whole_file.apply_front_matter(pieces, document)
    furniture.drop_contents(pieces, document, knowledge)
    title = furniture.take_plain_title(pieces, document) if plain and is_whole_book else ""
    furniture.drop_doubled_headings(pieces, document)
    outline.nest(pieces)
    headings.read_titles(pieces, knowledge)
    outline.repair_ranks(pieces)
    outline.join_parts(pieces, knowledge, ranked=not plain)
    if plain:
        rank_headings(pieces, knowledge)
    for piece in pieces:
        if not piece.kind and any(block.shape == "heading" for block in piece.blocks):
            piece.kind = proven_kind(piece, knowledge)
    outline.repair_ranks(pieces)
    outline.return_host_text(pieces, knowledge)
    outline.nest(pieces)
    top = whole_file.sole_top_heading(pieces)
    if (
        is_whole_book
        and top
        and top.level == 1
        and any(x.has_children for x in pieces if x is not top)
    ):
        title = top.title
        for piece in pieces:
            piece.parent = None if piece.parent is top else piece.parent
        top.has_children, top.level = False, 0
        pieces = [piece for piece in pieces if piece is not top or piece.blocks or piece.is_tagged]
    return title, pieces


def _restore_lost_entries(pieces: list[Piece], knowledge: Knowledge, limit: int) -> list[Piece]:
    def cut_untagged(cut: Callable[[Piece], list[Piece]]) -> list[Piece]:
        return [x for piece in pieces for x in (piece, *(() if piece.is_tagged else cut(piece)))]

    listed = restore_listed(pieces, knowledge)
    pieces = cut_untagged(lambda piece: listed.get(piece, []))
    pieces = cut_untagged(lambda piece: [] if piece.kind else cut_run_ins(piece, knowledge))
    if kept := kept_limit(pieces, limit):
        return cut_untagged(lambda piece: cut_overlong(piece, kept, knowledge))
    return cut_untagged(lambda piece: [] if piece.title else cut_records(piece, knowledge))
