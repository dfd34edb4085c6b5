"""The objects of a JSON array, or of JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ssi.formats.migrations import is_answer_file
from ssi.formats.read.source import Source
from ssi.support.decoding import decoded_lines
from ssi.support.errors import InputError, LimitError
from ssi.work.journal import is_journal

Object = dict[str, Any]


def is_json(source: Source) -> bool:
    if is_journal(source.data) or is_answer_file(source.head):  # its last line may be cut short
        return False
    named = source.path.suffix.lower() in (".json", ".jsonl")
    return bool(re.match(r"\[\s*[\[{\]]|\{", source.head)) or named


def first_object(source: Source) -> Object:
    """Empty if the file is no JSON. In a folder, JSON of any other shape is passed over."""
    try:
        return next(objects(source))[1] if is_json(source) else {}
    except InputError:
        if source.in_collection and not re.search(
            r'"(annotations?|annotation_id|label)"', source.head
        ):
            return {}
        raise


def objects(source: Source) -> Iterator[tuple[str, Object]]:
    """Each with its origin. There is at least one."""
    for origin, found in _values(source):
        if not isinstance(found, dict):
            raise InputError(f"{origin}: expected an object")
        yield origin, found


def _values(source: Source) -> Iterator[tuple[str, Any]]:
    if source.head.startswith("{") and not re.match(r"\{\s*[\r\n]", source.head):
        lines = decoded_lines(source.data, source.path, source.options.encoding)
        for number, line in enumerate(lines, start=1):
            if line.strip():
                yield source.line(number), _parse(line.rstrip("\n"), source.line(number))
        return
    whole = source.parsed(_whole)
    for number, value in enumerate(whole if isinstance(whole, list) and whole else [whole], 1):
        yield f"{source.path}, object {number}", value


def _whole(source: Source) -> Any:
    return _parse(source.text, source.path)


def _parse(text: str, origin: object) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise LimitError(f"{origin}: nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{origin}: not JSON: {error}") from error
