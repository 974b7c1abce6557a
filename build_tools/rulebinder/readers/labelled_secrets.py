"""A line such as `GM note: he lies` is a secret, though its author used no mark of ours."""

import re

from rulebinder.document import Block, Line
from rulebinder.text.scan import holds_any
from rulebinder.text.secrecy import SECRET_LABEL

_HINTS = ("ecret:", "ecret*", "ecret_", "ECRET", "GM", "DM", "Gm", "Dm", "gm ", "dm ")
_SWITCH = re.compile(r"(?:yes|no|true|false)\W*", re.IGNORECASE)
_NEXT_THING = re.compile(r"\s*(?:[-*+] |\d+[.)] |\||[*_]*[A-Z][\w ]{1,30}[*_]*:)")


def with_labelled_secrets(blocks: list[Block], text: str) -> list[Block]:
    """Put `||` round what follows each such label. `text` is what the blocks were read from."""
    if not holds_any(text, *_HINTS):
        return blocks
    return [_marked(x) if x.shape in ("paragraph", "list", "quote") else x for x in blocks]


def _marked(block: Block) -> Block:
    lines = list(block.lines)
    for at, line in enumerate(block.lines):
        label = SECRET_LABEL.match(line.text)
        if not label or _SWITCH.fullmatch(line.text, label.end()):
            continue
        ends = (n for n in range(at + 1, len(lines)) if _NEXT_THING.match(lines[n].text))
        own = lines[at : next(ends, len(lines))]
        secret = "\n".join(x.text for x in own)[label.end() :].replace("||", "")
        if words := secret.strip():
            marked = label[0] + secret.replace(words, f"||{words}||", 1)
            lines[at : at + len(own)] = map(Line, (x.number for x in own), marked.split("\n"))
    return block._replace(lines=lines)
