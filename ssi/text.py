"""Files in, files out."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ssi.errors import InputError, LimitError, ResourceError

MAX_BYTES = 1_000_000_000


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise LimitError(f"{path}: over the limit of {MAX_BYTES // 10**6:,} MB for one file")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def decode(data: bytes) -> str:
    """By its byte-order mark; else as UTF-8, if it is valid; else as Windows-1252."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A draft to write to. It takes the place of `path` only once it is complete."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    try:
        # A private file stays private when it is replaced.
        draft.touch(mode=target.stat().st_mode & 0o777 if target.exists() else 0o666)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise ResourceError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with whole_file(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def some(names: list[str], most: int = 5) -> str:
    """The first few of a list, for a message."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def natural(id_: str) -> list[tuple[int, str]]:
    """`s2` before `s10`."""
    return [(len(part := p.lstrip("0")) * p.isdigit(), part) for p in re.split(r"(\d+)", id_)]
