"""The chains that a decision shows. They are fetched last, and only where an output has room."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from ssi.chains.chain import Chain
from ssi.language.sentences import Sentence, packed
from ssi.language.words import as_lemma, tokenise
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Sense
from ssi.methods.base import CHAINS_SHOWN, Method, Shown
from ssi.targets.suggestions import Candidate, Suggestion
from ssi.targets.target import Target


def fetch_chains(method: Method, suggestions: Iterable[tuple[Target, Suggestion]]) -> None:
    def placed(chain: Chain, anchor: Sense, item: Target) -> Chain:
        elsewhere = _is_elsewhere(anchor, item.sentence, method.run.sources.inventory)
        return replace(chain, nearby=elsewhere)

    anchored: dict[Shown, list[tuple[Target, Suggestion, Candidate]]] = defaultdict(list)
    for item, suggestion in suggestions:
        for candidate in filter(_is_unexplained, suggestion.shown):
            if method.has_reasons(item, suggestion, candidate, direct=True):
                anchored[method.shown(item)].append((item, suggestion, candidate))
            else:  # the review page draws them under "All the evidence"
                candidate.anchors = candidate.anchors[:CHAINS_SHOWN]
    for (grammar, least), candidates in anchored.items():
        pairs = [pair for *_, candidate in candidates for pair in candidate.pairs()]
        found = method.graph.chains(pairs, grammar, most=1)
        for item, suggestion, candidate in candidates:
            chains = [
                (anchor, placed(chain.between(candidate.sense.name, anchor.name), anchor, item))
                for anchor, pair in zip(candidate.anchors, candidate.pairs(), strict=True)
                for chain in found.get(pair, ())
                if chain.weight >= least
            ]
            chains.sort(key=lambda both: both[1].nearby)
            reasons = [
                (anchor, chain)
                for anchor, chain in chains
                if method.has_reasons(item, suggestion, candidate, chain.is_direct)
            ]
            candidate.anchors = tuple(anchor for anchor, _ in (reasons or chains)[:CHAINS_SHOWN])
            candidate.chains = tuple(chain for _, chain in reasons[:CHAINS_SHOWN])


def _is_unexplained(candidate: Candidate) -> bool:
    return bool(candidate.anchors) and not candidate.chains


def _is_elsewhere(anchor: Sense, sentence: Sentence, inventory: Inventory) -> bool:
    """A reader should not search the sentence for a word that is not in it."""
    words = (as_lemma(sentence.text[start:end]) for start, end in tokenise(sentence.text))
    lemmas = {form for word in words for form in inventory.base_forms(word, anchor.pos)}
    lemmas |= {as_lemma(token.lemma) for token in sentence.tokens}
    names = (anchor.lemma, *map(as_lemma, anchor.synonyms))
    here = any(name in lemmas or {*name.split("_")} <= lemmas for name in names)
    return not (here or packed(anchor.lemma) in packed(sentence.text))
