"""Ordinary steps, none of which may lose what a person did or change what it means."""

import shutil
from functools import partial

import pytest

from clones import Copy, write_senses
from helpers import write_csv
from mini import KEY
from spreadsheets import edit, rows_of

STORY = "The bank of the river. Money in the bank. A bank by a stream."
FIRST, SECOND, THIRD = "a.s1.t1", "a.s2.t2", "a.s3.t1"


@pytest.fixture
def new(cli, graph):
    return partial(Copy.made, cli, graph, "p")


@pytest.fixture
def p(new):
    """A project in which ann chose `land` and bob chose `money`, for each of three items."""
    copy = new("land", "money", "row")
    copy.batch = copy.deal(STORY)
    for name, sense in ("ann", "1"), ("bob", "2"):
        edit(
            copy.batch / f"{name}.xlsx", {item: {"sense": sense} for item in (FIRST, SECOND, THIRD)}
        )
    return copy


def reviews(copy):
    return {i: (r["review"]["who"], *r["senses"]) for i, r in copy.settled().items() if r["review"]}


def test_two_clones_review_correct_and_deal_and_all_of_it_stands(p):
    p.settled()
    q = p.cloned("q")
    for copy, name, item, animal in (p, "kim", FIRST, "goose"), (q, "lee", SECOND, "bass"):
        copy.deal(f"A {animal} by the bank.")
        copy.decide("ann", 3, "1")
        copy.decide(name, item, "3")
        copy.note("kim", THIRD, animal)
        copy.settled()
    q.ok("correct", THIRD, "A bank by an old stream.")
    p.pull(q)
    q.pull(p)
    for copy in p, q:
        assert reviews(copy) == {FIRST: ("kim", "3"), SECOND: ("lee", "3")}
        records = list(copy.settled().values())
        assert [r["text"] for r in records[2:]] == [
            "A bank by an old stream.",
            "A goose by the bank.",
            "A bass by the bank.",
        ]
        assert [r["answers"] for r in records[3:]] == [{"ann": {"1": 1}}] * 2
        assert [note["note"] for note in records[2]["notes"]] == ["goose", "bass"]


def test_a_copied_folder_writes_files_of_its_own(p, cli, graph):
    p.decide("kim", FIRST, "1")
    q = Copy(cli, graph, shutil.copytree(p.root, "q"))
    p.decide("kim", SECOND, "2")
    q.decide("kim", THIRD, "3")
    for folder in "logs", "history":
        shutil.copytree(q.root / folder, p.root / folder / "theirs")
    assert reviews(p) == {FIRST: ("kim", "1"), SECOND: ("kim", "2"), THIRD: ("kim", "3")}


def test_two_corrections_of_one_sentence_stop_a_release_until_one_is_chosen(p):
    q = p.cloned("q")
    p.ok("correct", FIRST, "The bank of a river.")
    q.ok("correct", FIRST, "The bank of that river.")
    p.pull(q)
    assert "corrected in two ways" in p.error("adjudicate", "-o", "../release")
    p.ok("correct", FIRST, "The bank of a river.")
    assert (p.settled()[FIRST]["text"], p.status()["warnings"]) == ("The bank of a river.", [])


@pytest.mark.parametrize("restarts", [False, True])
def test_an_act_on_an_old_page_means_what_that_page_showed(p, restarts):
    task, first, second = p.page("ann", 2), p.page("kim", FIRST), p.page("kim", SECOND)
    write_senses(p.root, ["row", "land", "money"])
    p.ok("correct", SECOND, "No money in the bank.")
    p.restart() if restarts else p.listed("lou")
    for name, page in ("ann", task), ("kim", first), ("kim", second):
        assert p.choose(name, page, "3").status_code == 200  # a line of switches
    records = p.settled()
    assert (records[FIRST]["senses"], records[THIRD]["answers"]["ann"]) == (["1"], {"1": 1})
    assert records[SECOND]["reason"] == 'the sentence changed: kim chose 1 in "Money in the bank."'


def test_an_acceptance_lapses_when_the_answers_change(p):
    assert p.ask("lou", "accept", confidence=0)["count"] == 3
    p.decide("ann", 0, "3")
    p.decide("bob", 0, "3")
    records = p.settled()
    assert [r["status"] for r in records.values()] == ["undecided", "accepted", "accepted"]
    assert records[FIRST]["reason"].startswith("the answers changed")
    assert FIRST in p.error("adjudicate", "--final", "-o", "../release")


def test_only_a_lead_changes_a_ruling_and_others_decisions_are_kept_and_reported(p):
    q = p.cloned("q")
    p.decide("lou", FIRST, "1")
    refusal = p.choose("kim", p.page("kim", FIRST), "2")
    assert (refusal.status_code, "lou has ruled" in refusal.json["error"]) == (409, True)
    q.decide("lee", FIRST, "2")
    p.pull(q)
    p.ok("adjudicate", "-o", "reviews/kim.xlsx")
    edit(p.root / "reviews/kim.xlsx", {FIRST: {"sense": "3", "reviewer": "kim"}})
    record = p.settled()[FIRST]
    assert (record["senses"], {e["who"] for e in record["history"]}) == (
        ["1"],
        {"lou", "lee", "kim"},
    )
    assert "kim chose 3" in p.status()["overruled"][FIRST]
    assert "kim chose 3" in p.page("lou", FIRST)["overruled"]
    p.decide("lou", FIRST, "2")
    assert (p.released()[0][FIRST], p.status()["overruled"]) == (["2"], {})


def test_neither_a_clone_nor_a_revoked_link_changes_what_a_release_waits_for(p):
    p.ask("lou", "twice", share=100)
    for name, item in ("lou", FIRST), ("lou", SECOND), ("kim", THIRD):
        p.decide(name, item, "1")
    p.ok("invite", "lou", "--revoke")
    for copy in p, p.cloned("q"):
        assert f"yet to decide 1 item ({THIRD})" in copy.error(
            "adjudicate", "--final", "-o", "../r"
        )


def test_every_note_reaches_the_result_and_the_release(p):
    p.decide("kim", FIRST, "1")
    again = p.deal("A goose by the bank.", "--plant", 1, name="b.txt")
    steps = [
        lambda: edit(again / "bob.xlsx", {FIRST: {"sense": "3", "note": "planted"}}),
        lambda: p.note("ann", 1, "browser"),
        lambda: edit(p.batch / "ann.xlsx", {SECOND: {"sense": "3"}}),
        lambda: p.decide("ann", 1, "2"),
        lambda: p.note("ann", 2, "undone"),
        lambda: p.ask("ann", "undo", action=p.decide("ann", 2, "3")["undo"]),
    ]
    for step in steps:
        step()
        records = p.settled()
    notes = [(FIRST, "bob", "planted"), (SECOND, "ann", "browser"), (THIRD, "ann", "undone")]
    assert [(i, n["who"], n["note"]) for i, r in records.items() for n in r["notes"]] == notes
    assert [(r["item"], r["who"], r["note"]) for r in p.released()[2] if r["note"]] == notes


def test_a_note_that_comes_with_an_answer_is_listed(p):
    p.decide("bob", 0, "1")
    p.note("bob", 0, "or is it?")
    edit(p.batch / "ann.xlsx", {SECOND: {"note": "hard"}})
    assert sorted(p.listed("lou", "noted")) == p.status()["open"]["noted"] == [FIRST, SECOND]


def test_a_note_in_the_browser_does_not_fix_the_workbooks_answer(p):
    p.note("ann", 0, "hm")
    edit(p.batch / "ann.xlsx", {FIRST: {"sense": "3"}})
    record = p.settled()[FIRST]
    assert (record["answers"]["ann"], record["rationales"]) == ({"3": 1}, {"ann": "hm"})


@pytest.mark.parametrize("is_stale", [False, True])
def test_an_answer_given_again_stands_over_a_workbook_that_the_server_has_not_read(p, is_stale):
    page = p.page("ann", 0)
    p.decide("ann", 0, "3")
    page = page if is_stale else p.page("ann", 0)
    edit(p.batch / "ann.xlsx", {FIRST: {"sense": "2"}})
    undo = [p.choose("ann", page, "3").json["undo"] for _ in range(2)]  # a double click
    assert (undo[0], p.settled()[FIRST]["answers"]["ann"]) == (undo[1], {"3": 1})
    p.ask("ann", "undo", action=undo[0])
    assert p.settled()[FIRST]["answers"]["ann"] == {"2": 1}


@pytest.mark.parametrize("name", ["lee.xlsx", "lee.csv"])
def test_typing_the_old_value_back_takes_an_edit_back(p, name):
    p.ok("adjudicate", "-o", sheet := p.root / "reviews" / name)
    before = next(row["sense"] for row in rows_of(sheet) if row["item"] == FIRST)
    for cells, expected in [
        ({"sense": "3", "note": "surely"}, ("reviewed", "3", 1)),
        ({"sense": before, "note": ""}, ("adjudicated", before, 0)),
        ({"sense": "3", "note": "surely"}, ("reviewed", "3", 1)),
    ]:
        edit(sheet, {FIRST: cells})
        record = p.settled()[FIRST]
        assert (record["status"], record["sense"], len(record["notes"])) == expected


@pytest.mark.parametrize("name", ["lee.xlsx", "lee.csv"])
def test_an_older_copy_of_a_sheet_is_named_and_undoes_nothing(p, name):
    p.ok("adjudicate", "-o", sheet := p.root / "reviews" / name)
    older = shutil.copy2(sheet, name)
    edit(sheet, {FIRST: {"sense": "3"}, SECOND: {"sense": "3"}})
    assert len(reviews(p)) == 2
    shutil.copy2(older, sheet)
    assert (len(reviews(p)), "an older copy" in p.status()["warnings"][0]) == (2, True)


def test_a_workbook_that_was_filled_in_apart_takes_nothing_back(new):
    p = new("land", "money", "row")
    book = p.deal(STORY) / "bob.xlsx"
    blank = shutil.copy(book, "blank.xlsx")
    edit(book, {FIRST: {"sense": "1", "note": "hm"}, SECOND: {"sense": "2"}})
    p.settled()
    edit(shutil.copy(blank, book), {THIRD: {"sense": "3"}})
    for _ in range(2):
        assert [r["sense"] for r in p.settled().values()] == ["1", "2", "3"]
    assert f"still stands: bob's edit of {FIRST}" in p.status()["warnings"][0]
    edit(book, {THIRD: {"sense": ""}, FIRST: {"sense": "2"}})
    assert p.settled()[FIRST]["sense"] == "2"


@pytest.mark.parametrize(
    ("first", "row", "expected"),
    [
        ("lou", FIRST, {FIRST: ("lou", "3")}),
        ("kim", FIRST, {}),
        ("kim", SECOND, {FIRST: ("kim", "3"), SECOND: ("lee", "1", "2")}),
    ],
)
def test_one_reviewers_copy_of_a_sheet_takes_back_nothing_of_anothers(p, first, row, expected):
    p.ok("adjudicate", "-o", sheet := p.root / "reviews/disputes.xlsx")
    blank = shutil.copy(sheet, "blank.xlsx")
    edit(sheet, {FIRST: {"sense": "3", "reviewer": first}})
    p.settled()
    edit(shutil.copy(blank, sheet), {row: {"sense": "1 2", "reviewer": "lee"}})
    assert [reviews(p), reviews(p)] == [expected] * 2


def test_every_row_of_a_workbook_can_be_typed_back_with_its_signature(p):
    p.ok("adjudicate", "-o", sheet := p.root / "reviews/lee.xlsx")
    before = {row["item"]: row for row in rows_of(sheet)}
    edit(sheet, {item: {"sense": "3", "reviewer": "lee"} for item in before})
    assert len(reviews(p)) == 3
    edit(sheet, before)
    assert reviews(p) == {}


def test_several_rows_of_a_csv_sheet_are_taken_back_by_their_status(p):
    p.ok("adjudicate", "-o", sheet := p.root / "reviews/lee.csv")
    before = {row["item"]: row | {"status": "open"} for row in rows_of(sheet)}
    edit(sheet, {item: {"sense": "3"} for item in before})
    assert len(reviews(p)) == 3
    edit(sheet, before)
    assert reviews(p) == {}


def test_a_look_at_an_older_commit_leaves_nothing_in_gits_way(p):
    p.cloned("q")
    p.decide("kim", FIRST, "1")
    p.commit()
    p.git("checkout", "HEAD~1")
    assert "another branch" in p.status()["why"]
    p.git("checkout", "main")
    assert (p.status()["warnings"], p.git("status", "--short")) == ([], "")


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[:-20],
    "replaced by an older one": lambda data: b"".join(data.splitlines(True)[:2]),
    "replaced by something else": lambda data: b"PK\3\4\xff\n" * 3,
    "mistyped": lambda data: data.replace(b"reviewed", b"Reviewed"),
    "deleted": lambda data: None,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_loss_is_named_and_stops_a_release_until_it_is_mended_or_accepted(p, damage):
    def lose():
        log.unlink() if (left := DAMAGE[damage](whole)) is None else log.write_bytes(left)

    for item in FIRST, SECOND, THIRD:
        p.decide("kim", item, "1")
    [log] = p.root.glob("logs/kim-*.jsonl")
    whole = log.read_bytes()
    lose()
    assert log.name in p.ask("kim", "queue")["warnings"][0]
    assert log.name in p.send("lou", "export", format="zip").json["error"]
    assert log.name in p.status()["why"]
    assert log.name in p.error("adjudicate", "--final", "-o", "../release")
    p.note("kim", FIRST, "meanwhile")
    log.write_bytes(whole)
    assert (len(p.released("--final")[2]), p.ask("kim", "queue")["warnings"]) == (4, [])
    lose()
    p.ok("adjudicate", "--accept-loss")
    for item in FIRST, SECOND, THIRD:
        p.decide("kim", item, "3")
    assert list(p.released("--final")[0].values()) == [["3"]] * 3


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_a_last_line_that_was_never_confirmed_is_passed_over(p, end):
    p.decide("kim", FIRST, "1")
    [log] = p.root.glob("logs/kim-*.jsonl")
    log.write_bytes(log.read_bytes().replace(b"\n", end) + b'{"status": "revi')
    assert p.status()["warnings"] == []
    p.decide("kim", SECOND, "2")
    assert (reviews(p), p.status()["warnings"]) == ({FIRST: ("kim", "1"), SECOND: ("kim", "2")}, [])


def test_a_review_outlasts_its_key_file_and_its_items_absence(new):
    p, rows = new(), [[1, "The bank of a river", "bank", 1, 2], [2, "Any bank", "bank", 1, 2]]

    def answers(*rows):
        write_csv(p.root / "annotations/t.csv", [["item", "text", "lemma", "a", "b"], *rows])
        return reviews(p)

    (keys := p.root / "reviews/lee.key.txt").write_text(f"1 {KEY['row']}\n2 {KEY['row']}\n")
    both = answers(*rows)
    keys.unlink()
    assert (len(both), len(answers(rows[0])), answers(*rows)) == (2, 1, both)


def test_the_page_says_who_changed_the_word_and_the_word_follows_the_decision(real_cli, wordnet):
    p = Copy.made(real_cli, wordnet, "p")
    (p.root / "annotations/a.txt").write_text("She sang well.")
    p.ok("tasks", "--annotators", "ann,bob", "--words", "well")
    p.ask("ann", "correct", id=p.page("ann", 0)["id"], lemma="well", pos="n")
    p.decide("ann", 0, "well%1:06:00::")
    p.decide("bob", 0, "well%4:02:00::")
    [item] = p.listed("lou")
    assert p.page("lou", item)["corrections"] == [
        {"who": "ann", "from": ["well", "r"], "to": ["well", "n"]}
    ]
    for key, tag in ("well%4:02:00::", "ADV"), ("well%1:06:00::", "NOUN"):
        p.decide("lou", item, key)
        assert p.released("--final")[0] == {item: [key]}
        assert f'id="{item}" lemma="well" pos="{tag}"' in (p.release / "corpus.xml").read_text()


def test_a_release_has_every_answer_as_it_was_given(p):
    p.decide("kim", FIRST, "1")
    again = p.deal("A goose by the bank.", "--plant", 1, name="b.txt")
    edit(again / "bob.xlsx", {FIRST: {"sense": "3"}})
    p.settled()
    write_senses(p.root, ["row", "land", "firm", "building"], {"firm": 2, "building": 2})
    columns = "annotator", "senses", "as given", "repeated in"
    assert [[row[c] for c in columns] for row in p.released()[1] if row["item"] == FIRST] == [
        ["ann", "2", "1", ""],
        ["bob", "2", "2", ""],
        ["bob", "1", "3", "batch2"],
    ]


def test_a_second_text_with_the_same_name_is_dealt(p):
    batch = p.deal("The bank of the stream. Money in the bank.")
    assert [row["text"] for row in rows_of(batch / "ann.xlsx")] == ["The bank of the stream."]
    p.decide("ann", 3, "3")
    assert [r["answers"]["ann"] for r in p.settled().values()] == [{"1": 1}] * 3 + [{"3": 1}]
