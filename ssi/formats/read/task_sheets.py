"""The tasks of `ssi tasks`, as they come back: workbooks, and files of answers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ssi.corpus.correcting import Corrections
from ssi.corpus.documents import Answer
from ssi.corpus.reviews import NOTE
from ssi.formats.answer_files import MARK, is_answer_file, lines_in
from ssi.formats.own_sheets import bare_entry, row_record
from ssi.formats.read.builder import Builder
from ssi.formats.read.dealt import add_senses, add_task_answer, in_its_turn
from ssi.formats.read.format import Format
from ssi.formats.read.own_sheets import (
    Cells,
    add_recorded_word,
    corrected_reading,
    corrections_in,
    is_own,
    names_in,
    rows_of,
    with_correction,
)
from ssi.formats.read.results import as_ssi_writes, edit_in
from ssi.formats.read.sheets import Sheet, annotation_sheets
from ssi.formats.read.source import Source
from ssi.support.wording import natural


def _sheets(source: Source) -> list[Sheet]:
    if source.path.suffix.lower() not in (".xlsx", ".csv", ".tsv") or source.path.name[:2] == "~$":
        return []  # Excel keeps such a file beside one that is open
    own = [sheet for sheet in source.parsed(annotation_sheets).found if is_own(sheet)]
    recorded = [sheet for sheet in own if "record" in map(str.casefold, sheet.header[1])]
    rows = ((sheet, *row) for sheet in recorded for row in rows_of(sheet, source)[:1])
    return [s for s, origin, cells in rows if "annotator" in row_record(cells["record"], origin)]


class _Row(NamedTuple):
    written: dict[str, Any]
    cells: Cells
    origin: str
    source: Source


def _rows(source: Source) -> Iterator[_Row]:
    if not is_answer_file(source.head):
        for origin, cells in (row for sheet in _sheets(source) for row in rows_of(sheet, source)):
            yield _Row(row_record(cells["record"], origin), cells, origin, source)
        return
    last: dict[tuple[str, str], _Row] = {}
    for origin, line in lines_in(source.data, source.path):
        with as_ssi_writes(origin):
            # As a workbook would have it, with the senses as entries of its dropdown.
            cells = {"sense": "\n".join(map(bare_entry, line.pop("senses", ())))}
            cells |= {"note": str(line.get("note", "")), **line.get("corrected", {})}
            first = last.get(task := (line["batch"], line["item"]))
            written = line | {"order": int(line["order"]), "batch": str(line["batch"])}
            written |= {
                key: first.written[key]
                for key in ("piece", "with")
                if first and key in first.written
            }
            last[task] = _Row(written, cells, origin, source)
    yield from last.values()


def _without_replaced(rows: list[_Row], builder: Builder) -> Iterator[_Row]:
    """What an annotator has put in the browser stands over the same task in their workbook.

    The notes of both are kept.
    """

    def task(row: _Row) -> tuple[str, str]:
        return row.written["annotator"], row.written["item"]

    later = {(row.source.path.parent, task(row)): row for row in rows if MARK in row.written}
    for row in (row for row in rows if MARK not in row.written):
        own = later.get(key := (row.source.path.parent, task(row)))
        if own and (own.cells["sense"] or "corrected" in own.written):
            was, now = (set(names_in(r.cells["sense"], r.written, builder)) for r in (row, own))
            if was and was != now:
                builder.drop(row.origin, "replaced by one in the browser", " ".join(was))
            if (note := row.cells.get("note", "").strip()) not in own.cells["note"]:
                both = f"{own.cells['note']}\n{note}"
                later[key] = own._replace(cells={**own.cells, "note": both})
            row = row._replace(cells={**row.cells, "sense": "", "note": "", "lemma": "", "pos": ""})
        yield row
    for row in (row for row in rows if MARK in row.written):
        last = later[row.source.path.parent, task(row)]
        yield last if last.written is row.written else row


def _read(sources: list[Source], builder: Builder) -> None:
    """All at once, since each holds a part of the corpus, whose order they are put back in."""
    rows = list(_without_replaced([row for source in sources for row in _rows(source)], builder))
    rows.sort(key=lambda r: (natural(r.written["batch"]), r.written["order"], MARK in r.written))
    corrections = corrections_in((row[:3] for row in rows), builder)
    for row in rows:
        in_its_turn(row.written, row.origin, partial(_add, row, corrections, builder), builder)
    for source in sources:
        add_senses([written for written, *_, own in rows if own is source], builder)
    builder.end_file(sources[0].path)


def _add(row: _Row, corrections: Corrections, builder: Builder) -> None:
    written, cells, origin, source = row
    seen = add_recorded_word(written, corrections, origin, builder)
    names, note = names_in(cells["sense"], written, builder), cells.get("note", "").strip()
    who = cells.get("annotator", "").strip() or written["annotator"]
    reading = corrected_reading(cells, written, origin)
    lemma, pos = reading.get("lemma", ""), reading.get("pos", "")
    answer = Answer(names, origin, (), lemma, pos, rationale=note)
    add_task_answer(written, who, answer, builder)
    if (note or reading) and not names and (name := builder.add_annotator(who)):
        # With no answer to go with, it is a note on the item, as a reviewer's is.
        left = replace(edit_in(source.path), status=NOTE, who=name, seen=seen)
        left = replace(left, note=with_correction(note, reading))
        builder.stored(seen.item).history += (left,)


TASK_SHEETS = Format(
    "SSI's tasks", lambda s: is_answer_file(s.head) or bool(_sheets(s)), _read, in_folders=True
)
