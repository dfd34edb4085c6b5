"""Senses by name: the one place where what users write becomes a sense of WordNet 3.0."""

from collections.abc import Iterable
from functools import cache

from ssi.errors import InputError
from ssi.graph import Lexicon
from ssi.morphology import Irregular, base_forms
from ssi.names import Key, Name, Numbered, Offset, SynsetName, is_name, parse_name
from ssi.numbering import Numbering
from ssi.senses import PARTS_OF_SPEECH, Sense, as_lemma, lemma_of
from ssi.text import counted

_LEMMAS_A_QUERY = 5_000


class Inventory:
    """The part of a lexicon that has been asked for. `fetch` spares a query for each word."""

    def __init__(
        self,
        lexicon: Lexicon,
        numbering: Numbering | None = None,
        irregular: Irregular | None = None,
    ) -> None:
        self.lexicon = lexicon
        self.edition = lexicon.edition()
        """What the senses, and their degrees, were fetched from."""
        self.numbering = numbering or Numbering()
        self._senses: dict[str, list[Sense]] = {}
        self._irregular = cache(lambda: irregular or lexicon.irregular_forms())

    @property
    def irregular(self) -> Irregular:
        return self._irregular()

    def fetch(self, lemmas: Iterable[str]) -> None:
        missing = [lemma for lemma in set(lemmas) if lemma not in self._senses]
        for start in range(0, len(missing), _LEMMAS_A_QUERY):
            batch = missing[start : start + _LEMMAS_A_QUERY]
            found = self.lexicon.senses(batch)
            self._senses.update({lemma: found.get(lemma, []) for lemma in batch})

    def fetch_named(self, names: Iterable[str]) -> None:
        parsed = (parse_name(name) for name in set(names) if is_name(name))
        self.fetch(_lemma_in(name) for name in parsed)

    def senses(self, lemma: str, pos: str = "") -> list[Sense]:
        if lemma not in self._senses:
            self.fetch([lemma])
        return [sense for sense in self._senses[lemma] if not pos or sense.pos == pos]

    def lemmas(self, word: str, pos: str = "") -> list[str]:
        """The lemmas in the lexicon that a word, as written, may be a form of."""
        forms = (
            form
            for each in pos or PARTS_OF_SPEECH
            for form in base_forms(as_lemma(word), each, self.irregular)
            if self.senses(form, each)
        )
        return list(dict.fromkeys(forms))

    def sense(self, written: str, lemma: str = "", pos: str = "") -> Sense:
        """The sense that a name means beside a word. A key that WordNet lacks is kept as it is."""
        match name := parse_name(written):
            case Key(key):
                return self._by_key(key) or Sense.unknown(key)
            case Numbered():
                return self._by_number(written, name.lemma or lemma, name.pos or pos, name.number)
            case SynsetName():
                return self._by_synset_name(written, name, lemma)
            case Offset():
                return self._by_offset(written, name, lemma, name.pos or pos)

    def known_sense(self, written: str) -> Sense:
        sense = self.sense(written)
        if not sense.known:
            hint = f"`ssi senses {sense.lemma}` lists its keys"
            cause = hint if self.senses(sense.lemma) else f"it has no word '{sense.lemma}'"
            raise InputError(f"{written} is no sense in WordNet 3.0; {cause}")
        return sense

    def _by_key(self, key: str) -> Sense | None:
        return next((sense for sense in self.senses(lemma_of(key)) if sense.key == key), None)

    def _by_number(self, written: str, lemma: str, pos: str, number: int) -> Sense:
        if not lemma:
            raise InputError(
                f"'{written}' is a number of which lemma? Give one, or write smell#n#1"
            )
        senses = self.senses(lemma, pos)
        if len({sense.pos for sense in senses}) > 1:
            raise InputError(f"'{written}' needs a part of speech, as in {lemma}#n#{number}")
        pos = senses[0].pos if senses else pos
        if number == 0:  # SemCor's mark for a sense that has since been dropped
            return Sense(f"{lemma}#{pos}#0", f"{lemma}#{pos}#0", lemma, pos)
        keys = [sense.key for sense in senses]
        if not (key := self.numbering.numbered(written, lemma, pos, number, keys)):
            kind = PARTS_OF_SPEECH.get(pos, "word")
            has = f"{counted(len(senses), 'sense')} of the" if senses else "no"
            raise InputError(f"'{written}': WordNet has {has} {kind} '{lemma}'")
        return self._by_key(key) or Sense.unknown(key)

    def _by_synset_name(self, written: str, name: SynsetName, lemma: str) -> Sense:
        named = [self._by_number(written, name.lemma, name.pos.replace("s", "a"), name.number)]
        if name.pos == "s":
            # NLTK once numbered a satellite among all adjectives, and now among satellites alone.
            satellites = [sense for sense in self.senses(name.lemma, "a") if "%5" in sense.key]
            named = [s for s in named if s in satellites] + satellites[
                name.number - 1 : name.number
            ]
            named = [s for s in named if s.synonyms[0].lower() == name.lemma] or named
        if named and not named[0].known:
            return named[0]
        synsets = {sense.synset for sense in named}
        own = [sense for sense in self.senses(lemma or name.lemma) if sense.synset in synsets]
        if len(own) > 1:
            raise InputError(
                f"'{written}' is {own[0].key} or {own[1].key}, by the version of NLTK; write the key"
            )
        if not own:
            raise InputError(f"'{written}' is no synset of '{lemma or name.lemma}' in WordNet 3.0")
        return own[0]

    def _by_offset(self, written: str, name: Offset, lemma: str, pos: str) -> Sense:
        ids = [f"{name.offset:08}-{each}" for each in pos or PARTS_OF_SPEECH]
        if key := self.numbering.at_offset(written, ids, lemma):
            return self._by_key(key) or Sense.unknown(key)
        if lemma:
            found = [sense for sense in self.senses(lemma) if sense.synset in ids]
        else:
            found = [members[0] for members in self.lexicon.members(ids).values()]
        if len(found) != 1:
            raise InputError(
                f"'{written}' is no synset{f' of {lemma!r}' if lemma else ''} in WordNet 3.0. "
                "Offsets differ between versions: for 3.1, pass --wordnet 3.1; Debian's "
                "wordnet-base shifts those of verbs and adjectives"
            )
        return found[0]


def _lemma_in(name: Name) -> str:
    if isinstance(name, Key):
        return lemma_of(name.key)
    return "" if isinstance(name, Offset) else name.lemma
