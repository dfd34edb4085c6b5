"""A lexicon that the sentence model has read beforehand, and results that are written as they come."""

from dataclasses import replace

import pytest

import ssi
from helpers import fresh_home, table
from ssi.language.sentence_model import SentenceModel
from ssi.support.errors import GraphError


def test_a_prepared_lexicon_gives_the_same_result_from_the_sentence_alone(
    graph, cli, monkeypatch, tmp_path
):
    read, texts = SentenceModel._read, []
    monkeypatch.setattr(
        SentenceModel, "_read", lambda self, text: texts.append(text) or read(self, text)
    )
    monkeypatch.setenv("SSI_HOME", str(fresh_home(tmp_path / "home")))
    run = ["adjudicate", table("t.csv", ("He sang bass", {"bass": "12"})), "--no-cache"]
    unprepared = cli.records(*run)
    cli.ok("load", "--no-syntagnet", "--prepare")
    texts.clear()
    cli.ok("load", "--no-syntagnet", "--prepare")
    assert cli.records(*run) == unprepared
    assert texts == ["He sang bass"]


def test_a_writer_gets_each_decision_whole_and_none_is_kept_so(memory):
    rows = [{"text": f"A bank {k}", "lemma": "bank", "a": "1", "b": "2"} for k in range(3)]
    engine, written = ssi.Engine(memory, ssi.Settings("majority")), []
    adjudicator = engine.adjudicator(engine.panel(ssi.from_rows(rows)))
    result = adjudicator.settle_all(write=written.extend)
    assert [len(d.candidates) for d in written] == [2, 2, 2]
    assert [(d.senses, d.candidates) for d in result] == [(d.senses, []) for d in written]
    adjudicator.edition = replace(adjudicator.edition, stamp="older")
    with pytest.raises(GraphError):  # before the writer has the last, so that no file appears
        adjudicator.settle_all(write=lambda coming: [next(iter(coming)) for _ in rows])
