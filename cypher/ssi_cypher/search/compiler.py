"""A grammar, compiled to the Cypher that finds its chains.

One query serves a set of synsets. From each it walks every head and every tail that `halves.py`
asks for, joins those that meet, and keeps the paths that the grammar's automaton accepts. The text
depends on the grammar alone, so Neo4j plans it once; all else is a parameter.
"""

from functools import lru_cache
from textwrap import indent
from typing import Any, NamedTuple

from ssi.chains.chain import SIXTIETHS, WEIGHT_UNIT
from ssi.chains.grammar import Grammar
from ssi_cypher.schema import TYPES
from ssi_cypher.search.automaton import BOTH_WAYS, ONE_WAY, automaton
from ssi_cypher.search.batches import Batch
from ssi_cypher.search.halves import Half, halves


class Query(NamedTuple):
    text: str
    parameters: dict[str, Any]


_FIND = """\
UNWIND range(0, size($synsets) - 1) AS i
MATCH (n0:SsiSynset {{id: $synsets[i]}})
CALL (n0, i) {{
{branches}
}}
WITH middle, collect(head) AS heads, collect(tail) AS tails
WHERE size(heads) > 0 AND size(tails) > 0
UNWIND heads AS head
WITH head, tails, $wanted[head[0]] AS wanted, $fits[head[1]] AS fits
UNWIND [tail IN tails WHERE fits[tail[1]] AND wanted[tail[0]] = 1] AS tail
WITH head[0] AS i, tail[0] AS j, head[2..] + tail[2..] AS steps
WITH i, j, steps, $verdicts[reduce(state = $start, r IN steps | $moves[state][type(r)])] AS verdict
WHERE verdict = {one_way} OR verdict = {both_ways} AND i < j
WITH i, j, steps, [r IN steps[1..] | startNode(r)] AS inner
WITH i, j, steps, inner, [startNode(steps[0])] + inner + [endNode(steps[-1])] AS synsets
WHERE all(n IN inner WHERE n:SsiSynset AND single(m IN synsets WHERE m = n)){sources}
"""
_OWN_SOURCES = f"""
  AND all(r IN steps WHERE type(r) <> '{TYPES["related-to"]}'
    OR any(source IN r.sources WHERE NOT source IN $ignored))"""
_WEIGH = f"""\
WITH CASE WHEN i < j THEN [i, j] ELSE [j, i] END AS pair, i, steps, synsets,
  reduce(weight = {WEIGHT_UNIT} / size(steps), n IN inner | weight / n.degree) AS weight
"""
_TOTALS = f"""\
WITH pair, [count(*), sum({SIXTIETHS} / size(steps)), sum(weight)] AS totals
RETURN collect(pair + totals)"""
_CHAINS = """\
WITH pair, weight, [n IN synsets | n.id] AS ids, synsets, [r IN steps | type(r)] AS types
WITH pair, collect([weight, ids, synsets, types]) AS chains, collect(weight) AS weights
UNWIND [c IN chains WHERE $most IS NULL OR size([w IN weights WHERE w > c[0]]) < $most] AS chain
RETURN chain[0], chain[1], [n IN chain[2] | n.name], chain[3]"""


def totals_query(grammar: Grammar, batch: Batch) -> Query:
    """A list of rows: two places in `$synsets`, and the fields of their `Connection`."""
    text, parameters = _compile(grammar)
    return Query(text + _WEIGH + _TOTALS, parameters | batch.parameters())


def chains_query(grammar: Grammar, batch: Batch, most: int | None) -> Query:
    """Rows of weight, ids, names and types: each pair's `most` heaviest chains, ties included."""
    text, parameters = _compile(grammar)
    return Query(text + _WEIGH + _CHAINS, parameters | batch.parameters() | {"most": most})


@lru_cache(maxsize=32)
def _compile(grammar: Grammar) -> Query:
    # A row passes through every UNION after its own, so the busiest halves come last.
    walked, fits = halves(grammar)
    branches = [_branch(number, half) for number, half in enumerate(walked)]
    text = _FIND.format(
        branches=_union(branches),
        one_way=ONE_WAY,
        both_ways=BOTH_WAYS,
        sources=_OWN_SOURCES if grammar.ignored_sources else "",
    )
    fixed = {"fits": fits, "ignored": sorted(grammar.ignored_sources)}
    return Query(text, automaton(grammar)._asdict() | fixed)


def _branch(number: int, half: Half) -> str:
    """Each walk as `[its synset, its kind of half, its steps in the chain's order…]`."""
    step = (
        "MATCH (n{0})-[r{1}:{2}]->(n{1})\n"
        if half.forwards
        else "MATCH (n{0})<-[r{1}:{2}]-(n{1})\n"
    )
    matches = [step.format(k, k + 1, "|".join(types)) for k, types in enumerate(half.types)]
    steps = [f"r{k + 1}" for k in range(len(matches))][:: 1 if half.forwards else -1]
    walk = f"[{', '.join(['i', str(number), *steps])}]"
    head, tail = (walk, "null") if half.forwards else ("null", walk)
    return f"{''.join(matches)}RETURN n{len(matches)} AS middle, {head} AS head, {tail} AS tail"


def _union(queries: list[str]) -> str:
    return indent("\nUNION ALL\n".join(queries), "  ")
