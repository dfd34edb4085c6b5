"""Which sentence model reads a corpus, and when it is fetched."""

import pytest

from helpers import closed_port, fresh_home, write_csv

SENSES = [
    ["sense", "lemma", "pos", "definition"],
    ["Geld", "Bank", "n", "Unternehmen, das Geld verwahrt und Kredite vergibt"],
    ["Sitz", "Bank", "n", "langes Möbelstück, auf dem mehrere Personen sitzen können"],
]
TEXTS = ["Die Bank hat mir das Darlehen verweigert.", "Wir ruhten uns im Park auf einer Bank aus."]
RUN = ["adjudicate", "t.csv", "--lexicon", "none"]


def answers(*texts):
    given = ["a", "Geld"], ["b", "Sitz"]
    rows = [[f"i{k}", text, "Bank", "n", *each] for k, text in enumerate(texts) for each in given]
    write_csv("t.csv", [["item", "text", "lemma", "pos", "annotator", "sense"], *rows])


def model(records):
    return next(iter(records.values()))["signature"]["model"]


@pytest.mark.slow
def test_german_is_read_by_the_multilingual_model_which_is_fetched_once(
    core_cli, monkeypatch, tmp_path
):
    answers(*TEXTS)
    run = [*RUN, "--inventory", write_csv("senses.csv", SENSES), "--no-cache"]
    records = core_cli.records(*run)
    assert [record["sense"] for record in records.values()] == ["Geld", "Sitz"]
    assert model(records).startswith("paraphrase-multilingual")
    with closed_port() as port:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{port}")
        monkeypatch.setenv("SSI_HOME", str(fresh_home(tmp_path / "home")))
        assert core_cli.records(*run) == records


@pytest.mark.slow
def test_a_named_language_chooses_the_model_and_stays_with_the_result(core_cli):
    answers("The Bank of the river was muddy")
    assert model(core_cli.records(*RUN)).startswith("all-MiniLM")
    core_cli.ok(*RUN, "--language", "de-AT", "-o", "named.jsonl")
    assert model(core_cli.records("adjudicate", "named.jsonl")).startswith("paraphrase")


def test_answers_with_no_text_need_no_model(core_cli, monkeypatch, tmp_path):
    write_csv("t.csv", [["item", "lemma", "a", "b", "c"], ["i", "Bank", "Geld", "Sitz", "Sitz"]])
    with closed_port() as port:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{port}")
        monkeypatch.setenv("SSI_HOME", str(tmp_path))
        assert core_cli.records(*RUN)["i"]["sense"] == "Sitz"


@pytest.mark.parametrize("tag", ["German", "d", "de; rm"])
def test_a_language_is_named_by_its_tag(core_cli, tag):
    answers(*TEXTS)
    assert "such as de or pt-BR" in core_cli.error(*RUN, "--language", tag)
