"""Other wordnets, beside WordNet."""

import gzip
import json
import lzma
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import samples
import ssi
import wordnets
from helpers import dump, write_csv
from mini import ID, KEY
from samples import PLAIN
from ssi.lexicon.wordnet_naming import interlingual_ids
from ssi_loader.sources.lmf_xml import unpacked
from wordnets import ILI, english, english_sense, italian, italian_sense, saved

SHORE, LENDER = italian_sense("banco", "shore"), italian_sense("banco", "lender")


def table(text, lemma, *answers, name="t.csv"):
    rows = [
        ["item", "text", "lemma", "pos", *"abc"[: len(answers)]],
        ["w", text, lemma, "n", *answers],
    ]
    return write_csv(name, rows)


def test_a_wordnet_without_relations_borrows_them(graph, cli):
    cli.ok("load", "--lexicon", italian())
    file = table("Seduti sul banco, tra due correnti.", "banco", SHORE, LENDER)
    record = cli.records("adjudicate", file, *PLAIN)["w"]
    assert record["sense"] == SHORE
    assert record["signature"]["graph"]["lexicon"] == "omw-it:1"
    [anchor] = record["candidates"][0]["anchors"]
    assert record["decided_by"] == "untagged-words"
    [chain] = cli("chains", SHORE, anchor, "--lexicon", "omw-it", "--json").json
    assert chain["names"] == ["banco#n#2", "fiume#n#1", "corrente#n#1"]
    said = cli.ok("adjudicate", file, *PLAIN).err
    assert "read with no tagger" in said and "and no sentence model" in said
    words = cli.records("disambiguate", "Il banco dei fiumi", "--lexicon", "omw-it").values()
    assert [word["sense"] for word in words] == [SHORE, italian_sense("fiume", "river")]

    inventory = ssi.Engine(graph, ssi.Settings(lexicon="omw-it")).inventory()
    names = [SHORE, wordnets.italian_synset("shore"), ILI["shore"], ID["shore"], "2", KEY["shore"]]
    assert {inventory.sense(name, "banco", "n").key for name in names} == {SHORE}
    assert {inventory.sense(name).key for name in names if name != "2"} == {SHORE}
    assert inventory.sense(italian_sense("pizzo", "lace")).known

    cli.ok("adjudicate", file, "--write-back", *PLAIN)
    linked = graph.database.read("MATCH (:SsiDecision)-[:HAS_SENSE]->(s) RETURN s.id, s.lexicon")
    assert linked == [(SHORE, "omw-it:1")]
    assert cli.records("adjudicate", "--from-graph", *PLAIN)["w"]["sense"] == SHORE


def test_lexicons_come_and_go_and_leave_wordnet_as_it_was(graph, cli):
    def decided():
        return samples.decisions(cli, *samples.raganato(), "--no-cache")

    before, stored = decided(), dump(graph)
    for file in italian(), english():
        cli.ok("load", "--lexicon", file)
    assert decided() == before
    listed = cli("db", "status", "--json").json["lexicons"]
    assert [(each["id"], each["licence"]) for each in listed[1:]] == [
        ("oewn:2030", "CC0"),
        ("omw-it:1", "CC0"),
    ]
    assert "borrowed by omw-it:1" in cli.error("unload", "--lexicon", "wordnet")
    cli.ok("unload", "--lexicon", "omw-it")
    assert (
        cli("senses", "cloud", "--lexicon", "oewn", "--json").json[1]["gloss"] == "rented computers"
    )
    cli.ok("unload", "--lexicon", "oewn:2030")
    assert dump(graph) == stored


def test_collocations_carry_over_and_a_lexicons_own_outlive_it(graph, cli):
    def steps(a, b):
        return [
            c["relations"] for c in cli("chains", english_sense(a), english_sense(b), "--json").json
        ]

    cli.ok("load", "--lexicon", english())
    assert ["related-to"] in steps("lender", "money")
    cli.ok("load", "--collocations", saved("ours.txt", f"{KEY['goose']} {KEY['choir']}"))
    assert ["related-to"] in steps("goose", "choir")
    cli.ok("collocations", "remove", "ours")
    assert not steps("goose", "choir")
    new = saved("new.txt", f"{english_sense('servers')} {english_sense('firm')}")
    cli.ok("load", "--lexicon", "oewn", "--collocations", new)
    cli.ok("unload", "--lexicon", "oewn")
    cli.ok("load", "--lexicon", english())
    assert ["related-to"] in steps("servers", "firm")


def test_the_answers_say_which_lexicon_and_edition(graph, cli):
    def lexicon(*answers):
        return cli("check", table("A cloud by a bank", "cloud", *answers), "--json").json["lexicon"]

    def error(*answers):
        return cli.error("agreement", table("A cloud by a bank", "cloud", *answers))

    cloud, servers, row = map(english_sense, ["cloud", "servers", "row"])
    assert lexicon(cloud, cloud) == "wordnet"
    assert "`ssi load --lexicon oewn`" in error(cloud, servers)
    assert "`ssi load --lexicon omw-it`" in error(SHORE, SHORE)
    cli.ok("load", "--lexicon", english())
    assert (lexicon(cloud, servers), lexicon(cloud, KEY["cloud"])) == ("oewn:2030", "wordnet")
    assert "two editions" in error(servers, KEY["cloud"])
    assert "another wordnet or edition" in error(servers, row)
    cli.ok("load", "--lexicon", english("2020", without=["servers"]))
    assert lexicon(cloud, servers) == "oewn:2030"
    assert "ID:VERSION" in error(cloud, cloud)
    assert "two editions" in error(servers, row)


def test_a_bad_wordnet_leaves_the_graph_as_it_was(graph, cli):
    before, whole = dump(graph), Path(italian()).read_bytes()
    bad = {
        whole[:-200]: "cut short",
        gzip.compress(whole)[:-50]: "cut short",
        whole.replace(LENDER.encode(), SHORE.encode()): f"duplicate id: {SHORE}",
        whole.replace(b' license="CC0"', b""): "license",
        b"sense,lemma\n": "not a wordnet in WN-LMF",
    }
    for content, cause in bad.items():
        Path("bad.xml").write_bytes(content)
        assert cause in cli.error("load", "--lexicon", "bad.xml")
    assert "no file" in cli.error("load", "--lexicon", "mistyped.xml")
    assert dump(graph) == before


def test_what_is_left_out_is_counted_and_named(graph, cli):
    file = english(extra='<SynsetRelation relType="hypernym" target="oewn-gone-n"/>')
    Path("en.xml.xz").write_bytes(lzma.compress(Path(file).read_bytes()))
    notices = cli.ok("load", "--lexicon", "en.xml.xz").err
    assert "1 relation to a missing synset or sense: oewn-00002014-n → oewn-gone-n" in notices
    assert "domain_topic (2)" in notices


def test_a_load_that_was_cut_short_is_finished_by_the_next(graph, cli, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("ssi_loader.adding.link_senses", killed)
        assert cli("load", "--lexicon", english()).code == 130
    assert "incomplete" in cli.error("senses", "bank", "--lexicon", "oewn", code=1)
    assert cli("senses", "bank").code == 0
    cli.ok("load")
    assert len(cli("senses", "bank", "--lexicon", "oewn", "--json").json) == 2


def test_wn_fetches_a_lexicon_by_its_name(graph, cli, monkeypatch, tmp_path):
    Path("package").mkdir()
    Path(italian()).rename("package/it.xml")
    with tarfile.open("it.tar.xz", "w:xz") as archive:
        archive.add("package")
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    index = "".join(
        f'[mini.versions.{version}]\nurl = "http://127.0.0.1:{server.server_port}/{file}"\n'
        for version, file in [(1, "it.tar.xz"), (2, "gone.xml")]
    )
    monkeypatch.setenv("SSI_WN_INDEX", saved("index.toml", index))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    try:
        assert "HTTP 404" in cli.error("load", "--lexicon", "mini:2", code=1)
        assert "--lexicon omw-it:1" in cli.ok("load", "--lexicon", "mini:1").err
    finally:
        server.shutdown()
        server.server_close()


def test_convert_carries_answers_and_decisions_and_never_guesses(graph, cli):
    for file in english(), italian():
        cli.ok("load", "--lexicon", file)
    rows = [
        ["item", "text", "lemma", "pos", "a", "b"],
        ["1", "A bank of switches", "bank", "n", KEY["row"], KEY["shore"]],
        ["2", "A bass", "bass", "n", KEY["fish"], KEY["voice"]],
        ["3", "A bank loan", "bank", "n", KEY["lender"], KEY["shore"]],
    ]
    given = [write_csv("t.csv", rows), "--decisions", saved("kim.key", f"3 {KEY['lender']}")]
    done = cli.ok("convert", *given, "--to", "oewn")
    first, _, third = map(json.loads, done.out.splitlines())
    assert first["answers"] == {
        "a": {f"unmapped:{KEY['row']}": 1},
        "b": {english_sense("shore"): 1},
    }
    assert (third["status"], third["sense"]) == ("reviewed", english_sense("lender"))
    assert third["review"]["who"] == "kim.key"
    assert f"No counterpart: {KEY['row']}" in done.err
    assert f"Merged: {KEY['voice']}" in done.err

    cli.ok("convert", *given, "--to", "oewn", "-o", "new.jsonl")
    again = cli.records("adjudicate", "new.jsonl", *PLAIN)
    assert [record["status"] for record in again.values()] == ["adjudicated", "agreed", "reviewed"]
    assert cli.records("convert", "new.jsonl", "--to", "wordnet")["3"]["sense"] == KEY["lender"]
    cli.ok("convert", table("Un banco", "banco", SHORE, LENDER), "--to", "wordnet", "-o", "out")
    assert Path("out/annotators/a.key.txt").read_text() == f"w {KEY['shore']}\n"


@pytest.mark.parametrize("name", ["i2", "ili:i2", "http://globalwordnet.org/ili/i2"])
def test_an_interlingual_id_names_a_sense_of_wordnet(memory, name):
    assert ssi.Engine(memory).inventory().sense(name, "bank", "n").key == KEY["lender"]


def test_interlingual_ids_are_the_published_ones(data):
    with gzip.open(data / "wordnets" / "ili-map-pwn30.tab.gz", "rt") as file:
        published = dict(line.replace("-s", "-a").split() for line in file)
    assert interlingual_ids(sorted(published.values())) == published


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO-8859-1"])
def test_a_packed_wordnet_is_refused_once_it_is_past_the_limit(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("ssi_loader.sources.lmf_xml.MAX_BYTES", 10**6)
    start = f'<?xml version="1.0" encoding="{encoding}"?><LexicalResource>'
    (packed := tmp_path / "w.xml.gz").write_bytes(gzip.compress(start.encode() + b" " * 10**8, 1))
    with pytest.raises(ssi.LimitError, match="unpacks to over 1 MB"):
        list(unpacked(packed, copy := tmp_path / "copy"))
    assert copy.stat().st_size < 4 * 10**6


def entry(written, senses, more=""):
    lemma = f'<Lemma writtenForm="{written}" partOfSpeech="n"/>'
    return f'<LexicalEntry id="e-{written}" {more}>{lemma}{senses}</LexicalEntry>'


@pytest.mark.parametrize(
    ("prolog", "encoding"),
    [
        ("<?xml version='1.0' encoding='utf-8'?>", "utf-8-sig"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>', "latin-1"),
        (
            '<!-- c -->\n<!DOCTYPE LexicalResource SYSTEM "http://x/WN-LMF-relaxed-1.1.dtd">',
            "utf-8",
        ),
    ],
)
def test_a_wordnet_as_they_are_published(graph, cli, prolog, encoding):
    about = 'label="x" language="it" email="" license="CC0" version="1"'
    own = '<Example language="en">a peach</Example><Example>la pesca è matura</Example>'
    definitions = '<Definition language="en">fruit</Definition><Definition>frutto</Definition>'
    text = f"""{prolog}<LexicalResource><Lexicon id="x" {about}><Requires ref="omw-en" version="2"/>
        {entry("Pesca", '<Sense id="x-2" synset="s1" n="2"/>', 'index="pesca"')}
        {entry("pesca", f'<Sense id="x-1" synset="s2" n="1">{own}</Sense>', 'index="pesca"')}
        {entry("fiume", '<Sense id="x-3" synset="s3"/>')}
        <Synset id="s1" ili="{ILI["shore"]}"/><Synset id="s3" ili="{ILI["river"]}"/>
        <Synset id="s2" ili="in">{definitions}<SynsetRelation relType="hypernym" target="s3"/></Synset>
        </Lexicon><LexiconExtension id="more" {about}><Extends ref="x" version="1"/>
        </LexiconExtension></LexicalResource>"""
    Path("x.xml").write_text(text, encoding)
    assert "more only extends" in cli.ok("load", "--lexicon", "x.xml").err
    engine = ssi.Engine(graph, ssi.Settings(lexicon="x"))
    assert [(s.key, s.gloss, s.examples) for s in engine.find_senses("pesca")] == [
        ("x-1", "frutto", ("la pesca è matura",)),
        ("x-2", "sloping land beside a river", ()),
    ]
    assert engine.find_chains("x-2", "x-3")[0].relations == ("part-of",)
