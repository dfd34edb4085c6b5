"""SSI's own results as JSON Lines, read back."""

import json
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import chain, starmap

import msgspec
from msgspec import UNSET

from ssi.corpus.documents import Answer, Corpus
from ssi.corpus.records import Record, Signed, with_stated
from ssi.corpus.result import Result
from ssi.corpus.stored import StoredRun
from ssi.formats import migrations
from ssi.formats.migrations import Fields
from ssi.formats.read.builder import Builder
from ssi.formats.read.offsets import word_span
from ssi.formats.write.jsonl import RESULT_FORMAT, Line, lines_of
from ssi.language.sentences import Sentence, Token
from ssi.methods.combined.fit import Measures
from ssi.support.errors import InputError, malformed
from ssi.support.wording import natural
from ssi.targets.signature import Signature, SignedRun
from ssi.work.events import Event, History
from ssi.work.occurrences import Occurrence


def as_corpus(result: Result) -> Corpus:
    """A result as it would be read from its file."""
    builder = Builder()
    lines = enumerate(lines_of(result), start=1)
    _add_lines(((f"decision {number}", line) for number, line in lines), builder)
    builder.corpus.paths = result.panel.paths
    return builder.finish()


def read_records(objects: Iterable[tuple[str, Fields]], builder: Builder) -> None:
    """The objects of one result, each with its origin."""
    origin, first = next(rest := iter(objects))
    found: Iterable[tuple[str, Fields]] = chain([(origin, first)], rest)
    with as_ssi_writes(origin):
        if (version := first.get("format", 0)) > RESULT_FORMAT:
            raise InputError(f"{origin}: a newer SSI wrote this (format {version}); upgrade")
        # As a rule no line needs a later one, and so they are not all held at once.
        if "order" in first:  # an audit's, which are ranked
            found = sorted(found, key=lambda line: natural(str(line[1].get("order"))))
        if version < RESULT_FORMAT:
            origins, old = zip(*found, strict=True)
            found = zip(origins, migrations.result_objects(list(old)), strict=True)
    lines: Iterable[tuple[str, Line]] = starmap(_as_line, found)
    if "run" not in first or "order" in first:
        lines = list(lines)
        _put_run_first([line for _, line in lines])
    _add_lines(lines, builder)


def _as_line(origin: str, fields: Fields) -> tuple[str, Line]:
    with as_ssi_writes(origin):
        return origin, msgspec.convert(fields, Line)


def _put_run_first(lines: list[Line]) -> None:
    """The first object says what the run was. If that is gone, the last one's signature must do."""
    head = next((line for line in lines if line.run), lines[-1])
    lines[0].run = head.run or (SignedRun(head.signature) if head.signature else UNSET)
    lines[0].measures = head.measures


def _add_lines(lines: Iterable[tuple[str, Line]], builder: Builder) -> None:
    edition, signature, stored = "", None, builder.corpus.stored
    for place, (origin, line) in enumerate(lines):
        if not place and line.run:
            add_run(line.run, line.measures or None, stored)
            edition = line.run.attached.senses.current or line.run.signature.graph.inventory
            stored.is_whole = True
        # Nearly every line has the same one, and need not have a copy.
        line.signature = signature = signature if line.signature == signature else line.signature
        for given in line.sentences:
            tokens = list(starmap(Token, given.tokens))
            builder.add_sentence(Sentence(given.id, given.document, given.text, tokens), origin)
        line.edition, line.sentences = edition, ()
        seen = add_record(line, origin, builder)
        item, review = builder.stored(line.item), line.review or Signed()
        if line.status:
            item.senses, item.origin = line.senses, origin
        stated = Event(str(line.status), line.senses, review.who, review.when, review.note)
        item.history += with_stated(dated(line), stated.but(seen=seen, edition=line.in_edition))


def as_ssi_writes(origin: str) -> AbstractContextManager[None]:
    return malformed(origin, "not a record as SSI writes them")


@lru_cache(maxsize=64)
def signature_in(text: str) -> Signature:
    """Nearly every decision of a table or a graph has the same one."""
    return msgspec.convert(migrations.signature_fields(json.loads(text)), Signature)


def add_run(run: SignedRun, measures: Measures | None, stored: StoredRun) -> None:
    """Of several results that are read together, the first gives the settings."""
    stored.editions |= run.attached.senses.editions
    if not (stored.signature and stored.signature.method):
        stored.run, stored.measures = run, measures


def add_word(record: Record, origin: str, builder: Builder) -> Occurrence:
    span = record.start, record.end
    if any(span):
        span = word_span(record.text, *span, record.word, record.lemma, origin)
    token = Token(*span, record.lemma, record.pos, record.item)
    builder.add_sentence(Sentence(record.sentence, record.document, record.text, [token]), origin)
    return Occurrence.at(record.item, record.lemma, record.text, span[0])


def add_record(record: Record, origin: str, builder: Builder) -> Occurrence:
    """Its word and its answers. The rest waits in the corpus's `stored` for the lexicon."""
    seen, stored = add_word(record, origin, builder), builder.stored(record.item)
    stored.record, stored.batch = record, stored.batch or record.batch or ""
    if record.readings:
        stored.readings = {n: own for n, own in record.readings.items() if n not in record.answers}
    for name, shares in record.answers.items():
        lemma, pos = (record.readings or {}).get(name, ("", ""))
        said = record.confidences.get(name), record.rationales.get(name, "")
        answer = Answer((*shares,), origin, (*shares.values(),), lemma, pos, *said)
        answer.edition = record.in_edition
        builder.add_answer(name, record.item, answer)
    return seen


def dated(record: Record) -> History:
    """Its events. One that names no edition is in that of its record."""
    edition = record.in_edition
    return tuple(e if e.id or e.edition else e.but(edition=edition) for e in record.history)
