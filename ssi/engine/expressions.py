"""Whether "hot dog" is a sausage here, or a dog that is hot: an expression against its parts."""

import math
from dataclasses import replace
from statistics import fmean

from ssi.corpus.documents import Corpus
from ssi.corpus.panel import Panel
from ssi.corpus.queries import numbered, readings
from ssi.engine.adjudicator import Adjudicator
from ssi.engine.resources import Resources
from ssi.language.prose import prose_of
from ssi.language.sentences import Sentence, Token
from ssi.language.words import tokenise
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Senses
from ssi.methods.settings import Settings
from ssi.targets.suggestions import Candidate

_RIVALS = 3
"""The head's commonest senses."""


def parts_of(sentence: Sentence, token: Token, inventory: Inventory) -> list[Token]:
    """The words of an expression, each in its commonest reading; none, for a single word."""
    spans = tokenise(prose_of(sentence.text), token.start, token.end) if "_" in token.lemma else []
    if len(spans) < 2:
        return []
    head, parts = spans[0 if token.tag == "v" else -1], []
    for start, end in spans:
        if found := readings(sentence.text[start:end], inventory):
            pos = token.tag if (start, end) == head and token.tag in found else next(iter(found))
            # The adverbs and short words inside an expression are particles and prepositions.
            is_content = (start, end) == head or (pos != "r" and end - start > 2)
            parts.append(Token(start, end, found[pos], pos) if is_content else Token(start, end))
    return parts


def chances_of_expressions(
    sentences: list[Sentence], inventory: Inventory, settings: Settings, resources: Resources
) -> dict[tuple[Sentence, Token], float]:
    """For each doubtful expression: its senses and its head's compete for the context's support."""
    heads = {
        (sentence, token): head
        for sentence in sentences
        for token in sentence.tokens
        if token.tag and (head := _rival_head(sentence, token, inventory))
    }
    if not heads:
        return {}
    doubtful = dict.fromkeys(sentence for sentence, _ in heads)
    ids = {(s, token): id_ for s in doubtful for id_, token in numbered(s) if token.tag}
    trial = [
        replace(s, tokens=[replace(t, item=ids[s, t]) for t in s.tokens if t.tag]) for s in doubtful
    ]
    panel = Panel.of(Corpus(trial), inventory)
    items = {item.id: item for item in panel.items()}
    for key, head in heads.items():
        item = items[ids[key]]
        item.senses = Senses(item.senses + inventory.senses(head.lemma, head.tag)[:_RIVALS])
    trial_settings = settings.using(method="combined", chains=False, all_senses=True)
    adjudicator = Adjudicator(panel, trial_settings, resources)
    candidates = {d.item.id: d.candidates for d in adjudicator.settle_each(panel.contexts)}
    return {key: _chance(key, head, candidates[ids[key]], inventory) for key, head in heads.items()}


def _rival_head(sentence: Sentence, token: Token, inventory: Inventory) -> Token | None:
    """None where the expression is known to be in use, or is only a kind of its head."""
    senses, parts = inventory.senses(token.lemma, token.tag), parts_of(sentence, token, inventory)
    content = [part for part in parts if part.tag]
    if len(content) < 2 or any(sense.count for sense in senses):
        return None
    head = content[0 if token.tag == "v" else -1]
    words = (sense.gloss[a:b].lower() for sense in senses for a, b in tokenise(sense.gloss))
    defining = {form for word in words for form in inventory.base_forms(word, head.tag)}
    return head if head.tag == token.tag and head.lemma not in defining else None


def _chance(
    expression: tuple[Sentence, Token],
    head: Token,
    candidates: list[Candidate],
    inventory: Inventory,
) -> float:
    """Even odds before the context, unless the expression needs a rarer lemma, as `saw` for `see`."""
    token = expression[1]

    def support(lemma: str) -> float:
        own = (c.evidence for c in candidates if c.sense.lemma == lemma)
        odds = [math.exp(sum(v for kind, v in e.items() if kind != "frequency")) for e in own]
        return fmean(odds or [1])

    def uses(lemma: str) -> int:
        return 1 + sum(sense.count for sense in inventory.senses(lemma, head.tag))

    own_head = token.lemma.split("_")[0 if token.tag == "v" else -1]
    odds = min(1, uses(own_head) / uses(head.lemma)) * support(token.lemma) / support(head.lemma)
    return odds / (1 + odds)
