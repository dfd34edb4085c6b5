"""A result as a table with a row an item, in which a person can review it: CSV, or a workbook."""

import csv
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from ssi.corpus.decisions import Decision, Status
from ssi.corpus.item import Item
from ssi.corpus.records import answered, bare_outcome, carried, reasons, record
from ssi.corpus.result import Result
from ssi.corpus.reviews import standing_notes
from ssi.corpus.summary import urgency
from ssi.formats.own_sheets import (
    answers_cell,
    guarded,
    in_pieces,
    notes_cell,
    pack_record,
    whose_senses,
)
from ssi.formats.write.workbook import write_workbook
from ssi.targets.judgements import shown

PLACE = ("item", "document", "sentence", "text", "start", "end", "word", "lemma", "pos")
COLUMNS = (
    *PLACE,
    *("sense", "status", "confidence", "gloss", "answers", "why", "flag"),
    *("reviewer", "when", "note", "signature", "note by", "candidates", "record"),
)
_FOR_A_REVIEWER = ("item", "word", "text", "sense", "candidates", "why", "note", "reviewer")
_WATCHED = ("sense", "status", "reviewer")
_NOTES_SHOWN, _OF_A_NOTE = 10, 500


@dataclass(frozen=True)
class View:
    """Which of a result a table shows."""

    items: Collection[Item] | None = None
    """By default, all."""
    blind: bool = False
    """Without anything that SSI or a reviewer has made of them."""


def write_csv(result: Result, path: Path, view: View) -> None:
    lines = (
        c | {"candidates": c["candidates"].replace("\n", " | ")} for _, c in _rows(result, view)
    )
    rows = ([cells.get(column) for column in COLUMNS] for cells in lines)
    with path.open("w", encoding="utf-8", newline="") as file:
        write_rows(file, COLUMNS, rows)


def write_rows(file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(file)
    writer.writerow(columns)
    writer.writerows([guarded(c) if isinstance(c, str) else c for c in row] for row in rows)


def write_xlsx(result: Result, path: Path, view: View) -> None:
    """The doubtful items come first."""
    rows = list(_rows(result, view))
    if not (view.blind or result.is_audit):
        rows.sort(
            key=lambda row: (not row[0].needs_review, bool(row[0].item.review), urgency(row[0]))
        )
    columns = list(dict.fromkeys([*_FOR_A_REVIEWER, "status", "confidence", *COLUMNS]))
    write_workbook(path, "decisions", columns, ((d.item, cells) for d, cells in rows))


def _rows(result: Result, view: View) -> Iterator[tuple[Decision, dict[str, Any]]]:
    shown = [
        (order, decision)
        for order, decision in result.in_order(blind=view.blind)
        if view.items is None or decision.item in view.items
    ]
    lexicon = whose_senses(result.panel.inventory.edition)
    run: dict[str, Any] = {"attached": result.made_by.attached.as_json(with_answers=False)}
    if not view.blind and result.signatures()[1:]:  # or else each row's signature is the run's
        run["signature"] = result.signature
    pieces = in_pieces(run, len(shown))
    for (order, decision), piece in zip(shown, pieces, strict=False):
        fields, item = record(decision), decision.item
        cells = {name: fields[name] for name in PLACE}
        kept = answered(item) | (carried(item))
        if view.blind:
            kept |= {"judge": None, "taught": None}
        written = cells | {"order": order, "answers": {}} | {k: v for k, v in kept.items() if v}
        cells["answers"] = answers_cell(fields["answers"])
        cells["signature"] = (decision.signature or result.made_by).text
        cells["candidates"] = _candidates(decision, view.blind)
        if not view.blind:
            cells |= _outcome(decision, fields)
            written |= {name: cells[name] for name in _WATCHED} | {
                k: fields[k] for k in ("senses", "history")
            }
            if decision.fingerprint:
                written |= {"fingerprint": decision.fingerprint, "outcome": bare_outcome(decision)}
        elif item.is_queried:  # it is why the row is here
            notes = [note for note in standing_notes(item.history) if note.folder]
            cells["note"], written["history"] = notes_cell(notes), [n.as_json() for n in notes]
        yield decision, cells | {"record": pack_record(written | lexicon | piece)}


def _outcome(decision: Decision, fields: dict[str, Any]) -> dict[str, Any]:
    review, notes = fields["review"] or {}, standing_notes(decision.item.history)
    better = fields["flag"] or (fields["contender"] if decision.status is Status.AUDITED else None)
    close = ["too close to call"] if decision.too_close else []
    return {
        "sense": " ".join(sense.key for sense in decision.answer),
        "status": fields["status"],
        "confidence": fields["confidence"],
        "gloss": " | ".join(sense.gloss for sense in decision.answer),
        "why": fields["reason"] or "; ".join([*close, *reasons(fields)]),
        "flag": better and better["sense"],
        "reviewer": review.get("who", ""),
        "when": review.get("when"),
        "note": notes_cell(notes),
        "note by": ", ".join(note.who for note in notes),
    }


def _candidates(decision: Decision, blind: bool) -> str:
    item = decision.item
    ranked = [
        c.sense
        for c in (*decision.candidates[:5], decision.flag or decision.contender)
        if c and not blind
    ]
    senses = [
        f"{sense.key} ({backers or 'chosen by nobody'}): {sense.gloss}"
        for sense in dict.fromkeys([*ranked, *item.chosen])
        for backers in [", ".join(map(shown, item.backers(sense)))]
    ]
    said = [f"{shown(who)} says: {why[:_OF_A_NOTE]}" for who, why in item.rationales.items()]
    return "\n".join([*senses, *said[:_NOTES_SHOWN]])
