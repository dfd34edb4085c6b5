"""A project's people, each with their own link."""

import json
import re
import subprocess
import zipfile
from functools import partial
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

import ssi
from chat_server import chat_server, choosing
from clones import PEOPLE
from helpers import ROOT, Site, table, wait_for
from mini import KEY
from spreadsheets import edit, program, rows_of
from ssi.project.team import Team
from ssi.review.scope import Scope
from ssi_web import create_app, listen

STORY = "The bank of the river. Money in the bank. A bank of switches."
EVERYONE, REVIEWERS = {"annotator", "reviewer", "lead"}, {"reviewer", "lead"}
ALLOWED = {
    **dict.fromkeys(["", "cytoscape.js", "static/<path:filename>"], EVERYONE | {"stranger"}),
    **{f"api/{r}": EVERYONE for r in ("who", "session", "queue", "progress", "item")},
    **{f"api/{r}": EVERYONE for r in ("decide", "note", "undo")},
    "api/word": REVIEWERS,
    **{f"api/{r}": {"annotator"} for r in ("correct", "next")},
    **{f"api/{r}": {"lead"} for r in ("accept", "export", "bound", "overview", "twice")},
}


@pytest.fixture
def links(graph, cli):
    cli.ok("init")
    Path("ssi.toml").write_text('without = ["gloss-similarity"]')
    Path("guidelines.md").write_text("Prefer <the> land.")
    Path("s.txt").write_text(STORY)

    def links(*options):
        return {
            n: cli.ok("invite", n, "--role", r, *options).out.strip() for n, r in PEOPLE.items()
        }

    return links


@pytest.fixture
def client(graph, links):
    """Sends a request as one of the people, in this process."""
    secrets = {name: link.partition("=")[2] for name, link in links().items()}
    review = partial(ssi.Project(".", graph).review, Scope(may_annotate=False))
    app = create_app(ssi.Engine(graph), b"", "s", team=Team(Path.cwd(), review))

    def send(name, route, body=None):
        headers = {"Authorization": f"Bearer {secrets.get(name, 'x')}"}
        method = "GET" if body is None else "POST"
        return app.test_client().open(f"/team/{route}", method=method, json=body, headers=headers)

    def decide(name, id_, sense):
        revision = send(name, f"api/item?id={id_}").json["revision"]
        return send(name, "api/decide", {"id": id_, "senses": [sense], "revision": revision})

    send.decide, send.app = decide, app.wsgi_app.mounts["/team"]
    send.rules = list(app.wsgi_app.mounts["/team"].url_map.iter_rules())
    return send


def test_every_route_against_every_role(cli, client):
    cli.ok("tasks", "s.txt", "--annotators", "ann,bob")
    cli.ok("invite", "bob", "--revoke")
    roles = {
        "ann": "annotator",
        "kim": "reviewer",
        "lou": "lead",
        "bob": "stranger",
        "": "stranger",
    }
    assert {rule.rule[1:] for rule in client.rules} == ALLOWED.keys()
    for rule in client.rules:
        route, body = rule.rule[1:], {} if "POST" in rule.methods else None
        for name, role in roles.items():
            code = client(name, route.replace("<path:filename>", "page.js"), body).status_code
            refusal = 401 if role == "stranger" else 403
            assert code in ((200, 400, 409) if role in ALLOWED[route] else (refusal,)), (
                route,
                name,
            )


def test_a_route_that_declares_no_role_is_nobodys(client):
    client.app.add_url_rule("/api/new", "new", lambda: "a secret")
    assert {client(name, "api/new").status_code for name in PEOPLE} == {403}


def test_an_annotator_is_sent_nothing_of_the_others_or_of_what_is_planted(cli, client):
    table("annotations/old.csv", ("An old bank", {"bank": "33"}))
    cli.ok(
        "tasks",
        "s.txt",
        "--annotators",
        "a,bob,ann",
        "--overlap",
        3,
        "--words",
        "bank",
        "--plant",
        1,
    )
    book = "annotations/batch1/bob.xlsx"

    def sent():
        rows = client("ann", "api/queue").json["queue"]
        return [client("ann", f"api/item?id={row['id']}").json for row in rows]

    before = sent()
    edit(book, {row["item"]: {"sense": "2", "note": "mine"} for row in rows_of(book)})
    assert sent() == before
    assert len(before) == 4
    alike = {
        json.dumps(item | dict.fromkeys(["id", "before", "sentence", "after", "revision"]))
        for item in before
    }
    assert len(alike) == 1
    assert not re.search(r"s\.s\d|bob|mine|batch", json.dumps(before))
    assert client("ann", "api/item?id=s.s1.t1").status_code == 400


def test_the_browser_and_the_workbook_are_one_annotators(cli, client):
    cli.ok("tasks", "s.txt", "--annotators", "ann,bob", "--words", "bank")
    edit("annotations/batch1/ann.xlsx", {"s.s1.t1": {"sense": "2"}, "s.s3.t1": {"sense": "3"}})
    first, second, _ = client("ann", "api/queue?status=all").json["queue"]
    assert (first["status"], second["status"]) == ("answered", "open")
    client.decide("ann", first["id"], "1")
    client("ann", "api/correct", {"id": second["id"], "lemma": "Money", "pos": "n"})
    client.decide("ann", second["id"], "1")
    records = cli.records("adjudicate").values()
    assert [(r["lemma"], *r["answers"]["ann"]) for r in records] == [
        ("bank", KEY["shore"]),
        ("money", KEY["money"]),
        ("bank", KEY["row"]),
    ]
    assert "replaced by one in the browser" in cli.ok("check").out
    edit("annotations/batch1/ann.xlsx", {"s.s1.t1": {"note": "on second thoughts"}})
    assert cli.records("adjudicate")["s.s1.t1"]["rationales"] == {"ann": "on second thoughts"}


def test_files_may_be_moved_while_an_annotator_is_at_work(cli, client):
    cli.ok("tasks", "s.txt", "--annotators", "ann,bob", "--words", "bank")
    first, second, _ = (row["id"] for row in client("ann", "api/queue").json["queue"])
    client.decide("ann", first, "1")
    Path("annotations/batch1").rename("annotations/pilot")
    assert client.decide("ann", second, "2").json["done"] == 2
    client("ann", "api/note", {"id": first, "note": "hm"})
    answers = [list(r["answers"].get("ann", ())) for r in cli.records("adjudicate").values()]
    assert answers == [[KEY["shore"]], [KEY["lender"]], []]
    assert [path.name for path in Path("annotations").iterdir()] == ["pilot"]
    # The task that nobody has reached is not one that was skipped.
    assert "s.s3.t1" not in [row["id"] for row in client("kim", "api/queue").json["queue"]]
    assert cli("status", "--json").json["waiting_for"] == ["ann", "bob"]


def test_a_second_opinion_holds_a_release_up_and_the_leads_ruling_is_final(cli, client):
    def decide(name, sense):
        client.decide(name, "bank", sense)

    table("annotations/t.csv", ("A bank", {"bank": "12"}))
    client("lou", "api/twice", {"share": 100})
    decide("kim", "1")
    assert client("lee", "api/item?id=bank").json["confidence"] > 0
    assert cli("status", "--json").json["open"]["second_opinions"] == ["bank"]
    assert "second reviewer" in cli.error("adjudicate", "--final", "-o", "release")
    assert client("lou", "api/export", {"format": "csv", "final": True}).status_code == 400
    decide("lee", "2")
    decide("lou", "3")
    assert [client(name, "api/queue").json["queue"] for name in ("kim", "lee")] == [[], []]
    cli.ok("adjudicate", "--final", "-o", "release")


def test_a_killed_server_has_lost_nothing_that_it_confirmed(cli, links):
    cli.ok("tasks", "s.txt", "--annotators", "ann,bob", "--words", "bank")
    address, _, secret = links()["ann"].partition("#key=")
    for done in range(2):  # the link outlasts the server
        site = Site("serve")
        site.url, site.http.headers["Authorization"] = address, f"Bearer {secret}"
        try:
            found = site.get("queue")
            assert found["done"] == done
            task = site.get("item", id=found["queue"][0]["id"])
            site.post("decide", id=task["id"], senses=["1"], revision=task["revision"])
        finally:
            site.kill()
    assert cli("status", "--json").json["single"] == 2


@pytest.fixture
def proxy(tmp_path_factory):
    """A real nginx, set up as in the manual. It gives its address, SSI's port and its folder."""
    folder = tmp_path_factory.mktemp("nginx")
    with listen(0) as a, listen(0) as b:
        outer, inner = a.getsockname()[1], b.getsockname()[1]
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout ssi.key -out ssi.pem"
    subprocess.run(
        [program("openssl"), *certify.split()], cwd=folder, check=True, capture_output=True
    )
    server = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/team.md").read_text(), re.DOTALL)[1]
    server = server.replace("443", f"127.0.0.1:{outer}").replace(":8765;", f":{inner};")
    paths = (
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log {folder}/access.log; {' '.join(paths)}\n"
        f"{server.replace('/etc/ssl', str(folder))} }}"
    )
    command = [program("nginx"), "-c", folder / "nginx.conf", "-e", folder / "error.log"]
    with subprocess.Popen(command) as nginx:
        try:
            wait_for((folder / "pid").exists, 10)
            yield f"https://127.0.0.1:{outer}", inner, folder
        finally:
            nginx.terminate()


def test_a_whole_project_through_the_proxy(cli, links, proxy, serve, visit, monkeypatch):
    url, port, logs = proxy
    with chat_server(lambda question: choosing(question, "sloping land", "By a river.")) as (
        model,
        _,
    ):
        monkeypatch.setenv("OPENAI_BASE_URL", model)
        cli.ok(
            "tasks", "s.txt", "--annotators", "ann,bob,model:m", "--overlap", 3, "--words", "bank"
        )
    given = links("--url", url)
    own = serve("serve", "--port", port)

    ann = visit(link=given["ann"])
    assert "key=" not in ann.url
    ann.press("i")
    ann.shows("#guidelines", "Prefer <the> land.")
    ann.assert_accessible()
    ann.press("Escape", "l")
    ann.assert_accessible()
    ann.press("Escape", "3", "u")
    ann.fill("#note", "by the water")
    ann.press("Enter", "1", "1", "k", "2", "o")
    ann.keyboard.type("switches")
    expect(ann.locator("#inventory label:visible")).to_have_count(1)
    ann.press("Enter")
    ann.shows("#item", "You have answered all your tasks")
    ann.reload()
    ann.shows("#count", "3 of 3 answered")

    bob = visit(link=given["bob"])
    bob.set_viewport_size({"width": 360, "height": 640})
    bob.assert_accessible()
    assert bob.evaluate("document.documentElement.scrollWidth") <= 360
    for gloss in "sloping land", "a firm that", "a firm that":
        bob.wait_for_timeout(450)
        bob.get_by_text(gloss).click()
        bob.settle()

    lou = visit(link=given["lou"])
    lou.press("p")
    lou.shows("#plots", "2 disputes to review")
    assert "model:m (model-labelled): 3 of 3" in lou.locator("#plots img").nth(1).get_attribute(
        "alt"
    )
    assert (
        lou.locator("#plots img").evaluate_all("all => all.map((e) => e.naturalWidth > 0)")
        == [True] * 4
    )
    lou.assert_accessible()
    lou.fill("[name=share]", "100")
    lou.press("Enter", "Escape", "j", "j")

    kim, lee = (visit(link=given[name]) for name in ("kim", "lee"))
    assert {tab.locator("#item-id").inner_text() for tab in (kim, lee)} == {"s.s2.t2", "s.s3.t1"}
    kim.shows(".cards", "model:m (model-labelled)")
    kim.assert_accessible()
    expect(kim.locator("[data-key=e]")).to_have_count(0)
    lee.fill("#note", "a hard one")
    lee.press("Enter")
    for tab in kim, lee:
        tab.get_by_title(f"Decide for {KEY['lender']}").click()
        tab.settle()
    for tab in kim, lee:  # each now gets the other's item, with no sign of its decision
        tab.press("r")
        tab.shows(".about", "a second opinion")
        expect(tab.locator(".record li")).to_have_count(0)
        tab.wait_for_timeout(450)
        is_row = "switches" in tab.locator(".passage span").inner_text()
        tab.get_by_title(f"Decide for {KEY['row' if is_row else 'lender']}").click()
        tab.settle()
    kim.press("r")
    expect(kim.locator("#queue li")).to_have_count(0)

    lou.press("p")
    lou.get_by_text("1 item open again").click()
    lou.shows(".about", "reviewers differ")
    lou.wait_for_timeout(450)
    lou.get_by_title(f"Decide for {KEY['row']}").click()
    lou.press("e")
    lou.check("[value=zip]")
    lou.check("[name=final]")
    with lou.expect_download() as download:
        lou.click("#export .primary")
    zipfile.ZipFile(download.value.path()).extractall("release")

    name = {key: name for name, key in KEY.items()}
    gold = Path("release/gold.key.txt").read_text().split()[1::2]
    assert [name[key] for key in gold] == ["shore", "lender", "row"]
    answers = [
        (r["annotator"][:5], name[r["senses"]], r["note"]) for r in rows_of("release/answers.csv")
    ]
    assert answers == [
        *[
            ("ann", "shore", "by the water"),
            ("bob", "shore", ""),
            ("model", "shore", "By a river."),
        ],
        *[("ann", "lender", ""), ("bob", "lender", ""), ("model", "shore", "By a river.")],
        *[("ann", "row", ""), ("bob", "lender", ""), ("model", "shore", "By a river.")],
    ]
    assert ("lee", "a hard one") in [(r["who"], r["note"]) for r in rows_of("release/reviews.csv")]
    assert "model:m (model-labelled)" in Path("release/README.md").read_text()

    cli.ok("invite", "kim", "--revoke")
    kim.press("r")
    kim.shows("#message.error", "ask for a new one")
    files = [path for path in (*Path().rglob("*"), *logs.glob("*.log")) if path.is_file()]
    stored = b"".join(path.read_bytes() for path in files)
    assert b"/team/api/decide" in stored
    assert not [link for link in given.values() if link.partition("=")[2].encode() in stored]
    (http := requests.Session()).trust_env = False
    with pytest.warns(match="Unverified"):
        assert http.get(f"{url}/{own.split('/')[3]}/", verify=False).status_code == 404
