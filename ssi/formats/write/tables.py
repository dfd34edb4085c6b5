"""A result as a table with a row an item, in which a person can review it: CSV, or a workbook."""

import csv
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TextIO

from msgspec import UNSET, structs

from ssi.corpus.decisions import Decision
from ssi.corpus.item import Item
from ssi.corpus.reasons import reasons
from ssi.corpus.records import answered_record, record
from ssi.corpus.result import Result
from ssi.corpus.summary import overruling, urgency
from ssi.formats.own_sheets import (
    SaidOnce,
    SheetRow,
    answers_cell,
    guarded,
    in_pieces,
    notes_cell,
    pack_record,
    whose_senses,
)
from ssi.formats.write.workbook import write_workbook
from ssi.support.wording import digest
from ssi.targets.judgements import shown
from ssi.work.events import standing_notes

PLACE = ("item", "document", "sentence", "text", "start", "end", "word", "lemma", "pos")
COLUMNS = (
    *PLACE,
    *("sense", "status", "confidence", "gloss", "answers", "why", "flag"),
    *("reviewer", "when", "note", "signature", "note by", "candidates", "record"),
)
_FOR_A_REVIEWER = ("item", "word", "text", "sense", "candidates", "why", "note", "reviewer")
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
    # A sheet that is written once there are more events is another sheet, even under the same name.
    events = sorted(event.id for item in result.panel.items() for event in item.history)
    issue = digest(events, 8) if events else ""
    about = whose_senses(result.panel.inventory.edition) | {"issue": issue}
    attached = result.run.attached
    if attached.inventory:
        attached = structs.replace(attached, inventory=replace(attached.inventory, first_read={}))
    is_mixed = not view.blind and result.signatures()[1:]
    fitted_on = "" if view.blind or result.run.held else result.run.fitted_on
    once = SaidOnce(attached, result.made_by if is_mixed else None, fitted_on)
    pieces = in_pieces(once, len(shown))
    for (order, decision), piece in zip(shown, pieces, strict=False):
        item, more = decision.item, about | {"order": order, "piece": piece}
        if view.blind:  # but for the notes, which may be why the row is here
            row = answered_record(item, SheetRow, **more)
            row.judge, row.taught, row.history = None, UNSET, tuple(item.queries)
        else:
            row = record(decision, SheetRow, is_brief=True, **more)
            row.sense = " ".join(sense.key for sense in decision.answer)
        notes = standing_notes(row.history)
        cells = {name: getattr(row, name) for name in PLACE} | {
            "answers": answers_cell(row.answers),
            "signature": (decision.signature or result.made_by).text,
            "candidates": _candidates(decision, view.blind),
            "note": notes_cell(notes),
            "note by": ", ".join(note.who for note in notes),
            "record": pack_record(row),
        }
        yield decision, cells if view.blind else cells | _outcome(decision, row)


def _outcome(decision: Decision, row: SheetRow) -> dict[str, Any]:
    better = decision.flag or (decision.contender if decision.is_audit else None)
    close = ["too close to call"] if decision.too_close else []
    overruled = [overruling(decision.item)] if decision.item.overruled else []
    return {name: row.cell(name) for name in ("sense", "status", "reviewer")} | {
        "confidence": row.confidence,
        "gloss": " | ".join(sense.gloss for sense in decision.answer),
        "why": decision.reason or "; ".join([*overruled, *close, *reasons(decision)]),
        "flag": better and better.sense.key,
        "when": row.review and row.review.when,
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
