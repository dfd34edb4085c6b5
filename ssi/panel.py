"""A corpus with every answer looked up: what the methods work on."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from ssi.corpus import Answer, Corpus, Review, Sentence, Token
from ssi.errors import InputError
from ssi.inventory import Inventory
from ssi.senses import Sense, as_lemma, pos_of_tag
from ssi.text import counted, some
from ssi.words import locate_items

Ballot = Mapping[Sense, float]
"""One annotator's senses for an item, weighted so that the heaviest has 1."""


@dataclass(slots=True, eq=False)
class Item:
    """One word to be given a sense. Within an item, each synset goes by a single key."""

    id: str
    sentence: Sentence
    token: Token
    lemma: str
    pos: str
    senses: list[Sense]
    """Senses(w): all that the lexicon has for the word."""
    answers: dict[str, Ballot]
    review: Review | None = None
    reviewed: tuple[Sense, ...] = ()

    @property
    def word(self) -> str:
        return self.sentence.word(self.token) or self.lemma

    @property
    def chosen(self) -> list[Sense]:
        """S_A: the senses that any annotator gave, in the lexicon's order."""
        senses = {sense for ballot in self.answers.values() for sense in ballot}
        return sorted(senses, key=lambda s: (s.lemma != self.lemma, not s.known, s.number, s.key))

    @property
    def shared(self) -> list[Sense]:
        """The senses that every answer includes."""
        return [s for s in self.chosen if all(s in ballot for ballot in self.answers.values())]

    @property
    def disputed(self) -> bool:
        return bool(self.answers) and not self.shared

    def votes(self) -> dict[Sense, float]:
        """An annotator gives a whole vote to each of their senses, or less to one they weigh less."""
        votes = dict.fromkeys(self.chosen, 0.0)
        for _, ballot in sorted(self.answers.items()):
            for sense, weight in ballot.items():
                votes[sense] += weight
        return {sense: round(count, 9) for sense, count in votes.items()}

    def backers(self, sense: Sense) -> tuple[str, ...]:
        return tuple(sorted(name for name, ballot in self.answers.items() if sense in ballot))


@dataclass(slots=True, eq=False)
class Context:
    """A sentence and its items: the papers' word context."""

    sentence: Sentence
    items: list[Item]
    document: list["Context"] = field(repr=False)
    place: int

    def neighbours(self, reach: int) -> list["Context"]:
        near = self.document[max(0, self.place - reach) : self.place + reach + 1]
        return [context for context in near if context is not self]


@dataclass
class Panel:
    contexts: list[Context]
    annotators: list[str]
    inventory: Inventory
    notes: list[str]

    @classmethod
    def of(cls, corpus: Corpus, inventory: Inventory) -> "Panel":
        corpus.check_limits()
        inventory.fetch(as_lemma(token.lemma) for _, token in corpus.items())
        inventory.fetch_named(
            name
            for answers in corpus.answers.values()
            for answer in answers.values()
            for name in answer.names
        )
        sentences = (
            locate_items(s, corpus, inventory.irregular) if any(t.sought for t in s.tokens) else s
            for s in corpus.sentences
        )
        contexts = _in_documents(
            (s, [_item(corpus, s, token, inventory) for token in s.tokens if token.item])
            for s in sentences
        )
        panel = cls(contexts, sorted(corpus.answers), inventory, list(corpus.notes))
        panel.notes += _oddities(panel)
        return panel

    def items(self) -> Iterator[Item]:
        return (item for context in self.contexts for item in context.items)

    def with_answers(self, answers: Callable[[Item], dict[str, Ballot]]) -> "Panel":
        """The same text with other answers, and no reviews."""
        contexts = _in_documents(
            (
                c.sentence,
                [replace(i, answers=answers(i), review=None, reviewed=()) for i in c.items],
            )
            for c in self.contexts
        )
        return replace(self, contexts=contexts)


def _in_documents(sentences: Iterable[tuple[Sentence, list[Item]]]) -> list[Context]:
    documents: dict[str, list[Context]] = {}
    contexts = []
    for sentence, items in sentences:
        document = documents.setdefault(sentence.document, [])
        contexts.append(Context(sentence, items, document, len(document)))
        document.append(contexts[-1])
    return contexts


def resolve(answer: Answer, lemma: str, pos: str, inventory: Inventory) -> list[Sense]:
    try:
        lemma, pos = as_lemma(answer.lemma) or lemma, pos_of_tag(answer.tag) or pos
        return [inventory.sense(name, lemma, pos) for name in answer.names]
    except InputError as error:
        raise InputError(f"{answer.origin}: {error}") from error


def set_review(item: Item, review: Review | None, inventory: Inventory) -> None:
    names = Answer(review.names if review else (), f"the decision on item {item.id}")
    spelling = {sense.synset: sense for sense in item.chosen}
    senses = resolve(names, item.lemma, item.pos, inventory)
    item.review, item.reviewed = review, tuple(spelling.get(s.synset, s) for s in senses)


def _item(corpus: Corpus, sentence: Sentence, token: Token, inventory: Inventory) -> Item:
    lemma, pos = as_lemma(token.lemma), pos_of_tag(token.tag)
    word = sentence.word(token)
    if not lemma and len(readings := inventory.lemmas(word, pos)) == 1:
        lemma = readings[0]
    answers = {
        name: answer
        for name, given in corpus.answers.items()
        if (answer := given.get(token.item)) and answer.names
    }
    named = {name: resolve(answer, lemma, pos, inventory) for name, answer in answers.items()}
    every = sorted((s for senses in named.values() for s in senses), key=lambda sense: sense.key)
    if every and not (lemma and pos):  # the answers say which word it is
        forms = [lemma] if lemma else inventory.lemmas(word, pos)
        fitting = [sense for sense in every if sense.lemma in forms] or every
        commonest = Counter((s.lemma, s.pos) for s in fitting).most_common(1)[0][0]
        lemma, pos = lemma or commonest[0], pos or commonest[1]
    lemma = lemma or next(iter(inventory.lemmas(word, pos)), as_lemma(word))
    spelling: dict[str, Sense] = {}
    for sense in sorted(every, key=lambda sense: sense.lemma != lemma):
        spelling.setdefault(sense.synset, sense)
    ballots: dict[str, Ballot] = {}
    for name, senses in sorted(named.items()):
        shares: dict[Sense, float] = {}
        for sense, weight in zip(senses, answers[name].weights or [1] * len(senses), strict=True):
            shares[spelling[sense.synset]] = weight
        ballots[name] = {sense: share / max(shares.values()) for sense, share in shares.items()}
    senses = [spelling.get(sense.synset, sense) for sense in inventory.senses(lemma, pos)]
    item = Item(token.item, sentence, token, lemma, pos, senses, ballots)
    if review := corpus.reviews.get(item.id):
        set_review(item, review, inventory)
    return item


def _oddities(panel: Panel) -> Iterator[str]:
    given = [
        (item, s) for item in panel.items() for ballot in item.answers.values() for s in ballot
    ]
    unknown = Counter(sense.key for _, sense in given if not sense.known)
    foreign = Counter(
        f"{sense.key} for '{item.lemma}'"
        for item, sense in given
        if sense.known and sense.lemma != item.lemma
    )
    for found, what in (
        (unknown, "a sense that WordNet 3.0 lacks"),
        (foreign, "another lemma's key"),
    ):
        if found:
            names = some([name for name, _ in found.most_common()])
            yield f"{counted(found.total(), 'answer')} with {what}, kept as written: {names}"
