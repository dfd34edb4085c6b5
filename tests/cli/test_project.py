"""A project's steps, through the commands."""

import json
import shutil
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

from helpers import Site, table, write_csv
from mini import KEY
from spreadsheets import edit, rows_of, work_in_libreoffice

PLAIN = ["--without", "gloss-similarity"]
FIRST = "We sat on the bank of the river. The bank lent us money. A bass sang in the choir."
SECOND = "A goose stood on the bank. We caught a bass."


def answer(folder, **given):
    """Each annotator takes the first sense, but for the words that are given."""
    for path in Path(folder).glob("*.xlsx"):
        own = given.get(path.stem, {})
        edit(path, {row["item"]: {"sense": own.get(row["word"], "1")} for row in rows_of(path)})


def review(*arguments, decide):
    """`decide` gives senses and a note for each item of the queue, or nothing to skip it."""
    site = Site("review", *arguments, *PLAIN)
    try:
        items = [site.get("item", id=row["id"]) for row in site.get("queue")["queue"]]
        for item in items:
            if choice := decide(item):
                site.post("note", id=item["id"], note=choice[1])
                site.post("decide", id=item["id"], senses=choice[0], revision=item["revision"])
    finally:
        site.kill()
    return {item["id"]: item for item in items}


def test_a_whole_project(graph, cli):
    Path("one.txt").write_text(FIRST)
    Path("two.txt").write_text(SECOND)
    Path("known").write_text("one.s2.t2 money#n#1")
    people = ["--annotators", "ann,bob,cy", "--overlap", "3"]
    cli.ok("tasks", "one.txt", *people, "--known", "known", "-o", "batch1")
    answer("batch1", bob={"bank": "2", "bass": "2"}, cy={"money": "NOTA"})
    assert "cy 0 of 1" in cli.ok("adjudicate", "batch1", *PLAIN, "-o", "first.jsonl").err

    kim = ["--reviewer", "kim", "--decisions", "kim.jsonl"]
    kims = review("first.jsonl", "--share", "1/2", *kim, decide=lambda i: (["1"], f"on {i['id']}"))
    cli.ok("adjudicate", "first.jsonl", *PLAIN, "--share", "2/2", "--disputes", "-o", "lee.xlsx")
    assert (sorted(kims), [row["item"] for row in rows_of("lee.xlsx")]) == (
        ["one.s1.t1", "one.s2.t1"],
        ["one.s3.t1"],
    )
    work_in_libreoffice("lee.xlsx", {"one.s3.t1": [2, "a singer"]})
    Path("max.txt").write_text("one.s2.t1 bank#n#2")

    cli.ok("tasks", "two.txt", *people, "-o", "batch2")
    answer("batch2", cy={"bank": "3"})
    for path in Path("batch1").glob("*.xlsx"):
        corrected = {"text": "We sat on the bank of a river."}
        edit(path, {"one.s1.t1": corrected, "one.s1.t2": corrected})
    reviewed = [x for name in ("kim.jsonl", "lee.xlsx", "max.txt") for x in ("--decisions", name)]
    again = ["batch1", "batch2", *PLAIN, "--previous", "first.jsonl", *reviewed]
    cli.ok("adjudicate", *again, "-o", "second.jsonl")
    changes = cli("diff", "first.jsonl", "second.jsonl", "--json").json
    assert {c["item"]: c["cause"] for c in changes if c["cause"] != "added"} == {
        "one.s1.t1": "the sentence changed",
        "one.s2.t1": "reviewers left it open",
        "one.s3.t1": "a review",
    }
    assert "to review again" in cli.error(
        "adjudicate", "second.jsonl", *PLAIN, "--final", "-o", "release"
    )

    lead = ["--reviewer", "lead", "--decisions", "lead.jsonl"]
    right = {"one.s2.t1": (["2"], "it lends")}
    shown = review("second.jsonl", *lead, decide=lambda item: right.get(item["id"], (["1"], "")))
    assert [d["who"] for d in shown["one.s2.t1"]["decisions"]] == ["kim", "max.txt"]
    assert shown["one.s1.t1"]["decisions"][0]["text"] == "We sat on the bank of the river."
    sample = review("second.jsonl", "--spot-check", "2", *lead, decide=lambda _: (["1"], ""))
    assert not any(
        c["annotators"] or "suggestion" in i for i in sample.values() for c in i["candidates"]
    )

    done = cli.ok("adjudicate", "second.jsonl", *PLAIN, *lead[2:], "--final", "-o", "release")
    released = {
        (r["item"], r["who"], r["senses"] or r["note"]) for r in rows_of("release/reviews.csv")
    }
    assert {row for row in released if row[0] not in sample} == {
        ("one.s1.t1", "lead", KEY["shore"]),
        ("one.s1.t1", "kim", "on one.s1.t1"),
        ("one.s2.t2", "known answers", KEY["money"]),
        ("one.s2.t1", "lead", KEY["lender"]),
        ("one.s2.t1", "lead", "it lends"),
        ("one.s2.t1", "kim", "on one.s2.t1"),
        ("one.s3.t1", "lee.xlsx", KEY["voice"]),
        ("one.s3.t1", "lee.xlsx", "a singer"),
        ("two.s1.t2", "lead", KEY["shore"]),
    }
    assert f"one.s3.t1 {KEY['voice']}" in Path("release/gold.key.txt").read_text()
    report = Path("release/report.html").read_text()
    assert all("0 of 2 random items wrong" in text for text in (done.err, report))
    assert all(part in report for part in ["by batch", "batch2", "<svg", "a singer"])


@pytest.fixture
def corpus(core_cli):
    rows = [[f"t{k}", f"The bank of <river> {k}", "bank"] for k in range(60)]
    write_csv("corpus.csv", [["item", "text", "lemma", "old"], *([*row, "3"] for row in rows)])
    return ["tasks", "corpus.csv", "--annotators", "a,b,c"]


def test_tasks_are_dealt_evenly_and_known_items_are_unmarked(core_cli, corpus):
    Path("known").write_text("".join(f"t{k} bank#n#2\n" for k in range(60)))
    core_cli.ok(*corpus, "--known", "known", "--plant", "6", "-o", "out")
    hands = [rows_of(f"out/{name}.xlsx") for name in "abc"]
    dealt = Counter(row["item"] for hand in hands for row in hand)
    assert (Counter(dealt.values()), list(map(len, hands))) == ({2: 54, 3: 6}, [42] * 3)
    assert not any(row["sense"] or row["note"] for hand in hands for row in hand)
    assert "there already" in core_cli.error(*corpus, "-o", "out")
    answer("out", a={"bank": "2"})
    work_in_libreoffice("out/b.xlsx", {hands[1][0]["item"]: [3, "switches"]})
    Path("out/a.xlsx").rename("out/Copy of a (final).xlsx")
    assert "a 6 of 6" in core_cli.ok("adjudicate", "out", *PLAIN).err
    records = core_cli.records("adjudicate", *Path("out").glob("*.xlsx"), *PLAIN)
    assert list(records) == [f"t{k}" for k in range(60)]
    assert records[hands[1][0]["item"]]["rationales"] == {"b": "switches"}
    assert sum(record["status"] == "reviewed" for record in records.values()) == 6
    ratings = records["t0"]["measures"]["ratings"]
    assert ratings["a"]["accuracy"] > ratings["c"]["accuracy"]
    assert "annotator's answers" in core_cli.error("adjudicate", "corpus.csv", "-o", "out/c.xlsx")


@pytest.mark.parametrize("field", ["alias", "value"])
def test_label_studios_tasks_come_back(core_cli, corpus, field):
    core_cli.ok(*corpus, "--overlap", "3", "--format", "label-studio", "-o", "out")
    for user, name in enumerate("abc"):
        tasks = json.loads(Path(f"out/{name}.json").read_text())
        for number, task in enumerate(tasks):
            value = {"choices": [task["data"]["options"][user][field]]}
            result = {"from_name": "sense", "to_name": "text", "type": "choices", "value": value}
            task |= {"id": number, "annotations": [{"completed_by": user + 1, "result": [result]}]}
        Path(f"out/export-{name}.json").write_text(json.dumps(tasks))
    first = core_cli.records("adjudicate", "out", *PLAIN)["t0"]
    assert first["text"] == "The bank of <river> 0"
    assert [list(a) for a in first["answers"].values()] == [
        [KEY[s]] for s in ("shore", "lender", "row")
    ]


def test_a_blind_sheet_is_the_same_whatever_is_suggested(core_cli):
    table("t.csv", ("Money in a bank", {"bank": "112", "money": "111"}), ("A bass", {"bass": "12"}))
    sheets = []
    for method in "majority", "sum":
        core_cli.ok(
            "adjudicate", "t.csv", "--method", method, "--blind", "--disputes", "-o", "b.xlsx"
        )
        sheets.append([row | {"signature": ""} for row in rows_of("b.xlsx")])
    assert sheets[0] == sheets[1]
    edit("b.xlsx", {"bank1": {"sense": "2"}})
    records = core_cli.records("adjudicate", "t.csv", *PLAIN, "--decisions", "b.xlsx")
    assert [item for item, record in records.items() if record["review"]] == ["bank1"]


def batch(path, *documents):
    """Each document is its name, and the answers of a, b and c for each of its sentences."""
    rows = [
        [f"{name}{k}", name, f"{name}{k}", f"A bass {k} in a cloud", "bass", *answers]
        for name, sentences in documents
        for k, answers in enumerate(sentences)
    ]
    write_csv(path, [["item", "document", "sentence", "text", "lemma", "a", "b", "c"], *rows])


def outcomes(records):
    return {item: (r["senses"], r["confidence"]) for item, r in records.items()}


def test_a_new_batch_moves_no_old_decision(core_cli):
    old, new = ("old", ["112", "121", "111"]), ("new", ["122", "211", "222"] * 20)
    batch("t.csv", old)
    first = outcomes(core_cli.records("adjudicate", "t.csv", *PLAIN))
    shutil.copy("records.jsonl", "first.jsonl")
    batch("t.csv", ("old", ["112", "122", "111"]), new)
    assert outcomes(core_cli.records("adjudicate", "t.csv", *PLAIN))["old0"] != first["old0"]
    records = core_cli.records("adjudicate", "t.csv", *PLAIN, "--previous", "first.jsonl")
    assert [outcomes(records)[item] == first[item] for item in first] == [True, False, True]
    assert (records["old0"]["batch"], records["new0"]["batch"]) == ("1", "2")
    shutil.copy("records.jsonl", "second.jsonl")
    assert outcomes(core_cli.records("adjudicate", "second.jsonl", *PLAIN)) == outcomes(records)
    assert "the answers changed: c" in core_cli.ok("diff", "first.jsonl", "second.jsonl").out
    assert "JSON Lines" in core_cli.error("adjudicate", "t.csv", *PLAIN, "--previous", "t.csv")


def test_parts_that_hold_the_measures_give_what_one_run_would(core_cli):
    batch("t.csv", ("old", ["112", "121", "111"]))
    core_cli.ok("adjudicate", "t.csv", *PLAIN, "-o", "first.jsonl")
    x, y = ("x", ["122", "222"] * 9), ("y", ["211", "111", "212"] * 9)

    def run(*documents):
        batch("t.csv", *documents)
        held = ["--previous", "first.jsonl", "--hold"]
        return outcomes(core_cli.records("adjudicate", "t.csv", *PLAIN, *held))

    assert run(x) | run(y) == run(x, y)


def test_a_report_keeps_users_text_as_text(core_cli):
    rows = [[k, f"<script>{k} bank", "bank", 1, 1 + k % 2] for k in range(12)]
    write_csv("t.csv", [["item", "text", "lemma", "<b>$\\frac$", "李"], *rows])
    core_cli.ok("report", "t.csv", *PLAIN, "-o", "report.html")
    page = Path("report.html").read_text("utf-8")
    assert "50.0 (25.4 to 74.6)" in page  # Wilson's interval for 6 of 12
    assert not any(part in page for part in ["<script", "<b>$", "src="])


@pytest.mark.parametrize("again", [[], ["--inventory", "own.csv"]])
def test_a_projects_own_senses_go_out_and_come_back(core_cli, corpus, again):
    senses = [["edge, of water", "bank", "n", "land by a river"], ["money house", "bank", "n", ""]]
    write_csv("own.csv", [["sense", "lemma", "pos", "definition"], *senses])
    write_csv(
        "corpus.csv", [["item", "text", "lemma"], *([k, f"A bank {k}", "bank"] for k in range(40))]
    )
    write_csv("known.csv", [["item", "sense"], *([k, "money house"] for k in range(10))])
    core_cli.ok(
        *corpus, "--overlap", "3", "--inventory", "own.csv", "--known", "known.csv", "-o", "out"
    )
    edge, house, _, _ = next(openpyxl.load_workbook("out/a.xlsx")["SSI senses"].values)[1:]
    answer("out", a={"bank": house}, b={"bank": edge}, c={"bank": edge})
    records = core_cli.records("adjudicate", "out", *again, *PLAIN)
    assert [records["39"]["answers"][name] for name in "ab"] == [
        {"money house": 1},
        {"edge, of water": 1},
    ]
    ratings = records["0"]["measures"]["ratings"]
    assert ratings["a"]["accuracy"] > ratings["b"]["accuracy"]
    core_cli.ok("adjudicate", "out", *again, *PLAIN, "-o", "sheet.xlsx")
    edit("sheet.xlsx", {"39": {"sense": edge}})
    reviewed = core_cli.records("adjudicate", "sheet.xlsx", *again, *PLAIN)
    assert [item for item, r in reviewed.items() if r["review"]] == [*map(str, range(10)), "39"]
    core_cli.ok("report", "records.jsonl", *again, "-o", "report.html")
