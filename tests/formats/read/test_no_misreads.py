"""Under bare labels any text is a sense, so only a format's own marks keep it from another's reader."""

import json
from pathlib import Path

import openpyxl
import pytest

import exports
import samples
import ssi
from exports import Word
from helpers import write_csv
from mini import KEY
from samples import saved
from ssi.formats.read.reading import FORMATS
from ssi.work.logs import LogFile

TEXT = "The bank of the river"
PANEL = [[Word("The", {}), Word("banks", {"ann": [KEY["shore"]], "bob": [KEY["lender"]]})]]
READERS = {
    samples.raganato: "Raganato XML, keys",
    samples.semcor: "SemCor",
    samples.long_table: "table",
    samples.json_rows: "JSON rows",
    samples.inception_zip: "INCEpTION CAS",
    samples.label_studio_choices: "Label Studio",
    exports.conll_u: "CoNLL-U",
    exports.conll_u_plus: "CoNLL-U",
    exports.ufsac: "UFSAC XML",
    exports.webanno: "WebAnno TSV",
    exports.webanno_2: "WebAnno TSV 2",
    exports.doccano: "doccano",
    exports.doccano_classes: "doccano's classes",
    exports.label_studio_csv: "Label Studio",
    exports.label_studio_paragraphs: "Label Studio",
    exports.prodigy_choices: "Prodigy",
    exports.prodigy_spans: "Prodigy",
    exports.mturk: "MTurk batch",
    exports.mturk_form: "MTurk batch",
    exports.openai_batch: "table, OpenAI batch",
    exports.lexical_sample: "lexical-sample XML, keys",
}


def said(*files):
    """Each annotator's labels for the only item."""
    corpus = ssi.read(*files, labels=())
    return {
        who: list(answer.names) for who, own in corpus.answers.items() for answer in own.values()
    }


@pytest.mark.parametrize("write", READERS)
def test_each_sample_goes_to_its_own_reader(core_cli, write):
    files = write(PANEL) if write.__module__ == "exports" else write()
    assert set(ssi.read(*files, labels=()).files.values()) == set(READERS[write].split(", "))
    records = core_cli.records("adjudicate", *files, "--lexicon", "none", "--method", "majority")
    first = next(iter(records.values()))
    assert sorted(key for own in first["answers"].values() for key in own) == [
        KEY["shore"],
        KEY["lender"],
    ]


def test_every_reader_has_a_sample(core_cli):
    core_cli.ok("adjudicate", *samples.long_table(), "--method", "majority", "-o", "out.jsonl")
    core_cli.ok("tasks", *samples.long_table(), "--annotators", "a,b", "-o", "tasks")
    LogFile.opened(Path("tasks/log.jsonl"))
    own = {name for f in ("out.jsonl", "tasks") for name in ssi.read(f, labels=()).files.values()}
    assert own | set(", ".join(READERS.values()).split(", ")) == {each.name for each in FORMATS}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("ann.ann", "T1\tmoney 4 8\tbank\n#1\tAnnotatorNotes T1\tsure\n", "brat"),
        ("ann.txt", "The bank raised its fees.\nWe sat on the bank.\n", "running text"),
        ("ann.txt", "那座山很高，我们爬了一天。\n", "running text"),
        ("ann.txt", "i1,money\ni2,shore\n", "no header"),
        ("ann.xml", "<TEI>\n<w sense='money'>bank</w>\n</TEI>", "no <sentence>"),
        ("ann.csv", 'text,word,sense\nA bank,bank,"{""choices"":[""mon"', "line 2: "),
        ("ann.csv", 'text,word,sense\nA bank,bank,"{""a"":1,""b"":2}"', "no one field"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(core_cli, name, content, cause):
    assert cause in core_cli.error("adjudicate", saved(name, content), "--lexicon", "none")


@pytest.mark.parametrize(
    "cell",
    [
        '{"choices":["money, firm","shore"]}',
        "['money, firm', 'shore']",
        '[{"sense":{"money, firm":true,"row":false,"shore":true}}]',
    ],
)
def test_json_in_a_cell_is_not_cut_at_its_commas(core_cli, cell):
    write_csv("ann.csv", [["text", "word", "sense"], [TEXT, "bank", cell]])
    assert said("ann.csv") == {"ann": ["money, firm", "shore"]}


@pytest.mark.parametrize(
    "answer",
    [
        {"Answer.taskAnswers": '[{"category":{"label":"shore"}}]'},
        {"Answer.taskAnswers": '[{"shore":{"on":true},"money":{"on":false},"comment":"a, b"}]'},
        {"Answer.sense.shore": "true", "Answer.sense.money": "false"},
    ],
)
def test_a_crowd_forms_answers(core_cli, answer):
    about = {"HITId": "H", "WorkerId": "W", "Input.text": TEXT, "Input.word": "bank"} | answer
    assert said(write_csv("batch.csv", [about, about.values()])) == {"W": ["shore"]}


def test_label_studios_number_is_a_sense_number(core_cli):
    result = [{"from_name": "n", "to_name": "t", "type": "number", "value": {"number": 2.0}}]
    task = {"data": {"text": TEXT, "lemma": "bank"}, "annotations": [{"result": result}]}
    assert said(saved("ann.json", json.dumps([task]))) == {"ann": ["2"]}


def test_a_reply_that_is_cut_short_or_prose_is_no_answer(core_cli):
    replies = [
        (
            "<think>money?</think>\n```json\n" + '{"sense": "shore", "reason": "a river"}\n```',
            "stop",
        ),
        ("money", "length"),
        ("I don't know", "stop"),
        (None, "stop"),
    ]
    write_csv(
        "ann.csv",
        [["item", "text", "word", "sense"]] + [[k, f"A bank {k}", "bank", "x"] for k in range(4)],
    )
    lines = [exports.reply(str(k), *reply) for k, reply in enumerate(replies)]
    corpus = ssi.read("ann.csv", saved("model.jsonl", "\n".join(lines)), labels=())
    assert [(a.names, a.rationale) for a in corpus.answers["model"].values()] == [
        (("shore",), "a river")
    ]
    assert sum(remark.dropped for remark in corpus.remarks) == 3


def webanno(name, word, stray=""):
    head = "#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.Sense|value\n\n"
    return saved(name, f"{head}#Text={word}\n1-1\t0-4\t{word}\tx\t\n{stray}")


def test_a_label_on_no_characters_is_dropped_and_named(core_cli):
    file = webanno("ann.tsv", "bank", "1-1.1\t4-4\t\tslip\t\n")
    assert said(file) == {"ann": ["x"]}
    assert "slip" in core_cli.ok("check", file, "--lexicon", "none").out


@pytest.mark.parametrize("name", ["{}_{}.tsv", "the-{}.{}.tsv", "{1}_{0}.tsv", "{}_{}_lee.tsv"])
def test_a_name_may_hold_the_document_and_the_annotator(core_cli, name):
    texts = {"news": "bank", "blog": "bass"}
    files = [webanno(name.format(d, who), w) for d, w in texts.items() for who in ("ann", "bob")]
    answers = ssi.read(*files, labels=()).answers
    assert {who[:3]: len(own) for who, own in answers.items()} == {"ann": 2, "bob": 2}


def test_a_hidden_column_has_no_vote_unless_it_is_named(core_cli):
    rows = [["item", "text", "word", "ann", "old", "bob"], [1, TEXT, "bank", "x", "x", "x"]]
    samples.workbook("t.xlsx", {"t": rows})
    book = openpyxl.load_workbook("t.xlsx")
    for column in "AE":
        book["t"].column_dimensions[column].hidden = True
    book.save("t.xlsx")
    assert list(said("t.xlsx")) == ["ann", "bob"]
    assert list(ssi.read("t.xlsx", labels=(), annotators=["old"]).answers["old"]) == ["1"]


def test_a_column_of_a_wordnets_other_ids_votes(core_cli):
    rows = [
        ["text", "word", "a", "b", "c", "made"],
        [TEXT, "bank", "de-b-1", "de-b-1", "de-7", "May"],
    ]
    assert list(said(write_csv(Path("t.csv"), rows))) == ["a", "b", "c"]


def test_prodigys_numbered_options_are_no_sense_numbers(core_cli):
    options = [{"id": 1, "text": KEY["lender"]}, {"id": 2, "text": KEY["shore"]}]
    card = {"text": TEXT, "word": "bank", "options": options, "accept": [1], "answer": "accept"}
    assert said(saved("ann.jsonl", json.dumps(card))) == {"ann": [KEY["lender"]]}
