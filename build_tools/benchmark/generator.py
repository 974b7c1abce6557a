"""A seeded rule book of any size, with the mix of kinds, markup and mentions of a real one."""

import random
from itertools import accumulate
from pathlib import Path

ENTRIES_A_CHAPTER = 100
CHAPTERS = ("Rules", "Spells", "Monsters", "Spells", "Rules", "Setting", "Equipment", "Species")
SYLLABLES = [
    start + end
    for start in ("b", "br", "d", "f", "g", "h", "k", "l", "m", "n", "r", "s", "th", "v", "z")
    for end in ("al", "an", "ar", "el", "em", "ith", "o", "or", "u", "un")
]
NOUNS = {
    "Rules": ("Gambit", "Stance", "Trial", "Watch"),
    "Spells": ("Bolt", "Ward", "Veil", "Chant"),
    "Monsters": ("Hound", "Drake", "Shade", "Crawler"),
    "Setting": ("Keep", "Marsh", "Crossing", "Abbey"),
    "Equipment": ("Blade", "Amulet", "Cloak", "Flask"),
    "Species": ("Folk", "Kin"),
}
COMMON_TEXT = """the a of to and you that in your on is or it creature each target within can
    damage feet when turn with takes until must roll if attack ends action makes hit points next
    saving throw speed range see choose ally moves spell level round fire cold bonus half fails
    succeeds weapon armor light rest hour ground reach gains loses check road water stone night"""
SCHOOLS = ("Abjuration", "Conjuration", "Divination", "Evocation", "Illusion", "Necromancy")
CLASSES = ("Bard", "Cleric", "Druid", "Sorcerer", "Wizard")


def write_book(folder: Path, entries: int, seed: int, *, tagged: bool) -> None:
    """Write one Markdown file a chapter. Tagged and untagged books differ in their tags alone."""
    author = Author(entries, seed)
    folder.mkdir(parents=True)
    for number, start in enumerate(range(0, entries, ENTRIES_A_CHAPTER), 1):
        blocks = [f"# {_topic(start)} {number}"]
        for index in range(start, min(start + ENTRIES_A_CHAPTER, entries)):
            title = author.titles[index]
            tags = f"\nPriority: {index % 5 + 1}\nKeywords: {title.lower()}, {title.lower()}s"
            blocks += [f"## {title}{tags if tagged else ''}", *author.body(_topic(index))]
        (folder / f"{number:04}.md").write_bytes(("\n\n".join(blocks) + "\n").encode())


def _topic(index: int) -> str:
    return CHAPTERS[index // ENTRIES_A_CHAPTER % len(CHAPTERS)]


def _zipf(count: int) -> list[float]:
    """Cumulative weights under which a few items are everywhere and most are rare."""
    return list(accumulate(1 / rank for rank in range(1, count + 1)))


class Author:
    def __init__(self, entries: int, seed: int) -> None:
        self.random = random.Random(seed)
        rare_words = 40 * int(entries**0.5)  # a vocabulary grows more slowly than its book
        invented = self._invent(entries + rare_words)
        self.titles = [
            f"{name.title()} {self.random.choice(NOUNS[_topic(index)])}"
            for index, name in enumerate(invented[:entries])
        ]
        self.words = COMMON_TEXT.split() + invented[entries:]
        self.word_weights = _zipf(len(self.words))
        self.by_fame = self.random.sample(self.titles, entries)
        self.fame_weights = _zipf(entries)

    def body(self, topic: str) -> list[str]:
        headers = {"Spells": self._spell, "Monsters": self._monster, "Species": self._species}
        blocks = headers[topic]() if topic in headers else []
        blocks += [self._paragraph() for _ in range(self.random.choice((1, 2, 2, 3)))]
        if self.random.random() < 0.3:
            blocks.append(f"**{self.random.choice(self.words).title()}.** {self._sentence()}")
        if self.random.random() < 0.15:
            blocks.append("\n".join(f"- {self._sentence()}" for _ in range(3)))
        if self.random.random() < 0.05:
            rows = (f"| {face} | {self._sentence()} |" for face in range(1, 5))
            blocks.append("\n".join(["| d4 | Result |", "|--:|---|", *rows]))
        return blocks

    def _invent(self, count: int) -> list[str]:
        words: dict[str, None] = {}
        while len(words) < count:
            words["".join(self.random.choices(SYLLABLES, k=self.random.randint(2, 3)))] = None
        return list(words)

    def _paragraph(self) -> str:
        return " ".join(self._sentence() for _ in range(self.random.randint(2, 4)))

    def _sentence(self) -> str:
        length = self.random.randint(7, 16)
        words = self.random.choices(self.words, cum_weights=self.word_weights, k=length)
        if self.random.random() < 0.5:
            [name] = self.random.choices(self.by_fame, cum_weights=self.fame_weights)
            words.insert(self.random.randrange(1, length), name)
        if self.random.random() < 0.2:
            words.append(f"{self.random.randint(1, 8)}d{self.random.choice((4, 6, 8, 10))} damage")
        return " ".join([words[0].title(), *words[1:]]) + "."

    def _spell(self) -> list[str]:
        pick = self.random.choice
        level, school = self.random.randint(0, 9), pick(SCHOOLS)
        rank = f"Level {level} {school}" if level else f"{school} Cantrip"
        return [
            f"_{rank} ({', '.join(sorted(self.random.sample(CLASSES, 2)))})_",
            f"**Casting Time:** {pick(('Action', 'Bonus Action', '1 minute or Ritual'))}",
            f"**Range:** {pick(('Self', 'Touch', '30 feet', '120 feet'))}",
            f"**Components:** {pick(('V', 'V, S', 'V, S, M (a pinch of salt)'))}",
            f"**Duration:** {pick(('Instantaneous', '1 hour', 'Concentration, up to 1 minute'))}",
        ]

    def _monster(self) -> list[str]:
        dice = self.random.randint(1, 10) * 2
        return [
            f"_Medium {self.random.choice(('Beast', 'Fiend', 'Undead'))}, Unaligned_",
            f"**Armor Class:** {self.random.randint(10, 20)}",
            f"**Hit Points:** {dice * 9 // 2} ({dice}d8)",
            "**Speed:** 30 feet",
            f"**Challenge:** {self.random.choice(('1/4', '1/2', '1', '5', '12'))}",
        ]

    def _species(self) -> list[str]:
        size = self.random.choice(("Small", "Medium"))
        return ["**Creature Type:** Humanoid", f"**Size:** {size}", "**Speed:** 30 feet"]
