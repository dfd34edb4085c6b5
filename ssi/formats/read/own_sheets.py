"""SSI's own tables, read back with whatever a person has changed in them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import zip_longest

import msgspec

from ssi.corpus.decisions import Status
from ssi.corpus.records import Record
from ssi.formats import migrations
from ssi.formats.own_sheets import (
    SaidOnce,
    SheetRow,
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
    add_record,
    add_run,
    add_word,
    as_ssi_writes,
    dated,
    signature_in,
)
from ssi.formats.read.sheets import Sheet
from ssi.formats.read.source import Source
from ssi.formats.read.workbooks import check_calculated, is_uncalculated
from ssi.formats.write.tables import COLUMNS, PLACE
from ssi.language.parts_of_speech import pos_of_tag
from ssi.language.sentences import Sentence, Token, packed, same_sentence
from ssi.language.words import as_lemma
from ssi.support.errors import InputError
from ssi.support.wording import natural
from ssi.targets.judgements import as_named
from ssi.targets.signature import Signature, SignedRun
from ssi.work.cells import is_edited, unedited
from ssi.work.corrections import TEXT_CELL, Correction, Corrections, add_correction, corrected
from ssi.work.events import (
    ACCEPTED,
    CORRECTED,
    NOTED,
    REVIEWED,
    UNDONE,
    Event,
    History,
    decision_keys,
    standing_notes,
)
from ssi.work.occurrences import Occurrence
from ssi.work.tasks import NOTE_CELL, SENSE_CELL

_REMARKS = 30
"""A person may have put as many rows of their own under the header."""
_READ = {*COLUMNS, "annotator"}
"""The columns of a result's table, and the one that only tasks have."""

Cells = Mapping[str, str]
Recorded = tuple[SheetRow, Cells, str]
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


def rows_of(sheet: Sheet, source: Source) -> Iterator[tuple[str, Cells]]:
    """Each with its origin. A remark in or under the table is no row."""
    origin, headings = sheet.header[0], [heading.casefold() for heading in sheet.header[1]]
    if "sense" not in headings:
        raise SheetError(f"{origin}: SSI wrote this table with a column 'sense'; restore it")
    is_workbook = source.path.suffix.lower() == ".xlsx"
    read = [headings[k] for k in sheet.uncalculated if k < len(headings) and headings[k] in _READ]
    for origin, row in sheet.rows:
        typed = row if is_workbook else map(unguarded, row)
        cells = dict(zip_longest(headings, typed, fillvalue=""))
        if _is_row(cells):
            check_calculated((cells[column] for column in read), origin)
            yield origin, cells


def _is_row(cells: Cells) -> bool:
    has_sense = cells["sense"] and not is_uncalculated(cells["sense"])  # as a total may be
    return bool(cells.get("record") or has_sense or (cells.get("text") and cells.get("item")))


def is_changed(column: str, cells: Cells, written: SheetRow) -> bool:
    return column in cells and not _alike(cells[column], written.cell(column))


def corrections_in(rows: Iterable[Recorded]) -> Corrections:
    """The sentences that a person has corrected in these rows."""
    found: dict[str, Correction] = {}
    for written, cells, origin in rows:
        changed = partial(is_changed, cells=cells, written=written)
        if changed("item") and any(map(changed, ("text", "word", "start"))):
            raise InputError(
                f"{origin}: this row's record is that of item {written.item}. Some columns were "
                "sorted without the others: undo that, or go back to a copy"
            )
        if text := _corrected_text(cells, written):
            if not same_sentence(written.text, text):
                raise InputError(
                    f"{origin}: its text has been replaced by another sentence, as a fill-down "
                    "does. Clear the cell, which restores the text"
                )
            add_correction(found, written.text, Correction(text, origin))
    return found


def _corrected_text(cells: Cells, written: SheetRow) -> str:
    """A text that was cleared, or that a spreadsheet took for a formula, is still in the record."""
    is_lost = re.fullmatch(r"\s*|#\S+|Err:\d+", cells.get("text", ""))
    is_typed = not is_lost and is_changed("text", cells, written)
    return cells["text"] if is_typed else ""


def add_text_cell(written: SheetRow, cells: Cells, edit: Event, builder: Builder) -> None:
    """`edit` is another cell of the row, under a name for the whole row."""
    text, name = _corrected_text(cells, written), f"{edit.cell} {TEXT_CELL}"
    seen = Occurrence(written.item, written.lemma, written.text, 0)
    place = {"file": edit.file, "folder": edit.folder, "cell": name}
    cell = Event(CORRECTED if text else UNDONE, (), edit.who, edit.when, value=text, seen=seen)
    builder.corpus.stored.text_cells.append(cell.but(**place))


def add_recorded_word(
    written: SheetRow, corrections: Corrections, origin: str, builder: Builder
) -> Occurrence:
    """The word that a row's record names, as one saw it who made these corrections."""
    return _as_corrected(add_word(written, origin, builder), written, corrections)


def _as_corrected(seen: Occurrence, written: SheetRow, corrections: Corrections) -> Occurrence:
    if seen.text not in corrections:
        return seen
    token = Token(written.start, written.end, item=seen.item)
    now = corrected(Sentence("", "", seen.text, [token]), corrections)
    return Occurrence.at(seen.item, seen.lemma, now.text, now.tokens[0].start)


def corrected_reading(cells: Cells, written: SheetRow, origin: str) -> dict[str, str]:
    """The row's lemma and part of speech, each only if a person has put another in its place."""
    changed = (column for column in ("lemma", "pos") if is_changed(column, cells, written))
    typed = {c: as_lemma(cells[c]) if c == "lemma" else cells[c].strip() for c in changed}
    typed = {column: text for column, text in typed.items() if text}
    if "pos" in typed and not pos_of_tag(typed["pos"]):
        raise InputError(f"{origin}: '{typed['pos']}' is no part of speech; write n, v, a or r")
    return typed


def with_correction(note: str, reading: Mapping[str, str]) -> str:
    """Where a correction goes with no annotator's answer, it is passed on as a note."""
    return " ".join([note, *(f"The {c} should be {text}." for c, text in reading.items())]).strip()


def names_in(cell: str, written: SheetRow, builder: Builder) -> tuple[str, ...]:
    """Under the lexicon that the row was written for, unless an option has named another."""
    options, stored = builder.options, builder.corpus.stored
    if written.lexicon and not stored.run:
        stored.run = SignedRun(Signature.of_senses(written.lexicon))
    if _alike(cell, written.cell("sense")):
        return written.senses
    if written.lexicon and options.labels is None:
        options = replace(options, labels=())
    return picked(cell) or senses_in(cell, options)


def _read_rows(sheet: Sheet, source: Source, builder: Builder) -> None:
    rows, headings = list(rows_of(sheet, source)), map(str.casefold, sheet.header[1])
    once = SaidOnce()
    if "record" in headings:
        recorded = [(row_record(cells["record"], origin), cells, origin) for origin, cells in rows]
        recorded.sort(key=lambda row: row[0].order)
        rows = [(origin, cells) for _, cells, origin in recorded]
        corrections = corrections_in(recorded)
        for row in recorded:
            _read_row(row, corrections, source.writer, builder)
        once = from_pieces(written for written, *_ in recorded)
    else:
        documents = dict.fromkeys(cells.get("document") for _, cells in rows)
        places = {name: k for k, name in enumerate(documents)}
        rows.sort(key=lambda r: (places[r[1].get("document")], natural(r[1].get("sentence", ""))))
        for origin, cells in rows:
            with as_ssi_writes(origin):
                _read_old_row(cells, origin, source.writer, builder)
    for origin, cells in rows[-1:]:
        if signature := _signature(cells, origin):
            run = SignedRun(once.signature or signature, once.attached, once.fitted_on)
            add_run(run, None, builder.corpus.stored)


def _signature(cells: Cells, origin: str) -> Signature | None:
    """A column that was cleared or damaged says nothing."""
    with suppress(InputError), as_ssi_writes(origin):
        return signature_in(cells["signature"])
    return None


def _read_row(row: Recorded, corrections: Corrections, edit: Event, builder: Builder) -> None:
    written, cells, origin = row
    changed = partial(is_changed, cells=cells, written=written)
    names = names_in(cells["sense"], written, builder)
    reading = corrected_reading(cells, written, origin)
    if reading and changed("sense") and any(name.isdigit() for name in names):
        raise InputError(
            f"{origin}: the {' and '.join(reading)} was changed, so it is not clear which word's "
            "sense this number is. Write the sense in full, as in see#v#1, or choose it from the list"
        )
    shown_answers = tuple(tuple(own) for own in written.answers.values())
    as_written = answers_cell(written.answers)
    has_new_answers = not _alike(cells.get("answers", as_written), as_written)
    if has_new_answers:
        written.answers = _answers(cells["answers"])
    written.signature = _signature(cells, origin)
    seen = _as_corrected(add_record(written, origin, builder), written, corrections)
    stored, history = builder.stored(seen.item), dated(written)
    stored.senses, stored.origin = names, origin
    stored.history += history

    who = cells["reviewer"].strip() if changed("reviewer") else ""
    name = f"{edit.file} {written.issue}".strip()
    edit = edit.but(who=who or edit.who, seen=seen, edition=written.in_edition, cell=name)
    status = cells["status"].strip().lower() if changed("status") else ""
    if changed("sense") and not names and status != REVIEWED:
        raise _emptied(seen.item, origin)
    decision = edit.but(cell=f"{name} {SENSE_CELL}", replaces=decision_keys(history))
    if changed("sense") or status in (REVIEWED, ACCEPTED):
        is_first = written.status and not any(event.status == REVIEWED for event in history)
        decision = decision.but(names=names, suggested=written.senses if is_first else None)
        if status == ACCEPTED and not changed("sense"):
            decision = decision.but(status=ACCEPTED, answers=shown_answers)
    else:
        decision = decision.but(status=UNDONE, value=status) if status else unedited(decision)
    typed = with_correction(cells.get("note", notes_cell(standing_notes(history))), reading)
    stored.cells += decision, _note(typed, history, edit.but(cell=f"{name} {NOTE_CELL}"))
    add_text_cell(written, cells, edit.but(cell=f"{name} {written.item}"), builder)
    added = any(cell.strip() for column, cell in cells.items() if column not in (*COLUMNS, "list"))
    is_reviewed = any(map(is_edited, stored.cells))
    stored.edited |= added or changed("text") or has_new_answers or is_reviewed


def _note(cell: str, history: History, edit: Event) -> Event:
    """What the editor wrote. Other people's notes stay theirs, whatever became of them here."""
    notes = standing_notes(history)
    if _alike(cell, notes_cell(notes)):
        return unedited(edit)
    for note in notes:
        whose = f"{note.who}: " * (len(notes) > 1)
        cell = cell.replace(whose + note.note * (note.who != edit.who), "", 1)
    own = tuple(event.key for event in history if event.status == NOTED and event.who == edit.who)
    if cell.strip() or own:
        return edit.but(status=NOTED, note=cell.strip(), replaces=own)
    return unedited(edit)


def _read_old_row(cells: Cells, origin: str, edit: Event, builder: Builder) -> None:
    word = {column: cells.get(column, "") for column in PLACE}
    names, status = senses_in(cells["sense"], builder.options), cells["status"].strip().lower()
    if not names and status in ("agreed", "single", "adjudicated"):
        raise _emptied(cells["item"], origin)
    record = msgspec.convert(word, Record, strict=False)
    record.answers = _answers(cells["answers"])
    record.status = next((each for each in Status if each == status), None)
    seen, stored = add_record(record, origin, builder), builder.stored(record.item)
    stored.senses, stored.origin = names, origin
    answered = {key for keys in record.answers.values() for key in keys}
    migrations.sheet_row(cells, answered, edit.but(names=names, seen=seen), stored)


def _emptied(item: str, origin: str) -> InputError:
    return InputError(
        f"{origin}: the sense of item {item} has been removed, which may be a slip. Write NOTA if "
        "no sense fits, or put a sense back"
    )


def _answers(cell: str) -> dict[str, dict[str, float]]:
    found = re.findall(r"(.+?): (\S.*?)(?:; |$)", cell)
    return {as_named(who): dict.fromkeys(keys.split(), 1) for who, keys in found}


def _alike(cell: str, written: str) -> bool:
    """But for what saving in a spreadsheet may change."""
    return cell == written or packed(cell).lstrip("'") == packed(written).lstrip("'")
