"""What `ssi tasks` deals, and to whom."""

import json
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

from mini import KEY
from spreadsheets import edit, rows_of

TEXTS = {
    "one.txt": "The bank of the river. A bass by the bank. The bank lent money to the choir.",
    "two.txt": "Geese on the bank. A bass sang in the choir.",
}
DEAL = ["tasks", *TEXTS, "--annotators", "ann,bob"]


@pytest.fixture(autouse=True)
def texts(project):
    for name, text in TEXTS.items():
        Path(name).write_text(text)


def words(batch, name="ann"):
    return Counter(row["lemma"] for row in rows_of(f"annotations/{batch}/{name}.xlsx"))


def answer(batch, *names, sense="1"):
    for path in (f"annotations/{batch}/{name}.xlsx" for name in names):
        edit(path, {row["item"]: {"sense": sense} for row in rows_of(path)})


def test_only_the_words_and_uses_that_are_asked_for_are_dealt_and_none_twice(project):
    done = project.ok(*DEAL, "--words", "banks,goose#n,cloud", "--per-word", 3)
    assert (words("batch1"), "of cloud" in done.err) == ({"bank": 3, "goose": 1}, True)
    project.ok("tasks", *TEXTS, "--ambiguous")
    assert words("batch2", "bob") == {"bank": 1, "bass": 2}
    assert "no item is left" in project.error(*DEAL, "--ambiguous")
    assert project.status()["waiting_for"] == ["ann", "bob"]


def test_a_text_among_the_annotations_is_dealt_with_the_guidelines(project):
    Path("two.txt").rename("annotations/two.txt")
    Path("guidelines.md").write_text("# Rules\n=Take the commonest sense")
    project.ok("tasks", "--annotators", "ann")
    book = openpyxl.load_workbook("annotations/batch1/ann.xlsx")
    assert list(book["guidelines"].values) == [("# Rules",), ("=Take the commonest sense",)]
    answer("batch1", "ann")
    assert len(project.settled()) == 4


@pytest.mark.parametrize("is_deleted", [False, True])
def test_an_absent_annotators_tasks_go_to_those_who_lack_them(project, is_deleted):
    project.ok("tasks", *TEXTS, "--annotators", "ann,bob,cy")
    answer("batch1", "ann", "bob")
    project.settled()
    if is_deleted:
        Path("annotations/batch1/cy.xlsx").unlink()
    assert project.status()["next"] == "ssi tasks --reassign cy"
    project.ok("tasks", "--reassign", "cy")
    assert project.status()["waiting_for"] == ["ann", "bob"]
    answer("batch2", "ann", "bob")
    assert {tuple(record["answers"]) for record in project.settled().values()} == {("ann", "bob")}
    assert "no unanswered tasks" in project.error("tasks", "--reassign", "cy")


def test_one_batchs_gold_is_planted_in_the_next_and_stays_as_it_was(project):
    project.ok("tasks", "one.txt", "--annotators", "ann,bob", "--words", "bank")
    answer("batch1", "ann", "bob")
    Path("reviews/kim.key").write_text("one.s3.t1 2\n")
    project.ok("tasks", "two.txt", "--words", "bass", "--annotators", "ann,cy", "--plant", 1)
    assert words("batch2") == words("batch2", "cy") == {"bank": 1, "bass": 1}
    answer("batch2", "ann", sense="2")
    answer("batch2", "cy")
    assert "cy 0 of 1, ann 1 of 1" in project.ok("adjudicate").err
    planted = project.settled()["one.s3.t1"]
    assert (planted["review"]["who"], list(planted["answers"]["ann"])) == (
        "kim.key",
        [KEY["shore"]],
    )
    Path("reviews/kim.key").write_text("one.s3.t1 3\n")
    assert project.settled()["one.s3.t1"]["senses"] == [KEY["row"]]


def test_an_annotator_can_say_that_a_word_is_no_target(project):
    project.ok(*DEAL, "--words", "bass")
    *senses, _, no_target = next(
        openpyxl.load_workbook("annotations/batch1/ann.xlsx")["SSI senses"].values
    )
    assert senses[1].startswith("a fish of rivers")
    answer("batch1", "ann", sense=no_target)
    edit(
        "annotations/batch1/bob.xlsx",
        {"one.s2.t1": {"sense": "not a target"}, "two.s2.t1": {"sense": senses[2]}},
    )
    assert [r["status"] for r in project.settled().values()] == ["agreed", "adjudicated"]
    Path("reviews/kim.key").write_text("two.s2.t1 2\n")
    project.ok("adjudicate", "--final", "-o", "release")
    assert Path("release/gold.key.txt").read_text() == f"two.s2.t1 {KEY['voice']}\n"
    assert Path("release/corpus.xml").read_text().count("<instance") == 1


def test_label_studios_tasks_remember_their_batch_their_senses_and_their_annotator(
    project, monkeypatch
):
    monkeypatch.chdir("..")
    Path("own.csv").write_text('sense,lemma,pos,definition\n1,bank,n,a firm\n"2, b",bank,n,land\n')
    options = ["--inventory", "own.csv", "--words", "bank", "--format", "label-studio"]
    project.ok("tasks", "p/two.txt", "--annotators", "ann,bob", *options, "-o", "spring")
    for place, name in enumerate(["ann", "bob"]):
        [task] = json.loads(Path(f"spring/{name}.json").read_text())
        value = {"choices": [task["data"]["options"][place]["alias"]]}
        result = {"from_name": "sense", "to_name": "text", "type": "choices", "value": value}
        task |= {"id": 1, "annotations": [{"completed_by": 1, "result": [result]}]}
        Path(f"export{place}.json").write_text(json.dumps([task]))
    [record] = project.records("adjudicate", "export0.json", "export1.json").values()
    assert (record["batch"], record["answers"]) == ("spring", {"ann": {"1": 1}, "bob": {"2, b": 1}})
    assert {candidate["gloss"] for candidate in record["candidates"]} == {"a firm", "land"}


@pytest.mark.parametrize(
    "text",
    [
        "Il musicista suona il bass in una sala piena di gente, e una donna legge il programma.",
        "Le chat est sur la table et il mange du pain dans la bank.",
        "Der Hund lief in den Park und die Kinder spielten an der Bank. Es war ein warmer Tag.",
    ],
)
def test_a_text_in_another_language_is_refused(project, text):
    Path("two.txt").write_text(text)
    assert "two is not in the language of WordNet" in project.error(*DEAL)
    project.ok(*DEAL, "--language", "en")


def test_a_plant_leaves_the_first_votes_whatever_the_batches_are_called(project):
    project.batch("pilot/t.csv", [1, "The bank of a river", 1, 1])
    project.ok("tasks", "two.txt", "--words", "bass", "--annotators", "ann,bob", "--plant", 1)
    answer("batch2", "ann", "bob", sense="2")
    assert "ann 0 of 1" in project.ok("adjudicate").err
    first = project.settled()["1"]
    assert (first["status"], first["senses"], first["batch"]) == ("agreed", [KEY["shore"]], "pilot")


def test_answers_that_leave_a_table_are_kept_in_the_earlier_result(project):
    project.batch("t.csv", [1, "The bank of a river", 1, 2])
    project.settled()
    project.batch("t.csv", [1, "The bank of a river", 1, ""])
    assert "in no file now (1 of bob's)" in project.ok("adjudicate").err
    assert "bob" in Path("result.old1.jsonl").read_text()


def test_a_workbook_saved_over_another_loses_nothing_and_a_filled_down_text_is_refused(project):
    project.ok("tasks", "one.txt", "--annotators", "ann,bob")
    answer("batch1", "ann", "bob")
    project.settled()
    project.ok("tasks", "two.txt")
    answer("batch2", "ann")
    Path("annotations/batch2/ann.xlsx").replace("annotations/batch1/ann.xlsx")
    assert all("ann" in record["answers"] for record in project.settled().values())
    book = "annotations/batch1/bob.xlsx"
    edit(book, {rows_of(book)[0]["item"]: {"text": "Nobody knew this bank would fail so soon."}})
    assert "as a fill-down does" in project.error("status")
