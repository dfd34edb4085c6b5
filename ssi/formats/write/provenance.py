"""The note that goes with a corpus for publication: how its senses were chosen, and on what terms."""

import io
import re
from collections import Counter
from collections.abc import Iterator

from ssi.corpus.dating import label_use
from ssi.corpus.decisions import Decision, Status
from ssi.corpus.item import GivenAnswer, Item
from ssi.corpus.result import Result
from ssi.formats.write.tables import write_rows
from ssi.lexicon.base import NONE
from ssi.lexicon.sense_history import SenseHistory
from ssi.lexicon.senses import NO_SENSE
from ssi.support.wording import counted
from ssi.targets.judgements import shown
from ssi.work.events import Event, standing_decisions, standing_notes

MEANINGS = {
    Status.AGREED: "all annotators gave this sense",
    Status.SINGLE: "only one annotator answered",
    Status.ADJUDICATED: "chosen by SSI, and seen by no reviewer",
    Status.AUDITED: "the corpus's own tag, which an audit left as it was",
    Status.ACCEPTED: "chosen by SSI, and accepted in bulk",
    Status.REVIEWED: "decided by a reviewer; NOTA if no sense fits",
    Status.UNDECIDED: "no key",
}
_NOTE = """# A sense-annotated corpus

In the format of Raganato, Camacho-Collados and Navigli (2017), with the senses of {senses}.

## Provenance

Annotators: {annotators}. Reviewers: {reviewers}.

| Items | Status | Meaning |
| --: | --- | --- |
{statuses}

SSI follows Navigli (2008), *A structural approach to the automatic adjudication of word sense
disagreements*. It ran with this signature:

    {signature}
{earlier}
## Licences

- The text and the annotations keep the licences of their sources.
{others}"""
_EARLIER = """
{} kept from an earlier run, with this signature:

    {}
"""
_WORDNET = "- WordNet 3.0 is © 2006 Princeton University, under the WordNet licence.\n"
_SYNTAGNET = """\
- The graph held SyntagNet (Maru, Scozzafava, Martelli and Navigli 2019), which is licensed
  CC BY-NC-SA 4.0, for non-commercial use. It counts in the senses' degrees, and in any chains unless
  the signature has it, or collocations, under `without`.
"""
_MODEL = "- Decisions drew on the sentence model {}, under Apache 2.0.\n"
_PINNED_MODELS = ("all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2")
_JUDGE = (
    "- The language model {} was asked about {:,} of the items: those are partly model-labelled.\n"
)


def provenance(result: Result) -> str:
    counts = Counter(decision.status for decision in result)
    reviewers = {e.who for d in result for e in standing_decisions(d.item.history)} - {""}
    rows = [f"| {counts[s]:,} | {s} | {meaning} |" for s, meaning in MEANINGS.items() if counts[s]]
    edition, signatures = result.panel.inventory.edition, result.signatures()
    models = {str(signature.model).partition(":")[0] for signature, _ in signatures}
    judges = Counter(d.item.judgement.model for d in result if d.item.judgement)
    return _NOTE.format(
        annotators=", ".join(_as_text(shown(name)) for name in result.panel.annotators) or "none",
        reviewers=", ".join(map(_as_text, sorted(reviewers))) or "none",
        statuses="\n".join(rows),
        signature=result.made_by.text,
        earlier="".join(
            _EARLIER.format(counted(count, "decision"), signature.text)
            for signature, count in signatures[1:]
        ),
        senses=_as_text(edition.name),
        others=f"- {_as_text(edition.label)} is under {_as_text(edition.licence)}.\n"
        * (edition.id not in ("", NONE))
        + _WORDNET * (edition.id != NONE)
        + _SYNTAGNET * any(signature.graph.syntagnet for signature, _ in signatures)
        + "".join(_MODEL.format(name) for name in _PINNED_MODELS if name in models)
        + "".join(_JUDGE.format(_as_text(model), count) for model, count in judges.items()),
    )


def _as_text(name: str) -> str:
    """So that Markdown takes nothing in it for markup."""
    return re.sub(r"[\\`*_<>\[\]|&#~]", r"\\\g<0>", " ".join(name.split()))


def answers_table(result: Result) -> str:
    """Each answer that an annotator gave, with their note, as CSV."""
    history = result.panel.inventory.history
    rows = [row for item in result.panel.items() for row in _answer_rows(item, history)]
    columns = ["item", "word", "annotator", "senses", "note", "repeated in", "as given", "since"]
    return _csv(columns, rows)


def _answer_rows(item: Item, history: SenseHistory) -> Iterator[list[str]]:
    """A sense goes by its label in this release. One that has been split keeps the label that it had."""
    votes = {name: GivenAnswer(name, tuple(s.key for s in own)) for name, own in item.given.items()}
    votes |= {given.annotator: given for given in item.as_given if not given.repeated_in}
    for given in [*votes.values(), *(each for each in item.as_given if each.repeated_in)]:
        senses, changes = given.senses, []
        if given.edition:
            meant = {name: history.meant(name, label_use(item), given.edition) for name in senses}
            senses = tuple(name if now.split else now.labels[0] for name, now in meant.items())
            changes = [str(change) for now in meant.values() for change in now.changes]
        note = "" if given.repeated_in else item.rationales.get(given.annotator, "")
        said = shown(given.annotator), " ".join(dict.fromkeys(senses)), note, given.repeated_in
        yield [item.id, item.word, *said, " ".join(given.senses), "; ".join(changes)]


def reviews_table(result: Result) -> str:
    """Each decision and note that stands, with its author, as CSV."""
    rows = [
        [
            d.item.id,
            d.item.word,
            e.status if e.decides else "note",
            _senses(e, d),
            e.who,
            e.when,
            e.note,
        ]
        for d in result
        for e in [*d.item.deciders, *standing_notes(d.item.history)]
    ]
    return _csv(["item", "word", "kind", "senses", "who", "when", "note"], rows)


def _csv(columns: list[str], rows: list[list[str]]) -> str:
    """A table with no rows is left out of a release, so it is empty."""
    write_rows(text := io.StringIO(), columns, rows)
    return text.getvalue() if rows else ""


def _senses(event: Event, decision: Decision) -> str:
    """As its author named them, unless the project's labels may have changed since."""
    names = [sense.key for sense in decision.senses] if event.edition else event.names
    return (" ".join(names) or NO_SENSE.key) if event.decides else ""
