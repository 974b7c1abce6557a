"""The last word on a body that holds raw HTML: only known tags, and every one of them closed."""

from functools import cache

import nh3

HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
BLOCKS = frozenset(
    ["p", "div", "blockquote", "aside", "details", "summary", "figure", "figcaption", "pre", "hr"]
) | {"ul", "ol", "li", "dl", "dt", "dd", "caption", "thead", "tbody", "tfoot", "tr"}
INLINES = frozenset(
    ["b", "strong", "i", "em", "u", "s", "del", "ins", "mark", "small", "sub", "sup", "span"]
) | {"code", "kbd", "abbr", "cite", "q", "dfn", "ruby", "rt", "rp"}
_CELL = {"colspan", "rowspan", "style"}


def sanitise(html: str) -> str:
    return _cleaner().clean(html)


@cache
def _cleaner() -> nh3.Cleaner:
    """Authors' attributes never get this far: those allowed here are the ones that we write."""
    return nh3.Cleaner(
        tags={*HEADINGS, *BLOCKS, *INLINES, "table", "td", "th", "a", "img", "br"},
        attributes={
            **{tag: {"id", "class"} for tag in (*HEADINGS, "strong", "aside", "details", "p")},
            "a": {"href", "data-entry", "rel"},
            "img": {"src", "alt", "loading"},
            "div": {"class", "tabindex", "data-play"},
            "span": {"id", "class", "tabindex"},
            "ol": {"start"},
            "td": _CELL,
            "th": _CELL,
        },
        filter_style_properties={"text-align"},
        url_schemes={"http", "https", "mailto"},
        link_rel=None,
    )
