"""How like the sentence each sense's dictionary entry is, to a sentence model.

The model reads each once. Two cosines are taken: the word in its sentence against the definition
in its entry, and the whole sentence against the whole entry. Half of the bare word's cosine is
taken off the first, since an entry that repeats the word, as "any cone-shaped artifact" does, is like
any use of it.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ssi.evidence.base import Measure, Question, Reader, Sources
from ssi.evidence.cases import Found
from ssi.evidence.hand_set import BARE_WORD, EXAMPLES, WORDS_AROUND
from ssi.language.sentence_model import Excerpt
from ssi.language.words import tokenise
from ssi.lexicon.senses import Sense
from ssi.targets.target import Target

_Floats = NDArray[np.float32]

_TERMS = ("gloss-similarity.word", "gloss-similarity.sentence")
_SCALE = 10
"""Which makes these terms about as large as the others."""
UNRELATED = [
    Excerpt(text, text.rindex(" ") + 1, len(text))
    for text in (
        "She parked behind the bakery",
        "Inflation eased again in autumn",
        "The surgeon removed a kidney",
        "Wolves seldom hunt alone",
        "His second symphony was a failure",
        "Copper conducts heat",
    )
]
"""Some models find any two texts alike, so cosines are in units of how far apart these are."""


class GlossSimilarity(Reader):
    def __init__(self, sources: Sources) -> None:
        self.sources = sources

    def prepare(self, questions: Sequence[Question]) -> Measure:
        asked = [q for q in questions if q.item.sentence.text and any(map(_has_entry, q.senses))]
        if not asked:
            return lambda question: {}
        uses = {question.item: use_of(question.item) for question in asked}
        entries = {s: entry(s) for question in asked for s in question.senses if _has_entry(s)}
        bare = {item: bare_word(item.lemma) for item in uses}
        model = self.sources.model()
        # The model works in the background while the chains are fetched.
        vectors = cache(
            model.embed([*uses.values(), *bare.values(), *entries.values(), *UNRELATED])
        )

        def widened(excerpts: Iterable[Excerpt]) -> _Floats:
            return np.array([vectors()[each] for each in excerpts], np.float32)

        scale = cache(lambda: _SCALE / _distance(widened(UNRELATED)))
        measured: dict[Target, Found] = {}

        def measure(question: Question) -> Found:
            if question.item not in measured:
                measured[question.item] = compared(question)
            return measured[question.item]

        def compared(question: Question) -> Found:
            if question.item not in uses:
                return {}
            known = [sense for sense in question.senses if _has_entry(sense)]
            use, alone = widened([uses[question.item], bare[question.item]])
            use[0] -= BARE_WORD * alone[0]
            found = scale() * (use * widened(entries[sense] for sense in known)).sum(axis=2)
            cosines = dict(zip(known, found, strict=True))
            usual = np.mean([cosines[s] for s in question.candidates_among(known)], axis=0)
            columns = np.array([cosines.get(s, usual) for s in question.senses]).T.tolist()
            return dict(zip(_TERMS, columns, strict=True))

        return measure


def _distance(texts: _Floats) -> _Floats:
    """The mean of 1 − cosine between them, for each kind of vector."""
    return cast(_Floats, np.var(texts, axis=0, ddof=1).sum(axis=1) + 1e-6)


def _has_entry(sense: Sense) -> bool:
    return sense.known and sense.described


def use_of(item: Target) -> Excerpt:
    text, token = item.sentence.text, item.token
    start, end = 0, len(text)
    if _count_tokens(text) > WORDS_AROUND:
        before, after = tokenise(text, 0, token.start), tokenise(text, token.end)
        start = before[-WORDS_AROUND][0] if len(before) > WORDS_AROUND else start
        end = after[WORDS_AROUND][0] if len(after) > WORDS_AROUND else end
    return Excerpt(text[start:end].replace("_", " "), token.start - start, token.end - start)


@lru_cache(maxsize=256)
def _count_tokens(text: str) -> int:
    return len(tokenise(text)) if len(text) > 2 * WORDS_AROUND else 0


def bare_word(lemma: str) -> Excerpt:
    return Excerpt(lemma.replace("_", " "), 0, len(lemma))


def entry(sense: Sense) -> Excerpt:
    """`smell, odor: the sensation that…; she loved the smell of roses`: the same for all synonyms."""
    head = ", ".join(sense.synonyms or [sense.lemma]).replace("_", " ") + ": "
    text = "; ".join([head + sense.gloss, *sense.examples[:EXAMPLES]])
    return Excerpt(text, len(head), len(head) + len(sense.gloss))
