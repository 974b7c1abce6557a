"""This module spells runs as inline Markdown, so that their text stays text."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import Literal

from rulebinder.markup.wikilinks import shown_words
from rulebinder.model.document import (
    BOLD,
    CODE,
    COMMENT,
    ITALIC,
    LITERAL,
    SECRET,
    STRUCK,
    Run,
    Target,
    joined_runs,
)

Place = Literal["text", "cell", "html"]
_MARKUP = re.compile(
    r"[\\*`\[\]]|_(?:(?<![^\W_]_)|(?![^\W_]))|<(?=[a-zA-Z/!?]|$)"
    r"|&(?=#?\w+;)|\{(?=[{#:.])|([~|%=])(?:(?=\1)|(?<=\1\1))|[|~^$]$|^[|~]"
)
_MAY_BE_MARKUP = re.compile(r"[\n\\*`\[\]_<&{~|%=^$]")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_DELIMITERS = {BOLD: "**", ITALIC: "*", STRUCK: "~~"}
_OUTERMOST_FIRST = (SECRET, BOLD, ITALIC, STRUCK, "u", "mark", "small", "sub", "sup", "rt")
_BEFORE_OPENER = frozenset(["", *' ([“"‘—–/|'])
_AFTER_CLOSER = frozenset(["", *' .,;:!?)]”"’—–/|'])
_UNSAFE = {"text": ("\n", " "), "cell": ("|", "\\|"), "html": ("<", "&lt;")}
"""In each place one character would end that place, and must be spelled another way."""
_TICKS = re.compile("`+")


def escaped(text: str) -> str:
    """Spell plain text so that nothing in it is markup, a comment or a secret."""
    return _MARKUP.sub(r"\\\g<0>", text) if _MAY_BE_MARKUP.search(text) else text


def _all_escaped(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def spelled(runs: Sequence[Run], place: Place = "text") -> str:
    if len(runs) != 1:
        return _mixed(joined_runs(runs), place)
    run = runs[0]
    return _alone(run, place) if run.styles or run.link else _words(run, place)


@lru_cache(maxsize=512)
def _alone(run: Run, place: Place) -> str:
    """The same labels recur in the cells of tables all through a book."""
    return _mixed([run], place)


def _mixed(runs: Sequence[Run], place: Place) -> str:
    parts: list[str] = []
    end = 0
    for at, run in enumerate(runs):
        if at < end:
            continue
        outer, end = _widest(runs, at) if run.styles or run.link else (None, at + 1)
        if outer is None:
            parts.append(_words(run, place))
        elif isinstance(outer, str):
            inner = spelled(_without(outer, runs[at:end]), place)
            before = parts[-1][-1:] if parts else ""
            parts.append(_styled(outer, inner, (before, _first_character(runs, end)), place))
        else:
            if parts and parts[-1].endswith("!"):  # The "!" would make the link a picture.
                parts[-1] = parts[-1][:-1] + "\\!"
            parts.append(_link(outer, [x._replace(link=None) for x in runs[at:end]], place))
    return "".join(parts)


def _without(style: str, runs: Sequence[Run]) -> list[Run]:
    return [Run(x.text, x.styles - {style}, x.link, x.picture, x.note) for x in runs]


def _first_character(runs: Sequence[Run], at: int) -> str:
    """Return a character of the kind with which the run at `at` will be spelled first."""
    if at == len(runs):
        return ""
    return (runs[at].text[:1] or "x") if runs[at].styles.isdisjoint(_DELIMITERS) else "*"


def _widest(runs: Sequence[Run], start: int) -> tuple[str | Target | None, int]:
    """Return the style or link of the run at `start` that goes on longest, and where it ends."""
    first = runs[start]
    if SECRET in first.styles:
        return SECRET, _end_of(SECRET, runs, start)
    options = _outermost_first(first.styles)
    widest, widest_end = None, start + 1
    for option in (*options, first.link) if first.link else options:
        end = _end_of(option, runs, start)
        if widest is None or end > widest_end:
            widest, widest_end = option, end
    return widest, widest_end


@cache
def _outermost_first(styles: frozenset[str]) -> tuple[str | Target, ...]:
    return tuple(style for style in _OUTERMOST_FIRST if style in styles)


def _end_of(option: str | Target, runs: Sequence[Run], start: int) -> int:
    end = start + 1
    while end < len(runs) and _goes_on(option, runs[end]):
        end += 1
    return end


def _goes_on(option: str | Target, run: Run) -> bool:
    if isinstance(option, str):
        return option in run.styles
    # The words of `[[Name|words]]` cannot hold a secret's marks.
    return option == run.link and (option.way == "address" or SECRET not in run.styles)


def _styled(style: str, inner: str, around: tuple[str, str], place: Place) -> str:
    words = inner.strip()
    if not words:
        return inner
    before, _, after = inner.partition(words)
    if style == SECRET:
        return f"{before}||{words}||{after}"
    stands_free = (before or around[0] in _BEFORE_OPENER) and (after or around[1] in _AFTER_CLOSER)
    if style in _DELIMITERS and stands_free and place != "html":
        return f"{before}{_DELIMITERS[style]}{words}{_DELIMITERS[style]}{after}"
    return f"{before}<{style}>{words}</{style}>{after}"


def _link(target: Target, runs: Sequence[Run], place: Place) -> str:
    if target.way == "address" and place == "html":
        return f'<a href="{escape(target.address)}">{spelled(runs, place)}</a>'
    if target.way == "address":
        return f"[{spelled(runs, place)}]({_address(target.address)})"
    words = "".join([run.text for run in runs])
    is_nowhere = target.way == "nowhere"
    usual = target.address.strip() if is_nowhere else shown_words(target.address)
    name = f"!{target.address}" if is_nowhere else target.address
    return f"[[{name}]]" if words == usual else f"[[{name}|{words}]]"


def _address(address: str) -> str:
    address = re.sub(r"[\\<>|]|&(?=#?\w+;)", r"\\\g<0>", " ".join(address.split()))
    return f"<{address}>" if re.search(r"[ ()]", address) else address


def _words(run: Run, place: Place) -> str:
    if not run.styles and run.picture is None and not _MAY_BE_MARKUP.search(run.text):
        return run.text
    if COMMENT in run.styles:
        return ""
    if (
        CODE in run.styles
        and run.text.strip()
        and (place == "text" or (place == "cell" and "|" not in run.text))
    ):
        ticks = "`" + max(["", *_TICKS.findall(run.text)], key=len)
        pad = " " if len(ticks) > 1 else ""
        return f"{ticks}{pad}{run.text}{pad}{ticks}"
    spell = _all_escaped if LITERAL in run.styles else escaped
    mark, safe = _UNSAFE[place]
    words = safe.join(map(spell, run.text.split(mark))) if mark in run.text else spell(run.text)
    if run.picture is not None:
        return f"![{words}]({_address(run.picture)})"
    return f"<code>{words}</code>" if CODE in run.styles else words
