"""A name may share its row with what follows it, and be set in a font of its own."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.readers.pdf.fonts import Font
from rulebinder.readers.pdf.lines import is_quad
from rulebinder.readers.pdf.words import Word

Words = list[Word]
LONGEST_NAME, SHORTEST_REST = 7, 4
"""These are in words."""
FEWEST_NAMES, FEWEST_IN_BODY_TYPE = 4, 10


def with_names_apart(
    pages: Sequence[list[Words]], uses: Counter[Font]
) -> tuple[list[list[Words]], set[Font]]:
    """Give each such name a line of its own. Return the pages, and the fonts of the names."""
    body = max(uses, key=uses.__getitem__, default=None)
    pages = _with_plain_names_in_bold(pages, body)
    names, shared = defaultdict[Font, list[str]](list), Counter[Font]()
    free = uses.copy()  # A font may set names in one chapter, and what follows them in another.
    found = [dict(_names(page, body)) for page in pages]
    for page, lengths in zip(pages, found, strict=True):
        for at, length in lengths.items():
            names[page[at][0].font].append(" ".join([word.text for word in page[at][:length]]))
            shared[page[at][0].font] += length < len(page[at])
            free.subtract(word.font for word in page[at][length:])
    fonts = {x for x in names if shared[x] >= FEWEST_NAMES and _are_names(names[x], free[x])}
    run_in = set(_run_in_lines(pages, found))
    parted: list[list[Words]] = []
    for page, lengths in zip(pages, found, strict=True):
        parted.append([])
        for at, line in enumerate(page):
            length = lengths.get(at, 0) if line[0].font in fonts or id(line) in run_in else 0
            parted[-1] += filter(None, (line[:length], line[length:]))
    return parted, fonts


def _run_in_lines(pages: Sequence[list[Words]], found: Sequence[dict[int, int]]) -> Iterator[int]:
    """A wide space shows a name even in the bold of mere emphasis. Yield its line's identity."""
    named = defaultdict[Font, dict[int, str]](dict)
    for page, lengths in zip(pages, found, strict=True):
        for at, length in lengths.items():
            if (line := page[at])[0].font.is_bold and _runs_in(page, at, length):
                named[line[0].font][id(line)] = " ".join([word.text for word in line[:length]])
    for names in named.values():
        if len(set(names.values())) >= max(FEWEST_NAMES, len(names) * 0.6):
            yield from names


def _runs_in(page: Sequence[Words], at: int, length: int) -> bool:
    """A justified line has other spaces as wide, and a table has cells that start in line."""
    line = page[at]
    if len(line) < length + SHORTEST_REST:
        return False
    name, first, second = line[length - 1 : length + 2]
    gap = first.left - name.right
    if not is_quad(gap, name.font.size) or gap < (second.left - first.right) * 1.5:
        return False
    others = (*page[max(at - 1, 0) : at], *page[at + 1 : at + 2])
    cells = (
        x for other in others for last, x in pairwise(other) if x.left - last.right > gap * 1.2
    )
    starts = (*cells, *(other[0] for other in others))
    return all(abs(word.left - first.left) > 0.3 for word in starts)


def _with_plain_names_in_bold(pages: Sequence[list[Words]], body: Font | None) -> list[list[Words]]:
    """A name in the text's own type stands out if the rest of its line is in another font."""
    lengths = {id(line): n for page in pages for line in page if (n := _plain_name(line, body))}
    lines = [line for page in pages for line in page if id(line) in lengths]
    names = {tuple([word.text for word in line[: lengths[id(line)]]]) for line in lines}
    if len(names) < max(FEWEST_IN_BODY_TYPE, len(lines) * 0.6):
        return list(pages)
    return [[_in_bold(line, lengths.get(id(line), 0)) for line in page] for page in pages]


def _plain_name(line: Words, body: Font | None) -> int:
    """Return how many words such a name has, if the line opens with one."""
    length = next((n for n, word in enumerate(line) if word.font != body), 0)
    if not 0 < length <= LONGEST_NAME or not line[0].text[0].isupper():
        return 0
    is_name = all(x.text[0].isupper() or len(x.text) < 4 for x in line[:length])
    is_name = is_name and line[length - 1].text[-1].isalpha()
    is_other_font = all(word.font.family != line[0].font.family for word in line[length:])
    return length if is_name and is_other_font and _stands_apart(line, length) else 0


def _in_bold(line: Words, length: int) -> Words:
    name = [word._replace(font=word.font._replace(is_bold=True)) for word in line[:length]]
    return [*name, *line[length:]] if name else line


def _names(lines: Sequence[Words], body: Font | None) -> Iterator[tuple[int, int]]:
    """Yield each line that opens with what may be a name, and how many words that has."""
    for at, line in enumerate(lines):
        font = line[0].font
        if not body or font == body or font.size < body.size * 0.9 or line[0].text[0].islower():
            continue
        length = next((n for n, word in enumerate(line) if word.font != font), len(line))
        if length > LONGEST_NAME or line[length - 1].text[-1] in ".:,;\xad":
            continue
        if line[length:] and not _stands_apart(line, length):
            continue
        below = lines[at + 1 : at + 2]
        is_listed = any(x[0].font == font != x[-1].font for x in below)
        if not is_listed and any(char.isalpha() for char in line[0].text[:2]):
            yield at, length


def _stands_apart(line: Words, length: int) -> bool:
    """What follows a name is neither the rest of a sentence nor of a table's row."""
    name, rest = line[0], line[length]
    cells = sum(word.left - last.right > word.font.size for last, word in pairwise(line))
    is_small_capitals = name.font._replace(size=0) == rest.font._replace(size=0)
    is_small_capitals = is_small_capitals and rest.text.isupper() and not cells
    opens = rest.text[0].isupper() or rest.text[0].isdigit() or rest.text[0] in "(["
    return cells < 2 and opens and not is_small_capitals


def _are_names(texts: Sequence[str], words_in_font: int) -> bool:
    """Labels come again and again, and emphasis also stands within a line."""
    words = sum(text.count(" ") + 1 for text in texts)
    return len(set(texts)) > len(texts) * 0.6 and words > words_in_font * 0.5
