"""The editions that an inventory has had, so that an answer keeps the meaning that its author saw.

SSI's own files say which edition they were written under. Any other answer is taken to be under
the edition that was in force when SSI first read it.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from ssi.language.words import as_lemma
from ssi.lexicon.entries import Entry, edition_of
from ssi.lexicon.revisions import MERGED, SPLIT, UNCLEAR, SenseChange, changes
from ssi.support.errors import InputError

Word = tuple[str, str]


class LabelUse(NamedTuple):
    """Where a label was given."""

    item: str
    text: str
    lemmas: Sequence[str]
    """Those that the word may be a form of."""
    pos: str


class Meant(NamedTuple):
    labels: tuple[str, ...]
    """Today's. There are several where the sense has been split."""
    changes: tuple[SenseChange, ...] = ()

    @property
    def split(self) -> str:
        return "; ".join(str(change) for change in self.changes if change.kind == SPLIT)


@dataclass
class SenseHistory:
    editions: dict[str, Sequence[Entry]] = field(default_factory=dict)
    order: list[str] = field(default_factory=list)
    """The editions that followed one another, up to the current one."""
    first_read: dict[str, dict[str, str]] = field(default_factory=dict)
    """By author: the edition under which each of their answers was first read, by its digests."""

    @cached_property
    def affected(self) -> dict[SenseChange, set[str]]:
        """The items that each change has been found to touch."""
        return {}

    @property
    def entries(self) -> Sequence[Entry]:
        return self.editions.get(self.current, ())

    @property
    def current(self) -> str:
        return self.order[-1] if self.order else ""

    def continued(self, entries: Sequence[Entry]) -> "SenseHistory":
        """A copy, with these entries as the current edition."""
        name = edition_of(entries)
        order = self.order if name == self.current else [*self.order, name]
        first_read = {author: dict(own) for author, own in self.first_read.items()}
        rows = [Entry(*entry.as_row()) for entry in entries]  # no place in a user's file is stored
        return SenseHistory(self.editions | {name: rows}, order, first_read)

    def joined(self, other: "SenseHistory") -> "SenseHistory":
        """All that either knows. Where they differ, this one is believed."""
        first_read = {
            author: other.first_read.get(author, {}) | self.first_read.get(author, {})
            for author in [*self.first_read, *other.first_read]
        }
        order = other.order if other.order[: len(self.order)] == self.order else self.order
        return SenseHistory(other.editions | self.editions, order, first_read)

    def dated(self, author: str, use: LabelUse, names: Iterable[str]) -> str:
        """The edition of an answer that does not say. An answer that is new is under the current one."""
        own, keys = self.first_read.setdefault(author, {}), _digests(use, names)
        edition = own.get(keys[0]) or own.get(keys[-1]) or self.current
        own |= dict.fromkeys(keys, edition)
        return edition

    def follow_renaming(
        self,
        author: str,
        answers: Iterable[tuple[LabelUse, Sequence[str]]],
        present: Collection[str],
    ) -> None:
        """A new author who has most of the answers of one who is gone is that one, in a renamed file."""
        gone = [own for name, own in self.first_read.items() if name not in present]
        if author not in self.first_read and gone:
            keys = {key for use, names in answers for key in _digests(use, names)}
            likest = max(gone, key=lambda own: len(keys & own.keys()))
            if len(keys & likest.keys()) > 0.8 * len(likest):
                self.first_read[author] = dict(likest)

    def meant(self, name: str, use: LabelUse, edition: str) -> Meant:
        """What a label of that edition is today. Any other name is given back as it is."""
        edition = edition if edition in self.editions else self.current
        if entry := self.entry(name, use, edition):
            found = Meant((name,)) if edition == self.current else self._followed(entry, edition)
        else:
            found = (
                Meant((name,)) if self.entry(name, use, self.current) else self._declared(name, use)
            )
        for change in found.changes:
            self.affected.setdefault(change, set()).add(use.item)
        return found

    def entry(self, name: str, use: LabelUse, edition: str) -> Entry | None:
        """The entry that a label named in an edition."""
        return _fitting(self._indexes(edition).by_label.get(as_lemma(name), []), use)

    def _followed(self, entry: Entry, edition: str) -> Meant:
        """Through each edition since; or else straight to today's, which may have cleared a doubt."""
        last = max((k for k, name in enumerate(self.order) if name == edition), default=None)
        routes = [] if last is None else [self.order[last:]]
        for route in [*routes, [edition, self.current]]:
            entries, passed = [entry], list[SenseChange]()
            for before, after in pairwise(route):
                found = self._changes(before, after, (entry.lemma, entry.pos))
                passed += (found[each] for each in entries if each in found)
                labels = {
                    as_lemma(heir.sense)
                    for each in entries
                    for heir in (found[each].new if each in found else [each])
                }
                words = self._indexes(after).by_word[entry.lemma, entry.pos]
                entries = [each for each in words if as_lemma(each.sense) in labels]
            if not (unclear := [change for change in passed if change.kind == UNCLEAR]):
                if len(entries) == 1:  # its parts may have been merged again
                    passed = [change for change in passed if change.kind != SPLIT]
                return Meant(tuple(each.sense for each in entries), tuple(passed))
        raise InputError(str(unclear[0]))

    def _declared(self, name: str, use: LabelUse) -> Meant:
        """A label of an edition that SSI never saw, which today's entries say that they replace."""
        replacing = self._indexes(self.current).by_replaced.get(as_lemma(name), [])
        if not (first := _fitting(replacing, use)):
            return Meant((name,))
        heirs = tuple(each for each in replacing if each[1:3] == first[1:3])
        change = SenseChange(SPLIT if heirs[1:] else MERGED, Entry(name, *first[1:3]), heirs)
        return Meant(tuple(each.sense for each in heirs), (change,))

    @cached_property
    def _changes(self) -> Callable[[str, str, Word], dict[Entry, SenseChange]]:
        return cache(lambda a, b, word: changes(*(self._indexes(e).by_word[word] for e in (a, b))))

    @cached_property
    def _indexes(self) -> Callable[[str], "Index"]:
        return cache(lambda edition: Index.of(self.editions.get(edition, ())))


class Index(NamedTuple):
    by_label: dict[str, list[Entry]]
    by_word: dict[Word, list[Entry]]
    by_replaced: dict[str, list[Entry]]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Index":
        index = cls(defaultdict(list), defaultdict(list), defaultdict(list))
        for entry in entries:
            index.by_label[as_lemma(entry.sense)].append(entry)
            index.by_word[entry.lemma, entry.pos].append(entry)
            cuts = [*re.split(r"[;,|\n]", entry.replaces), *re.split(r"[;,|\s]", entry.replaces)]
            for label in {as_lemma(each) for each in [entry.replaces, *cuts]}:
                index.by_replaced[label].append(entry)
        return index


def _fitting(entries: list[Entry], use: LabelUse) -> Entry | None:
    """Of entries with one label: the word's own, or else the tag set's, or else the only one."""
    own = [each for each in entries if each.lemma in (*use.lemmas, "")]
    if not own and len(entries) == 1 and not entries[0].sense.isdigit():
        return entries[0]
    return min(own, key=lambda each: (not each.lemma, each.pos != use.pos), default=None)


def _digests(use: LabelUse, names: Iterable[str]) -> list[str]:
    """By its id and by its text, since either may be changed in the file."""
    said = use.lemmas[0], sorted(map(as_lemma, names))
    return [
        hashlib.sha256(ascii((place, *said)).encode()).hexdigest()[:10]
        for place in filter(None, [use.item, use.text])
    ]
