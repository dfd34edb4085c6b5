"""The senses of a lexicon, by lemma and by any name that users write."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Protocol

from ssi.language import language_of
from ssi.language.base import Language
from ssi.language.morphology import Irregular
from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.language.spelling import Spellings
from ssi.language.words import as_lemma
from ssi.lexicon.base import Lexicon
from ssi.lexicon.names import UNMAPPED, is_no_target
from ssi.lexicon.sense_history import SenseHistory
from ssi.lexicon.senses import NO_TARGET, Sense, Senses
from ssi.support.errors import InputError

_LEMMAS_A_QUERY = 2_000
_NONE = Senses()


class Naming(Protocol):
    """The ways to name the senses of one lexicon."""

    labels: Collection[str] | None
    """What readers must know to tell its names in a cell: see `ReadOptions.labels`."""

    def sense(self, written: str, lemma: str = "", pos: str = "") -> Sense: ...

    def lemmas_in(self, names: Iterable[str]) -> Iterable[str]:
        """The lemmas whose senses `sense` will ask for, so that one query can fetch them all."""


def spellings_in(lexicon: Lexicon, language: str) -> Spellings:
    """WordNet 3.0 has no lemma that could be spelt in another way, so it is not asked for any."""
    is_added = bool(lexicon.edition().id)
    return Spellings(lambda: (s.lemma for s in lexicon.sense_names()) if is_added else (), language)


class Inventory:
    """The part of a lexicon that has been asked for. `fetch` spares a query for each word."""

    def __init__(
        self,
        lexicon: Lexicon,
        naming: Callable[["Inventory"], Naming],
        irregular: Callable[[], Irregular] | None = None,
        language: Language | None = None,
        spellings: Spellings | None = None,
    ) -> None:
        self.lexicon = lexicon
        self.edition = lexicon.edition()
        """What the senses, and their degrees, were fetched from."""
        self.language = language or language_of(self.edition.language)
        self.naming = naming(self)
        self._senses: dict[str, Sequence[Sense]] = {}
        self._of_words: dict[tuple[str, str], Senses] = {}
        self.history = SenseHistory()
        """Of the project's own senses, if it has any."""
        self.tags: Callable[[str, str], Sequence[Sense]] = lambda lemma, pos: ()
        """The senses that a tag set gives a word and part of speech, even one that the lexicon lacks."""
        self.irregular = cache(irregular or lexicon.irregular_forms)
        self.spellings = spellings or spellings_in(lexicon, self.language.code)

    def as_lemma(self, word: str) -> str:
        return as_lemma(word, self.language.code)

    def base_forms(self, word: str, pos: str) -> list[str]:
        """The word, and then the lemmas that it may be a form of, whether known or not."""
        return self.language.base_forms(word, pos, self.irregular())

    def spelt(self, form: str, pos: str = "") -> list[str]:
        """The lemma that is spelt just so; or else those that the form is another spelling of."""
        if self.senses(form, pos):
            return [form]
        return [lemma for lemma in self.spellings.alike(form) if self.senses(lemma, pos)]

    def lemma(self, written: str, pos: str = "") -> str:
        """A file's lemma as the lexicon spells it, where that leaves no doubt."""
        form = self.as_lemma(written)
        return found[0] if form and len(found := self.spelt(form, pos)) == 1 else form

    def fetch(self, lemmas: Iterable[str]) -> None:
        """Of those that the lexicon lacks, the other spellings too."""
        unknown = [lemma for lemma in self._fetch(lemmas) if lemma and not self._senses[lemma]]
        self._fetch(other for lemma in unknown for other in self.spellings.alike(lemma))

    def _fetch(self, lemmas: Iterable[str]) -> list[str]:
        missing = [lemma for lemma in set(lemmas) if lemma not in self._senses]
        for start in range(0, len(missing), _LEMMAS_A_QUERY):
            batch = missing[start : start + _LEMMAS_A_QUERY]
            found = self.lexicon.senses(batch)
            self._senses.update({lemma: found.get(lemma, ()) for lemma in batch})
        return missing

    def fetched(self) -> list[Sense]:
        return [sense for senses in list(self._senses.values()) for sense in senses]

    def fetch_named(self, names: Iterable[str]) -> None:
        self.fetch(self.naming.lemmas_in({name for name in names if not is_no_target(name)}))

    def sense(self, written: str, lemma: str = "", pos: str = "") -> Sense:
        """The sense that a name means beside a word. One that the lexicon lacks is not `known`."""
        if written.startswith(UNMAPPED):
            return Sense(written, written, "", pos)
        if is_no_target(written):
            return NO_TARGET
        return self.naming.sense(written, lemma, pos)

    def of_lemma(self, lemma: str) -> Sequence[Sense]:
        """Its senses in every part of speech."""
        if lemma not in self._senses:
            self.fetch([lemma])
        return self._senses[lemma]

    def senses(self, lemma: str, pos: str = "") -> Senses:
        if (found := self._of_words.get((lemma, pos))) is not None:
            return found
        if not (every := self.of_lemma(lemma)):
            return _NONE
        own = Senses(sense for sense in every if not pos or sense.pos == pos)
        return self._of_words.setdefault((lemma, pos), own)

    def lemmas(self, word: str, pos: str = "") -> list[str]:
        """The lemmas in the lexicon that a word, as written, may be a form of."""
        lemmas = (
            lemma
            for each in pos or PARTS_OF_SPEECH
            for form in self.base_forms(self.as_lemma(word), each)
            for lemma in self.spelt(form, each)
        )
        return list(dict.fromkeys(lemmas))

    def readings(self, word: str) -> list[tuple[str, str]]:
        """Each lemma and part of speech that a word may have, the commonest first.

        Last come those that only share its stem, in the parts of speech that have no other.
        """

        def by_use(found: list[tuple[str, str]]) -> list[tuple[str, str]]:
            return sorted(found, key=lambda each: -sum(s.count for s in self.senses(*each)))

        sure = [(lemma, pos) for pos in PARTS_OF_SPEECH for lemma in self.lemmas(word, pos)]
        self.fetch(kin := self.spellings.of_its_stem(self.as_lemma(word)))
        parts = [pos for pos in PARTS_OF_SPEECH if all(pos != each for _, each in sure)]
        return by_use(sure) + by_use([(k, p) for p in parts for k in kin if self.senses(k, p)])

    def known_sense(self, written: str) -> Sense:
        sense = self.sense(written)
        if sense.is_refusal:
            raise InputError(f"'{written}' means that no sense fits; name a sense")
        if not sense.known:
            hint = f"`ssi senses {sense.lemma}` lists its keys"
            cause = hint if self.senses(sense.lemma) else f"it has no word '{sense.lemma}'"
            raise InputError(f"{written} is no sense in {self.edition.name}; {cause}")
        return sense
