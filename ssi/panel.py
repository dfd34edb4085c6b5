"""A corpus with every answer looked up: what the methods work on."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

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
    chosen: list[Sense] = field(init=False)
    """S_A: the senses that any annotator gave, in the lexicon's order."""
    shared: list[Sense] = field(init=False)
    """The senses that every answer includes."""

    def __post_init__(self) -> None:
        ballots = self.answers.values()
        senses = {sense for ballot in ballots for sense in ballot}
        self.chosen = sorted(
            senses, key=lambda s: (s.lemma != self.lemma, not s.known, s.number, s.key)
        )
        self.shared = [s for s in self.chosen if all(s in ballot for ballot in ballots)]

    @property
    def word(self) -> str:
        return self.sentence.word(self.token) or self.lemma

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
        return [context for context in near if context.place != self.place]

    def with_item(self, changed: Item) -> "Context":
        """A copy in which one item is different. Its neighbours still see the original."""
        return replace(self, items=[changed if i.id == changed.id else i for i in self.items])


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
        panel.notes += [*_overlaps(panel, corpus), *_oddities(panel)]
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


def named_senses(item: Item, names: Iterable[str], inventory: Inventory) -> tuple[Sense, ...]:
    """Senses that a reviewer names, under the keys that the item has for their synsets."""
    answer = Answer(tuple(names), f"item {item.id}")
    spelling = {sense.synset: sense for sense in (*item.senses, *item.chosen)}
    senses = resolve(answer, item.lemma, item.pos, inventory)
    return tuple(dict.fromkeys(spelling.get(sense.synset, sense) for sense in senses))


def set_review(item: Item, review: Review | None, inventory: Inventory) -> None:
    item.review, item.reviewed = (
        review,
        named_senses(item, review.names if review else (), inventory),
    )


def _item(corpus: Corpus, sentence: Sentence, token: Token, inventory: Inventory) -> Item:
    lemma, pos = as_lemma(token.lemma), pos_of_tag(token.tag)
    forms = [lemma] if lemma else inventory.lemmas(sentence.word(token), pos)
    answers = {
        name: answer
        for name, given in sorted(corpus.answers.items())
        if (answer := given.get(token.item)) and answer.names
    }
    sure = forms[0] if len(forms) == 1 else ""
    named = {name: resolve(answer, sure, pos, inventory) for name, answer in answers.items()}

    # Which word is it? Annotators may differ on that too, and then each of their readings counts.
    votes: Counter[tuple[str, str]] = Counter()
    for name, answer in answers.items():
        first = named[name][0]
        fitting = first.lemma if first.lemma in forms or not forms else forms[0]
        votes[as_lemma(answer.lemma) or fitting, pos_of_tag(answer.tag) or pos or first.pos] += 1
    readings = sorted(votes, key=lambda reading: (-votes[reading], reading))
    readings = readings or [(forms[0] if forms else as_lemma(sentence.word(token)), pos)]
    lemma, pos = readings[0]

    spelling: dict[str, Sense] = {}
    every = (sense for senses in named.values() for sense in senses)
    for sense in sorted(every, key=lambda sense: (sense.lemma != lemma, sense.key)):
        spelling.setdefault(sense.synset, sense)
    ballots = {name: _ballot(named[name], answers[name], spelling) for name in answers}
    listed = (sense for reading in readings for sense in inventory.senses(*reading))
    senses = list(dict.fromkeys(spelling.setdefault(sense.synset, sense) for sense in listed))
    item = Item(token.item, sentence, token, lemma, pos, senses, ballots)
    if review := corpus.reviews.get(item.id):
        set_review(item, review, inventory)
    return item


def _ballot(senses: list[Sense], answer: Answer, spelling: Mapping[str, Sense]) -> Ballot:
    weights = answer.weights or [1] * len(senses)
    return {spelling[s.synset]: w / max(weights) for s, w in zip(senses, weights, strict=True)}


def _overlaps(panel: Panel, corpus: Corpus) -> Iterator[str]:
    """A word that its annotators have under different ids is a dispute that nobody would see."""
    overlapping = []
    for a, b in (pair for context in panel.contexts for pair in pairwise(context.items)):
        if (
            b.token.start < a.token.end
            and a.answers
            and b.answers
            and a.answers.keys().isdisjoint(b.answers)
        ):
            if (a.token.start, a.token.end) == (b.token.start, b.token.end):
                raise InputError(
                    f"{corpus.answers[min(b.answers)][b.id].origin}: this '{b.word}' is item {b.id}, "
                    f"and item {a.id} for other annotators. Give a word one id, or if the text "
                    "occurs twice, give each a sentence id"
                )
            overlapping.append(f"'{a.word}' ({a.id}) and '{b.word}' ({b.id})")
    if overlapping:
        yield f"Annotators marked overlapping spans, which are separate items: {some(overlapping, 3)}"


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
