"""Lists, counts and ids as people read them."""

import hashlib
import re

_DIGITS = re.compile(r"(\d+)")


def some(names: list[str], most: int = 5) -> str:
    """The first few of a list, for a message."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def natural(id_: str) -> list[tuple[int, str]]:
    """`s2` before `s10`."""
    return [(len(part := p.lstrip("0")) * p.isdigit(), part) for p in _DIGITS.split(id_)]


def digest(content: object, length: int = 12) -> str:
    """A short name for some plain data, which is the same on every machine."""
    return hashlib.sha256(repr(content).encode()).hexdigest()[:length]


def file_name(name: str) -> str:
    """A person's or a model's name, without what a file's cannot hold."""
    return re.sub(r"[^\w .@'+-]", "-", name).lstrip(".")[:130]
