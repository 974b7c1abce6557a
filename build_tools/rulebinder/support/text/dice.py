"""One grammar reads all dice: `d20`, `2d6 + 3`, `4d6kh3`, `d%`, `4dF`, `2d4 x 10`, `+5 to hit`.

A calculator's results exist only in the browser, which is sent `TERM` and `ROLL` to read them by.
So both keep to what Python and JavaScript have in common, and ignore case.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

MOST_DICE = 1000
SIGN = "[-+−–]"
BONUS = rf"{SIGN}\d{{1,2}}"
"""Alone, it is added to a d20."""
DIE = r"(\d{0,4})d(\d{1,4}|%|f)(?:(k[hl]?|d[hl])(\d{0,4}))?"
_NUMBER = r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?!\d|[/.]\d| ?%)"
_TIMES = rf"(?: ?[x×*] ?{_NUMBER})"
TERM = rf"(?:{DIE}|{_NUMBER}){_TIMES}?"
# A dash before dice is no minus: "d4–d12" is a range.
_MORE = rf"(?: ?(?:\+|[-−](?!d)|–(?! ?\d*d)) ?{TERM})"
SUM = rf"(?:(?<![.,/])\d{{1,3}} ?\+ ?)?(?!df){DIE}{_TIMES}?{_MORE}*"
# Chinese has no spaces, so only the letters of alphabets bound a roll.
_LETTER = r"[a-zÀ-ӿ\d_]"
_START, _END = rf"(?<!{_LETTER}|[#=])(?<![a-z]/)", rf"(?!{_LETTER})"
ROLL = rf"{_START}(?:{SUM}|{BONUS} to hit){_END}"

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = rf"(?:\d|{'|'.join(_COUNTS)})"
_CHOICE = (
    r"(?:,? and |,? then |, | \(| )"
    r"(?:(?P<drops>drop|discard|ignor|remov)|keep|tak|us|add|record|sum)"
    r"(?:e|p?ing)? (?:the total of )?(?:the )?"
    rf"(?:(?P<few>{_COUNT}) )?(?P<end>low|high|best|worst)(?:e(?:r|st))?(?: (?P<many>{_COUNT}))?\b"
)
_IN_PROSE = re.compile(
    rf"{_START}(?:(?:(?P<count>{_COUNT}) (?=d))?(?P<pool>\d{{0,2}}d\d{{1,3}})s?{_CHOICE}"
    rf"|\((?P<group>{SUM})\)(?P<times>{_TIMES})|{ROLL})",
    re.IGNORECASE,
)
DIE_HINT, ROLL_HINT = re.compile(r"[dD][\d%fF]"), re.compile(r"[-+−–dD][\d%fF]")
"""Every die holds the first of these pairs, and every die or bonus holds the second."""
_DIE_OR_BONUS = re.compile(rf"{ROLL_HINT.pattern}(?:(?<=[dD].)|\d? (?i:to hit))")
_LONGEST_LEAD = len("(100 + 1000")
"""A roll starts at most this far before the `d` of its first die."""
_NAME = re.compile(r"D(?!(?:[23468]|1[02]|[23]0|66|666|100)\b)\d+\b|[dD]20 [tT]ests?\b")
"""Room D7 and a "d20 test" are names, not rolls."""
_TERM = re.compile(TERM)
_SIGN = re.compile(rf"\s*({SIGN})\s*")


class Term(NamedTuple):
    """A term is `factor` times the sum of `kept` of `rolled` dice. A plain number has one face."""

    factor: int
    rolled: int
    faces: range
    kept: int
    keeps_highest: bool = True


class Roll(NamedTuple):
    """A roll is a stretch of a text, with what it asks for in the notation of `spell`."""

    start: int
    end: int
    notation: str


def parse(notation: str) -> list[Term]:
    """Return the terms to add up, or raise a ValueError that says what is wrong."""
    parts = ["+", *_SIGN.split(notation.strip().lower())]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    terms = [_term(text, 1 if sign == "+" else -1) for sign, text in pairs]
    if sum(term.rolled for term in terms) > MOST_DICE:
        raise ValueError(f"it has more than {MOST_DICE} dice")
    return terms


def spell(terms: list[Term]) -> str:
    """Return the plainest notation, such as `4d6kh3+2`."""
    return "".join(map(_spelled, terms)).removeprefix("+")


def d20_with(bonus: str) -> str:
    return _plainest(f"d20{bonus}", 1)


def totals(terms: list[Term]) -> range:
    """Return the range from the lowest result to the highest."""
    ends = [sorted(x.factor * x.kept * x.faces[end] for end in (0, -1)) for x in terms]
    return range(sum(low for low, _ in ends), sum(high for _, high in ends) + 1)


def rolls_in(text: str) -> Iterator[Roll]:
    """Besides notation, it reads "4d6 and drop the lowest" and "(1d4 + 1) × 10"."""
    done = 0
    # The grammar is slow to try at every letter, so it skips to the next die or bonus.
    while sign := _DIE_OR_BONUS.search(text, done):
        if not (match := _IN_PROSE.search(text, max(done, sign.start() - _LONGEST_LEAD))):
            return
        start, done = match.span()
        if not _NAME.match(text, start):
            try:
                yield Roll(start, done, _notation(match))
            except ValueError:  # Lint reports it, and the page shows it as written.
                continue


def _notation(match: re.Match[str]) -> str:
    if match["pool"]:
        count = _count(match["count"]) if match["count"] else ""
        end = "l" if match["end"].lower() in ("low", "worst") else "h"
        chosen = _count(match["few"] or match["many"] or "1")
        return _plainest(f"{count}{match['pool']}{'d' if match['drops'] else 'k'}{end}{chosen}", 1)
    if match["group"]:
        return _plainest(match["group"], int(re.sub(r"\D", "", match["times"])))
    return d20_with(match[0].split()[0]) if _SIGN.match(match[0]) else _plainest(match[0], 1)


def _count(word: str) -> int:
    return _COUNTS.get(word.lower()) or int(word)


@lru_cache(maxsize=4096)
def _plainest(notation: str, times: int) -> str:
    return spell([term._replace(factor=term.factor * times) for term in parse(notation)])


def _spelled(term: Term) -> str:
    if len(term.faces) == 1:
        return f"{term.factor * term.kept:+}"
    sides = "F" if term.faces[0] < 0 else len(term.faces)
    keep = f"k{'h' if term.keeps_highest else 'l'}{term.kept}" if term.kept < term.rolled else ""
    times = f"x{abs(term.factor)}" if abs(term.factor) != 1 else ""
    return f"{'-' if term.factor < 0 else '+'}{term.rolled}d{sides}{keep}{times}"


def _term(text: str, sign: int) -> Term:
    match = _TERM.fullmatch(text)
    if not match:
        raise ValueError("write dice like 2d6 + 3" if text else "a sign has no number beside it")
    rolled, sides, pick, picked, number, times = (x.replace(",", "") for x in match.groups(""))
    factor = sign * int(times or 1)
    if number:
        return Term(factor * int(number), 1, range(1, 2), 1)
    count = int(rolled or 1)
    faces = range(-1, 2) if sides == "f" else range(1, int(sides.replace("%", "100")) + 1)
    if not count or not faces:
        raise ValueError("a die needs sides" if count else "it rolls no dice")
    chosen = int(picked or 1) if pick else count
    kept = count - chosen if pick.startswith("d") else chosen
    if not 0 < kept <= count:
        raise ValueError(f"it keeps {max(kept, 0)} of {count} dice")
    return Term(factor, count, faces, kept, pick not in ("kl", "dh"))
