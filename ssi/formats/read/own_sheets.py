"""SSI's own tables, read back with whatever a person has changed in them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

from ssi.corpus.correcting import Correction, Corrections, add_correction, corrected
from ssi.corpus.outcomes import checked_outcome
from ssi.corpus.reviews import (
    ACCEPTED,
    NOTE,
    REVIEWED,
    UNDONE,
    History,
    Occurrence,
    Review,
    decision_ids,
    standing_notes,
)
from ssi.corpus.stored import StoredDecision
from ssi.formats import migrations
from ssi.formats.own_sheets import (
    SHEET_FORMAT,
    answers_cell,
    from_pieces,
    notes_cell,
    picked,
    row_record,
    unguarded,
)
from ssi.formats.read.builder import Builder
from ssi.formats.read.fields import senses_in
from ssi.formats.read.results import (
    add_answers,
    add_run,
    add_word,
    as_ssi_writes,
    edit_in,
    signature_in,
)
from ssi.formats.read.sheets import Sheet
from ssi.formats.read.source import Source
from ssi.formats.read.workbooks import check_calculated, is_uncalculated
from ssi.formats.write.tables import COLUMNS
from ssi.language.parts_of_speech import pos_of_tag
from ssi.language.sentences import Sentence, Token, packed, same_sentence
from ssi.language.words import as_lemma
from ssi.support.errors import InputError
from ssi.support.wording import natural
from ssi.targets.judgements import as_named
from ssi.targets.signature import Signature

_REMARKS = 30
"""A person may have put as many rows of their own under the header."""
_READ = {*COLUMNS, "annotator"}
"""The columns of a result's table, and the one that only tasks have."""

Cells = Mapping[str, str]
Recorded = tuple[dict[str, Any], Cells, str]
"""What SSI wrote in a row, its cells as they are now, and its origin."""


class SheetError(InputError):
    """SSI wrote the table, and it has been changed so that it cannot be read."""


def is_own(sheet: Sheet) -> bool:
    """Whether SSI wrote it."""
    headings = {heading.casefold() for heading in sheet.header[1]}
    return {"status", "answers", "signature"} <= headings or any(
        re.match(r"ssi\d+:", cell) for _, cells in sheet.rows[:_REMARKS] for cell in cells
    )


def read_own_sheet(sheet: Sheet, source: Source, builder: Builder) -> None:
    """In the order in which it was written, however it has been sorted."""
    try:
        _read_rows(sheet, source, builder)
    except InputError as error:
        raise SheetError(str(error)) from error


def rows_of(sheet: Sheet, source: Source) -> list[tuple[str, Cells]]:
    """Each with its origin. A remark in or under the table is no row."""
    origin, headings = sheet.header[0], [heading.casefold() for heading in sheet.header[1]]
    if "sense" not in headings:
        raise SheetError(f"{origin}: SSI wrote this table with a column 'sense'; restore it")
    as_typed = str if source.path.suffix.lower() == ".xlsx" else unguarded
    rows = (
        (origin, dict(zip_longest(headings, map(as_typed, cells), fillvalue="")))
        for origin, cells in sheet.rows
    )
    found: list[tuple[str, Cells]] = [row for row in rows if _is_row(row[1])]
    read = [headings[k] for k in sheet.uncalculated if k < len(headings) and headings[k] in _READ]
    for origin, cells in found:
        check_calculated((cells[column] for column in read), origin)
    return found


def _is_row(cells: Cells) -> bool:
    has_sense = cells["sense"] and not is_uncalculated(cells["sense"])  # as a total may be
    return bool(cells.get("record") or has_sense or (cells.get("text") and cells.get("item")))


def is_changed(column: str, cells: Cells, written: Mapping[str, Any]) -> bool:
    return column in cells and not _alike(cells[column], str(written.get(column, "")))


def corrections_in(rows: Iterable[Recorded], builder: Builder) -> Corrections:
    """The sentences that a person has corrected in these rows."""
    found: dict[str, Correction] = {}
    for written, cells, origin in rows:
        changed = {c for c in ("item", "text", "word", "start") if is_changed(c, cells, written)}
        if "item" in changed and len(changed) > 1:
            raise InputError(
                f"{origin}: this row's record is that of item {written['item']}. Some columns were "
                "sorted without the others: undo that, or go back to a copy"
            )
        # A text that was cleared, or that a spreadsheet took for a formula, is still in the record.
        if "text" in changed and not re.fullmatch(r"\s*|#\S+|Err:\d+", cells["text"]):
            if not same_sentence(written["text"], cells["text"]):
                raise InputError(
                    f"{origin}: its text has been replaced by another sentence, as a fill-down "
                    "does. Clear the cell, which restores the text"
                )
            for corrections in found, builder.corpus.stored.corrections:
                add_correction(corrections, written["text"], Correction(cells["text"], origin))
    return found


def add_recorded_word(
    written: dict[str, Any], corrections: Corrections, origin: str, builder: Builder
) -> Occurrence:
    """The word that a row's record names, as one saw it who made these corrections."""
    seen = add_word(written, origin, builder)
    if seen.text not in corrections:
        return seen
    token = Token(int(written["start"]), int(written["end"]), item=seen.item)
    now = corrected(Sentence("", "", seen.text, [token]), corrections)
    return Occurrence.at(seen.item, seen.lemma, now.text, now.tokens[0].start)


def corrected_reading(cells: Cells, written: Mapping[str, Any], origin: str) -> dict[str, str]:
    """The row's lemma and part of speech, each only if a person has put another in its place."""
    typed = {"lemma": as_lemma(cells.get("lemma", "")), "pos": cells.get("pos", "").strip()}
    typed = {c: text for c, text in typed.items() if text and is_changed(c, cells, written)}
    if "pos" in typed and not pos_of_tag(typed["pos"]):
        raise InputError(f"{origin}: '{typed['pos']}' is no part of speech; write n, v, a or r")
    return typed


def with_correction(note: str, reading: Mapping[str, str]) -> str:
    """Where a correction goes with no annotator's answer, it is passed on as a note."""
    return " ".join([note, *(f"The {c} should be {text}." for c, text in reading.items())]).strip()


def names_in(cell: str, written: Mapping[str, Any], builder: Builder) -> tuple[str, ...]:
    """Under the lexicon that the row was written for, unless an option has named another."""
    options, run = builder.options, builder.corpus.stored
    if lexicon := written.get("lexicon"):
        run.signature = run.signature or Signature(lexicon=str(lexicon))
    if lexicon and options.labels is None:
        options = replace(options, labels=())
    if "senses" in written and _alike(cell, written["sense"]):
        return tuple(written["senses"])
    return picked(cell) or senses_in(cell, options)


def _read_rows(sheet: Sheet, source: Source, builder: Builder) -> None:
    rows, headings = rows_of(sheet, source), map(str.casefold, sheet.header[1])
    edit, run = edit_in(source.path), {}
    if "record" in headings:
        recorded = [(row_record(cells["record"], origin), cells, origin) for origin, cells in rows]
        recorded.sort(key=lambda row: row[0]["order"])
        rows = [(origin, cells) for _, cells, origin in recorded]
        corrections = corrections_in(recorded, builder)
        for row in recorded:
            with as_ssi_writes(row[2]):
                _read_row(row, corrections, edit, builder)
        run = from_pieces(written for written, *_ in recorded)
    else:
        documents = dict.fromkeys(cells.get("document") for _, cells in rows)
        places = {name: k for k, name in enumerate(documents)}
        rows.sort(key=lambda r: (places[r[1].get("document")], natural(r[1].get("sentence", ""))))
        for origin, cells in rows:
            with as_ssi_writes(origin):
                _read_old_row(cells, origin, edit, builder)
    # A table lacks the untagged words, and perhaps rows, so its decisions could not be made again.
    for origin, cells in rows[-1:]:
        if signature := _signature(cells, origin):
            add_run(run | {"held": True}, signature, None, builder.corpus.stored)


def _signature(cells: Cells, origin: str) -> Signature | None:
    """A column that was cleared or damaged says nothing."""
    with suppress(InputError), as_ssi_writes(origin):
        return signature_in(cells["signature"])
    return None


def _read_row(row: Recorded, corrections: Corrections, edit: Review, builder: Builder) -> None:
    written, cells, origin = row
    changed = partial(is_changed, cells=cells, written=written)
    seen = add_recorded_word(written, corrections, origin, builder)
    names = names_in(cells["sense"], written, builder)
    reading = corrected_reading(cells, written, origin)
    if reading and changed("sense") and any(name.isdigit() for name in names):
        raise InputError(
            f"{origin}: the {' and '.join(reading)} was changed, so it is not clear which word's "
            "sense this number is. Write the sense in full, as in see#v#1, or choose it from the list"
        )
    answers = written["answers"]
    if "answers" in cells and not _alike(cells["answers"], answers_cell(answers)):
        answers = _answers(cells["answers"])
    add_answers(seen.item, written | {"answers": answers}, origin, builder)
    stored = builder.stored(seen.item)
    stored.senses, stored.status, stored.origin = names, written.get("status", ""), origin
    if "fingerprint" in written and (signature := _signature(cells, origin)):
        outcome = checked_outcome(written["outcome"])
        stored.decision = StoredDecision(outcome, signature, str(written["fingerprint"]))

    history = tuple(map(Review.from_json, written.get("history", ())))
    if written["format"] < SHEET_FORMAT:
        history = migrations.history(history)
    who = cells["reviewer"].strip() if changed("reviewer") else ""
    edit = replace(edit, who=who or edit.who, seen=seen, edition=stored.edition)
    status = cells["status"].strip().lower() if changed("status") else ""
    if changed("sense") and not names and status != REVIEWED:
        raise _emptied(seen.item, origin)
    note = with_correction(cells.get("note", notes_cell(standing_notes(history))), reading)
    events = list(_edited_note(note, history, edit))
    edit = replace(edit, replaces=decision_ids(history))
    if changed("sense") or status in (REVIEWED, ACCEPTED):
        unreviewed = "sense" in written and not any(e.status == REVIEWED for e in history)
        suggested = tuple(written["senses"]) if unreviewed else None
        kind = REVIEWED if changed("sense") else status
        events.append(replace(edit, status=kind, names=names, suggested=suggested))
    elif status and edit.replaces:
        events.append(replace(edit, status=UNDONE))
    stored.history += (*history, *events)
    added = any(cell.strip() for column, cell in cells.items() if column not in (*COLUMNS, "list"))
    if events or added or changed("text") or answers is not written["answers"]:
        stored.edited = True


def _edited_note(cell: str, history: History, edit: Review) -> Iterator[Review]:
    """What the editor wrote. Other people's notes stay theirs, whatever became of them here."""
    notes = standing_notes(history)
    if _alike(cell, notes_cell(notes)):
        return
    for note in notes:
        whose = f"{note.who}: " * (len(notes) > 1)
        cell = cell.replace(whose + note.note * (note.who != edit.who), "", 1)
    own = tuple(event.id for event in history if event.status == NOTE and event.who == edit.who)
    if cell.strip() or own:
        yield replace(edit, status=NOTE, note=cell.strip(), replaces=own)


def _read_old_row(cells: Cells, origin: str, edit: Review, builder: Builder) -> None:
    seen, names = add_word(cells, origin, builder), senses_in(cells["sense"], builder.options)
    answers, status = _answers(cells["answers"]), cells["status"].strip().lower()
    if not names and status in ("agreed", "single", "adjudicated"):
        raise _emptied(seen.item, origin)
    add_answers(seen.item, {"answers": answers}, origin, builder)
    stored = builder.stored(seen.item)
    stored.senses, stored.status, stored.origin = names, status, origin
    answered = {key for keys in answers.values() for key in keys}
    migrations.sheet_row(cells, answered, replace(edit, names=names, seen=seen), stored)


def _emptied(item: str, origin: str) -> InputError:
    return InputError(
        f"{origin}: the sense of item {item} has been removed, which may be a slip. Write NOTA if "
        "no sense fits, or put a sense back"
    )


def _answers(cell: str) -> dict[str, list[str]]:
    found = re.findall(r"(.+?): (\S.*?)(?:; |$)", cell)
    return {as_named(who): keys.split() for who, keys in found}


def _alike(cell: str, written: str) -> bool:
    """But for what saving in a spreadsheet may change."""
    return cell == written or packed(cell).lstrip("'") == packed(written).lstrip("'")
