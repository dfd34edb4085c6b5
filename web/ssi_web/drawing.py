"""The chains to draw: the strongest, for as long as the picture stays readable."""

import math
from collections.abc import Sequence
from typing import Any

from ssi import Sense
from ssi.methods.base import Run

_CHAINS_A_PAIR = 2


def semantic_graph(
    pairs: Sequence[tuple[Sense, Sense]], run: Run, most_nodes: int, most_chains: int
) -> dict[str, Any]:
    """The chains shown, and how many there are in all."""
    ends = {(a.synset, b.synset): (a, b) for a, b in pairs}
    totals = run.graph.connections(ends, run.grammar)

    def strength(pair: tuple[str, str], weight: int) -> float:
        return weight / math.sqrt(max(1, ends[pair][0].degree * ends[pair][1].degree))

    strongest = sorted(totals, key=lambda pair: (-strength(pair, totals[pair].weight), pair))
    found = run.graph.chains(strongest[:most_chains], run.grammar, _CHAINS_A_PAIR)
    # Every pair's best chain comes before any pair's second.
    ranked = sorted(
        (rank, -strength(pair, chain.weight), pair)
        for pair, chains in found.items()
        for rank, chain in enumerate(chains)
    )
    shown: list[dict[str, object]] = []
    nodes: set[str] = set()
    for rank, _, pair in ranked:
        chain = found[pair][rank]
        if len(shown) < most_chains and len(nodes.union(chain.nodes)) <= most_nodes:
            nodes.update(chain.nodes)
            shown.append(chain.between(*(sense.name for sense in ends[pair])).as_json())
    return {"chains": shown, "total": sum(connection.chains for connection in totals.values())}
