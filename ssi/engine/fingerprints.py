"""Whether a stored decision may be used again. The cache, results and the graph all ask this.

A fingerprint has two halves. The first is of the word itself: its sentence and its answers. The
second is of all else that the decision read: its document, the run's signature and the fit. A
decision stands if both are as they were. One that is held, as `--previous` asks, needs only the first.
"""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel, items_in
from ssi.language.sentences import packed
from ssi.lexicon.senses import Sense
from ssi.targets.contexts import Context
from ssi.targets.signature import Signature

_HALF = 12

OfPassage = Callable[[Iterable[Context]], dict[Item, str]]


def stands(stored: str, now: str, held: bool) -> bool:
    return stored == now or (held and stored[:_HALF] == now[:_HALF])


class Fingerprints:
    """Those of a panel's items, as each document is when it is first asked about."""

    def __init__(self, signature: Signature) -> None:
        self._signature, self._documents = signature, cache(self._document)

    def of_panel(self, panel: Panel) -> str:
        """A digest of all that a fit is made from."""
        firsts = (context for context in panel.contexts if not context.place)
        return _digest((self._signature.text, [self._documents(c)[0] for c in firsts]))

    def under(self, fitted: object) -> OfPassage:
        """`fitted` is all that the method took from the panel."""
        run = _digest((self._signature.text, fitted))

        def of(passage: Iterable[Context]) -> dict[Item, str]:
            found = {}
            for context in passage:
                document, halves = self._documents(first := context.document[0])
                around, own = _digest((run, document)), halves[context.place]
                if context is not first.document[context.place]:  # a copy, with other items
                    own = "".join(first_half(item, self._signature) for item in items_in(context))
                for k, item in enumerate(items_in(context)):
                    found[item] = own[k * _HALF : (k + 1) * _HALF] + around
            return found

        return of

    def _document(self, first: Context) -> tuple[str, list[str]]:
        """Its digest; and for each sentence, the first halves of its items' fingerprints, joined."""
        answers: dict[object, str] = {}  # like items share their answers

        def half(item: Item) -> str:
            key = id(item.answers), id(item.confidences), item.judgement, item.lemma, item.pos
            if key not in answers:
                answers[key] = _answers(item)
            return _half(item, answers[key], self._signature)

        halves = ["".join(map(half, items_in(context))) for context in first.document]
        return _digest((halves, list(map(_rest, first.document)))), halves


def first_half(item: Item, signature: Signature) -> str:
    """It outlasts a new id, and a change of spacing or letter case, as a review does."""
    return _half(item, _answers(item), signature)


def _half(item: Item, answers: str, signature: Signature) -> str:
    text = item.sentence.text
    place = len(packed(text[: item.token.start]))
    return _digest((packed(text), place, answers, signature.audited, signature.all_senses))


def _rest(context: Context) -> str:
    """A digest of all in a sentence that the first halves leave out."""

    def beside(item: Item) -> object:
        review = item.review and (item.review.status, item.review.who, _keys(item.reviewed))
        place = item.id, item.token.start, item.token.end
        return *place, item.senses.keys, _keys(item.lesson), review

    sentence = context.sentence
    untagged = [(t.start, t.end, t.lemma, t.tag) for t in sentence.tokens if not t.item]
    return _digest((sentence.id, sentence.text, untagged, list(map(beside, items_in(context)))))


def _answers(item: Item) -> str:
    """With the senses that they come to, which clusters may change."""
    ballots = [
        (name, sorted((sense.key, float(weight)) for sense, weight in ballot.items()))
        for name, ballot in sorted(item.given.items())
    ]
    stated = sorted(item.confidences.items()), item.judgement
    return ascii((item.lemma, item.pos, ballots, sorted(_keys(item.chosen)), stated))


def _keys(senses: Iterable[Sense]) -> list[str]:
    return [sense.key for sense in senses]


def _digest(content: object) -> str:
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:_HALF]
