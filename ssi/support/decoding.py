"""Bytes to text. Nothing is guessed: a wrong guess would garble letters without a word."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path

from ssi.support.errors import InputError
from ssi.support.files import read_bytes

_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8-sig": (codecs.BOM_UTF8,),
}
# A declaration of Unicode adds nothing to the default, and editors leave it as it was.
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([\w.:-]+)""", re.IGNORECASE)
_ADVICE = "save it as UTF-8, or name its encoding, as in --encoding windows-1252"


def encoding_of(data: bytes, origin: object, encoding: str | None = None) -> str:
    """By its byte-order mark or its XML declaration; else `encoding`; else UTF-8."""
    marked = next((name for name, marks in _MARKS.items() if data.startswith(marks)), None)
    declared = _DECLARED.match(data[:200])
    name = marked or (declared[1].decode() if declared else encoding or "UTF-8")
    try:
        b"text".decode(name, "replace")
    except (LookupError, UnicodeError) as error:
        raise InputError(f"{origin}: '{name}' is no known encoding; {_ADVICE}") from error
    return name


def decode(data: bytes, origin: object = "the input", encoding: str | None = None) -> str:
    name = encoding_of(data, origin, encoding)
    try:
        return _checked(data.decode(name), origin, name)
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise InputError(f"{origin}, line {line}: not {name} text; {_ADVICE}") from error


def decoded_lines(data: bytes, origin: object, encoding: str | None = None) -> Iterator[str]:
    """As `decode`, but a line at a time, so that a large file is never held as text."""
    name = encoding_of(data, origin, encoding)
    lines = io.TextIOWrapper(io.BytesIO(data), name)
    try:
        yield _checked(lines.readline(), origin, name)
        yield from lines
    except UnicodeDecodeError:
        decode(data, origin, encoding)  # which names the line
        raise


def _checked(text: str, origin: object, name: str) -> str:
    if "\0" in text[:4]:  # UTF-16 without its mark is valid UTF-8 too
        raise InputError(f"{origin}, line 1: not {name} text; {_ADVICE}")
    return text


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
