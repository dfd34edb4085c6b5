"""The pairs that are asked about, in batches that each make one query."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import numpy as np

from ssi.chains.chain import Pair, Pairs
from ssi.chains.grammar import Grammar

_SYNSETS_A_QUERY = {1: 1_200, 2: 1_200, 3: 400, 4: 120, 5: 45}
"""By the longest chain. More would share more walks, but join more halves that nobody asked about."""

Block = tuple[Collection[str], Collection[str]]


class Batch:
    def __init__(self, blocks: list[Block], synsets: set[str], prefix: str) -> None:
        """`prefix` is what the synsets' ids start with in the graph."""
        self.synsets, self._prefix = sorted(synsets), prefix
        self.place = {id_: k for k, id_ in enumerate(self.synsets)}
        self.asked = np.zeros((len(synsets), len(synsets)), bool)
        """Whether each synset is asked about with each, in that order."""
        for these, those in blocks:
            self.asked[[[self.place[a]] for a in these], [self.place[b] for b in those]] = True
        np.fill_diagonal(self.asked, False)

    def __contains__(self, pair: Pair) -> bool:
        return bool(self.asked[self.place[pair[0]], self.place[pair[1]]])

    def parameters(self) -> dict[str, Any]:
        """The table goes as a byte for each two synsets, which costs nothing to send or to read."""
        wanted = [row.tobytes() for row in self.asked | self.asked.T]
        return {"synsets": [self._prefix + id_ for id_ in self.synsets], "wanted": wanted}


def batches(pairs: Iterable[Pair], grammar: Grammar, prefix: str) -> Iterator[Batch]:
    """Runs of pairs that name few synsets. Callers list pairs in the order of the text."""
    blocks: list[Block] = []
    synsets: set[str] = set()
    for these, those in Pairs.of(pairs).blocks if grammar.words else ():
        named = {*these, *those}
        # The words of one long sentence share their context, and stay together.
        is_full = len(synsets) >= _SYNSETS_A_QUERY[grammar.longest]
        if is_full and len(named - synsets) > len(named) / 10:
            yield Batch(blocks, synsets, prefix)
            blocks, synsets = [], set()
        blocks.append((these, those))
        synsets |= named
    if blocks:
        yield Batch(blocks, synsets, prefix)
