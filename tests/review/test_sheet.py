import base64
import csv
from io import StringIO

import pytest

from rulebinder.corrections import file as corrections_file
from rulebinder.wiki.review.actions import RefusalError
from rulebinder.wiki.review.sheet import sheet_of


def rows_out(owner):
    text = sheet_of(owner.review.current()).decode("utf-8-sig")
    return {row["title"]: row for row in csv.DictReader(StringIO(text))}


def bring_back(owner, rows, encoding="utf-8", above="", **dialect):
    text = StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(x for row in rows for x in row)), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    sheet = base64.b64encode((above + text.getvalue()).encode(encoding)).decode()
    return owner.act("sheet", sheet=sheet, file="fen.csv")[1]


@pytest.mark.parametrize(
    "form",
    [
        {"encoding": "utf-8-sig"},
        {"encoding": "cp1252", "delimiter": ";"},
        {"encoding": "utf-16", "delimiter": "\t"},
        {"quoting": csv.QUOTE_ALL, "lineterminator": "\n"},
        {"above": "My rules\r\n\r\n"},
    ],
)
def test_changed_cells_come_back_however_the_sheet_was_saved(owner, form):
    rows = rows_out(owner)
    rows["Rafts"] |= {"title": "Fähre, große", "kind": "Items", "cost": "5 gp"}
    rows["Bog Hound"]["ac"] = "14"
    said = bring_back(owner, list(rows.values())[::-1], **form)
    assert said == "Took 2 changed rows from fen.csv."
    raft, hound = (owner.entries()[title].draft for title in ("Fähre, große", "Bog Hound"))
    assert (raft.kind, raft.fields["cost"]) == ("item", "5 gp")
    assert (str(hound.fields["ac"]), hound.fields["cr"]) == ("14", "1/4")


@pytest.mark.parametrize("title", ["=1+1", "+3 Axe", "-x", "@me", "'Tis", "1/2", "007", "Mar 1"])
def test_text_that_a_spreadsheet_would_change_stays_text(owner, title):
    owner.act("retitle", "Rafts", title=title)
    rows = rows_out(owner)
    rows["Poles"]["title"] = rows[f"'{title}"]["title"]
    assert bring_back(owner, rows.values()) == "Took 1 changed row from fen.csv."
    assert [x.draft.title for x in owner.review.current().entries.values()].count(title) == 2


def test_a_formula_does_not_start_after_a_semicolon(owner):
    owner.act("retitle", "Rafts", title="a;=1+1")
    rows = rows_out(owner)
    assert "a;'=1+1" in rows
    assert bring_back(owner, rows.values()) == "Took 0 changed rows from fen.csv."


def test_an_old_sheet_undoes_no_later_correction(owner):
    rows = rows_out(owner)
    owner.act("retitle", "Rafts", title="Floats")
    owner.act("join", "Poles")
    rows["Rafts"]["kind"] = rows["Poles"]["kind"] = "item"
    assert bring_back(owner, rows.values()).endswith("No entry of the book fits line 4.")
    assert owner.entries()["Floats"].draft.kind == "item"


def test_a_column_of_notes_is_not_published(owner):
    rows = rows_out(owner)
    rows["Rafts"]["My notes"] = "It sinks in act two."
    assert bring_back(owner, rows.values()).endswith("Left out what is no field: “my notes”.")
    assert not corrections_file.path_for(owner.source).exists()


def test_a_bad_row_is_named_and_nothing_is_taken(owner):
    rows = rows_out(owner)
    rows["Wading"]["title"], rows["Rafts"]["kind"] = "Mud", "boat"
    with pytest.raises(RefusalError, match=r"fen\.csv:3: “boat” is none of"):
        bring_back(owner, rows.values())
    with pytest.raises(RefusalError, match=r"fen\.csv:1: has no column"):
        bring_back(owner, [{"title": "Mud", "kind": "rule"}])
    assert "Wading" in owner.entries()


def test_what_saving_alone_changed_is_not_taken(owner):
    owner.act("retitle", "Rafts", title="Плот ≥ 6")
    rows = rows_out(owner)
    rows["Плот ≥ 6"]["title"], rows["Bog Hound"]["ac"] = "???? ? 6", "12.00"
    assert bring_back(owner, rows.values()) == "Took 0 changed rows from fen.csv."
    rows["Poles"]["title"] = "#NAME?"
    with pytest.raises(RefusalError, match=r"fen\.csv:4: #NAME\? is a spreadsheet's error"):
        bring_back(owner, rows.values())
