"""How WordNet 3.0's senses are named: by key, by number, by NLTK's name or by offset."""

from collections.abc import Collection, Iterable
from functools import cached_property

from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.names import (
    ILI,
    Key,
    NoSense,
    Numbered,
    Offset,
    SynsetName,
    is_name,
    lemma_in,
    lemma_of,
    parse_name,
    unknown_sense,
    unwrapped,
)
from ssi.lexicon.numbering import Numbering
from ssi.lexicon.senses import NO_SENSE, Sense
from ssi.support.errors import InputError
from ssi.support.wording import counted


def interlingual_ids(synsets: Iterable[str]) -> dict[str, str]:
    """The index numbers WordNet 3.0's synsets in order: adjectives, adverbs, verbs and nouns."""
    ordered = sorted(synsets, key=lambda id_: ("arvn".index(id_[-1]), id_))
    return {f"i{number}": id_ for number, id_ in enumerate(ordered, start=1)}


def supersense_of(key: str) -> str:
    """The number of the lexicographer's file, which a key holds."""
    return key.rpartition("%")[2][2:4]


class WordNetNaming:
    labels: Collection[str] | None = None

    def __init__(self, inventory: Inventory, numbering: Numbering | None = None) -> None:
        self.inventory, self.numbering = inventory, numbering or Numbering()

    def lemmas_in(self, names: Iterable[str]) -> Iterable[str]:
        for name in map(parse_name, filter(is_name, names)):
            yield lemma_in(name)
            if isinstance(name, SynsetName):
                yield name.lemma

    def sense(self, written: str, lemma: str = "", pos: str = "") -> Sense:
        """The sense that a name means beside a word. A key that WordNet lacks is kept as it is."""
        if not is_name(written) and (ili := ILI.fullmatch(unwrapped(written))):
            if not (synset := self._interlingual.get(f"i{ili[1]}")):
                raise InputError(f"'{written}' is no synset in WordNet 3.0; see --lexicon")
            return self._by_offset(
                written, Offset(int(synset[:-2]), "", "", "3.0"), lemma, synset[-1]
            )
        match name := parse_name(written):
            case Key(key):
                return self._by_key(key) or unknown_sense(key)
            case Numbered():
                lemma = self.inventory.lemma(name.lemma, name.pos) or lemma
                return self._by_number(written, lemma, name.pos or pos, name.number)
            case SynsetName():
                return self._by_synset_name(written, name, name.word or lemma)
            case Offset():
                return self._by_offset(written, name, name.lemma or lemma, name.pos or pos)
            case NoSense():
                return NO_SENSE

    @cached_property
    def _interlingual(self) -> dict[str, str]:
        return interlingual_ids(self.inventory.lexicon.synset_ids())

    def _by_key(self, key: str) -> Sense | None:
        return next((s for s in self.inventory.of_lemma(lemma_of(key)) if s.key == key), None)

    def _by_number(self, written: str, lemma: str, pos: str, number: int) -> Sense:
        if not lemma:
            raise InputError(
                f"'{written}' is a number of which lemma? Give one, or write smell#n#1"
            )
        senses = self.inventory.senses(lemma, pos)
        if len({sense.pos for sense in senses}) > 1:
            raise InputError(f"'{written}' needs a part of speech, as in {lemma}#n#{number}")
        pos = senses[0].pos if senses else pos
        keys = [sense.key for sense in senses]
        if not (key := self.numbering.numbered(written, lemma, pos, number, keys)):
            kind = PARTS_OF_SPEECH.get(pos, "word")
            has = f"{counted(len(senses), 'sense')} of the" if senses else "no"
            raise InputError(f"'{written}': WordNet has {has} {kind} '{lemma}'")
        return self._by_key(key) or unknown_sense(key)

    def _by_synset_name(self, written: str, name: SynsetName, lemma: str) -> Sense:
        named = [self._by_number(written, name.lemma, name.pos.replace("s", "a"), name.number)]
        if name.pos == "s":
            # NLTK once numbered a satellite among all adjectives, and now among satellites alone.
            satellites = [
                sense for sense in self.inventory.senses(name.lemma, "a") if "%5" in sense.key
            ]
            named = [s for s in named if s in satellites] + satellites[
                name.number - 1 : name.number
            ]
            named = [s for s in named if s.synonyms[0].lower() == name.lemma] or named
        if named and not named[0].known:
            return named[0]
        synsets = {sense.synset for sense in named}
        own = [
            sense for sense in self.inventory.senses(lemma or name.lemma) if sense.synset in synsets
        ]
        if len(own) > 1:
            raise InputError(
                f"'{written}' is {own[0].key} or {own[1].key}, by the version of NLTK; write the key"
            )
        if not own:
            raise InputError(f"'{written}' is no synset of '{lemma or name.lemma}' in WordNet 3.0")
        return own[0]

    def _by_offset(self, written: str, name: Offset, lemma: str, pos: str) -> Sense:
        ids = [f"{name.offset:08}-{each}" for each in pos or PARTS_OF_SPEECH]
        if key := self.numbering.at_offset(written, ids, lemma, name.version):
            return self._by_key(key) or unknown_sense(key)
        if lemma:
            found = [sense for sense in self.inventory.senses(lemma) if sense.synset in ids]
        else:
            found = [members[0] for members in self.inventory.lexicon.members(ids).values()]
        if len(found) != 1:
            raise InputError(
                f"'{written}' is no synset{f' of {lemma!r}' if lemma else ''} in WordNet 3.0. "
                "Offsets differ between versions: for 3.1, pass --wordnet 3.1; Debian's "
                "wordnet-base shifts those of verbs and adjectives. For another language, pass --lexicon"
            )
        return found[0]
