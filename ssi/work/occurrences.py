"""A word in its sentence, and whether a later text still has it."""

from typing import NamedTuple

import regex

from ssi.language.sentences import packed
from ssi.language.words import UNSPACED


class Occurrence(NamedTuple):
    """A word in its sentence, as a person saw it."""

    item: str
    lemma: str
    text: str
    position: int
    """Of the word in the text, counting no spaces."""

    @classmethod
    def at(cls, item: str, lemma: str, text: str, start: int) -> "Occurrence":
        return cls(item, lemma, text, len(packed(text[:start])))

    @property
    def has_context(self) -> bool:
        if UNSPACED.search(self.text):
            return len(packed(self.text)) > len(self.lemma) + 2
        return len(self.text.split()) > len(self.lemma.split("_"))

    def reads_as(self, now: "Occurrence") -> bool:
        """Whether what was decided about this one holds for the word as it is now."""
        same = self.position == now.position and packed(self.text) == packed(now.text)
        return same or not self.has_context or self.is_recut(now)

    def is_recut(self, now: "Occurrence") -> bool:
        """Whether it is the same word of the same text, which has been cut into other sentences."""
        a, b = packed(self.text), packed(now.text)
        before = sorted((a[: self.position], b[: now.position]), key=len)
        after = sorted((a[self.position :], b[now.position :]), key=len)
        return (
            before[1].endswith(before[0])
            and after[1].startswith(after[0])
            and (before[0] == before[1] or _ends_sentence(before[1].removesuffix(before[0])))
            and (after[0] == after[1] or _ends_sentence(after[0]))
        )


def _ends_sentence(text: str) -> bool:
    return bool(regex.search(r"(?r)\p{Sentence_Terminal}\W*$", text[-8:]))
