"""What earlier versions stored, turned into today's form. No other reader knows of the difference.

- Results of format 1 lack some fields. Those of formats 1 and 2 have no `run` and no fingerprints.
- Sheets of format 1 have no `record`.
- Up to format 3, an event had no id, reviews were logged in SQLite, and annotators had files of
  answers of another kind. A project had `history.json`.
- The rows of a log of format 1 were a stack for each word.
"""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from ssi.corpus.decisions import Status
from ssi.corpus.records import BULK_NOTE, with_stated
from ssi.corpus.stored import OldRow, StoredItem, StoredRun
from ssi.lexicon.base import LABELS
from ssi.lexicon.entries import Entry, edition_of
from ssi.lexicon.sense_history import SenseHistory
from ssi.support.decoding import read_text
from ssi.support.errors import InputError
from ssi.targets.judgements import is_model
from ssi.targets.signature import Signature
from ssi.work.events import (
    ACCEPTED,
    ANSWERED,
    NOTED,
    REVIEWED,
    UNDONE,
    Event,
    History,
    decision_keys,
)
from ssi.work.occurrences import Occurrence

Fields = dict[str, Any]
ANSWERS_MARK = "ssi_answers"
_SQLITE, _APPLICATION, _LAST_SQLITE_FORMAT = b"SQLite format 3\0", b"SSIR", 3


def result_objects(objects: list[Fields]) -> list[Fields]:
    """The objects of a JSON Lines result of formats 1 to 3, or of one that a person wrote."""
    first = next((each for each in objects if "run" in each), objects[-1])
    version, signed = first.get("format", 3), first.get("signature") or {}
    said = first.get("run", {"held": bool(signed.get("kept"))})
    if version < 3 and signed.get("graph", {}).get("inventory", LABELS) != LABELS:
        said["attached"] = {"inventory": {"editions": [_inventory_in(objects)]}}
    done = [record_fields(each, version) for each in objects]
    if signed:
        done[objects.index(first)]["run"] = run_fields({"signature": signed} | said)
    return done


def record_fields(stored: Fields, version: int) -> Fields:
    """A record as a result, a sheet's row or the graph held it."""
    flat = stored | stored.get("outcome", {})
    fields = {name: value for name, value in flat.items() if value is not None}
    fields |= {id_: str(fields[id_]) for id_ in ("item", "sentence", "document") if id_ in fields}
    fields["answers"] = {
        name: own if isinstance(own, dict) else dict.fromkeys(listed(own), 1)
        for name, own in fields.get("answers", {}).items()
    }
    fields["history"] = history(map(event, fields.get("history", ())), version)
    if "senses" in fields:
        fields["senses"] = listed(fields["senses"])
    if fields.get("reviewer"):
        fields["review"] = {"who": fields["reviewer"]}
    if "signature" in fields:
        fields["signature"] = signature_fields(fields["signature"])
    if "measures" in fields:
        fields["measures"] = measures_fields(fields["measures"])
    is_reopened = fields["history"] and not fields.get("senses")
    is_peoples = is_reopened or fields.get("status") in (REVIEWED, ACCEPTED)
    lacks_one = version < 3 and "candidates" in fields and not is_peoples
    if lacks_one or (fields["answers"] and "judge" in fields and "fingerprint" in fields):
        fields["fingerprint"] = ""  # it is made from the record, as a judge's answer now has it
    return fields


def run_fields(stored: Fields) -> Fields:
    attached = dict(stored.get("attached", {}))
    if "inventory" in attached:
        attached["inventory"] = sense_history(attached["inventory"])
    signed = {"signature": signature_fields(stored["signature"])} if "signature" in stored else {}
    return stored | signed | {"attached": attached}


def sense_history(stored: Fields) -> SenseHistory:
    """Its editions were listed with no names, and the answers read under each were one text."""
    ordered = msgspec.convert(stored.get("editions", []), list[list[Entry]])
    others = msgspec.convert(stored.get("others", []), list[list[Entry]])
    first_read = {
        author: {key: edition for edition, keys in own.items() for key in keys.split()}
        for author, own in stored.get("first_read", {}).items()
    }
    editions = {edition_of(entries): entries for entries in [*ordered, *others]}
    return SenseHistory(dict(editions), list(map(edition_of, ordered)), first_read)


def signature_fields(stored: Fields) -> Fields:
    """Before 0.3.0 it did not say whether a grammar or a numbering had been chosen."""
    blank = _blank_signature()
    fields = blank | stored | {k: blank[k] | stored.get(k, {}) for k in ("settings", "graph")}
    if str(fields["version"]).startswith(("0.1.", "0.2.")):
        name = str(fields["grammar"]).rpartition(":")[0]
        if name != ("combined" if fields["method"] == "combined" else "navigli2008"):
            fields["settings"]["grammar"] = name
        if fields["settings"]["numbering"] == "3.0":
            fields["settings"]["numbering"] = None
    return dict(fields)


@cache
def _blank_signature() -> Fields:
    return dict(msgspec.to_builtins(Signature.of_senses()))


def measures_fields(stored: Fields) -> Fields:
    """Format 2 has a rating's weight in two parts, of which the text's counted for 0.6."""
    ratings = {
        name: {"weight": round(0.6 * own.get("witnessed", 0) + own.get("trusted", 0), 3)} | own
        for name, own in stored["ratings"].items()
    }
    return stored | {"ratings": ratings}


def task(stored: StoredRun, has_answers: bool) -> None:
    """Before 0.3.0 only its decisions showed that a result was made with no annotators."""
    statuses = (item.record.status for item in stored.items.values())
    if (run := stored.run) and not has_answers and Status.ADJUDICATED in statuses:
        settings = structs.replace(run.signature.settings, all_senses=True)
        signature = structs.replace(run.signature, settings=settings)
        stored.run = structs.replace(run, signature=signature)


def event(fields: Fields) -> Event:
    """A note had no status."""
    return msgspec.convert(fields | {"status": fields["status"] or NOTED}, Event)


def history(events: Iterable[Event], version: int) -> History:
    """Up to format 2, an author's later note set aside their earlier ones without naming them."""
    done: list[Event] = []
    for each in sorted(events, key=lambda event: event.when):
        if version < 3 and each.status == NOTED and not (each.folder or each.replaces):
            own = (e for e in done if (e.status, e.who, e.folder) == (NOTED, each.who, ""))
            each = each.but(replaces=tuple(note.key for note in own))
        done.append(each)
    return tuple(done)


def sheet_row(
    cells: Mapping[str, str], answered: set[str], edit: Event, stored: StoredItem
) -> None:
    """A row of format 1 has no record, so there a sense that disagrees with the other cells is an edit.

    `edit` is the decision that its `sense` would then be, and `answered` its annotators' senses.
    """
    who, when, note = (cells.get(column, "").strip() for column in ("reviewer", "when", "note"))
    edit = edit.but(who=edit.who if when else who or edit.who)
    status = cells["status"].strip().lower()
    # Only SSI fills in `when`.
    as_written = Event(status, edit.names, who, when, seen=edit.seen)
    stated = as_written if when else edit.but(status=status)
    as_stated = with_stated((), stated.but(note=note))
    edited = (*(event for event in as_stated if not event.decides), edit)
    foreign = status == "undecided" or (answered and not answered >= set(edit.names))
    if edit.names and foreign and not stated.decides:
        stored.history += edited
    elif "gloss" in cells:
        stored.old_row = OldRow(cells["gloss"], as_stated, edited)
    else:
        stored.history += as_stated


class FirstHistory(NamedTuple):
    senses: SenseHistory
    configured: list[str]


def project_history(path: Path) -> FirstHistory:
    """What a project's `history.json` holds. It is only read."""
    if not path.is_file():
        return FirstHistory(SenseHistory(), [])
    try:
        stored = json.loads(read_text(path))
        return FirstHistory(sense_history(stored["inventory"]), list(stored["configured"]))
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise InputError(
            f"{path}: not as SSI wrote it ({error}). Restore it, or after a merge take either side"
        ) from error


def is_sqlite(path: Path, of_ssi: bool = False) -> bool:
    """With `of_ssi`, other programs' databases do not count."""
    with suppress(OSError), path.open("rb") as file:
        start = file.read(72)
        return start.startswith(_SQLITE) and (not of_ssi or start[68:] == _APPLICATION)
    return False


def sqlite_log(path: Path) -> list[Event]:
    """The file is only read."""
    if not is_sqlite(path, of_ssi=True):
        raise InputError(f"{path}: not a file of SSI's decisions")
    try:
        with closing(sqlite3.connect(path, timeout=30)) as db:
            [version] = db.execute("PRAGMA user_version").fetchone()
            if version > _LAST_SQLITE_FORMAT:
                raise InputError(f"{path}: a newer SSI wrote it (format {version}); upgrade SSI")
            return list(_log_events(db.execute("SELECT * FROM log ORDER BY entry")))
    except (sqlite3.DatabaseError, ValueError, LookupError) as error:
        raise InputError(
            f"{path}: this log is damaged ({error}); restore it from a copy"
        ) from error


def _log_events(rows: Iterable[Sequence[Any]]) -> Iterator[Event]:
    words: dict[Occurrence, tuple[list[Event], list[Event]]] = defaultdict(lambda: ([], []))
    steps: dict[int, str] = {}
    for entry, action, item, lemma, text, position, status, senses, who, when, note, *rest in rows:
        seen = Occurrence(item, lemma, text, position)
        fields = {"status": status, "names": json.loads(senses), "who": who, "when": when}
        row = event(fields | (json.loads(rest[0]) if any(rest) else {})).but(note=note, seen=seen)
        if row.decides:
            row = row.but(step=steps.setdefault(action, row.key))
        stack, earlier = words[seen]
        events = [row] if any(rest) else _from_stack(row, stack, earlier, entry)
        earlier += events
        yield from map(Event.identified, events)


def _from_stack(row: Event, stack: list[Event], earlier: list[Event], entry: int) -> list[Event]:
    """A row of format 1, which repeated the note of the row beneath it."""
    if any(each.when[:19] == row.when[:19] for each in earlier):  # its times were in seconds
        row = row.but(when=f"{row.when[:19]}.{entry:06}{row.when[19:]}")
    if row.status == UNDONE:
        undone = stack.pop().but(note="")
        return [row.but(replaces=(undone.key,))] if undone.decides else []
    noted = row.note != (stack[-1].note if stack else "") and not BULK_NOTE.fullmatch(row.note)
    stack.append(row)
    decision = row.but(note="", replaces=decision_keys(tuple(earlier)))
    own = tuple(e.key for e in earlier if (e.status, e.who) == (NOTED, row.who))
    note = row.but(status=NOTED, names=(), replaces=own, step="")
    return [decision] * row.decides + [note] * noted


def is_answer_file(head: str) -> bool:
    return head.startswith("{") and f'"{ANSWERS_MARK}":' in head.partition("\n")[0]


def answer_file(text: str, path: Path) -> Iterator[tuple[str, Fields, list[Event]]]:
    """For each task in a file of answers: its origin, its record, and what its last line comes to."""
    tasks: dict[object, tuple[str, Fields]] = {}
    lines = re.split(r"\r\n?|\n", text)
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                fields = json.loads(line)
                _, before = tasks.get(key := (fields["batch"], fields["item"]), ("", {}))
                dealt = {k: before[k] for k in before.keys() & {"piece", "with", "request"}}
                tasks[key] = f"{path}, line {number}", dealt | fields
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            if number < len(lines):  # the last may never have been confirmed
                raise InputError(
                    f"{path}, line {number}: not as SSI wrote it; restore the line, or delete it"
                ) from error
    for origin, fields in tasks.values():
        names, note = listed(fields.pop("senses", [])), str(fields.get("note", ""))
        word = fields.get("corrected")
        reading = (str(word.get("lemma", "")), str(word.get("pos", ""))) if word else None
        who, when = str(fields.get("annotator")), str(fields.get("when", ""))
        said = Event(ANSWERED, (), who, when, file=path.name)
        reason = note * is_model(who)  # a model's reason is part of its answer, and no query
        events = [said.but(names=names, reading=reading, note=reason)] * any([names, reading])
        events += [said.but(status=NOTED, note=note)] * (note != reason)
        yield origin, record_fields(fields, 3), events


def listed(names: object) -> tuple[str, ...]:
    return tuple(str(name) for name in (names if isinstance(names, list) else [names]) if name)


def _inventory_in(objects: list[Fields]) -> list[Entry]:
    """The entries that a result shows, of an inventory that it does not hold. It has no links."""
    entries: dict[tuple[str, str, str], Entry] = {}
    for record in objects:
        word = str(record["lemma"]), str(record["pos"])
        shown = [*record.get("candidates", ()), record.get("flag"), record.get("contender")]
        # A project's own sense has no name but its key.
        own = [each for each in shown if each and each["name"] == each["sense"]]
        for each in own:
            about = str(each["gloss"]), tuple(each["examples"])
            entries[*word, each["sense"]] = Entry(each["sense"], *word, *about)
        fine = (key for keys in record["answers"].values() for key in keys)
        reviewed = (key for event in record.get("history", ()) for key in event.get("names", ()))
        for key in (key for key in [*fine, *reviewed] if own and key != "NOTA"):
            entries.setdefault((*word, key), Entry(key, *word))
    return list(entries.values())
