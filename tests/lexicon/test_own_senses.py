"""A project's own inventory, bare labels, and coarse senses."""

from pathlib import Path

import pytest

import ssi
from helpers import write_csv
from mini import KEY
from samples import PLAIN, saved

INVENTORY = f"""sense,lemma,pos,definition,wordnet
bank.RIVER,bank,n,land by water,{KEY["shore"]}
bank.MONEY,bank,n,a lender,bank#n#2 {KEY["firm"]}
bank.BLOOD,bank,n,a store of blood,
"""


def panel(*rows):
    people = "abc"[: len(rows[0]) - 1]
    body = [[f"w{k}", text, "bank", "n", *answers] for k, (text, *answers) in enumerate(rows)]
    return write_csv("t.csv", [["item", "text", "lemma", "pos", *people], *body])


def test_chains_go_through_the_linked_synsets(core_cli):
    file = panel(
        ("A bank by the river", "bank.RIVER", "bank.money"),
        ("A bank has money", "bank.RIVER", "bank.MONEY"),
        ("The bank again", KEY["shore"], "bank.RIVER"),
    )
    found = core_cli.records("adjudicate", file, "--inventory", saved("own.csv", INVENTORY), *PLAIN)
    assert [record["sense"] for record in found.values()] == [
        "bank.RIVER",
        "bank.MONEY",
        "bank.RIVER",
    ]
    assert found["w0"]["candidates"][0]["chains"][0]["text"] == "bank.RIVER is part of river"
    assert found["w2"]["status"] == "agreed"


@pytest.mark.parametrize(
    ("answer", "inventory", "message"),
    [
        ("bank.RIVR", INVENTORY, "line 2: 'bank.RIVR' is no sense of 'bank' in the inventory"),
        ("bank.RIVER", INVENTORY + "bank.RIVER,bank,n,again,", "given before, at own.csv, line 2"),
        ("bank.RIVER", INVENTORY + "x,bank,n,y,bank%1:99:00::", "own.csv, line 5"),
        ("bank.RIVER", "sense,lemma\na,b", "columns sense, definition"),
    ],
)
def test_a_slip_in_a_label_or_an_inventory_is_named(core_cli, answer, inventory, message):
    file = panel(("A bank", answer, "bank.MONEY"))
    assert message in core_cli.error("agreement", file, "--inventory", saved("own.csv", inventory))


@pytest.fixture
def serverless(core_cli, monkeypatch):
    monkeypatch.setattr("ssi_cli.session.connect", lambda *_: pytest.fail("a server was asked for"))
    return core_cli


def test_bare_labels_need_no_server(serverless):
    assert "--lexicon none" in serverless.error("agreement", panel(("A bank", "x", "y")))
    file = panel(
        ("A bank", "river side", "River Side", "bank.MONEY"),
        ("Two banks", "0", "0", "0"),
        ("The bank", "NOTA", "none of the above", "0"),
    )
    found = serverless.records("adjudicate", file, "--lexicon", "none", "--method", "majority")
    assert [record["sense"] for record in found.values()] == ["River Side", "0", "NOTA"]
    assert serverless("agreement", file, "--lexicon", "none", "--json").json["annotators"] == [
        *"abc"
    ]
    assert serverless("check", "records.jsonl", "--json").json["lexicon"] == "none"
    for name in "out.xlsx", "out.csv", "out.key.txt", "out.conllu", "out":
        serverless.ok("adjudicate", file, "--lexicon", "none", "-o", name)
    Path("out.csv").write_bytes(
        Path("out.csv").read_bytes().replace(b",River Side,", b",bank.MONEY,", 1)
    )
    edited = serverless.records("adjudicate", file, "--lexicon", "none", "--decisions", "out.csv")
    assert [(r["status"], r["sense"]) for r in edited.values()][:2] == [
        ("reviewed", "bank.MONEY"),
        ("agreed", "0"),
    ]
    scored = serverless("score", "out/gold.key.txt", "out.key.txt", "--lexicon", "none", "--json")
    assert scored.json["f1"] == 100
    scored = serverless("score", "out/gold.key.txt", "records.jsonl", "--json")
    assert scored.json["f1"] == 66.67  # one of its three items has been edited
    write_csv("mine.csv", [["item", "sense"], *([id_, r["sense"]] for id_, r in edited.items())])
    assert serverless("score", "records.jsonl", "mine.csv", "--json").json["f1"] == 100
    result = ssi.adjudicate(ssi.read(file, labels=()), None)
    assert next(iter(result)).sense.key == "River Side"


def test_senses_of_one_cluster_agree_and_pool_their_evidence(core_cli):
    shore, lender, row = KEY["shore"], KEY["lender"], KEY["row"]
    file = panel(("A bank", row, shore), ("The bank by the river", row, lender))
    coarse = ["--clusters", saved("c.tsv", f"sense\tentry\n{shore}\tridge\nbank#n#3\tridge\n")]
    found = core_cli.records("adjudicate", file, *coarse, *PLAIN)
    assert (found["w0"]["status"], found["w0"]["answers"]) == (
        "agreed",
        {"a": {row: 1}, "b": {shore: 1}},
    )
    # Nobody chose the shore, but its chain speaks for the sense that shares its cluster.
    best = found["w1"]["candidates"][0]
    assert (best["sense"], best["chains"][0]["text"]) == (row, "bank is part of river")
    done = core_cli("agreement", file, *coarse, "--json")
    assert done.json["only_fine_grained"] == 1
    assert "Of 2 disputes, 1 " in done.err
    assert (
        core_cli("agreement", file, "--clusters", "supersense", "--json").json["only_fine_grained"]
        == 2
    )
    keys = saved("gold.key", f"w0 {shore}\nw1 {shore}"), saved("a.key", f"w0 {row}\nw1 {lender}")
    assert core_cli("score", *keys, *coarse, "--json").json["f1"] == 50
    decided = core_cli.records("adjudicate", file, *coarse, "--decisions", "gold.key", *PLAIN)
    assert [record["sense"] for record in decided.values()] == [shore, shore]
