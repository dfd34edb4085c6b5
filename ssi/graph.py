"""All that the core asks of a graph. `ssi_cypher.Neo4jGraph` answers it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from ssi.chains import Chain, Connection, Pair
from ssi.grammar import Grammar
from ssi.senses import Sense


@dataclass(frozen=True)
class Edition:
    """What a graph holds."""

    wordnet: str
    collocations: Mapping[str, str]
    """Each source's name, and a digest of its pairs."""
    stamp: str
    """Renewed by every change."""
    edited: bool = False
    """Changed by hand, so that only the stamp identifies it."""


class Lexicon(Protocol):
    def edition(self) -> Edition: ...

    def senses(self, lemmas: Iterable[str]) -> dict[str, list[Sense]]:
        """The senses of each known lemma, by part of speech and number."""

    def members(self, synsets: Iterable[str]) -> dict[str, list[Sense]]:
        """The senses in each known synset, its first lemma's first."""

    def irregular_forms(self) -> dict[tuple[str, str], list[str]]:
        """Lemmas by form and part of speech: `("geese", "n")` gives `goose`."""


class Interconnections(Protocol):
    def connections(self, pairs: Iterable[Pair], grammar: Grammar) -> dict[Pair, Connection]:
        """The totals of each pair that has any chain."""

    def chains(
        self, pairs: Iterable[Pair], grammar: Grammar, most: int | None = None
    ) -> dict[Pair, list[Chain]]:
        """The chains of each pair that has any, heaviest first, from its first synset on."""

    def neighbours(
        self, relations: Collection[str], ignored: Collection[str]
    ) -> dict[str, list[str]]:
        """Where one step leads from every synset, leaving out the ignored collocation sources."""


class Graph(Lexicon, Interconnections, Protocol):
    """Both together."""
