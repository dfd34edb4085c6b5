"""A result carries all that a rerun needs, and a decision is reused only while it is true."""

import dataclasses
import json
import random
import re
import shutil
from pathlib import Path

import pytest

import ssi
from helpers import table, write_csv
from mini import KEY
from spreadsheets import rows_of
from ssi.engine.earlier import Earlier
from ssi.methods.base import Method

PLAIN = ["--without", "gloss-similarity"]
WORDS = {"bank": 3, "bass": 2, "river": 1, "money": 1, "choir": 1}
OWN = [
    ["sense", "lemma", "pos", "definition", "wordnet"],
    ["1", "bank", "n", "a firm that lends", KEY["lender"]],
    ["2", "bank", "n", "a line of switches", ""],
    ["3", "bank", "n", "land by water", KEY["shore"]],
]
CLUSTERS = [["sense", "entry"], [KEY["shore"], "x"], [KEY["row"], "x"]]
OPTIONS = [
    [["--method", name] for name in ("sum", "paper", "majority", "chance", "combined", "combined")],
    [["--trust", "a=0.97,c=0.3"]],
    [["--inventory", "own.csv"], ["--clusters", "clusters.csv"], ["--lexicon", "none"]],
    [["--min-confidence", 0.6]],
    [["--threshold", 0.45]],
    [["--grammar", "parts.txt"], ["--grammar", "navigli2006"], ["--max-length", 1]],
    [["--without", "mini"], ["--without", "frequency,flags"]],
    [["--seed", 7]],
    [["--language", "en-GB"]],
    [["--decisions", "reviews.key"]],
]


@pytest.fixture(autouse=True)
def files(core_cli, monkeypatch, tmp_path):
    monkeypatch.setenv("SSI_CACHE", str(tmp_path / "cache"))
    write_csv("own.csv", OWN)
    write_csv("clusters.csv", CLUSTERS)
    Path("parts.txt").write_text("S -> part-of | has-part\n")
    Path("reviews.key").write_text("bank0 2\nbank1 NOTA\n")
    Path("taught.key").write_text("".join(f"bank{k} 1\n" for k in range(2, 9)))


def answers(seed, sentences=12, path="t.csv"):
    """Three annotators, who say how sure they are. A longer file starts as a shorter one does."""
    draw = random.Random(seed)
    rows = [["item", "document", "text", "lemma", "pos", "annotator", "sense", "confidence"]]
    for k in range(sentences):
        words = ["bank", *draw.sample(list(WORDS)[1:], 2)]
        place = f"d{k // 4}", f"The {' and the '.join(words)} of {k}"
        rows += [
            [f"{word}{k}", *place, word, "n", who, draw.randint(1, WORDS[word]), draw.random()]
            for word in words
            for who in "abc"
        ]
    return write_csv(path, rows)


def written(cli, *arguments, to="out.jsonl"):
    cli.ok(*arguments, "-o", to)
    return Path(to).read_text()


def settling(monkeypatch, stop_at=None):
    """The sentences that a method is given from now on, a list for each passage."""
    settle, passages = Method.settle, []

    def watched(method, contexts):
        passages.append([context.sentence.id for context in contexts])
        if len(passages) == stop_at:
            raise KeyboardInterrupt
        return settle(method, contexts)

    monkeypatch.setattr(Method, "settle", watched)
    return passages


def outcomes(records):
    return {item: (r["status"], r["senses"], r["confidence"]) for item, r in records.items()}


@pytest.mark.parametrize(
    "seed", [*range(10), *(pytest.param(k, marks=pytest.mark.slow) for k in range(10, 40))]
)
def test_under_any_settings_every_way_to_run_gives_the_same_result(core_cli, monkeypatch, seed):
    draw = random.Random(seed)
    options = [part for each in OPTIONS if draw.random() < 0.4 for part in draw.choice(each)]
    command = "adjudicate"
    if "--method" not in options:
        options += draw.choice([[], ["--learn-from", "taught.key"], ["--tags", "b"]])
        command = "audit" if "--tags" in options and "--clusters" not in options else command
        options = options[:-2] if command != "audit" and "--tags" in options else options
    run = [command, answers(seed), *PLAIN, *options]
    monkeypatch.setattr("ssi.engine.adjudicator._ITEMS_AT_A_TIME", 10)
    fresh = written(core_cli, *run, "--no-cache", to="first.jsonl")

    with monkeypatch.context() as patch:
        settling(patch, stop_at=2)
        assert core_cli(*run, "--jobs", 1, "-o", "out.jsonl").code == 130
    assert written(core_cli, *run) == fresh  # resumed
    core_cli.ok(*run, "-o", "sheet.csv")
    for name in "t.csv", "own.csv", "clusters.csv", "parts.txt", "reviews.key", "taught.key":
        shutil.move(name, f"{name}.gone")
    from_sheet = core_cli.records("adjudicate", "sheet.csv", "--no-cache")
    with monkeypatch.context() as patch:  # as if nothing that it holds could be reused
        patch.setattr("ssi.engine.earlier.Reuse.from_input", lambda *_, **__: Earlier())
        assert written(core_cli, "adjudicate", "first.jsonl", "--no-cache") == fresh
    passages = settling(monkeypatch)
    assert written(core_cli, "adjudicate", "first.jsonl", "--no-cache") == fresh
    assert not passages
    for file in Path().glob("*.gone"):
        shutil.move(file, file.stem)
    assert written(core_cli, *run) == fresh  # with all that the cache holds
    assert outcomes(from_sheet) == outcomes(core_cli.records(*run))


@pytest.mark.parametrize("result", ["out.jsonl", "out.xlsx", "out.csv"])
def test_own_labels_are_never_read_as_a_wordnets_numbers(core_cli, result):
    table("t.csv", ("The bank lent money", {"bank": "111"}), ("A bank", {"bank": "222"}))
    core_cli.ok("adjudicate", "t.csv", *PLAIN, "--inventory", "own.csv", "-o", result)
    Path("own.csv").unlink()
    records = core_cli.records("adjudicate", result)
    assert records["bank1"]["candidates"][0]["gloss"] == "a firm that lends"
    core_cli.ok("adjudicate", result, "--final", "-o", "release")
    assert Path("release/gold.key.txt").read_text() == "bank1 1\nbank2 2\n"
    assert core_cli("score", "release/gold.key.txt", result, "--json").json["f1"] == 100
    assert "own labels" in core_cli.error("adjudicate", "t.csv", "--decisions", result)
    write_csv("more.csv", [["item", "text", "lemma", "a", "b"], ["new", "Her bank", "bank", 1, 1]])
    assert core_cli.records("adjudicate", result, "more.csv")["new"]["senses"] == ["1"]


def test_a_sheet_that_has_lost_its_tables_says_so(core_cli):
    rows = [[f"word{k}%1:01:00::", random.Random(k).random()] for k in range(200)]
    write_csv("clusters.csv", CLUSTERS + rows)
    core_cli.ok("adjudicate", answers(1), *PLAIN, "--clusters", "clusters.csv", "-o", "out.csv")
    header, kept = list(rows_of("out.csv")[0]), [list(row.values()) for row in rows_of("out.csv")]
    write_csv("half.csv", [header, *kept[10:30]])
    assert core_cli.records("adjudicate", "half.csv")["bank5"]["signature"]["graph"]["clusters"]
    write_csv("one.csv", [header, kept[0]])
    assert "made with --clusters" in core_cli.ok("adjudicate", "one.csv").err
    assert "give it again" in core_cli.error("adjudicate", "one.csv", "--method", "sum")


def test_an_option_overrules_a_results_setting_and_an_empty_one_clears_it(core_cli):
    run = ["adjudicate", answers(2), *PLAIN]
    core_cli.ok(*run, "--method", "paper", "--clusters", "clusters.csv", "-o", "paper.jsonl")
    again = core_cli.records("adjudicate", "paper.jsonl", "--method", "combined", "--clusters", "")
    assert again == core_cli.records(*run)


def test_each_decision_is_signed_by_the_run_that_made_it(core_cli):
    core_cli.ok("adjudicate", answers(3), *PLAIN, "--trust", "a=0.9", "-o", "first.jsonl")
    grown = ["adjudicate", answers(3, 16), "--previous", "first.jsonl"]
    without = [*PLAIN, "--without", "mini"]
    mixed = core_cli.records(*grown, *without)
    signed = {item: record["signature"]["settings"] for item, record in mixed.items()}
    assert ["mini" in signed[item]["without"] for item in ("bank0", "bank15")] == [False, True]
    assert signed["bank15"]["trust"] == {"a": 0.9}
    assert core_cli.records("adjudicate", shutil.copy("records.jsonl", "mixed.jsonl")) == mixed
    core_cli.ok("adjudicate", "mixed.jsonl", "-o", "mixed.xlsx")
    through_sheet = core_cli.records("adjudicate", "mixed.xlsx")
    assert [r | {"measures": 0, "run": 0} for r in through_sheet.values()] == [
        r | {"measures": 0, "run": 0} for r in mixed.values()
    ]
    core_cli.ok("adjudicate", "mixed.jsonl", "-o", "release")
    assert "36 decisions kept from an earlier run" in Path("release/README.md").read_text()

    asked = core_cli.records("adjudicate", "mixed.jsonl", *without)
    assert asked["bank15"] == mixed["bank15"]
    assert asked["bank0"]["signature"] == mixed["bank15"]["signature"]

    core_cli.ok(*grown, "-o", "second.jsonl")
    anew = core_cli.records("adjudicate", "second.jsonl", *without)
    fresh = core_cli.records("adjudicate", "t.csv", *without, "--trust", "a=0.9")
    assert outcomes(anew) == outcomes(fresh) != outcomes(mixed)
    assert all("mini" in record["signature"]["settings"]["without"] for record in anew.values())


def test_a_confidence_in_another_document_is_part_of_what_a_decision_used(core_cli):
    def bank(elsewhere):
        rows = [["item", "document", "text", "lemma", "annotator", "sense", "confidence"]]
        rows += [["x", "d", "A bank", "bank", who, k, 0.8] for k, who in enumerate("ab", start=1)]
        rows += [
            [f"r{k}", "e", f"A river {k}", "river", who, 1, sure]
            for k in range(30)
            for who, sure in zip("ab", elsewhere, strict=True)
        ]
        file = write_csv("t.csv", rows)
        return core_cli.records("adjudicate", file, *PLAIN)["x"]["sense"]

    assert [bank([0.3, 0.99]), bank([0.99, 0.3])] == [KEY["shore"], KEY["lender"]]


def test_the_report_names_each_method_that_settled_a_dispute(core_cli):
    core_cli.ok("adjudicate", answers(3), "--method", "sum", "-o", "first.jsonl")
    grown = [answers(3, 16), "--previous", "first.jsonl", "--method", "majority"]
    core_cli.ok("report", *grown, "-o", "report.html")
    assert re.search("method .*sum.* disputes went .*majority", Path("report.html").read_text())


def test_an_earlier_versions_text_with_no_annotators_is_disambiguated_again(core_cli):
    records = core_cli.records("disambiguate", "money in a bank", *PLAIN).values()
    for record in records:
        del record["signature"]["settings"]["all_senses"], record["fingerprint"]
        record.pop("run", None)
    Path("old.jsonl").write_text("".join(f"{json.dumps(r | {'format': 2})}\n" for r in records))
    again = core_cli.records("adjudicate", "old.jsonl").values()
    assert [record["sense"] for record in again] == [KEY["money"], KEY["lender"]]


def test_an_answer_edited_in_a_result_is_decided_again(core_cli):
    table("t.csv", ("A bank", {"bank": "112"}))
    core_cli.ok("adjudicate", "t.csv", "--method", "majority", "-o", "first.jsonl")
    record = json.loads(Path("first.jsonl").read_text())
    record["answers"]["a"] = {KEY["lender"]: 1}
    Path("first.jsonl").write_text(json.dumps(record))
    assert core_cli.records("adjudicate", "first.jsonl")["bank"]["sense"] == KEY["lender"]


def test_a_held_decision_outlasts_a_review_beside_it_and_a_blind_sheet_has_no_lessons(core_cli):
    run = ["adjudicate", answers(4), *PLAIN, "--learn-from", "taught.key"]
    first = core_cli.records(*run)
    held = ["--previous", shutil.copy("records.jsonl", "first.jsonl"), "--decisions", "reviews.key"]
    second = core_cli.records(*run[:2], *held)
    changed = [item for item in first if outcomes(first)[item] != outcomes(second)[item]]
    assert (changed, second["bank2"]["taught"]) == (["bank0", "bank1"], [KEY["shore"]])
    core_cli.ok(*run, "--blind", "-o", "blind.xlsx")
    assert not any(item.record.taught for item in ssi.read("blind.xlsx").stored.items.values())


def test_the_api_does_what_the_command_line_does(core_cli, memory):
    settings = ssi.Settings(without=["gloss-similarity"], trust={"b": 0.9})
    first = ssi.adjudicate(ssi.read(answers(5)), memory, settings, known="taught.key")
    ssi.write(first, "first.jsonl")
    stored = ssi.read_result("first.jsonl", memory)
    assert [d.senses for d in stored] == [d.senses for d in first]
    assert (stored.settings.trust, stored.measures) == ({"b": 0.9}, first.measures)
    grown = ssi.read(answers(5, 16))
    expected = written(core_cli, "adjudicate", "t.csv", "--previous", "first.jsonl")
    for previous in "first.jsonl", first:
        ssi.write(ssi.adjudicate(grown, memory, previous=previous), "second.jsonl")
        assert Path("second.jsonl").read_text() == expected
    with pytest.raises(ssi.InputError, match="not final"):
        ssi.adjudicate(grown, memory, settings, final=True)


def test_a_setting_that_is_given_as_its_default_still_overrules_a_results(memory):
    voted = ssi.adjudicate(ssi.read(answers(6)), memory, ssi.Settings("majority", seed=3))
    again = ssi.adjudicate(voted, memory, ssi.Settings(seed=0)).signature
    assert (again["method"], again["settings"]["seed"]) == ("majority", 0)


@pytest.mark.parametrize("change", [{"seed": 1}, {"method": "sum"}, {"trust": {"a": 0.9}}])
def test_equal_settings_act_alike(memory, change):
    voted = ssi.adjudicate(ssi.read(answers(6)), memory, ssi.Settings("majority", seed=3))
    made, changed = ssi.Settings(**change), dataclasses.replace(ssi.Settings(), **change)
    assert made == changed != ssi.Settings() != ssi.Settings(seed=0)
    [one, other] = (ssi.adjudicate(voted, memory, each) for each in (made, changed))
    assert one.signature == other.signature
    assert one.settings.seed == change.get("seed", 3)
