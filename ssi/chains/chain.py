"""Chains: the papers' semantic interconnections."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby, product, starmap
from operator import itemgetter
from typing import NamedTuple

from ssi.chains.grammar import reverse
from ssi.chains.relations import PHRASES

Pair = tuple[str, str]
"""Two synset ids."""

SIXTIETHS = 60
"""1/length is a whole number of sixtieths, for every length allowed."""
WEIGHT_UNIT = 10**15
"""Weights are summed as whole numbers, so that the order of summing changes no result."""


class Pairs:
    """Many pairs, in blocks: each has some synsets, and the others that each of those is paired with."""

    def __init__(self, blocks: Iterable[tuple[Collection[str], Collection[str]]]) -> None:
        self.blocks = [(these, those) for these, those in blocks if these and those]

    @classmethod
    def of(cls, pairs: Iterable[Pair]) -> "Pairs":
        if isinstance(pairs, Pairs):
            return pairs
        runs = groupby(dict.fromkeys(pairs), key=itemgetter(0))
        return cls(([first], [other for _, other in run]) for first, run in runs)

    def __iter__(self) -> Iterator[Pair]:
        return chain.from_iterable(starmap(product, self.blocks))


class Connection(NamedTuple):
    """What all the chains between two synsets add up to."""

    chains: int
    closeness: int
    """Σ 1/length, in sixtieths."""
    weight: int
    """Σ 1/length × ∏ 1/degree(inner synset), in `WEIGHT_UNIT`s."""


@dataclass(frozen=True, slots=True)
class Chain:
    nodes: tuple[str, ...]
    """Synset ids, from one end to the other."""
    names: tuple[str, ...]
    """The same synsets, as `smell#n#1`."""
    relations: tuple[str, ...]
    """The step from each node to the next. `has-kind` is `kind-of` read backwards."""
    weight: int
    """1/length × ∏ 1/degree(inner synset), in `WEIGHT_UNIT`s."""
    nearby: bool = False
    """Whether it ends at a word of another sentence."""

    @property
    def is_direct(self) -> bool:
        """Whether it is a single step to a word of the same sentence."""
        return self.length == 1 and not self.nearby

    @property
    def length(self) -> int:
        return len(self.relations)

    def reversed(self) -> "Chain":
        return Chain(self.nodes[::-1], self.names[::-1], reverse(self.relations), self.weight)

    def between(self, first: str, last: str) -> "Chain":
        """With its ends under the user's own words, not their synsets' first lemmas."""
        return replace(self, names=(first, *self.names[1:-1], last))

    def in_words(self) -> str:
        """'chassis is a kind of frame, which is part of …'."""
        words = [name.rsplit("#", 2)[0].replace("_", " ") for name in self.names]
        steps = (f"{PHRASES[r]} {word}" for r, word in zip(self.relations, words[1:], strict=True))
        return f"{words[0]} " + ", which ".join(steps) + ", in a nearby sentence" * self.nearby

    def __str__(self) -> str:
        steps = zip(self.relations, self.names[1:], strict=True)
        return self.names[0] + "".join(f" -{relation}-> {name}" for relation, name in steps)
