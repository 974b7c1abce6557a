"""A Word file as HTML. Where headings have no style, their size and weight stand in for one."""

import zipfile
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import mammoth
from mammoth import documents, transforms

from rulebinder.errors import RulebinderError, source_error
from rulebinder.files import MAX_FILE_BYTES
from rulebinder.readers.typography import heading_levels, may_be_heading
from rulebinder.readers.word_hidden import without_hidden_text

BODY = "word/document.xml"
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Block Text'] => blockquote > p:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name^='toc '] => !
"""


def html_of(data: bytes, file: Path) -> str:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if BODY not in archive.namelist():
                raise source_error(file, None, "is a zip file, but no .docx; unpack or convert it")
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                problem = f"unpacks to more than {MAX_FILE_BYTES >> 20} MB; split it up"
                raise source_error(file, None, problem)
            shown = without_hidden_text(archive) or data
        converted = mammoth.convert_to_html(
            BytesIO(shown),
            style_map=_STYLES,
            include_embedded_style_map=False,
            transform_document=_with_heading_styles,
        )
    except RulebinderError:
        raise
    except RecursionError as error:
        raise source_error(file, None, "has tables or boxes nested too deeply") from error
    except MemoryError as error:
        raise source_error(file, None, "is too large for the free memory; split it up") from error
    except Exception as error:  # damage shows as any of a dozen errors of zip and XML
        raise source_error(file, None, f"is a damaged Word file: {error}") from error
    return str(converted.value)


def _with_heading_styles(document: Any) -> Any:
    paragraphs = [x for x in document.children if isinstance(x, documents.Paragraph)]
    if sum(_has_heading_style(paragraph) for paragraph in paragraphs) > 2:
        return document
    runs = [_runs(paragraph) for paragraph in paragraphs]
    sizes = Counter[float]()
    for text, size, _ in (run for found in runs for run in found):
        sizes[size] += len(text)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    looks = [_look(found, usual) for found in runs]
    levels = heading_levels(look for look in looks if look)
    for paragraph, look in zip(paragraphs, looks, strict=True):
        if look and not paragraph.numbering and not _has_heading_style(paragraph):
            paragraph.style_id, paragraph.style_name = None, f"Heading {levels[look]}"
    return document


def _has_heading_style(paragraph: Any) -> bool:
    return (paragraph.style_name or "").lower().startswith("heading")


def _runs(paragraph: Any) -> list[tuple[str, float, bool]]:
    """The text, size and weight of each. A size of 0 is the document's own."""
    runs = transforms.get_descendants_of_type(paragraph, documents.Run)
    texts = ("".join(getattr(child, "value", "") for child in run.children) for run in runs)
    found = zip(texts, runs, strict=True)
    return [(text, run.font_size or 0, bool(run.is_bold)) for text, run in found if text.strip()]


def _look(runs: Sequence[tuple[str, float, bool]], usual: float) -> tuple[float, bool] | None:
    if not may_be_heading("".join(text for text, _, _ in runs)):
        return None
    size, is_bold = min(size for _, size, _ in runs), all(bold for _, _, bold in runs)
    return (max(size, usual), is_bold) if is_bold or size > (usual or 12) else None
