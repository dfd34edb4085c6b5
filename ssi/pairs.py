"""The store of sense pairs and their chains (Navigli 2006, section 3.1), filled lazily."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ssi.cache import Store
from ssi.chains import Chain, Connection, Pair
from ssi.grammar import Grammar
from ssi.graph import Interconnections
from ssi.version import VERSION

T = TypeVar("T")


class StoredPairs:
    """A graph's interconnections, computed once for each grammar and each stamp of the lexicon."""

    def __init__(self, graph: Interconnections, folder: Path, stamp: str) -> None:
        self.graph = graph
        self._store = cache(lambda *scope: Store(folder, VERSION, stamp, *scope))

    def connections(self, pairs: Iterable[Pair], grammar: Grammar) -> dict[Pair, Connection]:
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
            pack=lambda chains: list(map(Chain.packed, chains)),
            unpack=lambda stored: list(map(Chain.unpacked, stored)),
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
    keys = {pair: _number(pair[0]) << 30 | _number(pair[1]) for pair in pairs}
    stored = store.get(keys.values())
    if symmetric:
        turned = store.get([_turned(key) for key in keys.values() if key not in stored])
        stored.update((_turned(key), value) for key, value in turned.items())
    missing = [pair for pair, key in keys.items() if key not in stored]
    found = compute(missing)
    store.put({keys[pair]: pack(found[pair]) if pair in found else None for pair in missing})
    return found | {pair: unpack(value) for pair, key in keys.items() if (value := stored.get(key))}


@cache
def _number(synset: str) -> int:
    return int(synset[:-2]) * 4 + "nvar".index(synset[-1])


def _turned(key: int) -> int:
    return (key & (1 << 30) - 1) << 30 | key >> 30
