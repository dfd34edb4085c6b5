"""Rating the annotators with no gold."""

import random

import pytest

import ssi
from helpers import table
from mini import KEY
from ssi.engine.adjudicator import Adjudicator
from ssi.engine.earlier import Earlier
from ssi.evidence import EVIDENCE

PLAIN = ssi.Settings(without=["gloss-similarity", "flags"])
TEXTS = {"1": "A bank by the river", "2": "A bank with money"}
OTHER = {"1": "2", "2": "1"}


def project(answers, items=120, clear=0.6):
    """Rows, and the right answers. Only some sentences give their sense away."""
    draw, rows, right = random.Random(1), [], []
    for k in range(items):
        right.append(draw.choice("12"))
        text = TEXTS[right[-1]] if draw.random() < clear else "Just a bank"
        row = {"item": f"i{k}", "document": f"d{k}", "text": f"{text} {k}", "lemma": "bank"}
        given = answers(right[-1], draw)
        rows += [row | {"annotator": name, "sense": sense} for name, sense in given.items()]
    return rows, [KEY["shore" if sense == "1" else "lender"] for sense in right]


def two_share_their_errors(right, draw):
    shared = OTHER[right] if draw.random() < 0.4 else right
    return {"good": right, "x": shared, "y": shared}


def accuracy(result, right):
    return sum(d.sense.key == key for d, key in zip(result, right, strict=True)) / len(right)


def test_two_who_share_their_errors_do_not_outvote_a_better_one(memory):
    rows, right = project(two_share_their_errors, 300)
    result = ssi.adjudicate(ssi.from_rows(rows), memory, PLAIN)
    ratings = result.measures.ratings
    assert accuracy(result, right) > 0.97
    assert ratings["good"].accuracy > ratings["x"].high
    assert ratings["x"] == ratings["y"]


def test_names_and_order_change_nothing(memory):
    def decided(rows):
        result = ssi.adjudicate(ssi.from_rows(rows), memory, PLAIN)
        return {d.item.id: (d.sense, round(d.confidence, 6)) for d in result}

    rows, _ = project(two_share_their_errors)
    names = {"good": "z", "x": "gold", "y": "a"}
    assert decided(rows) == decided([r | {"annotator": names[r["annotator"]]} for r in rows[::-1]])


@pytest.mark.parametrize(
    ("slip", "sign"),
    [(lambda draw: "1", "first sense"), (lambda draw: draw.choice("123"), "far less often")],
)
def test_a_careless_annotator_is_named(memory, slip, sign):
    rows, _ = project(lambda right, draw: {"a": right, "b": right, "c": slip(draw)})
    ratings = ssi.adjudicate(ssi.from_rows(rows), memory, PLAIN).measures.ratings
    assert sign in ratings["c"].careless
    assert not ratings["a"].careless


def test_votes_alone_rate_three_annotators(memory):
    def answers(right, draw):
        rates = {"a": 0.05, "b": 0.05, "c": 0.8}
        return {
            n: draw.choice("123") if draw.random() < rate else right for n, rate in rates.items()
        }

    settings = ssi.Settings(without=["gloss-similarity", "chains"])
    rows, _ = project(answers, 200)
    ratings = ssi.adjudicate(ssi.from_rows(rows), memory, settings).measures.ratings
    assert ratings["c"].high < ratings["a"].accuracy


@pytest.mark.parametrize("kind", EVIDENCE)
def test_a_panel_is_fitted_and_taught_without_any_one_kind_of_evidence(memory, kind):
    rows, right = project(two_share_their_errors, 30)
    engine = ssi.Engine(memory, ssi.Settings(without=[kind]))
    panel = engine.panel(ssi.from_rows(rows))
    for item, key in zip(panel.items(), right[:15], strict=False):
        item.taught = (panel.inventory.sense(key),)
    disputes = [decision for decision in engine.adjudicate(panel) if decision.item.disputed]
    assert disputes and not any(kind in c.evidence for d in disputes for c in d.shown)


def test_trust_decides_where_the_context_is_silent(core_cli):
    table("t.csv", ("A bank", {"bank": "122"}))
    arguments = ["adjudicate", "t.csv", "--without", "gloss-similarity"]
    assert core_cli.records(*arguments)["bank"]["sense"] == KEY["lender"]
    for given in "a=0.95", "a = 95%", "a=0,95,b=0.7":
        assert core_cli.records(*arguments, "--trust", given)["bank"]["sense"] == KEY["shore"]
    assert "a 95% (as given)" in core_cli.ok(*arguments, "--trust", "a=0.95").err
    assert "among a, b, c" in core_cli.error(*arguments, "--trust", "ana=0.95")
    assert "from 0 to 1" in core_cli.error(*arguments, "--trust", "a=95")
    assert "ana=0.95" in core_cli.error(*arguments, "--trust", "a")


def test_an_answers_own_confidence_counts(memory):
    def winner(first, second):
        row = {"item": "i", "text": "A bank", "lemma": "bank"}
        rows = [
            row | {"annotator": "a", "sense": "1", "confidence": first},
            row | {"annotator": "b", "sense": "2", "confidence": second},
        ]
        [decision] = ssi.adjudicate(ssi.from_rows(rows), memory, PLAIN)
        return decision.candidates[0].annotators

    assert (winner(0.95, 0.4), winner(0.4, 0.95)) == (("a",), ("b",))


def test_an_earlier_runs_measures_can_be_held(memory):
    rows, _ = project(two_share_their_errors)
    engine = ssi.Engine(memory, PLAIN)
    whole = engine.adjudicate(ssi.from_rows(rows))
    stored, panel = whole.measures, engine.panel(ssi.from_rows(rows[:30]))
    held = Earlier(fit=stored, hold_fit=True, seen=list(whole.panel.items()))
    part = Adjudicator(panel, PLAIN, engine.resources, held).settle_all()
    assert [d.confidence for d in part] == [d.confidence for d in whole][:10]
    joined = rows[:30] + [row | {"annotator": "new"} for row in rows[:30:3]]
    ratings = engine.adjudicate(ssi.from_rows(joined), previous=whole).measures.ratings
    assert (ratings["good"], ratings["new"].items) == (stored.ratings["good"], 10)
