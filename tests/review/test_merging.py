"""Reviewers' files, given back and merged."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import table
from mini import KEY
from spreadsheets import edit, rows_of, work_in_libreoffice
from ssi.support.files import write_text

RUN = ["adjudicate", "t.csv", "--method", "majority"]
RIVER = ("We sat on the bank of the river", {"bank": "112", "river": "111"})
CHOIR = ("A bass sang", {"bass": "122"})


@pytest.fixture
def ssi(core_cli):
    table("t.csv", RIVER, CHOIR)
    return core_cli


def standing(records):
    return {i: (r["review"]["who"], r["senses"]) for i, r in records.items() if r["review"]}


def keys(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return ["--decisions", name]


@pytest.mark.parametrize("sheet", ["out.csv", "out.xlsx"])
def test_edits_in_a_sheet_stand_and_are_not_overwritten(ssi, sheet):
    ssi.ok(*RUN, "-o", sheet)
    ssi.ok(*RUN, "-o", sheet)
    changes = {
        "bank1": {"sense": "3", "note": "- a row", "reviewer": "kim"},
        "river1": {"sense": "NOTA"},
        "bass2": {"note": "unsure"},
    }
    edit(sheet, changes, order=lambda row: row["text"])
    for given in [*RUN, "--decisions", sheet], ["adjudicate", sheet, *RUN[2:]]:
        records = ssi.records(*given)
        assert list(records) == ["bank1", "river1", "bass2"]
        assert standing(records) == {"bank1": ("kim", [KEY["row"]]), "river1": (sheet, [])}
        notes = [(note["who"], note["note"]) for r in records.values() for note in r["notes"]]
        assert notes == [("kim", "- a row"), (sheet, "unsure")]
    assert "has been edited" in ssi.error(*RUN, "-o", sheet)


def test_a_workbook_survives_libreoffice(ssi):
    ssi.ok(*RUN, "-o", "out.xlsx")
    assert [row["item"] for row in rows_of("out.xlsx")][-1] == "river1"  # nothing to doubt
    work_in_libreoffice("out.xlsx", {"bank1": [3, "=of switches"], "bass2": [2, ""]})
    records = ssi.records(*RUN, "--decisions", "out.xlsx")
    assert {item: senses for item, (_, senses) in standing(records).items()} == {
        "bank1": [KEY["row"]],
        "bass2": [KEY["voice"]],  # the suggestion, confirmed
    }
    assert records["bank1"]["review"]["note"] == "=of switches"


def test_a_sheet_sorted_in_part_is_refused(ssi):
    ssi.ok(*RUN, "-o", "out.csv")
    first, _, last = rows_of("out.csv")
    edit("out.csv", {"bank1": {"record": last["record"]}, "bass2": {"record": first["record"]}})
    assert "sorted without the others" in ssi.error(*RUN, "--decisions", "out.csv")
    assert "has been changed" in ssi.error(*RUN, "-o", "out.csv")


def test_an_emptied_sense_is_no_decision(ssi):
    ssi.ok(*RUN, "-o", "out.csv")
    edit("out.csv", {"bank1": {"sense": ""}})
    assert "item bank1 has been removed" in ssi.error(*RUN, "--decisions", "out.csv")


def test_without_its_record_a_sense_that_is_not_the_glosss_is_an_edit(ssi):
    ssi.ok(*RUN, "-o", "out.csv")
    edit("out.csv", {"bank1": {"sense": KEY["lender"]}})
    lines = Path("out.csv").read_text().splitlines(keepends=True)
    Path("out.csv").write_text("".join(x.split(",ssi2:")[0].rstrip("\n") + "\n" for x in lines))
    Path("out.csv").write_text(Path("out.csv").read_text().replace(",record\n", "\n"))
    assert standing(ssi.records(*RUN, "--decisions", "out.csv")) == {
        "bank1": ("out.csv", [KEY["lender"]])
    }


@pytest.mark.parametrize("names", [("ana.txt", "bob.txt"), ("ana/key.txt", "bob/key.txt")])
def test_where_reviewers_differ_the_item_is_open_again(ssi, names):
    ana = keys(names[0], "bank1 bank#n#1\nbass2 bass#n#1\nriver1 river#n#1")
    bob = keys(names[1], "bank1 bank#n#3\nbass2 bass#n#1")
    ssi.ok(*RUN, *ana, "-o", "first.xlsx")
    for given in [*ana, *bob], [*bob, *ana], ["--decisions", "first.xlsx", *bob]:
        records = ssi.records(*RUN, *given)
        assert [r["status"] for r in records.values()] == ["undecided", "reviewed", "reviewed"]
        for name, sense in zip(names, ["shore", "row"], strict=True):
            assert f"{Path(name).name} chose {KEY[sense]}" in records["bank1"]["reason"]
    assert "bank1 (reviewers differ" in ssi.error(*RUN, *ana, *bob, "--final", "-o", "corpus")
    ssi.ok(*RUN, *ana, *bob, "-o", "lead.csv")
    edit("lead.csv", {"bank1": {"sense": "2"}})
    os.utime(names[0], (4e9, 4e9))  # as copying a file does
    settled = ssi.records(*RUN, *ana, *bob, "--decisions", "lead.csv")
    assert standing(settled)["bank1"] == ("lead.csv", [KEY["lender"]])


@pytest.mark.parametrize("slip", ["bank%1:17:10::", KEY["cloud"]])
def test_a_slip_is_not_published(ssi, slip):
    ssi.ok(*RUN, "-o", "out.csv")
    edit("out.csv", {"bank1": {"sense": slip}, "bass2": {"status": "reviewed"}})
    for given in ["--decisions", "out.csv"], keys("mine", f"bank1 {slip}\nbass2 bass#n#1"):
        message = ssi.error(*RUN, *given, "--final", "-o", "corpus")
        assert "bank1" in message
        assert slip in message


def test_an_empty_gold_is_not_published(ssi):
    table("t.csv", ("The bank", {"bank": [""]}))
    assert "answered or reviewed 1 item: bank" in ssi.error(*RUN, "--final", "-o", "corpus")


def test_a_review_of_another_sentence_comes_back(ssi):
    ssi.ok(*RUN, *keys("kim", "bank1 bank#n#1"), "-o", "old.csv")
    table("t.csv", ("We  sat on the Bank of the river", RIVER[1]), CHOIR)
    assert standing(ssi.records(*RUN, "--decisions", "old.csv"))
    table("t.csv", ("We sat in the bank of the city", {"bank": "222"}), CHOIR)
    for given in "old.csv", "again.jsonl":
        bank = ssi.records(*RUN, "--decisions", given)["bank1"]
        assert (bank["status"], bank["senses"]) == ("undecided", [])
        assert f'kim chose {KEY["shore"]} in "{RIVER[0]}"' in bank["reason"]
        Path("records.jsonl").rename("again.jsonl")


@pytest.mark.parametrize("name", ["gold.key.txt", "README.md"])
def test_a_folder_keeps_its_modes_and_its_edits(ssi, name):
    ssi.ok(*RUN, "-o", "corpus")
    modes = {Path("corpus"): 0o700} | dict.fromkeys(Path("corpus").iterdir(), 0o600)
    for path, mode in modes.items():
        path.chmod(mode)
    ssi.ok(*RUN, "-o", "corpus")
    assert {path: path.stat().st_mode & 0o777 for path in modes} == modes
    written = (file := Path("corpus", name)).read_text()
    for edited in f"mine\n{written}", f"{written}mine\n":
        file.write_text(edited)
        assert f"{name} has been changed" in ssi.error(*RUN, "-o", "corpus")
        assert file.read_text() == edited


@pytest.mark.parametrize("text", ["'=1 bank", "''@ bank", "'a bank", "\tbank _x000D_\x9b\r\n0"])
@pytest.mark.parametrize("sheet", ["out.csv", "out.xlsx"])
def test_any_text_reads_back(ssi, text, sheet):
    table("t.csv", (text, {"bank": "112"}))
    first = ssi.records(*RUN)
    ssi.ok(*RUN, "-o", sheet)
    assert ssi.records("adjudicate", sheet, *RUN[2:]) == first


def test_json_holds_no_controls(ssi):
    Path("t.csv").write_text("item,word,a\x9b,b\n1,bank,bank#n#1,bank#n#2", "utf-8")
    assert "a\\u009b" in ssi.ok("agreement", "t.csv", "--json").out


def test_a_full_disk_gets_a_message(ssi):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (3_000, limits[1]))
    try:
        message = ssi.error(*RUN, "--no-cache", "-o", "out.xlsx", code=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "cannot write out.xlsx" in message
    assert not [*Path().glob("*out*"), *Path().glob(".*.part")]


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_a_draft_lasts_as_long_as_its_run(tmp_path, ending):
    writing = """
import pathlib, time, ssi_cli.main, ssi.support.files
def write(_):
    with ssi.support.files.whole_file(pathlib.Path("out.csv")):
        print(flush=True)
        time.sleep(60)
ssi_cli.main.run = write
ssi_cli.main.main()"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", writing], cwd=tmp_path, **pipes) as process:
        process.stdout.readline()
        write_text(tmp_path / "other.csv", "")
        assert list(tmp_path.glob(".*.part"))
        process.send_signal(getattr(signal, ending))
    if ending == "SIGKILL":
        write_text(tmp_path / "other.csv", "")
    assert [path.name for path in tmp_path.iterdir()] == ["other.csv"]
