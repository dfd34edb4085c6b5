"""`--overlap auto`: a project that runs itself."""

import json
import random
import re
from collections import Counter
from functools import partial
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

import ssi
from helpers import table, write_csv
from ssi.project.team import Team
from ssi.review.scope import Scope
from ssi_web import create_app


def start(cli, size, budget, names):
    """It gives each one's link. The right sense of a use is its number's remainder, plus one."""
    cli.ok("init")
    Path("ssi.toml").write_text('without = ["gloss-similarity"]')
    rows = ([f"i{k}", f"The bank at number {k}", "bank", "n"] for k in range(size))
    write_csv("text.csv", [["item", "text", "lemma", "pos"], *rows])
    cli.ok(
        "tasks",
        "text.csv",
        "--annotators",
        ",".join(names),
        "--overlap",
        "auto",
        "--budget",
        budget,
    )
    return {name: cli.ok("invite", name, "--role", "annotator").out.strip() for name in names}


def right_sense(shown):
    return str(int(re.search(r"number (\d+)", shown)[1]) % 3 + 1)


class Annotator:
    """Someone's page, through its routes. `send` takes a method, a route, a body and headers."""

    def __init__(self, link, send):
        self.headers = {"Authorization": f"Bearer {link.partition('=')[2]}"}
        self.send, self.last = send, ""

    def ask(self, route, body=None):
        return self.send("GET" if body is None else "POST", route, body, self.headers)

    def next(self):
        row = self.ask("next", {"after": self.last})["row"] or next(
            iter(self.ask("queue")["queue"]), None
        )
        self.last = row["id"] if row else ""
        return row and self.ask(f"item?id={self.last}")

    def answer(self, task, sense="1"):
        return self.ask(
            "decide", {"id": task["id"], "revision": task["revision"], "senses": [sense]}
        )


@pytest.fixture
def people(graph, cli):
    """Starts a project, and gives a function that starts its server anew and gives its annotators."""

    def people(size, budget, *names):
        links = start(cli, size, budget, names)

        def served():
            review = partial(ssi.Project(".", graph).review, Scope(may_annotate=False))
            client = create_app(
                ssi.Engine(graph), b"", "s", team=Team(Path.cwd(), review)
            ).test_client()

            def send(method, route, body, headers):
                return client.open(
                    f"/team/api/{route}", method=method, json=body, headers=headers
                ).json

            return [Annotator(link, send) for link in links.values()]

        return served

    return people


def test_a_project_with_a_careless_annotator_and_an_absent_one(graph, cli, serve, visit):
    links = start(cli, 150, 330, ["ann", "bob", "cy", "zed", "away", "never"])
    lead = cli.ok("invite", "lou", "--role", "lead").out.strip()
    serve("serve")
    away = visit(link=links["away"])
    away.shows(".passage", "The bank at number")

    ann = visit(link=links["ann"])
    skipped = ann.locator(".passage").inner_text()
    ann.press("j")
    for _ in range(6):
        shown = ann.locator(".passage").inner_text()
        assert shown != skipped
        ann.press(right_sense(shown))
    ann.press("u")
    ann.press(right_sense(shown))
    ann.reload()
    ann.shows("#count", "6 answered")
    ann.assert_accessible()

    (http := requests.Session()).trust_env = False
    api = links["ann"].partition("#")[0] + "api/"

    def send(method, route, body, headers):
        return http.request(method, api + route, json=body, headers=headers).json()

    at_work, draw, sent = (
        {n: Annotator(links[n], send) for n in ("ann", "bob", "cy", "zed")},
        random.Random(0),
        [],
    )
    while tasks := [(name, task) for name, page in at_work.items() if (task := page.next())]:
        for name, task in tasks:
            sent.append(json.dumps(task | dict.fromkeys(["id", "sentence", "revision"])))
            is_guess = draw.random() < (1 if name == "zed" else 0.1)
            at_work[name].answer(
                task, draw.choice("123") if is_guess else right_sense(json.dumps(task))
            )
    assert len(set(sent)) == 1  # nothing tells a first answer from a third
    ann.press("r")
    ann.shows("#item", "Nothing more is needed")

    records, status = cli.records("adjudicate"), cli("status", "--json").json
    answers = Counter(name for record in records.values() for name in record["answers"])
    assert (status["unanswered"], status["waiting_for"]) == (0, [])
    assert answers.total() == status["budget"]["spent"] <= 330
    assert answers["zed"] < min(answers[name] for name in ("ann", "bob", "cy"))
    senses = {r["item"]: r["candidates"][0]["name"][-1] for r in records.values()}
    assert sum(senses[id_] != right_sense(r["text"]) for id_, r in records.items()) <= 15

    lou = visit(link=lead)
    lou.press("p")
    for said in "would mend", "This is rough", "answers in the budget", "by chance":
        lou.shows("#plots", said)
    expect(lou.locator("#plots img")).to_have_count(4)
    lou.assert_accessible()


def test_the_budget_holds_for_all_open_pages_and_outlasts_the_server(cli, people):
    served = people(10, 3, "ann", "bob", "cy", "dee")
    ann, bob, cy, dee = served()
    tasks = [page.next() for page in (ann, bob, cy)]
    assert len({task["id"] for task in tasks}) == 3
    assert not dee.next()
    ann.answer(tasks[0])
    ann, bob, cy, dee = served()
    assert bob.answer(tasks[1])["done"] == 1  # from a page that was open all along
    cy.answer(tasks[2])
    assert not dee.next()
    assert cli("status", "--json").json["next"] == "ssi tasks --overlap auto --budget 7"
    cli.ok("tasks", "--overlap", "auto", "--budget", 7)
    while task := dee.next():
        dee.answer(task)
    assert cli("status", "--json").json["single"] == 10


def test_an_item_that_someone_has_walked_away_from_goes_to_another(cli, people):
    ann, away = people(3, 4, "ann", "away")()
    left_open = away.next()
    for _ in range(3):
        ann.answer(ann.next())
    assert cli("status", "--json").json["single"] == 3
    away.answer(left_open, "2")
    assert cli("status", "--json").json["disputed"] == 1


def test_a_batch_that_is_dealt_meanwhile_is_not_asked_for_twice(cli, people):
    [ann] = people(6, 9, "ann")()
    ann.answer(ann.next())
    cli.ok("tasks", "--more", 3)
    while row := ann.ask("next", {})["row"]:
        ann.answer(ann.ask(f"item?id={row['id']}"))
    assert cli("status", "--json").json["single"] == 3


def test_what_was_skipped_or_undone_comes_back_and_the_absent_do_not_delay_a_review(cli, people):
    ann, bob, _ = people(3, 50, "ann", "bob", "away")()
    ann.next()
    for _ in range(2):
        done = ann.answer(ann.next())
    ann.next()
    ann.ask("undo", {"action": done["undo"]})
    for page, sense in (ann, "1"), (bob, "2"):
        while task := page.next():
            done = page.answer(task, sense)
        assert done["done"] == 3
    cli.ok("adjudicate")
    assert cli("status", "--json").json["next"] == "ssi review"


def test_only_those_who_are_named_are_asked_and_the_pool_is_no_workbook(cli, people):
    served = people(3, 9, "ann", "bob")
    cli.ok("tasks", "--overlap", "auto", "--annotators", "Ann")
    ann, bob = served()
    assert (bool(ann.next()), bob.next()) == (True, None)
    pool = Path("annotations/batch1/pool.csv")
    pool.write_text(pool.read_text().replace(",,ssi", ",1,ssi"))
    assert "answered in the browser" in cli.error("status")


def test_the_queue_has_doubtful_agreed_items_and_can_rank_all(graph, cli, visit):
    sentences = [("The bank of the river", {"bank": "11"}), ("A bank", {"bank": "12"})]
    sentences += [("Money in the bank", {"bank": "3", "money": "11"})]
    tab = visit("review", table("t.csv", *sentences), "--without", "gloss-similarity")

    def listed():
        return [int(text[-3:-1]) for text in tab.locator("#queue small").all_inner_texts()[:3]]

    expect(tab.locator("#queue li")).to_have_count(2)
    tab.select_option("[name=status]", "unreviewed")
    expect(tab.locator("#queue li")).to_have_count(4)
    assert listed() == sorted(listed())
