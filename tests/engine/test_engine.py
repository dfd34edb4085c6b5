import ssi
from ssi.corpus.records import Record, record
from ssi.language.sentence_model import SentenceModel


def corpus(*answers):
    rows = [
        {"text": f"A bank by river {k}", "lemma": "bank", "a": a, "b": b}
        for k, (a, b) in enumerate(answers)
    ]
    return ssi.from_rows(rows)


def test_a_model_is_loaded_once_for_all_calls_and_settings(memory, monkeypatch):
    loads = []
    load = SentenceModel._load
    monkeypatch.setattr(SentenceModel, "_load", lambda model: loads.append(model) or load(model))
    engine = ssi.Engine(memory)
    engine.adjudicate(corpus("12"))
    engine.using(min_confidence=0.5).adjudicate(corpus("13"))
    engine.disambiguate("a bank")
    assert len(loads) == 1


def test_no_call_changes_a_later_one(memory):
    engine = ssi.Engine(memory)
    first = [record(decision, Record) for decision in engine.adjudicate(corpus("12", "23"))]
    other = engine.panel(corpus("31", "32", "11"))
    for item in other.items():
        item.taught = tuple(item.chosen[-1:])
    engine.adjudicate(other)
    assert [record(decision, Record) for decision in engine.adjudicate(corpus("12", "23"))] == first
