"""The one rule by which a word is taken for a lemma that is not spelt just as it is."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import cached_property

import regex
import Stemmer

_OPTIONAL = regex.compile(
    # The vowel marks of Hebrew and Arabic, the tatweel, and the stress of a Cyrillic vowel.
    r"[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670\u0640]|(?<=\p{Cyrillic})\u0301"
    r"|(?<=i)\u0307"
)
_GREEK = regex.compile(r"\p{Greek}")
_ACCENT = regex.compile(r"(?<=\p{Latin})\p{Mn}+")
_PARTICLE = regex.compile(r"(?<=\p{Han})\+(?=\p{Han})")
"""The Chinese Open Wordnet writes `高+的` for a word that may have the particle or not."""


def folded(lemma: str, language: str = "") -> str:
    """Without what writers of the language may leave out.

    Only English may drop an accent. Elsewhere it makes another word, as in `però` and `pero`.
    """
    if lemma.isascii():
        return lemma
    lemma = _PARTICLE.sub("", _OPTIONAL.sub("", unicodedata.normalize("NFKC", lemma).casefold()))
    if _GREEK.search(lemma):  # its capitals have no accents
        return unicodedata.normalize(
            "NFC", unicodedata.normalize("NFD", lemma).replace("\u0301", "")
        )
    return _ACCENT.sub("", unicodedata.normalize("NFD", lemma)) if language == "en" else lemma


class Spellings:
    """A lexicon's lemmas, by how else they may be written. They are listed on first need."""

    def __init__(self, lemmas: Callable[[], Iterable[str]], language: str) -> None:
        self._listed, self._language = lemmas, language

    @cached_property
    def lemmas(self) -> list[str]:
        return sorted(set(self._listed()))

    def alike(self, form: str) -> list[str]:
        """The other lemmas that a form may spell. The first need not be in the lexicon."""
        plain = folded(form, self._language)
        found = self._by_folded.get(plain, [])
        if plain != form and len(found) > 1:  # its own vowel marks tell them apart
            likeness = {lemma: SequenceMatcher(None, form, lemma).ratio() for lemma in found}
            found = [lemma for lemma in found if likeness[lemma] == max(likeness.values())]
        return [lemma for lemma in (plain, *found) if lemma != form]

    def of_its_stem(self, form: str) -> list[str]:
        """Lemmas that a word may be a form of, which a lemmatiser that gives only one would miss."""
        return self._by_stem.get(self._stems([form])[0], []) if self._by_stem else []

    @cached_property
    def _by_folded(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for lemma in (lemma for lemma in self.lemmas if not lemma.isascii()):
            for spelling in {lemma, _PARTICLE.split(lemma)[0]}:
                if (plain := folded(spelling, self._language)) != lemma:
                    found[plain].append(lemma)
        return dict(found)

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        """Empty for English, whose own morphology gives every lemma."""
        found = defaultdict(list)
        lemmas = self.lemmas if self._language != "en" else []
        for lemma, stem in zip(lemmas, self._stems(lemmas), strict=False):
            if len(stem) > 2:
                found[stem].append(lemma)
        return dict(found)

    def _stems(self, words: list[str]) -> list[str]:
        try:
            return list(Stemmer.Stemmer(self._language, 0).stemWords(words))
        except KeyError:  # Snowball has no stemmer of this language
            return []
