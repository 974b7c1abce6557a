"""A note in an Obsidian vault: its templates go, and its properties come onto the page."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from rulebinder.document import Block, Line, unmark
from rulebinder.markup.source import CALLOUT, CODE, PICTURE_SUFFIX, SECRET_CALLOUTS
from rulebinder.model import Tag
from rulebinder.readers.markdown import in_code
from rulebinder.text.names import fold
from rulebinder.text.secrecy import is_secret_heading, is_secret_label

LONGEST_UNDERLINED = 40
_GONE = "\0"
_QUOTED = re.compile(r"((?: {0,3}>)*) ?(.*)")
_QUERY = re.compile(r"\s*`{3,} ?(?:dataview|leaflet|meta-bind|base|button|tasks|query)")
_FIELD = re.compile(r"`(?:(?:INPUT|VIEW|BUTTON)\[|\$?= ?(?:this|dv|link)\b)[^`]*+`|<%.{0,200}?%>")
_ONLY_OBSIDIAN = re.compile(r"`(?:INPUT\[|VIEW\[|= ?this\.|``(?:dataview|meta-bind))")
_ONLY_A_LABEL = re.compile(r"[-*|\s]*+(?:[^*:|]{0,40}+\*\*|[^:|]{0,30}+:)?\W*+|#+ .*")
_STYLING = re.compile(r"</?(?:span|font|div|center)\b[^<>]*+>")
_OWN_SYNTAX = re.compile(
    rf"(?P<code>{CODE})|==(?P<highlighted>\S[^=\n]{{0,500}}+)(?<=\S)==| \^[\w-]++$"
    r"|!\[\[[^\[\]\n]{1,300}\.(?:webm|mp3|mp4|ogg|wav|m4a|base|canvas)(?:\|[^\]\n]*+)?\]\]",
    re.MULTILINE,
)
_UNDERLINE = re.compile(r"(?:(=+)|-{2,}) *")
_INNER_KEY = re.compile(r"(?:^|, )([\w -]{1,40}): ")
_FRAME = re.compile(r"\[![^\]]*\].*|#+ .*|[-|:\s]*")
_CALLOUT = re.compile(rf"\s*{CALLOUT}")
_DEEP_LINK = re.compile(r"(?<!!)\[\[((?:[^\[\]|/#]*+/)++([^\[\]|/#]++)(?:#[^\[\]|]*+)?)\]\]")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t\xa0](.*)")
_NOT_FACTS = frozenset(["tags", "tag", "cssclass", "cssclasses", "publish", "permalink", "title"])
_PICTURE = re.compile(rf"!?\[*([^\[\]|]+{PICTURE_SUFFIX})(?:\|[^\]]*)?\]*", re.I)


def has_templates(text: str) -> bool:
    return "`" in text and bool(_ONLY_OBSIDIAN.search(text))


def without_templates(text: str) -> str:
    """Queries and input fields need Obsidian to run. Every line keeps its number."""
    lines = list(_without_queries(text.split("\n")))
    for at, line in enumerate(lines):
        if _FIELD.search(line):
            marks, words = _parts(line)
            bare = _STYLING.sub("", _FIELD.sub("", words))
            is_spent = _ONLY_A_LABEL.fullmatch(bare) and not _CALLOUT.match(bare)
            lines[at] = _GONE if is_spent else f"{marks} {bare}".lstrip()
    return "\n".join(_without_empty_frames(lines))


def _parts(line: str) -> tuple[str, str]:
    match = _QUOTED.match(line)
    return (match[1], match[2]) if match else ("", line)


def _without_queries(lines: Sequence[str]) -> Iterator[str]:
    """A fence in a quote also ends with that quote."""
    depth = None
    for line in lines:
        marks, words = _parts(line)
        if depth is not None and marks.count(">") >= depth:
            depth = None if words.strip() and not words.strip("` ") else depth
            yield _GONE
        else:
            depth = marks.count(">") if _QUERY.match(words) else None
            yield line if depth is None else _GONE


def _without_empty_frames(lines: list[str]) -> list[str]:
    """The title of a callout, a heading in it or a table's header goes if only templates follow."""
    is_hollow, depth_of_text = False, 0
    for at in reversed(range(len(lines))):
        marks, words = _parts(lines[at])
        if lines[at] == _GONE:
            is_hollow = True
        elif is_hollow and marks and _FRAME.fullmatch(words.strip()):
            title = _CALLOUT.match(words)
            has_text = marks.count(">") <= depth_of_text
            is_needed = title and (has_text or title[1].lower() in SECRET_CALLOUTS)
            depth_of_text = min(depth_of_text, marks.count(">") - 1) if title else depth_of_text
            lines[at] = lines[at] if is_needed else _GONE
        elif not marks or words.strip():
            is_hollow, depth_of_text = False, marks.count(">") - bool(_CALLOUT.match(words))
    above = ""
    for at, line in enumerate(lines):  # a quote must not break in two, least of all a secret
        above = lines[at] = _parts(above)[0] if line == _GONE else line
    return lines


def as_obsidian_shows(text: str) -> str:
    """A link shows a note's name without its folders. Block ids and sounds do not show."""

    def shown(found: re.Match[str]) -> str:
        return found["code"] or (f"**{found['highlighted']}**" if found["highlighted"] else "")

    return _OWN_SYNTAX.sub(shown, _DEEP_LINK.sub(r"[[\1|\2]]", text))


def with_secret_sections(text: str) -> str:
    """A section for the game master becomes a secret callout."""
    lines, secret_level = text.split("\n"), 0
    is_code = list(in_code(lines))
    for at, line in enumerate(lines):
        level, title = (0, "") if is_code[at] else _heading(line, "".join(lines[at + 1 : at + 2]))
        if 0 < level <= secret_level:
            secret_level = 0
        if level and not secret_level and is_secret_heading(title, is_title=level == 1):
            secret_level, lines[at] = level, f"> [!secret] {title}"
            if not _HEADING.match(line):
                lines[at + 1] = ""
        elif secret_level:
            lines[at] = f"> {line}"
    return "\n".join(lines)


def _heading(line: str, following: str) -> tuple[int, str]:
    if marked := _HEADING.match(line):
        return len(marked[1]), marked[2]
    underline = _UNDERLINE.fullmatch(following)
    is_name = line[:1].isalpha() and len(line) <= LONGEST_UNDERLINED and line.rstrip()[-1] != "."
    return (1 if underline[1] else 2, line) if underline and is_name else (0, "")


def with_properties(blocks: Sequence[Block], properties: Sequence[Tag], path: str) -> list[Block]:
    """Put the note's picture and facts at its top, in place of a heading that repeats its name."""
    name = fold(PurePosixPath(path).stem)
    blocks = [x for x in blocks if x.level != 1 or fold(x.text) != name]
    pictures, facts, secrets = list[Line](), list[Line](), list[Line]()
    for key, value, line in properties:
        words = _DEEP_LINK.sub(r"[[\1|\2]]", ", ".join(dict.fromkeys(value.strip().split("\n"))))
        picture = _PICTURE.fullmatch(words)
        label = unmark(key).replace("_", " ").capitalize()
        shown = f"![[{picture[1]}]]" if picture else f"- **{label}:** {words}"
        if words and any(map(is_secret_label, [key, *_INNER_KEY.findall(words)])):
            secrets += [Line(line, "> [!secret]")] * (not secrets) + [Line(line, f"> {shown}")]
        elif words and fold(key) not in _NOT_FACTS:
            (pictures if picture else facts).append(Line(line, shown))
    # A first paragraph may be a stat line, which counts only there.
    at = int(bool(blocks) and blocks[0].shape == "paragraph")
    added = [Block("paragraph", pictures), Block("list", facts), Block("quote", secrets)]
    return [*blocks[:at], *(block for block in added if block.lines), *blocks[at:]]
