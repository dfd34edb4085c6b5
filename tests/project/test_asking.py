"""Asking for more answers where they are worth most, and keeping the figures honest meanwhile."""

import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import ssi
from chat_server import chat_server, choosing
from helpers import write_csv
from spreadsheets import edit, rows_of
from ssi.methods.combined.lookahead import Lookahead

BARE = ssi.Settings(without=["gloss-similarity"])
COLUMNS = ["item", "text", "lemma", "annotator", "sense"]


class Crowd:
    """People who answer uses of `bank`. A third of the uses are hard for everyone."""

    def __init__(self, size, seed=0, **accuracies):
        self.draw, self.accuracies, self.rows = random.Random(seed), accuracies, []
        self.right = {f"i{k}": self.draw.choice("123") for k in range(size)}

    def answer(self, item, name):
        wrong = (1 - self.accuracies[name]) * (1.8 if int(item[1:]) % 3 == 0 else 0.6)
        is_guess = self.draw.random() < (1.5 * wrong if self.accuracies[name] else 1)
        return self.draw.choice("123") if is_guess else self.right[item]

    def ask(self, item, *names):
        text = f"The bank of number {item}"
        self.rows += ([item, text, "bank", name, self.answer(item, name)] for name in names)

    def ask_anyone(self, items, among=None):
        had = {(row[0], row[3]) for row in self.rows}
        for item in items:
            if free := [name for name in among or self.accuracies if (item, name) not in had]:
                self.ask(item, self.draw.choice(free))

    @property
    def corpus(self):
        return ssi.from_rows(dict(zip(COLUMNS, row, strict=True)) for row in self.rows)

    def most_useful(self, count):
        return [item.id for item in ssi.tasks(self.corpus, None, BARE, more=count).items]

    def errors(self, result):
        return sum(not d.sense or d.sense.key != self.right[d.item.id] for d in result)

    def fill_in(self, batch):
        for path in Path("annotations", batch).glob("*.xlsx"):
            edit(
                path,
                {r["item"]: {"sense": self.answer(r["item"], path.stem)} for r in rows_of(path)},
            )


def nine_alike(size, seed=0):
    (crowd := Crowd(size, seed, **dict.fromkeys("abcdefghi", 0.75))).ask_anyone(crowd.right)
    return crowd


@pytest.fixture
def team(project):
    """Two answers to each item, a quarter of them from someone who guesses."""
    crowd = Crowd(160, ann=0.92, bob=0.92, cy=0.92, zed=0, new=0.92)
    for item in crowd.right:
        crowd.ask(item, *crowd.draw.sample(["ann", "bob", "cy", "zed"], 2))
    write_csv("annotations/first.csv", [COLUMNS, *crowd.rows])
    return crowd


def dealt(batch):
    books = sorted(Path("annotations", batch).glob("*.xlsx"))
    return [(row["item"], path.stem) for path in books for row in rows_of(path)]


def test_the_gain_of_an_answer_is_what_counting_by_hand_gives():
    chances, votes = np.array([[0.5, 0.5], [0.75, 0.25]]), np.array([[1.0, 1], [1, 0]])
    tie, single = Lookahead(chances, votes, np.full((2, 2), 0.5), skill=0.5).gains()
    # Each answer is right three times in four. Three are right 27 times in 32, by their majority.
    assert tie[0] == pytest.approx(0.75 - 0.5)
    assert single[:2] == pytest.approx([(27 / 32 - 0.75) / 2] * 2)


def test_chosen_answers_mend_more_than_as_many_at_random_and_about_as_many_as_foretold(tmp_path):
    chosen, at_random = nine_alike(900), nine_alike(900)
    for _ in range(2):
        chosen.ask_anyone(chosen.most_useful(225))
    reviews = tmp_path / "kim.key"
    reviews.write_text("".join(f"i{k} {chosen.right[f'i{k}']}\n" for k in range(0, 900, 17)))
    assert ssi.forecast(ssi.adjudicate(chosen.corpus, None, BARE), None)["rough"]
    before = ssi.adjudicate(chosen.corpus, None, BARE, decisions=reviews)
    forecast = ssi.forecast(before, None)
    for _ in range(4):
        chosen.ask_anyone(chosen.most_useful(250))
    after = chosen.errors(ssi.adjudicate(chosen.corpus, None, BARE, decisions=reviews))
    [foretold] = (point["mended"] for point in forecast["answers"] if point["count"] == 1000)
    assert not forecast["rough"]
    assert forecast["low"] <= chosen.errors(before) <= forecast["high"]
    assert 0.5 < foretold / (chosen.errors(before) - after) < 2

    at_random.ask_anyone(at_random.right)
    at_random.ask_anyone(list(at_random.right)[: len(chosen.rows) - len(at_random.rows)])
    unreviewed = (
        crowd.errors(ssi.adjudicate(crowd.corpus, None, BARE)) for crowd in (chosen, at_random)
    )
    assert next(unreviewed) < 0.8 * next(unreviewed)


@pytest.mark.parametrize("at_first", [1, 2])
def test_agreement_and_ratings_stay_as_they_would_be_had_nobody_chosen(at_first):
    crowd, fixed = nine_alike(1_500), nine_alike(1_500)
    fixed.ask_anyone(fixed.right)
    crowd.ask_anyone(list(crowd.right) * (at_first - 1))
    crowd.ask_anyone(crowd.most_useful(300 if at_first == 1 else 1))
    crowd.accuracies |= {"late": 0.75, "later": 0.75}
    for name in "late", "later":
        crowd.ask_anyone(crowd.most_useful(400), [name])
    found, usual = (ssi.agreement(each.corpus, None, BARE) for each in (crowd, fixed))
    assert "sample" not in usual
    assert "leaves out" in found["sample"]
    assert found["by_annotator"]["later"]["pairwise"] < found["overall"]["pairwise"]
    assert ["a", "later"] in [pair["annotators"] for pair in found["by_pair"]]
    assert found["overall"]["pairwise"] == pytest.approx(usual["overall"]["pairwise"], abs=5)
    ratings = {name: own["accuracy"] for name, own in found["ratings"].items()}
    assert ratings["later"] == pytest.approx(np.mean([ratings[n] for n in "abcdefghi"]), abs=0.06)


def test_a_tie_breaker_is_found_wherever_their_answers_are_listed():
    crowd = Crowd(200, ann=0.8, bob=0.8, first=0.8)
    for item in crowd.right:
        crowd.ask(item, "ann", "bob")
    before = ssi.agreement(crowd.corpus, None, BARE)["overall"]["pairwise"]
    for ann, bob in list(zip(crowd.rows[::2], crowd.rows[1::2], strict=True)):
        if ann[-1] != bob[-1]:
            crowd.rows.insert(0, [*ann[:3], "first", ann[-1]])
    assert ssi.agreement(crowd.corpus, None, BARE)["overall"]["pairwise"] == before


def test_more_goes_evenly_to_careful_people_who_have_not_had_the_item(project, team):
    done = project.ok("tasks", "--more", 30, "--annotators", "Ann,bob,cy,zed")
    assert "careless: zed" in done.err
    assert Counter(name for _, name in dealt("batch1")) == {"Ann": 10, "bob": 10, "cy": 10}
    project.ok("tasks", "--more", 90, "--annotators", "ann,bob,cy")
    had = [(row[0], row[3]) for row in team.rows] + dealt("batch1") + dealt("batch2")
    assert len({(item, name.lower()) for item, name in had}) == len(had) == 440
    with_zed = {item for item, name in had if name == "zed"}
    agreed = {item for item, record in project.settled().items() if record["status"] == "agreed"}
    asked = {item for item, _ in dealt("batch1") + dealt("batch2")}
    assert len(asked & agreed & with_zed) > 2 * len(asked & agreed - with_zed)
    edit("annotations/batch1/Ann.xlsx", {dealt("batch1")[0][0]: {"sense": "1"}})
    counts = (
        own["answered"] for b in project.status()["batches"] for own in b["annotators"].values()
    )
    assert sum(counts) == 321
    project.ok("tasks", "--more", 3, "--annotators", "zed")
    assert len(dealt("batch3")) == 3


def test_further_answers_count_and_leave_agreement_as_it_was(project, team):
    before = project.status()
    project.ok("tasks", "--more", 40, "--annotators", "new")
    team.fill_in("batch1")
    records, status = project.settled(), project.status()
    assert Counter(tuple(r.get("extra", ())) for r in records.values()) == {(): 120, ("new",): 40}
    assert status["forecast"]["errors"] < before["forecast"]["errors"]
    assert status["agreement"]["pairwise"] == before["agreement"]["pairwise"]
    said = "sample of 160 items"
    assert said in project.ok("status").out
    assert said in " ".join(project.ok("agreement", "result.jsonl").out.split())
    project.ok("report")
    assert said in Path("report.html").read_text()


def test_renaming_a_round_changes_no_figure(project):
    crowd = Crowd(60, ann=0.6, bob=0.6, cy=0.6)
    crowd.ask_anyone(crowd.right, ["ann"])
    write_csv("annotations/first.csv", [COLUMNS, *crowd.rows])
    for number, names in (1, "bob"), (2, "cy"):
        project.ok("tasks", "--more", 30, "--annotators", names)
        crowd.fill_in(f"batch{number}")
    before = project.status()["agreement"]
    Path("annotations/batch2").rename("annotations/a round")
    assert project.status()["agreement"] == before


def test_it_deals_fewer_where_answers_will_not_help(project, team):
    Path("reviews/kim.key").write_text("i0 1\n")
    done = project.ok("tasks", "--more", 5_000, "--annotators", "new,newer,newest,last")
    assert "No other answer is worth asking for" in done.err
    assert 0 < len(asked := dealt("batch1")) < 640
    assert "i0" not in dict(asked)
    assert "Asked for 0 answers" in project.ok("tasks", "--more", 9, "--annotators", "other").err
    assert not Path("annotations/batch2").exists()


def test_the_list_is_a_table_with_the_most_useful_first(project, team):
    project.ok("tasks", "--more", 40, "-o", "more.csv")
    project.ok("tasks", "annotations/first.csv", "--more", 10, "-o", "few.csv")
    listed = [row["item"] for row in rows_of("more.csv")]
    assert len(set(listed)) == 40
    assert [row["item"] for row in rows_of("few.csv")] == listed[:10]
    assert len(list(ssi.read("more.csv", unanswered=True).items())) == 40
    assert "annotators' answers" in project.error("tasks", "--more", 1, "-o", "annotations/m.csv")
    assert not list(Path("annotations").glob("batch*"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ids.txt", "i3\r\n\r\ni5 \ni3\n"),
        ("a.key", "i3 1\ni5 2\n"),
        ("t.csv", "n,Item\n,i3\n,i5\n"),
    ],
)
def test_named_items_go_to_someone_new(project, team, name, text):
    Path(name).write_text(text, "utf-8-sig")
    project.ok("tasks", "--items", name, "--annotators", "ann,bob,cy")
    assert sorted(item for item, _ in dealt("batch1")) == ["i3", "i5"]
    assert not {(row[0], row[3]) for row in team.rows} & set(dealt("batch1"))
    Path(name).write_text(text.replace("i5", "x5"))
    assert "no item with the id x5" in project.error("tasks", "--items", name, "--annotators", "cy")


@pytest.mark.parametrize("inputs", [[], ["annotations/t.csv", "-o", "annotations/batch1"]])
def test_a_model_can_be_asked(project, monkeypatch, inputs):
    project.batch("t.csv", [1, "A bank", 1, 2])
    with chat_server(lambda question: choosing(question, "sloping land", "A river.")) as (url, _):
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        project.ok("tasks", *inputs, "--more", 1, "--annotators", "model:m")
    assert list(project.settled()["1"]["answers"]) == ["ann", "bob", "model:m"]


def test_items_with_no_text_can_be_asked_about_on_files(core_cli):
    rows = [["x", "bank", "ann", "A"], ["x", "bank", "bob", "B"]]
    write_csv("t.csv", [["item", "lemma", "annotator", "sense"], *rows])
    core_cli.ok("tasks", "t.csv", "--lexicon", "none", "--more", 1, "--annotators", "cy", "-o", "b")
    edit("b/cy.xlsx", {"x": {"sense": "B"}})
    record = core_cli.records("adjudicate", "b", "t.csv", "--lexicon", "none")["x"]
    assert (record["sense"], record["extra"]) == ("B", ["cy"])


def test_a_sentence_that_a_crowd_gets_twice_is_two_items_but_a_panels_is_a_slip():
    crowd = nine_alike(40)
    crowd.rows[:2] = [[id_, "The bank", "bank", name, "1"] for id_, name in ["xa", "yb"]]
    assert len(ssi.adjudicate(crowd.corpus, None, BARE)) == 40
    crowd.rows[2:] = [[*row[:3], name, "1"] for row in crowd.rows[2:] for name in "ab"]
    with pytest.raises(ssi.InputError, match="one id"):
        ssi.adjudicate(crowd.corpus, None, BARE)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--more 3 --words bank", "takes no --words"),
        ("--more 3", "name the annotators"),
        ("--budget 3 --annotators a", "goes with --overlap auto"),
        ("--overlap auto --annotators a", "needs --budget"),
        ("--overlap often --annotators a", "`auto`, or between"),
        ("--overlap auto --budget 3 --annotators model:m", "with --more"),
    ],
)
def test_options_that_do_not_fit_are_refused_and_write_nothing(project, options, message):
    project.batch("t.csv", [1, "The bank of a river", 1, 2])
    assert re.search(message, project.error("tasks", *options.split()))
    assert [path.name for path in Path("annotations").iterdir()] == ["t.csv"]
