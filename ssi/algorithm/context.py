"""The semantic context C of a sentence (Navigli 2008, sections 3 and 4)."""

from collections.abc import Iterator, Mapping

from ssi.chains.chain import Connection, Pair
from ssi.lexicon.senses import Sense, in_proportion
from ssi.support.errors import LimitError
from ssi.targets.contexts import Context
from ssi.targets.suggestions import from_answers
from ssi.targets.target import Target

MAX_PAIRS = 2_000_000
"""Of a candidate and a context sense, in one sentence."""


class SemanticContext:
    """Agreed senses are fixed. A word in W keeps all its candidates in C until one is chosen."""

    def __init__(self, context: Context, disambiguate: bool = False) -> None:
        self.context = context
        self.suggestions = {item: from_answers(item) for item in context.items}
        self.open: dict[Target, list[Sense]] = {}
        """W, the words yet to be settled, each with its candidates."""
        self.shares: dict[Target, dict[Sense, float]] = {}
        """Each word's senses in C, with their shares of its votes."""
        for item in context.items:
            self.shares[item] = shares_of(item, disambiguate)
            if self.shares[item] and not (item.known or item.shared):
                self.open[item] = list(self.shares[item])
        candidates = {sense.synset for senses in self.open.values() for sense in senses}
        senses = {sense.synset for shares in self.shares.values() for sense in shares}
        if len(candidates) * len(senses) > MAX_PAIRS:
            raise LimitError(
                f"sentence {context.sentence.id} has over {MAX_PAIRS:,} pairs of senses to "
                "compare; split it"
            )

    def around(self, item: Target) -> dict[str, Sense]:
        """C \\ Senses(w), by synset."""
        own = own_synsets(item)
        return {
            sense.synset: sense
            for shares in self.shares.values()
            for sense in shares
            if sense.known and sense.synset not in own
        }

    def pairs(self) -> Iterator[Pair]:
        """Every candidate with every sense around it."""
        for item, candidates in self.open.items():
            around = self.around(item)
            yield from ((s.synset, other) for s in candidates if s.known for other in around)

    def links(
        self, item: Target, sense: Sense, found: Mapping[Pair, Connection]
    ) -> dict[Sense, Connection]:
        """IC(s, s'), for each s' around the word that has any."""
        around = self.around(item).items()
        return {other: link for id_, other in around if (link := found.get((sense.synset, id_)))}

    def fix(self, item: Target, sense: Sense) -> None:
        """C ← C \\ Senses(w) ∪ {ŝ}, and w leaves W."""
        self.shares[item] = {sense: 1.0}
        del self.open[item]


def shares_of(item: Target, disambiguate: bool) -> dict[Sense, float]:
    """What a word brings to C before the iteration starts."""
    if (settled := item.settled) or item.known:
        return dict.fromkeys(settled, 1 / max(1, len(settled)))
    if item.answers:
        return in_proportion(item.votes)
    return item.senses.shares if disambiguate else {}


def own_synsets(item: Target) -> set[str]:
    return item.senses.synsets | {sense.synset for sense in (*item.chosen, *item.settled)}
