"""Digests of what a suggestion was made from, by which a later run knows whether it may be kept."""

import hashlib
from collections.abc import Iterable, Mapping

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel, items_in
from ssi.corpus.records import Record
from ssi.language.sentences import packed
from ssi.lexicon.senses import Sense
from ssi.targets.judgements import Judgement
from ssi.targets.signature import Signature

LENGTH = 12


def fingerprints(items: Iterable[Item], signature: Signature) -> dict[Item, str]:
    """Each is of an item's sentence and answers. It outlasts a new id, spacing and letter case."""
    alike: dict[object, str] = {}  # like items share their answers
    ballots: dict[int, str] = {}
    found = {}
    for item in items:
        key = id(item.answers), id(item.confidences), item.judgement, item.lemma, item.pos
        if key not in alike:
            given = item.given if item.fine_answers else item.answers
            for own in [own for own in given.values() if id(own) not in ballots]:
                ballots[id(own)] = _ballot({sense.key: weight for sense, weight in own.items()})
            answers = {name: ballots[id(own)] for name, own in given.items()}
            alike[key] = _answers(item, answers, _keys(item.chosen), item.judgement)
        found[item] = _fingerprint(item.sentence.text, item.token.start, alike[key], signature)
    return found


def fingerprint_of(stored: Record) -> str:
    """That of a stored suggestion. Where that is left empty, the record's own fields give it."""
    if stored.fingerprint or stored.fingerprint is None or not stored.signature:
        return (stored.fingerprint or "")[:LENGTH]  # up to format 3, there was more after it
    chosen = [candidate.sense for candidate in stored.candidates if candidate.annotators]
    ballots = {name: _ballot(own) for name, own in stored.answers.items()}
    answers = _answers(stored, ballots, chosen, stored.judge)
    return _fingerprint(stored.text, stored.start, answers, stored.signature)


def of_panel(panel: Panel, own: Mapping[Item, str], signature: Signature) -> str:
    """A digest of all that a run reads. `own` has the items' fingerprints."""
    found = hashlib.sha256(signature.text.encode())
    for context in panel.contexts:
        sentence = context.sentence
        untagged = [(t.start, t.end, t.lemma, t.tag) for t in sentence.tokens if not t.item]
        items = [
            (own[i], i.id, i.token.start, i.token.end, i.senses.keys, _keys(i.lesson))
            + ((_keys(i.known.senses), *i.known[1:]) if i.known else ())
            for i in items_in(context)
        ]
        place = sentence.document, sentence.id
        found.update(ascii((*place, sentence.text, untagged, items)).encode())
    return found.hexdigest()[:LENGTH]


def _fingerprint(text: str, start: int, answers: str, signature: Signature) -> str:
    task = signature.audited, signature.settings.all_senses
    said = ascii((packed(text), len(packed(text[:start])), answers, *task))
    return hashlib.sha256(said.encode()).hexdigest()[:LENGTH]


def _answers(
    word: Item | Record, ballots: Mapping[str, str], chosen: list[str], judgement: Judgement | None
) -> str:
    """`chosen` has the senses that the answers come to, which clusters may change."""
    given = ", ".join([f"({name!a}, {ballots[name]})" for name in sorted(ballots)])
    stated = sorted(word.confidences.items()), judgement
    return f"({word.lemma!a}, {word.pos!a}, [{given}], {sorted(chosen)!a}, {stated!a})"


def _ballot(weights: Mapping[str, float]) -> str:
    return ascii(sorted((key, float(weight)) for key, weight in weights.items()))


def _keys(senses: Iterable[Sense]) -> list[str]:
    return [sense.key for sense in senses]
