"""SSI's own results as JSON Lines, read back."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from ssi.corpus.documents import Answer, Corpus
from ssi.corpus.histories import with_stated
from ssi.corpus.outcomes import checked_outcome
from ssi.corpus.records import Record
from ssi.corpus.result import Result
from ssi.corpus.reviews import REVIEWED, Occurrence, Review
from ssi.corpus.stored import StoredDecision, StoredRun
from ssi.formats import migrations
from ssi.formats.read.builder import Builder
from ssi.formats.read.offsets import word_span
from ssi.formats.write.jsonl import RESULT_FORMAT, result_lines
from ssi.language.sentences import Sentence, Token
from ssi.lexicon.base import LABELS
from ssi.support.errors import InputError
from ssi.support.home import project_folder
from ssi.support.wording import natural
from ssi.targets.judgements import Judgement
from ssi.targets.signature import Attachments, Signature


def edit_in(path: Path) -> Review:
    """A decision found in a file that does not say whose it is: the file's name stands for them."""
    saved = (
        datetime.fromtimestamp(path.stat().st_mtime, UTC) if path.exists() else datetime.now(UTC)
    )
    # In a project it is the folder within it, so that the project can be moved.
    place = path.resolve().parent
    place = place.relative_to(root) if (root := project_folder(place)) else place
    folder = hashlib.sha256(os.fsencode(place.as_posix())).hexdigest()[:8]
    return Review(REVIEWED, (), path.name, saved.isoformat(), folder=folder)


def as_corpus(result: Result) -> Corpus:
    """A result as it would be read from its file."""
    builder, lines = Builder(), enumerate(result_lines(result), start=1)
    read_records(((f"decision {number}", json.loads(line)) for number, line in lines), builder)
    builder.corpus.paths = result.panel.paths
    return builder.finish()


def read_records(objects: Iterable[tuple[str, Record]], builder: Builder) -> None:
    """The objects of one result, each with its origin."""
    origin, first = next(rest := iter(objects))
    lines: Iterable[tuple[str, Record]] = chain([(origin, first)], rest)
    with as_ssi_writes(origin):
        edition, stored, head = "", builder.corpus.stored, first
        # As a rule no line needs a later one, and so they are not all held at once.
        if "run" not in first or "order" in first or first.get("format") != RESULT_FORMAT:
            lines = _up_to_date(list(lines))
            head = next((fields for _, fields in lines if "run" in fields), lines[-1][1])
        if head.get("signature") and first.get("format", RESULT_FORMAT) <= RESULT_FORMAT:
            signature = signature_in(json.dumps(head["signature"]))
            edition = add_run(head.get("run", {}), signature, head.get("measures"), stored)
            edition, stored.is_whole = edition or signature.inventory, "candidates" in head
    last: tuple[object, Signature | None] = None, None
    for origin, fields in lines:
        with as_ssi_writes(origin):
            if (signed := fields.pop("signature", None)) != last[0]:
                last = signed, signature_in(json.dumps(signed)) if signed else None
            fields["edition"] = edition
            _read_record(fields, last[1], origin, builder)


def _up_to_date(lines: list[tuple[str, Record]]) -> list[tuple[str, Record]]:
    """In the order of the corpus, and in today's format."""
    first = lines[0][1]
    if "order" in first:  # an audit's, which are ranked
        lines.sort(key=lambda line: natural(str(line[1].get("order"))))
    if first.get("format", RESULT_FORMAT) >= RESULT_FORMAT:
        return lines
    origins, records = zip(*lines, strict=True)
    return list(zip(origins, migrations.result_records(list(records)), strict=True))


@contextmanager
def as_ssi_writes(origin: str) -> Iterator[None]:
    """Within it, a stored field that is missing or of the wrong kind is bad input."""
    try:
        yield
    except KeyError as error:
        raise InputError(f"{origin}: the field {error} is missing") from error
    except (AttributeError, TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{origin}: not a record as SSI writes them ({error})") from error


@lru_cache(maxsize=64)
def signature_in(text: str) -> Signature:
    """Nearly every decision of a result has the same one."""
    return Signature.from_json(migrations.signature(json.loads(text)))


def add_run(run: Record, signature: Signature, fit: Record | None, stored: StoredRun) -> str:
    """What a result says once, and which edition of the inventory its labels are of.

    Of several results that are read together, the first gives the settings.
    """
    attached = Attachments.from_json(run.get("attached", {}))
    stored.editions |= attached.senses.editions
    if not (stored.signature and stored.signature.method):
        own = signature_in(json.dumps(run["signature"])) if "signature" in run else signature
        stored.signature = replace(own, attached=attached)
        stored.fit, stored.fitted_on = dict(fit or {}), str(run.get("fitted_on") or "")
        stored.held = bool(run.get("held"))
    return attached.senses.current


def add_word(fields: Mapping[str, Any], origin: str, builder: Builder) -> Occurrence:
    item, text = str(fields["item"]), str(fields["text"])
    word, lemma, pos, sentence, document = (
        str(fields.get(name) or "") for name in ("word", "lemma", "pos", "sentence", "document")
    )
    span = int(fields["start"]), int(fields["end"])
    span = word_span(text, *span, word, lemma, origin) if any(span) else span
    builder.add_sentence(
        Sentence(sentence, document, text, [Token(*span, lemma, pos, item)]), origin
    )
    add_carried(item, fields, builder)
    return Occurrence.at(item, lemma, text, span[0])


def add_carried(item: str, fields: Mapping[str, Any], builder: Builder) -> None:
    """What `records.carried` wrote."""
    stored = builder.stored(item)
    stored.batch = stored.batch or str(fields.get("batch") or "")
    stored.taught = stored.taught or _listed(fields.get("taught"))
    stored.edition, stored.split = edition_in(fields), str(fields.get("split", ""))
    if said := fields.get("judge"):
        stored.judgement = Judgement.from_json(said)


def add_answers(item: str, fields: Mapping[str, Any], origin: str, builder: Builder) -> None:
    """What `records.answered` wrote."""
    edition = edition_in(fields)
    stated = [fields.get(name, {}) for name in ("confidences", "rationales", "readings")]
    for annotator, given in fields["answers"].items():
        shares = given if isinstance(given, dict) else dict.fromkeys(_listed(given), 1)
        if not all(0 < share < 1e9 for share in shares.values()):
            raise ValueError("a sense's share must be above 0")
        sure, why, reading = [each.get(annotator) for each in stated]
        lemma, pos = map(str, reading or ("", ""))
        confidence = None if sure is None else float(sure)
        names, weights = tuple(shares), tuple(shares.values())
        answer = Answer(names, origin, weights, lemma, pos, confidence, str(why or ""), "", edition)
        builder.add_answer(annotator, item, answer)


def edition_in(fields: Mapping[str, Any]) -> str:
    """Bare labels have none."""
    return "" if (edition := str(fields.get("edition", ""))) == LABELS else edition


def _read_record(
    fields: Record, signature: Signature | None, origin: str, builder: Builder
) -> None:
    if fields.get("format", RESULT_FORMAT) > RESULT_FORMAT:
        raise InputError(f"{origin}: a newer SSI wrote this (format {fields['format']}); upgrade")
    for given in fields.get("sentences", ()):
        tokens = [
            Token(int(a), int(b), str(lemma), str(tag)) for a, b, lemma, tag in given["tokens"]
        ]
        sentence = Sentence(str(given["id"]), str(given["document"]), str(given["text"]), tokens)
        builder.add_sentence(sentence, origin)
    seen = add_word(fields, origin, builder)
    add_answers(seen.item, fields, origin, builder)
    stored, senses = builder.stored(seen.item), _listed(fields.get("senses"))
    if "senses" in fields:
        stored.senses, stored.status, stored.origin = senses, str(fields.get("status", "")), origin
    if signature and (fingerprint := fields.get("fingerprint")) is not None:
        stored.decision = StoredDecision(checked_outcome(fields), signature, str(fingerprint))
    who, when, note = (
        str((fields.get("review") or {}).get(k, "")) for k in ("who", "when", "note")
    )
    history = tuple(map(Review.from_json, fields.get("history") or ()))
    stated = Review(
        str(fields.get("status")), senses, who, when, note, seen, edition=stored.edition
    )
    stored.history += with_stated(history, stated)


def _listed(names: object) -> tuple[str, ...]:
    return tuple(str(name) for name in (names if isinstance(names, list) else [names]) if name)
