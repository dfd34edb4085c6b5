"""Crowds of people, with bare labels: what their answers alone must teach, and their confidence."""

import csv
import gzip
import math
import random
from collections import Counter, defaultdict
from statistics import fmean

import numpy as np
import pytest

import ssi
from crowds import CROWDS
from floor import gain, gain_on_text, gains, simulated
from ssi.chains.overlay import NoLexicon
from ssi.corpus.standing import add_events
from ssi.methods.combined.confidence import expected_errors, shifted
from ssi.work.events import ACCEPTED, REVIEWED

ENGINE = ssi.Engine(NoLexicon(), ssi.Settings(lexicon="none", without=["flags"], chains=False))


def decided(rows):
    return {d.item.id: d for d in ENGINE.adjudicate(ssi.from_rows(rows, labels=()))}


@pytest.mark.parametrize("crowd", CROWDS)
@pytest.mark.slow
def test_no_crowd_is_settled_worse_than_by_its_majority(crowd):
    assert gain(crowd, 300, seeds=6) > -1


def test_a_lazy_vote_does_not_count_against_its_sense_in_a_small_crowd():
    assert gain("One lazy in three", 100, seeds=40) > -1


@pytest.mark.parametrize(
    "crowd", ["Two in five always give a rare sense", "A poor worker and a copier in five"]
)
def test_those_who_agree_for_another_reason_than_the_sense_are_outvoted(crowd):
    assert gain(crowd, 300, seeds=2) > 8


@pytest.mark.parametrize("crowd", ["Two spammers in five", "Two in four give several senses"])
def test_a_text_that_knows_little_does_not_side_with_those_who_give_rare_senses(data, full, crowd):
    engine = ssi.Engine(full, ssi.Settings(without=["flags", "chains"], chains=False))
    assert gain_on_text(engine, data / "panels" / "senseval2", crowd, 400) > 0


def test_a_large_real_crowd_is_settled_no_worse_than_by_its_majority(data):
    """Every third answer is held back, and their plurality is the gold."""
    with gzip.open(data / "people" / "masc-large.csv.gz", "rt") as file:
        rows = [row for row in csv.DictReader(file) if int(row["item"].partition(".")[2]) < 120]
    random.Random(1).shuffle(rows)
    held = defaultdict(Counter)
    for row in rows[::3]:
        held[row["item"]][row["sense"]] += 1
    del rows[::3]
    result = ENGINE.adjudicate(ssi.from_rows([r for r in rows if r["item"] in held], labels=()))
    assert fmean(gains(result, {item: held[item].most_common(1)[0][0] for item in held})) > 0


def test_the_text_is_no_witness_for_a_worker_whose_own_votes_it_was_fitted_to(data):
    folder = data / "people" / "artifact"
    result = ENGINE.adjudicate(ssi.read(folder / "annotations.csv", labels=()))
    right = dict(map(str.split, (folder / "gold.key.txt").read_text().splitlines()))
    assert fmean(gains(result, right)) > 0.03


@pytest.mark.parametrize("crowd", ["Two spammers in five", "Two in five always give a rare sense"])
def test_spammers_are_rated_under_the_careful(crowd):
    ratings = ENGINE.adjudicate(simulated(crowd, 300, 0)[0]).measures.ratings
    assert max(ratings[n].high for n in ("w3", "w4")) < min(
        ratings[f"w{k}"].accuracy for k in range(3)
    )
    assert [name for name in ratings if ratings[name].careless] == ["w3", "w4"]


def test_a_tie_goes_to_the_sense_that_is_commoner_in_the_corpus():
    rows = [{"item": f"i{k}", "lemma": "bank", "a": "shore", "b": "shore"} for k in range(9)]
    rows += [{"item": "x", "lemma": "bank", "a": "lender", "b": "shore"}]
    rows += [{"item": "y", "lemma": "bank", "a": "shore", "b": "lender"}]
    found = decided(rows)
    assert {(found[i].sense.key, found[i].decided_by) for i in "xy"} == {("shore", "precedents")}


def test_a_dispute_goes_to_the_sense_of_the_uses_that_it_is_like():
    uses = {
        "A": "The bank {} her mortgage payments",
        "B": "Reeds {} the muddy bank of the river",
    }
    verbs = ["took", "hid", "doubled", "lost", "covered", "kept"]
    rows = [
        {"item": label + verb, "text": text.format(verb), "a": label, "b": label}
        for label, text in uses.items()
        for verb in verbs
    ]
    rows += [
        {"item": "loan", "text": "He owes the bank money for a loan", "a": "A", "b": "B"},
        {"item": "stream", "text": "Willows grow on the bank of the stream", "a": "A", "b": "B"},
    ]
    found = decided([row | {"lemma": "bank"} for row in rows])
    assert (found["loan"].sense.key, found["stream"].sense.key) == ("A", "B")
    assert "gloss-similarity" not in found["loan"].candidates[0].evidence


def misled_panel(seed):
    """A crowd whose right answer, on every other item, is a label that nobody saw."""
    corpus, right = simulated("Two spammers in five", 700, 1)
    panel = ENGINE.panel(corpus)
    labels = {i.id: "unseen" if k % 2 else right[i.id] for k, i in enumerate(panel.items())}
    disputes = [item for item in panel.items() if item.disputed]
    return panel, labels, random.Random(seed).sample(disputes, 100)


def overconfidence(result, labels):
    settled = [decision for decision in result if decision.status == "adjudicated"]
    return 100 * fmean(d.confidence - (d.sense.key == labels[d.item.id]) for d in settled)


def review(panel, items, labels, status=REVIEWED):
    for item in items:
        add_events(item, [ssi.Review(status, (labels[item.id],), "ann", "2026")], panel.inventory)


@pytest.mark.slow
def test_known_answers_correct_the_confidence_and_narrow_its_doubt():
    gaps = []
    for panel, labels, drawn in map(misled_panel, range(8)):
        before = ENGINE.adjudicate(panel)
        for item in drawn:
            item.taught = (panel.inventory.sense(labels[item.id], item.lemma, item.pos),)
        after = ENGINE.adjudicate(panel)
        assert overconfidence(before, labels) > 20
        assert after.measures.doubt < before.measures.doubt / 2
        gaps.append(abs(overconfidence(after, labels)))
    assert fmean(gaps) < 6


@pytest.mark.slow
def test_reviews_correct_the_confidence():
    gaps = []
    for panel, labels, drawn in map(misled_panel, range(8)):
        review(panel, drawn, labels)
        gaps.append(abs(overconfidence(ENGINE.adjudicate(panel), labels)))
    assert fmean(gaps) < 6


@pytest.mark.parametrize("status", [REVIEWED, ACCEPTED])
def test_corrections_alone_and_bulk_acceptances_are_no_sample(status):
    panel, labels, drawn = misled_panel(0)
    review(
        panel, [i for i in drawn if status == ACCEPTED or labels[i.id] == "unseen"], labels, status
    )
    assert ENGINE.adjudicate(panel).measures.shift == 0


@pytest.mark.parametrize("count", [30, 3_000])
def test_the_interval_of_errors_holds_nine_times_in_ten_and_no_more(count):
    draw, held = random.Random(1), []
    for _ in range(400):
        chances, off = [draw.uniform(0.3, 0.9) for _ in range(count)], draw.gauss(0, 0.4)
        errors = sum(draw.random() > chance for chance in shifted(np.array(chances), off))
        low, high = expected_errors(chances, doubt=0.4)
        held.append(low <= errors <= high)
    assert math.isclose(fmean(held), 0.91, abs_tol=0.045)
