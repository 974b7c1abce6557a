"""No crash and no second tab loses a correction that was saved."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from rulebinder.api import load
from rulebinder.corrections import file as corrections_file
from rulebinder.wiki.review.actions import Action, RefusalError

VALUES = {
    "title": st.sampled_from(["Mire", "Punt: a guide", "# 1", "Fähre", "yes"]),
    "kind": st.sampled_from(["spell", "item", "condition"]),
    "secret": st.booleans(),
}
CHANGES = st.one_of(
    st.tuples(st.integers(0, 2), st.just(name), values) for name, values in VALUES.items()
)
CRASHES = st.sampled_from([None, None, "while writing", "before renaming", "after renaming"])
STEPS = st.lists(st.tuples(st.integers(0, 1), CHANGES | st.just("undo"), CRASHES), max_size=10)
WRITER = """
import sys
from pathlib import Path
from rulebinder.wiki.review.edits import Edit, save
for number in range(10**6):
    save([Edit(Path(sys.argv[1]), f"{sys.argv[2]} {number}", {"title": "Saved"})])
    print(sys.argv[2], number, flush=True)
"""


class Crash(BaseException):
    pass


def crashing(moment):
    """Nothing of ours runs after a real crash, so the half-written file is left lying too."""
    write_bytes, replace = Path.write_bytes, Path.replace

    def half_written(path, content):
        write_bytes(path, content[: len(content) // 2])
        raise Crash

    def renaming(path, target):
        if moment == "after renaming":
            replace(path, target)
        raise Crash

    fault = {"write_bytes": half_written} if moment == "while writing" else {"replace": renaming}
    return patch.multiple(Path, unlink=lambda *_, **__: None, **fault)


def values_in(source):
    entries = load(source, audience="gm").entries
    return {(at, name): getattr(x, name) for at, x in enumerate(entries) for name in VALUES}


@given(STEPS, st.booleans())
def test_the_book_holds_every_saved_action(owner_of, tmp_path_factory, steps, share_a_server):
    folder = tmp_path_factory.mktemp("book")
    tabs = [owner_of(folder).review for _ in range(2)]
    tabs = tabs[:1] * 2 if share_a_server else tabs
    keys = list(tabs[0].current().entries)  # Neither tab ever looks at the book again.
    wanted = values_in(folder / "fen.md")
    stated, history = {}, [[], []]
    for number, (tab, change, crash) in enumerate(steps):
        if change == "undo":
            if history[tab]:
                target, place, value, before, said_before = history[tab].pop()
                with suppress(RefusalError):
                    tabs[tab].act(Action(str(number), "revert", target=target))
                if stated.get(place) == value:
                    wanted[place], stated[place] = before, said_before
            continue
        at, name, value = change
        kind_of_action = "secret" if name == "secret" else "accept"
        action = Action(str(number), kind_of_action, [keys[at]], **{name: value})
        if crash:
            with suppress(Crash), crashing(crash):
                tabs[tab].act(action)
            assert values_in(folder / "fen.md") in (wanted, wanted | {(at, name): value})
            # The server is started again, and the page sends what was never answered.
            old, new = tabs[tab], owner_of(folder).review
            history = [[] if x is old else done for x, done in zip(tabs, history, strict=True)]
            tabs = [new if x is old else x for x in tabs]
        if tabs[tab].act(action).undoing:
            history[tab].append(
                (action.id, (at, name), value, wanted[at, name], stated.get((at, name)))
            )
        wanted[at, name] = stated[at, name] = value
    assert values_in(folder / "fen.md") == wanted


def test_writers_that_race_and_are_killed_lose_nothing_that_they_saved(tmp_path):
    file = tmp_path / "corrections.yml"

    def run_and_kill(name, saves):
        command = [sys.executable, "-c", WRITER, file, name]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ) as writer:
            saved = [writer.stdout.readline() for _ in range(saves)]
            writer.kill()
            return [line.strip() for line in [*saved, *writer.stdout] if line.endswith("\n")]

    with ThreadPoolExecutor() as threads:
        runs = threads.map(run_and_kill, ["ash", "elm", "oak"], [5, 15, 25])
        saved = {at for run in runs for at in run}
    assert len(saved) >= 45
    assert saved <= {correction.at for correction in corrections_file.read(file)}


def test_an_action_that_is_sent_again_is_done_once(owner):
    first = Action("first", "retitle", [owner.entries()["Rafts"].key], title="Floats")
    owner.review.act(first)
    owner.act("retitle", "Floats", title="Barges")
    owner.review.act(first)
    assert "Barges" in owner.entries()


def test_what_was_typed_by_hand_meanwhile_stays(owner):
    typed = "version: 1\ncorrections:\n  # Ask Jo.\n  - at: A long ash pole\n    priority: 2\n"
    file = corrections_file.path_for(owner.source)
    file.write_text(typed)
    owner.act("retitle", "Rafts", title="Floats")
    assert file.read_text().startswith(typed)
    owner.act("retitle", "Poles", title="Punts")
    assert [dict(x.tags) for x in corrections_file.read(file)] == [
        {"priority": "2", "title": "Punts"},
        {"title": "Floats"},
    ]
