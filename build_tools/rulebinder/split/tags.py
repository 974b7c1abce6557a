"""The `Key: value` lines that an editor types under a heading."""

import re
from collections.abc import Sequence

from rulebinder.document import Block, Line, unmark
from rulebinder.model import Tag
from rulebinder.text.secrecy import names_game_master

KEYS = {
    **{key.lower(): key for key in ("Priority", "Keywords", "Aliases", "Kind", "Briefing")},
    **{key.lower(): key for key in ("Amends", "Audience", "Id", "No-link", "Ignore")},
    **{"filed-under": "Filed-under", "filed under": "Filed-under", "fields": "Fields"},
    **{"keyword": "Keywords", "key words": "Keywords", "alias": "Aliases"},
    **{"no link": "No-link", "no_link": "No-link", "nolink": "No-link"},
}
BRIEFING_KEYS = ("Priority", "Keywords")
"""They decide when an entry is briefed. A book that has either is tagged."""
PUBLIC = frozenset({"player", "players", "all", "everyone", "public"})
_OF_TITLES = ("Amends", "Filed-under")
"""They list titles, which may hold a comma or a colon."""
_KEY_AND_VALUE = re.compile(
    r"\s*(?:[-*+] +)?[*_]{0,3}([^\W\d][\w\\ -]{0,24}?)[*_]{0,3} ?[:：](?:[*_]{1,3}(?!\S))?(.*)"
)
_FIELD = re.compile(r"(?:^|; *)(\w[\w ]*): +")
_BULLETED = re.compile(r"\s*[-*+] +(.+)")
_SENTENCE = re.compile(r"[.!?]\s*$|(?:^|,)(?: ?[^\s,]+ ){4}")
_WRAPPED = re.compile(r"""^(?:"([^"]+)"|“([^”]+)”|\[\[([^\]]+)\]\])$""")
_QUOTED_OR_COMMA = re.compile(r"""("[^"]*"|“[^”]*”|\[\[[^\]]*\]\])|[,，、](?!\d{3}\b)""")


def key_of(line: str) -> str | None:
    """Name the tag that `line` sets, if any."""
    match = _KEY_AND_VALUE.match(line)
    return _standard_key(match[1], match[2]) if match else None


def take_tags(blocks: list[Block]) -> list[Tag]:
    """Remove the tags from the top of `blocks`.

    They may stand among other labelled lines, so a mistyped tag never hides the ones below it.
    """
    tags: list[Tag] = []
    for position, block in enumerate(blocks):
        if block.shape not in ("paragraph", "list") or not _KEY_AND_VALUE.match(
            block.lines[0].text
        ):
            break
        kept, labelled_throughout = _take_from_lines(block.lines, tags)
        blocks[position] = block._replace(lines=kept)
        if not labelled_throughout:
            break
    if tags:
        blocks[:] = [block for block in blocks if block.lines]
    return tags


def from_front_matter(properties: Sequence[Tag]) -> list[Tag]:
    keyed = ((_standard_key(tag.key, tag.value), tag) for tag in properties)
    return [tag._replace(key=key) for key, tag in keyed if key and tag.value]


def is_secret(tags: Sequence[Tag]) -> bool:
    """Any audience but a known public one hides the entry: a slip must not publish a secret."""
    return any(
        tag.key == "Audience" and tag.value.lower().strip(". \n") not in PUBLIC for tag in tags
    )


def last_value(tags: Sequence[Tag], key: str) -> str:
    for tag in reversed(tags):
        if tag.key == key:
            return tag.value.strip()
    return ""


def listed_values(tags: Sequence[Tag], key: str) -> tuple[str, ...]:
    """Gather the items of every `key` tag."""
    if not tags:
        return ()
    commas = key not in _OF_TITLES
    values = (tag.value for tag in tags if tag.key == key)
    return tuple(item for value in values for item in _items(value, commas))


def stated_fields(tags: Sequence[Tag]) -> dict[str, str]:
    """Read `Fields: level: 3; school: Evocation`."""
    parts = [x for tag in tags if tag.key == "Fields" for x in _FIELD.split(tag.value)[1:]]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return {name.lower().replace("_", " "): value for name, value in pairs}


def _items(value: str, commas: bool) -> list[str]:
    if "\n" in value:
        return [item for item in value.split("\n") if item]
    if "," in value and value.count(".") == 1:
        value = value.removesuffix(".")  # a list ended like a sentence
    if value.startswith("[") and value.endswith("]") and not value.startswith("[["):
        value = value[1:-1]
    if (commas and ";" not in value) or "[[" in value or value[:1] in '"“':
        value = _QUOTED_OR_COMMA.sub(lambda match: match[1] or "\0", value)
    items = (" ".join(item.split()) for item in value.replace(";", "\0").split("\0"))
    return [_WRAPPED.sub(r"\1\2\3", x) if x[0] in '"“[' else x for x in items if x]


def _standard_key(key: str, value: str) -> str | None:
    key = key.lower().strip().replace("\\", "")
    if key.startswith(("aud", "vis")) and names_game_master(value):
        return "Audience"
    is_switch = key == "secret" or (key.endswith("only") and names_game_master(key))
    if is_switch and value.strip().lower() in ("true", "yes"):
        return "Audience"
    if key == "fields" and not _FIELD.match(value.strip()):
        return None
    is_sentence = value.count(" ") > 3 and value.rstrip().endswith(".")
    return None if is_sentence and key in ("id", "kind") else KEYS.get(key)


def _take_from_lines(lines: Sequence[Line], tags: list[Tag]) -> tuple[list[Line], bool]:
    kept: list[Line] = []
    in_tag = False
    for position, line in enumerate(lines):
        match = _KEY_AND_VALUE.match(line.text)
        key = _standard_key(match[1], match[2]) if match else None
        if match and key:
            tags.append(Tag(key, _value(key, match[2]), line.number))
            in_tag = True
        elif (
            in_tag
            and (not match or tags[-1].key in _OF_TITLES)
            and (item := _BULLETED.match(line.text))
            and _is_open_list(tags[-1])
        ):
            tags[-1] = tags[-1]._replace(value=f"{tags[-1].value}{_value('', item[1])}\n")
        elif in_tag and not match and _runs_on(tags[-1], line.text):
            value = f"{tags[-1].value} {_value(tags[-1].key, line.text)}"
            tags[-1] = tags[-1]._replace(value=value.strip())
        elif match:
            kept.append(line)
            in_tag = False
        else:
            return [*kept, *lines[position:]], False
    return kept, True


def _value(key: str, written: str) -> str:
    written = written.strip().removesuffix("\\")
    if key == "Briefing":
        return unmark(written)
    return re.sub(r"\\(\W|_)|<br\s*/?>$", lambda match: match[1] or "", written).strip()


def _is_open_list(tag: Tag) -> bool:
    return not tag.value or tag.value.endswith("\n")


def _runs_on(tag: Tag, next_line: str) -> bool:
    """Whether an editor wrapped a long tag, as opposed to starting the body straight below it."""
    unfinished = tag.key == "Briefing" and tag.value[-1:] not in tuple('.!?"”)')
    is_more_words = next_line[:1].islower() and not _SENTENCE.search(next_line)
    return (
        unfinished
        or (tag.key == "Keywords" and is_more_words)
        or tag.value.endswith(",")
        or next_line.startswith("  ")
    )
