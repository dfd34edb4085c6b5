"""Corpora written to the graph, and read from it."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import mini
import samples
import ssi
import ssi_cypher
from helpers import dump, table, write_csv
from mini import KEY

SUM = ["--method", "sum"]

PIPELINE = """CREATE (:SsiDocument {id: 7})
  -[:HAS_SENTENCE]->(s:SsiSentence {id: 1, text: 'A bank by rivers'})
CREATE (s)-[:HAS_TOKEN]->(b:SsiToken {id: 1, lemma: 'bank', pos: 'n'})
CREATE (s)-[:HAS_TOKEN]->(r:SsiToken {id: 2, start: 10, end: 16})
CREATE (:SsiAnnotation {annotator: 'a', senses: ['2']})-[:ANNOTATES]->(b)
CREATE (:SsiAnnotation {annotator: 'a', senses: ['river#n#1']})-[:ANNOTATES]->(r)
WITH b MATCH (sense:SsiSense {key: $key})
CREATE (sense)<-[:HAS_SENSE]-(:SsiAnnotation {annotator: 'b'})-[:ANNOTATES]->(b)"""
DECIDED = """MATCH (sense)<-[:HAS_SENSE]-(d:SsiDecision)-[:DECIDES]->({lemma: 'bank'})
RETURN d.status, sense.key"""


def test_writing_back_twice_makes_no_duplicates_and_reads_back_the_same(graph, cli):
    files = samples.raganato()
    from_files = cli.records("adjudicate", *files, *SUM, "--write-back")
    written = dump(graph)
    assert graph.database.read(DECIDED) == [("adjudicated", KEY["shore"])]
    cli.ok("adjudicate", *files, *SUM, "--write-back")
    from_graph = cli.records("adjudicate", "--from-graph", *SUM, "--write-back")
    assert dump(graph) == written
    assert [r | {"sentences": 0, "run": 0} for r in from_graph.values()] == [
        r | {"sentences": 0, "run": 0} for r in from_files.values()
    ]


def test_the_graph_keeps_a_runs_settings_and_all_that_its_items_carry(graph, cli):
    own = [
        ["sense", "lemma", "pos", "definition"],
        [1, "bank", "n", "a firm"],
        [2, "bank", "n", ""],
    ]
    given = [["w", "A bank", "bank", who, k, 1 / k, "why"] for k, who in enumerate("ab", start=1)]
    heading = ["item", "text", "lemma", "annotator", "sense", "confidence", "rationale"]
    options = ["--inventory", write_csv("own.csv", own), "--without", "gloss-similarity"]
    record = cli.records("adjudicate", write_csv("t.csv", [heading, *given]), *options)["w"]
    said = {"model": "m", "sense": "2", "reason": "", "weight": 2.0, "label": "model-labelled"}
    Path("judged.jsonl").write_text(json.dumps(record | {"judge": said, "batch": "first"}))
    before = cli.records("adjudicate", "judged.jsonl", "--write-back")["w"]
    assert (before["confidences"], before["judge"]) == ({"a": 1, "b": 0.5}, said)
    assert cli.records("adjudicate", "--from-graph", "--no-cache")["w"] == before
    graph.database.write("MATCH (s:SsiSentence) SET s.text = 'A bank of fog'")
    assert not cli.records("adjudicate", "--from-graph")["w"]["judge"]


def test_a_reviewed_decision_is_kept(graph, cli):
    files = samples.raganato()
    Path("mine").write_text("d.s0.t5 bank#n#3")
    cli.ok("adjudicate", *files, *SUM, "--write-back", "--decisions", "mine")
    assert (
        cli.records("adjudicate", *files, *SUM, "--write-back")["d.s0.t5"]["status"] == "reviewed"
    )
    ssi_cypher.write_back(ssi.adjudicate(ssi.read(*files), graph, ssi.Settings("sum")), graph)
    assert graph.database.read(DECIDED) == [("reviewed", KEY["row"])]


def test_another_corpus_with_the_same_ids_is_not_overwritten(graph, cli):
    cli.ok(
        "adjudicate", table("t.csv", ("The bank of a river", {"bank": "12"})), *SUM, "--write-back"
    )
    before = dump(graph)
    table("t.csv", ("Money went to some bank", {"bank": "12"}))
    assert "--name" in cli.error("adjudicate", "t.csv", *SUM, "--write-back")
    assert dump(graph) == before
    cli.ok("adjudicate", "t.csv", *SUM, "--write-back", "--name", "second")
    assert set(before) < set(dump(graph))


def test_a_pipelines_annotations_survive_a_reload_beside_someone_elses_nodes(graph, cli):
    graph.database.write(
        "CREATE (:Synset {made_by_test: true})<-[:ANNOTATES]-(:Token {made_by_test: true, id: 1})"
    )
    theirs = [row for row in dump(graph) if "made_by_test" in row]
    graph.database.write(PIPELINE, key=KEY["shore"])
    first = cli.records("adjudicate", "--from-graph", *SUM, "--write-back")
    assert graph.database.read(DECIDED) == [("adjudicated", KEY["shore"])]
    cli.ok("unload")
    mini.reload(graph)
    assert graph.database.read(DECIDED) == [("adjudicated", KEY["shore"])]
    assert cli.records("adjudicate", "--from-graph", *SUM) == first
    assert [row for row in dump(graph) if "made_by_test" in row] == theirs


def test_a_corpus_is_still_itself_after_its_rows_move(graph, cli):
    rows = ["b,The bank of a river,bank,1,2", "f,A bass swam,bass,1,2", "n,A new loan,loan,1,1"]

    def write_back(*order, options=()):
        Path("t.csv").write_text("\n".join(["item,text,lemma,a,b", *(rows[k] for k in order)]))
        return cli.records("adjudicate", "t.csv", *SUM, "--write-back", *options)

    Path("mine").write_text("b bank#n#3")
    write_back(0, 1, options=["--decisions", "mine"])
    moved = write_back(2, 1, 0)
    assert moved["b"]["status"] == "reviewed"
    assert cli.records("adjudicate", "--from-graph", *SUM) == moved
    assert graph.database.read("MATCH (t:SsiToken) RETURN count(t)") == [(3,)]


def test_the_later_review_stands_in_the_graph_and_in_the_output(graph, cli):
    table("t.csv", ("The bank of a river", {"bank": "12"}))

    def review(number, saved):
        Path("mine").write_text(f"bank bank#n#{number}")
        os.utime("mine", (saved, saved))
        found = cli.records("adjudicate", "t.csv", *SUM, "--write-back", "--decisions", "mine")
        assert graph.database.read(DECIDED) == [("reviewed", found["bank"]["sense"])]
        return found["bank"]["sense"]

    assert [review(1, 2e9), review(2, 1e9), review(3, 3e9)] == [
        KEY["shore"],
        KEY["shore"],
        KEY["row"],
    ]


def test_items_without_text_are_written_back_and_read_again(graph, cli):
    Path("t.csv").write_text(
        "item,sentence,word,lemma,a,b\n1,s,banks,bank,1,2\n2,s,river,river,1,1"
    )
    first = cli.records("adjudicate", "t.csv", *SUM, "--write-back")
    assert first["1"]["sense"] == KEY["shore"]
    assert cli.records("adjudicate", "t.csv", *SUM, "--write-back") == first
    assert cli.records("adjudicate", "--from-graph", *SUM) == first


def test_a_pipelines_integer_ids_are_not_duplicated_as_text(graph, cli):
    graph.database.write(PIPELINE, key=KEY["shore"])
    cli.ok("adjudicate", "--from-graph", *SUM, "-o", "r.jsonl")
    cli.ok("adjudicate", "r.jsonl", *SUM, "--write-back")
    ids = graph.database.read(
        "MATCH (n:SsiDocument|SsiSentence|SsiToken) RETURN n.id ORDER BY n.id"
    )
    assert ids == [(1,), (1,), (2,), (7,)]


def test_a_pipelines_links_are_still_its_own_after_a_reload(graph, cli):
    graph.database.write(PIPELINE, key=KEY["shore"])
    annotations = "MATCH (a:SsiAnnotation {annotator: 'b'})-->(s:SsiSense) RETURN keys(a), s.key"
    cli.ok("unload")
    mini.reload(graph)
    assert graph.database.read(annotations) == [(["annotator"], KEY["shore"])]


def test_without_positions_ids_give_the_order_and_a_token_needs_one(graph, cli):
    graph.database.write(
        """CREATE (d:SsiDocument {id: 'd'}) WITH d UNWIND ['s10', 's2', 's1'] AS id
        CREATE (d)-[:HAS_SENTENCE]->(:SsiSentence {id: id, text: 'a bank'})
          -[:HAS_TOKEN]->(:SsiToken {id: id, lemma: 'bank'})"""
    )
    assert [s.id for s in ssi_cypher.read_corpus(graph).sentences] == ["s1", "s2", "s10"]
    graph.database.write("MATCH (t:SsiToken {id: 's2'}) REMOVE t.id")
    assert "needs an id" in cli.error("adjudicate", "--from-graph", *SUM)


def write_wide(cli, header, *rows, options=()):
    Path("t.csv").write_text("\n".join([f"item,text,lemma,{header}", *rows]))
    return cli.records("adjudicate", "t.csv", "--method", "majority", "--write-back", *options)


def test_what_the_input_no_longer_holds_is_withdrawn_and_can_return(graph, cli):
    rows = ["b,The bank of a river,bank,1,2,1", "f,A bass swam,bass,1,2,2", "n,New loan,loan,1,1,1"]
    Path("mine").write_text("b bank#n#3")
    write_wide(cli, "ann,bob,cy", *rows, options=["--decisions", "mine"])
    graph.database.write(PIPELINE.replace("id: 1,", "id: 9,"), key=KEY["shore"])
    fewer = write_wide(cli, "ann,robert,cy", *rows[1:])
    stored = cli.records("adjudicate", "--from-graph", "--method", "majority")
    assert list(stored) == ["f", "n", "9", "2"]
    assert stored["f"]["answers"] == fewer["f"]["answers"]
    withdrawn = "MATCH (x:SsiDecision)-->(t:SsiToken {withdrawn: true}) RETURN t.id, x.status"
    assert graph.database.read(withdrawn) == [("b", "reviewed")]
    assert write_wide(cli, "ann,bob,cy", *rows)["b"]["senses"] == [KEY["row"]]
    assert graph.database.read(withdrawn) == []
    assert graph.database.read("MATCH (t:SsiToken) RETURN count(t)") == [(5,)]


def test_other_documents_and_a_pipelines_annotations_stay(graph, cli):
    write_wide(cli, "document,a,b", "1,The bank,bank,one,1,2", "2,A bass,bass,two,1,2")
    graph.database.write(
        "MATCH (t:SsiToken {id: '1'}) "
        "CREATE (:SsiAnnotation {annotator: 'p', senses: ['3']})-[:ANNOTATES]->(t)"
    )
    write_wide(cli, "document,a,c", "1,The bank,bank,one,1,2")
    stored = cli.records("adjudicate", "--from-graph", *SUM)
    assert {item: "".join(r["answers"]) for item, r in stored.items()} == {"1": "acp", "2": "ab"}


def test_a_corpus_of_format_1_is_read_and_brought_up_to_date(graph, cli):
    rows = ["b,The bank of a river,bank,1,2", "f,A bass swam,bass,1,2"]
    write_wide(cli, "ann,bob", *rows)
    graph.database.write(
        "MATCH (n) WHERE n.by_ssi OR n:SsiDecision REMOVE n.by_ssi, n.history, n.notes"
    )
    graph.database.write(
        """MATCH (c:SsiCorpus), (x:SsiDecision)-->(:SsiToken {id: 'b'}) SET c.format = 1,
        x += {status: 'reviewed', senses: [$key], who: 'kim', when: '2026-01-01', note: 'a row'}""",
        key=KEY["row"],
    )
    kept = {"who": "kim", "when": "2026-01-01", "note": "a row"}
    assert cli.records("adjudicate", "--from-graph", *SUM)["b"]["review"] == kept
    write_wide(cli, "ann,robert", rows[0])
    [stored] = cli.records("adjudicate", "--from-graph", *SUM).values()
    assert (stored["review"], list(stored["answers"])) == (kept, ["ann", "robert"])


def test_write_backs_at_once_store_a_corpus_once(graph, cli):
    def parts():
        return graph.database.read(
            "MATCH (n:SsiDocument|SsiSentence|SsiToken|SsiAnnotation|SsiDecision) "
            "RETURN labels(n)[0] AS label, count(*) ORDER BY label"
        )

    table("t.csv", *[(f"A bank {k}", {"bank": "12"}) for k in range(300)])
    result = ssi.adjudicate(ssi.read("t.csv"), graph, ssi.Settings("majority"))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: ssi_cypher.write_back(result, graph), range(4)))
    assert [count for _, count in parts()] == [600, 300, 300, 300, 300]
    with pytest.raises(ssi.GraphError, match="already exists"):
        graph.database.write("CREATE (:SsiDocument {corpus: 'default', id: 's1'})")


def test_copies_that_a_graph_has_are_merged_with_nothing_lost(graph, cli):
    table("t.csv", ("A bank by a bass", {"bank": "12", "bass": "12"}))
    run = ["adjudicate", "t.csv", "--method", "majority", "--write-back"]
    for name, review in ("default", "bank 3"), ("second", "bass 2"):
        Path("kim.key").write_text(review)
        cli.ok(*run, "--name", name, "--decisions", "kim.key")
    for query in (
        "DROP CONSTRAINT SsiDocumentInCorpus",
        """MATCH (d:SsiDocument {corpus: 'second'})-->()-->(t:SsiToken {id: 'bank'})
        SET d.corpus = 'default', t:SsiMarked, t.colour = 'red'
        CREATE (:SsiTheirs)-[:MENTIONS {times: 2}]->(t)""",
    ):
        graph.database.write(query)
    for _ in range(2):
        records = cli.records(*run)
        assert [records[item]["senses"] for item in ("bank", "bass")] == [
            [KEY["row"]],
            [KEY["voice"]],
        ]
        counts = [
            graph.database.read(f"MATCH (n:Ssi{label}) RETURN count(n)")[0][0]
            for label in ("Document", "Sentence", "Token", "Annotation", "Decision")
        ]
        assert counts == [1, 1, 2, 4, 2]
    theirs = "MATCH (:SsiTheirs)-[r]->(t:SsiMarked)<--(:SsiSentence) RETURN r.times, t.colour"
    assert graph.database.read(theirs) == [(2, "red")]
    assert cli.records("adjudicate", "--from-graph")["bass"]["status"] == "reviewed"


def test_a_decision_has_chains_alone_in_chains_and_any_reason_in_why(graph, cli):
    by_a_river = "The bank of a river", {"bank": "12", "river": "11"}
    table("t.csv", by_a_river, ("A bass", {"bass": "122"}))
    cli.ok("adjudicate", "t.csv", "--without", "gloss-similarity,nearby-sentences", "--write-back")
    assert graph.database.read(
        "MATCH (d:SsiDecision {status: 'adjudicated'})-[:DECIDES]->(t) "
        "RETURN d.chains, d.why ORDER BY t.id"
    ) == [
        (["bank is part of river"], ["bank is part of river"]),
        ([], ["it has more votes, or better-rated annotators"]),
    ]
