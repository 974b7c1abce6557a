"""Which keywords would fire in ordinary chat."""

from functools import cache, lru_cache

from rulebinder.suggest.vocabulary import vocabulary
from rulebinder.text import wordlists
from rulebinder.text.everyday import is_everyday
from rulebinder.text.inflect import singular, verb_base, verb_forms
from rulebinder.text.names import fold

_ARTICLES = ("a", "an", "the")


def is_common(keyword: str) -> bool:
    """Whether `keyword` is an everyday word or a stock phrase, and no term of the table."""
    return is_common_folded(fold(keyword))


@lru_cache(4096)  # each is asked about several times in a row
def is_common_folded(keyword: str) -> bool:
    if keyword in _safe():
        return False
    words = keyword.split(" ")
    if len(words) == 1:
        return _is_common_word(keyword)
    known = vocabulary().words
    if len(words) == 2 and words[0] in _ARTICLES:
        return words[1] not in known["places"] and is_common_folded(words[1])
    return keyword in known["stock_phrases"] or wordlists.words("grammar").issuperset(words)


@cache
def _is_common_word(word: str) -> bool:
    if word.isascii() and (word.isdigit() or len(word) < 2):
        return True
    return (
        is_everyday(word)
        or verb_base(singular(word)) in vocabulary().words["ordinary"]
        or (word in vocabulary().words["ordinary"])
    )


@cache
def _safe() -> frozenset[str]:
    known = vocabulary()
    verbs = (form for verb in known.words["verbs"] for form in verb_forms(verb))
    return known.said.union(known.words["jargon"], verbs)
