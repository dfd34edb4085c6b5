"""The fields of a request's JSON body."""

from typing import Any, TypeVar

import flask
import msgspec

from ssi import InputError
from ssi.review.ledger import Seen

T = TypeVar("T")


def field(name: str, kind: type[T], default: T | None = None) -> T:
    """A list or a mapping must hold text alone."""
    body = flask.request.get_json()
    value: Any = body.get(name, default) if isinstance(body, dict) else None
    value = float(value) if kind is float and type(value) is int and abs(value) < 2**53 else value
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    texts = [value] if isinstance(value, str) else list(inner)
    if not isinstance(value, kind) or not all(_is_text(text) for text in texts):
        raise InputError(f"the request needs '{name}', as {kind.__name__}")
    return value


def revision_of(seen: Seen) -> str:
    """What a page is given with an item, to send back with any act on it."""
    return msgspec.json.encode(seen).decode()


def seen_in_request() -> Seen:
    try:
        return msgspec.json.decode(field("revision", str), type=Seen)
    except msgspec.DecodeError as error:
        raise InputError("the request needs the 'revision' that came with the item") from error


def _is_text(value: object) -> bool:
    """JSON can spell half a character, which no file can hold."""
    return isinstance(value, str) and not any("\ud800" <= letter <= "\udfff" for letter in value)
