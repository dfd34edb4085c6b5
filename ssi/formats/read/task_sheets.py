"""The workbooks of `ssi tasks`, as they come back."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import msgspec

from ssi.formats import migrations
from ssi.formats.own_sheets import SheetRow, row_record
from ssi.formats.read.builder import Builder
from ssi.formats.read.dealt import add_cells, add_dealt, add_senses, answer_cell, in_its_turn
from ssi.formats.read.format import Format
from ssi.formats.read.own_sheets import (
    Cells,
    add_recorded_word,
    add_text_cell,
    corrected_reading,
    corrections_in,
    is_own,
    names_in,
    rows_of,
    with_correction,
)
from ssi.formats.read.results import as_ssi_writes
from ssi.formats.read.sheets import Sheet, annotation_sheets
from ssi.formats.read.source import Source
from ssi.formats.write.tables import PLACE
from ssi.support.errors import InputError
from ssi.support.wording import natural
from ssi.work.corrections import Corrections
from ssi.work.events import ANSWERED, Event
from ssi.work.occurrences import Occurrence
from ssi.work.tasks import ANYONE


def _sheets(source: Source) -> list[Sheet]:
    if source.path.suffix.lower() not in (".xlsx", ".csv", ".tsv") or source.path.name[:2] == "~$":
        return []  # Excel keeps such a file beside one that is open
    own = [sheet for sheet in source.parsed(annotation_sheets).found if is_own(sheet)]
    recorded = [sheet for sheet in own if "record" in map(str.casefold, sheet.header[1])]
    rows = ((sheet, *row) for sheet in recorded for row in islice(rows_of(sheet, source), 1))
    return [s for s, origin, cells in rows if row_record(cells["record"], origin).annotator]


_word_of = attrgetter("batch", *PLACE)


class _Row(NamedTuple):
    written: SheetRow
    cells: Cells
    origin: str
    source: Source
    events: Sequence[Event] | None = None
    """For a line in an earlier version's file of answers, which has no cells."""


def _rows(source: Source) -> Iterator[_Row]:
    if not migrations.is_answer_file(source.head):
        rows = (row for sheet in source.parsed(_sheets) for row in rows_of(sheet, source))
        for origin, cells in rows:
            yield _Row(row_record(cells["record"], origin), cells, origin, source)
        return
    text = source.data.decode("utf-8-sig", "replace")
    for origin, fields, events in migrations.answer_file(text, source.path):
        with as_ssi_writes(origin):
            yield _Row(msgspec.convert(fields, SheetRow), {}, origin, source, events)


def _read(sources: list[Source], builder: Builder) -> None:
    """All at once, since each holds a part of the corpus, whose order they are put back in."""
    by_source = {source: list(_rows(source)) for source in sources}
    rows = list(chain(*by_source.values()))
    batches = {b: natural(builder.batch or b or "") for b in {row.written.batch for row in rows}}
    rows.sort(key=lambda r: (batches[r.written.batch], r.written.order, r.events is not None))
    corrections = corrections_in(row[:3] for row in rows)
    add = partial(_add, corrections=corrections, names={}, words={}, builder=builder)
    for row in rows:
        in_its_turn(row.written, row.origin, partial(add, row), builder)
    for source, own in by_source.items():
        builder.corpus.stored.task_folders.add(source.writer.folder)
        add_senses([row.written for row in own], builder)
    builder.end_file(sources[0].path)


def _add(
    row: _Row,
    corrections: Corrections,
    names: dict[tuple[Path, str], str],
    words: dict[object, Occurrence],
    builder: Builder,
) -> None:
    """`names` and `words` have the name and the word of each row that has been read."""
    written, cells, origin, source, events = row
    if not (seen := words.get(word := _word_of(written))):  # each annotator's file has it again
        seen = words[word] = add_recorded_word(written, corrections, origin, builder)
    place, edition = (source.folder, written.item), written.in_edition
    task = add_dealt(written, origin, builder, "" if events is None else names.get(place, ""))
    names[place] = task.row
    if events is not None:
        dated = (e.but(seen=seen, task=task.id, edition=edition) for e in events)
        builder.corpus.stored.events += map(Event.identified, dated)
        return
    answer, senses = answer_cell(task, seen, source), names_in(cells["sense"], written, builder)
    who = cells.get("annotator", "").strip() or written.annotator
    reading = corrected_reading(cells, written, origin)
    if senses:
        taken_as = (reading.get("lemma", ""), reading.get("pos", "")) if reading else None
        answer = answer.but(status=ANSWERED, names=senses, reading=taken_as, edition=edition)
    note = with_correction(cells.get("note", ""), {} if senses else reading)
    answer = answer.but(who=who)
    if written.annotator != ANYONE:
        add_cells(task, [answer], note, builder)
    elif senses or note:
        raise InputError(f"{origin}: these items are answered in the browser, and not in this file")
    if written.text in corrections or written.text in builder.corrections:
        add_text_cell(written, cells, answer.but(cell=task.id), builder)


TASK_SHEETS = Format(
    "SSI's tasks",
    lambda source: migrations.is_answer_file(source.head) or bool(source.parsed(_sheets)),
    _read,
    in_folders=True,
)
