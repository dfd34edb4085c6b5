"""Lists, counts and ids as people read them."""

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
