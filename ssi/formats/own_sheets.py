"""What the writers and the reader of SSI's own sheets agree on.

Each row has a `record` of what SSI wrote in it, by which an edit is told after any sorting or copying.
"""

import base64
import json
import math
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle, repeat
from typing import Any, NotRequired, TypedDict

import msgspec

from ssi.corpus.reviews import Review
from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.lexicon.base import NONE, Edition
from ssi.lexicon.senses import NO_SENSE, NO_TARGET, Sense
from ssi.support.errors import InputError
from ssi.targets.judgements import shown

SHEET_FORMAT = 3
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


class _Row(TypedDict):
    item: str
    text: str
    order: int
    batch: NotRequired[str | None]
    annotator: NotRequired[str]
    piece: NotRequired[tuple[int, int, str]]


def pack_record(fields: Mapping[str, Any]) -> str:
    """In letters and digits, which no spreadsheet will take for a number, a date or a formula."""
    packed = base64.b64encode(zlib.compress(json.dumps(fields).encode()))
    return f"ssi{SHEET_FORMAT}:{packed.decode()}"


def row_record(cell: str, origin: str) -> dict[str, Any]:
    """As `unpack_record`, for a row: one that does not say which word it is of is refused."""
    written = unpack_record(cell, origin)
    try:
        msgspec.convert(written, _Row)
    except msgspec.ValidationError as error:
        raise InputError(
            f"{origin}: the cell under 'record' is not as SSI wrote it ({error}); restore it"
        ) from error
    return written


def unpack_record(cell: str, origin: str) -> dict[str, Any]:
    version, _, packed = cell.strip().removeprefix("ssi").partition(":")
    try:
        if int(version) > SHEET_FORMAT:
            raise InputError(f"{origin}: a newer SSI wrote this (format {version}); upgrade")
        data = zlib.decompressobj().decompress(base64.b64decode(packed), _MOST_BYTES)
        return {"format": int(version), **json.loads(data)}
    except (ValueError, TypeError, RecursionError, zlib.error) as error:
        raise InputError(
            f"{origin}: the cell under 'record' is not as SSI wrote it; restore it from a copy"
        ) from error


def in_pieces(run: Mapping[str, Any], rows: int) -> Iterator[dict[str, Any]]:
    """For each row, a piece of what a result says once. They repeat, so that rows may be deleted."""
    packed = pack_record(run) if any(run.values()) and rows else ""
    size = max(_PIECE, math.ceil(len(packed) / max(1, rows)))
    if not packed or size > _LONGEST_PIECE:
        return repeat({})
    starts = range(0, len(packed), size)
    return cycle({"piece": [k, len(starts), packed[at : at + size]]} for k, at in enumerate(starts))


def from_pieces(records: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """What `in_pieces` was given, or nothing if a piece is lost."""
    pieces = {tuple(record["piece"]) for record in records if "piece" in record}
    if {count for _, count, _ in pieces} != {len(pieces)}:
        return {}
    return unpack_record("".join(text for *_, text in sorted(pieces)), "the table")


def whose_senses(edition: Edition) -> dict[str, str]:
    """For a record: the lexicon to read it by if its inventory is lost, and that inventory's edition."""
    about = {"lexicon": edition.id}
    if edition.inventory:
        about = {"lexicon": NONE, "beneath": edition.id, "edition": edition.inventory}
    return {name: value for name, value in about.items() if value}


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


def notes_cell(notes: list[Review]) -> str:
    return notes[0].note if len(notes) == 1 else "\n".join(f"{n.who}: {n.note}" for n in notes)


def guarded(text: str) -> str:
    """For CSV, in which a spreadsheet would run text that starts like a formula."""
    return f"'{text}" if re.match(_LIKE_A_FORMULA, text) else text


def unguarded(text: str) -> str:
    return text[1:] if re.match(f"'{_LIKE_A_FORMULA}", text) else text
