"""The chains to draw: the strongest, for as long as the picture stays readable."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import structs

from ssi import Grammar, Sense
from ssi.chains.search import ChainSearch
from ssi.corpus.records import ChainRecord
from ssi.lexicon.base import Lexicon

_CHAINS_A_PAIR = 2


def semantic_graph(
    pairs: Sequence[tuple[Sense, Sense]],
    search: ChainSearch,
    lexicon: Lexicon,
    grammar: Grammar,
    most_nodes: int,
    most_chains: int,
    least_weight: int = 0,
) -> dict[str, Any]:
    """The chains shown, the glosses of their synsets, and how many chains there are in all."""
    ends = {(a.synset, b.synset): (a, b) for a, b in pairs}
    totals = search.connections(ends, grammar)

    def strength(pair: tuple[str, str], weight: int) -> float:
        return weight / math.sqrt(max(1, ends[pair][0].degree * ends[pair][1].degree))

    strongest = sorted(totals, key=lambda pair: (-strength(pair, totals[pair].weight), pair))
    found = search.chains(strongest[:most_chains], grammar, _CHAINS_A_PAIR)
    # Every pair's best chain comes before any pair's second.
    ranked = sorted(
        (rank, -strength(pair, chain.weight), pair)
        for pair, chains in found.items()
        for rank, chain in enumerate(chains)
        if chain.weight >= least_weight
    )
    shown: list[dict[str, object]] = []
    nodes: set[str] = set()
    for rank, _, pair in ranked:
        chain = found[pair][rank]
        if len(shown) < most_chains and len(nodes.union(chain.nodes)) <= most_nodes:
            nodes.update(chain.nodes)
            named = chain.between(*(sense.name for sense in ends[pair]))
            shown.append(structs.asdict(ChainRecord.of(named)))
    glosses = (
        {id_: senses[0].gloss for id_, senses in lexicon.members(nodes).items()} if nodes else {}
    )
    total = sum(connection.chains for connection in totals.values())
    return {"chains": shown, "glosses": glosses, "total": total}
