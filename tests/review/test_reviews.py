"""A person's decisions, through the real server's routes."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from helpers import Site, table
from mini import KEY

PLAIN = ["--without", "gloss-similarity"]
RIVER = ("The bank of a river", {"bank": "12", "river": "11"})
BOTH = ("A bass near that old bank", {"bass": "12", "bank": "12"})
pytestmark = pytest.mark.usefixtures("graph")


@pytest.fixture
def review(cli):
    table("t.csv", RIVER, BOTH)
    sites = []

    def review(*options):
        sites.append(Site("review", "t.csv", "--reviewer", "ann", *PLAIN, *options))
        return sites[-1]

    yield review
    for site in sites:
        site.kill()


def decide(site, item, *senses, note=""):
    revision = site.get("item", id=item)["revision"]
    site.post("note", id=item, note=note)
    return site.post("decide", id=item, senses=senses, revision=revision)


def test_a_confirmed_decision_survives_kill_9_and_changed_input(review, cli):
    site = review()
    decide(site, "bank1", "bank#n#3", note="a row of them")
    decide(site, "bass2")
    decide(site, "bank2", KEY["lender"])
    site.kill()
    # The ids move, a sentence is corrected, and another takes over the first ids.
    table(
        "t.csv", ("Money in a bank", {"bank": "12"}), ("A bass near that olde bank", BOTH[1]), RIVER
    )
    records = cli.records("adjudicate", "t.csv", *PLAIN, "--decisions", "t.decisions.jsonl")
    reviewed = {item: r["senses"] for item, r in records.items() if r["status"] == "reviewed"}
    assert reviewed == {"bank3": [KEY["row"]]}
    assert f'ann chose {KEY["lender"]} in "{BOTH[0]}' in records["bank2"]["reason"]
    assert records["bank3"]["review"].items() >= {"who": "ann", "note": "a row of them"}.items()
    table("t.csv", ("Money in a bank", {"bank": "12"}), BOTH)
    assert (
        "fitting no word here: 1 decision (bank1)"
        in cli.ok("adjudicate", "t.csv", *PLAIN, "--decisions", "t.decisions.jsonl").err
    )
    assert cli.records("adjudicate", "t.csv", *PLAIN)["bank2"]["status"] == "reviewed"


def test_a_stale_write_is_refused_even_from_another_process(review):
    first, second = review(), review()
    seen = second.get("item", id="bank1")["revision"]
    action = decide(first, "bank1", "1")["undo"]
    assert second.send("decide", id="bank1", senses=["2"], revision=seen).status_code == 409
    assert second.get("item", id="bank1")["decided"] == [KEY["shore"]]
    decide(second, "bank1", "3")
    assert first.send("undo", action=action).status_code == 409
    first.post("undo", action=first.get("queue")["undo"])
    assert second.get("item", id="bank1")["decided"] == [KEY["shore"]]


def test_a_decision_is_context_at_once(review):
    site = review()

    def chains_of_the_fish():
        return {c["key"]: c["graph"]["total"] for c in site.get("item", id="bass2")["candidates"]}[
            KEY["fish"]
        ]

    decide(site, "bank2", "1")
    assert (chains_of_the_fish(), site.get("item", id="bass2")["suggestion"]) == (1, [KEY["fish"]])
    decide(site, "bank2", "2")
    assert chains_of_the_fish() == 0


def test_bulk_acceptance_and_the_final_corpus(review, cli):
    site = review()
    stored = ["adjudicate", "t.csv", *PLAIN, "--decisions", "t.decisions.jsonl"]
    queue = site.get("queue")["queue"]
    assert [row["confidence"] for row in queue] == sorted(row["confidence"] for row in queue)
    assert site.post("accept", confidence=queue[-1]["confidence"])["count"] == 1
    assert "2 disputes neither reviewed nor accepted" in cli.error(
        *stored, "--final", "-o", "corpus"
    )
    assert site.send("export", format="zip", final=True).status_code == 400
    assert not Path("corpus").exists()
    for row in site.get("queue")["queue"]:
        decide(site, row["id"], "1")
    cli.ok(*stored, "--final", "-o", "corpus")
    exported = zipfile.ZipFile(io.BytesIO(site.send("export", format="zip", final=True).content))
    assert exported.read("gold.key.txt") == Path("corpus/gold.key.txt").read_bytes()
    lines = site.send("export", format="jsonl").text.splitlines()
    assert sorted(json.loads(line)["status"] for line in lines) == [
        "accepted",
        "agreed",
        "reviewed",
        "reviewed",
    ]
    assert (
        "Learning from 2 reviewed items"
        in cli.ok("adjudicate", "t.csv", *PLAIN, "--learn-from", "t.decisions.jsonl").err
    )


def test_with_one_annotator_the_page_suggests_among_all_senses(review):
    table("t.csv", ("The bank of a river", {"bank": "3", "river": [""]}))
    site = review()
    assert len(site.get("queue")["queue"]) == 2
    item = site.get("item", id="bank")
    assert (item["suggestion"], len(item["candidates"])) == ([KEY["shore"]], 3)
    assert site.post("accept", confidence=0)["count"] == 1  # the annotator is not overruled
    assert [row["id"] for row in site.get("queue")["queue"]] == ["bank"]


def test_other_sites_and_host_names_get_nothing(review):
    site = review()
    body = {"id": "bank1", "senses": [], "revision": 0}
    for headers in [
        {"Host": "evil.example"},
        {"Origin": "http://evil.example"},
        {"Sec-Fetch-Site": "cross-site"},
    ]:
        assert site.http.get(site.url + "api/queue", headers=headers).status_code in (400, 403)
        assert site.http.post(site.url + "api/decide", json=body, headers=headers).status_code in (
            400,
            403,
        )
    assert site.http.post(site.url + "api/decide", data=json.dumps(body)).status_code == 415
    assert site.send("decide", **body | {"senses": [1]}).status_code == 400
    assert site.send("../disambiguate/api/senses", text="bank", grammar="t.csv").status_code == 400
    root = site.url.rsplit("/", 2)[0]
    for url in f"{root}/", f"{root}/{'0' * 32}/", f"{root}/é/":
        assert site.http.get(url).status_code == 403
        assert site.http.post(f"{url}api/decide", json=body).status_code == 403
    assert site.get("queue")["done"] == 0
    assert site.url.startswith("http://127.0.0.1:")
    assert "is taken" in Site.failure(
        "serve", "--port", site.url.split(":")[2].split("/")[0], *PLAIN
    )


def test_only_a_file_of_decisions_is_written_to(review, cli):
    before = Path("t.csv").read_bytes()
    assert "not a file of SSI's decisions" in cli.error(
        "review", "t.csv", *PLAIN, "--decisions", "t.csv"
    )
    assert Path("t.csv").read_bytes() == before
    review().kill()
    Path("t.decisions.jsonl").write_text('{"ssi_log": 99}\n')
    assert "newer SSI" in cli.error(
        "adjudicate", "t.csv", *PLAIN, "--decisions", "t.decisions.jsonl"
    )


def test_a_note_leaves_who_decided_and_a_table_keeps_it_all(review, cli):
    decide(review(), "bank1", "1")
    bob = review("--reviewer", "bob")
    bob.post("note", id="bank1", note="- or 3?")
    stored = ["adjudicate", "t.csv", *PLAIN, "--decisions", "t.decisions.jsonl"]
    kept = cli.records(*stored)["bank1"]
    assert (kept["review"]["who"], kept["review"]["note"]) == ("ann", "")
    assert [(note["who"], note["note"]) for note in kept["notes"]] == [("bob", "- or 3?")]
    cli.ok(*stored, "-o", "out.csv")
    header, rows = Path("out.csv").read_text().split("\n", 1)
    Path("out.csv").write_text(f"{header.title()}\n{rows}")
    assert cli.records("adjudicate", "out.csv", *PLAIN)["bank1"] == kept


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (  # one of two like sentences is corrected
            "a,d,The bnak of a bank near,bank\nz,e,The bnak of a bank near,bank",
            "a,d,The bnack of a bank near,bank\nz,e,The bnak of a bank near,bank",
        ),
        ("a,d,bank,bank", "z,e,bank,bank"),  # no text but the word
    ],
)
def test_a_decision_does_not_stray_to_a_lookalike(cli, before, after):
    def write(rows):
        lines = [f"{row},1,2" for row in rows.splitlines()]
        Path("t.csv").write_text("\n".join(["item,document,text,word,ann,bob", *lines]))

    write(before)
    Path("mine").write_text("a bank#n#3")
    cli.ok("adjudicate", "t.csv", *PLAIN, "--decisions", "mine", "-o", "old.jsonl")
    write(after)
    assert (
        cli.records("adjudicate", "t.csv", *PLAIN, "--decisions", "old.jsonl")["z"]["review"]
        is None
    )


def test_a_review_does_not_go_on_over_a_changed_lexicon(review, cli):
    site = review()
    cli.ok("collocations", "remove", "mini")
    assert "start the review again" in site.send("export", format="csv").text


def test_a_blind_review_sends_the_same_whatever_is_suggested(review):
    """Two methods that suggest differently, after accepting all that each suggests."""
    table("t.csv", RIVER, BOTH, ("Money in a bank", {"bank": "33", "money": "11"}))
    seen, suggested = [], []
    for method in "combined", "first-sense":
        options = ["--method", method, "--decisions", f"{method}.jsonl"]
        site = review(*options)
        suggested.append(site.get("queue", status="all")["queue"])
        site.post("accept", confidence=0)
        site = review(*options, "--blind")
        queues = [
            site.get("queue", status=s)["queue"] for s in ("all", "open", "flagged", "accepted")
        ]
        items = [site.get("item", id=row["id"]) | {"revision": 0} for row in queues[0]]
        seen.append([queues, items, site.get("word", id="bank1")])
        assert site.send("export", format="csv").status_code == 403
        assert site.send("accept", confidence=0, preview=True).status_code == 403
        assert site.send("../disambiguate/api/senses", text="bank").status_code == 404
    assert suggested[0] != suggested[1]
    assert seen[0] == seen[1]


def test_sigterm_writes_the_output(review):
    site = review("-o", "out.key.txt")
    decide(site, "bank1", "3")
    site.process.terminate()
    assert site.process.finish().code == 0
    assert f"bank1 {KEY['row']}" in Path("out.key.txt").read_text()


def test_a_restarted_review_exports_what_was_decided_before(review):
    first = review()
    decide(first, "bank1", "3")
    first.kill()
    again = review("-o", "out.key.txt")
    decided = f"bank1 {KEY['row']}"
    assert decided in again.send("export", format="key.txt").text
    again.process.terminate()
    assert again.process.finish().code == 0
    assert decided in Path("out.key.txt").read_text()


def test_plain_text_is_reviewed_and_disambiguated(cli):
    Path("story.txt").write_text("We sat on the bank of the river.\n\nA goose swam in the water.\n")
    site = Site("review", "story.txt", *PLAIN)
    try:
        rows = {row["word"]: row["id"] for row in site.get("queue")["queue"]}
        decide(site, rows["bank"], "3")
    finally:
        site.kill()
    assert list(cli.records("disambiguate", "story.txt", *PLAIN)) == sorted(rows.values())
    reviewed = cli.records(
        "adjudicate", "story.txt", *PLAIN, "--decisions", "story.decisions.jsonl"
    )
    assert (len(rows), reviewed[rows["bank"]]["senses"]) == (4, [KEY["row"]])
    assert "No such file" in cli.error("disambiguate", "stroy.txt")
