from pathlib import Path

import pytest

import ssi
from helpers import table
from mini import ID, KEY
from ssi import cache
from ssi.pairs import StoredPairs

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


def test_output_is_the_same_whatever_the_jobs_and_the_state_of_the_cache(graph, cli, folder):
    table(
        "t.csv",
        *[(f"A bass by the bank of river {k}", {"bank": "12", "bass": "21"}) for k in range(150)],
    )

    def output(*options):
        cli.ok("adjudicate", "t.csv", "-o", "out.jsonl", *options)
        return Path("out.jsonl").read_bytes()

    first = output("--no-cache", "--jobs", 1)
    assert not folder.exists()
    assert output("--jobs", 4) == output("--jobs", 3) == first
    for path in folder.iterdir():
        path.write_bytes(b"damaged" * 1000)
    assert output() == first


def test_the_cache_is_bounded(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 200_000)
    for scope in range(6):
        store = cache.Store(folder, scope)
        for key in range(20):
            store.put({key: "x" * 10_000})
        assert 0 < len(store.get(range(20))) < 20
        assert sum(path.stat().st_size for path in folder.iterdir()) <= 200_000
