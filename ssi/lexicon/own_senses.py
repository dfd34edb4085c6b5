"""A project's own senses: the entries of its inventory, or the bare labels that annotators gave."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache

from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.language.words import as_lemma
from ssi.lexicon.base import NONE
from ssi.lexicon.entries import Entry
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.names import NoSense, Numbered, is_name, is_no_target, parse_name
from ssi.lexicon.senses import NO_SENSE, Sense
from ssi.support.errors import InputError, at
from ssi.support.wording import some


def pooled(sense: Sense, members: Sequence[Sense]) -> Sense:
    """A sense that stands for these, with the sum of their uses and of their neighbours."""
    distinct = list({member.synset: member for member in members}.values())
    return replace(
        sense,
        count=sum(member.count for member in distinct),
        degree=sum(member.degree for member in distinct),
        linked=tuple(dict.fromkeys(id_ for member in distinct for id_ in member.synsets)),
    )


class OwnSenses:
    """The entries, for their words. Every other word keeps the senses of the lexicon beneath.

    Entries with no lemma are a tag set: they are senses of every word, in place of the lexicon's.
    """

    has_tag_set = True

    def __init__(self, entries: Iterable[Entry], base: Inventory) -> None:
        self.base, entries = base, list(entries)
        self.has_links = base.edition.id != NONE
        base.fetch(entry.lemma for entry in entries if entry.wordnet)
        base.fetch_named(name for entry in entries for name in entry.wordnet)
        self._own: dict[str, list[Sense]] = defaultdict(list)
        self._labelled: dict[str, list[Sense]] = defaultdict(list)
        for entry in entries:
            sense = self._sense_of(entry)
            self._own[sense.lemma].append(sense)
            self._labelled[as_lemma(sense.key)].append(sense)
        self.labels: Collection[str] | None = {entry.sense for entry in entries}
        self._tag_set = self._own.pop("", []) if self.has_tag_set else []
        self.tags = cache(self._tags)
        self.lemmas = list(self._own)

    def senses(self, lemma: str) -> list[Sense]:
        """A tag set makes no word of what the lexicon lacks, or any run of words would be one."""
        own, beneath = self._own.get(lemma, []), self.base.senses(lemma)
        parts = [sense.pos for sense in [*own, *beneath]]
        if not (self.has_links or own or "_" in lemma):
            parts = list(PARTS_OF_SPEECH)
        own = own + [tag for pos in dict.fromkeys(parts) for tag in self.tags(lemma, pos)]
        covered = {sense.pos for sense in own}
        return own + [sense for sense in beneath if sense.pos not in covered]

    def _tags(self, lemma: str, pos: str) -> list[Sense]:
        """The tag set's senses for one word. A tag is the same answer whatever the word."""
        first = 1 + sum(sense.pos == pos for sense in self._own.get(lemma, ()))
        fitting = (tag for tag in self._tag_set if not (tag.pos and pos) or tag.pos == pos)
        return [
            replace(tag, lemma=lemma, pos=pos or tag.pos, number=number, synonyms=(tag.key,))
            for number, tag in enumerate(fitting, start=first)
        ]

    def lemmas_in(self, names: Iterable[str]) -> Iterable[str]:
        names = list(names)
        self.base.fetch_named(name for name in names if as_lemma(name) not in self._labelled)
        return {sense.lemma for name in names for sense in self._labelled.get(as_lemma(name), ())}

    def sense(self, written: str, lemma: str = "", pos: str = "") -> Sense:
        labelled = self._labelled.get(as_lemma(written), [])
        fitting = [sense for sense in labelled if sense.lemma == lemma]
        if found := [sense for sense in fitting if sense.pos == pos] or fitting:
            return found[0]
        # A word's tag may be for another part of speech than its file says.
        tags = [*self.tags(lemma, pos), *self.tags(lemma, "")]
        if tag := next((each for each in tags if as_lemma(each.key) == as_lemma(written)), None):
            return tag
        if len(labelled) == 1 and not (lemma and written.isdigit()):
            return labelled[0]
        if labelled and not lemma:  # a label of several words, and nothing to say which
            return Sense(
                labelled[0].key,
                as_lemma(written),
                "",
                pos,
                1,
                linked=(),
                is_label=True,
                is_ranked=False,
            )
        return self._otherwise(written, lemma, pos)

    def _otherwise(self, written: str, lemma: str, pos: str) -> Sense:
        """A sense of the lexicon means the entry that stands for it."""
        name = parse_name(written) if is_name(written) else None
        own = [sense for sense in self._own.get(lemma, ()) if pos in ("", sense.pos)]
        own += self.tags(lemma, pos)
        if isinstance(name, NoSense):
            return NO_SENSE
        cause = ""
        try:
            # A number could be the entry's or the lexicon's.
            if self.has_links and not (own and isinstance(name, Numbered)):
                sense = self.base.sense(written, lemma, pos)
                entries = own or self._own.get(sense.lemma, [])
                standing = [entry for entry in entries if sense.synset in entry.synsets]
                return standing[0] if len(standing) == 1 else sense
        except InputError as error:
            cause = f": {error}" if name else ""
        known = [sense.key for sense in own] or get_close_matches(written, self.labels or ())
        hint = f", which has {some(known, 8)}" if known else cause
        raise InputError(
            f"'{written[:60]}' is no sense{f' of {lemma!r}' * bool(lemma)} in the inventory{hint}"
        )

    def _sense_of(self, entry: Entry) -> Sense:
        number = 1 + sum(sense.pos == entry.pos for sense in self._own[entry.lemma])
        id_ = f"{entry.lemma}#{entry.pos}#{as_lemma(entry.sense)}"
        about = entry.definition, entry.examples, (entry.lemma,)
        sense = Sense(
            entry.sense,
            id_,
            entry.lemma,
            entry.pos,
            number,
            0,
            *about,
            is_label=True,
            is_ranked=False,
        )
        with at(entry.origin):
            return pooled(
                sense, [self._linked(name, entry) for name in entry.wordnet if self.has_links]
            )

    def _linked(self, name: str, entry: Entry) -> Sense:
        """It may be a sense of another word, as a trade's term is of a common one."""
        try:
            sense = self.base.sense(name, entry.lemma, entry.pos)
        except InputError:
            return self.base.known_sense(name)
        return sense if sense.known else self.base.known_sense(name)


class BareLabels(OwnSenses):
    """With no inventory, any label is a sense. `0` and `U` are labels like the rest."""

    has_tag_set = False

    def __init__(self, entries: Iterable[Entry], base: Inventory) -> None:
        super().__init__(entries, base)
        self.labels = ()

    def sense(self, written: str, lemma: str = "", pos: str = "") -> Sense:
        if means_no_sense(written):
            return NO_SENSE
        labelled = self._labelled.get(as_lemma(written), [])
        if fitting := [sense for sense in labelled if sense.lemma == lemma]:
            return fitting[0]
        key, number = labelled[0].key if labelled else written, len(self._own.get(lemma, ())) + 1
        return Sense(
            key, as_lemma(written), lemma, pos, number, linked=(), is_label=True, is_ranked=False
        )

    def _sense_of(self, entry: Entry) -> Sense:
        return replace(super()._sense_of(entry), synset=as_lemma(entry.sense))


def means_no_sense(label: str) -> bool:
    return is_no_target(label) or (
        len(label) > 3 and is_name(label) and parse_name(label) == NoSense()
    )
