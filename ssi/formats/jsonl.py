"""JSON Lines: SSI's own results, which lose nothing, and rows of a long table as objects."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ssi.adjudication import Result
from ssi.corpus import Answer, Review, Sentence, Token
from ssi.errors import InputError, LimitError
from ssi.formats.builder import Builder, Source
from ssi.formats.offsets import word_span
from ssi.formats.records import record
from ssi.formats.sheets import Sheet, sheet_of

FORMAT = 1


def result_lines(result: Result) -> Iterator[str]:
    """A sentence's untagged tokens, and the sentences that have no item, ride on the next item."""
    decisions = iter(result)
    waiting: list[dict[str, Any]] = []
    left = len(result)
    for place, context in enumerate(result.panel.contexts, start=1):
        waiting.append(_sentence(context.sentence))
        for _ in context.items:
            left -= 1
            if not left:
                waiting += [_sentence(last.sentence) for last in result.panel.contexts[place:]]
            line = record(next(decisions)) | {"signature": result.signature, "format": FORMAT}
            yield json.dumps(line | {"sentences": waiting}, ensure_ascii=False) + "\n"
            waiting = []


def _sentence(sentence: Sentence) -> dict[str, Any]:
    tokens = [[t.start, t.end, t.lemma, t.tag] for t in sentence.tokens if not t.item]
    return {
        "id": sentence.id,
        "document": sentence.document,
        "text": sentence.text,
        "tokens": tokens,
    }


def parse_json(text: str, origin: object) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise LimitError(f"{origin}: nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{origin}: not JSON: {error}") from error


def read_jsonl(source: Source, builder: Builder) -> Sheet | None:
    lines = enumerate(re.split(r"\r\n?|\n", source.text), start=1)
    objects = (
        (source.line(n), parse_json(line, source.line(n))) for n, line in lines if line.strip()
    )
    return read_objects(objects, source, builder)


def read_objects(
    objects: Iterable[tuple[str, Any]], source: Source, builder: Builder
) -> Sheet | None:
    """Each comes with its origin. Those that are no results are given back as a table."""
    rows = []
    for origin, fields in objects:
        if not isinstance(fields, dict):
            raise InputError(f"{origin}: expected an object")
        if "answers" not in fields:
            rows.append((origin, fields))
            continue
        try:
            _read_record(fields, origin, builder)
        except KeyError as error:
            raise InputError(f"{origin}: the field {error} is missing") from error
        except (AttributeError, TypeError, ValueError) as error:
            raise InputError(f"{origin}: not a record as SSI writes them ({error})") from error
    return sheet_of(source.annotator, rows) if rows else None


def _read_record(fields: dict[str, Any], origin: str, builder: Builder) -> None:
    if fields.get("format", FORMAT) > FORMAT:
        raise InputError(f"{origin}: a newer SSI wrote this (format {fields['format']}); upgrade")
    for given in fields.get("sentences", ()):
        tokens = [
            Token(int(a), int(b), str(lemma), str(tag)) for a, b, lemma, tag in given["tokens"]
        ]
        sentence = Sentence(str(given["id"]), str(given["document"]), str(given["text"]), tokens)
        builder.add_sentence(sentence, origin)
    item, text = str(fields["item"]), str(fields["text"])
    lemma, pos, sentence_id, document = (
        str(fields.get(name) or "") for name in ("lemma", "pos", "sentence", "document")
    )
    span = int(fields["start"]), int(fields["end"])
    word = str(fields.get("word") or "")
    token = Token(
        *(word_span(text, *span, word, lemma, origin) if any(span) else span), lemma, pos, item
    )
    builder.add_sentence(Sentence(sentence_id, document, text, [token]), origin)
    for annotator, given in fields["answers"].items():
        shares = given if isinstance(given, dict) else dict.fromkeys(_listed(given), 1)
        if not all(0 < share < 1e9 for share in shares.values()):
            raise ValueError("a sense's share must be above 0")
        builder.add_answer(annotator, item, Answer(tuple(shares), origin, tuple(shares.values())))
    senses = tuple(_listed(fields.get("senses")))
    if "senses" in fields:
        builder.corpus.decided[item] = Answer(senses, origin)
        builder.corpus.signature = dict(fields.get("signature") or {})
    if fields.get("status") in ("reviewed", "accepted"):
        details = (
            str((fields.get("review") or {}).get(name, "")) for name in ("who", "when", "note")
        )
        builder.corpus.reviews[item] = Review(fields["status"], senses, *details)


def _listed(names: object) -> list[str]:
    return [str(name) for name in (names if isinstance(names, list) else [names]) if name]
