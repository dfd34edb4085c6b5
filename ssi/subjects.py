"""Which item a stored decision is about, after the input files have changed.

An id alone will not do: insert a sentence, and the ids after it may belong to other words.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ssi.item import Item

_SAME_SENTENCE = 0.8


class Subject(NamedTuple):
    item: str
    lemma: str
    text: str
    position: int
    """Of the word in the text, counting no spaces."""

    @classmethod
    def of(cls, item: Item) -> "Subject":
        text = item.sentence.text
        return cls(item.id, item.lemma, text, len(_packed(text[: item.token.start])))

    @property
    def place(self) -> tuple[str, int, str]:
        # Where there is no text but the word, the id is all there is.
        has_context = len(self.text.split()) > len(self.lemma.split("_"))
        return _packed(self.text) if has_context else self.item, self.position, self.lemma


def match(subjects: Sequence[Subject], items: Iterable[Item]) -> dict[Item, Subject]:
    """By id and place; then by place alone; then by id, in a sentence that is nearly the same.

    Of two subjects that fit equally, the later in `subjects` is taken. A subject that fits one item
    by place and another by id is given to neither.
    """
    free = {Subject.of(item): item for item in items} if subjects else {}
    matched = {free.pop(subject): subject for subject in subjects if subject in free}
    by_place, by_id = defaultdict(list), {}
    for now in free:
        by_place[now.place].append(now)
        by_id[now.item] = now
    taken = set(matched.values())
    decided_places = {subject.place for subject in subjects}
    edited = []
    for subject in (subject for subject in reversed(subjects) if subject not in taken):
        there = by_place.get(subject.place, [])
        there = [now for now in there if now.item == subject.item] or there
        namesake = by_id.get(subject.item)
        if len(there) != 1 or there[0] not in free:
            edited.append(subject)
        elif not (
            namesake and namesake.place not in decided_places and _corrected(subject, namesake)
        ):
            matched[free.pop(there[0])] = subject
    for subject in edited:
        if (found := by_id.get(subject.item)) in free and found and _corrected(subject, found):
            matched[free.pop(found)] = subject
    return matched


def _corrected(old: Subject, new: Subject) -> bool:
    """Whether it is the same word, in a sentence with a small correction."""
    if old.lemma != new.lemma:
        return old.place[:2] == new.place[:2]
    texts = SequenceMatcher(None, _packed(old.text), _packed(new.text), autojunk=False)
    return texts.ratio() >= _SAME_SENTENCE and any(
        a <= old.position < a + size and b - a == new.position - old.position
        for a, b, size in texts.get_matching_blocks()
    )


def _packed(text: str) -> str:
    return "".join(text.replace("_", " ").split()).casefold()
