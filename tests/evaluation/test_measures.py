"""`agreement`, `simulate` and `evaluate`."""

import re
from collections import Counter
from pathlib import Path

import pytest

import ssi
from helpers import table, write_csv
from mini import KEY

RIVER, MONEY = "The bank of a river", "Money in the bank"


def test_agreement(core_cli):
    table(
        "t.csv",
        (RIVER, {"bank": ["1", "1 2", "2"], "river": "111"}),
        (MONEY, {"bank": ["2", "1", ""], "money": ["1", "", ""]}),
    )
    report = core_cli("agreement", "t.csv", "--json").json
    overall = report["overall"]
    assert (overall["items"], overall["disputes"], overall["missing"]) == (4, 2, 3)
    assert overall["pairwise"] == pytest.approx(100 * 5 / 7)
    assert report["by_annotator"]["c"]["missing"] == 2
    assert report["disputes_a_sentence"] == {"1": 2}
    assert [(c["senses"], c["times"]) for c in report["confused"]] == [
        ([KEY["shore"], KEY["lender"]], 2)
    ]
    assert report["by_word"]["river#n"]["fleiss_kappa"]["value"] is None
    shown = core_cli.ok("agreement", "t.csv").out
    assert "only one sense is used" in shown
    assert "nan" not in shown.lower()


@pytest.fixture
def simulate(core_cli):
    senses = ["1", "2", "2", "2", "3"] * 40
    words = [
        (f"A bank, a bass, a river {k}", {"bank": s, "bass": "2", "river": "1"})
        for k, s in enumerate(senses)
    ]
    table("gold.csv", *words)

    def simulate(*options):
        """Each dispute's gold sense, its rival, and who gave the gold one."""
        core_cli.ok("simulate", "gold.csv", "-o", "made", *options)
        found = ssi.read("made/corpus.xml", "made/gold.key.txt", *Path("made/annotators").iterdir())
        gold, a, b = (found.answers[name] for name in ("gold", "a", "b"))
        return [
            (
                gold[i].names[0],
                (b if a[i].names == gold[i].names else a)[i].names[0],
                a[i].names == gold[i].names,
            )
            for i in gold
            if a[i].names != b[i].names
        ]

    return simulate


def test_simulation_is_seeded_and_gives_nothing_away(simulate):
    disputes = simulate("--seed", 1)
    assert 1.05 < len(disputes) / 200 < 1.25
    assert 0.4 < sum(first_is_right for *_, first_is_right in disputes) / len(disputes) < 0.6
    assert disputes == simulate("--seed", 1) != simulate("--seed", 2)
    assert len(simulate("--rate", 1)) == 400


def test_balanced_rivals_are_as_often_commoner_as_rarer(simulate):
    uses = {KEY["shore"]: 5, KEY["lender"]: 9, KEY["row"]: 0, KEY["fish"]: 1, KEY["voice"]: 2}
    sides = Counter(uses[rival] > uses[gold] for gold, rival, _ in simulate("--balanced"))
    assert abs(sides[True] - sides[False]) <= 1 < sides[True]


def test_rivals_at_each_level(simulate, core_cli):
    def pairs(level):
        return {frozenset(d[:2]) for d in simulate("--clusters", "clusters.csv", "--level", level)}

    places = [
        ["bank#n#1", 1, "x"],
        ["bank#n#3", 1, "x"],
        ["bank#n#2", 1, "y"],
        ["bass#n#1", 1, "z"],
        ["bass#n#2", 2, "z"],
    ]
    write_csv("clusters.csv", [["sense", "entry", "homonym"], *places])
    assert pairs("microdistinction") == {frozenset([KEY["shore"], KEY["row"]])}
    assert pairs("polysemy") == {frozenset([KEY["fish"], KEY["voice"]])}
    assert all(KEY["lender"] in pair for pair in pairs("homonymy"))
    assert "this file has" in core_cli.error(
        "simulate", "gold.csv", "-o", "x", "--clusters", "clusters.csv", "--level", "same-entry"
    )


def test_evaluate_against_gold(core_cli):
    table(
        "t.csv", (RIVER, {"bank": "122", "river": "111"}), (MONEY, {"bank": "113", "money": "111"})
    )
    Path("gold").write_text("bank1 1\nriver1 1\nbank2 2\nmoney2 1\n")
    arguments = ["evaluate", "t.csv", "--gold", "gold", "--without", "gloss-similarity"]
    report = core_cli(*arguments, "--json", "--html", "report.html").json
    recalls = {name: figures["recall"] for name, figures in report["all"].items()}
    assert (
        recalls.items()
        >= {"sum": 75, "pagerank": 75, "majority": 50, "best annotator": 75, "oracle": 75}.items()
    )
    assert report["disputes"]["sum"].items() >= {"precision": 100, "recall": 50, "items": 2}.items()
    assert report["by_agreement"]["partial agreement"]["oracle"]["recall"] == 50
    page = Path("report.html").read_text()
    assert page.count("<svg") == 2
    assert not re.search(r"""(src|href)=["'](?!#)""", page)
    assert "Disputes alone (2)" in core_cli.ok(*arguments).out


def test_people_without_gold_are_judged_by_the_others(core_cli):
    table("t.csv", (RIVER, {"bank": "1112", "river": "1111"}))
    report = core_cli("evaluate", "t.csv", "--method", "sum", "--json").json
    assert (report["all"]["sum"]["items"], report["disputes"]["sum"]["items"]) == (12, 3)
    assert report["disputes"]["sum"]["recall"] == 100
    table("t.csv", (RIVER, {"bank": "112", "river": ["", "", "", "1", "1"]}))
    report = core_cli("evaluate", "t.csv", "--method", "sum", "--people", "a,b,c", "--json").json
    assert report["disputes"]["sum"].items() >= {"items": 2, "recall": 100}.items()


def test_semcor_is_read_as_nltk_ships_it(data, real_cli):
    semcor = data / "nltk_data" / "corpora" / "semcor.zip"
    real_cli.ok("simulate", semcor / "brown1/tagfiles/br-a01.xml", "-o", "made")
    files = ["made/corpus.xml", *Path("made/annotators").iterdir()]
    report = real_cli(
        "evaluate", *files, "--gold", "made/gold.key.txt", "--method", "chance", "--json"
    ).json
    assert report["all"]["oracle"]["recall"] == 100
    assert "adverb" not in report["disputes_by_pos"]


def test_the_known_figures_of_senseval2(data, full, real_cli):
    panel = data / "panels" / "senseval2"
    files = [panel / "annotators" / f"{name}.key.txt" for name in ("esc", "bem", "ewiser")]
    methods = ["--method", "majority", "--method", "combined", "--without", "flags"]
    report = real_cli(
        "evaluate",
        panel / "corpus.xml",
        *files,
        "--gold",
        panel / "gold.key.txt",
        *methods,
        "--json",
    ).json
    recall = {name: round(figures["recall"], 1) for name, figures in report["all"].items()}
    assert (recall["best annotator"], recall["oracle"]) == (81.7, 88.2)
    assert recall["majority"] == pytest.approx(81.8, abs=0.3)
    assert recall["combined"] > 82.4
    confidence = report["confidence"]["combined"]
    low, high = confidence["expected_errors"]
    assert low <= confidence["errors"] <= high
    assert confidence["mean_confidence"] == pytest.approx(confidence["precision"], abs=8)
