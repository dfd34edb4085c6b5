"""From answers as written to an item's senses."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple, TypeVar

from ssi.corpus.documents import Answer
from ssi.corpus.item import Item
from ssi.language.parts_of_speech import pos_of_tag
from ssi.language.sentences import Sentence, Token
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Sense, Senses
from ssi.support.errors import InputError, at
from ssi.targets.target import EMPTY, Ballot

T = TypeVar("T")
_what_is_said = attrgetter("names", "weights", "lemma", "tag", "confidence", "rationale")


def senses_of_answer(answer: Answer, lemma: str, pos: str, inventory: Inventory) -> list[Sense]:
    with at(answer.origin):
        pos = pos_of_tag(answer.tag) or pos
        lemma = inventory.lemma(answer.lemma, pos) or lemma
        return [inventory.sense(name, lemma, pos) for name in answer.names]


def named_senses(item: Item, names: Iterable[str], inventory: Inventory) -> tuple[Sense, ...]:
    """Senses that a reviewer names, under the keys that the item has for their synsets."""
    answer = Answer(tuple(names), f"item {item.id}")
    spelling = {sense.synset: sense for sense in (*item.senses, *item.chosen)}
    senses = senses_of_answer(answer, item.lemma, item.pos, inventory)
    return tuple(dict.fromkeys(s if s.cluster else spelling.get(s.synset, s) for s in senses))


def look_up(
    given: Mapping[str, Answer],
    sentence: Sentence,
    token: Token,
    inventory: Inventory,
    refuse: Callable[[InputError], None] | None = None,
) -> Item:
    """With `refuse`, an answer that names no sense is passed to it, and left out."""
    word, pos = sentence.word(token), pos_of_tag(token.tag)
    lemma = inventory.lemma(token.lemma, pos)
    forms = [lemma] if lemma else inventory.lemmas(word, pos) or inventory.lemmas(word)
    answers, named = {}, {}
    for name, answer in given.items():
        if answer.names:
            try:
                named[name], answers[name] = _resolve_beside(answer, forms, pos, inventory), answer
            except InputError as error:
                if not refuse:
                    raise
                refuse(error)
    said = {name: (answers[name], named[name]) for name in named}
    own = _readings(said, word, forms, pos, inventory)
    votes = Counter(own.values())
    readings = sorted(votes, key=lambda reading: (-votes[reading], reading))
    readings = readings or [(forms[0] if forms else inventory.as_lemma(word), pos)]
    lemma, pos = readings[0]

    spelling: dict[str, Sense] = {}
    every = Counter(sense for senses in named.values() for sense in senses)
    # A cluster goes by the sense that most annotators gave.
    for sense in sorted(
        every, key=lambda s: (s.lemma != lemma, -every[s] * bool(s.cluster), s.key)
    ):
        spelling.setdefault(sense.synset, sense)
    ballots = {name: _ballot(named[name], answers[name], spelling) for name in answers}
    listed = (sense for reading in readings for sense in _senses(reading, inventory))
    senses = Senses(dict.fromkeys(spelling.setdefault(sense.synset, sense) for sense in listed))
    if _are_identical(senses, usual := inventory.senses(lemma, pos)):
        senses = usual
    item = Item(token.item, sentence, token, lemma, pos, senses, ballots)
    if inventory.edition.clusters:
        item.fine_answers = {name: _ballot(named[name], answers[name], {}) for name in answers}
    confidences = {n: a.confidence for n, a in answers.items() if a.confidence is not None}
    others = {name: reading for name, reading in own.items() if reading != readings[0]}
    rationales = {n: a.rationale for n, a in answers.items() if a.rationale}
    item.confidences, item.readings = confidences or EMPTY, others or EMPTY
    item.rationales = rationales or EMPTY
    return item


def _are_identical(a: Sequence[Sense], b: Sequence[Sense]) -> bool:
    return len(a) == len(b) and all(map(operator.is_, a, b))


def _senses(reading: tuple[str, str], inventory: Inventory) -> Sequence[Sense]:
    return inventory.senses(*reading) or inventory.tags(*reading)


class LookUp:
    """Looks up items. Answers that say the same beside one word are looked up once, and shared."""

    def __init__(self, inventory: Inventory, refuse: Callable[[InputError], None] | None) -> None:
        self._inventory, self._refuse = inventory, refuse
        self._samples: dict[object, _Sample] = {}
        self._items: dict[object, Item] = {}
        self._ballots: dict[object, Ballot] = {}

    def item(self, given: Mapping[str, Answer], sentence: Sentence, token: Token) -> Item:
        is_fixed = token.lemma and self._inventory.language.code == "en"
        word = token.lemma, token.tag, "" if is_fixed else sentence.word(token)
        said = list(map(_what_is_said, given.values()))
        if not (sample := self._samples.get(kind := (*word, frozenset(said)))):
            speakers = dict(zip(said, given, strict=True))
            each_once = {name: given[name] for name in speakers.values()}
            found = self._looked_up(each_once, sentence, token, lambda _: None)
            sample = self._samples[kind] = _Sample(found, speakers)
        if not sample.is_whole:  # each answer that is refused has a line of its own
            return self._looked_up(given, sentence, token, self._refuse)
        speaking = tuple(map(sample.speakers.__getitem__, said))
        if not (item := self._items.get(key := (id(sample), speaking, *given))):
            # Where annotators differ on the word, or on a cluster's key, the majority counts.
            if sample.item.readings or sample.item.fine_answers:
                item = self._looked_up(given, sentence, token, self._refuse)
            self._items[key] = item = item or _answered_by(list(given), speaking, sample.item)
        return item.at(sentence, token)

    def _looked_up(
        self,
        given: Mapping[str, Answer],
        sentence: Sentence,
        token: Token,
        refuse: Callable[[InputError], None] | None,
    ) -> Item:
        item = look_up(given, sentence, token, self._inventory, refuse)
        for name, ballot in item.answers.items():
            key = *map(id, ballot), *ballot.values()
            item.answers[name] = self._ballots.setdefault(key, ballot)
        return item


class _Sample(NamedTuple):
    """An item that has each of some answers once, and the annotator who gave each."""

    item: Item
    speakers: dict[tuple[object, ...], str]

    @property
    def is_whole(self) -> bool:
        return len(self.item.answers) == len(self.speakers)


def _answered_by(names: list[str], speaking: Sequence[str], item: Item) -> Item:
    """A copy of an item, in which each of these annotators says what one of its own does."""

    def theirs(by_speaker: Mapping[str, T]) -> dict[str, T]:
        both = zip(names, speaking, strict=True)
        return {name: by_speaker[speaker] for name, speaker in both if speaker in by_speaker}

    other = Item(
        item.id, item.sentence, item.token, item.lemma, item.pos, item.senses, theirs(item.answers)
    )
    other.confidences = item.confidences and theirs(item.confidences)
    other.rationales = item.rationales and theirs(item.rationales)
    return other


def _resolve_beside(
    answer: Answer, forms: list[str], pos: str, inventory: Inventory
) -> list[Sense]:
    """An answer's senses, beside a word that may be a form of several lemmas, as `saw` is."""
    if len(forms) == 1:
        return senses_of_answer(answer, forms[0], pos, inventory)
    senses = senses_of_answer(answer, "", pos, inventory)
    if forms and any(sense.lemma not in forms for sense in senses):  # a synset's name, or offset
        for form in forms[1:]:
            with suppress(InputError):
                return senses_of_answer(answer, form, pos, inventory)
        return senses_of_answer(answer, forms[0], pos, inventory)
    return senses


def _readings(
    answers: dict[str, tuple[Answer, list[Sense]]],
    word: str,
    forms: list[str],
    pos: str,
    inventory: Inventory,
) -> dict[str, tuple[str, str]]:
    """The lemma and part of speech that each annotator takes the word for."""
    senses = {who: [s for s in named if not s.is_refusal] for who, (_, named) in answers.items()}
    given = {sense.pos for named in senses.values() for sense in named}
    readings = {}
    for who, (answer, _) in answers.items():
        if not senses[who]:
            continue
        first, tagged = senses[who][0], pos_of_tag(answer.tag) or pos
        fitting = first.lemma if first.lemma in forms or not forms else forms[0]
        lemma = inventory.lemma(answer.lemma, tagged) or fitting
        if first.lemma != lemma and _is_other_reading(first, word, lemma, inventory):
            readings[who] = first.lemma, first.pos
            continue
        # A tag that every annotator's sense contradicts is the tagger's slip.
        slip = tagged not in given and first.known and first.lemma == lemma
        readings[who] = lemma, first.pos if slip else tagged or first.pos
    return readings


def _is_other_reading(sense: Sense, word: str, lemma: str, inventory: Inventory) -> bool:
    """Whether a sense says which of several lemmas the word is, where its own was only a guess."""
    if sense.lemma in inventory.spelt(lemma, sense.pos):
        return True
    return inventory.language.code != "en" and (sense.lemma, sense.pos) in inventory.readings(word)


def _ballot(senses: list[Sense], answer: Answer, spelling: Mapping[str, Sense]) -> Ballot:
    weights = answer.weights or [1] * len(senses)
    ballot: dict[Sense, float] = {}
    for sense, weight in zip(senses, weights, strict=True):
        sense = spelling.get(sense.synset, sense)
        ballot[sense] = max(weight / max(weights), ballot.get(sense, 0))
    return ballot
