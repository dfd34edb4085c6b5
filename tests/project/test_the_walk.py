"""docs/project.md, command by command, with its people played by the test."""

import re
import shlex
import shutil
from pathlib import Path

import openpyxl

from helpers import EXAMPLES, ROOT, Site
from spreadsheets import edit, rows_of

STEP = re.compile(r"^```(sh|csv)\n(.*?)^```|^<!-- (.*?) -->", re.MULTILINE | re.DOTALL)
MEANT = {"river": "RIVER", "loan": "BUILDING", "blood": "STORE", "rates": "FIRM", "lake": "RIVER"}
MEANT |= {"yellow": "BUILDING"}


def meant(item, text):
    """The sense, once that of money has been split."""
    if "refused" in text:
        return "bank.FIRM" if item.endswith(".t1") else "bank.RIVER"
    return next(f"bank.{sense}" for word, sense in MEANT.items() if word in text)


def unsplit(sense):
    return re.sub("FIRM|BUILDING", "MONEY", sense)


def answer():
    """From the dropdown. Bob takes every bank that is not a river's for a store."""
    for path in Path("annotations").glob("*/[ab]*.xlsx"):
        entries = next(openpyxl.load_workbook(path)["SSI senses"].values)[1:]
        cells = {}
        for row in (row for row in rows_of(path) if not row["sense"]):
            sense = unsplit(meant(row["item"], row["text"]))
            sense = "bank.STORE" if path.stem == "bob" and "refused" in row["text"] else sense
            cells[row["item"]] = {"sense": next(each for each in entries if sense in each)}
        edit(path, cells)


def review(arguments):
    site, seen, is_check = Site(*arguments), [], "--spot-check" in arguments
    try:
        # The queue also has doubtful items that were agreed on. They are left to the spot check.
        rows = [row for row in site.get("queue")["queue"] if row["status"] != "agreed" or is_check]
        for row in rows[: 1 if "kim" in arguments else None]:
            item = site.get("item", id=row["id"])
            sense = meant(item["id"], "".join(item["sentence"]))
            sense = unsplit(sense) if "kim" in arguments else sense
            site.post("decide", id=item["id"], senses=[sense], revision=item["revision"])
            seen.append(item["id"])
    finally:
        site.kill()
    return sorted(seen)


def test_the_walk_of_the_manual(real_cli, monkeypatch):
    shutil.copytree(EXAMPLES, "examples")
    said, queues = {}, []
    for language, block, person in STEP.findall((ROOT / "docs" / "project.md").read_text()):
        if person.startswith("Ann"):
            answer()
        elif person:
            rows = rows_of("lee.xlsx")
            edit(
                "lee.xlsx",
                {r["item"]: {"sense": unsplit(meant(r["item"], r["text"]))} for r in rows},
            )
        elif language == "csv":
            Path("inventory.csv").write_text(block)
        for program, *arguments in map(shlex.split, block.splitlines() if language == "sh" else ()):
            if program == "cd":
                monkeypatch.chdir(*arguments)
            elif program == "mv":
                shutil.move(*arguments)
            elif arguments[0] == "review":
                queues.append(review(arguments))
            else:
                said[arguments[0]] = real_cli.ok(*arguments).out

    split = ["sequel.s1.t2", "sequel.s3.t3", "story.s2.t3"]
    assert [len(queues[0]), len(queues[1]), len(queues[2])] == [1, 5, 3]
    assert {id_.rpartition(".")[0] for id_ in queues[1]} >= {i.rpartition(".")[0] for i in split}
    assert "the sentence changed" in said["diff"]
    assert "bank.MONEY of 'bank' was split into bank.FIRM and bank.BUILDING" in said["status"]
    assert said["status"].endswith("Next: ssi review\n")
    keys = [line.split()[1] for line in Path("release/gold.key.txt").read_text().splitlines()]
    assert (
        " ".join(keys).replace("bank.", "") == "RIVER BUILDING FIRM RIVER STORE FIRM RIVER BUILDING"
    )
    assert "teh" not in Path("release/corpus.xml").read_text()
    assert real_cli("status", "--json").json["next"] == "ssi adjudicate --final -o release"
