"""Which word a stored history is about, after the input files have changed.

An id alone will not do: insert a sentence, and the ids after it may belong to other words.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import Generic, TypeVar

from ssi.language.sentences import packed, same_sentence
from ssi.work.corrections import Corrections, final_text
from ssi.work.occurrences import Occurrence

K = TypeVar("K", bound=Hashable)
W = TypeVar("W", bound=Hashable)


class Matcher(Generic[W]):
    """Today's words, among which those of an earlier time are found."""

    def __init__(
        self, words: Mapping[W, Occurrence], corrections: Corrections | None = None
    ) -> None:
        self.words, self._corrections = words, corrections or {}
        self._by_id = {now.item: word for word, now in words.items()}

    def match(
        self, stored: Mapping[K, Occurrence], shared: bool = False, edits: bool = True
    ) -> dict[K, W]:
        """By id and place; by place alone; in a text cut into other sentences; by id, in an edited one.

        A word is given to one of `stored`, the last that fits it, unless it may be `shared`. Without
        `edits`, a sentence that differs is another one, unless a correction made it so.
        """
        matched: dict[K, W] = {}
        taken: set[W] = set()
        left = list(reversed(list(stored)))
        for fitting in self._unchanged, self._moved, self._recut, *[self._edited] * edits:
            for key in left:
                if len(found := [word for word in fitting(stored[key]) if word not in taken]) == 1:
                    matched[key] = found[0]
                    taken.update(() if shared else found)
            left = [key for key in left if key not in matched]
        return matched

    def _unchanged(self, old: Occurrence) -> list[W]:
        if old.item not in self._by_id:
            return []
        now = self.words[word := self._by_id[old.item]]
        is_same = old == now or _place(old)[:2] == _place(now)[:2]  # under any lemma
        return [word] if is_same or self._is_corrected(old, now) else []

    def _is_corrected(self, old: Occurrence, now: Occurrence) -> bool:
        texts = {final_text(each.text, self._corrections) for each in (old, now)}
        return old.text != now.text and len(texts) == 1

    def _moved(self, old: Occurrence) -> list[W]:
        return self._by_place.get(_place(old), [])

    def _recut(self, old: Occurrence) -> list[W]:
        text = " ".join(old.text.split())
        uses = self._by_lemma.get(old.lemma, ()) if old.has_context else ()
        alike = (word for word, now in uses if now in text or text in now)
        return [w for w in alike if self.words[w].has_context and old.is_recut(self.words[w])]

    def _edited(self, old: Occurrence) -> list[W]:
        if old.item not in self._by_id:
            return []
        now = self.words[word := self._by_id[old.item]]
        is_same_lemma = old.lemma == now.lemma or not (old.lemma and now.lemma)
        is_edit = packed(old.text) == packed(now.text) or same_sentence(old.text, now.text)
        return [word] if is_same_lemma and is_edit else []

    @cached_property
    def _by_place(self) -> dict[tuple[str, int, str], list[W]]:
        found = defaultdict(list)
        for word, now in self.words.items():
            found[_place(now)].append(word)
        return found

    @cached_property
    def _by_lemma(self) -> dict[str, list[tuple[W, str]]]:
        found = defaultdict(list)
        for word, now in self.words.items():
            found[now.lemma].append((word, " ".join(now.text.split())))
        return found


def _place(word: Occurrence) -> tuple[str, int, str]:
    # Where there is no text but the word, the id is all there is.
    return packed(word.text) if word.has_context else word.item, word.position, word.lemma
