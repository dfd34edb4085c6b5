"""What the writers and the reader of SSI's own sheets agree on.

Each row has a `record` of what SSI wrote in it, by which an edit is told after any sorting or copying.
"""

import base64
import json
import math
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import cycle, repeat
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from ssi.corpus.records import Record
from ssi.formats import migrations
from ssi.formats.migrations import Fields
from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.lexicon.base import NONE, Edition
from ssi.lexicon.senses import NO_SENSE, NO_TARGET, Sense
from ssi.support.errors import InputError
from ssi.targets.judgements import shown
from ssi.targets.signature import Attachments, Signature
from ssi.work.events import Event

SHEET_FORMAT = 4
SENSES_SHEET = "SSI senses"
"""The hidden sheet that a workbook's dropdowns draw on."""
GUIDELINES_SHEET = "guidelines"
_DASH = " — "
_LIKE_A_FORMULA = r"'*(?:\s*[=+@-]|[\t\r])"
_ENTRY, _EXAMPLE = 250, 90
"""Characters. Excel cuts a dropdown's entry short at 255."""
_MOST_BYTES = 20_000_000
_PIECE, _LONGEST_PIECE = 600, 20_000
"""Characters. A cell holds 32,767."""
_DAMAGED = AttributeError, LookupError, ValueError, TypeError, RecursionError, zlib.error
T = TypeVar("T")

Piece = tuple[int, int, str]
"""A part of what a table says once: its number, how many there are, and its text."""


class SheetRow(Record, kw_only=True):
    """What SSI wrote in a row of a result's table, or in one annotator's task."""

    item: str
    text: str
    order: int
    lexicon: str = ""
    """The lexicon to read it by if its inventory is lost."""
    beneath: str = ""
    """The lexicon that its inventory is laid over."""
    piece: Piece | None = None
    issue: str = ""
    """It tells this batch or sheet from another one with the same name."""

    annotator: str = ""
    others: tuple[str, ...] = msgspec.field(default=(), name="with")
    """Who else has the task."""
    taken_from: str = msgspec.field(default="", name="from")
    is_repeat: bool = msgspec.field(default=False, name="again")
    request: str = ""
    purpose: str = ""
    """With the three before it: as in `Task`."""

    def cell(self, column: str) -> str:
        """What SSI wrote under a column in which an edit means something."""
        if column == "reviewer":
            return self.review.who if self.review else ""
        value = getattr(self, column)
        return "" if value is None else str(value)


class SaidOnce(Struct, omit_defaults=True):
    """What a table holds in pieces."""

    attached: Attachments = Attachments()
    signature: Signature | None = None
    """The run's, if some rows have an earlier run's."""
    fitted_on: str = ""
    """As in `SignedRun`, if the run made all its suggestions itself."""


def pack_record(content: Struct) -> str:
    """In letters and digits, which no spreadsheet will take for a number, a date or a formula."""
    packed = base64.b64encode(zlib.compress(msgspec.json.encode(content)))
    return f"ssi{SHEET_FORMAT}:{packed.decode()}"


def row_record(cell: str, origin: str) -> SheetRow:
    return _unpacked(cell, origin, SheetRow, migrations.record_fields)


def _unpacked(cell: str, origin: str, kind: type[T], migrate: Callable[[Fields, int], Fields]) -> T:
    version, _, packed = cell.strip().removeprefix("ssi").partition(":")
    try:
        if int(version) > SHEET_FORMAT:
            raise InputError(f"{origin}: a newer SSI wrote this (format {version}); upgrade")
        data = zlib.decompressobj().decompress(base64.b64decode(packed), _MOST_BYTES)
        if int(version) == SHEET_FORMAT:
            return msgspec.json.decode(data, type=kind)
        return msgspec.convert(migrate(json.loads(data), int(version)), kind)
    except _DAMAGED as error:
        raise InputError(
            f"{origin}: the cell under 'record' is not as SSI wrote it; restore it from a copy"
        ) from error


def in_pieces(once: SaidOnce, rows: int) -> Iterator[Piece | None]:
    """A piece for each row. They repeat, so that rows may be deleted."""
    packed = pack_record(once) if once != SaidOnce() and rows else ""
    size = max(_PIECE, math.ceil(len(packed) / max(1, rows)))
    if not packed or size > _LONGEST_PIECE:
        return repeat(None)
    starts = range(0, len(packed), size)
    return cycle((k, len(starts), packed[at : at + size]) for k, at in enumerate(starts))


def from_pieces(rows: Iterable[SheetRow]) -> SaidOnce:
    """What `in_pieces` was given, or nothing if a piece is lost."""
    pieces = {row.piece for row in rows if row.piece}
    if {count for _, count, _ in pieces} != {len(pieces)}:
        return SaidOnce()
    whole = "".join(text for *_, text in sorted(pieces))
    return _unpacked(whole, "the table", SaidOnce, lambda fields, _: migrations.run_fields(fields))


def whose_senses(edition: Edition) -> dict[str, Any]:
    """The fields of a `SheetRow` that say so."""
    if edition.inventory:
        return {"lexicon": NONE, "beneath": edition.id, "edition": edition.inventory}
    return {"lexicon": edition.id}


def choices(senses: Iterable[Sense]) -> list[str]:
    """The entries of a dropdown: a definition, an example, and last the name that SSI reads."""
    entries, listed = [], list(dict.fromkeys([*senses, NO_SENSE, NO_TARGET]))
    for sense in listed:
        name, examples = f"{_DASH}[{sense.key}]", [f", as in “{each}”" for each in sense.examples]
        example = _cut(min(examples, key=len, default=""), _EXAMPLE)
        is_other = sense.known and (sense.lemma, sense.pos) != (listed[0].lemma, listed[0].pos)
        word = f"({sense.lemma}, {PARTS_OF_SPEECH.get(sense.pos, 'word')}) " * is_other
        said = _cut(word + sense.gloss, _ENTRY - len(name) - len(example)) + example
        entries.append(f"{said}{name}" if sense.gloss else bare_entry(sense.key))
    return entries


def bare_entry(name: str) -> str:
    return f"{name}{_DASH}"


def picked(cell: str) -> tuple[str, ...]:
    """The senses in a cell that holds only entries of a dropdown, whatever is in their names."""
    names = [_name_in(line) for line in cell.strip().splitlines()]
    return tuple(names) if all(names) else ()


def without_glosses(cell: str) -> str:
    """The names in a cell that holds entries of a dropdown, one to a line, or names alone."""
    if _DASH.rstrip() not in cell:
        return cell
    return "\n".join(_name_in(line) or line for line in cell.splitlines())


def _name_in(entry: str) -> str:
    """It is last, in brackets. It is first where there is no definition, and in sheets of format 2."""
    _, dash, name = entry.strip().rpartition(f"{_DASH}[")
    if dash and name.endswith("]"):
        return name[:-1]
    name, dash, _ = entry.partition(_DASH.rstrip())
    return name if dash else ""


def _cut(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: max(20, most - 1)]}…"


def answers_cell(answers: Mapping[str, Iterable[str]]) -> str:
    return "; ".join(f"{shown(who)}: {' '.join(keys)}" for who, keys in answers.items())


def notes_cell(notes: list[Event]) -> str:
    return notes[0].note if len(notes) == 1 else "\n".join(f"{n.who}: {n.note}" for n in notes)


def guarded(text: str) -> str:
    """For CSV, in which a spreadsheet would run text that starts like a formula."""
    return f"'{text}" if re.match(_LIKE_A_FORMULA, text) else text


def unguarded(text: str) -> str:
    return text[1:] if re.match(f"'{_LIKE_A_FORMULA}", text) else text
