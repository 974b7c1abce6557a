import random
from array import array
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from rulebinder.search import browser
from rulebinder.search.stems import Stems
from rulebinder.search.words import words

PIECES = [*"aZé龙火Йё'’s.,-+−_\n²ßİ🐉\xad\u0301ΣＡ½", " ", " + ", "1d4", "2", "D", "it's"]


def test_words():
    assert words("Faerûn’s half-elf: 2d6 − 1, 红龙") == [
        *("faeruns", "half", "elf", "2d6", "2d6-1", "1", "红", "红龙", "龙")
    ]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_the_quick_count_sees_the_same_words(text):
    stems = Stems()
    packed = array("I", stems.packed(text))
    assert Counter(packed) == Counter(stems.numbered(words(text)))


def test_the_browser_cuts_words_as_python_does(make_world, ask_browser):
    chance = random.Random(1)
    texts = list({"".join(chance.choices(PIECES, k=8)) for _ in range(400)})
    answers = ask_browser(make_world({"Rest": "Sleep."}), texts)
    assert {text: answers[text]["words"] for text in texts} == {text: words(text) for text in texts}


def test_a_query_loads_few_shards(make_world, ask_browser, monkeypatch):
    monkeypatch.setattr(browser, "SHARD_BYTES", 200)
    world = make_world({f"Room {number}": f"Holds key{number}x." for number in range(300)})
    answer = ask_browser(world, ["key77x"])["key77x"]
    assert [hit["id"] for hit in answer["hits"]] == ["Room 77"]
    assert len(answer["loaded"]) < 7 < 100 < len(dict(browser.index_files(world)))


def test_every_word_is_found_whichever_shard_holds_it(make_world, ask_both, monkeypatch):
    monkeypatch.setattr(browser, "SHARD_BYTES", 40)
    found = ["🐉", "\ue000", "龙", "ёж", "zebra", "apple", "10", "9", "𠀀"]
    world = make_world({f"Page{number}": word for number, word in enumerate(found)})
    assert ask_both(world, found) == {word: [f"Page{n}"] for n, word in enumerate(found)}


def test_a_world_without_entries_finds_nothing(make_world, ask_both):
    assert ask_both(make_world({}), ["anything else"]) == {"anything else": []}
