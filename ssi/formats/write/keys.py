"""A key file: each item's id, and its senses."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ssi.corpus.result import Result
from ssi.lexicon.senses import Sense
from ssi.support.errors import InputError

Keys = Mapping[str, Sequence[Sense]]
"""Senses by item id."""


def key_file(keys: Keys) -> str:
    """Items with no sense are left out."""
    if spaced := next((item for item in keys if len(item.split()) > 1), None):
        raise InputError(f"a key file cannot hold the id '{spaced}', which has a space; use .jsonl")
    lines = (
        f"{item} {' '.join('_'.join(s.key.split()) for s in senses)}\n"
        for item, senses in keys.items()
        if senses
    )
    return "".join(lines)


def write_keys(result: Result, path: Path) -> None:
    path.write_text(key_file({d.item.id: d.answer for d in result}), "utf-8", newline="")
