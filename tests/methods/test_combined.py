"""The default method, and disambiguation."""

import math
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

import ssi
from helpers import EXAMPLES, closed_port, table
from mini import KEY
from spreadsheets import rows_of
from ssi.evidence.options import Options
from ssi.language.english import MINILM
from ssi.lexicon.base import Edition
from ssi.methods.combined.logit import Examples, Prior, estimate
from ssi.support.downloads import Downloader

PLAIN = ["--without", "gloss-similarity"]


def test_chains_overrule_a_slim_majority_but_not_a_large_one(core_cli):
    def bank(answers):
        table("t.csv", ("The bank of a river", {"bank": answers, "river": "1" * len(answers)}))
        return core_cli.records("adjudicate", "t.csv", *PLAIN)["bank"]

    overruled = bank("122")
    assert overruled["sense"] == KEY["shore"]
    assert "1 against a majority" in core_cli.ok("adjudicate", "t.csv", *PLAIN).err
    evidence = overruled["candidates"][0]["evidence"]
    assert evidence["chains"] > 0 > evidence["votes"]
    outvoted = bank("1222222")
    assert (outvoted["sense"], outvoted["decided_by"]) == (KEY["lender"], "votes")


def test_no_sense_fits_can_win(core_cli):
    table("t.csv", ("A bank", {"bank": ["NOTA", "0", "2"]}), ("A bass", {"bass": ["0", "1", "1"]}))
    records = core_cli.records("adjudicate", "t.csv", *PLAIN).values()
    assert [record["sense"] for record in records] == ["NOTA", KEY["fish"]]


def test_only_a_chain_that_sets_a_sense_apart_is_shown(core_cli):
    table(
        "t.csv",
        ("The bank of a river", {"bank": "12", "river": "11"}),
        ("A bank", {"bank": "122"}),
    )
    records = core_cli.records("adjudicate", "t.csv", *PLAIN, "--without", "nearby-sentences")
    assert [len(c["chains"]) for c in records["bank1"]["candidates"]] == [1, 0]
    core_cli.ok("adjudicate", "records.jsonl", "-o", "out.csv")
    why = {row["item"]: row["why"] for row in rows_of("out.csv")}
    assert why["bank1"] == "bank is part of river"
    assert why["bank2"] == "it has more votes, or better-rated annotators"


def test_the_papers_own_example(full, real_cli):
    records = real_cli.records("adjudicate", EXAMPLES / "annotations.csv")
    assert records["s2.t5"]["sense"] == "frame%1:06:01::"


def test_the_example_has_one_toss_up_and_no_flag(real_cli):
    records = real_cli.records("adjudicate", EXAMPLES / "annotations.csv")
    assert records["s8.t1"]["too_close"] and records["s8.t1"]["confidence"] < 0.5
    assert not any(record["flag"] for record in records.values())


def test_precedents_are_the_likest_settled_uses(core_cli):
    texts = ["Her savings bank closed", "Some bank or other", "That bank too", "A steep bank"]
    settled = [
        (text, {"bank": answers}) for text, answers in zip(texts, ["22"] * 3 + ["11"], strict=True)
    ]
    table("t.csv", *settled[::-1], ("His savings bank closed", {"bank": "12"}))
    for _ in "computed", "stored":
        record = core_cli.records("adjudicate", "t.csv", *PLAIN)["bank5"]
        found = {c["sense"]: [use["text"] for use in c["precedents"]] for c in record["candidates"]}
        assert found == {KEY["lender"]: [texts[0], texts[2]], KEY["shore"]: [texts[3]]}


def test_a_sense_that_nobody_chose_is_named_beside_a_dispute(core_cli):
    by_a_stream = "The bank of a stream", {"bank": "23", "stream": "11"}
    table("t.csv", by_a_stream, ("Bank", {"bank": "23"}))
    near, bare = (
        r for r in core_cli.records("adjudicate", "t.csv", *PLAIN).values() if r["lemma"] == "bank"
    )
    assert (near["flag"] or near["contender"])["sense"] == KEY["shore"]
    assert not (bare["flag"] or bare["contender"])


def test_a_model_that_finds_all_texts_alike_counts_as_much(core_cli, tmp_path):
    def bass(*options):
        record = core_cli.records("adjudicate", "t.csv", *options)["bass"]
        return record["sense"], record["candidates"][0]["evidence"], record["signature"]

    table("t.csv", ("He sang bass at the opera", {"bass": "12"}))
    shutil.copytree(MINILM.fetch(Downloader()), tmp_path / "copy")
    file = next(Path("copy").rglob("*.onnx"))
    model = onnx.load(file)
    states, model.graph.node[-1].output[0] = model.graph.node[-1].output[0], "unshifted"
    shift = numpy_helper.from_array(np.float32([1, -1] * 192), "shift")
    model.graph.initializer.append(shift)
    model.graph.node.append(helper.make_node("Add", ["unshifted", "shift"], [states]))
    onnx.save(model, file)
    (_, usual, signed), (sense, evidence, signature) = bass(), bass("--model", "copy")
    assert sense == KEY["voice"]
    # Its cosines differ about a thirtieth as much.
    assert 1 / 4 < evidence["gloss-similarity"] / usual["gloss-similarity"] < 4
    assert signature["weights"] == signed["weights"] and signature["model"] != signed["model"]


def test_the_evidence_adds_up_to_the_scores_and_confidence_allows_that_all_are_wrong(core_cli):
    table("t.csv", ("The bank of a river", {"bank": "12", "river": "11"}))
    record = core_cli.records("adjudicate", "t.csv", *PLAIN)["bank"]
    first, second = record["candidates"]
    odds = math.exp(sum(first["evidence"].values()) - sum(second["evidence"].values()))
    assert first["score"] / second["score"] == pytest.approx(odds, rel=0.01)
    assert record["confidence"] == first["score"] < 1 - second["score"]
    strict = core_cli.records(
        "adjudicate", "t.csv", *PLAIN, "--min-confidence", record["confidence"] + 0.01
    )
    assert (strict["bank"]["status"], strict["river"]["status"]) == ("undecided", "agreed")


@pytest.mark.parametrize(
    ("text", "sense", "anchor", "reasons"),
    [
        (
            "The bank near two water mills",
            "shore",
            "mill",
            ["bank is linked by a definition to water mill"],
        ),
        ("The bank gave loans", "lender", "loan", []),
    ],
)
def test_untagged_words_are_context_and_a_direct_chain_to_one_is_a_reason(
    memory, text, sense, anchor, reasons
):
    rows = [{"text": text, "lemma": "bank", "pos": "n", "a": "1", "b": "2"}]
    [found] = ssi.adjudicate(
        ssi.from_rows(rows), memory, ssi.Settings(without=["gloss-similarity"])
    )
    best = found.candidates[0]
    assert (found.sense.key, found.decided_by) == (KEY[sense], "untagged-words")
    assert [each.key for each in best.anchors] == [KEY[anchor]]
    assert [chain.in_words() for chain in best.chains] == reasons


def test_an_expression_that_holds_the_word_is_context(real_cli):
    table("t.csv", ("They bought a sea bass", {"bass": ["bass%1:13:02::", "bass%1:06:02::"]}))
    best = real_cli.records("adjudicate", "t.csv", *PLAIN)["bass"]["candidates"][0]
    assert (best["sense"], best["chains"][0]["length"]) == ("bass%1:13:02::", 1)


def test_neighbouring_sentences_and_the_same_word_count_within_a_document(memory):
    def evidence(other, lemma, document):
        rows = [{"text": "A bank", "lemma": "bank", "document": "d", "a": "1", "b": "2"}]
        rows += [{"text": other, "lemma": lemma, "document": document, "a": "1", "b": "1"}]
        settings = ssi.Settings(without=["gloss-similarity"])
        [bank, _] = ssi.adjudicate(ssi.from_rows(rows), memory, settings)
        return next(c.evidence for c in bank.candidates if c.sense.key == KEY["shore"])

    assert evidence("A river", "river", "d")["nearby-sentences"] > 0
    assert evidence("A river", "river", "other")["nearby-sentences"] == 0
    assert (
        evidence("That bank", "bank", "d")["discourse"]
        > 0
        == evidence("That bank", "bank", "other")["discourse"]
    )


def test_a_flag_changes_nothing(core_cli):
    words = {"river": "11", "bank": "33", "stream": "11"}
    record = core_cli.records("adjudicate", table("t.csv", ("river bank stream", words)), *PLAIN)[
        "bank"
    ]
    assert (record["status"], record["sense"]) == ("agreed", KEY["row"])
    assert record["flag"]["sense"] == KEY["shore"]


def test_learning_finds_the_reliable_annotator(core_cli):
    sentences = [(f"A bank {k}", {"bank": "12" if k % 2 else "21"}) for k in range(60)]
    table("t.csv", *sentences)
    Path("keys").write_text(
        "".join(f"bank{k + 1} {words['bank'][1]}\n" for k, (_, words) in enumerate(sentences[:50]))
    )

    def sides_with_b(*options):
        records = list(core_cli.records("adjudicate", "t.csv", *PLAIN, *options).values())[50:]
        return sum(record["candidates"][0]["annotators"] == ["b"] for record in records)

    assert (sides_with_b(), sides_with_b("--learn-from", "keys")) == (5, 10)


def test_a_fit_recovers_known_odds_and_shrinks_toward_its_prior():
    def examples(times):
        right = np.tile([1.0, 0, 1, 0, 1, 0, 0, 1], times)
        return Examples(Options([2] * 4 * times), {"x": np.tile([1.0, 0], 4 * times)}, right)

    free = estimate(examples(500), {"x": 0}, [Prior({"x": 10})])
    assert free.weights["x"] == pytest.approx(math.log(3), abs=0.01)
    held = estimate(examples(1), {"x": 5}, [Prior({"x": 0.1})])
    assert held.weights["x"] == pytest.approx(5, abs=0.02)


def test_a_model_that_cannot_be_had_names_the_way_out(core_cli, monkeypatch, tmp_path):
    table("t.csv", ("A bank", {"bank": "12"}))
    assert "--without gloss-similarity" in core_cli.error("adjudicate", "t.csv", "--model", ".")
    with closed_port() as port:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{port}")
        monkeypatch.setenv("SSI_HOME", str(tmp_path))
        assert "--without gloss-similarity" in core_cli.error("adjudicate", "t.csv", code=1)


def test_gloss_similarity_reads_the_sentence(core_cli):
    table(
        "t.csv",
        ("He sang bass at the opera", {"bass": "12"}),
        ("She caught a bass in the lake", {"bass": "12"}),
    )
    records = core_cli.records("adjudicate", "t.csv", "--without", "chains").values()
    assert [record["sense"] for record in records] == [KEY["voice"], KEY["fish"]]


def test_annotators_names_and_order_play_no_part(real_cli):
    def decided(*files):
        return [
            (r["sense"], r["confidence"]) for r in real_cli.records("adjudicate", *files).values()
        ]

    for old, new in ("a", "zed"), ("b", "gold"):
        Path(f"{new}.key.txt").write_text((EXAMPLES / "annotators" / f"{old}.key.txt").read_text())
    renamed = decided(EXAMPLES / "corpus.xml", "gold.key.txt", "zed.key.txt")
    assert renamed == decided(EXAMPLES / "corpus.xml", *EXAMPLES.glob("annotators/*"))


@pytest.mark.parametrize("method", ["combined", "sum", "paper", "hits", "exhaustive"])
def test_each_method_disambiguates_a_bag_of_words(core_cli, method):
    records = core_cli.records(
        "disambiguate", "bank-n rivers-n cloud-n", "--method", method, *PLAIN
    )
    assert [record["sense"] for record in records.values()] == [
        KEY["shore"],
        KEY["river"],
        KEY["cloud"],
    ]


def test_exhaustive_takes_the_best_joint_choice_within_its_limit(core_cli):
    # The fish and the shore support each other; the voice has the choir, but the lender nothing.
    records = core_cli.records(
        "disambiguate", "bass-n bank-n river-n choir-n", "--method", "exhaustive"
    )
    assert [record["sense"] for record in records.values()][:2] == [KEY["fish"], KEY["shore"]]
    records = core_cli.records("disambiguate", "bank-n " * 14, "--method", "exhaustive")
    assert {record["reason"] for record in records.values()} == {"over 2,000,000 configurations"}


def test_a_grammar_of_ones_own(core_cli):
    Path("parts.txt").write_text("S -> part-of")
    arguments = ["disambiguate", "bank-n money-n", "--method", "sum"]
    assert core_cli.records(*arguments)["s1.t1"]["sense"] == KEY["lender"]
    assert core_cli.records(*arguments, "--grammar", "parts.txt")["s1.t1"]["sense"] is None


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("bottle champagne", "bottle%1:06:00::"),
        ("bottle-n champagne-n", "bottle%1:06:00::"),
        ("pine-n cone-n", "cone%1:20:00::"),
        ("pine cone", "cone%1:20:00::"),
    ],
)
def test_the_examples_of_the_2006_paper(real_cli, text, key):
    assert key in [record["sense"] for record in real_cli.records("disambiguate", text).values()]


def test_gloss_links_stand_in_for_syntagnet():
    def has_gloss_links(sources, **chosen):
        edition = Edition("3.0", dict.fromkeys(sources, "digest"), "stamp")
        return "gloss-link" in ssi.Settings(**chosen).grammar_for(edition).relations

    assert has_gloss_links([]) and has_gloss_links(["mine"])
    assert not has_gloss_links(["syntagnet", "mine"])
    assert has_gloss_links(["syntagnet"], without=["syntagnet"])
    assert has_gloss_links(["syntagnet"], grammar="combined")


def test_a_chain_to_another_sentence_says_so(memory):
    rows = [{"text": "A bank", "lemma": "bank", "document": "d", "a": "1", "b": "2"}]
    rows += [{"text": "Two rivers", "lemma": "river", "document": "d", "a": "1", "b": "1"}]
    [bank, _] = ssi.adjudicate(ssi.from_rows(rows), memory, ssi.Settings(without=PLAIN[1:]))
    assert bank.candidates[0].chains[0].in_words() == "bank is part of river, in a nearby sentence"
