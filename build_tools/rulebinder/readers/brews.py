"""Homebrewery and GM Binder, in both dialects: the text stays and the layout goes."""

import re
from collections.abc import Iterator

from rulebinder.markup.source import CODE
from rulebinder.readers.markdown import in_code
from rulebinder.text.scan import holds_any

_SIGNS = re.compile(
    r"^(?:\\(?:page|column)(?:break(?:Num)?)?\b|```metadata|\{\{[\w,#:-]+ *$"
    r"|___ *\n> ?#.*\n(?:>.*\n){0,3}> ?(?:___|- \*\*)"
    r"|<div class=.(?:pageNumber|footnote|wide|classTable|spellList|descriptive))",
    re.MULTILINE,
)
_ATTRIBUTES = r"""(?:[^\s"{}]|"[^"\n]*")*+"""
_FURNITURE = "pageNumber|footnote|toc|watermark|watercolor|artist|logo|banner|homebreweryCredits"
_WHOLLY_LAYOUT = re.compile(
    r"^```(?:metadata|css)\b(?s:.*?)(?:^``` *$|\Z)|^``` *\n\s*``` *$"
    r"|^<style\b(?:(?!<style)(?s:.))*?</style>"
    rf"|^\{{\{{(?:{_FURNITURE})\b[^{{}}\n]*+"
    rf"(?:\}}\}}|\n(?:(?!\}}\}}|\{{\{{\S*+$).*+\n){{0,500}}+\}}\}} *$)"
    r"""|^<div class=["'](?:pageNumber|footnote)\b.*</div> *$"""
    rf"|(?P<code>{CODE})",
    re.MULTILINE,
)
_STYLE = r"""\{(?:[\w#-]++, ?)*+[a-z-]++:(?:[^{}"]|"[^"]*+")++\}"""
_LAYOUT_LINE = re.compile(
    rf"\s*(?:\\(?:page|column)\w*\s*(?:\{{.*\}})?|:+|\{{\{{{_ATTRIBUTES}|\}}\}}|_{{3,}}"
    rf"|{_STYLE}|\{{[\w#,-]+\}}|</?div\b[^<>]*>)\s*"
)
_IN_A_LINE = re.compile(
    rf"(?P<code>{CODE})|\{{\{{{_ATTRIBUTES} ?|\}}\}}| ?{_STYLE}"
    r"|(?<=\)) ?\{[\w#,-]+\}|(?P<gap> ?::(?: +|$))"
)
_STAT_BLOCK = re.compile(r"^___ *\n(> ?#.*(?:\n>.*)*)", re.MULTILINE)
_QUOTE_MARK = re.compile(r"^> ?", re.MULTILINE)


def is_brew(text: str) -> bool:
    hints = ("\\page", "\\column", "{{", "___", "```metadata", "<div class")
    return holds_any(text, *hints) and bool(_SIGNS.search(text))


def without_layout(text: str) -> str:
    """Every line keeps its number."""
    text = _WHOLLY_LAYOUT.sub(lambda x: x["code"] or "\n" * x[0].count("\n"), text)
    text = _STAT_BLOCK.sub(lambda block: "\n" + _QUOTE_MARK.sub("", block[1]), text)
    return "\n".join(_lines(text))


def _lines(text: str) -> Iterator[str]:
    lines = text.split("\n")
    for line, is_code in zip(lines, in_code(lines), strict=True):
        if is_code:
            yield line
        elif _LAYOUT_LINE.fullmatch(line):
            yield ""
        else:
            yield _IN_A_LINE.sub(lambda x: x["code"] or " " * bool(x["gap"]), line)
