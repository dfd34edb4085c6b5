from pathlib import Path

import pytest

import ssi
from helpers import table
from mini import ID, KEY
from ssi.chains.pairs import StoredPairs
from ssi.methods.base import Method
from ssi.support import cache

SUM = ["adjudicate", "t.csv", "--method", "sum"]


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SSI_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_no_pair_is_computed_twice_from_either_end(graph, folder):
    grammar, stamp = ssi.Grammar.load("navigli2008"), graph.edition().stamp
    pairs = [(ID["shore"], ID["river"]), (ID["cloud"], ID["river"])]
    first = StoredPairs(graph, folder, stamp).connections(pairs, grammar)
    # Behind SSI's back, so that only what is computed again can show it.
    link = "MATCH (a:SsiSynset {id: $a}), (b:SsiSynset {id: $b}) CREATE (a)-[:KIND_OF]->(b), (:SsiStray)"
    graph.database.write(link, a=ID["cloud"], b=ID["river"])
    again = StoredPairs(graph, folder, stamp)
    assert again.connections(pairs, grammar) == first
    assert again.connections([pair[::-1] for pair in pairs], grammar) == {
        pairs[0][::-1]: first[pairs[0]]
    }
    assert len(again.connections(pairs, grammar.up_to(2))) == 2


def test_nothing_stale_is_served_after_a_change(graph, cli):
    table("t.csv", ("bank cloud", {"bank": "13", "cloud": "11"}))
    assert cli.records(*SUM)["bank"]["sense"] is None
    Path("mine.tsv").write_text("bank#n#3\tcloud#n#1\n")
    cli.ok("load", "--collocations", "mine.tsv")
    assert cli.records(*SUM)["bank"]["sense"] == KEY["row"]
    cli.ok("collocations", "remove", "mine")
    assert cli.records(*SUM)["bank"]["sense"] is None
    edit = "MATCH (a {name: 'bank.n.01'}), (b {name: 'cloud.n.01'}) CREATE (a)-[:KIND_OF]->(b)"
    graph.database.write(edit)
    cli.ok("load", "--refresh")
    edited = cli.records(*SUM)["bank"]
    assert edited["sense"] == KEY["shore"]
    assert "edited" in edited["signature"]["graph"]


def test_output_is_the_same_whatever_the_jobs_and_the_state_of_the_cache(core_cli, folder):
    table(
        "t.csv",
        *[(f"A bass by the bank of river {k}", {"bank": "12", "bass": "21"}) for k in range(150)],
    )

    def output(*options):
        core_cli.ok("adjudicate", "t.csv", "-o", "out.jsonl", *options)
        return Path("out.jsonl").read_bytes()

    first = output("--no-cache", "--jobs", 1)
    assert not folder.exists()
    assert output("--jobs", 4) == output("--jobs", 3) == first
    for path in folder.iterdir():
        path.write_bytes(b"damaged" * 1000)
    assert output() == first


def test_an_interrupted_run_leaves_nothing_that_changes_the_next(core_cli, monkeypatch):
    table("t.csv", *[(f"A bass by bank {k}", {"bank": "12", "bass": "21"}) for k in range(300)])
    expected = core_cli.records("adjudicate", "t.csv", "--no-cache")
    settle, settled = Method.settle, []

    def interrupted_once(method, contexts):
        settled.append(contexts[0].sentence.id)
        if len(settled) == 2:
            raise KeyboardInterrupt
        return settle(method, contexts)

    monkeypatch.setattr(Method, "settle", interrupted_once)
    assert core_cli("adjudicate", "t.csv", "--jobs", 1, "-o", "out.jsonl").code == 130
    assert core_cli.records("adjudicate", "t.csv") == expected


ROWS = """item,document,text,word,a,b,c
i1,d,The bank was near,bank,1,2,2
i2,d,It was a river,river,1,1,1
i3,e,A bass sang,bass,1,1,1
"""


@pytest.mark.parametrize(
    ("old", "new", "options"),
    [
        ("The bank was near", "The bank had money", []),
        ("It was a river", "It was a loan by a river", []),
        ("near,bank,1,2,2", "near,bank,1,1,2", []),
        (
            "bass,1,1,1",
            "bass,1,2,2",
            [],
        ),  # in another document, but it changes the panel's agreement
        ("i2,d", "i2,f", []),
        ("", "", ["--min-confidence", 0.99]),
        ("", "", ["--without", "frequency"]),
        ("", "", ["--decisions", "settled.key"]),
    ],
)
def test_no_decision_is_reused_once_anything_behind_it_changes(core_cli, old, new, options):
    Path("settled.key").write_text(f"i1 {KEY['row']}\n")
    Path("t.csv").write_text(ROWS)
    before = core_cli.records("adjudicate", "t.csv")["i1"]
    Path("t.csv").write_text(ROWS.replace(old, new))
    after = core_cli.records("adjudicate", "t.csv", *options)["i1"]
    assert after == core_cli.records("adjudicate", "t.csv", *options, "--no-cache")["i1"]
    assert (after["status"], after["confidence"]) != (before["status"], before["confidence"])


def test_the_cache_is_bounded(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 200_000)
    for scope in range(6):
        store = cache.Store(folder, scope)
        for key in range(20):
            store.put({key: "x" * 10_000})
        assert 0 < len(store.get(range(20))) < 20
        assert sum(path.stat().st_size for path in folder.iterdir()) <= 200_000
