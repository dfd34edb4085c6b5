"""A folder that remembers: its batches, its settings, its reviews and its corrections."""

import json
import os
import shutil
from pathlib import Path

import pytest

import samples
import ssi
from helpers import spawn, table
from mini import KEY
from spreadsheets import edit, rows_of

RIVER, MONEY = "The bank of a river", "Money in the bank"


def outcomes(records):
    return {item: (r["status"], r["senses"], r["confidence"]) for item, r in records.items()}


def test_status_says_which_command_comes_next(project):
    assert project.status()["next"].startswith("ssi tasks TEXT")
    assert "holds no answers" in project.error("adjudicate")
    project.batch("a.csv", [1, RIVER, 1, 2], [2, MONEY, 2, 2])
    steps = [project.status()["next"]]
    assert ["[bank]" in project.ok("adjudicate").out for _ in range(2)] == [True, False]
    steps.append(project.status()["next"])
    Path("reviews/kim.txt").write_text("1 1\n")
    status = project.status()
    assert [*steps, status["next"]] == [
        "ssi adjudicate",
        "ssi review",
        "ssi adjudicate --final -o release",
    ]
    assert (status["reviewed"], status["agreement"]["pairwise"]["value"]) == (1, 50)
    for command in "check", "agreement", "report", "diff", "status":
        project.ok(command)
    os.chdir("annotations")
    project.ok("adjudicate", "--final", "-o", "../release")
    assert Path("../release/gold.key.txt").read_text() == f"1 {KEY['shore']}\n2 {KEY['lender']}\n"


def test_earlier_decisions_hold_and_reviews_teach_the_next_batch(project):
    rows = [[f"x{k}", f"A bank {k}", 1 + k % 3, 1 + (k + 1) % 3] for k in range(90)]
    project.batch("one/t.csv", *rows[:60])
    first = project.settled()
    assert project.settled() == first
    Path("reviews/kim.key").write_text("".join(f"{id_} {bob}\n" for id_, *_, bob in rows[:50]))
    project.batch("two/t.csv", *rows[60:])
    second = project.settled()
    assert all(outcomes(second)[id_] == outcomes(first)[id_] for id_, *_ in rows[50:60])

    def bobs(records, some):
        return sum(records[id_]["sense"] in records[id_]["answers"]["bob"] for id_, *_ in some)

    assert bobs(first, rows[:30]) < 25 < bobs(second, rows[60:])
    assert (second["x0"]["batch"], second["x89"]["batch"]) == ("one", "two")
    assert project.settled() == second


def test_batches_may_use_the_same_ids_and_file_names(project):
    for batch, text in ("b1", RIVER), ("b 2", MONEY):
        Path("annotations", batch, "annotators").mkdir(parents=True)
        rows = f"item,document,sentence,text,lemma\n1,d,s1,{text},bank\n"
        Path("annotations", batch, "corpus.csv").write_text(rows)
        for name in "ann", "bob":
            Path("annotations", batch, "annotators", f"{name}.key.txt").write_text(
                f"1 {len(batch) - 1}\n"
            )
    for junk in "README.md", ".DS_Store", "~$corpus.xlsx", "notes.pdf":
        Path("annotations/b1", junk).write_text("nothing")
    found = {
        r["text"]: (r["item"], list(r["answers"]), r["sense"]) for r in project.settled().values()
    }
    assert sorted(found.values()) == [
        ("1", ["ann", "bob"], KEY["shore"]),
        ("b_2.1", ["ann", "bob"], KEY["lender"]),
    ]


@pytest.mark.parametrize("write", [samples.raganato, samples.a_table_each, samples.inception_zip])
def test_todays_files_become_a_project_by_being_moved(project, write):
    os.chdir("..")
    files = write()
    Path("kim.key").write_text("d.s0.t5 bank#n#3\n" if write is samples.raganato else "")
    reviews = ["--decisions", "kim.key"] * (write is samples.raganato)
    before = project.records("adjudicate", *files, *samples.PLAIN, *reviews, "--trust", "ann=0.9")
    Path("p/annotations/first").mkdir()
    for file in files:
        shutil.move(file, "p/annotations/first")
    shutil.move("records.jsonl", "p/result.jsonl")
    os.chdir("p")
    Path("ssi.toml").write_text("")
    after = project.settled()
    assert outcomes(after) == outcomes(before)
    assert [r["review"] for r in after.values()] == [r["review"] for r in before.values()]


def test_a_project_can_be_moved_and_a_review_then_changed(project):
    project.batch("a.csv", [1, RIVER, 1, 2])
    Path("reviews/kim.key").write_text("1 1\n")
    project.settled()
    os.chdir(shutil.move(Path.cwd(), Path.cwd().with_name("moved")))
    assert str(Path.cwd().parent) not in "".join(p.read_text() for p in Path().glob("*.*[ln]"))
    Path("reviews/kim.key").write_text("1 3\n")
    assert outcomes(project.settled())["1"] == ("reviewed", [KEY["row"]], None)


def test_reviews_outlast_a_file_that_is_taken_away_for_a_while(project):
    project.batch("a.csv", [1, RIVER, 1, 2])
    project.batch("b.csv", [2, MONEY, 1, 2])
    Path("reviews/kim.key").write_text("1 3\n")
    project.settled()
    Path("reviews/kim.key").unlink()
    shutil.move("annotations/a.csv", ".")
    assert list(project.settled()) == ["2"]
    shutil.move("a.csv", "annotations")
    assert project.settled()["1"]["senses"] == [KEY["row"]]


def test_a_setting_holds_until_it_is_deleted_and_an_option_on_a_copy_changes_nothing(project):
    def method(*options):
        return project.settled(*options)["1"]["signature"]["method"]

    project.batch("a.csv", [1, RIVER, 1, 2])
    usual = Path("ssi.toml").read_text()
    Path("ssi.toml").write_text(f'{usual}method = "majority"\n')
    assert [method(), method("--method", "sum", "-o", "sum.jsonl")] == ["majority"] * 2
    assert json.loads(Path("sum.jsonl").read_text())["signature"]["method"] == "sum"
    Path("ssi.toml").write_text(usual)
    assert [method(), method("--method", "sum"), method()] == ["combined", "sum", "sum"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lexicn = 'x'", "is it 'lexicon'?"),
        ("method = majority", "not TOML"),
        ("trust = 0.9", "{ ann = 0.95 }"),
        ("inventory = 'gone.csv'", "gone.csv"),
        ("format = 2", "upgrade"),
    ],
)
def test_a_slip_in_the_settings_is_named(project, line, message):
    Path("ssi.toml").write_text(line)
    assert message in project.error("status")


def test_what_ssi_decided_cannot_come_back_as_a_persons_work(project):
    project.batch("a.csv", [1, RIVER, 1, 2])
    assert "a person's reviews" in project.error("adjudicate", "-o", "reviews/out.key.txt")
    assert "annotators' answers" in project.error("adjudicate", "-o", "annotations/out.csv")
    assert "project already" in project.error("init")
    project.ok("adjudicate", "-o", "reviews/lee.xlsx")
    project.ok("adjudicate", "--share", "2/2", "-o", "reviews/empty.xlsx")
    assert not rows_of("reviews/empty.xlsx")
    assert not project.settled()["1"]["review"]


def test_a_sentence_is_corrected_in_one_place(project):
    Path("s.txt").write_text("We sat on teh bnak by the bank of the river. A bass sang.")
    project.ok("tasks", "s.txt", "--annotators", "ann,bob")
    books = [f"annotations/batch1/{name}.xlsx" for name in ("ann", "bob")]
    bank, river, bass = (row["item"] for row in rows_of(books[0]))
    for book in books:
        edit(book, {item: {"sense": "1"} for item in (bank, river, bass)})
    Path("reviews/kim.key").write_text(f"{river} 1\n")
    project.settled()
    mended = "Once we sat on the grass by the bank of the river."
    edit(books[1], {bank: {"text": mended}})
    records = project.settled()
    assert [(records[i]["text"], records[i]["word"]) for i in (bank, river)] == [
        (mended, "bank"),
        (mended, "river"),
    ]
    os.utime("reviews/kim.key")
    assert project.settled()[river]["reason"].startswith("the sentence changed")

    project.ok("adjudicate", "-o", "reviews/lee.xlsx")
    edit("reviews/lee.xlsx", {bass: {"text": "A bass sang low.", "sense": "2"}})
    project.ok("correct", river, "We sat by the bank of the river.")
    records = project.settled()
    assert (records[bass]["status"], records[bass]["text"]) == ("reviewed", "A bass sang low.")
    assert records[bank]["text"] == "We sat by the bank of the river."
    assert "not clear which 'bank'" in project.error("correct", bank, "We sat by the river.")
    project.ok("correct", river, mended)
    assert project.settled()[bank]["text"] == mended
    edit(books[0], {river: {"text": "We sat by a bank of a river."}})
    assert "corrected in another way at" in project.error("status")


def test_corrections_may_be_typed_in_a_spreadsheet(project):
    project.batch("a.csv", [1, "A  bank, teh one", 1, 1])
    rows = "Typos\nafter;why;before\nA bank, the one;a slip; A\xa0bank, teh one\nA bass;;A bas\n"
    Path("corrections.csv").write_text(rows)
    assert "line 4: the project has no such sentence" in project.ok("adjudicate").err
    assert project.settled()["1"]["text"] == "A bank, the one"
    project.ok("correct", 1, "A bank, the only one")
    assert project.settled()["1"]["text"] == "A bank, the only one"
    assert Path("corrections.csv").read_text() == rows


def test_commands_at_once_deal_nothing_twice(graph, cli):
    cli.ok("init", "--lexicon", "wordnet")
    table("annotations/t.csv", ("A bank", {"bank": "12"}), ("A river", {"river": "11"}))
    Path("s.txt").write_text("The bank of the river. The bank lent money. A bank of switches.")
    deal = ["tasks", "s.txt", "--annotators", "a,b", "--words", "bank", "--per-word", 1]
    settle = ["adjudicate", "--method", "majority"]
    running = [spawn(*command, cwd=Path.cwd()) for command in (deal, settle, deal, settle)]
    assert [process.finish().code for process in running] == [0] * 4
    dealt = [rows_of(path)[0]["item"] for path in Path("annotations").glob("*/a.xlsx")]
    assert len(set(dealt)) == 2
    assert cli("status", "--json").json["open"]["disputes"] == ["bank1"]


def test_python_does_the_same(memory, tmp_path):
    ssi.Project.init(tmp_path / "p")
    project = ssi.Project(tmp_path / "p" / "reviews", memory, without=["gloss-similarity"])
    (text := tmp_path / "s.txt").write_text("The bank of teh river.")
    batch = project.tasks(text, annotators=["ann", "bob"], words=["bank"])
    for name, sense in ("ann", "1"), ("bob", "2"):
        edit(batch.folder / f"{name}.xlsx", {"s.s1.t1": {"sense": sense}})
    project.correct("s.s1.t1", "The bank of the river.")
    [decision] = project.adjudicate()
    assert (decision.sense.key, project.status()["next"]) == (KEY["shore"], "ssi review")
    with pytest.raises(ssi.InputError, match="not final"):
        project.adjudicate(final=True)
    (project.folder / "reviews" / "kim.key").write_text("s.s1.t1 3\n")
    assert [change.cause for change in project.diff()] == ["a review"]
