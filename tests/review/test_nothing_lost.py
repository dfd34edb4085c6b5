"""What a person decided or typed reaches the release, whatever option is forgotten."""

import sqlite3
from pathlib import Path

import pytest

import reviewing
import ssi
from helpers import table
from mini import KEY
from spreadsheets import edit, rows_of
from ssi.work.logs import LogFile

RUN = ["adjudicate", "t.csv", "--method", "majority"]


@pytest.fixture
def review(core_cli, memory):
    table("t.csv", ("We sat on the bank of the river", {"bank": "112", "river": "111"}))

    def review(log, who="kim", note="", **senses):
        seat = reviewing.seated(ssi.Engine(memory, ssi.Settings("majority")), "t.csv", who, log)
        for id_, names in senses.items():
            reviewing.decide(seat, seat.subject(id_), [KEY[name] for name in names.split()])
            reviewing.note(seat, seat.subject(id_), note)

    return review


def test_the_log_beside_the_input_is_applied_unasked(core_cli, memory, review):
    core_cli.ok(*RUN, "-o", "first.jsonl")
    review("t.decisions.jsonl", bank="row")
    assert core_cli.records(*RUN)["bank"]["sense"] == KEY["row"]
    result = ssi.adjudicate(ssi.read("t.csv"), memory, ssi.Settings("majority"), final=True)
    assert result.decisions[0].sense.key == KEY["row"]
    Path("t.decisions.jsonl").rename("first.decisions.jsonl")
    assert core_cli.records(*RUN, "--previous", "first.jsonl")["bank"]["sense"] == KEY["row"]


@pytest.mark.parametrize(
    "command", [[*RUN, "--final", "-o", "release"], ["report", *RUN[1:], "-o", "report.html"]]
)
def test_a_release_or_a_report_stops_at_a_log_that_it_would_lack(core_cli, review, command):
    review("t.decisions.jsonl", bank="shore")
    Path("copy.db").write_bytes(Path("t.decisions.jsonl").read_bytes())
    sqlite3.connect("another program's.sqlite").executescript("CREATE TABLE t (x)")
    core_cli.ok(*command)
    review("lead", "lead", river="")
    assert "lead has reviews of 1 item that would be left out (river)" in core_cli.error(*command)
    core_cli.ok(*command, "--decisions", "lead")
    table("t.csv", ("A bass sang", {"bass": "22"}))  # the logs are now another corpus's
    core_cli.ok(*command)


def test_none_fits_is_written_so_that_it_is_not_decided_again(core_cli, review):
    review("kim.jsonl", bank="")
    for name in "out.key.txt", "out.csv", "out.xlsx", "out.jsonl", "release", "out.conllu":
        core_cli.ok(*RUN, "--decisions", "kim.jsonl", "-o", name)
    assert {r["sense"] for n in ("out.csv", "out.xlsx") for r in rows_of(n) if r["reviewer"]} == {
        "NOTA"
    }
    assert "Sense=NOTA" in Path("out.conllu").read_text()
    for name in "out.key.txt", "out.csv", "out.xlsx", "out.jsonl", "release/gold.key.txt":
        bank = core_cli.records(*RUN, "--decisions", name)["bank"]
        assert (bank["status"], bank["senses"]) == ("reviewed", [])
        assert core_cli("score", "out.key.txt", name, "--json").json["f1"] == 100
        assert core_cli("diff", "out.key.txt", name, "--json").json == []


@pytest.mark.parametrize("name", ["out.jsonl", "out.xlsx", "out.key.txt", "release"])
def test_an_output_with_reviews_that_the_new_one_lacks_is_kept_aside(core_cli, review, name):
    review("kim.jsonl", bank="row")
    reviewed = [*RUN, "--decisions", "kim.jsonl", "-o", name]
    for run in [*RUN, "-o", name], [*RUN, "--seed", 1, "-o", name], reviewed, reviewed:
        assert "is kept as" not in core_cli.ok(*run).err
    aside = "release.old1" if name == "release" else name.replace("out", "out.old1")
    assert f"is kept as {aside}" in core_cli.ok(*RUN, "-o", name).err
    kept = f"{aside}/gold.key.txt" if name == "release" else aside
    assert core_cli.records(*RUN, "--decisions", kept)["bank"]["sense"] == KEY["row"]


def test_the_users_own_file_is_kept_aside_each_time(core_cli, memory, review, caplog):
    for number, text in enumerate(["bank 3\n", "bank 2\n"], start=1):
        Path("gold.key.txt").write_text(text)
        assert "is kept as" in core_cli.ok(*RUN, "-o", "gold.key.txt").err
        assert Path(f"gold.old{number}.key.txt").read_text() == text
    with Path("gold.key.txt").open("a") as file:
        file.write("# checked\n")
    result = ssi.adjudicate(ssi.read("t.csv"), memory, ssi.Settings("majority"))
    assert ssi.write(result, "gold.key.txt").read_text().endswith("# checked\n")
    assert "gold.old3.key.txt" in caplog.text


def test_a_result_is_never_taken_for_a_log_or_written_in(core_cli):
    table("t.csv", ("A bank", {"bank": "12"}))
    LogFile.opened(path := Path("t.decisions.jsonl"))
    path.rename("elsewhere.log")
    core_cli.ok("adjudicate", "t.csv", "--method", "majority", "-o", path)
    assert (
        "lost" not in core_cli.ok("adjudicate", "t.csv", "--method", "sum", "--decisions", path).err
    )
    with pytest.raises(ssi.InputError, match="is no log"):
        LogFile.opened(path)


def test_two_reviewers_with_one_login_name_differ(core_cli, review):
    review("one.jsonl", "admin", "a shore", bank="shore")
    review("two.jsonl", "admin", "a first thought", bank="lender")
    review("two.jsonl", "admin", "switches", bank="row")
    bank = core_cli.records(*RUN, "--decisions", "one.jsonl", "--decisions", "two.jsonl")["bank"]
    assert (
        bank["reason"] == f"reviewers differ: admin chose {KEY['shore']}; admin chose {KEY['row']}"
    )
    assert [note["note"] for note in bank["notes"]] == ["a shore", "switches"]


@pytest.mark.parametrize("step", range(3))
def test_a_release_is_whole_wherever_its_swap_is_interrupted(core_cli, review, monkeypatch, step):
    core_cli.ok(*RUN, "-o", "release")
    rename, renamed, files = Path.rename, [], sorted(Path("release").iterdir())

    def interrupted(path, target):
        rename(path, target)
        renamed.append(path)
        if len(renamed) == step + 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    assert core_cli(*RUN, "--seed", 1, "-o", "release").code == 130
    assert sorted(Path("release").iterdir()) == files
    assert ('"seed": 1' in Path("release/README.md").read_text()) == (step > 0)


def test_the_report_counts_agreement_and_not_statuses(core_cli, review):
    review("t.decisions.jsonl", bank="shore", river="river")
    core_cli.ok("report", *RUN[1:], "-o", "report.html")
    said = "the annotators agreed on 1; a reviewer decided 2, of which 1 had not been in dispute."
    assert said in Path("report.html").read_text()


@pytest.fixture
def dealt(core_cli):
    Path("t.csv").write_text("item,text,lemma,pos\nx,We caught a bass,bass,n\ny,A bank,bank,n\n")
    core_cli.ok("tasks", "t.csv", "--annotators", "ann,bob", "-o", "out")
    edit("out/bob.xlsx", {"x": {"sense": "1"}, "y": {"sense": "1"}})
    return ["adjudicate", "out", "--without", "gloss-similarity"]


def test_an_annotators_correction_of_the_word_stands(core_cli, dealt):
    edit("out/ann.xlsx", {"x": {"sense": "2", "lemma": "Bank"}})
    first = core_cli.records(*dealt)
    assert first["x"]["answers"] == {"ann": {KEY["lender"]: 1}, "bob": {KEY["fish"]: 1}}
    core_cli.ok(*dealt, "-o", "sheet.xlsx")
    assert (
        core_cli.records("adjudicate", "sheet.xlsx")["x"]["candidates"] == first["x"]["candidates"]
    )
    edit("out/ann.xlsx", {"x": {"pos": "fish"}})
    assert "'fish' is no part of speech" in core_cli.error(*dealt)
    edit("sheet.xlsx", {"y": {"sense": "2", "lemma": "bass"}})
    assert "not clear which word's sense" in core_cli.error("adjudicate", "sheet.xlsx")


def test_an_annotators_note_reaches_the_reviewers_with_or_without_an_answer(core_cli, dealt):
    edit(
        "out/ann.xlsx", {"x": {"note": "a typo?", "pos": "v"}, "y": {"sense": "2", "note": "lends"}}
    )
    [note] = core_cli.records(*dealt)["x"]["notes"]
    assert (note["who"], note["note"]) == ("ann", "a typo? The pos should be v.")
    core_cli.ok(*dealt, "--disputes", "-o", "sheet.xlsx")
    rows = {row["item"]: row for row in rows_of("sheet.xlsx")}
    assert (rows["x"]["note"], "ann says: lends" in rows["y"]["candidates"]) == (note["note"], True)
    Path("records.jsonl").rename("first.jsonl")
    edit("out/ann.xlsx", {"x": {"note": "", "pos": "n", "sense": "1"}})
    assert not core_cli.records(*dealt, "--previous", "first.jsonl")["x"]["notes"]
