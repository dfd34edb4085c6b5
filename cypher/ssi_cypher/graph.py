"""The core's `Graph`, answered by Neo4j."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import Any, Self

import neo4j

from ssi.chains.chain import Chain, Connection, Pair
from ssi.chains.grammar import Grammar
from ssi.language.words import as_lemma
from ssi.lexicon.base import WORDNET, Edition, SenseNames
from ssi.lexicon.senses import Sense
from ssi.support.errors import GraphError
from ssi_cypher.database import Database, Row
from ssi_cypher.lexicon_state import added_lexicons, find_lexicon, lexicon_state
from ssi_cypher.schema import RELATION_OF_TYPE, TYPES, in_lexicon, prefix
from ssi_cypher.search.batches import batches
from ssi_cypher.search.compiler import chains_query, totals_query
from ssi_cypher.search.readable import pasteable_query

# Many rows come faster as one list than as records.
_SENSES = """WHERE sense.lexicon IS NULL
RETURN collect([sense.key, synset.id, sense.lemma, sense.pos, sense.number, sense.count,
    synset.gloss, synset.examples, synset.lemmas, synset.degree])"""
# What a sense on a borrowed synset says of it comes before what WordNet does.
_ADDED_SENSES = """WHERE sense.lexicon = $lexicon
RETURN collect([sense.id, synset.id, sense.lemma, sense.pos, sense.number, sense.count,
    coalesce(sense.gloss, synset.gloss), coalesce(sense.examples, synset.examples),
    coalesce(sense.lemmas, synset.lemmas), synset.degree] + sense.concept)"""


class Neo4jGraph:
    """One lexicon and its chains, in a Neo4j that `ssi load` has filled. It only reads."""

    lexicon = ""
    """The id of the lexicon that it answers for; empty for WordNet 3.0."""
    synsets_of = ""
    """That of the lexicon whose synsets the chains run through."""

    def __init__(self, driver: neo4j.Driver, database: str | None = None) -> None:
        self.database = Database(driver, database)

    def lexicons(self) -> list[Edition]:
        return [added.edition for added in added_lexicons(self.database).values()]

    def using(self, lexicon: str) -> Self:
        chosen = copy(self)
        chosen.lexicon = chosen.synsets_of = ""
        if lexicon not in (WORDNET, f"{WORDNET}:3.0"):
            edition = find_lexicon(self.database, lexicon).edition
            chosen.lexicon, chosen.synsets_of = edition.id, "" if edition.borrows else edition.id
        return chosen

    def edition(self) -> Edition:
        state = (
            added_lexicons(self.database).get(self.lexicon)
            if self.lexicon
            else lexicon_state(self.database)
        )
        if state is None:
            what = f"no longer {self.lexicon}" if self.lexicon else "no lexicon"
            raise GraphError(f"this Neo4j holds {what}; `ssi load` puts it there")
        if not state.whole:
            what = f"the lexicon {self.lexicon}".strip()
            raise GraphError(f"{what} in this Neo4j is incomplete; `ssi load` finishes it")
        return state.edition

    def senses(self, lemmas: Iterable[str]) -> dict[str, list[Sense]]:
        senses = self._senses(
            "UNWIND $wanted AS lemma MATCH (sense:SsiSense {lemma: lemma})"
            "-[:IN_SYNSET]->(synset:SsiSynset)",
            lemmas,
        )
        found = defaultdict(list)
        for sense in sorted(senses, key=lambda s: ("nvar".index(s.pos), s.number)):
            found[sense.lemma].append(sense)
        return dict(found)

    def members(self, synsets: Iterable[str]) -> dict[str, list[Sense]]:
        senses = self._senses(
            "UNWIND $wanted AS id MATCH (synset:SsiSynset {id: id})<-[:IN_SYNSET]-(sense:SsiSense)",
            map(self._stored, synsets),
        )
        found = defaultdict(list)
        for sense in sorted(senses, key=_place_in_synset):
            found[sense.synset].append(sense)
        return dict(found)

    def sense_names(self) -> list[SenseNames]:
        [(rows,)] = self.database.read(
            "MATCH (s:SsiSense {lexicon: $lexicon}) RETURN collect([s.lemma, s.id] + s.concept[..3])",
            lexicon=self.lexicon,
        )
        return list(map(SenseNames._make, rows))

    def synset_ids(self) -> list[str]:
        [(ids,)] = self.database.read(
            f"MATCH (n:SsiSynset) WHERE {in_lexicon('n')} RETURN collect(n.id)",
            lexicon=self.synsets_of,
        )
        return list(map(self._own, ids))

    def ambiguous_lemmas(self) -> list[str]:
        """Those with several senses in one part of speech, the commonest first."""
        [(lemmas,)] = self.database.read(
            f"""MATCH (s:SsiSense) WHERE {in_lexicon("s")}
            WITH s.lemma AS lemma, s.pos AS pos, count(*) AS senses, sum(s.count) AS uses
            WHERE senses > 1 WITH lemma, sum(uses) AS uses ORDER BY uses DESC, lemma
            RETURN collect(lemma)""",
            lexicon=self.lexicon,
        )
        return list(lemmas)

    def irregular_forms(self) -> dict[tuple[str, str], list[str]]:
        [(forms,)] = self.database.read(
            f"MATCH (f:SsiForm) WHERE {in_lexicon('f')} RETURN collect([f.form, f.pos, f.lemmas])",
            lexicon=self.lexicon,
        )
        return {(form, pos): lemmas for form, pos, lemmas in forms}

    def connections(self, pairs: Iterable[Pair], grammar: Grammar) -> dict[Pair, Connection]:
        found = {}
        for batch in batches(pairs, grammar, prefix(self.synsets_of)):
            text, parameters = totals_query(grammar, batch)
            [(rows,)] = self.database.read(text, **parameters)
            ids, is_asked = batch.synsets, batch.asked.item
            for i, j, chains, closeness, weight in rows:
                if is_asked(i, j):
                    found[ids[i], ids[j]] = Connection(chains, closeness, weight)
                if is_asked(j, i):
                    found[ids[j], ids[i]] = Connection(chains, closeness, weight)
        return found

    def chains(
        self, pairs: Iterable[Pair], grammar: Grammar, most: int | None = None
    ) -> dict[Pair, list[Chain]]:
        found = defaultdict(list)
        for batch in batches(pairs, grammar, prefix(self.synsets_of)):
            text, parameters = chains_query(grammar, batch, most)
            for walked in self._in_own_words(self.database.read(text, **parameters)):
                for chain in walked, walked.reversed():
                    if (pair := (chain.nodes[0], chain.nodes[-1])) in batch:
                        found[pair].append(chain)
        return {
            pair: sorted(chains, key=lambda c: (-c.weight, c.nodes, c.relations))[:most]
            for pair, chains in found.items()
        }

    def neighbours(
        self, relations: Collection[str], ignored: Collection[str]
    ) -> dict[str, list[str]]:
        rows = self.database.read(
            f"""MATCH (a:SsiSynset) WHERE {in_lexicon("a")} OR a.lexicon = $own
            RETURN a.id, [(a)-[r:{"|".join(TYPES[name] for name in relations)}]->(b:SsiSynset)
                WHERE r.sources IS NULL OR any(s IN r.sources WHERE NOT s IN $ignored) | b.id]""",
            ignored=list(ignored),
            lexicon=self.synsets_of,
            own=self.lexicon,
        )
        return {self._own(id_): list(map(self._own, near)) for id_, near in rows}

    def cypher(self, pairs: Iterable[Pair], grammar: Grammar) -> str:
        """The query behind `chains`, ready to paste into Neo4j Browser."""
        return pasteable_query(grammar, [(self._stored(a), self._stored(b)) for a, b in pairs])

    def _stored(self, synset: str) -> str:
        return prefix(self.synsets_of) + synset

    def _own(self, stored: str) -> str:
        return stored.removeprefix(prefix(self.synsets_of))

    def _senses(self, match: str, wanted: Iterable[str]) -> Iterator[Sense]:
        query = f"{match} {_ADDED_SENSES if self.lexicon else _SENSES}"
        [(rows,)] = self.database.read(query, wanted=list(set(wanted)), lexicon=self.lexicon)
        for key, synset, lemma, pos, number, count, gloss, examples, lemmas, *rest in rows:
            fields: list[Any] = [key, self._own(synset), lemma, pos, number, count, gloss]
            fields += [tuple(examples), tuple(lemmas), *rest]
            sense = Sense(*fields)
            yield sense if self.lexicon == self.synsets_of else replace(sense, is_ranked=False)

    def _in_own_words(self, rows: list[Row]) -> list[Chain]:
        """A borrowed synset keeps its English name only where the lexicon has no word for it."""
        chains = [replace(c, nodes=tuple(map(self._own, c.nodes))) for c in map(_chain, rows)]
        if self.lexicon == self.synsets_of:
            return chains
        members = self.members(node for chain in chains for node in chain.nodes)
        own = {synset: senses[0].name for synset, senses in members.items()}
        return [replace(c, names=tuple(map(own.get, c.nodes, c.names))) for c in chains]


def _place_in_synset(sense: Sense) -> int:
    return list(map(as_lemma, sense.synonyms)).index(as_lemma(sense.lemma))


def _chain(row: Row) -> Chain:
    weight, ids, names, types = row
    relations = tuple(RELATION_OF_TYPE[type_] for type_ in types)
    return Chain(tuple(ids), tuple(map(_in_notation, names)), relations, weight)


def _in_notation(name: str) -> str:
    lemma, pos, number = name.rsplit(".", 2)
    return f"{lemma}#{pos.replace('s', 'a')}#{int(number)}"
