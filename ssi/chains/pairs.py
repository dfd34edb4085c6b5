"""The store of sense pairs and their chains (Navigli 2006, section 3.1), filled lazily."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ssi.chains.chain import Chain, Connection, Pair
from ssi.chains.grammar import Grammar
from ssi.chains.search import ChainSearch
from ssi.support.cache import Store, text_key
from ssi.support.version import VERSION

T = TypeVar("T")
_NOT_WORTH_STORING = 2
"""Chains of so few steps are found faster than they are looked up."""


class StoredPairs:
    """A graph's interconnections, computed once for each grammar and each stamp of the lexicon."""

    def __init__(self, graph: ChainSearch, folder: Path, stamp: str) -> None:
        self.graph = graph
        self._store = cache(lambda *scope: Store(folder, VERSION, stamp, *scope))

    def connections(self, pairs: Iterable[Pair], grammar: Grammar) -> dict[Pair, Connection]:
        if grammar.longest <= _NOT_WORTH_STORING:
            return self.graph.connections(pairs, grammar)
        return _through(
            self._store("connections", grammar.digest),
            pairs,
            compute=lambda missing: self.graph.connections(missing, grammar),
            pack=list,
            unpack=Connection._make,
            symmetric=True,
        )

    def chains(
        self, pairs: Iterable[Pair], grammar: Grammar, most: int | None = None
    ) -> dict[Pair, list[Chain]]:
        return _through(
            self._store("chains", grammar.digest, most),
            pairs,
            compute=lambda missing: self.graph.chains(missing, grammar, most),
            pack=msgspec.to_builtins,
            unpack=lambda stored: msgspec.convert(stored, list[Chain]),
        )

    def neighbours(
        self, relations: Collection[str], ignored: Collection[str]
    ) -> dict[str, list[str]]:
        return self.graph.neighbours(relations, ignored)


def _through(
    store: Store,
    pairs: Iterable[Pair],
    compute: Callable[[list[Pair]], dict[Pair, T]],
    pack: Callable[[T], Any],
    unpack: Callable[[Any], T],
    symmetric: bool = False,
) -> dict[Pair, T]:
    """A pair with no chains is stored too, as null."""
    keys = {p: text_key("\t".join(sorted(p) if symmetric else p)) for p in dict.fromkeys(pairs)}
    stored = store.get(set(keys.values()))
    missing = [pair for pair, key in keys.items() if key not in stored]
    found = compute(missing)
    store.put({keys[pair]: pack(found[pair]) if pair in found else None for pair in missing})
    return found | {pair: unpack(value) for pair, key in keys.items() if (value := stored.get(key))}
