"""One probability for each sense, and the reasons that go with it."""

import random

import pytest

import ssi
from helpers import table
from mini import KEY
from ssi.chains.overlay import NoLexicon
from ssi.corpus.reasons import what_decided
from ssi.corpus.standing import add_events
from ssi.corpus.summary import summary
from ssi.work.events import REVIEWED

PLAIN = ssi.Settings(without=["gloss-similarity"])
AROUND = ["river", "money", "water", "stream", "loan", "thing", "other thing"]


def random_rows(seed, count=90):
    """One to three annotators on each use of "bank", who mostly follow the sentence."""
    draw, rows = random.Random(seed), []
    for k in range(count):
        text = f"The bank and its {draw.choice(AROUND)} and {draw.choice(AROUND)} {k}"
        usual = "2" if "money" in text or "loan" in text else "1"
        row = {"item": f"i{k}", "document": f"d{k}", "text": text, "lemma": "bank", "pos": "n"}
        rows += [
            row | {"annotator": name, "sense": usual if draw.random() < 0.6 else draw.choice("123")}
            for name in draw.sample("abc", draw.randint(1, 3))
        ]
    return rows


def reviewed(memory, seed):
    """The decisions on the rest, once a reviewer has confirmed a few and overruled a few."""
    engine = ssi.Engine(memory, PLAIN)
    panel = engine.panel(ssi.from_rows(random_rows(seed)))
    for item in [item for item in panel.items() if item.disputed][:12]:
        add_events(
            item, [ssi.Review(REVIEWED, (item.chosen[0].key,), "ann", "2026")], panel.inventory
        )
    return [decision for decision in engine.adjudicate(panel) if not decision.item.review]


def test_scores_confidence_and_flags_are_one_distribution(memory):
    decisions = [d for seed in range(8) for d in reviewed(memory, seed) if d.sense]
    assert {decision.status for decision in decisions} == {"agreed", "single", "adjudicated"}
    assert any(d.flag for d in decisions) and any(d.contender for d in decisions)
    for decision in decisions:
        scores = {candidate.sense: candidate.score for candidate in decision.shown}
        assert sum(scores.values()) <= 1 + 1e-9
        assert decision.confidence == pytest.approx(scores[decision.sense])
        assert scores[decision.sense] == max(c.score for c in decision.candidates)
        if outsider := decision.flag or decision.contender:
            chosen = sum(candidate.score for candidate in decision.candidates)
            assert (outsider.score > chosen) == bool(decision.flag)


def test_no_reason_is_given_in_which_another_sense_leads(memory):
    disputes = [d for seed in range(3) for d in reviewed(memory, seed) if d.item.disputed]
    assert any(d.decided_by for d in disputes) and any(c.chains for d in disputes for c in d.shown)
    for decision in disputes:
        if kind := decision.decided_by:
            best, *others = (candidate.evidence.get(kind, 0) for candidate in decision.shown)
            assert best > max(others)
        assert not any(candidate.chains for candidate in decision.candidates[1:])


def test_a_toss_up_says_that_nothing_tells_the_senses_apart():
    rows = [
        {"item": f"i{k}", "lemma": "bank", "a": s, "b": s} for k, s in enumerate("x" * 6 + "y" * 5)
    ]
    rows += [{"item": "tie", "lemma": "bank", "a": "x", "b": "y"}]
    *_, tie = ssi.adjudicate(ssi.from_rows(rows, labels=()), None)
    assert (tie.sense.key, what_decided(tie)) == ("x", "nothing tells the senses apart")


def test_ids_play_no_part_in_learning(memory):
    def confidences(rows):
        engine = ssi.Engine(memory, PLAIN)
        panel = engine.panel(ssi.from_rows(rows))
        for item in panel.items():
            if item.sentence.text[-1] in "012":
                item.taught = (panel.inventory.sense(KEY["shore"]),)
        return {d.item.sentence.text: d.confidence for d in engine.adjudicate(panel)}

    rows = random_rows(1)
    ids = sorted({row["item"] for row in rows})
    shuffled = dict(zip(ids, random.Random(1).sample(ids, len(ids)), strict=True))
    renamed = [row | dict.fromkeys(["item", "document"], shuffled[row["item"]]) for row in rows]
    assert confidences(renamed) == pytest.approx(confidences(rows), abs=1e-6)


def test_a_limit_on_confidence_leaves_the_same_items_out_of_a_key_file(core_cli, tmp_path):
    table("t.csv", ("The bank of a river", {"bank": "23", "river": "11"}))
    run = ["adjudicate", "t.csv", "--without", "gloss-similarity"]
    confidence = core_cli.records(*run)["bank"]["confidence"]
    for limit, is_kept in (confidence - 0.01, True), (confidence + 0.01, False):
        core_cli.ok(*run, "--min-confidence", limit, "-o", "out.key.txt")
        assert ("bank" in (tmp_path / "out.key.txt").read_text()) == is_kept


def test_the_summary_asks_for_reviews_until_they_show_who_is_best():
    draw = random.Random(1)
    rows = [
        {"item": f"i{k}", "lemma": "bank", "a": right, "b": right if k % 4 else "z"}
        for k, right in enumerate(draw.choices("xy", k=600))
    ]
    engine = ssi.Engine(NoLexicon(), ssi.Settings(lexicon="none"))
    panel = engine.panel(ssi.from_rows(rows, labels=()))
    [asking] = [line for line in summary(engine.adjudicate(panel)) if "who is best" in line]
    assert "a, b" in asking and "About 50 reviews" in asking
    for item in [item for item in panel.items() if item.disputed][:50]:
        item.taught = tuple(item.answers["a"])
    result = engine.adjudicate(panel)
    assert not any("who is best" in line for line in summary(result))
    assert result.measures.ratings["a"].low > result.measures.ratings["b"].high
