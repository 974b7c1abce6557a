"""Jekyll's Markdown, whose markers style a page or stand for its table of contents."""

import re

from rulebinder.markup.source import CODE

_MARKER = r"\{:(?:toc| ?[.#][^{}\n]*+|[^{}\n=]*+=[^{}\n]*+)\}"
_CONTENTS = r"^(?:[-*]|1\.) .*\n\{:toc\}"
_FOLDED_CONTENTS = r"^<details\b(?:(?!</details>)(?s:.)){0,400}?\{:toc\}\s*</details>"
_LAYOUT = re.compile(f"(?P<code>{CODE})|{_FOLDED_CONTENTS}|{_CONTENTS}|{_MARKER}", re.MULTILINE)


def without_markers(text: str) -> str:
    """Every line keeps its number."""
    return _LAYOUT.sub(lambda found: found["code"] or "\n" * found[0].count("\n"), text)
