"""Coarse senses: a word's senses in one cluster are one answer, and pool their evidence."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ssi.lexicon.inventory import Inventory
from ssi.lexicon.own_senses import pooled
from ssi.lexicon.senses import Sense
from ssi.lexicon.wordnet_naming import supersense_of
from ssi.support.errors import InputError, at

SUPERSENSE = "supersense"
_GLOSSES = 4


class Clustered(NamedTuple):
    """A row of a table of clusters."""

    sense: str
    entry: str
    homonym: str = ""
    origin: str = "the clusters"


def places(rows: Sequence[Clustered], inventory: Inventory) -> dict[str, tuple[str, str]]:
    """Each sense's homonym and entry, by its key."""
    inventory.fetch_named(row.sense for row in rows)
    found: dict[str, tuple[str, str]] = {}
    for row in rows:
        with at(row.origin):
            sense, place = inventory.sense(row.sense), (row.homonym.casefold(), row.entry)
        if found.setdefault(sense.key, place) != place:
            raise InputError(f"{row.origin}: {row.sense} is in another cluster too")
    return found


class CoarseSenses:
    """A sense keeps its key, and shares its synset with the others of its cluster."""

    def __init__(self, clusters: Sequence[Clustered] | str, base: Inventory) -> None:
        self.base, self.labels = base, base.naming.labels
        self._places = None if isinstance(clusters, str) else places(clusters, base)
        self._coarse: dict[str, dict[str, Sense]] = {}

    def senses(self, lemma: str) -> list[Sense]:
        """The first of each cluster."""
        first: dict[str, Sense] = {}
        for sense in self._of_word(lemma).values():
            first.setdefault(sense.synset, sense)
        return list(first.values())

    def lemmas_in(self, names: Iterable[str]) -> Iterable[str]:
        return self.base.naming.lemmas_in(names)

    def sense(self, written: str, lemma: str = "", pos: str = "") -> Sense:
        fine = self.base.sense(written, lemma, pos)
        coarse = self._of_word(lemma).get(fine.synset) or self._of_word(fine.lemma).get(fine.synset)
        return replace(coarse, key=fine.key, lemma=fine.lemma) if coarse else fine

    def _of_word(self, lemma: str) -> dict[str, Sense]:
        """By the synset that each has in the lexicon."""
        if lemma not in self._coarse:
            senses, groups = self.base.senses(lemma), defaultdict(list)
            for sense in senses:
                groups[self._cluster(sense)].append(sense)
            self._coarse[lemma] = {
                s.synset: self._pooled(s, groups[self._cluster(s)]) for s in senses
            }
        return self._coarse[lemma]

    def _cluster(self, sense: Sense) -> str:
        if self._places is not None:
            place = self._places.get(sense.key)
            return f"{sense.lemma}#{sense.pos}#{'#'.join(place)}" if place else ""
        is_wordnets = not (self.base.edition.id or sense.is_label)
        return supersense_of(sense.key) if is_wordnets else sense.supersense

    def _pooled(self, sense: Sense, members: list[Sense]) -> Sense:
        if not (cluster := self._cluster(sense)) or len(members) < 2:
            return replace(sense, cluster=cluster)
        glosses = list(dict.fromkeys(filter(None, (s.gloss for s in (sense, *members)))))
        id_, gloss = f"{sense.lemma}/{sense.pos}/{cluster}", "; or ".join(glosses[:_GLOSSES])
        return replace(pooled(sense, members), synset=id_, gloss=gloss, cluster=cluster)
