"""The rows of a project's own inventory."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ssi.support.wording import digest


class Entry(NamedTuple):
    """With no lemma, it is a sense of every word, or of every word of its part of speech."""

    sense: str
    lemma: str
    pos: str
    definition: str = ""
    examples: tuple[str, ...] = ()
    wordnet: tuple[str, ...] = ()
    """The senses of the lexicon that it stands for."""
    replaces: str = ""
    """The word's earlier labels that it takes over from, as typed: only they show how to cut it."""
    origin: str = "the inventory"

    def as_row(self) -> tuple[Any, ...]:
        """What it says, without where it was read."""
        return self[:7] if self.replaces else self[:6]


def edition_of(entries: Sequence[Entry]) -> str:
    """The name of one state of an inventory."""
    return digest([entry.as_row() for entry in entries]) if entries else ""
