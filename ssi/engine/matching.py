"""Which item a stored history is about, after the input files have changed.

An id alone will not do: insert a sentence, and the ids after it may belong to other words.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from ssi.corpus.item import Item
from ssi.corpus.reviews import Occurrence
from ssi.language.sentences import packed, same_sentence

K = TypeVar("K", bound=Hashable)
W = TypeVar("W", bound=Hashable)


def match(stored: Mapping[K, Occurrence], items: Iterable[Item]) -> dict[K, Item]:
    return match_words(stored, {item: item.occurrence for item in items} if stored else {})


def match_words(stored: Mapping[K, Occurrence], words: Mapping[W, Occurrence]) -> dict[K, W]:
    """By id and place; by place alone; in a text cut into other sentences; by id, in an edited one.

    Of several that fit a word equally, the last in `stored` is taken.
    """
    free, by_id, by_place, by_lemma = set(words), {}, defaultdict(list), defaultdict(list)
    for word, now in words.items():
        by_id[now.item] = word
        by_place[_place(now)].append(word)
        by_lemma[now.lemma].append((word, " ".join(now.text.split())))

    def unchanged(old: Occurrence) -> list[W]:
        return [word for word in edited(old) if _place(words[word]) == _place(old)]

    def moved(old: Occurrence) -> list[W]:
        return by_place[_place(old)]

    def edited(old: Occurrence) -> list[W]:
        return (
            [by_id[old.item]] if old.item in by_id and _is_edit(old, words[by_id[old.item]]) else []
        )

    def recut(old: Occurrence) -> list[W]:
        if not old.has_context:
            return []
        text = " ".join(old.text.split())
        alike = (w for w, now in by_lemma[old.lemma] if w in free and (now in text or text in now))
        return [w for w in alike if words[w].has_context and old.is_recut(words[w])]

    matched: dict[K, W] = {}
    for fitting in unchanged, moved, recut, edited:
        for key in [key for key in reversed(list(stored)) if key not in matched]:
            if len(found := [word for word in fitting(stored[key]) if word in free]) == 1:
                matched[key] = found[0]
                free.remove(found[0])
    return matched


def _place(word: Occurrence) -> tuple[str, int, str]:
    # Where there is no text but the word, the id is all there is.
    return packed(word.text) if word.has_context else word.item, word.position, word.lemma


def _is_edit(old: Occurrence, new: Occurrence) -> bool:
    if old.lemma == new.lemma or not (old.lemma and new.lemma):
        return packed(old.text) == packed(new.text) or same_sentence(old.text, new.text)
    return _place(old)[:2] == _place(new)[:2]  # the same word, under another lemma
