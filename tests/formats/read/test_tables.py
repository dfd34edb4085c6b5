"""Who votes in a table, and what `ssi check` says of it."""

import json
import random
from pathlib import Path

import openpyxl
import pytest

import samples
import ssi
from helpers import write_csv
from mini import KEY
from samples import saved
from ssi.formats.read.collocations import word_pairs


def voters(*files, **options):
    return list(ssi.read(*files, **options).answers)


def test_a_column_is_no_annotator_only_by_its_whole_name(core_cli):
    people = ["Goldberg", "Timea", "Ann Gold", "A1", "3"]
    others = ["gold", "Gold sense", "consensus", "difficulty", "time (s)", "A1_confidence"]
    rows = [["item", "text", "lemma", *people, *others], ["i", "A bank", "bank", *"1" * 11]]
    table = write_csv("t.csv", rows)
    assert voters(table) == people
    assert ssi.read(table).answers["A1"]["i"].confidence == 1
    assert voters(table, annotators=["gold", "timea"]) == ["Timea", "gold"]
    assert "no 'Tim'" in core_cli.error("check", table, "--annotators", "Timea,Tim")


@pytest.mark.parametrize("totals", ["Total,,,2,2", ",Sum,,2,2", ",,,2,2", "% agreed,,,50%,"])
def test_a_row_of_totals_is_no_item(core_cli, totals):
    table = saved(
        "t.csv", f"item,text,lemma,a,b\n1,A bank,bank,1,2\ncount,Count it,count,1,1\n{totals}"
    )
    assert [token.item for _, token in ssi.read(table).items()] == ["1", "count"]


def test_a_hidden_sheet_is_named_and_has_no_vote(core_cli):
    sheets = {
        who: [[*samples.ABOUT, "sense"], *samples.rows(who=who[:3])]
        for who in ("ann", "bob", "bob (old)")
    }
    book = openpyxl.load_workbook(samples.workbook("t.xlsx", sheets))
    book["bob (old)"].sheet_state = "hidden"
    book.save("t.xlsx")
    assert voters("t.xlsx") == ["ann", "bob"]
    assert "hidden sheet bob (old)" in core_cli.ok("agreement", "t.xlsx").err


def test_columns_are_mapped(core_cli):
    table = saved("t.csv", "Satz,Wort,Wer,Wahl,text\nA bank,bank,a,1,remark\n")
    message = core_cli.error("check", table)
    assert "Satz, Wort, Wer, Wahl" in message
    assert "--column" in message
    mapped = [
        f"--column={pair}" for pair in ("text=Satz", "lemma=Wort", "annotator=Wer", "sense=Wahl")
    ]
    assert list(core_cli("check", table, *mapped, "--json").json["annotators"]) == ["a"]
    assert "no column 'Saz'" in core_cli.error("check", table, *mapped, "--column=text=Saz")
    assert "'txt' is none of" in core_cli.error("check", table, "--column=txt=Satz")


def test_an_encoding_is_named_and_never_guessed(core_cli):
    Path("t.csv").write_bytes("item,text,lemma,a\n1,A złoty bank,bank,1".encode("cp1250"))
    assert "line 2: not UTF-8" in core_cli.error("check", "t.csv")
    assert ssi.read("t.csv", encoding="cp1250").sentences[0].text == "A złoty bank"
    assert "no known encoding" in core_cli.error("check", "t.csv", "--encoding", "hex")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("item,text," + ",".join(f"c{k}" for k in range(1_999)), "limit of 2,000 columns"),
        (f"item,text,sense\n1,{'x' * 140_000},1", "line 2: a cell is over the limit"),
    ],
    ids=["columns", "cell"],
)
def test_a_limit_is_named_as_the_cause(core_cli, content, message):
    assert message in core_cli.error("check", saved("t.csv", content))


def test_ids_give_the_order_of_a_sorted_table(core_cli):
    rows = [[f"d.s{k}.t0", "d", f"Bank {k}", "bank", 1] for k in range(12)]
    shuffled = random.Random(0).sample(rows, len(rows))
    table = write_csv("t.csv", [["item", "document", "text", "lemma", "a"], *shuffled])
    assert [sentence.text for sentence in ssi.read(table).sentences] == [row[2] for row in rows]


def test_a_models_confidence_and_rationale_are_kept(core_cli):
    line = {
        "id": "d.s0.t5",
        "sense": KEY["shore"],
        "reasoning": "not bank#n#2",
        "confidence": "85%",
    }
    [answer] = (
        ssi.read(saved("llm.jsonl", json.dumps(line)), samples.corpus()).answers["llm"].values()
    )
    assert (answer.names, answer.confidence, answer.rationale) == (
        (KEY["shore"],),
        0.85,
        "not bank#n#2",
    )
    saved("kim.key", f"d.s0.t5 {KEY['lender']}")
    shown = core_cli.ok("adjudicate", "corpus.xml", "kim.key", "llm.jsonl", *samples.PLAIN).out
    assert "llm says: not bank#n#2" in shown


def test_that_no_sense_fits_can_win_and_reads_back(core_cli):
    table = saved(
        "t.csv", "item,text,lemma,pos,a,b,c\nw,A bank,bank,n,0,U,1\nx,Two banks,bank,n,P,1,1"
    )
    assert core_cli.records("adjudicate", table, *samples.PLAIN)["w"]["sense"] == "NOTA"
    decided = ["--decisions", saved("kim.key", "x NOTA"), *samples.PLAIN]
    found = core_cli.records("adjudicate", table, *decided)["x"]
    assert (found["status"], found["senses"]) == ("reviewed", [])


def test_a_result_is_reviewed_under_its_threshold_of_nought(core_cli, monkeypatch):
    served = []
    monkeypatch.setattr(
        "ssi_cli.commands.review.serve_pages", lambda engine, *_: served.append(engine)
    )
    core_cli.records("adjudicate", *samples.raganato(), "--method", "paper", "--threshold", "0")
    core_cli.ok("review", "records.jsonl")
    assert (served[0].settings.method, served[0].settings.threshold) == ("paper", 0)


def test_check_lists_every_dropped_odd_and_unreadable_answer(core_cli):
    keys = f"d.s0.t5 {KEY['river']}\nd.s0.t8 rivr\nd.s1.t1 bass#n#9\nelsewhere 1\nd.s1.t6 NOTA\n"
    done = core_cli("check", samples.corpus(), saved("kim.key", keys), "--json")
    found = json.loads(done.out)
    assert done.code == 2
    assert found["annotators"] == {"kim": {"answers": 2, "no_sense_fits": 1}}
    assert [[each["where"] for each in found[kind]] for kind in ("odd", "dropped")] == [
        ["kim.key, line 1"],
        ["kim.key, line 4"],
    ]
    assert [error[:15] for error in found["errors"]] == ["kim.key, line 2", "kim.key, line 3"]
    assert "kim.key, line 4" in core_cli("check", "corpus.xml", "kim.key").out


def test_annotators_with_nothing_in_common_are_told_so_first(core_cli):
    files = [saved(f"{who}.key", f"{who}-1 {KEY['shore']}") for who in "ab"]
    notices = core_cli.ok("adjudicate", *files, "--method", "majority").err
    assert notices.index("No item has two answers") < notices.index("Read 2 items")
    assert "a has a-1, and b has b-1" in notices


def test_only_a_header_is_dropped_from_pairs_of_words(core_cli, memory):
    inventory = ssi.Engine(memory).inventory()
    assert "line 1" in word_pairs(Path(saved("p.txt", "key word\nbank river")), inventory).notes[0]
    assert not word_pairs(Path(saved("p.txt", "word1 word2\nbank river")), inventory).notes


def test_a_sense_that_semcor_dropped_is_not_the_answer_that_none_fits(core_cli):
    copy = "<contextfile><s><wf pos=NN lemma=bank wnsn=0>bank</wf></s></contextfile>"
    found = core_cli("check", saved("d", copy), "--json").json
    assert [each["what"] for each in found["odd"]] == ["bank%0"]


def test_a_cell_that_is_merged_over_rows_counts_in_each(core_cli):
    header = ["item", "text", "lemma", "annotator", "sense"]
    book = openpyxl.Workbook()
    for row in ["A title"], header, ["i", "A bank", "bank", "ann", 1], [None] * 3 + ["bob", 2]:
        book.active.append(row)
    for merged in "A1:E1", "A3:A4", "B3:B4", "C3:C4":
        book.active.merge_cells(merged)
    book.save("t.xlsx")
    answers = ssi.read("t.xlsx").answers
    assert {name: own["i"].names for name, own in answers.items()} == {"ann": ("1",), "bob": ("2",)}


def test_a_formula_that_has_no_result_is_never_silently_empty(core_cli):
    def saved_with(answer, last=2, total="=COUNT(D2:D3)"):
        book = openpyxl.Workbook()
        book.active.append(["item", "text", "lemma", "ann", "bob", "same"])
        book.active.append(["i", "A bank", "bank", 1, answer, "=D2=E2"])
        book.active.append(["j", "A bass", "bass", 1, last, "=D3=E3"])
        book.active.append([total and "Total", None, None, total])
        book.save("t.xlsx")
        return "t.xlsx"

    assert "formula in E2; open" in core_cli.error("check", saved_with("=D2"))
    assert voters(saved_with(1)) == ["ann", "bob"]
    assert any("same (formulas with no stored result)" in n for n in ssi.read("t.xlsx").notes)
    assert "formula in E3; open" in core_cli.error("check", saved_with(1, "=D3", total=None))


def test_a_formula_with_no_result_in_a_sheet_of_ssis_own(core_cli):
    core_cli.ok("adjudicate", *samples.raganato(), "--method", "majority", "-o", "r.xlsx")
    before, book = ssi.read("r.xlsx").answers, openpyxl.load_workbook("r.xlsx")
    sense = 1 + [cell.value for cell in book.active[1]].index("sense")
    book.active.cell(book.active.max_row + 1, sense, "=COUNTA(A2:A9)")
    book.save("r.xlsx")
    assert ssi.read("r.xlsx").answers == before
    cell = book.active.cell(2, sense, "=A1")
    book.save("r.xlsx")
    assert f"formula in {cell.coordinate}; open" in core_cli.error("check", "r.xlsx")


def test_a_formula_with_no_result_names_no_annotator_of_a_task(core_cli):
    core_cli.ok("tasks", *samples.raganato(), "--annotators", "ann", "-o", "tasks")
    book = openpyxl.load_workbook("tasks/ann.xlsx")
    column = 1 + [cell.value for cell in book.active[1]].index("annotator")
    cell = book.active.cell(2, column, "=A1")
    book.save("tasks/ann.xlsx")
    assert f"formula in {cell.coordinate}; open" in core_cli.error("check", "tasks/ann.xlsx")
